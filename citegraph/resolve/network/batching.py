"""The subjects that wait for one step: how they are batched, and what a failed batch becomes."""

import heapq
import time
from collections import deque
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import quote_plus

from citegraph.resolve.inquiry import Rank
from citegraph.resolve.network import pacing
from citegraph.resolve.network.trouble import Faulty, Overflow, Refused, Trouble
from citegraph.resolve.services.form import Answers, Form
from citegraph.resolve.steps import Subject

_ROOM_IN_URL = 3400  # of 4,000 bytes
_LONGEST_LINGER = 300
_FIRST_SINGLES = 25
_MOST_REFUSALS = 5
_WORTH_HALVING = 6
_FIRST_OF_ALL: Rank = (False, -(2**62), 0)

_Heap = list[tuple[Rank, int, Subject]]


class Job(NamedTuple):
    """One request. A `trial` ends in known papers, to see whether such a batch works."""

    form: Form
    subjects: tuple[Subject, ...]
    failures: int = 0
    trial: bool = False


class _Mode(Enum):
    BATCHES = auto()
    TRIAL_DUE = auto()
    ON_TRIAL = auto()
    SINGLES = auto()


class Line:
    """A service may answer a batch that it cannot handle with silence, or heed only its start.

    So a miss counts as "absent" only once a batch as long has found its last subject.
    """

    def __init__(self, form: Form, size: int) -> None:
        self.form = form
        self.went_singly = False
        self._size = self._set_size = size
        self._mode = _Mode.BATCHES
        self._ranks: dict[Subject, tuple[Rank, int]] = {}
        self._together: _Heap = []
        self._alone: _Heap = []
        self._retries: deque[Job] = deque()
        self._doubted: list[tuple[Job, list[Subject]]] = []
        self._missed_once: set[Subject] = set()
        self._waiting_since = self._linger = 0.0
        self._proven_size = 1
        self._largest_answered = self._oversized = self._trial_faults = self._refusals = 0
        self._singles_left, self._singles_next = 0, _FIRST_SINGLES

    @property
    def is_refused(self) -> bool:
        """The service takes no request of this kind."""
        return self._refusals >= _MOST_REFUSALS

    def add(self, rank: Rank, subject: Subject) -> None:
        self._ranks[subject] = rank, len(self._ranks)
        self._queue(subject)

    def next_rank(self, *, hurry: bool) -> Rank | None:
        """The rank of the job that is ready. Unless in a hurry, a batch waits a while to fill."""
        if self._mode is _Mode.ON_TRIAL:
            return None
        if self._mode is _Mode.TRIAL_DUE or self._retries:
            return _FIRST_OF_ALL
        heap = self._ready(hurry)
        return heap[0][0] if heap else None

    def take(self, *, hurry: bool) -> Job:
        if self._mode is _Mode.TRIAL_DUE:
            self._mode = _Mode.ON_TRIAL
            longest = max((job.subjects for job, _ in self._doubted), key=len, default=())
            subjects = (*longest[: -len(self.form.known)], *self.form.known)
            return Job(self.form, subjects, self._trial_faults, trial=True)
        if self._retries:
            return self._retries.popleft()
        heap = self._ready(hurry)
        if self._mode is _Mode.SINGLES:
            # The trial may have failed in a passing outage, so there is another now and then.
            self._singles_left -= 1
            self._mode = _Mode.SINGLES if self._singles_left else _Mode.TRIAL_DUE
        elif heap is self._together:
            return Job(self.form, self._fill())
        return Job(self.form, (heapq.heappop(heap)[-1],))

    def drain(self) -> list[Subject]:
        """Give up all that waits."""
        self._queue_again()
        subjects = [item[-1] for item in (*self._together, *self._alone)]
        self._together, self._alone, self._mode = [], [], _Mode.BATCHES
        return subjects

    def answered(self, job: Job, answers: Answers) -> Answers:
        """The answers that can be believed now. The other subjects are kept for later."""
        self._refusals = 0
        if job.trial and not all(answers[subject] for subject in job.form.known):
            self._fail_trial(job)
            return {}
        if job.trial:
            self._mode, self._trial_faults = _Mode.BATCHES, 0
            self._proven_size = max(self._proven_size, len(job.subjects))
            return self._settle_doubts()
        found = {subject: entries for subject, entries in answers.items() if entries}
        missed = [subject for subject in job.subjects if subject not in found]
        if len(job.subjects) == 1:
            return answers
        if self._is_outdated(job):
            self._queue(*missed)
            return found
        self._largest_answered = max(self._largest_answered, len(job.subjects))
        places = (place for place, subject in enumerate(job.subjects, 1) if subject in found)
        self._proven_size = max(self._proven_size, *places, 1)
        if missed:
            self._doubted.append((job, missed))
        return found | self._settle_doubts()

    def failed(self, job: Job, trouble: Trouble) -> list[Subject]:
        """Plan the next try, and return the subjects that get none."""
        blames_request = isinstance(trouble, Refused | Overflow | Faulty)
        last_try = blames_request and (job.failures > 0 or not isinstance(trouble, Faulty))
        if job.trial and last_try:
            self._fail_trial(job)
        elif job.trial:
            self._trial_faults += blames_request
            self._mode = _Mode.TRIAL_DUE
        elif not blames_request:
            self._retries.appendleft(job)
        elif len(job.subjects) > 1:
            self._halve(job, too_big=not isinstance(trouble, Overflow))
        elif last_try:
            self._refusals += isinstance(trouble, Refused)
            return list(job.subjects)
        else:
            self._retries.append(job._replace(failures=1))
        return []

    def _queue(self, *subjects: Subject) -> None:
        for subject in subjects:
            heap = self._alone if self.form.alone(subject) else self._together
            if heap is self._together and not heap:
                self._waiting_since = time.monotonic()
            heapq.heappush(heap, (*self._ranks[subject], subject))

    def _queue_again(self) -> None:
        while self._retries:
            self._queue(*self._retries.popleft().subjects)
        while self._doubted:
            self._queue(*self._doubted.pop()[1])

    def _ready(self, hurry: bool) -> _Heap:
        full = len(self._together) >= self._size or self._mode is _Mode.SINGLES
        lingered = time.monotonic() - self._waiting_since >= self._linger * pacing.SECOND
        heaps = [self._alone, self._together if full or hurry or lingered else []]
        return min(filter(None, heaps), key=lambda heap: heap[0], default=[])

    def _fill(self) -> tuple[Subject, ...]:
        if len(self._together) < self._size:
            # Each short batch makes the next wait longer: quick for small builds, thrifty for big.
            self._linger = min(_LONGEST_LINGER, 2 * self._linger or 2)
        subjects: list[Subject] = []
        room = _ROOM_IN_URL
        while self._together and len(subjects) < self._size:
            room -= len(quote_plus(f"{self.form.clause(self._together[0][-1])} OR "))
            if room < 0 and subjects:
                break
            subjects.append(heapq.heappop(self._together)[-1])
        self._waiting_since = time.monotonic()
        return tuple(subjects)

    def _is_outdated(self, job: Job) -> bool:
        """It was under way when its form was dropped."""
        return job.form is not self.form or self._mode is _Mode.SINGLES

    def _settle_doubts(self) -> Answers:
        proven = self._proven_size
        missed = [s for job, some in self._doubted if len(job.subjects) <= proven for s in some]
        self._doubted = [doubt for doubt in self._doubted if len(doubt[0].subjects) > proven]
        if self._doubted:
            self._call_trial()
        # Where a miss denies that an id exists, it takes two: the batch may have come short.
        again = [s for s in missed if self.form.asks_twice and s not in self._missed_once]
        self._missed_once.update(again)
        self._queue(*again)
        return {subject: () for subject in missed if subject not in again}

    def _halve(self, job: Job, *, too_big: bool) -> None:
        if self._is_outdated(job):
            self._queue(*job.subjects)
            return
        half = (len(job.subjects) + 1) // 2
        parts = job.subjects[:half], job.subjects[half:]
        self._retries.extend(Job(self.form, part, failures=1) for part in parts)
        if too_big and not job.failures and len(job.subjects) > self._largest_answered:
            self._oversized += 1
            if self._oversized > 1:  # once may be one bad subject; twice is the size
                self._size = min(self._size, max(2, half, self._largest_answered))
        if self._proven_size == 1:
            self._call_trial()

    def _call_trial(self) -> None:
        if self._mode is _Mode.BATCHES:
            self._mode = _Mode.TRIAL_DUE

    def _fail_trial(self, job: Job) -> None:
        """Go on with smaller batches, or else in another form, or else singly."""
        self._mode, self._trial_faults = _Mode.BATCHES, 0
        self._queue_again()
        if len(job.subjects) >= _WORTH_HALVING:
            self._size = min(self._size, len(job.subjects) // 2)
            return
        self._size, self._proven_size = self._set_size, 1
        self._largest_answered = self._oversized = 0
        if self.form.fallback:
            self.form = self.form.fallback
        else:
            self._mode, self.went_singly = _Mode.SINGLES, True
            self._singles_left, self._singles_next = self._singles_next, 2 * self._singles_next
