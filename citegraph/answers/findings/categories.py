"""Checklist answers by category and by question, pooled over papers."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.shares import Share
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Tally
from citegraph.model.table import Table


class CategoryShare(NamedTuple):
    """The answers passed, of those that apply, in the `papers` that have any."""

    category: str
    passed: Share
    papers: int

    @property
    def label(self) -> str:
        return self.category.replace("_", " ").capitalize() or "No category"


def category_shares(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[CategoryShare]:
    """The sums of the papers' stored tallies, the highest pass rate first."""
    tallies: dict[str, list[Tally]] = {}
    for key in select_papers(corpus, work_filter):
        for category, tally in corpus.soundness[key].categories.items():
            tallies.setdefault(category, []).append(tally)
    shares = [
        CategoryShare(
            category, Share(sum(t.passed for t in own), sum(t.applicable for t in own)), len(own)
        )
        for category, own in tallies.items()
    ]
    return sorted(shares, key=lambda share: (-(share.passed.rate or 0), share.category))


def answers_by_question(corpus: Corpus, papers: Iterable[str]) -> dict[str, dict[str, bool]]:
    """For each question, whether each paper that it applies to passes it.

    A question goes by its name, or as `category.name` where two categories share the name.
    """
    found: dict[tuple[str, str], dict[str, bool]] = {}
    for key in papers:
        for category, answers in corpus.outline(key).passed.items():
            for question, passed in answers.items():
                found.setdefault((category, question), {})[key] = passed
    uses = Counter(name for _, name in found)
    return {
        name if uses[name] == 1 else f"{category}.{name}": found[category, name]
        for category, name in sorted(found)
    }


def category_data(shares: Iterable[CategoryShare]) -> Table:
    rates = ("pass_rate", "pass_rate_low", "pass_rate_high")
    rows = [
        (name, papers, share.count, share.of, share.rate, *(share.interval or (None, None)))
        for name, share, papers in shares
    ]
    return Table(("category", "papers", "passed", "applicable", *rates), rows)
