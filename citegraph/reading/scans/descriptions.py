"""A work as a scan describes it: the scanned paper, or one that it cites."""

import re
from sys import intern
from typing import Any

from citegraph.model.scans import Description
from citegraph.reading import limits
from citegraph.reading.scans.authors import read_authors
from citegraph.reading.scans.declarations import WORK
from citegraph.reading.scans.values import (
    Note,
    Number,
    Trail,
    UnusableError,
    ignored,
    is_blank,
    keyword,
    shown,
    text,
)
from citegraph.text.ids import looks_like_id, may_be_arxiv_number, with_lost_zeros
from citegraph.text.names import has_et_al

_KEPT_OF_BYLINE = 200  # characters
_YEAR = re.compile(r"(?<![0-9])(1[0-9]{3}|20[0-9]{2})(?![0-9]|\.[0-9]{4})")


def work_members(raw: dict[str, Any]) -> dict[str, Any]:
    """The members of a work, with those of a nested `paper` or `ids` object lifted out."""
    members = WORK.read(raw)
    for key in ("title", "ids"):
        nested = members.get(key)
        if isinstance(nested, dict):
            outer = {k: v for k, v in members.items() if k != key and not is_blank(v)}
            members = WORK.read(nested) | outer
    return members


def read_description(members: dict[str, Any], trail: Trail, notes: list[Note]) -> Description:
    """Raises UnusableError if there are several titles, or the title is past its limit."""
    get = members.get
    title = text(_one_title(get("title"), trail))
    if len(title) > limits.TITLE_CHARS:
        cause = f"the title has {len(title):,} characters; the limit is {limits.TITLE_CHARS:,}"
        raise UnusableError(trail, cause, "too-large")
    arxiv_id = _short(members, "arxiv_id", trail, notes)
    doi = _short(members, "doi", trail, notes)
    if "id" in members and looks_like_id(other := _short(members, "id", trail, notes)):
        if "10." in other and "/" in other:
            doi = doi or other
        else:
            arxiv_id = arxiv_id or other
    listed = get("authors")
    authors = _authors(listed, trail, notes)
    as_written = not authors or listed == list(authors)
    return Description(
        intern(title),
        authors,
        _year(get("year"), trail, notes),
        _short(members, "venue", trail, notes),
        arxiv_id,
        doi,
        _short(members, "url", trail, notes),
        None if as_written else _first_as_written(listed, authors[0]),
        more_authors=not as_written and _ends_in_et_al(listed),
    )


def _first_as_written(names: Any, read: str) -> tuple[str] | None:
    first = text(names[0] if isinstance(names, list) else names)[:_KEPT_OF_BYLINE]
    return None if first == read else (first,)


def _ends_in_et_al(names: Any) -> bool:
    last = names[-1] if isinstance(names, list) else names
    return has_et_al(text(last.get("name") if isinstance(last, dict) else last))


def _one_title(value: Any, trail: Trail) -> Any:
    if isinstance(value, list) and len({text(item) for item in value} - {""}) > 1:
        raise UnusableError(trail, "a list of several titles stands where one title belongs")
    return value


def is_arxiv_number(value: Any) -> bool:
    return isinstance(value, Number) and may_be_arxiv_number(value)


def _short(members: dict[str, Any], key: str, trail: Trail, notes: list[Note]) -> str:
    value = members.get(key)
    if value is None:
        return ""
    if key in ("arxiv_id", "id") and is_arxiv_number(value):
        return with_lost_zeros(value)
    written = text(value)
    if len(written) > limits.TITLE_CHARS:
        notes.append(ignored((*trail, key), f"longer than {limits.TITLE_CHARS:,} characters"))
        return ""
    return intern(written)


def _authors(value: Any, trail: Trail, notes: list[Note]) -> tuple[str, ...]:
    if value is None:
        return ()
    names = read_authors(value)
    if len(names) > limits.AUTHORS or max(map(len, names), default=0) > limits.TITLE_CHARS:
        cause = f"over {limits.AUTHORS:,} names, or a name over {limits.TITLE_CHARS:,} characters"
        notes.append(ignored((*trail, "authors"), cause))
        return ()
    return names


def _year(value: Any, trail: Trail, notes: list[Note]) -> int | None:
    if value is None or (type(value) is int and value in limits.YEARS):
        return value
    written = re.sub(r"^([12])[, ](?=[0-9]{3}$)", r"\1", keyword(value))
    if match := _YEAR.search(written):
        return int(match[1])
    if re.search("[1-9]", written):  # "in press" and 0 only say that there is no year
        notes.append(ignored((*trail, "year"), f"{shown(value)} is not a year"))
    return None
