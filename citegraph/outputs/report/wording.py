"""How the report spells what the terminal spells more tersely."""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import Template

from citegraph.answers.findings.theme_stats import count_unsorted
from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.verdicts import spell_soundness, spell_verdict
from citegraph.answers.wording import SMALL_MARK
from citegraph.answers.works.ranking import Ranked
from citegraph.model.fields import MEASURES
from citegraph.model.measures import Measure, Soundness
from citegraph.outputs.report.scope import Scope

NO_PAPERS = "No scanned paper meets the filter."
UNKNOWN = "unknown"

CHECKLIST_MEANING = (
    "The checklist rate is the share of papers that fail any question on the same weakness, of "
    "those to which one applies."
)
POOLING_NOTE = (
    "Answers are pooled over papers and checklist versions. The intervals allow for one paper's "
    "answers going together (Rao and Scott)."
)


def minus(text: str) -> str:
    """A number with a real minus sign."""
    return text.replace("-", "−")


def signed(text: str) -> str:
    """A text whose negative numbers have a real minus sign."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def dashed(text: str) -> str:
    """A range with an en dash."""
    return text.replace("-", "–")


def soundness_text(soundness: Soundness | None) -> str:
    return minus(spell_soundness(soundness)) or UNKNOWN


def verdict_text(soundness: Soundness | None) -> str:
    return signed(spell_verdict(soundness, most_failed=1)).replace("_", " ")


def value_text(measure: Measure, value: float) -> str:
    text = format(value, MEASURES[measure].format)
    return minus(text) if value < 0 else text


def interval_text(row: Ranked) -> str:
    return "–".join(f"{rank:,}" for rank in dict.fromkeys(row.interval or ()))


def fraction_text(share: Share) -> str:
    return f"{share.credit:,.12g}/{share.of:,}{SMALL_MARK * share.small}" if share.of else ""


def small_note(shares: Iterable[Share], noun: str) -> list[str]:
    small = any(share.small and share.of for share in shares)
    return [f"{SMALL_MARK}Fewer than {SMALL_SAMPLE} {noun}."] if small else []


def listing(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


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
