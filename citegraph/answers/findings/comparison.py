"""A group of scanned papers, set against the rest on every theme and question, and on soundness."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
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
from citegraph.answers.findings.causes import (
    CAUSES,
    PAPER_TYPE,
    RATER,
    SCAN_VERSION,
    YEAR,
    group_scores,
    soundness_scales,
    spell_causes,
    strata_of,
)
from citegraph.answers.findings.themes import countable_themes, unsorted_note, with_known_flags
from citegraph.answers.shares import SMALL_SAMPLE, Share, pooled, share_of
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
    small_note,
    spell_effect,
    spell_q,
    spell_share,
)
from citegraph.errors import CitegraphError, UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.scans import Credit
from citegraph.model.table import Cell, Column, Note, Table, spell_table
from citegraph.text.english import counted

SOUNDNESS = "soundness"
LEFT_OUT_NOTES = {
    "scale": "A difference in soundness cannot be told from the difference between the groups' "
    "raters or checklists.",
    "verdict": "Soundness and the questions have no rows, since the verdict follows from them.",
    "theme": "The theme that chooses the group has no row, and nor have its questions.",
    "flags": "The other themes are not tested, since a paper with many flags has them all more "
    "often. The pairs of themes (`citegraph themes --pairs`) allow for that.",
}
"""Why a row or its test is missing. The page gives these too."""

_COLUMNS = (
    *("kind", "subject", "group_count", "group_total", "rest_count", "rest_total"),
    *("difference", "low", "high", "q", "group_value", "rest_value", "beyond_chance", "small"),
    "compared",
)
_FINDINGS_NAMED = 5
_Sides = tuple[list[str], list[str]]


class Difference(NamedTuple):
    """One subject in the group and in the rest. `effect` is None if they cannot be compared.

    The shares count the papers that have a theme, that pass a question, or that have a soundness
    score. `values` are the two rates, or the two mean scores. Those are of all the papers, and the
    effect is of the `compared` ones, which have their like on the other side.
    """

    kind: str
    subject: str
    group: Share
    rest: Share
    values: tuple[float | None, float | None]
    effect: Effect | None
    compared: int
    q: float | None = None

    @property
    def small(self) -> bool:
        if self.kind == SOUNDNESS:
            return min(self.group.count, self.rest.count) < SMALL_SAMPLE
        return self.group.small or self.rest.small

    def spell_side(self, side: int) -> str:
        """The group (0) or the rest (1)."""
        share = (self.group, self.rest)[side]
        if self.kind == SOUNDNESS:
            return _spell_score(self.values[side], share.count)
        return spell_share(share)

    def spelt(self) -> tuple[str, str, str, str]:
        """The group, the rest, the difference and q, for people."""
        return self.spell_side(0), self.spell_side(1), self.spelt_effect, spell_q(self.q)

    @property
    def spelt_effect(self) -> str:
        return spell_effect(self.effect, in_points=self.kind != SOUNDNESS)


_WORDING: list[Column[Difference]] = [
    Column("kind", lambda row: row.kind),
    Column("subject", lambda row: row.subject),
    Column("group", lambda row: row.spell_side(0)),
    Column("rest", lambda row: row.spell_side(1)),
    Column("difference (95%)", lambda row: row.spelt_effect),
    Column("q", lambda row: spell_q(row.q)),
    Column("found", lambda row: "yes" if is_discovery(row.q) else ""),
]


class Comparison(NamedTuple):
    """`rows` have soundness first, and then the clearest differences."""

    rows: Sequence[Difference]
    notes: Sequence[str]


def compare_groups(
    corpus: Corpus, where: WorkFilter, within: Sequence[str] | None = None
) -> Comparison:
    """A paper is compared only with those that are like it in the `CAUSES` named by `within`.

    By default that is every cause but one that defines the group. With none, the test is crude.
    """
    group, rest, left_out = _sides(corpus, where)
    sides, papers = (group, rest), [*group, *rest]
    defining = _defining_causes(corpus, where, sides) if within is None else []
    causes = [c for c in CAUSES if c not in defining and (within is None or c in within)]
    strata = _stratify(sides, strata_of(corpus, papers, causes))
    chosen_by = _themes_in_filter(corpus, where)
    by_verdict = _asks(where, traits.VERDICT)
    rows = [] if by_verdict else [_soundness(corpus, sides, causes)]
    judged = with_known_flags(corpus, papers)
    for theme in countable_themes(corpus):
        if theme.id not in chosen_by:
            flagged = {key: theme.id in corpus.papers[key].themes for key in judged}
            row = _shares("theme", theme.id, flagged, strata)
            rows.append(row._replace(effect=None, compared=0) if chosen_by and causes else row)
    same_weakness = {name for theme in chosen_by for name in corpus.themes[theme].questions}
    for question, passed in answers_by_question(corpus, [] if by_verdict else papers).items():
        if question.rpartition(".")[2] not in same_weakness:
            rows.append(_shares("question", question, passed, strata))
    adjusted = q_values([row.effect.p if row.effect else None for row in rows])
    rows = sorted((r._replace(q=q) for r, q in zip(rows, adjusted, strict=True)), key=_row_order)
    missing = {
        "scale": any(map(_lacks_scale, rows)) and _count_compared(strata),
        "verdict": by_verdict,
        "theme": chosen_by,
        "flags": chosen_by and causes,
    }
    notes = [
        *_describe_sides(corpus, where, sides, left_out),
        _describe_strata(corpus, sides, strata, causes),
        *(
            [f"Not allowed for, as it defines the group: {spell_causes(defining)}."]
            if defining
            else []
        ),
        *(note for name, note in LEFT_OUT_NOTES.items() if missing[name]),
        *_describe_findings(rows),
        f"{FLAG_CAVEAT} {unsorted_note(corpus, papers)}",
    ]
    return Comparison(rows, notes)


def comparison_table(found: Comparison) -> Table:
    worded = spell_table(_WORDING, found.rows, found.notes)
    return Table(_COLUMNS, map(_cells, found.rows), found.notes, worded)


def _cells(row: Difference) -> Sequence[Cell]:
    return (
        *(row.kind, row.subject, row.group.credit, row.group.of, row.rest.credit, row.rest.of),
        *(row.effect.cells if row.effect else (None, None, None)),
        *(row.q, *row.values, None if row.q is None else is_discovery(row.q), row.small),
        row.compared,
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
        why = why_no_paper(corpus, where)
        raise CitegraphError(f"there is nothing to compare. {why} Try a wider filter.")
    unknown = _too_old_to_cite(corpus, where) | undecided_papers(corpus, where)
    others = sorted(corpus.papers.keys() - set(group))
    rest = [key for key in others if key not in unknown]
    left_out = Counter(unknown[key] for key in others if key in unknown)
    if not rest:
        but = f", apart from {_spell_left_out(left_out)}" if others else ""
        raise CitegraphError(
            f"there is no rest to compare: every included paper meets `{where.describe()}`{but}. "
            "Try a narrower filter."
        )
    return group, rest, left_out


def _too_old_to_cite(corpus: Corpus, where: WorkFilter) -> dict[str, str]:
    years = (corpus.works[str(key)].year or 0 for key in where.meant(corpus, traits.CITES))
    first = min(years, default=0)
    older = (key for key in corpus.papers if (corpus.works[key].year or first) < first)
    return dict.fromkeys(older, "older than the cited work")


def _spell_left_out(left_out: Counter[str]) -> str:
    return "; ".join(f"{counted(n, 'paper')} {why}" for why, n in sorted(left_out.items()))


def _asks(where: WorkFilter | None, trait: traits.Trait) -> bool:
    """A condition on the citing papers chooses the group's papers too."""
    return where is not None and (where.asks(trait) or _asks(where.citers, trait))


def _themes_in_filter(corpus: Corpus, where: WorkFilter) -> set[str]:
    names = (n for own in (where, where.citers) if own for n in own.meant(corpus, traits.THEME))
    return {theme for name in names for theme in theme_family(corpus, str(name))}


def _defining_causes(corpus: Corpus, where: WorkFilter, sides: _Sides) -> list[str]:
    """The causes that the filter names, if they alone part the group from the rest."""
    asked = {YEAR: traits.YEAR, SCAN_VERSION: traits.SCAN_VERSION}
    named = [cause for cause, trait in asked.items() if _asks(where, trait)]
    if _overlap(corpus, sides, named):
        return []
    defining = _parting(corpus, sides, named)
    if SCAN_VERSION in defining:
        # Early versions record no paper type, and a version often has a rater of its own.
        if not all(any(corpus.outline(key).paper_type for key in side) for side in sides):
            defining.append(PAPER_TYPE)
        if not _overlap(corpus, sides, [RATER]):
            defining.append(RATER)
    return defining


def _overlap(corpus: Corpus, sides: _Sides, causes: Sequence[str]) -> bool:
    group, rest = (set(strata_of(corpus, side, causes).values()) for side in sides)
    return not group.isdisjoint(rest)


def _parting(corpus: Corpus, sides: _Sides, causes: Sequence[str]) -> list[str]:
    """Of causes that together part the sides, those that do so alone, or else all."""
    return [name for name in causes if not _overlap(corpus, sides, [name])] or list(causes)


def _stratify(sides: _Sides, stratum_of: Mapping[str, Hashable]) -> list[_Sides]:
    strata: dict[Hashable, _Sides] = {}
    for number, side in enumerate(sides):
        for key in filter(stratum_of.__contains__, side):
            strata.setdefault(stratum_of[key], ([], []))[number].append(key)
    return list(strata.values())


def _count_compared(strata: Sequence[_Sides]) -> int:
    return sum(len(group) + len(rest) for group, rest in strata if group and rest)


def _shares(
    kind: str, subject: str, outcomes: Mapping[str, Credit], strata: Sequence[_Sides]
) -> Difference:
    def share(papers: Sequence[str]) -> Share:
        return share_of([outcomes[key] for key in papers if key in outcomes])

    parts = [(share(group), share(rest)) for group, rest in strata]
    group, rest = map(pooled, zip(*parts, strict=True))
    compared = sum(first.of + second.of for first, second in parts if first.of and second.of)
    effect = share_difference(parts)
    return Difference(kind, subject, group, rest, (group.rate, rest.rate), effect, compared)


def _soundness(corpus: Corpus, sides: _Sides, causes: Sequence[str]) -> Difference:
    scores = group_scores(corpus, corpus.papers)
    scales, alike = soundness_scales(corpus, scores), strata_of(corpus, scores, causes)
    strata = _stratify(sides, {key: (scales[key], alike[key]) for key in scores})

    def difference(values: Mapping[str, float], shared_variance: float = 0.0) -> Effect | None:
        parts = [([values[k] for k in group], [values[k] for k in rest]) for group, rest in strata]
        return mean_difference(parts, shared_variance)

    # An error in a rater's strictness moves all its papers, so it counts as far as one side has
    # more of them.
    rater_of = {key: corpus.outline(key).rater for key in scores}
    moved = (
        difference({key: rater.error * (rater_of[key] == rater.name) for key in scores})
        for rater in corpus.spread.raters
        if RATER not in causes
    )
    effect = difference(scores, sum(own.size**2 for own in moved if own))
    known = [[scores[key] for key in side if key in scores] for side in sides]
    group, rest = (Share(len(own), len(side)) for own, side in zip(known, sides, strict=True))
    one, other = (rounded(fmean(own)) if own else None for own in known)
    compared = _count_compared(strata)
    return Difference(SOUNDNESS, SOUNDNESS, group, rest, (one, other), effect, compared)


def _lacks_scale(row: Difference) -> bool:
    return row.kind == SOUNDNESS and None not in row.values and row.effect is None


def _row_order(row: Difference) -> tuple[bool, float, float]:
    if row.effect is None or row.effect.p is None:
        return row.kind != SOUNDNESS, 2, 0
    return row.kind != SOUNDNESS, round(row.effect.p, 12), -abs(row.effect.size)


def _describe_sides(
    corpus: Corpus, where: WorkFilter, sides: _Sides, left_out: Counter[str]
) -> Iterator[str]:
    group, rest = sides
    chosen = f"{counted(len(group), 'paper')} ({where.describe()})"
    yield Note(f"The group: {chosen}. The rest: {len(rest):,}.", "groups")
    for key in where.meant(corpus, traits.CITES):
        cited = corpus.works[str(key)]
        yield f"The cited work is {cited.title} ({cited.key})."
    if left_out:
        yield f"In neither: {_spell_left_out(left_out)}."
    if (fewest := min(len(group), len(rest))) < SMALL_SAMPLE:
        yield f"Small sample: with {counted(fewest, 'paper')} on one side, little can be shown."


def _describe_strata(
    corpus: Corpus, sides: _Sides, strata: Sequence[_Sides], causes: Sequence[str]
) -> str:
    if not causes:
        return f"This crude test does not allow for {spell_causes(list(CAUSES), 'or')}."
    if compared := _count_compared(strata):
        return (
            f"Papers are compared only with those of the same {spell_causes(causes)}, which "
            f"{compared:,} of {sum(map(len, sides)):,} can be. A difference is the weighted mean "
            "over those sets, so it need not equal the gap between the two columns."
        )
    return Note(
        f"The groups do not overlap in {spell_causes(_parting(corpus, sides, causes))}, so a "
        "difference between them cannot be told from that cause. Nothing is tested.",
        "untested",
    )


def _describe_findings(rows: Sequence[Difference]) -> Iterator[str]:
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
    yield from small_note(any(row.small for row in rows))
