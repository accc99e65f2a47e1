"""What goes into a paper: figures, tables, data and methods, all from one stored build."""

from pathlib import Path

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure
from citegraph.outputs.report.contents import report_files
from citegraph.outputs.report.folder import publish
from citegraph.outputs.report.scope import Scope

__all__ = ["write_report"]


def write_report(
    corpus: Corpus,
    folder: Path,
    work_filter: WorkFilter = EVERYTHING,
    measure: Measure | str = Measure.CITED_BY,
    *,
    limit: int | None = 20,
    intervals: bool = False,
) -> list[Path]:
    """Write a report in place of the folder's earlier one, and give the paths of its files.

    `limit` is the length of each ranked list, and `intervals` adds how firm each rank is. If a
    file that the user wrote or edited is in the way, nothing changes: that is a `CitegraphError`.
    """
    scope = Scope(corpus, work_filter, Measure(measure), limit, intervals)
    files = report_files(scope)
    publish(scope, files, folder)
    return [folder / name for name in sorted(files)]
