import click

from citegraph.api import Build, WorkFilter
from citegraph.cli.display import display_table
from citegraph.cli.filters import group_options, limit_option
from citegraph.cli.options import build_options, format_option


@click.command("claims")
@click.argument("words", nargs=-1, metavar="[WORDS]")
@click.option(
    "--support",
    multiple=True,
    metavar="LEVEL",
    help="Only claims rated strong, moderate, weak, unsupported or unrated. It can be repeated.",
)
@limit_option
@group_options
@format_option
@build_options
def claims_command(
    words: tuple[str, ...],
    support: tuple[str, ...],
    limit: int | None,
    work_filter: WorkFilter,
    output_format: str,
    build: Build,
) -> None:
    """List claims, with each paper's verdict and who relies on it.

    A claim must have all the WORDS, in any form. The filters choose the papers.
    """
    display_table(build.claims(" ".join(words), limit, work_filter, support), output_format)
