"""The flow of counts as boxes and arrows, as systematic reviews draw it."""

from collections.abc import Sequence

from citegraph.answers.overview.sources import Count, Stage, flow_stages
from citegraph.model.table import Cell, Table
from citegraph.outputs.report.figures.sheet import (
    BLUE,
    GREY,
    LEFT,
    PALE_BLUE,
    RIGHT,
    SMALL,
    WHITE,
    Chart,
    Mark,
    Sheet,
)
from citegraph.outputs.report.scope import Scope

_MAIN_RIGHT = 142.0
_SPINE = 72.0
_SIDE_LEFT = 108.0
_LINE = 8.5
_PAD = 4.0
_GAP = 13.0


def flow_chart(scope: Scope) -> Chart:
    stages = flow_stages(scope.corpus)
    kept = [f"{item.label}: {item.number:,}." for item in scope.filter_counts]
    height = sum(_box_height(1 + len(stage.parts)) + _gap_below(stage) for stage in stages)
    sheet = Sheet(scope, height - _GAP + 4, ["Counts are of the whole build.", *kept])
    top = 1.0
    for stage in stages:
        bottom = _draw_stage(sheet, stage, top)
        top = bottom + _gap_below(stage)
        if stage is not stages[-1]:
            sheet.rule([_SPINE, _SPINE], [bottom, top - 2])
            sheet.mark(_SPINE, top - 2.4, Mark("v", GREY, GREY, 3))
        if stage.dropped:
            _draw_dropped(sheet, stage.dropped, (bottom + top) / 2)
    explanation = [
        "Boxes on the right count what does not reach the next stage. A file may hold several "
        "records, and a repeat adds its references to its paper. A work is resolved if a "
        "registry or catalogue has its record; unresolved works stay in every count.",
        *kept,
    ]
    return Chart("From files read to works resolved", explanation, flow_data(scope), sheet)


def _box_height(lines: int) -> float:
    return lines * _LINE + 2 * _PAD


def _gap_below(stage: Stage) -> float:
    return _box_height(len(stage.dropped)) + 6 if stage.dropped else _GAP


def _draw_stage(sheet: Sheet, stage: Stage, top: float) -> float:
    bottom = top + _box_height(1 + len(stage.parts))
    y = top + _PAD + _LINE / 2
    sheet.box(LEFT, top, _MAIN_RIGHT, bottom, PALE_BLUE, BLUE)
    sheet.text(LEFT + _PAD, y, stage.total.label)
    sheet.text(_MAIN_RIGHT - _PAD, y, f"{stage.total.number:,}", "right", bold=True)
    _draw_counts(sheet, stage.parts, LEFT + 6, _MAIN_RIGHT, y + _LINE + 0.5)
    return bottom


def _draw_dropped(sheet: Sheet, counts: Sequence[Count], middle: float) -> None:
    reach = _box_height(len(counts)) / 2
    sheet.rule([_SPINE, _SIDE_LEFT - 2], [middle, middle])
    sheet.mark(_SIDE_LEFT - 2.4, middle, Mark(">", GREY, GREY, 3))
    sheet.box(_SIDE_LEFT, middle - reach, RIGHT, middle + reach, WHITE, GREY)
    _draw_counts(sheet, counts, _SIDE_LEFT, RIGHT, middle - reach + _PAD + _LINE / 2)


def _draw_counts(
    sheet: Sheet, counts: Sequence[Count], left: float, right: float, first: float
) -> None:
    for line, item in enumerate(counts):
        y = first + line * _LINE
        sheet.text(left + _PAD, y, item.label, size=SMALL + 0.5)
        sheet.text(right - _PAD, y, f"{item.number:,}", "right", size=SMALL + 0.5)


def flow_data(scope: Scope) -> Table:
    rows: list[Sequence[Cell]] = []
    for stage in flow_stages(scope.corpus):
        roles = {"total": [stage.total], "part": stage.parts, "dropped": stage.dropped}
        rows += [(stage.total.id, role, *item) for role, items in roles.items() for item in items]
    rows += [(item.id, "total", *item) for item in scope.filter_counts]
    return Table(("stage", "role", "id", "label", "count"), rows)
