"""Each rater's strictness, as a facet of the Rasch model (Linacre, 1989).

The log-odds of a pass are the question's ease, less the rater's strictness, plus the paper's level.
A level has two parts: one of its own, and one that it shares with its *batch*, the papers that one
rater read with one checklist. Papers that were rated twice tell a strict rater from a poor batch.
Where none does, the estimate takes the batches as alike, and its error allows that they are not.
The fit is by penalised quasi-likelihood (Breslow and Clayton, 1993).
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_matrix, diags, hstack

from citegraph.appraisal.soundness.ratings import (
    AnswerTable,
    Codes,
    Floats,
    combined,
    logistic,
    pass_log_odds,
    sums,
)

# Standard deviations in log-odds, where 0.25 is about six percentage points of pass rate.
_BETWEEN_BATCHES = 0.25
_USUAL_BETWEEN_RATERS = 0.5
_USUAL_BETWEEN_PAPERS = 0.7
_BETWEEN_QUESTIONS = 5.0
_LEAST_BETWEEN_PAPERS = 0.05
# The usual spread of raters counts as much as this many raters of the corpus.
_PRIOR_RATERS = 2
_PRIOR_PAPERS = 3
# Past this many, the rarest questions, raters or batches share one term, which bounds the time.
_MOST_TERMS = 300
_ROWS_AT_ONCE = 2000
_MOST_ROUNDS = 30
_SETTLED = 5e-3


class Strictness:
    """`of_raters` is in log-odds above the average rater's, and has the standard `errors`.

    Each array has a last entry for any rater who is not in the table. `linked_sets` has one number
    for raters whom a chain of twice-rated papers joins. `checklists` counts the sets of questions
    that no paper joins.
    """

    def __init__(self, table: AnswerTable, raters: int) -> None:
        self.linked_sets = _linked(table.paper, table.rater)
        self.of_raters, self.errors = np.zeros(raters + 1), np.zeros(raters + 1)
        self._covariance: Floats | None = None
        checklist = _linked(table.paper, table.question)
        self.checklists = len(np.unique(checklist))
        batch = combined(table.rater, checklist[table.question])
        if not batch.any():
            return
        self._question_term = _terms(table.question)
        self._rater_term = np.append(rater_terms := _terms(table.rater), rater_terms.max() + 1)
        self._first_rater = self._question_term.max() + 1
        self._width = self._first_rater + self._rater_term.max() + 1
        fitted, self._covariance, cautious = self._fit(table, _terms(batch)[batch])

        self._average = table.weight @ self._design(table) / table.weight.sum()
        own = slice(self._first_rater, self._width)
        contrasts = np.eye(self._width - self._first_rater)[self._rater_term] + self._average[own]
        self.of_raters = contrasts @ fitted[own]
        self.errors = np.sqrt((contrasts @ cautious[own, own] * contrasts).sum(axis=1))

    def doubt(self, table: AnswerTable) -> Floats:
        """For each paper, the standard error of how hard its raters and questions were."""
        if self._covariance is None:
            return np.zeros(table.paper.max() + 1)
        shares = table.weight / sums(table.paper, table.weight)[table.paper]
        rows = np.arange(len(shares))
        means = table.by_paper(rows, shares, len(rows)) @ self._design(table)
        gaps = (block - self._average for block in _dense_blocks(means))
        variances = [(gap @ self._covariance * gap).sum(axis=1) for gap in gaps]
        errors: Floats = np.sqrt(np.maximum(np.concatenate(variances), 0))
        return errors

    def _design(self, table: AnswerTable) -> csr_matrix:
        """A row for each answer, with 1 for its question and -1 for its rater."""
        terms = self._question_term[table.question], self._rater_term[table.rater]
        columns = np.column_stack((terms[0], self._first_rater + terms[1])).ravel()
        signs = np.tile((1.0, -1.0), len(table.paper))
        starts = np.arange(0, len(signs) + 1, 2)
        return csr_matrix((signs, columns, starts), (len(table.paper), self._width))

    def _fit(self, table: AnswerTable, batch: Codes) -> tuple[Floats, Floats, Floats]:
        """The eases and strictnesses, by Newton's method, and their covariance.

        The second covariance also allows that a few papers do not show how far papers differ.
        """
        paper, rows = table.paper, np.arange(len(batch))
        shares = 1 / np.bincount(paper)[paper]
        membership = table.by_paper(batch, shares, batch.max() + 1)
        design = hstack((self._design(table), membership[paper]), format="csr")
        of_paper = table.by_paper(rows, np.ones(len(rows)), len(rows))
        raters, batches = slice(self._first_rater, self._width), slice(self._width, None)

        start = np.zeros(design.shape[1])
        start[: self._first_rater] = pass_log_odds(self._question_term[table.question], table)
        variances = np.full(len(start), _BETWEEN_QUESTIONS**2)
        variances[raters], variances[batches] = _USUAL_BETWEEN_RATERS**2, _BETWEEN_BATCHES**2
        alike = np.zeros((len(start), len(start)))
        alike[batches, batches] = _hold_unlinked_alike(paper, batch)
        fitted, levels, between_papers = start.copy(), np.zeros(of_paper.shape[0]), 0.5
        for _ in range(_MOST_ROUNDS):
            chances = logistic(design @ fitted + levels[paper])
            surprise = table.weight * (table.credit - chances)
            information = table.weight * chances * (1 - chances)
            weighted = diags(information) @ design
            # The papers' own levels are eliminated, so the system does not grow with the corpus.
            level_variances = 1 / (sums(paper, information) + 1 / between_papers)
            level_steps = level_variances * (sums(paper, surprise) - levels / between_papers)
            coupling = of_paper @ weighted
            if_levels_known = (design.T @ weighted).toarray() + np.diag(1 / variances)
            curvature = _without_levels(if_levels_known, coupling, level_variances)
            slope = surprise @ design - level_steps @ coupling
            slope -= (fitted - start) / variances + alike @ fitted
            covariance = _inverse(curvature + alike)
            step = np.clip(covariance @ slope, -1, 1)
            fitted += step
            levels += np.clip(level_steps - level_variances * (coupling @ step), -1, 1)
            if np.abs(step[raters]).max() < _SETTLED and np.abs(step).max() < 10 * _SETTLED:
                break
            between_papers = max(
                _spread(levels, level_variances, between_papers, 0), _LEAST_BETWEEN_PAPERS**2
            )
            variances[raters] = _spread(
                fitted[raters], covariance.diagonal()[raters], variances[raters][0], _PRIOR_RATERS
            )
        wider = _expected_variance(between_papers, len(levels) - membership.shape[1])
        level_variances = 1 / (sums(paper, information) + 1 / wider)
        level_steps = level_variances * (sums(paper, surprise) - levels / wider)
        cautious = _inverse(_without_levels(if_levels_known, coupling, level_variances))
        # The estimate would move by this much, which is an error too.
        gap = cautious @ (surprise @ design - level_steps @ coupling - (fitted - start) / variances)
        cautious += np.outer(gap, gap)
        own = slice(self._width)
        return fitted[own], _inverse(curvature)[own, own], cautious[own, own]


def _inverse(matrix: Floats) -> Floats:
    return np.linalg.inv(matrix).astype(np.float64, copy=False)


def _without_levels(curvature: Floats, coupling: csr_matrix, level_variances: Floats) -> Floats:
    """What is left of the curvature when the papers' levels are unknown: its Schur complement."""
    left = curvature.copy()
    for block in _dense_blocks(diags(np.sqrt(level_variances)) @ coupling):
        left -= block.T @ block
    return left


def _expected_variance(estimate: float, freedom: int) -> float:
    """Of papers' levels: the posterior mean, under an inverse chi-squared prior."""
    freedom = max(freedom, 0)
    squares = freedom * estimate + _PRIOR_PAPERS * _USUAL_BETWEEN_PAPERS**2
    return squares / (freedom + _PRIOR_PAPERS - 2)


def _spread(effects: Floats, variances: Floats, before: float, prior_count: int) -> float:
    """The variance of some effects: their squares, over how many the data fix (MacKay, 1992)."""
    squares = effects @ effects + prior_count * _USUAL_BETWEEN_RATERS**2
    return float(squares / ((1 - variances / before).sum() + prior_count))


def _hold_unlinked_alike(paper: Codes, batch: Codes) -> Floats:
    """A penalty that keeps the mean level of each set of linked batches at zero."""
    sets, sizes = _linked(paper, batch), np.bincount(batch).astype(np.float64)
    shares = sizes / sums(sets, sizes)[sets]
    penalty: Floats = 1e6 * np.outer(shares, shares) * np.equal.outer(sets, sets)
    return penalty


def _linked(paper: Codes, code: Codes) -> Codes:
    """For each code, the lowest one that a chain of shared papers joins it to."""
    lowest = np.arange(code.max() + 1)
    while True:
        by_paper = np.full(paper.max() + 1, len(lowest))
        np.minimum.at(by_paper, paper, lowest[code])
        lower = lowest.copy()
        np.minimum.at(lower, lowest[code], by_paper[paper])
        while not np.array_equal(lower, lower[lower]):
            lower = lower[lower]
        if np.array_equal(lower, lowest):
            return lowest
        lowest = lower


def _terms(codes: Codes) -> Codes:
    """The term of each code: its place, with the commonest first."""
    places = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))
    return np.minimum(places, _MOST_TERMS)


def _dense_blocks(matrix: csr_matrix) -> Iterator[Floats]:
    for start in range(0, matrix.shape[0], _ROWS_AT_ONCE):
        yield matrix[start : start + _ROWS_AT_ONCE].toarray()
