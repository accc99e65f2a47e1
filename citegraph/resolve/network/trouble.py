"""The ways in which a registry could not be asked. None of them ever means "not found"."""


class Trouble(Exception):
    """The message says what happened, in a few words."""


class Unreachable(Trouble):
    """No connection came about."""


class Blocked(Trouble):
    """The service forbids our requests, so we stop at once."""


class Throttled(Trouble):
    """The service wants fewer requests. `wait` is its Retry-After in seconds, or 0."""

    def __init__(self, message: str, wait: float) -> None:
        super().__init__(message)
        self.wait = wait


class Refused(Trouble):
    """The service will not take this request, though it may take a smaller one."""


class Overflow(Trouble):
    """There were more results than came back, so a missing one may still exist."""


class Faulty(Trouble):
    """A server error, or a reply that was late, cut off, huge or unreadable."""


class Stopped(Trouble):
    """We no longer want the answer."""
