"""Papers as texts and PDFs: their own details, and their reference lists."""

from citegraph.reading.papers.lists import find_reference_list
from citegraph.reading.papers.paper import WholePaper, read_paper, read_reference_list
from citegraph.reading.papers.pdf import CHANCE_FAULTS
from citegraph.reading.papers.texts import read_papers

__all__ = [
    "CHANCE_FAULTS",
    "WholePaper",
    "find_reference_list",
    "read_paper",
    "read_papers",
    "read_reference_list",
]
