"""What is asked about a work once its ids are known: does it still stand, and who cites it?

These questions are apart from which work it is, so a work from a catalogue or a lock gets them too.
"""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from citegraph.identity import confirms
from citegraph.model.bibliographies import Origin, ReferenceList
from citegraph.model.credits import SEMANTIC_SCHOLAR
from citegraph.model.evidence import (
    Evidence,
    Lookup,
    Notice,
    RegistryEntry,
    Retraction,
    RetractionCheck,
    WorldCount,
)
from citegraph.model.identity import Status, Work
from citegraph.model.scans import Description
from citegraph.resolve.entries import gravest
from citegraph.resolve.queries import DatedAnswer, RegistryQuery, Search, Subject
from citegraph.resolve.services import (
    FOR_ARXIV_ID,
    FOR_DOI,
    FOR_RETRACTION,
    RESOLVER,
    arxiv,
    semantic_scholar,
)
from citegraph.resolve.services.common import Step
from citegraph.text.ids import ARXIV, DOI, ids_of, own_key
from citegraph.text.titles import title_key

_Answer = TypeVar("_Answer")
_Asking = Generator[RegistryQuery, DatedAnswer | None, _Answer | None]

_BY_DOI = {*FOR_DOI, *FOR_RETRACTION}
_NOT_HELD = ReferenceList(
    (), f"{SEMANTIC_SCHOLAR} does not hold the paper", Origin.SEMANTIC_SCHOLAR
)
_ANOTHER_PAPER = ReferenceList(
    (), f"{SEMANTIC_SCHOLAR} has another title under the paper's id", Origin.SEMANTIC_SCHOLAR
)


class FollowUps:
    """The follow-up questions on one work. Their answers go into `found`.

    A `locked` answer is taken as it is, and an `earlier` one only if asking fails.
    """

    def __init__(
        self, found: Evidence, locked: Evidence, earlier: Evidence, *, counts: bool, lists: bool
    ) -> None:
        self._found, self._locked, self._earlier = found, locked, earlier
        self._counts, self._lists = counts, lists
        self._seen: dict[str, RetractionCheck] = {}
        self._begun: set[str] = set()
        self.complete = True

    def note(self, query: RegistryQuery, answer: DatedAnswer) -> None:
        """A registry that describes a work also says whether it stands, which saves a request."""
        for entry in answer.entries if query.step is not arxiv.VERSIONS else ():
            # doi.org passes on the records of agencies that keep no retractions.
            if entry.retraction or query.step is not RESOLVER:
                check = RetractionCheck(answer.day, entry.retraction, notice=entry.notice)
                asked = [DOI + query.subject.text] if query.step in _BY_DOI else []
                for key in (own_key(entry), *asked):
                    self._seen[key] = latest([check, self._seen.get(key, check)])

    def searches(
        self, entries: Iterable[RegistryEntry], claimed: Iterable[str] = ()
    ) -> list[Search]:
        """A `claimed` DOI may have no entry, and yet lead to the notice of its retraction."""
        searches = []
        entries = list(entries)
        for entry in entries:
            main = ids_of(entry)
            for key in (*main, *(DOI + doi for doi in entry.related_dois)):
                if key in self._begun:
                    continue
                self._begun.add(key)
                searches.append(self._keep(key, lambda e: e.retraction_checks, self._check(key)))
                if not self._counts:
                    continue
                versions = [e for e in entries if not set(main).isdisjoint(ids_of(e))]
                searches.append(self._keep(key, lambda e: e.world_counts, _count(key, versions)))
                if self._lists and key in main[:1]:
                    listing = _list(key, versions)
                    searches.append(self._keep(key, lambda e: e.reference_lists, listing))
        for key in claimed:
            lookup = self._found.by_id[key]
            if key.startswith(DOI) and key not in self._begun and not lookup.complete:
                self._begun.add(key)
                # The DOI's look-up has already asked the first registry, so that step stands in for
                # the first of the check.
                check = self._check(key, (FOR_DOI[0], *FOR_RETRACTION[1:]))
                searches.append(self._keep(key, lambda e: e.retraction_checks, check))
        return searches

    def _keep(
        self, key: str, part: Callable[[Evidence], dict[str, _Answer]], asking: _Asking[_Answer]
    ) -> Search:
        answer = part(self._locked).get(key) or (yield from asking) or part(self._earlier).get(key)
        if answer:
            part(self._found)[key] = answer
        else:
            self.complete = False

    def _check(
        self, key: str, for_doi: Sequence[Step] = FOR_RETRACTION
    ) -> _Asking[RetractionCheck]:
        """arXiv does not learn that a journal retracted a paper, so each id is asked about."""
        steps = FOR_ARXIV_ID if key.startswith(ARXIV) else for_doi
        days = []
        for step in steps:
            if key in self._seen:
                break
            query = RegistryQuery(step, Subject(key.partition(":")[2]))
            if answer := (yield query):
                self.note(query, answer)
                days.append(answer.day)
        if key in self._seen:
            return self._seen[key]
        return RetractionCheck(min(days), listed=False) if len(days) == len(steps) else None


def latest(checks: Iterable[RetractionCheck]) -> RetractionCheck:
    """Of two checks on one day, the one that found the graver thing counts."""

    def weight(check: RetractionCheck) -> tuple[bool, str, int, Notice]:
        gravity = len(Retraction) - check.retraction.order if check.retraction else 0
        return check.listed, check.asked, gravity, check.notice or Notice()

    return max(checks, key=weight)


def _count(key: str, versions: Sequence[RegistryEntry]) -> _Asking[WorldCount]:
    answer = yield RegistryQuery(semantic_scholar.COUNTS, Subject(key))
    if answer is None:
        return None
    own = (entry.citations for entry in answer.entries if _is_title_of(entry.title, versions))
    return WorldCount(answer.day, next(own, None))


def _list(key: str, versions: Sequence[RegistryEntry]) -> _Asking[ReferenceList]:
    answer = yield RegistryQuery(semantic_scholar.LISTS, Subject(key))
    if answer is None:
        return None
    if not answer.entries:
        return _NOT_HELD
    paper = answer.entries[0]
    return paper.references if _is_title_of(paper.title, versions) else _ANOTHER_PAPER


def _is_title_of(title: str, versions: Sequence[RegistryEntry]) -> bool:
    """Semantic Scholar sometimes merges two papers, and then answers for the other one."""
    return bool(title) and any(
        confirms(Description(title), entry)
        or title_key(title) in map(title_key, entry.title.split(": ", 1))
        for entry in versions
        if entry.title
    )


def with_checks_and_counts(works: Mapping[str, Work], evidence: Evidence) -> dict[str, Work]:
    """The works with their check for a retraction, and their worldwide citation count."""
    if not (evidence.retraction_checks or evidence.world_counts or evidence.by_id):
        return dict(works)
    return {key: _counted(_checked(work, evidence), evidence) for key, work in works.items()}


def _checked(work: Work, evidence: Evidence) -> Work:
    """A work counts as checked once both its preprint and its journal's version are."""
    known, ids = evidence.retraction_checks, ids_of(work)
    checks = [known[key] for key in ids if key in known]
    said: list[Work | RegistryEntry | RetractionCheck] = [*checks, work]
    # Another copy may be withdrawn because the work was published, so that does not count.
    copies = (known[DOI + doi] for doi in work.other_dois if DOI + doi in known)
    said += (check for check in copies if check.retraction is not Retraction.WITHDRAWN)
    is_checked = len(checks) == len(ids) and any(check.listed for check in checks)
    if work.status is Status.AMBIGUOUS:
        # The id may be another work's, so what is said of it is shown, but clears nothing.
        said += (entry for key in ids for entry in evidence.by_id.get(key, Lookup()).entries)
        is_checked = False
    marks = [(one.retraction, one.notice) for one in said if one.retraction]
    if not (marks or is_checked):
        return work
    retraction, notice = gravest(marks)
    day = min(check.asked for check in checks) if is_checked else ""
    return replace(work, retraction=retraction, notice=notice, retraction_checked=day)


def _counted(work: Work, evidence: Evidence) -> Work:
    """A preprint and its article may have a count each. They overlap, so the higher is taken."""
    counts = [
        (count.citations, count.asked)
        for count in map(evidence.world_counts.get, ids_of(work))
        if count and count.citations is not None
    ]
    if not counts or work.status in (Status.NOT_ASKED, Status.AMBIGUOUS):
        return work
    citations, day = max(counts)
    return replace(work, cited_everywhere=citations, cited_everywhere_on=day)
