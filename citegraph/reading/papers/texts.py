"""Reading many papers' files. What each holds is cached under the hash of its content."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from citegraph.files import cache_folder
from citegraph.model.bibliographies import PaperText, ReferenceList
from citegraph.model.scans import PaperFile
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress, no_progress
from citegraph.reading.papers.files import UnopenedError, open_papers
from citegraph.reading.papers.paper import PaperFacts, find_facts, is_pdf_name, read_pages
from citegraph.reading.papers.pdf import CHANCE_FAULTS, PdfReader
from citegraph.version import __version__

CACHE_VERSION = 11  # raise it when a change within one release reads papers differently
_PARTS_OF_AN_ARCHIVE = 8  # each part goes through the archive once


class ReadFile(NamedTuple):
    """`sha256` is empty if the file could not be opened."""

    sha256: str
    facts: PaperFacts


def read_papers(
    papers: Sequence[PaperFile], progress: Progress = no_progress, workers: Workers = ONE_CORE
) -> tuple[PaperText, ...]:
    """Of the papers beside scans, every text, and each PDF where no text has a whole list."""
    read = read_files([p for p in papers if not is_pdf_name(p.file)], progress, workers)
    settled = {paper.scans for paper, own in read.items() if not own.facts.references.fault}
    rest = [paper for paper in papers if is_pdf_name(paper.file) and paper.scans not in settled]
    read |= read_files(rest, progress, workers)
    return tuple(
        PaperText(paper.file, read[paper].sha256, paper.scans, read[paper].facts.references)
        for paper in sorted(read, key=lambda paper: (paper.scans, is_pdf_name(paper.file)))
    )


def read_files(
    papers: Sequence[PaperFile], progress: Progress, workers: Workers, *, with_details: bool = False
) -> dict[PaperFile, ReadFile]:
    by_task: dict[tuple[str, int], list[PaperFile]] = defaultdict(list)
    for number, paper in enumerate(papers):
        by_task[paper.path, number % _PARTS_OF_AN_ARCHIVE].append(paper)
    label = "Reading PDFs" if any(is_pdf_name(paper.file) for paper in papers) else "Reading texts"
    with PdfReader() as pdfs:  # it starts on first use, so each core gets its own
        parts = workers.map(
            lambda some: [
                (paper, _read(data, is_pdf_name(paper.file), pdfs, with_details))
                for paper, data in open_papers(some)
            ],
            list(by_task.values()),
            lambda done: progress(label, len(papers) * done // len(by_task), len(papers)),
        )
    return dict(pair for part in parts for pair in part)


def _read(
    data: bytes | UnopenedError, is_pdf: bool, pdfs: PdfReader, with_details: bool
) -> ReadFile:
    """A file of the cache that is missing, cut off or cannot be written only costs time."""
    if isinstance(data, UnopenedError):
        return ReadFile("", PaperFacts(references=ReferenceList(fault=str(data)), fault=str(data)))
    sha256 = hashlib.sha256(data).hexdigest()
    name = f"{sha256}{'-pdf' * is_pdf}{'-details' * with_details}.json"
    cached = cache_folder() / "bibliographies" / f"{CACHE_VERSION}-{__version__}" / name
    with suppress(OSError, ValueError):
        return ReadFile(sha256, msgspec.json.decode(cached.read_bytes(), type=PaperFacts))
    facts = find_facts(read_pages(data, pdfs, is_pdf=is_pdf), with_details=with_details)
    if facts.fault not in CHANCE_FAULTS:
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            cached.write_bytes(msgspec.json.encode(facts))
    return ReadFile(sha256, facts)
