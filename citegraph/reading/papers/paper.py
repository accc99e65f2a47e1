"""One paper, as a PDF or a text, read into its details, its pages and its references."""

from typing import NamedTuple

from citegraph.model.base import Record
from citegraph.model.bibliographies import ReferenceList
from citegraph.model.scans import Description
from citegraph.reading.papers.details import read_details, with_file_name
from citegraph.reading.papers.lists import find_reference_list
from citegraph.reading.papers.pdf import PdfReader, PdfText
from citegraph.text.decoding import decode_chunks


class PaperFacts(Record, frozen=True):
    """What a build keeps of a paper. `details` has no title if the first page left it in doubt.

    `fault` says why the file gave no text at all.
    """

    details: Description = Description("")
    references: ReferenceList = ReferenceList()
    has_abstract: bool = False
    fault: str = ""

    @property
    def is_paper(self) -> bool:
        has_id = self.details.title and (self.details.arxiv_id or self.details.doi)
        return bool(self.references.entries or self.has_abstract or has_id)

    def details_with(self, file_name: str) -> Description:
        return with_file_name(self.details, file_name, self.references.opening)


class WholePaper(NamedTuple):
    """A text that does not mark its pages with form feeds has only one."""

    facts: PaperFacts
    details: Description
    pages: tuple[str, ...]


def read_paper(data: bytes, file_name: str) -> WholePaper:
    """All that the bytes of a paper's file hold. `facts.fault` says what went wrong."""
    with PdfReader() as pdfs:
        text = read_pages(data, pdfs, is_pdf=is_pdf_name(file_name))
    facts = find_facts(text)
    return WholePaper(facts, facts.details_with(file_name), text.pages)


def read_reference_list(data: bytes, *, is_pdf: bool = False) -> ReferenceList:
    """The reference list in the bytes of a text or a PDF. Its `fault` says what went wrong."""
    with PdfReader() as pdfs:
        return find_facts(read_pages(data, pdfs, is_pdf=is_pdf), with_details=False).references


def is_pdf_name(file_name: str) -> bool:
    return file_name.lower().endswith(".pdf")


def read_pages(data: bytes, pdfs: PdfReader, *, is_pdf: bool) -> PdfText:
    if is_pdf or data.startswith(b"%PDF-"):
        return pdfs.read(data)
    # Garbled letters are mended only where they are read, which saves a fifth of the time.
    return PdfText(tuple("".join(decode_chunks([data])).split("\f")))


def find_facts(read: PdfText, *, with_details: bool = True) -> PaperFacts:
    if read.fault:
        return PaperFacts(references=ReferenceList(fault=read.fault), fault=read.fault)
    text = "\n\f".join(read.pages)
    references = find_reference_list(text, is_whole=bool(read.first_lines))
    if not with_details:
        return PaperFacts(references=references)
    details, has_abstract = read_details(text, read.first_lines, read.metadata)
    return PaperFacts(details, references, has_abstract)
