"""What the command line and the server need to read options and lay out answers.

These names are not part of the public API. None of them opens a build or works out an answer.
"""

from citegraph.answers.choosing.filters import EVERYTHING, known_name
from citegraph.answers.choosing.lookup import WorkNotFound
from citegraph.answers.findings.comparison import STRATA
from citegraph.answers.overview.summary import BuildSummary
from citegraph.answers.sections import Fact, FactSection, sections_table
from citegraph.answers.works.lists import ListName
from citegraph.model.base import Severity
from citegraph.model.measures import Measure
from citegraph.model.table import Cell, Table, write_csv
from citegraph.progress import Progress, no_progress
from citegraph.settings.loading import load_settings
from citegraph.settings.schema import RdfSettings, Settings
from citegraph.text.english import counted

__all__ = [
    "EVERYTHING",
    "STRATA",
    "BuildSummary",
    "Cell",
    "Fact",
    "FactSection",
    "ListName",
    "Measure",
    "Progress",
    "RdfSettings",
    "Settings",
    "Severity",
    "Table",
    "WorkNotFound",
    "counted",
    "known_name",
    "load_settings",
    "no_progress",
    "sections_table",
    "write_csv",
]
