"""Answering one request from an open index."""

import io
import re
from collections.abc import Mapping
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
from citegraph.answers.sparql.index import Index
from citegraph.answers.sparql.messages import (
    TURTLE,
    BadQueryError,
    FormatError,
    QueryForm,
    QueryLimitError,
    Request,
    Response,
)
from citegraph.answers.sparql.terms import unknown_terms
from citegraph.answers.sparql.values import misspelt_values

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
