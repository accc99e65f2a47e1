"""Scanned works, and the citations that they make."""

from citegraph.model.base import Record
from citegraph.model.identity import Place


class Disagreement(Record, frozen=True):
    """A checklist question that scans of one paper answer differently (None: does not apply)."""

    question: str
    answers: tuple[tuple[str, bool | None], ...]


class Paper(Record, frozen=True):
    """A work that has been scanned.

    Its flags, claims, checklist and methods come from `scan` alone. `themes` are the best themes
    of that scan's flags, without the struck ones.
    """

    work: str
    scan: str
    superseded: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    themes: tuple[str, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()


class Citation(Record, frozen=True):
    """One distinct citing and cited pair, with every reference that says so.

    `places` and `relevance` put the preferred scan first.
    """

    citing: str
    cited: str
    places: tuple[Place, ...]
    relevance: str = ""
