"""A paper's counts, from the scans that speak for it, beside its verdict, from all its ratings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.appraisal.soundness.ratings import Opinion, as_given, gather_opinions, ratings_of
from citegraph.appraisal.soundness.scale import SoundnessScale
from citegraph.model.appraisal import Paper
from citegraph.model.base import Problem
from citegraph.model.measures import (
    AnswerPair,
    RatingKind,
    SecondRating,
    Soundness,
    Spread,
    Tally,
    tally,
)
from citegraph.model.scans import (
    SUPPORT_LEVELS,
    UNRATED,
    Answer,
    Calibration,
    Claim,
    Credit,
    InputKind,
    Scan,
    checklist_of,
)
from citegraph.settings.schema import MeasureSettings


class Assessment(NamedTuple):
    """`problems` are the calibrations that fit no paper."""

    soundness: dict[str, Soundness]
    spread: Spread
    second_ratings: dict[str, tuple[SecondRating, ...]]
    problems: Sequence[Problem]


def assess_soundness(
    papers: Mapping[str, Paper],
    scans: Mapping[str, Scan],
    calibrations: Sequence[Calibration],
    settings: MeasureSettings,
) -> Assessment:
    """Give each paper its pass rates, and a verdict that compares across checklists and raters."""
    opinions, problems = gather_opinions(papers, scans, calibrations)
    ratings = [ratings_of(own) for own in opinions.values()]
    scale = SoundnessScale(ratings, settings)
    soundness = {}
    for (work, paper), judged in zip(papers.items(), scale.assess(ratings), strict=True):
        scan = scans[paper.scan_for("checklist")]
        answers = paper.counted_answers(scans)
        checklist = checklist_of(answers)
        soundness[work] = replace(
            judged,
            overall=tally(checklist.values()),
            failed=scale.failed(checklist),
            categories=_tally_categories(answers),
            claims=_count_claims(scans[paper.scan_for("claims")].claims),
            ratings=sum(len(own.copied) < len(own.answers) for own in opinions[work]),
            unread=scan.unread_answers,
        )
    return Assessment(soundness, scale.spread, _compare_opinions(opinions, scale), problems)


def _tally_categories(answers: Iterable[Answer]) -> dict[str, Tally]:
    outcomes: dict[str, list[Credit]] = {}
    for answer in answers:
        if answer.passed is not None:
            outcomes.setdefault(answer.category, []).append(answer.passed)
    return {category: tally(own) for category, own in outcomes.items()}


def _count_claims(claims: Iterable[Claim]) -> dict[str, int]:
    counts = Counter(claim.support or UNRATED for claim in claims)
    order = [*SUPPORT_LEVELS, *sorted(counts)]
    return {support: counts[support] for support in order if support in counts}


# --------------------------------------------------------------------------------------------------
# Setting a paper's other checklists against its first, to show how reliable ratings are.


def _compare_opinions(
    opinions: Mapping[str, Sequence[Opinion]], scale: SoundnessScale
) -> dict[str, tuple[SecondRating, ...]]:
    """The second ratings of the papers that have any."""
    compared = [(work, *pair) for work, own in opinions.items() for pair in _to_compare(own)]
    alone = scale.assess(
        [ratings_of([other._replace(copied=frozenset())]) for *_, other in compared]
    )
    by_work: dict[str, list[SecondRating]] = {}
    for (work, first, other), soundness in zip(compared, alone, strict=True):
        shared = sorted(first.answers.keys() & other.answers.keys())
        later = other if other.scan.version >= first.scan.version else first
        pairs = tuple(
            AnswerPair(*key, as_given(first.answers[key]), as_given(other.answers[key]))
            for key in shared
            if key not in later.copied
        )
        rated = replace(soundness, failed=scale.failed(checklist_of(other.scan.answers)))
        copied = len(shared) - len(pairs)
        by_work.setdefault(work, []).append(
            SecondRating(other.kind, other.scan.source, first.scan.id, pairs, rated, copied)
        )
    return {work: tuple(own) for work, own in by_work.items()}


def _to_compare(opinions: Sequence[Opinion]) -> Iterator[tuple[Opinion, Opinion]]:
    # A consensus agrees with its raters by design, and a scan that was saved twice with itself.
    own = [o for o in opinions if not o.scan.consensus and len(o.copied) < len(o.answers)]
    scans = [opinion for opinion in own if opinion.kind is RatingKind.SCAN]
    for at, other in enumerate(scans[1:], 1):
        # A row of a table that asks other questions is no second opinion.
        alike = [one for one in scans[:at] if not one.answers.keys().isdisjoint(other.answers)]
        if alike or InputKind.TABLE not in (scans[0].scan.kind, other.scan.kind):
            yield (alike or scans)[0], other
    for calibration in own[len(scans) :] if scans else ():
        checked = (scan for scan in scans if scan.scan.id == calibration.scan.id)
        yield next(checked, scans[0]), calibration
