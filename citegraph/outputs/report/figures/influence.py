"""Influence against soundness, with the works that cannot be placed counted below."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from citegraph.answers.choosing.filters import is_assessed
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.works.lists import influential_but_weak
from citegraph.answers.works.ranking import Ranked, Ranking, rank_selection, ranking_table
from citegraph.graph import is_influential
from citegraph.model.measures import Measure
from citegraph.model.table import Table
from citegraph.outputs.report.figures.sheet import (
    AXIS_ROOM,
    BLUE,
    DISAGREEMENT,
    GREY,
    INK,
    LEFT,
    ORANGE,
    PALE_ORANGE,
    RIGHT,
    RUST,
    SMALL,
    WHITE,
    Chart,
    Mark,
    Sheet,
    drawable_title,
    empty_chart,
    legend_height,
    shorten,
    width_of,
)
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted

_TITLE = "Influence against soundness"
_FEWEST_NAMED, _MOST_NAMED = 5, 10
_MANY_POINTS = 150
_MOST_VECTOR_POINTS = 5000
_LINEAR_UP_TO = 15
_PLOT_LEFT, _PLOT_HEIGHT, _STRIP_HEIGHT, _STRIP_GAP, _KEY_LINE = 35.0, 150.0, 30.0, 17.0, 8.5
_LOW_SCORE = "Influential, with a low score"
_CORNER, _WEAK, _OTHER, _RETRACTED = (
    "Influential but weak",
    "Weak",
    "Not found weak",
    "Retracted or withdrawn",
)
_MARKS = {
    _OTHER: Mark("o", BLUE, BLUE, 3.2),
    _WEAK: Mark("v", RUST, WHITE, 3.6),
    _CORNER: Mark("v", INK, ORANGE, 5),
    _RETRACTED: Mark("X", INK, WHITE, 5.5),
}
_Place = tuple[float, float]
_Places = NDArray[np.float64]

_ROOM = 8.0
_OFFSETS = np.array(
    [
        (reach * np.cos(angle), reach * np.sin(angle))
        for reach in (10, 14, 19, 26, 36)
        for angle in np.radians([30, -30, 150, -150, 70, -70, 110, -110])
    ]
).round(3)


class _Point(NamedTuple):
    work: str
    x: float
    y: float
    kind: str
    disputed: bool


def influence_chart(scope: Scope) -> Chart:
    corpus = scope.corpus
    ranked = rank_selection(scope.selection, Measure.CITED_BY)
    top = [row for row in ranked if is_influential(row.rank, row.cited_by, scope.settings)]
    weak = influential_but_weak(corpus, scope.work_filter)
    data = _data(scope, ranked, len(top))
    points = _points(scope, ranked, {row.work for row in weak.rows})
    if not points:
        reason = f"None of the {counted(len(ranked), 'work')} has a soundness score."
        reason = reason if ranked else "No work meets the filter."
        return empty_chart(_TITLE, reason, data)
    unknown = Counter(row.cited_by for row in ranked if not is_assessed(corpus, row.work))
    unknown_top = sum(not is_assessed(corpus, row.work) for row in top)
    plain = all(point.kind == _OTHER for point in points)
    if plain and len(points) < SMALL_SAMPLE and unknown_top == len(top):
        reason = (
            f"Only {len(points):,} of the {counted(len(ranked), 'work')} could be assessed, and "
            "none of those is influential or weak."
        )
        return empty_chart(_TITLE, reason, data)
    heading = f"Not assessed: {counted(unknown.total(), 'work')}"
    heading += f", including {unknown_top:,} of the top {len(top):,}" if top else ""
    least = top[-1].cited_by if top else scope.settings.influential_citations
    explanation = [
        "Each point is an included paper, moved a little sideways so that ties show. The shaded "
        "corner holds the influential papers with a low score, of which only those low beyond "
        "chance are weak on the checklist. Bars count the works with no soundness score.",
        *weak.notes,
    ]
    return Chart(_TITLE, explanation, data, _draw(scope, points, unknown, heading, least))


def _data(scope: Scope, ranked: Sequence[Ranked], influential: int) -> Table:
    table = ranking_table(scope.corpus, Ranking(Measure.CITED_BY, ranked, len(ranked)))
    rows = [(*row, place < influential) for place, row in enumerate(table.rows)]
    return Table((*table.columns, "influential"), rows)


def _points(scope: Scope, ranked: Sequence[Ranked], corner: set[str]) -> list[_Point]:
    points: list[_Point] = []
    for row in ranked:
        soundness = scope.corpus.soundness.get(row.work)
        if soundness and soundness.score is not None:
            kind = _CORNER if row.work in corner else _WEAK if soundness.weak else _OTHER
            kind = _RETRACTED if scope.corpus.works[row.work].is_retracted else kind
            # Steps of the golden ratio spread evenly, with no random draw.
            nudge = ((0.5 + len(points) * 0.618034) % 1 - 0.5) * 0.5
            place = row.cited_by + nudge, soundness.score
            points.append(_Point(row.work, *place, kind, bool(soundness.disputed)))
    return points


def _draw(
    scope: Scope, points: Sequence[_Point], unknown: Mapping[int, int], heading: str, least: int
) -> Sheet:
    kinds = {point.kind for point in points}
    legend = [(mark, kind) for kind, mark in _MARKS.items() if kind in kinds]
    legend += [DISAGREEMENT] * any(point.disputed for point in points)
    named = _worth_naming(points)
    top = legend_height(legend) + 3
    strip_top = top + _PLOT_HEIGHT + _STRIP_GAP
    key_top = strip_top + _STRIP_HEIGHT + AXIS_ROOM + 4
    sheet = Sheet(scope, key_top + len(named) * _KEY_LINE - 3, _footer(len(points)))
    sheet.legend(legend)
    plot = sheet.axes(_PLOT_LEFT, top, RIGHT - 6, top + _PLOT_HEIGHT)
    strip = sheet.axes(_PLOT_LEFT, strip_top, RIGHT - 6, strip_top + _STRIP_HEIGHT)
    most = max(round(points[0].x), *unknown, least + 1)
    for axes in (plot, strip):
        _scale_citations(axes, most)
    corner_label = _draw_background(plot, scope, points, least)
    _draw_points(plot, points)
    _draw_unknown(strip, unknown)
    sheet.text(_PLOT_LEFT + 2, strip_top - 6, heading, size=SMALL)
    letters = dict(zip(ascii_lowercase, named, strict=False))
    places = {letter: (point.x, point.y) for letter, point in letters.items()}
    letter_points(plot, places, [(point.x, point.y) for point in points], corner_label)
    for line, (letter, point) in enumerate(letters.items()):
        label = shorten(drawable_title(scope.corpus.works[point.work]), RIGHT - LEFT - 8, SMALL)
        sheet.text(LEFT, key_top + line * _KEY_LINE, letter, size=SMALL, bold=True)
        sheet.text(LEFT + 8, key_top + line * _KEY_LINE, label, size=SMALL)
    return sheet


def _worth_naming(points: Sequence[_Point]) -> list[_Point]:
    """The corner and the retracted; if those are few, the most cited too."""
    urgent = [point for point in points if point.kind in (_CORNER, _RETRACTED)][:_MOST_NAMED]
    others = [point for point in points[:_FEWEST_NAMED] if point not in urgent]
    return urgent + others[: max(_FEWEST_NAMED - len(urgent), 0)]


def _footer(assessed: int) -> list[str]:
    return [
        f"Points: {counted(assessed, 'assessed paper')}. Bars: works not assessed, on a log scale.",
        "Soundness 0 is the average paper.",
    ]


def _scale_citations(axes: Axes, most: int) -> None:
    if most <= _LINEAR_UP_TO:
        axes.set_xlim(-0.5, most + 0.5)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.set_xlabel("Citing papers")
        return
    axes.set_xscale("asinh", linear_width=1.5)
    axes.set_xlim(-0.5, most * 1.15)
    steps = (1, 2, 5) if most < 500 else (1,)
    ticks = [0, *(n for power in range(7) for step in steps if (n := step * 10**power) <= most)]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.set_xlabel("Citing papers (compressed scale)")


def _draw_background(axes: Axes, scope: Scope, points: Sequence[_Point], least: int) -> Text:
    """The y axis, the limit of weakness and the corner. Gives the corner's label."""
    limit = scope.settings.weak_below
    low, high = min(limit - 0.05, *(p.y for p in points)), max(0.1, *(p.y for p in points))
    floor = low - (high - low) * 0.14  # leaves the corner's label clear of every point
    axes.set(ylim=(floor, high + (high - low) * 0.08), ylabel="Soundness", xlabel="")
    axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.tick_params(labelbottom=False)
    axes.axhline(0, color=GREY, linewidth=0.4)
    axes.axhline(limit, color=RUST, linewidth=0.5, dashes=(5, 3))
    left, right = least - 0.5, axes.get_xlim()[1]
    axes.add_patch(Rectangle((left, floor), right - left, limit - floor, color=PALE_ORANGE, lw=0))
    axes.plot([left, left], [floor, limit], color=RUST, linewidth=0.5, dashes=(5, 3))
    label = axes.text(0.99, 0.02, _LOW_SCORE, transform=axes.transAxes, ha="right", va="bottom")
    label.set(size=SMALL, color=RUST, bbox={"color": PALE_ORANGE, "pad": 0.5})
    return label


def _draw_points(axes: Axes, points: Sequence[_Point]) -> None:
    for kind, mark in _MARKS.items():
        own = [point for point in points if point.kind == kind]
        line = mark.at([point.x for point in own], [point.y for point in own])
        if len(points) > _MANY_POINTS and kind in (_OTHER, _WEAK):
            line.set(markersize=mark.size * 0.6, markeredgewidth=0.35, alpha=0.55)
        line.set_rasterized(len(own) > _MOST_VECTOR_POINTS)
        axes.add_line(line)
    ring, _ = DISAGREEMENT
    disputed = [point for point in points if point.disputed]
    rings = ring.at([point.x for point in disputed], [point.y for point in disputed])
    if len(points) > _MANY_POINTS:
        rings.set(markersize=ring.size * 0.6, markeredgewidth=0.3)
    rings.set_rasterized(len(disputed) > _MOST_VECTOR_POINTS)
    axes.add_line(rings)


def _draw_unknown(axes: Axes, unknown: Mapping[int, int]) -> None:
    power = max(math.ceil(math.log10(max(unknown.values(), default=1))), 1)
    axes.set(yscale="log", ylim=(10 ** (-power / 5), 10**power))
    axes.set_yticks([1, 10**power], ["1", f"{10**power:,}"])
    axes.minorticks_off()
    width = 6 if axes.get_xlim()[1] < _LINEAR_UP_TO + 1 else 1
    axes.vlines(list(unknown), 0.01, list(unknown.values()), color="#8c8c8c", linewidth=width)


def letter_points(
    axes: Axes, named: Mapping[str, _Place], points: Sequence[_Place], label: Text
) -> None:
    """Give each letter the nearest place that is clear of letters, `label` and, if any is, points.

    `label` is right-aligned in the axes' own coordinates.
    """
    per_pixel = 72 / axes.figure.dpi
    crowd = axes.transData.transform(points) * per_pixel
    low, high = axes.bbox.get_points() * per_pixel
    x, y = axes.transAxes.transform(label.get_position()) * per_pixel
    taken = [(x - along, y + 3) for along in range(0, int(width_of(label.get_text(), SMALL)), 4)]
    for letter, place in named.items():
        own = axes.transData.transform(place) * per_pixel
        options, others = own + _OFFSETS, crowd[(crowd != own).any(axis=1)]
        outside = ((options < low + _ROOM / 2) | (options > high - _ROOM / 2)).any(axis=1)
        blocked = outside + _near(options, np.array(taken), _ROOM)
        best = int(np.lexsort((_near(options, others, _ROOM), blocked))[0])
        taken.append(tuple(options[best]))
        _write(axes, letter, place, _OFFSETS[best])


def _near(options: _Places, others: _Places, distance: float) -> NDArray[np.intp]:
    close = np.abs(options[:, None] - others[None]).max(axis=2) < distance
    return np.asarray(close.sum(axis=1), dtype=np.intp)


def _write(axes: Axes, letter: str, place: _Place, offset: _Places) -> None:
    leader = {"arrowstyle": "-", "linewidth": 0.4, "color": GREY, "shrinkA": 0, "shrinkB": 1.5}
    axes.annotate(
        letter,
        place,
        (offset[0], offset[1]),
        textcoords="offset points",
        horizontalalignment="center",
        verticalalignment="center",
        fontsize=SMALL,
        fontweight="bold",
        bbox={"boxstyle": "circle,pad=0", "facecolor": WHITE, "edgecolor": "none", "alpha": 0.7},
        arrowprops=leader,
        zorder=4,
    )
