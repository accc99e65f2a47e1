"""A review's library: each entry as the record that a scan would be, and its attached PDFs."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from citegraph.model.scans import InputKind, Scan
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.file_names import is_json
from citegraph.reading.libraries.files import read_library
from citegraph.reading.papers.files import UnopenedError, open_file
from citegraph.reading.source import Document, FileResult, Location
from citegraph.text.decoding import decode_text

_OF_CSL = re.compile(r'"(?:issued|container-title|family|DOI|citation-key)"\s*:|"type"\s*:\s*"art')
_OF_A_SCAN = re.compile(r'(?i)"(?:paper|cited.?papers|red.?flags|checklist|applicability)"\s*:')
_SAMPLE_BYTES = 1 << 16
# Zotero, JabRef and Mendeley write "description:path:type", and put ; between attachments.
_ATTACHMENT = re.compile(r"(?is)(?:(?:\\.|[^:\\/]){2,}:|:)?(.+\.pdf)(?::[^:]*)?")
_ESCAPED = re.compile(r"(?:\$\\backslash\$|\\)([:;_&%#$\\])|\{\\?([_&%#])\}")
_LOCAL_LINK = re.compile(r"(?i)(?:file|internal-pdf):(?://(?:localhost)?)?(?:/(?=[a-z]:))?")


def read_review_libraries(
    documents: Sequence[Document], progress: Progress, workers: Workers
) -> list[FileResult]:
    return [_read(document) for document in documents]


def attached_paths(library: Location) -> Iterator[str]:
    """Every place on disk at which a PDF of this library's entries may lie."""
    try:
        data = open_file(library)
    except UnopenedError:
        return
    if b"pdf" in data.replace(b"\0", b"").lower() and _is_library(library.path, data):
        for entry in read_library(library.path, data).entries:
            for name in attached_names(entry.attachments):
                yield from (place.path for place in places_of(name, library))


def attached_names(attachments: Sequence[str]) -> Iterator[str]:
    """The paths of the PDFs, with `/` between folders. Nothing is fetched from another machine."""
    for written in (one.strip() for own in attachments for one in re.split(r"(?<!\\);|\n", own)):
        if link := _LOCAL_LINK.match(written):
            written = ":" + unquote(written[link.end() :])
        if "://" not in written[:10] and (found := _ATTACHMENT.fullmatch(written)):
            path = _ESCAPED.sub(lambda sign: sign[1] or sign[2], found[1]).replace("\\", "/")
            if "\0" not in path:
                yield re.sub("^/+", "/", path)


def places_of(name: str, library: Location) -> list[Location]:
    """Where an attachment may lie. Mendeley leaves out the first slash of a whole path."""
    if library.trail:
        return [Location(library.path, (*library.trail[:-1], *name.split("/")))]
    beside = os.path.join(library.folder.path, name)  # noqa: PTH118
    return [Location(os.path.normpath(path), ()) for path in (beside, f"/{name.lstrip('/')}")]


def _is_library(name: str, data: bytes) -> bool:
    if not is_json(name):
        return True
    sample = decode_text(data[:_SAMPLE_BYTES])
    return bool(_OF_CSL.search(sample)) and not _OF_A_SCAN.search(sample)


def _read(document: Document) -> FileResult:
    source = document.source
    try:
        data = open_file(document.location)
    except UnopenedError as error:
        unread = FileResult(source).give_up("unreadable", f"not read: {error}")
        return document.as_scan if is_json(source.name) else unread
    if not _is_library(source.name, data):
        return document.as_scan
    result = FileResult(source, hashlib.sha256(data).hexdigest())
    library = read_library(source.name, data)
    for fault in library.faults:
        result.report("bad-entry" if library.entries else "unreadable", fault)
    for entry in library.entries:
        if entry.fault:
            result.report("bad-entry", f"{entry.place}: {entry.fault}; it was left out")
        else:
            result.entries.append(entry)
            record = Scan("", "", entry.cited, 0, lacks_flags=True, kind=InputKind.LIBRARY)
            result.scans.append(replace(record, place=entry.place))
    return result
