"""The evidence table: papers' claims, beside each paper's verdict and those who rely on it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_paper
from citegraph.answers.choosing.filters import WorkFilter, select_papers
from citegraph.answers.choosing.names import known_name
from citegraph.answers.judgements import quotation_cells
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_verdict, spread_notes
from citegraph.answers.wording import filter_note, limit_note, marked_title
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.fields import WORK_FIELDS, work_facts
from citegraph.model.identity import Work
from citegraph.model.scans import SUPPORT_LEVELS, UNRATED, Claim, Scan
from citegraph.model.table import Cell, Column, Layout, Table, spell_table
from citegraph.text.english import counted
from citegraph.text.folding import fold_words
from citegraph.text.stems import american, singular, stem

_RELIANCE_NOTE = (
    "A paper relies on another if its scan says that it uses or extends that work. "
    "Relying on a paper is not relying on each of its claims."
)
_SUPPORT_NOTE = "Support is the rater's judgement of the paper's own evidence for the claim."
_PAPER_FIELDS = (
    *("verdict", "soundness", "soundness_low", "soundness_high", "compared", "failed_questions"),
    *("disputed_answers", "retraction", "cited_by", "relied_on"),
)
_RELIERS_NAMED = 3


class PaperClaims(NamedTuple):
    """The chosen claims of one paper. `unexplained` counts its citers that give no reason."""

    work: Work
    scan: Scan
    claims: Sequence[Claim]
    reliers: Sequence[Work]
    unexplained: int

    def spell_reliers(self, most: int) -> str:
        """Such as "3 papers: A; B; and 1 more (2 citers give no reason)"."""
        named = [marked_title(work) for work in self.reliers[:most]]
        if more := len(self.reliers) - len(named):
            named.append(f"and {more:,} more")
        text = f"{counted(len(self.reliers), 'paper')}: {'; '.join(named)}" if named else ""
        if self.unexplained:
            silent = f"no reason is given by {counted(self.unexplained, 'citer')}"
            return f"{text} ({silent})" if text else f"none known; {silent}"
        return text or "no included paper"


class FoundClaims(NamedTuple):
    """`papers` come in the order of how many rely on them, and then of how many cite them."""

    papers: list[PaperClaims]
    notes: list[str]


def find_claims(
    corpus: Corpus, where: WorkFilter, words: str = "", support: Collection[str] = ()
) -> FoundClaims:
    """The counted claims that have every one of the words, in any form, and any of the supports."""
    if not isinstance(words, str):
        raise UsageError(f"`words` takes text, not {words!r}. Give a filter as `where`.")
    wanted = _stems(words)
    if words.strip() and not wanted:
        raise UsageError(f"{words!r} has no word to look for. Give other words, or none.")
    keys = select_papers(corpus, where)
    scans = {key: corpus.scans[corpus.papers[key].scan_for("claims")] for key in keys}
    levels = _known_supports(corpus, support)
    reliers: dict[str, list[str]] = defaultdict(list)
    unexplained: Counter[str] = Counter()
    for citation in corpus.citations:
        if citation.relies:
            reliers[citation.cited].append(citation.citing)
        unexplained[citation.cited] += not citation.role
    papers = []
    for key, scan in scans.items():
        claims = [
            claim
            for claim in scan.claims
            if (not levels or (claim.support or UNRATED) in levels)
            and (not wanted or wanted <= _stems(claim.text))
        ]
        if claims:
            citers = sorted(reliers[key], key=lambda own: -corpus.influence[own].cited_by)
            works = [corpus.works[citer] for citer in citers]
            papers.append(PaperClaims(corpus.works[key], scan, claims, works, unexplained[key]))
    papers.sort(key=lambda own: (-len(own.reliers), -corpus.influence[own.work.key].cited_by))
    conditions = [f'have the words "{words.strip()}"'] * bool(wanted)
    conditions += [f"are rated {' or '.join(levels)}"] * bool(levels)
    notes = [why_no_paper(corpus, where) or _count_note(papers, scans.values(), conditions)]
    if papers:
        notes += [_SUPPORT_NOTE, _RELIANCE_NOTE, SOUNDNESS_NOTE, *spread_notes(corpus)]
    return FoundClaims(papers, notes)


def _stems(text: str) -> set[str]:
    return {stem(singular(american(word))) for word in fold_words(text, spell_out=False)}


def _known_supports(corpus: Corpus, support: Collection[str]) -> list[str]:
    if not support:
        return []
    given = {level for soundness in corpus.soundness.values() for level in soundness.claims}
    known = list(dict.fromkeys([*SUPPORT_LEVELS, UNRATED, *sorted(given)]))
    return [known_name("support", level, known) for level in support]


def _count_note(
    found: Sequence[PaperClaims], scans: Collection[Scan], conditions: list[str]
) -> str:
    claiming = sum(bool(scan.claims) for scan in scans)
    total = counted(sum(len(scan.claims) for scan in scans), "claim")
    note = f"The appraisals list {total}, for {claiming:,} of {counted(len(scans), 'paper')}."
    if conditions:
        kept = sum(len(paper.claims) for paper in found)
        note += f" Claims that {' and '.join(conditions)}: {kept:,}."
    return note


def claims_table(corpus: Corpus, found: FoundClaims, where: WorkFilter, limit: int | None) -> Table:
    """A row for each claim. People get each paper once, with its claims below it."""
    every = [(paper, claim) for paper in found.papers for claim in paper.claims]
    shown = [
        paper._replace(claims=[claim for _, claim in own])
        for paper, own in groupby(every[:limit], key=lambda pair: pair[0])
    ]
    notes = [*limit_note(len(every[:limit]), len(every)), *filter_note(where.describe())]
    notes += found.notes
    worded: list[Column[PaperClaims]] = [
        Column("year", lambda paper: paper.work.year, Layout.NUMBER),
        Column("cited_by", lambda paper: corpus.influence[paper.work.key].cited_by, Layout.NUMBER),
        Column("title", lambda paper: marked_title(paper.work), Layout.TEXT),
        Column("work", lambda paper: paper.work.key, Layout.KEY),
        Column("claims", lambda paper: "\n".join(_lines(corpus, paper)), Layout.LINES),
    ]
    columns = (
        *("work", "title", "year", "claim", "evidence", "support", *_PAPER_FIELDS),
        *("relied_on_by", "citers_without_note", "scan", "file", "position", "quotation", "page"),
    )
    return Table(columns, _rows(corpus, shown), notes, spell_table(worded, shown, notes))


def _rows(corpus: Corpus, papers: Sequence[PaperClaims]) -> Iterator[Sequence[Cell]]:
    for paper, facts in zip(papers, work_facts(corpus, [p.work.key for p in papers]), strict=True):
        named: Sequence[Cell] = (paper.work.key, paper.work.title, paper.work.year)
        judged = [WORK_FIELDS[name].cell(facts) for name in _PAPER_FIELDS]
        relied: Sequence[Cell] = (";".join(work.key for work in paper.reliers), paper.unexplained)
        for claim in paper.claims:
            quoted = quotation_cells(claim)
            place: Sequence[Cell] = (paper.scan.id, paper.scan.file, claim.position, *quoted)
            yield (*named, claim.text, claim.evidence, claim.support, *judged, *relied, *place)


def _lines(corpus: Corpus, paper: PaperClaims) -> Iterator[str]:
    yield f"Verdict: {spell_verdict(corpus.soundness.get(paper.work.key)) or 'unknown'}"
    yield f"Relied on by: {paper.spell_reliers(_RELIERS_NAMED)}"
    for claim in paper.claims:
        yield f"[{claim.support or UNRATED}] {' '.join(claim.text.split())}"
