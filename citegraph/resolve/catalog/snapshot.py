"""Reading the arXiv metadata snapshot: JSON Lines, plain or compressed."""

import math
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

import msgspec

from citegraph import archives
from citegraph.model.evidence import MOST_AUTHORS, RegistryEntry
from citegraph.resolve import entries
from citegraph.text.decoding import decode_chunks
from citegraph.text.ids import ARXIV, arxiv_year, parse_arxiv_id
from citegraph.text.names import split_names

SOURCE = "catalog"
LONGEST_LINE = 4 * 2**20
READ_ERRORS = archives.DAMAGE

_READ_BYTES = 2**13  # Small, since a file that is cut short loses its last read.
_DATA_FILE = re.compile(r"[^.].*\.(?:json|jsonl|ndjson)", re.IGNORECASE)
_CUT = re.compile(r"et al\b[. ]*(?:\(.*\))?\s*$|authors? not shown")
_USUAL_ID = re.compile(r"(?:0[7-9]|1[0-4])[0-9]{2}\.[0-9]{4}|[12][0-9]{3}\.[0-9]{5}")


class SnapshotRecord(msgspec.Struct, gc=False):
    """The fields of a snapshot line that matter here."""

    id: str | float
    title: str
    authors: str | list[str] | None = None
    authors_parsed: list[list[str | None]] | None = None
    doi: str | None = None
    journal_ref: str | None = msgspec.field(default=None, name="journal-ref")
    comments: str | None = None
    abstract: str | None = None
    versions: list[object] | None = None


_decode = msgspec.json.Decoder(SnapshotRecord).decode


def lines_of(file: IO[bytes]) -> Iterator[str]:
    """The lines of a file, however it is packed. A line over the limit is cut short."""
    for member in archives.members(file, archives.Allowance(math.inf), _is_data):
        if _is_data(member.path) and not member.is_link:
            with member.open() as stream:
                yield from _lines(stream)


def parse_row(line: str) -> SnapshotRecord | None:
    """The record on a line, with a normal id. Raises ValueError for a line that is broken."""
    try:
        row = _decode(line)
    except (ValueError, RecursionError):
        tidy = line.strip().removeprefix("[").removesuffix("]").rstrip().rstrip(",")
        if not tidy:
            return None
        try:
            row = _decode(tidy)
        except RecursionError as error:
            raise ValueError("it is nested too deeply") from error
    row.id = _normal_id(str(row.id))
    return row


def slimmed(row: SnapshotRecord) -> SnapshotRecord:
    """The row without what `entry_of` would not read."""
    if row.authors_parsed:
        row.authors = "et al." if _is_cut(row) else None
        row.authors_parsed = row.authors_parsed[:MOST_AUTHORS]
    row.versions = [None] * len(row.versions or ())
    return row


def entry_of(row: SnapshotRecord) -> RegistryEntry:
    dois = entries.dois_of(row.doi)
    return RegistryEntry(
        source=SOURCE,
        title=entries.text_of(row.title),
        authors=entries.names_of(_authors(row)),
        year=arxiv_year(f"{ARXIV}{row.id}"),
        venue=entries.text_of(row.journal_ref),
        arxiv_id=str(row.id),
        doi=dois[0] if dois else "",
        related_dois=tuple(dois[1:]),
        abstract=entries.abstract_of(row.abstract),
        retraction=entries.withdrawal(row.comments, row.abstract),
        version=len(row.versions or ()),
        more_authors=_is_cut(row),
    )


def _normal_id(written: str) -> str:
    if _USUAL_ID.fullmatch(written):
        return written
    padded = written
    # Copies that once held their ids as numbers have lost the zeros at both ends.
    if number := re.fullmatch(r"([0-9]{3,4})\.([0-9]{1,4})", written):
        month = number[1].zfill(4)
        padded = f"{month}.{number[2].ljust(5 if month >= '1501' else 4, '0')}"
    if arxiv_id := parse_arxiv_id(padded):
        return arxiv_id
    raise ValueError(f"{written[:40]!r} is not an arXiv id")


def _is_cut(row: SnapshotRecord) -> bool:
    """arXiv's own lists end a long byline in "et al. (15 additional authors not shown)"."""
    return isinstance(row.authors, str) and bool(_CUT.search(row.authors[-60:]))


def _authors(row: SnapshotRecord) -> list[str]:
    if row.authors_parsed:
        return [" ".join(filter(None, [*name[1:2], *name[:1]])) for name in row.authors_parsed]
    if isinstance(row.authors, list):
        return row.authors
    return split_names(" ".join((row.authors or "")[:5000].split()), given_first=True)


def _is_data(path: tuple[str, ...]) -> bool:
    return not path or bool(_DATA_FILE.fullmatch(path[-1]))


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """All whole lines are given before any damage is raised: half a download is still useful."""
    damage: list[Exception] = []

    def chunks() -> Iterator[bytes]:
        try:
            yield from iter(partial(stream.read, _READ_BYTES), b"")
        except READ_ERRORS as error:
            damage.append(error)

    rest = ""
    for piece in decode_chunks(chunks()):
        *lines, rest = (rest[:LONGEST_LINE] + piece).split("\n")
        yield from lines
    if damage:
        raise damage[0]
    yield rest
