"""Noticing misspelt terms, which SPARQL itself answers with no rows and no complaint."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from pyoxigraph import NamedNode, RdfFormat, Store, parse

from citegraph.rdf.namespaces import VOCABULARIES, shortened
from citegraph.sparql.failures import did_you_mean
from citegraph.sparql.tokens import decode_escapes, iri_of, namespaces_in, significant, tokenise

_MOST_CHECKED = 200
_BUILT_IN = ("xsd", "rdf")


def unknown_terms(query: str, store: Store, prefixes: Mapping[str, str]) -> list[str]:
    """A note on each IRI of our namespaces that neither the vocabulary nor the graph has."""
    tokens = significant(tokenise(decode_escapes(query)))
    namespaces = namespaces_in(tokens, prefixes)
    iris = dict.fromkeys(filter(None, (iri_of(token, namespaces) for token in tokens)))
    notes = []
    for iri in list(iris)[:_MOST_CHECKED]:
        name = shortened(iri, prefixes)
        prefix, _, local = name.partition(":")
        ours = name != iri and local and prefix not in _BUILT_IN and iri not in namespaces.values()
        if ours and iri not in _vocabulary() and not _occurs(iri, store):
            notes.append(_note(name, store, prefixes))
    return notes


@cache
def _vocabulary() -> tuple[str, ...]:
    turtle = (files("citegraph.rdf") / "vocabulary.ttl").read_bytes()
    subjects = (quad.subject for quad in parse(turtle, RdfFormat.TURTLE))
    return tuple(dict.fromkeys(s.value for s in subjects if isinstance(s, NamedNode)))


def _occurs(iri: str, store: Store) -> bool:
    try:
        node = NamedNode(iri)
    except ValueError:
        return False
    patterns = ((node, None, None), (None, node, None), (None, None, node))
    return any(next(store.quads_for_pattern(*pattern), None) is not None for pattern in patterns)


def _note(name: str, store: Store, prefixes: Mapping[str, str]) -> str:
    prefix, _, local = name.partition(":")
    if prefix not in VOCABULARIES:
        known = (shortened(iri, prefixes) for iri in _concepts(store))
        siblings = {k.partition(":")[2]: k for k in known if k.startswith(f"{prefix}:")}
        return f"{name} is not in this graph.{did_you_mean(local, siblings)}"
    # The right name under the wrong prefix is the commonest slip, so compare without prefixes.
    terms = [shortened(iri, prefixes) for iri in _vocabulary()]
    by_local = {term.partition(":")[2]: term for term in terms}
    return f"{name} is not a term that citegraph uses.{did_you_mean(local, by_local)}"


def _concepts(store: Store) -> Iterator[str]:
    for quad in store.quads_for_pattern(None, NamedNode(VOCABULARIES["skos"] + "notation"), None):
        if isinstance(quad.subject, NamedNode):
            yield quad.subject.value
