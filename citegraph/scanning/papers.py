"""The papers to scan: the user's files, and the works of a build as arXiv has them."""

import hashlib
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from citegraph.model.bibliographies import ListEntry
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.scans import Description
from citegraph.reading import WholePaper, read_paper
from citegraph.scanning.chat import PaperError
from citegraph.scanning.checklist import Checklist
from citegraph.scanning.text import letters_of
from citegraph.text.ids import id_keys

MOST_CHARACTERS = 2_000_000
_LEAST_WITHOUT_REFERENCES = 10_000  # characters; less is an abstract or an excerpt
_MOST_BLANK_PAGES = 0.1  # as a share; such pages are images, whose text nobody read
_LONGEST_PAGE = 10_000  # characters
_HEAD = 400  # letters at the top of the first page, among which its title stands
_SAME_TITLE = 92


class NoPaperError(PaperError):
    """The file is something else, such as a note."""


class Paper(NamedTuple):
    data: bytes
    details: Description
    pages: tuple[str, ...]
    references: tuple[ListEntry, ...]

    @property
    def is_pdf(self) -> bool:
        return b"%PDF-" in self.data[:1024]

    @property
    def is_paged(self) -> bool:
        """Texts that were taken from PDFs can hold stray form feeds, which end no page."""
        lengths = [len(page) for page in self.pages]
        return self.is_pdf or (len(lengths) > 1 and max(lengths) <= _LONGEST_PAGE)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def characters(self) -> int:
        return sum(map(len, self.pages))

    @property
    def is_complete(self) -> bool:
        """Whether what the text lacks can be said to be lacking in the paper."""
        blank = sum(not page.strip() for page in self.pages[:-1]) if self.is_paged else 0
        is_full = bool(self.references) or self.characters >= _LEAST_WITHOUT_REFERENCES
        return is_full and blank <= _MOST_BLANK_PAGES * len(self.pages)


def paper_in_file(data: bytes, name: str, corpus: Corpus | None) -> Paper:
    """Its details are those of its first page, or of the build's work with the same id."""
    read = _read(data, name)
    details = read.details
    keys = id_keys(details.arxiv_id, details.doi)
    works = [corpus.works[key] for key in keys if key in corpus.works] if corpus else []
    if work := next((work for work in works if _is_paper_of(work, read)), None):
        details = _details_of(work, details)
    return _paper(data, details, read)


def paper_of_work(data: bytes, work: Work) -> Paper:
    """A citing scan may have given the wrong id, and another paper's verdict must not be its."""
    read = _read(data, f"{work.arxiv_id}.pdf")
    if work.title and not _is_paper_of(work, read):
        other = f', but "{read.details.title}"' if read.details.title else ""
        raise PaperError(
            f"the PDF of arXiv:{work.arxiv_id} does not have this title{other}. Build with "
            "--online to have the id checked, or get the paper and name its file"
        )
    return _paper(data, _details_of(work, read.details), read)


def rated_works(corpus: Corpus, checklist: Checklist, rater: str) -> list[Work]:
    """The works on arXiv of which another rater answered the most of these questions.

    Among equals, the order is fixed but arbitrary, so that the first few are a fair sample.
    """
    asked = {(question.category, question.id) for question in checklist.questions}
    ranked = []
    for key in corpus.papers:
        outline = corpus.outline(key)
        shared = sum((c, q) in asked for c, own in outline.passed.items() for q in own)
        if shared and corpus.works[key].arxiv_id and outline.rater != rater.lower():
            ranked.append((2 * shared < len(asked), hashlib.sha256(key.encode()).digest(), key))
    return [corpus.works[key] for *_, key in sorted(ranked)]


def _read(data: bytes, name: str) -> WholePaper:
    read = read_paper(data, name)
    if read.facts.fault:
        raise PaperError(read.facts.fault)
    if not read.facts.is_paper:
        raise NoPaperError("it has neither an abstract nor a reference list, so it is no paper")
    if sum(map(len, read.pages)) > MOST_CHARACTERS:
        raise PaperError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    return read


def _paper(data: bytes, details: Description, read: WholePaper) -> Paper:
    if not details.title:
        raise PaperError("its first page leaves its title in doubt. Name the file after the title")
    return Paper(data, details, read.pages, read.facts.references.entries)


def _is_paper_of(work: Work, read: WholePaper) -> bool:
    if work.status.is_confirmed and work.arxiv_id and work.arxiv_id == read.facts.details.arxiv_id:
        return True  # the registry's title may be that of another version
    title, own = letters_of(work.title), letters_of(read.details.title)
    if own:
        # A citation may leave out the subtitle.
        main = letters_of(read.details.title.partition(":")[0])
        if title == main or fuzz.ratio(title, own) >= _SAME_TITLE:
            return True
    # A short title may stand in any text.
    head = letters_of(read.pages[0][: 10 * _HEAD])[: _HEAD + len(title)]
    return len(work.title.split()) > 3 and title in head


def _details_of(work: Work, printed: Description) -> Description:
    """The title and the id are the work's, so that the next build joins the scan to it."""
    if work.status.is_confirmed:
        return Description(work.title, work.authors, work.year, work.venue, work.arxiv_id, work.doi)
    title, arxiv_id = work.title or printed.title, work.arxiv_id or printed.arxiv_id
    return replace(printed, title=title, arxiv_id=arxiv_id)
