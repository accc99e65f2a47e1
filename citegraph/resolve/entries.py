"""Turning what a registry or catalogue wrote into the fields of an entry."""

import re
from collections.abc import Iterable

from citegraph.model.evidence import MOST_AUTHORS, Notice, Retraction
from citegraph.text.cleaning import clean
from citegraph.text.ids import parse_doi
from citegraph.text.markup import plain_text

Mark = tuple[Retraction, Notice | None]

_LONGEST_FIELD = 1000
_LONGEST_ABSTRACT = 5000
_BLOCK_TAG = re.compile(r"<jats:title>[^<]{0,40}</jats:title>|</?(?:jats:)?(?:p|sec|br)\b[^<>]*>")

# arXiv has no flag for a withdrawal. A comment may also speak of another paper's, or of leaving
# a conference, so only the usual ways of announcing this paper's own count.
_PAPER = r"(?:paper|article|manuscript|submission|preprint|work|draft)"
_WITHDRAWN = re.compile(
    rf"(?:^\W{{0,3}}(?:{_PAPER} )?(?:withdrawn|retracted)"
    r"(?=$|[^\w ]| (?:[^\w ]|by|due|for|because|as|since|pending|owing)(?!\w))"
    rf"|(?:\bthis|(?:^|[.:;] )the|^) ?{_PAPER} (?:has been|is being|is|was) (?:\w+ly )?withdrawn\b"
    rf"|\b(?:we|i|authors?) (?:\w+ ){{0,4}}withdrawn? (?:this|the|our|my) {_PAPER}\b)"
    r"(?! from (?!arxiv))",
    re.IGNORECASE,
)


def text_of(written: str | None) -> str:
    """Plain text on one line."""
    return clean(plain_text((written or "")[:_LONGEST_FIELD]))


def abstract_of(written: str | None) -> str:
    return clean(plain_text(_BLOCK_TAG.sub(" ", (written or "")[:_LONGEST_ABSTRACT])))


def names_of(written: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(filter(None, map(text_of, list(written)[:MOST_AUTHORS])))


def full_name(given: str | None, family: str | None) -> str:
    return f"{given or ''} {family or ''}"


def year_of(written: object) -> int | None:
    """The year in a number or a date of any style."""
    found = re.search(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])", str(written))
    return int(found.group()) if found else None


def dois_of(written: str | None) -> list[str]:
    """The DOIs in a field that may hold several."""
    return list(dict.fromkeys(filter(None, map(parse_doi, (written or "").split()))))


def withdrawal(*remarks: str | None) -> Retraction | None:
    """Whether the comment or abstract of an arXiv paper announces that it is withdrawn."""
    for remark in remarks:
        lower = (remark or "")[:_LONGEST_FIELD].lower()
        mentioned = "withdraw" in lower or "retracted" in lower
        if mentioned and _WITHDRAWN.search(" ".join(lower.split())):
            return Retraction.WITHDRAWN
    return None


def gravest(marks: list[Mark]) -> Mark | tuple[None, None]:
    """The gravest state, with the latest notice that announced it."""
    if not marks:
        return None, None
    return max(marks, key=lambda mark: (-mark[0].order, mark[1] or Notice()))
