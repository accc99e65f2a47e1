"""Finding the paper.txt and paper.pdf beside scans, and opening papers on disk or in archives."""

import io
import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO

from citegraph import archives
from citegraph.model.scans import PaperFile, Scan
from citegraph.reading import limits
from citegraph.reading.source import Location, Trail

TEXT, PDF = "paper.txt", "paper.pdf"
MOST_BYTES = {TEXT: 20 * limits.MB, PDF: 200 * limits.MB}


class UnopenedError(Exception):
    """A file's bytes cannot be had. The message says why."""


def paper_kind(name: str) -> str:
    """`TEXT`, `PDF`, or nothing for any other name."""
    name = name.rpartition("/")[2].lower()
    return name if name in MOST_BYTES else ""


def find_paper_files(
    scans: Iterable[tuple[Scan, Location]], seen: Iterable[Location]
) -> tuple[PaperFile, ...]:
    """The papers beside the scans. What an archive holds is known from the files `seen`.

    A folder is listed again, since the user may have named only the scan in it.
    """
    packed: dict[tuple[str, Trail], list[str]] = defaultdict(list)
    for path, trail in seen:
        packed[path, trail[:-1]] += trail[-1:]
    beside: dict[tuple[str, Trail | None], list[tuple[str, str]]] = defaultdict(list)
    for scan, (path, trail) in scans:
        folder = (path, trail[:-1]) if trail else (os.path.dirname(path), None)  # noqa: PTH120
        beside[folder].append((scan.file, scan.id))
    found = []
    for (path, inside), own in beside.items():
        names = list_folder(path) if inside is None else packed.get((path, inside), [])
        for name in {paper_kind(name): name for name in sorted(names) if paper_kind(name)}.values():
            file = posixpath.join(posixpath.dirname(min(own)[0]), name)
            ids = tuple(sorted(scan for _, scan in own))
            if inside is None:
                found.append(PaperFile(file, str(Path(path, name)), (), ids))
            else:
                found.append(PaperFile(file, path, (*inside, name), ids))
    return tuple(sorted(found, key=lambda paper: (paper.file, paper.scans)))


def list_folder(path: str) -> list[str]:
    try:
        return os.listdir(path)  # noqa: PTH208 - a Path for each name costs more than the listing
    except OSError:
        return []


def open_papers(papers: Sequence[PaperFile]) -> Iterator[tuple[PaperFile, bytes | UnopenedError]]:
    """Each file's bytes, one file at a time. An archive is gone through once."""
    packed: dict[str, dict[Trail, PaperFile]] = defaultdict(dict)
    for paper in papers:
        if paper.member:
            packed[paper.path][paper.member] = paper
        else:
            yield paper, _from_disk(paper)
    for path, wanted in packed.items():
        cause = "it is no longer in its archive"
        try:
            with Path(path).open("rb") as stream:
                size = os.fstat(stream.fileno()).st_size
                allowance = archives.Allowance(limits.unpacked_allowance(size))
                yield from _from_archive(stream, (), wanted, allowance)
        except archives.UnpacksTooLargeError:
            cause = "its archive unpacks to more than the limit; unpack it and name the folder"
        except archives.DAMAGE as error:
            cause = f"its archive is damaged or cut off ({error})"
        yield from ((paper, UnopenedError(cause)) for paper in wanted.values())


def open_file(location: Location) -> bytes:
    """The bytes of one table or library. Raises UnopenedError."""
    name = (location.trail or [location.path])[-1]
    _, data = next(open_papers([PaperFile(name, *location, ())]))
    if isinstance(data, UnopenedError):
        raise data
    return data


def _from_disk(paper: PaperFile) -> bytes | UnopenedError:
    path = Path(paper.path)
    try:
        if not path.is_file():
            return UnopenedError("it is a folder, a pipe or a link that leads nowhere")
        return _within_limit(paper, path.stat().st_size, lambda: path.open("rb"))
    except OSError as error:
        return UnopenedError(f"it cannot be read: {error.strerror}")


def _from_archive(
    stream: IO[bytes], above: Trail, wanted: dict[Trail, PaperFile], allowance: archives.Allowance
) -> Iterator[tuple[PaperFile, bytes | UnopenedError]]:
    """What is found is taken out of `wanted`."""
    on_the_way = {trail[:end] for trail in wanted for end in range(1, len(trail))}
    # Each paper has a limit of its own, so one that is too large does not cost the others.
    for member in archives.members(stream, allowance, lambda _: False):
        trail = (*above, *member.path)
        if paper := wanted.pop(trail, None):
            yield paper, _from_member(paper, member)
        elif trail in on_the_way and not (member.is_link or member.caution):
            with member.open() as inner:
                nested = io.BytesIO(inner.read(limits.FILE_BYTES))
            yield from _from_archive(nested, trail, wanted, allowance)


def _from_member(paper: PaperFile, member: archives.Member) -> bytes | UnopenedError:
    if member.is_link or member.caution:
        return UnopenedError(member.caution or "it is a link inside an archive")
    try:
        return _within_limit(paper, member.size, member.open)
    except archives.DAMAGE as error:
        return UnopenedError(f"its copy in the archive is damaged ({error})")


def _within_limit(
    paper: PaperFile, size: int, open_file: Callable[[], IO[bytes]]
) -> bytes | UnopenedError:
    most = MOST_BYTES.get(f"paper{paper.file[-4:].lower()}", limits.LIBRARY_BYTES)
    if size > most:
        return UnopenedError(f"it is larger than the limit of {limits.megabytes(most)}")
    with open_file() as stream:
        return stream.read(size)
