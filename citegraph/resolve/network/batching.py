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

_ROOM_IN_URL = 3500  # of 4,000 bytes
_LONGEST_LINGER = 300
_FIRST_SINGLES = 25
_MOST_REFUSALS = 5
_FIRST_OF_ALL: Rank = (False, -(2**62), 0)

_Heap = list[tuple[Rank, int, Subject]]


class Job(NamedTuple):
    """One request. A `trial` asks for known papers, to see whether the batch form works."""

    form: Form
    subjects: tuple[Subject, ...]
    failures: int = 0
    trial: bool = False


class _Trust(Enum):
    UNTRIED = auto()
    SUSPECT = auto()  # a trial is due
    ON_TRIAL = auto()
    PROVEN = auto()
    BROKEN = auto()  # subjects go singly for a while


class Line:
    """A batch's silence about a subject counts as "absent" only once the form is proven."""

    def __init__(self, form: Form, size: int) -> None:
        self.form = form
        self.went_singly = False
        self._size = size
        self._trust = _Trust.UNTRIED
        self._ranks: dict[Subject, tuple[Rank, int]] = {}
        self._together: _Heap = []
        self._alone: _Heap = []
        self._retries: deque[Job] = deque()
        self._missed: list[Subject] = []
        self._missed_once: set[Subject] = set()
        self._since = self._linger = 0.0
        self._largest_answered = self._strikes = self._refusals = self._singles_left = 0
        self._singles_next = _FIRST_SINGLES

    @property
    def is_refused(self) -> bool:
        """The service takes no request of this kind."""
        return self._refusals >= _MOST_REFUSALS

    def add(self, rank: Rank, subject: Subject) -> None:
        self._ranks[subject] = rank, len(self._ranks)
        self._queue(subject)

    def next_rank(self, *, hurry: bool) -> Rank | None:
        """The rank of the job that is ready. Unless in a hurry, a batch waits a while to fill."""
        if self._trust is _Trust.ON_TRIAL:
            return None
        if self._trust is _Trust.SUSPECT or self._retries:
            return _FIRST_OF_ALL
        heap = self._ready(hurry)
        return heap[0][0] if heap else None

    def take(self, *, hurry: bool) -> Job:
        if self._trust is _Trust.SUSPECT:
            self._trust = _Trust.ON_TRIAL
            return Job(self.form, self.form.known, trial=True)
        if self._retries:
            return self._retries.popleft()
        heap = self._ready(hurry)
        if heap is self._alone or self._trust is _Trust.BROKEN:
            self._count_single()
            return Job(self.form, (heapq.heappop(heap)[-1],))
        return Job(self.form, self._fill())

    def drain(self) -> list[Subject]:
        """Give up all that waits."""
        self._unpack_retries()
        subjects = [item[-1] for item in (*self._together, *self._alone)] + self._missed
        self._together, self._alone, self._missed = [], [], []
        self._trust = _Trust.UNTRIED
        return subjects

    def answered(self, job: Job, answers: Answers) -> Answers:
        """The answers that can be believed now. The other subjects are kept for later."""
        self._refusals = 0
        found = {subject: entries for subject, entries in answers.items() if entries}
        if job.trial:
            return self._end_trial(passed=len(found) == len(job.subjects))
        if len(job.subjects) == 1:
            return answers
        self._largest_answered = max(self._largest_answered, len(job.subjects))
        if job.form is self.form and len({entries[0] for entries in found.values()}) > 1:
            self._trust = _Trust.PROVEN if self._trust is _Trust.UNTRIED else self._trust
        missed = [subject for subject in job.subjects if subject not in found]
        if job.form is not self.form or self._trust is _Trust.BROKEN:
            self._queue(*missed)
            return found
        if missed and self._trust is not _Trust.PROVEN:
            self._missed += missed
            self._suspect()
            return found
        return found | self._absent(missed)

    def failed(self, job: Job, trouble: Trouble) -> list[Subject]:
        """Plan the next try, and return the subjects that get none."""
        blames_request = isinstance(trouble, Refused | Overflow | Faulty)
        last_try = blames_request and (job.failures > 0 or not isinstance(trouble, Faulty))
        if job.trial:
            self._strikes += isinstance(trouble, Faulty)
            if last_try or self._strikes > 2:
                self._end_trial(passed=False)
            else:
                self._trust = _Trust.SUSPECT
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
                self._since = time.monotonic()
            heapq.heappush(heap, (*self._ranks[subject], subject))

    def _ready(self, hurry: bool) -> _Heap:
        full = len(self._together) >= self._size or self._trust is _Trust.BROKEN
        lingered = time.monotonic() - self._since >= self._linger * pacing.SECOND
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
        self._since = time.monotonic()
        return tuple(subjects)

    def _absent(self, missed: list[Subject]) -> Answers:
        """Where a miss denies that an id exists, it takes two: the batch may have come short."""
        again = [s for s in missed if self.form.asks_twice and s not in self._missed_once]
        self._missed_once.update(again)
        self._queue(*again)
        return {subject: () for subject in missed if subject not in again}

    def _halve(self, job: Job, *, too_big: bool) -> None:
        if self._trust is _Trust.BROKEN or job.form is not self.form:
            self._queue(*job.subjects)
            return
        half = (len(job.subjects) + 1) // 2
        parts = job.subjects[:half], job.subjects[half:]
        self._retries.extend(Job(self.form, part, failures=1) for part in parts)
        if too_big and not job.failures and len(job.subjects) > self._largest_answered:
            self._strikes += 1
            if self._strikes > 1:  # once may be one bad subject; twice is the size
                self._size = max(2, half, self._largest_answered)
        self._suspect()

    def _suspect(self) -> None:
        if self._trust is _Trust.UNTRIED:
            self._trust = _Trust.SUSPECT

    def _end_trial(self, *, passed: bool) -> Answers:
        missed, self._missed = self._missed, []
        if passed:
            self._trust = _Trust.PROVEN
            return self._absent(missed)
        self._strikes = 0
        self._unpack_retries()
        self._queue(*missed)
        if self.form.fallback:
            self.form, self._trust = self.form.fallback, _Trust.UNTRIED
        else:
            self._trust, self.went_singly = _Trust.BROKEN, True
            self._singles_left, self._singles_next = self._singles_next, 2 * self._singles_next
        return {}

    def _count_single(self) -> None:
        """A trial may have failed in a passing outage, so there is another now and then."""
        self._singles_left -= 1
        if self._trust is _Trust.BROKEN and self._singles_left <= 0:
            self._trust = _Trust.SUSPECT

    def _unpack_retries(self) -> None:
        while self._retries:
            self._queue(*self._retries.popleft().subjects)
