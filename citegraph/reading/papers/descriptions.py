"""What the entries of a printed list say of their works."""

import re
from collections.abc import Iterable

from citegraph.model.bibliographies import ListEntry
from citegraph.model.scans import Description
from citegraph.text.citations import ParsedReference, parse_reference, starts_with_venue
from citegraph.text.ids import ARXIV, DOI
from citegraph.text.names import is_organisation

_LONGEST_TITLE = 300
_MOST_AUTHORS = 30
_LONGEST_BODY = 4  # words in the name of an organisation
_SEVERAL_PARTS = re.compile(r"""[.,]["”’]? (?![^()]*\)$)|[，。]|\]\.""")


def read_entries(texts: Iterable[str]) -> list[ListEntry]:
    """The entries of a paper's list, in which a dash may stand for the authors above."""
    entries: list[ListEntry] = []
    for text in texts:
        entries.append(read_entry(text, above=entries[-1].cited.authors if entries else ()))
    return entries


def read_entry(text: str, *, above: tuple[str, ...] = (), may_be_bare: bool = False) -> ListEntry:
    """What an entry says. Something that is no plausible title is left out.

    `above` are the authors of the entry before. In a list that a person typed, an entry
    `may_be_bare`: a title and nothing else.
    """
    parsed = _parse_typed(text) if may_be_bare else parse_reference(text, is_entry=True)
    authors = (*above, *parsed.authors) if parsed.repeats_authors else parsed.authors
    title = f"{parsed.title} ({parsed.label})" if parsed.label.strip("0123456789") else parsed.title
    is_signed = bool(authors) or parsed.repeats_authors
    if is_signed or parsed.year or parsed.url or parsed.ids:
        is_venue = len(title) < 40 and starts_with_venue(title)
        is_plausible = is_signed or not (is_venue or title.count(", ") > 3)
    else:
        is_plausible = may_be_bare
    ids = {
        kind: key.removeprefix(kind)
        for key in parsed.ids[::-1]
        for kind in (ARXIV, DOI)
        if key.startswith(kind)
    }
    cited = Description(
        title=title if is_plausible and len(title) <= _LONGEST_TITLE else "",
        authors=authors[:_MOST_AUTHORS],
        year=parsed.year,
        venue=parsed.venue,
        arxiv_id=ids.get(ARXIV, ""),
        doi=ids.get(DOI, ""),
        url=parsed.url,
        doubtful_text=text if parsed.is_doubtful else "",
    )
    return ListEntry(text, cited)


def _parse_typed(text: str) -> ParsedReference:
    """A line is read as a scan's title is, unless it has the marks and parts of a citation."""
    if not _SEVERAL_PARTS.search(text):
        return parse_reference(text)
    entry = parse_reference(text, is_entry=True)
    is_signed = entry.authors or entry.repeats_authors
    if entry.title and is_signed and entry.year and not entry.is_doubtful:
        return entry
    bare = parse_reference(text)
    if bare.authors or bare.venue or not bare.title or entry.title in ("", bare.title):
        return bare
    # Many a title has two sentences, so the first is taken for names only if it reads like them.
    first = entry.authors[0] if entry.authors else ""
    is_listed = ", " in first or len(entry.authors) > 1
    is_named = entry.repeats_authors or (is_listed and "." in text.partition(entry.title)[0])
    is_body = f"{first}. " in text and len(first.split()) < _LONGEST_BODY and is_organisation(first)
    return entry if entry.year or is_named or is_body or bare.is_doubtful else bare
