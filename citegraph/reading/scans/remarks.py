"""Words that stand where an entry belongs and are none: denials, pointers, counts, templates."""

import re
from functools import lru_cache
from typing import Any

from citegraph.model.base import Severity
from citegraph.reading.scans.values import (
    Note,
    Trail,
    UnusableError,
    is_blank,
    keyword,
    shown,
    snake_case,
    text,
    truth,
)

_FAULTS = (
    r"(?:(?:red[ _-])?flags?|concerns?|issues?|problems?|weakness(?:es)?|flaws?|warning signs?"
    r"|shortcomings?)"
)
_SORT_OF = (
    r"(?:(?:major|minor|significant|serious|obvious|notable|noteworthy|critical|clear|apparent"
    r"|substantial|substantive|specific|particular|real|other|further|additional|important|glaring"
    r"|methodological|statistical|ethical|relevant|known|such|any|or|and),? )*"
)
_FOUND = (
    r"(?:found|find|identif(?:y|ied)|noted?|detect(?:ed)?|listed|observed?|seen?|raised?|flagged"
    r"|apparent|evident|present|spotted|extracted|cited|stands? out|exists?)"
)
_LINKING = r"(?: (?:is|are|was|were|has|have|been|could|can|be))*"
_WHERE = (
    r"(?: (?:here|so far|at all|of note|to report|to flag|(?:in|with|for|during|on) [\w' -]+))?"
)
_WHO = r"(?:(?:overall,? )?(?:i|we|there|it|(?:the|this|our) \w+)(?: \w+){1,2} |found )?"
# What is a fault wherever it is found, so that finding none is good news.
_ALWAYS_FAULTS = (
    r"(?:(?:data|benchmark|test set) )?(?:conflicts? of interest|contamination|leakage|p-hacking"
    r"|cherry[- ]picking|overclaiming|misconduct|plagiarism|fabrication|fraud)"
)
# "No error bars" is a flag. Only a word for faults or entries in general makes a denial.
_DENIAL = re.compile(
    rf"{_WHO}(?:(?:no|zero|0|not(?: \w+)? any|not an?) {_SORT_OF}(?:{_FAULTS}|cited \w+|claims)"
    rf"(?: or {_SORT_OF}{_FAULTS})?|none|nothing)(?: (?:major|significant|notable|concerning))?"
    rf"(?:{_LINKING} {_FOUND})?{_WHERE}|not {_FOUND}|absent|{_FAULTS}: (?:none|0)"
    rf"|n/a|no {_SORT_OF}(?:(?:signs?|evidence) of {_ALWAYS_FAULTS}(?:{_LINKING} {_FOUND})?"
    rf"|{_ALWAYS_FAULTS}{_LINKING} {_FOUND})"
)
_NO_REFERENCES = re.compile(
    rf"{_WHO}no {_SORT_OF}(?:references?|citations?|papers|works|bibliography)"
    rf"(?: list| section)?(?:{_LINKING} (?:{_FOUND}|provided|available|given))?{_WHERE}"
)
_CLAUSE_END = re.compile(r"[.;!](?: |$)| [-–—] |—| \(|(?<=^none)[,:]")
_EXCEPTION = re.compile(r"\b(?:but|however|except|(?:al)?though|apart|aside|beyond|besides|than)\b")
_NO_SIGN = re.compile(
    r"no (?:\w+ )?(?:signs?|evidence|indications?|hint|risk) (?:of|that)\b"
    r"|no [\w -]{1,60} (?:detected|found|identified|observed|suspected|apparent|evident)\b"
)
_MORE = r"(?:more|others?|further|additional|remaining)"
_NO_ENTRY = re.compile(
    r"\W*(?:"
    r"etc|none (?:provided|available|given)"
    r"|same as above|ibid|truncated|omitted|todo|string|various|multiple|too many to list"
    rf"|(?:and |plus )?(?:[0-9]+|many|several) {_MORE}(?: (?:references|papers|works|flags))?"
    rf"|and {_MORE}|(?:about |approximately |over )?[0-9]+\+? (?:references|citations|papers|flags)"
    r"(?: (?:cited|in total|total))?"
    r"|(?:see|refer to) (?:the )?(?:full |original )?(?:paper|pdf|above|below|appendix"
    r"|bibliography|references?|checklist)(?:'s)?(?: (?:list|section|bibliography|for .*))?"
    rf"|(?:{_MORE} )?(?:references|citations|list)(?: \w+)? "
    r"(?:omitted|truncated|unavailable|not (?:extracted|available|provided|included|listed))\b.*"
    r"|(?:not|could not be|unable to|could not) (?:extract|assess|evaluat|check|determin|pars)"
    r"(?:e|ed)?(?: (?:the|from|due|because|references|citations)\b.*)?"
    r"|(?:(?:cited )?paper |full )?title(?: of (?:the )?(?:cited )?(?:paper|work)| here)?"
    r"|(?:ref(?:erence)?|paper|citation|flag) ?[0-9]+"
    r")\W*|<[\w ]+>|\[[0-9, -]+\]|\W+"
)
_LONGEST_REMARK = 300
_SUMMARY_WORDS = frozenset(
    """
    all average avg comment comments complete confidence count counts description grade max maximum
    mean n note notes num number overall pct percent percentage points rate ratio rating remark
    remarks score scores subtotal sum summary total totals weight
    """.split()  # noqa: SIM905
)
_SUMMARISED_WORDS = frozenset(
    """
    answered applicable assessment category checks citations cited failed flag flags found has
    items level na no of papers pass passed possible quality questions red references refs risk
    section severity yes
    """.split()  # noqa: SIM905
)


def denies_entries(written: str) -> bool:
    """Whether the text says that nothing was found, as "No major red flags were identified"."""
    if not _starts_negated(written):
        return False
    line = keyword(written[:_LONGEST_REMARK])
    first = _CLAUSE_END.split(line, maxsplit=1)[0]
    return bool(_DENIAL.fullmatch(first)) and not _EXCEPTION.search(line)


def _starts_negated(written: str) -> bool:
    """A quick test that spares most texts the patterns."""
    start = f" {written[:50].lower().lstrip('([*`')}"
    return " no" in start or any(word in start for word in (" 0", " zero", " absent", " n/a"))


def _says_more(denial: str) -> bool:
    """Whether a denial goes on, so that a weakness might follow it."""
    return len(denial) > _LONGEST_REMARK or bool(_CLAUSE_END.search(keyword(denial)))


def denies_references(written: str) -> bool:
    """As a red flag, "No references" would be a finding."""
    if not _starts_negated(written):
        return False
    line = keyword(written[:_LONGEST_REMARK])
    return bool(_NO_REFERENCES.fullmatch(line) or _DENIAL.fullmatch(line))


def _denies_faults(written: str) -> bool:
    """Whether the text is like "No concerns", which is good news whatever its subject."""
    return denies_entries(written) and bool(re.search(_FAULTS, written.lower()))


def _may_deny(written: str) -> bool:
    """Whether the text is like "No sign of leakage", which is good or bad news by its subject."""
    return bool(_NO_SIGN.match(keyword(written[:_LONGEST_REMARK])))


def is_placeholder(written: str) -> bool:
    """Whether the text stands in for entries, as "see the bibliography" or "and 20 more" do."""
    return len(written) <= _LONGEST_REMARK and bool(_NO_ENTRY.fullmatch(written.lower()))


@lru_cache(maxsize=4096)
def is_summary_key(name: str) -> bool:
    """Whether a key sums up its neighbours, as `total`, `pass_rate` and `has_red_flags` do."""
    words = set(snake_case(name).split("_"))
    sums_up = words & _SUMMARY_WORDS or words & {"has", "severity", "level"}
    return bool(sums_up) and words <= _SUMMARY_WORDS | _SUMMARISED_WORDS


# --------------------------------------------------------------------------------------------------
# Whether an entry under `red_flags` raises a flag, or says that the paper is free of it.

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
    if (says_none and detail) or denies_entries(label or detail):
        if not all(map(_only_denies, filter(None, (label, detail)))):
            cause = "this begins by saying that there is no flag; it was not counted as one"
            notes.append(Note(trail, "bad-value", cause, Severity.NOTICE))
        return True
    if not detail and (answered := _ANSWERED.search(label)):  # "Data contamination: none found"
        label, detail = label[: answered.start()], answered[1]
        if keyword(detail) in ("no", "false", ""):
            return True
    says_no = keyword(detail) in ("no", "false")
    if not (says_no or denies_entries(detail)) or members.get("present") is True:
        return False
    if _NAMES_A_LACK.search(label.replace("_", " ")):  # "No error bars", and "None found"
        return False
    if _denies_faults(detail) and _only_denies(detail):
        return True
    raise UnusableError((), f"{shown(detail)} may deny {shown(label)}, or be the weakness itself")


def _only_denies(written: str) -> bool:
    return denies_entries(written) and not _says_more(written)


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
    if denies_entries(word):
        return False
    if _UNSURE.match(word) or _may_deny(word):
        raise UnusableError((), f"{shown(value)} does not say whether the paper has this weakness")
    try:
        return word in _RAISED or bool(truth(value))
    except ValueError:
        return None
