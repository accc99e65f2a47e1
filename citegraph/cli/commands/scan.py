import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from citegraph import api
from citegraph.api import Rows, WorkFilter
from citegraph.api.scanning import TIMEOUT
from citegraph.cli.filters import filter_options
from citegraph.cli.options import checklist_option, config_option, format_option, out_option
from citegraph.cli.terminal import emit, progress_bars, say, say_next, warn, warn_over_bar


@click.command("scan")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--model", required=True, metavar="NAME", help="The model, as your server names it.")
@click.option(
    "--queue", type=click.IntRange(min=1), metavar="N", help="The first N of `list queue`."
)
@click.option(
    "--link",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Also scan N papers that have a rating, to compare the raters.",
)
@click.option("--endpoint", metavar="URL", help="The server [Ollama's, on this computer].")
@checklist_option
@click.option(
    "--to",
    type=click.Path(path_type=Path),
    default="scans",
    metavar="DIR",
    help="The folder for the scans [scans].",
)
@click.option(
    "--timeout",
    type=float,
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"How long one reply may take [{TIMEOUT:g}].",
)
@click.option("--yes", is_flag=True, help="Do not ask before sending.")
@filter_options
@format_option
@out_option
@config_option
def scan_command(yes: bool, work_filter: WorkFilter, output_format: str, **given: Any) -> None:
    """Appraise papers with your own model, with a quotation for every pass.

    A key is read from the environment variable CITEGRAPH_API_KEY.

    \b
    citegraph scan my-papers/ --model NAME
    citegraph scan --queue 20 --topic safety --link 5 --model NAME
    """

    def confirm(announcement: str) -> bool:
        warn_over_bar(announcement)
        if not yes:
            warn_over_bar("Go on? [y/N]")
        return yes or bool(sys.stdin and sys.stdin.readline().strip().lower() in ("y", "yes"))

    try:
        with progress_bars() as progress:
            rows = api.scan(
                where=work_filter, confirm=confirm, progress=progress, warn=warn_over_bar, **given
            )
    except KeyboardInterrupt:
        warn("Stopped. Finished scans are kept, and the same command goes on from here.")
        raise
    results = Counter(str(row["result"]) for row in rows)
    if output_format == "table":
        _print(rows, results, given["to"])
    else:
        emit(rows, output_format)
    if not (results["scanned"] or results["already scanned"]):
        if not rows:
            say_next("Leave out a filter, or name the papers' files: `citegraph scan PATH`.")
        raise click.exceptions.Exit(1)


def _print(rows: Rows, results: Counter[str], to: Path) -> None:
    """A table would cut off the causes and their remedies."""
    for result, count in results.items():
        say(f"{result.capitalize()}: {count:,}")
        for row in rows if result != "already scanned" else ():
            if row["result"] == result:
                say(f"  {row['paper']}\n    {row['detail']}")
    for note in rows.notes:
        say(note)
    if results["not fetched"]:
        say("Get the papers that were not fetched yourself, and give `citegraph scan` their files.")
    if results["failed"]:
        say("The same command tries the failed ones again.")
    if results["scanned"] or results["already scanned"]:
        say(f"The scans are in {to}. Run `citegraph build` with that folder among its paths.")
