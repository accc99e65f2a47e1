"""What stands at a place. A bad entry leaves a gap, so a position is not an index."""

from bisect import bisect_left
from collections.abc import Mapping
from operator import attrgetter

from citegraph.model.identity import PAPER, Match, Place, ScanMatches
from citegraph.model.scans import Description, Scan

_POSITION = attrgetter("position")


def written_at(scans: Mapping[str, Scan], place: Place) -> Description:
    scan = scans[place.scan]
    if place.position == PAPER:
        return scan.paper
    return scan.references[bisect_left(scan.references, place.position, key=_POSITION)].cited


def match_at(matches: Mapping[str, ScanMatches], place: Place) -> Match:
    found = matches[place.scan]
    if place.position == PAPER:
        return found.paper
    return found.references[bisect_left(found.references, place.position, key=_POSITION)]


def names_file(name: str, file: str) -> bool:
    """Whether a path that someone typed means this file, or the folder that it lies in.

    Folders above or below the one that the build was given may be left out.
    """
    name = name.replace("\\", "/").strip("/")
    folder = file.rpartition("/")[0]
    ends_with_name = any(f"/{part}".endswith(f"/{name}") for part in (file, folder))
    from_above = bool(folder) and name.endswith((f"/{file}", f"/{folder}"))
    return bool(name) and (ends_with_name or from_above)
