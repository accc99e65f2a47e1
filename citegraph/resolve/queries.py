"""What can be asked of a registry, and the ways in which asking can fail."""

from collections.abc import Generator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from citegraph.model.evidence import RegistryEntry

if TYPE_CHECKING:
    from citegraph.resolve.services.common import Step

DAY = 86_400

Entries = tuple[RegistryEntry, ...]
"""A registry's answer about one subject. Empty means absent; None stands for "could not ask"."""


class DatedAnswer(NamedTuple):
    entries: Entries
    day: str


def day_of(moment: float) -> str:
    """In UTC, so that one cache gives the same outputs in every time zone."""
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


class Subject(NamedTuple):
    """A bare id, or a clean title in lower case with the hints that the step sends along."""

    text: str
    surname: str = ""
    year: int | None = None


class RegistryQuery(NamedTuple):
    step: "Step"
    subject: Subject


Search = Generator[RegistryQuery, DatedAnswer | None, None]
"""It yields what it wants to know, and is sent the answer, or None if that could not be asked."""


class Reply(NamedTuple):
    status: int
    content_type: str
    body: bytes
    location: str = ""


class RequestError(Exception):
    """A registry could not be asked, which never means "not found". The message says why."""


class Unreachable(RequestError):
    """No connection came about."""


class Blocked(RequestError):
    """The service forbids our requests, so we stop at once."""


class Throttled(RequestError):
    """The service wants fewer requests. `wait` is its Retry-After in seconds, or 0."""

    def __init__(self, message: str, wait: float) -> None:
        super().__init__(message)
        self.wait = wait


class Refused(RequestError):
    """The service will not take this request, though it may take a smaller one."""


class TooManyResults(RequestError):
    """There were more results than came back, so a missing one may still exist."""


class BadReply(RequestError):
    """A server error, or a reply that was late, cut off, huge or unreadable."""


class AgencyDown(RequestError):
    """doi.org leads to another of our services, which is not answering now."""

    def __init__(self, agency: str) -> None:
        super().__init__(f"{agency} is not answering")
        self.agency = agency


class Cancelled(RequestError):
    """We no longer want the answer."""
