"""Shares with their confidence intervals: of themes, and of checklist categories."""

from collections.abc import Sequence
from typing import NamedTuple

from citegraph.answers.findings.categories import category_data, category_shares
from citegraph.answers.findings.themes import shares_table, spell_papers
from citegraph.answers.shares import Share
from citegraph.answers.wording import FLAG_CAVEAT, small_note
from citegraph.outputs.report import wording
from citegraph.outputs.report.figures.sheet import (
    AXIS_ROOM,
    BLUE,
    LEFT,
    MOST_ROWS,
    RIGHT,
    RUST,
    SMALL,
    WHITE,
    Chart,
    Legend,
    Mark,
    Sheet,
    cut_note,
    empty_chart,
    legend_height,
    shorten,
    width_of,
)
from citegraph.outputs.report.scope import Scope

_WIDEST_LABEL = 100.0
_FILLED = Mark("o", BLUE, BLUE, 3.4)
_OPEN = Mark("D", RUST, WHITE, 2.8)


class _Row(NamedTuple):
    """`shares` and their `intervals` are parallel to the legend."""

    label: str
    shares: Sequence[Share]
    intervals: Sequence[tuple[float, float] | None]


def themes_chart(scope: Scope) -> Chart:
    title = "Red-flag themes"
    rows = [
        _Row(
            scope.theme_label(s.theme),
            (s.flagged, s.failed),
            (s.flagged.interval, s.failed.interval),
        )
        for s in scope.themes
    ]
    flagged = sum(bool(scope.corpus.papers[key].themes) for key in scope.papers)
    papers = f"{spell_papers(scope.corpus, scope.papers)} Flagged with any theme: {flagged:,}."
    notes = _notes(papers, rows, "papers")
    data = shares_table(scope.corpus, scope.work_filter)
    if not rows:
        return empty_chart(title, wording.why_no_theme(scope), data)
    legend = [(_FILLED, "Flagged"), (_OPEN, "Fails a matching checklist question")]
    sheet = _draw(scope, rows[:MOST_ROWS], legend, "Share of papers (%)", notes)
    explanation = [
        "The share of papers flagged with each theme, beside the checklist rate.",
        wording.CHECKLIST_MEANING,
        FLAG_CAVEAT,
        scope.unsorted_note,
        "Themes with no flag and no failed question are left out.",
    ]
    return Chart(title, [*explanation, *notes], data, sheet)


def checklist_chart(scope: Scope) -> Chart:
    title = "Checklist pass rates by category"
    shares = category_shares(scope.corpus, scope.work_filter)
    rows = [_Row(share.label, [share.passed], [share.interval]) for share in shares]
    notes = _notes(f"{scope.answering_papers}.", rows, "answers")
    data = category_data(shares)
    if not rows:
        return empty_chart(
            title, wording.why_none(scope, "has a checklist answer that applies"), data
        )
    if not any(share.category for share in shares):
        why = "The questions have no categories. figure-summary-bars shows each question."
        return empty_chart(title, why, data)
    legend = [(_FILLED, "Answers passed, of those that apply")]
    sheet = _draw(scope, rows[:MOST_ROWS], legend, "Pass rate (%)", notes)
    return Chart(title, [wording.POOLING_NOTE, *notes], data, sheet)


def _notes(papers: str, rows: Sequence[_Row], unit: str) -> list[str]:
    return [
        f"{papers} Lines are 95% Wilson intervals.",
        *small_note(any(s.small and s.of for row in rows[:MOST_ROWS] for s in row.shares), unit),
        *cut_note(len(rows)),
    ]


def _draw(
    scope: Scope, rows: Sequence[_Row], legend: Legend, axis: str, notes: Sequence[str]
) -> Sheet:
    step = 6.6
    height = 4 + step * len(legend)
    top = legend_height(legend)
    bottom = top + height * len(rows)
    sheet = Sheet(scope, bottom + AXIS_ROOM, notes)
    sheet.legend(legend)
    counts = max(width_of(wording.fraction_text(s), SMALL) for row in rows for s in row.shares)
    labels = [shorten(row.label, _WIDEST_LABEL) for row in rows]
    left = LEFT + max(map(width_of, labels)) + 7
    axes = sheet.row_axes(left, top, RIGHT - counts - 7, bottom)
    axes.set(xlim=(0, 100), xticks=range(0, 101, 25), xlabel=axis)
    for number, (label, row) in enumerate(zip(labels, rows, strict=True)):
        middle = top + height * (number + 0.5)
        sheet.stripe(number, middle, height)
        sheet.text(LEFT, middle, label)
        for place, (share, (mark, _)) in enumerate(zip(row.shares, legend, strict=True)):
            if (interval := row.intervals[place]) and share.rate is not None:
                y = middle + step * (place - (len(legend) - 1) / 2)
                axes.plot([100 * end for end in interval], [y, y], color=mark.edge)
                axes.add_line(mark.at([100 * share.rate], [y]))
                text = wording.fraction_text(share)
                sheet.text(RIGHT, y, text, "right", size=SMALL, colour=mark.edge)
    return sheet
