"""Which records to compare. Each is compared with a bounded number of others, so time is linear."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TypeVar

from rapidfuzz import fuzz

from citegraph.identity.authors import first_surname, leading_surnames
from citegraph.identity.clusters import Cluster
from citegraph.identity.records import Record
from citegraph.identity.wording import Title, overlap

_T = TypeVar("_T")

_WHOLE_BLOCK = 16  # in a larger block, each meets its neighbours and the most cited
_NEIGHBOURS = 3
_RAREST = 4
_ENDS = 18
_SHORT_ENDS = 5
_OVERLAP_OF_ONE_TEAM = 0.5
_OVERLAP_OF_STRANGERS = 0.7
_LEAST_RATIO = 85
_MOST_BREAKS = 4


def equal_title_pairs(records: Iterable[Record]) -> Iterator[tuple[Record, Record]]:
    namesakes: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        for title in record.titles:
            if title.text:
                namesakes[title.form[0]].append(record)
    for group in namesakes.values():
        if len(group) > _WHOLE_BLOCK:
            yield from _pairs_in_crowd(group)
        else:
            yield from combinations(group, 2)


def _pairs_in_crowd(group: list[Record]) -> Iterator[tuple[Record, Record]]:
    """Each record meets its neighbours by author and by year, and the most cited records."""
    yield from _neighbours(sorted(group, key=lambda r: (first_surname(r.authors), sorted(r.years))))
    yield from _neighbours(sorted(group, key=lambda r: (sorted(r.years), first_surname(r.authors))))
    leaders = sorted(group, key=lambda r: (not r.authors, -len(r.mentions)))[:_NEIGHBOURS]
    yield from ((leader, record) for record in group for leader in leaders)


def similar_title_pairs(clusters: Iterable[Cluster]) -> Iterator[tuple[Record, Record]]:
    """Clusters that share rare words, an end or a part of a title, or their first author."""
    titled = [(title, cluster) for cluster in clusters for title in cluster.titles.values()]
    titled.sort(key=lambda item: item[0].form)
    frequency = Counter(chain.from_iterable(title.terms for title, _ in titled))
    blocks: dict[Hashable, list[int]] = defaultdict(list)
    for index, (title, cluster) in enumerate(titled):
        if not title.generic:
            for key in _keys(title, cluster, frequency):
                blocks[key].append(index)
    candidates: set[tuple[int, int]] = set()
    for block in blocks.values():
        if len(block) > _WHOLE_BLOCK:
            candidates.update(_neighbours(block))
            leader = max(block, key=lambda index: titled[index][1].citations())
            candidates.update((min(leader, index), max(leader, index)) for index in block)
        elif len(block) > 1:
            candidates.update(combinations(block, 2))
    for one, other in sorted(candidates):
        (first, ours), (second, theirs) = titled[one], titled[other]
        if ours is not theirs and _worth_comparing(first, second, ours, theirs):
            yield ours.records[0], theirs.records[0]


def _keys(title: Title, cluster: Cluster, frequency: Counter[str]) -> list[Hashable]:
    rarest = sorted(sorted(title.terms), key=frequency.__getitem__)[:_RAREST]
    keys: list[Hashable] = [*combinations(sorted([t for t in rarest if frequency[t] > 1]), 2)]
    letters = title.letters
    keys += (letters[:_ENDS] + "-", "-" + letters[-_ENDS:])
    if len(letters) < 2 * _ENDS:  # one typo could reach both ends
        keys += (letters[:_SHORT_ENDS] + "-", "-" + letters[-_SHORT_ENDS:])
    keys += _parts(title)
    if cluster.bylines:
        keys.append("by " + first_surname(cluster.bylines[0]))
    return keys


def _parts(title: Title) -> list[str]:
    """The title, and what is left of it without its subtitle or its opening name."""
    if not title.breaks:
        return ["".join(title.words)]
    bounds = (0, *title.breaks[:_MOST_BREAKS], len(title.words))
    return ["".join(title.words[start:end]) for start, end in combinations(bounds, 2)]


def _worth_comparing(first: Title, second: Title, ours: Cluster, theirs: Cluster) -> bool:
    """A quick test that most chance neighbours fail, and no pair that the rules would merge."""
    if fuzz.ratio(first.letters, second.letters, score_cutoff=_LEAST_RATIO):
        return True
    shared = len(first.terms & second.terms)
    if not shared:
        return False
    few, many = (first, second) if len(first.terms) <= len(second.terms) else (second, first)
    if shared >= len(few.terms) - 1 and _may_be_part(few, many):
        return True
    if (
        first.breaks
        and second.breaks
        and first.words[: first.breaks[0]] == second.words[: second.breaks[0]]
    ):
        return bool(first.name) or overlap(first, second) >= _OVERLAP_OF_ONE_TEAM
    if shared * 3 < len(few.terms):
        return False
    if _share_a_surname(ours, theirs):
        return overlap(first, second) >= _OVERLAP_OF_ONE_TEAM
    return shared * 2 >= len(many.terms) and overlap(first, second) >= _OVERLAP_OF_STRANGERS


def _may_be_part(few: Title, many: Title) -> bool:
    if many.letters.startswith(few.letters):
        return True
    whole = "".join(few.words)
    return any(fuzz.ratio(whole, part, score_cutoff=_LEAST_RATIO) for part in _parts(many))


def _share_a_surname(ours: Cluster, theirs: Cluster) -> bool:
    if not ours.bylines or not theirs.bylines:
        return False
    return not leading_surnames(ours.bylines[0]).isdisjoint(leading_surnames(theirs.bylines[0]))


def _neighbours(ordered: Sequence[_T]) -> Iterator[tuple[_T, _T]]:
    for step in range(1, _NEIGHBOURS + 1):
        yield from zip(ordered, ordered[step:], strict=False)
