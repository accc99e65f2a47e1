"""The files at or below the user's paths, each once, in an order that no file system changes."""

import glob
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from citegraph.errors import CHECK_THE_PATH, UsageError
from citegraph.model.scans import InputKind, PaperFile
from citegraph.reading import file_names, limits
from citegraph.reading.file_names import FileKind, document_kind, is_own, kind_of
from citegraph.reading.libraries.records import attached_paths
from citegraph.reading.papers.files import list_folder, paper_kind
from citegraph.reading.papers.paper import is_pdf_name
from citegraph.reading.source import Location, Source
from citegraph.reading.tables.records import columns_files
from citegraph.text.cleaning import clean


@dataclass(frozen=True, slots=True)
class Found:
    """`fault` says why this cannot be opened. That of a folder is always worth reporting."""

    path: str
    source: Source
    fault: str = ""
    is_folder: bool = False


def find_files(paths: Sequence[Path]) -> list[Found]:
    walk = _Walk()
    # Outer paths come first, so a file that two of them reach keeps its longer name.
    for root in _roots(paths):
        walk.add_root(root)
    walk.follow_links()
    return list(walk.files.values())


def named_paths(paths: Sequence[Path]) -> list[tuple[str, ...]]:
    """The way to each of the user's paths, as the `parts` of a source would give it."""
    return [root.parts[1:] for root in _roots(paths)]


def _roots(paths: Sequence[Path]) -> list[Path]:
    roots = {_root(match) for path in paths for match in _matches(path)}
    return sorted(roots, key=lambda root: root.parts)


def _matches(path: Path) -> list[Path]:
    """No shell expands a pattern in a config file, or on Windows."""
    found = [] if os.path.lexists(path) else glob.glob(str(path), recursive=True)  # noqa: PTH207
    return [Path(match) for match in found] or [path]


def _root(path: Path) -> Path:
    if not os.path.lexists(path):
        raise UsageError(f"{clean(str(path))}: no such file or folder. {CHECK_THE_PATH}")
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


class _Walk:
    """Paths are kept as text, and free of links, which makes them quick to join and compare."""

    def __init__(self) -> None:
        self.files: dict[str, Found] = {}
        self.folders: set[str] = set()
        self.links: deque[tuple[str, Source]] = deque()

    def add_root(self, root: Path) -> None:
        if os.path.isdir(root):  # noqa: PTH112
            self._add_tree(str(root), Source(root.parts[1:], ()))
            return
        real = os.path.realpath(root)
        known = self.files.pop(real, None)
        source = known.source if known else Source(root.parts[1:-1], (root.name,))
        self._add_file(str(root), real, replace(source, asked_for=True))

    def follow_links(self) -> None:
        """Links come last, so that whatever has a name of its own goes by that."""
        while self.links:
            link, source = self.links.popleft()
            real = os.path.realpath(link)
            if not os.path.isdir(real):  # noqa: PTH112
                self._add_file(link, real, source)
            elif not Path(link).is_relative_to(real):  # a link to a folder above is a loop
                self._add_tree(real, source)

    def _add_file(self, path: str, real: str, source: Source) -> None:
        if real in self.files:
            return
        fault = ""
        if not os.path.exists(path):  # noqa: PTH110
            fault = "this is a link that leads nowhere, or round in a loop"
        elif not os.path.isfile(path):  # noqa: PTH113
            fault = "this is a pipe, a socket or a device; save its contents to a file"
        self.files[real] = Found(path, source, fault)

    def _add_tree(self, top: str, source: Source) -> None:
        waiting = [(top, source)]
        while waiting:
            folder, source = waiting.pop()
            if folder in self.folders:
                continue
            entries = self._list(folder, source)
            outputs = {name for entry in entries for name in _outputs_listed_in(entry)}
            self.folders.add(folder)
            for entry in entries:
                if entry.name in outputs and entry.is_file():
                    continue
                inner = Source(source.above, (*source.below, entry.name))
                if entry.is_symlink():
                    self.links.append((entry.path, inner))
                elif entry.is_dir():
                    waiting.append((entry.path, inner))
                elif entry.is_file():
                    self.files.setdefault(entry.path, Found(entry.path, inner))
                else:
                    self._add_file(entry.path, entry.path, inner)

    def _list(self, folder: str, source: Source) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                shown = [entry for entry in entries if not file_names.is_hidden(entry.name)]
        except OSError as error:
            named = source if source.below else Source(source.above[:-1], source.above[-1:])
            fault = f"this folder cannot be listed: {error.strerror}"
            self.files[folder] = Found(folder, named, fault, is_folder=True)
            return []
        return sorted(shown, key=lambda entry: entry.name)


def _outputs_listed_in(entry: os.DirEntry[str]) -> set[str]:
    """People build into the folder of their scans, where our own files are no input."""
    if entry.name in (file_names.MANIFEST, file_names.REPORT_FILE_LIST):
        with suppress(OSError):
            if entry.is_file():
                with Path(entry.path).open("rb") as file:
                    return file_names.written_by_us(file.read(limits.LINE_BYTES))
    return set()


# --------------------------------------------------------------------------------------------------
# Every file that can affect what is read, found by opening only the libraries.


def input_files(paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """For each, how it was found and its path. The path is empty if only its name matters."""
    folders = set()
    # Which paths were named decides which papers are read.
    yield repr(named_paths(paths)), ""
    for found in find_files(paths):
        source, (folder, name) = found.source, os.path.split(found.path)
        is_read = kind_of(source.name, asked_for=source.asked_for) is not FileKind.OTHER
        is_read = is_read or bool(document_kind(source.name))
        if is_read or not is_own(name):
            yield repr(found), found.path if is_read else ""
            folders.add(folder)
            yield from ((path, path) for path in _led_to(found))
    # A paper is read even if the user named only the scan beside it.
    for folder in sorted(folders):
        papers = (f"{folder}/{name}" for name in sorted(list_folder(folder)) if paper_kind(name))
        yield from ((path, path) for path in papers)


def _led_to(found: Found) -> Iterable[str]:
    """A table's TABLE.yaml, and the PDFs that are attached to a library's entries."""
    kind, location = document_kind(found.source.name), Location(found.path, ())
    if kind is InputKind.TABLE:
        return [file.path for file in columns_files(location)]
    return attached_paths(location) if kind is InputKind.LIBRARY else ()


# --------------------------------------------------------------------------------------------------
# The papers among the user's paths, whatever else lies there.


def papers_among(paths: Sequence[Path]) -> list[tuple[PaperFile, bool]]:
    """Each file that may be a paper, and whether it was named. PDFs, which have pages, lead."""
    found = [
        (PaperFile("/".join(one.source.below), one.path, (), ()), one.source.asked_for)
        for one in find_files(paths)
        if one.source.asked_for or one.fault or document_kind(one.source.name) is InputKind.PAPER
    ]
    return sorted(found, key=lambda pair: (not is_pdf_name(pair[0].file), pair[0].path))
