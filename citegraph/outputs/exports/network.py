"""The corpus as a networkx graph, and as GraphML for Gephi, Cytoscape and igraph."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import IO

import networkx as nx

from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.fields import CITATION_FIELDS, WORK_FIELDS, Field, WorkFacts, work_facts
from citegraph.model.identity import Work
from citegraph.model.table import Cell
from citegraph.text.turtle import NOT_XML

THEME_PREFIX = "theme:"

_NOT_XML = re.compile(f"[{NOT_XML}]")


def to_networkx(corpus: Corpus) -> nx.DiGraph[str]:
    """A graph of scanned papers, cited works and the themes that papers are flagged with.

    A node's `kind` is `paper`, `work` or `theme`. Works are named by their key, and themes by
    `theme:` and their id. An edge's `kind` is `cites` or `flagged`. Every attribute is a plain
    scalar that GraphML and GEXF can hold, and an unknown value is left out.
    """
    graph: nx.DiGraph[str] = nx.DiGraph(credits=" ".join(credits_of(corpus)))
    _add_works(graph, corpus)
    fields = [field for name, field in CITATION_FIELDS.items() if name not in ("citing", "cited")]
    for citation in corpus.citations:
        attributes = {"kind": "cites", **{field.name: field.cell(citation) for field in fields}}
        graph.add_edge(citation.citing, citation.cited, **_plain(attributes))
    _add_themes(graph, corpus)
    return graph


def _add_works(graph: nx.DiGraph[str], corpus: Corpus) -> None:
    fields = [field for name, field in WORK_FIELDS.items() if name != "work"]
    for facts in work_facts(corpus):
        attributes = {
            "kind": "paper" if facts.paper else "work",
            "label": facts.work.title,
            **{field.name: _attribute(field, facts) for field in fields},
        }
        graph.add_node(facts.work.key, **_plain(attributes))


def _attribute(field: Field[WorkFacts], facts: WorkFacts) -> Cell:
    """A number keeps all its digits, which a table's cell may not."""
    return field.cell(facts) if field.decimals is None else field.value(facts)


def _add_themes(graph: nx.DiGraph[str], corpus: Corpus) -> None:
    flagged = [(key, theme) for key, paper in corpus.papers.items() for theme in paper.themes]
    for theme_id, papers in sorted(Counter(theme for _, theme in flagged).items()):
        theme = corpus.themes[theme_id]
        attributes: dict[str, Cell] = {
            "kind": "theme",
            "label": theme.label,
            "definition": theme.definition,
            "broader": theme.broader,
            "papers": papers,
        }
        graph.add_node(THEME_PREFIX + theme_id, **_plain(attributes))
    graph.add_edges_from(((key, THEME_PREFIX + theme) for key, theme in flagged), kind="flagged")


def _plain(attributes: Mapping[str, Cell]) -> dict[str, Cell]:
    return {
        name: _NOT_XML.sub(" ", value) if isinstance(value, str) else value
        for name, value in attributes.items()
        if value is not None and value != ""
    }


def chosen_network(corpus: Corpus, keys: Iterable[str], *, themes: bool = True) -> nx.DiGraph[str]:
    """These works, the citations between them, and the themes that they are flagged with."""
    graph = to_networkx(corpus)
    kept = set(keys)
    if themes:
        kept |= {node for key in kept for node in graph[key] if node.startswith(THEME_PREFIX)}
    graph.remove_nodes_from([node for node in graph if node not in kept])
    return graph


def write_graphml(corpus: Corpus, works: Sequence[Work], stream: IO[bytes]) -> None:
    # The default writer is lxml's where that is installed, and gives other bytes.
    nx.write_graphml_xml(chosen_network(corpus, (work.key for work in works)), stream)
