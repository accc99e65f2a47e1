"""A count with its denominator, and how sure one can be of the share."""

import math
from collections.abc import Iterable, Sequence

from citegraph.model.base import Record
from citegraph.model.scans import PARTIAL, Credit

SMALL_SAMPLE = 10
"""A share or score that rests on fewer papers or answers than this is marked."""

Z_95 = 1.959964


class Share(Record, frozen=True):
    """Where answers are counted, `count` has the full passes and `partial` the partial ones."""

    count: int
    of: int
    partial: int = 0

    @property
    def credit(self) -> float:
        return self.count + PARTIAL * self.partial if self.partial else self.count

    @property
    def variance(self) -> float:
        """That of the single papers' values, each of which is 0, a half or 1."""
        squares = self.count + PARTIAL**2 * self.partial - self.credit**2 / self.of
        return squares / (self.of - 1)

    @property
    def rate(self) -> float | None:
        return round(self.credit / self.of, 4) if self.of else None

    @property
    def small(self) -> bool:
        return self.of < SMALL_SAMPLE

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval, rounded as tables give it."""
        return _rounded_interval(self.credit / self.of, self.of) if self.of else None


def share_of(outcomes: Sequence[Credit]) -> Share:
    return Share(outcomes.count(True), len(outcomes), outcomes.count(PARTIAL))


def pooled(shares: Iterable[Share]) -> Share:
    count = of = partial = 0
    for share in shares:
        count, of, partial = count + share.count, of + share.of, partial + share.partial
    return Share(count, of, partial)


def clustered_interval(papers: Sequence[Share]) -> tuple[float, float] | None:
    """The 95% interval of a share that is pooled from each paper's answers.

    One paper's answers go together, so they count as the fewer independent answers that would be
    as precise (Rao and Scott, 1992). Where that cannot be estimated, each paper counts as one.
    """
    whole = pooled(papers)
    if not whole.of:
        return None
    rate, count = whole.credit / whole.of, len(papers)
    if count == 1 or rate in (0, 1):
        return _rounded_interval(rate, count)
    squares = sum((own.credit - rate * own.of) ** 2 for own in papers) * count / (count - 1)
    inflation = squares / (whole.of * rate * (1 - rate))
    return _rounded_interval(rate, whole.of / max(inflation, 1))


def _rounded_interval(rate: float, papers: float) -> tuple[float, float]:
    low, high = wilson_interval(rate, papers)
    return abs(round(low, 4)), round(high, 4)


def wilson_interval(rate: float, papers: float) -> tuple[float, float]:
    """The 95% score interval (Wilson, 1927), which holds up for few papers and rare themes."""
    centre = rate * papers + Z_95**2 / 2
    reach = Z_95 * math.sqrt(rate * (1 - rate) * papers + Z_95**2 / 4)
    whole = papers + Z_95**2
    return (centre - reach) / whole, (centre + reach) / whole
