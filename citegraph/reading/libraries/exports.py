"""RIS and CSL-JSON, which reference managers and databases export.

Both are read record by record, so that a broken one costs only itself and has a line. rispy is not
used: it gives no lines, and a record with no `ER` is lost or joined to the next without a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import broken, cut_at, entry_of
from citegraph.reading.scans import lenient, values
from citegraph.reading.scans.authors import read_authors
from citegraph.text.cleaning import COLOUR_CODE
from citegraph.text.patterns import run_of

_INDENT, _DASH = r"(?m)^[ \t\ufeff]*", r"[ \xa0]{1,3}[-–](?:[ \xa0]|$)"
RIS_TYPE = re.compile(f"{_INDENT}TY{_DASH}")
_RIS_START = re.compile(rf"{RIS_TYPE.pattern}|\A")
_RIS_TAG = re.compile(f"{_INDENT}([A-Z][A-Z0-9]){_DASH}")
_RIS_AUTHORS = ("AU", "A1")
_RIS_VENUES = ("T2", "JF", "JO", "JA", "J2", "BT", "PB")
_RIS_ELSEWHERE = ("UR", "L1", "L2", "M1", "M3", "AN", "VL", "IS", "SN", "N1")
_CSL_ELSEWHERE = ("number", "archive_location", "volume", "note")
_BETWEEN_ITEMS = re.compile(run_of(r"[\s,\[\]]+|(?:```|//|#).*"))
_WRAPPER = re.compile(r'\s*\{\s*"(?:items|references)"\s*:\s*(?=\[)')
_CSL_ID = re.compile(r'"id"\s*:\s*"([^"\n]{1,200})"')


def read_ris(text: str) -> Iterator[LibraryEntry]:
    for line, piece in cut_at(_RIS_START, re.sub(COLOUR_CODE, "", text)):
        _, *parts = _RIS_TAG.split(piece)
        tags: dict[str, list[str]] = defaultdict(list)
        start, seen = line, 0
        for tag, value in zip(parts[::2], parts[1::2], strict=True):
            if tag == "ER":  # what follows before the next TY is a record that has lost its own
                yield from _ris_entry(start, tags)
                tags = defaultdict(list)
                start = line + seen + value.count("\n")
            elif value.strip():
                tags[tag].append(value.strip())
            seen += value.count("\n")
        yield from _ris_entry(start, tags)


def _ris_entry(line: int, tags: dict[str, list[str]]) -> Iterator[LibraryEntry]:
    def first(*names: str) -> str:
        return next((tags[name][0] for name in names if name in tags), "")

    if tags:
        names = next((tags[name] for name in (*_RIS_AUTHORS, "ED") if name in tags), [])
        yield entry_of(
            line,
            first("ID"),
            title=first("TI", "T1", "CT") or (first("BT") if first("TY") == "BOOK" else ""),
            authors=[name for written in names for name in written.splitlines()],
            date=first("PY", "Y1", "DA"),
            venue=first(*_RIS_VENUES),
            doi=first("DO", "DI"),
            elsewhere=[value for name in _RIS_ELSEWHERE for value in tags.get(name, ())],
        )


def read_csl(text: str) -> Iterator[LibraryEntry]:
    """A list of items, one item, one item a line, or a list under `items`."""
    wrapper = _WRAPPER.match(text)
    at = counted_to = wrapper.end() if wrapper else 0
    line = 1 + text.count("\n", 0, at)
    while (at := _after(_BETWEEN_ITEMS, text, at)) < len(text):
        if wrapper and text[at] != "{":
            return
        line += text.count("\n", counted_to, at)
        counted_to = at
        try:
            item = lenient.parse(text, at)
        except lenient.JsonError as error:
            end = _next_item(text, at)
            key = _CSL_ID.search(text, at, end)
            where = line + text.count("\n", at, min(error.offset, end - 1))
            yield broken(line, key[1] if key else "", f"invalid JSON in line {where}: {error}")
            at = end
        else:
            yield _csl_entry(line, item.value)
            at = item.end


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
    )
