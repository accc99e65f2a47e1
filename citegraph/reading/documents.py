"""Which files that hold no scan are read as a review's papers, tables or libraries.

A folder that holds a scan is read only for its scans, so that the notes and downloads of a survey
change nothing. Its other files count when they are named, and so do all in a folder with no scan.
A table that has its TABLE.yaml always counts.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from citegraph.model.scans import InputKind
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.file_names import FileKind, document_kind, is_own, kind_of
from citegraph.reading.joining import attach_pdfs, complete_rows, resolve_labels
from citegraph.reading.libraries.records import read_review_libraries
from citegraph.reading.papers.files import paper_kind
from citegraph.reading.papers.records import read_citing_papers
from citegraph.reading.source import Document, FileResult, Location, Source
from citegraph.reading.tables.records import has_columns_file, read_tables

Parts = tuple[str, ...]
Reader = Callable[[Sequence[Document], Progress, Workers], list[FileResult]]
"""Gives one result for each document, in order."""

# Tables come first, so that one whose columns are unknown stops the build at once.
_READERS: Mapping[InputKind, Reader] = {
    InputKind.TABLE: read_tables,
    InputKind.LIBRARY: read_review_libraries,
    InputKind.PAPER: read_citing_papers,
}


def read_documents(
    results: Sequence[FileResult],
    places: dict[Source, Location],
    named: Sequence[Parts],
    progress: Progress,
    workers: Workers,
) -> list[FileResult]:
    """`results` of the search for scans, with those of the documents that count in their place.

    `named` holds the way to each of the user's paths. `places` gains the PDFs that lie elsewhere
    and that a library leads to.
    """
    wanted = list(_wanted(results, places, named))
    read: dict[Source, FileResult] = {}
    for kind, reader in _READERS.items():
        if own := [one for one in wanted if document_kind(one.source.name) is kind]:
            read.update((result.source, result) for result in reader(own, progress, workers))
    if not read:
        return list(results)
    attach_pdfs(read, places, progress, workers)
    # An archive of papers is not at fault for holding no scan.
    useful = {places[source].path for source in read if read[source].scans}
    searched = {result.source for result in results}
    outcomes = [
        read.get(result.source, result)
        for result in results
        if places[result.source].trail
        or result.source in read
        or places[result.source].path not in useful
        or any(problem.kind != "not-a-scan" for problem in result.problems)
    ]
    outcomes += [result for source, result in read.items() if source not in searched]
    resolve_labels(outcomes)
    complete_rows(outcomes)
    return outcomes


def _wanted(
    results: Sequence[FileResult], places: Mapping[Source, Location], named: Sequence[Parts]
) -> Iterator[Document]:
    others = [r for r in results if not r.scans and document_kind(r.source.name)]
    if not others:
        return
    scans = [r.source for r in results if r.scans or kind_of(r.source.name) is FileKind.SCAN]
    with_scans = {way for source in scans for way in _ways_to(source)}
    without_scans = set(named) - with_scans
    beside_scans = {source.parts[:-1] for source in scans}
    seen = set(places.values())
    for result in others:
        source = result.source
        is_text_of_scan = paper_kind(source.name) and source.parts[:-1] in beside_scans
        is_in_review = not (without_scans.isdisjoint(_ways_to(source)) or is_own(source.name))
        is_named = source.asked_for or is_in_review
        is_table = document_kind(source.name) is InputKind.TABLE
        is_described = is_table and has_columns_file(places[source], seen)
        if is_described or (is_named and not is_text_of_scan):
            yield Document(source, places[source], result)


def _ways_to(source: Source) -> Iterator[Parts]:
    """The file, and each folder and archive that it lies in."""
    parts = source.parts
    return (parts[:end] for end in range(len(parts) + 1))
