"""How often papers are flagged with each theme, and which themes go together."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers, theme_family
from citegraph.answers.findings.causes import CAUSES, strata_of
from citegraph.answers.shares import Share
from citegraph.answers.statistics import is_discovery, q_values, significant_digits
from citegraph.model.appraisal import OTHER, Theme
from citegraph.model.corpus import Corpus
from citegraph.model.scans import Credit
from citegraph.text.english import counted

UNKNOWN = "unknown"

Split = Literal["year", "method"]


class ThemeShare(NamedTuple):
    """The papers flagged with a theme, among all papers or those of one `group` (year, method).

    `failed` counts the papers that fail any of the theme's checklist questions, of those to
    which one applies.
    """

    theme: str
    flagged: Share
    failed: Share
    group: str = ""


class QuestionShare(NamedTuple):
    """The papers that fail one of a theme's questions, and the flagged ones among those."""

    theme: str
    question: str
    failed: Share
    flagged: Share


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


def countable_themes(corpus: Corpus) -> list[Theme]:
    """The themes that name a weakness: neither a group of themes nor `other`."""
    return [theme for theme in corpus.themes.values() if not theme.is_group and theme.id != OTHER]


def count_unsorted(corpus: Corpus, papers: Iterable[str] | None = None) -> int | None:
    """Among these scanned papers, or all. None if the build did not judge sureness."""
    keys = corpus.papers if papers is None else papers
    counts = [corpus.papers[key].unsorted for key in keys]
    return None if None in counts else sum(filter(None, counts))


def unsorted_note(corpus: Corpus, papers: Iterable[str] | None = None) -> str:
    """What goes under every table or figure that counts themes."""
    keys = list(corpus.papers if papers is None else papers)
    if keys and not lists_flags(corpus, keys):
        return "No scan has a list of red flags, so the papers' themes are unknown."
    note = _describe_unsorted(count_unsorted(corpus, keys))
    if lacking := sum(corpus.papers[key].lacks_flags for key in keys):
        scans = f"{counted(lacking, 'scan')} {'has' if lacking == 1 else 'have'}"
        note += f" {scans} no list of red flags, and so no known themes."
    return note


def with_known_flags(corpus: Corpus, papers: Iterable[str]) -> list[str]:
    """The papers that a share of themes can count: a scan with no list of flags denies none."""
    return [key for key in papers if not corpus.papers[key].lacks_flags]


def lists_flags(corpus: Corpus, papers: Iterable[str]) -> bool:
    """Whether the scan of any of these papers has a list of red flags, even an empty one."""
    return bool(with_known_flags(corpus, papers))


def _describe_unsorted(count: int | None) -> str:
    if count is None:
        return "This build counts every flag, sure or not. Build again to count only sure ones."
    if not count:
        return "No flag was left unsorted."
    return (
        f"{counted(count, 'flag')} {'was' if count == 1 else 'were'} left unsorted and "
        f"{'counts' if count == 1 else 'count'} under no theme (see `citegraph review --flags`)."
    )


def theme_shares(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    by: Split | None = None,
    *,
    broad: bool = False,
    every_group: bool = False,
) -> list[ThemeShare]:
    """The share of papers with each theme, the commonest theme first; with `broad`, each group.

    `by` gives each theme a row for every year, in order, or for every method, the commonest
    first. A paper counts once for a theme, and once under each of its methods. A year or method
    in which no scan lists flags has no share to draw, and gets rows only with `every_group`.
    """
    papers = select_papers(corpus, work_filter)
    groups = _split(corpus, papers, by)
    answers = _answers(corpus, papers)
    known = set(with_known_flags(corpus, papers))
    shares = []
    for theme, flagged in _flagged(corpus, papers, broad).items():
        asked, failed = _outcomes(answers, _questions(corpus, theme))
        shares += [
            ThemeShare(
                theme,
                _share(flagged, members & known),
                _share(failed, asked & members),
                group,
            )
            for group, members in groups.items()
            if every_group or not by or members & known
        ]
    return shares


def question_shares(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[QuestionShare]:
    """Each theme's checklist questions one by one, without those that no paper answers."""
    papers = select_papers(corpus, work_filter)
    answers = _answers(corpus, papers)
    known = set(with_known_flags(corpus, papers))
    shares = []
    for theme, flagged in _flagged(corpus, papers, broad=False).items():
        for question in _questions(corpus, theme):
            asked, failed = _outcomes(answers, [question])
            if asked:
                found = _share(failed, asked), _share(flagged, failed & known)
                shares.append(QuestionShare(theme, question, *found))
    return shares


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


def _flagged(corpus: Corpus, papers: Sequence[str], broad: bool) -> dict[str, set[str]]:
    flagged = {}
    for theme in corpus.themes.values():
        # A theme under no group stands for itself among the groups.
        if (not theme.broader) if broad else (not theme.is_group):
            family = set(theme_family(corpus, theme.id))
            flagged[theme.id] = {k for k in papers if family.intersection(corpus.papers[k].themes)}
    order = sorted(flagged, key=lambda theme: (theme == OTHER, -len(flagged[theme]), theme))
    return {theme: flagged[theme] for theme in order}


def _questions(corpus: Corpus, theme: str) -> list[str]:
    family = theme_family(corpus, theme)
    return list(dict.fromkeys(q for member in family for q in corpus.themes[member].questions))


def _answers(corpus: Corpus, papers: Sequence[str]) -> dict[str, dict[str, Credit]]:
    """By question, the answer of each paper to which it applies."""
    answers: dict[str, dict[str, Credit]] = {}
    for key in papers:
        for own in corpus.outline(key).passed.values():
            for question, passed in own.items():
                answers.setdefault(question, {})[key] = passed
    return answers


def _outcomes(
    answers: Mapping[str, Mapping[str, Credit]], questions: Sequence[str]
) -> tuple[set[str], set[str]]:
    given = [pair for question in questions for pair in answers.get(question, {}).items()]
    return {key for key, _ in given}, {key for key, passed in given if passed is False}


def _share(some: set[str], of: Collection[str]) -> Share:
    return Share(len(some.intersection(of)), len(of))


def _split(corpus: Corpus, papers: Sequence[str], by: Split | None) -> dict[str, set[str]]:
    if by is None:
        return {"": set(papers)}
    groups: dict[str, set[str]] = {}
    for key in papers:
        names = corpus.papers[key].methods if by == "method" else [corpus.works[key].year]
        for name in names or [None]:
            groups.setdefault(str(name or UNKNOWN), set()).add(key)
    order = sorted(groups, key=lambda g: (g == UNKNOWN, by == "method" and -len(groups[g]), g))
    return {name: groups[name] for name in order}
