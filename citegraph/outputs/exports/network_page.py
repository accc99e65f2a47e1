"""Chosen works as a stand-alone pyvis page, on which a user can drag the nodes about."""

import json
from importlib.resources import files

import networkx as nx
from pyvis.network import Network

from citegraph.answers.verdicts import spell_verdict
from citegraph.answers.wording import marked_title
from citegraph.answers.works.lists import ListName
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.fields import MEASURES
from citegraph.model.measures import Measure
from citegraph.outputs.exports.bibliography import short_byline, url_of
from citegraph.outputs.exports.formats import Choice, Chosen
from citegraph.outputs.exports.network import chosen_network
from citegraph.outputs.offline_page import bundle, render_offline
from citegraph.text.english import counted

MOST_WORKS = 1000
"""Nobody can read a drawing of more."""

_LISTS = {
    ListName.WEAK: "influential but weak",
    ListName.CITES_WEAK: "citing weak or retracted work",
    ListName.OVERLOOKED: "sound but overlooked",
    ListName.QUEUE: "in the reading queue",
}
_GROUPS = {
    "paper": "Included paper",
    "weak": "Weak on the checklist",
    "work": "Only cited",
    "theme": "Red-flag theme",
}


def to_network_page(corpus: Corpus, choice: Choice, chosen: Chosen) -> str:
    keys = [*chosen.ranks, *chosen.citers]
    if len(keys) > MOST_WORKS:
        raise UsageError(
            f"A network page holds at most {MOST_WORKS:,} works, and {len(keys):,} were chosen. "
            "Choose fewer with -n or a filter, or export graphml."
        )
    graph = chosen_network(corpus, keys)
    themes = sorted(set(graph) - set(keys), key=lambda theme: (-graph.in_degree(theme), theme))
    nodes = {key: _work_node(corpus, chosen, key) for key in keys}
    nodes |= {key: _theme_node(graph, key) for key in themes}
    network = Network(directed=True, heading=corpus.provenance.settings.explorer.title)
    network.set_options(_asset("options.json"))
    nearness = _nearness(graph, list(nodes))
    for key, node in nodes.items():
        network.add_node(key, near=nearness[key], **node)
    for source, target, attributes in graph.edges(data=True):
        network.add_edge(source, target, dashes=attributes["kind"] == "flagged")
    groups = {node["group"] for node in nodes.values()}
    return render_offline(
        network,
        _asset("page.html"),
        bundle("page.js", _asset),
        _asset("page.css"),
        from_json=json.loads,
        choice=_describe(choice, chosen),
        notes=[*chosen.ranking.notes, *credits_of(corpus)],
        chosen=[{"id": key, **nodes[key]} for key in chosen.ranks],
        has_citers=bool(chosen.citers),
        measure=MEASURES[chosen.ranking.measure].label,
        groups={group: name for group, name in _GROUPS.items() if group in groups},
    )


def _describe(choice: Choice, chosen: Chosen) -> str:
    """Such as "30 of 412 works (topic safety), with 117 other papers citing them. Ranked by…"."""
    ranking, count = chosen.ranking, len(chosen.ranks)
    # Works with no rank come last, so a limit that lets one in has cut no ranked work.
    words = f"{count:,} of " if count < ranking.total else ""
    words += counted(max(count, ranking.total), "work")
    if choice.list_name:
        words += f" {_LISTS[choice.list_name]}"
    if conditions := choice.work_filter.describe():
        words += f" ({conditions})"
    if chosen.citers:
        words += f", with {counted(len(chosen.citers), 'other paper')} citing them"
    if ranking.rows:
        words += f". Ranked by {MEASURES[ranking.measure].ranked_by}"
    return f"{words}."


def _nearness(graph: "nx.DiGraph[str]", keys: list[str]) -> dict[str, list[float]]:
    """Places at which linked nodes lie near each other. The page spreads them over its window."""
    links: nx.Graph[str] = nx.empty_graph(keys)
    links.add_edges_from(graph.edges)
    places = nx.spring_layout(links, seed=1)
    return {key: [round(float(along), 3) for along in place] for key, place in places.items()}


def _work_node(corpus: Corpus, chosen: Chosen, key: str) -> dict[str, object]:
    work, soundness = corpus.works[key], corpus.soundness.get(key)
    ranked, measure = chosen.ranks.get(key), MEASURES[chosen.ranking.measure]
    cited_by = corpus.influence[key].cited_by
    value = format(ranked.value, measure.format) if ranked else ""
    if ranked is None:
        why = "Chosen, with no rank." if key in chosen.ranks else "It cites a chosen work."
    elif chosen.ranking.measure is Measure.CITED_BY and ranked.value == cited_by:
        why = f"Rank {ranked.rank:,}."
    else:
        why = f"Rank {ranked.rank:,}. {measure.label}, for this ranking: {value}."
    facts = (
        " ".join(filter(None, (short_byline(work), f"({work.year})" if work.year else ""))),
        f"{why} Included papers that cite it: {cited_by:,}.",
        f"Soundness: {spell_verdict(soundness) or 'unknown'}",
    )
    return {
        "name": marked_title(work),
        "role": "chosen" if key in chosen.ranks else "citer",
        "rank": ranked.rank if ranked else None,
        "figure": value,
        "group": "weak" if soundness and soundness.weak else "paper" if soundness else "work",
        "facts": [fact for fact in facts if fact],
        "url": url_of(work),
    }


def _theme_node(graph: "nx.DiGraph[str]", key: str) -> dict[str, object]:
    theme = graph.nodes[key]
    facts = (theme.get("definition"), f"Papers here with this flag: {graph.in_degree(key):,}")
    return {
        "name": theme["label"],
        "role": "theme",
        "group": "theme",
        "facts": [fact for fact in facts if fact],
    }


def _asset(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")
