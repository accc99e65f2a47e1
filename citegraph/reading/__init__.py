"""Find scans in files, folders and archives, and read them as people really have them."""

from citegraph.reading.libraries import is_library, read_libraries
from citegraph.reading.papers import CHANCE_FAULTS, WholePaper, read_paper, read_papers
from citegraph.reading.papers.files import open_papers
from citegraph.reading.reader import Reading, read_scans
from citegraph.reading.scans.checklist import names_as_read
from citegraph.reading.walk import papers_among

__all__ = [
    "CHANCE_FAULTS",
    "Reading",
    "WholePaper",
    "is_library",
    "names_as_read",
    "open_papers",
    "papers_among",
    "read_libraries",
    "read_paper",
    "read_papers",
    "read_scans",
]
