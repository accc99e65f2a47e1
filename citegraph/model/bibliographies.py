"""Papers' own reference lists, as they were read and as they were counted."""

import zlib
from enum import StrEnum

from citegraph.model.base import Record
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words

NOT_IN_BIBLIOGRAPHY = "not-in-bibliography"
"""The kind of the problem that reports a listed reference which the paper lacks."""


class Origin(StrEnum):
    """Where a citation was seen."""

    SCAN = "scan"
    TEXT = "text"
    SEMANTIC_SCHOLAR = "semantic-scholar"


class ListEntry(Record, frozen=True):
    """An entry of a reference list as it was written, and what it says.

    `cited` has no title and no id if the entry could not be read.
    """

    text: str
    cited: Description

    @property
    def is_read(self) -> bool:
        return bool(self.cited.title or self.cited.arxiv_id or self.cited.doi)


class ReferenceList(Record, frozen=True):
    """`fault` says why entries are or may be missing. Only without one can a work be absent.

    `opening` holds checksums of the first words of the paper's text, which tell whose text it is
    without quoting it. `passed_over` holds those of the lines in and around the list that no entry
    took. `has_sure_end` says that something shows the last entry to be the last.
    """

    entries: tuple[ListEntry, ...] = ()
    fault: str = ""
    origin: Origin = Origin.TEXT
    opening: tuple[int, ...] = ()
    passed_over: tuple[int, ...] = ()
    has_sure_end: bool = False


class PaperText(Record, frozen=True):
    """A paper's file that a build read, and the ids of the scans beside it or made from it.

    `sha256` is empty if the file could not be opened.
    """

    file: str
    sha256: str
    scans: tuple[str, ...]
    references: ReferenceList = ReferenceList()

    @property
    def digest_only(self) -> "PaperText":
        return PaperText(self.file, self.sha256, self.scans)


class Bibliography(Record, frozen=True):
    """What came of one reference list of a scanned paper. It was read if it has `entries`.

    `unread` counts the entries that gave no title or id and named no known work.
    """

    origin: Origin
    file: str = ""
    entries: int = 0
    unread: int = 0
    fault: str = ""


class CitingEntry(Record, frozen=True):
    """The entry of a paper's reference list that names a work. `method` says how it was matched.

    From a registry's list it has only the title, and no `file`.
    """

    text: str
    file: str
    method: str


def word_checksums(text: str) -> tuple[int, ...]:
    """A short checksum of each distinct word, in an order that does not give the text away."""
    return tuple(sorted({zlib.crc32(word.encode()) & 0xFFFF for word in fold_words(text)}))
