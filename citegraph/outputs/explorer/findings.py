"""The page's data about the scanned papers as a group: their themes, and what comparisons need."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from typing import Any

from citegraph.answers.findings.categories import answers_by_question
from citegraph.answers.findings.causes import CAUSES, group_scores, soundness_scales
from citegraph.answers.findings.comparison import LEFT_OUT_NOTES
from citegraph.answers.findings.pairs import theme_pairs
from citegraph.answers.findings.themes import countable_themes, theme_shares
from citegraph.answers.shares import Share
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE, Q_NOTE
from citegraph.answers.wording import FLAG_CAVEAT
from citegraph.model.corpus import Corpus
from citegraph.model.scans import PARTIAL, Credit
from citegraph.outputs.explorer.index import WorkSelection

# --------------------------------------------------------------------------------------------------
# The red-flag themes as the page shows them. Every share is of the whole corpus.

MOST_PAIRS = 60
_MOST_CITED_SHOWN = 12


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
                "leans_on": _most_cited(selection, cited[theme.id]),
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


def _most_cited(selection: WorkSelection, cited: Iterable[str]) -> list[tuple[int, int]]:
    """The works that a theme's papers cite most, each with how many of them cite it."""
    counts = Counter(selection.numbers(cited))
    return nsmallest(_MOST_CITED_SHOWN, counts.items(), key=lambda pair: (-pair[1], pair[0]))


# --------------------------------------------------------------------------------------------------
# What the page needs to compare any group of papers with the rest, as `compare` does.

_HALVES: dict[Credit | None, str] = {True: "2", PARTIAL: "1", False: "0", None: "-"}


def comparison_data(selection: WorkSelection) -> dict[str, Any]:
    """Each list, and each question's string of answers, has an entry for each of the `papers`."""
    corpus = selection.corpus
    papers = sorted(key for key in corpus.papers if key in selection.number)
    scores = group_scores(corpus, corpus.papers)
    scales = soundness_scales(corpus, scores)
    raters = {rater.name: place for place, rater in enumerate(corpus.spread.raters)}
    return {
        "papers": selection.numbers(papers),
        "scores": [scores.get(key) for key in papers],
        "scales": [scales.get(key) for key in papers],
        "raters": [raters.get(corpus.outline(key).rater) for key in papers],
        "rater_errors": [rater.error for rater in corpus.spread.raters],
        "causes": {name: [of(corpus, key) for key in papers] for name, of in CAUSES.items()},
        "themes": [(theme.id, theme.questions) for theme in countable_themes(corpus)],
        "questions": [
            (question, "".join([_HALVES[passed.get(key)] for key in papers]))
            for question, passed in answers_by_question(corpus, papers).items()
        ],
        "discovery_rate": FALSE_DISCOVERY_RATE,
        "left_out_notes": LEFT_OUT_NOTES,
        "q_note": Q_NOTE,
        "flag_caveat": FLAG_CAVEAT,
    }
