"""A work as a scan describes it: the scanned paper, or one that it cites."""

import html
import re
from sys import intern
from typing import Any

from citegraph.model.scans import Description
from citegraph.reading import limits
from citegraph.reading.scans import lenient
from citegraph.reading.scans.declarations import WORK, Keys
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
from citegraph.text.cleaning import clean
from citegraph.text.ids import looks_like_id, may_be_arxiv_number, with_lost_zeros
from citegraph.text.markup import HTML_ENTITY
from citegraph.text.names import (
    has_et_al,
    parse_author,
    split_names,
    with_initials_joined,
    without_et_al,
)
from citegraph.text.patterns import run_of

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


# --------------------------------------------------------------------------------------------------
# Author lists in any style, as one name each. Names keep their spelling and their order.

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
    written = HTML_ENTITY.sub(_character, written)  # its semicolon parts no names
    return [name for name in split_names(text(clean(written.replace("\n", ";")))) if _name(name)]


def _character(entity: re.Match[str]) -> str:
    """Only a whole entity is decoded, so the "&not" of "R&notes;" stays."""
    decoded = html.unescape("&" + entity[1])
    return decoded if len(decoded) == 1 else entity[0]
