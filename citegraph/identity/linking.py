"""Turning verdicts into merges: the surest first, and none where a record fits two works."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from citegraph.identity.clusters import Cluster, Clusters, Method, Outcome, Verdict
from citegraph.identity.ids import ARXIV
from citegraph.identity.likeness import SHORTENED
from citegraph.identity.records import Record
from citegraph.identity.rules import judge

RecordPair = tuple[Record, Record]
Link = tuple[Cluster, Cluster, Verdict]

_RANKS = (3, 2, 1, 0)
_MOST_RIVALS = 12


class Linker:
    """Merges clusters, and remembers the pairs that only ambiguity holds apart."""

    def __init__(self, clusters: Clusters, *, fuzzy: bool) -> None:
        self.clusters = clusters
        self._torn: dict[RecordPair, None] = {}
        self._fuzzy = fuzzy
        self._verdicts: dict[tuple[int, int, int, int], Verdict] = {}

    def follow_user(self, records: Iterable[Record]) -> None:
        verdict = Verdict(Outcome.SAME, "the overrides say so", 1.0, Method.OVERRIDE)
        first_of: dict[object, Record] = {}
        for record in records:
            for mark in (*record.marks.same, *record.marks.ids):
                self._force(first_of.setdefault(mark, record), record, verdict)

    def follow_ids(self, records: Iterable[Record]) -> None:
        """A shared DOI does not join two arXiv papers."""
        first_of: dict[str, Record] = {}
        for record in records:
            for key in record.ids:
                first = first_of.setdefault(key, record)
                if first is record:
                    continue
                ours, theirs = (self.clusters[r].ids.get(ARXIV) for r in (first, record))
                if not ours or not theirs or not ours.isdisjoint(theirs):
                    self._force(
                        first, record, Verdict(Outcome.SAME, f"the same id, {key}", 1.0, Method.ID)
                    )

    def settle(self, pairs: Iterable[RecordPair], methods: tuple[Method, ...]) -> None:
        """Merge the pairs that one of these methods finds to be the same."""
        waiting = list(dict.fromkeys([*self._torn, *pairs]))
        for rank in _RANKS:
            links = self.links(waiting, Outcome.SAME)
            waiting = [(first.records[0], second.records[0]) for first, second, _ in links]
            ready = [link for link in links if link[2].rank >= rank and link[2].method in methods]
            self._merge_unless_torn(ready)

    def rivals(self) -> dict[Cluster, list[Cluster]]:
        """The clusters that still fit several others."""
        fits: dict[Cluster, dict[Cluster, None]] = defaultdict(dict)
        for vague, other in self._torn:
            ours, theirs = self.clusters[vague], self.clusters[other]
            if ours is not theirs and self.verdict(ours, theirs).outcome is Outcome.SAME:
                fits[ours][theirs] = None
        return {cluster: list(others) for cluster, others in fits.items() if len(others) > 1}

    def links(self, pairs: Iterable[RecordPair], *outcomes: Outcome) -> list[Link]:
        """The distinct pairs of present clusters that have one of these outcomes."""
        found = {}
        for pair in pairs:
            first, second = self.clusters[pair[0]], self.clusters[pair[1]]
            if first is not second:
                if first.number > second.number:
                    first, second = second, first
                found[first, second] = self.verdict(first, second)
        return [(*two, verdict) for two, verdict in found.items() if verdict.outcome in outcomes]

    def verdict(self, first: Cluster, second: Cluster) -> Verdict:
        if first.number > second.number:
            first, second = second, first
        state = (first.number, len(first.records), second.number, len(second.records))
        if state not in self._verdicts:
            self._verdicts[state] = judge(first, second, fuzzy=self._fuzzy)
        return self._verdicts[state]

    def _force(self, one: Record, other: Record, verdict: Verdict) -> None:
        first, second = self.clusters[one], self.clusters[other]
        if first is not second and not first.is_fenced_from(second):
            self.clusters.merge(first, second, verdict)

    def _merge_unless_torn(self, links: list[Link]) -> None:
        neighbours: dict[Cluster, list[tuple[Cluster, Verdict]]] = defaultdict(list)
        for first, second, verdict in links:
            neighbours[first].append((second, verdict))
            neighbours[second].append((first, verdict))
        torn = {
            one
            for one, others in neighbours.items()
            if len(others) > 1 and self._is_torn(one, others)
        }
        for first, second, _ in sorted(links, key=lambda link: -link[2].score):
            for vague, other in ((first, second), (second, first)):
                if vague in torn:
                    self._torn[vague.records[0], other.records[0]] = None
            if (first in torn) == (second in torn) and (
                first not in torn or _equally_vague(first, second)
            ):
                self._merge_if_still_same(first.records[0], second.records[0])

    def _merge_if_still_same(self, one: Record, other: Record) -> None:
        """Either cluster may have grown since the link was found."""
        first, second = self.clusters[one], self.clusters[other]
        if first is not second and (verdict := self.verdict(first, second)).outcome is Outcome.SAME:
            self.clusters.merge(first, second, verdict)

    def _is_torn(self, cluster: Cluster, others: list[tuple[Cluster, Verdict]]) -> bool:
        """Whether it fits two works that differ, or is short for two that are not the same."""
        for (first, to_first), (second, to_second) in combinations(others[:_MOST_RIVALS], 2):
            outcome = self.verdict(first, second).outcome
            short_for_both = _is_short_side(cluster, to_first) and _is_short_side(
                cluster, to_second
            )
            if outcome is Outcome.DIFFERENT or (short_for_both and outcome is not Outcome.SAME):
                return True
        return False


def _is_short_side(cluster: Cluster, verdict: Verdict) -> bool:
    likeness = verdict.likeness
    return likeness is not None and likeness.kind in SHORTENED and cluster.holds(likeness.shorter)


def _equally_vague(first: Cluster, second: Cluster) -> bool:
    """Two references that say just the same are one, whichever work they mean."""
    return (
        first.ids == second.ids
        and bool(first.bylines) == bool(second.bylines)
        and not {form[0] for form in first.titles}.isdisjoint(form[0] for form in second.titles)
    )
