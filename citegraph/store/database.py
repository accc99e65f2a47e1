"""The model of a build in one SQLite file, from which a command decodes only what it uses.

Each field of `Corpus`, and each part of its `evidence`, is stored as blocks of compressed JSON: an
object for part of a mapping, and otherwise an array. The table `keys` says which block holds a key.
"""

import errno
import sqlite3
import sys
import threading
import typing
import weakref
from bisect import bisect_right
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence, ValuesView
from contextlib import closing
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, overload

import msgspec
import zstandard

from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.model.evidence import Evidence

FORMAT_VERSION = 2

_Record = TypeVar("_Record", Corpus, Evidence)

_OPEN_FILES_BLOCK_A_REBUILD = sys.platform == "win32"
# A smaller block compresses poorly, and a larger one makes a single record slow to read.
_BLOCK_BYTES = 48_000
# Once this share of a field's keys was read singly, reading all in one pass is quicker.
_SHARE_BEFORE_READING_ALL = 0.25
_STORED_AS = {"by_id": "evidence_by_id", "by_title": "evidence_by_title"}
_TABLES = """
    CREATE TABLE fields (name TEXT PRIMARY KEY, records INTEGER NOT NULL, first, last);
    CREATE TABLE blocks (id INTEGER PRIMARY KEY, start INTEGER NOT NULL, data BLOB NOT NULL);
    CREATE TABLE keys (key TEXT, block INTEGER, PRIMARY KEY (key, block)) WITHOUT ROWID;
"""


def _stored_name(field: msgspec.structs.FieldInfo) -> str:
    return _STORED_AS.get(field.name, field.encode_name)


def _stored_fields(record: msgspec.Struct) -> Iterator[tuple[str, object]]:
    for field in msgspec.structs.fields(record):
        value = getattr(record, field.name)
        if isinstance(value, Evidence):
            yield from _stored_fields(value)
        else:
            yield _stored_name(field), value


def write_model(corpus: Corpus, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            # The file is staged, and published only when it is whole.
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                f"PRAGMA user_version = {FORMAT_VERSION}; {_TABLES}"
            )
            keys: list[tuple[str, int]] = []
            last = 0
            for name, value in _stored_fields(corpus):
                first, records = last + 1, 0
                for last, (block, data) in enumerate(_blocks(value), first):
                    database.execute("INSERT INTO blocks VALUES (?, ?, ?)", (last, records, data))
                    keys += [(key, last) for key in block] if isinstance(block, dict) else ()
                    records += len(block)
                row = (name, records, first, last)
                database.execute("INSERT INTO fields VALUES (?, ?, ?, ?)", row)
            database.executemany("INSERT INTO keys VALUES (?, ?)", sorted(keys))
            database.commit()
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(path)) from error


def _blocks(field: object) -> Iterator[tuple[dict[str, object] | list[object], bytes]]:
    """Each block takes as many records as would have filled the one before it."""
    encode = msgspec.json.Encoder(enc_hook=Path.as_posix).encode
    shape: Callable[[Any], dict[str, object] | list[object]] = list
    records: Iterator[object] = iter(field if isinstance(field, Sequence) else [field])
    if isinstance(field, Mapping):
        shape, records = dict, iter(field.items())
    compressor, size = zstandard.ZstdCompressor(write_checksum=True), 1
    while block := shape(islice(records, size)):
        data = encode(block)
        yield block, compressor.compress(data)
        size = min(size * 8, max(round(size * _BLOCK_BYTES / len(data)), 1))


def read_model(path: Path) -> Corpus:
    """Open a stored model. A later rebuild does not change what is read from it."""
    database = _Database(path)
    [(version,)] = database.rows("PRAGMA user_version")
    if version > FORMAT_VERSION:
        raise CitegraphError(f"{path} was written by a newer citegraph. Upgrade, or build again.")
    if version < FORMAT_VERSION:
        from citegraph.store.migrations import builds

        read = partial(builds.read_table, database.rows, database.decode)
        return builds.with_indexes(_read_record(Corpus, database, builds.TABLES, read))
    return _read_record(Corpus, database, "SELECT name FROM fields", partial(_open_field, database))


def _read_record(
    record: type[_Record], database: "_Database", listing: str, read: Callable[[str, Any], Any]
) -> _Record:
    """`listing` asks for the names of the stored fields, and `read` gives one by name and type."""
    stored = {name for (name,) in database.rows(listing)}
    fields: dict[str, Any] = {}
    for field in msgspec.structs.fields(record):
        if field.type is Evidence:
            fields[field.name] = _read_record(Evidence, database, listing, read)
        elif (name := _stored_name(field)) in stored:
            fields[field.name] = read(name, field.type)
        elif field.required:
            raise database.damaged(LookupError(f"it has no {name}"))
    return record(**fields)


def _open_field(database: "_Database", name: str, kind: Any) -> Any:
    shape = typing.get_origin(kind)
    if shape is None:
        [value] = _Blocks(database, name, kind).as_list()
        return value
    lazy = _StoredMapping if issubclass(shape, Mapping) else _StoredSequence
    return lazy(_Blocks(database, name, typing.get_args(kind)[-1]))


def _connect(path: Path) -> sqlite3.Connection:
    if _OPEN_FILES_BLOCK_A_REBUILD:
        in_memory = sqlite3.connect(":memory:", check_same_thread=False)
        if content := path.read_bytes():
            in_memory.deserialize(content)
        return in_memory
    uri = f"{path.resolve().as_uri()}?immutable=1&mode=ro"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


class _Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        try:
            self._connection = _connect(path)
        except (sqlite3.Error, OSError) as error:
            raise self.damaged(error) from error
        weakref.finalize(self, self._connection.close)

    def rows(self, statement: str, *values: str | int) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except UnicodeEncodeError:  # a key from a garbled command line is in no table
            return []
        except sqlite3.Error as error:
            raise self.damaged(error) from error

    def decode(self, data: bytes, shape: Any, unpack: Callable[[bytes], bytes] = bytes) -> Any:
        try:
            return msgspec.json.decode(unpack(data), type=shape, dec_hook=lambda _, t: Path(t))
        except (msgspec.DecodeError, zstandard.ZstdError) as error:
            raise self.damaged(error) from error

    def damaged(self, cause: Exception) -> CitegraphError:
        return CitegraphError(
            f"{self._path} cannot be read ({cause}). Run `citegraph build` again."
        )


class _Blocks:
    """One stored field."""

    def __init__(self, database: _Database, name: str, record_type: Any) -> None:
        self._database = database
        self._name = name
        self._record_type = record_type

    @cached_property
    def _entry(self) -> Sequence[int]:
        statement = "SELECT records, first, last FROM fields WHERE name = ?"
        return tuple(self._database.rows(statement, self._name)[0])

    @cached_property
    def count(self) -> int:
        return self._entry[0]

    def around(self, key: str) -> dict[str, Any]:
        """The record with this key, if there is one, and any that were read with it."""
        held = "id = (SELECT block FROM keys WHERE key = ? AND block BETWEEN ? AND ?)"
        found: dict[str, Any] = next(self._read(dict, held, key), {})
        return found

    @cached_property
    def _starts(self) -> list[int]:
        statement = "SELECT start FROM blocks WHERE id BETWEEN ? AND ? ORDER BY id"
        return [start for (start,) in self._database.rows(statement, *self._entry[1:])]

    def around_place(self, place: int) -> dict[int, Any]:
        """The record at this place in a sequence, and any that were read with it."""
        number = bisect_right(self._starts, place) - 1
        [block] = self._read(list, "id = ? AND id BETWEEN ? AND ?", self._entry[1] + number)
        return dict(enumerate(block, self._starts[number]))

    def as_dict(self) -> dict[str, Any]:
        return {key: record for block in self._read(dict) for key, record in block.items()}

    def as_list(self) -> list[Any]:
        return [record for block in self._read(list) for record in block]

    def _read(
        self, shape: Any, condition: str = "id BETWEEN ? AND ?", *key: str | int
    ) -> Iterator[Any]:
        block = shape[str, self._record_type] if shape is dict else shape[self._record_type]
        statement = f"SELECT data FROM blocks WHERE {condition} ORDER BY id"
        for (data,) in self._database.rows(statement, *key, *self._entry[1:]):
            yield self._database.decode(data, block, zstandard.decompress)


class _StoredMapping(Mapping[str, Any]):
    def __init__(self, field: _Blocks) -> None:
        self._field = field
        self._records: dict[str, Any] = {}
        self._single_reads = 0
        self._whole = False

    def __getitem__(self, key: str) -> Any:
        if not self._whole and key not in self._records:
            self._single_reads += 1
            if self._single_reads > _SHARE_BEFORE_READING_ALL * self._field.count:
                return self._all()[key]
            self._records.update(self._field.around(key))
        return self._records[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return self._field.count

    def items(self) -> ItemsView[str, Any]:
        return self._all().items()

    def values(self) -> ValuesView[Any]:
        return self._all().values()

    def _all(self) -> dict[str, Any]:
        if not self._whole:
            self._records = self._field.as_dict()
            self._whole = True
        return self._records


class _StoredSequence(Sequence[Any]):
    def __init__(self, field: _Blocks) -> None:
        self._field = field
        self._by_place: dict[int, Any] = {}

    @cached_property
    def _records(self) -> tuple[Any, ...]:
        return tuple(self._field.as_list())

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(self[place] for place in places)
        if places not in self._by_place:
            self._by_place.update(self._field.around_place(places))
        return self._by_place[places]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._records)

    def __len__(self) -> int:
        return self._field.count
