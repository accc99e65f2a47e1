"""Find scans in files, folders and archives, and read them as people really have them."""

from citegraph.reading.libraries import is_library, read_libraries
from citegraph.reading.papers import CHANCE_FAULTS, read_papers
from citegraph.reading.reader import read_scans

__all__ = [
    "CHANCE_FAULTS",
    "is_library",
    "read_libraries",
    "read_papers",
    "read_scans",
]
