"""The first works of a ranking: a title, and below it a bar, the rank's interval and soundness."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from citegraph.answers.choosing.filters import is_assessed
from citegraph.answers.works.ranking import Ranked, Ranking, ranking_table, tie_note
from citegraph.model.fields import MEASURES
from citegraph.model.table import notes_named
from citegraph.outputs.report import wording
from citegraph.outputs.report.figures.sheet import (
    BLUE,
    DISPUTED_NOTE,
    DISPUTED_SIGN,
    GREY,
    INK,
    LEADING,
    LEFT,
    NORMAL,
    ORANGE,
    PALE_GREY,
    RIGHT,
    RUST,
    SMALL,
    Chart,
    Mark,
    Sheet,
    drawable_title,
    empty_chart,
    is_disputed,
    legend_height,
    width_of,
    wrap,
)
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted

_WEAK, _OTHER = "weak on the checklist", "not found weak"
_TITLE = "The top works"
_MOST_WORKS = 25
_TALLEST_LIST = 520.0  # with its caption, the figure then fits on a page
_LINE = NORMAL * LEADING
_BELOW_TITLE = 11.5
_SOUNDNESS_WIDTH = 103.0
_INTERVAL_WIDTH = 71.0
_BARS = {
    _WEAK: Mark("s", INK, ORANGE),
    _OTHER: Mark("s", BLUE, BLUE),
    "soundness unknown": Mark("s", "#a6a6a6", "#e8e8e8"),
}


def top_works_chart(scope: Scope) -> Chart:
    ranking = scope.ranking
    if len(ranking.rows) > _MOST_WORKS:
        ranking = scope.first_works(_MOST_WORKS)
    notes = list(ranking.notes)
    data = ranking_table(scope.corpus, ranking)
    if not ranking.rows:
        return empty_chart(_TITLE, " ".join(notes_named(notes, "count")), data)
    return Chart(_TITLE, notes, data, _draw(scope, ranking))


def _draw(scope: Scope, ranking: Ranking) -> Sheet:
    rows = ranking.rows
    left = LEFT + width_of(f"{rows[-1].rank:,}", bold=True) + 4
    titles = _titles(scope, rows, RIGHT - left)
    kinds = [_kind(scope, row) for row in rows]
    judged = any(is_assessed(scope.corpus, row.work) for row in rows)
    legend = [(look, kind.capitalize()) for kind, look in _BARS.items() if judged and kind in kinds]
    head = legend_height(legend) + 4
    tops = list(accumulate(map(_row_height, titles), initial=head + 8))
    sheet = Sheet(scope, tops[-1] + 1, _footer(scope, ranking))
    sheet.legend(legend)
    ys = [top + len(title) * _LINE + 4.2 for top, title in zip(tops, titles, strict=False)]
    for row, title, top, y in zip(rows, titles, tops, ys, strict=False):
        sheet.text(left - 4, top + _LINE / 2, f"{row.rank:,}", "right", bold=True)
        retracted = scope.corpus.works[row.work].is_retracted
        sheet.lines(left, top + _LINE / 2, title, colour=RUST if retracted else INK)
        if judged:
            _draw_soundness(sheet, scope, row, y)
    right = RIGHT - _SOUNDNESS_WIDTH * judged
    sheet.text(left, head, MEASURES[ranking.measure].label, size=SMALL, bold=True)
    if judged:
        sheet.text(RIGHT, head, "Soundness", "right", size=SMALL, bold=True)
    sheet.rule([LEFT, RIGHT], [head + 5, head + 5])
    if scope.intervals:
        right -= _INTERVAL_WIDTH + 4
        sheet.text(right + 4, head, "Rank, 95% interval", size=SMALL, bold=True)
        _draw_intervals(sheet, rows, ys, right + 4)
    _draw_bars(
        sheet, ranking, [_BARS[kind if judged else _OTHER] for kind in kinds], ys, (left, right)
    )
    return sheet


def _titles(scope: Scope, rows: Sequence[Ranked], width: float) -> list[list[str]]:
    """As many as the page has room for get a second line, from the top down."""
    labels = [drawable_title(scope.corpus.works[row.work]) for row in rows]
    spare = (_TALLEST_LIST - len(rows) * _row_height([""])) // _LINE
    titles = []
    for label in labels:
        titles.append(wrap(label, width, 2 if spare > 0 else 1))
        spare -= len(titles[-1]) - 1
    return titles


def _row_height(title: Sequence[str]) -> float:
    return len(title) * _LINE + _BELOW_TITLE


def _kind(scope: Scope, row: Ranked) -> str:
    if not is_assessed(scope.corpus, row.work):
        return "soundness unknown"
    return _WEAK if scope.corpus.soundness[row.work].weak else _OTHER


def _draw_soundness(sheet: Sheet, scope: Scope, row: Ranked, y: float) -> None:
    soundness = scope.corpus.soundness.get(row.work)
    text = wording.soundness_text(soundness and replace(soundness, disputed=None))
    text += DISPUTED_SIGN * is_disputed(scope, row.work)
    colour = GREY if text == wording.UNKNOWN else INK
    sheet.text(RIGHT, y, text, "right", size=SMALL, colour=colour, bold=_kind(scope, row) == _WEAK)


def _draw_bars(
    sheet: Sheet,
    ranking: Ranking,
    looks: Sequence[Mark],
    ys: Sequence[float],
    span: tuple[float, float],
) -> None:
    values = [row.value for row in ranking.rows]
    labels = [wording.value_text(ranking.measure, value) for value in values]
    low, high = min(0, *values), max(0, *values)
    room = span[1] - span[0] - max(width_of(label, SMALL) for label in labels) - 4
    scale = room / ((high - low) or 1)
    zero = span[0] - low * scale
    for value, label, look, y in zip(values, labels, looks, ys, strict=True):
        end = zero + value * scale
        sheet.box(zero, y - 2.2, end, y + 2.2, look.fill, look.edge)
        sheet.text(max(zero, end) + 2, y, label, size=SMALL)


def _draw_intervals(sheet: Sheet, rows: Sequence[Ranked], ys: Sequence[float], left: float) -> None:
    """Each on a track that runs from rank 1 to the worst rank shown."""
    labels = [wording.interval_text(row) for row in rows]
    spans = [row.interval or (row.rank, row.rank) for row in rows]
    room = _INTERVAL_WIDTH - max(width_of(label, SMALL) for label in labels) - 4
    scale = room / max(max(worst for _, worst in spans) - 1, 1)
    for row, span, label, y in zip(rows, spans, labels, ys, strict=True):
        sheet.rule([left, left + room], [y, y], PALE_GREY)
        sheet.rule([left + (rank - 1) * scale for rank in span], [y, y], INK, 1)
        sheet.mark(left + (row.rank - 1) * scale, y, Mark("o", INK, INK, 2.2))
        sheet.text(left + room + 4, y, label, size=SMALL)


def _footer(scope: Scope, ranking: Ranking) -> list[str]:
    works = set(scope.selection.works)
    citers = {c.citing for c in scope.selection.measures.citations if c.cited in works}
    assessed = any(is_assessed(scope.corpus, row.work) for row in ranking.rows)
    disputed = any(is_disputed(scope, row.work) for row in ranking.rows)
    return [
        f"{len(ranking.rows):,} of {counted(ranking.total, 'work')}, whose citations come from",
        f"{len(citers):,} of {counted(len(scope.corpus.papers), 'included paper')}.",
        *([] if assessed else ["The soundness of those shown is unknown."]),
        *tie_note(ranking.rows[-1].rank, ranking.tied_beyond),
        *([DISPUTED_NOTE] if disputed else []),
    ]
