"""Running the cascades of all questions, on whatever answers there are so far."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from citegraph.model.evidence import Evidence
from citegraph.resolve.cache import AnswerCache
from citegraph.resolve.cascade import Cascade, joined
from citegraph.resolve.queries import DatedAnswer, Entries, RegistryQuery, Search, day_of
from citegraph.resolve.services.common import Step

Priority = tuple[bool, int, int]
"""The lowest goes first: new questions before refreshes, then the most cited."""


class _ExpiredAnswer(DatedAnswer):
    """An answer of the cache that was to be renewed."""


@dataclass(slots=True, eq=False)
class _RunningWork:
    cascade: Cascade
    rounds: Iterator[list[Search]]
    order: int
    wanted: set[RegistryQuery] = field(default_factory=set)
    running: int = 0
    finished: bool = False
    unanswered: bool = False
    outdated: bool = False


class CascadeRunner:
    """Advances each search until it needs a registry, and goes on when `settle` is called.

    A search does not wait for a query that is overdue: it goes on as if that could not be asked.
    If the answer comes after all, the work's cascade runs again from its start on the answers at
    hand. So the result depends on the answers, and not on their order.

    While `online`, an expired answer is asked for again, and used only if that fails.
    """

    def __init__(self, cache: AnswerCache | None, *, online: bool) -> None:
        self._cache = cache
        self._online = online
        self._works: list[_RunningWork] = []
        # The searches that wait for each open query. A work that went on has an empty list.
        self._open: dict[RegistryQuery, dict[_RunningWork, list[Search]]] = {}
        self._expired: dict[RegistryQuery, DatedAnswer] = {}
        self._settled: dict[RegistryQuery, DatedAnswer | None] = {}
        self._late_steps: set[Step] = set()
        self._put_off: set[RegistryQuery] = set()
        self._new: list[tuple[Priority, RegistryQuery]] = []
        self._unwanted: set[RegistryQuery] = set()
        self.finished = 0

    @property
    def size(self) -> int:
        return len(self._works)

    @property
    def is_waiting(self) -> bool:
        return any(self._open.values())

    @property
    def remaining(self) -> int:
        """The works that lack an answer which a later build could get."""
        return sum(work.unanswered and not work.cascade.complete for work in self._works)

    @property
    def not_current(self) -> int:
        """The works that lack an answer, or that had to make do with an expired one."""
        return sum(w.outdated or (w.unanswered and not w.cascade.complete) for w in self._works)

    @property
    def unanswered(self) -> int:
        """The works for which some registry could not be asked, whether that mattered or not."""
        return sum(work.unanswered for work in self._works)

    def wanted_steps(self) -> set[Step]:
        return {query.step for query, works in self._open.items() if works}

    def add(self, cascade: Cascade) -> None:
        work = _RunningWork(cascade, cascade.rounds(), len(self._works))
        self._works.append(work)
        self._next_round(work)

    def take_new(self) -> list[tuple[Priority, RegistryQuery]]:
        """What has come up since the last call. Each query is handed out once."""
        new, self._new = self._new, []
        return [(priority, query) for priority, query in new if query in self._open]

    def take_unwanted(self) -> list[RegistryQuery]:
        """The open queries that a late answer has made needless since the last call."""
        unwanted, self._unwanted = self._unwanted, set()
        return [query for query in unwanted if self._open.get(query) == {}]

    def forget(self, query: RegistryQuery) -> None:
        """An unwanted query has left its queue, so it is handed out anew if it comes up again."""
        del self._open[query]

    def record(self, answers: dict[RegistryQuery, Entries]) -> None:
        if self._cache:
            self._cache.store(answers)
        today = day_of(time.time())
        for query, entries in answers.items():
            self.settle(query, DatedAnswer(entries, today))

    def settle(self, query: RegistryQuery, answer: DatedAnswer | None) -> None:
        """Resume the searches that wait for this query. None means that it could not be asked."""
        self._settled[query] = answer or self._expired.get(query)
        for work, searches in self._open.pop(query, {}).items():
            work.wanted.discard(query)
            if searches:
                self._resume(work, searches, self._settled[query])
            elif answer:
                self._restart(work)

    def stop_waiting_for(self, steps: Iterable[Step]) -> None:
        self._late_steps.update(steps)
        for query in [query for query in self._open if query.step in self._late_steps]:
            self._go_on_without(query)

    def wait_again_for(self, steps: Iterable[Step]) -> None:
        """The works that went on come back, which spares the later registries their queries."""
        prompt = set(steps)
        self._late_steps -= prompt
        works = {w for query, works in self._open.items() if query.step in prompt for w in works}
        for work in sorted(works, key=lambda work: work.order):
            self._restart(work)

    def put_off(self, query: RegistryQuery) -> None:
        self._put_off.add(query)
        self._go_on_without(query)

    def reread_cache(self) -> None:
        """Take up what another build has stored meanwhile."""
        if self._cache:
            self._cache.look_again()
            for query in list(self._open):
                cached = self._cache.recall(query)
                if cached and cached.fresh:
                    self.settle(query, cached.answer)

    def conclude(self) -> None:
        """Finish every search with what is known."""
        self._online = False
        for query in list(self._open):
            self.settle(query, None)

    def evidence(self) -> Evidence:
        return joined([work.cascade.found for work in self._works])

    def _go_on_without(self, query: RegistryQuery) -> None:
        works = self._open.get(query, {})
        for work, searches in list(works.items()):
            works[work] = []
            self._resume(work, searches, self._expired.get(query))

    def _restart(self, work: _RunningWork) -> None:
        for query in work.wanted:
            del self._open[query][work]
        self._unwanted |= work.wanted
        self.finished -= work.finished
        work.wanted, work.running, work.finished, work.unanswered = set(), 0, False, False
        work.outdated = False
        work.rounds = work.cascade.rounds()
        self._next_round(work)

    def _resume(
        self, work: _RunningWork, searches: list[Search], answer: DatedAnswer | None
    ) -> None:
        for search in searches:
            work.unanswered |= answer is None
            if self._advance(work, search, answer):
                work.running -= 1
                self._next_round(work)

    def _next_round(self, work: _RunningWork) -> None:
        while not work.running:
            searches = next(work.rounds, None)
            if searches is None:
                work.finished = True
                self.finished += 1
                return
            work.running = sum(not self._advance(work, search, None) for search in searches)

    def _advance(self, work: _RunningWork, search: Search, answer: DatedAnswer | None) -> bool:
        """True if the search came to its end, and False if it waits."""
        while True:
            work.outdated |= isinstance(answer, _ExpiredAnswer)
            try:
                query = search.send(answer)
            except StopIteration:
                return True
            if query not in self._open and query not in self._settled:
                self._consult_cache(work, query)
            if query in self._open:
                work.wanted.add(query)
                searches = self._open[query].setdefault(work, [])
                if query.step not in self._late_steps and query not in self._put_off:
                    searches.append(search)
                    return False
            answer = self._settled.get(query) or self._expired.get(query)
            work.unanswered |= answer is None

    def _consult_cache(self, work: _RunningWork, query: RegistryQuery) -> None:
        cached = self._cache.recall(query) if self._cache else None
        if not self._online or (cached and cached.fresh):
            self._settled[query] = cached.answer if cached else None
            return
        if cached:
            self._expired[query] = _ExpiredAnswer(*cached.answer)
        self._open[query] = {}
        self._new.append(((cached is not None, -work.cascade.question.citers, work.order), query))
