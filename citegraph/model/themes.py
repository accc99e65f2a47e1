"""Red-flag themes, and the flags sorted into them."""

from citegraph.model.base import Decision, Record

OTHER = "other"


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

    After an override, `decision` is set and `original` holds the theme that it replaced.
    """

    theme: str
    confidence: float
    second: str = ""
    words: tuple[str, ...] = ()
    original: str = ""
    decision: Decision | None = None


class ThemeCandidate(Record, frozen=True):
    """Flags in `other` that resemble each other, each as a scan id and a flag's position."""

    words: tuple[str, ...]
    flags: tuple[tuple[str, int], ...]


class FlagSorting(Record, frozen=True):
    """`by_scan` holds, for every scan id, a tuple parallel to that scan's flags."""

    themes: dict[str, Theme]
    by_scan: dict[str, tuple[FlagTheme, ...]]
    candidates: tuple[ThemeCandidate, ...] = ()
