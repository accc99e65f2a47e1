"""Reading the arguments that several functions of the API share."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

from citegraph.answers.choosing.names import known_name
from citegraph.errors import UsageError
from citegraph.model.identity import Work
from citegraph.model.measures import Measure

AnyPath = str | os.PathLike[str]


def as_limit(n: int | None) -> int | None:
    """The number of rows to give, where None means all."""
    if n is not None and (not isinstance(n, Integral) or n < 0):
        raise UsageError(f"n is {n!r}. Give the number of rows, or 0 for all.")
    return n or None


def as_measure(name: str) -> Measure:
    return Measure(known_name("measure", str(name), list(Measure)))


def as_work_name(work: str | Work) -> str:
    if not isinstance(work, str | Work):
        raise UsageError(f"Name a work by a Work, or by its key, id or title, not by {work!r}.")
    return work if isinstance(work, str) else work.key


def as_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(p) for p in paths]
