"""Second opinions on a paper's checklist, which show how reliable the scanner is."""

from enum import StrEnum

from citegraph.model.base import Record
from citegraph.model.measures import Soundness
from citegraph.model.scans import Credit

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
