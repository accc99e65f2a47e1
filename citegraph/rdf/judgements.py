"""What one scan concludes: flags, claims, checklist answers and engagement scores.

A judgement that does not count has no link to the work and gives its outcome as `cg:verdict`.
A query therefore cannot count it by accident.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citegraph.model.scans import Answer, Claim, Engagement, Flag, Scan
from citegraph.model.themes import FlagTheme
from citegraph.rdf.concepts import Mentions
from citegraph.rdf.corrections import describe_correction
from citegraph.rdf.names import named, question_part, within
from citegraph.rdf.turtle import boolean, decimal, describe, each, integer, part, text


@dataclass(frozen=True)
class _Judge:
    """`scan` and `work` are Turtle terms. `work` is empty where the scan does not count."""

    scan: str
    work: str
    mentions: Mentions


def describe_judgements(
    scan: Scan, work: str, themes: Sequence[FlagTheme], mentions: Mentions
) -> Iterator[str]:
    """`work` names the paper if this is its preferred scan. An excluded scan has no `themes`."""
    judge = _Judge(named("scan", scan.id), work, mentions)
    for index, flag in enumerate(scan.flags):
        yield from _flag(judge, flag, themes[index] if themes else None)
    for claim in scan.claims:
        yield _claim(judge, claim)
    for answer in scan.answers:
        yield from _answer(judge, answer)
    for engagement in scan.engagement:
        yield _engagement(judge, engagement)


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
            ("cg:decidingWord", each(map(text, sorting.words))),
        )
    else:
        yield describe(name, "cg:RedFlag, cg:UncountedFlag", *said, ("cg:verdict", theme))
    if flag.struck is not None:
        yield describe_correction("strike-flag", name, flag.struck, judge.mentions)
    if sorting and sorting.decision is not None:
        original = named("theme", sorting.original)
        yield describe_correction("set-theme", name, sorting.decision, judge.mentions, original)


def _claim(judge: _Judge, claim: Claim) -> str:
    return describe(
        within("claim", judge.scan, claim.position),
        "cg:Claim" if judge.work else "cg:UncountedClaim",
        ("rdfs:label", text(claim.text)),
        ("cg:evidence", text(claim.evidence)),
        ("cg:claimOf", judge.work),
        (
            "cg:support" if judge.work else "cg:verdict",
            judge.mentions.name("support", claim.support),
        ),
        ("cg:position", integer(claim.position)),
        ("prov:wasDerivedFrom", judge.scan),
    )


def _answer(judge: _Judge, answer: Answer) -> Iterator[str]:
    piece = question_part(answer.category, answer.question)
    if answer.module:
        piece = f"{part(answer.module)}:{piece}"
    name = within("answer", judge.scan, piece)
    question = judge.mentions.question(answer.category, answer.question)
    said = (
        ("cg:justification", text(answer.justification)),
        ("cg:module", text(answer.module)),
        ("prov:wasAttributedTo", answer.source and judge.mentions.name("model", answer.source)),
        ("prov:wasDerivedFrom", judge.scan),
    )
    if judge.work:
        yield describe(
            name,
            "dqv:QualityMeasurement",
            ("dqv:computedOn", judge.work),
            ("dqv:isMeasurementOf", question),
            ("cg:applies", boolean(answer.passed is not None)),
            ("dqv:value", boolean(answer.passed)),
            *said,
        )
    else:
        yield _uncounted(name, question, _verdict(answer.passed), *said)
    if answer.correction:
        decision, original = answer.correction.decision, _verdict(answer.correction.original)
        yield describe_correction("correct-answer", name, decision, judge.mentions, original)


def _engagement(judge: _Judge, engagement: Engagement) -> str:
    name = within("engagement", judge.scan, part(engagement.factor))
    factor = judge.mentions.name("factor", engagement.factor)
    said = (
        ("cg:justification", text(engagement.justification)),
        ("prov:wasDerivedFrom", judge.scan),
    )
    if not judge.work:
        return _uncounted(name, factor, integer(engagement.score), *said)
    return describe(
        name,
        "dqv:QualityMeasurement",
        ("dqv:computedOn", judge.work),
        ("dqv:isMeasurementOf", factor),
        ("dqv:value", integer(engagement.score)),
        *said,
    )


def _uncounted(name: str, metric: str, verdict: str, *said: tuple[str, str]) -> str:
    return describe(
        name, "cg:UncountedMeasurement", ("cg:metric", metric), ("cg:verdict", verdict), *said
    )


def _verdict(passed: bool | None) -> str:
    return boolean(passed) or "cg:notApplicable"
