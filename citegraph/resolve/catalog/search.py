"""Finding entries in an indexed snapshot, by id or by title."""

import math
import sqlite3
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from citegraph.model.evidence import RegistryEntry
from citegraph.resolve.candidates import likeness, terms_of, worth_keeping
from citegraph.resolve.catalog.indexing import read_row
from citegraph.resolve.catalog.snapshot import entry_of

_Numbers = NDArray[np.uint32]

_POOL = 2000  # titles drawn from the rarest terms' postings
_COMPARED = 12  # of those, titles that are compared letter by letter
_MOST_NAMESAKES = 40
_MOST_TERMS = 30
_MOST_BY_ID = 10
_COST_OF_EXTRA_TERM = 0.25


class Catalog:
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
        scored = sorted((-likeness(title, found), number) for number, found in rows)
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
