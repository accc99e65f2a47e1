"""Checklist answers, however deeply their categories are nested."""

import re
from sys import intern
from typing import Any

from citegraph.model.base import Severity
from citegraph.model.scans import PARTIAL, Answer, Credit
from citegraph.reading.scans import lenient
from citegraph.reading.scans.declarations import ANSWER, Keys
from citegraph.reading.scans.entries import read_quotation
from citegraph.reading.scans.remarks import is_summary_key
from citegraph.reading.scans.values import (
    PARTIAL_ANSWER,
    Note,
    Trail,
    is_blank,
    is_number,
    keyword,
    shown,
    snake_case,
    text,
    truth,
)

_LISTED = Keys(question="id key name item criterion check", category="section group")
_WRAPPERS = frozenset({"questions", "items", "answers", "checks", "criteria", "categories"})
_REMARK = re.compile(
    r"(?:\w+_)?(?:justification|reason(?:ing)?|explanation|rationale|evidence|comments?|notes?)"
    r"|summary|description|source|name|title|label|category"
)
# A paper that does not provide what a question asks for fails it.
_LACKING = re.compile(
    r"(?:not (?:provided|specified|stated|given|reported|mentioned|released|described|discussed"
    r"|disclosed|done|met|present|included|addressed)|unspecified|missing|absent|unmet)\b"
)
_UNAVAILABLE = re.compile(r"not available|unavailable|none\b")
_DOES_NOT_APPLY = re.compile(
    r"(?:n/?\.?a|not applicable|does not apply|inapplicable|skipped)\b|[-–—]*$"
)
_NO_ANSWER_DUE = frozenset({"applies", "not_applicable"})


def read_checklist(value: Any, notes: list[Note], trail: Trail = ("checklist",)) -> list[Answer]:
    return _Checklist(notes, None).read(value, trail)


def read_type_checklist(
    value: Any, paper_type: str, notes: list[Note], trail: Trail = ("type_checklist",)
) -> list[Answer]:
    return _Checklist(notes, paper_type).read(value, trail)


def names_as_read(category: str, question: str) -> tuple[str, str] | None:
    """How a build spells these. It is None for a name with another meaning, like "items"."""
    answers = read_checklist({category: {question: {"applies": True, "answer": True}}}, [])
    return next(((a.category, a.question) for a in answers if a.category and a.question), None)


def module_name(key: str) -> str:
    """A key of `type_checklist`, spelt as paper types are."""
    return intern(snake_case(key).replace("_", "-"))


class _Checklist:
    """`names` are the levels above a part, and `applies` is false if one of them says so."""

    def __init__(self, notes: list[Note], paper_type: str | None) -> None:
        self.notes = notes
        self.paper_type = paper_type
        self.answers: dict[tuple[str, ...], Answer] = {}
        self.contradicted: set[tuple[str, ...]] = set()
        self.numbered: list[tuple[Trail, tuple[str, ...]]] = []
        self.has_scale = False

    def read(self, value: Any, trail: Trail) -> list[Answer]:
        self._read_group(lenient.embedded(value), trail, (), True)
        # Beside a 2 or a 0.8, a 1 is a score and not a yes.
        for place, names in self.numbered if self.has_scale else ():
            self._refuse(place, "this number is a score on a scale, and neither yes nor no")
            self.contradicted.add(names)
        return [answer for names, answer in self.answers.items() if names not in self.contradicted]

    def _read_group(self, group: Any, trail: Trail, names: tuple[str, ...], applies: bool) -> None:
        if isinstance(group, dict):
            self._read_mapping(group, trail, names, applies)
        elif isinstance(group, list):
            self._read_list(group, trail, names, applies)
        elif not is_blank(group):
            self._refuse(trail, f"{shown(group)} is not a set of questions")

    def _read_mapping(
        self, group: dict[str, Any], trail: Trail, names: tuple[str, ...], applies: bool
    ) -> None:
        marks = {k: v for k, v in group.items() if type(v) is not dict and _is_about_applying(k)}
        try:
            applies = applies and (not marks or _applies(ANSWER.read(marks)) is not False)
        except ValueError as error:
            self._refuse(trail, str(error))
            return
        before = len(self.answers), len(self.notes)
        summary = None
        for key, item in group.items():
            name = snake_case(key)
            if key in marks or _is_remark(name, item):
                continue
            if _is_summary(name, item):
                summary = key if is_number(item) else summary
            elif isinstance(item, list) or (isinstance(item, dict) and not _is_answer(item)):
                below = names if name in _WRAPPERS else (*names, name)
                self._read_group(item, (*trail, key), below, applies)
            elif names or not is_blank(item):
                self._read_answer(item, (*trail, key), (*names, name), applies)
        if not applies or before != (len(self.answers), len(self.notes)):
            return
        if summary:
            self._refuse((*trail, summary), "this is a score, and no answer of yes or no")
        elif names and text(ANSWER.read(group).get("justification")):
            self._refuse(trail, "this has no `answer`")

    def _read_list(
        self, group: list[Any], trail: Trail, names: tuple[str, ...], applies: bool
    ) -> None:
        for position, item in enumerate(group):
            listed = _LISTED.read(item) if isinstance(item, dict) else {}
            question, category = (snake_case(text(listed.get(k))) for k in ("question", "category"))
            if question and _is_answer(item):
                above = (*names, category) if category else names
                self._read_answer(item, (*trail, position), (*above, question), applies)
            elif (category or question) and not _WRAPPERS.isdisjoint(map(snake_case, item)):
                inner = {key: value for key, value in item.items() if not _LISTED.meaning(key)}
                self._read_mapping(
                    inner, (*trail, position), (*names, category or question), applies
                )
            else:
                self._refuse((*trail, position), f"{shown(item)} is not a question with an answer")

    def _read_answer(self, item: Any, trail: Trail, names: tuple[str, ...], applies: bool) -> None:
        written = item if isinstance(item, dict) else {"answer": item}
        members = ANSWER.read(written)
        if is_number(members.get("answer")):
            if float(members["answer"]) in (0, PARTIAL, 1):
                self.numbered.append((trail, names))
            else:
                self.has_scale = True
        try:
            passed = _passed(written, members) if applies else None
        except ValueError as error:
            if members.get("answer") == "unknown":
                self._refuse(trail, "the rater gave this answer as unknown", Severity.NOTICE)
            else:
                self._refuse(trail, str(error))
            return
        if applies and passed is None and (doubt := _why_unanswered(members)):
            cause = f"{doubt}; it was taken as not applicable"
            self.notes.append(Note(trail, "bad-value", cause, Severity.NOTICE))
        self._add(trail, names, passed, members)

    def _add(
        self, trail: Trail, names: tuple[str, ...], passed: Credit | None, members: dict[str, Any]
    ) -> None:
        if names in self.answers:
            if self.answers[names].passed != passed:
                self._refuse(trail, "this question has two answers that differ")
                self.contradicted.add(names)
            return
        category, module = self._place(names[:-1])
        self.answers[names] = _answer(category, names[-1], passed, members, module)

    def _place(self, names: tuple[str, ...]) -> tuple[str, str]:
        """The category and the module of the questions below these levels."""
        category = names[-1] if names else ""
        if self.paper_type is None:
            return category, ""
        return category, module_name(names[0]) if names[1:] else self.paper_type

    def _refuse(self, trail: Trail, cause: str, severity: Severity = Severity.ERROR) -> None:
        self.notes.append(Note(trail, "bad-entry", f"{cause}; it was left out", severity))


def _answer(
    category: str, question: str, passed: Credit | None, members: dict[str, Any], module: str
) -> Answer:
    source = keyword(members["source"]) if "source" in members else ""
    why, quotation = text(members.get("justification")), read_quotation(members)
    return Answer(category, question, passed, why, source, module, quotation=quotation)


def _passed(written: dict[str, Any], members: dict[str, Any]) -> Credit | None:
    """None if the question does not apply. Raises ValueError if the answer is not plain."""
    applies = _applies(members)
    if applies is False or (applies is None and "applies" in members):
        return None
    if type(failed := members.get("failed")) is bool:
        if _contradicts(members.get("answer"), not failed):
            raise ValueError("its `failed` contradicts its answer")
        return not failed
    if "answer" not in members and len(members) < len(written):
        raise ValueError("this has no `answer`")
    passed = _verdict(members.get("answer"), known_to_apply=bool(applies))
    for name, other in ANSWER.unread(written).items():
        if ANSWER.meaning(name) == "answer" and _contradicts(other, passed):
            raise ValueError(f"its `{name}`, {shown(other)}, contradicts its answer")
    return passed


def _applies(members: dict[str, Any]) -> bool | None:
    """None if the members do not say."""
    said = truth(members.get("applies"))
    denied = truth(members.get("not_applicable"))
    if said is not None and said is denied:
        raise ValueError("this says both that it applies and that it does not")
    return said if denied is None else not denied


def _verdict(value: Any, *, known_to_apply: bool) -> Credit | None:
    if not isinstance(value, str):
        return truth(value)
    word = value.strip(" *`([").lower().replace("_", " ")
    if _DOES_NOT_APPLY.match(word):
        return None
    is_half = word in ("0.5", "0,5", "½") or (is_number(value) and float(value) == PARTIAL)
    if is_half or PARTIAL_ANSWER.match(word.replace("’", "'").replace("-", " ")):
        return PARTIAL
    if _LACKING.match(word) or (known_to_apply and _UNAVAILABLE.match(word)):
        return False
    if (passed := truth(value)) is None:
        raise ValueError(f"{shown(value)} is neither yes nor no")
    return passed


def _contradicts(other: Any, passed: Credit | None) -> bool:
    try:
        return other not in (None, "") and _verdict(other, known_to_apply=False) != passed
    except ValueError:  # such as "status": "checked"
        return False


def _why_unanswered(members: dict[str, Any]) -> str:
    if _applies(members):
        return "this question applies, but has no answer"
    said = str(members.get("applies", "n/a")).lower()
    if isinstance(members.get("answer"), bool) and _applies(members) is None:
        return "" if said and _DOES_NOT_APPLY.match(said) else "it is not said whether this applies"
    return ""


def _is_answer(item: dict[str, Any]) -> bool:
    """A category may have an `applies` or a count of `passed` too, but it also holds answers."""
    inner = [value for value in item.values() if isinstance(value, dict)]
    if len(inner) == len(item):
        return False
    members = ANSWER.read(item)
    if type(members.get("failed")) is bool and len(members) == len(item):
        return True
    if "answer" not in members and _NO_ANSWER_DUE.isdisjoint(members):
        return False
    if any(map(_is_answer, inner)):
        return False
    if "answer" in item or ("answer" in members and not is_number(members["answer"])):
        return True
    if not _WRAPPERS.isdisjoint(map(snake_case, item)):
        return False
    unknown = [value for name, value in item.items() if not ANSWER.meaning(name)]
    return not any(isinstance(v, bool | dict) or keyword(v) in ("yes", "no") for v in unknown)


def _is_about_applying(key: str) -> bool:
    return ANSWER.meaning(key) in _NO_ANSWER_DUE


def _is_remark(name: str, item: Any) -> bool:
    is_text = type(item) is str or (type(item) is list and dict not in map(type, item))
    return is_text and bool(_REMARK.fullmatch(name)) and keyword(item) not in ("yes", "no")


def _is_summary(name: str, item: Any) -> bool:
    """Counts and scores beside the questions, such as "total": 3."""
    if name in ("passed", "failed", "pass", "fail", "yes", "no"):
        return is_number(item)
    if not is_summary_key(name):
        return False
    return not isinstance(item, dict) or {dict, bool}.isdisjoint(map(type, item.values()))
