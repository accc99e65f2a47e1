"""How far a paper's answers repeat each other, and so how much each one is worth.

Answers in one category go together, and so do two raters' answers to one question. Both
correlations are estimated as in a nested analysis of variance. Each answer is then weighted by one
over its design effect (Kish, 1965), which gives a paper's total its true variance.
"""

from typing import NamedTuple

import numpy as np

from citegraph.appraisal.soundness.answer_table import AnswerTable, Codes, Floats, combined, sums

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


def estimate_dependence(table: AnswerTable) -> Dependence:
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
