"""The process that runs queries: jobs come on stdin and replies go to stdout.

It ends the moment that stdin closes, even in mid-query, so it cannot outlive its parent.
"""

import io
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pyoxigraph import (
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    serialize,
)

from citegraph.answers.sparql.checking import checked, explain
from citegraph.answers.sparql.index import Index, discard, mark_used, needs_only_core, open_index
from citegraph.answers.sparql.messages import (
    OUT_OF_MEMORY,
    TURTLE,
    BadQueryError,
    Failure,
    FormatError,
    Indexing,
    QueryForm,
    QueryJob,
    QueryLimitError,
    Reply,
    Request,
    Response,
    Started,
    receive,
    send,
)
from citegraph.answers.sparql.mistakes import misspelt_values, unknown_terms
from citegraph.errors import CitegraphError

# --------------------------------------------------------------------------------------------------
# Answering one request from an open index.

_PREFIX_LINE = re.compile(rb"@prefix (\w+:) <[^>]*> \.\n")


class _Body(io.BytesIO):
    """Stops a result as soon as it grows too large."""

    def __init__(self, most_bytes: int | None) -> None:
        super().__init__()
        self._most_bytes = most_bytes

    def write(self, data: Any, /) -> int:
        if self._most_bytes is not None and self.tell() + len(data) > self._most_bytes:
            raise QueryLimitError(
                f"the result is larger than {self._most_bytes / 1e6:g} MB. "
                "Add a LIMIT, or raise rdf.result_mb."
            )
        return super().write(data)


def answer(index: Index, request: Request) -> Response:
    text = checked(request.query, index.prefixes, request.allow_service)
    try:
        result = index.store.query(text, prefixes=index.prefixes, **_dataset(request))
    except SyntaxError as error:
        raise explain(request.query, index.prefixes, request.allow_service) from error
    if isinstance(result, QueryTriples):
        form, media_type = QueryForm.GRAPH, request.graph_type
        body = _graph(result, request, index.prefixes)
    else:
        form = QueryForm.ASK if isinstance(result, QueryBoolean) else QueryForm.SELECT
        media_type, body = request.solutions_type, _solutions(result, request)
    notes = (
        index.note,
        *unknown_terms(request.query, index.store, index.prefixes),
        *misspelt_values(request.query, index.store, index.prefixes),
    )
    return Response(form, media_type, body, index.prefixes, tuple(filter(None, notes)))


def _dataset(request: Request) -> dict[str, Any]:
    if not (request.default_graphs or request.named_graphs):
        return {}
    try:
        return {
            "default_graph": [NamedNode(iri) for iri in request.default_graphs],
            "named_graphs": [NamedNode(iri) for iri in request.named_graphs],
        }
    except ValueError as error:
        raise BadQueryError(f"a graph's name is not an IRI: {error}") from error


def _solutions(result: QuerySolutions | QueryBoolean, request: Request) -> bytes:
    if not request.solutions_type:
        raise FormatError("SELECT and ASK give SPARQL results as JSON, XML, CSV or TSV.")
    body = _Body(request.most_bytes)
    result.serialize(body, QueryResultsFormat.from_media_type(request.solutions_type))
    return body.getvalue()


def _graph(result: QueryTriples, request: Request, prefixes: Mapping[str, str]) -> bytes:
    if not request.graph_type:
        raise FormatError("CONSTRUCT and DESCRIBE give Turtle, N-Triples, JSON-LD or RDF/XML.")
    body = _Body(request.most_bytes)
    if request.graph_type != TURTLE:
        serialize(result, body, RdfFormat.from_media_type(request.graph_type))
        return body.getvalue()
    serialize(result, body, RdfFormat.TURTLE, prefixes=dict(prefixes))
    return _without_unused_prefixes(body.getvalue())


def _without_unused_prefixes(turtle: bytes) -> bytes:
    declarations, start = [], 0
    while found := _PREFIX_LINE.match(turtle, start):
        declarations.append(found)
        start = found.end()
    statements = turtle[start:]
    return b"".join(sorted(line[0] for line in declarations if line[1] in statements)) + statements


# --------------------------------------------------------------------------------------------------
# The process that runs queries: jobs come on stdin and replies go to stdout.

_WATCH_SECONDS = 0.1


class _Worker:
    def __init__(self, reply: Callable[[Reply], None]) -> None:
        self._reply = reply
        self._open: tuple[str, Index] | None = None
        self._memory_when_opened = 0.0
        self._memory_limit = 0.0

    def do(self, job: QueryJob) -> None:
        try:
            self._reply(self._answer_or_repair(job))
        except CitegraphError as error:
            self._reply(Failure(type(error).__name__, _encodable(str(error))))
        except (OSError, RuntimeError) as error:
            self._reply(Failure("", _encodable(f"the query failed: {error}")))
        finally:
            self._memory_limit = 0

    def watch(self) -> None:
        # A fork of the parent would keep stdin open, so the parent is watched as well.
        parent = os.getppid()
        while os.getppid() == parent:
            if 0 < self._memory_limit < _peak_memory_mb():
                os._exit(OUT_OF_MEMORY)
            time.sleep(_WATCH_SECONDS)
        os._exit(0)

    def _answer_or_repair(self, job: QueryJob) -> Response:
        index = self._index(job)
        try:
            return self._answer(job, index)
        except (OSError, RuntimeError) as error:
            if index.folder is None or not _is_damage(error, index.folder):
                raise (error if isinstance(error, OSError) else BadQueryError(error)) from None
            discard(index.folder)
        self._open, self._memory_limit = None, 0
        return self._answer(job, self._index(job))

    def _answer(self, job: QueryJob, index: Index) -> Response:
        self._memory_limit = job.memory_mb and self._memory_when_opened + job.memory_mb
        self._reply(Started())
        return answer(index, job.request)

    def _index(self, job: QueryJob) -> Index:
        query = job.request.query
        if self._open and self._open[0] == job.sha256:
            index = self._open[1]
        else:
            index = self._open_index(job, query if job.as_built else "")
        # A term that the core lacks may be in the rest, or be misspelt for one that is.
        if index.is_core and (
            not needs_only_core(query, index.prefixes)
            or unknown_terms(query, index.store, index.prefixes)
        ):
            index = self._open_index(job, "")
        mark_used(index)
        return index

    def _open_index(self, job: QueryJob, query: str) -> Index:
        self._open = None
        turtle, cache = Path(os.fsdecode(job.turtle)), Path(os.fsdecode(job.cache))
        index = open_index(turtle, job.sha256, cache, lambda: self._reply(Indexing()), query)
        self._open, self._memory_when_opened = (job.sha256, index), _peak_memory_mb()
        return index


def _is_damage(error: Exception, folder: Path) -> bool:
    """Whether the index, not the query, is at fault: it is corrupt, or was pruned while open."""
    return folder.name in str(error) or str(error).startswith("Corruption")


def _encodable(message: str) -> str:
    return message.encode(errors="replace").decode()


def _peak_memory_mb() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _listen(jobs: SimpleQueue[QueryJob]) -> None:
    while job := receive(sys.stdin.buffer, QueryJob):
        jobs.put(job)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    worker = _Worker(lambda reply: send(sys.stdout.buffer, reply))
    jobs: SimpleQueue[QueryJob] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    threading.Thread(target=worker.watch, daemon=True).start()
    while True:
        worker.do(jobs.get())


if __name__ == "__main__":
    main()
