"""Chosen works as a stand-alone pyvis page, on which a user can drag the nodes about."""

import json
import math
import textwrap
from collections.abc import Sequence
from importlib.resources import files

import networkx as nx
from pyvis.network import Network

from citegraph.answers.verdicts import spell_verdict
from citegraph.answers.wording import marked_title
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import short_byline, url_of
from citegraph.outputs.exports.network import chosen_network
from citegraph.outputs.offline_page import render_offline

MOST_WORKS = 1000
"""A browser takes minutes to arrange more, and nobody can read the result."""

_LABEL_WIDTH = 18
_LABEL_LINES = 2


def to_network_page(corpus: Corpus, works: Sequence[Work]) -> str:
    if len(works) > MOST_WORKS:
        raise UsageError(
            f"A network page holds at most {MOST_WORKS:,} works, and {len(works):,} were chosen. "
            "Choose fewer with -n or a filter, or export graphml."
        )
    graph = chosen_network(corpus, (work.key for work in works))
    network = Network(directed=True, heading=corpus.provenance.settings.explorer.title)
    network.set_options(_asset("options.json"))
    for key in graph:
        drawn = _theme_node(graph, key) if key not in corpus.works else _work_node(corpus, key)
        network.add_node(key, **drawn)
    for source, target, attributes in graph.edges(data=True):
        kind = attributes["kind"]
        network.add_edge(source, target, dashes=kind == "flagged")
    return render_offline(
        network,
        _asset("page.html"),
        _asset("page.js"),
        _asset("page.css"),
        from_json=json.loads,
        credits=credits_of(corpus),
    )


def _work_node(corpus: Corpus, key: str) -> dict[str, object]:
    work, cited_by = corpus.works[key], corpus.influence[key].cited_by
    soundness = corpus.soundness.get(key)
    facts = (
        marked_title(work),
        " ".join(filter(None, (short_byline(work), f"({work.year})" if work.year else ""))),
        f"Scanned papers that cite it: {cited_by:,}",
        f"Soundness: {spell_verdict(soundness) or 'unknown'}",
    )
    return {
        "label": _label(marked_title(work)),
        "group": "weak" if soundness and soundness.weak else "paper" if soundness else "work",
        "size": _size(cited_by),
        "facts": [fact for fact in facts if fact],
        "url": url_of(work),
    }


def _theme_node(graph: "nx.DiGraph[str]", key: str) -> dict[str, object]:
    theme, papers = graph.nodes[key], graph.in_degree(key)
    facts = (theme["label"], theme.get("definition"), f"Papers here with this flag: {papers:,}")
    return {
        "label": _label(theme["label"]),
        "group": "theme",
        "shape": "diamond",
        "size": _size(papers),
        "facts": [fact for fact in facts if fact],
    }


def _label(text: str) -> str:
    return textwrap.fill(text[:200], _LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder="…")


def _size(links: int) -> int:
    return round(min(7 + 4 * math.sqrt(links), 45))


def _asset(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")
