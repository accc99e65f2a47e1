"""The references, red flags and claims of a scan. A bad entry costs only itself."""

import re
from collections.abc import Callable
from itertools import islice
from sys import intern
from typing import Any, TypeVar

from citegraph.model.scans import SUPPORT_LEVELS, Claim, Flag, Quotation, Reference
from citegraph.reading import limits
from citegraph.reading.scans import remarks
from citegraph.reading.scans.declarations import CLAIM, FLAG, WORK, Keys
from citegraph.reading.scans.denials import flag_of_mapping, is_denied
from citegraph.reading.scans.descriptions import is_arxiv_number, read_description, work_members
from citegraph.reading.scans.lists import ListItem, list_items
from citegraph.reading.scans.unread import note_unread
from citegraph.reading.scans.values import (
    Note,
    Number,
    Trail,
    UnusableError,
    is_blank,
    keyword,
    shown,
    text,
    whole_number,
)
from citegraph.text.ids import looks_like_id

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
    items = list(islice(list_items(value, trail, keys), limits.ENTRIES + 1))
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
