"""The CSV tables and `report.json`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from citegraph.answers.judgements import Judgements
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.summary import bibliography_coverage
from citegraph.model.appraisal import ReferenceRole
from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.fields import CITATION_FIELDS, WORK_FIELDS, work_facts
from citegraph.model.identity import Status
from citegraph.model.scans import Reference, Scan
from citegraph.model.table import Cell, write_csv
from citegraph.store.manifest import write_json

REPORT_FORMAT_VERSION = 1

_REFERENCE_COLUMNS = (
    *("scan", "file", "position", "title", "work", "method", "score"),
    *("reason", "relevance", "state", "citing", "role", "role_words", "in_bibliography"),
)


def write_works(corpus: Corpus, path: Path) -> None:
    fields = [field for field in WORK_FIELDS.values() if field.in_csv]
    keys = sorted(corpus.works, key=lambda key: (-corpus.influence[key].cited_by, key))
    rows = ([field.cell(facts) for field in fields] for facts in work_facts(corpus, keys))
    _write(path, [field.name for field in fields], rows)


def write_citations(corpus: Corpus, path: Path) -> None:
    """The titles come last, so that a spreadsheet needs no second table to be read."""
    fields, works = [field for field in CITATION_FIELDS.values() if field.in_csv], corpus.works
    rows = (
        [*(field.cell(c) for field in fields), works[c.citing].title, works[c.cited].title]
        for c in corpus.citations
    )
    _write(path, [*(field.name for field in fields), "citing_title", "cited_title"], rows)


def write_references(corpus: Corpus, path: Path) -> None:
    _write(path, _REFERENCE_COLUMNS, _reference_rows(corpus))


def write_judgements(kind: Judgements, corpus: Corpus, path: Path) -> None:
    _write(path, kind.columns, kind.rows(corpus))


def write_report(corpus: Corpus, path: Path) -> None:
    statuses = Counter(work.status for work in corpus.works.values())
    report = {
        "format_version": REPORT_FORMAT_VERSION,
        "generator": "citegraph",
        "counts": corpus.counts,
        "problems": [
            {"file": p.file, "kind": p.kind, "message": p.message, "severity": p.severity}
            for p in corpus.problems
        ],
        "statuses": {status.value: statuses[status] for status in Status},
        "retracted": {key: w.retraction for key, w in corpus.works.items() if w.is_retracted},
        "other_marks": {
            key: w.retraction_label
            for key, w in corpus.works.items()
            if w.retraction and not w.is_retracted
        },
        "retraction_check": count_retractions(corpus.works.values())._asdict(),
        "rejected_ids": list(corpus.rejected_ids),
        "bibliographies": bibliography_coverage(corpus)._asdict(),
        "to_review": len(corpus.doubts),
        "exclusions": [
            {"scan": item.scan.id, "by": item.decision.by, "why": item.decision.why}
            for item in corpus.exclusions
        ],
        "disagreements": [
            {"work": key, "question": found.question, "answers": dict(found.answers)}
            for key, paper in corpus.papers.items()
            for found in paper.disagreements
        ],
        "theme_candidates": list(corpus.theme_candidates),
        "credits": credits_of(corpus),
    }
    write_json(path, report)


def _write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(file, columns, rows)


def _reference_rows(corpus: Corpus) -> Iterator[Sequence[Cell]]:
    for scan in corpus.scans.values():
        matches = corpus.matches[scan.id]
        state = "preferred" if scan.id == corpus.papers[matches.paper.work].scan else "superseded"
        roles = corpus.reference_roles.get(scan.id) or [ReferenceRole()] * len(scan.references)
        for cited, match, role in zip(scan.references, matches.references, roles, strict=True):
            found = (match.work, match.method, match.score, match.reason)
            why = (matches.paper.work, role.role, ";".join(role.words), match.in_bibliography)
            yield (*_reference_cells(scan, cited), *found, cited.relevance, state, *why)
    for scan in (exclusion.scan for exclusion in corpus.exclusions):
        for cited in scan.references:
            unmatched = (None, "excluded", None, None)
            unread = (None, None, None, None)
            yield (*_reference_cells(scan, cited), *unmatched, cited.relevance, "excluded", *unread)


def _reference_cells(scan: Scan, reference: Reference) -> Sequence[Cell]:
    return scan.id, scan.file, reference.position, reference.cited.title
