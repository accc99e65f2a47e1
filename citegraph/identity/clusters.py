"""Groups of records that are taken for one work, and the reason for each merge."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from itertools import islice
from typing import NamedTuple, Never

from citegraph.identity.likeness import Likeness
from citegraph.identity.records import Record
from citegraph.identity.title_parts import Title
from citegraph.identity.venues import Outlet, issuer_of, outlet_of

# A cluster is compared by a few of its titles and author lists, so that the cost stays flat.
_MOST_VARIANTS = 8
_MOST_SEARCHED = 100
_MOST_SPELLINGS = 2
_NONE: frozenset[Never] = frozenset()


class Method(StrEnum):
    """How a reference came to its work. These words appear in `references.csv`."""

    OVERRIDE = "override"
    ID = "id"
    EXACT_TITLE = "exact-title"
    SPELLING = "spelling"
    SHORTENED = "shortened-title"
    RENAMED = "renamed"
    AMBIGUOUS = "ambiguous"
    UNMATCHED = "unmatched"


class Outcome(Enum):
    SAME = auto()
    UNSURE = auto()  # kept apart, and shown for review
    DIFFERENT = auto()  # no third record may join the two
    UNRELATED = auto()


class Verdict(NamedTuple):
    """Of rival `SAME` verdicts, the one with the highest `rank` is taken first."""

    outcome: Outcome
    reason: str = ""
    score: float = 0.0
    method: Method = Method.UNMATCHED
    rank: int = 0
    likeness: Likeness | None = None


class Cluster:
    """What its records say between them. `ids` are grouped by who issued them."""

    __slots__ = (
        "appearances", "bylines", "entries", "fences", "ids", "is_scanned", "number", "outlets",
        "records", "titles", "years",
    )  # fmt: skip

    def __init__(self, record: Record) -> None:
        self.number = record.number
        self.records = [record]
        self.is_scanned = record.is_scanned
        self.entries: tuple[Record, ...] = (record,) if record.entry else ()
        self.titles = {title.form: title for title in record.titles if title.text}
        self.bylines: tuple[tuple[str, ...], ...] = (record.authors,) if record.authors else ()
        self.years = record.years
        fences = record.marks.different
        self.fences = frozenset(fences) if fences else _NONE
        outlet = outlet_of(record.venue)
        self.outlets = frozenset([outlet]) if outlet else _NONE
        self.appearances = frozenset((y, outlet) for y in record.years) if outlet else _NONE
        self.ids: dict[str, set[str]] = {}
        for key in record.ids:
            issuer = issuer_of(key, outlet if len(record.ids) == 1 else Outlet.UNKNOWN)
            self.ids.setdefault(issuer, set()).add(key)

    def absorb(self, other: "Cluster", *, misspelt: bool) -> None:
        """A misspelt title is of little use in later comparisons."""
        self.records += other.records
        self.is_scanned |= other.is_scanned
        self.entries += other.entries
        for form, title in other.titles.items():
            if len(self.titles) < (_MOST_SPELLINGS if misspelt else _MOST_VARIANTS):
                self.titles.setdefault(form, title)
        if other.bylines:
            bylines = dict.fromkeys(self.bylines + other.bylines)
            self.bylines = tuple(sorted(bylines, key=len, reverse=True)[:_MOST_VARIANTS])
        self.years = tuple({*self.years, *other.years})
        self.fences |= other.fences
        self.outlets |= other.outlets
        self.appearances |= other.appearances
        for issuer, keys in other.ids.items():
            self.ids.setdefault(issuer, set()).update(keys)

    def is_fenced_from(self, other: "Cluster") -> bool:
        """Whether the user called the two different."""
        return any((number, 1 - side) in other.fences for number, side in self.fences)

    def attestation(self) -> int:
        """How many references and registry entries name its authors, counted up to a few."""
        signed = islice((record for record in self.records if record.authors), _MOST_VARIANTS)
        return sum(len(record.mentions) or 2 for record in signed)

    def cited_records(self) -> list[Record]:
        return [r for r in self.records if r.mentions] if self.entries else self.records

    def holds(self, title: Title) -> bool:
        return title.form in self.titles

    def cited_record(self, likeness: Likeness | None = None) -> Record | None:
        """A record from the scans, if possible one whose title was compared."""
        if likeness:
            for record in islice(self.records, _MOST_SEARCHED):
                if record.mentions and record.title in (likeness.shorter, likeness.longer):
                    return record
        return next((record for record in self.records if record.mentions), None)


class Merge(NamedTuple):
    """`records` joined the cluster of `partner`, whose title was `title`."""

    verdict: Verdict
    records: tuple[Record, ...]
    joiner: Record | None
    partner: Record | None
    title: str


class Clusters:
    """Every record's present cluster, and the merges that led there."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._of = {record: Cluster(record) for record in records}
        self.merges: list[Merge] = []

    def __getitem__(self, record: Record) -> Cluster:
        return self._of[record]

    def of(self, records: Iterable[Record]) -> list[Cluster]:
        return list(dict.fromkeys(map(self._of.__getitem__, records)))

    def apart(self, pairs: Iterable[tuple[Record, Record]]) -> list[tuple[Cluster, Cluster]]:
        """The distinct pairs of clusters that these pairs of records are in."""
        both = ((self._of[one], self._of[other]) for one, other in pairs)
        return list(
            {(a, b) if a.number < b.number else (b, a): None for a, b in both if a is not b}
        )

    def merge(self, first: Cluster, second: Cluster, verdict: Verdict) -> None:
        """The less well attested cluster joins the other, so the verdict explains its records."""
        joining, staying = sorted((first, second), key=_standing)
        likeness = verdict.likeness
        compared = (likeness.longer, likeness.shorter) if likeness else staying.titles.values()
        title = next((title.text for title in compared if staying.holds(title)), "")
        joiner, partner = joining.cited_record(likeness), staying.cited_record(likeness)
        self.merges.append(Merge(verdict, tuple(joining.records), joiner, partner, title))
        staying.absorb(joining, misspelt=verdict.method is Method.SPELLING)
        self._of.update(dict.fromkeys(joining.records, staying))


def _standing(cluster: Cluster) -> tuple[bool, bool, int, int, int]:
    length = max((len(title.words) for title in cluster.titles.values()), default=0)
    return bool(cluster.entries), bool(cluster.ids), len(cluster.records), length, -cluster.number
