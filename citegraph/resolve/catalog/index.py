"""An arXiv metadata snapshot, read into an index on disk and searched by id or title."""

import math
import re
import sqlite3
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec
import numpy as np
from numpy.typing import NDArray

from citegraph import archives
from citegraph.errors import UsageError
from citegraph.identity import closeness, terms_of, worth_keeping
from citegraph.model.evidence import MOST_AUTHORS, RegistryEntry
from citegraph.progress import Progress
from citegraph.resolve import entries
from citegraph.resolve.entries import dois_of, text_of
from citegraph.text.decoding import decode_chunks
from citegraph.text.ids import ARXIV, DOI, arxiv_year, parse_arxiv_id
from citegraph.text.names import split_names

# --------------------------------------------------------------------------------------------------
# Reading the arXiv metadata snapshot: JSON Lines, plain or compressed.

SOURCE = "catalog"
LONGEST_LINE = 4 * 2**20
_READ_ERRORS = archives.DAMAGE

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


def _without_unread_fields(row: SnapshotRecord) -> SnapshotRecord:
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
        except _READ_ERRORS as error:
            damage.append(error)

    rest = ""
    for piece in decode_chunks(chunks()):
        *lines, rest = (rest[:LONGEST_LINE] + piece).split("\n")
        yield from lines
    if damage:
        raise damage[0]
    yield rest


# --------------------------------------------------------------------------------------------------
# The index of a snapshot: writing it in bounded memory, and searching it by id or title.

_BLOCK = 16  # records that are compressed together
_CHUNK = 125 * _BLOCK  # records in memory
_SEGMENT = 100 * _CHUNK  # records whose postings are in memory
_MOST_BROKEN_AT_START = 1000  # broken lines before the first good one
_MEGABYTE = 10**6


def write_index(path: Path, database: sqlite3.Connection, progress: Progress) -> None:
    """Fill an empty database from the snapshot at `path`."""
    database.executescript(files(__package__).joinpath("schema.sql").read_text("utf-8"))
    faults: list[str] = []
    lengths = bytearray()
    rows = _rows(path, faults, progress)
    while _write_segment(islice(rows, _SEGMENT), database, lengths):
        pass
    if not lengths:
        cause = faults[0] if faults else "it holds no record"
        raise UsageError(
            f"{path} is not an arXiv metadata snapshot ({cause}). "
            "A catalogue has one JSON object a line, each with `id` and `title`."
        )
    database.execute("CREATE INDEX by_key ON ids (key, number)")
    database.execute("CREATE INDEX by_term ON postings (term)")
    database.execute("INSERT INTO summary VALUES (?, ?)", (lengths, "\n".join(faults)))
    database.commit()


def read_row(database: sqlite3.Connection, number: int) -> SnapshotRecord:
    block, place = divmod(number, _BLOCK)
    (packed,) = database.execute("SELECT packed FROM blocks WHERE block = ?", (block,)).fetchone()
    return msgspec.json.decode(zlib.decompress(packed).split(b"\n")[place], type=SnapshotRecord)


def _blocks(chunk: list[tuple[int, SnapshotRecord]]) -> Iterator[tuple[int, bytes]]:
    encode = msgspec.json.Encoder().encode_lines
    for start in range(0, len(chunk), _BLOCK):
        lines = encode([_without_unread_fields(row) for _, row in chunk[start : start + _BLOCK]])
        yield chunk[start][0] // _BLOCK, zlib.compress(lines, 1)


def _write_segment(
    rows: Iterator[SnapshotRecord], database: sqlite3.Connection, lengths: bytearray
) -> bool:
    postings: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    first = len(lengths)
    while chunk := list(enumerate(islice(rows, _CHUNK), len(lengths))):
        titles = [(number, text_of(row.title)) for number, row in chunk]
        for number, title in titles:
            terms = dict.fromkeys(terms_of(title))
            lengths.append(min(len(terms), 255))
            for term in terms:
                postings[term].append(number)
        ids = [(f"{ARXIV}{row.id}", number) for number, row in chunk]
        ids += [(DOI + doi, number) for number, row in chunk if row.doi for doi in dois_of(row.doi)]
        database.executemany("INSERT INTO titles VALUES (?, ?)", titles)
        database.executemany("INSERT INTO ids VALUES (?, ?)", ids)
        database.executemany("INSERT INTO blocks VALUES (?, ?)", _blocks(chunk))
    database.executemany(
        "INSERT INTO postings VALUES (?, ?)",
        ((term, numbers.tobytes()) for term, numbers in postings.items()),
    )
    return len(lengths) > first


def _rows(path: Path, faults: list[str], progress: Progress) -> Iterator[SnapshotRecord]:
    """The good records. What was skipped is told in `faults` once they run out."""
    label, size = f"Indexing {path.name} (MB)", path.stat().st_size // _MEGABYTE + 1
    good, broken, first_fault, number = 0, 0, "", 0
    with path.open("rb", buffering=2**20) as file:
        try:
            for number, line in enumerate(lines_of(file), 1):
                if number % _CHUNK == 0:
                    progress(label, file.tell() // _MEGABYTE, size)
                try:
                    row = parse_row(line)
                except ValueError as error:
                    broken += 1
                    first_fault = first_fault or f"line {number}: {error}"
                    if not good and broken >= _MOST_BROKEN_AT_START:
                        break
                    continue
                if row:
                    good += 1
                    yield row
        except _READ_ERRORS as error:
            faults.append(f"the file is cut short or damaged after line {number}: {error}")
    progress(label, size, size)
    if broken:
        others = f"; {broken:,} lines were skipped in all" if broken > 1 else ""
        faults.append(first_fault + others)


_Numbers = NDArray[np.uint32]

_POOL = 2000  # titles drawn from the rarest terms' postings
_COMPARED = 12  # of those, titles that are compared letter by letter
_MOST_NAMESAKES = 40
_MOST_TERMS = 30
_MOST_BY_ID = 10
_COST_OF_EXTRA_TERM = 0.25


class CatalogIndex:
    """`faults` tell what the index had to skip. `searched` has the hits of earlier searches."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        lengths, faults = database.execute("SELECT lengths, faults FROM summary").fetchone()
        self._lengths = np.frombuffer(lengths, np.uint8)
        self._postings = lru_cache(maxsize=20_000)(self._read_postings)
        self.searched: dict[str, list[int]] = {}
        self.faults: list[str] = faults.splitlines()

    def by_id(self, key: str) -> list[RegistryEntry]:
        """The entry of an arXiv key, or those that name a DOI as their journal's."""
        rows = self._database.execute(
            "SELECT number FROM ids WHERE key = ? ORDER BY number LIMIT ?", (key, _MOST_BY_ID)
        )
        return [self._entry(number) for (number,) in rows.fetchall()]

    def by_title(self, title: str) -> list[RegistryEntry]:
        """The few entries whose titles are most like this clean one."""
        if title not in self.searched:
            self.searched[title] = self._most_like(title)
        return [self._entry(number) for number in self.searched[title]]

    def close(self) -> None:
        self._postings.cache_clear()
        self._database.close()

    def _most_like(self, title: str) -> list[int]:
        numbers = self._sharing_most(list(dict.fromkeys(terms_of(title)))[:_MOST_TERMS])
        rows = self._database.execute(
            f"SELECT number, title FROM titles WHERE number IN ({','.join('?' * len(numbers))})",
            numbers,
        )
        scored = sorted((-closeness(title, found), number) for number, found in rows)
        kept = worth_keeping([-score for score, _ in scored])
        return [number for _, number in scored[:kept]]

    def _sharing_most(self, terms: list[str]) -> list[int]:
        """Titles ranked by the terms that they share, rare ones weighing most."""
        postings = sorted(filter(len, map(self._postings, terms)), key=len)
        if not postings:
            return []
        pool = _pool(postings)
        weights = [math.log(1 + len(self._lengths) / len(numbers)) for numbers in postings]
        holds = np.array(
            [numbers.take(numbers.searchsorted(pool), mode="clip") == pool for numbers in postings]
        )
        shared = holds.sum(axis=0)
        extra = self._lengths[pool] - shared
        weight = np.array(weights) @ holds / sum(weights) * len(terms)
        scores = (weight / (len(terms) + _COST_OF_EXTRA_TERM * extra)).round(6)
        order = np.argsort(-scores, kind="stable")
        # A title with every term and no other may be the one sought, and then few others need
        # comparing.
        namesakes = int(np.count_nonzero((shared == len(terms)) & (extra == 0)))
        count = min(namesakes, _MOST_NAMESAKES) + 2 if namesakes else _COMPARED
        best: list[int] = pool[order[:count]].tolist()
        return best

    def _read_postings(self, term: str) -> _Numbers:
        rows = self._database.execute(
            "SELECT numbers FROM postings WHERE term = ? ORDER BY rowid", (term,)
        )
        return np.frombuffer(b"".join(numbers for (numbers,) in rows), np.uint32)

    def _entry(self, number: int) -> RegistryEntry:
        return entry_of(read_row(self._database, number))


def _pool(postings: list[_Numbers]) -> _Numbers:
    """The titles that hold a rare term. More than one is used, as the rarest may be a typo."""
    chosen, size = [postings[0]], len(postings[0])
    for numbers in postings[1:]:
        size += len(numbers)
        if size > _POOL * (10 if len(chosen) == 1 else 1):
            break
        chosen.append(numbers)
    pool = np.sort(np.concatenate(chosen))
    distinct: _Numbers = pool[np.append(True, pool[1:] != pool[:-1])]
    return distinct
