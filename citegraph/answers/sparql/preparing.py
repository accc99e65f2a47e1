"""From what a person asks for, such as a name with parameters, to the text of a query."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from citegraph.answers.sparql.messages import BadQueryError
from citegraph.answers.sparql.named import Value, bind, named_queries
from citegraph.model.corpus import Corpus
from citegraph.model.scans import SUPPORT_LEVELS
from citegraph.store.folder import open_build
from citegraph.text.decoding import decode_text
from citegraph.text.english import did_you_mean

_FENCE = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)


def prepare(out: Path, query: str | Path, parameters: Mapping[str, Value]) -> str:
    """The text of a query with its parameters bound.

    A named query takes a work as `citegraph show` does, and refuses an unknown topic or theme.
    """
    named = named_queries().get(query) if isinstance(query, str) else None
    text = named.text if named else _text_of(query)
    bound = bind(text, parameters)
    if named is None or not parameters:
        return bound
    corpus = open_build(out).corpus
    return bind(
        text, {name: _resolved_value(corpus, name, value) for name, value in parameters.items()}
    )


def query_from_bytes(data: bytes) -> str:
    """A query in any usual encoding, without a Markdown fence that was copied with it."""
    text = decode_text(data)
    fenced = _FENCE.fullmatch(text)
    return fenced[1] if fenced else text


def _text_of(query: str | Path) -> str:
    # Unlike Path.exists, this takes a long query for no file, and does not raise.
    if os.path.exists(query):  # noqa: PTH110
        return query_from_bytes(Path(query).read_bytes())
    name = str(query)
    is_one_word = not re.search(r"[\s{<]", name)
    if isinstance(query, Path) or (name and is_one_word) or re.fullmatch(r"[^{<]*\.rq", name):
        suggestion = did_you_mean(name, named_queries())
        raise BadQueryError(
            f"{name} is neither a named query nor a file.{suggestion} "
            "`citegraph query --list` gives the names."
        )
    return name


def _resolved_value(corpus: Corpus, name: str, value: Value) -> Value:
    if name == "work":
        from citegraph.answers.choosing.lookup import find_work

        return find_work(corpus, str(value)).key
    if name in _CHOICES:
        from citegraph.answers.choosing.names import known_name

        return known_name(name, str(value), _CHOICES[name](corpus))
    return value


_CHOICES: dict[str, Callable[[Corpus], Collection[str]]] = {
    "topic": lambda corpus: corpus.topics,
    "theme": lambda corpus: [theme.id for theme in corpus.themes.values() if not theme.is_group],
    "category": lambda corpus: {a.category for s in corpus.scans.values() for a in s.answers},
    "question": lambda corpus: {a.question for s in corpus.scans.values() for a in s.answers},
    "support": lambda corpus: (
        set(SUPPORT_LEVELS)
        | {claim.support for scan in corpus.scans.values() for claim in scan.claims} - {""}
    ),
}
