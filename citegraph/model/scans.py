"""Scans as they were read. Text is clean Unicode; nothing is matched or normalised yet."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import field

from citegraph.model.base import Decision, Record

SUPPORT_LEVELS = ("strong", "moderate", "weak", "unsupported")
UNRATED = "unrated"

Credit = bool | float
"""What an answer is worth: True for a pass, False for a fail, or `PARTIAL`."""
PARTIAL = 0.5
"""An answer such as "partly" or "unclear", which is neither a pass nor a fail."""
MOST_UNREAD = 0.25
"""The share of a checklist's answers that may be unreadable, if it is to earn a verdict."""


class Description(Record, frozen=True):
    """A work as one scan wrote it. Its ids are claims, in any spelling.

    `written_authors` holds the list's first item as written, unless that is the first name as read.
    Keys that were made from another reading of it are found by that.
    `more_authors` says that the names ended in "et al.".
    `doubtful_text` is the whole printed citation, where it is in doubt how to take it apart.
    """

    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    arxiv_id: str = ""
    doi: str = ""
    url: str = ""
    written_authors: tuple[str, ...] | None = field(default=None, name="released_authors")
    more_authors: bool = False
    doubtful_text: str = ""


class Reference(Record, frozen=True):
    """`position` is the index in the scan's own list, so a bad entry leaves a gap."""

    position: int
    cited: Description
    relevance: str = ""


class Flag(Record, frozen=True):
    """A red flag. One that an override struck stays visible and counts nowhere."""

    position: int
    label: str
    detail: str = ""
    struck: Decision | None = None


class Quotation(Record, frozen=True):
    """The paper's own words. `page` counts the pages of its file from 1."""

    text: str
    page: int | None = None

    def __str__(self) -> str:
        return f"“{self.text}”" + (f" (page {self.page})" if self.page else "")


class Claim(Record, frozen=True):
    """`support` is one of `SUPPORT_LEVELS`, another lower-case word, or empty."""

    position: int
    text: str
    evidence: str = ""
    support: str = ""
    quotation: Quotation | None = None


class Correction(Record, frozen=True):
    """What the scan itself answered before an override changed it."""

    original: Credit | None
    decision: Decision


class Answer(Record, frozen=True):
    """One checklist answer. `passed` is None where the question does not apply.

    `module` is the paper type for an answer from `type_checklist`, and otherwise empty.
    `written` is a table's own word for the answer, such as "Low", where that is no plain yes or no.
    """

    category: str
    question: str
    passed: Credit | None
    justification: str = ""
    source: str = ""
    module: str = ""
    correction: Correction | None = None
    written: str = ""
    quotation: Quotation | None = None

    @property
    def key(self) -> tuple[str, str]:
        """A question is the same one in the core checklist and in a paper type's module."""
        return self.category, self.question


class Engagement(Record, frozen=True):
    factor: str
    score: int
    justification: str = ""


class Thread(Record, frozen=True):
    """A Hacker News thread about the scanned paper."""

    title: str
    url: str = ""
    points: int = 0
    comments: int = 0
    created: str = ""


class InputKind(StrEnum):
    """What a `Scan` was made from. Only a scan has a version; the others have 0."""

    SCAN = "scan"
    PAPER = "paper"
    TABLE = "table"
    LIBRARY = "library"


class Scan(Record, frozen=True):
    """`id` is unique in a build. `file` uses `/` and is never absolute.

    `rater` is the person or model that the scan names as its author. A `consensus` settles the
    questions that it answers, whatever the paper's other scans say. `unread_answers` counts the
    checklist answers that were given but could not be read.
    """

    id: str
    file: str
    paper: Description
    version: int = 1
    paper_type: str = ""
    references: tuple[Reference, ...] = ()
    flags: tuple[Flag, ...] = ()
    claims: tuple[Claim, ...] = ()
    answers: tuple[Answer, ...] = ()
    methods: tuple[str, ...] = ()
    key_findings: str = ""
    engagement: tuple[Engagement, ...] = ()
    threads: tuple[Thread, ...] = ()
    lacks_flags: bool = False
    """Whether it has no list of red flags at all, which is not the same as an empty one."""
    rater: str = ""
    consensus: bool = False
    unread_answers: int = 0
    kind: InputKind = InputKind.SCAN
    place: str = ""
    """Where a row or an entry stands in its file."""
    is_label: bool = False
    """Whether a row's title is only a label, such as "Smith 2020", that no library explained."""
    is_ambiguous: bool = False
    """Whether its label may stand for several works, so that it joins no other row."""
    overall: Answer | None = None
    """A table's own summary of the row. It is shown, and never counted."""
    second_rating: bool = False
    """Whether it was made to compare raters, and so gives way to the paper's other appraisals."""

    @property
    def source(self) -> str:
        return f"{self.file}, {self.place}" if self.place else self.file

    def reference_place(self, position: int) -> str:
        """Where a reference stands, as its file counts them."""
        is_scan = self.kind is InputKind.SCAN
        return f"cited_papers[{position}]" if is_scan else f"reference {position + 1}"

    @property
    def is_appraisal(self) -> bool:
        return self.kind is InputKind.SCAN or bool(self.answers) or not self.lacks_flags

    @property
    def default_rater(self) -> str:
        """Who gave the flags, and each answer that has no `source`."""
        unnamed = self.file if self.kind is InputKind.TABLE else f"scan version {self.version}"
        return self.rater or ("consensus" if self.consensus else unnamed)

    @property
    def has_readable_checklist(self) -> bool:
        """What is left of a checklist with many unread answers may be its best or worst part."""
        if not self.unread_answers:
            return bool(self.answers)
        read = sum(answer.passed is not None for answer in self.answers)
        return self.unread_answers <= MOST_UNREAD * (read + self.unread_answers)


Checklist = Mapping[tuple[str, str], Credit]
"""The answer to each applicable question, by its category and name."""


def checklist_of(answers: Iterable[Answer]) -> Checklist:
    return {(a.category, a.question): a.passed for a in answers if a.passed is not None}


def standing_answers(scan: Scan) -> dict[tuple[str, str], Answer]:
    """Where a paper type's module repeats a question, an answer that applies wins."""
    answers = {(a.category, a.question): a for a in scan.answers}
    if len(answers) < len(scan.answers):
        answers |= {(a.category, a.question): a for a in scan.answers if a.passed is not None}
    return answers


class ScanOutline(Record, frozen=True):
    """What answers about many papers need of a scan, so that they need not read its text."""

    version: int
    paper_type: str
    passed: dict[str, dict[str, Credit]]
    """By category and question, for the questions that apply."""
    rater: str = ""
    """Who gave most of these answers. It is empty with no answers, and in an older build."""
    flags_rater: str = ""
    other_raters: tuple[str, ...] = ()
    """Who gave the rest of these answers."""


class Exclusion(Record, frozen=True):
    """A scan that an override keeps out of every measure."""

    scan: Scan
    decision: Decision


class InputFile(Record, frozen=True):
    """A file that held scans, or should have."""

    file: str
    sha256: str
    scans: int


class PaperFile(Record, frozen=True):
    """A paper's file, beside the `scans` with these ids if it has any. It is not stored.

    It lies at `path` on this machine, or is the `member` of the archive there.
    """

    file: str
    path: str
    member: tuple[str, ...]
    scans: tuple[str, ...]


class Calibration(Record, frozen=True):
    """A calibration.json as it was read. `scans` are the ids of those that it may belong to."""

    answers: tuple[Answer, ...]
    slug: str = ""
    file: str = ""
    scans: tuple[str, ...] = ()
    rater: str = "calibration"
