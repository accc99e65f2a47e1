"""Decide which descriptions are one work. docs/matching.md gives the method.

`steps.py` runs the other modules in order, and is the place to start reading.
"""

from citegraph.identity.descriptions import (
    accepts,
    compare_with_registry,
    confirms,
    contradicts,
    is_same_work,
    names_another_work,
)
from citegraph.identity.index import (
    STOP_WORDS,
    WorkIndex,
    closeness,
    entry_order,
    is_distinctive,
    letters_of,
    shortlist,
    terms_of,
    worth_keeping,
)
from citegraph.identity.lexicon import COMMON as COMMON_WORDS
from citegraph.identity.steps import identify
from citegraph.identity.venues import Outlet, is_published, outlet_of

__all__ = [
    "COMMON_WORDS",
    "STOP_WORDS",
    "Outlet",
    "WorkIndex",
    "accepts",
    "closeness",
    "compare_with_registry",
    "confirms",
    "contradicts",
    "entry_order",
    "identify",
    "is_distinctive",
    "is_published",
    "is_same_work",
    "letters_of",
    "names_another_work",
    "outlet_of",
    "shortlist",
    "terms_of",
    "worth_keeping",
]
