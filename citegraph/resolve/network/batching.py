"""The subjects that wait for one step: how they are batched, and what a failed batch becomes."""

import heapq
import time
from collections import deque
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import quote_plus

from citegraph.resolve.network import pacing
from citegraph.resolve.queries import BadReply, Refused, RequestError, Subject, TooManyResults
from citegraph.resolve.runner import Priority
from citegraph.resolve.services.common import Answers, RequestKind

# The bytes that subjects may take in a URL, which is kept under 4,000.
_ROOM_IN_URL = 3400
_LONGEST_LINGER = 300
_FIRST_SINGLES = 25
_MOST_REFUSALS = 5
_WORTH_HALVING = 6
_MOST_TRIES = 6
_FIRST_OF_ALL: Priority = (False, -(2**62), 0)
_LAST_OF_ALL: Priority = (True, 2**62, 0)

_Heap = list[tuple[Priority, int, Subject]]


class Batch(NamedTuple):
    """One request. A `trial` ends in known papers, to see whether such a batch works.

    A probe asks for one known paper, to see whether the service works.
    """

    kind: RequestKind
    subjects: tuple[Subject, ...]
    failures: int = 0
    trial: bool = False
    is_probe: bool = False


class _QueueMode(Enum):
    BATCHES = auto()
    TRIAL_DUE = auto()
    ON_TRIAL = auto()
    SINGLES = auto()


class BatchQueue:
    """The subjects that wait for one step, handed out in batches by priority.

    A service may answer a long batch with no results, or read only its first subjects. So a
    subject that a batch missed counts as absent only once some batch of that length has found its
    last subject. If none has, a trial batch is sent that ends in well-known papers.
    """

    def __init__(self, kind: RequestKind, size: int) -> None:
        self.kind = kind
        self.went_singly = False
        self._size = self._set_size = size
        self._mode = _QueueMode.BATCHES
        self._priorities: dict[Subject, tuple[Priority, int]] = {}
        self._together: _Heap = []
        self._alone: _Heap = []
        self._retries: deque[Batch] = deque()
        self._last: dict[Subject, Batch] = {}
        self._doubted: list[tuple[Batch, list[Subject]]] = []
        self._missed_once: set[Subject] = set()
        self._waiting_since = self._linger = 0.0
        self._proven_size = 1
        self._largest_answered = self._oversized = self._trial_faults = self._refusals = 0
        self._singles_left, self._singles_next = 0, _FIRST_SINGLES

    @property
    def is_refused(self) -> bool:
        """The service takes no request of this kind."""
        return self._refusals >= _MOST_REFUSALS

    def add(self, priority: Priority, subject: Subject) -> None:
        self._priorities[subject] = priority, len(self._priorities)
        self._queue(subject)

    def next_priority(self, *, hurry: bool) -> Priority | None:
        """The priority of the batch that is ready. Without `hurry`, a batch waits to fill."""
        if self._mode is _QueueMode.ON_TRIAL:
            return None
        if self._mode is _QueueMode.TRIAL_DUE or self._retries:
            return _FIRST_OF_ALL
        heap = self._ready(hurry)
        if heap:
            return heap[0][0]
        return _LAST_OF_ALL if self._last else None

    def probe(self) -> Batch:
        return Batch(self.kind, self.kind.known[:1], is_probe=True)

    def put_off(self, single: Batch) -> None:
        """Try it again when nothing else is ready."""
        self._last[single.subjects[0]] = single

    def is_put_off(self, subject: Subject) -> bool:
        return subject in self._last

    def withdraw(self, subjects: set[Subject]) -> list[Subject]:
        """Take out those of the subjects that are not in a batch yet, and return them."""
        removed = [subject for subject in subjects if self._last.pop(subject, None)]
        for heap in (self._together, self._alone):
            removed += [item[-1] for item in heap if item[-1] in subjects]
            heap[:] = [item for item in heap if item[-1] not in subjects]
            heapq.heapify(heap)
        return removed

    def take(self, *, hurry: bool) -> Batch:
        if self._mode is _QueueMode.TRIAL_DUE:
            self._mode = _QueueMode.ON_TRIAL
            longest = max((batch.subjects for batch, _ in self._doubted), key=len, default=())
            subjects = (*longest[: -len(self.kind.known)], *self.kind.known)
            return Batch(self.kind, subjects, self._trial_faults, trial=True)
        if self._retries:
            return self._retries.popleft()
        heap = self._ready(hurry)
        if not heap:
            return self._last.pop(next(iter(self._last)))
        if self._mode is _QueueMode.SINGLES:
            # The trial may have failed in a passing outage, so there is another now and then.
            self._singles_left -= 1
            self._mode = _QueueMode.SINGLES if self._singles_left else _QueueMode.TRIAL_DUE
        elif heap is self._together:
            return Batch(self.kind, self._fill())
        return Batch(self.kind, (heapq.heappop(heap)[-1],))

    def drain(self) -> list[Subject]:
        """Give up all that waits."""
        self._queue_again()
        subjects = [item[-1] for item in (*self._together, *self._alone)] + list(self._last)
        self._together, self._alone, self._last, self._mode = [], [], {}, _QueueMode.BATCHES
        return subjects

    def answered(self, batch: Batch, answers: Answers) -> Answers:
        """The answers that can be believed now. The other subjects are kept for later."""
        self._refusals = 0
        if batch.trial and not all(answers[subject] for subject in batch.kind.known):
            self._fail_trial(batch)
            return {}
        if batch.trial:
            self._mode, self._trial_faults = _QueueMode.BATCHES, 0
            self._proven_size = max(self._proven_size, len(batch.subjects))
            return self._settle_doubts()
        found = {subject: entries for subject, entries in answers.items() if entries}
        missed = [subject for subject in batch.subjects if subject not in found]
        if len(batch.subjects) == 1:
            return answers
        if self.kind.names_misses:
            self._largest_answered = max(self._largest_answered, len(batch.subjects))
            return answers
        if self._is_outdated(batch):
            self._queue(*missed)
            return found
        self._largest_answered = max(self._largest_answered, len(batch.subjects))
        places = (place for place, subject in enumerate(batch.subjects, 1) if subject in found)
        self._proven_size = max(self._proven_size, *places, 1)
        if missed:
            self._doubted.append((batch, missed))
        return found | self._settle_doubts()

    def failed(self, batch: Batch, error: RequestError) -> list[Subject]:
        """Plan the next try, and return the subjects that get none."""
        blames_request = isinstance(error, Refused | TooManyResults | BadReply)
        last_try = blames_request and (batch.failures > 0 or not isinstance(error, BadReply))
        if batch.trial and last_try:
            self._fail_trial(batch)
        elif batch.trial:
            self._trial_faults += blames_request
            self._mode = _QueueMode.TRIAL_DUE
        elif not blames_request:
            self._retries.appendleft(batch)
        elif len(batch.subjects) > 1:
            self._halve(batch, too_big=not isinstance(error, TooManyResults))
        elif not isinstance(error, BadReply) or batch.failures + 1 >= _MOST_TRIES:
            self._refusals += isinstance(error, Refused)
            return list(batch.subjects)
        elif batch.failures:
            self.put_off(batch._replace(failures=batch.failures + 1))
        else:
            self._retries.append(batch._replace(failures=1))
        return []

    def _queue(self, *subjects: Subject) -> None:
        for subject in subjects:
            heap = self._alone if self.kind.alone(subject) else self._together
            if heap is self._together and not heap:
                self._waiting_since = time.monotonic()
            heapq.heappush(heap, (*self._priorities[subject], subject))

    def _queue_again(self) -> None:
        while self._retries:
            self._queue(*self._retries.popleft().subjects)
        while self._doubted:
            self._queue(*self._doubted.pop()[1])

    def _ready(self, hurry: bool) -> _Heap:
        full = len(self._together) >= self._size or self._mode is _QueueMode.SINGLES
        lingered = time.monotonic() - self._waiting_since >= self._linger * pacing.SECOND
        heaps = [self._alone, self._together if full or hurry or lingered else []]
        return min(filter(None, heaps), key=lambda heap: heap[0], default=[])

    def _fill(self) -> tuple[Subject, ...]:
        if len(self._together) < self._size:
            # After each short batch the next waits longer to fill, so a small build ends soon and a
            # large one sends few requests.
            self._linger = min(_LONGEST_LINGER, 2 * self._linger or 2)
        subjects: list[Subject] = []
        room = _ROOM_IN_URL
        while self._together and len(subjects) < self._size:
            room -= len(quote_plus(f"{self.kind.clause(self._together[0][-1])} OR "))
            if room < 0 and subjects:
                break
            subjects.append(heapq.heappop(self._together)[-1])
        self._waiting_since = time.monotonic()
        return tuple(subjects)

    def _is_outdated(self, batch: Batch) -> bool:
        """It was under way when its kind was dropped."""
        return batch.kind is not self.kind or self._mode is _QueueMode.SINGLES

    def _settle_doubts(self) -> Answers:
        proven = self._proven_size
        missed = [s for batch, some in self._doubted if len(batch.subjects) <= proven for s in some]
        self._doubted = [doubt for doubt in self._doubted if len(doubt[0].subjects) > proven]
        if self._doubted:
            self._call_trial()
        # A reply may be incomplete, so an id is called absent only after it was missed twice.
        again = [s for s in missed if self.kind.asks_twice and s not in self._missed_once]
        self._missed_once.update(again)
        self._queue(*again)
        return {subject: () for subject in missed if subject not in again}

    def _halve(self, batch: Batch, *, too_big: bool) -> None:
        if self._is_outdated(batch):
            self._queue(*batch.subjects)
            return
        half = (len(batch.subjects) + 1) // 2
        parts = batch.subjects[:half], batch.subjects[half:]
        self._retries.extend(Batch(self.kind, part, failures=1) for part in parts)
        if too_big and not batch.failures and len(batch.subjects) > self._largest_answered:
            self._oversized += 1
            # One refusal may be due to a bad subject, but a second points to the size of the batch.
            if self._oversized > 1:
                self._size = min(self._size, max(2, half, self._largest_answered))
        if self._proven_size == 1 and not self.kind.names_misses:
            self._call_trial()

    def _call_trial(self) -> None:
        if self._mode is _QueueMode.BATCHES:
            self._mode = _QueueMode.TRIAL_DUE

    def _fail_trial(self, batch: Batch) -> None:
        """Go on with smaller batches, or else in another kind, or else singly."""
        self._mode, self._trial_faults = _QueueMode.BATCHES, 0
        self._queue_again()
        if len(batch.subjects) >= _WORTH_HALVING:
            self._size = min(self._size, len(batch.subjects) // 2)
            return
        self._size, self._proven_size = self._set_size, 1
        self._largest_answered = self._oversized = 0
        if self.kind.fallback:
            self.kind = self.kind.fallback
        else:
            self._mode, self.went_singly = _QueueMode.SINGLES, True
            self._singles_left, self._singles_next = self._singles_next, 2 * self._singles_next
