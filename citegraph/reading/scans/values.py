"""Text, numbers and truth values from whatever JSON stands in their place, and notes on faults."""

import json
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from citegraph.model.base import Severity
from citegraph.text.cleaning import clean

Trail = tuple[str | int, ...]
"""The keys and positions that lead to a part of a JSON value."""

_PLACEHOLDERS = frozenset(
    {"", "-", "--", "–", "—", "?", "…", "n/a", "n.a", "#n/a", "na", "nan", "nil", "none", "null"}
    | {"tbd", "undefined", "unknown", "unspecified", "not applicable", "not available"}
    | {"not given", "not provided", "not specified", "not stated"}
)
LONGEST_PLACEHOLDER = 2 + max(map(len, _PLACEHOLDERS))
_TRUTH = dict.fromkeys(("true", "yes", "y", "1", "pass", "passed", "applicable", "✓", "✅"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "0", "fail", "failed", "✗", "❌"), False)
_IN_PART = (
    "partly|partial|partially|in part|only partly|partial yes|somewhat|to some extent|not fully"
    "|some concerns|some concern|unclear|not clear|uncertain|unsure|not sure|can't tell|cannot tell"
    "|cannot determine|cannot be determined"
)
PARTIAL_WORDS = tuple(_IN_PART.split("|"))
"""The answers that are worth half a pass, in scans and in tables."""
PARTIAL_ANSWER = re.compile(rf"(?:yes\W+(?:(?:but|though|with|only) )*)?(?:{_IN_PART})\b")
# "Yes, partly" and "No (not applicable)" take back their first word.
_QUALIFIED = re.compile(r"^\W*(?:but\b|part(?:ial|ly)|in part|somewhat|mostly|n/a|not applicable)")
_LEFT_ESCAPED = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_BARE_ACCENT = re.compile(r"""\{(?=["'](?:[A-Za-z]|\{[A-Za-z]\})\})""")
_TEXT_KEYS = ("text", "name", "title", "value")


class Number(str):
    """A JSON number as it was written, so that 2401.05560 keeps its zero."""

    __slots__ = ()


def is_number(value: Any) -> bool:
    return type(value) in (int, Number)


@dataclass(frozen=True, slots=True)
class Note:
    """What is wrong inside one scan, before it is given a file and a line."""

    trail: Trail
    kind: str
    cause: str
    severity: Severity = Severity.ERROR

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in self.trail)
        where = clean("".join(steps).removeprefix("."))
        return f"{where}: {self.cause}" if where else self.cause


class UnusableError(Exception):
    """An entry, or a whole scan, must be left out."""

    def __init__(self, trail: Trail, cause: str, kind: str = "bad-entry") -> None:
        super().__init__(cause)
        self.note = Note(trail, kind, cause)


def ignored(trail: Trail, cause: str) -> Note:
    """A minor field could not be read. Its entry is kept."""
    return Note(trail, "bad-value", f"{cause}; it was left blank", Severity.NOTICE)


def text(value: Any) -> str:
    """Clean text, or "" for null and for placeholders such as "N/A". Lists are joined."""
    if type(value) is str:
        line = value.strip() if value.isascii() and value.isprintable() else clean(value)
        if "{" in line or "\\" in line:
            line = _with_escapes_mended(line)
        if len(line) <= LONGEST_PLACEHOLDER and line.lower().strip(".()[]") in _PLACEHOLDERS:
            return ""
        return line
    if value is None or isinstance(value, bool):
        return ""
    if isinstance(value, list):
        return _joined([text(item) for item in value])
    if isinstance(value, dict):
        named = next((value[key] for key in _TEXT_KEYS if key in value), list(value.values()))
        return text(named)
    return str(value)


def _with_escapes_mended(line: str) -> str:
    """JSON that was encoded twice leaves "\\u00e9", and takes the backslash from TeX's {\\"o}."""
    line = _LEFT_ESCAPED.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), line)
    return clean(_BARE_ACCENT.sub(r"{\\", line))


def _joined(parts: list[str]) -> str:
    *others, last = [part for part in parts if part] or [""]
    return "".join(part + (" " if part[-1] in ".!?:;" else "; ") for part in others) + last


def is_blank(value: Any) -> bool:
    """Whether the value says nothing: null, empty, or a placeholder."""
    if isinstance(value, str):
        return not text(value)
    return value is None or value == [] or value == {}


def keyword(value: Any) -> str:
    """A word of a fixed vocabulary, however it was typed."""
    return _keyword(value if isinstance(value, str) else text(value))


@lru_cache(maxsize=4096)
def _keyword(word: str) -> str:
    return text(unicodedata.normalize("NFKC", clean(word)).lower().strip(" .*`"))


def truth(value: Any) -> bool | None:
    """Yes, no, or None for a blank. Raises ValueError for anything else."""
    if isinstance(value, bool):
        return value
    if is_blank(value):
        return None
    word, *rest = re.split(r"[,;:(]|\. | [-–—] ", keyword(value), maxsplit=1)
    word = word.strip().removesuffix(".0")
    is_qualified = rest and (word.isdigit() or _QUALIFIED.search(rest[0]))
    if word in _TRUTH and not (isinstance(value, dict | list) or is_qualified):
        return _TRUTH[word]
    if word.replace("_", " ") in _PLACEHOLDERS:
        return None
    raise ValueError(f"{shown(value)} is neither yes nor no")


def whole_number(value: Any) -> int | None:
    """The count in 3, 3.0, "3", "v3", "3/5" or "1,204 points"."""
    if type(value) is int:
        return value if 0 <= value < 10**9 else None
    match = re.fullmatch(
        r"(?:v|version)? ?([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?:\.0+)*(?:[ /].*)?",
        keyword(value),
    )
    return int(match[1].replace(",", "")) if match else None


@lru_cache(maxsize=4096)
def squash(key: str) -> str:
    """What "Cited Papers", "citedPapers" and "cited_papers" have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", key).lower()))


@lru_cache(maxsize=4096)
def snake_case(key: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", clean(key)))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def shown(value: Any) -> str:
    """A short, safe form of a value for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        short = clean(value[:60]) + ("…" if len(value) > 60 else "")
        return short if isinstance(value, Number) else f"'{short}'"
    return json.dumps(value)[:60]
