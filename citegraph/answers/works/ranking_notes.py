"""The notes under a ranking: what it counts, what it leaves out and which samples are small."""

from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.choosing.empty_filters import why_no_work
from citegraph.answers.choosing.filters import Selection, is_assessed
from citegraph.answers.choosing.traits import YEAR
from citegraph.answers.findings.theme_stats import unsorted_note
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spread_notes
from citegraph.answers.wording import spell_days
from citegraph.model.corpus import Corpus
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES
from citegraph.model.measures import Measure
from citegraph.text.english import counted

_WHY_UNKNOWN = {
    Measure.CITED_EVERYWHERE: "Semantic Scholar gave no count, or was not asked",
    Measure.WEIGHTED: "no paper that cites them has a checklist",
    Measure.RECENT_SHARE: "no paper that lists references is known to be recent",
    Measure.INDEPENDENT: "their authors, or those of all their citers, are unknown",
    Measure.RELIED_ON: "no citation of them has a note that gives its role",
}


def heading(selection: Selection, measure: Measure, shown: int, total: int) -> Iterator[str]:
    """How many works are ranked and by what, or why none is."""
    if total:
        count = f"{shown:,} of " if shown < total else ""
        yield f"{count}{counted(total, 'work')}, by {MEASURES[measure].ranked_by}."
    else:
        yield why_no_work(selection.corpus, selection.filter) or why_no_score(selection)


def why_no_score(selection: Selection) -> str:
    """Why none of the works that a filter keeps has a score from its checklist."""
    corpus = selection.corpus
    if not selection.papers:
        reason = "none has a scan"
    elif not any(corpus.soundness[key].overall.applicable for key in selection.papers):
        reason = "no scan has a checklist answer that applies"
    else:
        least = counted(corpus.provenance.settings.measures.min_answers, "answer")
        reason = f"a score needs {least} to questions that another paper answers too"
    return f"No work could be assessed: {reason}."


def unknown_note(corpus: Corpus, measure: Measure, unknown: int) -> Iterator[str]:
    """Why some works come last, with no rank."""
    if unknown:
        reason = _WHY_UNKNOWN[measure]
        if measure is Measure.RELIED_ON and not corpus.reference_roles:
            reason = "this build is from before citations had roles, so build again"
        elif measure is Measure.CITED_EVERYWHERE and not corpus.evidence.world_counts:
            reason = "build with the setting `resolve.semantic_scholar` to count them"
        yield f"Unknown for {counted(unknown, 'work')}, listed last with no rank: {reason}."


def limit_note(shown: int, total: int) -> Iterator[str]:
    if shown < total:
        yield f"The first {shown:,} of {total:,}."


def tie_note(last_rank: int, tied_beyond: int) -> Iterator[str]:
    """Say so where a limit cuts through a tie."""
    if tied_beyond:
        yield f"Rank {last_rank} is shared by {counted(tied_beyond, 'more work')}, not shown."


def scope_notes(selection: Selection, measure: Measure, total: int) -> Iterator[str]:
    """Which papers the measure rests on, and how many works lack it."""
    measures = selection.measures
    if measure is Measure.RECENT_SHARE:
        years = ", ".join(map(str, measures.recent_years))
        yield f"Recent: {counted(len(measures.recent_citers), 'paper')} ({years})."
    if measure.from_checklist and (unknown := len(selection.works) - total):
        yield f"{counted(unknown, 'work')} left out: no score, which means unknown, not weak."
    yield from filter_scope(selection)


def filter_scope(selection: Selection) -> Iterator[str]:
    """Which citations a filter counts, and what it must leave out for being unknown."""
    corpus, measures = selection.corpus, selection.measures
    if not selection.counts_every_citer:
        everyone = counted(len(corpus.papers), "paper")
        yield f"Only the citations of {len(measures.citers):,} of {everyone} count."
    if selection.role:
        unknown = sum(not citation.role for citation in corpus.citations)
        yield (
            f"Only the {counted(len(measures.citations), 'citation')} in the role {selection.role} "
            f"count. Roles are read automatically from the scans' notes, and {unknown:,} of all "
            f"{len(corpus.citations):,} citations have none."
        )
    by_year = selection.filter.asks(YEAR)
    if by_year and (undated := sum(not work.year for work in corpus.works.values())):
        yield f"The filter leaves out {counted(undated, 'work')} of unknown year."


def assessed_notes(corpus: Corpus, shown: Sequence[str]) -> Iterator[str]:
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


def filter_note(described: str) -> list[str]:
    return [f"Filter: {described}."] if described else []


def caveats(selection: Selection) -> Iterator[str]:
    """Which samples are small, and how many flags a filter by theme could not see."""
    if any(wanted and wanted.theme for wanted in (selection.filter, selection.filter.citers)):
        yield unsorted_note(selection.corpus)
    if (citers := len(selection.measures.citers)) < SMALL_SAMPLE:
        yield f"Small sample: with {counted(citers, 'paper')}, one more could change this list."
