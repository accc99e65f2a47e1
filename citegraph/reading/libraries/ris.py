"""RIS, which reference managers and databases export, each in its own way.

rispy is not used: it gives no lines, and a record with no `ER` is lost or joined to the next.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import cut_at, entry_of

_INDENT, _DASH = r"(?m)^[ \t\ufeff]*", r"[ \xa0]{1,3}[-–](?:[ \xa0]|$)"
RIS_TYPE = re.compile(f"{_INDENT}TY{_DASH}")
_TAG = re.compile(f"{_INDENT}([A-Z][A-Z0-9]){_DASH}")
_EMPTY_LINE = re.compile(r"\n[ \t]*\n")
_TITLES = ("TI", "T1", "CT")
_AUTHORS = ("AU", "A1")
_VENUES = ("T2", "JF", "JO", "JA", "J2", "BT", "PB")
_ELSEWHERE = ("UR", "L1", "L2", "M1", "M3", "AN", "VL", "IS", "SN", "N1")


class _Field(NamedTuple):
    line: int
    tag: str
    value: str
    follows_gap: bool


def read_ris(text: str) -> Iterator[LibraryEntry]:
    fields = list(_fields(text))
    # Some databases put the same few tags before the `TY` of each record.
    opening = list(takewhile(lambda tag: tag != "TY", (field.tag for field in fields)))
    leading = set() if "ER" in opening else set(opening)
    ends = [at + 1 for at, field in enumerate(fields) if field.tag == "ER"]
    for start, end in pairwise([0, *ends, len(fields)]):
        yield from map(_entry, _records(fields[start:end], leading))


def _fields(text: str) -> Iterator[_Field]:
    follows_gap = False
    for line, piece in cut_at(_TAG, text):
        _, tag, value = _TAG.split(piece, maxsplit=1)
        yield _Field(line, tag, value.strip(), follows_gap)
        follows_gap = bool(_EMPTY_LINE.search(value))


def _records(fields: Sequence[_Field], leading: set[str]) -> Iterator[Sequence[_Field]]:
    """The records from one `ER` to the next. There are several if an `ER` is missing."""
    types = [at for at, field in enumerate(fields) if field.tag == "TY"]
    if not types:
        if _names_a_work(fields) or (len(fields) > 1 and fields[-1].tag == "ER"):
            yield fields
        return
    starts = [_with_leading(fields, at, last + 1, leading) for last, at in pairwise([-1, *types])]
    # After an `ER`, all that follows an empty line belongs to the next record.
    starts[0] = next((at for at in range(starts[0], -1, -1) if fields[at].follows_gap), starts[0])
    before, first = fields[: starts[0]], fields[starts[0] : (*starts, len(fields))[1]]
    if _names_a_work(before):
        if _has_title(before) and _has_title(first):
            yield before
        else:
            starts[0] = 0
    # Any other line before a record trails the previous one, as Ovid's link to the text does.
    yield from (fields[start:end] for start, end in pairwise([*starts, len(fields)]))


def _with_leading(fields: Sequence[_Field], start: int, earliest: int, leading: set[str]) -> int:
    while start > earliest and fields[start - 1].tag in leading:
        start -= 1
    return start


def _has_title(fields: Sequence[_Field]) -> bool:
    return any(field.tag in _TITLES for field in fields)


def _names_a_work(fields: Sequence[_Field]) -> bool:
    return _has_title(fields) or any(field.tag in _AUTHORS for field in fields)


def _entry(fields: Sequence[_Field]) -> LibraryEntry:
    tags: dict[str, list[str]] = {}
    for field in fields:
        if field.value:
            tags.setdefault(field.tag, []).append(field.value)

    def first(*names: str) -> str:
        return next((tags[name][0] for name in names if name in tags), "")

    return entry_of(
        fields[0].line,
        first("ID"),
        title=first(*_TITLES) or (first("BT") if first("TY") == "BOOK" else ""),
        authors=_names(fields, _AUTHORS) or _names(fields, ("ED",)),
        date=first("PY", "Y1", "DA"),
        venue=first(*_VENUES),
        doi=first("DO", "DI"),
        elsewhere=[value for name in _ELSEWHERE for value in tags.get(name, ())],
        attachments=[*tags.get("L1", ()), *tags.get("L4", ())],
    )


def _names(fields: Sequence[_Field], tags: Sequence[str]) -> list[str]:
    """In the order written. A name that is given under both tags counts once."""
    first_tag: dict[str, str] = {}
    return [
        name
        for field in fields
        if field.tag in tags
        for name in field.value.splitlines()
        if first_tag.setdefault(name, field.tag) == field.tag
    ]
