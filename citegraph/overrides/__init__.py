"""The user's corrections: reading and writing their file, and applying them."""

from citegraph.overrides.application import AppliedOverrides
from citegraph.overrides.constraints import constrain
from citegraph.overrides.corrections import (
    clear_retractions,
    correct_roles,
    correct_scans,
    correct_themes,
    correct_topics,
    exclude_scans,
)
from citegraph.overrides.file import add_override, as_yaml, empty_overrides, read_overrides
from citegraph.overrides.review import Review

__all__ = [
    "AppliedOverrides",
    "Review",
    "add_override",
    "as_yaml",
    "clear_retractions",
    "constrain",
    "correct_roles",
    "correct_scans",
    "correct_themes",
    "correct_topics",
    "empty_overrides",
    "exclude_scans",
    "read_overrides",
]
