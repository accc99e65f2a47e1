"""Sort free-text red flags into themes."""

from citegraph.appraisal.themes.sorting import sort_flags

__all__ = ["sort_flags"]
