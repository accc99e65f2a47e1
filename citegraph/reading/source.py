"""A file to read, and what came of it."""

import os
from collections.abc import Set
from dataclasses import dataclass, field
from typing import NamedTuple

from citegraph.model.base import Problem, Severity
from citegraph.model.bibliographies import ReferenceList
from citegraph.model.libraries import LibraryEntry
from citegraph.model.scans import Calibration, Scan
from citegraph.reading import limits

Trail = tuple[str, ...]
"""The way to a member inside an archive, through any archive inside that."""


class Location(NamedTuple):
    """A file on disk, or with a `trail` a member of the archive at `path`."""

    path: str
    trail: Trail

    @property
    def folder(self) -> "Location":
        if self.trail:
            return Location(self.path, self.trail[:-1])
        return Location(os.path.dirname(self.path), ())  # noqa: PTH120 - a Path costs more


@dataclass(frozen=True, slots=True)
class Source:
    """`above` names the folders down to PATH, and `below` the way from there to the file."""

    above: tuple[str, ...]
    below: tuple[str, ...]
    asked_for: bool = False

    @property
    def name(self) -> str:
        return self.below[-1]

    @property
    def parts(self) -> tuple[str, ...]:
        return (*self.above, *self.below)


@dataclass(slots=True)
class FileResult:
    """The scans and problems of one file. They get their ids and their `file` at the end."""

    source: Source
    sha256: str = ""
    scans: list[Scan] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    calibrations: list[Calibration] = field(default_factory=list)
    outputs: Set[str] = frozenset()  # of an archived manifest: the names that it lists
    reference_list: ReferenceList | None = None  # of a paper with no scan
    entries: list[LibraryEntry] = field(default_factory=list)  # of a library
    unlisted: int = 0
    unlisted_errors: bool = False

    @property
    def passed_over(self) -> bool:
        return not (self.scans or self.problems)

    @property
    def is_full(self) -> bool:
        return len(self.problems) >= limits.PROBLEMS_LISTED

    def report(self, kind: str, message: str, severity: Severity = Severity.ERROR) -> None:
        if self.is_full:
            self.unlisted += 1
            self.unlisted_errors |= severity is Severity.ERROR
        else:
            self.problems.append(Problem("", kind, message, severity))

    def give_up(self, kind: str, message: str) -> "FileResult":
        """Say why reading stopped, however many problems came before."""
        self.problems.append(Problem("", kind, message))
        return self

    def all_problems(self) -> list[Problem]:
        if not self.unlisted:
            return self.problems
        severity = Severity.ERROR if self.unlisted_errors else Severity.NOTICE
        message = f"{self.unlisted:,} more problems in this file are not listed"
        return [*self.problems, Problem("", "more-problems", message, severity)]


class Document(NamedTuple):
    """A paper, table or library to read. `as_scan` is what the search for scans made of it."""

    source: Source
    location: Location
    as_scan: FileResult
