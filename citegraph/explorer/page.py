"""Draw the most-cited works with pyvis, through our own template."""

import math
from importlib.resources import files
from pathlib import Path

from citegraph.model.corpus import Corpus


def write_page(corpus: Corpus, path: Path) -> None:
    from pyvis.network import Network

    network = Network(directed=True, heading=corpus.provenance.settings.explorer.title)
    top = sorted(corpus.works, key=lambda key: -corpus.influence[key].cited_by)[:150]
    for rank, key in enumerate(top):
        radius, angle = 90 * math.sqrt(rank), 2.4 * rank
        x, y = round(radius * math.cos(angle)), round(radius * math.sin(angle))
        network.add_node(key, label=corpus.works[key].title[:30], x=x, y=y)
    for citation in corpus.citations:
        if citation.citing in network.node_map and citation.cited in network.node_map:
            network.add_edge(citation.citing, citation.cited)
    source = files("citegraph.explorer").joinpath("page.html").read_text("utf-8")
    network.template = network.templateEnv.from_string(source)
    path.write_bytes(network.generate_html(notebook=True).encode())
