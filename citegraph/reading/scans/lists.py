"""The entries of a list that may be written as one entry, as lines, in groups or as a mapping."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from citegraph.reading.scans import lenient
from citegraph.reading.scans.declarations import SCAN, Keys
from citegraph.reading.scans.remarks import is_summary_key
from citegraph.reading.scans.values import Trail, is_blank, squash

_BULLET = re.compile(r"^\s*(?:[-*•]|[0-9]{1,3}[.)]|\[[0-9]{1,3}\])\s+")
_HEADING = re.compile(r"\s*(?:#+ .*|\W*[\w -]{1,40}:\W*|```\w*|[-=_*]{3,})\s*")
_CONTAINERS = frozenset({"items", "entries", "list", "data", "results", "values"})
_PLURALS = frozenset({"papers", "works", "titles", "issues", "concerns", "problems", "weaknesses"})
_IDENTIFYING = frozenset({"authors", "arxiv_id", "doi", "url", "detail", "evidence"})


class ListItem(NamedTuple):
    """`name` is the key that a mapping gave the entry. `fault` says why it cannot be read."""

    trail: Trail
    value: Any
    name: str = ""
    fault: str = ""


def list_items(value: Any, trail: Trail, keys: Keys) -> Iterator[ListItem]:
    """`keys` are those of one entry, whose first key holds its text."""
    value = lenient.embedded(value)
    if isinstance(value, list):
        for position, item in enumerate(value):
            if type(item) is dict and item.keys() <= keys.declared.keys():  # nearly every entry
                yield ListItem((*trail, position), item)
            else:
                yield from _entry_or_group(item, (*trail, position), keys)
    elif isinstance(value, dict):
        yield from _mapping(value, trail, keys)
    elif type(value) is str:
        lines = [line for line in value.splitlines() if line.strip()]
        for line in lines:
            if len(lines) == 1 or not _HEADING.fullmatch(line):
                yield ListItem(trail, _BULLET.sub("", line))
    else:
        yield ListItem(trail, value)


def _entry_or_group(item: Any, trail: Trail, keys: Keys) -> Iterator[ListItem]:
    item = lenient.embedded(item)
    if isinstance(item, list) and item and all(isinstance(inner, dict) for inner in item):
        yield from list_items(item, trail, keys)
    elif isinstance(item, dict) and _containers(item, keys):
        yield from _mapping(item, trail, keys)
    elif isinstance(item, dict) and len(item) == 1 and not keys.read(item):
        ((name, inner),) = item.items()
        is_named = " " in name or isinstance(inner, bool | dict | list)
        yield from _mapping(item, trail, keys) if is_named else [ListItem(trail, item)]
    else:
        yield ListItem(trail, item)


def _mapping(mapping: dict[str, Any], trail: Trail, keys: Keys) -> Iterator[ListItem]:
    if containers := _containers(mapping, keys):
        # The other members, such as a group's name or a count, only describe the list.
        for name in containers:
            yield from list_items(mapping[name], (*trail, name), keys)
    elif _are_columns(mapping, keys):
        yield ListItem(trail, mapping, fault="these lists are columns; write one object an entry")
    elif _is_entry(mapping, keys):
        yield ListItem(trail, mapping)
    else:
        for name, member in mapping.items():
            yield from _member(name, member, (*trail, name), keys)


def _member(name: str, member: Any, trail: Trail, keys: Keys) -> Iterator[ListItem]:
    if isinstance(member, list) and not _describes_list(name, member):
        yield from list_items(member, trail, keys)
    elif name.isdigit():
        yield from _entry_or_group(member, trail, keys)
    elif _describes_list(name, member) or member == {}:
        return
    elif isinstance(member, dict) and (_containers(member, keys) or not keys.read(member)):
        yield from _mapping(member, trail, keys)
    else:
        yield ListItem(trail, member, name)


def _is_entry(mapping: dict[str, Any], keys: Keys) -> bool:
    """A `note` beside named entries does not make their mapping an entry."""
    return any(keys.meaning(name) and not is_summary_key(name) for name in mapping)


def _containers(mapping: dict[str, Any], keys: Keys) -> list[str]:
    """The keys that hold the entries of {"count": 2, "items": [...]} or of a named group."""
    members = keys.read(mapping)
    label = next(iter(keys.declared))
    if not is_blank(members.get(label)) and members.keys() & _IDENTIFYING:
        return []
    lists = [
        name
        for name, member in mapping.items()
        if (isinstance(member, list | dict) and _names_entries(name))
        or (members and not keys.meaning(name) and _holds_entries(member, label))
    ]
    # Under a `title`, "references" are what that work cites in its turn.
    is_work = "title" in mapping and all(SCAN.meaning(name) == "cited_papers" for name in lists)
    if not lists or is_work or _are_columns(mapping, keys):
        return []
    return [name for name in mapping if name in lists or _is_sibling(name, mapping[name], keys)]


def _is_sibling(name: str, member: Any, keys: Keys) -> bool:
    """A further group, as `methods` in {"data": [...], "methods": [...]}."""
    return isinstance(member, list) and not (keys.meaning(name) or _describes_list(name, member))


def _describes_list(name: str, member: Any) -> bool:
    """A count or a note. A list is a group even under a name such as `all` or `overall`."""
    if isinstance(member, list):
        return squash(name) in ("tags", "keywords", "topics", "categories", "notes")
    return is_summary_key(name)


def _names_entries(name: str) -> bool:
    of_scan = SCAN.meaning(name) in ("cited_papers", "red_flags", "claims")
    return of_scan or squash(name) in _CONTAINERS | _PLURALS


def _holds_entries(member: Any, label: str) -> bool:
    return isinstance(member, list) and any(type(item) is dict and label in item for item in member)


def _are_columns(mapping: dict[str, Any], keys: Keys) -> bool:
    """As in {"titles": ["A", "B"], "years": [2020, 2021]}."""
    lists = (name for name, member in mapping.items() if isinstance(member, list) and member[1:])
    meanings = {keys.meaning(name) or keys.meaning(name.removesuffix("s")) for name in lists}
    return next(iter(keys.declared)) in meanings and len(meanings - {None}) > 1
