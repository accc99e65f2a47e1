"""An item-response model of checklists (Rasch, 1960), with a prior that is learnt from the corpus.

The log-odds that a paper passes a question are the paper's level plus the question's ease, less
the rater's strictness. How widely levels are spread is unknown too, so each estimate is averaged
over many possible spreads, weighted by how well they explain the corpus. Some have heavy tails, so
that one very poor paper among a thousand alike is not taken for chance. Everything is summed over a
grid, with no sampling.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from citegraph.appraisal.soundness.ratings import (
    PSEUDO_ANSWERS,
    AnswerTable,
    Codes,
    Floats,
    logistic,
    pass_log_odds,
    sums,
)

_LEVELS = np.linspace(-6, 6, 241)
_STEP = _LEVELS[1] - _LEVELS[0]
_SCALES = np.geomspace(0.02, 4, 48)
_HEAVY_TAILS = (2, 6)  # the degrees of freedom of Student's t
_MOST_ROUNDS = 40
_SETTLED = 2e-3
_CHI_SQUARE_95 = 3.841
# Strictness is rounded to this, so that any number of raters need few rows of the grid.
_STRICTNESS_STEP = 0.01


class Estimate(NamedTuple):
    """What is believed of one paper's score, with the chances that it lies beyond two lines.

    `unshrunk` is the score that the paper's own answers make likeliest, with no prior.
    """

    mean: float
    error: float
    low: float
    high: float
    chance_below: float
    chance_above: float
    unshrunk: float
    unshrunk_error: float


class _Items(NamedTuple):
    """An item is a question as put by raters of one strictness. `asked` has a row a paper."""

    question: Codes
    strictness: Floats
    asked: csr_matrix
    passes: Floats
    """Each paper's weighted passes, which are all that its answers say of its level."""


class ChecklistModel:
    """The model, fitted to some answers by marginal likelihood (Bock and Aitkin, 1981).

    A level is reported as a score: the share of all the corpus's questions that the average rater
    would pass a paper of that level on, less the mean of that share over the papers.
    """

    def __init__(self, table: AnswerTable, strictness: Floats) -> None:
        self._steps, self._step_of_rater = np.unique(
            np.rint(strictness / _STRICTNESS_STEP), return_inverse=True
        )
        self._priors, self._prior_weights = _candidate_priors()
        self._ease = pass_log_odds(table.question, table)
        items = self._items(table)
        times_passed = sums(table.question, table.weight * table.credit)
        if_alike = self._fit_as_alike(items, times_passed)
        posteriors, if_spread = self._fit(items, times_passed)

        times_asked = np.bincount(table.question)
        rates = times_asked @ logistic(np.add.outer(self._ease, _LEVELS)) / times_asked.sum()
        self._population = posteriors.mean(axis=0)
        self._scores = rates - self._population @ rates
        self.deviation = float(np.sqrt(self._population @ self._scores**2))
        """The standard deviation of the papers' true scores."""
        self.papers_differ = bool(2 * (if_spread - if_alike) > _CHI_SQUARE_95)
        """Whether a likelihood-ratio test rejects that all papers have one level."""

    def fewer_passes(self, strictness: float) -> float:
        """How much smaller a share of questions so strict a rater passes than the average one."""
        return float(-self._population @ np.interp(_LEVELS - strictness, _LEVELS, self._scores))

    def estimate(
        self, table: AnswerTable, doubt: Floats, below: float, above: float
    ) -> list[Estimate]:
        """Each paper's score, with a 95% interval that its `doubt`, in log-odds, widens."""
        log_likelihoods = self._log_likelihoods(self._items(table))
        log_likelihoods /= self._excess_disagreement(
            table, _LEVELS[log_likelihoods.argmax(axis=1)]
        )[:, None]
        likelihoods, _ = _scaled(log_likelihoods)
        posteriors = _widened(self._posteriors(likelihoods, likelihoods @ self._priors.T), doubt)
        means = posteriors @ self._scores
        errors = np.sqrt(np.maximum(posteriors @ self._scores**2 - means**2, 0))
        unshrunk = self._unshrunk(log_likelihoods, posteriors.argmax(axis=1))
        # Each point of the grid holds the belief in the stretch around it.
        cumulative = posteriors.cumsum(axis=1) - posteriors / 2
        figures = np.column_stack((means, errors, *unshrunk)).tolist()
        estimates = []
        for (mean, error, *plain), own in zip(figures, cumulative, strict=True):
            low, high = np.interp((0.025, 0.975), own, self._scores).tolist()
            under, not_over = np.interp((below, above), self._scores, own, 0, 1).tolist()
            estimates.append(Estimate(mean, error, low, high, under, 1 - not_over, *plain))
        return estimates

    def _excess_disagreement(self, table: AnswerTable, levels: Floats) -> Floats:
        """How many times further apart each paper's ratings lie than chance allows, or else 1.

        Ratings that contradict each other are poor evidence, so they count that much less.
        """
        strictness = _STRICTNESS_STEP * self._steps[self._step_of_rater[table.rater]]
        chances = logistic(self._ease[table.question] - strictness + levels[table.paper])
        _, first, rating = np.unique(table.rating, return_index=True, return_inverse=True)
        surprise = sums(rating, table.weight * (table.credit - chances))
        variance = sums(rating, table.weight * chances * (1 - chances))
        paper = table.paper[first]
        together = sums(paper, surprise) ** 2 / sums(paper, variance)
        chi_square = sums(paper, surprise**2 / variance) - together
        freedom = np.maximum(np.bincount(paper) - 1, 1)
        # This is close to the 95th percentile of chi-square, for any degrees of freedom.
        allowed = freedom + (_CHI_SQUARE_95 - 1) * np.sqrt(freedom)
        discord: Floats = np.maximum(chi_square / allowed, 1)
        return discord

    def _unshrunk(self, log_likelihoods: Floats, believed: Codes) -> tuple[Floats, Floats]:
        """The likeliest scores. Errors are taken at the believed level, so that none is zero."""
        peaks, slopes, bends = _parabolas(log_likelihoods, log_likelihoods.argmax(axis=1))
        likeliest = np.interp(_LEVELS[peaks] + _STEP * slopes / bends, _LEVELS, self._scores)
        places, _, bends = _parabolas(log_likelihoods, believed)
        return likeliest, np.gradient(self._scores)[places] / np.sqrt(bends)

    def _fit_as_alike(self, items: _Items, times_passed: Floats) -> float:
        """Fit the eases as if every paper had the level zero. Gives the log-likelihood."""
        times_asked = np.asarray(items.asked.sum(axis=0)).T
        for _ in range(_MOST_ROUNDS):
            if not self._move_eases(items, times_asked, np.zeros(1), times_passed):
                break
        at_zero = times_asked.ravel() @ np.logaddexp(0, self._offsets(items))
        return float(times_passed @ self._ease - at_zero)

    def _fit(self, items: _Items, times_passed: Floats) -> tuple[Floats, float]:
        """Estimate levels and eases in turn. Gives the posteriors and the best log-likelihood."""
        starting_weights = np.log(self._prior_weights)
        for _ in range(_MOST_ROUNDS):
            likelihoods, log_factor = _scaled(self._log_likelihoods(items))
            log_factor += float(times_passed @ self._ease)
            evidence = likelihoods @ self._priors.T
            fits = np.log(evidence).sum(axis=0)
            weights = np.exp(fits + starting_weights - (fits + starting_weights).max())
            self._prior_weights = weights / weights.sum()
            posteriors = self._posteriors(likelihoods, evidence)
            if not self._move_eases(items, items.asked.T @ posteriors, _LEVELS, times_passed):
                break
        return posteriors, float(fits.max() + log_factor)

    def _move_eases(
        self, items: _Items, papers_by_level: Floats, levels: Floats, times_passed: Floats
    ) -> bool:
        """A Newton step toward where the passes expected meet those seen, unless they do."""
        chances = logistic(np.add.outer(self._offsets(items), levels))
        passes = papers_by_level * chances
        usual = logistic(self._ease)
        expected = sums(items.question, passes.sum(axis=1)) + 2 * PSEUDO_ANSWERS * usual
        variance = sums(items.question, (passes * (1 - chances)).sum(axis=1))
        variance += 2 * PSEUDO_ANSWERS * usual * (1 - usual)
        step = np.clip((times_passed + PSEUDO_ANSWERS - expected) / variance, -1, 1)
        if np.abs(step).max() < _SETTLED:
            return False
        self._ease += step
        return True

    def _posteriors(self, likelihoods: Floats, evidence: Floats) -> Floats:
        """For each paper, the belief in each level, averaged over the candidate priors.

        `evidence` is how likely each prior makes each paper's answers.
        """
        posteriors: Floats = likelihoods * ((self._prior_weights / evidence) @ self._priors)
        return posteriors

    def _offsets(self, items: _Items) -> Floats:
        offsets: Floats = self._ease[items.question] - items.strictness
        return offsets

    def _log_likelihoods(self, items: _Items) -> Floats:
        """A row for each paper and a column for each level, less what no level changes."""
        log_odds = np.add.outer(self._offsets(items), _LEVELS)
        return np.asarray(
            np.outer(items.passes, _LEVELS) - items.asked @ np.log1p(np.exp(log_odds))
        )

    def _items(self, table: AnswerTable) -> _Items:
        pairs = table.question * len(self._steps) + self._step_of_rater[table.rater]
        distinct, item = np.unique(pairs, return_inverse=True)
        question, step = np.divmod(distinct, len(self._steps))
        return _Items(
            question,
            self._steps[step] * _STRICTNESS_STEP,
            table.by_paper(item, table.weight, len(distinct)),
            sums(table.paper, table.weight * table.credit),
        )


def _widened(posteriors: Floats, doubt: Floats) -> Floats:
    """Each paper's belief, blurred by a normal error with its own standard deviation."""
    half_steps = np.rint(2 * doubt / _STEP)
    for width in np.unique(half_steps[half_steps > 0]):
        blur = np.exp(-((np.subtract.outer(_LEVELS, _LEVELS) / (width * _STEP / 2)) ** 2) / 2)
        blur[blur < 1e-30] = 0  # products of tinier numbers are slow
        own = half_steps == width
        posteriors[own] = posteriors[own] @ (blur / blur.sum(axis=1, keepdims=True))
    return posteriors


def _parabolas(curves: Floats, places: Codes) -> tuple[Codes, Floats, Floats]:
    """Near one place on each curve: that place, the slope, and how fast the slope falls."""
    places = np.clip(places, 1, len(_LEVELS) - 2)
    before, at, after = (curves[np.arange(len(curves)), places + step] for step in (-1, 0, 1))
    return places, (after - before) / 2, np.maximum(2 * at - before - after, 1e-12)


def _candidate_priors() -> tuple[Floats, Floats]:
    """Distributions of the level, a row each, and their weights before any answer is seen."""
    squares = (_LEVELS / _SCALES[:, None]) ** 2
    heavy = [(1 + squares / freedom) ** (-(freedom + 1) / 2) for freedom in _HEAVY_TAILS]
    # The floor keeps a level that a narrow prior all but rules out from dividing by zero.
    priors = np.vstack([np.exp(-squares / 2), *heavy]) + 1e-100
    # A half-Cauchy distribution of the scale (Gelman, 2006), on a grid whose steps grow.
    weights = np.tile(_SCALES / (1 + _SCALES**2), 1 + len(heavy))
    return priors / priors.sum(axis=1, keepdims=True), weights / weights.sum()


def _scaled(log_likelihoods: Floats) -> tuple[Floats, float]:
    """Likelihoods whose rows peak at 1, so that none underflows, and the log of what was cut."""
    peaks = log_likelihoods.max(axis=1, keepdims=True)
    return np.exp(log_likelihoods - peaks), float(peaks.sum())
