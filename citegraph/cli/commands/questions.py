"""The commands that ask a finished build one question."""

from typing import Literal

import click

from citegraph.answers.choosing.filters import EVERYTHING
from citegraph.answers.findings.causes import CAUSES
from citegraph.answers.sections import sections_table
from citegraph.answers.works.lists import ListName
from citegraph.api import Build, WorkFilter
from citegraph.cli.advice import ADD_PAPERS, APPRAISE, display_or_advise
from citegraph.cli.display import display_sections
from citegraph.cli.filters import (
    filter_options,
    group_options,
    intervals_option,
    limit_option,
    paper_options,
    ranking_options,
)
from citegraph.cli.options import build_options, format_option
from citegraph.cli.terminal import emit, emit_json
from citegraph.model.measures import Measure

_IF_LIST_IS_EMPTY = {
    "weak": (
        "`citegraph top --by soundness` gives every verdict, and with `--min-citations 1` "
        f"only those of cited works. {APPRAISE}"
    ),
    "cites-weak": f"`citegraph list queue` gives the cited works that have no verdict. {APPRAISE}",
    "overlooked": f"`citegraph top --by soundness` gives every verdict. {APPRAISE}",
    "queue": "`citegraph top --unscanned` also gives the works that only one paper cites.",
}


@click.command("top")
@limit_option
@ranking_options
@intervals_option
@format_option
@build_options
def top_command(
    limit: int | None,
    measure: Measure,
    work_filter: WorkFilter,
    intervals: bool,
    output_format: str,
    build: Build,
) -> None:
    """Rank works by citations or by another measure.

    \b
    The most-cited safety works:  citegraph top --topic safety
    What safety papers cite:      citegraph top --citer-topic safety
    How firm the top ten are:     citegraph top -n 10 --intervals
    """
    rows = build.top(limit, by=measure, where=work_filter, intervals=intervals)
    advice = APPRAISE if measure in (Measure.SOUNDNESS, Measure.PASS_RATE) else ADD_PAPERS
    display_or_advise(rows, output_format, build, advice, work_filter)


@click.command("list")
@click.argument("name", type=click.Choice([name.value for name in ListName], case_sensitive=False))
@limit_option
@filter_options
@intervals_option
@format_option
@build_options
def list_command(
    name: str,
    limit: int | None,
    work_filter: WorkFilter,
    intervals: bool,
    output_format: str,
    build: Build,
) -> None:
    """List works whose influence and soundness are at odds.

    \b
    weak        influential, but weak on the checklist
    cites-weak  papers that cite weak, retracted or withdrawn work
    overlooked  sound, but hardly cited
    queue       much cited, but not yet appraised
    """
    rows = build.shortlist(name, limit, where=work_filter, intervals=intervals)
    display_or_advise(rows, output_format, build, _IF_LIST_IS_EMPTY[name], work_filter)


@click.command("show")
@click.argument("work", nargs=-1, required=True, metavar="WORK")
@click.option("--full", is_flag=True, help="Shorten no list, and give every answer and reason.")
@format_option
@build_options
def show_command(work: tuple[str, ...], full: bool, output_format: str, build: Build) -> None:
    """Show all that is known of one work, and the files behind it.

    WORK is a key, an arXiv id, a DOI, a scan's file or folder, or a rough title.
    """
    named = " ".join(work)
    if output_format == "json":
        emit_json(build.show(named))
    elif output_format == "csv":
        emit(sections_table(build.describe(named, full=True)), output_format)
    else:
        display_sections(build.describe(named, full=full))


@click.command("themes")
@click.option(
    "--by",
    type=click.Choice(["year", "method", "question"], case_sensitive=False),
    help="Split each theme by the papers' year or method, or by checklist question.",
)
@click.option("--broad", is_flag=True, help="Count the broader groups of themes.")
@click.option("--pairs", is_flag=True, help="List the themes that go together beyond chance.")
@click.option("--candidates", is_flag=True, help="List the flags that fit no theme, by likeness.")
@paper_options
@format_option
@build_options
def themes_command(
    by: Literal["year", "method", "question"] | None,
    broad: bool,
    pairs: bool,
    candidates: bool,
    work_filter: WorkFilter,
    output_format: str,
    build: Build,
) -> None:
    """Give the share of papers flagged with each red-flag theme.

    Beside it stands the share that fail the checklist questions on the same weakness.
    """
    if pairs + candidates + bool(by or broad) > 1 or (broad and by == "question"):
        raise click.UsageError("Ask for one view. --broad goes only with --by year or method.")
    if candidates and work_filter != EVERYTHING:
        raise click.UsageError("--candidates covers the whole build, so leave out the filters.")
    if candidates:
        rows = build.theme_candidates()
        advice = "`citegraph review --flags` offers the flags whose theme is unsure."
    elif pairs:
        rows = build.theme_pairs(where=work_filter)
        advice = "`citegraph themes` gives each theme by itself."
    else:
        rows = build.themes(where=work_filter, by=by, broad=broad)
        advice = "Add red flags to your scans or your table, and run `citegraph build` again."
    display_or_advise(rows, output_format, build, advice, work_filter)


@click.command("compare")
@group_options
@click.option(
    "--within",
    type=click.Choice(list(CAUSES), case_sensitive=False),
    multiple=True,
    help="Allow only for this cause. It can be given more than once.",
)
@click.option("--crude", is_flag=True, help="Allow for none of these causes.")
@format_option
@build_options
def compare_command(
    work_filter: WorkFilter, within: tuple[str, ...], crude: bool, output_format: str, build: Build
) -> None:
    """Set the papers that meet the filters against the rest.

    Papers are compared with those of the same year, scan version, paper type and rater.
    """
    rows = build.compare(work_filter, within=within, crude=crude)
    display_or_advise(rows, output_format, build, APPRAISE, work_filter)


@click.command("trend")
@click.argument("work", nargs=-1, metavar="[WORK]")
@group_options
@format_option
@build_options
def trend_command(
    work: tuple[str, ...], work_filter: WorkFilter, output_format: str, build: Build
) -> None:
    """Show what is rising or fading, or one work year by year.

    WORK may also be the id of a theme or a checklist question. The filters choose the papers.
    """
    named = " ".join(work) if work else None
    advice = ADD_PAPERS if named else "`citegraph trend WORK` gives one work year by year."
    rows = build.trend(named, where=work_filter)
    display_or_advise(rows, output_format, build, advice, work_filter)


@click.command("path")
@click.argument("first", metavar="WORK")
@click.argument("second", metavar="WORK")
@limit_option
@format_option
@build_options
def path_command(
    first: str, second: str, limit: int | None, output_format: str, build: Build
) -> None:
    """Give the shortest chains of citations between two works.

    If there is none, give the citers and references that they share. Put each title in quotes.
    """
    advice = "`citegraph show WORK` gives the citers and references of each."
    display_or_advise(build.paths(first, second, limit), output_format, build, advice)


@click.command("communities")
@limit_option
@filter_options
@format_option
@build_options
def communities_command(
    limit: int | None, work_filter: WorkFilter, output_format: str, build: Build
) -> None:
    """List the sub-fields, with their leading works and soundness.

    With filters, only the works that meet them count, as on the page's map.
    """
    rows = build.communities(limit, where=work_filter)
    display_or_advise(rows, output_format, build, ADD_PAPERS, work_filter)


@click.command("reliability")
@paper_options
@format_option
@build_options
def reliability_command(work_filter: WorkFilter, output_format: str, build: Build) -> None:
    """Say how far two ratings of one paper agree, question by question."""
    advice = "Have some papers rated twice, in a second row or by `citegraph scan --link N`."
    rows = build.reliability(where=work_filter)
    display_or_advise(rows, output_format, build, advice, work_filter)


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
    rows = build.claims(" ".join(words), limit, work_filter, support)
    advice = (
        "Give fewer words and no --support. `citegraph claims` alone lists every claim."
        if words or support
        else "Only scans hold claims, and `citegraph scan` makes them from papers."
    )
    display_or_advise(rows, output_format, build, advice, work_filter)
