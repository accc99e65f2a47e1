"""The share of each year's papers that are flagged with each theme."""

from collections.abc import Mapping, Sequence

from matplotlib import colormaps
from matplotlib.colors import to_hex

from citegraph.answers.findings.themes import UNKNOWN, shares_table, theme_shares
from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.wording import FLAG_CAVEAT, SMALL_MARK, percent, small_note
from citegraph.outputs.report import wording
from citegraph.outputs.report.figures.sheet import (
    GREY,
    INK,
    LEFT,
    MOST_ROWS,
    RIGHT,
    SMALL,
    STRIPE,
    WHITE,
    Chart,
    Sheet,
    cut_note,
    empty_chart,
    shorten,
    width_of,
)
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted

_TITLE = "Red-flag themes by year"
_WIDEST_LABEL = 92.0
_ROW = 11.0
_HEAD = 21.0
_NO_YEAR = "n.d."

_Grid = Mapping[str, Mapping[str, Share]]


def years_chart(scope: Scope) -> Chart:
    data = shares_table(scope.corpus, scope.work_filter, "year")
    grid: dict[str, dict[str, Share]] = {s.theme: {} for s in scope.themes if s.flagged.count}
    for share in theme_shares(scope.corpus, scope.work_filter, "year"):
        if share.theme in grid:
            grid[share.theme][share.group] = share.flagged
    if not grid:
        return empty_chart(_TITLE, wording.why_no_theme(scope), data)
    flagged = [key for key in scope.papers if scope.corpus.papers[key].themes]
    dates = {scope.corpus.works[key].year for key in flagged} - {None}
    if len(flagged) < SMALL_SAMPLE or len(dates) < 2:
        reason = (
            f"Too few to compare years: {counted(len(flagged), 'paper')} with a theme, from "
            f"{counted(len(dates), 'year')}."
        )
        return empty_chart(_TITLE, reason, data)
    shown = dict(list(grid.items())[:MOST_ROWS])
    labels = [shorten(scope.theme_label(theme), _WIDEST_LABEL) for theme in shown]
    left = LEFT + max(width_of(label) for label in (*labels, "Papers")) + 4
    sizes = next(iter(shown.values()))
    years = _years_that_fit(sizes, RIGHT - left)
    notes = [*_notes(sizes, years), *cut_note(len(grid))]
    sheet = Sheet(scope, _HEAD + _ROW * len(shown) + 2, notes)
    _draw_head(sheet, {year: sizes[year] for year in years}, left)
    _draw_cells(sheet, shown, labels, years, left)
    caveat = "Raters and checklists differ between years too, so a change need not be a trend."
    return Chart(_TITLE, [*notes, caveat, FLAG_CAVEAT, scope.unsorted_note], data, sheet)


def _years_that_fit(sizes: Mapping[str, Share], room: float) -> list[str]:
    """If not all do, those with the most papers."""
    widest = max(width_of(text, SMALL, True) for text in ("0000", *map(_size, sizes.values())))
    fullest = sorted(sizes, key=lambda year: sizes[year].of)[::-1]
    return [year for year in sizes if year in fullest[: int(room / (widest + 2))]]


def _size(share: Share) -> str:
    return f"{share.of:,}{SMALL_MARK * share.small}"


def _notes(sizes: Mapping[str, Share], years: Sequence[str]) -> list[str]:
    notes = ["Each cell is the percentage of that year's papers flagged; darker is higher."]
    notes += small_note(any(sizes[year].small and sizes[year].of for year in years))
    if UNKNOWN in years:
        notes.append(f"{_NO_YEAR}: no date.")
    if hidden := [share.of for year, share in sizes.items() if year not in years]:
        notes.append(f"Not shown: {counted(sum(hidden), 'paper')} of other or unknown years.")
    return notes


def _draw_head(sheet: Sheet, sizes: Mapping[str, Share], left: float) -> None:
    width = (RIGHT - left) / len(sizes)
    sheet.text(LEFT, 5, "Year", size=SMALL, bold=True)
    sheet.text(LEFT, 14, "Papers", size=SMALL, colour=GREY)
    for column, (year, share) in enumerate(sizes.items()):
        x = left + width * (column + 0.5)
        sheet.text(x, 5, _NO_YEAR if year == UNKNOWN else year, "center", size=SMALL, bold=True)
        sheet.text(x, 14, _size(share), "center", size=SMALL, colour=GREY)


def _draw_cells(
    sheet: Sheet, grid: _Grid, labels: Sequence[str], years: Sequence[str], left: float
) -> None:
    width = (RIGHT - left) / len(years)
    for row, (label, shares) in enumerate(zip(labels, grid.values(), strict=True)):
        top = _HEAD + row * _ROW
        sheet.text(LEFT, top + _ROW / 2, label)
        for column, year in enumerate(years):
            share, x = shares[year], left + width * column
            fill, colour = _colours(share.rate or 0)
            sheet.box(x, top, x + width, top + _ROW, fill, WHITE)
            text = percent(share.count, share.of).removesuffix("%")
            sheet.text(x + width / 2, top + _ROW / 2, text, "center", size=SMALL, colour=colour)


def _colours(rate: float) -> tuple[str, str]:
    """The fill, on one scale for every report, and a colour for text that stands out from it."""
    if not rate:
        return STRIPE, GREY
    depth = 0.12 + 0.88 * rate
    return to_hex(colormaps["Blues"](depth)), WHITE if depth > 0.66 else INK
