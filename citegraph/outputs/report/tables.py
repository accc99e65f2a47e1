"""The tables of a paper: counts, rankings, themes and the checklist."""

from collections.abc import Iterator

from citegraph.answers.findings.categories import category_shares
from citegraph.answers.findings.theme_tables import pairs_table
from citegraph.answers.overview.flow import flow_stages
from citegraph.answers.shares import Share
from citegraph.answers.wording import FLAG_CAVEAT, percent, spell_interval, spell_q, spell_tally
from citegraph.answers.works.lists import RANKED_LISTS, ListName
from citegraph.answers.works.ranking import Ranked, Ranking
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES
from citegraph.model.measures import Measure
from citegraph.outputs.report import wording
from citegraph.outputs.report.analyses import analysis_tables
from citegraph.outputs.report.paper_table import Align, Content, PaperTable
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted

_SHARE_COLUMNS = (("Share", Align.RIGHT), ("95% CI", Align.RIGHT))
_LIST_CAPTIONS = {
    ListName.WEAK: "Influential papers that are weak on the checklist.",
    ListName.OVERLOOKED: "Sound but overlooked papers.",
    ListName.QUEUE: "Much-cited works that have no scan yet.",
}


def paper_tables(scope: Scope) -> list[PaperTable]:
    tables = (
        _flow(scope),
        _exclusions(scope),
        *_rankings(scope),
        _themes(scope),
        _pairs(scope),
        _checklist(scope),
        *analysis_tables(scope),
    )
    note = " ".join([scope.filter_note, *semantic_scholar_credit(scope.corpus)])
    return [table._replace(caption=f"{table.caption} {note}") for table in tables]


def _rankings(scope: Scope) -> Iterator[PaperTable]:
    caption = f"The top works, by {MEASURES[scope.measure].ranked_by}."
    yield _ranking(scope, "top-works", caption, scope.ranking)
    for name, answer in RANKED_LISTS.items():
        found = answer(
            scope.corpus, scope.work_filter, limit=scope.limit, intervals=scope.intervals
        )
        yield _ranking(scope, name.value, _LIST_CAPTIONS[name], found)


def _ranking(scope: Scope, name: str, caption: str, ranking: Ranking) -> PaperTable:
    scanned = any(row.work in scope.corpus.soundness for row in ranking.rows)
    own = ranking.measure not in (Measure.CITED_BY, Measure.SOUNDNESS)
    wanted = (
        ("Rank", Align.RIGHT, True),
        ("95% interval", Align.RIGHT, scope.intervals),
        ("Work", Align.WRAPPED, True),
        ("Year", Align.RIGHT, True),
        (MEASURES[ranking.measure].label, Align.RIGHT, own),
        ("Cited by", Align.RIGHT, True),
        ("Passed", Align.RIGHT, scanned),
        ("Soundness", Align.WRAPPED, scanned),
    )
    columns = [(label, align) for label, align, shown in wanted if shown]
    cells = (_ranked_cells(scope, ranking.measure, row) for row in ranking.rows)
    unranked = (_unranked_cells(scope, *row) for row in ranking.unranked)
    rows = [[row.get(label, "") for label, _ in columns] for row in (*cells, *unranked)]
    return PaperTable(name, caption, columns, rows, ranking.notes)


def _ranked_cells(scope: Scope, measure: Measure, row: Ranked) -> dict[str, Content]:
    return {
        MEASURES[measure].label: wording.value_text(measure, row.value),
        "Rank": f"{row.rank:,}",
        "95% interval": wording.interval_text(row),
        **_unranked_cells(scope, row.work, row.cited_by),
    }


def _unranked_cells(scope: Scope, key: str, cited_by: int) -> dict[str, Content]:
    work, soundness = scope.corpus.works[key], scope.corpus.soundness.get(key)
    return {
        "Work": work,
        "Year": str(work.year or ""),
        "Cited by": f"{cited_by:,}",
        "Passed": spell_tally(soundness.overall) if soundness else "",
        "Soundness": wording.verdict_text(soundness) or wording.UNKNOWN,
    }


def _themes(scope: Scope) -> PaperTable:
    shares = scope.themes
    return PaperTable(
        "themes",
        f"Red-flag themes in {counted(len(scope.papers), 'scanned paper')}, beside the failure "
        "rate of the matching checklist questions, with 95% Wilson intervals.",
        [
            *(("Theme", Align.WRAPPED), ("Flagged", Align.RIGHT), *_SHARE_COLUMNS),
            *(("Fail checklist", Align.RIGHT), *_SHARE_COLUMNS),
        ],
        [(scope.theme_label(s.theme), *_share(s.flagged), *_share(s.failed)) for s in shares],
        [
            FLAG_CAVEAT,
            scope.unsorted_note,
            wording.CHECKLIST_MEANING,
            "Themes with no flag and no failed question are left out.",
            *wording.small_note((part for s in shares for part in (s.flagged, s.failed)), "papers"),
        ],
        wording.why_no_theme(scope),
    )


def _pairs(scope: Scope) -> PaperTable:
    numbers = [(label, Align.RIGHT) for label in ("Both", "Expected", "Lift", "q")]
    return PaperTable(
        "theme-pairs",
        "Red-flag themes that go together beyond chance. Lift is the number of papers with both "
        "over the number expected, and q is the adjusted p-value.",
        [("Theme", Align.WRAPPED), ("With", Align.WRAPPED), *numbers],
        [
            (
                *(scope.theme_label(pair.first), scope.theme_label(pair.second), f"{pair.both:,}"),
                *(f"{pair.expected:,.1f}", f"{pair.lift:.2f}", spell_q(pair.q)),
            )
            for pair in scope.pairs
            if pair.beyond_chance
        ],
        pairs_table(scope.corpus, scope.work_filter).notes,
    )


def _checklist(scope: Scope) -> PaperTable:
    shares = category_shares(scope.corpus, scope.work_filter)
    counts = (("Papers", Align.RIGHT), ("Answers passed", Align.RIGHT))
    return PaperTable(
        "checklist",
        f"Checklist pass rates by category in {counted(len(scope.papers), 'scanned paper')}.",
        [("Category", Align.WRAPPED), *counts, *_SHARE_COLUMNS],
        [
            (share.label, f"{share.papers:,}", *_share(share.passed, share.interval))
            for share in shares
        ],
        [wording.POOLING_NOTE, *wording.small_note((s.passed for s in shares), "answers")],
        wording.why_none(scope, "has a checklist answer that applies"),
    )


def _flow(scope: Scope) -> PaperTable:
    rows = []
    for total, parts, dropped in flow_stages(scope.corpus):
        rows.append((total.label, "", f"{total.number:,}"))
        for lead, items in (("of which", parts), ("less", dropped)):
            rows += [("", f"{lead}: {item.label.lower()}", f"{item.number:,}") for item in items]
    rows += [(item.label, "", f"{item.number:,}") for item in scope.filter_counts]
    return PaperTable(
        "flow",
        "The flow of counts in the whole build, from files read to works resolved.",
        [("Stage", Align.LEFT), ("Detail", Align.WRAPPED), ("Count", Align.RIGHT)],
        rows,
        ["A repeat scan adds its references to its paper, but not its flags or checklist."],
    )


def _exclusions(scope: Scope) -> PaperTable:
    return PaperTable(
        "exclusions",
        "Scans excluded from the whole build, and why.",
        [(label, Align.WRAPPED) for label in ("Paper", "Decided by", "Reason")],
        [(e.scan.paper.title, e.decision.by, e.decision.why) for e in scope.corpus.exclusions],
        empty="No scan was excluded.",
    )


def _share(share: Share, interval: tuple[float, float] | None = None) -> tuple[str, str, str]:
    rate = percent(share.credit, share.of) if share.of else ""
    return (
        wording.fraction_text(share),
        rate,
        wording.dashed(spell_interval(interval or share.interval)),
    )
