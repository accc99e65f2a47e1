"""What one scan concludes: flags, claims, checklist answers and engagement scores.

A judgement that does not count has no link to the work and gives its outcome as `cg:verdict`.
A query therefore cannot count it by accident.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from citegraph.model.appraisal import FlagTheme, Paper, Part
from citegraph.model.scans import PARTIAL, Answer, Claim, Credit, Engagement, Flag, Quotation, Scan
from citegraph.outputs.rdf import names
from citegraph.outputs.rdf.concepts import CollectedNames, describe_correction
from citegraph.outputs.rdf.names import local, named, within
from citegraph.text.turtle import (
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

_UNCOUNTED = "cg:UncountedMeasurement"


@dataclass(frozen=True)
class _Judge:
    """`scan` and `work` are Turtle terms. `work` is empty where the scan does not count."""

    scan: str
    work: str
    collected: CollectedNames


def describe_judgements(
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
