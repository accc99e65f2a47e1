"""Works in order of a measure, as a table, with notes on what it counts and leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_work
from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter, is_assessed
from citegraph.answers.choosing.traits import ROLE, THEME, YEAR
from citegraph.answers.findings.themes import unsorted_note
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_verdict, spread_notes
from citegraph.answers.wording import filter_note, marked_title, spell_days, spell_tally
from citegraph.errors import UsageError
from citegraph.graph import shared_ranks
from citegraph.model.corpus import Corpus
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES, WORK_FIELDS, WorkFacts, work_facts
from citegraph.model.measures import Measure
from citegraph.model.table import Column, Layout, Note, Row, Table, spell_table
from citegraph.text.english import counted

_FIELDS_SHOWN = (
    *("work", "title", "year", "arxiv_id", "doi", "scanned", "cited_by", "topics"),
    *("pass_rate", "applicable", "soundness", "weak", "status", "retraction"),
)
_VERDICT_FIELDS = (
    "verdict",
    "soundness_low",
    "soundness_high",
    "compared",
    "failed_questions",
    "disputed_answers",
)
_WORLD_COUNT: Column[WorkFacts] = Column("cited_everywhere", lambda f: f.work.cited_everywhere)
_NAMING: list[Column[WorkFacts]] = [
    Column("title", lambda f: marked_title(f.work)),
    Column("year", lambda f: f.work.year),
]
_JUDGING: list[Column[WorkFacts]] = [
    Column("passed", lambda f: spell_tally(f.soundness.overall) if f.soundness else ""),
    Column("verdict", lambda f: spell_verdict(f.soundness, most_failed=2), Layout.SENTENCE),
]
_KEY: Column[WorkFacts] = Column("work", lambda f: f.work.key, Layout.KEY)
_WHY_UNKNOWN = {
    Measure.CITED_EVERYWHERE: "Semantic Scholar gave no count, or was not asked",
    Measure.WEIGHTED: "no paper that cites them has a checklist",
    Measure.RECENT_SHARE: "no paper that lists references is known to be recent",
    Measure.INDEPENDENT: "their authors, or those of all their citers, are unknown",
    Measure.RELIED_ON: "no citation of them has a note that gives its role",
}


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
        *_heading(selection, measure, len(shown), len(ranked) + len(unranked)),
        *(tie_note(rows[-1].rank, tied) if rows else ()),
        *_unknown_note(corpus, measure, len(unranked)),
        *(_scope_notes(selection, measure, len(ranked)) if ranked else ()),
        *_assessed_notes(corpus, shown),
        *world_count_notes(corpus, shown),
    ]
    if intervals and rows:
        rows = with_intervals(selection, measure, ranked, rows)
        notes.append(interval_note(corpus, measure))
    notes += caveats(selection)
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
        raise UsageError(
            "a worldwide count is no sample of this corpus, so it has no intervals. Leave them out."
        )
    corpus, works = selection.corpus, [row.work for row in ranked]
    if measure.from_checklist:
        draw = redraw_answers(corpus.soundness, measure, works)
    else:
        draw = redraw_citers(selection.measures, measure, works)
    place = {key: i for i, key in enumerate(works)}
    wanted = {place[row.work]: row.rank for row in rows}
    found = rank_intervals(draw, wanted, corpus.provenance.settings.measures)
    return [row._replace(interval=interval) for row, interval in zip(rows, found, strict=True)]


def ranking_table(corpus: Corpus, ranking: Ranking) -> Table:
    """The ranking with columns of `works.csv`, and a few spelt for people."""
    own = () if ranking.measure in _FIELDS_SHOWN else (ranking.measure.value,)
    has_intervals = any(row.interval for row in ranking.rows)
    # A filter on citations changes the measures, so the ranking's values replace the stored ones.
    places = {row.work: _place(row, own) for row in ranking.rows}
    places |= {key: {"cited_by": n, **dict.fromkeys(own)} for key, n in ranking.unranked}
    facts = list(work_facts(corpus, places))
    bounds = ("rank_low", "rank_high") if has_intervals else ()
    columns = ("rank", *_FIELDS_SHOWN, *own, *bounds, *_VERDICT_FIELDS)
    cells = (_full_cells(each) | places[each.work.key] for each in facts)
    notes = [*ranking.notes, *filter_note(ranking.filter)]

    def placed(name: str) -> Column[WorkFacts]:
        return Column(name, lambda each: places[each.work.key].get(name))

    beside = corpus.evidence.world_counts and Measure.CITED_EVERYWHERE not in own
    wording = [
        *map(placed, ("rank", *(("interval",) if has_intervals else ()), *own, "cited_by")),
        *([_WORLD_COUNT] if beside else []),
        *_NAMING,
        *(_JUDGING if any(key in corpus.soundness for key in places) else []),
        _KEY,
    ]
    rows = ([row.get(column) for column in columns] for row in cells)
    return Table(columns, rows, notes, spell_table(wording, facts, notes))


def _place(row: Ranked, own: tuple[str, ...]) -> Row:
    low, high = row.interval or (None, None)
    return {
        **dict.fromkeys(own, row.value),
        "rank": row.rank,
        "cited_by": row.cited_by,
        "rank_low": low,
        "rank_high": high,
        "interval": "-".join(map(str, dict.fromkeys(row.interval or ()))),
    }


def _full_cells(facts: WorkFacts) -> Row:
    return {name: WORK_FIELDS[name].cell(facts) for name in (*_FIELDS_SHOWN, *_VERDICT_FIELDS)}


def _heading(selection: Selection, measure: Measure, shown: int, total: int) -> Iterator[str]:
    """How many works are ranked and by what, or why none is."""
    if total:
        count = f"{shown:,} of " if shown < total else ""
        yield Note(f"{count}{counted(total, 'work')}, by {MEASURES[measure].ranked_by}.", "count")
    else:
        yield Note(
            why_no_work(selection.corpus, selection.filter) or why_no_score(selection), "count"
        )


def why_no_score(selection: Selection) -> str:
    """Why none of the works that a filter keeps has a score from its checklist."""
    corpus = selection.corpus
    if not selection.papers:
        reason = "none has an appraisal"
    elif not any(corpus.soundness[key].overall.applicable for key in selection.papers):
        reason = "no appraisal has a checklist answer that applies"
    else:
        least = counted(corpus.provenance.settings.measures.min_answers, "answer")
        reason = f"a score needs {least} to questions that another paper answers too"
    return f"No work could be assessed: {reason}."


def _unknown_note(corpus: Corpus, measure: Measure, unknown: int) -> Iterator[str]:
    """Why some works come last, with no rank."""
    if unknown:
        reason = _WHY_UNKNOWN[measure]
        if measure is Measure.RELIED_ON and not corpus.reference_roles:
            reason = "this build is from before citations had roles, so build again"
        elif measure is Measure.CITED_EVERYWHERE and not corpus.evidence.world_counts:
            reason = "build with the setting `resolve.semantic_scholar` to count them"
        yield f"Unknown for {counted(unknown, 'work')}, listed last with no rank: {reason}."


def tie_note(last_rank: int, tied_beyond: int) -> Iterator[str]:
    """Say so where a limit cuts through a tie."""
    if tied_beyond:
        yield f"Rank {last_rank} is shared by {counted(tied_beyond, 'more work')}, not shown."


def _scope_notes(selection: Selection, measure: Measure, total: int) -> Iterator[str]:
    """Which papers the measure rests on, and how many works lack it."""
    measures = selection.measures
    if measure is Measure.RECENT_SHARE:
        years = ", ".join(map(str, measures.recent_years))
        yield f"Recent: {counted(len(measures.recent_citers), 'paper')} ({years})."
    if measure.from_checklist and (unknown := len(selection.works) - total):
        yield f"{counted(unknown, 'work')} left out: no score, which means unknown, not weak."
    yield from filter_scope(selection)


def filter_scope(selection: Selection, *, by_paper: bool = False) -> Iterator[str]:
    """Which citations a filter counts, and what it must leave out for being unknown.

    The counts are of the chosen works and the citations to them or, `by_paper`, of the chosen
    papers and the citations by them.
    """
    corpus, wanted = selection.corpus, selection.filter
    if not selection.counts_every_citer:
        everyone = counted(len(corpus.papers), "paper")
        yield f"Only the citations of {len(selection.measures.citers):,} of {everyone} count."
    if selection.role:
        works, citers = set(selection.works), set(selection.measures.citers)
        if by_paper or wanted.cites:
            own = [c for c in corpus.citations if c.citing in citers and c.citing in works]
        else:
            own = [c for c in corpus.citations if c.citing in citers and c.cited in works]
        roles = wanted.meant(corpus, ROLE)
        yield (
            f"Only the {counted(sum(c.role in roles for c in own), 'citation')} in the role "
            f"{selection.role} count. Roles are read automatically from the raters' notes, and "
            f"{sum(not c.role for c in own):,} of all {len(own):,} citations have none."
        )
    if wanted.asks(YEAR):
        others = Selection(corpus, wanted.without(YEAR))
        if undated := _undated(corpus, others.papers if by_paper else others.listed):
            noun = "paper" if by_paper else "work"
            yield f"The filter leaves out {counted(undated, noun)} of unknown year."
    if wanted.citers and wanted.citers.asks(YEAR):
        others = Selection(corpus, wanted.citers.without(YEAR))
        if undated := _undated(corpus, others.papers):
            yield f"The citations of {counted(undated, 'paper')} of unknown year are left out."


def _undated(corpus: Corpus, works: Iterable[str]) -> int:
    return sum(not corpus.works[key].year for key in works)


def _assessed_notes(corpus: Corpus, shown: Sequence[str]) -> Iterator[str]:
    assessed = sum(is_assessed(corpus, key) for key in shown)
    if assessed:
        yield SOUNDNESS_NOTE
        yield from spread_notes(corpus)
    if assessed < len(shown):
        yield f"{assessed:,} of the {len(shown):,} shown could be assessed; the rest are unknown."


def world_count_notes(corpus: Corpus, shown: Iterable[str]) -> Iterator[str]:
    """The days of the worldwide counts, and their credit."""
    works = (corpus.works[key] for key in shown) if corpus.evidence.world_counts else ()
    if days := [work.cited_everywhere_on for work in works if work.cited_everywhere_on]:
        yield f"Worldwide citations were counted {spell_days(min(days), max(days))}."
    yield from semantic_scholar_credit(corpus)


def interval_note(corpus: Corpus, measure: Measure) -> str:
    settings = corpus.provenance.settings.measures
    drawn = "each paper's answers" if measure.from_checklist else "the citing papers"
    return (
        f"An interval holds the rank in 95% of {settings.resamples:,} resamples of {drawn} "
        f"(seed {settings.seed})."
    )


def caveats(selection: Selection) -> Iterator[str]:
    """Which samples are small, and how many flags a filter by theme could not see."""
    filters = (selection.filter, selection.filter.citers)
    if by_theme := [wanted for wanted in filters if wanted and wanted.theme]:
        others = (Selection(selection.corpus, wanted.without(THEME)) for wanted in by_theme)
        yield unsorted_note(selection.corpus, {key for own in others for key in own.papers})
    if (citers := len(selection.measures.citers)) < SMALL_SAMPLE:
        yield f"Small sample: with {counted(citers, 'paper')}, one more could change this list."
