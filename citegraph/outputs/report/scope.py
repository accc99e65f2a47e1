"""What one report is about, and the answers that its parts share."""

from dataclasses import dataclass
from functools import cached_property

from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter, select_papers
from citegraph.answers.findings.comparison import SOUNDNESS, Comparison, compare_groups
from citegraph.answers.findings.pairs import ThemePair, theme_pairs
from citegraph.answers.findings.themes import (
    ThemeShare,
    theme_shares,
    unsorted_note_for,
    with_answers,
)
from citegraph.answers.overview.sources import Count
from citegraph.answers.works.ranking import Ranking, rank_works
from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure
from citegraph.model.table import Note
from citegraph.settings.schema import MeasureSettings
from citegraph.text.english import counted

_SAFETY = WorkFilter(topic="safety")


@dataclass(frozen=True)
class Scope:
    """A build, and the choices that `top` takes too."""

    corpus: Corpus
    work_filter: WorkFilter = EVERYTHING
    measure: Measure = Measure.CITED_BY
    limit: int | None = 20
    intervals: bool = False
    claim_words: str = ""

    @property
    def settings(self) -> MeasureSettings:
        return self.corpus.provenance.settings.measures

    @property
    def filter_name(self) -> str:
        return self.work_filter.describe() or "none"

    @property
    def filter_note(self) -> str:
        return f"Filter: {self.filter_name}."

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.corpus, self.work_filter)

    @cached_property
    def papers(self) -> list[str]:
        """The scanned papers whose flags and checklists count."""
        return select_papers(self.corpus, self.work_filter)

    @property
    def answering_papers(self) -> str:
        return f"{counted(len(with_answers(self.corpus, self.papers)), 'paper')} with answers"

    @cached_property
    def ranking(self) -> Ranking:
        return self.first_works(self.limit)

    def first_works(self, limit: int | None) -> Ranking:
        return rank_works(
            self.corpus, self.work_filter, self.measure, limit=limit, intervals=self.intervals
        )

    @cached_property
    def themes(self) -> list[ThemeShare]:
        """The themes that some paper is flagged with, or fails a question of."""
        shares = theme_shares(self.corpus, self.work_filter)
        return [share for share in shares if share.flagged.count or share.failed.count]

    @cached_property
    def pairs(self) -> list[ThemePair]:
        return theme_pairs(self.corpus, self.work_filter)

    @cached_property
    def comparison(self) -> Comparison:
        """The papers that meet the filter against the rest; with no filter, the safety papers."""
        try:
            return compare_groups(
                self.corpus, self.work_filter if self.work_filter.describe() else _SAFETY
            )
        except CitegraphError as error:
            reason = str(error).splitlines()[0]
            return Comparison([], [Note(reason[:1].upper() + reason[1:], "untested")])

    @property
    def filter_counts(self) -> list[Count]:
        """What the filter keeps of the whole build; nothing if there is no filter."""
        if not self.work_filter.describe():
            return []
        return [
            Count("filtered_works", "Works that meet the filter", len(self.selection.works)),
            Count("filtered_papers", "Included papers that meet it", len(self.papers)),
        ]

    @cached_property
    def unsorted_note(self) -> str:
        return unsorted_note_for(self.corpus, self.work_filter)

    def theme_label(self, theme: str) -> str:
        return self.corpus.themes[theme].label

    def subject_label(self, kind: str, subject: str) -> str:
        if kind == SOUNDNESS:
            return "Mean soundness"
        if kind == "theme":
            return f"Flagged: {self.theme_label(subject)}"
        return f"Passes: {subject.replace('_', ' ')}"
