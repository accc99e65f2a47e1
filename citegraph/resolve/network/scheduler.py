"""Deciding what is asked when. Each service works through its own queues at its own pace.

Requests run in threads that nobody waits for, and all else in the caller's. So neither a hung
server nor a slow name look-up can hold up the end of the budget, or Ctrl-C.
"""

import math
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from filelock import FileLock, Timeout

from citegraph.files import cache_folder
from citegraph.progress import Progress
from citegraph.resolve.network.batching import Batch, BatchQueue
from citegraph.resolve.network.client import LONGEST_HOLD, ServiceClient, connect
from citegraph.resolve.network.pacing import ServiceHealth
from citegraph.resolve.queries import (
    AgencyDown,
    Blocked,
    Refused,
    RegistryQuery,
    RequestError,
    Subject,
    TooManyResults,
)
from citegraph.resolve.runner import CascadeRunner
from citegraph.resolve.services import RESOLVER, STEPS, doi_org
from citegraph.resolve.services.common import Answers, Step
from citegraph.settings.schema import ResolveSettings
from citegraph.store.caches import LOOKUPS_LOCK

SILENCE_SECONDS = 6.0
"""With no reply from anyone for so long, not even to a trivial request, there is no network."""

PATIENCE_SECONDS = 6.0
"""A service that gives no answer for so long is late, and its works go on to the next one."""

# Patience is this share of the time budget, if that is shorter.
_PATIENCE_SHARE = 0.05
_TICK = 0.1
_NO_REPLY = "no reply in time"


@dataclass
class _ServiceState:
    """`held` are the requests of doi.org that lead here, and wait for this service to return."""

    client: ServiceClient
    health: ServiceHealth
    queues: dict[Step, BatchQueue] = field(default_factory=dict)
    under_way: list[tuple[Step, Batch]] = field(default_factory=list)
    held: list[Batch] = field(default_factory=list)

    @property
    def has_room(self) -> bool:
        most = 1 if self.health.failures else self.client.limiter.limits.connections
        is_paused = self.health.resume_at > time.monotonic()
        return len(self.under_way) < most and not is_paused and not self.health.ended

    @property
    def has_work(self) -> bool:
        ready = (queue.next_priority(hurry=True) for queue in self.queues.values())
        return bool(self.under_way) or any(ready)


_Outcome = tuple[_ServiceState, Step, Batch, float, Answers | Exception]


class Scheduler:
    """`health` outlives it, so that a later round of the build keeps to a refusal or a pause.

    With `more_to_come`, at most half the budget goes on waiting for a service that is late.
    """

    def __init__(
        self,
        runner: CascadeRunner,
        settings: ResolveSettings,
        health: dict[str, ServiceHealth],
        *,
        more_to_come: bool,
    ) -> None:
        budget = math.inf if settings.budget_seconds is None else settings.budget_seconds
        self.deadline = time.monotonic() + budget
        self._stay_until = time.monotonic() + (budget / 2 if more_to_come else budget)
        self._patience = min(PATIENCE_SECONDS, budget * _PATIENCE_SHARE)
        self._runner = runner
        self._outcomes: SimpleQueue[_Outcome] = SimpleQueue()
        self._services = {
            name: _ServiceState(client, health.setdefault(name, ServiceHealth()))
            for name, client in connect(settings).items()
        }
        self._service_of: dict[Step, _ServiceState] = {}
        self._dropped: dict[Step, str] = {}
        self._pinged = False
        for step in STEPS:
            if service := self._services.get(step.service.name):
                self._service_of[step] = service
                service.queues[step] = BatchQueue(step.kind, step.batch_size(settings))

    @property
    def no_network(self) -> str:
        """Why no service answered, if every one that was tried had to be given up."""
        states = [service.health for service in self._services.values()]
        causes = [s.cause for s in states if s.is_unreachable or s.ended == _NO_REPLY]
        return causes[0] if causes and not self._heard else ""

    @property
    def troubles(self) -> list[str]:
        notes = []
        wanted = self._runner.wanted_steps()
        for name, service in self._services.items():
            health = service.health
            if health.ended:
                notes.append(f"Gave up on {name} for this build: {health.ended}.")
            elif service.client.is_late and not wanted.isdisjoint(service.queues):
                notes.append(f"Went on without {name}: {health.cause}.")
        for step, service in self._service_of.items():
            name, queue = service.client.name, service.queues[step]
            if step in self._dropped:
                notes.append(f"{name} refuses {queue.kind.label}: {self._dropped[step]}.")
            elif queue.went_singly and not service.client.is_late:
                notes.append(f"{name} failed on batches of {queue.kind.label}; they went singly.")
        return notes

    def run(self, progress: Progress) -> None:
        """Ask until nothing is worth waiting for, or the time is up."""
        start = time.monotonic()
        try:
            while self._runner.is_waiting and (left := self.deadline - time.monotonic()) > 0:
                progress(self._label, self._runner.finished, self._runner.size)
                self._watch(time.monotonic() - start)
                self._distribute()
                if not self._runner.is_waiting or not self._is_worth_staying():
                    break
                self._dispatch(hurry=left < 2 * self._patience)
                with suppress(Empty):
                    self._receive(*self._outcomes.get(timeout=min(left, self._nap())))
            progress("Looking up works", self._runner.finished, self._runner.size)
        finally:
            for service in self._services.values():
                health, limiter = service.health, service.client.limiter
                health.resume_at = max(health.resume_at, limiter.not_before)  # for a later round
                service.client.close()

    @property
    def _heard(self) -> bool:
        return any(service.client.heard for service in self._services.values())

    @property
    def _label(self) -> str:
        late = [n for n, s in self._services.items() if s.client.is_late and not s.health.ended]
        return f"Looking up works (waiting for {', '.join(late)})" if late else "Looking up works"

    def _nap(self) -> float:
        now = time.monotonic()
        pauses = [service.health.resume_at - now for service in self._services.values()]
        return min([_TICK, *(pause for pause in pauses if pause > 0)])

    def _watch(self, elapsed: float) -> None:
        silent = not self._heard
        if silent and elapsed > SILENCE_SECONDS / 2 and not self._pinged:
            self._pinged = True
            resolver = self._service_of[RESOLVER].client
            threading.Thread(target=doi_org.ping, args=(resolver,), daemon=True).start()
        for service in self._services.values():
            client, health = service.client, service.health
            if client.is_stuck or (silent and elapsed > SILENCE_SECONDS):
                self._give_up(service, _NO_REPLY)
            if (
                health.ended
                or client.limiter.longest_under_way() > self._patience
                or health.has_failed_for(self._patience)
                or (silent and health.is_unreachable)
            ):
                self._set_late(service, True)

    def _set_late(self, service: _ServiceState, is_late: bool) -> None:
        if is_late != service.client.is_late:
            service.client.is_late = is_late
            change = self._runner.stop_waiting_for if is_late else self._runner.wait_again_for
            change(service.queues)

    def _distribute(self) -> None:
        for service in self._services.values():
            if service.held and not (service.client.is_late and service.has_work):
                self._release(service)
        while new := self._runner.take_new():
            for priority, query in new:
                service = self._service_of[query.step]
                if service.health.ended or query.step in self._dropped:
                    self._runner.settle(query, None)
                else:
                    service.queues[query.step].add(priority, query.subject)
        unwanted = defaultdict(set)
        for query in self._runner.take_unwanted():
            unwanted[query.step].add(query.subject)
        for step, subjects in unwanted.items():
            for subject in self._service_of[step].queues[step].withdraw(subjects):
                self._runner.forget(RegistryQuery(step, subject))

    def _release(self, agency: _ServiceState) -> None:
        """An agency that has nothing else to do is tried again through the held requests."""
        batches, agency.held = agency.held, []
        resolver = self._service_of[RESOLVER]
        for batch in batches:
            if agency.health.ended or resolver.health.ended:
                self._skip(RESOLVER, list(batch.subjects))
            else:
                resolver.queues[RESOLVER].put_off(batch)
        if not agency.health.ended and agency.client.is_late:
            agency.health.answered()
            self._set_late(agency, False)

    def _is_worth_staying(self) -> bool:
        """A build with a time limit stays for a late service only if some work lacks an answer."""
        busy = [service for service in self._services.values() if service.has_work]
        if not all(service.client.is_late for service in busy):
            return True
        wanted = self._runner.wanted_steps()
        awaited = [s.health for s in busy if not wanted.isdisjoint(s.queues)]
        return (
            any(
                health.may_return_by(self._stay_until)
                for health in awaited
                if self._heard or not health.is_unreachable
            )
            and time.monotonic() < self._stay_until
            and (math.isinf(self.deadline) or self._runner.remaining > 0)
        )

    def _dispatch(self, *, hurry: bool) -> None:
        for service in self._services.values():
            eager = hurry or service.client.is_late
            while service.has_room:
                priorities = {
                    step: queue.next_priority(hurry=eager) for step, queue in service.queues.items()
                }
                ready = [(priority, step) for step, priority in priorities.items() if priority]
                if not ready:
                    break
                self._start(min(ready, key=lambda pair: pair[0])[1], hurry=eager)
        prompt = [service for service in self._services.values() if not service.client.is_late]
        if not any(service.under_way for service in prompt):
            # No batch can fill any further. The earliest step goes first, as it feeds the others.
            for step, service in self._service_of.items():
                if not service.client.is_late and service.queues[step].next_priority(hurry=True):
                    if service.has_room:
                        self._start(step, hurry=True)
                    break

    def _start(self, step: Step, *, hurry: bool) -> None:
        service = self._service_of[step]
        queue = service.queues[step]
        batch = queue.probe() if service.health.needs_probe else queue.take(hurry=hurry)
        service.under_way.append((step, batch))
        threading.Thread(target=self._perform, args=(service, step, batch), daemon=True).start()

    def _perform(self, service: _ServiceState, step: Step, batch: Batch) -> None:
        start = time.monotonic()
        result: Answers | Exception
        try:
            result = batch.kind.fetch(service.client, batch.subjects)
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            result = error
        self._outcomes.put((service, step, batch, start, result))

    def _receive(
        self,
        service: _ServiceState,
        step: Step,
        batch: Batch,
        start: float,
        result: Answers | Exception,
    ) -> None:
        if isinstance(result, Exception) and not isinstance(result, RequestError):
            raise result
        if service.health.ended:
            return
        service.under_way.remove((step, batch))
        queue = service.queues[step]
        if isinstance(result, RequestError):
            if not batch.is_probe:
                self._plan_retry(queue, step, batch, result)
        elif not batch.is_probe:
            answers = queue.answered(batch, result)
            self._runner.record({RegistryQuery(step, s): found for s, found in answers.items()})
        if isinstance(result, Blocked):
            self._give_up(service, f"it forbids our requests ({result})")
        elif isinstance(result, dict | Refused | TooManyResults | AgencyDown):
            service.health.answered()  # the service is there, whatever it thinks of the request
            if service.client.limiter.last_duration <= self._patience:
                self._set_late(service, False)
        else:
            service.client.limiter.hold(min(service.health.failed(result, start), LONGEST_HOLD))
        if step in self._dropped:
            self._skip(step, queue.drain())

    def _plan_retry(self, queue: BatchQueue, step: Step, batch: Batch, error: RequestError) -> None:
        if isinstance(error, AgencyDown):
            self._services[error.agency].held.append(batch)
        else:
            self._skip(step, queue.failed(batch, error))
        is_single = len(batch.subjects) == 1
        if isinstance(error, AgencyDown) or (is_single and queue.is_put_off(batch.subjects[0])):
            self._runner.put_off(RegistryQuery(step, batch.subjects[0]))
        if queue.is_refused:
            self._dropped.setdefault(step, str(error))

    def _give_up(self, service: _ServiceState, cause: str) -> None:
        if service.health.ended:
            return
        service.health.ended = cause
        service.client.limiter.close()
        for step, batch in service.under_way:
            self._skip(step, [] if batch.trial or batch.is_probe else list(batch.subjects))
        service.under_way.clear()
        for step, queue in service.queues.items():
            self._skip(step, queue.drain())

    def _skip(self, step: Step, subjects: list[Subject]) -> None:
        for subject in subjects:
            self._runner.settle(RegistryQuery(step, subject), None)


_FINISH = "run the same build with `--budget inf`"


def ask_registries(
    runner: CascadeRunner,
    settings: ResolveSettings,
    health: dict[str, ServiceHealth],
    progress: Progress,
    *,
    more_to_come: bool,
) -> list[str]:
    """Answer what waits, as far as the budget allows. Concludes the runner, and returns notes."""
    scheduler = Scheduler(runner, settings, health, more_to_come=more_to_come)
    with ExitStack() as stack:
        our_turn = _take_turn(stack, scheduler.deadline, progress)
        runner.reread_cache()
        if our_turn:
            scheduler.run(progress)
    notes = scheduler.troubles if our_turn else ["Another build is asking the registries."]
    out_of_time = time.monotonic() >= scheduler.deadline
    runner.conclude()
    remain = f"{runner.remaining:,} of {runner.size:,} works remain to be looked up"
    if cause := scheduler.no_network:
        state = remain if runner.remaining else "Earlier answers were used"
        return [
            f"No network: no registry could be reached ({cause}). {state}; "
            "build again when connected, or pass --offline."
        ]
    if runner.remaining and out_of_time:
        faster = "" if settings.contact else " Setting `resolve.contact` makes that faster."
        notes.append(f"{remain}; to finish, {_FINISH}.{faster}")
    elif runner.remaining:
        notes.append(
            f"{remain}; to finish, build again later. `citegraph doctor` shows what fails."
        )
    return notes


def _take_turn(stack: ExitStack, deadline: float, progress: Progress) -> bool:
    """The limits hold for a user, not for a process, so builds ask one after the other."""
    with suppress(OSError):  # the cache says so itself if its folder cannot be written
        cache_folder().mkdir(parents=True, exist_ok=True)
        lock = FileLock(cache_folder() / LOOKUPS_LOCK)
        while True:
            with suppress(Timeout):
                stack.enter_context(lock.acquire(timeout=0))
                break
            if time.monotonic() >= deadline:
                return False
            progress("Waiting for another build's look-ups", 0, 0)
            time.sleep(0.1)
    return True
