"""Which descriptions are one work, and why."""

from bisect import bisect_left
from collections.abc import Mapping
from enum import StrEnum
from operator import attrgetter

from citegraph.model.base import Decision, Problem, Record
from citegraph.model.evidence import AbstractTopics, Notice, Question, Retraction
from citegraph.model.scans import Description, Scan

PAPER = -1
"""The position of a scan's own `paper`, as opposed to one of its references."""

ID_IN_DOUBT = " (id in doubt)"


class Place(Record, frozen=True, order=True):
    """Where a description stands: a scan's id, and a reference's position or `PAPER`."""

    scan: str
    position: int


Loose = Mapping[Place, Description]
"""References that stand in no scan. A place names their list, whose name is no scan's id."""


class Status(StrEnum):
    VERIFIED = "verified"
    FOUND_BY_TITLE = "found-by-title"
    NOT_FOUND = "not-found"
    AMBIGUOUS = "ambiguous"
    NOT_ASKED = "not-asked"

    @property
    def is_confirmed(self) -> bool:
        """Whether a registry or catalogue bears the work out."""
        return self in (Status.VERIFIED, Status.FOUND_BY_TITLE)


class AuthorsFrom(StrEnum):
    """On whose word a list of authors rests, the most trusted first."""

    REGISTRY = "registry"
    PAPER = "paper"  # the work's own scan or text, or the review's library
    CITER = "citer"


class ClearedRetraction(Record, frozen=True):
    """What a registry says of a work, and the user's decision that it no longer holds."""

    retraction: Retraction
    decision: Decision

    def __str__(self) -> str:
        return f'"{self.retraction}" was cleared by {self.decision.by}: {self.decision.why}'


class Work(Record, frozen=True):
    """One distinct work.

    `aliases` are other keys that find it, such as the key it had before it gained an id.
    `spellings` are the distinct titles as written. `source` names where the metadata came from.
    `more_authors` says that `authors` are known to be only the first few. `authors_from` is
    None with no authors, and in an older build.
    `retraction_checked` is the day on which its registries were asked whether it still stands, and
    `cited_everywhere_on` the day of its worldwide citation count; each is empty if there is none.
    If the `status` is ambiguous, `retraction` is that of the id, which may be another work's.
    """

    key: str
    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    arxiv_id: str = ""
    doi: str = ""
    other_dois: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    abstract: str = ""
    status: Status = Status.NOT_ASKED
    source: str = "scans"
    retraction: Retraction | None = None
    retraction_checked: str = ""
    cited_everywhere: int | None = None
    cited_everywhere_on: str = ""
    more_authors: bool = False
    notice: Notice | None = None
    cleared: ClearedRetraction | None = None
    abstract_topics: AbstractTopics | None = None
    authors_from: AuthorsFrom | None = None

    @property
    def is_retracted(self) -> bool:
        """Whether this very work is known to be retracted or withdrawn as a whole."""
        is_whole = self.retraction is not None and self.retraction.is_whole
        return is_whole and self.status is not Status.AMBIGUOUS

    @property
    def retraction_label(self) -> str | None:
        """The `retraction` as every view gives it, so that none can leave out the doubt."""
        if self.retraction is None:
            return None
        return self.retraction.value + (ID_IN_DOUBT if self.status is Status.AMBIGUOUS else "")


class Match(Record, frozen=True):
    """Why the description at `position` of a scan belongs to `work`. `score` runs from 0 to 1.

    `in_bibliography` says whether the citing paper's own reference list has it; None is unknown.
    """

    position: int
    work: str
    method: str
    score: float
    reason: str = ""
    in_bibliography: bool | None = None


class ScanMatches(Record, frozen=True):
    """`references` is parallel to the scan's own."""

    paper: Match
    references: tuple[Match, ...] = ()


class DoubtKind(StrEnum):
    DOUBTFUL_MERGE = "doubtful-merge"
    NEAR_MISS = "near-miss"
    ID_CONFLICT = "id-conflict"
    UNCONFIRMED_ID = "unconfirmed-id"


class Doubt(Record, frozen=True):
    """Two descriptions that a person should look at.

    `impact` is how far the other verdict would move the ranking; only its order matters.
    For an unconfirmed id, both places are the same and `candidate` is the registry's entry.
    """

    kind: DoubtKind
    first: Place
    second: Place
    score: float
    reason: str
    impact: float = 0.0
    candidate: Description | None = None


class RejectedId(Record, frozen=True):
    """An id that a scan gave and that was set aside. `names` is the title that it really has."""

    place: Place
    id: str
    reason: str
    names: str = ""


class Fix(Record, frozen=True):
    """The user's id or title for the work at these places. Ids may be in any spelling."""

    places: tuple[Place, ...]
    arxiv_id: str = ""
    doi: str = ""
    title: str = ""


class Constraints(Record, frozen=True):
    """The user's verdicts, which always win. They do not contradict each other.

    Each group of `same` is one work. In each pair of `different`, no place on one side shares a
    work with a place on the other.
    """

    same: tuple[tuple[Place, ...], ...] = ()
    different: tuple[tuple[tuple[Place, ...], tuple[Place, ...]], ...] = ()
    fixes: tuple[Fix, ...] = ()


class Identity(Record, frozen=True):
    """`works` by key and `matches` by scan id, both sorted. `doubts` has the weightiest first.

    `loose` has the matches of the references that stand in no scan.
    """

    works: dict[str, Work]
    matches: dict[str, ScanMatches]
    questions: tuple[Question, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    rejected_ids: tuple[RejectedId, ...] = ()
    problems: tuple[Problem, ...] = ()
    loose: dict[Place, Match] = {}  # noqa: RUF012


# --------------------------------------------------------------------------------------------------
# What stands at a place. A bad entry leaves a gap, so a position is not an index.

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
