"""Noticing mistakes that SPARQL itself answers with no rows and no complaint."""

import difflib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from citegraph.answers.sparql.tokens import (
    Token,
    decode_escapes,
    iri_of,
    namespaces_in,
    significant,
    tokenise,
)
from citegraph.model.vocabulary import namespaces, shortened, vocabulary

# --------------------------------------------------------------------------------------------------
# Noticing misspelt terms, which SPARQL itself answers with no rows and no complaint.

_MOST_TERMS = 200
_BUILT_IN = ("xsd", "rdf")
# What other CiTO and FaBiO data would lead a user to write, where no near spelling is the answer.
_INSTEAD = {
    "cito:isCitedBy": "^cito:cites",
    "cito:hasCitationCharacterization": "cg:relevance",
    "fabio:hasDOI": "prism:doi",
    "prism:publicationDate": "cg:year",
}


def unknown_terms(query: str, store: Store, prefixes: Mapping[str, str]) -> list[str]:
    """A note on each IRI of our namespaces that neither the vocabulary nor the graph has."""
    tokens = significant(tokenise(decode_escapes(query)))
    declared = namespaces_in(tokens, prefixes)
    iris = dict.fromkeys(filter(None, (iri_of(token, declared) for token in tokens)))
    notes = []
    for iri in list(iris)[:_MOST_TERMS]:
        name = shortened(iri, prefixes)
        prefix, _, local = name.partition(":")
        ours = name != iri and local and prefix not in _BUILT_IN and iri not in declared.values()
        if ours and not _occurs(iri, store) and iri not in _vocabulary():
            notes.append(_term_note(name, store, prefixes))
    return notes


@cache
def _vocabulary() -> tuple[str, ...]:
    return tuple(sorted(map(str, set(vocabulary().subjects()))))


def _occurs(iri: str, store: Store) -> bool:
    try:
        node = NamedNode(iri)
    except ValueError:
        return False
    patterns = ((node, None, None), (None, node, None), (None, None, node))
    return any(next(store.quads_for_pattern(*pattern), None) is not None for pattern in patterns)


def _term_note(name: str, store: Store, prefixes: Mapping[str, str]) -> str:
    if name.partition(":")[0] in namespaces():
        fault, known = "is not a term that citegraph uses", list(_vocabulary())
    else:
        fault, known = "is not in this graph", sorted(_concepts(store))
    closest = _INSTEAD.get(name) or _closest(name, (shortened(iri, prefixes) for iri in known))
    return f"{name} {fault}." + (f" Did you mean `{closest}`?" if closest else "")


def _closest(name: str, known: Iterable[str]) -> str | None:
    """The right word under the wrong prefix is a common slip, so prefixes only break ties."""
    prefix, _, word = name.partition(":")
    siblings_last = sorted(known, key=lambda other: other.startswith(f"{prefix}:"))
    by_word = {other.partition(":")[2]: other for other in siblings_last}
    by_folded = {other.casefold(): full for other, full in by_word.items()}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return by_word.get(word) or (by_folded[close[0]] if close else None)


def _concepts(store: Store) -> Iterator[str]:
    for quad in store.quads_for_pattern(None, NamedNode(namespaces()["skos"] + "notation"), None):
        if isinstance(quad.subject, NamedNode):
            yield quad.subject.value


# --------------------------------------------------------------------------------------------------
# Noticing a value in the wrong form, such as `cg:support "weak"` for `cg:support support:weak`.
#
# SPARQL answers that with no rows and no complaint.

_MOST_VALUES = 50
_MOST_VALUES = 20_000
_KINDS = {"string": "text", "integer": "a number", "decimal": "a number", "boolean": "a boolean"}
_NAME = "a name"
_COMPARISONS = ("=", "!=", "<", ">", "<=", ">=")


class _Value(NamedTuple):
    """`written` is how a query spells it, and `plain` is what is left without its form."""

    kind: str
    written: str
    plain: str


def misspelt_values(query: str, store: Store, prefixes: Mapping[str, str]) -> list[str]:
    """A note on each constant that is set against a property whose values have another form."""
    tokens = significant(tokenise(decode_escapes(query)))
    declared = namespaces_in(tokens, prefixes)
    notes = _scores_as_answers(tokens, declared, store, prefixes)
    for properties, value in list(dict.fromkeys(_uses(tokens, declared)))[:_MOST_VALUES]:
        found = [_value_note(own, value, store, prefixes) for own in properties]
        if all(found):
            notes.append(found[0])
    return notes


def _scores_as_answers(
    tokens: Sequence[Token], declared: Mapping[str, str], store: Store, prefixes: Mapping[str, str]
) -> list[str]:
    """An engagement score is asked for by other terms than a checklist answer."""
    names = {shortened(iri_of(token, declared) or "", prefixes) for token in tokens}
    of_scores = any(name.startswith(("factor:", "cg:EngagementFactor")) for name in names)
    if of_scores and "dqv:isMeasurementOf" in names and "cg:factor" not in names:
        score = NamedNode(prefixes["cg"] + "score")
        if any(store.quads_for_pattern(None, score, None)):
            return ["An engagement score is `[ cg:about ?paper ; cg:factor ?f ; cg:score ?n ]`."]
    return []


def _uses(
    tokens: Sequence[Token], declared: Mapping[str, str]
) -> Iterator[tuple[tuple[str, ...], _Value]]:
    """Each constant with the properties that it is a value of, directly or through a variable."""
    properties_of: dict[str, list[str]] = defaultdict(list)
    for at in range(1, len(tokens) - 1):
        iri = iri_of(tokens[at], declared)
        if not iri or not _is_property(tokens, at):
            continue
        if tokens[at + 1].kind == "variable":
            properties_of[tokens[at + 1].text].append(iri)
        for value in _listed(tokens, at + 1, declared, commas=True):
            yield (iri,), value
    for at, token in enumerate(tokens[1:-2], 1):
        if properties := tuple(properties_of.get(token.text, ())):
            for value in _set_against(tokens, at, declared):
                yield properties, value


def _is_property(tokens: Sequence[Token], at: int) -> bool:
    """Whether it follows a subject or ends a plain path. In a list of values, none does."""
    before = tokens[at - 1]
    if before.text == "/" or before.text in (";", "[", "]"):
        return True
    is_subject = before.kind in ("variable", "name", "iri") and at > 1
    return is_subject and tokens[at - 2].text in ("{", ".", "}", ")")


def _set_against(tokens: Sequence[Token], at: int, declared: Mapping[str, str]) -> list[_Value]:
    """The constants that the variable at this place is compared with, or takes from VALUES."""
    after = tokens[at + 1]
    if after.text in _COMPARISONS:
        return _listed(tokens, at + 2, declared, commas=True)[:1]
    if after.is_word("IN"):
        return _listed(tokens, at + 3, declared, commas=True)
    if after.text == "{" and tokens[at - 1].is_word("VALUES"):
        return _listed(tokens, at + 2, declared, commas=False)
    return []


def _listed(
    tokens: Sequence[Token], at: int, declared: Mapping[str, str], commas: bool
) -> list[_Value]:
    """The constants from this place on. One with a datatype or language is the writer's choice."""
    values: list[_Value] = []
    while at < len(tokens) - 1 and len(values) < _MOST_VALUES:
        value, after = _constant(tokens[at], declared), tokens[at + 1].text
        if value is None or after in ("^^", "(") or after.startswith("@"):
            break
        values.append(value)
        if commas and after != ",":
            break
        at += 1 + commas
    return values


def _constant(token: Token, declared: Mapping[str, str]) -> _Value | None:
    if token.kind == "string":
        text = token.text.strip(token.text[0])
        return _Value("text", json.dumps(text, ensure_ascii=False), _plain(text))
    if token.kind == "number":
        return _Value("a number", token.text, token.text)
    if token.is_word("TRUE", "FALSE"):
        return _Value("a boolean", token.text, token.text.lower())
    iri = iri_of(token, declared)
    return _Value(_NAME, token.text, _last_part(iri)) if iri else None


def _value_note(iri: str, value: _Value, store: Store, prefixes: Mapping[str, str]) -> str:
    """Empty if the value has a form that the property takes, or the graph has no such property."""
    try:
        node = NamedNode(iri)
    except ValueError:
        return ""
    first = next(store.quads_for_pattern(None, node, None), None)
    if first is None:
        return ""
    if _stored(first.object, prefixes).kind == value.kind and (
        value.kind != "text"
        or any(store.quads_for_pattern(None, node, Literal(json.loads(value.written))))
    ):
        return ""
    rows = store.query(f"SELECT DISTINCT ?value {{ ?any {node} ?value }} LIMIT {_MOST_VALUES}")
    assert isinstance(rows, QuerySolutions)
    known = sorted(_stored(row[0], prefixes) for row in rows)
    alike = [other for other in known if other.plain == value.plain]
    name = shortened(iri, prefixes)
    if value.kind != "text" and any(other.kind == value.kind for other in known):
        return ""
    if alike:
        return f"{name} is never {value.written}. Did you mean `{name} {alike[0].written}`?"
    if any(other.kind == value.kind for other in known):
        return ""
    return f"{name} takes {known[0].kind}, as in `{name} {known[0].written}`, not {value.written}."


def _stored(term: object, prefixes: Mapping[str, str]) -> _Value:
    if isinstance(term, NamedNode):
        name = shortened(term.value, prefixes)
        written = name if re.fullmatch(r"\w+:[\w:.-]*\w", name) else str(term)
        return _Value(_NAME, written, _last_part(term.value))
    if not isinstance(term, Literal):
        return _Value(_NAME, "[]", "")
    kind = _KINDS.get(term.datatype.value.rpartition("#")[2])
    quoted = json.dumps(term.value, ensure_ascii=False)
    if kind is None:
        datatype = shortened(term.datatype.value, prefixes)
        return _Value(f"an {datatype}", f"{quoted}^^{datatype}", _plain(term.value))
    return _Value(kind, quoted if kind == "text" else term.value, _plain(term.value))


def _last_part(iri: str) -> str:
    return _plain(unquote(re.split(r"[/#]|^urn:\w+:(?!.*/)", iri)[-1]))


def _plain(text: str) -> str:
    return re.sub(r"[\s_]", "-", text.strip().casefold())
