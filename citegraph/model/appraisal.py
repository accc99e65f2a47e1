"""What the scans say of papers: the paper itself, its citations, its themes and its topics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from citegraph.model.base import Decision, Record
from citegraph.model.bibliographies import CitingEntry, Origin
from citegraph.model.identity import Place
from citegraph.model.scans import Answer, Credit, Scan, ScanOutline

OTHER = "other"

BACKGROUND = "background"
ROLES = {
    "uses": "uses the work's method, model, tool, data or benchmark",
    "extends": "builds on the work, adapts it or generalises it",
    "compares": "measures itself against the work, as a baseline or rival",
    "disputes": "contradicts the work, criticises it or fails to replicate it",
    BACKGROUND: "names the work as context, motivation or related work",
}
"""Each role of a citation, with what the citing paper does."""
RELIANCE = ("uses", "extends")
"""The roles in which the citing paper rests on the cited work."""


class Theme(Record, frozen=True):
    """A theme, or a broader group of themes (`is_group`), which takes no flag itself.

    `questions` are the checklist questions that ask about the same weakness.
    """

    id: str
    label: str
    definition: str = ""
    broader: str = ""
    questions: tuple[str, ...] = ()
    is_group: bool = False


class FlagTheme(Record, frozen=True):
    """The best theme of one flag, any strong second one, and the words that decided.

    Where `sure` is false, `theme` is only a guess and the flag is left unsorted. It is None in a
    build made before sureness was judged. After an override, `decision` is set, and `original`
    and `original_sure` hold what it replaced.
    """

    theme: str
    confidence: float
    second: str = ""
    words: tuple[str, ...] = ()
    original: str = ""
    decision: Decision | None = None
    sure: bool | None = None
    original_sure: bool | None = None

    @property
    def counts(self) -> bool:
        """Whether the theme counts in shares, filters and pairs."""
        return self.sure is not False


class ThemeCandidate(Record, frozen=True):
    """Flags in `other` that resemble each other, each as a scan id and a flag's position."""

    words: tuple[str, ...]
    flags: tuple[tuple[str, int], ...]


class FlagSorting(Record, frozen=True):
    """`by_scan` holds, for every scan id, a tuple parallel to that scan's flags."""

    themes: dict[str, Theme]
    by_scan: dict[str, tuple[FlagTheme, ...]]
    candidates: tuple[ThemeCandidate, ...] = ()


class ReferenceRole(Record, frozen=True):
    """The role that one reference's note gives, and the words that decided. Empty with no note.

    After an override, `decision` is set and `original` holds the role that it replaced.
    """

    role: str = ""
    words: tuple[str, ...] = ()
    original: str = ""
    decision: Decision | None = None


RolesByScan = dict[str, tuple[ReferenceRole, ...]]
"""For every scan id, a tuple parallel to that scan's references."""


class Topic(Record, frozen=True):
    id: str
    label: str
    definition: str = ""
    parent: str = ""


class TopicLabel(Record, frozen=True):
    topic: str
    reason: str = ""


class WorkTopics(Record, frozen=True):
    """A work's topics with their ancestors, the best first.

    After an override, `decision` is set and `original` holds the labels that it replaced.
    """

    labels: tuple[TopicLabel, ...] = ()
    original: tuple[TopicLabel, ...] = ()
    decision: Decision | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(label.topic for label in self.labels)


class TopicAssignment(Record, frozen=True):
    """`by_work` has an entry for every work."""

    topics: dict[str, Topic]
    by_work: dict[str, WorkTopics]


class Disagreement(Record, frozen=True):
    """A checklist question that scans of one paper answer differently (None: does not apply)."""

    question: str
    answers: tuple[tuple[str, Credit | None], ...]


Part = Literal["checklist", "flags", "claims"]


class Paper(Record, frozen=True):
    """A work that has been scanned.

    `scan` is its preferred scan. A part that this one lacks comes from the best scan that has it,
    which `borrowed` names. `added` holds the answers and flags that count beside those, by their
    scan's id and their index in it. `themes` are the best themes of its sure flags, and `unsorted`
    counts the others (None if the build did not judge sureness). Struck flags are in neither.
    """

    work: str
    scan: str
    superseded: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    themes: tuple[str, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    unsorted: int | None = None
    lacks_flags: bool = False
    borrowed: dict[Part, str] = {}  # noqa: RUF012
    added: dict[Part, dict[str, tuple[int, ...]]] = {}  # noqa: RUF012

    def scan_for(self, part: Part) -> str:
        """The id of the scan whose checklist, flags or claims are shown and counted."""
        return self.borrowed.get(part, self.scan)

    def counted(self, part: Part, scan: Scan) -> Sequence[int]:
        """The indexes of the scan's answers, flags or claims that count for this paper."""
        if scan.id != self.scan_for(part):
            return self.added.get(part, {}).get(scan.id, ())
        return range(len(scan.answers if part == "checklist" else getattr(scan, part)))

    def counted_flags(self, scans: Mapping[str, Scan]) -> list[tuple[Scan, int]]:
        """Each flag that counts unless it is struck, as its scan and its index there."""
        own = (scans[name] for name in (self.scan_for("flags"), *self.added.get("flags", ())))
        return [(scan, at) for scan in own for at in self.counted("flags", scan)]

    def counted_answers(self, scans: Mapping[str, Scan]) -> tuple[Answer, ...]:
        """The answers behind the pass rate. An added one has its own rater as its `source`."""
        first = scans[self.scan_for("checklist")]
        if not (added := self.added.get("checklist")):
            return first.answers
        answers = list(first.answers)
        for name, indexes in added.items():
            own = (scans[name].answers[at] for at in indexes)
            answers += (replace(one, source=one.source or scans[name].default_rater) for one in own)
        # A consensus may hold only a few answers, so the fullest row gives the questions' order.
        rows = sorted((first, *map(scans.__getitem__, added)), key=lambda row: -len(row.answers))
        asked = dict.fromkeys(one.key for row in rows for one in row.answers)
        order = {key: place for place, key in enumerate(asked)}
        return tuple(sorted(answers, key=lambda one: order[one.key]))


def outline_paper(paper: Paper, scans: Mapping[str, Scan]) -> ScanOutline:
    scan = scans[paper.scan_for("checklist")]
    answers = paper.counted_answers(scans)
    passed: dict[str, dict[str, Credit]] = {}
    for answer in answers:
        if answer.passed is not None:
            passed.setdefault(answer.category, {})[answer.question] = answer.passed
    unnamed = scan.default_rater
    answered = Counter(answer.source or unnamed for answer in answers)
    raters = [name for name, _ in answered.most_common()]
    types = (scans[own].paper_type for own in (scan.id, paper.scan, *paper.superseded))
    return ScanOutline(
        scan.version,
        next(filter(None, types), ""),
        passed,
        rater=raters[0] if raters else "",
        flags_rater=scans[paper.scan_for("flags")].default_rater,
        other_raters=tuple(sorted(raters[1:])),
    )


class Citation(Record, frozen=True):
    """One distinct citing and cited pair, with every reference that says so.

    `places` and `relevance` put the preferred scan first. A citation that only a whole
    bibliography gives has no place. `entry` is how the paper's own reference list wrote it.
    `role` is one of `ROLES`, read from `relevance` by `role_words` or set by `role_decision`. It
    is empty where it is unknown.
    """

    citing: str
    cited: str
    places: tuple[Place, ...]
    relevance: str = ""
    origins: tuple[Origin, ...] = (Origin.SCAN,)
    entry: CitingEntry | None = None
    role: str = ""
    role_words: tuple[str, ...] = ()
    role_decision: Decision | None = None

    @property
    def relies(self) -> bool:
        """Whether the citing paper is known to use or extend the work."""
        return self.role in RELIANCE
