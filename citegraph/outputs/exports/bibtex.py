"""Works as BibTeX."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import CITERS_WORD, rests_on_citer, url_of
from citegraph.outputs.exports.latex import escape_latex
from citegraph.outputs.exports.publication import PublicationKind, publication_of
from citegraph.text.names import Name, byline

_ENTRY_AND_VENUE = {
    PublicationKind.JOURNAL_ARTICLE: ("article", "journal"),
    PublicationKind.CONFERENCE_PAPER: ("inproceedings", "booktitle"),
    PublicationKind.CHAPTER: ("incollection", "booktitle"),
    PublicationKind.BOOK: ("book", "series"),
    PublicationKind.PREPRINT: ("misc", "howpublished"),
    PublicationKind.OTHER: ("misc", "howpublished"),
}


def to_bibtex(works: Iterable[Work], keys: Mapping[str, str]) -> str:
    """One entry for each work, in order. `keys` comes from `bibliography.citation_keys`."""
    return "\n".join(_entry(work, keys[work.key]) for work in works)


def _entry(work: Work, key: str) -> str:
    kind, venue, year = publication_of(work)
    entry_type, venue_field = _ENTRY_AND_VENUE[kind]
    authors = _authors(work)
    fields = {
        "author": authors,
        # The inner braces keep styles from changing "GPT-4" to "Gpt-4".
        "title": f"{{{escape_latex(work.title)}}}",
        venue_field: escape_latex(venue),
        "year": str(year or ""),
        "eprint": _verbatim(work.arxiv_id),
        # BibLaTeX and Zotero read the first of these, and BibTeX's styles the second.
        "eprinttype": "arxiv" if work.arxiv_id else "",
        "archiveprefix": "arXiv" if work.arxiv_id else "",
        "doi": _verbatim(work.doi),
        "url": url_of(work),
        "note": (work.retraction_label or "").capitalize(),
        # The usual styles do not print this, and reference managers show it.
        "annote": CITERS_WORD if rests_on_citer(work) else "",
        # Without an author, styles sort and label by this, and natbib prints it in their place.
        "key": "" if authors else "Author unknown",
    }
    lines = "".join(f"  {field} = {{{value}}},\n" for field, value in fields.items() if value)
    return f"@{entry_type}{{{key},\n{lines}}}\n"


def _authors(work: Work) -> str:
    names, cut = byline(work.authors)
    others = ["others"] if names and (cut or work.more_authors) else []
    return " and ".join([*map(_name, names), *others])


def _name(name: Name) -> str:
    if not name.given:
        return f"{{{escape_latex(name.family)}}}"
    parts = (escape_latex(part) for part in (name.family, name.suffix, name.given) if part)
    # A comma or an "and" inside a part would be read as structure.
    return ", ".join(f"{{{p}}}" if re.search(r"(?i),|\band\b", p) else p for p in parts)


def _verbatim(identifier: str) -> str:
    """Ids are not escaped, as links are made from them, but must not open a group or a command."""
    return re.sub(r"[{}\\^\s]", lambda found: quote(found[0]), identifier)
