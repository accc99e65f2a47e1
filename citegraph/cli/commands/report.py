from pathlib import Path

import click

from citegraph.api import Build, WorkFilter
from citegraph.cli.filters import intervals_option, limit_option, ranking_options
from citegraph.cli.options import build_options
from citegraph.cli.terminal import say
from citegraph.model.measures import Measure
from citegraph.text.english import counted


@click.command("report")
@click.option(
    "--to",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to write [report/ in the build's folder].",
)
@click.option(
    "--claims", default="", metavar="WORDS", help="Keep to such claims in the evidence table."
)
@limit_option
@ranking_options
@intervals_option
@build_options
def report_command(
    to: Path | None,
    claims: str,
    limit: int | None,
    measure: Measure,
    work_filter: WorkFilter,
    intervals: bool,
    build: Build,
) -> None:
    """Write the figures, tables and methods for a paper.

    Figures come as SVG and PDF with their data as CSV, and tables as Markdown and LaTeX with a
    BibTeX file. The filters are those of `top`.

    \b
    Everything:           citegraph report
    For a safety review:  citegraph report --topic safety --intervals --to paper/safety
    """
    folder = to.expanduser() if to else build.out / "report"
    config = click.get_current_context().params["config"]
    written = build.report(
        folder,
        n=limit,
        by=measure,
        where=work_filter,
        intervals=intervals,
        claims=claims,
        config=config,
    )
    say(f"Wrote {counted(len(written), 'file')}. Filter: {work_filter.describe() or 'none'}.")
    say(f"Open {folder / 'index.md'} for the figures, the tables and their captions.")
