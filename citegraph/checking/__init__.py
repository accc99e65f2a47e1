"""Checking a bibliography against a build and the registries. docs/check.md gives the rules."""

from citegraph.checking.matching import match_entries
from citegraph.checking.problems import check_entries, with_earlier_versions

__all__ = ["check_entries", "match_entries", "with_earlier_versions"]
