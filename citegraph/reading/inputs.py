"""Every file that can affect what is read, found by opening only the libraries."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from citegraph.model.scans import InputKind
from citegraph.reading.file_names import FileKind, document_kind, is_own, kind_of
from citegraph.reading.libraries.records import attached_paths
from citegraph.reading.papers.files import list_folder, paper_kind
from citegraph.reading.source import Location
from citegraph.reading.tables.records import columns_files
from citegraph.reading.walk import Found, find_files, named_paths


def input_files(paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """For each, how it was found and its path. The path is empty if only its name matters."""
    folders = set()
    yield repr(named_paths(paths)), ""  # they decide which papers count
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
