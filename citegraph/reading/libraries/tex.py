"""What BibTeX files and .bbl files share: groups in braces, comments, and the names of fields."""

import re
from collections.abc import Mapping, Sequence

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import entry_of
from citegraph.text.ids import find_keys

COMMENT_LINE = re.compile(r"(?m)^[ \t]*%.*")

_BRACE = re.compile(r"(?<!\\)[{}]")
_TIE = re.compile(r"(?<!\\)~")
_VENUES = ("journal", "journaltitle", "booktitle", "eventtitle")
_ISSUERS = ("publisher", "institution", "school", "organization")
_MAY_HOLD_IDS = ("eprint", "arxiv", "arxivid", "volume", "number", "pages", "eid", "howpublished")


def group_end(text: str, start: int) -> int:
    """Where the group that opens at `start` has ended, or else the end of the text."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth <= 0:
            return brace.end()
    return len(text)


def untied(text: str) -> str:
    """With TeX's ties and dashes as they are printed."""
    return _TIE.sub(" ", text).replace("---", "—").replace("--", "–")


def entry_of_fields(
    line: int, key: str, fields: Mapping[str, str], authors: Sequence[str]
) -> LibraryEntry:
    def first(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "")

    # `eprint` also holds numbers from PubMed and JSTOR, and publishers' links.
    eprint, archive = first("eprint"), first("eprinttype", "archiveprefix").lower()
    on_arxiv = "arxiv" in archive or (not archive and bool(find_keys(eprint)))
    return entry_of(
        line,
        key,
        title=untied(": ".join(filter(None, (first("title"), first("subtitle"))))),
        authors=map(untied, authors),
        date=first("year", "date"),
        venue=first(*_VENUES, *_ISSUERS),
        doi=first("doi"),
        arxiv_id=eprint if on_arxiv else "",
        url=first("url"),
        elsewhere=[fields.get(name, "") for name in (*_MAY_HOLD_IDS, "note", "addendum")],
        attachments=[first("file"), first("pdf"), first("local-url")],
    )
