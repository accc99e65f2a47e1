"""The stage that measures every work's influence and finds the communities."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from citegraph.graph.communities import find_communities
from citegraph.graph.influence import CitationMeasures, is_influential, shared_ranks
from citegraph.graph.labels import Titled, label_communities
from citegraph.model.appraisal import Citation
from citegraph.model.bibliographies import Origin
from citegraph.model.identity import Work
from citegraph.model.measures import Community, Influence, Measure, Soundness, Structure
from citegraph.settings.schema import MeasureSettings


def measure_structure(
    works: Mapping[str, Work],
    citations: Sequence[Citation],
    soundness: Mapping[str, Soundness],
    settings: MeasureSettings,
) -> Structure:
    """`soundness` has an entry for every scanned paper."""
    groups = find_communities(citations, settings)
    community = {key: number for number, group in enumerate(groups, 1) for key in group}
    measures = CitationMeasures(works, citations, soundness, settings)
    influence = _influence(measures, community, settings)
    origins = {origin for citation in citations for origin in citation.origins}
    if origins > {Origin.SCAN}:
        listed = Counter(
            citation.cited for citation in citations if Origin.SCAN in citation.origins
        )
        influence = {k: replace(own, cited_by_scans=listed[k]) for k, own in influence.items()}
    labels = label_communities(
        [[Titled(works[key].title, influence[key].cited_by) for key in group] for group in groups]
    )
    communities = (
        Community(number, label, len(group))
        for number, (label, group) in enumerate(zip(labels, groups, strict=True), 1)
    )
    return Structure(influence, tuple(communities))


def _influence(
    measures: CitationMeasures, community: Mapping[str, int], settings: MeasureSettings
) -> dict[str, Influence]:
    values: dict[str, Any] = {
        measure.value: measures.values(measure) for measure in Measure if measure.from_citations
    }
    cited_by = values[Measure.CITED_BY]
    ranks = shared_ranks(cited_by.values())
    return {
        key: Influence(
            **{name: by_work.get(key) for name, by_work in values.items()},
            community=community.get(key),
            rank=ranks[count],
            influential=is_influential(ranks[count], count, settings),
        )
        for key, count in sorted(cited_by.items())
    }
