"""Theme statistics as tables."""

from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.findings.causes import CAUSES, spell_causes
from citegraph.answers.findings.theme_stats import (
    QuestionShare,
    Split,
    ThemePair,
    ThemeShare,
    question_shares,
    theme_pairs,
    theme_shares,
    unsorted_note,
)
from citegraph.answers.shares import SMALL_SAMPLE, Share
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE
from citegraph.answers.wording import FLAG_CAVEAT, SMALL_MARK, spell_interval, spell_share
from citegraph.model.appraisal import OTHER
from citegraph.model.corpus import Corpus
from citegraph.model.table import Cell, Column, Table, spell_table
from citegraph.text.english import counted

_FLAGGED = ("flagged", "papers", "share", "share_low", "share_high")
_FAILED = ("failed", "asked", "fail_rate", "fail_rate_low", "fail_rate_high")
_MOST_EXAMPLES = 3


def shares_table(
    corpus: Corpus,
    work_filter: WorkFilter = EVERYTHING,
    by: Split | None = None,
    *,
    broad: bool = False,
) -> Table:
    """The share of papers flagged with each theme, beside its checklist questions' failure rate."""
    shares = theme_shares(corpus, work_filter, by, broad=broad, every_group=True)
    notes = [*_scope(corpus, work_filter), FLAG_CAVEAT]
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
        *_scope(corpus, work_filter),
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


def pairs_table(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> Table:
    """Every pair of themes that meet. People are given those that meet beyond chance."""
    pairs = theme_pairs(corpus, work_filter)
    beyond = [pair for pair in pairs if pair.beyond_chance]
    notes = [
        *_scope(corpus, work_filter),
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


def _pair_cells(pair: ThemePair) -> Sequence[Cell]:
    return pair.first, pair.second, pair.both, round(pair.expected, 2), round(pair.lift, 2), pair.q


def _scope(corpus: Corpus, work_filter: WorkFilter) -> Iterator[str]:
    papers, described = select_papers(corpus, work_filter), work_filter.describe()
    yield f"{counted(len(papers), 'scanned paper')}{f' ({described})' if described else ''}."
    # A filter by theme leaves out the very papers whose unsorted flags might have met it.
    yield unsorted_note(corpus, None if work_filter.theme else papers)


def _small_note(shares: Iterable[Share]) -> Iterator[str]:
    if any(share.small and share.of for share in shares):
        yield f"{SMALL_MARK} Small sample: fewer than {SMALL_SAMPLE} papers."
