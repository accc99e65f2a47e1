"""The queries that ship with citegraph, and the text of any query with its parameters filled in."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from citegraph.answers.sparql.messages import BadQueryError
from citegraph.answers.sparql.tokens import Token, significant, tokenise
from citegraph.model.corpus import Corpus
from citegraph.model.scans import SUPPORT_LEVELS
from citegraph.store.folder import open_build
from citegraph.text import turtle
from citegraph.text.decoding import decode_text
from citegraph.text.english import did_you_mean

# --------------------------------------------------------------------------------------------------
# The queries that ship with citegraph, and the parameters of any query.
#
# A parameter is a line `VALUES ?name { default }`, so a file runs unchanged in any engine. Binding
# one replaces the default by a literal, which cannot alter the rest of the query.

_Value = str | int | float | bool

_NUMBER = re.compile(r"[+-]?([0-9]+|[0-9]*\.[0-9]+)")


class Parameter(NamedTuple):
    """`default` is the token as written. `description` is the comment that ends its line."""

    name: str
    default: Token
    description: str

    @property
    def shown_default(self) -> str:
        return "" if self.default.is_word("UNDEF") else self.default.text.strip("\"'")


class NamedQuery(NamedTuple):
    """`summary` is the file's first line."""

    name: str
    summary: str
    text: str


def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for file in (files("citegraph.answers.sparql") / "queries").iterdir():
        if file.name.endswith(".rq"):
            name, text = file.name.removesuffix(".rq"), file.read_text(encoding="utf-8")
            queries[name] = NamedQuery(name, text.partition("\n")[0].lstrip("# "), text)
    return dict(sorted(queries.items()))


def parameters_of(query: str) -> list[Parameter]:
    """In order of appearance. One name may stand in several subqueries."""
    tokens = significant(tokenise(query))
    found = []
    for index, token in enumerate(tokens[:-4]):
        variable, opening, default, closing = tokens[index + 1 : index + 5]
        shape = (variable.kind, opening.text, closing.text)
        if token.is_word("VALUES") and shape == ("variable", "{", "}") and default.text != "}":
            comment = re.compile(r"\}[ \t]*#[ \t]*(.*)").match(query, closing.start)
            found.append(Parameter(variable.text[1:], default, comment[1] if comment else ""))
    return found


def bind(query: str, values: Mapping[str, _Value]) -> str:
    parameters = parameters_of(query) if values else []
    known = list(dict.fromkeys(parameter.name for parameter in parameters))
    for name in values:
        if name not in known:
            offer = f"It has: {', '.join(known)}." if known else "It has none."
            raise BadQueryError(
                f"this query has no parameter {name!r}.{did_you_mean(name, known)} {offer}"
            )
    for parameter in reversed(parameters):
        if parameter.name in values:
            start, old = parameter.default.start, parameter.default.text
            new = _literal(parameter, values[parameter.name])
            query = query[:start] + new + query[start + len(old) :]
    return query


def _literal(parameter: Parameter, value: _Value) -> str:
    """A value takes the type of the default that it replaces, or keeps its own for UNDEF."""
    default = parameter.default
    spelt = turtle.boolean(value) if isinstance(value, bool) else str(value)
    if default.kind == "number" or (default.is_word("UNDEF") and type(value) in (int, float)):
        spelt = turtle.decimal(value) if isinstance(value, float) else spelt.strip()
        return _require(parameter, spelt, bool(_NUMBER.fullmatch(spelt)), "a number")
    if default.is_word("TRUE", "FALSE") or (default.is_word("UNDEF") and isinstance(value, bool)):
        spelt = spelt.strip().lower()
        return _require(parameter, spelt, spelt in ("true", "false"), "true or false")
    if default.kind in ("iri", "name"):
        iri = spelt.removeprefix("<").removesuffix(">")
        valid = re.fullmatch(r'[^<>"{}|^`\\\x00-\x20]+', iri)
        return f"<{_require(parameter, iri, bool(valid), 'a full IRI')}>"
    return turtle.text(spelt) or '""'


def _require(parameter: Parameter, spelt: str, valid: bool, expected: str) -> str:
    if not valid:
        raise BadQueryError(f"the parameter {parameter.name} takes {expected}, not {spelt!r}.")
    return spelt


# --------------------------------------------------------------------------------------------------
# From what a person asks for, such as a name with parameters, to the text of a query.

_FENCE = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)


def prepare(out: Path, query: str | Path, parameters: Mapping[str, _Value]) -> str:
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


def _resolved_value(corpus: Corpus, name: str, value: _Value) -> _Value:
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
