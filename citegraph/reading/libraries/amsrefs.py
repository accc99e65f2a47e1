r"""The `\bib` entries of the amsrefs package, in a .bbl or typed into a paper's source."""

import re
from collections.abc import Iterator

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import broken, cut_at
from citegraph.reading.libraries.tex import COMMENT_LINE, entry_of_fields, group_end

AMSREFS_ENTRY = re.compile(r"\\bib\*?\s*(?=\{)")
_HEAD = re.compile(r"\\bib(\*?)\s*\{([^{}]*)\}\s*\{[^{}]*\}\s*(?=\{)")
_FIELD_OR_GROUP = re.compile(r"(?:\b(\w+)\s*=\s*)?(?<!\\)\{|\b(\w+)\s*=\s*([^,{}]+)")
_DASHES = {r"\ndash": "--", r"\mdash": "---"}
_DASH = re.compile(r"(\\[nm]dash)\b\s*")

_Fields = list[tuple[str, str]]


def read_amsrefs(text: str) -> Iterator[LibraryEntry]:
    # A starred entry is not printed. It only lends its fields to those that name it in `xref`.
    earlier: dict[str, _Fields] = {}
    for line, piece in cut_at(AMSREFS_ENTRY, COMMENT_LINE.sub("", text)):
        head = _HEAD.match(piece)
        if not head:
            yield broken(line, "", "it lacks its key, its type or its fields in braces", piece)
            continue
        starred, key = head[1], head[2].strip()
        end = group_end(f"{piece} ", head.end())
        earlier[key] = fields = _fields(piece[head.end() + 1 : end - 1])
        if end > len(piece):
            title = dict(fields).get("title", "")
            yield broken(line, key, "a brace is not closed before the next entry", title)
        elif not starred:
            yield _entry(line, key, fields, earlier)


def _fields(text: str) -> _Fields:
    """The outer fields in order. A name may come more than once, as `author` does."""
    fields, at = [], 0
    while found := _FIELD_OR_GROUP.search(text, at):
        if found[2]:
            name, value, at = found[2], found[3], found.end()
        else:
            at = group_end(text, found.end() - 1)
            name, value = found[1], text[found.end() : at - 1]
        if name:
            fields.append((name.lower(), _DASH.sub(lambda dash: _DASHES[dash[1]], value.strip())))
    return fields


def _entry(line: int, key: str, fields: _Fields, earlier: dict[str, _Fields]) -> LibraryEntry:
    """A paper takes the title and year of the volume that holds it, but never its ids."""
    own = dict(reversed(fields))
    for holder in filter(None, map(own.get, ("book", "conference", "xref"))):
        volume = dict(earlier.get(holder) or _fields(holder))
        own.setdefault("booktitle", volume.get("title", "" if holder in earlier else holder))
        own.setdefault("date", volume.get("date", ""))
    authors, editors = ([v for name, v in fields if name == kind] for kind in ("author", "editor"))
    return entry_of_fields(line, key, own, authors or editors)
