"""A paper with no scan as the record that a scan would be: references, and no appraisal."""

from collections.abc import Sequence

from citegraph.model.base import Severity
from citegraph.model.scans import InputKind, PaperFile, Reference, Scan
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.papers.paper import is_pdf_name
from citegraph.reading.papers.texts import ReadFile, read_files
from citegraph.reading.source import Document, FileResult
from citegraph.text.english import counted

_NO_PAPER = "it has neither an abstract nor a reference list, so it was taken to be no paper"


def read_citing_papers(
    documents: Sequence[Document], progress: Progress, workers: Workers
) -> list[FileResult]:
    files = [PaperFile(one.source.name, *one.location, ()) for one in documents]
    read = read_files(files, progress, workers, with_details=True)
    return [_result(one, read[file]) for one, file in zip(documents, files, strict=True)]


def _result(document: Document, read: ReadFile) -> FileResult:
    source, facts = document.source, read.facts
    result = FileResult(source, read.sha256)
    if facts.fault:
        return result.give_up("unreadable", f"not read: {facts.fault}")
    if not facts.is_paper:
        if document.as_scan.problems and not is_pdf_name(source.name):
            return document.as_scan  # it may be a broken scan, and this says how
        severity = Severity.ERROR if source.asked_for else Severity.NOTICE
        result.report("not-a-paper", _NO_PAPER, severity)
        return result
    entries = facts.references.entries
    references = tuple(Reference(at, e.cited) for at, e in enumerate(entries) if e.is_read)
    if unread := [entry.text for entry in entries if not entry.is_read]:
        message = (
            f"{counted(len(unread), 'reference')} of {len(entries):,} gave no title or id and "
            f'cannot be counted, such as "{unread[0][:120]}"'
        )
        result.report("unread-references", message, Severity.NOTICE)
    details = facts.details_with(source.name)
    result.scans.append(
        Scan("", "", details, 0, references=references, lacks_flags=True, kind=InputKind.PAPER)
    )
    result.reference_list = facts.references
    return result
