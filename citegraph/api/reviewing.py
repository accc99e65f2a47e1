"""Deciding the pairs of references that matching was unsure of, and the unsorted flags."""

from pathlib import Path
from typing import NamedTuple

from citegraph.answers.choosing.names import known_name
from citegraph.api.results import Rows
from citegraph.model.base import Decision
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Doubt, Place
from citegraph.model.scans import Description
from citegraph.text.ids import own_key


class PairSide(NamedTuple):
    """A reference as it is `written`, where it stands, and the `work` that it now belongs to.

    `position` is None for a scan's own paper. A registry's entry has no `file` either.
    """

    written: Description
    file: str
    position: int | None
    work: str
    cited_by: int


class DoubtfulPair(NamedTuple):
    """Two references that may or may not be one work. `number` counts from 1."""

    number: int
    kind: str
    score: float
    reason: str
    first: PairSide
    second: PairSide


class PairReview:
    """`pairs` are those still open, with the ones that move the ranking most first."""

    def __init__(self, corpus: Corpus, overrides: Path) -> None:
        from citegraph.overrides import Review, read_overrides

        self.overrides = overrides
        self._corpus = corpus
        self._review = Review(corpus)
        self._doubts = self._review.open_doubts(read_overrides(overrides))
        self.pairs = [self._pair(number, doubt) for number, doubt in enumerate(self._doubts, 1)]

    def rows(self, n: int | None = None) -> Rows:
        """The first `n` pairs, as `citegraph review --format csv` lists them."""
        return self._review.table(self._doubts[: n or None])

    def decide(self, pair: DoubtfulPair, *, same: bool, by: str = "", why: str = "") -> None:
        """Add a decision to the overrides file. It counts from the next build."""
        from citegraph.overrides import add_override

        doubt = self._doubts[self.pairs.index(pair)]
        add_override(self.overrides, self._review.verdict(doubt, same, Decision(by, why)))

    def _pair(self, number: int, doubt: Doubt) -> DoubtfulPair:
        first, second = self._side(doubt.first), self._side(doubt.second)
        if doubt.candidate:
            second = PairSide(doubt.candidate, "", None, own_key(doubt.candidate), 0)
        return DoubtfulPair(number, doubt.kind.value, doubt.score, doubt.reason, first, second)

    def _side(self, place: Place) -> PairSide:
        work = self._review.work(place)
        return PairSide(
            written=self._review.descriptions[place],
            file=self._corpus.scans[place.scan].file,
            position=None if place.position < 0 else place.position,
            work=work,
            cited_by=self._corpus.influence[work].cited_by,
        )


class UnsortedFlag(NamedTuple):
    """A red flag whose theme is only a `guess`. `paper` is the title of the flagged paper."""

    scan: str
    file: str
    position: int
    paper: str
    flag: str
    detail: str
    guess: str
    confidence: float


class FlagReview:
    """`flags` are those still open, the most cited papers' first. `themes` maps ids to meanings."""

    def __init__(self, corpus: Corpus, overrides: Path) -> None:
        from citegraph.overrides import Review, read_overrides

        self.overrides = overrides
        self.themes = {t.id: t.definition for t in corpus.themes.values() if not t.is_group}
        self._review = Review(corpus)
        self.flags = [
            UnsortedFlag(
                *(scan.id, scan.file, flag.position, scan.paper.title),
                *(flag.label, flag.detail, found.theme, found.confidence),
            )
            for scan, flag, found in self._review.open_flags(read_overrides(overrides))
        ]

    def rows(self, n: int | None = None) -> Rows:
        """The first `n` flags, as `citegraph review --flags --format csv` lists them."""
        return Rows(UnsortedFlag._fields, self.flags[: n or None])

    def decide(self, flag: UnsortedFlag, theme: str, *, by: str = "", why: str = "") -> None:
        """Add the flag's theme to the overrides file. It counts from the next build."""
        from citegraph.overrides import add_override

        theme = known_name("theme", theme, self.themes)
        override = self._review.sorting(flag.scan, flag.position, theme, Decision(by, why))
        add_override(self.overrides, override)
