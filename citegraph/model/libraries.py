"""A user's own bibliography or library, as it was read and as it was checked."""

from enum import StrEnum

from citegraph.model.base import Record
from citegraph.model.identity import Work
from citegraph.model.scans import Description

LIBRARY = "library"
"""The source of the details that a work takes from a library given as a catalogue."""


class LibraryEntry(Record, frozen=True):
    """One entry of a file. `line` is 0 in a paper's reference list, which is counted instead.

    With a `fault` the entry could not be read, and `cited` holds at most some text to know it by.
    `text` is the whole citation, where its parts had to be told apart by their look.
    """

    line: int
    cited: Description
    key: str = ""
    fault: str = ""
    text: str = ""
    attachments: tuple[str, ...] = ()
    """The fields that name its files, as they were written."""

    @property
    def name(self) -> str:
        return self.key or str(self.line)

    @property
    def place(self) -> str:
        return f"line {self.line}" if self.line else f"reference {self.key}"


class LibraryFile(Record, frozen=True):
    """`faults` say why entries are or may be missing."""

    file: str
    entries: tuple[LibraryEntry, ...] = ()
    faults: tuple[str, ...] = ()


class EntryFault(StrEnum):
    """The kinds of problem that an entry can have, the gravest first."""

    WRONG_ID = "wrong id"
    UNKNOWN_ID = "no such id"
    MALFORMED_ID = "malformed id"
    UNREADABLE = "unreadable"
    UNCERTAIN_READING = "uncertain reading"
    DOUBTFUL_ID = "doubtful id"
    TITLE = "title differs"
    AUTHOR = "author differs"
    YEAR = "year differs"
    VENUE = "venue differs"
    INCOMPLETE = "incomplete"
    DUPLICATE = "duplicate"
    REPEATED_KEY = "repeated key"
    PUBLISHED = "now published"
    UNCERTAIN = "uncertain match"


WRONG_IDS = frozenset({EntryFault.WRONG_ID, EntryFault.UNKNOWN_ID, EntryFault.MALFORMED_ID})


class EntryProblem(Record, frozen=True):
    kind: EntryFault
    message: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


class Registration(StrEnum):
    """What the registries and catalogues say of an entry."""

    FOUND = "found"
    AMBIGUOUS = "fits several records"
    ABSENT = "not in any registry"
    NOT_ASKED = "could not ask"


class CheckedEntry(Record, frozen=True):
    """`built` are the keys that the build has for `work`. An unreadable entry has no work.

    `unsettled` says what differs from the records, and may be right for a version that they lack.
    """

    file: str
    entry: LibraryEntry
    work: Work | None = None
    built: tuple[str, ...] = ()
    registration: Registration | None = None
    problems: tuple[EntryProblem, ...] = ()
    unsettled: str = ""

    @property
    def has_wrong_id(self) -> bool:
        return any(problem.kind in WRONG_IDS for problem in self.problems)
