"""One run of `citegraph scan`: what is to be sent, and then each paper in turn."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from citegraph.errors import CitegraphError
from citegraph.files import move_over, replacing
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.scans import MOST_UNREAD, PaperFile
from citegraph.progress import Progress
from citegraph.reading import open_papers, papers_among
from citegraph.resolve.pdfs import ArxivPdfs
from citegraph.resolve.queries import RequestError
from citegraph.scanning.answers import UNKNOWN
from citegraph.scanning.chat import ChatServer, PaperError
from citegraph.scanning.checklist import Checklist
from citegraph.scanning.document import rater_name, scan_paper
from citegraph.scanning.papers import NoPaperError, Paper, paper_in_file, paper_of_work, rated_works
from citegraph.scanning.text import letters_of
from citegraph.text.english import counted
from citegraph.text.folding import slug

SCAN = "scan.json"
SCANNED, EARLIER, FAILED = "scanned", "already scanned", "failed"
NOT_FETCHED, PASSED_OVER = "not fetched", "passed over"

_CHARACTERS_A_TOKEN = 3.7
_READINGS = 3  # for the checklist, for its second try, and for the claims and references
_USUAL_CHARACTERS = 100_000
_TOKENS_OF_RULES = 1_500
_TOKENS_A_QUESTION = 300  # it is asked, perhaps again, and its quotation is checked


def _marks_of(sha256: str = "", arxiv_id: str = "", title: str = "", author: str = "") -> set[str]:
    """Two papers that share one of these are the same, such as a PDF and its text."""
    named = letters_of(title) + " by " + letters_of(author) if title else ""
    return {sha256, arxiv_id, named} - {""}


def _marks_of_paper(paper: Paper) -> set[str]:
    details = paper.details
    return _marks_of(paper.sha256, details.arxiv_id, details.title, "".join(details.authors[:1]))


class ScanFolder:
    """The scans themselves say what is finished, so they may be renamed, moved or deleted.

    A scan and its paper appear in the folder together, whole or not at all.
    """

    def __init__(self, path: Path, rater: str) -> None:
        self.path = path
        self._finished: dict[str, Path] = {}
        nearest = next(p for p in (path, *path.absolute().parents) if os.path.lexists(p))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise CitegraphError(f"cannot write scans into {path}. Name another folder by --to.")
        for file in sorted(path.rglob(SCAN)):
            if any(name.startswith(".") for name in file.relative_to(path).parts):
                continue
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                scan = json.loads(file.read_bytes())
                if scan["rater"].lower() == rater.lower():
                    self._remember(scan, file)

    def scan_of(self, marks: set[str]) -> Path | None:
        """This rater's scan of the paper, if there is one."""
        return next((self._finished[mark] for mark in sorted(marks & self._finished.keys())), None)

    def add(self, scan: dict[str, Any], paper: Paper) -> Path:
        title = slug(paper.details.title).encode()[:60].decode(errors="ignore").strip("-")
        code = hashlib.sha256((paper.sha256 + scan["rater"]).encode()).hexdigest()[:6]
        names = (f"{title or 'paper'}-{code}" + f"-{n}" * (n > 1) for n in count(1))
        folder = next(self.path / name for name in names if not os.path.lexists(self.path / name))
        draft = self.path / f".draft-{os.getpid()}-{code}"  # a build passes over hidden folders
        content = json.dumps(scan, indent=2, ensure_ascii=False) + "\n"
        try:
            with replacing(draft / ("paper.pdf" if paper.is_pdf else "paper.txt")) as stream:
                stream.write(paper.data)
            with replacing(draft / SCAN) as stream:
                stream.write(content.encode(errors="replace"))
            move_over(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        self._remember(scan, folder / SCAN)
        return folder / SCAN

    def _remember(self, scan: dict[str, Any], file: Path) -> None:
        paper, sha256 = scan["paper"], scan["scanning"]["paper_sha256"]
        author = "".join(paper.get("authors", [])[:1])
        marks = _marks_of(sha256, paper.get("arxiv_id", ""), paper["title"], author)
        self._finished |= dict.fromkeys(marks, file)


class Outcome(NamedTuple):
    paper: str
    result: str
    scan: str = ""
    detail: str = ""


class _Job(NamedTuple):
    """A paper is opened again at its turn, so that many do not fill the memory."""

    name: str
    open: Callable[[], Paper]
    characters: int | None
    is_second_rating: bool = False


class _NotFetchedError(PaperError):
    pass


class ScanRun:
    """`pdfs` is None where nothing may be fetched."""

    def __init__(
        self,
        server: ChatServer,
        checklist: Checklist,
        to: Path,
        pdfs: ArxivPdfs | None,
        progress: Progress,
    ) -> None:
        self._server, self._checklist, self._pdfs = server, checklist, pdfs
        self._progress = progress
        self.rater = rater_name(server.model, checklist)
        self._folder = ScanFolder(to, self.rater)
        self._planned: set[str] = set()
        self.jobs: list[_Job] = []
        self.outcomes: list[Outcome] = []

    def add_files(self, paths: Sequence[Path], corpus: Corpus | None) -> None:
        found = papers_among(paths)
        for done, (file, is_named) in enumerate(found):
            self._progress("Reading papers", done + 1, len(found))
            try:
                data = _content(file)
                marks = _marks_of(hashlib.sha256(data).hexdigest())
                if self._is_new(file.file, marks):
                    paper = paper_in_file(data, Path(file.path).name, corpus)
                    if self._is_new(file.file, _marks_of_paper(paper) - marks):
                        opener = partial(_open_file, file, corpus)
                        self.jobs.append(_Job(file.file, opener, paper.characters))
            except PaperError as error:
                is_stray = isinstance(error, NoPaperError) and not is_named
                result = PASSED_OVER if is_stray else FAILED
                self.outcomes.append(Outcome(file.file, result, detail=str(error)))

    def add_works(self, works: Sequence[Work], *, as_second_ratings: bool = False) -> None:
        for work in works:
            name = work.title or work.key
            marks = _marks_of("", work.arxiv_id, work.title, "".join(work.authors[:1]))
            if not self._is_new(name, marks):
                continue
            if work.arxiv_id and self._pdfs:
                opener = partial(_fetch, self._pdfs, work)
                self.jobs.append(_Job(name, opener, None, as_second_ratings))
            else:
                why = "the `offline` setting is on" if work.arxiv_id else "it has no arXiv id"
                link = f" (doi:{work.doi})" if work.doi else ""
                self.outcomes.append(Outcome(name, NOT_FETCHED, detail=why + link))

    def add_rated_works(self, corpus: Corpus, count: int) -> int:
        """Gives how many there were to add."""
        works = rated_works(corpus, self._checklist, self.rater)[:count]
        self.add_works(works, as_second_ratings=True)
        return len(works)

    def announcement(self) -> str:
        server = self._server
        sizes = [job.characters or _USUAL_CHARACTERS for job in self.jobs]
        tokens = _READINGS * sum(sizes) / _CHARACTERS_A_TOKEN
        tokens += len(sizes) * (
            _TOKENS_OF_RULES + _TOKENS_A_QUESTION * len(self._checklist.questions)
        )
        place = "on this computer" if server.is_local else "OUTSIDE this computer"
        if not (server.is_local or server.is_encrypted):
            place += ", with no encryption of the text or the key"
        text = (
            f"The text of {counted(len(sizes), 'paper')} will go to the model {server.model} at "
            f"{server.endpoint}, {place}. That is about {float(f'{tokens:.2g}'):,.0f} tokens."
        )
        if unfetched := sum(job.characters is None for job in self.jobs):
            text += (
                f" {counted(unfetched, 'PDF')} will first be fetched from arXiv, and the estimate "
                "takes each to be about 25 pages long."
            )
        return text

    def run(self, tell: Callable[[str], None]) -> None:
        for done, job in enumerate(self.jobs):
            self._progress("Scanning papers", done, len(self.jobs))
            self.outcomes.append(outcome := self._scan(job))
            tell(f"{done + 1} of {len(self.jobs)}, {outcome.result}: {job.name}")

    def _is_new(self, name: str, marks: set[str]) -> bool:
        if earlier := self._folder.scan_of(marks):
            self.outcomes.append(Outcome(name, EARLIER, str(earlier)))
        elif marks & self._planned:
            self.outcomes.append(Outcome(name, PASSED_OVER, detail="it is a copy of another"))
        else:
            self._planned |= marks
            return True
        return False

    def _scan(self, job: _Job) -> Outcome:
        try:
            paper = job.open()
            if earlier := self._folder.scan_of(_marks_of_paper(paper)):
                return Outcome(job.name, EARLIER, str(earlier))
            scan = scan_paper(self._server, self._checklist, paper)
        except PaperError as error:
            result = NOT_FETCHED if isinstance(error, _NotFetchedError) else FAILED
            return Outcome(job.name, result, detail=str(error))
        if job.is_second_rating:
            scan["second_rating"] = True
        return Outcome(job.name, SCANNED, str(self._folder.add(scan, paper)), _summary(scan))


def _content(file: PaperFile) -> bytes:
    _, data = next(open_papers([file]))
    if not isinstance(data, bytes):
        raise PaperError(str(data))
    return data


def _open_file(file: PaperFile, corpus: Corpus | None) -> Paper:
    return paper_in_file(_content(file), Path(file.path).name, corpus)


def _fetch(pdfs: ArxivPdfs, work: Work) -> Paper:
    try:
        return paper_of_work(pdfs.fetch(work.arxiv_id), work)
    except RequestError as error:
        raise _NotFetchedError(f"arXiv gave no PDF of {work.arxiv_id}: {error}") from error
    except PaperError as error:
        raise _NotFetchedError(str(error)) from error


def _summary(scan: dict[str, Any]) -> str:
    answers = [
        a["answer"] for own in scan["checklist"].values() for a in own.values() if a["applies"]
    ]
    unknown, record = answers.count(UNKNOWN), scan["scanning"]
    said = [f"passed {answers.count(True)} of {len(answers) - unknown}"]
    if unknown:
        too_many = ", which is too many for a verdict" * (unknown > MOST_UNREAD * len(answers))
        said.append(f"{unknown} unknown{too_many}")
    if record["parts"] > 1:
        said.append(f"read in {record['parts']} parts")
    if not record["reading_proven"]:
        said.append("no question failed, since nothing showed that the server read the whole paper")
    if not record["quotations_checked"]:
        said.append("its quotations are in the paper, but the model could not judge their bearing")
    if record["withheld"]:
        said.append(f"withheld {counted(len(record['withheld']), 'sentence')} like an instruction")
    return "; ".join(said)
