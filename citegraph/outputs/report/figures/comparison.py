"""The differences between a group of papers and the rest, each with its interval."""

from citegraph.answers.findings.comparison import SOUNDNESS, Difference, comparison_table
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE, is_discovery
from citegraph.model.table import notes_named
from citegraph.outputs.report.figures.sheet import (
    AXIS_ROOM,
    BLUE,
    GREY,
    LEFT,
    RIGHT,
    WHITE,
    Chart,
    Mark,
    Sheet,
    empty_chart,
    legend_height,
    shorten,
    width_of,
)
from citegraph.outputs.report.scope import Scope

_MOST_ROWS, _ROW_HEIGHT, _WIDEST_LABEL = 15, 10.6, 130.0
_FEWEST_FLAGGED = 5
_FOUND, _CHANCE = Mark("o", BLUE, BLUE, 3.4), Mark("o", GREY, WHITE, 3.4)


def comparison_chart(scope: Scope) -> Chart:
    title, found = "The group against the rest", scope.comparison
    data = comparison_table(found)
    tested = [row for row in found.rows if row.effect and row.kind != SOUNDNESS]
    if not tested:
        return empty_chart(title, " ".join(notes_named(found.notes, "groups", "untested")), data)
    rows = [row for row in tested if not _is_rare_theme(row)][:_MOST_ROWS]
    if not rows:
        reason = (
            "The group and the rest cannot be compared on any checklist question, and no theme "
            f"has {_FEWEST_FLAGGED} papers."
        )
        return empty_chart(title, reason, data)
    meanings = {_FOUND: f"q ≤ {FALSE_DISCOVERY_RATE}", _CHANCE: "Within chance"}
    legend = [(mark, meanings[mark]) for mark in dict.fromkeys(map(_mark, rows))]
    top = legend_height(legend)
    bottom = top + _ROW_HEIGHT * len(rows)
    chosen = f"The {len(rows)} clearest of {len(tested):,} differences, with 95% intervals."
    sheet = Sheet(scope, bottom + AXIS_ROOM, [*notes_named(found.notes, "groups"), chosen])
    sheet.legend(legend)
    labels = [shorten(scope.subject_label(row.kind, row.subject), _WIDEST_LABEL) for row in rows]
    axes = sheet.row_axes(LEFT + max(map(width_of, labels)) + 9, top, RIGHT - 8, bottom)
    axes.set(xlim=(-100, 100), xticks=range(-100, 101, 50), xlabel="Difference (points)")
    axes.axvline(0, color=GREY, linewidth=0.6)
    for number, (label, row) in enumerate(zip(labels, rows, strict=True)):
        middle = top + _ROW_HEIGHT * (number + 0.5)
        sheet.stripe(number, middle, _ROW_HEIGHT)
        sheet.text(LEFT, middle, label)
        size, *ends = (100 * (value or 0) for value in (row.effect or ())[:3])
        mark = _mark(row)
        axes.plot(ends, [middle, middle], color=mark.edge)
        axes.add_line(mark.at([size], [middle]))
    return Chart(title, [chosen, *found.notes], data, sheet)


def _is_rare_theme(row: Difference) -> bool:
    few = row.kind == "theme" and row.group.count + row.rest.count < _FEWEST_FLAGGED
    return few and not is_discovery(row.q)


def _mark(row: Difference) -> Mark:
    return _FOUND if is_discovery(row.q) else _CHANCE
