"""Works that reference lists name and no scan does.

They are matched among themselves, so that the works of the scans stay as they are without them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.bibliographies.search import ids_of
from citegraph.identity import letters_of
from citegraph.model.bibliographies import ListEntry
from citegraph.model.identity import Identity, Loose, Place, Work

SOURCE = "bibliographies"
FEWEST_PAPERS = 2  # that must agree on a work with no id

Identify = Callable[[Loose], Identity]
"""Matches descriptions and looks them up, as a build does with its scans."""


class OpenEntry(NamedTuple):
    """An entry that names no known work, in the list of the scanned work `paper`."""

    paper: str
    entry: ListEntry


def find_new_works(entries: Sequence[OpenEntry], identify: Identify) -> dict[int, tuple[Work, str]]:
    """The work and the matching method of each entry that has one, by its index."""
    letters = [letters_of(entry.cited.title) for _, entry in entries]
    papers_with: dict[str, set[str]] = defaultdict(set)
    for title, (paper, _) in zip(letters, entries, strict=True):
        papers_with[title].add(paper)
    listed = {
        Place(paper, index): entry.cited
        for index, (title, (paper, entry)) in enumerate(zip(letters, entries, strict=True))
        if ids_of(entry.cited) or (title and len(papers_with[title]) >= FEWEST_PAPERS)
    }
    if not listed:
        return {}
    identity = identify(listed)
    matches = identity.loose.values()
    citers: dict[str, set[str]] = defaultdict(set)
    for match in matches:
        citers[match.work].add(entries[match.position].paper)
    works = {
        key: replace(work, source=SOURCE) if work.source == "scans" else work
        for key, work in identity.works.items()
        if key in citers and (work.arxiv_id or work.doi or len(citers[key]) >= FEWEST_PAPERS)
    }
    return {m.position: (works[m.work], m.method) for m in matches if m.work in works}
