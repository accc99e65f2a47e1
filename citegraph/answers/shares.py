"""A count with its denominator, and how sure one can be of the share."""

import math

from citegraph.model.base import Record

SMALL_SAMPLE = 10
"""A share or score that rests on fewer papers or answers than this is marked."""

_Z_95 = 1.959964


class Share(Record, frozen=True):
    count: int
    of: int

    @property
    def rate(self) -> float | None:
        return round(self.count / self.of, 4) if self.of else None

    @property
    def small(self) -> bool:
        return self.of < SMALL_SAMPLE

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% score interval (Wilson, 1927), which holds up for few papers and rare themes."""
        if not self.of:
            return None
        centre = self.count + _Z_95**2 / 2
        reach = _Z_95 * math.sqrt(self.count * (self.of - self.count) / self.of + _Z_95**2 / 4)
        whole = self.of + _Z_95**2
        return abs(round((centre - reach) / whole, 4)), round((centre + reach) / whole, 4)
