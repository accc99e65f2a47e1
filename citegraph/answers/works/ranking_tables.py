"""A ranking as a table: in full for programs, or with `brief` spelt for people."""

from citegraph.answers.verdicts import spell_verdict
from citegraph.answers.wording import marked_title, spell_tally
from citegraph.answers.works.ranking import Ranked, Ranking
from citegraph.answers.works.ranking_notes import filter_note
from citegraph.model.corpus import Corpus
from citegraph.model.fields import WORK_FIELDS, WorkFacts, work_facts
from citegraph.model.measures import Measure
from citegraph.model.table import Row, Table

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


def ranking_table(corpus: Corpus, ranking: Ranking, *, brief: bool = False) -> Table:
    """The ranking with columns of `works.csv`, or with `brief` a few spelt for people."""
    own = () if ranking.measure in _FIELDS_SHOWN else (ranking.measure.value,)
    has_intervals = any(row.interval for row in ranking.rows)
    # A filter on citations changes the measures, so the ranking's values replace the stored ones.
    places = {row.work: _place(row, own) for row in ranking.rows}
    places |= {key: {"cited_by": n, **dict.fromkeys(own)} for key, n in ranking.unranked}
    if brief:
        scanned = any(key in corpus.soundness for key in places)
        everywhere = (Measure.CITED_EVERYWHERE.value,) if corpus.evidence.world_counts else ()
        beside = [name for name in everywhere if name not in own]
        columns = (
            *("rank", *(("interval",) if has_intervals else ()), *own),
            *("cited_by", *beside, "title", "year"),
            *(("passed", "verdict") if scanned else ()),
            "work",
        )
    else:
        bounds = ("rank_low", "rank_high") if has_intervals else ()
        columns = ("rank", *_FIELDS_SHOWN, *own, *bounds, *_VERDICT_FIELDS)
    spell = _brief_cells if brief else _full_cells
    cells = (spell(facts) | places[facts.work.key] for facts in work_facts(corpus, places))
    notes = [*ranking.notes, *filter_note(ranking.filter)]
    return Table(columns, [[row.get(column) for column in columns] for row in cells], notes)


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


def _brief_cells(facts: WorkFacts) -> Row:
    return {
        "title": marked_title(facts.work),
        "year": facts.work.year,
        "cited_everywhere": facts.work.cited_everywhere,
        "passed": spell_tally(facts.soundness.overall) if facts.soundness else "",
        "verdict": spell_verdict(facts.soundness, most_failed=2),
        "work": facts.work.key,
    }
