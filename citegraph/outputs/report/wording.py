"""How the report spells what the terminal spells more tersely."""

import re
from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import NamedTuple, Self

from citegraph.answers.findings.themes import count_unsorted
from citegraph.answers.shares import Share
from citegraph.answers.verdicts import spell_soundness, spell_verdict
from citegraph.answers.wording import SMALL_MARK, marked_title, typeset
from citegraph.answers.works.ranking import Ranked
from citegraph.model.fields import MEASURES
from citegraph.model.identity import Work
from citegraph.model.measures import Measure, Soundness
from citegraph.model.table import Table
from citegraph.outputs.report.scope import Scope

NO_PAPERS = "No included paper meets the filter."
UNKNOWN = "unknown"
_COMMAND_ADVICE = re.compile(r" \(see `citegraph [^`]*`\)|, which `citegraph [^`]*` gives")

CHECKLIST_MEANING = (
    "The checklist rate is the share of papers that fail any question on the same weakness, of "
    "those to which one applies."
)
POOLING_NOTE = (
    "Answers are pooled over papers and checklist versions. The intervals allow for one paper's "
    "answers going together (Rao and Scott)."
)


class Title(str):
    """A work's title as a cell of a table, where it is printed with a citation."""

    work: Work

    def __new__(cls, work: Work) -> Self:
        title = super().__new__(cls, marked_title(work))
        title.work = work
        return title


class Captioned(NamedTuple):
    """A table as a paper prints it. `empty` stands in for the rows if there are none."""

    name: str
    caption: str
    table: Table
    empty: str = "None."


def for_print(notes: Iterable[str]) -> list[str]:
    """The terminal's notes without their advice on commands, and the filter that captions give."""
    kept = (note for note in notes if not note.startswith("Filter: "))
    return [typeset(_COMMAND_ADVICE.sub("", note)) for note in kept]


def soundness_text(soundness: Soundness | None) -> str:
    return typeset(spell_soundness(soundness)) or UNKNOWN


def verdict_text(soundness: Soundness | None) -> str:
    return typeset(spell_verdict(soundness, most_failed=1)).replace("_", " ")


def value_text(measure: Measure, value: float) -> str:
    return typeset(format(value, MEASURES[measure].format))


def interval_text(row: Ranked) -> str:
    return "–".join(f"{rank:,}" for rank in dict.fromkeys(row.interval or ()))


def fraction_text(share: Share) -> str:
    return f"{share.credit:,.12g}/{share.of:,}{SMALL_MARK * share.small}" if share.of else ""


def why_none(scope: Scope, predicate: str) -> str:
    return f"No paper {predicate}." if scope.papers else NO_PAPERS


def why_no_theme(scope: Scope) -> str:
    if count_unsorted(scope.corpus, scope.papers):
        return f"No red flag has a theme. {scope.unsorted_note}"
    return why_none(scope, "has a red flag")


def fill(template: str, /, **values: str) -> str:
    """One of the package's text templates, with its `$names` replaced."""
    text = files("citegraph.outputs.report").joinpath(template).read_text(encoding="utf-8")
    return Template(text).substitute(values)
