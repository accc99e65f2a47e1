"""Works as CSL-JSON, which Zotero, Pandoc and citeproc read."""

import json
from collections.abc import Iterable, Iterator, Mapping

from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import CITERS_WORD, rests_on_citer, url_of
from citegraph.outputs.exports.publication import PublicationKind, publication_of
from citegraph.text.names import Name, byline

_TYPES = {
    PublicationKind.JOURNAL_ARTICLE: "article-journal",
    PublicationKind.CONFERENCE_PAPER: "paper-conference",
    PublicationKind.CHAPTER: "chapter",
    PublicationKind.BOOK: "book",
    PublicationKind.PREPRINT: "article",
    PublicationKind.OTHER: "document",
}


def to_csl_json(works: Iterable[Work], keys: Mapping[str, str]) -> str:
    """One item for each work, in order. `keys` comes from `bibliography.citation_keys`."""
    items = [_item(work, keys[work.key]) for work in works]
    return json.dumps(items, indent=2, ensure_ascii=False) + "\n"


def _item(work: Work, key: str) -> dict[str, object]:
    kind, venue, year = publication_of(work)
    item = {
        "id": key,
        "type": _TYPES[kind],
        "title": work.title,
        "author": [_name(name) for name in byline(work.authors).names],
        "issued": year and {"date-parts": [[year]]},
        "container-title": venue,
        "publisher": kind is PublicationKind.PREPRINT and "arXiv",
        "number": kind is PublicationKind.PREPRINT and f"arXiv:{work.arxiv_id}",
        "DOI": work.doi,
        "URL": url_of(work),
        "abstract": work.abstract,
        "note": "\n".join(_warnings(work)),
    }
    return {field: value for field, value in item.items() if value}


def _warnings(work: Work) -> Iterator[str]:
    if label := work.retraction_label:
        yield label.capitalize()
    if work.more_authors:  # CSL has no mark for "et al."
        yield "The list of authors is incomplete."
    if rests_on_citer(work):
        yield CITERS_WORD


def _name(name: Name) -> dict[str, str]:
    if not name.given:
        return {"literal": name.family}
    return {part: text for part, text in name._asdict().items() if text}
