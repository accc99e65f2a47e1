"""A short cut, over twice as quick, for the usual file: one scan, written by the book.

It gives what the general reader gives, or nothing, and then the general reader takes the file.
"""

import re
import unicodedata
from functools import lru_cache
from sys import intern

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from citegraph.model.scans import Answer, Claim, Description, Flag, Reference, Scan
from citegraph.reading import limits
from citegraph.reading.authors import read_authors
from citegraph.reading.checklist import module_name
from citegraph.reading.entries import read_support
from citegraph.reading.notes import Note, UnusableError
from citegraph.reading.scan import read_scan
from citegraph.reading.values import LONGEST_PLACEHOLDER, keyword, snake_case, text

_Text = str | UnsetType | None
_Flat = dict[str, str | int | list[str] | None]
_CONTROL_ESCAPE = re.compile(rb'\\[^"\\]')
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))


class _UnusualError(ValueError):
    """The general reader has something to say about this scan."""


class _Strict(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    pass


class _Answer(_Strict):
    applies: bool
    answer: bool
    justification: _Text = UNSET
    source: _Text = UNSET


class _Reference(_Strict):
    title: str
    authors: list[str] | UnsetType | None = UNSET
    year: int | UnsetType | None = UNSET
    venue: _Text = UNSET
    arxiv_id: _Text = UNSET
    doi: _Text = UNSET
    url: _Text = UNSET
    relevance: _Text = UNSET


class _Flag(_Strict):
    flag: str
    detail: _Text = UNSET


class _Claim(_Strict):
    claim: str
    evidence: _Text = UNSET
    supported: _Text = UNSET


_Checklist = dict[str, dict[str, _Answer]]


class _Scan(_Strict):
    paper: _Flat
    cited_papers: list[_Reference]
    red_flags: list[_Flag] | UnsetType = UNSET
    claims: list[_Claim] | UnsetType = UNSET
    checklist: _Checklist | UnsetType = UNSET
    type_checklist: dict[str, _Checklist] | UnsetType = UNSET
    scan_version: int | UnsetType = UNSET
    paper_type: _Text = UNSET
    active_modules: list[str] | UnsetType = UNSET
    methodology_tags: list[str] | UnsetType = UNSET
    key_findings: _Text = UNSET
    engagement_factors: dict[str, _Flat] | UnsetType = UNSET
    hn_data: dict[str, list[_Flat] | int] | UnsetType = UNSET


_DECODER = msgspec.json.Decoder(_Scan)
_BULK = dict.fromkeys(("cited_papers", "red_flags", "claims", "checklist", "type_checklist"))


def read_wellformed(data: bytes, default_version: int) -> Scan | None:
    try:
        written = _DECODER.decode(data)
        return _scan(written, default_version) if _is_faithful_and_clean(written, data) else None
    except (ValueError, UnusableError):
        return None


def _is_faithful_and_clean(written: _Scan, data: bytes) -> bool:
    again = msgspec.json.encode(written)
    # msgspec keeps only the last value of a repeated key, and so loses a colon.
    if again.count(b":") != data.count(b":") or b"\\u003" in data or _CONTROL_ESCAPE.search(again):
        return False
    return all(map(_needs_no_cleaning, set(again.translate(None, _PRINTABLE_ASCII).decode())))


@lru_cache(maxsize=4096)
def _needs_no_cleaning(char: str) -> bool:
    may_compose = unicodedata.category(char).startswith("M") or "\u1100" <= char <= "\u11ff"
    return not may_compose and char not in "Ã€" and text(f"x{char}x") == f"x{char}x"


def _scan(written: _Scan, default_version: int) -> Scan | None:
    notes: list[Note] = []
    rest = {key: value for key, value in asdict(written).items() if value is not UNSET}
    scan = read_scan(rest | _BULK, default_version, notes)
    modules = [
        ("", written.checklist or {}),
        *((module_name(name), part) for name, part in (written.type_checklist or {}).items()),
    ]
    references = tuple(_reference(i, r) for i, r in enumerate(written.cited_papers))
    flags = tuple(
        Flag(i, intern(_needed(f.flag)), _text(f.detail))
        for i, f in enumerate(written.red_flags or ())
    )
    claims = tuple(
        Claim(i, _needed(c.claim), _text(c.evidence), read_support(c.supported or ""))
        for i, c in enumerate(written.claims or ())
    )
    if notes or max(len(references), len(flags), len(claims)) > limits.ENTRIES:
        return None
    answers = tuple(answer for module, part in modules for answer in _answers(part, module))
    return replace(scan, references=references, flags=flags, claims=claims, answers=answers)


def _answers(checklist: _Checklist, module: str) -> list[Answer]:
    return [
        Answer(
            category,
            snake_case(question),
            a.answer if a.applies else None,
            _text(a.justification),
            keyword(a.source) if a.source else "",
            module,
        )
        for category, questions in zip(map(snake_case, checklist), checklist.values(), strict=True)
        for question, a in questions.items()
    ]


def _reference(position: int, r: _Reference) -> Reference:
    cited = Description(
        intern(_needed(r.title)),
        read_authors(r.authors) if r.authors else (),
        r.year or None,
        intern(_text(r.venue)) if r.venue else "",
        intern(_text(r.arxiv_id)) if r.arxiv_id else "",
        intern(_text(r.doi)) if r.doi else "",
        _text(r.url) if r.url else "",
    )
    fields = (cited.title, cited.venue, cited.arxiv_id, cited.doi, cited.url, *cited.authors)
    odd_year = cited.year is not None and cited.year not in limits.YEARS
    if odd_year or len("".join(fields)) > limits.TITLE_CHARS:
        raise _UnusualError
    return Reference(position, cited, _text(r.relevance))


def _text(value: _Text) -> str:
    if not value:
        return ""
    value = value.strip()
    return value if len(value) > LONGEST_PLACEHOLDER else text(value)


def _needed(value: str) -> str:
    if line := _text(value):
        return line
    raise _UnusualError
