"""The query operation of the SPARQL 1.1 Protocol (https://www.w3.org/TR/sparql11-protocol/)."""

import json
import threading
from collections.abc import Mapping, Sequence

import flask
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import BadRequest, ServiceUnavailable, UnsupportedMediaType

from citegraph.answers.sparql.engine import Engine
from citegraph.answers.sparql.messages import (
    N_TRIPLES,
    READ_ONLY,
    SOLUTIONS_JSON,
    TURTLE,
    QueryForm,
    RefusedQueryError,
    Request,
    as_csv,
)
from citegraph.text.english import counted

MOST_QUERIES = 8
"""How many queries may run at once, each in a process of its own."""

_CSV = "text/csv"
_SOLUTIONS_XML = "application/sparql-results+xml"
_MOST_NOTES = 5
_LONGEST_NOTE = 400
# What a client may ask for, the default first, and the syntax that it then gets.
_SOLUTIONS = {
    SOLUTIONS_JSON: SOLUTIONS_JSON,
    _SOLUTIONS_XML: _SOLUTIONS_XML,
    # `as_csv` then turns the JSON into CSV.
    _CSV: SOLUTIONS_JSON,
    "text/tab-separated-values": "text/tab-separated-values",
    "application/json": SOLUTIONS_JSON,
    "application/xml": _SOLUTIONS_XML,
}
_GRAPHS = {
    TURTLE: TURTLE,
    N_TRIPLES: N_TRIPLES,
    "application/ld+json": "application/ld+json",
    "application/rdf+xml": "application/rdf+xml",
    "text/n3": N_TRIPLES,
    "text/plain": N_TRIPLES,
    "application/json": "application/ld+json",
    "application/xml": "application/rdf+xml",
}


class Endpoint:
    def __init__(self, engine: Engine, most_bytes: int, allow_service: bool) -> None:
        self.engine = engine
        self._most_bytes = most_bytes
        self._allow_service = allow_service
        self._slots = threading.BoundedSemaphore(MOST_QUERIES)

    def respond(self, http: flask.Request) -> flask.Response:
        solutions_type, graph_type = _negotiate(http, _SOLUTIONS), _negotiate(http, _GRAPHS)
        request = Request(
            _query_in(http),
            solutions_type=_SOLUTIONS.get(solutions_type, ""),
            graph_type=_GRAPHS.get(graph_type, ""),
            allow_service=self._allow_service,
            most_bytes=self._most_bytes,
            default_graphs=_default_graphs(http),
            named_graphs=tuple(http.values.getlist("named-graph-uri")),
        )
        gone = http.environ.get("waitress.client_disconnected", lambda: False)
        build = self.engine.build_id()
        if not self._slots.acquire(timeout=2):
            raise ServiceUnavailable(f"{MOST_QUERIES} queries are running already.", retry_after=5)
        try:
            response = self.engine.run(request, abandoned=gone)
        finally:
            self._slots.release()
        media_type = graph_type if response.form is QueryForm.GRAPH else solutions_type
        notes = {"Citegraph-Notes": _as_header(response.notes)} if response.notes else {}
        return flask.Response(
            as_csv(response) if media_type == _CSV else response.body,
            mimetype=media_type,
            headers={"Vary": "Accept", "Citegraph-Build": build, **notes},
        )


def _as_header(notes: Sequence[str]) -> str:
    """The first notes in JSON. Clients refuse a long header."""
    kept = [
        f"{note[:_LONGEST_NOTE]}…" if len(note) > _LONGEST_NOTE else note
        for note in notes[:_MOST_NOTES]
    ]
    if more := len(notes) - len(kept):
        kept.append(f"And {counted(more, 'more note')}, which `citegraph query` prints.")
    return json.dumps(kept)


def _negotiate(http: flask.Request, offers: Mapping[str, str]) -> str:
    """The best media type, or "". Every result is UTF-8, so a type's parameters are ignored."""
    accepted = [(kind.partition(";")[0], quality) for kind, quality in http.accept_mimetypes]
    return MIMEAccept(accepted or [("*/*", 1)]).best_match(offers, default="")


def _default_graphs(http: flask.Request) -> tuple[str, ...]:
    # rdflib sends its private name for the default graph.
    names = http.values.getlist("default-graph-uri")
    return tuple(name for name in names if name not in ("", "urn:x-rdflib:default"))


def _query_in(http: flask.Request) -> str:
    if http.mimetype == "application/sparql-update" or "update" in http.values:
        raise RefusedQueryError(READ_ONLY)
    queries = http.values.getlist("query")
    if http.method == "POST" and http.mimetype == "application/sparql-query":
        try:
            queries.append(http.get_data().decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise BadRequest("The query is not UTF-8.") from error
    elif http.method == "POST" and http.mimetype != "application/x-www-form-urlencoded":
        raise UnsupportedMediaType(
            "POST a query as application/sparql-query or application/x-www-form-urlencoded."
        )
    if len(queries) != 1:
        raise BadRequest("Give exactly one query, as the parameter `query`.")
    return queries[0]
