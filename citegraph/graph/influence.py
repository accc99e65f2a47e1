"""How much a work is cited, by each measure of influence."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from citegraph.model.appraisal import Citation
from citegraph.model.fields import MEASURES
from citegraph.model.identity import Work
from citegraph.model.measures import Measure, Soundness
from citegraph.settings.schema import MeasureSettings
from citegraph.text.names import Author, parse_author

DAMPING = 0.85


class CitationMeasures:
    """The measures of influence over the citations of some papers: by default, of all.

    `soundness` has an entry for every scanned paper, counted or not. With `roles`, only the
    citations in one of them count.
    """

    def __init__(
        self,
        works: Mapping[str, Work],
        citations: Sequence[Citation],
        soundness: Mapping[str, Soundness],
        settings: MeasureSettings,
        citers: Collection[str] | None = None,
        roles: Collection[str] = (),
    ) -> None:
        self._works = works
        self._soundness = soundness
        self._settings = settings
        counted = set(soundness if citers is None else citers)
        self.citers = sorted(counted)
        self.citations = citations
        if citers is not None:
            self.citations = [citation for citation in citations if citation.citing in counted]
        self._in_any_role = self.citations
        if roles:
            self.citations = [citation for citation in self.citations if citation.role in roles]

    def values(self, measure: Measure) -> dict[str, float]:
        """The measure for every work of which it is known, rounded so that equal values tie.

        It is unknown for a cited work if none of its citations can be weighed.
        """
        if measure is Measure.PAGERANK:
            return self._pagerank()
        if measure is Measure.RECENT_SHARE and not self.recent_citers:
            return {}
        totals: dict[str, float] = dict.fromkeys(self._works, 0)
        known: set[str] = set()
        unknown: set[str] = set()
        guess = self._weight_if_unknown(measure)
        for citation, weight in zip(self.citations, self._known_weights(measure), strict=True):
            totals[citation.cited] += guess if weight is None else weight
            (unknown if weight is None else known).add(citation.cited)
        for key in unknown - known:
            del totals[key]
        if MEASURES[measure].type is int:
            return totals
        return {key: round(float(total), 6) for key, total in totals.items()}

    def weights(self, measure: Measure) -> Sequence[float]:
        """What each citation adds to the cited work, for the measures that are sums."""
        guess = self._weight_if_unknown(measure)
        return [guess if weight is None else weight for weight in self._known_weights(measure)]

    def _known_weights(self, measure: Measure) -> Sequence[float | None]:
        if measure is Measure.WEIGHTED:
            return [self._pass_rates.get(citation.citing) for citation in self.citations]
        if measure is Measure.RECENT_SHARE:
            recent = self.recent_citers
            return [1 / len(recent) if c.citing in recent else 0.0 for c in self.citations]
        if measure is Measure.INDEPENDENT:
            authorship = Authorship(self._works)
            overlaps = (authorship.overlaps(c.citing, c.cited) for c in self.citations)
            return [None if shared is None else int(not shared) for shared in overlaps]
        if measure is Measure.RELIED_ON:
            return [int(c.relies) if c.role else None for c in self.citations]
        return [1] * len(self.citations)

    def _weight_if_unknown(self, measure: Measure) -> float:
        """A paper with no checklist counts as an average one, and no note is no sign of use."""
        if measure is Measure.WEIGHTED and self._pass_rates:
            return math.fsum(self._pass_rates.values()) / len(self._pass_rates)
        return 0 if measure is Measure.RELIED_ON else 1

    @cached_property
    def recent_years(self) -> list[int]:
        """The latest years in which scanned papers appeared, in rising order."""
        years = {self._works[key].year for key in self._soundness}
        return sorted(year for year in years if year)[-self._settings.recent_years :]

    @cached_property
    def recent_citers(self) -> frozenset[str]:
        """Those that list references, since what the others cite is unknown."""
        listing = {citation.citing for citation in self._in_any_role}
        return frozenset(key for key in listing if self._works[key].year in self.recent_years)

    @cached_property
    def _pass_rates(self) -> dict[str, float]:
        rates = {key: soundness.overall.rate for key, soundness in self._soundness.items()}
        return {key: rate for key, rate in rates.items() if rate is not None}

    def _pagerank(self) -> dict[str, float]:
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(sorted(self._works))
        graph.add_edges_from((citation.citing, citation.cited) for citation in self.citations)
        # networkx allows an error of `tol` for each node.
        tolerance = 1e-10 / max(len(graph), 1)
        ranks = nx.pagerank(graph, alpha=DAMPING, tol=tolerance, max_iter=1000)
        return {key: float(f"{rank:.6g}") for key, rank in ranks.items()}


def shared_ranks(values: Iterable[float]) -> dict[float, int]:
    """The rank of each value, highest first. Ties share one, as in 1, 2, 2, 4."""
    ranks = {}
    ahead = 0
    for value, count in sorted(Counter(values).items(), reverse=True):
        ranks[value] = ahead + 1
        ahead += count
    return ranks


def is_influential(rank: int, cited_by: int, settings: MeasureSettings) -> bool:
    return rank <= settings.influential_rank and cited_by >= settings.influential_citations


class Authorship:
    """Whether two works share an author, which makes a citation between them a self-citation.

    Names must agree more closely than in matching, where a title supports them.
    """

    def __init__(self, works: Mapping[str, Work]) -> None:
        self._works = works
        self._by_surname: dict[str, dict[str, list[Author]]] = {}

    def overlaps(self, first: str, second: str) -> bool | None:
        """None where the authors of either work are unknown."""
        ours, theirs = self._authors(first), self._authors(second)
        if not ours or not theirs:
            return None
        return any(
            _is_same(one, other)
            for surname in ours.keys() & theirs.keys()
            for one in ours[surname]
            for other in theirs[surname]
        )

    def _authors(self, key: str) -> dict[str, list[Author]]:
        if key not in self._by_surname:
            own = self._by_surname[key] = {}
            for author in filter(None, map(parse_author, self._works[key].authors)):
                own.setdefault(author.surname, []).append(author)
        return self._by_surname[key]


def _is_same(one: Author, other: Author) -> bool:
    """For equal surnames: one first name, or its initial. A surname alone says too little."""
    if not one.given or not other.given:
        return False
    short, long = sorted((one.given[0], other.given[0]), key=len)
    return short in (long, long[0])
