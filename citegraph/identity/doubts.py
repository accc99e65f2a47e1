"""The decisions that a person should check, those that move the ranking most first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from citegraph.identity.claims import Claims
from citegraph.identity.clusters import Cluster, Method, Outcome
from citegraph.identity.linking import Linker, RecordPair
from citegraph.identity.records import Record
from citegraph.model.identity import PAPER, Doubt, DoubtKind

_SURE = 0.9
_EVEN = 0.55  # no pair that stays apart scores higher, and no merge lower
_ID_CONFLICT = 0.3
_ID_ALONE = 0.75
_MOST_DOUBTS = 1000


class Citers:
    """The distinct scanned works that cite some records."""

    def __init__(self, clusters: Sequence[Cluster]) -> None:
        self._paper_of = {
            place.scan: cluster.number
            for cluster in clusters
            for record in cluster.records
            for place, _, _ in record.mentions
            if place.position == PAPER
        }
        self._known: dict[Cluster, set[int]] = {}

    def of(self, records: Iterable[Record]) -> set[int]:
        places = [mention.place for record in records for mention in record.mentions]
        return {self._paper_of[place.scan] for place in places if place.position != PAPER}

    def of_cluster(self, cluster: Cluster) -> set[int]:
        if cluster not in self._known:
            self._known[cluster] = self.of(cluster.records) - {cluster.number}
        return self._known[cluster]


class _Case(NamedTuple):
    """`at_stake` are the records that a merge brought in."""

    kind: DoubtKind
    first: Record
    second: Record
    score: float
    reason: str
    at_stake: Sequence[Record] = ()


def find_doubts(
    linker: Linker, compared: Iterable[RecordPair], claims: Claims, citers: Citers
) -> tuple[Doubt, ...]:
    """One doubt for a pair of works, or for a pair of spellings within a work.

    Its impact is the number of citing papers at stake times the number that the merged work
    has, so that a change near the top of the ranking counts most.
    """
    found: dict[frozenset[object], Doubt] = {}
    for case in _kept_apart(linker, compared, claims):
        ours, theirs = linker.clusters[case.first], linker.clusters[case.second]
        if ours is not theirs and not ours.is_fenced_from(theirs):
            few, many = sorted((citers.of_cluster(ours), citers.of_cluster(theirs)), key=len)
            moved = len(few - many)
            found.setdefault(frozenset((ours, theirs)), _doubt(case, moved * (len(many) + moved)))
    for case in _merged(linker, claims):
        cluster = linker.clusters[case.first]
        vouched_for = not set(case.first.marks.same).isdisjoint(case.second.marks.same)
        if cluster is linker.clusters[case.second] and not vouched_for:
            total, moved = len(citers.of_cluster(cluster)), len(citers.of(case.at_stake))
            spellings = frozenset((cluster, case.first.title.letters, case.second.title.letters))
            found.setdefault(spellings, _doubt(case, max(min(moved, total - moved), 0) * total))
    ordered = sorted(
        found.values(), key=lambda d: (-d.impact, abs(d.score - _EVEN), d.first, d.second)
    )
    return tuple(ordered[:_MOST_DOUBTS])


def _kept_apart(linker: Linker, compared: Iterable[RecordPair], claims: Claims) -> Iterator[_Case]:
    for record, key, reason, rival in claims.rejections:
        if rival and (other := rival if rival.mentions else linker.clusters[rival].cited_record()):
            yield _Case(
                DoubtKind.ID_CONFLICT, record, other, _ID_CONFLICT, f"{key} is set aside: {reason}"
            )
    for first, second, verdict in linker.links(compared):
        if not verdict.score:
            continue
        ours, theirs = (cluster.cited_record(verdict.likeness) for cluster in (first, second))
        if not ours or not theirs:
            continue
        both_read = ours.is_scanned and theirs.is_scanned  # each under its own title
        if not (both_read and verdict.method is Method.RENAMED):
            kind = DoubtKind.ID_CONFLICT if verdict.method is Method.ID else DoubtKind.NEAR_MISS
            reason = verdict.reason
            if verdict.outcome is Outcome.SAME:
                reason += ", but one of them fits another work as well"
            yield _Case(kind, ours, theirs, min(verdict.score, _EVEN), reason)


def _merged(linker: Linker, claims: Claims) -> Iterator[_Case]:
    kind = DoubtKind.DOUBTFUL_MERGE
    for verdict, records, joiner, partner, _ in linker.clusters.merges:
        if verdict.score < _SURE and joiner and partner:
            yield _Case(kind, joiner, partner, verdict.score, verdict.reason, records)
    for record, usual, key in claims.loose:
        namesakes = claims.namesakes.get(record.title.letters, [record])
        yield _Case(kind, record, usual, _ID_ALONE, f"other titles, but both give {key}", namesakes)


def _doubt(case: _Case, impact: int) -> Doubt:
    first, second = case.first.mentions[0].place, case.second.mentions[0].place
    return Doubt(case.kind, first, second, case.score, case.reason, float(impact))
