"""Papers' own reference lists, as they were read and as they were counted."""

import unicodedata
import zlib
from collections.abc import Iterable
from enum import StrEnum

from citegraph.model.base import Record
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words

NOT_IN_BIBLIOGRAPHY = "not-in-bibliography"
"""The kind of the problem that reports a listed reference which the paper lacks."""

_STRETCH, _STEP = 12, 6  # letters
_FEWEST_BYTES = 512
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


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


class TextDigest(Record, frozen=True):
    """Tells what a paper's whole text may mention, without holding the text.

    `stretches` has a bit set for each of some runs of its letters. `names` holds checksums of
    its ids, the parts of its links, and the authors and years that it cites but does not list.
    """

    stretches: bytes = b""
    names: tuple[int, ...] = ()

    @classmethod
    def of(cls, text: str, names: Iterable[str]) -> "TextDigest":
        letters = _plain_letters(text)
        bits = bytearray(max(len(letters) // _STEP, _FEWEST_BYTES))
        for code in _stretch_codes(letters):
            bits[(code >> 3) % len(bits)] |= 1 << (code & 7)
        return cls(bytes(bits), tuple(sorted({zlib.crc32(_plain_letters(n)) for n in names if n})))

    def may_hold(self, phrase: str) -> bool:
        """Never false of a phrase in the text, and seldom true of another that is long."""
        letters, bits = _plain_letters(phrase), self.stretches
        return bool(bits) and any(
            all(bits[(code >> 3) % len(bits)] >> (code & 7) & 1 for code in _stretch_codes(rest))
            for rest in (letters[start:] for start in range(_STEP))
        )

    def has_name(self, name: str) -> bool:
        letters = _plain_letters(name)
        return bool(letters) and zlib.crc32(letters) in self.names


def _plain_letters(text: str) -> bytes:
    """Much faster than `fold_words`, since it keeps only Latin letters and digits."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore")
    return plain.lower().translate(None, _NOT_LETTERS)


def _stretch_codes(letters: bytes) -> list[int]:
    starts = range(0, len(letters) - _STRETCH + 1, _STEP)
    return [zlib.crc32(letters[at : at + _STRETCH]) for at in starts]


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
    whole_text: TextDigest = TextDigest()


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
