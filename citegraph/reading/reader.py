"""Find the files, read each, and name what was read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from citegraph.model.scans import InputFile, Reading, Scan
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress, no_progress
from citegraph.reading.file_names import FileKind, is_own, kind_of
from citegraph.reading.files import read_file
from citegraph.reading.labels import label_files, name_scans
from citegraph.reading.papers.files import Location, find_paper_files, paper_kind
from citegraph.reading.scans.calibrations import place_calibrations
from citegraph.reading.source import FileResult, Source
from citegraph.reading.walk import Found, find_files


def read_scans(
    paths: Sequence[Path],
    *,
    progress: Progress = no_progress,
    workers: Workers = ONE_CORE,
) -> Reading:
    """Read every scan at or below `paths`.

    Bad input becomes a problem in the result. Only a path that does not exist raises UsageError.
    """
    files = find_files(paths)
    results = workers.map(
        lambda found: _without_outputs(list(_read(found))),
        files,
        lambda done: progress("Reading scans", done, len(files)),
    )
    return _gather(files, results)


def _gather(files: Sequence[Found], results: Sequence[list[FileResult]]) -> Reading:
    outcomes: list[FileResult] = []
    places: dict[Source, Location] = {}
    for found, own in zip(files, results, strict=True):
        places.update((outcome.source, _locate(found, outcome.source)) for outcome in own)
        outcomes += own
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
        passed_over=sum(not (is_own(name) or paper_kind(name)) for name in others),
        calibrations=tuple(place_calibrations(calibrations, placed)) if calibrations else (),
    )


def _locate(found: Found, source: Source) -> Location:
    outer = len(found.source.above) + len(found.source.below)
    return Location(found.path, (*source.above, *source.below)[outer:])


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
    placed = [(file, scan) for file, outcome in by_file for scan in outcome.scans]
    ids = name_scans(scan for _, scan in placed)
    scans = [
        replace(scan, id=id_, file=file) for id_, (file, scan) in zip(ids, placed, strict=True)
    ]
    place_of = {file: places[read.source] for file, read in by_file}
    located = [(scan, place_of[scan.file]) for scan in scans]
    reading = Reading(
        scans=tuple(sorted(scans, key=lambda scan: scan.id)),
        files=tuple(InputFile(file, read.sha256, len(read.scans)) for file, read in by_file),
        papers=find_paper_files(located, places.values()),
        problems=tuple(
            replace(problem, file=file) for file, read in by_file for problem in read.all_problems()
        ),
    )
    return reading, located
