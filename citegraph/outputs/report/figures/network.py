"""The map of the chosen works: sub-fields on a ring, with their leaders named on the outside."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from citegraph.answers.works.communities import divide_works
from citegraph.answers.works.ranking import Ranked, Ranking, rank_selection, ranking_table
from citegraph.model.table import Table, notes_named
from citegraph.outputs.report.figures.sheet import (
    DISAGREEMENT,
    GREY,
    INK,
    LEADING,
    LEFT,
    RUST,
    SMALL,
    WHITE,
    WIDE,
    Chart,
    Mark,
    Sheet,
    drawable_title,
    empty_chart,
    legend_height,
    shorten,
    width_of,
    wrap,
)
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted

_TITLE = "The network of works"
# These three choose the same sub-fields as the page's map (web/map/subfields.js).
_MOST_SUBFIELDS, _LEADING_WORKS, _LEADERS_WEIGHT = 15, 60, 0.1
_NAMED, _MOST_DOTS, _LINKS_EACH = 3, 16, 2
_BANDS_EACH = 2
_MOST_JOINED_NAMED = 6
_ROW, _HEADING, _LINE, _RADIUS = 66.0, 11.0, 17.5, 26.0
_NEAREST, _FARTHEST = 38.0, 76.0  # from the middle of the sheet to the middle of a sub-field
_LARGEST_DOT, _SMALLEST_DOT = 5.2, 1.1
_HUES = (
    *("#0072b2", "#009e73", "#b8548c", "#5b4fa8", "#8a6d00", "#1593a8"),
    *("#a34700", "#5f7f1f", "#b03a48", "#33547a", "#8c4fb0", "#2d6a5a"),
    *("#7a4b2a", "#2f5fc4", "#8f2f62"),
)
_OTHER_HUE = "#7a7a7a"
_WEAK = Mark("v", INK, WHITE, 3.2)


class _Region(NamedTuple):
    """`works` are in the order of the ranking. `joined` sizes the sub-fields that had no room."""

    name: str
    works: Sequence[Ranked]
    hue: str
    joined: Sequence[tuple[str, int]] = ()


class _Dot(NamedTuple):
    x: float
    y: float
    radius: float


_End = TypeVar("_End", str, int)
_Links = Mapping[tuple[str, str], int]


def network_chart(scope: Scope) -> Chart:
    ranked = rank_selection(scope.selection, scope.measure)
    regions = _regions(scope, ranked)
    data = _data(scope, regions)
    if not ranked:
        return empty_chart(_TITLE, " ".join(notes_named(scope.ranking.notes, "count")), data)
    links = _links(scope, {row.work for region in regions for row in region.works[:_MOST_DOTS]})
    if not links:
        reason = "No two of the leading works are cited together, or cite each other."
        return empty_chart(_TITLE, reason, data)
    sheet, drawn = _draw(scope, _in_ring_order(regions, links), links)
    explanation = [
        f"Each circle is a sub-field with its leading works, {drawn:,} of the "
        f"{counted(len(ranked), 'work')} in all. A dot's area shows how many papers cite the work, "
        "and for a named work that number follows the title. Lines join works that are cited "
        "together or cite each other, and bands add those up between sub-fields. Thicker means "
        "more, and only the strongest are drawn. Distances mean nothing.",
        *_name_joined(regions[-1]),
    ]
    return Chart(_TITLE, explanation, data, sheet)


def _regions(scope: Scope, ranked: Sequence[Ranked]) -> list[_Region]:
    """The sub-fields that hold the leading works come first, and then the large ones."""
    name_of = {k: own.label for own, works in divide_works(scope.selection).items() for k in works}
    members: dict[str, list[Ranked]] = {}
    weights: dict[str, float] = {}
    for place, row in enumerate(ranked):
        if name := name_of.get(row.work):
            members.setdefault(name, []).append(row)
            lead = _LEADERS_WEIGHT / (place + 4) * (place < _LEADING_WORKS)
            weights[name] = weights.get(name, 0) + lead + 1 / len(ranked)
    names = sorted(members, key=lambda name: -weights[name])[:_MOST_SUBFIELDS]
    regions = [_Region(name, members[name], hue) for name, hue in zip(names, _HUES, strict=False)]
    if rest := [row for row in ranked if name_of.get(row.work) not in names]:
        joined = [(name, len(own)) for name, own in members.items() if name not in names]
        joined.sort(key=lambda own: -own[1])
        label = "Other works" if name_of else "No sub-field"
        regions.append(_Region(label, rest, _OTHER_HUE, joined))
    return regions


def _name_joined(region: _Region) -> Iterator[str]:
    named = [f"{name} ({size:,})" for name, size in region.joined[:_MOST_JOINED_NAMED]]
    if more := len(region.joined) - len(named):
        named.append(f"{more:,} more")
    if named:
        yield f"{region.name} include the sub-fields that had no room: {'; '.join(named)}."


def _data(scope: Scope, regions: Sequence[_Region]) -> Table:
    shown = [(region, row) for region in regions for row in region.works[:_MOST_DOTS]]
    table = ranking_table(scope.corpus, Ranking(scope.measure, [r for _, r in shown], len(shown)))
    rows = [
        (region.name, len(region.works), *cells)
        for (region, _), cells in zip(shown, table.rows, strict=True)
    ]
    return Table(("subfield", "subfield_works", *table.columns), rows)


def _links(scope: Scope, works: set[str]) -> _Links:
    """For two works, the papers that cite both, and one more if either cites the other."""
    lists: dict[str, list[str]] = {}
    for citation in scope.selection.measures.citations:
        if citation.cited in works:
            lists.setdefault(citation.citing, []).append(citation.cited)
    links = Counter(pair for own in lists.values() for pair in combinations(sorted(own), 2))
    for paper in sorted(works & lists.keys()):
        links.update((min(paper, cited), max(paper, cited)) for cited in lists[paper])
    return links


def _split_links(
    regions: Sequence[_Region], links: _Links
) -> tuple[_Links, Counter[tuple[int, int]]]:
    """The links within a sub-field, and the sum of those between each two."""
    place = {row.work: n for n, region in enumerate(regions) for row in region.works[:_MOST_DOTS]}
    within = {}
    between: Counter[tuple[int, int]] = Counter()
    for pair, weight in links.items():
        first, second = sorted(place[work] for work in pair)
        if first == second:
            within[pair] = weight
        else:
            between[first, second] += weight
    return within, between


def _in_ring_order(regions: Sequence[_Region], links: _Links) -> list[_Region]:
    """Each sub-field is followed by the one that it is most linked with, for short lines."""
    _, between = _split_links(regions, links)
    order = [0]
    while rest := [n for n in range(len(regions)) if n not in order]:
        ties = {n: between[min(order[-1], n), max(order[-1], n)] for n in rest}
        order.append(max(rest, key=lambda n: (regions[n].hue != _OTHER_HUE, ties[n])))
    return [regions[n] for n in order]


def _draw(scope: Scope, regions: Sequence[_Region], links: _Links) -> tuple[Sheet, int]:
    rows = math.ceil(len(regions) / 2)
    most = max(row.cited_by for region in regions for row in region.works) or 1
    centres = list(_centres(len(regions), rows))
    dots = {
        work: dot
        for region, centre in zip(regions, centres, strict=True)
        for work, dot in _place_dots(region, centre, most)
    }
    judged = {work: own for work in dots if (own := scope.corpus.soundness.get(work))}
    marked = {
        (_WEAK, "Weak on the checklist"): [work for work in judged if judged[work].weak],
        DISAGREEMENT: [work for work in judged if judged[work].weak and judged[work].disputed],
    }
    legend = [entry for entry, works in marked.items() if works]
    top = legend_height(legend) + 2
    dots = {work: dot._replace(y=dot.y + top) for work, dot in dots.items()}
    total = sum(len(region.works) for region in regions)
    notes = [
        f"Each sub-field's leading works: {len(dots):,} of {total:,} in all. Dot area and the "
        "number after a title show the citing papers. Lines and bands join works that are cited "
        "together, or cite each other."
    ]
    sheet = Sheet(scope, top + rows * _ROW, notes, WIDE)
    sheet.legend(legend)
    for region, (x, y) in zip(regions, centres, strict=True):
        _draw_region(sheet, scope, region, (x, y + top), dots)
    within, between = _split_links(regions, links)
    for (one, other), strength in _strongest(within, _LINKS_EACH):
        (x, y, _), (far_x, far_y, _) = dots[one], dots[other]
        sheet.curve([(x, y), (x, y), (far_x, far_y), (far_x, far_y)], 0.2 + strength, 0.45)
    for ends, strength in _strongest(between, _BANDS_EACH):
        _draw_band(sheet, [(centres[end][0], centres[end][1] + top) for end in ends], strength)
    for (mark, _), works in marked.items():
        for work in works:
            sheet.mark(dots[work].x, dots[work].y, mark)
    return sheet, len(dots)


def _centres(count: int, rows: int) -> Iterator[tuple[float, float]]:
    """Down the left of an oval, and up its right."""
    for number in range(count):
        on_left = number < rows
        row = number if on_left else count - 1 - number + (2 * rows - count) / 2
        bulge = math.sin(math.pi * (row + 0.5) / rows)
        reach = _NEAREST + (_FARTHEST - _NEAREST) * bulge
        yield WIDE / 2 + (-reach if on_left else reach), row * _ROW + _HEADING + _RADIUS


def _place_dots(
    region: _Region, centre: tuple[float, float], most: int
) -> Iterator[tuple[str, _Dot]]:
    """Named works stand beside their titles. The others fill the circle along a spiral."""
    x, y = centre
    outward = math.copysign(1, x - WIDE / 2)
    spiral = [
        (x + reach * math.cos(step * 2.39996), y + reach * math.sin(step * 2.39996))
        for step in range(150)
        for reach in [(_RADIUS - 3) * math.sqrt(step / 150)]
    ]
    placed: list[_Dot] = []
    for number, row in enumerate(region.works[:_MOST_DOTS]):
        radius = max(_LARGEST_DOT * math.sqrt(row.cited_by / most), _SMALLEST_DOT)
        if number < _NAMED:
            drop = (number - 1) * _LINE
            along = math.sqrt((_RADIUS - _LARGEST_DOT - 1) ** 2 - drop**2)
            dot = _Dot(x + outward * along, y + drop, radius)
        else:
            inside = (p for p in spiral if math.dist(p, centre) + radius < _RADIUS - 1.5)
            gaps = {p: min(math.dist(p, d[:2]) - d.radius for d in placed) for p in inside}
            dot = _Dot(*max(gaps, key=gaps.__getitem__), radius)
        placed.append(dot)
        yield row.work, dot


def _draw_region(
    sheet: Sheet,
    scope: Scope,
    region: _Region,
    centre: tuple[float, float],
    dots: Mapping[str, _Dot],
) -> None:
    x, y = centre
    sheet.disc(x, y, _RADIUS, region.hue, alpha=0.11, layer=-1)
    for row in region.works[:_MOST_DOTS]:
        sheet.disc(*dots[row.work], region.hue, layer=2)
    on_left = x < WIDE / 2
    edge = x + (-_RADIUS - 2 if on_left else _RADIUS + 2)
    align, room = ("right", edge - LEFT) if on_left else ("left", WIDE - LEFT - edge)

    size = f": {counted(len(region.works), 'work')}"
    inner = x + (_RADIUS / 2 if on_left else -_RADIUS / 2)
    name = shorten(region.name, room + abs(inner - edge) - width_of(size, bold=True), bold=True)
    sheet.text(inner, y - _RADIUS - 5, name + size, align, colour=region.hue, bold=True)
    for row in region.works[:_NAMED]:
        work, dot, count = scope.corpus.works[row.work], dots[row.work], f" ({row.cited_by:,})"
        lines = wrap(drawable_title(work), room - width_of(count, SMALL) - 1, 2, SMALL)
        lines[-1] += count
        first = dot.y - (len(lines) - 1) * SMALL * LEADING / 2
        sheet.lines(
            edge, first, lines, align, size=SMALL, colour=RUST if work.is_retracted else INK
        )
        sheet.rule([dot.x, edge + (1 if on_left else -1)], [dot.y, dot.y], GREY, 0.3)


def _strongest(
    links: Mapping[tuple[_End, _End], int], each: int
) -> Iterator[tuple[tuple[_End, _End], float]]:
    """Enough links to give every end its strongest few, each as a share of the strongest of all."""
    ordered = sorted(links, key=lambda pair: (-links[pair], pair))
    drawn: Counter[_End] = Counter()
    for pair in ordered:
        if min(drawn[end] for end in pair) < each:
            drawn.update(pair)
            yield pair, links[pair] / links[ordered[0]]


def _draw_band(sheet: Sheet, centres: Sequence[tuple[float, float]], strength: float) -> None:
    """From the inner edge of one circle to that of another, clear of those in between."""
    (x, y), (far_x, far_y) = ((x - math.copysign(_RADIUS, x - WIDE / 2), y) for x, y in centres)
    same_side = (x < WIDE / 2) == (far_x < WIDE / 2)
    nearest = min(x, far_x, key=lambda own: abs(own - WIDE / 2))
    bend = math.copysign(8 + abs(far_y - y) / 9, WIDE / 2 - x)
    turn = nearest + bend if same_side else WIDE / 2
    sheet.curve([(x, y), (turn, y), (turn, far_y), (far_x, far_y)], 0.3 + 5 * strength, 0.3)
