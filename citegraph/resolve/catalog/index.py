"""The index of a snapshot: writing it in bounded memory, and searching it by id or title."""

import math
import sqlite3
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from citegraph.errors import UsageError
from citegraph.identity import closeness, terms_of, worth_keeping
from citegraph.model.evidence import RegistryEntry
from citegraph.progress import Progress
from citegraph.resolve.catalog import snapshot
from citegraph.resolve.catalog.snapshot import SnapshotRecord, entry_of
from citegraph.resolve.entries import dois_of, text_of
from citegraph.text.ids import ARXIV, DOI

_BLOCK = 16  # records that are compressed together
_CHUNK = 125 * _BLOCK  # records in memory
_SEGMENT = 100 * _CHUNK  # records whose postings are in memory
_HOPELESS = 1000  # broken lines before the first good one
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
        lines = encode([snapshot.slimmed(row) for _, row in chunk[start : start + _BLOCK]])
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
            for number, line in enumerate(snapshot.lines_of(file), 1):
                if number % _CHUNK == 0:
                    progress(label, file.tell() // _MEGABYTE, size)
                try:
                    row = snapshot.parse_row(line)
                except ValueError as error:
                    broken += 1
                    first_fault = first_fault or f"line {number}: {error}"
                    if not good and broken >= _HOPELESS:
                        break
                    continue
                if row:
                    good += 1
                    yield row
        except snapshot.READ_ERRORS as error:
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
        # With every term and no other, these may be the very title; then little else matters.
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
