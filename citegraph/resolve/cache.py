"""The registries' answers, one row for each subject, shared by all of a user's builds."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from citegraph.files import cache_folder
from citegraph.model.evidence import RegistryEntry
from citegraph.resolve.queries import DAY, DatedAnswer, Entries, RegistryQuery, day_of
from citegraph.resolve.stored import StoredEntries, from_stored, to_stored
from citegraph.settings.schema import ResolveSettings
from citegraph.text.folding import fold_words

FORMAT_VERSION = 2  # format 1 lacks notices, the lesser retractions and the marks on scraps
_LOCK_WAIT_SECONDS = 5
# SQLite's own message quotes a damaged schema, and is then not UTF-8.
_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
_OUT_OF_REACH = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_SCHEMA = """CREATE TABLE IF NOT EXISTS answers (
    step TEXT, subject TEXT, asked_at REAL, entries BLOB, PRIMARY KEY (step, subject))"""


class CachedAnswer(NamedTuple):
    answer: DatedAnswer
    fresh: bool


def cache_path(version: int = FORMAT_VERSION) -> Path:
    """Each format has a file of its own, so two versions of the tool do not disturb each other."""
    return cache_folder() / f"lookups-v{version}.sqlite"


def cache_exists() -> bool:
    return any(_is_file(cache_path(version + 1)) for version in range(FORMAT_VERSION))


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


class AnswerCache:
    """A cache that cannot be used adds to `notes`, and never fails a build.

    What it lacks is read from the file of the format before, which is never written to.
    """

    def __init__(self, settings: ResolveSettings, version: int = FORMAT_VERSION) -> None:
        self._settings = settings
        self._path = cache_path(version)
        self._version = version
        self._database: sqlite3.Connection | None = None
        self._readable = _is_file(self._path)
        self._writable = True
        self._oldest = 0.0
        self._decode = msgspec.json.Decoder(StoredEntries).decode
        self._earlier = AnswerCache(settings, version - 1) if version > 1 else None
        self.notes: list[str] = self._earlier.notes if self._earlier else []

    def recall(self, query: RegistryQuery) -> CachedAnswer | None:
        cached = self._read(_key(query))
        if cached or not self._earlier or not (old := self._earlier.recall(query)):
            return cached
        # Only a preprint's record is read as it was then. The others may hide a retraction.
        is_complete = all(entry.arxiv_id for entry in old.answer.entries)
        return old._replace(fresh=old.fresh and is_complete)

    def lacks(self, words: str) -> bool:
        """Whether it holds answers, but none about a subject with these folded words."""
        subjects = [self._subjects, *([self._earlier._subjects] if self._earlier else [])]
        return any(subjects) and not any(words in own for own in subjects)

    def entries_about(self, words: str) -> Iterator[RegistryEntry]:
        """What any registry answered, however long ago, about a subject with these folded words."""
        for cached in filter(None, map(self._read, self._subjects.get(words, ()))):
            yield from cached.answer.entries
        yield from self._earlier.entries_about(words) if self._earlier else ()

    @cached_property
    def _subjects(self) -> dict[str, list[tuple[str, str]]]:
        rows = defaultdict(list)
        sql = "SELECT step, subject FROM answers ORDER BY step, subject"
        with suppress(*_FAILURES):  # the next read says what is wrong
            for step, subject in self._connect().execute(sql) if self._readable else ():
                rows[" ".join(fold_words(str(subject).partition("\t")[0]))].append((step, subject))
        return rows

    def _read(self, key: tuple[str, str]) -> CachedAnswer | None:
        if not self._readable:
            return None
        sql = "SELECT entries, asked_at FROM answers WHERE step = ? AND subject = ?"
        try:
            row = self._connect().execute(sql, key).fetchone()
        except _FAILURES as error:
            self._readable = self._writable = self._recover(error)
            return None
        if row is None:
            return None
        try:
            entries, day = from_stored(self._decode(row[0])), day_of(row[1])
        except (ValueError, TypeError, OverflowError, OSError):
            return None  # a spoilt row is asked for again
        if row[1] < self._oldest:
            return None
        life = self._settings.refresh_days if _describes(entries) else self._settings.not_found_days
        age = (time.time() - row[1]) / DAY
        return CachedAnswer(DatedAnswer(entries, day), fresh=-1 < age < life)

    def ignore_before(self, moment: float) -> None:
        self._oldest = moment
        if self._earlier:
            self._earlier.ignore_before(moment)

    def look_again(self) -> None:
        """Another build may have made the file by now."""
        self._readable = self._writable and _is_file(self._path)

    def store(self, answers: dict[RegistryQuery, Entries]) -> None:
        """Commit at once, so that a kill loses only the requests under way."""
        now = time.time()
        rows = [
            (*_key(query), now, msgspec.json.encode(to_stored(found)))
            for query, found in answers.items()
        ]
        for _ in range(2):
            if not rows or not self._writable:
                return
            try:
                with self._connect() as database:
                    database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)
                return
            except _FAILURES as error:
                self._writable = self._recover(error)

    def close(self) -> None:
        if self._earlier:
            self._earlier.close()
        if self._database:
            self._database.close()
            self._database = None

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)
            self._database.execute(_SCHEMA)
            if not self._database.execute("PRAGMA user_version").fetchone()[0]:
                self._database.execute(f"PRAGMA user_version = {self._version}")
        return self._database

    def _recover(self, error: Exception) -> bool:
        """Set a damaged file aside. False if the trouble lies elsewhere, and will last."""
        self.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if not isinstance(error, OSError) and code not in _OUT_OF_REACH:
            aside = self._path.with_suffix(".damaged")
            with suppress(OSError):
                self._path.replace(aside)
                self.notes.append(
                    f"The look-up cache was damaged ({error}), and is set aside as {aside}."
                )
                return True
        note = f"The look-up cache {self._path} cannot be used ({error}); answers are not kept."
        if note not in self.notes:
            self.notes.append(note)
        return False


def _describes(entries: Entries) -> bool:
    return any(entry.title for entry in entries)


def _key(query: RegistryQuery) -> tuple[str, str]:
    return query.step.name, "\t".join(str(part or "") for part in query.subject).rstrip("\t")
