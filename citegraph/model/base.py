"""What every record shares."""

from enum import StrEnum

import msgspec


class Record(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """Immutable and free of cycles, so the garbage collector need not track millions of them."""


class Severity(StrEnum):
    ERROR = "error"  # input was lost or cannot be followed; fails --strict
    NOTICE = "notice"  # nothing was lost, but a person should know


class Problem(Record, frozen=True):
    """Something wrong with an input. The message gives the place and the cause."""

    file: str
    kind: str
    message: str
    severity: Severity = Severity.ERROR


class Decision(Record, frozen=True):
    """Who made a correction, and why."""

    by: str = ""
    why: str = ""
