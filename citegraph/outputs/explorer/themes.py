"""The red-flag themes as the page shows them. Every share is of the whole corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from typing import Any

from citegraph.answers.findings.pairs import theme_pairs
from citegraph.answers.findings.themes import theme_shares
from citegraph.answers.shares import Share
from citegraph.model.corpus import Corpus
from citegraph.outputs.explorer.selection import WorkSelection

MOST_PAIRS = 60
MOST_LEANED_ON = 12


def describe_themes(selection: WorkSelection) -> list[dict[str, Any]]:
    corpus = selection.corpus
    by_year: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for share in theme_shares(corpus, by="year"):
        by_year[share.theme].append({"year": share.group, **_share(share.flagged)})
    cited: defaultdict[str, list[str]] = defaultdict(list)
    for citation in corpus.citations:
        for own in corpus.papers[citation.citing].themes:
            cited[own].append(citation.cited)
    described = []
    for share in theme_shares(corpus):
        theme = corpus.themes[share.theme]
        described.append(
            {
                "id": theme.id,
                "label": theme.label,
                "definition": theme.definition,
                "group": corpus.themes[theme.broader].label if theme.broader else "",
                "papers": share.flagged.count,
                "flagged": _share(share.flagged),
                "failed": _share(share.failed),
                "years": by_year[theme.id],
                "leans_on": _leaned_on(selection, cited[theme.id]),
            }
        )
    return described


def describe_pairs(corpus: Corpus) -> list[dict[str, Any]]:
    """The pairs that meet at least as often as chance would have it, the least likely first."""
    pairs = [pair for pair in theme_pairs(corpus) if pair.lift >= 1]
    return [
        {
            "first": pair.first,
            "second": pair.second,
            "both": pair.both,
            "expected": round(pair.expected, 1),
            "beyond_chance": pair.beyond_chance,
        }
        for pair in pairs[:MOST_PAIRS]
    ]


def _share(share: Share) -> dict[str, Any]:
    return {"count": share.count, "of": share.of, "rate": share.rate, "interval": share.interval}


def _leaned_on(selection: WorkSelection, cited: Iterable[str]) -> list[tuple[int, int]]:
    """The works that a theme's papers cite most, each with how many of them cite it."""
    counts = Counter(selection.numbers(cited))
    return nsmallest(MOST_LEANED_ON, counts.items(), key=lambda pair: (-pair[1], pair[0]))
