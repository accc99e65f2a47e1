"""The obvious causes of a difference between papers, which every finding allows for."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain

from citegraph.model.corpus import Corpus
from citegraph.text.english import listing

YEAR, SCAN_VERSION, PAPER_TYPE, RATER = "year", "scan-version", "paper-type", "rater"
Stratum = tuple[Hashable, ...]
_Questions = frozenset[tuple[str, str]]


def _raters(corpus: Corpus, key: str) -> str:
    """Who answered the checklist and who raised the flags, which is mostly the same."""
    outline = corpus.outline(key)
    names = (outline.rater, *outline.other_raters, outline.flags_rater)
    return " and ".join(dict.fromkeys(filter(None, names)))


CAUSES: dict[str, Callable[[Corpus, str], Hashable]] = {
    YEAR: lambda corpus, key: corpus.works[key].year,
    SCAN_VERSION: lambda corpus, key: corpus.outline(key).version,
    PAPER_TYPE: lambda corpus, key: corpus.outline(key).paper_type,
    RATER: _raters,
}
"""Each cause, with the value that a scanned paper has."""


def strata_of(corpus: Corpus, papers: Iterable[str], causes: Iterable[str]) -> dict[str, Stratum]:
    """Each paper's stratum, which it shares with the papers that are like it in these causes."""
    values = [CAUSES[name] for name in causes]
    return {key: tuple(value(corpus, key) for value in values) for key in papers}


def group_scores(corpus: Corpus, papers: Iterable[str]) -> dict[str, float]:
    """Soundness without the pull toward the mean, which would understate a group's average."""
    known = ((key, corpus.soundness[key]) for key in papers)
    return {
        key: own.score if own.unshrunk is None else own.unshrunk
        for key, own in known
        if own.score is not None
    }


def soundness_scales(corpus: Corpus, papers: Iterable[str]) -> dict[str, int]:
    """A number for each paper, which it shares with those whose soundness compares with its own.

    That needs checklists that are linked by enough shared questions, and raters who are linked by
    twice-rated papers. Elsewhere the model only assumes that papers are alike on average.
    """
    linked = {rater.name: rater.linked_set for rater in corpus.spread.raters}
    outlines = {key: corpus.outline(key) for key in papers}
    asked = {
        key: frozenset((category, name) for category, own in outline.passed.items() for name in own)
        for key, outline in outlines.items()
    }
    checklist = _join_checklists(asked.values(), corpus.provenance.settings.measures.min_answers)
    numbers: dict[Hashable, int] = {}
    scales = {}
    for key, outline in outlines.items():
        raters = linked.get(outline.rater, outline.rater or str(outline.version))
        scale = raters, checklist[asked[key]]
        scales[key] = numbers.setdefault(scale, len(numbers))
    return scales


def _join_checklists(checklists: Iterable[_Questions], least: int) -> dict[_Questions, int]:
    """Number the sets of checklists. One joins each set with which it shares `least` questions."""
    members: dict[_Questions, list[_Questions]] = {}
    for own in sorted(dict.fromkeys(checklists), key=len, reverse=True):
        met = [questions for questions in members if len(questions & own) >= least]
        # The largest set takes in the others, since copying it each time would be quadratic.
        *smaller, joined = sorted(map(members.pop, met), key=len) or [[]]
        joined += chain.from_iterable(smaller)
        members.setdefault(own.union(*met), joined).append(own)
    return {own: number for number, joined in enumerate(members.values()) for own in joined}


def spell_causes(causes: Sequence[str], last: str = "and") -> str:
    return listing(causes, last).replace("-", " ")
