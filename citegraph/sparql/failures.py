"""The ways in which a query can fail."""

from citegraph.errors import CitegraphError, UsageError

READ_ONLY = "updates are refused: the graph is read-only. Correct it through the overrides file."


class BadQueryError(UsageError):
    """The query is not valid SPARQL, or one of its parameters is wrong."""


class RefusedQueryError(UsageError):
    """The query would change the graph, or call another server."""


class FormatError(UsageError):
    """None of the formats asked for suits this form of query."""


class LimitError(CitegraphError):
    """The query was stopped, since it took too much time or memory or gave too large a result."""
