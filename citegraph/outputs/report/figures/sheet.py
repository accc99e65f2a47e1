"""The sheet that a figure is drawn on: measured in points from its top left corner."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import bidirectional

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from citegraph.model.identity import Work
from citegraph.model.table import Table
from citegraph.outputs.report.glyphs import with_stand_ins, work_label
from citegraph.outputs.report.scope import Scope

# --------------------------------------------------------------------------------------------------
# Fitting text to a width. Lengths are in points.

NORMAL = 7.0
SMALL = 6.0
LEADING = 1.25

_MOST_CHARACTERS = 600  # more than any label or footer has room for


def _drawable(text: str) -> str:
    return with_stand_ins(text, _can_draw)


def drawable_title(work: Work) -> str:
    return work_label(work, _can_draw)


@lru_cache(maxsize=4096)
def width_of(text: str, size: float = NORMAL, bold: bool = False) -> float:
    font = _font(bold, size)
    return float(text_to_path.get_text_width_height_descent(_drawable(text), font, False)[0])


def wrap(
    text: str, width: float, most_lines: int, size: float = NORMAL, bold: bool = False
) -> list[str]:
    """Break text into lines that fit, and end with an ellipsis if there are too many."""
    rest, lines = _drawable(text[:_MOST_CHARACTERS]), list[str]()
    while rest and len(lines) < most_lines:
        if width_of(rest, size, bold) <= width:
            return [*lines, rest]
        tail = "…" if len(lines) == most_lines - 1 else ""
        end = _most_that_fit(rest, tail, width, size, bold)
        space = rest.rfind(" ", 0, end + 1)
        end = space if space > end * (0.7 if tail else 0.3) else end
        lines.append(rest[:end].rstrip(" ,:;" if tail else " ") + tail)
        rest = rest[end:].lstrip()
    return lines or [""]


def shorten(text: str, width: float, size: float = NORMAL, bold: bool = False) -> str:
    return wrap(text, width, 1, size, bold)[0]


def _most_that_fit(text: str, tail: str, width: float, size: float, bold: bool) -> int:
    def too_wide(end: int) -> bool:
        return width_of(text[:end] + tail, size, bold) > width

    return max(bisect_left(range(len(text)), True, key=too_wide) - 1, 1)


def _can_draw(character: str) -> bool:
    # Before 3.11, matplotlib draws right-to-left scripts backwards and unjoined.
    return ord(character) in _glyphs() and bidirectional(character) not in ("R", "AL", "AN")


@cache
def _glyphs() -> frozenset[int]:
    regular, bold = (get_font(findfont(_font(bold))).get_charmap() for bold in (False, True))
    return frozenset(regular.keys() & bold.keys())


def _font(bold: bool, size: float = NORMAL) -> FontProperties:
    """DejaVu Sans comes with matplotlib, so it is the same on every machine."""
    return FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=size)


# --------------------------------------------------------------------------------------------------
# The sheet that a figure is drawn on: measured in points from its top left corner.

WIDTH_MM, WIDE_MM = 84, 165
WIDTH, WIDE = WIDTH_MM / 25.4 * 72, WIDE_MM / 25.4 * 72
LEFT, RIGHT = 1.5, WIDTH - 1.5
LEGEND_LINE = 10.0
MOST_ROWS = 28
AXIS_ROOM = 26.0
"""The height of an x axis's ticks and label."""

# From the palette of Okabe and Ito. Blue is dark and orange light, so grey print tells them apart.
BLUE, ORANGE, RUST = "#0072b2", "#e69f00", "#a34700"
PALE_BLUE, PALE_ORANGE, STRIPE = "#e3eff7", "#fcefd2", "#f5f5f5"
INK, GREY, PALE_GREY, WHITE = "#1a1a1a", "#595959", "#d4d4d4", "#ffffff"

_FOOTER_LINES = 8


class Mark(NamedTuple):
    """Marks differ in shape or fill, never in colour alone."""

    shape: str
    edge: str
    fill: str
    size: float = 4.0

    def at(self, xs: Sequence[float], ys: Sequence[float]) -> Line2D:
        return Line2D(
            xs,
            ys,
            linestyle="none",
            marker=self.shape,
            markersize=self.size,
            markeredgecolor=self.edge,
            markerfacecolor=self.fill,
            clip_on=False,
            zorder=3,
        )


Legend = Sequence[tuple[Mark, str]]
DISAGREEMENT = Mark("o", INK, "none", 7.5), "Its ratings disagree"


class Sheet:
    """`height` is the room for the picture. The notes and the filter are printed below it."""

    def __init__(
        self, scope: Scope, height: float, notes: Sequence[str], width: float = WIDTH
    ) -> None:
        footer = _footer(" ".join(notes), scope.filter_note, width - 2 * LEFT)
        self._height = height + len(footer) * SMALL * LEADING + 4
        self.figure = Figure(figsize=(width / 72, self._height / 72))
        scale = Affine2D().scale(1 / width, -1 / self._height).translate(0, 1)
        self._points = scale + self.figure.transFigure
        self.lines(LEFT, height + 6, footer, size=SMALL, colour=GREY)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: str = "left",
        *,
        size: float = NORMAL,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of a capital letter."""
        self.figure.text(
            *(x, y + size * 0.36, _drawable(text)),
            transform=self._points,
            horizontalalignment=align,
            fontsize=size,
            color=colour,
            fontweight="bold" if bold else "normal",
        )

    def lines(
        self,
        x: float,
        y: float,
        lines: Sequence[str],
        align: str = "left",
        *,
        size: float = NORMAL,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        for number, line in enumerate(lines):
            self.text(
                x, y + number * size * LEADING, line, align, size=size, colour=colour, bold=bold
            )

    def rule(
        self, xs: Sequence[float], ys: Sequence[float], colour: str = GREY, width: float = 0.5
    ) -> None:
        self.figure.add_artist(Line2D(xs, ys, color=colour, lw=width, transform=self._points))

    def box(
        self, left: float, top: float, right: float, bottom: float, fill: str, edge: str = "none"
    ) -> None:
        shape = Rectangle((left, top), right - left, bottom - top, facecolor=fill, edgecolor=edge)
        shape.set(transform=self._points, zorder=-1)
        self.figure.add_artist(shape)

    def disc(
        self, x: float, y: float, radius: float, fill: str, *, alpha: float = 1, layer: int = 0
    ) -> None:
        shape = Circle((x, y), radius, facecolor=fill, edgecolor=WHITE, lw=0.3, alpha=alpha)
        shape.set(transform=self._points, zorder=layer)
        self.figure.add_artist(shape)

    def curve(self, points: Sequence[tuple[float, float]], width: float, alpha: float) -> None:
        """From the first of four points to the last, bending toward the other two."""
        path = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])
        shape = PathPatch(path, fill=False, edgecolor=GREY, lw=width, alpha=alpha)
        shape.set(transform=self._points, zorder=0)
        self.figure.add_artist(shape)

    def stripe(self, row: int, middle: float, height: float) -> None:
        """Shade every other row, to lead the eye across."""
        if row % 2 == 0:
            self.box(0, middle - height / 2, WIDTH, middle + height / 2, STRIPE)

    def mark(self, x: float, y: float, mark: Mark) -> None:
        line = mark.at([x], [y])
        line.set_transform(self._points)
        self.figure.add_artist(line)

    def legend(self, entries: Legend) -> None:
        for (mark, label), (x, y) in zip(entries, _legend_places(entries), strict=True):
            self.mark(x + 3, y, mark)
            self.text(x + 9, y, label, size=SMALL)

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        width, height = (right - left) / WIDTH, (bottom - top) / self._height
        return self.figure.add_axes((left / WIDTH, 1 - bottom / self._height, width, height))

    def row_axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        """Axes with only an x axis, whose y is that of the sheet."""
        axes = self.axes(left, top, right, bottom)
        axes.set(ylim=(bottom, top), yticks=[])
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        return axes


class Chart(NamedTuple):
    """A figure, what its caption says after the title, and the data that it draws.

    With nothing to show there is no `sheet`, and the explanation says why.
    """

    title: str
    explanation: Sequence[str]
    data: Table
    sheet: Sheet | None


DISPUTED_SIGN = "†"
DISPUTED_NOTE = f"{DISPUTED_SIGN}Its ratings disagree."


def is_disputed(scope: Scope, work: str) -> bool:
    soundness = scope.corpus.soundness.get(work)
    return bool(soundness and soundness.disputed)


def legend_height(entries: Legend) -> float:
    return _legend_places(entries)[-1][1] + LEGEND_LINE * 0.8 if entries else 0


def empty_chart(title: str, reason: str, data: Table) -> Chart:
    return Chart(title, [reason], data, None)


def cut_note(rows: int) -> list[str]:
    return [f"The first {MOST_ROWS} of {rows:,} rows."] if rows > MOST_ROWS else []


def _footer(notes: str, filter_note: str, room: float) -> list[str]:
    *lines, last = wrap(notes, room, _FOOTER_LINES, SMALL)
    if width_of(f"{last} {filter_note}", SMALL) <= room:
        return [*lines, f"{last} {filter_note}"]
    return [*lines, last, *wrap(filter_note, room, _FOOTER_LINES, SMALL)]


def _legend_places(entries: Legend) -> list[tuple[float, float]]:
    places = []
    x, y = LEFT, LEGEND_LINE / 2
    for _, label in entries:
        width = 9 + width_of(label, SMALL)
        if x + width > RIGHT:
            x, y = LEFT, y + LEGEND_LINE
        places.append((x, y))
        x += width + 9
    return places
