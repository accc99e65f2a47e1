"""Tests and intervals for differences between groups of papers, and for change over the years.

A *stratum* is a set of papers that are compared only with each other, such as those of one year.
Each function takes a list of strata, and with one stratum it is the textbook method. Tests are
two-sided and intervals are 95%. Nothing is sampled, so the page can give the same figures.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from citegraph.answers.shares import Z_95, Share, pooled, wilson_interval

FALSE_DISCOVERY_RATE = 0.05
Q_NOTE = (
    f"q allows for the number of tests: of the rows with q of at most {FALSE_DISCOVERY_RATE}, "
    f"about {FALSE_DISCOVERY_RATE:.0%} at most are chance."
)

# A trend is tested exactly while the rarer outcome has at most this many papers. With so few, the
# normal curve makes far too much of one citation in a year that has hardly any papers.
_MOST_FOR_EXACT_TREND = 50
# Outcomes whose chances differ by less than this share are equally likely, but for rounding.
_SAME_CHANCE = 1e-7


class Effect(NamedTuple):
    """A difference or a slope, with its interval and the p-value of there being none."""

    size: float
    low: float | None = None
    high: float | None = None
    p: float | None = None

    @property
    def cells(self) -> tuple[float | None, ...]:
        """The size and its interval, rounded as tables give them."""
        return tuple(map(rounded, self[:3]))


class Mean(NamedTuple):
    """The mean of `n` values. Too few have no interval, and none has no mean."""

    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


def share_difference(strata: Sequence[tuple[Share, Share]]) -> Effect | None:
    """The first share less the second. None if no stratum has papers on both sides.

    Strata are weighted as by Mantel and Haenszel (1959). The interval is Newcombe's (1998), which
    joins the Wilson intervals of the shares. The test is Fisher's exact one or, with partial
    answers, Mantel's (1963).

    >>> [round(x, 4) for x in share_difference([(Share(56, 70), Share(48, 80))])[:3]]
    [0.2, 0.0524, 0.3339]
    """
    strata = [(first, second) for first, second in strata if first.of and second.of]
    if not strata:
        return None
    weights = _weights([(first.of, second.of) for first, second in strata])
    (one, one_low, one_high), (two, two_low, two_high) = (
        _weighted_rate(side, weights) for side in zip(*strata, strict=True)
    )
    below = math.hypot(one - one_low, two_high - two)
    above = math.hypot(one_high - one, two - two_low)
    test = _mantel_p if any(a.partial or b.partial for a, b in strata) else fisher_p
    return Effect(one - two, one - two - below, one - two + above, test(strata))


def _weighted_rate(shares: Sequence[Share], weights: Sequence[float]) -> tuple[float, float, float]:
    """The rate, and the interval of a plain sample that would be as precise (Kish, 1965)."""
    parts = list(zip(weights, shares, strict=True))
    rate = min(sum(weight * share.credit / share.of for weight, share in parts), 1.0)
    papers = 1 / sum(weight**2 / share.of for weight, share in parts)
    return rate, *wilson_interval(rate, papers)


def fisher_p(strata: Sequence[tuple[Share, Share]]) -> float:
    """The chance of a total count in the first groups that is no likelier than the one seen."""
    chances = _sum_of([_overlap_chances(a.of, a.count + b.count, a.of + b.of) for a, b in strata])
    seen = chances[sum(first.count for first, _ in strata)] * (1 + _SAME_CHANCE)
    return min(math.fsum(chance for chance in chances if chance <= seen), 1.0)


def _mantel_p(strata: Sequence[tuple[Share, Share]]) -> float:
    excess = variance = 0.0
    for first, second in strata:
        both = pooled((first, second))
        excess += first.credit - first.of * both.credit / both.of
        variance += both.variance * first.of * second.of / both.of
    return _normal_p(excess, variance)


def _normal_p(excess: float, variance: float) -> float:
    """With Yates's correction, since counts move in steps."""
    return min(math.erfc((abs(excess) - 0.5) / math.sqrt(2 * variance)), 1.0) if variance else 1.0


def _overlap_chances(first: int, second: int, papers: int) -> list[float]:
    """The chance that two random sets of these sizes share 0, 1, 2... papers (hypergeometric)."""
    ways = _log_comb(papers, second)
    return [
        math.exp(_log_comb(first, both) + _log_comb(papers - first, second - both) - ways)
        for both in range(min(first, second) + 1)
    ]


def mean_difference(
    strata: Sequence[tuple[Sequence[float], Sequence[float]]], shared_variance: float = 0.0
) -> Effect | None:
    """The first mean less the second, by Welch's t-test. None if no stratum has both sides.

    Each side's variance is pooled over the strata. Where it cannot be estimated, as with a single
    paper, there is no interval and no test. `shared_variance` is that of an error in the difference
    which more papers would not lessen.
    """
    strata = [(first, second) for first, second in strata if first and second]
    if not strata:
        return None
    weights = _weights([(len(first), len(second)) for first, second in strata])
    size = sum(w * (fmean(a) - fmean(b)) for w, (a, b) in zip(weights, strata, strict=True))
    variance, spread = shared_variance, 0.0
    for side in zip(*strata, strict=True):
        freedom = sum(len(values) - 1 for values in side)
        if not freedom:
            return Effect(size)
        scale = sum(w**2 / len(values) for w, values in zip(weights, side, strict=True))
        own = scale * sum(map(_sum_of_squares, side)) / freedom
        variance += own
        spread += own**2 / freedom
    return _t_test(size, math.sqrt(variance), variance**2 / spread) if spread else Effect(size)


def mean_of(values: Sequence[float]) -> Mean:
    """A mean of soundness scores, with Student's interval if there are three or more."""
    count = len(values)
    if not count:
        return Mean(0)
    if count < 3 or not (squares := _sum_of_squares(values)):
        return Mean(count, fmean(values))
    mean, low, high, _ = _t_test(fmean(values), math.sqrt(squares / (count - 1) / count), count - 1)
    return Mean(count, mean, low, high)


def share_trend(strata: Sequence[Mapping[int, Share]], drift: float = 0.0) -> Effect | None:
    """How much a share grows in a year, from its value in each year of each stratum.

    The slope is that of least squares within the strata, and the test is Cochran and Armitage's,
    as Mantel (1963) extended it to strata. None if no stratum has papers of two years.

    `drift` comes from `exposure_drift`. It is taken off the trend as far as it could explain it.
    """
    strata = [{year: s for year, s in sorted(years.items()) if s.of} for years in strata]
    strata = [years for years in strata if len(years) > 1]
    if not strata:
        return None
    excess = squares = variance = 0.0
    rarer = partial = 0
    for years in strata:
        whole = pooled(years.values())
        middle = sum(year * share.of for year, share in years.items()) / whole.of
        own_squares = sum(share.of * (year - middle) ** 2 for year, share in years.items())
        excess += sum(share.credit * (year - middle) for year, share in years.items())
        squares += own_squares
        variance += own_squares * whole.variance
        rarer += min(whole.count, whole.of - whole.count)
        partial += whole.partial
    if not variance:
        return Effect(0.0, p=1.0)
    explained = sorted((0, drift, excess))[1]
    excess -= explained
    if rarer <= _MOST_FOR_EXACT_TREND and not partial:
        p = min(2 * _exact_trend_tail(strata, explained), 1.0)
    else:
        p = _normal_p(excess, variance)
    slope, reach = excess / squares, Z_95 * math.sqrt(variance) / squares
    # No share can move by more than all of it in a year.
    return Effect(slope, max(slope - reach, -1), min(slope + reach, 1), p)


def exposure_drift(years: Mapping[int, Share], exposure: Mapping[int, int]) -> float:
    """The trend that a stratum would show if each year's count only followed its `exposure`.

    It is the sum, over the marked papers, of how much later each would be than the mean paper.
    """
    if not (total := sum(exposure[year] for year in years)):
        return 0.0
    middle = sum(year * s.of for year, s in years.items()) / sum(s.of for s in years.values())
    later = sum(exposure[year] * (year - middle) for year in years) / total
    return pooled(years.values()).credit * later


def q_values(p_values: Sequence[float | None], tests: int | None = None) -> list[float | None]:
    """Adjust p-values for their number, by Benjamini and Hochberg (1995). None is no test.

    Of the rows with q below 0.05, about 5% at most are expected to be chance. `tests` is the
    number of tests, if there were more than these and the others had p = 1.

    >>> q_values([0.01, None, 0.04, 0.03])
    [0.03, None, 0.04, 0.04]
    """
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    q = 1.0
    for rank, (p, place) in reversed(list(enumerate(ranked, 1))):
        q = min(q, p * (tests or len(ranked)) / rank)
        adjusted[place] = significant_digits(q)
    return adjusted


def is_discovery(q: float | None) -> bool:
    return q is not None and q <= FALSE_DISCOVERY_RATE


def rounded(value: float | None) -> float | None:
    # Adding zero turns a rounded -0.0 into 0.0.
    return None if value is None else round(value, 4) + 0.0


def significant_digits(value: float) -> float:
    return float(f"{value:.4g}")


def _weights(sizes: Sequence[tuple[int, int]]) -> list[float]:
    weights = [first * second / (first + second) for first, second in sizes]
    total = sum(weights)
    return [weight / total for weight in weights]


def _sum_of_squares(values: Sequence[float]) -> float:
    if min(values) == max(values):  # rounding would otherwise leave a trace of variance
        return 0.0
    mean = fmean(values)
    return math.fsum((value - mean) ** 2 for value in values)


def _t_test(size: float, error: float, freedom: float) -> Effect:
    """Soundness and its differences lie between -1 and 1, so the interval is cut there."""
    from scipy.special import stdtr, stdtrit

    reach = float(stdtrit(freedom, 0.975)) * error
    p = 2 * float(stdtr(freedom, -abs(size) / error))
    return Effect(size, max(size - reach, -1.0), min(size + reach, 1.0), p)


def _exact_trend_tail(strata: Sequence[Mapping[int, Share]], explained: float) -> float:
    """The chance that the marked papers are as early as seen, or as late: whichever is less."""
    seen, parts = 0, []
    for years in strata:
        first, last = min(years), max(years)
        cells = [(year - first, share.count, share.of) for year, share in years.items()]
        if 2 * sum(count for _, count, _ in cells) > sum(of for _, _, of in cells):
            # Counting the unmarked papers back from the last year is the same test, and quicker.
            cells = [(last - first - age, of - count, of) for age, count, of in cells]
        seen += sum(age * count for age, count, _ in cells)
        marked = sum(count for _, count, _ in cells)
        parts.append(_total_age_chances(tuple((age, of) for age, _, of in cells), marked))
    chances = _sum_of(parts)
    # What is left of the total may be no whole number, so each tail lies between two exact ones.
    whole, part = divmod(round(seen - explained, 9), 1)
    below, here, after = (chances[: int(whole)], chances[int(whole)], chances[int(whole) + 1 :])
    as_early = math.fsum([*below, here, *(part * chance for chance in after[:1])])
    return min(as_early, math.fsum([(1 - part) * here, *after]))


@lru_cache(maxsize=1024)
def _total_age_chances(papers_by_age: tuple[tuple[int, int], ...], drawn: int) -> list[float]:
    """The chance that the ages of papers drawn at random add up to 0, 1, 2..."""
    import numpy as np

    width = drawn * max(age for age, _ in papers_by_age) + 1
    # ways[k, total] counts the ways to draw k papers of the ages so far with that total.
    ways = np.zeros((drawn + 1, width))
    ways[0, 0] = 1
    for age, papers in papers_by_age:
        before = ways.copy()
        for k in range(1, min(papers, drawn) + 1):
            ways[k:, k * age :] += float(math.comb(papers, k)) * before[:-k, : width - k * age]
    chances: list[float] = (ways[drawn] / ways[drawn].sum()).tolist()
    return chances


def _sum_of(distributions: Sequence[list[float]]) -> list[float]:
    """The distribution of a sum of independent counts, from the distribution of each."""
    import numpy as np

    total, *others = distributions
    for other in others:
        total = np.convolve(total, other).tolist()
    return total


def _log_comb(n: int, k: int) -> float:
    if not 0 <= k <= n:
        return -math.inf
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
