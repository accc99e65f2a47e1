"""The decisions that a person should check, those that move the ranking most first."""

from collections.abc import Iterable, Iterator
from functools import cache

from citegraph.identity.claims import Rejection
from citegraph.identity.clusters import Cluster, Method, Outcome
from citegraph.identity.linking import Linker, RecordPair
from citegraph.identity.records import Record
from citegraph.model.identity import PAPER, Doubt, DoubtKind

_SURE = 0.9
_MOST_DOUBTS = 1000


class Citers:
    """The distinct scanned works that cite some records."""

    def __init__(self, clusters: Iterable[Cluster]) -> None:
        self._paper_of = {
            place.scan: cluster.number
            for cluster in clusters
            for record in cluster.records
            for place, _, _ in record.mentions
            if place.position == PAPER
        }
        self.of_cluster = cache(lambda cluster: self.of(cluster.records) - {cluster.number})

    def of(self, records: Iterable[Record]) -> set[int]:
        places = (mention.place for record in records for mention in record.mentions)
        return {self._paper_of[place.scan] for place in places if place.position != PAPER}


def find_doubts(
    linker: Linker, compared: Iterable[RecordPair], rejections: Iterable[Rejection], citers: Citers
) -> tuple[Doubt, ...]:
    """One doubt for a pair of works, or for a pair of spellings within a work."""
    found: dict[frozenset[Cluster | Record], Doubt] = {}
    for kind, first, second, score, reason in _kept_apart(linker, compared, rejections):
        ours, theirs = linker.clusters[first], linker.clusters[second]
        if ours is not theirs and not ours.is_fenced_from(theirs):
            few, many = sorted((citers.of_cluster(ours), citers.of_cluster(theirs)), key=len)
            gained = len(few - many)
            doubt = _doubt(kind, first, second, score, reason, _impact(gained, len(many) + gained))
            found.setdefault(frozenset((ours, theirs)), doubt)
    for verdict, records, joiner, partner, _ in linker.clusters.merges:
        if verdict.score < _SURE and joiner and partner and not _vouched_for(joiner, partner):
            total = len(citers.of_cluster(linker.clusters[joiner]))
            moved = len(citers.of(records))
            impact = _impact(min(moved, max(total - moved, 0)), total)
            doubt = _doubt(
                DoubtKind.DOUBTFUL_MERGE, joiner, partner, verdict.score, verdict.reason, impact
            )
            found.setdefault(frozenset((joiner, partner)), doubt)
    ordered = sorted(
        found.values(), key=lambda d: (-d.impact, abs(d.score - 0.55), d.first, d.second)
    )
    return tuple(ordered[:_MOST_DOUBTS])


def _kept_apart(
    linker: Linker, compared: Iterable[RecordPair], rejections: Iterable[Rejection]
) -> Iterator[tuple[DoubtKind, Record, Record, float, str]]:
    for record, key, reason, rival in rejections:
        if rival and (other := rival if rival.mentions else linker.clusters[rival].cited_record()):
            yield DoubtKind.ID_CONFLICT, record, other, 0.3, f"{key} is set aside: {reason}"
    for first, second, verdict in linker.links(compared, *Outcome):
        if verdict.score > 0:
            ours, theirs = (cluster.cited_record(verdict.likeness) for cluster in (first, second))
            if ours and theirs:
                kind = DoubtKind.ID_CONFLICT if verdict.method is Method.ID else DoubtKind.NEAR_MISS
                torn = ", but one of them fits another work as well" * (
                    verdict.outcome is Outcome.SAME
                )
                yield kind, ours, theirs, min(verdict.score, 0.55), verdict.reason + torn


def _vouched_for(first: Record, second: Record) -> bool:
    return not set(first.marks.same).isdisjoint(second.marks.same)


def _impact(moved: int, total: int) -> float:
    """The citing papers at stake, weighted by how high the merged work would rank."""
    return float(moved * total)


def _doubt(
    kind: DoubtKind, first: Record, second: Record, score: float, reason: str, impact: float
) -> Doubt:
    return Doubt(kind, first.mentions[0].place, second.mentions[0].place, score, reason, impact)
