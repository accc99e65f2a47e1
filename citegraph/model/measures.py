"""The numbers computed for works. docs/measures.md defines each."""

from citegraph.model.base import Record


class Tally(Record, frozen=True):
    """Questions passed, of those that apply."""

    passed: int
    applicable: int

    @property
    def rate(self) -> float | None:
        return self.passed / self.applicable if self.applicable else None


class Soundness(Record, frozen=True):
    """How a scanned paper did on its checklist.

    `score` compares across checklists: 0 is the corpus's level on the same questions, and None
    means that it cannot be assessed. `claims` counts claims by their support.
    """

    overall: Tally
    categories: dict[str, Tally] = {}  # noqa: RUF012
    score: float | None = None
    weak: bool = False
    claims: dict[str, int] = {}  # noqa: RUF012


class Influence(Record, frozen=True):
    """`cited_by` counts distinct citing papers; the other measures qualify it."""

    cited_by: int = 0
    pagerank: float = 0.0
    weighted: float = 0.0
    recent_share: float = 0.0
    independent: int = 0
    community: int | None = None


class Community(Record, frozen=True):
    """Works that cite or are cited together. Ids count from 1, the largest first."""

    id: int
    label: str
    size: int


class Structure(Record, frozen=True):
    """`influence` has an entry for every work."""

    influence: dict[str, Influence]
    communities: tuple[Community, ...] = ()
