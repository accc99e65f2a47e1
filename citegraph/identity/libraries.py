"""The entries of the user's libraries in matching.

They are matched as loose references, so their ids are claims like any other. They are then taken
out again, so they never count as citations.
"""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from citegraph.model.base import Problem, Severity
from citegraph.model.evidence import Evidence, RegistryEntry
from citegraph.model.identity import Constraints, Identity, Loose, Place, Work
from citegraph.model.libraries import LIBRARY
from citegraph.model.places import match_at
from citegraph.model.scans import Scan

_LIST = "(library)"  # no scan's id has brackets


def library_entries(evidence: Evidence) -> dict[Place, RegistryEntry]:
    entries = sorted(set(evidence.library_entries.values()), key=repr)
    return {Place(_LIST, number): entry for number, entry in enumerate(entries)}


def without_library(
    found: Identity,
    library: Mapping[Place, RegistryEntry],
    scans: Mapping[str, Scan],
    loose: Loose,
    constraints: Constraints,
) -> Identity:
    """The works that the other references name, with what the library says of them."""
    described = {found.loose[place].work: entry for place, entry in library.items()}
    written: dict[str, set[str]] = defaultdict(set)
    for name, own in found.matches.items():
        descriptions = (scans[name].paper, *(one.cited for one in scans[name].references))
        for match, description in zip((own.paper, *own.references), descriptions, strict=True):
            written[match.work].add(description.title)
    for place, description in loose.items():
        written[found.loose[place].work].add(description.title)
    retitled = (place for fix in constraints.fixes if fix.title for place in fix.places)
    keys = {match_at(found.matches, place).work for place in retitled}
    titles = {key: found.works[key].title for key in keys}
    set_aside = [
        Problem(
            LIBRARY,
            "rejected-id",
            f'"{library[one.place].title}": {one.id} is set aside: {one.reason}.',
            Severity.NOTICE,
        )
        for one in found.rejected_ids
        if one.place in library
    ]
    return replace(
        found,
        works={
            key: _described(work, described.get(key), written[key], titles.get(key, ""))
            for key, work in found.works.items()
            if key in written
        },
        loose={place: found.loose[place] for place in loose},
        doubts=tuple(one for one in found.doubts if _LIST not in (one.first.scan, one.second.scan)),
        rejected_ids=tuple(one for one in found.rejected_ids if one.place not in library),
        problems=(*found.problems, *set_aside),
    )


def _described(work: Work, entry: RegistryEntry | None, written: set[str], title: str) -> Work:
    """A library's details come after a registry's and a `title` that the user set."""
    if entry is None:
        return work
    work = replace(work, spellings=tuple(sorted(written - {""})))
    if work.source != "scans":
        return work
    return replace(
        work,
        title=title or entry.title,
        authors=entry.authors or work.authors,
        year=work.year if work.arxiv_id else entry.year or work.year,
        venue=entry.venue or work.venue,
        source=LIBRARY,
    )
