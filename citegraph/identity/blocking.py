"""Which records to compare. Each is compared with a bounded number of others, so time is linear."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TypeVar

from rapidfuzz import fuzz

from citegraph.identity.authors import first_surname
from citegraph.identity.clusters import Cluster
from citegraph.identity.records import Record
from citegraph.identity.wording import Title, overlap

_T = TypeVar("_T")

_WHOLE_BLOCK = 16  # in a larger block, only neighbours in sorted order are compared
_NEIGHBOURS = 3
_RAREST = 4
_ENDS = 20
_LEAST_OVERLAP = 0.45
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
        elif len(block) > 1:
            candidates.update(combinations(block, 2))
    for one, other in sorted(candidates):
        (first, ours), (second, theirs) = titled[one], titled[other]
        if ours is not theirs and _worth_comparing(first, second):
            yield ours.records[0], theirs.records[0]


def _keys(title: Title, cluster: Cluster, frequency: Counter[str]) -> list[Hashable]:
    rarest = sorted([(frequency[term], term) for term in title.terms])[:_RAREST]
    keys: list[Hashable] = [*combinations(sorted([term for n, term in rarest if n > 1]), 2)]
    letters = title.letters
    reach = min(_ENDS, len(letters) // 2)
    keys += (letters[:reach] + "-", "-" + letters[-reach:], *_parts(title))
    if len(letters) < 3 * _ENDS:
        keys += (letters[:6] + "-", "-" + letters[-6:]) if reach < _ENDS else ()
    if cluster.bylines:
        keys.append(("by", first_surname(cluster.bylines[0]), 0))
    return keys


def _parts(title: Title) -> list[str]:
    """The title, and what is left of it without its subtitle or its opening name."""
    bounds = (0, *title.breaks[:_MOST_BREAKS], len(title.words))
    return ["".join(title.words[start:end]) for start, end in combinations(bounds, 2)]


def _worth_comparing(first: Title, second: Title) -> bool:
    """A quick test that most chance neighbours fail."""
    if fuzz.ratio(first.letters, second.letters, score_cutoff=_LEAST_RATIO):
        return True
    shared = len(first.terms & second.terms)
    if not shared:
        return False
    fewer = min(len(first.terms), len(second.terms))
    if shared >= fewer - (fewer > 2) or (first.name and first.name == second.name):
        return True
    return shared * 3 >= fewer and overlap(first, second) >= _LEAST_OVERLAP


def _neighbours(ordered: Sequence[_T]) -> Iterator[tuple[_T, _T]]:
    for step in range(1, _NEIGHBOURS + 1):
        yield from zip(ordered, ordered[step:], strict=False)
