"""Works that are cited together, and papers that cite the same works."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citegraph.model.appraisal import Citation
from citegraph.model.corpus import Corpus

LARGE_GROUP = 200
"""A reference list, or a work's set of citers, is a large group if it is longer than this."""

_TRIED_OF_LARGE_GROUP = 25
_FAMOUS = 10  # citers


class Related(NamedTuple):
    """`shared` counts the papers that cite both works, or the works that both papers cite."""

    work: str
    shared: int


class Relation:
    """Works that share groups, the most shared first, then the most cited, then by key.

    Every count is exact. A group is one paper's references, or one work's citers. Of a large
    group only the most-cited members are tried as partners, since listing all its pairs would
    take quadratic time and say little.

    A famous work is cited beside everything. So if the number of citing `papers` is given, those
    that it would share with a work by chance do not count in the order.
    """

    def __init__(
        self, memberships: Sequence[tuple[str, str]], cited_by: Counter[str], papers: int = 0
    ) -> None:
        self._cited_by, self._papers = cited_by, papers
        # Works are numbered in the order that breaks ties.
        members = {work for work, _ in memberships}
        self._keys = sorted(members, key=lambda key: (-cited_by[key], key))
        self._number = {key: i for i, key in enumerate(self._keys)}
        self._groups_of: list[list[str]] = [[] for _ in self._keys]
        self._members: dict[str, list[int]] = {}
        for work, group in memberships:
            self._groups_of[self._number[work]].append(group)
            self._members.setdefault(group, []).append(self._number[work])
        self._large_groups = {
            g: frozenset(m) for g, m in self._members.items() if len(m) > LARGE_GROUP
        }
        for group in self._large_groups:
            self._members[group].sort()

    def of(self, work: str, limit: int = 5) -> tuple[Related, ...]:
        """The works most related to one."""
        own = self._number.get(work)
        if own is None:
            return ()
        shared = self._count(self._groups_of[own], max(limit + 1, _TRIED_OF_LARGE_GROUP))
        shared.pop(own, None)

        def closeness(other: int) -> tuple[int, int]:
            citers = self._cited_by[self._keys[other]]
            is_famous = self._papers and citers >= _FAMOUS
            by_chance = citers * self._cited_by[work] // self._papers if is_famous else 0
            return shared[other] - by_chance, shared[other]

        best = sorted(sorted(shared), key=closeness, reverse=True)[:limit]
        return tuple(Related(self._keys[other], shared[other]) for other in best)

    def _count(self, groups: Iterable[str], tried: int) -> Counter[int]:
        met: list[int] = []
        large_groups = []
        for group in groups:
            if group in self._large_groups:
                large_groups.append(group)
            else:
                met += self._members[group]
        if large_groups:
            candidates = set(met).union(*(self._members[group][:tried] for group in large_groups))
            for group in large_groups:
                met += candidates & self._large_groups[group]
        return Counter(met)


def related_to(
    corpus: Corpus, work: str, limit: int = 5
) -> tuple[Sequence[Related], Sequence[Related]]:
    """The works most cited together with one, and those that share most references with it.

    Only the citations around the work are read.
    """
    together = [
        (c.cited, paper) for paper in corpus.citers_of(work) for c in corpus.citations_by(paper)
    ]
    sharing = [
        (paper, c.cited) for c in corpus.citations_by(work) for paper in corpus.citers_of(c.cited)
    ]
    cited_by = Counter({key: corpus.influence[key].cited_by for key, _ in (*together, *sharing)})
    cited_with = Relation(together, cited_by, corpus.counts.papers)
    return cited_with.of(work, limit), Relation(sharing, cited_by).of(work, limit)


def co_citation(citations: Sequence[Citation]) -> Relation:
    """Relate works by the papers that cite both (Small, 1973)."""
    cited_by = Counter(citation.cited for citation in citations)
    return Relation([(c.cited, c.citing) for c in citations], cited_by)
