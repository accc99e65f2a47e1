"""How works and numbers are spelt for people, alike in every answer."""

import re

from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.statistics import Effect, Mean
from citegraph.model.identity import Work
from citegraph.model.measures import Tally

SMALL_MARK = "*"
FLAG_CAVEAT = "A flag is what its rater chose to mention, so its absence clears no paper."


def marked_title(work: Work) -> str:
    """The mark comes first, so that it survives when a title is cut short."""
    label = work.retraction_label
    return f"[{label.upper()}] {work.title}" if label else work.title


def percent(count: float, of: int) -> str:
    """Halves are rounded up. Only none is 0%, and only all is 100%."""
    text = f"{(200 * count + of) // (2 * of):.0f}%"
    if text == "0%" and count:
        return "<1%"
    return ">99%" if text == "100%" and count < of else text


def spell_tally(tally: Tally) -> str:
    partial = f", {tally.partial} in part" if tally.partial else ""
    return f"{tally.passed}/{tally.applicable}{partial}" if tally.applicable else ""


def spell_share(share: Share) -> str:
    if not share.of:
        return ""
    mark = SMALL_MARK if share.small else ""
    return f"{percent(share.credit, share.of)} ({share.credit:.12g}/{share.of}){mark}"


def spell_interval(interval: tuple[float, float] | None) -> str:
    if interval is None:
        return ""
    low, high = interval
    return f"{low * 100:.0f}-{high:.0%}"


def spell_q(q: float | None) -> str:
    if q is None:
        return ""
    return "<0.001" if q < 0.001 else f"{q:.3f}"


def spell_effect(effect: Effect | None, *, in_points: bool = True) -> str:
    """Such as "+12 (+3 to +21)" in percentage points, or "+0.12 (+0.03 to +0.21)"."""
    if effect is None:
        return ""
    scale, form = (100, "+z.1f") if in_points else (1, "+z.2f")
    text = format(scale * effect.size, form)
    if effect.low is None or effect.high is None:
        return text
    return f"{text} ({format(scale * effect.low, form)} to {format(scale * effect.high, form)})"


def spell_mean(mean: Mean) -> str:
    if mean.value is None:
        return "unknown"
    return f"{spell_effect(Effect(mean.value, mean.low, mean.high), in_points=False)}, n={mean.n}"


def small_note(any_small: bool, noun: str = "papers") -> list[str]:
    return [f"{SMALL_MARK}Fewer than {SMALL_SAMPLE} {noun}."] if any_small else []


def limit_note(shown: int, total: int) -> list[str]:
    return [f"The first {shown:,} of {total:,}."] if shown < total else []


def filter_note(described: str) -> list[str]:
    return [f"Filter: {described}."] if described else []


def typeset(text: str) -> str:
    """For print: a real minus sign for negative numbers, and an en dash in ranges."""
    return re.sub(r"(?<=\d)-(?=\d+%)", "–", re.sub(r"(?<!\w)-(?=\d)", "−", text))


def spell_days(first: str, last: str) -> str:
    return f"on {first}" if first == last else f"between {first} and {last}"
