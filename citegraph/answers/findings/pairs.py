"""The pairs of themes that papers have together."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.findings.causes import CAUSES, spell_causes, strata_of
from citegraph.answers.findings.themes import scope_notes, with_known_flags
from citegraph.answers.statistics import (
    FALSE_DISCOVERY_RATE,
    is_discovery,
    q_values,
    significant_digits,
)
from citegraph.model.appraisal import OTHER
from citegraph.model.corpus import Corpus
from citegraph.model.table import Cell, Table
from citegraph.text.english import counted


class ThemePair(NamedTuple):
    """Of `papers`, `both` have the two themes, where chance would give `expected`.

    Chance allows for the obvious causes, and for how many themes each paper has. `p` is one-sided,
    and `q` adjusts it for the number of pairs tested.
    """

    first: str
    second: str
    both: int
    first_papers: int
    second_papers: int
    papers: int
    expected: float
    p: float
    q: float = 1.0

    @property
    def lift(self) -> float:
        return self.both / self.expected

    @property
    def beyond_chance(self) -> bool:
        return is_discovery(self.q)


def theme_pairs(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[ThemePair]:
    """Every pair of themes that some paper has together, the least likely by chance first."""
    from citegraph.answers.findings.cooccurrence import meetings

    papers = with_known_flags(corpus, select_papers(corpus, work_filter))
    strata = strata_of(corpus, papers, CAUSES)
    found = meetings([(strata[key], sorted(set(corpus.papers[key].themes))) for key in papers])
    alone = Counter(theme for key in papers for theme in set(corpus.papers[key].themes) - {OTHER})
    pairs = [
        ThemePair(
            *(first, second, both, alone[first], alone[second], len(papers)),
            expected=round(expected, 9),
            p=significant_digits(p),
        )
        for (first, second), (both, expected, p) in found.items()
        if OTHER not in (first, second)
    ]
    pairs.sort(key=lambda pair: (pair.p, -pair.both, pair.first, pair.second))
    # Pairs that never meet count as tests too.
    adjusted = q_values([pair.p for pair in pairs], tests=math.comb(len(alone), 2))
    return [pair._replace(q=q or 0.0) for pair, q in zip(pairs, adjusted, strict=True)]


def pairs_table(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> Table:
    """Every pair of themes that meet. People are given those that meet beyond chance."""
    pairs = theme_pairs(corpus, work_filter)
    beyond = [pair for pair in pairs if pair.beyond_chance]
    notes = [
        *scope_notes(corpus, work_filter),
        f"Beyond chance: {len(beyond):,} of the {counted(len(pairs), 'pair')} of themes that meet "
        f"(exact test, false discovery rate {FALSE_DISCOVERY_RATE:.0%}). The number expected "
        f"allows for how many themes each paper has, and for {spell_causes(list(CAUSES))}. "
        "Going together shows no cause.",
    ]
    columns = ("theme", "with", "both", "expected", "lift", "q")
    hint = ["--format csv gives every pair."] if len(beyond) < len(pairs) else []
    worded = Table(columns, map(_pair_cells, beyond), [*notes, *hint])
    rows = [
        (*_pair_cells(p), p.p, p.beyond_chance, p.first_papers, p.second_papers, p.papers)
        for p in pairs
    ]
    more = ("p", "beyond_chance", "theme_papers", "with_papers", "papers")
    return Table((*columns, *more), rows, notes, worded)


def _pair_cells(pair: ThemePair) -> Sequence[Cell]:
    return pair.first, pair.second, pair.both, round(pair.expected, 2), round(pair.lift, 2), pair.q
