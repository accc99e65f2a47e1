"""Whether two works share an author, which makes a citation between them a self-citation."""

from collections.abc import Mapping

from citegraph.model.identity import Work


class Authorship:
    def __init__(self, works: Mapping[str, Work]) -> None:
        self._works = works

    def overlaps(self, first: str, second: str) -> bool:
        """False also where the authors of either work are unknown."""
        return not set(self._works[first].authors).isdisjoint(self._works[second].authors)
