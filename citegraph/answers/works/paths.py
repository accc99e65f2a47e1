"""The shortest chains of citations between two works, or what else connects them."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from citegraph.answers.wording import marked_title
from citegraph.errors import UsageError
from citegraph.model.appraisal import Citation
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.table import Cell, Column, Layout, Table, spell_table
from citegraph.text.english import counted

CHAIN, SHARED_CITER, SHARED_REFERENCE = "chain", "shared citer", "shared reference"
INDIRECT = "indirect"
# The number of equally short chains can double with each step.
MOST_CHAINS = 1000

_COLUMNS = (
    *("path", "citing", "cited", "role", "relevance"),
    *("link", "citing_title", "cited_title", "scans"),
)


class Connection(NamedTuple):
    """In a `CHAIN`, each step's cited work makes the next citation."""

    kind: str
    steps: Sequence[Citation]


class Connections(NamedTuple):
    found: Sequence[Connection]
    notes: Sequence[str]


class CitationPaths:
    def __init__(self, corpus: Corpus) -> None:
        import networkx as nx

        self._citations = {(c.citing, c.cited): c for c in corpus.citations}
        self._graph: nx.DiGraph[str] = nx.DiGraph(list(self._citations))

    def between(self, first: Work, second: Work) -> Connections:
        """Chains in either direction, first those with the most steps of reliance."""
        if first.key == second.key:
            raise UsageError(
                f"both name the same work: {first.title} ({first.key}). Name two works."
            )
        self._graph.add_nodes_from((first.key, second.key))
        notes = []
        for start, end in ((first, second), (second, first)):
            if chains := self._chains(start.key, end.key):
                count = (
                    f"{'At least ' * (len(chains) == MOST_CHAINS)}{counted(len(chains), 'chain')}"
                )
                steps = counted(len(chains[0].steps), "step")
                notes.append(f"{count} of {steps}, from {_name(start)} to {_name(end)}.")
                return Connections(chains, notes)
            notes.append(f"No chain of citations leads from {_name(start)} to {_name(end)}.")
        notes = [f"No chain of citations leads from {_name(first)} to {_name(second)}, or back."]
        shared = self._shared(first.key, second.key)
        if shared:
            citers = sum(link.kind == SHARED_CITER for link in shared)
            references = counted(len(shared) - citers, "reference")
            return Connections(
                shared, [*notes, f"They share {counted(citers, 'citer')} and {references}."]
            )
        indirect = self._indirect(first.key, second.key)
        rest = (
            "This route ignores the direction of citations."
            if indirect
            else "Nothing connects them."
        )
        return Connections(indirect, [*notes, f"They share no citer and no reference. {rest}"])

    def _chains(self, start: str, end: str) -> list[Connection]:
        import networkx as nx

        if not nx.has_path(self._graph, start, end):
            return []
        routes = sorted(islice(nx.all_shortest_paths(self._graph, start, end), MOST_CHAINS))
        return _reliance_first([Connection(CHAIN, self._steps(route)) for route in routes])

    def _shared(self, first: str, second: str) -> list[Connection]:
        graph, citations = self._graph, self._citations
        citers = [
            Connection(SHARED_CITER, [citations[key, first], citations[key, second]])
            for key in sorted(graph.pred[first].keys() & graph.pred[second].keys())
        ]
        references = [
            Connection(SHARED_REFERENCE, [citations[first, key], citations[second, key]])
            for key in sorted(graph.succ[first].keys() & graph.succ[second].keys())
        ]
        return _reliance_first(citers + references)

    def _indirect(self, first: str, second: str) -> list[Connection]:
        import networkx as nx

        either_way = nx.Graph(list(self._citations))
        either_way.add_nodes_from((first, second))
        if not nx.has_path(either_way, first, second):
            return []
        return [Connection(INDIRECT, self._steps(nx.shortest_path(either_way, first, second)))]

    def _steps(self, route: Sequence[str]) -> list[Citation]:
        return [self._citations.get((a, b)) or self._citations[b, a] for a, b in pairwise(route)]


def _reliance_first(found: list[Connection]) -> list[Connection]:
    return sorted(found, key=lambda link: -sum(step.relies for step in link.steps))


def _name(work: Work) -> str:
    return f'"{marked_title(work)}"'


def paths_table(corpus: Corpus, connections: Connections, limit: int | None) -> Table:
    """A row a step. Only a true chain has a number in `path`."""
    shown, notes = connections.found[:limit], list(connections.notes)
    if len(shown) < len(connections.found):
        notes.append(f"The first {len(shown):,} of {len(connections.found):,} are shown.")
    notes.append("Only included papers have known references, so a real chain may be missing.")

    def title(key: str) -> str:
        return marked_title(corpus.works[key])

    rows: list[Sequence[Cell]] = []
    labelled: list[tuple[str, Citation]] = []
    for number, (kind, steps) in enumerate(shown, 1):
        for place, step in enumerate(steps):
            labelled.append(("" if place else f"{kind} {number}", step))
            scans = ";".join(dict.fromkeys(own.scan for own in step.places))
            head = (number if kind == CHAIN else None, step.citing, step.cited, step.role)
            rows.append((*head, step.relevance, kind, title(step.citing), title(step.cited), scans))
    wording: list[Column[tuple[str, Citation]]] = [
        Column("link", lambda row: row[0]),
        Column("paper", lambda row: title(row[1].citing)),
        Column("role", lambda row: row[1].role or "cites"),
        Column("cited work", lambda row: title(row[1].cited)),
        Column("details", lambda row: _quoted(row[1].relevance), Layout.LINES),
    ]
    return Table(_COLUMNS, rows, notes, spell_table(wording, labelled, notes))


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"' if text else ""
