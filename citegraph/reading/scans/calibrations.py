"""A calibration.json: a second rating of the checklist of the scan that lies beside it."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from citegraph.model.base import Severity
from citegraph.model.measures import UNUSED_RATING
from citegraph.model.scans import Calibration, Scan
from citegraph.reading.scans.checklist import read_checklist
from citegraph.reading.scans.values import Note, Trail, squash, text
from citegraph.reading.source import Location

_WRAPPER, _CHECKLIST, _SLUG = "calibration", "opuschecklist", "paperslug"
SIGNS_OF_CALIBRATION = frozenset({"agreementrate", _CHECKLIST, _WRAPPER})


def read_calibration(value: dict[str, Any], notes: list[Note]) -> Calibration | None:
    """None if the record holds no rating. Its faults are only notices, as its paper has a scan."""
    trail: Trail = ()
    names = {squash(name): name for name in value}
    if SIGNS_OF_CALIBRATION.isdisjoint(names):
        return None
    slug = text(value.get(names.get(_SLUG, "")))
    if isinstance(inner := value.get(names.get(_WRAPPER, "")), dict) and _CHECKLIST not in names:
        trail, value, names = (names[_WRAPPER],), inner, {squash(name): name for name in inner}
        slug = text(value.get(names.get(_SLUG, ""))) or slug
    name = names.get(_CHECKLIST) or names.get("checklist", "")
    faults: list[Note] = []
    answers = read_checklist(value.get(name), faults, (*trail, name))
    if not answers and not faults:
        faults.append(Note(trail, "", "this second rating has no `opus_checklist` with answers"))
    notes += [Note(f.trail, UNUSED_RATING, f.cause, Severity.NOTICE) for f in faults]
    rater = "opus" if _CHECKLIST in names else "calibration"
    return Calibration(tuple(answers), slug, rater=rater) if answers else None


def place_calibrations(
    calibrations: Iterable[tuple[Calibration, Location]], scans: Iterable[tuple[Scan, Location]]
) -> Iterator[Calibration]:
    """Give each the scans in its own folder, or else those in the folder that it names."""
    beside: dict[Location, list[str]] = {}
    named: dict[str, list[str]] = {}
    for scan, place in scans:
        beside.setdefault(place.folder, []).append(scan.id)
        named.setdefault(PurePosixPath(scan.file).parent.name, []).append(scan.id)
    for calibration, place in calibrations:
        by_name = named.get(calibration.slug, []) if calibration.slug else []
        yield replace(calibration, scans=tuple(beside.get(place.folder) or by_name))
