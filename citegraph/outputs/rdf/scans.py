"""Scans as they were read, with their references, their rejected ids and their judgements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from citegraph.model.appraisal import FlagTheme, Paper, Part
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Match, RejectedId
from citegraph.model.scans import (
    PARTIAL,
    Answer,
    Claim,
    Credit,
    Description,
    Engagement,
    Exclusion,
    Flag,
    InputKind,
    Quotation,
    Reference,
    Scan,
)
from citegraph.outputs.rdf import names
from citegraph.outputs.rdf.concepts import CollectedNames, describe_correction
from citegraph.outputs.rdf.names import local, named, within
from citegraph.text.turtle import (
    Statements,
    boolean,
    decimal,
    declare,
    describe,
    each,
    integer,
    part,
    say,
    text,
)

# --------------------------------------------------------------------------------------------------
# Each scan, with its references and the ids that were set aside.


def describe_scans(corpus: Corpus, collected: CollectedNames) -> Iterator[str]:
    for scan in corpus.scans.values():
        yield from _included(corpus, scan, collected)
    for exclusion in corpus.exclusions:
        yield from _excluded(exclusion, collected)
    yield from map(_rejection, corpus.rejected_ids)


def _included(corpus: Corpus, scan: Scan, collected: CollectedNames) -> Iterator[str]:
    name = named("scan", scan.id)
    matches = corpus.matches[scan.id]
    work = names.work(matches.paper.work)
    paper = corpus.papers[matches.paper.work]
    preferred = named("scan", paper.scan)
    counts = name == preferred
    yield describe(
        name,
        "cg:Scan, prov:Entity" if counts else "cg:Scan, cg:SupersededScan, prov:Entity",
        ("cg:scanOf", work) if counts else ("dcterms:isReplacedBy", preferred),
        ("foaf:primaryTopic", work),
        *_header(scan, collected),
        *_match(matches.paper),
    )
    for reference, match in zip(scan.references, matches.references, strict=True):
        yield _reference(name, reference, match)
    themes = corpus.flag_themes[scan.id]
    yield from _describe_judgements(scan, paper, themes, collected)
    yield from _threads(name, scan, work if counts else "")


def _excluded(exclusion: Exclusion, collected: CollectedNames) -> Iterator[str]:
    scan = exclusion.scan
    name = named("scan", scan.id)
    yield describe(name, "cg:Scan, cg:ExcludedScan, prov:Entity", *_header(scan, collected))
    yield describe_correction("exclude-scan", name, exclusion.decision, collected)
    for reference in scan.references:
        yield _reference(name, reference, None)
    yield from _describe_judgements(scan, None, (), collected)
    yield from _threads(name, scan, "")


def _header(scan: Scan, collected: CollectedNames) -> Statements:
    yield "cg:scanId", text(scan.id)
    yield "cg:sourceFile", text(scan.file)
    yield "cg:sourcePlace", text(scan.place)
    yield "cg:sourceKind", "" if scan.kind is InputKind.SCAN else text(scan.kind.value)
    yield "cg:scanVersion", integer(scan.version or None)
    yield "cg:rater", text(scan.rater)
    yield "cg:consensus", boolean(scan.consensus or None)
    yield "cg:paperType", text(scan.paper_type)
    yield from _as_given(scan.paper)
    yield "cg:givenMethod", each(collected.name("method", method) for method in scan.methods)
    yield "cg:keyFindings", text(scan.key_findings)


def _as_given(description: Description) -> Statements:
    return (
        ("cg:givenTitle", text(description.title)),
        ("cg:givenAuthors", text("; ".join(description.authors))),
        ("cg:givenYear", integer(description.year)),
        ("cg:givenVenue", text(description.venue)),
        ("cg:givenArXivId", text(description.arxiv_id)),
        ("cg:givenDoi", text(description.doi)),
        ("cg:givenUrl", text(description.url)),
    )


def _match(match: Match) -> Statements:
    return (
        ("cg:matchMethod", text(match.method)),
        ("cg:matchScore", decimal(match.score)),
        ("cg:reason", text(match.reason)),
    )


def _reference(scan: str, reference: Reference, match: Match | None) -> str:
    found = match.in_bibliography if match else None
    return describe(
        within("reference", scan, reference.position),
        "biro:BibliographicReference",
        *_as_given(reference.cited),
        ("cg:givenRelevance", text(reference.relevance)),
        ("biro:references", names.work(match.work) if match else ""),
        *(_match(match) if match else ()),
        ("cg:inBibliography", "" if found is None else boolean(found)),
        ("cg:position", integer(reference.position)),
        ("prov:wasDerivedFrom", scan),
    )


def _threads(name: str, scan: Scan, work: str) -> Iterator[str]:
    for index, thread in enumerate(scan.threads):
        yield describe(
            within("thread", name, index),
            "cg:Thread",
            ("rdfs:label", text(thread.title)),
            ("cg:about", work),
            ("cg:givenUrl", text(thread.url)),
            ("cg:points", integer(thread.points)),
            ("cg:comments", integer(thread.comments)),
            ("dcterms:created", text(thread.created)),
            ("prov:wasDerivedFrom", name),
        )


def _rejection(rejected: RejectedId) -> str:
    place = names.place(rejected.place)
    return describe(
        within("rejection", place, part(rejected.id)),
        "cg:RejectedId",
        ("cg:givenId", text(rejected.id)),
        ("cg:about", place),
        ("cg:reason", text(rejected.reason)),
        ("cg:actualTitle", text(rejected.names)),
        ("prov:wasDerivedFrom", named("scan", rejected.place.scan)),
    )


# --------------------------------------------------------------------------------------------------
# What one scan concludes: flags, claims, checklist answers and engagement scores.
#
# A judgement that does not count has no link to the work and gives its outcome as `cg:verdict`. A
# query therefore cannot count it by accident.

_UNCOUNTED = "cg:UncountedMeasurement"


@dataclass(frozen=True)
class _Judge:
    """`scan` and `work` are Turtle terms. `work` is empty where the scan does not count."""

    scan: str
    work: str
    collected: CollectedNames


def _describe_judgements(
    scan: Scan, paper: Paper | None, themes: Sequence[FlagTheme], collected: CollectedNames
) -> Iterator[str]:
    """An excluded scan has no `paper` and no `themes`."""

    uncounted = _Judge(named("scan", scan.id), "", collected)
    counting = _Judge(uncounted.scan, names.work(paper.work), collected) if paper else uncounted
    parts: tuple[Part, ...] = ("flags", "claims", "checklist")
    flags, claims, answers = (paper.counted(part, scan) if paper else () for part in parts)
    for at, flag in enumerate(scan.flags):
        yield from _flag(
            counting if at in flags else uncounted, flag, themes[at] if themes else None
        )
    for claim in scan.claims:
        yield _claim(counting if claims else uncounted, claim)
    yield "".join(_answers(counting, [scan.answers[at] for at in answers]))
    if len(answers) < len(scan.answers):
        rest = [answer for at, answer in enumerate(scan.answers) if at not in answers]
        yield "".join(_answers(uncounted, rest))
    for engagement in scan.engagement:
        yield _engagement(counting if paper and paper.scan == scan.id else uncounted, engagement)


def _flag(judge: _Judge, flag: Flag, sorting: FlagTheme | None) -> Iterator[str]:
    name = within("flag", judge.scan, flag.position)
    theme = named("theme", sorting.theme) if sorting else ""
    said = (
        ("rdfs:label", text(flag.label)),
        ("oa:bodyValue", text(flag.detail)),
        ("cg:position", integer(flag.position)),
        ("prov:wasDerivedFrom", judge.scan),
    )
    if judge.work and sorting and flag.struck is None:
        yield describe(
            name,
            "cg:RedFlag, oa:Annotation",
            *said,
            ("oa:hasTarget", judge.work),
            ("oa:motivatedBy", "oa:assessing"),
            ("dcterms:subject", theme),
            ("cg:secondTheme", named("theme", sorting.second)),
            ("cg:confidence", decimal(sorting.confidence)),
            ("cg:sure", boolean(sorting.sure)),
            ("cg:decidingWord", each(map(text, sorting.words))),
        )
    else:
        yield describe(name, "cg:RedFlag, cg:UncountedFlag", *said, ("cg:verdict", theme))
    if flag.struck is not None:
        yield describe_correction("strike-flag", name, flag.struck, judge.collected)
    if sorting and sorting.decision is not None:
        original = named("theme", sorting.original)
        yield describe_correction("set-theme", name, sorting.decision, judge.collected, original)


def _claim(judge: _Judge, claim: Claim) -> str:
    return describe(
        within("claim", judge.scan, claim.position),
        "cg:Claim" if judge.work else "cg:UncountedClaim",
        ("rdfs:label", text(claim.text)),
        ("cg:evidence", text(claim.evidence)),
        *_quoted(claim.quotation),
        ("cg:claimOf", judge.work),
        (
            "cg:support" if judge.work else "cg:verdict",
            judge.collected.name("support", claim.support),
        ),
        ("cg:position", integer(claim.position)),
        ("prov:wasDerivedFrom", judge.scan),
    )


def _quoted(quotation: Quotation | None) -> list[tuple[str, str]]:
    if quotation is None:
        return []
    return [("cg:quotation", text(quotation.text)), ("cg:page", integer(quotation.page))]


def _answers(judge: _Judge, answers: Sequence[Answer]) -> Iterator[str]:
    """These are half of the graph, so the long names that they share are spelt once."""
    scan, counts = local(judge.scan), bool(judge.work)
    if answers:
        base, unescaped = judge.collected.base_iri, scan.replace("\\", "")
        names_used = {"its": f"{base}answer/{unescaped}:", "it": f"{base}scan/{unescaped}"}
        paper = local(judge.work).replace("\\", "") if counts else ""
        yield declare(names_used | ({"of": f"{base}work/{paper}"} if counts else {}))
    start = f"dqv:QualityMeasurement{say('dqv:computedOn', 'of:')}" if counts else _UNCOUNTED
    end = f"{say('prov:wasDerivedFrom', 'it:')} .\n\n"
    judge.collected.questions.update([(answer.category, answer.question) for answer in answers])
    for model in {answer.source for answer in answers}:
        judge.collected.name("model", model)
    for answer in answers:
        piece, outcome = _outcome(
            counts, answer.module, answer.category, answer.question, answer.passed, answer.source
        )
        justification = say("cg:justification", text(answer.justification))
        if answer.quotation:
            justification += "".join(say(*pair) for pair in _quoted(answer.quotation))
        if answer.written:
            justification += say("cg:givenAnswer", text(answer.written))
        yield f"its:{piece} a {start}{outcome}{justification}{end}"
        if answer.correction:
            decision, original = answer.correction.decision, _verdict(answer.correction.original)
            name = f"answer:{scan}:{piece}"
            yield describe_correction("correct-answer", name, decision, judge.collected, original)


@lru_cache(maxsize=1 << 12)
def _outcome(
    counts: bool, module: str, category: str, question: str, passed: Credit | None, model: str
) -> tuple[str, str]:
    """The end of an answer's name, and the statements that do not depend on its scan."""
    metric = names.question(category, question)
    if counts:
        statements = say("dqv:isMeasurementOf", metric)
        statements += say("cg:applies", boolean(passed is not None))
        if passed == PARTIAL:
            statements += say("cg:partial", boolean(True))
        elif passed is not None:
            statements += say("dqv:value", boolean(bool(passed)))
    else:
        statements = say("cg:metric", metric) + say("cg:verdict", _verdict(passed))
    statements += say("cg:module", text(module))
    statements += say("prov:wasAttributedTo", named("model", model))
    return (f"{part(module)}:" if module else "") + local(metric), statements


def _engagement(judge: _Judge, engagement: Engagement) -> str:
    name = within("engagement", judge.scan, part(engagement.factor))
    factor = judge.collected.name("factor", engagement.factor)
    said = (
        ("cg:justification", text(engagement.justification)),
        ("prov:wasDerivedFrom", judge.scan),
    )
    if not judge.work:
        verdict = integer(engagement.score)
        return describe(name, _UNCOUNTED, ("cg:metric", factor), ("cg:verdict", verdict), *said)
    return describe(
        name,
        "cg:EngagementScore",
        ("cg:about", judge.work),
        ("cg:factor", factor),
        ("cg:score", integer(engagement.score)),
        *said,
    )


def _verdict(passed: Credit | None) -> str:
    if passed is None:
        return "cg:notApplicable"
    return "cg:partlyPassed" if passed == PARTIAL else boolean(bool(passed))
