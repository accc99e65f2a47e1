"""Sharing independent tasks with a second core. A build chooses its `Workers` once, in `building`.

A forked child sees the caller's data without copying it, and sends back only its results.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any, NoReturn, TypeVar, cast

T = TypeVar("T")
U = TypeVar("U")

_MOST_BATCHES = 256  # a batch's number is passed as one byte
# A child copies the pages that it touches, which can double the memory.
_MOST_KILOBYTES = 3_000_000


def _ignore(_done: int) -> None:
    pass


class Workers:
    """Runs tasks one after the other. A task must not depend on another, and must bear a rerun."""

    def map(
        self, work: Callable[[T], U], items: Sequence[T], report: Callable[[int], None] = _ignore
    ) -> list[U]:
        """The results, in order. `report` hears how many items are done so far."""
        results = []
        for item in items:
            results.append(work(item))
            report(len(results))
        return results

    def both(self, first: Callable[[], T], second: Callable[[], U]) -> tuple[T, U]:
        """`first` runs in this process, so only it may change anything or show progress."""
        tasks: list[Callable[[], object]] = [first, second]
        return cast("tuple[T, U]", tuple(self.map(lambda task: task(), tasks)))


class TwoCores(Workers):
    """Shares the tasks with a forked child, wherever forking is safe."""

    def map(
        self, work: Callable[[T], U], items: Sequence[T], report: Callable[[int], None] = _ignore
    ) -> list[U]:
        if len(items) < 2 or not _can_fork():
            return super().map(work, items, report)
        size = -(-len(items) // _MOST_BATCHES)
        batches = [items[start : start + size] for start in range(0, len(items), size)]
        done = _share(
            lambda number: [work(item) for item in batches[number]],
            len(batches),
            lambda number: report(min((number + 1) * size, len(items))),
        )
        report(len(items))
        return [result for batch in done for result in batch]


ONE_CORE = Workers()


def _can_fork() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return (
        threading.active_count() == 1
        and len(os.sched_getaffinity(0)) > 1
        and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < _MOST_KILOBYTES
    )


def _share(run: Callable[[int], T], count: int, report: Callable[[int], None]) -> list[T]:
    """Run the numbered tasks. We take the first, and whichever process is free takes the next."""
    waiting, feed = _pipe()
    with feed:
        feed.write(bytes(range(1, count)))
    replies, reply = _pipe()
    with waiting, replies:
        with reply:
            child = _fork(
                lambda: {number: run(number) for number in _take(waiting)}, reply, replies
            )
        try:
            done = {0: run(0)}
            report(0)
            for number in _take(waiting):
                done[number] = run(number)
                report(number)
            with suppress(EOFError, pickle.UnpicklingError):
                done |= pickle.load(replies)
        finally:
            if child:
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)
    # If the child failed, its tasks run again here, where an error reaches the user.
    return [done[number] if number in done else run(number) for number in range(count)]


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _take(waiting: IO[bytes]) -> Iterator[int]:
    while number := os.read(waiting.fileno(), 1):
        yield number[0]


def _fork(work: Callable[[], Any], reply: IO[bytes], parents_end: IO[bytes]) -> int | None:
    """The child's process id, or None if the system refuses."""
    try:
        child = os.fork()
    except OSError:
        return None
    if child == 0:
        _answer(work, reply, parents_end)
    return child


def _answer(work: Callable[[], Any], reply: IO[bytes], parents_end: IO[bytes]) -> NoReturn:
    """Whatever happens, leave in silence and without running the parent's clean-up."""
    try:
        parents_end.close()
        with reply:
            pickle.dump(work(), reply, pickle.HIGHEST_PROTOCOL)
    finally:
        os._exit(0)
