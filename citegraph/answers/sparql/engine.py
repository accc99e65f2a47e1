"""Running queries in worker processes, which are killed to stop one.

Workers are fresh interpreters, not `multiprocessing` children, so they need no start method and
never import the caller's script.
"""

import hashlib
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from citegraph.answers.sparql.messages import (
    OUT_OF_MEMORY,
    BadQueryError,
    Failure,
    FormatError,
    QueryJob,
    QueryLimitError,
    RefusedQueryError,
    Reply,
    Request,
    Response,
    Started,
    receive,
    send,
)
from citegraph.errors import CitegraphError
from citegraph.files import cache_folder
from citegraph.settings.schema import RdfSettings
from citegraph.store.folder import open_build
from citegraph.store.manifest import PAGE, TURTLE

_POLL_SECONDS = 0.1
_ERRORS = {e.__name__: e for e in (BadQueryError, FormatError, QueryLimitError, RefusedQueryError)}


class _Process:
    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "citegraph.answers.sparql.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(_import_path())},
        )
        self.replies: SimpleQueue[Reply | None] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def give(self, job: QueryJob) -> None:
        assert self._child.stdin
        # If the worker has died, `replies` reports it.
        with suppress(OSError):
            send(self._child.stdin, job)

    def kill(self) -> int:
        """End the process, if it has not ended, and return its exit code."""
        assert self._child.stdin
        self._child.kill()
        with suppress(OSError):
            self._child.stdin.close()
        return self._child.wait()

    def _listen(self) -> None:
        assert self._child.stdout
        with self._child.stdout as stream:
            while (reply := receive(stream, Reply)) is not None:
                self.replies.put(reply)
        self.replies.put(None)


def _import_path() -> list[str]:
    """This process's import path, so that the worker runs the same copy of citegraph."""
    home = str(Path(__file__).parents[3])
    path = [entry for entry in sys.path if entry]
    return path if home in path else [home, *path]


class Engine:
    """Answers queries on a build's folder as it is at the time, from any number of threads."""

    def __init__(self, out: Path, settings: RdfSettings) -> None:
        self._out = out
        self._settings = settings
        self._processes: set[_Process] = set()
        self._idle: list[_Process] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in list(self._processes):
            self._end(process)

    def run(
        self,
        request: Request,
        *,
        on_indexing: Callable[[], None] = lambda: None,
        abandoned: Callable[[], bool] = lambda: False,
    ) -> Response:
        """`abandoned` is polled, and stops the query once nobody waits for it."""
        job = self._job(request)
        process = self._take()
        try:
            process.give(job)
            reply = self._await(process, on_indexing, abandoned)
        except BaseException:
            self._end(process)
            raise
        with self._lock:
            self._idle.append(process)
        if isinstance(reply, Failure):
            raise _ERRORS.get(reply.error, CitegraphError)(reply.message)
        return reply

    def build_id(self) -> str:
        """A text that changes when a build brings another graph or another explorer."""
        hashes = open_build(self._out).manifest.files
        return hashlib.sha256(f"{hashes.get(TURTLE)} {hashes.get(PAGE)}".encode()).hexdigest()

    def _job(self, request: Request) -> QueryJob:
        try:
            request.query.encode()
        except UnicodeEncodeError as error:
            raise BadQueryError("the query is not valid Unicode text.") from error
        folder = open_build(self._out)
        sha256 = folder.sha256(TURTLE)
        return QueryJob(
            request,
            turtle=os.fsencode((self._out / TURTLE).absolute()),
            sha256=sha256,
            as_built=sha256 == folder.manifest.files.get(TURTLE),
            cache=os.fsencode(cache_folder() / "sparql"),
            memory_mb=self._settings.query_memory_mb,
        )

    def _take(self) -> _Process:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).alive:
                    return process
                self._end(process)
            process = _Process()
            self._processes.add(process)
            return process

    def _end(self, process: _Process) -> None:
        self._processes.discard(process)
        process.kill()

    def _await(
        self, process: _Process, on_indexing: Callable[[], None], abandoned: Callable[[], bool]
    ) -> Response | Failure:
        seconds = self._settings.query_seconds or math.inf
        deadline = math.inf
        while time.monotonic() < deadline:
            try:
                reply = process.replies.get(timeout=_POLL_SECONDS)
            except Empty:
                # An index is worth finishing, whoever asked for it.
                if deadline < math.inf and abandoned():
                    raise QueryLimitError("the query was abandoned.") from None
                continue
            if reply is None:
                raise self._exit_error(process.kill())
            if isinstance(reply, Response | Failure):
                return reply
            if isinstance(reply, Started):
                deadline = time.monotonic() + min(seconds, sys.float_info.max)
            else:
                deadline = math.inf
                on_indexing()
        raise QueryLimitError(
            f"the query was stopped after {seconds:g} seconds. Narrow it, or raise --timeout."
        )

    def _exit_error(self, exit_code: int) -> CitegraphError:
        if exit_code == OUT_OF_MEMORY:
            return QueryLimitError(
                f"the query was stopped at {self._settings.query_memory_mb} MB of memory. "
                "Narrow it, or raise rdf.query_memory_mb."
            )
        return CitegraphError(
            f"the query engine ended with code {exit_code}. "
            "The query may be nested too deeply, or the machine out of memory."
        )
