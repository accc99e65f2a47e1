import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from citegraph import api
from citegraph.answers.overview.summary import BuildSummary
from citegraph.api import Build, Counts, Problem
from citegraph.cli.options import config_option, lookup_options, out_option
from citegraph.cli.terminal import aligned, progress_bars, say, warn, warn_over_bar
from citegraph.errors import BuildError
from citegraph.model.base import Severity
from citegraph.model.table import Table
from citegraph.text.english import counted

_NOTICES_SHOWN = 5
_ERRORS_SHOWN = 20
_PATH = click.Path(path_type=Path)


@click.command("build")
@click.argument("paths", nargs=-1, type=_PATH, metavar="[PATH]...")
@out_option
@config_option
@lookup_options
@click.option("--strict/--no-strict", default=None, help="Fail if an input has a problem.")
@click.option("--lock", type=_PATH, metavar="FILE", help="Read and keep the look-ups in this file.")
@click.option("--frozen/--no-frozen", default=None, help="Use the lock file alone.")
@click.option("--refresh", is_flag=True, help="Ask the registries again, and say what changed.")
@click.option("--prune", is_flag=True, help="Drop the lock's answers that this build does not use.")
@click.option("--overrides", type=_PATH, metavar="FILE", help="Your corrections [overrides.yaml].")
@click.option(
    "--bibliographies/--no-bibliographies",
    default=None,
    help="Also count whole reference lists, from the paper.txt or paper.pdf beside each scan.",
)
def build_command(paths: tuple[Path, ...], **options: Any) -> None:
    """Read scans or a review's files, and write the graph, the page and the tables.

    Each PATH is a scan, a paper (.pdf, .txt), a table (.csv, .tsv, .xlsx), a library (.bib, .ris,
    CSL-JSON), a folder or an archive. Without one, the `scans` setting says what to read.
    """
    try:
        with progress_bars() as progress:
            build = api.build(paths, progress=progress, warn=warn_over_bar, **options)
    except BuildError as error:
        _list_problems(error.problems, most=len(error.problems))
        raise
    _say_summary(build)


def _say_summary(build: Build) -> None:
    summary = build.summary()
    if build.unchanged:
        warn("Nothing has changed since the last build, so its outputs were kept.")
    _say_counts(build.counts, summary)
    if build.passed_over:
        say(f"Passed over {counted(build.passed_over, 'file')} with no scan.")
    if summary.most_cited:
        say()
        say("\n".join(aligned(Table(("cited by", "most-cited works"), summary.most_cited))))
    for work, citers in summary.retracted:
        say(f"\n{str(work.retraction_label).capitalize()}: {work.title} ({work.key})")
        for paper in citers:
            say(f"  cited by {paper.title}")
    say()
    _say_problems(build)
    _say_next_steps(build, summary)


def _list_problems(problems: Sequence[Problem], most: int) -> None:
    for problem in problems[:most]:
        warn(f"  {problem.file}: {problem.message}" if problem.file else f"  {problem.message}")
    if len(problems) > most:
        warn(f"  and {len(problems) - most:,} more")


def _say_counts(counts: Counts, summary: BuildSummary) -> None:
    records = ", ".join(summary.records) or counted(counts.scans, "scan")
    excluded = f" ({counts.excluded_scans:,} excluded)" if counts.excluded_scans else ""
    say(
        f"{records}{excluded}, {counted(counts.papers, 'paper')}, "
        f"{counted(counts.references, 'reference')}, {counted(counts.works, 'work')}, "
        f"{counted(counts.citations, 'citation')}, {counted(counts.flags, 'flag')}."
    )
    for line in summary.joins:
        say(line)
    tally = (f"{works:,} {status.replace('-', ' ')}" for status, works in summary.statuses.items())
    say(f"Look-ups: {', '.join(tally)}.")
    say(summary.retraction_check)
    for sentence in (*summary.bibliographies, *summary.credits):
        say(sentence)
    if summary.open_answers:
        answers = counted(summary.open_answers, "answer")
        say(f"Reviewers disagree on {answers}; see `citegraph review --answers`.")
    elif summary.disagreeing and not summary.records:
        papers = counted(summary.disagreeing, "paper")
        say(f"Appraisals of one paper disagree for {papers}; `show` says where.")


def _say_problems(build: Build) -> None:
    if not build.problems:
        say("No problems.")
        return
    errors = [problem for problem in build.problems if problem.severity is Severity.ERROR]
    notices = [problem for problem in build.problems if problem.severity is Severity.NOTICE]
    kinds = ((errors, "problem"), (notices, "notice"))
    found = " and ".join(counted(len(some), noun) for some, noun in kinds if some)
    say(f"{found}, listed in {build.out / 'report.json'}.")
    _list_problems(errors, _ERRORS_SHOWN)
    _list_problems(notices, _NOTICES_SHOWN)


def _say_next_steps(build: Build, summary: BuildSummary) -> None:
    out = build.out
    where = "" if out == Path("out") else f" --out {shlex.quote(out.as_posix())}"
    say(f"\nOpen {out / build.page.name}, or try:")
    topic = " --topic safety" if "safety" in summary.topics else ""
    say(f"  citegraph top{topic}{where}")
    say(f"  citegraph list queue{where}    # much-cited works with no verdict")
    say(f"  citegraph query --list{where}")
    if summary.doubts:
        say(f"  citegraph review{where}    # {counted(summary.doubts, 'pair')} to check")
