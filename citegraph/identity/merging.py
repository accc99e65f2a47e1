"""Turning verdicts into merges: the surest first, and none where a record fits two works."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from citegraph.identity.clusters import Cluster, Clusters, Judgement, Method, Ruling
from citegraph.identity.likeness import Kind, are_two_papers, compare_titles
from citegraph.identity.records import NO_OVERRIDES, WorkRecord
from citegraph.identity.rules import judge, judge_as_written
from citegraph.identity.supplied_ids import MOST_COMPARED, Fit, fit_of
from citegraph.text.ids import ARXIV, is_paper_page, page_of, without_version

RecordPair = tuple[WorkRecord, WorkRecord]
Link = tuple[Cluster, Cluster, Judgement]
Neighbour = tuple[Cluster, Judgement]

_RANKS = (3, 2, 1, 0)
_MOST_RIVALS = 4


class Merger:
    """Merges clusters, and remembers the pairs that only ambiguity holds apart."""

    def __init__(self, clusters: Clusters, *, fuzzy: bool) -> None:
        self.clusters = clusters
        self._ambiguous: dict[RecordPair, None] = {}
        self._fuzzy = fuzzy
        self._verdicts: dict[tuple[int, int, int, int], Judgement] = {}

    def merge_by_overrides(self, records: Iterable[WorkRecord]) -> None:
        verdict = Judgement(Ruling.SAME, "the overrides say so", 1.0, Method.OVERRIDE)
        first_of: dict[object, WorkRecord] = {}
        for record in (record for record in records if record.overrides is not NO_OVERRIDES):
            for mark in (*record.overrides.same, *record.overrides.ids):
                self._force(first_of.setdefault(mark, record), record, verdict)

    def merge_by_ids(self, records: Iterable[WorkRecord]) -> None:
        """Each record joins the first that has its id. A shared DOI joins no two arXiv papers."""
        first_of: dict[str, WorkRecord] = {}
        for record in records:
            for key in record.ids:
                first = first_of.setdefault(without_version(key), record)
                if first is record:
                    continue
                ours, theirs = self.clusters[first].ids, self.clusters[record].ids
                if ARXIV not in ours or ARXIV not in theirs or ours[ARXIV] & theirs[ARXIV]:
                    verdict = Judgement(Ruling.SAME, f"the same id, {key}", 1.0, Method.ID)
                    self._force(first, record, verdict)

    def merge_by_pages(self, records: Sequence[WorkRecord]) -> None:
        """Records that link to one page are one work, unless it lists several."""
        linking: dict[str, list[WorkRecord]] = defaultdict(list)
        for record in records:
            if record.page:
                linking[record.page].append(record)
        for record in records if linking else ():
            for page in {page_of(key) for key in record.ids} - {record.page}:
                if page in linking:
                    linking[page].append(record)
        for page, group in sorted(linking.items()):
            papers = [record.title for record in group if record.is_scanned][:MOST_COMPARED]
            if len(self.clusters.of(group)) < 2 or any(
                are_two_papers(*two) for two in combinations(papers, 2)
            ):
                continue
            best, *others = sorted(group, key=lambda r: (not r.ids, -r.title.size, r.number))
            titled = [record for record in others if record.title.text][:MOST_COMPARED]
            if all(_may_share_page(best, record, page) for record in titled):
                verdict = Judgement(Ruling.SAME, f"the same link, {page}", 0.95, Method.ID)
                for record in titled + [record for record in others if not record.title.text]:
                    if (
                        self._verdict(self.clusters[best], self.clusters[record]).outcome
                        is not Ruling.DIFFERENT
                    ):
                        self._force(best, record, verdict)

    def merge_by_texts(self, records: Iterable[WorkRecord]) -> None:
        """Citations that could not be taken apart are one work if they are written alike."""
        verdict = Judgement(Ruling.SAME, "the same text", 1.0, Method.EXACT_TITLE)
        first_of: dict[str, WorkRecord] = {}
        for record in (record for record in records if record.is_doubtful):
            first = first_of.setdefault(record.context, record)
            if not (self.clusters[first].ids and self.clusters[record].ids):
                self._force(first, record, verdict)

    def merge_by_rules(
        self,
        pairs: Iterable[RecordPair],
        methods: tuple[Method, ...],
        ranks: tuple[int, ...] = _RANKS,
    ) -> None:
        """Merge the pairs that one of these methods finds to be the same."""
        for rank in ranks:
            links = [link for link in self.links(pairs) if link[2].outcome is Ruling.SAME]
            ready = [link for link in links if link[2].rank >= rank and link[2].method in methods]
            self._merge_unless_ambiguous(ready)
            pairs = [(first.records[0], second.records[0]) for first, second, _ in links]

    def rivals(self) -> dict[Cluster, list[Cluster]]:
        """The clusters that still fit several others."""
        fits: dict[Cluster, dict[Cluster, None]] = defaultdict(dict)
        for vague, other in self._ambiguous:
            ours, theirs = self.clusters[vague], self.clusters[other]
            if ours is not theirs and self._verdict(ours, theirs).outcome is Ruling.SAME:
                fits[ours][theirs] = None
        return {cluster: list(others) for cluster, others in fits.items() if len(others) > 1}

    def still_apart(self, pairs: Iterable[RecordPair]) -> list[RecordPair]:
        return [(one.records[0], other.records[0]) for one, other in self.clusters.apart(pairs)]

    def links(self, pairs: Iterable[RecordPair]) -> list[Link]:
        """The verdict on each distinct pair of present clusters."""
        return [(*two, self._verdict(*two)) for two in self.clusters.apart(pairs)]

    def _verdict(self, first: Cluster, second: Cluster) -> Judgement:
        if first.number > second.number:
            first, second = second, first
        state = (first.number, len(first.records), second.number, len(second.records))
        if state not in self._verdicts:
            self._verdicts[state] = judge(first, second, fuzzy=self._fuzzy)
        return self._verdicts[state]

    def _force(self, one: WorkRecord, other: WorkRecord, verdict: Judgement) -> None:
        first, second = self.clusters[one], self.clusters[other]
        if first is not second and not first.is_overridden_as_different(second):
            self.clusters.merge(first, second, verdict)

    def _merge_unless_ambiguous(self, links: list[Link]) -> None:
        neighbours: dict[Cluster, list[Neighbour]] = defaultdict(list)
        for first, second, verdict in links:
            neighbours[first].append((second, verdict))
            neighbours[second].append((first, verdict))
        ambiguous = {
            (vague.records[0], rival.records[0]): None
            for vague, others in neighbours.items()
            if len(others) > 1
            for rival in self._rivals_among(vague, others)
        }
        self._ambiguous |= ambiguous
        for first, second, _ in sorted(links, key=_merge_order):
            one, other = first.records[0], second.records[0]
            if (one, other) not in ambiguous and (other, one) not in ambiguous:
                self._merge_if_still_same(one, other)

    def _merge_if_still_same(self, one: WorkRecord, other: WorkRecord) -> None:
        """Either cluster may have grown since the link was found."""
        first, second = self.clusters[one], self.clusters[other]
        if first is not second:
            verdict = self._verdict(first, second)
            if verdict.outcome is Ruling.SAME:
                self.clusters.merge(first, second, verdict)

    def _rivals_among(self, cluster: Cluster, others: list[Neighbour]) -> Iterator[Cluster]:
        """The neighbours between which a cluster cannot choose.

        Two neighbours are rivals if they are different works. If the cluster is a short form of
        both, as "AutoDAN" is of two papers, it is enough that they may be different. An override
        makes no rivals, since it would then split off a reference that it does not name.
        """
        others = [other for other in others if not _is_mere_spelling(*other)]
        for index, (first, to_first) in enumerate(others):
            for second, to_second in others[: min(index, _MOST_RIVALS)]:
                between = self._verdict(first, second)
                if between.method is Method.OVERRIDE:
                    between = judge_as_written(first, second, fuzzy=self._fuzzy)
                short = _is_short_side(cluster, to_first) and _is_short_side(cluster, to_second)
                if between.outcome is Ruling.DIFFERENT or (
                    short and not _may_be_one(first, second, between)
                ):
                    yield from (first, second)


def _merge_order(link: Link) -> tuple[float, int, float]:
    """The surest first. A name that fits a title and its retelling goes to the better cited."""
    first, second, verdict = link
    if verdict.score == 1 or verdict.method is not Method.SHORTENED or not verdict.likeness:
        return -verdict.score, 0, 0
    return -verdict.score, -first.weight() - second.weight(), -verdict.likeness.longer.size


def _may_be_one(first: Cluster, second: Cluster, between: Judgement) -> bool:
    """Whether one title may only retell the other, so that it is no second paper of that name."""
    if between.outcome is Ruling.SAME:
        return True
    lesser, greater = sorted((first, second), key=Cluster.weight)
    if lesser.ids or lesser.bylines or not between.likeness or not between.likeness.same_head:
        return False
    return between.likeness.may_be_paraphrase or (lesser.weight() == 1 and greater.weight() >= 3)


def _may_share_page(first: WorkRecord, second: WorkRecord, page: str) -> bool:
    """A project's page serves all its papers, so there the titles must be alike too."""
    if is_paper_page(page):
        return fit_of(first, second) >= Fit.RENAMED
    kind = compare_titles(first.title, second.title).kind
    return kind <= Kind.SLIP or (kind is Kind.INSIDE and second.title.size > 1)


def _is_mere_spelling(cluster: Cluster, verdict: Judgement) -> bool:
    """Whether a neighbour gives only another spelling, and so cannot be a rival work."""
    facts = cluster.ids or cluster.bylines or cluster.appearances
    return verdict.method is Method.SPELLING and not facts


def _is_short_side(cluster: Cluster, verdict: Judgement) -> bool:
    likeness = verdict.likeness
    if likeness is None or verdict.method is not Method.SHORTENED or likeness.adds_nickname:
        return False
    return cluster.holds(likeness.shorter)
