"""Gathering evidence from a lock, catalogues, the cache and the registries.

This is the only stage that opens connections. What the evidence means is for `identity` to say.
"""

from citegraph.resolve.follow_ups import with_checks_and_counts
from citegraph.resolve.gather import Lookups, gather_evidence
from citegraph.resolve.lock import write_lock
from citegraph.resolve.services import SOURCE_NAMES

__all__ = [
    "SOURCE_NAMES",
    "Lookups",
    "gather_evidence",
    "with_checks_and_counts",
    "write_lock",
]
