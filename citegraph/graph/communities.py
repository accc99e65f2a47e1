"""Sub-fields: groups of works that share their subjects, their words and their citers.

Each of those is a *clue*. A clue speaks for a group as far as the other works that have it lie in
that group. Works start in the group of their strongest clue. Then, in turns, each work moves to the
group that its clues speak for most, and groups that are one in all but name are joined.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags, hstack

from citegraph.graph.labels import Described
from citegraph.model.appraisal import Citation

MOST_COMMUNITIES = 120
# The most that each kind of clue can add to a work's support for a group.
_SUBJECTS, _WORDS, _CITERS = 2.0, 1.0, 2.2
# One citation from a list of usual length reaches this if a third of that list is in the group.
_LEAST_SUPPORT = 0.35
# Two groups are joined if they support each other this much, against how much they do themselves.
# Works with no subject have no name to lose, and citations alone tie a field's parts loosely.
_JOIN_AT, _JOIN_UNNAMED_AT = 0.3, 0.04
# Support is divided by this power of a group's size, or large groups would swallow small ones.
_SIZE_POWER = 0.2
# For that division, a smaller group counts as this large.
_SMALL_GROUP = 100
# Citers speak against a work's group if they cite less than this share of what its size alone would
# give.
_LEAST_AGREEMENT = 0.5
_FEWEST_WORKS, _LEAST_SHARE = 3, 0.001
_EASY_TURNS, _MOST_TURNS = 5, 10
_ROWS_AT_ONCE = 20_000
_NONE = -1

_Numbers = NDArray[np.intp]
_Weights = NDArray[np.float32]


def find_communities(
    works: Mapping[str, Described], citations: Sequence[Citation], resolution: float = 1.0
) -> list[list[str]]:
    """Sorted lists of works, the largest list first. A work with too little support is in none.

    No group has over half of its citations from one paper.
    """
    if not citations:
        return []
    keys = sorted(works)
    number = {key: place for place, key in enumerate(keys)}
    citing = np.array([number[citation.citing] for citation in citations])
    cited = np.array([number[citation.cited] for citation in citations])
    clues = _Clues([works[key] for key in keys], citing, cited)
    groups = clues.first_groups()
    has_subject = np.array([bool(works[key].subjects) for key in keys])
    for turn in range(_MOST_TURNS):
        # The first groups may be too small to earn much support, so less is asked at first.
        moved, ties = clues.move(groups, _LEAST_SUPPORT * min(turn / _EASY_TURNS, 1))
        groups = _join(moved, ties, has_subject, resolution)
    # The works of a group that is dropped may have a second best.
    groups, _ = clues.move(_without_thin(groups, citing, cited), _LEAST_SUPPORT)
    doubted = clues.cited_elsewhere(groups) & (np.bincount(cited, minlength=len(keys)) > 1)
    groups[doubted] = _NONE
    found: dict[int, list[str]] = {}
    for key, group in zip(keys, _without_thin(groups, citing, cited).tolist(), strict=True):
        found.setdefault(group, []).append(key)
    found.pop(_NONE, None)
    return sorted(found.values(), key=lambda group: (-len(group), group[0]))


class _Clues:
    """`weights` has a row for each work, and a column for each clue that several works have."""

    def __init__(self, works: Sequence[Described], citing: _Numbers, cited: _Numbers) -> None:
        subjects = _shared_out(work.subjects for work in works)
        # A stray word must not take a much-cited work away from those that it is cited with.
        trust = 1 / np.sqrt(np.maximum(np.bincount(cited, minlength=len(works)), 1))
        words = diags(trust) @ _shared_out(work.words for work in works)
        kinds = [_SUBJECTS * subjects, _WORDS * words, _CITERS * _votes(citing, cited, len(works))]
        weights = csr_matrix(hstack(kinds), dtype=np.float32)
        shared = weights.getnnz(axis=0) > 1
        self.weights = weights[:, shared]
        self.is_citer = np.flatnonzero(shared) >= subjects.shape[1] + words.shape[1]
        self.is_subject = np.flatnonzero(shared) < subjects.shape[1]
        self.holders = csr_matrix((self.weights > 0).T, dtype=np.float32)
        self.counts = self.holders.getnnz(axis=1)
        # A work is no evidence for itself, so a clue's weight is split among its other holders.
        self.per_holder = csr_matrix(self.weights.multiply(1 / (self.counts - 1)), dtype=np.float32)
        self.totals, self.own = _row_sums(self.weights), _row_sums(self.per_holder)

    def first_groups(self) -> _Numbers:
        """Each work starts with its narrowest subject, or else with its strongest clue."""
        strength = self.weights.copy()
        clue = strength.indices
        narrow = _CITERS + 1 + 1 / self.counts[clue]
        strength.data = np.where(self.is_subject[clue], narrow, strength.data)
        chosen = np.bincount(_strongest(strength) + 1, minlength=len(self.counts) + 1)[1:]
        commonest = np.argsort(-chosen, kind="stable")[:MOST_COMMUNITIES]
        return _strongest(strength[:, commonest[chosen[commonest] > 0]])

    def move(self, groups: _Numbers, least: float) -> tuple[_Numbers, _Weights]:
        """Each work's best group, and the support of each group's works for every group.

        Support is counted beyond what a group's size alone would give.
        """
        count = max(int(groups.max()) + 1, 1)
        members = _membership(groups, count)
        in_group = (self.holders @ members).toarray()
        expected = (members.getnnz(axis=0) / len(groups)).astype(np.float32)
        handicap = np.maximum(expected, _SMALL_GROUP / len(groups)) ** -_SIZE_POWER
        moved, ties = np.empty_like(groups), np.zeros((count, count), np.float32)
        for start in range(0, len(groups), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            support = self.per_holder[rows] @ in_group
            placed = np.flatnonzero(groups[rows] != _NONE)
            support[placed, groups[rows][placed]] -= self.own[rows][placed]
            support -= self.totals[rows, None] * expected
            best = (support * handicap).argmax(axis=1)
            enough = support[np.arange(len(best)), best] > least
            moved[rows] = np.where(enough, best, _NONE)
            ties += members[rows].T @ support
        return moved, ties

    def cited_elsewhere(self, groups: _Numbers) -> NDArray[np.bool_]:
        """Whether a work's citers cite little else of its group, so that a word put it there."""
        members = _membership(groups, max(int(groups.max()) + 1, 1))
        in_group = (self.holders[self.is_citer] @ members).toarray()
        votes = self.per_holder[:, self.is_citer].tocoo()
        others = in_group[votes.col, groups[votes.row]] - 1
        found = np.bincount(votes.row, votes.data * others, len(groups))
        weights = _row_sums(self.weights[:, self.is_citer])
        expected = weights * members.getnnz(axis=0)[groups] / len(groups)
        return np.asarray(found < _LEAST_AGREEMENT * expected)


def _shared_out(clues: Iterable[Sequence[str]]) -> csr_matrix:
    """A weight of one for each work, split evenly among its clues."""
    column: dict[str, int] = {}
    rows = [[column.setdefault(clue, len(column)) for clue in own] for own in clues]
    lengths = np.array([len(row) for row in rows])
    columns = np.array([place for row in rows for place in row], dtype=np.intp)
    holders = np.repeat(np.arange(len(rows)), lengths)
    return csr_matrix((1 / lengths[holders], (holders, columns)), shape=(len(rows), len(column)))


def _votes(citing: _Numbers, cited: _Numbers, works: int) -> csr_matrix:
    """Each paper has one vote, split among its references: VOSviewer's fractional counting.

    A work's weight approaches one as its votes add up, and is a half with one citation from a list
    of usual length. A paper is also a member of its own list.
    """
    papers, column, lengths = np.unique(citing, return_inverse=True, return_counts=True)
    rows = np.concatenate([cited, papers])
    columns = np.concatenate([column, np.arange(len(papers))])
    votes = np.concatenate([np.median(lengths) / lengths[column], np.full(len(papers), 3.0)])
    weights = votes / (np.bincount(rows, votes, works)[rows] + 1)
    return csr_matrix((weights, (rows, columns)), shape=(works, len(papers)))


def _row_sums(matrix: csr_matrix) -> _Weights:
    return np.asarray(matrix.sum(axis=1), dtype=np.float32).ravel()


def _strongest(matrix: csr_matrix) -> _Numbers:
    """The column of each row's largest value. It is quicker than scipy's, which loops over rows."""
    cells = matrix.tocoo()
    order = np.lexsort((-cells.col, cells.data))
    columns = np.full(matrix.shape[0], _NONE)
    columns[cells.row[order]] = cells.col[order]
    return columns


def _membership(groups: _Numbers, count: int) -> csr_matrix:
    placed = np.flatnonzero(groups != _NONE)
    ones = np.ones(len(placed), np.float32)
    return csr_matrix((ones, (placed, groups[placed])), shape=(len(groups), count))


def _join(
    groups: _Numbers, ties: _Weights, has_subject: NDArray[np.bool_], resolution: float
) -> _Numbers:
    """Join each group to the larger one that is most like it."""
    members = _membership(groups, len(ties))
    sizes = members.getnnz(axis=0)
    named = (members.T @ has_subject) / np.maximum(sizes, 1)
    least = resolution * np.maximum(_JOIN_AT * named, _JOIN_UNNAMED_AT)
    target = np.full(len(ties) + 1, _NONE)  # the last place is that of works with no group
    own = np.sqrt(np.maximum(ties.diagonal(), 1e-6))
    likeness = (ties + ties.T) / (2 * np.outer(own, own))
    kept: list[int] = []
    for group in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist():
        best = int(likeness[group, kept].argmax()) if kept else _NONE
        if kept and likeness[group, kept[best]] > least[group]:
            target[group] = kept[best]
        else:
            target[group] = group
            kept.append(group)
    return target[groups]


def _without_thin(groups: _Numbers, citing: _Numbers, cited: _Numbers) -> _Numbers:
    """Drop the groups that are tiny, or that are mostly one paper's reference list."""
    count = max(int(groups.max()) + 1, 1)
    members = _membership(groups, count)
    inside = groups[cited] != _NONE
    ones = np.ones(np.count_nonzero(inside))
    given = csr_matrix((ones, (groups[cited][inside], citing[inside])), shape=(count, len(groups)))
    most, total = given.max(axis=1).toarray().ravel(), _row_sums(given)
    large = members.getnnz(axis=0) >= max(_FEWEST_WORKS, _LEAST_SHARE * len(groups))
    kept = large & (total > 0) & (2 * most <= total)
    return np.where(kept[groups] & (groups != _NONE), groups, _NONE)
