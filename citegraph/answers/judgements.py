"""Every red flag, claim and checklist answer that was read, as rows for the CSV files and API."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_paper
from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter, select_papers
from citegraph.answers.wording import filter_note
from citegraph.model.appraisal import Part
from citegraph.model.corpus import Corpus
from citegraph.model.scans import PARTIAL, Answer, Claim, Scan, standing_answers
from citegraph.model.table import Cell, Table

_Rows = Iterator[Sequence[Cell]]

OUTCOMES = {True: "pass", False: "fail", None: "not_applicable", PARTIAL: "partial"}


class Judgements(NamedTuple):
    """One kind of judgement.

    `of_scan` takes a scan, its work (None if excluded) and the indexes of those that count.
    """

    part: Part
    columns: tuple[str, ...]
    of_scan: Callable[[Corpus, Scan, str | None, Container[int]], _Rows]
    caveat: str = ""

    def rows(self, corpus: Corpus) -> _Rows:
        for scan in corpus.scans.values():
            work = corpus.matches[scan.id].paper.work
            yield from self.of_scan(
                corpus, scan, work, corpus.papers[work].counted(self.part, scan)
            )
        for exclusion in corpus.exclusions:
            yield from self.of_scan(corpus, exclusion.scan, None, ())

    def table(self, corpus: Corpus, where: WorkFilter) -> Table:
        """The rows on the papers that meet the filter."""
        if where == EVERYTHING:
            return Table(self.columns, self.rows(corpus), [self.caveat])
        papers, work = set(select_papers(corpus, where)), self.columns.index("work")
        notes = [why_no_paper(corpus, where) or self.caveat, *filter_note(where.describe())]
        return Table(self.columns, (row for row in self.rows(corpus) if row[work] in papers), notes)


def quotation_cells(judgement: Answer | Claim) -> tuple[Cell, Cell]:
    quotation = judgement.quotation
    return (quotation.text, quotation.page) if quotation else (None, None)


def _state(work: str | None, counts: bool) -> str:
    return "excluded" if work is None else "preferred" if counts else "superseded"


def _flags(corpus: Corpus, scan: Scan, work: str | None, counted: Container[int]) -> _Rows:
    for at, flag in enumerate(scan.flags):
        written = (scan.id, scan.file, flag.position, flag.label)
        state = _state(work, at in counted)
        if work is None:
            yield (*written, None, None, None, None, flag.detail, None, state, None)
            continue
        found = corpus.flag_themes[scan.id][at]
        themes = (found.theme, found.second, found.confidence, ";".join(found.words))
        yield (*written, *themes, flag.detail, work, "struck" if flag.struck else state, found.sure)


def _claims(_: Corpus, scan: Scan, work: str | None, counted: Container[int]) -> _Rows:
    for at, claim in enumerate(scan.claims):
        said = (claim.text, claim.evidence, claim.support)
        yield (
            work,
            scan.id,
            *said,
            at in counted,
            scan.file,
            claim.position,
            _state(work, at in counted),
            *quotation_cells(claim),
        )


def _answers(_: Corpus, scan: Scan, work: str | None, counted: Container[int]) -> _Rows:
    standing = standing_answers(scan) if counted else {}
    rater = scan.default_rater
    for at, answer in enumerate(scan.answers):
        yield (
            work,
            scan.id,
            answer.source or rater,
            answer.category,
            answer.question,
            OUTCOMES[answer.passed],
            answer.justification,
            at in counted and standing[answer.key] is answer,
            answer.module,
            OUTCOMES[answer.correction.original] if answer.correction else None,
            _state(work, at in counted),
            *quotation_cells(answer),
        )


FLAGS = Judgements(
    "flags",
    (
        *("scan", "file", "position", "flag", "theme"),
        *("second_theme", "confidence", "words", "detail", "work", "state", "sure"),
    ),
    _flags,
    "A flag counts if its `state` is preferred, and its theme counts if it is `sure`.",
)
CLAIMS = Judgements(
    "claims",
    (
        *("work", "scan", "claim", "evidence", "support", "counted"),
        *("file", "position", "state", "quotation", "page"),
    ),
    _claims,
)
ANSWERS = Judgements(
    "checklist",
    (
        *("work", "scan", "rater", "category", "question", "answer", "justification", "counted"),
        *("module", "corrected_from", "state", "quotation", "page"),
    ),
    _answers,
    "The `counted` answers make a paper's pass rate. Its verdict rests on all its ratings.",
)
