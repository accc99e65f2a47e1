"""The Crossref REST API: https://www.crossref.org/documentation/retrieve-metadata/rest-api/"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote

from msgspec import Struct

from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import Entries, Reply, Subject
from citegraph.resolve.search_terms import phrase, surname_term
from citegraph.resolve.services import common, csl
from citegraph.resolve.services.common import Answers, RequestKind, Service, Step, Trial

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

_SOURCE = "crossref"
SELECT = "select"
_FIELDS = "DOI,title,subtitle,author,container-title,issued,relation,updated-by,update-to,abstract"
_SEARCH_ROWS = 5
_KNOWN_DOIS = (Subject("10.1145/3448016.3452841"), Subject("10.1038/s42256-024-00832-8"))
_KNOWN_TITLE = Subject("augmenting large language models with chemistry tools", "bran", 2024)
_KNOWN_RETRACTED = Subject("10.1016/s0140-6736(97)11096-0")


class _Works(Struct, rename="kebab"):
    total_results: int
    items: list[csl.CslItem]


class _CrossrefPage(Struct):
    message: _Works


class _CrossrefOne(Struct):
    message: csl.CslItem


def _limits(has_contact: bool) -> RateLimits:
    """Crossref's limits for lists and searches. It allows more for single DOIs, which are rare."""
    return RateLimits(1 / 3, connections=3) if has_contact else RateLimits(1, connections=1)


def parse_one(reply: Reply, asked: str = "") -> RegistryEntry:
    item = common.decode(reply, _CrossrefOne).message
    return csl.found_as(item, _SOURCE, asked or item.doi.lower())


def parse_page(reply: Reply) -> tuple[int, list[RegistryEntry]]:
    works = common.decode(reply, _CrossrefPage).message
    return works.total_results, [csl.entry_of(item, _SOURCE) for item in works.items]


def _list(client: ServiceClient, query: dict[str, str | int]) -> tuple[int, list[RegistryEntry]]:
    """`select` spares us the reference lists. If it is what gets refused, do without."""
    if SELECT not in client.lacks:
        reply = client.get("/works", {**query, SELECT: _FIELDS}, expect=[400])
        if reply.status == 200:
            return parse_page(reply)
    page = parse_page(client.get("/works", query))
    client.lacks.add(SELECT)
    return page


def _filter(subject: Subject) -> str:
    return f"doi:{subject.text}"


def _fetch_dois(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    if len(subjects) == 1:
        return {subjects[0]: _fetch_one(client, subjects[0].text)}
    wanted = ",".join(map(_filter, subjects))
    total, found = _list(client, {"filter": wanted, "rows": len(subjects)})
    common.check_page(total, len(found), subjects)
    return common.by_id(subjects, [(entry.doi, entry) for entry in found])


def _fetch_one(client: ServiceClient, doi: str) -> tuple[RegistryEntry, ...]:
    reply = client.get(f"/works/{quote(doi, safe='')}", expect=[404])
    if reply.status == 200:
        return (parse_one(reply, doi),)
    if "html" in reply.content_type:
        raise common.unreadable(reply)
    return ()


def _search(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    """Crossref nearly always returns hits, often of other works, so they are only candidates."""
    (subject,) = subjects
    words = filter(None, [phrase(subject.text), subject.surname, str(subject.year or "")])
    total, found = _list(client, {"query.bibliographic": " ".join(words), "rows": _SEARCH_ROWS})
    common.check_page(total, len(found), subjects)
    return common.by_title(subjects, found)


def _search_subject(title: str, description: Description) -> Subject:
    return Subject(title, surname_term(description), description.year)


def _is_retracted(subject: Subject, entries: Entries) -> bool:
    return any(entry.retraction for entry in entries)


def _trials(settings: ResolveSettings) -> list[Trial]:
    return [
        Trial("one DOI, retracted", _DOIS, (_KNOWN_RETRACTED,), (), _is_retracted),
        common.id_batch(_DOIS, settings.crossref_id_batch, common.DOI_PATTERN),
        Trial("a search", SEARCH.kind, (_KNOWN_TITLE,), (), common.has_title),
    ]


SERVICE = Service(
    "Crossref",
    _SOURCE,
    lambda settings: settings.crossref_url,
    _limits,
    _trials,
    is_doi_agency=True,
)
_DOIS = RequestKind("DOIs", _fetch_dois, _KNOWN_DOIS, _filter, common.has_comma)
DOIS = Step("crossref-dois", SERVICE, _DOIS, lambda settings: settings.crossref_id_batch)
RETRACTIONS = Step("crossref-retractions", SERVICE, _DOIS, DOIS.batch_size)
# A batch misses a DOI that redirects, as one may to its retraction notice.
ONE_DOI = Step(
    "crossref-one-doi", SERVICE, _DOIS._replace(label="single DOIs", alone=lambda subject: True)
)
SEARCH = Step(
    "crossref-search",
    SERVICE,
    RequestKind("searches", _search, (_KNOWN_TITLE,), alone=lambda subject: True),
    subject_for=_search_subject,
)
