"""Citations between works, and the measures of the graph that they form."""

from citegraph.graph.citations import link_citations
from citegraph.graph.influence import DAMPING, CitationMeasures, is_influential, shared_ranks
from citegraph.graph.related import Related, Relation, co_citation, related_to
from citegraph.graph.structure import measure_influence, with_communities

__all__ = [
    "DAMPING",
    "CitationMeasures",
    "Related",
    "Relation",
    "co_citation",
    "is_influential",
    "link_citations",
    "measure_influence",
    "related_to",
    "shared_ranks",
    "with_communities",
]
