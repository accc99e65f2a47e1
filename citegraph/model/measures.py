"""The numbers computed for works. docs/measures.md defines each."""

from collections.abc import Iterable
from enum import StrEnum

from citegraph.model.base import Record
from citegraph.model.scans import PARTIAL, Credit


class Measure(StrEnum):
    """What works can be ranked by. model/fields.py declares the wording of each.

    A measure that comes from the corpus's citations is also a field of `Influence`.
    """

    CITED_BY = "cited_by"
    PAGERANK = "pagerank"
    WEIGHTED = "weighted"
    RECENT_SHARE = "recent_share"
    INDEPENDENT = "independent"
    RELIED_ON = "relied_on"
    SOUNDNESS = "soundness"
    PASS_RATE = "pass_rate"
    CITED_EVERYWHERE = "cited_everywhere"

    @property
    def from_checklist(self) -> bool:
        return self in (Measure.SOUNDNESS, Measure.PASS_RATE)

    @property
    def from_citations(self) -> bool:
        return not self.from_checklist and self is not Measure.CITED_EVERYWHERE


class Tally(Record, frozen=True):
    """Questions passed in full and in part, of those that apply."""

    passed: int
    applicable: int
    partial: int = 0

    @property
    def credit(self) -> float:
        return self.passed + PARTIAL * self.partial

    @property
    def rate(self) -> float | None:
        return self.credit / self.applicable if self.applicable else None


def tally(answers: Iterable[Credit]) -> Tally:
    given = list(answers)
    return Tally(given.count(True), len(given), given.count(PARTIAL))


class Verdict(StrEnum):
    """What the checklist shows of a paper, at the confidence that the settings ask for."""

    WEAK = "weak"
    TYPICAL = "typical"
    SOUND = "sound"
    INCONCLUSIVE = "inconclusive"


class Soundness(Record, frozen=True):
    """How a scanned paper did on its checklist.

    `score` compares across checklists: 0 is the corpus's mean, and None means that it cannot be
    assessed. It rests on `compared` answers, and has the standard error `error` and the 95%
    interval `low` to `high`. `weak` and `sound` repeat the `verdict`. `failed` names the failed
    questions, first those that other papers pass most often. `claims` counts claims by their
    support, the strongest first.

    The score rests on `ratings` independent checklists by the `raters`. Of the questions that
    several of them answer (`rated_twice`), they differ on `disputed`. `unread` counts the answers
    that could not be read. `unshrunk` is the score without the pull toward the mean, which is what
    the mean of a group needs, and `unshrunk_error` its standard error.

    A build of version 0.1.0 has a score, `weak` and `sound`, but no verdict, interval or `failed`.
    """

    overall: Tally
    categories: dict[str, Tally] = {}  # noqa: RUF012
    score: float | None = None
    weak: bool = False
    claims: dict[str, int] = {}  # noqa: RUF012
    sound: bool = False
    compared: int = 0
    error: float = 0.0
    verdict: Verdict | None = None
    low: float | None = None
    high: float | None = None
    failed: tuple[str, ...] = ()
    raters: tuple[str, ...] = ()
    ratings: int | None = None
    rated_twice: int = 0
    disputed: int | None = None
    unread: int = 0
    unshrunk: float | None = None
    unshrunk_error: float | None = None

    @property
    def pass_rate(self) -> float | None:
        """The overall rate, rounded as tables give it and rankings tie on it."""
        rate = self.overall.rate
        return None if rate is None else round(rate, 4)

    @property
    def weak_if_assessed(self) -> bool | None:
        return None if self.score is None else self.weak


class Rater(Record, frozen=True):
    """A person or model that answered the checklists of some `papers`.

    `strictness` is how much smaller a share of questions it passes than the average rater, and has
    the standard error `error`. Another rater also read `shared` of its papers. Raters have the
    same `linked_set` if a chain of such papers joins them.
    """

    name: str
    papers: int
    shared: int
    linked_set: int
    strictness: float
    error: float


class Spread(Record, frozen=True):
    """How widely the true soundness of the `papers` with a score varies.

    `beyond_chance` is whether they differ more than equally sound papers would. Both it and
    `deviation`, the standard deviation, are None where that is unknown. `dependence` is the
    correlation of a paper's answers within a category, beyond what its soundness explains.
    """

    papers: int = 0
    deviation: float | None = None
    beyond_chance: bool | None = None
    raters: tuple[Rater, ...] = ()
    dependence: float | None = None
    checklists: int | None = None
    """Into how many groups the papers fall that share no question with each other."""


class Influence(Record, frozen=True):
    """`cited_by` counts distinct citing papers; the other measures qualify it, or are None.

    `cited_by_scans` is the part of `cited_by` that scans list, where bibliographies count too.
    """

    cited_by: int = 0
    pagerank: float = 0.0
    weighted: float | None = 0.0
    recent_share: float | None = 0.0
    independent: int | None = 0
    community: int | None = None
    influential: bool = False
    cited_by_scans: int | None = None
    relied_on: int | None = None
    rank: int | None = None
    """By `cited_by`. A build of version 0.1.0 stored none."""


class Community(Record, frozen=True):
    """Works that share citers, topics and title words. Ids count from 1, the largest first."""

    id: int
    label: str
    size: int


class Structure(Record, frozen=True):
    """`influence` has an entry for every work."""

    influence: dict[str, Influence]
    communities: tuple[Community, ...] = ()


# --------------------------------------------------------------------------------------------------
# Second opinions on a paper's checklist, which show how reliable the scanner is.

UNUSED_RATING = "unused-rating"
"""The kind of the problem that reports a calibration file which cannot be used in full."""


class RatingKind(StrEnum):
    SCAN = "scan"
    CALIBRATION = "calibration"


class AnswerPair(Record, frozen=True, array_like=True):
    """Two answers to one question about one paper. None means that it does not apply."""

    category: str
    question: str
    first: Credit | None
    second: Credit | None


class SecondRating(Record, frozen=True):
    """The checklist in `file`, set against that of the scan with the id `against`.

    `pairs` hold the answers as they were given, before any correction. `copied` counts the answers
    left out because one rating took them over from another. `soundness` is what the paper would
    get from this checklist.
    """

    kind: RatingKind
    file: str
    against: str
    pairs: tuple[AnswerPair, ...]
    soundness: Soundness
    copied: int = 0
