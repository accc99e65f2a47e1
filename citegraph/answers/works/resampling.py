"""How firm a rank is: where it falls when the evidence is drawn again."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from citegraph.graph import DAMPING, CitationMeasures
from citegraph.model.measures import Measure, Soundness
from citegraph.settings.schema import MeasureSettings

_Values = NDArray[np.float64]
# numpy promises that this generator, unlike its newer ones, gives the same draws for ever.
_Draw = Callable[[np.random.RandomState], _Values]

_TAIL = 0.025
_TIE = 1e-7


def rank_intervals(
    draw: _Draw, ranks: Mapping[int, int], settings: MeasureSettings
) -> list[tuple[int, int]]:
    """The middle 95% of the ranks that some works take, widened to hold their observed ones.

    `ranks` gives the observed rank by a work's place in what `draw` returns.
    """
    places = np.array(list(ranks))
    random = np.random.RandomState(settings.seed % 2**32)
    taken = np.empty((settings.resamples, len(ranks)), dtype=np.int32)
    for row in taken:
        values = draw(random)
        level = np.searchsorted(np.sort(values), values[places] + _TIE, side="right")
        row[:] = len(values) - level + 1
    taken.sort(axis=0)
    tail = math.floor(settings.resamples * _TAIL)
    bounds = zip(taken[tail].tolist(), ranks.values(), taken[-1 - tail].tolist(), strict=True)
    return [(min(best, rank), max(worst, rank)) for best, rank, worst in bounds]


def redraw_answers(
    soundness: Mapping[str, Soundness], measure: Measure, works: Sequence[str]
) -> _Draw:
    """Draw each paper's pass rate or score again, as if it were asked other such questions."""
    own = [soundness[key] for key in works]
    if measure is Measure.PASS_RATE:
        asked = np.array([paper.overall.applicable for paper in own])
        rates = np.array([paper.overall.rate for paper in own])
        return lambda random: random.binomial(asked, rates) / asked
    scores = np.array([paper.score for paper in own])
    errors = np.array([paper.error for paper in own])
    return lambda random: random.normal(scores, errors)


def redraw_citers(measures: CitationMeasures, measure: Measure, works: Sequence[str]) -> _Draw:
    """The bootstrap (Efron, 1979): draw as many citing papers as there are, with replacement."""
    sample = CiterSample(measures, measure, works)
    size = len(measures.citers)
    return lambda random: sample.values(np.bincount(random.randint(size, size=size), None, size))


class CiterSample:
    """A measure of `works`, up to a constant factor, given any number of copies of each citer."""

    def __init__(self, measures: CitationMeasures, measure: Measure, works: Sequence[str]) -> None:
        cited = [citation.cited for citation in measures.citations]
        node = {key: i for i, key in enumerate(dict.fromkeys([*measures.citers, *works, *cited]))}
        self._size = len(node)
        self._works = np.array([node[key] for key in works], dtype=np.intp)
        self._citing = np.array([node[c.citing] for c in measures.citations], dtype=np.intp)
        self._cited = np.array([node[key] for key in cited], dtype=np.intp)
        self._is_pagerank = measure is Measure.PAGERANK
        if self._is_pagerank:
            self._weights = DAMPING / np.bincount(self._citing)[self._citing]
        else:
            self._weights = np.array(measures.weights(measure), dtype=np.float64)

    def values(self, copies: NDArray[np.intp]) -> _Values:
        """`copies` is parallel to `measures.citers`."""
        strength = self._pagerank(copies) if self._is_pagerank else copies
        given = strength[self._citing] * self._weights
        received = np.bincount(self._cited, given, self._size)[self._works]
        # Under PageRank every work has a rank of one before any citation.
        return np.asarray(received + self._is_pagerank, dtype=np.float64)

    def _pagerank(self, copies: NDArray[np.intp]) -> _Values:
        """PageRank among the citing papers.

        Each copy of a paper starts with a rank of one. A paper that was not drawn has no copy, so
        it passes no rank on.
        """
        inner = self._cited < len(copies)
        citing, cited = self._citing[inner], self._cited[inner]
        weights = self._weights[inner] * (copies[cited] > 0)
        rank = copies.astype(np.float64)
        while True:
            received = np.bincount(cited, rank[citing] * weights, len(copies)).astype(np.float64)
            previous, rank = rank, copies + received
            if np.abs(rank - previous).max() < _TIE / 100:
                return rank
