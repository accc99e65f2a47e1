"""What a scan holds under keys that are not read. Only what would change a number is reported."""

from collections.abc import Collection, Iterator
from typing import Any

from citegraph.model.base import Severity
from citegraph.reading.scans import lenient, remarks
from citegraph.reading.scans.declarations import ANSWER, FLAG, SCAN, WORK
from citegraph.reading.scans.values import Note, Number, Trail, is_blank, snake_case

_CONTENTS = {
    "cited_papers": "references",
    "red_flags": "red flags",
    "checklist": "checklist answers",
    "claims": "claims",
}
_HINTS = {
    "cited_papers": "bib biblio bibliography citation citations cited cites literature papers "
    "reference references refs related sources work works",
    "red_flags": "caveats concern concerns criticism criticisms critique critiques flag flags "
    "flaws issues limitations problems redflags shortcomings threats warnings weakness weaknesses",
    "checklist": "answers checklist checklists checks criteria questions rubric",
}
_PART_BY_WORD = {word: part for part, words in _HINTS.items() for word in words.split()}
# These hold objects with a `title` that are no references.
_HARMLESS = frozenset({"sections", "figures", "tables", "threads", "authors", "strengths"})
_DEEPEST = 4
_SAMPLE = 20


def note_unread(
    members: dict[str, Any],
    trail: Trail,
    notes: list[Note],
    *,
    has: Collection[str] = (),
    inside_entry: bool = False,
) -> None:
    """Where the scan `has` such a part under its proper key too, a notice is enough."""
    for place, part in find_unread(members, trail, by_name=not inside_entry):
        cause = (
            f"this looks like {_CONTENTS[part]}, and was left out. "
            f"To have it read, move it to the scan's `{part}`"
        )
        is_minor = part in has or inside_entry
        notes.append(Note(place, "unread", cause, Severity.NOTICE if is_minor else Severity.ERROR))


def find_unread(
    members: dict[str, Any], trail: Trail = (), *, by_name: bool = True, depth: int = 0
) -> Iterator[tuple[Trail, str]]:
    """Each place that resembles a part of a scan, and that part's key."""
    for name, value in members.items():
        value = lenient.embedded(value)
        if not _has_content(value) or name.lower() in _HARMLESS:
            continue
        if part := _part_like(value) or (by_name and _part_named(name, value)):
            yield (*trail, name), part
        elif depth < _DEEPEST and isinstance(value, dict | list):
            inner = value if isinstance(value, dict) else {}
            yield from find_unread(inner, (*trail, name), by_name=by_name, depth=depth + 1)
            for at, item in enumerate(value[:_SAMPLE] if isinstance(value, list) else ()):
                if isinstance(item, dict):
                    place = (*trail, name, at)
                    yield from find_unread(item, place, by_name=by_name, depth=depth + 1)


def _has_content(value: Any) -> bool:
    if type(value) is str:
        return not (is_blank(value) or remarks.denies_entries(value))
    return isinstance(value, dict | list) and bool(value)


def _part_named(name: str, value: Any) -> str | None:
    meaning = SCAN.meaning(name)
    if meaning in _CONTENTS:
        return meaning
    words = snake_case(name).split("_")
    is_count = remarks.is_summary_key(name) or (
        isinstance(value, dict) and all(type(v) in (int, Number) for v in value.values())
    )
    # One line under `citation` or `source_paper` is about the scanned paper itself.
    is_one_line = isinstance(value, str) and not words[-1].endswith("s")
    if is_count or is_one_line:
        return None
    return next((_PART_BY_WORD[word] for word in reversed(words) if word in _PART_BY_WORD), None)


def _are_answers(values: list[Any]) -> bool:
    """True and false alone are as likely to be settings, such as {"open_access": true}."""
    words = [str(value).lower() for value in values if not is_blank(value)]
    return len(words) > 1 and all(word in ("yes", "no", "pass", "fail") for word in words)


def _part_like(value: Any) -> str | None:
    """The part whose entries this list or mapping holds."""
    items = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, dict) and _are_answers(items):
        return "checklist"
    for item in items[:_SAMPLE] if isinstance(items, list) else ():
        if not isinstance(item, dict):
            continue
        answer, work = ANSWER.read(item), WORK.read(item)
        if (
            "flag" in item
            or "red_flag" in item
            or ("severity" in item and FLAG.read(item).get("flag"))
        ):
            return "red_flags"
        if "applies" in answer or isinstance(item.get("answer"), bool):
            return "checklist"
        if work.keys() & {"arxiv_id", "doi"} or (
            "title" in work and work.keys() & {"authors", "year"}
        ):
            return "cited_papers"
        if isinstance(value, list) and isinstance(item.get("title"), str):
            return "cited_papers"
    return None
