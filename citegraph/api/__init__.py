"""What the commands do, for programs.

`citegraph` exports the names in `__all__`, and docs/api.md describes them. The command line and
the server make and open builds only through them.

Every command imports this package, so its functions import heavy modules only when they run.
"""

from citegraph.answers.choosing.filters import WorkFilter
from citegraph.answers.choosing.found import Work
from citegraph.answers.choosing.lookup import WorkNotFound
from citegraph.api.builds import Build, build, load
from citegraph.api.checking import check, schema
from citegraph.api.results import QueryResult, Rows
from citegraph.api.reviewing import DoubtfulPair, FlagReview, PairReview, UnsortedFlag
from citegraph.api.scanning import scan
from citegraph.api.tasks import cache, columns, diff, doctor, export, init
from citegraph.model.base import Problem
from citegraph.model.corpus import Counts

__all__ = [
    "Build",
    "Counts",
    "DoubtfulPair",
    "FlagReview",
    "PairReview",
    "Problem",
    "QueryResult",
    "Rows",
    "UnsortedFlag",
    "Work",
    "WorkFilter",
    "WorkNotFound",
    "build",
    "cache",
    "check",
    "columns",
    "diff",
    "doctor",
    "export",
    "init",
    "load",
    "scan",
    "schema",
]
