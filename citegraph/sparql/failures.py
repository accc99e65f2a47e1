"""The ways in which a query can fail."""

import difflib
from collections.abc import Iterable, Mapping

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


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that names the closest known word, or "". A mapping gives each word's name."""
    names = known if isinstance(known, Mapping) else {name: name for name in known}
    folded = {candidate.casefold(): candidate for candidate in names}
    close = [folded[found] for found in difflib.get_close_matches(word.casefold(), folded, n=1)]
    return f" Did you mean {names[word if word in names else close[0]]}?" if close else ""
