"""How a registry's answer is written in the lock file and in the cache.

Users keep these files between releases, so the JSON keys are stated here and never change, even
if a field of the model is renamed.
"""

from collections.abc import Iterable

from msgspec import Struct, field

from citegraph.model.bibliographies import ListEntry, Origin, ReferenceList
from citegraph.model.evidence import AbstractTopics, Notice, RegistryEntry, Retraction
from citegraph.model.scans import Description
from citegraph.resolve.queries import Entries


class StoredList(Struct, frozen=True, omit_defaults=True, gc=False):
    """A reference list from Semantic Scholar. Each entry is a title, an arXiv id and a DOI.

    `scraps` are the texts that it could not tie to any paper.
    """

    entries: tuple[tuple[str, str, str], ...] = field(default=(), name="entries")
    fault: str = field(default="", name="fault")
    scraps: tuple[str, ...] = field(default=(), name="scraps")


class StoredEntry(Struct, frozen=True, omit_defaults=True, gc=False):
    source: str = field(name="source")
    title: str = field(name="title")
    authors: tuple[str, ...] = field(default=(), name="authors")
    year: int | None = field(default=None, name="year")
    venue: str = field(default="", name="venue")
    arxiv_id: str = field(default="", name="arxiv_id")
    doi: str = field(default="", name="doi")
    related_dois: tuple[str, ...] = field(default=(), name="related_dois")
    earlier_titles: tuple[str, ...] = field(default=(), name="earlier_titles")
    abstract: str = field(default="", name="abstract")
    retraction: Retraction | None = field(default=None, name="retraction")
    version: int = field(default=0, name="version")
    citations: int | None = field(default=None, name="citations")
    references: StoredList | None = field(default=None, name="references")
    notice: Notice | None = field(default=None, name="notice")
    abstract_topics: AbstractTopics | None = field(default=None, name="abstract_topics")
    more_authors: bool = field(default=False, name="more_authors")


StoredEntries = tuple[StoredEntry, ...]
_PLAIN_FIELDS = [name for name in StoredEntry.__struct_fields__ if name != "references"]


def to_stored(entries: Iterable[RegistryEntry]) -> StoredEntries:
    return tuple(
        StoredEntry(
            **{name: getattr(entry, name) for name in _PLAIN_FIELDS},
            references=list_to_stored(entry.references) if entry.references else None,
        )
        for entry in entries
    )


def from_stored(entries: StoredEntries) -> Entries:
    return tuple(
        RegistryEntry(
            **{name: getattr(entry, name) for name in _PLAIN_FIELDS},
            references=list_from_stored(entry.references) if entry.references else None,
        )
        for entry in entries
    )


def list_to_stored(listed: ReferenceList) -> StoredList:
    cited = [entry.cited for entry in listed.entries if entry.is_read]
    scraps = tuple(entry.text for entry in listed.entries if not entry.is_read)
    return StoredList(tuple((c.title, c.arxiv_id, c.doi) for c in cited), listed.fault, scraps)


def list_from_stored(stored: StoredList) -> ReferenceList:
    entries = tuple(
        ListEntry(title, Description(title, arxiv_id=arxiv_id, doi=doi))
        for title, arxiv_id, doi in stored.entries
    )
    entries += tuple(ListEntry(text, Description("")) for text in stored.scraps)
    return ReferenceList(entries, stored.fault, Origin.SEMANTIC_SCHOLAR)
