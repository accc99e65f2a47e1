"""What passes between a query worker and its parent, and a result as Python values."""

import io
import struct
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import IO, Any

import msgspec

from citegraph.errors import CitegraphError, UsageError
from citegraph.model.table import Cell, Table, write_csv
from citegraph.model.vocabulary import shortened

SOLUTIONS_JSON = "application/sparql-results+json"
TURTLE = "text/turtle"
N_TRIPLES = "application/n-triples"
OUT_OF_MEMORY = 70
"""A worker's exit code."""

_LENGTH = struct.Struct(">Q")


class QueryForm(StrEnum):
    SELECT = "select"
    ASK = "ask"
    GRAPH = "graph"


class Request(msgspec.Struct, frozen=True):
    """A query, and the media type wanted for each form of result; "" refuses that form."""

    query: str
    solutions_type: str = SOLUTIONS_JSON
    graph_type: str = TURTLE
    allow_service: bool = False
    most_bytes: int | None = None
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()


class QueryJob(msgspec.Struct, frozen=True):
    """Paths are bytes, as not every path is Unicode. `as_built` says that the file is unedited."""

    request: Request
    turtle: bytes
    sha256: str
    cache: bytes
    memory_mb: int
    as_built: bool = False


class Indexing(msgspec.Struct, frozen=True, tag=True):
    """The graph has no index yet, which takes a while."""


class Started(msgspec.Struct, frozen=True, tag=True):
    """The index is open, and the time limit runs from now."""


class Response(msgspec.Struct, frozen=True, tag=True):
    form: QueryForm
    media_type: str
    body: bytes
    prefixes: dict[str, str]
    notes: tuple[str, ...] = ()


class Failure(msgspec.Struct, frozen=True, tag=True):
    """`error` is the name of an exception's class."""

    error: str
    message: str


Reply = Indexing | Started | Response | Failure


def send(stream: IO[bytes], message: QueryJob | Reply) -> None:
    data = msgspec.msgpack.encode(message)
    stream.write(_LENGTH.pack(len(data)))
    stream.write(data)
    stream.flush()


def receive(stream: IO[bytes], kind: Any) -> Any:
    """The next message of this type, or None if the other side has gone."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    [length] = _LENGTH.unpack(header)
    data = stream.read(length)
    return msgspec.msgpack.decode(data, type=kind) if len(data) == length else None


READ_ONLY = "updates are refused: the graph is read-only. Correct it through the overrides file."


class BadQueryError(UsageError):
    """The query is not valid SPARQL, or one of its parameters is wrong."""


class RefusedQueryError(UsageError):
    """The query would change the graph, or call another server."""


class FormatError(UsageError):
    """None of the formats asked for suits this form of query."""


class QueryLimitError(CitegraphError):
    """The query was stopped, since it took too much time or memory or gave too large a result."""


# --------------------------------------------------------------------------------------------------
# A query's result as Python values.

_XSD = "http://www.w3.org/2001/XMLSchema#"
_Term = Mapping[str, Any]


def as_table(response: Response, *, short_iris: bool = False) -> Table:
    """Solutions in JSON as rows, an ASK as one cell, or N-Triples as three columns."""
    prefixes = response.prefixes if short_iris else {}
    if response.form is QueryForm.GRAPH:
        return Table(("subject", "predicate", "object"), _triples(response.body), response.notes)
    result = msgspec.json.decode(response.body)
    if response.form is QueryForm.ASK:
        return Table(("answer",), [(result["boolean"],)], response.notes)
    columns = result["head"]["vars"]
    rows = [
        tuple(_cell(binding.get(column), prefixes) for column in columns)
        for binding in result["results"]["bindings"]
    ]
    return Table(tuple(columns), rows, response.notes)


def as_csv(response: Response) -> bytes:
    """Solutions in JSON as W3C CSV, except that no cell can run as a formula."""
    result = msgspec.json.decode(response.body)
    if response.form is QueryForm.ASK:
        return b"true" if result["boolean"] else b"false"
    columns, stream = result["head"]["vars"], io.StringIO(newline="")
    rows = ([_text(row.get(column)) for column in columns] for row in result["results"]["bindings"])
    write_csv(stream, columns, rows)
    return stream.getvalue().encode()


def _text(term: _Term | None) -> Cell:
    return term["value"] if term and term["type"] == "literal" else _cell(term, {})


def _triples(n_triples: bytes) -> Sequence[Sequence[Cell]]:
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    def cell(term: object) -> Cell:
        if isinstance(term, Literal):
            return _literal(term.value, term.datatype.value)
        return term.value if isinstance(term, NamedNode) else str(term)

    quads = parse(n_triples, RdfFormat.N_TRIPLES)
    return [(cell(quad.subject), cell(quad.predicate), cell(quad.object)) for quad in quads]


def _cell(term: _Term | None, prefixes: Mapping[str, str]) -> Cell:
    if term is None:
        return None
    value = term["value"]
    if term["type"] == "uri":
        return shortened(value, prefixes)
    if term["type"] == "bnode":
        return f"_:{value}"
    if term["type"] == "triple":
        return f"<<( {' '.join(str(_cell(inner, prefixes)) for inner in value.values())} )>>"
    return _literal(value, term.get("datatype", ""))


def _literal(value: str, datatype: str) -> Cell:
    kind = datatype.removeprefix(_XSD)
    try:
        if kind == "integer":
            return int(value)
        if kind in ("decimal", "double", "float"):
            return float(value)
    except ValueError:  # a query can make an ill-typed literal
        return value
    return value in ("true", "1") if kind == "boolean" else value
