"""When a service may be asked: within its limits, and after a pause if it fails."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from citegraph.resolve.queries import BadReply, Cancelled, RequestError, Throttled, Unreachable

SECOND = 1.0
"""The length of a second in every pause. Only a test server's limits allow a shorter one."""

LONGEST_OUTAGE = 600.0
"""The seconds of pauses in a row after which a build no longer stays only for this service."""

_FIRST_PAUSE = {Throttled: 5.0, Unreachable: 1.0, BadReply: 1.0}  # seconds, doubled each time
_LONGEST_PAUSE = 120.0
_FAILURES_BEFORE_PROBING = 2
_MARGIN = 1.05  # requests do not arrive as evenly as they leave


class RateLimits(NamedTuple):
    """With `rest`, the interval counts from the end of a reply instead of a request's start."""

    interval: float
    connections: int
    rest: bool = False


class RateLimiter:
    """Makes each request to one service wait until the service's limits allow it."""

    def __init__(self, limits: RateLimits) -> None:
        self.limits = limits
        self.closed = False
        self.last_duration = 0.0
        self._changed = threading.Condition()
        self.not_before = 0.0
        self._under_way: list[float] = []

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._changed:
            while not self.closed and (delay := self._delay()) != 0:
                self._changed.wait(delay)
            if self.closed:
                raise Cancelled
            start = time.monotonic()
            self._under_way.append(start)
            self.hold(self.limits.interval * _MARGIN)
        try:
            yield
        finally:
            with self._changed:
                self._under_way.remove(start)
                self.last_duration = time.monotonic() - start
                if self.limits.rest:
                    self.hold(self.limits.interval)
                self._changed.notify_all()

    def hold(self, seconds: float) -> None:
        """Start no request for this many seconds."""
        with self._changed:
            self.not_before = max(self.not_before, time.monotonic() + seconds * SECOND)

    def tighten(self, interval: float, connections: int) -> None:
        """Obey the limits that a service announces, where they are stricter than ours."""
        with self._changed:
            self.limits = self.limits._replace(
                interval=max(self.limits.interval, interval),
                connections=max(1, min(self.limits.connections, connections)),
            )

    def longest_under_way(self) -> float:
        with self._changed:
            return time.monotonic() - min(self._under_way) if self._under_way else 0.0

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def _delay(self) -> float | None:
        """How long until the next turn; None if that depends on a request ending."""
        if len(self._under_way) >= self.limits.connections:
            return None
        return max(0.0, self.not_before - time.monotonic())


@dataclass
class ServiceHealth:
    """`failures` and `paused` count since the last answer. `ended` says why we ask no more."""

    failures: int = 0
    paused: float = 0.0
    error: RequestError | None = None
    failing_since: float = math.inf
    failed_at: float = 0.0
    resume_at: float = 0.0
    ended: str = ""

    @property
    def needs_probe(self) -> bool:
        """Asking for a well-known paper tells an outage from a request that breaks the server."""
        return self.failures >= _FAILURES_BEFORE_PROBING and isinstance(self.error, BadReply)

    @property
    def is_unreachable(self) -> bool:
        return self.failures > 1 and isinstance(self.error, Unreachable)

    @property
    def cause(self) -> str:
        if isinstance(self.error, Throttled) and self.error.wait:
            return f"it asks for a pause of {self.error.wait:,.0f} seconds ({self.error})"
        return str(self.error or "no reply in time")

    def has_failed_for(self, seconds: float) -> bool:
        """Counts the pause that lies ahead, too."""
        return max(self.paused, time.monotonic() - self.failing_since) > seconds

    def may_return_by(self, deadline: float) -> bool:
        return self.paused <= LONGEST_OUTAGE and self.resume_at < deadline

    def answered(self) -> None:
        self.failures, self.paused, self.error, self.failing_since = 0, 0.0, None, math.inf

    def failed(self, error: RequestError, start: float) -> float:
        """Count the failure of a request that began at `start`, and give the pause that is due."""
        wait = error.wait if isinstance(error, Throttled) else 0.0
        # Requests that were under way together fail together, and count once.
        is_new = start > self.failed_at
        if type(error) not in _FIRST_PAUSE or not (is_new or wait):
            return 0.0
        growing = min(_FIRST_PAUSE[type(error)] * 2 ** min(self.failures, 10), _LONGEST_PAUSE)
        # A short Retry-After is believed at first, but not for ever.
        pause = wait if wait and self.failures < _FAILURES_BEFORE_PROBING else max(wait, growing)
        self.error, self.failed_at = error, time.monotonic()
        self.failures += is_new
        self.paused = self.paused + pause if is_new else max(self.paused, pause)
        self.failing_since = min(self.failing_since, start)
        self.resume_at = max(self.resume_at, self.failed_at + pause * SECOND)
        return pause
