"""The decisions that a person should check, those that move the ranking most first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from citegraph.identity.clusters import Cluster, Method, Ruling
from citegraph.identity.merging import Link, Merger, RecordPair
from citegraph.identity.records import Mention, WorkRecord
from citegraph.identity.supplied_ids import SuppliedIds
from citegraph.model.identity import PAPER, Doubt, DoubtKind
from citegraph.model.scans import Description
from citegraph.text.markup import plain_text

_SURE = 0.9
_UNDECIDED = 0.55  # no pair that stays apart scores higher, and no merge lower
_ID_CONFLICT = 0.3
_LIKELY = 0.4
_ID_ALONE = 0.75
_MOST_DOUBTS = 1000
_JOINED = "two scanned papers with different titles, of which only one counts"


class Citers:
    """The distinct scanned works, and lists of loose references, that cite some records."""

    def __init__(self, clusters: Sequence[Cluster]) -> None:
        self._paper_of = {
            place.scan: cluster.number
            for cluster in clusters
            if cluster.is_scanned
            for record in cluster.records
            for place, _, _ in record.mentions
            if place.position == PAPER
        }
        self._known: dict[Cluster, set[int | str]] = {}

    def of(self, records: Iterable[WorkRecord]) -> set[int | str]:
        places = [mention.place for record in records for mention in record.mentions]
        return {self._paper_of.get(p.scan, p.scan) for p in places if p.position != PAPER}

    def of_cluster(self, cluster: Cluster) -> set[int | str]:
        if cluster not in self._known:
            self._known[cluster] = self.of(cluster.records) - {cluster.number}
        return self._known[cluster]


class _Case(NamedTuple):
    """`at_stake` are the records that a merge brought in."""

    kind: DoubtKind
    first: WorkRecord
    second: WorkRecord
    score: float
    reason: str
    at_stake: Sequence[WorkRecord] = ()


class JoinedPapers(NamedTuple):
    """Two scans with different titles that were taken for one paper."""

    first: Mention
    second: Mention
    cluster: Cluster


def find_joined_papers(clusters: Iterable[Cluster]) -> Iterator[JoinedPapers]:
    """Only one scan of a paper counts, so each such merge is shown, unless the user made it."""
    for cluster in (cluster for cluster in clusters if cluster.is_scanned):
        scanned = sorted(
            (mention.place, mention, record.overrides)
            for record in cluster.records
            for mention in (record.mentions if record.is_scanned else ())
            if mention.place.position == PAPER
        )
        seen: set[object] = set()
        for _, mention, overrides in scanned:
            marks = {(mention.title.letters, mention.title.label), *overrides.same, *overrides.ids}
            if seen and seen.isdisjoint(marks):
                yield JoinedPapers(scanned[0][1], mention, cluster)
            seen |= marks


def find_doubts(
    merger: Merger,
    compared: Iterable[RecordPair],
    supplied: SuppliedIds,
    citers: Citers,
    joined: Iterable[JoinedPapers],
) -> tuple[Doubt, ...]:
    """One doubt for a pair of works, or for a pair of spellings within a work.

    Its impact is the number of citing papers at stake times the number that the merged work
    has, so that a change near the top of the ranking counts most. Joined papers come first.
    """
    found: dict[frozenset[object], Doubt] = {}
    links = [link for link in merger.links(compared) if link[2].score]
    for case in _kept_apart(merger, links, supplied):
        ours, theirs = merger.clusters[case.first], merger.clusters[case.second]
        if ours is not theirs and not ours.is_overridden_as_different(theirs):
            few, many = sorted((citers.of_cluster(ours), citers.of_cluster(theirs)), key=len)
            moved = len(few - many)
            found.setdefault(frozenset((ours, theirs)), _doubt(case, moved * (len(many) + moved)))
    for cluster, doubt in _unconfirmed(links, citers):
        found.setdefault(frozenset((cluster,)), doubt)
    for case in _merged(merger, supplied):
        cluster = merger.clusters[case.first]
        overridden = not set(case.first.overrides.same).isdisjoint(case.second.overrides.same)
        if cluster is merger.clusters[case.second] and not overridden:
            total, moved = len(citers.of_cluster(cluster)), len(citers.of(case.at_stake))
            spellings = frozenset((cluster, case.first.title.letters, case.second.title.letters))
            found.setdefault(spellings, _doubt(case, max(min(moved, total - moved), 0) * total))
    papers = []
    greatest = max((doubt.impact for doubt in found.values()), default=0.0)
    for first, second, cluster in joined:
        found.pop(frozenset((cluster, first.title.letters, second.title.letters)), None)
        places = first.place, second.place
        papers.append(Doubt(DoubtKind.DOUBTFUL_MERGE, *places, _ID_ALONE, _JOINED, greatest))
    ordered = sorted(
        found.values(), key=lambda d: (-d.impact, abs(d.score - _UNDECIDED), d.first, d.second)
    )
    return (*papers, *ordered[:_MOST_DOUBTS])


def _kept_apart(merger: Merger, links: Iterable[Link], supplied: SuppliedIds) -> Iterator[_Case]:
    for record, key, reason, rival in supplied.rejections:
        if rival and (other := rival if rival.mentions else merger.clusters[rival].cited_record()):
            yield _Case(
                DoubtKind.ID_CONFLICT, record, other, _ID_CONFLICT, f"{key} is set aside: {reason}"
            )
    for first, second, verdict in links:
        ours, theirs = (cluster.cited_record(verdict.likeness) for cluster in (first, second))
        if not ours or not theirs:
            continue
        # Two papers that were each scanned under their own title are not taken for a possible
        # rename.
        both_read = ours.is_scanned and theirs.is_scanned
        if not (both_read and verdict.method is Method.RENAMED):
            kind = DoubtKind.ID_CONFLICT if verdict.method is Method.ID else DoubtKind.NEAR_MISS
            reason = verdict.reason
            if verdict.outcome is Ruling.SAME:
                reason += ", but one of them fits another work as well"
            yield _Case(kind, ours, theirs, min(verdict.score, _UNDECIDED), reason)


def _unconfirmed(links: Iterable[Link], citers: Citers) -> Iterator[tuple[Cluster, Doubt]]:
    """For works without an id, the registry's entries that they may be, the likeliest first."""
    for first, second, verdict in sorted(links, key=lambda link: (-link[2].score, -link[2].rank)):
        cited, listed = (first, second) if second.entries else (second, first)
        if cited.ids or not listed.entries or listed.cited_record() or verdict.score < _LIKELY:
            continue
        record, entry = cited.cited_record(verdict.likeness), listed.entries[0].entry
        if record and entry and not any(one.overrides.title for one in cited.records):
            place, score = record.mentions[0].place, min(verdict.score, _UNDECIDED)
            title = plain_text(entry.title)
            named = Description(title, entry.authors, entry.year, "", entry.arxiv_id, entry.doi)
            reason = f'it may be "{title}" ({entry.arxiv_id or entry.doi}): {verdict.reason}'
            impact = float(len(citers.of_cluster(cited)))
            yield cited, Doubt(DoubtKind.UNCONFIRMED_ID, place, place, score, reason, impact, named)


def _merged(merger: Merger, supplied: SuppliedIds) -> Iterator[_Case]:
    kind = DoubtKind.DOUBTFUL_MERGE
    for verdict, records, joiner, partner, _ in merger.clusters.merges:
        if verdict.score < _SURE and joiner and partner:
            yield _Case(kind, joiner, partner, verdict.score, verdict.reason, records)
    for record, usual, key in supplied.joined_by_id_alone:
        same_title = supplied.same_title.get(record.title.letters, [record])
        yield _Case(
            kind, record, usual, _ID_ALONE, f"other titles, but both give {key}", same_title
        )


def _doubt(case: _Case, impact: int) -> Doubt:
    first, second = case.first.mentions[0].place, case.second.mentions[0].place
    return Doubt(case.kind, first, second, case.score, case.reason, float(impact))
