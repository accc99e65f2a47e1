"""Which of a paper's checklists are evidence: each independent rating, and no copy of one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from citegraph.model.appraisal import Paper
from citegraph.model.base import Problem, Severity
from citegraph.model.measures import UNUSED_RATING, RatingKind
from citegraph.model.scans import Answer, Calibration, Checklist, Credit, Scan, standing_answers

# In this version of the format, an answer by this model is copied from an earlier rating.
_COPYING_VERSION, _COPIED_SOURCE = 4, "opus"
# Two raters do not give this many answers alike, or write a reason this long alike, by chance.
_ANSWERS_OF_A_COPY = 20
_LETTERS_OF_A_COPY = 40

Key = tuple[str, str]


class Rating(NamedTuple):
    """One rater's answers. `settled` ones were overruled, and tell only how strict the rater is."""

    rater: str
    checklist: Checklist
    settled: bool = False


class Opinion(NamedTuple):
    """A checklist of a paper. A calibration stands as a copy of the scan that it checks.

    `copied` are the questions whose answers it took over from an earlier opinion.
    """

    scan: Scan
    kind: RatingKind
    answers: Mapping[Key, Answer]
    copied: frozenset[Key] = frozenset()


def gather_opinions(
    papers: Mapping[str, Paper], scans: Mapping[str, Scan], calibrations: Sequence[Calibration]
) -> tuple[dict[str, list[Opinion]], list[Problem]]:
    """Each paper's readable checklists, the best first, and the calibrations that fit no paper."""
    opinions = {}
    for work, paper in papers.items():
        ids = dict.fromkeys((paper.scan_for("checklist"), paper.scan, *paper.superseded))
        readable = [scans[scan] for scan in ids if scans[scan].has_readable_checklist]
        opinions[work] = [
            Opinion(scan, RatingKind.SCAN, standing_answers(scan)) for scan in readable
        ]
    work_of = {scan: w for w, paper in papers.items() for scan in (paper.scan, *paper.superseded)}
    problems = []
    for calibration in calibrations:
        own = [scans[scan] for scan in calibration.scans if scan in scans]
        works = {work_of[scan.id] for scan in own}
        if len(works) == 1:
            opinions[works.pop()].append(_calibrating(calibration, own))
        # A calibration whose scans an override has excluded is no problem.
        elif works or not calibration.scans:
            problems.append(_unplaced(calibration, len(works)))
    stock = _stock_reasons(opinions) if any(len(own) > 1 for own in opinions.values()) else set()
    return {work: _mark_copies(own, stock) for work, own in opinions.items()}, problems


def ratings_of(opinions: Sequence[Opinion]) -> list[Rating]:
    """The evidence in a paper's opinions. A correction, or else a consensus, settles answers."""
    settling = {
        key: opinion
        for by_correction in (False, True)
        for opinion in reversed(opinions)
        if by_correction or opinion.scan.consensus
        for key, answer in opinion.answers.items()
        if answer.correction or not by_correction
    }
    ratings = []
    for opinion in opinions:
        parts: dict[tuple[str, bool], dict[Key, Credit]] = {}
        rater = opinion.scan.default_rater
        for key, answer in opinion.answers.items():
            settled = settling.get(key, opinion) is not opinion
            passed = as_given(answer) if settled else answer.passed
            if passed is not None and (key not in opinion.copied or settling.get(key) is opinion):
                parts.setdefault((answer.source or rater, settled), {})[key] = passed
        ratings += [Rating(name, own, settled) for (name, settled), own in parts.items()]
    return ratings


def as_given(answer: Answer) -> Credit | None:
    """The answer before any correction."""
    return answer.correction.original if answer.correction else answer.passed


def _calibrating(calibration: Calibration, scans: Iterable[Scan]) -> Opinion:
    # A calibration is made to check the paper's first scan.
    first = min(scans, key=lambda scan: (not scan.answers, scan.version, scan.id))
    answers = _with_categories(calibration.answers, first)
    rated = replace(
        first, file=calibration.file, answers=answers, rater=calibration.rater, consensus=False
    )
    return Opinion(rated, RatingKind.CALIBRATION, standing_answers(rated))


def _with_categories(answers: Sequence[Answer], scan: Scan) -> tuple[Answer, ...]:
    """An answer with no category takes that of the scan's only question of its name."""
    questions = {(answer.category, answer.question) for answer in scan.answers}
    uses = Counter(question for _, question in questions)
    category = {question: category for category, question in questions if uses[question] == 1}
    return tuple(
        answer if answer.category else replace(answer, category=category.get(answer.question, ""))
        for answer in answers
    )


def _unplaced(calibration: Calibration, papers: int) -> Problem:
    beside = f"scans of {papers} papers lie" if papers else "no scan lies"
    named = f", and `{calibration.slug}` names no single one's folder" if calibration.slug else ""
    message = (
        f"this second rating was not used: {beside} beside it{named}. Put it in the folder of "
        "its paper's scan."
    )
    return Problem(calibration.file, UNUSED_RATING, message, Severity.NOTICE)


def _stock_reasons(opinions: Mapping[str, Sequence[Opinion]]) -> set[str]:
    """Justifications that are given for several papers or questions, and so show no copying."""
    first_use: dict[str, tuple[str, Key]] = {}
    return {
        answer.justification
        for work, own in opinions.items()
        for opinion in own
        for key, answer in opinion.answers.items()
        if first_use.setdefault(answer.justification, (work, key)) != (work, key)
    }


def _mark_copies(opinions: list[Opinion], stock: set[str]) -> list[Opinion]:
    """The oldest version is the original. A consensus may repeat what it settles."""
    if len(opinions) < 2:
        return opinions
    marked = list(opinions)
    originals: list[Opinion] = []
    for place in sorted(range(len(opinions)), key=lambda place: opinions[place].scan.version):
        later = opinions[place]
        if not later.scan.consensus:
            copied = frozenset(
                key for earlier in originals for key in _copied(earlier, later, stock)
            )
            marked[place] = later._replace(copied=copied)
            if len(copied) < len(later.answers):
                originals.append(later)
    return marked


def _copied(earlier: Opinion, later: Opinion, stock: set[str]) -> list[Key]:
    shared = {
        key: (earlier.answers[key], own)
        for key, own in later.answers.items()
        if key in earlier.answers
    }
    alike = {
        key: own
        for key, (first, own) in shared.items()
        if (as_given(first), first.justification) == (as_given(own), own.justification)
    }
    if len(alike) == len(shared) and _is_same_rating(earlier, later, list(shared.values())):
        return list(shared)
    copies = later.scan.version == _COPYING_VERSION > earlier.scan.version and not later.scan.rater
    return [
        key
        for key, (_, own) in shared.items()
        if (copies and own.source == _COPIED_SOURCE)
        or (
            key in alike
            and len(own.justification) >= _LETTERS_OF_A_COPY
            and own.justification not in stock
        )
    ]


def _is_same_rating(
    earlier: Opinion, later: Opinion, pairs: Sequence[tuple[Answer, Answer]]
) -> bool:
    """Whether identical answers are one rating. Two named raters may simply agree."""
    first, second = earlier.scan.default_rater, later.scan.default_rater
    if all((a.source or first) == (b.source or second) for a, b in pairs):
        return True
    both_named = all(
        (a.source or earlier.scan.rater) and (b.source or later.scan.rater) for a, b in pairs
    )
    return len(pairs) >= _ANSWERS_OF_A_COPY and not both_named and later.kind is earlier.kind


# --------------------------------------------------------------------------------------------------
# Ratings as columns of numbers, which is the form that the statistics need.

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
