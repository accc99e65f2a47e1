"""Theme statistics as tables: in full for programs, or with `brief` spelt for people."""

from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.findings.causes import CAUSES, spell_causes
from citegraph.answers.findings.theme_stats import (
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
from citegraph.model.table import Cell, Table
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
    brief: bool = False,
) -> Table:
    """The share of papers flagged with each theme, beside its checklist questions' failure rate."""
    shares = theme_shares(corpus, work_filter, by, broad=broad, every_group=True)
    notes = [*_scope(corpus, work_filter), FLAG_CAVEAT]
    if not brief:
        split = (by,) if by else ()
        rows: list[Sequence[Cell]] = [
            (
                *(share.theme, corpus.themes[share.theme].label, *((share.group,) if by else ())),
                *(_count(share.flagged), *_cells(share.flagged)[1:]),
                *(*_cells(share.failed), share.flagged.small),
            )
            for share in shares
        ]
        return Table(("theme", "label", *split, *_FLAGGED, *_FAILED, "small_sample"), rows, notes)
    met = {share.theme for share in shares if share.flagged.count or share.failed.count}
    if absent := len({share.theme for share in shares} - met):
        notes.append(f"Not shown: {counted(absent, 'theme')} with no flag and no failed question.")
    shares = [share for share in shares if share.theme in met]
    notes.append(
        "Checklist: papers that fail any of the theme's questions, of those to which one applies."
    )
    notes += _small_note(part for share in shares for part in (share.flagged, share.failed))
    columns = ("theme", *((by,) if by else ()), "flagged", "95% CI", "checklist", "95% CI")
    return Table(columns, list(_brief_shares(shares)), notes)


def questions_table(
    corpus: Corpus, work_filter: WorkFilter = EVERYTHING, *, brief: bool = False
) -> Table:
    """Each checklist question's failure rate, and how many of the failing papers were flagged."""
    shares = question_shares(corpus, work_filter)
    notes = [
        *_scope(corpus, work_filter),
        "Flagged: of the papers that fail the question, those flagged with its theme.",
    ]
    if brief:
        notes += _small_note(part for share in shares for part in (share.failed, share.flagged))
        rows: list[Sequence[Cell]] = [
            (s.theme, s.question, spell_share(s.failed), spell_share(s.flagged)) for s in shares
        ]
        return Table(("theme", "question", "failed", "flagged"), rows, notes)
    rows = [
        (s.theme, s.question, *_cells(s.failed), _count(s.flagged, s.failed.count)) for s in shares
    ]
    return Table(("theme", "question", *_FAILED, "failed_and_flagged"), rows, notes)


def pairs_table(
    corpus: Corpus, work_filter: WorkFilter = EVERYTHING, *, brief: bool = False
) -> Table:
    """In full every pair of themes that meet, and in brief those that meet beyond chance."""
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
    if brief:
        if len(beyond) < len(pairs):
            notes.append("--format csv gives every pair.")
        return Table(columns, [_pair_cells(pair) for pair in beyond], notes)
    rows = [
        (*_pair_cells(p), p.p, p.beyond_chance, p.first_papers, p.second_papers, p.papers)
        for p in pairs
    ]
    more = ("p", "beyond_chance", "theme_papers", "with_papers", "papers")
    return Table((*columns, *more), rows, notes)


def candidates_table(corpus: Corpus, *, brief: bool = False) -> Table:
    """The flags that fit no theme, grouped by likeness, as candidates for new themes."""
    rows: list[Sequence[Cell]] = []
    for number, candidate in enumerate(corpus.theme_candidates, 1):
        words = ", ".join(candidate.words)
        flags = [
            (corpus.scans[scan], flag)
            for scan, position in candidate.flags
            for flag in corpus.scans[scan].flags
            if flag.position == position
        ]
        if brief:
            labels = list(dict.fromkeys(flag.label for _, flag in flags))
            rows.append((len(flags), words, "; ".join(labels[:_MOST_EXAMPLES])))
        else:
            rows += [(number, words, s.id, s.file, f.position, f.label) for s, f in flags]
    unfitting = sum(found.theme == OTHER for own in corpus.flag_themes.values() for found in own)
    grouped = sum(len(candidate.flags) for candidate in corpus.theme_candidates)
    note = (
        f"Flags that fit no theme: {unfitting:,}, of which {grouped:,} resemble others, in "
        f"{counted(len(corpus.theme_candidates), 'group')}. flags.csv lists them all. "
        "The setting themes.taxonomy adds themes of your own."
    )
    if brief:
        return Table(("flags", "words", "examples"), rows, [note])
    return Table(("candidate", "words", "scan", "file", "position", "flag"), rows, [note])


def _cells(share: Share) -> Sequence[Cell]:
    return share.count, share.of, share.rate, *(share.interval or (None, None))


def _count(flagged: Share, papers: int = 1) -> int | None:
    """Unknown if there are `papers`, but none has a list of flags."""
    return None if papers and not flagged.of else flagged.count


def _brief_shares(shares: Iterable[ThemeShare]) -> Iterator[Sequence[Cell]]:
    previous = ""
    for share in shares:
        yield (
            "" if share.theme == previous else share.theme,
            *((share.group,) if share.group else ()),
            *(spell_share(share.flagged), spell_interval(share.flagged.interval)),
            *(spell_share(share.failed), spell_interval(share.failed.interval)),
        )
        previous = share.theme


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
