"""The DOI resolver, which knows every DOI: https://citation.doi.org/docs.html"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import quote

from citegraph.model.evidence import RegistryEntry
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import (
    AgencyDown,
    BadReply,
    Blocked,
    Entries,
    Refused,
    Reply,
    RequestError,
    Subject,
)
from citegraph.resolve.services import common, csl
from citegraph.resolve.services.common import Answers, RequestKind, Service, Step, Trial

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

NAME = "doi.org"
_CSL = "application/vnd.citationstyles.csl+json"
_NO_CSL = (204, 406)  # the agency has no metadata, or none in this format
_KNOWN_DOIS = (Subject("10.1145/3448016.3452841"), Subject("10.5281/zenodo.3884311"))


def _limits(has_contact: bool) -> RateLimits:
    return RateLimits(interval=1, connections=1)


def ping(client: ServiceClient) -> None:
    """Make the cheapest request there is, to tell a slow search from a missing network."""
    with suppress(RequestError):
        client.get("/ra/10.48550")


def parse_csl(reply: Reply, asked: str = "") -> RegistryEntry:
    item = common.decode(reply, csl.CslItem)
    return csl.found_as(item, NAME, asked or item.doi.lower())


def _fetch(client: ServiceClient, subjects: Sequence[Subject]) -> Answers:
    (subject,) = subjects
    return {subject: _resolve(client, subject.text)}


def _resolve(client: ServiceClient, doi: str) -> Entries:
    reply = client.request(f"{client.address}/{quote(doi, safe='')}", _CSL, expect=[400, 404])
    if reply.status == 200:
        return (parse_csl(reply, doi),)
    if reply.location:
        return (_from_agency(client, reply, doi) or RegistryEntry(NAME, title="", doi=doi),)
    # Only the resolver's own error page shows that a DOI does not exist.
    if b"DOI" not in reply.body:
        raise common.unreadable(reply)
    return ()


def _from_agency(client: ServiceClient, redirect: Reply, doi: str) -> RegistryEntry | None:
    """None if the DOI leads only to a publisher's page, or to nowhere."""
    if not client.may_visit(redirect.location):
        return None
    agency = client.peer_at(redirect.location)
    if agency and agency.is_late:
        raise AgencyDown(agency.name)
    try:
        reply = client.follow(redirect, _CSL, expect=_NO_CSL)
    except RequestError as error:
        if isinstance(error, Blocked | Refused) and not agency:
            return None
        # It is the agency that failed, so this DOI alone is put off.
        raise BadReply(f"the DOI's agency: {str(error) or 'given up'}") from error
    if reply.status != 200 or "html" in reply.content_type or "pdf" in reply.content_type:
        return None
    return parse_csl(reply, doi)


def _is_described(subject: Subject, entries: Entries) -> bool:
    return any(entry.title for entry in entries)


def _trials(settings: ResolveSettings) -> list[Trial]:
    return [
        Trial("a Crossref DOI", DOIS.kind, _KNOWN_DOIS[:1], (), _is_described),
        Trial("a DataCite DOI", DOIS.kind, _KNOWN_DOIS[1:], (), _is_described),
        Trial("an unregistered DOI", DOIS.kind, (Subject("10.1126/foo"),), (), common.is_absent),
    ]


SERVICE = Service(NAME, NAME, lambda settings: settings.doi_url, _limits, _trials)
DOIS = Step(
    "doi-org", SERVICE, RequestKind("DOIs", _fetch, _KNOWN_DOIS, alone=lambda subject: True)
)
