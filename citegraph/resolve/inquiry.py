"""Running the cascades of all questions, on whatever answers there are so far."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from citegraph.model.evidence import Evidence, Lookup
from citegraph.resolve.cache import AnswerCache
from citegraph.resolve.cascade import Cascade, Search, merged
from citegraph.resolve.steps import Ask, Entries

Rank = tuple[bool, int, int]
"""The lowest goes first: new questions before refreshes, then the most cited."""


@dataclass(slots=True)
class _Work:
    cascade: Cascade
    rounds: Iterator[list[Search]]
    order: int
    running: int = 0
    unanswered: bool = False


class Inquiry:
    """Advances each search until it needs a registry, and goes on when `settle` is called.

    While `online`, an expired answer is asked for again, and used only if that fails.
    """

    def __init__(self, cache: AnswerCache, *, online: bool) -> None:
        self._cache = cache
        self._online = online
        self._works: list[_Work] = []
        self._waiting: dict[Ask, list[tuple[_Work, Search]]] = {}
        self._expired: dict[Ask, Entries] = {}
        self._settled: dict[Ask, Entries | None] = {}
        self._new: list[tuple[Rank, Ask]] = []
        self.finished = 0

    @property
    def size(self) -> int:
        return len(self._works)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def remaining(self) -> int:
        """The works that lack an answer which a later build could get."""
        return sum(work.unanswered and not work.cascade.complete for work in self._works)

    def add(self, cascade: Cascade) -> None:
        work = _Work(cascade, cascade.rounds(), len(self._works))
        self._works.append(work)
        self._next_round(work)

    def take_new(self) -> list[tuple[Rank, Ask]]:
        """What has come up since the last call. Each ask is handed out once."""
        new, self._new = self._new, []
        return [(rank, ask) for rank, ask in new if ask in self._waiting]

    def record(self, answers: dict[Ask, Entries]) -> None:
        self._cache.store(answers)
        for ask, answer in answers.items():
            self.settle(ask, answer)

    def settle(self, ask: Ask, answer: Entries | None) -> None:
        """Resume the searches that wait for this ask. None means that it could not be asked."""
        self._settled[ask] = answer = self._expired.get(ask) if answer is None else answer
        for work, search in self._waiting.pop(ask, ()):
            work.unanswered |= answer is None
            if self._advance(work, search, answer):
                work.running -= 1
                self._next_round(work)

    def reread_cache(self) -> None:
        """Take up what another build has stored meanwhile."""
        self._cache.look_again()
        for ask in list(self._waiting):
            cached = self._cache.recall(ask)
            if cached and cached.fresh:
                self.settle(ask, cached.entries)

    def conclude(self) -> None:
        """Finish every search with what is known."""
        self._online = False
        for ask in list(self._waiting):
            self.settle(ask, None)

    def evidence(self) -> Evidence:
        return Evidence(
            self._collect(lambda cascade: cascade.by_id),
            self._collect(lambda cascade: cascade.by_title),
        )

    def _next_round(self, work: _Work) -> None:
        while not work.running:
            searches = next(work.rounds, None)
            if searches is None:
                self.finished += 1
                return
            work.running = sum(not self._advance(work, search, None) for search in searches)

    def _advance(self, work: _Work, search: Search, answer: Entries | None) -> bool:
        """True if the search came to its end, and False if it waits."""
        while True:
            try:
                ask = search.send(answer)
            except StopIteration:
                return True
            if ask not in self._waiting and ask not in self._settled:
                self._consult_cache(work, ask)
            if ask in self._waiting:
                self._waiting[ask].append((work, search))
                return False
            answer = self._settled[ask]
            work.unanswered |= answer is None

    def _consult_cache(self, work: _Work, ask: Ask) -> None:
        cached = self._cache.recall(ask)
        if not self._online or (cached and cached.fresh):
            self._settled[ask] = cached.entries if cached else None
            return
        if cached:
            self._expired[ask] = cached.entries
        self._waiting[ask] = []
        self._new.append(((cached is not None, -work.cascade.question.citers, work.order), ask))

    def _collect(self, part: Callable[[Cascade], dict[str, Lookup]]) -> dict[str, Lookup]:
        shared = defaultdict(list)
        for work in self._works:
            for key, lookup in part(work.cascade).items():
                shared[key].append(lookup)
        joined = {key: _join(shared[key]) for key in sorted(shared)}
        return {key: lookup for key, lookup in joined.items() if lookup.entries or lookup.complete}


def _join(lookups: Iterable[Lookup]) -> Lookup:
    """Two works may have one title, or claim one id."""
    first, *others = dict.fromkeys(lookups)
    if not others:
        return first
    return Lookup(
        merged(entry for lookup in (first, *others) for entry in lookup.entries),
        complete=first.complete and all(lookup.complete for lookup in others),
    )
