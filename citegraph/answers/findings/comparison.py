"""A group of scanned papers, set against the rest on every theme and question, and on soundness."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from citegraph.answers.choosing import traits
from citegraph.answers.choosing.empty_filters import why_no_paper
from citegraph.answers.choosing.filters import (
    WorkFilter,
    select_papers,
    theme_family,
    undecided_papers,
)
from citegraph.answers.findings.categories import answers_by_question
from citegraph.answers.findings.theme_stats import (
    UNKNOWN,
    countable_themes,
    unsorted_note,
    with_known_flags,
)
from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.statistics import (
    Q_NOTE,
    Effect,
    is_discovery,
    mean_difference,
    q_values,
    rounded,
    share_difference,
)
from citegraph.answers.wording import (
    FLAG_CAVEAT,
    SMALL_MARK,
    percent,
    spell_effect,
    spell_q,
    spell_share,
)
from citegraph.errors import CitegraphError, UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.table import Cell, Table
from citegraph.text.english import counted

STRATA: dict[str, Callable[[Corpus, str], object]] = {
    "year": lambda corpus, key: corpus.works[key].year,
    "scan-version": lambda corpus, key: corpus.outline(key).version,
    "paper-type": lambda corpus, key: corpus.outline(key).paper_type,
}
"""What papers can be matched on, each with the value that a paper has."""

# Two groups differ in year, say, if this share of one would have to change year to match the other.
UNLIKE_SHARE = 0.15
SOUNDNESS = "soundness"

_COLUMNS = (
    *("kind", "subject", "group_count", "group_total", "rest_count", "rest_total"),
    *("difference", "low", "high", "q", "group_value", "rest_value", "beyond_chance", "small"),
)
_FINDINGS_NAMED = 5
_Sides = tuple[list[str], list[str]]


class Difference(NamedTuple):
    """One subject in the group and in the rest. `effect` is None if a side has no paper for it.

    The shares count the papers that have a theme, that pass a question, or that have a soundness
    score. `values` are the two rates, or the two mean scores.
    """

    kind: str
    subject: str
    group: Share
    rest: Share
    values: tuple[float | None, float | None]
    effect: Effect | None
    q: float | None = None

    @property
    def small(self) -> bool:
        if self.kind == SOUNDNESS:
            return min(self.group.count, self.rest.count) < SMALL_SAMPLE
        return self.group.small or self.rest.small

    def spelt(self) -> tuple[str, str, str, str]:
        """The group, the rest, the difference and q, for people."""
        is_share = self.kind != SOUNDNESS
        group, rest = (
            spell_share(share) if is_share else _spell_score(value, share.count)
            for share, value in zip((self.group, self.rest), self.values, strict=True)
        )
        return group, rest, spell_effect(self.effect, in_points=is_share), spell_q(self.q)


class Comparison(NamedTuple):
    """`rows` have soundness first, and then the clearest differences."""

    rows: Sequence[Difference]
    notes: Sequence[str]


def compare_groups(corpus: Corpus, where: WorkFilter, within: Sequence[str] = ()) -> Comparison:
    """With `within`, a paper is compared only with papers that are like it in those `STRATA`."""
    within = list(dict.fromkeys(within))
    group, rest, left_out = _sides(corpus, where)
    strata = _stratify(corpus, (group, rest), within)
    papers = [key for sides in strata for side in sides for key in side]
    rows = [_soundness(corpus, strata)]
    judged = with_known_flags(corpus, papers)
    chosen_by = _themes_in_filter(corpus, where)
    for theme in countable_themes(corpus):
        if theme.id not in chosen_by:
            flagged = {key: theme.id in corpus.papers[key].themes for key in judged}
            rows.append(_shares("theme", theme.id, flagged, strata))
    for question, passed in answers_by_question(corpus, papers).items():
        rows.append(_shares("question", question, passed, strata))
    adjusted = q_values([row.effect.p if row.effect else None for row in rows])
    first, *others = (row._replace(q=q) for row, q in zip(rows, adjusted, strict=True))
    rows = [first, *sorted(others, key=_clearest_first)]
    notes = [
        *_describe_sides(corpus, where, (group, rest), left_out),
        *_describe_strata(within, len(papers), len(group) + len(rest)),
        *_warnings(corpus, (group, rest), within),
        *_describe_findings(rows, bool(chosen_by)),
        f"{FLAG_CAVEAT} {unsorted_note(corpus, papers)}",
    ]
    return Comparison(rows, notes)


def comparison_table(found: Comparison, *, brief: bool = False) -> Table:
    if not brief:
        return Table(_COLUMNS, list(map(_cells, found.rows)), found.notes)
    rows = [
        (row.kind, row.subject, *row.spelt(), "yes" if is_discovery(row.q) else "")
        for row in found.rows
    ]
    columns = ("kind", "subject", "group", "rest", "difference (95%)", "q", "found")
    return Table(columns, rows, found.notes)


def _cells(row: Difference) -> Sequence[Cell]:
    return (
        *(row.kind, row.subject, row.group.count, row.group.of, row.rest.count, row.rest.of),
        *(row.effect.cells if row.effect else (None, None, None)),
        *(row.q, *row.values, None if row.q is None else is_discovery(row.q), row.small),
    )


def _spell_score(mean: float | None, papers: int) -> str:
    mark = SMALL_MARK * (papers < SMALL_SAMPLE)
    return "" if mean is None else f"{mean:+z.2f} (n={papers}){mark}"


def _sides(corpus: Corpus, where: WorkFilter) -> tuple[list[str], list[str], Counter[str]]:
    """The group, the rest, and the papers in neither, counted by the reason."""
    if not where.describe():
        raise UsageError("Name the group with a filter, such as --topic safety or --cites WORK.")
    if where.role and not (where.cites or where.min_citations):
        raise UsageError("--role chooses citations, so it needs --cites or --min-citations.")
    group = select_papers(corpus, where)
    if not group:
        raise CitegraphError(f"there is nothing to compare. {why_no_paper(corpus, where)}")
    unknown = undecided_papers(corpus, where)
    others = sorted(corpus.papers.keys() - set(group))
    rest = [key for key in others if key not in unknown]
    left_out = Counter(unknown[key] for key in others if key in unknown)
    if not rest:
        but = f", apart from {_spell_left_out(left_out)}" if others else ""
        raise CitegraphError(
            f"there is no rest to compare: every scanned paper meets `{where.describe()}`{but}."
        )
    return group, rest, left_out


def _spell_left_out(left_out: Counter[str]) -> str:
    return "; ".join(f"{counted(n, 'paper')} {why}" for why, n in sorted(left_out.items()))


def _stratify(corpus: Corpus, sides: _Sides, within: Sequence[str]) -> list[_Sides]:
    strata: dict[tuple[object, ...], _Sides] = {}
    for number, side in enumerate(sides):
        for key in side:
            values = tuple(STRATA[name](corpus, key) for name in within)
            strata.setdefault(values, ([], []))[number].append(key)
    mixed = [own for own in strata.values() if all(own)]
    if not mixed:
        raise CitegraphError(
            f"no {_spell_strata(within)} has papers of both the group and the rest, so the two "
            "cannot be told apart from it."
        )
    return mixed


def _themes_in_filter(corpus: Corpus, where: WorkFilter) -> set[str]:
    names = where.meant(corpus, traits.THEME)
    return {theme for name in names for theme in theme_family(corpus, str(name))}


def _shares(
    kind: str, subject: str, outcomes: Mapping[str, bool], strata: Sequence[_Sides]
) -> Difference:
    def share(papers: Sequence[str]) -> Share:
        known = [outcomes[key] for key in papers if key in outcomes]
        return Share(sum(known), len(known))

    parts = [(share(group), share(rest)) for group, rest in strata]
    group, rest = (
        Share(sum(part.count for part in side), sum(part.of for part in side))
        for side in zip(*parts, strict=True)
    )
    return Difference(kind, subject, group, rest, (group.rate, rest.rate), share_difference(parts))


def _soundness(corpus: Corpus, strata: Sequence[_Sides]) -> Difference:
    def scores(papers: Sequence[str]) -> list[float]:
        return [score for key in papers if (score := corpus.soundness[key].score) is not None]

    sides = [[key for part in side for key in part] for side in zip(*strata, strict=True)]
    group, rest = (Share(len(scores(side)), len(side)) for side in sides)
    one, other = (rounded(fmean(own)) if (own := scores(side)) else None for side in sides)
    effect = mean_difference([(scores(first), scores(second)) for first, second in strata])
    return Difference(SOUNDNESS, SOUNDNESS, group, rest, (one, other), effect)


def _clearest_first(row: Difference) -> tuple[float, float]:
    if row.effect is None or row.effect.p is None:
        return 2, 0
    return round(row.effect.p, 12), -abs(row.effect.size)


def _describe_sides(
    corpus: Corpus, where: WorkFilter, sides: _Sides, left_out: Counter[str]
) -> Iterator[str]:
    group, rest = sides
    chosen = f"{counted(len(group), 'paper')} ({where.describe()})"
    yield f"The group: {chosen}. The rest: {len(rest):,}."
    for key in where.meant(corpus, traits.CITES):
        cited = corpus.works[str(key)]
        yield f"The cited work is {cited.title} ({cited.key})."
    if left_out:
        yield f"In neither: {_spell_left_out(left_out)}."
    if (fewest := min(len(group), len(rest))) < SMALL_SAMPLE:
        yield f"Small sample: with {counted(fewest, 'paper')} on one side, little can be shown."


def _describe_strata(within: Sequence[str], compared: int, papers: int) -> Iterator[str]:
    if within:
        yield (
            f"Papers are compared only with those of the same {_spell_strata(within)}, which "
            f"{compared:,} of {papers:,} can be. A difference is the weighted mean over those "
            "sets, so it need not equal the gap between the two columns."
        )


def _warnings(corpus: Corpus, sides: _Sides, within: Sequence[str]) -> Iterator[str]:
    for name in (name for name in STRATA if name not in within):
        group, rest = (Counter(STRATA[name](corpus, k) or UNKNOWN for k in side) for side in sides)
        gaps = {v: group[v] / group.total() - rest[v] / rest.total() for v in [*group, *rest]}
        if round(sum(map(abs, gaps.values())) / 2, 9) >= UNLIKE_SHARE:
            value = max(sorted(gaps, key=str), key=lambda v: round(abs(gaps[v]), 9))
            remedy = f"`--within {name}` compares like with like."
            yield (
                f"Warning: the groups differ in {_spell_strata([name])} ({value}: "
                f"{percent(group[value], group.total())} of the group and "
                f"{percent(rest[value], rest.total())} of the rest), which alone could make a "
                f"difference. {remedy if group.keys() & rest.keys() else ''}".rstrip()
            )


def _describe_findings(rows: Sequence[Difference], chosen_by_theme: bool) -> Iterator[str]:
    tested = [row for row in rows if row.q is not None]
    found = [row.subject for row in tested if is_discovery(row.q)]
    named = f" ({', '.join(found)})" if 0 < len(found) <= _FINDINGS_NAMED else ""
    yield (
        f"Found beyond chance: {len(found):,} of {counted(len(tested), 'difference')}{named}. "
        f"Among so many, an interval can leave out 0 by chance. {Q_NOTE} "
        "A difference does not show its cause."
    )
    yield (
        "A theme's row counts the papers flagged with it, and a question's those that pass it, of "
        "those that it applies to. The difference is the group less the rest."
    )
    if chosen_by_theme:
        yield "The theme that chooses the group has no row."
    if any(row.small for row in tested):
        yield f"{SMALL_MARK}Fewer than {SMALL_SAMPLE} papers."


def _spell_strata(names: Sequence[str]) -> str:
    return " and ".join(names).replace("-", " ")
