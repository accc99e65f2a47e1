"""The papers among the user's paths, whatever else lies there."""

from collections.abc import Sequence
from pathlib import Path

from citegraph.model.scans import InputKind, PaperFile
from citegraph.reading.file_names import document_kind
from citegraph.reading.papers.paper import is_pdf_name
from citegraph.reading.walk import find_files


def papers_among(paths: Sequence[Path]) -> list[tuple[PaperFile, bool]]:
    """Each file that may be a paper, and whether it was named. PDFs, which have pages, lead."""
    found = [
        (PaperFile("/".join(one.source.below), one.path, (), ()), one.source.asked_for)
        for one in find_files(paths)
        if one.source.asked_for or one.fault or document_kind(one.source.name) is InputKind.PAPER
    ]
    return sorted(found, key=lambda pair: (not is_pdf_name(pair[0].file), pair[0].path))
