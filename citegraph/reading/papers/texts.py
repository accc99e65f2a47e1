"""The reference lists of all the papers that lie beside a build's scans."""

import hashlib
from collections.abc import Sequence

from citegraph.model.bibliographies import PaperText, ReferenceList
from citegraph.model.scans import PaperFile
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress, no_progress
from citegraph.reading.papers.cache import ListCache
from citegraph.reading.papers.files import PDF, TEXT, UnopenedError, open_papers, paper_kind
from citegraph.reading.papers.lists import read_reference_list
from citegraph.reading.papers.pdf import PASSING_FAULTS


def read_papers(
    papers: Sequence[PaperFile], progress: Progress = no_progress, workers: Workers = ONE_CORE
) -> tuple[PaperText, ...]:
    """Every text, and each PDF that has no text with a whole reference list beside it."""
    texts = _read_kind(papers, TEXT, progress, workers)
    settled = {text.scans for text in texts if not text.references.fault}
    rest = [paper for paper in papers if paper.scans not in settled]
    texts += _read_kind(rest, PDF, progress, workers)
    return tuple(sorted(texts, key=lambda text: (text.scans, paper_kind(text.file) != TEXT)))


def _read_kind(
    papers: Sequence[PaperFile], kind: str, progress: Progress, workers: Workers
) -> list[PaperText]:
    own = [paper for paper in papers if paper_kind(paper.file) == kind]
    if not own:
        return []
    label = "Reading PDFs" if kind == PDF else "Reading texts"

    def half_way(_: str, done: int, total: int) -> None:
        progress(label, len(own) * done // total, len(own))

    # Two halves and no more, since each opens the archives that hold its papers.
    ours, others = workers.both(lambda: _read(own[::2], half_way), lambda: _read(own[1::2]))
    return ours + others


def _read(papers: Sequence[PaperFile], progress: Progress = no_progress) -> list[PaperText]:
    cache = ListCache()
    texts = []
    for paper, data in open_papers(papers):
        if isinstance(data, UnopenedError):
            sha256, references = "", ReferenceList(fault=str(data))
        else:
            sha256 = hashlib.sha256(data).hexdigest()
            references = _extract(data, sha256, paper_kind(paper.file) == PDF, cache)
        texts.append(PaperText(paper.file, sha256, paper.scans, references))
        progress("", len(texts), len(papers))
    return texts


def _extract(data: bytes, sha256: str, is_pdf: bool, cache: ListCache) -> ReferenceList:
    name = f"{sha256}-pdf" if is_pdf else sha256
    if known := cache.get(name):
        return known
    references = read_reference_list(data, is_pdf=is_pdf)
    if references.fault not in PASSING_FAULTS:
        cache.put(name, references)
    return references
