from pathlib import Path
from typing import Any

import click

from citegraph import api
from citegraph.cli.display import display_table
from citegraph.cli.options import config_option, format_option, lookup_options, out_option
from citegraph.cli.terminal import progress_bars, warn
from citegraph.errors import CitegraphError


@click.command("check")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@out_option
@config_option
@lookup_options
@click.option("--strict", is_flag=True, help="Exit with 1 on a retraction or a wrong id.")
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
            f"Entries with a wrong id: {rows.wrong_ids:,}."
        )
    if all(row.get("registry") == "" for row in rows):
        raise CitegraphError("no entry could be read.")
