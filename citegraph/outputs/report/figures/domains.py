"""The two figures that risk-of-bias reviews print: traffic lights, and summary bars."""

from collections import Counter
from collections.abc import Sequence

from citegraph.answers.findings.domains import (
    MOST_DOMAINS,
    OVERALL,
    DomainResults,
    Result,
    domain_name,
    domain_results,
)
from citegraph.answers.findings.themes import with_answers
from citegraph.model.identity import Work
from citegraph.model.table import Table
from citegraph.outputs.report import wording
from citegraph.outputs.report.figures.sheet import (
    AXIS_ROOM,
    DISPUTED_NOTE,
    DISPUTED_SIGN,
    GREY,
    INK,
    LEADING,
    LEFT,
    PALE_GREY,
    RIGHT,
    RUST,
    SMALL,
    WHITE,
    WIDTH,
    Chart,
    Legend,
    Mark,
    Sheet,
    drawable_title,
    empty_chart,
    is_disputed,
    legend_height,
    shorten,
    width_of,
)
from citegraph.outputs.report.scope import Scope
from citegraph.text.english import counted
from citegraph.text.names import byline

# Okabe and Ito's green and yellow. The shapes differ too, for grey print.
_GREEN, _YELLOW = "#009e73", "#f0e442"
_MARKS = {
    Result.PASS: Mark("o", _GREEN, _GREEN, 5.6),
    Result.PARTIAL: Mark("^", GREY, _YELLOW, 5.6),
    Result.FAIL: Mark("X", RUST, RUST, 5.6),
    Result.NOT_APPLICABLE: Mark("o", GREY, WHITE, 3.0),
    Result.UNKNOWN: Mark("s", PALE_GREY, PALE_GREY, 3.6),
}
_RISKS = ("Low risk", "Some concerns, moderate or unclear", "High, serious or critical risk")
_ANSWERS = ("Passes", "Passes in part", "Fails")
_OTHERS = ("Does not apply", "No information")
_MOST_PAPERS = 40
_ROW, _BAR_ROW, _WIDEST_CELL, _WIDEST_LABEL = 9.5, 12.0, 16.0, 100.0
_NARROWEST_LABEL = 62.0
_NO_CHECKLIST = "has a checklist"


def traffic_light_chart(scope: Scope) -> Chart:
    found = domain_results(scope.corpus, scope.papers)
    title = f"{'Risk of bias' if found.of_bias else 'Checklist results'} by paper"
    works = [scope.corpus.works[key] for key in found.results]
    data = Table(
        ("work", "title", "category", "question", "result"),
        (
            (work.key, work.title, *domain, result.value)
            for work in works
            for domain, result in zip(found.domains, found.results[work.key], strict=True)
        ),
    )
    if not works:
        return empty_chart(title, wording.why_none(scope, _NO_CHECKLIST), data)
    shown = works[:_MOST_PAPERS]
    papers = counted(len(works), "appraised paper")
    cut = f"The {len(shown)} most cited of {papers}." if shown != works else f"{papers}."
    notes = [cut, *_notes(scope, found)]
    notes += [DISPUTED_NOTE] * any(is_disputed(scope, work.key) for work in shown)
    return Chart(title, notes, data, _draw_lights(scope, found, shown, notes))


def summary_bars_chart(scope: Scope) -> Chart:
    found = domain_results(scope.corpus, scope.papers)
    title = f"{'Risk of bias' if found.of_bias else 'Checklist results'} by domain"
    counts = [Counter(column) for column in zip(*found.results.values(), strict=True)]
    data = Table(
        ("category", "question", *(result.value for result in Result)),
        (
            (*domain, *(own[result] for result in Result))
            for domain, own in zip(found.domains, counts, strict=True)
        ),
    )
    if not counts:
        return empty_chart(title, wording.why_none(scope, _NO_CHECKLIST), data)
    papers = counted(len(found.results), "appraised paper")
    notes = [f"{papers}, unweighted.", *_notes(scope, found)]
    return Chart(title, notes, data, _draw_bars(scope, found, counts, notes))


def _notes(scope: Scope, found: DomainResults) -> list[str]:
    notes = ["A category passes, or fails, if all its answers do."] * found.has_categories
    if unread := set(with_answers(scope.corpus, scope.papers)) - set(found.results):
        notes.append(f"Left out, with too many unread answers: {counted(len(unread), 'paper')}.")
    if found.total > MOST_DOMAINS:
        notes.append(f"The {MOST_DOMAINS} most answered of {found.total:,} domains.")
    if OVERALL in found.domains:
        notes.append("The overall judgement (All) is the raters' own, and is not counted.")
    return [*notes, "Where raters differ and nothing settles it, one rating is shown."]


def _legend(found: DomainResults) -> Legend:
    used = {result for own in found.results.values() for result in own}
    labels = (*(_RISKS if found.of_bias else _ANSWERS), *_OTHERS)
    return [(_MARKS[r], label) for r, label in zip(Result, labels, strict=True) if r in used]


def _labels(works: Sequence[Work]) -> list[str]:
    """The first author and year, where those tell a paper from the others."""
    short = [
        f"{names[0].family} {work.year}"
        if (names := byline(work.authors[:1]).names) and work.year and not work.retraction
        else ""
        for work in works
    ]
    return [
        label if label and short.count(label) == 1 else drawable_title(work)
        for label, work in zip(short, works, strict=True)
    ]


def _draw_lights(
    scope: Scope, found: DomainResults, works: Sequence[Work], notes: Sequence[str]
) -> Sheet:
    legend = _legend(found)
    names = [domain_name(domain) for domain in found.domains if domain != OVERALL]
    headings = [str(number) for number in range(1, len(names) + 1)]
    # Domains that are only numbered, as D1 is, need no key.
    key = [] if all(len(name) <= 3 for name in names) else list(zip(headings, names, strict=True))
    headings = [*(headings if key else names), *["All"] * (OVERALL in found.domains)]
    cell = min(_WIDEST_CELL, (RIGHT - _NARROWEST_LABEL) / len(headings))
    room = RIGHT - cell * len(headings) - 5 - width_of(DISPUTED_SIGN, SMALL)
    labels = [
        shorten(label, room, SMALL) + DISPUTED_SIGN * is_disputed(scope, work.key)
        for label, work in zip(_labels(works), works, strict=True)
    ]
    left = LEFT + max(width_of(label, SMALL) for label in labels) + 3
    cell = min(2 * _WIDEST_CELL, (RIGHT - left) / len(headings))
    top = legend_height(legend) + _ROW + 2
    bottom = top + _ROW * len(works) + 7
    key_lines = -(-len(key) // 2)
    sheet = Sheet(scope, bottom + key_lines * SMALL * LEADING, notes)
    sheet.legend(legend)
    middles = [left + cell * (place + 0.5) for place in range(len(headings))]
    for x, heading in zip(middles, headings, strict=True):
        sheet.text(x, top - _ROW / 2, heading, "center", size=SMALL)
    for number, (label, work) in enumerate(zip(labels, works, strict=True)):
        y = top + _ROW * (number + 0.5)
        sheet.stripe(number, y, _ROW)
        sheet.text(LEFT, y, label, size=SMALL)
        for x, result in zip(middles, found.results[work.key], strict=True):
            sheet.mark(x, y, _MARKS[result])
    for place, (heading, name) in enumerate(key):
        column, line = divmod(place, key_lines)
        text = shorten(f"{heading}: {name}", WIDTH / 2 - 5, SMALL)
        sheet.text(LEFT + column * WIDTH / 2, bottom + line * SMALL * LEADING, text, size=SMALL)
    return sheet


def _draw_bars(
    scope: Scope, found: DomainResults, counts: Sequence[Counter[Result]], notes: Sequence[str]
) -> Sheet:
    legend = [(Mark("s", GREY, mark.fill, 5.0), label) for mark, label in _legend(found)]
    top = legend_height(legend) + 2
    bottom = top + _BAR_ROW * len(counts)
    sheet = Sheet(scope, bottom + AXIS_ROOM, notes)
    sheet.legend(legend)
    labels = [shorten(domain_name(domain), _WIDEST_LABEL) for domain in found.domains]
    axes = sheet.row_axes(LEFT + max(map(width_of, labels)) + 7, top, RIGHT - 7, bottom)
    axes.set(xlim=(0, 100), xticks=range(0, 101, 25), xlabel="Share of papers (%)")
    axes.set_axisbelow(True)
    for number, (label, own) in enumerate(zip(labels, counts, strict=True)):
        y, start = top + _BAR_ROW * (number + 0.5), 0.0
        sheet.text(LEFT, y, label)
        for result in filter(own.__getitem__, Result):
            share, fill = 100 * own[result] / own.total(), _MARKS[result].fill
            axes.barh(y, share, _BAR_ROW - 3.5, start, color=fill, edgecolor=INK, linewidth=0.3)
            start += share
    return sheet
