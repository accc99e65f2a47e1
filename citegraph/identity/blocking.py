"""Which records to compare. Each is compared with a bounded number of others, so time is linear."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TypeVar

from rapidfuzz import fuzz

from citegraph.identity.authors import leading_surnames
from citegraph.identity.clusters import Cluster
from citegraph.identity.likeness import spells_out_name
from citegraph.identity.records import WorkRecord
from citegraph.identity.title_parts import Title, overlap
from citegraph.text.names import first_surname

_T = TypeVar("_T")

_WHOLE_BLOCK = 16  # in a larger block, only neighbours and the most cited are compared
_NEIGHBOURS = 3
_RAREST = 4
_MOST_USES_OF_RARE = 64
_ENDS = 18
_SHORT_ENDS = 5
_OVERLAP_OF_ONE_TEAM = 0.5
_OVERLAP_OF_OTHER_AUTHORS = 0.7
_LEAST_RATIO = 85


def equal_title_pairs(records: Iterable[WorkRecord]) -> Iterator[tuple[WorkRecord, WorkRecord]]:
    same_title: dict[str, list[WorkRecord]] = defaultdict(list)
    for record in records:
        for title in record.titles:
            if title.text:
                same_title[title.signature[0]].append(record)
    for group in same_title.values():
        if len(group) > _WHOLE_BLOCK:
            yield from _pairs_in_large_group(group)
        elif len(group) > 1:
            yield from combinations(group, 2)


def _pairs_in_large_group(group: list[WorkRecord]) -> Iterator[tuple[WorkRecord, WorkRecord]]:
    """Pair each record with the next few by author and by year, and with the most cited."""
    yield from _neighbours(sorted(group, key=lambda r: (first_surname(r.authors), sorted(r.years))))
    yield from _neighbours(sorted(group, key=lambda r: (sorted(r.years), first_surname(r.authors))))
    leaders = sorted(group, key=lambda r: (not r.authors, -len(r.mentions)))[:_NEIGHBOURS]
    yield from ((leader, record) for record in group for leader in leaders)


def similar_title_pairs(clusters: Iterable[Cluster]) -> Iterator[tuple[WorkRecord, WorkRecord]]:
    """Clusters that share rare words, an end or a part of a title, or a first author and a word."""
    titled = [
        (title, cluster)
        for cluster in clusters
        for title in cluster.titles.values()
        if not title.generic and not title.is_too_long
    ]
    titled.sort(key=lambda item: item[0].signature)
    candidates: set[tuple[int, int]] = set()
    for block in _blocks(titled):
        if len(block) > _WHOLE_BLOCK:
            candidates.update(_neighbours(block))
            leader = max(block, key=lambda index: len(titled[index][1].records))
            candidates.update((min(leader, index), max(leader, index)) for index in block)
        else:
            candidates.update(combinations(block, 2))
    for one, other in sorted(
        [pair for pair in candidates if _worth_comparing(*titled[pair[0]], *titled[pair[1]])]
    ):
        yield titled[one][1].records[0], titled[other][1].records[0]


def _blocks(titled: list[tuple[Title, Cluster]]) -> Iterable[list[int]]:
    """The indexes that share a key. Most keys occur once, and get no list."""
    frequency = Counter(chain.from_iterable([title.terms for title, _ in titled]))
    # Terms are numbered from the rarest, and those below `unshared` occur only once.
    ranks = {
        term: rank for rank, term in enumerate(sorted(sorted(frequency), key=frequency.__getitem__))
    }
    unshared = sum(count == 1 for count in frequency.values())
    frequent = sum(count <= _MOST_USES_OF_RARE for count in frequency.values())
    firsts: dict[Hashable, int] = {}
    blocks: dict[Hashable, list[int]] = {}
    for index, (title, cluster) in enumerate(titled):
        ranked = sorted(map(ranks.__getitem__, title.terms))
        start = bisect_left(ranked, unshared)
        keys = _word_keys(ranked[start:_RAREST], frequent) + _letter_keys(title)
        if cluster.bylines:
            # A surname alone would bring together more strangers the larger the corpus is.
            surname = first_surname(cluster.bylines[0])
            keys += [(surname, term) for term in ranked[start : start + _RAREST]]
        for key in keys:
            if (first := firsts.setdefault(key, index)) != index:
                blocks.setdefault(key, [first]).append(index)
    return blocks.values()


def _word_keys(terms: list[int], frequent: int) -> list[Hashable]:
    """Pairs of terms. Two frequent ones meet by chance, so those count only in threes."""
    keys: list[Hashable] = [pair for pair in combinations(terms, 2) if pair[0] < frequent]
    if len(terms) > 1 and terms[-2] >= frequent:
        keys += combinations(terms, min(3, len(terms)))
    return keys


def _letter_keys(title: Title) -> list[Hashable]:
    letters = title.letters
    keys: list[Hashable] = [letters[:_ENDS] + "-", "-" + letters[-_ENDS:], *_parts(title)]
    # In so short a title, one typo could change both of the longer ends.
    if len(letters) < 2 * _ENDS:
        keys += (letters[:_SHORT_ENDS] + "-", "-" + letters[-_SHORT_ENDS:])
    if len(title.words) > 3:  # a phrase in the middle may be cut to its initials
        keys.append(title.words[:2] + title.words[-1:])
    if title.label and not title.label.isdigit():
        keys.append("".join(title.label_words))
    return keys


def _parts(title: Title) -> list[str]:
    """The title, and what is left of it without its subtitle or its opening name."""
    if not title.breaks:
        return ["".join(title.words)]
    if len(title.breaks) == 1:
        head, rest = title.words[: title.breaks[0]], title.words[title.breaks[0] :]
        return ["".join(head), "".join(title.words), "".join(rest)]
    return ["".join(title.words[start:end]) for start, end in title.spans()]


def _worth_comparing(first: Title, ours: Cluster, second: Title, theirs: Cluster) -> bool:
    """A quick test that most chance neighbours fail, and no pair that the rules would merge."""
    if ours is theirs:
        return False
    if fuzz.ratio(first.letters, second.letters, score_cutoff=_LEAST_RATIO):
        return True
    if (first.label or second.label) and any(
        one.label_words == other.words or spells_out_name(one, other)
        for one, other in ((first, second), (second, first))
    ):
        return True
    shared = len(first.terms & second.terms)
    few, many = (first, second) if len(first.terms) <= len(second.terms) else (second, first)
    if not shared:
        return "".join(many.name) == few.letters  # "CodeLlama" and "Code Llama: …"
    if shared >= len(few.terms) - 1 and (_may_be_part(few, many) or _may_abbreviate(few, many)):
        return True
    if (
        first.breaks
        and second.breaks
        and first.words[: first.breaks[0]] == second.words[: second.breaks[0]]
    ):
        return bool(first.name) or overlap(first, second) >= _OVERLAP_OF_ONE_TEAM
    if shared * 3 < len(few.terms) or shared * 7 < len(few.terms) + len(many.terms):
        return False
    share = overlap(first, second)
    return share >= _OVERLAP_OF_OTHER_AUTHORS or (
        share >= _OVERLAP_OF_ONE_TEAM and _share_a_surname(ours, theirs)
    )


def _may_be_part(few: Title, many: Title) -> bool:
    is_prefix = many.letters.startswith(few.letters)
    if is_prefix or not many.breaks:
        return is_prefix
    whole = "".join(few.words)
    return any(fuzz.ratio(whole, part, score_cutoff=_LEAST_RATIO) for part in _parts(many))


def _may_abbreviate(few: Title, many: Title) -> bool:
    """Whether the one word that the longer lacks could be its initials, as "RLHF" is."""
    lacking = few.terms - many.terms
    return len(few.terms) > 2 and bool(lacking) and lacking.issubset(few.coined)


def _share_a_surname(ours: Cluster, theirs: Cluster) -> bool:
    if not ours.bylines or not theirs.bylines:
        return False
    return not leading_surnames(ours.bylines[0]).isdisjoint(leading_surnames(theirs.bylines[0]))


def _neighbours(ordered: Sequence[_T]) -> Iterator[tuple[_T, _T]]:
    for step in range(1, _NEIGHBOURS + 1):
        yield from zip(ordered, ordered[step:], strict=False)
