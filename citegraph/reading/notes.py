"""What was wrong inside one scan, before it is given a file and a line."""

from dataclasses import dataclass

from citegraph.model.base import Severity
from citegraph.reading.values import Trail, clean


@dataclass(frozen=True, slots=True)
class Note:
    trail: Trail
    kind: str
    cause: str
    severity: Severity = Severity.ERROR

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in self.trail)
        where = clean("".join(steps).removeprefix("."))
        return f"{where}: {self.cause}" if where else self.cause


class UnusableError(Exception):
    """An entry, or a whole scan, must be left out."""

    def __init__(self, trail: Trail, cause: str, kind: str = "bad-entry") -> None:
        super().__init__(cause)
        self.note = Note(trail, kind, cause)


def ignored(trail: Trail, cause: str) -> Note:
    """A minor field could not be read. Its entry is kept."""
    return Note(trail, "bad-value", f"{cause}; it was left blank", Severity.NOTICE)
