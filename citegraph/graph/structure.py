"""The stages that measure every work's influence and find the communities."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from citegraph.graph.influence import CitationMeasures, is_influential, shared_ranks
from citegraph.graph.labels import describe, label_communities, label_words
from citegraph.model.appraisal import Citation, TopicAssignment
from citegraph.model.bibliographies import Origin
from citegraph.model.identity import Work
from citegraph.model.measures import Community, Influence, Measure, Soundness, Structure
from citegraph.settings.schema import MeasureSettings


def measure_influence(
    works: Mapping[str, Work],
    citations: Sequence[Citation],
    soundness: Mapping[str, Soundness],
    settings: MeasureSettings,
) -> dict[str, Influence]:
    """`soundness` has an entry for every scanned paper."""
    measures = CitationMeasures(works, citations, soundness, settings)
    values: dict[str, Any] = {
        measure.value: measures.values(measure) for measure in Measure if measure.from_citations
    }
    cited_by = values[Measure.CITED_BY]
    ranks = shared_ranks(cited_by.values())
    if {origin for citation in citations for origin in citation.origins} > {Origin.SCAN}:
        listed = Counter(c.cited for c in citations if Origin.SCAN in c.origins)
        values["cited_by_scans"] = {key: listed[key] for key in cited_by}
    return {
        key: Influence(
            **{name: by_work.get(key) for name, by_work in values.items()},
            rank=ranks[count],
            influential=is_influential(ranks[count], count, settings),
        )
        for key, count in sorted(cited_by.items())
    }


def with_communities(
    influence: Mapping[str, Influence],
    works: Mapping[str, Work],
    citations: Sequence[Citation],
    topics: TopicAssignment,
    settings: MeasureSettings,
) -> Structure:
    from citegraph.graph.communities import find_communities

    # A work with a broad topic and none of its sub-topics is about that topic in general.
    parents = {topic.parent for topic in topics.topics.values()}
    known = set(label_words().subfields.values())
    subjects = {
        topic.id: topic.label + " in general" * (topic.id in parents and topic.label not in known)
        for topic in topics.topics.values()
    }

    def narrowest(key: str) -> list[str]:
        own = [topics.topics[label.topic] for label in topics.by_work[key].labels]
        broader = {topic.parent for topic in own}
        return [subjects[topic.id] for topic in own if topic.id not in broader]

    described = {
        key: describe(works[key].title, own.cited_by, narrowest(key))
        for key, own in influence.items()
    }
    groups = find_communities(described, citations, settings.community_resolution)
    labels = label_communities([[described[key] for key in group] for group in groups])
    communities, placed = [], dict(influence)
    for number, (label, group) in enumerate(zip(labels, groups, strict=True), 1):
        communities.append(Community(number, label, len(group)))
        placed.update((key, replace(influence[key], community=number)) for key in group)
    return Structure(placed, tuple(communities))
