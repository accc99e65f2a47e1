"""The arXiv API: https://info.arxiv.org/help/api/user-manual.html"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from citegraph.model.evidence import RegistryEntry
from citegraph.resolve import entries
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import Refused, Reply, Subject
from citegraph.resolve.search_terms import phrase
from citegraph.resolve.services import common
from citegraph.resolve.services.common import Answers, RequestKind, Service, Step, Trial
from citegraph.text.ids import ARXIV, arxiv_year, parse_arxiv_id

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

SOURCE = "arxiv"
_KNOWN_VERSIONS = (Subject("2201.11903v1"), Subject("2305.18290v1"))
_ATOM = "application/atom+xml"
_SPACES = {
    "": "http://www.w3.org/2005/Atom",
    "arxiv": "http://arxiv.org/schemas/atom",
    "opensearch": "http://a9.com/-/spec/opensearch/1.1/",
}


class _NoDoctype(ElementTree.TreeBuilder):
    """A feed has no document type, and one could define entities that expand without end."""

    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise ValueError("a document type")


def _limits(has_contact: bool) -> RateLimits:
    return RateLimits(interval=3, connections=1, rest=True)


def parse_feed(reply: Reply) -> tuple[int, list[RegistryEntry]]:
    """The count of all results, and the entries of this page."""
    try:
        feed = ElementTree.fromstring(reply.body, ElementTree.XMLParser(target=_NoDoctype()))
        total = int(feed.findtext("opensearch:totalResults", "", _SPACES))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise common.unreadable(reply) from error
    items = feed.findall("entry", _SPACES)
    for item in items:
        if "/api/errors" in _text(item, "id"):
            raise Refused(entries.text_of(_text(item, "summary"))[:100])
    return total, list(map(_entry, items))


def _entry(item: ElementTree.Element) -> RegistryEntry:
    address = _text(item, "id").strip()
    arxiv_id = parse_arxiv_id(address) or ""
    version = re.search(r"v([0-9]{1,3})$", address)
    dois = entries.dois_of(_text(item, "arxiv:doi"))
    return RegistryEntry(
        source=SOURCE,
        title=entries.text_of(_text(item, "title")),
        authors=entries.names_of(name.text for name in item.iterfind("author/name", _SPACES)),
        year=arxiv_year(ARXIV + arxiv_id) if arxiv_id else None,
        venue=entries.text_of(_text(item, "arxiv:journal_ref")),
        arxiv_id=arxiv_id,
        doi=dois[0] if dois else "",
        related_dois=tuple(dois[1:]),
        abstract=entries.abstract_of(_text(item, "summary")),
        retraction=entries.withdrawal(_text(item, "arxiv:comment"), _text(item, "summary")),
        version=int(version[1]) if version else 0,
    )


def _text(item: ElementTree.Element, tag: str) -> str:
    return item.findtext(tag, "", _SPACES)


def _fetch_ids(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    """A subject is an id, with or without a version."""
    ids = ",".join(subject.text for subject in subjects)
    query = {"id_list": ids, "max_results": str(len(subjects))}
    reply = client.get(query=query, accept=_ATOM, expect=[400])
    if reply.status == 400:
        if len(subjects) == 1 and b"/api/errors#incorrect_id_format" in reply.body:
            return {subjects[0]: ()}
        raise Refused("HTTP 400")
    total, found = parse_feed(reply)
    common.check_page(total, len(found), subjects)
    names = [(name, e) for e in found for name in (e.arxiv_id, f"{e.arxiv_id}v{e.version}")]
    return common.by_id(subjects, names)


def _title_clause(subject: Subject) -> str:
    title = f'ti:"{phrase(subject.text)}"'
    return f'({title} AND au:"{subject.surname}")' if subject.surname else title


def _fetch_titles(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    query = {
        "search_query": " OR ".join(map(_title_clause, subjects)),
        "sortBy": "relevance",
        "max_results": str(common.TITLE_PAGE),
    }
    total, found = parse_feed(client.get(query=query, accept=_ATOM))
    common.check_page(total, len(found), subjects)
    return common.by_title(subjects, found)


def _trials(settings: ResolveSettings) -> list[Trial]:
    return [
        Trial("one id, old-style", IDS.kind, (common.KNOWN_OLD_ARXIV_ID,)),
        common.id_batch(IDS.kind, settings.arxiv_id_batch, common.ARXIV_ID_PATTERN),
        common.id_batch(VERSIONS.kind, 2, common.ARXIV_ID_PATTERN),
        *common.title_trials(TITLES.kind, settings.arxiv_title_batch),
    ]


SERVICE = Service("arXiv", SOURCE, lambda settings: settings.arxiv_url, _limits, _trials)
IDS = Step(
    "arxiv-ids",
    SERVICE,
    RequestKind("ids", _fetch_ids, common.KNOWN_ARXIV_IDS, asks_twice=True),
    lambda settings: settings.arxiv_id_batch,
)
VERSIONS = Step(
    "arxiv-versions",
    SERVICE,
    RequestKind("earlier versions", _fetch_ids, _KNOWN_VERSIONS),
    IDS.batch_size,
)
TITLES = Step(
    "arxiv-titles",
    SERVICE,
    RequestKind(
        "title phrases", _fetch_titles, common.KNOWN_TITLES, _title_clause, common.is_too_common
    ),
    lambda settings: settings.arxiv_title_batch,
)
