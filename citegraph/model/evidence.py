"""What identity wants to know, and what registries and catalogues answered."""

from enum import StrEnum

from citegraph.model.base import Problem, Record
from citegraph.model.bibliographies import ReferenceList
from citegraph.model.scans import Description


class Retraction(StrEnum):
    """What a publisher or an author has done to a work since it appeared, the gravest first."""

    RETRACTED = "retracted"
    WITHDRAWN = "withdrawn"
    PARTIAL = "partial retraction"
    CONCERN = "expression of concern"

    @property
    def is_whole(self) -> bool:
        """Whether the work no longer stands at all."""
        return self in (Retraction.RETRACTED, Retraction.WITHDRAWN)

    @property
    def order(self) -> int:
        return list(Retraction).index(self)


class Notice(Record, frozen=True, order=True):
    """The notice that announced a `Retraction`. The date may lack its day or month, or be empty."""

    date: str = ""
    doi: str = ""


AbstractTopics = tuple[tuple[str, int], ...]
"""The points that an abstract gave to each topic. A lock keeps them in place of its text."""


class Question(Record, frozen=True):
    """One work to look up.

    `ids` are the valid keys (`arxiv:…`, `doi:…`) claimed for it. `descriptions` has one entry
    for each distinct title, the best first. `citers` sets the order of asking. Only for a work
    that is `scanned` is the reference list fetched. With `all_versions`, an arXiv id is answered
    with one entry for each version.
    `written` are its references as the scans wrote them, by which a lock or cache is searched for
    a title that was read otherwise when it was stored.
    """

    ids: tuple[str, ...]
    descriptions: tuple[Description, ...]
    citers: int = 0
    scanned: bool = False
    all_versions: bool = False
    written: tuple[Description, ...] = ()


MOST_AUTHORS = 100
"""An entry keeps no more names than this."""


class RegistryEntry(Record, frozen=True):
    """A work as a registry or catalogue describes it. Ids are bare and normalised.

    `doi` is never an arXiv DOI: beside an `arxiv_id` it is the journal's. `version` is the arXiv
    version described, or 0 if that is unknown. Only Semantic Scholar gives `citations` and
    `references`, and its entries take no part in matching.
    """

    source: str
    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    arxiv_id: str = ""
    doi: str = ""
    related_dois: tuple[str, ...] = ()
    earlier_titles: tuple[str, ...] = ()
    abstract: str = ""
    retraction: Retraction | None = None
    version: int = 0
    citations: int | None = None
    references: ReferenceList | None = None
    notice: Notice | None = None
    abstract_topics: AbstractTopics | None = None
    more_authors: bool = False

    @property
    def description(self) -> Description:
        return Description(self.title, self.authors, self.year, self.venue, self.arxiv_id, self.doi)


class Lookup(Record, frozen=True):
    """The answer to one id or title.

    `complete` means that every registry that could know was asked. Only then does an empty
    answer mean "not found"; absence from a catalogue proves nothing. `asked` is the day of the
    oldest answer that it rests on, as in 2026-03-31, and is empty if no day is known.
    """

    entries: tuple[RegistryEntry, ...] = ()
    complete: bool = False
    asked: str = ""


class RetractionCheck(Record, frozen=True):
    """Whether the work with one id still stood on the day it was `asked` about.

    Unless the id is `listed` by a registry that records retractions, the check shows nothing.
    """

    asked: str
    retraction: Retraction | None = None
    listed: bool = True
    notice: Notice | None = None


class WorldCount(Record, frozen=True):
    """How many papers anywhere cite a work, by Semantic Scholar. None if it lacks the work."""

    asked: str
    citations: int | None = None


class Evidence(Record, frozen=True):
    """`by_title` holds candidates by `text.titles.title_key`, and all else is by id key.

    Absent means not asked. `library_entries` are the entries of the user's libraries that
    describe a cited work. They are no registry's word, and their ids are only claims.
    In a stored build each part is a mapping that cannot be changed, and is read when it is used.
    """

    by_id: dict[str, Lookup] = {}  # noqa: RUF012
    by_title: dict[str, Lookup] = {}  # noqa: RUF012
    retraction_checks: dict[str, RetractionCheck] = {}  # noqa: RUF012
    world_counts: dict[str, WorldCount] = {}  # noqa: RUF012
    reference_lists: dict[str, ReferenceList] = {}  # noqa: RUF012
    library_entries: dict[str, RegistryEntry] = {}  # noqa: RUF012

    def __or__(self, other: "Evidence") -> "Evidence":
        """The answers of both. Where both have one, that of `other` is kept."""
        parts = self.__struct_fields__
        return Evidence(*({**getattr(self, part), **getattr(other, part)} for part in parts))

    def in_key_order(self) -> "Evidence":
        parts = (getattr(self, part) for part in self.__struct_fields__)
        return Evidence(*(dict(sorted(part.items())) for part in parts))


class Resolution(Record, frozen=True):
    """`notes` tell the user about this run (no network, time ran out) and are never stored.

    `unanswered` counts the works that a registry was to be asked about, and could not be.
    """

    evidence: Evidence
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    unanswered: int = 0
