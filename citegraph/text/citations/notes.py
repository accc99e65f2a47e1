"""The notes that people and models put after a title: its authors, year, venue or short name."""

import re

from citegraph.text.citations.bylines import is_surname, read_byline
from citegraph.text.citations.parts import (
    DATE,
    LINK,
    MONTH,
    YEAR,
    ParsedReference,
    find_year,
    starts_with_venue,
    venue_in,
)

_BRACKET = re.compile(r" ?(?:\(((?:[^()]|\([0-9]{4}\)){0,300})\)|\[([^\[\]]{0,300})\])$")
# "[Lee et al., 2023] Title" and "Lee et al.'s Title".
_OPENING_NOTE = re.compile(
    rf"(?:[(\[]([^()\[\]]{{1,60}}[^\W\d]\.?,? {YEAR})[)\]]:? |(\S+ et al)\.?['’]s )(?=\w)"
)
_CLOSING_YEAR = re.compile(rf"[.,] ({YEAR})$")
_CLOSING_ET_AL = re.compile(
    r"(?<! to)(?<! on)(?<! of) ((?:(?<=[,–—-] )(?:[A-Z][\w.]{0,20} ){1,2})?"
    rf"\w+ et\.? al\.?,? (?:{YEAR}|\({YEAR}\)))$"
)
_ARXIV = re.compile(r"(?i)arxiv(?: preprint| e-prints)?\W*|preprint\W*")
_NUMBERING = re.compile(
    r"(?i:\b(?:part|vol|volume|version|revision|edition|ed|chapter|no)\b)|^(?:v?[0-9.]{1,3}|[IVX]+)$"
)
_REMARK = re.compile(
    r"(?i:introduc(?:es|ed|ing)|propos(?:es|ed)|describes|presents|see|cited|used (?:as|for|in)"
    r"|also known as|a\.?k\.?a\.?|erratum appears|referred to as|the paper (?:that|which)) "
)
_ENDS_IN_YEAR = re.compile(rf"(?:[^\W\d]|\.),? ?(?:\(?{YEAR}\)?|['’][0-9]{{2}})$")
_SEASON = re.compile(rf"(?:{MONTH}|Spring|Summer|Fall|Autumn|Winter) {YEAR}")
_MEETING = re.compile(rf"[A-Z][A-Z0-9-]{{2,12}} ?(?:{YEAR}|['’][0-9]{{2}})")
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|['‘]([^'‘’]+)['’]")
_NAME = r"[^\s:]{1,30}(?: [^\s:]{1,30}){0,2}"
_OPENING_NAME = re.compile(rf"({_NAME})(?::| [-–—]+) \S+ \S")
_CLOSING_NAME = re.compile(rf" [-–—]+ ({_NAME})$")
_COINED = re.compile(r"^\S+$|\w[A-Z]|[0-9]")
_LONGEST_LABEL = 4  # words
_LONGEST_NOTE = 320  # characters
_MOST_NOTES = 5


def read_notes(text: str) -> ParsedReference:
    """A title without the notes around it, and what those say."""
    found, text = ParsedReference(""), trim(text)
    if opening := _OPENING_NOTE.match(text):
        found = _read_note(opening[1] or opening[2], found) or found
        text = text[opening.end() :] if found.authors else text
    for _ in range(_MOST_NOTES):
        rest, more = _take_last_note(text, found)
        if not rest or rest == text:
            break
        text, found = trim(rest), more
    if quoted := _QUOTED.fullmatch(text):
        text = trim(quoted[1] or quoted[2])
    return ParsedReference(text, found.short_name or short_name_in(text), *found[2:])


def trim(text: str) -> str:
    """The text without the punctuation that closed it. Dots that mark a cut stay."""
    if LINK in text:
        text = " ".join(text.replace(LINK, " ").split()).strip(" .,;:|-–—")
    return text if text.endswith("...") else text.rstrip(" .,;:")


def short_name_in(title: str) -> str:
    """The coined name with which a title opens or closes, as "GPT-3: Language…" does."""
    found = _OPENING_NAME.match(title) or _CLOSING_NAME.search(title[-100:])
    return found[1] if found and _COINED.search(found[1]) else ""


def _take_last_note(text: str, found: ParsedReference) -> tuple[str, ParsedReference]:
    """The text without its closing bracket or year, and `found` with what that says."""
    start = max(0, len(text) - _LONGEST_NOTE)
    if " et" in text and (cited_as := _CLOSING_ET_AL.search(text, start)):
        rest = text[: cited_as.start()].rstrip(" -–—|").removesuffix(" by")
        return rest, _read_note(cited_as[1], found) or found
    if text.endswith((")", "]")) and (bracket := _BRACKET.search(text, start)):
        rest, note = text[: bracket.start()], trim((bracket[1] or bracket[2] or "").strip())
        if cited := _read_note(note, found):
            return rest, cited
        attached = bracket.group()[0] != " " and not note.isupper()  # as in "GPT-4V(ision)"
        short = len(note.split()) <= _LONGEST_LABEL or bracket[2] is not None
        if short and not attached and not _NUMBERING.search(note):
            return rest, _with_label(found, note)
    elif year := _CLOSING_YEAR.search(text, max(0, len(text) - 8)):
        return text[: year.start()], _with_label(found, year[1])
    return text, found


def _with_label(found: ParsedReference, label: str) -> ParsedReference:
    if re.fullmatch(YEAR, label):
        return found._replace(label=label, year=found.year or int(label[:4]))
    coined = _COINED.search(label) and not label.islower() and len(label.split()) <= _LONGEST_LABEL
    return found._replace(label=label, short_name=label if coined else found.short_name)


def _read_note(note: str, found: ParsedReference) -> ParsedReference | None:
    """`found` with what a bracket says, if it is no part of the title: "(Kaplan 2020, GPT-3)"."""
    if not note:
        return found
    if _REMARK.match(note):
        return found._replace(notes=(note, *found.notes))
    year = found.year or find_year(note)
    dated = _ENDS_IN_YEAR.search(note)
    if re.fullmatch(YEAR, note):
        return None
    if _SEASON.match(note):
        return found._replace(year=year, notes=(note, *found.notes))
    if (
        _ARXIV.match(note)
        or _MEETING.fullmatch(note)
        or (dated and starts_with_venue(note) and "," not in note[:-6])
    ):
        return found._replace(year=year, venue=venue_in(note))
    # A short name may stand before the authors: "(GPT-3; Brown et al., 2020)".
    name, _, after_name = note.partition("; " if "; " in note else ", ")
    for before, cited in (("", note), (name, after_name)):
        byline = read_byline(cited)
        if not byline or not (byline.dated or " al" in cited[: byline.end] or dated):
            continue
        if not before and _is_coined_before_authors(byline.names):
            continue
        extra = trim(cited[byline.end :])
        venue = venue_in(extra) if starts_with_venue(extra) else ""
        found = found._replace(authors=byline.names, year=year, venue=venue or found.venue)
        other = before or ("" if venue or re.fullmatch(DATE, extra) else extra)
        if len(other.split()) > _LONGEST_LABEL:
            return found._replace(notes=(other, *found.notes))
        return found._replace(short_name=other or found.short_name)
    if (dated and len(note.split()) <= _LONGEST_LABEL * 2) or re.search(r"\bet\.? al\b", note):
        return found._replace(year=year, notes=(note, *found.notes))
    return None


def _is_coined_before_authors(names: tuple[str, ...]) -> bool:
    first = names[0].partition(",")[0]
    return (len(names) > 1 or first != names[0]) and " " not in first and not is_surname(first)
