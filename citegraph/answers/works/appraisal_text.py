"""What scans say of a paper, in words, with every correction beside its original."""

from collections.abc import Iterable, Iterator

from citegraph.answers.sections import Fact, FactSection, decided
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_verdict, why_no_verdict
from citegraph.answers.wording import percent, spell_tally
from citegraph.answers.works.profile import Appraisal, ScanSummary, ThemedFlag
from citegraph.model.appraisal import FlagTheme
from citegraph.model.measures import Soundness, tally
from citegraph.model.scans import PARTIAL, UNRATED, Answer, Claim, Exclusion, InputKind, Quotation
from citegraph.text.english import counted

_ANSWER = {True: "yes", PARTIAL: "partly", False: "no", None: "n/a"}
_OWN_WORDS = {True: "pass", PARTIAL: "partly", False: "fail", None: "n/a"}
_RECORDS = {InputKind.PAPER: "Paper", InputKind.TABLE: "Row", InputKind.LIBRARY: "Library"}


def appraisal_sections(appraisal: Appraisal, full: bool) -> list[FactSection]:
    flagging, claiming = appraisal.scan_for("flags"), appraisal.scan_for("claims")
    file = appraisal.files_of("checklist")
    if not any(scan.version or scan.flags for scan in appraisal.scans) and not appraisal.answers:
        unknown = Fact("Unknown", "Nobody has appraised this paper.")
        return [FactSection("Appraisal", [unknown], file)]
    corrected = [answer for answer in appraisal.answers if answer.correction]
    flags = [_flag(themed, full) for themed in appraisal.flags]
    if flagging.lacks_flags:
        flags = [Fact("Unknown", f"The {_noun(flagging)} has no list of red flags.")]
    support = ", ".join(f"{n} {support}" for support, n in appraisal.soundness.claims.items())
    by_table = appraisal.scan_for("checklist").kind is InputKind.TABLE
    source = "from the review's table" if by_table else "by the scanning model"
    return [
        FactSection(f"Appraisal, {source}", list(_overview(appraisal))),
        FactSection("Checklist", list(_categories(appraisal, full)), file),
        FactSection("Answers", _answers(appraisal.answers), file)
        if full
        else FactSection("Corrected answers", _answers(corrected), file),
        FactSection(
            f"Where its {'ratings' if by_table else 'scans'} disagree",
            list(_disagreements(appraisal)),
        ),
        FactSection("Red flags", flags, appraisal.files_of("flags")),
        FactSection(f"Claims: {support}", _claims(appraisal.claims, full), claiming.file),
        *(_superseded(scan, appraisal, full) for scan in appraisal.scans[1:]),
    ]


def _superseded(scan: ScanSummary, appraisal: Appraisal, full: bool) -> FactSection:
    flags = [themed for themed in scan.flags if themed not in appraisal.flags]
    shown = {(answer.key, answer.correction) for answer in appraisal.answers}
    corrected = [
        answer for answer in scan.corrected if (answer.key, answer.correction) not in shown
    ]
    entries = [*(_flag(themed, full) for themed in flags), *_answers(corrected)]
    name = f"superseded scan, version {scan.version}" if scan.version else "another row"
    return FactSection(f"Not counted: {name}", entries, scan.file)


def _noun(scan: ScanSummary) -> str:
    return "row" if scan.kind is InputKind.TABLE else "scan"


def exclusion_section(exclusion: Exclusion, full: bool) -> FactSection:
    scan = exclusion.scan
    passed = tally(answer.passed for answer in scan.answers if answer.passed is not None)
    summary = (
        f"passed {spell_tally(passed) or 'none'}, {counted(len(scan.flags), 'flag')}, "
        f"{counted(len(scan.claims), 'claim')}, {counted(len(scan.references), 'reference')}"
    )
    entries = [
        Fact("Decision", decided("Excluded", exclusion.decision)),
        Fact("It said", summary),
        *(Fact("Flag", f.label, _given(f.detail) if full else ()) for f in scan.flags),
    ]
    if full:
        entries += _claims(scan.claims, full) + _answers(scan.answers)
        entries += [Fact("Cites", reference.cited.title) for reference in scan.references]
    return FactSection(f"Excluded scan {scan.id}", entries, scan.file)


def _overview(appraisal: Appraisal) -> Iterator[Fact]:
    yield _soundness(appraisal.soundness)
    for other in appraisal.other_verdicts:
        yield Fact(
            "Second rating", f"by itself, {spell_verdict(other.soundness)}", source=other.file
        )
    overall = appraisal.soundness.overall
    if overall.applicable:
        rate = percent(round(2 * overall.credit), 2 * overall.applicable)
        partly = f", and {overall.partial} in part" if overall.partial else ""
        yield Fact(
            "Passed", f"{overall.passed}/{overall.applicable} applicable questions{partly} ({rate})"
        )
    if unread := appraisal.soundness.unread:
        yield Fact("Unread", f"{counted(unread, 'answer')}, which the build reported")
    if raters := appraisal.soundness.raters:
        yield Fact("Rated by", ", ".join(raters))
    if appraisal.methods:
        yield Fact("Methods", ", ".join(appraisal.methods))
    if appraisal.key_findings:
        yield Fact("Findings", appraisal.key_findings)
    for place, scan in enumerate(appraisal.scans):
        kind = ", ".join(filter(None, (f"version {scan.version}", scan.paper_type)))
        if scan.version:
            yield Fact("Superseded" if place else "Scan", f"{scan.id} ({kind})", source=scan.file)
        else:
            known = ", ".join(filter(None, (scan.rater, scan.paper_type)))
            about = f" ({known})" if known else ""
            yield Fact(_RECORDS[scan.kind], scan.id + about, source=scan.file)


def _soundness(soundness: Soundness) -> Fact:
    if soundness.score is None:
        return Fact("Soundness", f"unknown: {why_no_verdict(soundness)}")
    return Fact("Soundness", spell_verdict(soundness), (SOUNDNESS_NOTE,))


def _categories(appraisal: Appraisal, full: bool) -> Iterator[Fact]:
    for category, counts in appraisal.soundness.categories.items():
        answers = [answer for answer in appraisal.answers if answer.category == category]
        notes = tuple(
            f"{verb} {', '.join(questions)}"
            for verb, credit in (("fails", False), ("partly passes", PARTIAL))
            if (questions := [answer.question for answer in answers if answer.passed == credit])
        )
        if not full:  # else they stand beside the answers
            quoted = [answer for answer in answers if answer.quotation and not answer.correction]
            notes += tuple(f"{answer.question}: {answer.quotation}" for answer in quoted)
        yield Fact(f"{counts.passed}/{counts.applicable}", category or "no category", notes)


def _answers(answers: Iterable[Answer]) -> list[Fact]:
    entries = []
    for answer in answers:
        notes = _given(answer.justification)
        if correction := answer.correction:
            original = f"The scan said {_ANSWER[correction.original]}"
            said = f"{original}: {answer.justification}" if notes else f"{original}."
            notes = (decided("Corrected", correction.decision), said)
        notes += _given(answer.quotation)
        outcome = _ANSWER[answer.passed]
        if answer.written:
            outcome = _OWN_WORDS[answer.passed]
            notes = (f'The table says "{answer.written}".', *notes)
        entries.append(Fact(outcome, answer.question, notes))
    return entries


def _disagreements(appraisal: Appraisal) -> Iterator[Fact]:
    names = {
        scan.id: f"version {scan.version}" if scan.version else f"{scan.rater or scan.id}'s row"
        for scan in appraisal.scans
    }
    if len(set(names.values())) < len(names):
        names = {scan: scan for scan in names}
    words = _ANSWER if all(scan.version for scan in appraisal.scans) else _OWN_WORDS
    for disagreement in appraisal.disagreements:
        answers = (f"{words[passed]} in {names[scan]}" for scan, passed in disagreement.answers)
        yield Fact("", f"{disagreement.question}: {', '.join(answers)}")


def _flag(themed: ThemedFlag, full: bool) -> Fact:
    flag, theme = themed.flag, themed.theme
    notes = [*_given(flag.detail)]
    if theme.decision:
        notes.append(f"{decided('Theme set', theme.decision)} Before: {theme.original}.")
    elif full:
        notes.append(_why(theme))
    if flag.struck:
        notes.insert(0, decided("Struck", flag.struck))
    mark = "[STRUCK] " if flag.struck else ""
    sorted_as = theme.theme if theme.counts else f"unsorted; perhaps {theme.theme}"
    return Fact(f"#{flag.position}", f"{mark}{flag.label} [{sorted_as}]", tuple(notes))


def _why(theme: FlagTheme) -> str:
    parts = (
        f"Confidence {theme.confidence:.2f}",
        theme.words and f"words: {', '.join(theme.words)}",
        theme.second and f"second theme: {theme.second}",
    )
    return "; ".join(part for part in parts if part) + "."


def _claims(claims: Iterable[Claim], full: bool) -> list[Fact]:
    return [
        Fact(
            claim.support or UNRATED,
            claim.text,
            _given(claim.quotation) + _given(claim.evidence if full else ""),
        )
        for claim in claims
    ]


def _given(text: str | Quotation | None) -> tuple[str, ...]:
    return (str(text),) if text else ()
