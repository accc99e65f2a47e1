"""One file, which may be an archive. Archives are read in memory, and never unpacked to disk."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any, cast

from citegraph.reading import limits, names
from citegraph.reading.contents import CHUNK_BYTES, read_contents
from citegraph.reading.names import Role
from citegraph.reading.source import Outcome, Source

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (
    *(OSError, EOFError, ValueError, NotImplementedError, RecursionError),
    *(zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile),
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LINK = "this is a link or a device inside an archive, and is not followed"


class _OverAllowanceError(Exception):
    pass


class _Allowance:
    """The bytes that an archive, with those inside it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self.total = self.left = limits.unpacked_allowance(packed)

    def check(self, size: int) -> None:
        if size > self.left:
            raise _OverAllowanceError

    def spend(self, size: int) -> None:
        self.check(size)
        self.left -= size


class _Metered:
    """A stream that is charged to an allowance, with its first bytes put back."""

    def __init__(self, first: bytes, stream: IO[bytes], allowance: _Allowance) -> None:
        self._first, self._stream, self._allowance = io.BytesIO(first), stream, allowance

    def read(self, size: int) -> bytes:
        data = self._first.read(size) or self._stream.read(size)
        self._allowance.spend(len(data))
        return data


@dataclass(frozen=True, slots=True)
class _Member:
    """`refusal` says why the member cannot be opened, if it cannot."""

    path: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes] | None]
    refusal: str = ""


def read_file(source: Source, stream: IO[bytes], size: int) -> Iterator[Outcome]:
    """One outcome for a plain file, and one for each member of an archive."""
    return _read(source, stream, size, _Allowance(size), 0)


def _read(
    source: Source, stream: IO[bytes], size: int, allowance: _Allowance, depth: int
) -> Iterator[Outcome]:
    first = stream.read(min(size + 1, CHUNK_BYTES))
    named_archive = names.role_of(source.name) is Role.ARCHIVE
    if not (_is_packed(first) and (named_archive or source.asked_for)):
        # A browser may unpack scans.jsonl.gz as it saves it, so the contents have the last word.
        outcome = Outcome(replace(source, asked_for=True) if named_archive else source)
        read_contents(outcome, first, stream.read, size)
        yield outcome
    elif depth >= limits.ARCHIVE_NESTING or (depth and size > limits.FILE_BYTES):
        yield Outcome(source).give_up("too-large", "this archive lies inside another; unpack that")
    else:
        whole = io.BytesIO(first + stream.read()) if depth else stream
        whole.seek(0)
        yield from _Archive(source, allowance, depth).read(first, whole)


def _is_packed(first: bytes) -> bool:
    return first.startswith((*_ZIP_MARKS, *_DECOMPRESSORS)) or _is_tar(first)


def _is_tar(first: bytes) -> bool:
    return first[257:262] == b"ustar" and b"\0" in first[:257]


class _Archive:
    def __init__(self, source: Source, allowance: _Allowance, depth: int) -> None:
        self.source = source
        self.allowance = allowance
        self.depth = depth

    def read(self, first: bytes, stream: IO[bytes]) -> Iterator[Outcome]:
        found = False
        try:
            for outcome in self._unpack(first, stream):
                found |= not outcome.passed_over
                yield outcome
        except _OverAllowanceError:
            limit = limits.megabytes(self.allowance.total)
            message = f"it unpacks to more than its limit of {limit}; unpack it and name the folder"
            yield Outcome(self.source).give_up("too-large", message)
        except _DAMAGE as error:
            message = f"the archive is damaged or cut off ({error})"
            yield Outcome(self.source).give_up("bad-archive", message)
        else:
            if self.source.asked_for and not found:
                yield Outcome(self.source).give_up("not-a-scan", "the archive holds no scan")

    def _unpack(self, first: bytes, stream: IO[bytes]) -> Iterator[Outcome]:
        if first.startswith(_ZIP_MARKS):
            yield from self._read_members(self._zip_members(stream))
            return
        for mark, decompress in _DECOMPRESSORS.items():
            if first.startswith(mark):
                stream = decompress(stream)
        first = stream.read(CHUNK_BYTES)
        if _is_tar(first):
            metered = cast(IO[bytes], _Metered(first, stream, self.allowance))
            yield from self._read_members(self._tar_members(metered))
        else:
            yield self._read_compressed_file(first, stream)

    def _read_compressed_file(self, first: bytes, stream: IO[bytes]) -> Outcome:
        *folders, name = self.source.below
        inner = replace(self.source, below=(*folders, name.rpartition(".")[0] or name))
        outcome = Outcome(inner)
        read_contents(outcome, first, _Metered(b"", stream, self.allowance).read, len(first))
        outcome.source = self.source
        return outcome

    def _zip_members(self, stream: IO[bytes]) -> Iterator[_Member]:
        with zipfile.ZipFile(stream) as archive:
            files = [info for info in archive.infolist() if not info.is_dir()]
            members = [
                _Member(_path(_zip_name(i)), i.file_size, partial(archive.open, i), _zip_refusal(i))
                for i in files
            ]
            # A member never gives more bytes than it declares, so this is known before unpacking.
            self.allowance.spend(sum(m.size for m in members if _role(m) is not Role.OTHER))
            yield from members

    def _tar_members(self, stream: IO[bytes]) -> Iterator[_Member]:
        with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8") as archive:
            for info in archive:
                self.allowance.check(info.size)
                if info.issparse():
                    self.allowance.spend(info.size)
                if not info.isdir():
                    refusal = "" if info.isfile() else _LINK
                    opener = partial(archive.extractfile, info)
                    yield _Member(_path(info.name), info.size, opener, refusal)
            # tarfile takes a damaged header for the end, and leaves the checksum unread.
            for rest in iter(partial(archive.fileobj.read, CHUNK_BYTES), b""):
                if rest.strip(b"\0"):
                    raise tarfile.ReadError("it goes on after a header that cannot be read")

    def _read_members(self, members: Iterator[_Member]) -> Iterator[Outcome]:
        for member in members:
            source, role = self._source_of(member), _role(member)
            if role is Role.OTHER or (member.refusal == _LINK and role is not Role.SCAN):
                yield Outcome(source)
            elif member.refusal:
                yield Outcome(source).give_up("unreadable", member.refusal)
            else:
                yield from self._read_member(member, source)

    def _read_member(self, member: _Member, source: Source) -> Iterator[Outcome]:
        try:
            stream = member.open()
            assert stream
            with stream:
                if source.name == names.MANIFEST and member.size <= limits.LINE_BYTES:
                    data = stream.read()
                    if names.marks_a_build(data):
                        yield Outcome(source, marks_a_build=len(member.path) > 1)
                        return
                    stream = io.BytesIO(data)
                yield from _read(source, stream, member.size, self.allowance, self.depth + 1)
        except _DAMAGE as error:
            message = f"its copy in the archive is damaged ({error})"
            yield Outcome(source).give_up("bad-archive", message)

    def _source_of(self, member: _Member) -> Source:
        """An archive that is a PATH counts as a folder; one found in a folder keeps its name."""
        above, below = self.source.above, self.source.below
        if self.source.asked_for and len(below) == 1:
            return Source((*above, *below), member.path)
        return Source(above, (*below, *member.path))


def _path(name: str) -> tuple[str, ...]:
    """A member's name is only ever a label. It loses whatever would make it lead outside."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    has_drive = len(parts) > 1 and parts[0].endswith(":")
    return tuple(parts[has_drive:]) or ("unnamed",)


def _role(member: _Member) -> Role:
    return Role.OTHER if any(map(names.is_hidden, member.path)) else names.role_of(member.path[-1])


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode("utf-8")
    return info.filename


def _zip_refusal(info: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(info.external_attr >> 16):
        return _LINK
    if info.flag_bits & _ENCRYPTED:
        return "it needs a password; unpack the archive and name the folder"
    # zipfile cannot bound the memory that the other methods take.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "it is packed by an unusual method; unpack the archive and name the folder"
    return ""
