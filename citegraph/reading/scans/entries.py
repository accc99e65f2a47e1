"""The references, red flags and claims of a scan. A bad entry costs only itself."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from sys import intern
from typing import Any, NamedTuple, TypeVar

from citegraph.model.scans import SUPPORT_LEVELS, Claim, Flag, Quotation, Reference
from citegraph.reading import limits
from citegraph.reading.scans import lenient, remarks
from citegraph.reading.scans.declarations import CLAIM, FLAG, SCAN, WORK, Keys
from citegraph.reading.scans.descriptions import is_arxiv_number, read_description, work_members
from citegraph.reading.scans.remarks import flag_of_mapping, is_denied, is_summary_key
from citegraph.reading.scans.unread import note_unread
from citegraph.reading.scans.values import (
    Note,
    Number,
    Trail,
    UnusableError,
    is_blank,
    keyword,
    shown,
    squash,
    text,
    whole_number,
)
from citegraph.text.ids import looks_like_id

# --------------------------------------------------------------------------------------------------
# The entries of a list that may be written as one entry, as lines, in groups or as a mapping.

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


def _list_items(value: Any, trail: Trail, keys: Keys) -> Iterator[ListItem]:
    """`keys` are those of one entry, whose first key holds its text."""
    value = lenient.embedded(value)
    if isinstance(value, list):
        for position, item in enumerate(value):
            # Nearly every entry has only declared keys, and needs no closer look.
            if type(item) is dict and item.keys() <= keys.declared.keys():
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
        yield from _list_items(item, trail, keys)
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
            yield from _list_items(mapping[name], (*trail, name), keys)
    elif _are_columns(mapping, keys):
        yield ListItem(trail, mapping, fault="these lists are columns; write one object an entry")
    elif _is_entry(mapping, keys):
        yield ListItem(trail, mapping)
    else:
        for name, member in mapping.items():
            yield from _member(name, member, (*trail, name), keys)


def _member(name: str, member: Any, trail: Trail, keys: Keys) -> Iterator[ListItem]:
    if isinstance(member, list) and not _describes_list(name, member):
        yield from _list_items(member, trail, keys)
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


# --------------------------------------------------------------------------------------------------
# The references, red flags and claims of a scan. A bad entry costs only itself.

_T = TypeVar("_T")

_SUPPORT = {
    "strongly": "strong",
    "moderately": "moderate",
    "weakly": "weak",
    "not": "unsupported",
    "no": "unsupported",
    "false": "unsupported",
    "yes": "supported",
    "true": "supported",
}
# "ref2", "[3]", "vaswani2017attention" and "Vaswani et al. (2017)" only label a reference.
_CHECKBOX = re.compile(r"(?:[-*] )?(?:(?P<ticked>\[[xX✓]\]|[☑☒])|\[ ?\]|☐) +")
_CITATION_KEY = re.compile(
    r"(?i:ref(?:erence)?|paper|cit(?:e|ation)|work|item|[a-z])?[ _\[-]?[0-9]{1,3}\]?"
    r"|[^\W\d][\w'’-]*(?:(?: and| &) \w+|[ _]et[ _]al\.?)?[ ,_:(-]{0,3}(?:19|20)[0-9]{2}[\w)-]*"
)
_NUMBERING = re.compile(r"(?i)(?:red[ _]?)?(?:flag|issue|concern|claim|rf|[cf])[ _-]?[0-9]+")
_WORDS_OF_A_TITLE = 3


def read_references(value: Any, trail: Trail, notes: list[Note]) -> tuple[Reference, ...]:
    return _read_each(value, trail, WORK, _reference, notes)


def read_flags(value: Any, trail: Trail, notes: list[Note]) -> tuple[Flag, ...]:
    return _read_each(value, trail, FLAG, _flag, notes)


def read_claims(value: Any, trail: Trail, notes: list[Note]) -> tuple[Claim, ...]:
    return _read_each(value, trail, CLAIM, _claim, notes)


def _read_each(
    value: Any,
    trail: Trail,
    keys: Keys,
    read: Callable[[int, ListItem, list[Note]], _T | None],
    notes: list[Note],
) -> tuple[_T, ...]:
    """`read` gives None for an entry that only says that there is nothing to list."""
    items = list(islice(_list_items(value, trail, keys), limits.ENTRIES + 1))
    if len(items) > limits.ENTRIES:
        cause = f"too many entries; the limit is {limits.ENTRIES:,}"
        raise UnusableError(trail, cause, "too-large")
    if len(items) == 1 and not items[0].name and _is_empty(items[0].value):
        return ()
    if not items and isinstance(value, dict) and value and not any(map(_is_none, value.values())):
        notes.append(Note(trail, "bad-entry", "this sums up a list but gives none of its entries"))
    kept = []
    for position, item in enumerate(items):
        try:
            if item.fault:
                raise UnusableError((), item.fault)
            if entry := read(position, item, notes):
                kept.append(entry)
        except UnusableError as error:
            notes.append(Note(item.trail, error.note.kind, f"{error}; it was left out"))
            continue
        if type(item.value) is dict and (others := keys.unread(item.value)):
            note_unread(others, item.trail, notes, inside_entry=True)
    return tuple(kept)


def _is_empty(entry: Any) -> bool:
    if isinstance(entry, dict):
        return all(map(is_blank, entry.values()))
    return is_blank(entry) or entry is False or entry == 0


def _is_none(member: Any) -> bool:
    """Whether a count or a remark says that its list is empty."""
    return _is_empty(member) or remarks.denies_entries(text(member)) or text(member) == "0"


def _reference(position: int, item: ListItem, notes: list[Note]) -> Reference | None:
    entry = item.value
    if item.name:
        members = _named_reference(item.name, entry)
    elif isinstance(entry, dict):
        members = work_members(entry)
    elif is_arxiv_number(entry):
        members = {"arxiv_id": entry}
    else:
        members = {"title": _bare_text(entry, "a reference")}
        if isinstance(item.trail[-1], str) and _is_several_titles(entry):
            raise UnusableError((), f"{shown(entry)} may be several references; write a list")
    cited = read_description(members, item.trail, notes)
    if not (cited.arxiv_id or cited.doi or cited.url):
        if not cited.title:
            raise UnusableError((), "this reference has no title and no id")
        if not (cited.authors or cited.year):
            if remarks.denies_references(cited.title):
                return None
            if remarks.is_placeholder(cited.title):
                raise UnusableError((), f"{shown(cited.title)} names no work")
    return Reference(position, cited, text(members.get("relevance")))


def _named_reference(name: str, entry: Any) -> dict[str, Any]:
    """In a mapping, the title may be the key or the value. It must be plain which."""
    is_label = bool(_CITATION_KEY.fullmatch(name))
    by_id = {"id": name} if looks_like_id(name) else {}
    if isinstance(entry, dict):
        members = by_id | work_members(entry)
        is_title = not (is_label or by_id) and (" " in name or not name.islower())
        return {"title": name} | members if is_title else members
    written = text(entry)
    if by_id:
        return by_id | {"title" if _is_capitalised(written) else "relevance": written}
    if is_label and type(entry) is str and not written[:1].islower():
        return {"title": written}
    if not is_label and len(name.split()) >= _WORDS_OF_A_TITLE and not _is_capitalised(written):
        if entry is False:
            raise UnusableError((), f"{shown(name)} is marked as false")
        return {"title": name, "relevance": entry}
    raise UnusableError((), f"either {shown(name)} or {shown(entry)} may be the title")


def _is_capitalised(written: str) -> bool:
    """Whether the words are capitalised as those of a title, and not as those of a remark."""
    long = [word for word in written.split()[1:] if len(word) > 3]
    return bool(long) and all(word[0].isupper() for word in long)


def _is_several_titles(line: str) -> bool:
    """A list that was written on one line. In a citation, semicolons part short names."""
    pieces = [piece for piece in re.split(r"; | \| ", line) if piece.strip()]
    return len(pieces) > 1 and all(len(piece.split()) >= _WORDS_OF_A_TITLE for piece in pieces)


def _flag(position: int, item: ListItem, notes: list[Note]) -> Flag | None:
    if _name_of(item) and not isinstance(item.value, dict):
        members = flag_of_mapping(item.name, item.value)
    else:
        members = _members(item, FLAG, "flag", "detail")
    if isinstance(members.get("flag"), bool):  # {"name": "Small sample", "flag": false}
        texts = {name: value for name, value in item.value.items() if not isinstance(value, bool)}
        named = _members(item._replace(value=texts), FLAG, "flag", "detail")
        members = named | {"present": members["flag"]}
    label, detail = text(members.get("flag")), text(members.get("detail"))
    if box := _CHECKBOX.match(label):
        label, members = label[box.end() :], members | {"present": box["ticked"] is not None}
    if is_denied(members, label, detail, item.trail, notes):
        return None
    if not (label or detail):
        raise UnusableError((), "this flag has no text")
    if not detail and remarks.is_placeholder(label):
        raise UnusableError((), f"{shown(label)} names no weakness")
    return Flag(position, intern(label), detail) if label else Flag(position, detail)


def _claim(position: int, item: ListItem, notes: list[Note]) -> Claim | None:
    members = _members(item, CLAIM, "claim", "evidence")
    claim = text(members.get("claim"))
    if not claim:
        raise UnusableError((), "this claim has no text")
    if len(members) == 1 and remarks.denies_entries(claim):
        return None
    evidence, support = text(members.get("evidence")), read_support(members.get("supported"))
    return Claim(position, claim, evidence, support, read_quotation(members))


def read_quotation(members: dict[str, Any]) -> Quotation | None:
    """That of a claim or an answer."""
    if "quotation" in members and (words := text(members["quotation"])):
        return Quotation(words, whole_number(members.get("page")) or None)
    return None


def _members(item: ListItem, keys: Keys, label: str, detail: str) -> dict[str, Any]:
    name = _name_of(item)
    if isinstance(item.value, dict):
        return {label: name} | keys.read(item.value) if name else keys.read(item.value)
    if name:
        return {label: name, detail: item.value}
    return {label: _bare_text(item.value, f"a {label}")}


def _name_of(item: ListItem) -> str:
    """The key of a flag or claim in a mapping, unless it only numbers it, as "flag_1" does."""
    return "" if not item.name or _NUMBERING.fullmatch(item.name) else item.name


def _bare_text(entry: Any, what: str) -> str:
    if not isinstance(entry, str) or isinstance(entry, Number):
        raise UnusableError((), f"{shown(entry)} is not {what}")
    return entry


def read_support(value: Any) -> str:
    word = keyword(str(value) if isinstance(value, bool) else value)
    if word in SUPPORT_LEVELS:
        return intern(word)
    word = re.split(r"[,;:(]| [-–—] ", word)[0].strip()
    word = re.sub(r"[ _-](?:support(?:ed)?|evidence)$", "", word)
    return intern(_SUPPORT.get(word, word))
