from pathlib import Path
from typing import Any

import click

from citegraph import api
from citegraph.cli.display import display_table
from citegraph.cli.options import config_option, format_option, lookup_options, out_option
from citegraph.cli.terminal import progress_bars, warn
from citegraph.errors import CitegraphError
from citegraph.text.english import counted


@click.command("check")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@out_option
@config_option
@lookup_options
@click.option(
    "--strict", is_flag=True, help="Exit with 1 on a retraction, a wrong id or a failed look-up."
)
@click.option(
    "--all", "show_all", is_flag=True, help="Also list the entries that need no attention."
)
@format_option
def check_command(
    files: tuple[Path, ...], strict: bool, output_format: str, **options: Any
) -> None:
    """Check a bibliography for retractions, wrong details and weak papers.

    Each FILE is BibTeX, RIS, CSL-JSON, a .bbl, a list with one citation a line, or a paper's text
    or PDF. With no build, only the registries are consulted.
    """
    with progress_bars() as progress:
        rows = api.check(files, progress=progress, **options)
    for warning in rows.warnings:
        warn(warning)
    display_table(rows, output_format)
    if strict and (rows.retracted or rows.wrong_ids):
        raise CitegraphError(
            f"the check is strict. Entries that are retracted or withdrawn: {rows.retracted:,}. "
            f"Entries with a wrong id: {rows.wrong_ids:,}. Mend those and check again."
        )
    if strict and rows.unanswered:
        raise CitegraphError(
            "the check is strict, and the registries could not be asked about "
            f"{counted(rows.unanswered, 'work')}. Check again later, or pass --offline."
        )
    if not rows.readable:
        raise CitegraphError("no entry could be read. Mend the lines above, and check again.")
