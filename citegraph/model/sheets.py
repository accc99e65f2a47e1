"""The layout of the sheet that `export sheet` writes, and that a build reads back.

People keep such sheets, so a change to a heading needs a new `SHEET_VERSION`.
"""

import re
from typing import NamedTuple

SHEET_VERSION = 1
SHEET_MARK = "citegraph_sheet"
"""The heading of the last column, whose cells hold the version."""
WORK_COLUMNS = ("title", "authors", "year", "venue", "link", "cited_by", "rater", "paper_type")
CLOSING_COLUMNS = ("red_flags", "work", SHEET_MARK)

_PASS_OR_FAIL = "(pass or fail)"
_HEADING = re.compile(r"\[(?:([^][/]*)/)?([^][]+)\] ?(.*)")


class SheetQuestion(NamedTuple):
    """`yes_passes` is false where a plain yes could be the bad answer, as for "vendor funded"."""

    category: str
    id: str
    wording: str = ""
    yes_passes: bool = True

    @property
    def heading(self) -> str:
        """Such as `[artifacts/code_released] Is the code public?`."""
        name = f"[{self.category}/{self.id}]" if self.category else f"[{self.id}]"
        scale = "" if self.yes_passes else _PASS_OR_FAIL
        return " ".join(filter(None, (name, scale, self.wording)))

    @property
    def choices(self) -> tuple[str, ...]:
        plain = ("yes", "partly", "no") if self.yes_passes else ("pass", "partly", "fail")
        return (*plain, "n/a")


def question_in(heading: str) -> SheetQuestion | None:
    if not (found := _HEADING.fullmatch(heading)):
        return None
    wording = found[3].removeprefix(_PASS_OR_FAIL)
    return SheetQuestion(found[1] or "", found[2], wording.strip(), wording == found[3])
