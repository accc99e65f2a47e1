"""What is asked about a work once its ids are known: does it still stand, and who cites it?

These questions are apart from which work it is, so a work from a catalogue or a lock gets them too.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TypeVar

from citegraph.model.bibliographies import Origin, ReferenceList
from citegraph.model.credits import SEMANTIC_SCHOLAR
from citegraph.model.evidence import Evidence, RegistryEntry, RetractionCheck, WorldCount
from citegraph.resolve.queries import DatedAnswer, RegistryQuery, Search, Subject, own_key
from citegraph.resolve.services import (
    FOR_ARXIV_ID,
    FOR_DOI,
    FOR_RETRACTION,
    RESOLVER,
    arxiv,
    semantic_scholar,
)
from citegraph.resolve.services.common import Step
from citegraph.text.ids import ARXIV, DOI, id_keys

_Answer = TypeVar("_Answer")
_Asking = Generator[RegistryQuery, DatedAnswer | None, _Answer | None]

_BY_DOI = {*FOR_DOI, *FOR_RETRACTION}
_NOT_HELD = ReferenceList(
    (), f"{SEMANTIC_SCHOLAR} does not hold the paper", Origin.SEMANTIC_SCHOLAR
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
                check = RetractionCheck(answer.day, entry.retraction)
                asked = [DOI + query.subject.text] if query.step in _BY_DOI else []
                for key in (own_key(entry), *asked):
                    self._seen[key] = latest([check, self._seen.get(key, check)])

    def searches(
        self, entries: Iterable[RegistryEntry], claimed: Iterable[str] = ()
    ) -> list[Search]:
        """A `claimed` DOI may have no entry, and yet lead to the notice of its retraction."""
        searches = []
        for entry in entries:
            main = _main_keys(entry)
            for key in (*main, *(DOI + doi for doi in entry.related_dois)):
                if key in self._begun:
                    continue
                self._begun.add(key)
                searches.append(self._keep(key, lambda e: e.retraction_checks, self._check(key)))
                if self._counts:
                    searches.append(self._keep(key, lambda e: e.world_counts, _count(key)))
                if self._lists and key in main[:1]:
                    searches.append(self._keep(key, lambda e: e.reference_lists, _list(key)))
        for key in claimed:
            lookup = self._found.by_id[key]
            if key.startswith(DOI) and key not in self._begun and not lookup.complete:
                self._begun.add(key)
                # Its look-up has already put the first question, under another name.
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
    """Of two checks on one day, the one that found something counts."""
    return max(checks, key=lambda check: (check.listed, check.asked, check.retraction or ""))


def _count(key: str) -> _Asking[WorldCount]:
    answer = yield RegistryQuery(semantic_scholar.COUNTS, Subject(key))
    if answer is None:
        return None
    return WorldCount(answer.day, answer.entries[0].citations if answer.entries else None)


def _list(key: str) -> _Asking[ReferenceList]:
    answer = yield RegistryQuery(semantic_scholar.LISTS, Subject(key))
    if answer is None:
        return None
    return answer.entries[0].references if answer.entries else _NOT_HELD


def _main_keys(entry: RegistryEntry) -> list[str]:
    return id_keys(entry.arxiv_id, entry.doi)
