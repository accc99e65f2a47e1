"""How citations, red flags and checklist answers change with the year of the scanned papers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_paper
from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter, select_papers
from citegraph.answers.findings.categories import answers_by_question
from citegraph.answers.findings.causes import (
    CAUSES,
    YEAR,
    Stratum,
    spell_causes,
    strata_of,
)
from citegraph.answers.findings.themes import countable_themes, unsorted_note, with_known_flags
from citegraph.answers.shares import Share, pooled, share_of
from citegraph.answers.statistics import (
    Q_NOTE,
    Effect,
    exposure_drift,
    is_discovery,
    q_values,
    rounded,
    share_trend,
    significant_digits,
)
from citegraph.answers.wording import (
    filter_note,
    marked_title,
    small_note,
    spell_effect,
    spell_interval,
    spell_q,
    spell_share,
)
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.scans import Credit
from citegraph.model.table import Cell, Column, Table, spell_table
from citegraph.text.english import counted

LEAST_CITERS = 5
"""A work that fewer papers cite is not tested: it could show nothing, and would weaken the rest."""

_DIRECTIONS = {
    "work": ("rising", "fading"),
    "theme": ("rising", "fading"),
    "question": ("improving", "worsening"),
}
_COLUMNS = (
    *("kind", "subject", "label", "direction", "count", "total"),
    *("first_year", "first_count", "first_total", "last_year", "last_count", "last_total"),
    *("slope", "low", "high", "q"),
)
_Cell = tuple[Stratum, int]
_YEAR_COLUMNS = ("year", "count", "total", "share", "low", "high", "small", "subject", "slope", "p")
# Scans of different versions and raters judge and choose differently, which is no trend.
_ALIKE_IN = [name for name in CAUSES if name != YEAR]
_ALIKE = f"among papers of one {spell_causes(_ALIKE_IN)}"
_NO_TREND = f"No trend can be tested: that needs two years {_ALIKE}."
_CITING_ALIKE = "allowing for the length of reference lists"


class Trend(NamedTuple):
    """The share of each year's papers that cite a work, have a theme or pass a question."""

    kind: str
    subject: str
    label: str
    years: Mapping[int, Share]
    slope: Effect
    q: float | None = None

    @property
    def direction(self) -> str:
        """Empty unless the change is beyond chance."""
        return _DIRECTIONS[self.kind][self.slope.size < 0] if is_discovery(self.q) else ""

    def spell_year(self, year: int) -> str:
        return f"{year}: {spell_share(self.years[year])}"


_WORDING: list[Column[Trend]] = [
    Column("kind", lambda trend: trend.kind),
    Column("subject", lambda trend: trend.label),
    Column("trend", lambda trend: trend.direction),
    Column("from", lambda trend: trend.spell_year(min(trend.years))),
    Column("to", lambda trend: trend.spell_year(max(trend.years))),
    Column("points a year", lambda trend: spell_effect(trend.slope)),
    Column("q", lambda trend: spell_q(trend.q)),
]


class Trends(NamedTuple):
    """Every trend that could be tested, by kind and then the clearest first."""

    rows: Sequence[Trend]
    notes: Sequence[str]


class CitingYears:
    """Who cites each work, among the papers that have a year and list references."""

    def __init__(self, corpus: Corpus, where: WorkFilter = EVERYTHING) -> None:
        papers = select_papers(corpus, where)
        citing = {citation.citing for citation in corpus.citations}
        self._year_of = _years_of(corpus, filter(citing.__contains__, papers))
        self._cell_of = _cells_of(corpus, self._year_of)
        self._papers = Counter(self._year_of.values())
        self._papers_in = Counter(self._cell_of.values())
        self._references_in: Counter[_Cell] = Counter()
        self._citing: dict[str, list[str]] = {}
        self.left_out = len(papers) - len(self._year_of)
        for citation in Selection(corpus, where).measures.citations:
            if cell := self._cell_of.get(citation.citing):
                self._references_in[cell] += 1
                self._citing.setdefault(citation.cited, []).append(citation.citing)
        self.citers = {
            work: Counter(map(self._year_of.__getitem__, own)) for work, own in self._citing.items()
        }
        self._squares = sum(len(own) ** 2 for own in self._citing.values())

    def first_year(self, work: Work) -> int | None:
        """The work's year or, if that is unknown, the first in which it is cited."""
        return work.year or min(self.citers.get(work.key, ()), default=None)

    def shares(self, work: Work) -> dict[int, Share]:
        """For the years in which the work existed. It cannot cite itself."""
        first, citers = self.first_year(work), self.citers.get(work.key, Counter())
        could = self._papers - Counter([self._year_of.get(work.key, 0)])
        return {y: Share(citers[y], could[y]) for y in sorted(could) if first and y >= first}

    def full_years(self, work: Work) -> dict[int, Share]:
        """A work exists for only some months of its first year, so it would seem to rise."""
        first = self.first_year(work)
        return {year: share for year, share in self.shares(work).items() if year != first}

    def slope(self, work: Work) -> Effect | None:
        """The trend over the full years, among papers that are alike.

        A longer list may name a work more often, in proportion to its other references. So only
        the part of a trend that the lists' lengths could not explain is tested.
        """
        tested = self.full_years(work)
        citers = Counter(self._cell_of[key] for key in self._citing.get(work.key, ()))
        strata: dict[Stratum, dict[int, Share]] = {}
        for cell, papers in self._papers_in.items():
            could = papers - (cell == self._cell_of.get(work.key))
            if could and cell[1] in tested:
                strata.setdefault(cell[0], {})[cell[1]] = Share(citers[cell], could)
        drift = sum(
            exposure_drift(own, {y: self._references_in[kind, y] - own[y].count for y in own})
            for kind, own in strata.items()
        )
        return share_trend(list(strata.values()), drift * self._room_to_grow(citers.total()))

    def _room_to_grow(self, citers: int) -> float:
        """Works that most lists have cannot fill a longer one, so the others gain the more."""
        papers, others = len(self._year_of), self._references_in.total() - citers
        taken = (self._squares - citers**2) / (papers * others) if others else 1
        return max((1 - citers / papers) / (1 - taken), 1) if taken < 1 else 1


def work_trend_table(corpus: Corpus, work: Work, where: WorkFilter = EVERYTHING) -> Table:
    years = CitingYears(corpus, where)
    shares = years.shares(work)
    notes = [why] if (why := why_no_paper(corpus, where)) else list(_work_notes(years, work))
    notes += filter_note(where.describe())
    return _years_table(work.key, shares, years.slope(work), notes, "papers that cite it")


def subject_trend_table(corpus: Corpus, name: str, where: WorkFilter = EVERYTHING) -> Table | None:
    """The years of the theme or checklist question with exactly this id; None if there is none."""
    name = name.strip()
    is_theme = any(theme.id == name for theme in countable_themes(corpus))
    if name in corpus.topics and not is_theme:
        raise UsageError(f"'{name}' is a topic. For its trends, use `trend --topic {name}`.")
    if not (is_theme or re.fullmatch(r"[\w.]+_\w+", name)):
        return None
    year_of = _years_of(corpus, select_papers(corpus, where))
    outcomes: Mapping[str, Credit]
    if is_theme:
        outcomes = _flagged(corpus, name, with_known_flags(corpus, year_of))
    elif not (outcomes := answers_by_question(corpus, year_of).get(name, {})):
        return None
    shares = {
        year: share_of([outcome for key, outcome in outcomes.items() if year_of[key] == year])
        for year in sorted({year_of[key] for key in outcomes})
    }
    cell_of = _cells_of(corpus, year_of)
    slope = share_trend(_by_stratum(cell_of, outcomes))
    kind, heading = ("theme", "papers flagged") if is_theme else ("question", "papers that pass")
    notes = [
        why_no_paper(corpus, where)
        or f"The {kind} {name}, among the included papers of each year.",
        _describe_slope(_ALIKE.capitalize(), kind, slope) if slope else _NO_TREND,
        *([unsorted_note(corpus, year_of)] if is_theme else []),
        *small_note(any(share.small for share in shares.values())),
        *filter_note(where.describe()),
    ]
    return _years_table(name, shares, slope, notes, heading)


def _years_table(
    subject: str,
    shares: Mapping[int, Share],
    slope: Effect | None,
    notes: Sequence[str],
    heading: str,
) -> Table:
    """`heading` says what the shares count."""
    wording: list[Column[int]] = [
        Column("year"),
        Column(heading, lambda year: spell_share(shares[year])),
        Column("95% interval", lambda year: spell_interval(shares[year].interval)),
    ]
    test = (rounded(slope.size), significant_digits(slope.p or 0)) if slope else (None, None)
    rows = [
        (year, s.credit, s.of, s.rate, *(s.interval or (None, None)), s.small, subject, *test)
        for year, s in shares.items()
    ]
    return Table(_YEAR_COLUMNS, rows, notes, spell_table(wording, shares, notes))


def _describe_slope(scope: str, kind: str, slope: Effect) -> str:
    word = _DIRECTIONS[kind][slope.size < 0] if is_discovery(slope.p) else "within chance"
    return (
        f"{scope}, the share changes by {spell_effect(slope)} points a year: {word} "
        f"(p {spell_q(slope.p)})."
    )


def _work_notes(years: CitingYears, work: Work) -> Iterator[str]:
    yield f"{marked_title(work)} ({work.key}), among the included papers of each year."
    yield from describe_trend(years, work)
    yield from small_note(any(share.small for share in years.shares(work).values()))


def describe_trend(years: CitingYears, work: Work) -> Iterator[str]:
    """Whether a work's share of citing papers changes beyond chance, and what is left out."""
    first, shares = years.first_year(work), years.shares(work)
    if not shares:
        yield "No paper that lists references is known to be from a year in which it existed."
    elif not work.year:
        yield f"Its year is unknown, so the count starts in {first}, when it is first cited."
    if early := sum(n for y, n in years.citers.get(work.key, {}).items() if first and y < first):
        yield f"Left out: {counted(early, 'citation')} from before {first}, the year of the work."
    if slope := years.slope(work):
        yield _describe_slope(f"After {first}, {_ALIKE}, and {_CITING_ALIKE}", "work", slope)
    elif shares:
        yield f"A trend needs two years after {first}, {_ALIKE}."
    yield from _left_out_note(years)


def _left_out_note(years: CitingYears) -> Iterator[str]:
    if years.left_out:
        papers = counted(years.left_out, "paper")
        yield f"Citations are counted without {papers} with no year or no references."


def find_trends(corpus: Corpus, where: WorkFilter = EVERYTHING) -> Trends:
    """Works, themes and questions are three families of tests, each with its own q-values."""
    if why := why_no_paper(corpus, where):
        return Trends([], [why])
    year_of = _years_of(corpus, select_papers(corpus, where))
    cell_of = _cells_of(corpus, year_of)
    citing = CitingYears(corpus, where)
    works = (
        Trend("work", work.key, marked_title(work), citing.full_years(work), slope)
        for work in (corpus.works[key] for key in sorted(citing.citers))
        if citing.citers[work.key].total() >= LEAST_CITERS and (slope := citing.slope(work))
    )
    known = with_known_flags(corpus, year_of)
    themes = (
        _trend("theme", theme.id, theme.label, _by_stratum(cell_of, flagged))
        for theme in countable_themes(corpus)
        if any((flagged := _flagged(corpus, theme.id, known)).values())
    )
    questions = (
        _trend("question", name, name, _by_stratum(cell_of, own))
        for name, own in answers_by_question(corpus, year_of).items()
    )
    rows = [trend for family in (works, themes, questions) for trend in _adjusted(family)]
    notes = [*_summary(rows), *_left_out_note(citing), unsorted_note(corpus, year_of)]
    return Trends(rows, [*notes, *filter_note(where.describe())])


def trends_table(found: Trends) -> Table:
    """People are given only the trends beyond chance."""
    shown = [trend for trend in found.rows if trend.direction]
    notes = [
        *found.notes,
        *(["--format csv lists every test."] if found.rows else []),
        *small_note(any(t.years[end(t.years)].small for t in shown for end in (min, max))),
    ]
    worded = spell_table(_WORDING, shown, notes)
    return Table(_COLUMNS, map(_cells, found.rows), found.notes, worded)


def _years_of(corpus: Corpus, papers: Iterable[str]) -> dict[str, int]:
    return {key: year for key in papers if (year := corpus.works[key].year)}


def _cells_of(corpus: Corpus, year_of: Mapping[str, int]) -> dict[str, _Cell]:
    return {key: (own, year_of[key]) for key, own in strata_of(corpus, year_of, _ALIKE_IN).items()}


def _flagged(corpus: Corpus, theme: str, papers: Iterable[str]) -> dict[str, bool]:
    return {key: theme in corpus.papers[key].themes for key in papers}


def _by_stratum(
    cell_of: Mapping[str, _Cell], outcomes: Mapping[str, Credit]
) -> list[dict[int, Share]]:
    cells: dict[_Cell, list[Credit]] = {}
    for key, outcome in outcomes.items():
        cells.setdefault(cell_of[key], []).append(outcome)
    strata: dict[Stratum, dict[int, Share]] = {}
    for (stratum, year), own in cells.items():
        strata.setdefault(stratum, {})[year] = share_of(own)
    return [years for years in strata.values() if len(years) > 1]


def _trend(
    kind: str, subject: str, label: str, strata: Sequence[Mapping[int, Share]]
) -> Trend | None:
    slope = share_trend(strata)
    if slope is None:
        return None
    shares = {
        year: pooled(years[year] for years in strata if year in years)
        for year in sorted({year for years in strata for year in years})
    }
    return Trend(kind, subject, label, shares, slope)


def _adjusted(family: Iterable[Trend | None]) -> list[Trend]:
    trends = sorted(filter(None, family), key=lambda trend: round(trend.slope.p or 0, 12))
    adjusted = q_values([trend.slope.p for trend in trends])
    return [trend._replace(q=q) for trend, q in zip(trends, adjusted, strict=True)]


def _cells(trend: Trend) -> Sequence[Cell]:
    years = trend.years
    ends = [(year, years[year].credit, years[year].of) for year in (min(years), max(years))]
    return (
        *(trend.kind, trend.subject, trend.label, trend.direction),
        *(pooled(years.values()).credit, pooled(years.values()).of),
        *(*ends[0], *ends[1], *trend.slope.cells, trend.q),
    )


def _summary(rows: Sequence[Trend]) -> Iterator[str]:
    if not rows:
        yield _NO_TREND
        return
    tested = Counter(trend.kind for trend in rows)
    found = Counter(trend.kind for trend in rows if trend.direction)
    parts = (f"{found[kind]:,} of {counted(tested[kind], kind)}" for kind in _DIRECTIONS)
    yield f"Changing beyond chance: {', '.join(parts)}. {Q_NOTE}"
    yield (
        f"A work is tested if {LEAST_CITERS} papers cite it, from the year after it appeared, "
        f"{_CITING_ALIKE}. Every test is {_ALIKE}. So a slope need not fit "
        "the first and last year. A trend may also come from which papers were included."
    )
