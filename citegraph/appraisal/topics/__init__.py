"""Give works their topics, each with a reason."""

from citegraph.appraisal.topics.assignment import abstract_scorer, assign_topics
from citegraph.appraisal.topics.taxonomy import BUILT_IN, load_taxonomy

__all__ = ["BUILT_IN", "abstract_scorer", "assign_topics", "load_taxonomy"]
