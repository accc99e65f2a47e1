"""The catalogues of a build, and where their indexes are kept."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock

from citegraph.errors import CHECK_THE_PATH, CitegraphError, UsageError
from citegraph.files import cache_folder, move_over
from citegraph.model.base import Problem
from citegraph.model.evidence import RegistryEntry
from citegraph.progress import Progress
from citegraph.resolve.catalog.index import CatalogIndex, write_index
from citegraph.version import __version__

INDEX_VERSION = 3  # raise it when the schema, or the way titles become terms, changes
_DAMAGE = (sqlite3.DatabaseError, zlib.error, ValueError, TypeError, IndexError)


class CatalogSet:
    """Searches several catalogues as one. An index is derived, so a damaged one is made anew."""

    def __init__(self, paths: Sequence[Path], progress: Progress) -> None:
        for path in paths:
            if not path.is_file():
                cause = "is not a file" if path.exists() else "does not exist"
                raise UsageError(f"The catalogue {path} {cause}. {CHECK_THE_PATH}")
        self._progress = progress
        self.notes: list[str] = []
        unique = {path.resolve(): path for path in paths}
        self._indexes = {path: _index_path(path) for _, path in sorted(unique.items())}
        self._opened = {path: self._open(path) for path in self._indexes}

    @property
    def problems(self) -> list[Problem]:
        return [
            Problem(path.name, "catalog", fault)
            for path, catalog in self._opened.items()
            for fault in catalog.faults
        ]

    def by_id(self, key: str) -> list[RegistryEntry]:
        return self._search(lambda catalog: catalog.by_id(key))

    def by_title(self, title: str) -> list[RegistryEntry]:
        return self._search(lambda catalog: catalog.by_title(title))

    def close(self) -> None:
        for path, catalog in self._opened.items():
            catalog.close()
            _keep_searches(self._indexes[path], catalog.searched)

    def _search(self, find: Callable[[CatalogIndex], list[RegistryEntry]]) -> list[RegistryEntry]:
        found = []
        for path, catalog in self._opened.items():
            try:
                found += find(catalog)
            except _DAMAGE:
                catalog.close()
                self._indexes[path].unlink(missing_ok=True)
                self._opened[path] = self._open(path)
                found += find(self._opened[path])
        return found

    def _open(self, path: Path) -> CatalogIndex:
        index = self._indexes[path]
        try:
            catalog = _read(index) or self._index(path, index)
        except sqlite3.OperationalError as error:
            raise CitegraphError(
                f"The index of {path} could not be written to {index.parent}: {error}. "
                "It needs about half the space of the unpacked catalogue."
            ) from error
        catalog.searched = _earlier_searches(index)
        return catalog

    def _index(self, path: Path, index: Path) -> CatalogIndex:
        try:
            index.parent.mkdir(parents=True, exist_ok=True)
            lock = _lock_of(index).acquire()
        except OSError as error:
            self.notes.append(
                f"The index of {path.name} cannot be kept in {index.parent} ({error.strerror}), "
                "so every build makes it again."
            )
            database = sqlite3.connect("")  # a temporary file
            write_index(path, database, self._progress)
            return CatalogIndex(database)
        with lock:
            if made_meanwhile := _read(index):
                return made_meanwhile
            for outdated in index.parent.glob(f"{_path_hash(index)}-*"):
                with suppress(OSError):  # on Windows, while another build reads it
                    outdated.unlink()
            draft = index.with_suffix(".part")
            try:
                with closing(sqlite3.connect(draft)) as database:
                    write_index(path, database, self._progress)
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                move_over(draft, index)
            finally:
                draft.unlink(missing_ok=True)
            return CatalogIndex(_connect(index))


def _index_path(path: Path) -> Path:
    state = path.stat()
    place = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    # Copying can set a file's `mtime` back, but nothing sets back its `ctime`.
    name = (
        f"{place}-v{INDEX_VERSION}-{state.st_size}-{state.st_mtime_ns}-{state.st_ctime_ns}.sqlite"
    )
    return cache_folder() / "catalogs" / name


def _path_hash(index: Path) -> str:
    """The start of an index's name, which stays the same when the catalogue is changed."""
    return index.name.partition("-")[0]


def _lock_of(index: Path) -> BaseFileLock:
    return FileLock(index.with_name(f"{_path_hash(index)}.lock"))


def _searches_path(index: Path) -> Path:
    return index.with_suffix(f".searches-{__version__}")


def _earlier_searches(index: Path) -> dict[str, list[int]]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_searches_path(index).read_bytes(), type=dict[str, list[int]])
    return {}


def _keep_searches(index: Path, searched: dict[str, list[int]]) -> None:
    """Saved searches only make a later build faster, so a failure to write them is ignored."""
    if searched != _earlier_searches(index):
        with suppress(OSError), _lock_of(index):
            _searches_path(index).write_bytes(msgspec.json.encode(searched))


def _connect(index: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{index.absolute().as_uri()}?immutable=1&mode=ro", uri=True)


def _read(index: Path) -> CatalogIndex | None:
    database = None
    try:
        database = _connect(index)
        return CatalogIndex(database)
    except _DAMAGE:
        if database:
            database.close()
        return None
