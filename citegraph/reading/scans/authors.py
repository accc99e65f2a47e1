"""Author lists in any style, as one name each. Names keep their spelling and their order."""

import html
import re
from sys import intern
from typing import Any

from citegraph.reading.scans import lenient
from citegraph.reading.scans.declarations import Keys
from citegraph.reading.scans.values import text
from citegraph.text.cleaning import clean
from citegraph.text.names import parse_author, split_names, with_initials_joined, without_et_al
from citegraph.text.patterns import run_of

_PERSON = Keys(
    name="full_name display_name literal author",
    given="given_name first first_name forename",
    middle="middle_name",
    particle="non_dropping_particle dropping_particle",
    family="family_name last last_name surname",
)
_NEXT_WORD = r"[ -](?!AND |Et|ET|Others|OTHERS)[^\W\d_a-z]\w*+\.?"
_PLAIN_NAME = rf"(?!Not )[^\W\d_a-z]\w*+\.?{_NEXT_WORD}{run_of(_NEXT_WORD)}"
_PLAIN_NAMES = re.compile(_PLAIN_NAME + run_of(rf"\\{_PLAIN_NAME}"))
_SEVERAL = re.compile(r"\w; \w|\w \w+ (?:and|&) [A-Z]\w+ [A-Z]")
_INITIALS = re.compile(r"(?:[A-Z]\.[ -]?)+")
_SUFFIX = re.compile(r"|[JS]r\.?|I{2,3}|IV")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")


def read_authors(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list):
        value = lenient.embedded(value)
        value = value if isinstance(value, list) else [value]
    if _are_plain_names(value):
        names = value
    elif len(value) == 1 and isinstance(value[0], str):
        names = _split(value[0])
    else:
        names = with_initials_joined([name for item in value for name in _names(item)])
    return tuple(map(intern, names))


def _are_plain_names(items: list[Any]) -> bool:
    """Most lists need no work, and one look at the whole shows that."""
    try:
        line = "\\".join(items)
    except TypeError:
        return False
    plain = _PLAIN_NAMES.fullmatch(line) and line.count("\\") == len(items) - 1
    return bool(plain) and clean(line) == line


def _names(item: Any) -> list[str]:
    if isinstance(item, dict):
        person = _PERSON.read(item)
        if isinstance(person.get("name"), dict):
            return _names(person["name"])
        if item and all(map(str.isdigit, item)):
            return list(read_authors(list(item.values())))
        if not person:  # such as {"Ann Lee": "A University"}
            return [name for name in item if _are_plain_names([name])]
        parts = (_name(person.get(key)) for key in ("given", "middle", "particle", "family"))
        item = _name(person.get("name")) or " ".join(filter(None, parts))
    elif isinstance(item, list):
        return _name_in_parts(item) or list(read_authors(item))
    elif isinstance(item, str) and _SEVERAL.search(item):
        return _split(item)
    return _one_name(item)


def _one_name(item: Any) -> list[str]:
    name = _name(item)
    if " al" in name or "thers" in name or name == "…":
        name = without_et_al(name).strip(" ,")
    name = name.removeprefix("and ")
    return [name] if name else []


def _name_in_parts(parts: list[Any]) -> list[str]:
    """The one name in arXiv's ["Lee", "Ann", ""], or in a name with its affiliation."""
    if not (1 < len(parts) <= 4 and all(isinstance(part, str | None) for part in parts)):
        return []
    family, given, suffix, *_ = (*map(_name, parts), "")
    if len(parts) > 2 and not _SUFFIX.fullmatch(suffix):
        return []
    if _INITIALS.fullmatch(family):
        return [f"{family} {given}"]
    if len(parts) == 2 and _are_plain_names([family]):
        author = parse_author(given)
        is_affiliation = given.isupper() and "." not in given
        if is_affiliation or (author and author.is_organisation):
            return [family]
        if _are_plain_names([given]):
            return []
    return [", ".join(filter(None, (family, suffix, given)))]


def _name(value: Any) -> str:
    # "Na" is a name, though "NA" is a placeholder.
    return value if value == "Na" else text(value) if isinstance(value, str | dict) else ""


def _split(written: str) -> list[str]:
    written = _ENTITY.sub(_character, written)  # its semicolon parts no names
    return [name for name in split_names(text(clean(written.replace("\n", ";")))) if _name(name)]


def _character(entity: re.Match[str]) -> str:
    """Only a whole entity is decoded, so the "&not" of "R&notes;" stays."""
    decoded = html.unescape("&" + entity[1])
    return decoded if len(decoded) == 1 else entity[0]
