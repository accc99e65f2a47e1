"""Pairs of themes: how many papers have both, against how many would by chance."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from citegraph.answers.findings.pairs import ThemePair, pairs_table
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE
from citegraph.answers.wording import spell_q
from citegraph.outputs.report.figures.sheet import (
    AXIS_ROOM,
    BLUE,
    GREY,
    LEFT,
    RIGHT,
    SMALL,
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
from citegraph.outputs.report.wording import NO_PAPERS
from citegraph.text.english import counted

_TITLE = "Red-flag themes that go together"
_MOST_PAIRS = 12
_WIDEST_LABEL = 104.0
_ROW = 20.0
_EXPECTED = Mark("|", GREY, GREY, 6)
_OBSERVED = {True: Mark("o", BLUE, BLUE), False: Mark("o", BLUE, WHITE)}
_MEANINGS = {True: "Observed, beyond chance", False: "Observed, may be chance"}


def pairs_chart(scope: Scope) -> Chart:
    data = pairs_table(scope.corpus, scope.work_filter)
    pairs = [pair for pair in scope.pairs if pair.both > 1 and pair.lift > 1][:_MOST_PAIRS]
    if not any(pair.beyond_chance for pair in pairs):
        reason = f"No pair of themes goes together beyond chance, of {len(scope.pairs):,} seen."
        reason = reason if scope.papers else NO_PAPERS
        return empty_chart(_TITLE, reason, data)
    notes = [
        f"{counted(pairs[0].papers, 'paper')} with a list of red flags.",
        f"Beyond chance means q ≤ {FALSE_DISCOVERY_RATE}.",
    ]
    explanation = [
        f"The {counted(len(pairs), 'pair')} least likely by chance, of those in two or more "
        "papers; q is the p-value adjusted for the number of pairs.",
        *data.notes,
    ]
    return Chart(_TITLE, explanation, data, _draw(scope, pairs, notes))


def _draw(scope: Scope, pairs: Sequence[ThemePair], notes: Sequence[str]) -> Sheet:
    verdicts = dict.fromkeys(pair.beyond_chance for pair in pairs)
    legend = [(_EXPECTED, "Expected"), *((_OBSERVED[v], _MEANINGS[v]) for v in verdicts)]
    top = legend_height(legend) + 9
    bottom = top + _ROW * len(pairs)
    sheet = Sheet(scope, bottom + AXIS_ROOM, notes)
    sheet.legend(legend)
    labels = [_label(scope, pair) for pair in pairs]
    left = LEFT + max(width_of(line) for label in labels for line in label) + 7
    axes = sheet.row_axes(left, top, RIGHT - 30, bottom)
    axes.set(xlim=(0, max(pair.both for pair in pairs) * 1.05), xlabel="Papers with both themes")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    beyond = sum(pair.beyond_chance for pair in scope.pairs)
    verdict = f"Beyond chance: {beyond:,} of {counted(len(scope.pairs), 'observed pair')}"
    sheet.text(LEFT, top - 5, verdict, size=SMALL, bold=True)
    sheet.text(RIGHT - 8, top - 5, "q", "center", size=SMALL, bold=True)
    for number, (label, pair) in enumerate(zip(labels, pairs, strict=True)):
        y = top + _ROW * (number + 0.5)
        sheet.stripe(number, y, _ROW)
        sheet.lines(LEFT, y - 4.6, label)
        axes.plot([pair.expected, pair.both], [y, y], color=GREY)
        axes.add_line(_EXPECTED.at([pair.expected], [y]))
        axes.add_line(_OBSERVED[pair.beyond_chance].at([pair.both], [y]))
        sheet.text(RIGHT, y, spell_q(pair.q), "right", size=SMALL, bold=pair.beyond_chance)
    return sheet


def _label(scope: Scope, pair: ThemePair) -> list[str]:
    lines = scope.theme_label(pair.first), f"+ {scope.theme_label(pair.second)}"
    return [shorten(line, _WIDEST_LABEL) for line in lines]
