"""Works in order of a measure."""

from collections.abc import Sequence
from typing import NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter
from citegraph.answers.works import ranking_notes
from citegraph.errors import UsageError
from citegraph.graph import shared_ranks
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure


class Ranked(NamedTuple):
    """`cited_by` counts the citers that the filter admits. `interval` is the best rank first."""

    rank: int
    work: str
    value: float
    cited_by: int
    interval: tuple[int, int] | None = None


class Ranking(NamedTuple):
    """`rows` are the first of `total` works, and `tied_beyond` more share the last one's rank.

    `filter` is in words, and is not repeated in `notes`. `unranked` follow the rows: the works
    whose measure is unknown, each with its `cited_by`.
    """

    measure: Measure
    rows: Sequence[Ranked]
    total: int
    notes: Sequence[str] = ()
    filter: str = ""
    tied_beyond: int = 0
    unranked: Sequence[tuple[str, int]] = ()


def rank_works(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    measure: Measure | str = Measure.CITED_BY,
    *,
    limit: int | None = None,
    intervals: bool = False,
) -> Ranking:
    """Rank the works that a filter admits. Ties share a rank, as in 1, 2, 2, 4.

    A work with no checklist has no place in a ranking by it, and neither has one that none of the
    chosen citations is to. `intervals` adds to each rank the range that it takes in 95% of seeded
    resamples.
    """
    measure = Measure(measure)
    selection = Selection(corpus, work_filter)
    ranked = rank_selection(selection, measure)
    rows = ranked[:limit]
    tied = sum(row.rank == rows[-1].rank for row in ranked[len(rows) :]) if rows else 0
    unranked = [] if measure.from_checklist else _lacking(selection, ranked)
    last = unranked[: None if limit is None else limit - len(rows)]
    shown = [*(row.work for row in rows), *(key for key, _ in last)]
    notes = [
        *ranking_notes.heading(selection, measure, len(shown), len(ranked) + len(unranked)),
        *(ranking_notes.tie_note(rows[-1].rank, tied) if rows else ()),
        *ranking_notes.unknown_note(corpus, measure, len(unranked)),
        *(ranking_notes.scope_notes(selection, measure, len(ranked)) if ranked else ()),
        *ranking_notes.assessed_notes(corpus, shown),
        *ranking_notes.world_count_notes(corpus, shown),
    ]
    if intervals and rows:
        rows = with_intervals(selection, measure, ranked, rows)
        notes.append(ranking_notes.interval_note(corpus, measure))
    notes += ranking_notes.caveats(selection)
    return Ranking(measure, rows, len(ranked), notes, work_filter.describe(), tied, last)


def _lacking(selection: Selection, ranked: Sequence[Ranked]) -> list[tuple[str, int]]:
    known, cited_by = {row.work for row in ranked}, selection.cited_by
    lacking = [(key, cited_by[key]) for key in selection.listed if key not in known]
    return sorted(lacking, key=lambda work: (-work[1], work[0]))


def rank_selection(
    selection: Selection, measure: Measure, *, uncited: bool = False
) -> list[Ranked]:
    """Within a tie the more cited work comes first, and then the lower key.

    `uncited` keeps the works that none of the chosen citations is to.
    """
    values, cited_by = selection.values(measure), selection.cited_by
    keys = [key for key in (selection.works if uncited else selection.listed) if key in values]
    keys.sort(key=lambda key: (-values[key], -cited_by[key], key))
    ranks = shared_ranks(values[key] for key in keys)
    return [Ranked(ranks[values[key]], key, values[key], cited_by[key]) for key in keys]


def with_intervals(
    selection: Selection, measure: Measure, ranked: Sequence[Ranked], rows: Sequence[Ranked]
) -> list[Ranked]:
    """Give some rows of a whole ranking the intervals of their ranks."""
    from citegraph.answers.works.resampling import rank_intervals, redraw_answers, redraw_citers

    if measure is Measure.CITED_EVERYWHERE:
        raise UsageError("a worldwide count is no sample of this corpus, so it has no intervals.")
    corpus, works = selection.corpus, [row.work for row in ranked]
    if measure.from_checklist:
        draw = redraw_answers(corpus.soundness, measure, works)
    else:
        draw = redraw_citers(selection.measures, measure, works)
    place = {key: i for i, key in enumerate(works)}
    wanted = {place[row.work]: row.rank for row in rows}
    found = rank_intervals(draw, wanted, corpus.provenance.settings.measures)
    return [row._replace(interval=interval) for row, interval in zip(rows, found, strict=True)]
