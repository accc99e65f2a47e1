"""Give works their topics, each with a reason."""

from citegraph.appraisal.topics.assignment import assign_topics

__all__ = ["assign_topics"]
