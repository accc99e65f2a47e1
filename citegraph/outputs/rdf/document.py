"""The Turtle file as a whole."""

from collections.abc import Iterator
from pathlib import Path

from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.vocabulary import prefixes
from citegraph.outputs.rdf.concepts import (
    CollectedNames,
    describe_collected,
    describe_taxonomies,
    describe_theme_pairs,
)
from citegraph.outputs.rdf.scans import describe_scans
from citegraph.outputs.rdf.works import describe_works
from citegraph.text.turtle import declare, describe, each, integer, text

FORMAT_VERSION = 1


def write_turtle(corpus: Corpus, path: Path) -> None:
    """Write the knowledge graph, one subject at a time."""
    with path.open("w", buffering=1 << 20, encoding="utf-8", newline="\n") as file:
        file.writelines(_document(corpus))


def _document(corpus: Corpus) -> Iterator[str]:
    settings = corpus.provenance.settings
    collected = CollectedNames(settings.rdf.base_iri)
    yield declare(prefixes(settings.rdf.base_iri))
    yield describe(
        "build:this",
        "cg:Build",
        ("cg:formatVersion", integer(FORMAT_VERSION)),
        ("cg:toolVersion", text(corpus.provenance.version)),
        ("cg:leastCitations", integer(settings.measures.influential_citations)),
        ("rdfs:comment", each(map(text, credits_of(corpus)))),
    )
    yield "# Themes, topics and communities\n\n"
    yield from describe_taxonomies(corpus)
    yield from describe_theme_pairs(corpus)
    yield "# Works and citations\n\n"
    yield from describe_works(corpus, collected)
    yield "# Scans and what they say\n\n"
    yield from describe_scans(corpus, collected)
    yield "# Questions, tags and agents\n\n"
    yield from describe_collected(collected)
