import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from citegraph import api
from citegraph.cli.terminal import emit, printable, say
from citegraph.errors import CitegraphError, UsageError

if TYPE_CHECKING:
    from citegraph.api.tasks import TableColumns

_HELP = """\
Press Enter to confirm a meaning, or type another:
  question   a question of quality, where yes or 1 passes
  reversed   one where yes is the bad answer
  scale      one with values of its own, which you then give
  flag       red flags: yes raises the heading as a flag, and other text is one
  reason     the reasons for a question's answers
  title, label, doi, arxiv_id, url     which paper it is; a label is like "Smith 2020"
  authors, year, venue, rater, type, method, overall
  ignore     the column is not read
Type `rest` to confirm all that remain, or `quit` to write nothing."""


@click.command("columns")
@click.argument("table", type=click.Path(path_type=Path))
@click.option("--sheet", metavar="NAME", default="", help="The sheet of a workbook [the first].")
@click.option("--yes", is_flag=True, help="Confirm every proposed meaning without being asked.")
def columns_command(table: Path, sheet: str, yes: bool) -> None:
    """Say what the columns of a CSV, TSV or XLSX table mean, and write TABLE.yaml.

    On a terminal, you confirm or change each proposed meaning. Otherwise a draft is written, in
    which the questions are comments until you remove their #. An edited file is never replaced.
    """
    found = api.columns(table, sheet=sheet)
    emit(found.rows(), "table")
    build = f"citegraph build {shlex.quote(table.as_posix())}    # add your papers and library"
    asks = not yes and sys.stdin.isatty() and sys.stdout.isatty()
    if found.is_settled:
        say(f"These meanings are from {found.file}. Edit it, or delete it to start again.")
    elif not (asks or yes or found.needs_file):
        say(f"This table needs no {found.file.name}. Next: {build}")
    elif asks or yes:
        if asks:
            _interview(found)
        found.save(confirmed=True)
        say(f"Wrote {found.file}. Next: {build}")
    else:
        found.save(confirmed=False)
        say(f"Wrote a draft, {found.file}. Remove the # before each question of quality there,")
        say(f"or confirm them all with --yes. Then: {build}")


def _interview(found: "TableColumns") -> None:
    say(f"\n{_HELP}")
    for at, column in enumerate(found.columns):
        if column.values and not _settle(found, at):
            break
    while not found.names_papers:
        try:
            found.set(found.index(_typed("\nWhich column holds the papers' titles? ")), "title")
        except UsageError as error:
            say(str(error))


def _settle(found: "TableColumns", at: int) -> bool:
    """Ask until the column has a meaning. False if the rest are confirmed too."""
    letter, heading, meaning, values = found.describe(at)
    say(f"\n{letter}  {heading}\n   {values}")
    while (typed := _typed(f"   [{meaning}] ").lower()) not in ("", "y", "yes", "rest"):
        try:
            _change(found, at, typed)
        except UsageError as error:
            say(f"   {error}")
        else:
            break
    return typed != "rest"


def _change(found: "TableColumns", at: int, typed: str) -> None:
    if typed == "?":
        raise UsageError(_HELP)
    if typed == "reversed":
        found.set_question(at, passing=["no"], fail=["yes"])
    elif typed == "scale":
        passing, partial, fail = (
            _typed(f"   Values that {verb}, with ; between them: ").split(";")
            for verb in ("pass", "pass in part", "fail")
        )
        found.set_question(at, passing=passing, partial=partial, fail=fail)
    elif typed == "reason":
        found.set(at, typed, of=found.index(_typed("   The letter of its question's column: ")))
    else:
        found.set(at, "ignore" if typed in ("n", "no") else typed)


def _typed(question: str) -> str:
    try:
        typed = input(printable(question)).strip()
    except EOFError:
        typed = "quit"
    if typed.lower() in ("q", "quit"):
        raise CitegraphError(
            "stopped, and nothing was written. Run the command again to start anew."
        )
    return typed
