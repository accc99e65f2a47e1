"""The scans of one file, or of each file in an archive."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from citegraph import archives
from citegraph.archives import Allowance, Member
from citegraph.reading import file_names, limits
from citegraph.reading.file_names import FileKind
from citegraph.reading.scans.contents import CHUNK_BYTES, read_contents
from citegraph.reading.source import FileResult, Source

_LINK = "this is a link or a device inside an archive, and is not followed"
_UNPACK = "unpack the archive and name the folder"


def read_file(source: Source, stream: IO[bytes], size: int) -> Iterator[FileResult]:
    """One outcome for a plain file, and one for each member of an archive."""
    return _read(source, stream, size, Allowance(limits.unpacked_allowance(size)), 0)


def _read(
    source: Source, stream: IO[bytes], size: int, allowance: Allowance, depth: int
) -> Iterator[FileResult]:
    first = stream.read(min(size + 1, CHUNK_BYTES))
    named_archive = file_names.kind_of(source.name) is FileKind.ARCHIVE
    if not (archives.is_packed(first) and (named_archive or source.asked_for)):
        # A browser may unpack scans.jsonl.gz as it saves it, so the contents have the last word.
        outcome = FileResult(replace(source, asked_for=True) if named_archive else source)
        read_contents(outcome, first, stream.read, size)
        yield outcome
    elif depth >= limits.ARCHIVE_NESTING or (depth and size > limits.FILE_BYTES):
        yield FileResult(source).give_up(
            "too-large", "this archive lies inside another; unpack that"
        )
    else:
        whole = io.BytesIO(first + stream.read()) if depth else stream
        whole.seek(0)
        yield from _Archive(source, allowance, depth).read(whole)


class _Archive:
    def __init__(self, source: Source, allowance: Allowance, depth: int) -> None:
        self.source = source
        self.allowance = allowance
        self.depth = depth

    def read(self, stream: IO[bytes]) -> Iterator[FileResult]:
        found = False
        try:
            for member in archives.members(stream, self.allowance, _may_hold_scans):
                for outcome in self._read_member(member):
                    found |= not outcome.passed_over
                    yield outcome
        except archives.UnpacksTooLargeError:
            limit = limits.megabytes(self.allowance.total)
            message = f"it unpacks to more than its limit of {limit}; unpack it and name the folder"
            yield FileResult(self.source).give_up("too-large", message)
        except archives.DAMAGE as error:
            message = f"the archive is damaged or cut off ({error})"
            yield FileResult(self.source).give_up("bad-archive", message)
        else:
            if self.source.asked_for and not found:
                yield FileResult(self.source).give_up("not-a-scan", "the archive holds no scan")

    def _read_member(self, member: Member) -> Iterator[FileResult]:
        if not member.path:
            yield self._read_compressed_file(member.open())
            return
        source = self._source_of(member)
        must_be_scan = file_names.kind_of(source.name) is FileKind.SCAN
        if not _may_hold_scans(member.path) or (member.is_link and not must_be_scan):
            yield FileResult(source)
        elif member.is_link:
            yield FileResult(source).give_up("unreadable", _LINK)
        elif member.caution:
            yield FileResult(source).give_up("unreadable", f"{member.caution}; {_UNPACK}")
        else:
            try:
                yield from self._open_member(member, source)
            except archives.DAMAGE as error:
                message = f"its copy in the archive is damaged ({error})"
                yield FileResult(source).give_up("bad-archive", message)

    def _read_compressed_file(self, stream: IO[bytes]) -> FileResult:
        """`scans.jsonl.gz` is read as `scans.jsonl`, and reported under its own name."""
        *folders, name = self.source.below
        outcome = FileResult(
            replace(self.source, below=(*folders, name.rpartition(".")[0] or name))
        )
        first = stream.read(CHUNK_BYTES)
        read_contents(outcome, first, stream.read, len(first))
        outcome.source = self.source
        return outcome

    def _open_member(self, member: Member, source: Source) -> Iterator[FileResult]:
        with member.open() as stream:
            is_list = source.name in (file_names.MANIFEST, file_names.REPORT_FILE_LIST)
            if not is_list or member.size > limits.LINE_BYTES:
                yield from _read(source, stream, member.size, self.allowance, self.depth + 1)
            elif outputs := file_names.written_by_us(data := stream.read()):
                yield FileResult(source, outputs=outputs)
            else:
                again = io.BytesIO(data)
                yield from _read(source, again, member.size, self.allowance, self.depth + 1)

    def _source_of(self, member: Member) -> Source:
        """An archive that is a PATH counts as a folder; one found in a folder keeps its name."""
        above, below = self.source.above, self.source.below
        if self.source.asked_for and len(below) == 1:
            return Source((*above, *below), member.path)
        return Source(above, (*below, *member.path))


def _may_hold_scans(path: tuple[str, ...]) -> bool:
    return (
        not any(map(file_names.is_hidden, path))
        and file_names.kind_of(path[-1]) is not FileKind.OTHER
    )
