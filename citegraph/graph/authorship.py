"""Whether two works share an author, which makes a citation between them a self-citation."""

from collections.abc import Mapping

from citegraph.identity.authors import Author, parse_author
from citegraph.model.identity import Work


class Authorship:
    """Stricter than matching: there a title backs the names, and here they stand alone."""

    def __init__(self, works: Mapping[str, Work]) -> None:
        self._works = works
        self._by_surname: dict[str, dict[str, list[Author]]] = {}

    def overlaps(self, first: str, second: str) -> bool:
        """False also where the authors of either work are unknown."""
        ours, theirs = self._authors(first), self._authors(second)
        return any(
            _is_same(one, other)
            for surname in ours.keys() & theirs.keys()
            for one in ours[surname]
            for other in theirs[surname]
        )

    def _authors(self, key: str) -> dict[str, list[Author]]:
        if key not in self._by_surname:
            own = self._by_surname[key] = {}
            for author in filter(None, map(parse_author, self._works[key].authors)):
                own.setdefault(author.surname, []).append(author)
        return self._by_surname[key]


def _is_same(one: Author, other: Author) -> bool:
    """For equal surnames: one first name, or its initial. A surname alone says too little."""
    if not one.given or not other.given:
        return False
    short, long = sorted((one.given[0], other.given[0]), key=len)
    return short in (long, long[0])
