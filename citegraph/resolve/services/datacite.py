"""The DataCite REST API, which holds a DOI for every arXiv paper.

https://support.datacite.org/docs/api
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import quote

import msgspec
from msgspec import Struct

from citegraph.model.evidence import RegistryEntry, Retraction
from citegraph.model.scans import Description
from citegraph.resolve import entries
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import Reply, Subject
from citegraph.resolve.search_terms import phrase, telling_words
from citegraph.resolve.services import common
from citegraph.resolve.services.common import Answers, RequestKind, Service, Step, Trial
from citegraph.text.ids import ARXIV, arxiv_year, parse_arxiv_id, parse_doi

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

_SOURCE = "datacite"
_KNOWN_DOIS = (Subject("10.5281/zenodo.48440"), Subject("10.5281/zenodo.3884311"))
_FIELDS = (
    "doi,titles,creators,publicationYear,dates,version,relatedIdentifiers,descriptions,publisher"
)
_SAME_WORK = ("IsVersionOf", "IsIdenticalTo", "IsPreprintOf")


class _DataCiteTitle(Struct, rename="camel"):
    title: str | None = None
    title_type: str | None = None


class _Creator(Struct, rename="camel"):
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None


class _DataCiteDate(Struct, rename="camel"):
    date_type: str | None = None
    date_information: str | None = None


class _DataCiteDescription(Struct, rename="camel"):
    description: object = None
    description_type: str | None = None


class _Related(Struct, rename="camel"):
    related_identifier: str | None = None
    relation_type: str | None = None


class _Attributes(Struct, rename="camel"):
    doi: str
    titles: list[_DataCiteTitle] | None = None
    creators: list[_Creator] | None = None
    publication_year: object = None
    publisher: object = None
    version: object = None
    dates: list[_DataCiteDate] | None = None
    descriptions: list[_DataCiteDescription] | None = None
    related_identifiers: list[_Related] | None = None


class _DataCiteItem(Struct):
    attributes: _Attributes


class _DataCiteMeta(Struct):
    total: int


class _DataCitePage(Struct):
    data: list[_DataCiteItem]
    meta: _DataCiteMeta


class _DataCiteOne(Struct):
    data: _DataCiteItem


class _Missing(Struct):
    errors: list[msgspec.Raw]


def _limits(has_contact: bool) -> RateLimits:
    """500 requests in five minutes, or 1,000 with an address."""
    return RateLimits(interval=0.3 if has_contact else 0.6, connections=3)


def parse_one(reply: Reply) -> RegistryEntry:
    return _entry(common.decode(reply, _DataCiteOne).data.attributes)


def parse_page(reply: Reply) -> tuple[int, list[RegistryEntry]]:
    page = common.decode(reply, _DataCitePage)
    return page.meta.total, [_entry(item.attributes) for item in page.data]


def _entry(record: _Attributes) -> RegistryEntry:
    arxiv_id = parse_arxiv_id(record.doi) or ""
    related = [
        doi
        for link in record.related_identifiers or ()
        if link.relation_type in _SAME_WORK and (doi := parse_doi(link.related_identifier or ""))
    ]
    dois = related if arxiv_id else [record.doi.lower(), *related]
    version = _version_number(record.version) if arxiv_id else 0
    texts = {d.description_type: d.description for d in reversed(record.descriptions or ())}
    abstract, comment = (_if_text(texts.get(kind)) for kind in ("Abstract", "Other"))
    return RegistryEntry(
        source=_SOURCE,
        title=_title(record.titles or []),
        authors=entries.names_of(map(_name, record.creators or ())),
        year=arxiv_year(ARXIV + arxiv_id) if arxiv_id else entries.year_of(record.publication_year),
        venue="" if arxiv_id else entries.text_of(_if_text(record.publisher)),
        arxiv_id=arxiv_id,
        doi=dois[0] if dois else "",
        related_dois=tuple(dois[1:]),
        abstract=entries.abstract_of(abstract),
        retraction=_withdrawal(record.dates or [], version)
        or (entries.withdrawal(comment, abstract) if arxiv_id else None),
        version=version,
    )


def _title(titles: list[_DataCiteTitle]) -> str:
    by_type = {title.title_type: title.title for title in reversed(titles) if title.title}
    main = by_type.get(None) or next(iter(by_type.values()), "")
    subtitle = by_type.get("Subtitle", main)
    return entries.text_of(main if subtitle in main else f"{main}: {subtitle}")


def _name(creator: _Creator) -> str | None:
    if creator.family_name:
        return entries.full_name(creator.given_name, creator.family_name)
    return creator.name


def _withdrawal(dates: list[_DataCiteDate], version: int) -> Retraction | None:
    """A version after the withdrawn one restores the paper."""
    withdrawn = [_version_number(d.date_information) for d in dates if d.date_type == "Withdrawn"]
    return Retraction.WITHDRAWN if any(not 0 < number < version for number in withdrawn) else None


def _version_number(written: object) -> int:
    found = re.match(r"v?([0-9]{1,3})\b", str(written))
    return int(found[1]) if found else 0


def _if_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _doi(subject: Subject) -> str:
    return subject.text if subject.text.startswith("10.") else f"10.48550/arxiv.{subject.text}"


def _quoted_doi(subject: Subject) -> str:
    return f'"{_doi(subject)}"'


def _breaks_query(subject: Subject) -> bool:
    return re.fullmatch(r"[\w./()-]+", subject.text) is None


def _fetch_ids(client: ServiceClient, subjects: Sequence[Subject], *, by_query: bool) -> Answers:
    """A subject is a DOI or an arXiv id."""
    if len(subjects) == 1:
        reply = client.get(f"/dois/{quote(_doi(subjects[0]), safe='')}", expect=[404])
        if reply.status == 404:
            # This raises unless the 404 is DataCite's own, and not a proxy's error page.
            common.decode(reply, _Missing)
            return {subjects[0]: ()}
        found = [parse_one(reply)]
    else:
        query = (
            {"query": f"doi:({' OR '.join(map(_quoted_doi, subjects))})"}
            if by_query
            else {"ids": ",".join(map(_doi, subjects))}
        )
        found = _page(client, query, len(subjects), subjects)
    return common.by_id(subjects, [(entry.arxiv_id or entry.doi, entry) for entry in found])


def _phrase_clause(subject: Subject) -> str:
    title = f'titles.title:"{phrase(subject.text)}"'
    if not subject.surname:
        return title
    name = f'"{subject.surname.title()}"'
    return f"({title} AND (creators.familyName:{name} OR creators.name:{name}))"


def _words_clause(subject: Subject) -> str:
    words = " AND ".join(f'"{word}"' for word in telling_words(subject.text))
    return f"titles.title:({words})"


def _search(
    clause: Callable[[Subject], str], client: ServiceClient, subjects: Sequence[Subject]
) -> Answers:
    query = {
        "client-id": "arxiv.content",
        "query": " OR ".join(map(clause, subjects)),
        "sort": "relevance",
    }
    return common.by_title(subjects, _page(client, query, common.TITLE_PAGE, subjects))


def _page(
    client: ServiceClient, query: dict[str, str], size: int, subjects: Sequence[Subject]
) -> list[RegistryEntry]:
    total, found = parse_page(
        client.get("/dois", {**query, "page[size]": size, "fields[dois]": _FIELDS})
    )
    common.check_page(total, len(found), subjects)
    return found


def _id_form(label: str, known_ids: tuple[Subject, ...]) -> RequestKind:
    listed, queried = partial(_fetch_ids, by_query=False), partial(_fetch_ids, by_query=True)
    fallback = RequestKind(f"{label} as a query", queried, known_ids, _quoted_doi, _breaks_query)
    return RequestKind(label, listed, known_ids, _doi, _breaks_query, fallback=fallback)


def _words_subject(title: str, description: Description) -> Subject | None:
    return common.title_subject(title, description) if telling_words(title) else None


def _trials(settings: ResolveSettings) -> list[Trial]:
    ids = ARXIV_IDS.kind
    return [
        Trial("one arXiv id", ids, common.KNOWN_ARXIV_IDS[:1]),
        Trial("an old-style arXiv id", ids, (common.KNOWN_OLD_ARXIV_ID,)),
        *(
            common.id_batch(kind, settings.datacite_id_batch, common.ARXIV_ID_PATTERN)
            for kind in filter(None, (ids, ids.fallback))
        ),
        common.id_batch(DOIS.kind, 2, common.DOI_PATTERN),
        *common.title_trials(TITLES.kind, settings.datacite_title_batch),
        common.title_batch(WORDS.kind, settings.datacite_title_batch),
    ]


SERVICE = Service(
    "DataCite",
    _SOURCE,
    lambda settings: settings.datacite_url,
    _limits,
    _trials,
    is_doi_agency=True,
)
ARXIV_IDS = Step(
    "datacite-arxiv-ids",
    SERVICE,
    _id_form("arXiv ids", common.KNOWN_ARXIV_IDS),
    lambda settings: settings.datacite_id_batch,
)
DOIS = Step("datacite-dois", SERVICE, _id_form("DOIs", _KNOWN_DOIS), ARXIV_IDS.batch_size)
_PHRASES = RequestKind(
    "title phrases",
    partial(_search, _phrase_clause),
    common.KNOWN_TITLES,
    _phrase_clause,
    common.is_too_common,
)
_WORDS = RequestKind(
    "title words", partial(_search, _words_clause), common.KNOWN_TITLES, _words_clause
)
TITLES = Step("datacite-titles", SERVICE, _PHRASES, lambda settings: settings.datacite_title_batch)
WORDS = Step("datacite-words", SERVICE, _WORDS, TITLES.batch_size, _words_subject)
