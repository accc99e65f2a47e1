"""Checklist answers one by one, for R."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from citegraph.answers.judgements import OUTCOMES
from citegraph.model.scans import Scan, checklist_of
from citegraph.model.table import Cell, Table
from citegraph.outputs.report.scope import Scope

_Question = tuple[str, str]

_KEY_COUNTS = ("pass", "fail", "not_applicable", "not_asked", "partial")
_PAPER_COLUMNS = (
    *("work", "title", "year", "retraction", "scan", "scan_version", "paper_type", "cited_by"),
    *("passed", "applicable", "soundness", "weak"),
)
_VERDICT_COLUMNS = (
    "verdict",
    "soundness_low",
    "soundness_high",
    "partial",
    "raters",
    "disputed_answers",
)


def answer_tables(scope: Scope) -> tuple[Table, Table]:
    """A row a paper with a column a question, and the key to those columns.

    A question that a paper was not asked has no value, unlike one that does not apply to it.
    """
    corpus = scope.corpus
    scans = {key: corpus.scans[corpus.papers[key].scan_for("checklist")] for key in scope.papers}
    answers = {key: _outcomes(scope, key) for key in scans}
    names = _column_names(sorted({question for own in answers.values() for question in own}))
    rows = [
        (*_paper_cells(scope, key, scan), *map(answers[key].get, names), *_verdict(scope, key))
        for key, scan in scans.items()
    ]
    key_rows: list[Sequence[Cell]] = []
    for question, name in names.items():
        found = Counter(own.get(question, "not_asked") for own in answers.values())
        key_rows.append((name, *question, *(found[o] for o in _KEY_COUNTS)))
    key_columns = ("column", "category", "question", *_KEY_COUNTS)
    columns = (*_PAPER_COLUMNS, *names.values(), *_VERDICT_COLUMNS)
    return Table(columns, rows), Table(key_columns, key_rows)


def _verdict(scope: Scope, key: str) -> Sequence[Cell]:
    soundness = scope.corpus.soundness[key]
    return (
        *(soundness.verdict, soundness.low, soundness.high, soundness.overall.partial),
        *("; ".join(soundness.raters), soundness.disputed),
    )


def _outcomes(scope: Scope, paper: str) -> dict[_Question, str]:
    counted = scope.corpus.papers[paper].counted_answers(scope.corpus.scans)
    return {answer.key: OUTCOMES[None] for answer in counted} | {
        key: OUTCOMES[passed] for key, passed in checklist_of(counted).items()
    }


def _column_names(questions: Iterable[_Question]) -> dict[_Question, str]:
    """Distinct names that R takes unchanged. Their dot keeps them apart from other columns."""
    names = {}
    uses: Counter[str] = Counter()
    for category, question in questions:
        stem = f"{_r_name(category)}.{_r_name(question)}"
        uses[stem] += 1
        names[category, question] = stem if uses[stem] == 1 else f"{stem}.{uses[stem]}"
    return names


def _r_name(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[A-Za-z0-9]+", letters))
    return name if name[:1].isalpha() else f"x{name}"


def _paper_cells(scope: Scope, key: str, scan: Scan) -> Sequence[Cell]:
    work, soundness = scope.corpus.works[key], scope.corpus.soundness[key]
    return (
        *(key, work.title, work.year, work.retraction_label, scan.id, scan.version),
        *(scan.paper_type or None, scope.selection.cited_by[key]),
        *(soundness.overall.passed, soundness.overall.applicable, soundness.score),
        soundness.weak_if_assessed,
    )
