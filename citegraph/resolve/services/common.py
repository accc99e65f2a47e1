"""How a service declares itself, and what the modules of all services share.

Every build imports these modules, so they leave the HTTP library unimported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec

from citegraph.identity import closeness, shortlist
from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description
from citegraph.resolve import search_terms
from citegraph.resolve.network.pacing import RateLimits
from citegraph.resolve.queries import BadReply, Entries, Reply, Subject, TooManyResults
from citegraph.text.ids import parse_doi

if TYPE_CHECKING:
    from citegraph.resolve.network.client import ServiceClient
    from citegraph.settings.schema import ResolveSettings

Answers = dict[Subject, Entries]
_ReplyShape = TypeVar("_ReplyShape")

TITLE_PAGE = 200
_SAME_TITLE = 0.8


class RequestKind(NamedTuple):
    """A kind of request.

    `fetch` answers every subject or raises RequestError. `known` are subjects that it must find.
    `clause` gives the text that a subject adds to the URL. `alone` says which subjects need a
    request of their own. With `asks_twice`, a subject that a batch missed is asked once more
    before it counts as absent. The `fallback` is tried if batches of this kind do not work.
    With `names_misses`, a reply says which subjects it lacks, so that can be believed at once.
    """

    label: str
    fetch: Callable[[ServiceClient, Sequence[Subject]], Answers]
    known: tuple[Subject, ...]
    clause: Callable[[Subject], str] = lambda subject: subject.text
    alone: Callable[[Subject], bool] = lambda subject: False
    asks_twice: bool = False
    fallback: RequestKind | None = None
    names_misses: bool = False


class Trial(NamedTuple):
    """A request that `doctor` sends. `padding` fills the batch, and need not be found."""

    request: str
    kind: RequestKind
    subjects: tuple[Subject, ...]
    padding: tuple[Subject, ...] = ()
    satisfied: Callable[[Subject, Entries], bool] = lambda subject, entries: bool(entries)


class Service(NamedTuple):
    """`source` is what its entries carry. `limits` is told whether the user gave an address.

    The DOI resolver redirects to a service that `is_doi_agency`, and must keep to its limits.
    """

    name: str
    source: str
    address: Callable[[ResolveSettings], str]
    limits: Callable[[bool], RateLimits]
    trials: Callable[[ResolveSettings], list[Trial]]
    is_doi_agency: bool = False
    is_used: Callable[[ResolveSettings], bool] = lambda settings: True
    post_headers: Callable[[], dict[str, str]] = dict


def title_subject(title: str, description: Description) -> Subject | None:
    """A short title is tied to its first author."""
    is_short = search_terms.is_short(title)
    return Subject(title, search_terms.surname_term(description) if is_short else "")


@dataclass(frozen=True, eq=False)
class Step:
    """One thing that the cascade can ask. The cache stores the `name`, so it never changes.

    `subject_for` gives what a search sends for a title, or None if the title does not suit it.
    """

    name: str
    service: Service
    kind: RequestKind
    batch_size: Callable[[ResolveSettings], int] = lambda settings: 1
    subject_for: Callable[[str, Description], Subject | None] = title_subject


def decode(reply: Reply, shape: type[_ReplyShape]) -> _ReplyShape:
    try:
        return msgspec.json.decode(reply.body, type=shape, strict=False)
    except (ValueError, RecursionError) as error:
        raise unreadable(reply) from error


def unreadable(reply: Reply) -> BadReply:
    is_page = "html" in reply.content_type
    return BadReply("a web page in place of data" if is_page else "an unreadable reply")


def check_page(total: int, received: int, subjects: Sequence[Subject]) -> None:
    """Raise if results are missing. One subject cannot be split, so its best hits are kept."""
    if total > 0 and not received:
        raise BadReply("an empty page of results")
    if total > received and len(subjects) > 1:
        raise TooManyResults(f"{received} of {total} results")


def by_id(subjects: Sequence[Subject], found: Iterable[tuple[str, RegistryEntry]]) -> Answers:
    """Batches come back short and in any order, so join on the id."""
    entries = dict(found)
    if entries and not any(subject.text in entries for subject in subjects):
        raise BadReply("a reply about other works")
    return {s: (entries[s.text],) if s.text in entries else () for s in subjects}


def by_title(subjects: Sequence[Subject], found: Sequence[RegistryEntry]) -> Answers:
    usable = [entry for entry in found if entry.arxiv_id or parse_doi(entry.doi)]
    return {subject: shortlist(subject.text, usable) for subject in subjects}


def is_too_common(subject: Subject) -> bool:
    """A short title with no author to tie it to would crowd a batch's page."""
    return search_terms.is_short(subject.text) and not subject.surname


def has_comma(subject: Subject) -> bool:
    return "," in subject.text


def has_title(subject: Subject, entries: Entries) -> bool:
    return any(closeness(subject.text, entry.title) >= _SAME_TITLE for entry in entries)


def is_absent(subject: Subject, entries: Entries) -> bool:
    return not entries


def id_batch(kind: RequestKind, size: int, pattern: str) -> Trial:
    """`pattern` makes an id of a number."""
    padding = tuple(Subject(pattern.format(n + 1)) for n in range(size - len(kind.known)))
    return Trial(f"{kind.label}, {len(padding) + 2} at once", kind, kind.known, padding)


def title_batch(kind: RequestKind, size: int) -> Trial:
    padding = tuple(
        Subject(f"placeholder heading standing beside citegraph doctor{n}")
        for n in range(size - len(kind.known))
    )
    return Trial(f"{kind.label}, {len(padding) + 2} at once", kind, kind.known, padding, has_title)


def title_trials(kind: RequestKind, size: int) -> list[Trial]:
    return [
        Trial("one title, with an apostrophe", kind, (_AWKWARD_TITLE,), (), has_title),
        Trial("a short title and its author", kind, (_SHORT_TITLE,), (), has_title),
        title_batch(kind, size),
    ]


ARXIV_ID_PATTERN, DOI_PATTERN = "2301.{:05}", "10.1145/3448016.{}"

# Well-known works. A kind of request that cannot find them does not work.
KNOWN_ARXIV_IDS = (Subject("2201.11903"), Subject("2305.18290"))
KNOWN_OLD_ARXIV_ID = Subject("astro-ph/0601001")
KNOWN_TITLES = (
    Subject("chain-of-thought prompting elicits reasoning in large language models"),
    Subject("direct preference optimization: your language model is secretly a reward model"),
)
_AWKWARD_TITLE = Subject("don't stop pretraining: adapt language models to domains and tasks")
_SHORT_TITLE = Subject("constitutional ai", "bai")
