"""Semantic Scholar's Graph API, for worldwide citation counts and reference lists.

https://api.semanticscholar.org/api-docs/graph
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from citegraph.errors import UsageError
from citegraph.model.bibliographies import ListEntry, Origin, ReferenceList
from citegraph.model.credits import SEMANTIC_SCHOLAR
from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description
from citegraph.resolve import entries
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import (
    BadReply,
    Blocked,
    Entries,
    Refused,
    Reply,
    Subject,
    TooManyResults,
)
from citegraph.resolve.services import common
from citegraph.resolve.services.common import Answers, RequestKind, Service, Step, Trial
from citegraph.text.ids import ARXIV, parse_arxiv_id, parse_doi

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

NAME = SEMANTIC_SCHOLAR
KEY_VARIABLE = "SEMANTIC_SCHOLAR_API_KEY"
_COUNT_BATCH, _LIST_BATCH = 500, 100
_NEAR_THE_CAP = 9000  # a reply holds at most 9,999 references
_KNOWN = tuple(Subject(ARXIV + subject.text) for subject in common.KNOWN_ARXIV_IDS)


class _ScholarReference(Struct, rename="camel"):
    paper_id: str | None = None
    title: str | None = None
    external_ids: dict[str, object] | None = None


class _ScholarPaper(Struct, rename="camel"):
    paper_id: str | None
    title: str | None = None
    citation_count: int | None = None
    reference_count: int | None = None
    references: list[_ScholarReference | None] | None = None


def _limits(has_contact: bool) -> RateLimits:
    return RateLimits(interval=1, connections=1)


def _key_headers() -> dict[str, str]:
    """The key is checked here, because an HTTP library's complaint would quote it."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise UsageError(f"{KEY_VARIABLE} holds a space or a character that no key has.")
    return {"x-api-key": key} if key else {}


def parse_batch(reply: Reply, size: int) -> list[_ScholarPaper | None]:
    """The papers in the order of the request, with None for an id that is unknown."""
    if reply.status == 400 and b"No valid paper ids" in reply.body:
        return [None] * size
    if reply.status == 400:
        raise Refused("HTTP 400")
    papers = common.decode(reply, list[_ScholarPaper | None])
    if len(papers) != size:
        raise BadReply(f"{len(papers)} answers for {size} ids")
    return papers


def _batch(
    client: ServiceClient, subjects: Sequence[Subject], fields: str
) -> list[_ScholarPaper | None]:
    """A subject is an id key."""
    ids = [f"{kind.upper()}:{bare}" for kind, bare in (s.text.split(":", 1) for s in subjects)]
    reply = client.post("/paper/batch", {"fields": fields}, {"ids": ids}, expect=[400, 403])
    if reply.status == 403:
        if client.post_headers:
            raise Blocked(f"HTTP 403; the key in {KEY_VARIABLE} is likely wrong or has lapsed")
        raise Blocked(f"HTTP 403; it likely wants a key in {KEY_VARIABLE}")
    return parse_batch(reply, len(ids))


def _fetch_counts(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    papers = _batch(client, subjects, "title,citationCount")
    return {
        subject: (RegistryEntry(NAME, entries.text_of(paper.title), citations=_count(paper)),)
        if paper
        else ()
        for subject, paper in zip(subjects, papers, strict=True)
    }


def _count(paper: _ScholarPaper) -> int | None:
    count = paper.citation_count
    return count if count is not None and 0 <= count < 2**31 else None


def _fetch_lists(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    papers = _batch(
        client, subjects, "title,referenceCount,references.title,references.externalIds"
    )
    received = sum(len(paper.references or ()) for paper in papers if paper)
    if received >= _NEAR_THE_CAP and len(subjects) > 1:
        raise TooManyResults(f"{received:,} references")
    return {
        subject: (RegistryEntry(NAME, entries.text_of(paper.title), references=_list_of(paper)),)
        if paper
        else ()
        for subject, paper in zip(subjects, papers, strict=True)
    }


def _list_of(paper: _ScholarPaper) -> ReferenceList:
    written = (_list_entry(each or _ScholarReference()) for each in paper.references or ())
    # Entries that were read come first, as they do in the lock and the cache.
    listed = tuple(sorted(written, key=lambda entry: not entry.is_read))
    if not listed:
        fault = f"{NAME} {'withholds' if paper.reference_count else 'does not hold'} the list"
    elif paper.reference_count is None:
        fault = f"{NAME} does not say how long the list is"
    elif len(listed) < paper.reference_count:
        fault = f"{NAME} gave {len(listed):,} of its {paper.reference_count:,} entries"
    else:
        fault = ""
    return ReferenceList(listed, fault, Origin.SEMANTIC_SCHOLAR)


def _list_entry(reference: _ScholarReference) -> ListEntry:
    ids, title = reference.external_ids or {}, entries.text_of(reference.title)
    arxiv, doi = (str(ids.get(kind) or "") for kind in ("ArXiv", "DOI"))
    arxiv_id = parse_arxiv_id(arxiv) or parse_arxiv_id(doi) or ""
    doi = parse_doi(doi) or ""
    if not (reference.paper_id or arxiv_id or doi):
        # It may be a footnote or a scrap. As bare text it can name a known work, but make none.
        return ListEntry(title, Description(""))
    return ListEntry(title, Description(title, arxiv_id=arxiv_id, doi=doi))


def _has_count(subject: Subject, found: Entries) -> bool:
    return any(entry.citations for entry in found)


def _has_references(subject: Subject, found: Entries) -> bool:
    return any(entry.references and entry.references.entries for entry in found)


def _trials(settings: ResolveSettings) -> list[Trial]:
    batch = common.id_batch(_COUNTS, _COUNT_BATCH, ARXIV + common.ARXIV_ID_PATTERN)
    return [
        batch._replace(satisfied=_has_count),
        Trial("an unknown id", _COUNTS, (Subject("arxiv:2301.99999"),), (), common.is_absent),
        Trial(_LISTS.label, _LISTS, _KNOWN, (), _has_references),
    ]


SERVICE = Service(
    NAME,
    NAME,
    lambda settings: settings.semantic_scholar_url,
    _limits,
    _trials,
    is_used=lambda settings: settings.semantic_scholar,
    post_headers=_key_headers,
)
_COUNTS = RequestKind("citation counts", _fetch_counts, _KNOWN, lambda _: "", names_misses=True)
_LISTS = RequestKind("reference lists", _fetch_lists, _KNOWN, lambda _: "", names_misses=True)
COUNTS = Step("semantic-scholar-counts", SERVICE, _COUNTS, lambda settings: _COUNT_BATCH)
LISTS = Step("semantic-scholar-references", SERVICE, _LISTS, lambda settings: _LIST_BATCH)
