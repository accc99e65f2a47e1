"""Four lists that set influence against soundness."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_paper, why_no_work
from citegraph.answers.choosing.filters import (
    EVERYTHING,
    Selection,
    WorkFilter,
    is_assessed,
    select_papers,
)
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.verdicts import SOUNDNESS_NOTE, define_verdict, spell_verdict, spread_notes
from citegraph.answers.wording import filter_note, limit_note, marked_title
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
from citegraph.errors import UsageError
from citegraph.graph import is_influential
from citegraph.model.appraisal import Citation
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure, Verdict
from citegraph.model.table import Cell, Column, Layout, Note, Table, spell_table
from citegraph.text.english import counted

# --------------------------------------------------------------------------------------------------
# The papers that cite weak or retracted work, and whether they build on it or dispute it.

_COLUMNS = (
    *("work", "title", "year", "retraction", "cites", "assessed"),
    *("cites_weak", "cites_retracted", "weak_works", "retracted_works"),
    *("relies_on", "disputes", "relied_on_works", "disputed_works", "roles", "verdicts"),
)


class WeakCiter(NamedTuple):
    """A paper, and the works it cites that are weak, or were retracted or withdrawn.

    Of the `cites` works that it cites in all, `assessed` have a soundness score. `citations` are
    those of the weak and retracted works, first the ones that it builds on.
    """

    work: str
    weak: tuple[str, ...]
    retracted: tuple[str, ...]
    cites: int
    assessed: int
    citations: tuple[Citation, ...]

    @property
    def relied_on(self) -> list[str]:
        return [citation.cited for citation in self.citations if citation.relies]

    @property
    def disputed(self) -> list[str]:
        return [citation.cited for citation in self.citations if _disputes(citation)]


def weak_citers(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[WeakCiter]:
    """First the papers that use or extend such work, and last those that only dispute it."""
    return _weak_citers(corpus, _citations_by_paper(Selection(corpus, work_filter)))


def weak_citers_table(corpus: Corpus, work_filter: WorkFilter, limit: int | None) -> Table:
    selection = Selection(corpus, work_filter)
    by_paper = _citations_by_paper(selection)
    found = _weak_citers(corpus, by_paper)
    notes = [
        *limit_note(len(found[:limit]), len(found)),
        *_notes(selection, by_paper, found),
        *filter_note(work_filter.describe()),
    ]
    rows = [_full_row(corpus, citer) for citer in found[:limit]]
    return Table(_COLUMNS, rows, notes, _worded(corpus, found[:limit], notes))


def _citations_by_paper(selection: Selection) -> dict[str, list[Citation]]:
    papers = select_papers(selection.corpus, selection.filter)
    by_paper: dict[str, list[Citation]] = {key: [] for key in papers}
    for citation in selection.measures.citations:
        if citation.citing in by_paper:
            by_paper[citation.citing].append(citation)
    return by_paper


def _weak_citers(corpus: Corpus, by_paper: Mapping[str, Sequence[Citation]]) -> list[WeakCiter]:
    found = (_weak_citer(corpus, paper, citations) for paper, citations in by_paper.items())
    return sorted((citer for citer in found if citer.citations), key=_urgency)


def _weak_citer(corpus: Corpus, paper: str, citations: Sequence[Citation]) -> WeakCiter:
    assessed = [c.cited for c in citations if is_assessed(corpus, c.cited)]
    weak = tuple(key for key in assessed if corpus.soundness[key].weak)
    retracted = tuple(c.cited for c in citations if corpus.works[c.cited].is_retracted)
    doubtful = [c for c in citations if c.cited in weak or c.cited in retracted]
    doubtful.sort(key=lambda c: (not c.relies, _disputes(c), c.cited not in retracted))
    return WeakCiter(paper, weak, retracted, len(citations), len(assessed), tuple(doubtful))


def _urgency(citer: WeakCiter) -> tuple[int, int, int, int, str]:
    """Retracted work weighs more than weak work, and a dispute counts against no paper."""
    relied_on, retracted, disputed = set(citer.relied_on), set(citer.retracted), citer.disputed
    return (
        -len(relied_on & retracted),
        -len(relied_on),
        -len(retracted.difference(disputed)),
        -len(set(citer.weak).difference(disputed)),
        citer.work,
    )


def _disputes(citation: Citation) -> bool:
    return citation.role == "disputes"


def _notes(
    selection: Selection, by_paper: Mapping[str, Sequence[Citation]], found: Sequence[WeakCiter]
) -> Iterator[str]:
    corpus = selection.corpus
    if not by_paper:
        yield why_no_paper(corpus, selection.filter)
        return
    if not selection.counts_every_citation and not selection.measures.citations:
        yield why_no_work(corpus, selection.filter)
        return
    cited = {citation.cited for own in by_paper.values() for citation in own}
    assessed = sum(is_assessed(corpus, key) for key in cited)
    yield (
        f"Weak, retracted or withdrawn work is cited by {len(found):,} of "
        f"{counted(len(by_paper), 'paper')}. Of the {counted(len(cited), 'work')} cited, "
        f"{assessed:,} could be assessed. "
        + count_retractions(corpus.works[key] for key in cited).sentence
    )
    if found and not corpus.reference_roles:
        yield "This build is from before citations had roles. Build again to see who relies on it."
    elif found:
        relying = sum(bool(citer.relied_on) for citer in found)
        disputing = sum(len(citer.disputed) == len(citer.citations) for citer in found)
        yield (
            f"Those that use or extend it come first ({relying:,}), and those that only dispute "
            f"it last ({disputing:,}). Roles are read automatically from the raters' notes, which "
            "`citegraph show` gives."
        )
    yield define_verdict(corpus, Verdict.WEAK)
    yield from spread_notes(corpus)
    yield from filter_scope(selection, by_paper=True)


def _worded(corpus: Corpus, citers: Sequence[WeakCiter], notes: Sequence[str]) -> Table:
    """A row a citation. Only a paper's first row names it."""
    first = {citer.citations[0] for citer in citers}
    weak = {key for citer in citers for key in citer.weak}

    def title(key: str) -> str:
        return marked_title(corpus.works[key])

    def verdict(key: str) -> str:
        return spell_verdict(corpus.soundness[key], most_failed=2) if key in weak else ""

    wording: list[Column[Citation]] = [
        Column("paper", lambda c: title(c.citing) if c in first else ""),
        Column("role", lambda c: "[DISPUTES]" if _disputes(c) else c.role),
        Column("cites", lambda c: ("[weak] " if c.cited in weak else "") + title(c.cited)),
        Column("verdict", lambda c: verdict(c.cited), Layout.SENTENCE),
        Column("work", lambda c: c.citing if c in first else "", Layout.KEY),
    ]
    return spell_table(wording, [c for citer in citers for c in citer.citations], notes)


def _full_row(corpus: Corpus, citer: WeakCiter) -> Sequence[Cell]:
    work, relied_on, disputed = corpus.works[citer.work], citer.relied_on, citer.disputed
    roles = [f"{c.cited}={c.role}" for c in citer.citations if c.role]
    verdicts = (f"{key} is {spell_verdict(corpus.soundness[key])}" for key in citer.weak)
    return (
        *(work.key, work.title, work.year, work.retraction_label, citer.cites, citer.assessed),
        *(len(citer.weak), len(citer.retracted), ";".join(citer.weak), ";".join(citer.retracted)),
        *((len(relied_on), len(disputed)) if roles else (None, None)),
        *(";".join(relied_on), ";".join(disputed), ";".join(roles), " | ".join(verdicts)),
    )


# --------------------------------------------------------------------------------------------------
# Four lists that set influence against soundness.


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
            raise UsageError("cites-weak has no ranks, so it has no intervals. Leave them out.")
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
            f"{len(rows):,} weak on the checklist. A work with no appraisal is unknown, not sound."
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
