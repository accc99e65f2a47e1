"""A citation graph of appraised papers.

The names in `__all__` are the public API, which docs/api.md describes. All else may change.
"""

from typing import TYPE_CHECKING

from citegraph.errors import BuildError, CitegraphError, SettingsError, UsageError
from citegraph.version import __version__

if TYPE_CHECKING:
    from citegraph.api import (
        Build,
        Counts,
        DoubtfulPair,
        PairReview,
        Problem,
        QueryResult,
        Rows,
        Work,
        WorkFilter,
        WorkNotFound,
        build,
        cache,
        check,
        diff,
        doctor,
        export,
        init,
        load,
        scan,
        schema,
    )

__all__ = [
    "Build",
    "BuildError",
    "CitegraphError",
    "Counts",
    "DoubtfulPair",
    "PairReview",
    "Problem",
    "QueryResult",
    "Rows",
    "SettingsError",
    "UsageError",
    "Work",
    "WorkFilter",
    "WorkNotFound",
    "__version__",
    "build",
    "cache",
    "check",
    "diff",
    "doctor",
    "export",
    "init",
    "load",
    "scan",
    "schema",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load the API on first use, so that commands and query workers start quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'citegraph' has no attribute {name!r}")
        from citegraph import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
