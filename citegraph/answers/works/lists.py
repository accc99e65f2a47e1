"""Four lists that set influence against soundness."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from citegraph.answers.choosing.empty_filters import why_no_work
from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter, is_assessed
from citegraph.answers.verdicts import SOUNDNESS_NOTE, define_verdict, spread_notes
from citegraph.answers.wording import limit_note
from citegraph.answers.works.ranking import (
    Ranked,
    Ranking,
    caveats,
    filter_scope,
    interval_note,
    rank_selection,
    ranking_table,
    why_no_score,
    with_intervals,
)
from citegraph.answers.works.weak_citers import weak_citers_table
from citegraph.errors import UsageError
from citegraph.graph import is_influential
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure, Verdict
from citegraph.model.table import Note, Table
from citegraph.text.english import counted


class ListName(StrEnum):
    WEAK = "weak"
    CITES_WEAK = "cites-weak"
    OVERLOOKED = "overlooked"
    QUEUE = "queue"


def list_table(
    corpus: Corpus,
    name: ListName | str,
    work_filter: WorkFilter = EVERYTHING,
    *,
    limit: int | None = None,
    intervals: bool = False,
) -> Table:
    """One of the four lists, with notes that say how many works could be assessed."""
    name = ListName(name)
    if name is ListName.CITES_WEAK:
        if intervals:
            raise UsageError("cites-weak has no ranks, so it has no intervals.")
        return weak_citers_table(corpus, work_filter, limit)
    ranking = RANKED_LISTS[name](corpus, work_filter, limit=limit, intervals=intervals)
    return ranking_table(corpus, ranking)


def influential_but_weak(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    *,
    limit: int | None = None,
    intervals: bool = False,
) -> Ranking:
    """Weak papers among the influential works, each with its rank among all that are admitted."""
    selection = Selection(corpus, work_filter)
    ranked = rank_selection(selection, Measure.CITED_BY)
    influential = _influential(corpus, ranked)
    assessed = [row for row in influential if is_assessed(corpus, row.work)]
    rows = [row for row in assessed if corpus.soundness[row.work].weak]
    notes = [
        Note(
            f"{len(assessed):,} of the top {len(influential):,} could be assessed: "
            f"{len(rows):,} weak on the checklist. A work with no scan is unknown, not sound."
            if influential
            else "No work is cited often enough to be among the top.",
            "count",
        ),
        Note(f"{_define_influential(corpus)} {define_verdict(corpus, Verdict.WEAK)}", "definition"),
        SOUNDNESS_NOTE,
        *spread_notes(corpus),
    ]
    return _finish(
        selection, ranked, Ranking(Measure.CITED_BY, rows, len(rows), notes), limit, intervals
    )


def sound_but_overlooked(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    *,
    limit: int | None = None,
    intervals: bool = False,
) -> Ranking:
    """Sound papers with too few citers to be influential, each with its rank by soundness."""
    settings = corpus.provenance.settings.measures
    selection = Selection(corpus, work_filter)
    ranked = rank_selection(selection, Measure.SOUNDNESS, uncited=True)
    sound = [row for row in ranked if corpus.soundness[row.work].sound]
    rows = [row for row in sound if row.cited_by < settings.influential_citations]
    notes = [
        Note(
            f"{len(ranked):,} of {counted(len(selection.works), 'work')} could be assessed: "
            f"{len(sound):,} sound on the checklist, and {len(rows):,} of those overlooked. "
            "A recent paper has had little time to be cited.",
            "count",
        ),
        Note(
            f"{define_verdict(corpus, Verdict.SOUND)} "
            f"Overlooked: cited by fewer than {counted(settings.influential_citations, 'paper')}. "
            "Ranks are by soundness.",
            "definition",
        ),
        SOUNDNESS_NOTE,
        *spread_notes(corpus),
    ]
    return _finish(
        selection, ranked, Ranking(Measure.SOUNDNESS, rows, len(rows), notes), limit, intervals
    )


def reading_queue(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    *,
    limit: int | None = None,
    intervals: bool = False,
) -> Ranking:
    """Unappraised works with enough citers to be influential, each with its rank among all."""
    least = corpus.provenance.settings.measures.influential_citations
    selection = Selection(corpus, work_filter)
    ranked = rank_selection(selection, Measure.CITED_BY)
    rows = [row for row in ranked if row.cited_by >= least and not corpus.is_appraised(row.work)]
    influential = _influential(corpus, ranked)
    assessed = sum(is_assessed(corpus, row.work) for row in influential)
    notes = [
        Note(
            f"{counted(len(rows), 'work')} with no appraisal and {least} or more citing papers. "
            f"So far {assessed:,} of the top {len(influential):,} could be assessed.",
            "count",
        ),
        Note(_define_influential(corpus), "definition"),
    ]
    return _finish(
        selection, ranked, Ranking(Measure.CITED_BY, rows, len(rows), notes), limit, intervals
    )


RANKED_LISTS: dict[ListName, Callable[..., Ranking]] = {
    ListName.WEAK: influential_but_weak,
    ListName.OVERLOOKED: sound_but_overlooked,
    ListName.QUEUE: reading_queue,
}


def _influential(corpus: Corpus, ranked: Sequence[Ranked]) -> list[Ranked]:
    settings = corpus.provenance.settings.measures
    return [row for row in ranked if is_influential(row.rank, row.cited_by, settings)]


def _define_influential(corpus: Corpus) -> str:
    settings = corpus.provenance.settings.measures
    return (
        f"Top: rank {settings.influential_rank} or better, ties included, and cited by "
        f"{settings.influential_citations} or more."
    )


def _finish(
    selection: Selection,
    ranked: Sequence[Ranked],
    whole: Ranking,
    limit: int | None,
    intervals: bool,
) -> Ranking:
    """Cut a list, whose rows were chosen from `ranked`, and complete its notes."""
    rows = whole.rows[:limit]
    notes = [*limit_note(len(rows), whole.total), *whole.notes, *filter_scope(selection)]
    if not ranked:
        why = why_no_work(selection.corpus, selection.filter) or why_no_score(selection)
        notes = [Note(why, "count")]
    if intervals and rows:
        rows = with_intervals(selection, whole.measure, ranked, rows)
        notes.append(interval_note(selection.corpus, whole.measure))
    notes += caveats(selection)
    return whole._replace(rows=rows, notes=notes, filter=selection.filter.describe())
