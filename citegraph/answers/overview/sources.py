"""What a build rests on: its kinds of file, its raters, and the counts from files to works."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citegraph.model.appraisal import Paper
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Status
from citegraph.model.scans import PARTIAL, Credit, InputKind, Scan
from citegraph.model.table import Table
from citegraph.text.english import counted

# --------------------------------------------------------------------------------------------------
# What kinds of file a build rests on, how they joined, and who made their judgements.

_NOUNS = {
    InputKind.SCAN: ("scan", "scans"),
    InputKind.PAPER: ("paper file", "paper files"),
    InputKind.TABLE: ("table row", "table rows"),
    InputKind.LIBRARY: ("library entry", "library entries"),
}
_OUTCOMES: dict[Credit | None, str] = {True: "pass", PARTIAL: "partial", False: "fail", None: "n/a"}
_ROWS_NAMED = 5
_UNJOINED_COUNT = "Such a row still counts as an appraised paper, with no references and no citers."


def count_records(corpus: Corpus) -> Counter[InputKind]:
    """All that were read, excluded ones too."""
    scans = (*corpus.scans.values(), *(exclusion.scan for exclusion in corpus.exclusions))
    return Counter(scan.kind for scan in scans)


def only_scans(corpus: Corpus) -> bool:
    return set(count_records(corpus)) <= {InputKind.SCAN}


def spell_records(corpus: Corpus) -> list[str]:
    """Such as "12 scans" and "40 table rows"."""
    counts = count_records(corpus)
    return [f"{n:,} {nouns[n > 1]}" for kind, nouns in _NOUNS.items() if (n := counts[kind])]


def who_judged(corpus: Corpus) -> str:
    """A sentence. A table does not say whether people or programs filled it in."""
    kinds = {scan.kind for scan in corpus.scans.values() if scan.is_appraisal}
    of_scans = (
        "The scans' judgements (checklists, claims and red flags) were made by language models"
    )
    of_tables = "were taken from the review's appraisal tables, as its raters recorded them"
    if not kinds:
        return "No paper was appraised."
    if InputKind.TABLE not in kinds:
        return f"{of_scans} and may be wrong."
    if InputKind.SCAN not in kinds:
        return f"The judgements {of_tables}, and may be wrong."
    return f"{of_scans}. The other judgements {of_tables}. Both may be wrong."


def describe_joins(corpus: Corpus) -> Iterator[str]:
    """Sentences on which papers have what; none for a build of scans alone."""
    if only_scans(corpus):
        return
    citing = {citation.citing for citation in corpus.citations}
    judged = {key for key, paper in corpus.papers.items() if _has_a_judgement(corpus, paper)}
    has = Counter((key in citing, key in judged) for key in corpus.papers)
    yield (
        f"Papers with references and an appraisal: {has[True, True]:,}; with references only: "
        f"{has[True, False]:,}; with an appraisal only: {has[False, True]:,}; with neither: "
        f"{has[False, False]:,}."
    )
    if citing:
        cited = sum(bool(corpus.citers_of(key)) for key in judged)
        yield f"Cited works that have an appraisal: {cited:,}."


def _has_a_judgement(corpus: Corpus, paper: Paper) -> bool:
    """A scan that only lists references appraises nothing."""
    scans = (corpus.scans[name] for name in (paper.scan, *paper.superseded))
    return any(scan.answers or scan.flags or scan.claims for scan in scans)


def unjoined_rows(corpus: Corpus) -> list[Scan]:
    """The rows whose paper has no file, library entry or scan, and which no paper cites."""
    rows: list[Scan] = []
    for key, paper in corpus.papers.items():
        own = [corpus.scans[scan] for scan in (paper.scan, *paper.superseded)]
        if all(scan.kind is InputKind.TABLE for scan in own):
            rows += () if corpus.influence[key].cited_by else own
    return sorted(rows, key=lambda row: (row.file, len(row.place), row.place))


def describe_unjoined(corpus: Corpus) -> Iterator[str]:
    """The first such rows, a line each. With nothing but tables there is nothing to join."""
    kinds = set(count_records(corpus))
    if InputKind.TABLE in kinds and len(kinds) > 1 and (rows := unjoined_rows(corpus)):
        yield f"{counted(len(rows), 'row')} joined no paper, library entry or cited work:"
        yield from (f"  {row.source}: {_name(row)}" for row in rows[:_ROWS_NAMED])
        if len(rows) > _ROWS_NAMED:
            yield f"  and {len(rows) - _ROWS_NAMED:,} more, which `citegraph review --rows` lists"
        yield _UNJOINED_COUNT


def unjoined_table(corpus: Corpus, limit: int | None = None) -> Table:
    rows = unjoined_rows(corpus)
    note = f"{counted(len(rows), 'row')} joined no paper, library entry or cited work."
    cells = ((row.file, row.place, _name(row)) for row in rows[:limit])
    return Table(("file", "place", "title"), cells, [note, *[_UNJOINED_COUNT] * bool(rows)])


def disagreement_table(corpus: Corpus, limit: int | None = None) -> Table:
    """What reviewers answered differently and nobody has settled, the most cited papers first."""
    rows = []
    for key in sorted(corpus.papers, key=lambda key: -corpus.influence[key].cited_by):
        if (paper := corpus.papers[key]).disagreements:
            own = [corpus.scans[scan] for scan in (paper.scan, *paper.superseded)]
            rows += [(key, corpus.works[key].title, *cells) for cells in _unsettled(own)]
    papers = counted(len({row[0] for row in rows}), "paper")
    note = (
        f"Reviewers disagree on {counted(len(rows), 'answer')} about {papers}. To settle them, add "
        'a row whose reviewer is "consensus", or correct the answer in the overrides file.'
    )
    notes = [note if rows else "No disagreement between reviewers is open."]
    worded = Table(("title", "question", "answers"), (row[1:4] for row in rows[:limit]), notes)
    return Table(("work", "title", "question", "answers", "places"), rows[:limit], notes, worded)


def _unsettled(scans: Sequence[Scan]) -> Iterator[tuple[str, str, str]]:
    """Scans that name no rater are versions of one appraisal, and not two reviewers."""
    if not any(scan.rater or scan.kind is InputKind.TABLE for scan in scans):
        return
    answers = [(scan, answer) for scan in scans for answer in scan.answers]
    settled = {(a.category, a.question) for s, a in answers if s.consensus or a.correction}
    given: dict[tuple[str, str], list[tuple[Scan, Credit | None]]] = {}
    for scan, answer in sorted(answers, key=lambda pair: pair[0].default_rater):
        given.setdefault((answer.category, answer.question), []).append((scan, answer.passed))
    for key, own in given.items():
        if key not in settled and len({passed for _, passed in own}) > 1:
            said = "; ".join(f"{scan.default_rater}: {_OUTCOMES[passed]}" for scan, passed in own)
            yield key[1], said, "; ".join(scan.source for scan, _ in own)


def _name(row: Scan) -> str:
    paper = row.paper
    return paper.title or paper.doi or paper.arxiv_id or paper.url


# --------------------------------------------------------------------------------------------------
# The flow of counts, from the files that were read to the works that were resolved.

_RESOLVED = {Status.VERIFIED: "Id verified", Status.FOUND_BY_TITLE: "Found by title"}
_UNRESOLVED = {
    Status.NOT_FOUND: "Not found",
    Status.AMBIGUOUS: "Ambiguous",
    Status.NOT_ASKED: "Not looked up",
}


class Count(NamedTuple):
    id: str
    label: str
    number: int


class Stage(NamedTuple):
    """`parts` add up to the total. `dropped` is what does not reach the next stage."""

    total: Count
    parts: Sequence[Count] = ()
    dropped: Sequence[Count] = ()


def flow_stages(corpus: Corpus) -> list[Stage]:
    return [*_reading_stages(corpus), *_reference_stages(corpus), *_work_stages(corpus)]


def _reading_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    unreadable = sum(not file.scans for file in corpus.files)
    superseded = sum(len(paper.superseded) for paper in corpus.papers.values())
    files, unit = ("Scan files", "scan") if only_scans(corpus) else ("Files", "record")
    yield Stage(
        Count("files", f"{files} read", counts.files),
        dropped=[Count("unreadable", "Unreadable", unreadable)],
    )
    yield Stage(
        Count("scans", f"{unit.capitalize()}s read", counts.scans),
        dropped=[
            Count("excluded_scans", "Excluded by override", counts.excluded_scans),
            Count("superseded", f"Repeat {unit}s of a paper", superseded),
        ],
    )
    yield Stage(Count("papers", "Included papers", counts.papers))


def _reference_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    excluded = sum(len(exclusion.scan.references) for exclusion in corpus.exclusions)
    repeated = counts.references - excluded - counts.citations
    yield Stage(
        Count("references", "References read", counts.references),
        dropped=[
            Count("excluded_references", "Excluded by override", excluded),
            Count("repeated", "Repeated, or to itself", repeated),
        ],
    )
    yield Stage(Count("citations", "Distinct citations", counts.citations))


def _work_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    statuses = Counter(work.status for work in corpus.works.values())
    resolved, unresolved = (
        [Count(status.name.lower(), label, statuses[status]) for status, label in labels.items()]
        for labels in (_RESOLVED, _UNRESOLVED)
    )
    kinds = [
        Count("scanned", "Included", counts.papers),
        Count("cited_only", "Only cited", counts.works - counts.papers),
    ]
    yield Stage(Count("works", "Distinct works", counts.works), kinds, unresolved)
    yield Stage(Count("resolved", "Works resolved", sum(c.number for c in resolved)), resolved)
