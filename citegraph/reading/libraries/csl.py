"""CSL-JSON, read record by record, so that a broken one costs only itself and has a line."""

import re
from collections.abc import Generator, Iterator
from typing import Any

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import broken, entry_of
from citegraph.reading.scans import lenient, values
from citegraph.reading.scans.descriptions import read_authors
from citegraph.text.patterns import run_of

_CSL_ELSEWHERE = ("number", "archive_location", "volume", "note")
_BETWEEN_ITEMS = re.compile(run_of(r"[\s,\[\]]+|(?:```|//|#).*"))
_BETWEEN_LISTED = re.compile(run_of(r"[\s,]+|(?://|#).*"))
_LIST_OF_ITEMS = re.compile(
    r'"(items|references|entries|records|results|data)"\s*:\s*\[(?=\s*[]{])', re.I
)
_KEY = re.compile(r'"(\w+)"\s*:')
_KEYS_OF_A_WORK = frozenset({"type", "author", "authors", "issued", "year", "doi"})
_CSL_ID = re.compile(r'"id"\s*:\s*"([^"\n]{1,200})"')


def read_csl(text: str) -> Iterator[LibraryEntry]:
    """A list of items, one item, one item a line, or an object with a list such as `items`."""
    line, counted_to = 1, 0
    for start, end, item in _items(text):
        line += text.count("\n", counted_to, start)
        counted_to = start
        if isinstance(item, lenient.JsonError):
            key = _CSL_ID.search(text, start, end)
            where = line + text.count("\n", start, min(item.offset, end - 1))
            yield broken(line, key[1] if key else "", f"invalid JSON in line {where}: {item}")
        else:
            yield _csl_entry(line, item)


def _items(text: str) -> Iterator[tuple[int, int, Any]]:
    """Where each item starts and ends, and its value or its error."""
    at = first = _after(_BETWEEN_ITEMS, text, 0)
    while at < len(text):
        end, value = _value_at(text, at)
        # One broken item breaks the object around its list too, whose end is then unknown.
        reach = len(text) if at == first and isinstance(value, lenient.JsonError) else end
        if listed := _list_of_items(text, at, reach, value):
            while listed:
                at = yield from _listed_items(text, listed.end())
                listed = _list_of_items(text, at, reach, value)
            end = max(at, reach)
        else:
            yield at, end, value
        at = _after(_BETWEEN_ITEMS, text, end)


def _list_of_items(text: str, start: int, end: int, outer: Any) -> re.Match[str] | None:
    """A work may list its own references, which are no entries."""
    found = _LIST_OF_ITEMS.search(text, start, end)
    if not found or found[1].lower() == "items":
        return found
    keys = outer if isinstance(outer, dict) else _KEY.findall(text, start, found.start())
    return found if _KEYS_OF_A_WORK.isdisjoint(map(str.lower, keys)) else None


def _listed_items(text: str, at: int) -> Generator[tuple[int, int, Any], None, int]:
    """The items up to the list's closing bracket, whose place is returned."""
    while (at := _after(_BETWEEN_LISTED, text, at)) < len(text) and text[at] != "]":
        end, value = _value_at(text, at)
        yield at, end, value
        at = end
    return at


def _value_at(text: str, start: int) -> tuple[int, Any]:
    try:
        parsed = lenient.parse(text, start)
    except lenient.JsonError as error:
        return _next_item(text, start), error
    return parsed.end, parsed.value


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _next_item(text: str, start: int) -> int:
    """The next line that opens an object as far in as this one, or the next `id` on one line."""
    indent = text[text.rfind("\n", 0, start) + 1 : start]
    sign = r'\{\s*"id"\s*:' if indent.strip() else rf"\n{indent}\{{|(?<=\n{indent}\}},) ?\{{"
    found = re.compile(sign).search(text, start + 1)
    return found.start() if found else len(text)


def _csl_entry(line: int, item: Any) -> LibraryEntry:
    if not isinstance(item, dict):
        return broken(line, "", "it is not a JSON object", values.text(item))
    fields = {name.lower(): value for name, value in item.items()}

    def first(*names: str) -> str:
        written = (fields.get(name) for name in names)
        ones = (value[0] if value and isinstance(value, list) else value for value in written)
        return next(filter(None, map(values.text, ones)), "")

    return entry_of(
        line,
        first("citation-key", "id"),
        title=first("title"),
        authors=read_authors(fields.get("author") or fields.get("authors") or fields.get("editor")),
        date=str(fields.get("issued") or fields.get("year") or ""),
        venue=first("container-title", "event-title", "publisher"),
        doi=first("doi"),
        arxiv_id=first("arxiv_id"),
        url=first("url"),
        elsewhere=[first(name) for name in _CSL_ELSEWHERE],
        attachments=[first("file")],
    )
