"""Find the files, read each, and name what was read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from citegraph.model.base import Problem, Record
from citegraph.model.bibliographies import PaperText
from citegraph.model.scans import Calibration, InputFile, InputKind, PaperFile, Scan
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress, no_progress
from citegraph.reading.documents import read_documents
from citegraph.reading.file_names import FileKind, is_columns_file, is_own, kind_of
from citegraph.reading.files import read_file
from citegraph.reading.labels import label_files, name_scans
from citegraph.reading.papers.files import find_paper_files, paper_kind
from citegraph.reading.scans.calibrations import place_calibrations
from citegraph.reading.source import FileResult, Location, Source
from citegraph.reading.walk import Found, find_files, named_paths


class Reading(Record, frozen=True):
    """All that was read, with scans sorted by id. `passed_over` counts the files that gave nothing.

    `papers` lie beside scans and are still to be read. `texts` belong to papers with no scan.
    """

    scans: tuple[Scan, ...]
    files: tuple[InputFile, ...] = ()
    passed_over: int = 0
    problems: tuple[Problem, ...] = ()
    papers: tuple[PaperFile, ...] = ()
    calibrations: tuple[Calibration, ...] = ()
    texts: tuple[PaperText, ...] = ()


def read_scans(
    paths: Sequence[Path],
    *,
    progress: Progress = no_progress,
    workers: Workers = ONE_CORE,
) -> Reading:
    """Read every scan at or below `paths`, and the other files that count as records too.

    Bad input becomes a problem in the result. Only a path that does not exist raises UsageError.
    """
    files = find_files(paths)
    results = workers.map(
        lambda found: _without_outputs(list(_read(found))),
        files,
        lambda done: progress("Reading scans", done, len(files)),
    )
    outcomes: list[FileResult] = []
    places: dict[Source, Location] = {}
    for found, own in zip(files, results, strict=True):
        places.update((outcome.source, _locate(found, outcome.source)) for outcome in own)
        outcomes += own
    return _gather(read_documents(outcomes, places, named_paths(paths), progress, workers), places)


def _gather(outcomes: Sequence[FileResult], places: dict[Source, Location]) -> Reading:
    kept = [outcome for outcome in outcomes if not outcome.passed_over]
    others = (o.source.name for o in outcomes if o.passed_over and not o.calibrations)
    reading, placed = _named(kept, places)
    rated = [outcome for outcome in outcomes if outcome.calibrations]
    calibrations = [
        (replace(calibration, file=file), places[outcome.source])
        for file, outcome in zip(label_files([o.source for o in rated]), rated, strict=True)
        for calibration in outcome.calibrations
    ]
    calibrations.sort(key=lambda pair: pair[0].file)
    return replace(
        reading,
        passed_over=sum(
            not (is_own(name) or is_columns_file(name) or paper_kind(name)) for name in others
        ),
        calibrations=tuple(place_calibrations(calibrations, placed)) if calibrations else (),
    )


def _locate(found: Found, source: Source) -> Location:
    outer = len(found.source.above) + len(found.source.below)
    return Location(found.path, source.parts[outer:])


def _read(found: Found) -> Iterator[FileResult]:
    source = found.source
    kind = FileKind.SCAN if found.is_folder else kind_of(source.name, asked_for=source.asked_for)
    if kind is FileKind.OTHER or (
        found.fault and kind is FileKind.CANDIDATE and "." not in source.name
    ):
        yield FileResult(source)
    elif found.fault:
        yield FileResult(source).give_up("unreadable", found.fault)
    else:
        try:
            with open(found.path, "rb") as stream:  # noqa: PTH123 - a Path costs as much as a read
                yield from read_file(source, stream, os.fstat(stream.fileno()).st_size)
        except OSError as error:
            yield FileResult(source).give_up("unreadable", f"cannot be read: {error.strerror}")


def _without_outputs(members: list[FileResult]) -> list[FileResult]:
    """Leave out the files of builds and reports. In an archive, their list may come after them."""
    outputs = {(*m.source.below[:-1], name) for m in members for name in m.outputs}
    return [member for member in members if member.source.below not in outputs]


def _named(
    outcomes: list[FileResult], places: dict[Source, Location]
) -> tuple[Reading, list[tuple[Scan, Location]]]:
    labels = label_files([outcome.source for outcome in outcomes])
    by_file = sorted(zip(labels, outcomes, strict=True), key=lambda pair: pair[0])
    for file, outcome in by_file:
        _name_after_file(outcome, file)
    placed = [(file, scan) for file, outcome in by_file for scan in outcome.scans]
    ids = name_scans(scan for _, scan in placed)
    scans = [
        replace(scan, id=id_, file=file) for id_, (file, scan) in zip(ids, placed, strict=True)
    ]
    place_of = {file: places[read.source] for file, read in by_file}
    located = [(scan, place_of[scan.file]) for scan in scans if scan.kind is InputKind.SCAN]
    id_in = {scan.file: scan.id for scan in scans}
    reading = Reading(
        scans=tuple(sorted(scans, key=lambda scan: scan.id)),
        files=tuple(InputFile(file, read.sha256, len(read.scans)) for file, read in by_file),
        papers=find_paper_files(located, places.values()),
        texts=tuple(
            PaperText(file, read.sha256, (id_in[file],), read.reference_list)
            for file, read in by_file
            if read.reference_list
        ),
        problems=tuple(
            replace(problem, file=file) for file, read in by_file for problem in read.all_problems()
        ),
    )
    return reading, located


def _name_after_file(outcome: FileResult, file: str) -> None:
    """Keep a paper with no title and no id under the name of its file."""
    for at, scan in enumerate(outcome.scans):
        paper = scan.paper
        if scan.kind is InputKind.PAPER and not (paper.title or paper.arxiv_id or paper.doi):
            outcome.scans[at] = replace(scan, paper=replace(paper, title=file, doubtful_text=file))
