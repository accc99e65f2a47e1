"""Whether an entry under `red_flags` raises a flag, or says that the paper is free of it."""

import re
from typing import Any

from citegraph.model.base import Severity
from citegraph.reading.scans import remarks
from citegraph.reading.scans.values import (
    Note,
    Trail,
    UnusableError,
    is_blank,
    keyword,
    shown,
    text,
    truth,
)

_RAISED = frozenset({"present", "detected", "found", "flagged", "confirmed", "raised", "open"})
# As the value of "small_sample", each of these could be good or bad news.
_UNSURE = re.compile(
    r"(?:un(?:clear|known|certain|sure|likely)|maybe|perhaps|possibl[ey]|partial(?:ly)?|partly|low"
    r"|minimal|negligible|ok(?:ay)?|fine|good|adequate|clear|pass(?:ed)?|fail(?:ed)?|resolved|tbd"
    r"|not (?:provided|available|specified|stated|given|assessed|checked|evaluated))"
    r"(?: risk| concern)?(?:$|[,;:.]| [-–—(])|\?|(?![01]$)[0-9.]+$"
)
_YES = re.compile(r"^\W*(?:yes|true|y|1)\b\W*", re.IGNORECASE)
_NAMES_A_LACK = re.compile(r"(?i)\b(?:no|not|missing|lack\w*|without|absen\w+|un\w+)\b")
_ANSWERED = re.compile(r"[:?] \W*(.+)")
# The placeholders that say "there are none". The others, such as "unknown", say nothing.
_NONE = re.compile(r"(?i)\W*(?:none|nil|n[/.]?a|not applicable)\W*")


def says_nothing(flags: Any) -> bool:
    """Whether what stands for the list of flags leaves open if there are any, as null does."""
    if isinstance(flags, list):
        return bool(flags) and all(map(says_nothing, flags))
    if isinstance(flags, dict):
        return bool(flags) and all(map(says_nothing, flags.values()))
    return is_blank(flags) and not (flags and _NONE.fullmatch(flags))


def flag_of_mapping(name: str, value: Any) -> dict[str, Any]:
    """The members of the flag in {"small_sample": "no"} or {"small_sample": "Three runs."}."""
    raised = _yes_or_no(value)
    if raised is None:
        return {"flag": name, "detail": value}
    return {"flag": name, "detail": _YES.sub("", text(value)), "present": raised}


def is_denied(
    members: dict[str, Any], label: str, detail: str, trail: Trail, notes: list[Note]
) -> bool:
    """Raises UnusableError where the entry can be read either way."""
    if _is_marked_absent(members):
        return True
    says_none = not label and re.search(r"[^\W\d]", str(members.get("flag") or ""))  # "N/A"
    if (says_none and detail) or remarks.denies_entries(label or detail):
        if not all(map(_only_denies, filter(None, (label, detail)))):
            cause = "this begins by saying that there is no flag; it was not counted as one"
            notes.append(Note(trail, "bad-value", cause, Severity.NOTICE))
        return True
    if not detail and (answered := _ANSWERED.search(label)):  # "Data contamination: none found"
        label, detail = label[: answered.start()], answered[1]
        if keyword(detail) in ("no", "false", ""):
            return True
    says_no = keyword(detail) in ("no", "false")
    if not (says_no or remarks.denies_entries(detail)) or members.get("present") is True:
        return False
    if _NAMES_A_LACK.search(label.replace("_", " ")):  # "No error bars", and "None found"
        return False
    if remarks.denies_faults(detail) and _only_denies(detail):
        return True
    raise UnusableError((), f"{shown(detail)} may deny {shown(label)}, or be the weakness itself")


def _only_denies(written: str) -> bool:
    return remarks.denies_entries(written) and not remarks.says_more(written)


def _is_marked_absent(members: dict[str, Any]) -> bool:
    for key, denying in (("present", False), ("absent", True)):
        if key in members:
            said = None if members[key] is None else _yes_or_no(members[key])
            if said is None:
                raise UnusableError((), f"{shown(members[key])} is neither yes nor no")
            if said is denying:
                return True
    return "severity" in members and str(members["severity"]).lower() in ("none", "n/a", "0")


def _yes_or_no(value: Any) -> bool | None:
    """None for a text that describes the weakness."""
    if isinstance(value, bool):
        return value
    word = (keyword(value) or str(value).lower()).replace("_", " ")
    if remarks.denies_entries(word):
        return False
    if _UNSURE.match(word) or remarks.may_deny(word):
        raise UnusableError((), f"{shown(value)} does not say whether the paper has this weakness")
    try:
        return word in _RAISED or bool(truth(value))
    except ValueError:
        return None
