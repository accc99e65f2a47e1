"""A profile in words, as sections that a terminal or a CSV can hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.overview.retractions import describe_retraction
from citegraph.answers.sections import Fact, FactSection, decided
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_verdict, why_no_verdict
from citegraph.answers.wording import marked_title, percent, spell_tally
from citegraph.answers.works.profile import (
    Appraisal,
    FilePlace,
    Link,
    Neighbour,
    OpenDoubt,
    Profile,
    ScanSummary,
    SounderPaper,
    ThemedFlag,
    WrittenAs,
)
from citegraph.model.appraisal import RELIANCE, FlagTheme, WorkTopics
from citegraph.model.bibliographies import Bibliography
from citegraph.model.credits import SEMANTIC_SCHOLAR, SEMANTIC_SCHOLAR_CREDIT
from citegraph.model.identity import AuthorsFrom, Status, Work
from citegraph.model.measures import Soundness, tally
from citegraph.model.scans import PARTIAL, UNRATED, Answer, Claim, Exclusion, InputKind, Quotation
from citegraph.text.english import counted
from citegraph.text.ids import arxiv_url, doi_url

_MOST_ENTRIES = 12
_MOST_AUTHORS = 8
_MOST_SOURCES = 2
_DOUBTFUL_SUPPORT = ("weak", "unsupported")
_ROLE_HEADINGS = {
    "uses": "those that use it",
    "extends": "those that extend it",
    "disputes": "those that dispute it",
    "compares": "those that compare with it",
    "background": "as background",
    "": "for a reason unknown",
}
_STATUS = {
    Status.VERIFIED: "verified: its id was checked against {source}",
    Status.FOUND_BY_TITLE: "found by title in {source}",
    Status.NOT_FOUND: "not found in any registry",
    Status.AMBIGUOUS: "ambiguous: several records fit, or its id has another title",
    Status.NOT_ASKED: "not yet looked up; ids are as they were written",
}


def profile_sections(profile: Profile, *, full: bool = False) -> list[FactSection]:
    """The sections that have something to say. `full` shortens none, and adds every answer."""
    sections = [FactSection(marked_title(profile.work), list(_facts(profile, full)))]
    if profile.appraisal:
        sections += appraisal_sections(profile.appraisal, full)
    sections += [_exclusion_section(exclusion, full) for exclusion in profile.exclusions]
    lists = [
        FactSection("Sounder related papers", list(map(_sounder, profile.sounder))),
        FactSection("Listed by a scan, but not in the bibliography", list(_absent(profile))),
        *_citers_by_role(profile, full),
        FactSection(
            f"Cites {counted(len(profile.cites), 'work')}", _links(profile.cites, full, full)
        ),
        FactSection("Cited together with", _neighbours(profile.cited_with, "paper")),
        FactSection("Cites the same works as", _neighbours(profile.shares_references_with, "work")),
        FactSection("Written as", _spellings(profile.mentions, full)),
        FactSection("To check with `citegraph review`", _doubts(profile.doubts)),
    ]
    sections += lists if full else map(_shortened, lists)
    return [section for section in sections if section.entries]


def _shortened(section: FactSection) -> FactSection:
    hidden = len(section.entries) - _MOST_ENTRIES
    if hidden <= 1:
        return section
    rest = Fact("", f"... and {hidden:,} more, which --full lists.")
    return section._replace(entries=[*section.entries[:_MOST_ENTRIES], rest])


def _facts(profile: Profile, full: bool) -> Iterator[Fact]:
    work = profile.work
    if said := describe_retraction(work):
        yield Fact("Cleared" if work.cleared else "Warning", said)
    if work.authors:
        hidden = 0 if full else max(len(work.authors) - _MOST_AUTHORS, 0)
        names = "; ".join(work.authors[: len(work.authors) - hidden])
        more = " et al." if work.more_authors else f" and {hidden} more" if hidden else ""
        unsure = " (as a citing paper gave them)" * (work.authors_from is AuthorsFrom.CITER)
        yield Fact("Authors", names + more + unsure)
    if work.year or work.venue:
        yield Fact("Published", ", ".join(str(part) for part in (work.year, work.venue) if part))
    if profile.influence is None:
        yield Fact("Status", "excluded: it counts in no measure")
        return
    yield from _identity(profile)
    if profile.topics:
        yield from _topics(profile.topics)
    yield from _influence(profile)
    yield from map(_bibliography, profile.bibliographies)
    if full and work.abstract:
        yield Fact("Abstract", work.abstract)


def _identity(profile: Profile) -> Iterator[Fact]:
    work = profile.work
    yield Fact("Key", work.key)
    if work.aliases:
        yield Fact("Also", ", ".join(work.aliases))
    if work.arxiv_id:
        yield Fact("arXiv", arxiv_url(work.arxiv_id))
    for doi in filter(None, (work.doi, *work.other_dois)):
        yield Fact("DOI", doi_url(doi))
    yield Fact("Status", _STATUS[work.status].format(source=work.source))
    if work.retraction_checked:
        found = work.retraction or ("cleared" if work.cleared else "none found")
        yield Fact("Retraction", f"{found}; checked on {work.retraction_checked}")
    elif not (work.retraction or work.cleared):
        yield Fact("Retraction", "not checked")
    for rejected in profile.rejected_ids:
        notes = (f"It names: {rejected.names}",) if rejected.names else ()
        yield Fact("Set aside", f"{rejected.id}: {rejected.reason}", notes, rejected.place.scan)


def _topics(topics: WorkTopics) -> Iterator[Fact]:
    if topics.decision:
        before = ", ".join(label.topic for label in topics.original) or "none"
        note = f"{decided('Set', topics.decision)} Before: {before}."
        yield Fact("Topics", ", ".join(topics.ids) or "none", (note,))
    elif topics.labels:
        reasons = tuple(f"{label.topic}: {label.reason}" for label in topics.labels if label.reason)
        yield Fact("Topics", ", ".join(topics.ids), reasons)


def _influence(profile: Profile) -> Iterator[Fact]:
    influence = profile.influence
    if influence and influence.cited_by:
        others = ", ".join(
            f"{name} {'unknown' if value is None else format(value, spelling)}"
            for name, value, spelling in (
                ("relied on by", influence.relied_on, ","),
                ("independent", influence.independent, ","),
                ("weighted", influence.weighted, ".2f"),
                ("recent share", influence.recent_share, ".1%"),
                ("PageRank", influence.pagerank, ".2g"),
            )
        )
        text = f"cited by {counted(influence.cited_by, 'paper')}, rank {profile.rank:,}"
        if influence.cited_by_scans is not None:
            text += f"; by {influence.cited_by_scans:,} in the scans' own lists"
        yield Fact("Influence", text, (others,))
    else:
        yield Fact("Influence", "no included paper cites it")
    if (everywhere := profile.work.cited_everywhere) is not None:
        text = f"cited by {counted(everywhere, 'paper')}, as of {profile.work.cited_everywhere_on}"
        yield Fact("Worldwide", text, (SEMANTIC_SCHOLAR_CREDIT,))
    if community := profile.community:
        yield Fact("Community", f"{community.label} ({counted(community.size, 'work')})")
    if profile.appraisal is None:
        reason = "its scan is excluded" if profile.exclusions else "nobody has appraised it"
        yield Fact("Soundness", f"unknown: {reason}")


def _bibliography(found: Bibliography) -> Fact:
    source = found.file or SEMANTIC_SCHOLAR
    if not found.entries:
        return Fact("Bibliography", f"not read: {found.fault}", source=source)
    text = f"{found.entries:,} entries, of which {found.unread:,} could not be read"
    notes = (f"It may be incomplete: {found.fault}.",) if found.fault else ()
    return Fact("Bibliography", text, notes, source)


def _absent(profile: Profile) -> Iterator[Fact]:
    for absent in profile.absent_references:
        is_own = absent.citing.key == profile.work.key
        text = f"{absent.written.title} ({absent.work})" if is_own else f"of {_name(absent.citing)}"
        yield Fact("", text, source=_place(absent.written.source))


def _citers_by_role(profile: Profile, full: bool) -> Iterator[FactSection]:
    """The claims that may not hold stand right after the papers that build on them."""
    heading = f"Cited by {counted(len(profile.cited_by), 'paper')}"
    if not any(link.role for link in profile.cited_by):
        yield FactSection(heading, _links(profile.cited_by, full))
    else:
        for role, wording in _ROLE_HEADINGS.items():
            own = [link for link in profile.cited_by if link.role == role]
            yield FactSection(f"{heading}: {wording} ({len(own):,})", _links(own, full))
            if role == RELIANCE[-1]:
                yield _doubtful_claims(profile)


def _doubtful_claims(profile: Profile) -> FactSection:
    title = "Its claims with weak support, which its citers may rest on"
    if profile.appraisal is None:
        return FactSection(title, [])
    claims = (c for c in profile.appraisal.claims if c.support in _DOUBTFUL_SUPPORT)
    facts = [Fact(claim.support, claim.text) for claim in claims]
    return FactSection(title, facts, profile.appraisal.scans[0].file)


def _sounder(paper: SounderPaper) -> Fact:
    shared = f"References and citers in common: {paper.shared:,}."
    return Fact("", _name(paper.work, spell_verdict(paper.soundness)), (shared,))


def _links(links: Iterable[Link], full: bool, with_reasons: bool = True) -> list[Fact]:
    entries = []
    for link in links:
        text = _name(link.work, spell_verdict(link.soundness))
        if with_reasons:
            notes: tuple[str, ...] = (f'"{link.relevance}"',) if link.relevance else ()
            if link.role_decision:
                notes += (decided(f"Role {link.role} set", link.role_decision),)
            elif full and link.role:
                words = f", by the words: {', '.join(link.role_words)}" if link.role_words else ""
                notes += (f"Role: {link.role}{words}.",)
            source = _places(link.sources)
            if link.entry and (not link.sources or full):
                notes += (f"Entry: {link.entry.text}",)
                source = ", ".join(filter(None, (source, link.entry.file or SEMANTIC_SCHOLAR)))
            entries.append(Fact("", text, notes, source))
        else:
            entries.append(Fact("", text))
    return entries


def _neighbours(neighbours: Iterable[Neighbour], noun: str) -> list[Fact]:
    return [Fact(counted(other.shared, noun), _name(other.work)) for other in neighbours]


def _name(work: Work, remark: str = "") -> str:
    facts = ", ".join(str(fact) for fact in (work.year, work.key, remark) if fact)
    return f"{marked_title(work)} ({facts})"


def _spellings(mentions: Iterable[WrittenAs], full: bool) -> list[Fact]:
    by_title: dict[str, list[WrittenAs]] = {}
    for mention in mentions:
        by_title.setdefault(mention.title, []).append(mention)
    return [
        Fact(
            f"{len(own):,}x",
            title,
            _reasons(own, full),
            _places([mention.source for mention in own], None if full else _MOST_SOURCES),
        )
        for title, own in sorted(by_title.items(), key=lambda item: -len(item[1]))
    ]


def _doubts(doubts: Iterable[OpenDoubt]) -> list[Fact]:
    return [
        Fact(
            doubt.kind,
            " and ".join(f'"{side.title}"' for side in dict.fromkeys((doubt.first, doubt.second))),
            (doubt.reason,),
            _places(tuple(dict.fromkeys((doubt.first.source, doubt.second.source)))),
        )
        for doubt in doubts
    ]


def _reasons(mentions: Iterable[WrittenAs], full: bool) -> tuple[str, ...]:
    matches = (mention.match for mention in mentions)
    counts = Counter(f"{m.reason} ({m.method}, score {m.score:g})".lstrip() for m in matches)
    return tuple(reason for reason, _ in counts.most_common(None if full else _MOST_SOURCES))


def _places(sources: Sequence[FilePlace], most: int | None = None) -> str:
    names = list(map(_place, sources[:most]))
    hidden = len(sources) - len(names)
    return ", ".join(names) + (f" and {hidden:,} more" if hidden else "")


def _place(source: FilePlace) -> str:
    position = "" if source.position is None else f"#{source.position}"
    return source.file + position + (f" ({source.scan})" if source.file_has_other_scans else "")


# --------------------------------------------------------------------------------------------------
# What scans say of a paper, in words, with every correction beside its original.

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


def _exclusion_section(exclusion: Exclusion, full: bool) -> FactSection:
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
        # A full profile shows each quotation beside its answer instead.
        if not full:
            quoted = [answer for answer in answers if answer.quotation and not answer.correction]
            notes += tuple(f"{answer.question}: {answer.quotation}" for answer in quoted)
        yield Fact(f"{counts.passed}/{counts.applicable}", category or "no category", notes)


def _answers(answers: Iterable[Answer]) -> list[Fact]:
    entries = []
    for answer in answers:
        notes = _given(answer.justification)
        if correction := answer.correction:
            original = f"The rater said {_ANSWER[correction.original]}"
            said = f"{original}: {answer.justification}" if notes else f"{original}."
            notes = (decided("Corrected", correction.decision), said)
        notes += _given(answer.quotation)
        outcome = _ANSWER[answer.passed]
        if answer.written:
            outcome = _OWN_WORDS[answer.passed]
            notes = (f'The table says "{answer.written}".', *notes)
        entries.append(Fact(outcome, answer.question, notes))
    return entries


def _row_name(row: ScanSummary) -> str:
    return f"{row.rater}'s row" if row.rater else row.file


def _disagreements(appraisal: Appraisal) -> Iterator[Fact]:
    names = {
        scan.id: f"version {scan.version}" if scan.version else _row_name(scan)
        for scan in appraisal.scans
        if any(scan.id in dict(found.answers) for found in appraisal.disagreements)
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
