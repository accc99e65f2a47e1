"""A paper's counts, from the scans that speak for it, beside its verdict, from all its ratings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.appraisal.soundness.ratings import gather_opinions, ratings_of
from citegraph.appraisal.soundness.scale import SoundnessScale
from citegraph.appraisal.soundness.second_opinions import compare_opinions
from citegraph.model.appraisal import Paper
from citegraph.model.base import Problem
from citegraph.model.measures import Soundness, Spread, Tally, tally
from citegraph.model.ratings import SecondRating
from citegraph.model.scans import (
    SUPPORT_LEVELS,
    UNRATED,
    Answer,
    Calibration,
    Claim,
    Credit,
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
    return Assessment(soundness, scale.spread, compare_opinions(opinions, scale), problems)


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
