from pathlib import Path

import click

from citegraph import api
from citegraph.api import Counts, Rows
from citegraph.cli.options import config_option, format_option, out_option
from citegraph.cli.terminal import aligned, emit, say, say_next
from citegraph.errors import UsageError
from citegraph.model.table import Table
from citegraph.settings.loading import load_settings

_SECTIONS = {
    "Scans": ("scan-", ("change", "title", "subject")),
    "Works merged": ("merged", ("title", "before", "after", "cause")),
    "Works split": ("split", ("title", "before", "after", "cause")),
    "Works with a new key": ("new-key", ("title", "before", "after", "cause")),
    "Retractions": ("retraction", ("title", "before", "after", "subject")),
    "Citing papers of the leading works": ("cited-by", ("before", "after", "title", "cause")),
    "Ranks of the leading works": ("rank", ("before", "after", "title", "cause")),
    "Papers flagged with a theme": ("theme", ("before", "after", "title", "cause")),
}
_COUNTS = ("scans", "papers", "references", "works", "citations", "flags")


@click.command("diff")
@click.argument("builds", nargs=-1, type=click.Path(path_type=Path), metavar="[OLD [NEW]]")
@click.option(
    "-n",
    "top",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many leading works to follow, and rows to show of each kind.",
)
@out_option
@config_option
@format_option
def diff_command(
    builds: tuple[Path, ...], top: int, out: Path | None, config: Path | None, output_format: str
) -> None:
    """Show what changed between two builds, and why.

    OLD and NEW are builds' folders. Without them, this build is compared with the one before it
    in the same folder.
    """
    if len(builds) > 2:
        raise UsageError("name at most two builds: the old one, then the new one.")
    old = builds[0] if builds else None
    new = builds[1] if len(builds) == 2 else load_settings(config, out=out).out
    changes = api.diff(old, new, n=top)
    if output_format != "table":
        emit(changes, output_format)
    elif changes or changes.before.citations != changes.after.citations:
        _say_counts(changes.before, changes.after)
        _say_sections(changes, top)
    else:
        say("No change in scans, works, ranks or themes.")
        say_next("Follow more works with -n, or name two builds: `citegraph diff OLD NEW`.")


def _say_counts(old: Counts, new: Counts) -> None:
    rows = [(name, getattr(old, name), getattr(new, name)) for name in _COUNTS]
    say("\n".join(aligned(Table(("count", "before", "after"), rows))))


def _say_sections(changes: Rows, most: int) -> None:
    for heading, (kind, columns) in _SECTIONS.items():
        found = [change for change in changes if str(change["change"]).startswith(kind)]
        if found:
            rows = [[change[column] for column in columns] for change in found[:most]]
            say(f"\n{heading} ({len(found):,})")
            say("\n".join(aligned(Table(columns, rows))))
            if len(found) > most:
                say(f"and {len(found) - most:,} more; --format csv lists them all.")
