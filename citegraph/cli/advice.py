"""What to try next when a question has no answer."""

from citegraph.answers.choosing.filters import EVERYTHING
from citegraph.api import Build, Rows, WorkFilter
from citegraph.cli.display import display_table
from citegraph.cli.terminal import say_next

WIDEN = "Leave out a filter, or widen it."
APPRAISE = (
    "Appraise more works with `citegraph export sheet --list queue -o queue.xlsx` "
    "or `citegraph scan`, and build again."
)
ADD_PAPERS = "Give `citegraph build` more papers, as scans, PDFs or texts."


def display_or_advise(
    rows: Rows, output_format: str, build: Build, advice: str, where: WorkFilter = EVERYTHING
) -> None:
    """`advice` is for an empty answer, unless the filter keeps no work at all."""
    display_table(rows, output_format)
    if (rows.worded if output_format == "table" else rows).rows:
        return
    if where != EVERYTHING:
        advice = f"{WIDEN} {advice}" if build.top(1, where=where) else WIDEN
    say_next(advice)
