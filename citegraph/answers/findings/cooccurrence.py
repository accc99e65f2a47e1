"""Whether two themes meet more often than the number of themes in each paper would make them.

A paper with many themes has every pair more often, and among papers with equally many, one theme
leaves less room for another. Chance is therefore a Rasch model (Rasch, 1960): a paper with k themes
has each set of k with a chance in proportion to the product of the themes' weights. That fixes the
odds ratio of two themes among such papers, and an exact test sets the counts against it.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citegraph.answers.statistics import is_discovery

_Array = NDArray[np.float64]
_Papers = Sequence[tuple[Hashable, Sequence[str]]]
Pair = tuple[str, str]

# Each pair that is set aside splits the strata, and so leaves the test less power.
_MOST_SET_ASIDE = 2
_MOST_ROUNDS = 200
_SETTLED = 1e-5


class Meetings(NamedTuple):
    """The papers with `both` themes, the number `expected`, and the chance of at least so many."""

    both: int
    expected: float
    p: float


def meetings(papers: _Papers) -> dict[Pair, Meetings]:
    """Test each pair that meets. A paper is given as its stratum and its themes, in order.

    Two themes that plainly go together crowd out the others, which then meet in the other papers.
    So those are tested again, among papers that are alike in the two.
    """
    found = latest = _test_pairs(papers)
    for _ in range(_MOST_SET_ASIDE):
        plain = [pair for pair, own in latest.items() if is_discovery(own.p * len(found))]
        if not plain:
            break
        first, second = pair = min(plain, key=lambda pair: (latest[pair].p, pair))
        papers = [
            ((stratum, first in own, second in own), [theme for theme in own if theme not in pair])
            for stratum, own in papers
        ]
        latest = _test_pairs(papers)
        found = found | latest
    return found


def _test_pairs(papers: _Papers) -> dict[Pair, Meetings]:
    together = Counter(pair for _, themes in papers for pair in combinations(themes, 2))
    if not together:
        return {}
    odds = chance_odds([themes for _, themes in papers], list(together))
    sizes = Counter((stratum, len(themes)) for stratum, themes in papers if len(themes) > 1)
    counts: dict[tuple[Hashable, int], Counter[str]] = {cell: Counter() for cell in sizes}
    for stratum, themes in papers:
        if len(themes) > 1:
            counts[stratum, len(themes)].update(themes)
    # The count of each pair is a part that the totals force, and a part that is left to chance.
    forced: Counter[Pair] = Counter()
    chances = dict.fromkeys(together, np.ones(1))
    for cell, own in counts.items():
        for pair in filter(together.__contains__, combinations(sorted(own), 2)):
            first, second, size = own[pair[0]], own[pair[1]], sizes[cell]
            forced[pair] += max(first + second - size, 0)
            if max(first, second) < size and (ratio := odds[pair][cell[1]]):
                more = _overlap_chances(first, second, size, ratio)
                chances[pair] = np.convolve(chances[pair], more)
    return {
        pair: Meetings(
            both,
            forced[pair] + float(chances[pair] @ np.arange(len(chances[pair]))),
            min(float(chances[pair][both - forced[pair] :].sum()), 1.0),
        )
        for pair, both in together.items()
    }


def chance_odds(papers: Sequence[Sequence[str]], pairs: Sequence[Pair]) -> dict[Pair, list[float]]:
    """For each pair, the odds ratio that chance gives it among papers with 0, 1, 2... themes."""
    weights = theme_weights(papers)
    sums = _sums_of_products(weights, pairs, max(map(len, papers)))
    # A paper with both themes has two fewer of the others than a paper with neither.
    both, one, neither = sums[:, :-2], sums[:, 1:-1], sums[:, 2:]
    ratios = np.divide(both * neither, one**2, out=np.zeros_like(one), where=one > 0)
    return {pair: [0.0, 0.0, *own] for pair, own in zip(pairs, ratios.tolist(), strict=True)}


def theme_weights(papers: Sequence[Sequence[str]]) -> dict[str, float]:
    """The weights that make the papers' themes likeliest, given how many each has."""
    themes = sorted({theme for own in papers for theme in own})
    telling = [own for own in papers if 0 < len(own) < len(themes)]
    weights = np.ones(len(themes))
    counts = Counter(theme for own in telling for theme in own)
    seen = np.array([counts[theme] or 0.5 for theme in themes])
    by_size = np.bincount([len(own) for own in telling], minlength=1)[1:]
    left_out: list[tuple[str, ...]] = [(), *((theme,) for theme in themes)]
    for _ in range(_MOST_ROUNDS if telling else 0):
        named = dict(zip(themes, weights.tolist(), strict=True))
        sums = _sums_of_products(named, left_out, len(by_size))
        better = seen / (sums[1:, :-1] @ (by_size / sums[0, 1:]))
        before, weights = weights, better / np.exp(np.log(better).mean())
        if np.abs(weights / before - 1).max() < _SETTLED:
            break
    return dict(zip(themes, weights.tolist(), strict=True))


def _sums_of_products(
    weights: dict[str, float], left_out: Sequence[Iterable[str]], most: int
) -> _Array:
    """For each set of themes left out, the summed weight of all sets of 0 to `most` others."""
    column = {theme: place for place, theme in enumerate(weights)}
    kept = np.tile(list(weights.values()), (len(left_out), 1))
    for row, themes in enumerate(left_out):
        for theme in themes:
            kept[row, column[theme]] = 0
    sums = np.zeros((len(left_out), most + 1))
    sums[:, 0] = 1
    for own in kept.T:
        sums[:, 1:] += own[:, None] * sums[:, :-1]
    return sums


def _overlap_chances(first: int, second: int, papers: int, odds: float) -> list[float]:
    """Fisher's noncentral hypergeometric distribution, from the least possible overlap on."""
    logs = [0.0]
    for both in range(max(first + second - papers, 0), min(first, second)):
        neither = papers - first - second + both
        step = odds * (first - both) * (second - both) / ((both + 1) * (neither + 1))
        logs.append(logs[-1] + math.log(step))
    peak = max(logs)
    chances = [math.exp(log - peak) for log in logs]
    total = sum(chances)
    return [chance / total for chance in chances]
