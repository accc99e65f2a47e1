"""How often papers are flagged with each theme, beside how often they fail its questions."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers, theme_family
from citegraph.answers.choosing.traits import THEME
from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.wording import FLAG_CAVEAT, SMALL_MARK, spell_interval, spell_share
from citegraph.model.appraisal import OTHER, Theme
from citegraph.model.corpus import Corpus
from citegraph.model.scans import Credit
from citegraph.model.table import Cell, Column, Table, spell_table
from citegraph.text.english import counted

UNKNOWN = "unknown"

Split = Literal["year", "method"]
_FLAGGED = ("flagged", "papers", "share", "share_low", "share_high")
_FAILED = ("failed", "asked", "fail_rate", "fail_rate_low", "fail_rate_high")
_MOST_EXAMPLES = 3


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
        return "No paper has a list of red flags, so the papers' themes are unknown."
    note = _describe_unsorted(count_unsorted(corpus, keys))
    if lacking := sum(corpus.papers[key].lacks_flags for key in keys):
        subject = f"{counted(lacking, 'paper')} {'has' if lacking == 1 else 'have'}"
        note += f" {subject} no list of red flags, and so no known themes."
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


def shares_table(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    by: Split | None = None,
    *,
    broad: bool = False,
) -> Table:
    """The share of papers flagged with each theme, beside its checklist questions' failure rate."""
    shares = theme_shares(corpus, work_filter, by, broad=broad, every_group=True)
    notes = [*scope_notes(corpus, work_filter), FLAG_CAVEAT]
    rows = [
        (
            *(share.theme, corpus.themes[share.theme].label, *((share.group,) if by else ())),
            *(_count(share.flagged), *_cells(share.flagged)[1:]),
            *(*_cells(share.failed), share.flagged.small),
        )
        for share in shares
    ]
    columns = ("theme", "label", *((by,) if by else ()), *_FLAGGED, *_FAILED, "small_sample")
    return Table(columns, rows, notes, _worded_shares(shares, by, notes))


def _worded_shares(shares: Sequence[ThemeShare], by: Split | None, notes: Sequence[str]) -> Table:
    met = {share.theme for share in shares if share.flagged.count or share.failed.count}
    if absent := len({share.theme for share in shares} - met):
        themes = counted(absent, "theme")
        notes = [*notes, f"Not shown: {themes} with no flag and no failed question."]
    shown = [share for share in shares if share.theme in met]
    first_group = shown[0].group if shown else ""
    wording: list[Column[ThemeShare]] = [
        Column("theme", lambda own: own.theme if own.group == first_group else ""),
        Column("flagged", lambda own: spell_share(own.flagged)),
        Column(
            "flagged 95% CI", lambda own: spell_interval(own.flagged.interval), heading="95% CI"
        ),
        Column("checklist", lambda own: spell_share(own.failed)),
        Column("95% CI", lambda own: spell_interval(own.failed.interval)),
    ]
    if by:
        wording.insert(1, Column(by, lambda own: own.group))
    notes = [
        *notes,
        "Checklist: papers that fail any of the theme's questions, of those to which one applies.",
        *_small_note(part for share in shown for part in (share.flagged, share.failed)),
    ]
    return spell_table(wording, shown, notes)


def questions_table(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> Table:
    """Each checklist question's failure rate, and how many of the failing papers were flagged."""
    shares = question_shares(corpus, work_filter)
    notes = [
        *scope_notes(corpus, work_filter),
        "Flagged: of the papers that fail the question, those flagged with its theme.",
    ]
    wording: list[Column[QuestionShare]] = [
        Column("theme", lambda own: own.theme),
        Column("question", lambda own: own.question),
        Column("failed", lambda own: spell_share(own.failed)),
        Column("flagged", lambda own: spell_share(own.flagged)),
    ]
    small = _small_note(part for share in shares for part in (share.failed, share.flagged))
    worded = spell_table(wording, shares, [*notes, *small])
    rows = [
        (s.theme, s.question, *_cells(s.failed), _count(s.flagged, s.failed.count)) for s in shares
    ]
    return Table(("theme", "question", *_FAILED, "failed_and_flagged"), rows, notes, worded)


def candidates_table(corpus: Corpus) -> Table:
    """The flags that fit no theme, grouped by likeness, as candidates for new themes."""
    rows: list[Sequence[Cell]] = []
    groups: list[Sequence[Cell]] = []
    for number, candidate in enumerate(corpus.theme_candidates, 1):
        words = ", ".join(candidate.words)
        flags = [
            (corpus.scans[scan], flag)
            for scan, position in candidate.flags
            for flag in corpus.scans[scan].flags
            if flag.position == position
        ]
        labels = list(dict.fromkeys(flag.label for _, flag in flags))
        groups.append((len(flags), words, "; ".join(labels[:_MOST_EXAMPLES])))
        rows += [(number, words, s.id, s.file, f.position, f.label) for s, f in flags]
    unfitting = sum(found.theme == OTHER for own in corpus.flag_themes.values() for found in own)
    grouped = sum(len(candidate.flags) for candidate in corpus.theme_candidates)
    note = (
        f"Flags that fit no theme: {unfitting:,}, of which {grouped:,} resemble others, in "
        f"{counted(len(corpus.theme_candidates), 'group')}. flags.csv lists them all. "
        "The setting themes.taxonomy adds themes of your own."
    )
    worded = Table(("flags", "words", "examples"), groups, [note])
    return Table(("candidate", "words", "scan", "file", "position", "flag"), rows, [note], worded)


def _cells(share: Share) -> Sequence[Cell]:
    return share.count, share.of, share.rate, *(share.interval or (None, None))


def _count(flagged: Share, papers: int = 1) -> int | None:
    """Unknown if there are `papers`, but none has a list of flags."""
    return None if papers and not flagged.of else flagged.count


def scope_notes(corpus: Corpus, work_filter: WorkFilter) -> Iterator[str]:
    papers, described = select_papers(corpus, work_filter), work_filter.describe()
    yield spell_papers(corpus, papers, f" ({described})" if described else "")
    yield unsorted_note_for(corpus, work_filter)


def spell_papers(corpus: Corpus, papers: Sequence[str], aside: str = "") -> str:
    """How many papers there are, and how many of them a share of flags or answers can count."""
    counts = {
        "a list of red flags": len(with_known_flags(corpus, papers)),
        "checklist answers": len(with_answers(corpus, papers)),
    }
    fewer = [f"{count:,} with {what}" for what, count in counts.items() if count < len(papers)]
    whole = f"{counted(len(papers), 'included paper')}{aside}"
    return f"{whole}: {', and '.join(fewer)}." if fewer else f"{whole}."


def with_answers(corpus: Corpus, papers: Iterable[str]) -> list[str]:
    return [key for key in papers if (own := corpus.soundness.get(key)) and own.overall.applicable]


def unsorted_note_for(corpus: Corpus, work_filter: WorkFilter) -> str:
    """A filter by theme leaves out the very papers whose unsorted flags might have met it."""
    wanted = work_filter.without(THEME) if work_filter.theme else work_filter
    return unsorted_note(corpus, select_papers(corpus, wanted))


def _small_note(shares: Iterable[Share]) -> Iterator[str]:
    if any(share.small and share.of for share in shares):
        yield f"{SMALL_MARK} Small sample: fewer than {SMALL_SAMPLE} papers."
