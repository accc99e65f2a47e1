"""The Crossref REST API: https://www.crossref.org/documentation/retrieve-metadata/rest-api/"""

from collections.abc import Sequence
from urllib.parse import quote

from msgspec import Struct

from citegraph.model.evidence import RegistryEntry
from citegraph.resolve.network.client import Client, Reply
from citegraph.resolve.network.pacing import Limits
from citegraph.resolve.search_terms import phrase
from citegraph.resolve.services import csl, form, known
from citegraph.resolve.services.form import Answers, Form
from citegraph.resolve.steps import Subject

NAME = "Crossref"
SELECT = "select"
_FIELDS = "DOI,title,subtitle,author,container-title,issued,relation,updated-by,abstract"
_SEARCH_ROWS = 5


class _Works(Struct, rename="kebab"):
    total_results: int
    items: list[csl.Item]


class _Page(Struct):
    message: _Works


class _One(Struct):
    message: csl.Item


def limits(has_contact: bool) -> Limits:
    """Those for lists and searches. Single DOIs, which are rare here, would be allowed more."""
    return Limits(1 / 3, connections=3) if has_contact else Limits(1, connections=1)


def parse_one(reply: Reply) -> RegistryEntry:
    return csl.entry_of(form.decode(reply, _One).message, "crossref")


def parse_page(reply: Reply) -> tuple[int, list[RegistryEntry]]:
    works = form.decode(reply, _Page).message
    return works.total_results, [csl.entry_of(item, "crossref") for item in works.items]


def _list(client: Client, query: dict[str, str | int]) -> tuple[int, list[RegistryEntry]]:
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


def _fetch_dois(client: Client, subjects: Sequence[Subject]) -> Answers:
    if len(subjects) == 1:
        return {subjects[0]: _fetch_one(client, subjects[0].text)}
    wanted = ",".join(map(_filter, subjects))
    total, found = _list(client, {"filter": wanted, "rows": len(subjects)})
    form.check_page(total, len(found), subjects)
    return form.by_id(subjects, [(entry.doi, entry) for entry in found])


def _fetch_one(client: Client, doi: str) -> tuple[RegistryEntry, ...]:
    reply = client.get(f"/works/{quote(doi, safe='')}", expect=[404])
    if reply.status == 200:
        return (csl.found_as(parse_one(reply), doi),)
    if "html" in reply.content_type:
        raise form.unreadable(reply)
    return ()


def _search(client: Client, subjects: Sequence[Subject]) -> Answers:
    """It nearly always returns something, and often something else."""
    (subject,) = subjects
    words = filter(None, [phrase(subject.text), subject.surname, str(subject.year or "")])
    total, found = _list(client, {"query.bibliographic": " ".join(words), "rows": _SEARCH_ROWS})
    form.check_page(total, len(found), subjects)
    return form.by_title(subjects, found)


DOIS = Form("DOIs", _fetch_dois, known.CROSSREF_DOIS, _filter, form.breaks_lists)
SEARCH = Form("searches", _search, (known.CROSSREF_TITLE,), alone=lambda subject: True)
