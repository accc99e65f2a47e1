"""Checklist answers by category and by question, pooled over papers."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.shares import Share, clustered_interval, pooled
from citegraph.model.corpus import Corpus
from citegraph.model.scans import Credit
from citegraph.model.table import Table


class CategoryShare(NamedTuple):
    """The answers passed, of those that apply, in the `papers` that have any."""

    category: str
    passed: Share
    papers: int
    interval: tuple[float, float] | None

    @property
    def label(self) -> str:
        return self.category.replace("_", " ").capitalize() or "No category"


def category_shares(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[CategoryShare]:
    """The sums of the papers' stored tallies, the highest pass rate first."""
    found: dict[str, list[Share]] = {}
    for key in select_papers(corpus, work_filter):
        for category, own in corpus.soundness[key].categories.items():
            found.setdefault(category, []).append(Share(own.passed, own.applicable, own.partial))
    shares = [
        CategoryShare(category, pooled(own), len(own), clustered_interval(own))
        for category, own in found.items()
    ]
    return sorted(shares, key=lambda share: (-(share.passed.rate or 0), share.category))


def answers_by_question(corpus: Corpus, papers: Iterable[str]) -> dict[str, dict[str, Credit]]:
    """For each question, the answer of each paper that it applies to.

    A question goes by its name, or as `category.name` where two categories share the name.
    """
    found: dict[tuple[str, str], dict[str, Credit]] = {}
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
        (name, papers, share.credit, share.of, share.rate, *(interval or (None, None)))
        for name, share, papers, interval in shares
    ]
    return Table(("category", "papers", "passed", "applicable", *rates), rows)
