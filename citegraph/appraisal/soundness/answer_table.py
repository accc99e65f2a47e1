"""Ratings as columns of numbers, which is the form that the statistics need."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from citegraph.appraisal.soundness.ratings import Rating

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
_Name = TypeVar("_Name", bound=Hashable)

# Each question starts with this much of a pass and of a fail, so that no ease is infinite.
PSEUDO_ANSWERS = 0.1


class AnswerTable(NamedTuple):
    """A row for each answer. `weight` is how much of an independent answer it is worth."""

    paper: Codes
    rating: Codes
    question: Codes
    category: Codes
    rater: Codes
    credit: Floats
    weight: Floats
    settled: NDArray[np.bool_]

    def where(self, kept: NDArray[np.bool_]) -> "AnswerTable":
        return AnswerTable._make(column[kept] for column in self)

    def by_paper(self, columns: Codes, values: Floats, width: int) -> csr_matrix:
        """The sums of the values, with a row for each paper."""
        return csr_matrix((values, (self.paper, columns)), (self.paper.max() + 1, width))


def tabulate(
    papers: Sequence[Sequence[Rating]],
    questions: Mapping[tuple[str, str], int],
    raters: Mapping[str, int],
) -> AnswerTable:
    """Answers to other questions are left out. Other raters share the code after the last."""
    ratings = [rating for own in papers for rating in own]
    sizes = [len(rating.checklist) for rating in ratings]
    paper = np.repeat([place for place, own in enumerate(papers) for _ in own], sizes)
    rating = np.repeat(np.arange(len(ratings)), sizes)
    question = np.array([questions.get(q, -1) for own in ratings for q in own.checklist], np.intp)
    credit = np.array([given for own in ratings for given in own.checklist.values()], np.float64)
    rater = np.repeat([raters.get(own.rater, len(raters)) for own in ratings], sizes)
    settled = np.repeat([own.settled for own in ratings], sizes)
    # A question with no category is not known to go with any other.
    groups = [key[0] or key for key in questions]
    code = numbered(groups)
    category = np.array([code[group] for group in groups], np.intp)[question]
    table = AnswerTable(
        paper, rating, question, category, rater, credit, np.ones_like(credit), settled
    )
    return table.where(question >= 0)


def numbered(names: Sequence[_Name]) -> dict[_Name, int]:
    return {name: code for code, name in enumerate(dict.fromkeys(names))}


def combined(first: Codes, second: Codes) -> Codes:
    """A code for each pair of codes that occurs."""
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


def sums(codes: Codes, values: Floats, size: int = 0) -> Floats:
    return np.bincount(codes, values, size).astype(np.float64, copy=False)


def pass_log_odds(question: Codes, table: AnswerTable) -> Floats:
    """Of each question's pass rate."""
    passed = sums(question, table.weight * table.credit)
    failed = sums(question, table.weight) - passed
    log_odds: Floats = np.log((passed + PSEUDO_ANSWERS) / (failed + PSEUDO_ANSWERS))
    return log_odds


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances
