"""The scale that a corpus's ratings set, and the verdict that it gives to any paper's ratings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from citegraph.appraisal.soundness.item_response import ChecklistModel, Estimate
from citegraph.appraisal.soundness.ratings import (
    AnswerTable,
    Codes,
    Floats,
    Key,
    Rating,
    combined,
    numbered,
    sums,
    tabulate,
)
from citegraph.appraisal.soundness.strictness import Strictness
from citegraph.model.measures import Rater, Soundness, Spread, Verdict, tally
from citegraph.model.scans import Checklist, Credit
from citegraph.settings.schema import MeasureSettings

# --------------------------------------------------------------------------------------------------
# How far a paper's answers repeat each other, and so how much each one is worth.
#
# Answers in one category go together, and so do two raters' answers to one question. Both
# correlations are estimated as in a nested analysis of variance. Each answer is then weighted by
# one over its design effect (Kish, 1965), which gives a paper's total its true variance.

# Answers that are nearly all partial would otherwise seem to have no error at all.
_LEAST_DISPERSION = 0.5
_LEAST_FREEDOM = 30


class Dependence(NamedTuple):
    """Correlations between a paper's answers, beyond what its soundness explains.

    `dispersion` is the answers' variance as a share of that of passes and fails alone. It is below
    1 where some answers are partial, or raters have habits on single questions.
    """

    same_category: float
    same_question: float
    dispersion: float

    def weigh(self, table: AnswerTable) -> AnswerTable:
        repeats, in_category = (
            np.bincount(group)[group]
            for group in (combined(table.paper, own) for own in (table.question, table.category))
        )
        design_effect = (
            1 + self.same_question * (repeats - 1) + self.same_category * (in_category - repeats)
        )
        return table._replace(weight=1 / (self.dispersion * design_effect))


def _estimate_dependence(table: AnswerTable) -> Dependence:
    """A correlation that the table cannot show, as with a single category, is taken as zero."""
    residuals = _less_means(table.rater, _less_means(table.question, table.credit))
    alone, question, category, whole = (
        _pairs_within(group, table.paper, residuals)
        for group in (
            np.arange(len(residuals)),
            combined(table.paper, table.question),
            combined(table.paper, table.category),
            table.paper,
        )
    )
    same_category = _correlation(alone, category - question, whole - category)
    same_question = _correlation(alone, question - alone, whole - question)
    return Dependence(
        same_category, max(same_question, same_category), _dispersion(table, residuals)
    )


def _dispersion(table: AnswerTable, residuals: Floats) -> float:
    """A rater's habit on one question is the same for all of its papers, so it is no noise."""
    habit = combined(table.rater, table.question)
    answers = len(residuals)
    freedom = answers - habit.max() - 1
    if freedom < _LEAST_FREEDOM:
        return 1.0
    left = _less_means(habit, residuals)
    noise = left @ left / freedom
    effects = len(np.unique(table.question)) + len(np.unique(table.rater)) - 1
    # A partial answer lacks this much of the variance of a pass or a fail.
    spared = table.credit @ (1 - table.credit) / answers
    expected = residuals @ residuals / max(answers - effects, freedom) + spared
    return float(np.clip(noise / expected, _LEAST_DISPERSION, 1)) if expected > 1e-9 else 1.0


def _less_means(group: Codes, values: Floats) -> Floats:
    means: Floats = sums(group, values) / np.maximum(np.bincount(group), 1)
    return values - means[group]


def _pairs_within(group: Codes, paper: Codes, residuals: Floats) -> Floats:
    """Two rows: each paper's sum of products over the pairs inside its groups, and their number."""
    products = sums(paper, residuals * sums(group, residuals)[group])
    return np.array([products, np.bincount(paper, np.bincount(group)[group])])


def _correlation(alone: Floats, near: Floats, far: Floats) -> float:
    """By how much more the `near` pairs of a paper agree than its `far` pairs."""
    has_both = (near[1] > 0) & (far[1] > 0)
    variance, close, distant = (own[0, has_both] / own[1, has_both] for own in (alone, near, far))
    weights = np.minimum(near[1], far[1])[has_both]
    unexplained = weights @ (variance - distant)
    if unexplained < 1e-9:
        return 0.0
    return float(np.clip(weights @ (close - distant) / unexplained, 0, 1))


# --------------------------------------------------------------------------------------------------
# The scale that a corpus's ratings set, and the verdict that it gives to any paper's ratings.


class SoundnessScale:
    """What a corpus says of its questions and raters. Each paper is given as its ratings."""

    def __init__(self, papers: Sequence[Sequence[Rating]], settings: MeasureSettings) -> None:
        self._settings = settings
        self.spread = Spread()
        self._model: ChecklistModel | None = None
        checklists = [_merged(own) for own in papers]
        asked = Counter(question for own in checklists for question in own)
        passed = Counter(q for own in checklists for q, given in own.items() if given is True)
        easiest_first = sorted(asked, key=lambda q: (-(passed[q] + 1) / (asked[q] + 2), q))
        self._place = numbered(easiest_first)
        # A question that only one paper answers compares it with nothing.
        self._questions = numbered([question for question in asked if asked[question] > 1])
        compared = list(map(self._compared, checklists))
        if scored := sum(count >= settings.min_answers for count in compared):
            self._fit([own for own, count in zip(papers, compared, strict=True) if count], scored)

    def _fit(self, papers: Sequence[Sequence[Rating]], scored: int) -> None:
        readers = [
            {own.rater for own in paper if self._compared(own.checklist)} for paper in papers
        ]
        self._raters = numbered(sorted(set().union(*readers)))
        table = tabulate(papers, self._questions, self._raters)
        self._dependence = _estimate_dependence(table)
        weighed = self._dependence.weigh(table)
        self._strictness = Strictness(weighed, len(self._raters))
        counted = self._counted(table) if table.settled.any() else weighed
        self._model = model = ChecklistModel(counted, self._strictness.of_raters)
        self.spread = Spread(
            scored,
            _rounded(model.deviation),
            model.papers_differ,
            tuple(self._describe_raters(readers, model)),
            _rounded(self._dependence.same_category),
            self._strictness.checklists,
        )

    def _counted(self, table: AnswerTable) -> AnswerTable:
        return self._dependence.weigh(table.where(~table.settled))

    def _describe_raters(
        self, readers: Sequence[set[str]], model: ChecklistModel
    ) -> Iterator[Rater]:
        papers = Counter(name for names in readers for name in names)
        shared = Counter(name for names in readers if len(names) > 1 for name in names)
        found = self._strictness
        sets = numbered(found.linked_sets.tolist())
        for name, code in self._raters.items():
            shift, error = found.of_raters[code], found.errors[code]
            low, middle, high = (model.fewer_passes(shift + step) for step in (-error, 0, error))
            yield Rater(
                name,
                papers[name],
                shared[name],
                linked_set=sets[found.linked_sets[code]] + 1,
                strictness=_rounded(middle),
                error=_rounded((high - low) / 2),
            )

    def assess(self, papers: Sequence[Sequence[Rating]]) -> list[Soundness]:
        found = [self._count(own) for own in papers]
        settings = self._settings
        enough = [place for place, own in enumerate(found) if own.compared >= settings.min_answers]
        if self._model and enough:
            chosen = [papers[place] for place in enough]
            table = self._counted(tabulate(chosen, self._questions, self._raters))
            estimates = self._model.estimate(
                table, self._strictness.doubt(table), settings.weak_below, settings.sound_above
            )
            for place, estimate in zip(enough, estimates, strict=True):
                found[place] = self._judge(found[place], estimate)
        return found

    def failed(self, checklist: Checklist) -> tuple[str, ...]:
        """The names of the failed questions, first those that other papers pass most often."""
        failed = [question for question, given in checklist.items() if given is False]
        failed.sort(key=lambda question: self._place.get(question, len(self._place)))
        return tuple(dict.fromkeys(name for _, name in failed))

    def _compared(self, checklist: Checklist) -> int:
        return len(checklist.keys() & self._questions.keys())

    def _count(self, ratings: Sequence[Rating]) -> Soundness:
        counted = [rating for rating in ratings if not rating.settled]
        merged = _merged(counted)
        given: dict[Key, list[Credit]] = {}
        for rating in counted if len(counted) > 1 else ():
            for question, credit in rating.checklist.items():
                given.setdefault(question, []).append(credit)
        twice = [credits for credits in given.values() if len(credits) > 1]
        return Soundness(
            overall=tally(merged.values()),
            compared=self._compared(merged),
            raters=tuple(sorted({rating.rater for rating in counted})),
            rated_twice=len(twice),
            disputed=sum(len(set(credits)) > 1 for credits in twice) if twice else None,
        )

    def _judge(self, counts: Soundness, estimate: Estimate) -> Soundness:
        verdict = self._verdict(estimate)
        return replace(
            counts,
            score=_rounded(estimate.mean),
            error=_rounded(estimate.error),
            low=_rounded(estimate.low),
            high=_rounded(estimate.high),
            verdict=verdict,
            weak=verdict is Verdict.WEAK,
            sound=verdict is Verdict.SOUND,
            unshrunk=_rounded(estimate.unshrunk),
            unshrunk_error=_rounded(estimate.unshrunk_error),
        )

    def _verdict(self, estimate: Estimate) -> Verdict:
        """Weak and sound also need papers that differ, and an interval that leaves out the mean."""
        confidence = self._settings.confidence
        if self.spread.beyond_chance:
            if estimate.chance_below >= confidence and estimate.high < 0:
                return Verdict.WEAK
            if estimate.chance_above >= confidence and estimate.low > 0:
                return Verdict.SOUND
        if estimate.chance_below + estimate.chance_above <= 1 - confidence:
            return Verdict.TYPICAL
        return Verdict.INCONCLUSIVE


def _rounded(value: float) -> float:
    # Adding zero turns a rounded -0.0 into 0.0.
    return round(value, 4) + 0.0


def _merged(ratings: Sequence[Rating]) -> Checklist:
    """The questions that count, each with the first rating's answer."""
    counted = [rating.checklist for rating in reversed(ratings) if not rating.settled]
    return counted[0] if len(counted) == 1 else {q: own[q] for own in counted for q in own}
