"""The command line, which reads options, calls `citegraph.api` and prints the answer."""

import errno
import gc
import importlib
import io
import os
import sys
from typing import NoReturn

import click

from citegraph.cli import commands
from citegraph.cli.terminal import say_next, warn
from citegraph.errors import CitegraphError, UsageError
from citegraph.version import __version__

INTERRUPTED = 130
BROKEN_PIPE = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands.MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{commands.MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, commands.MODULE_OF))
        for heading, names in commands.GROUPS.items():
            found = [(name, own) for name in names if (own := self.get_command(ctx, name))]
            rows = [(name.ljust(width), own.get_short_help_str(sys.maxsize)) for name, own in found]
            with formatter.section(heading):
                formatter.write_dl(rows)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="citegraph")
def cli() -> None:
    """Build a citation graph from papers, and ask which works deserve their influence.

    \b
    With scans:              citegraph build scans/
    With PDFs and a table:   citegraph build papers/ review.xlsx
    To check references:     citegraph check draft.bib
    For a command's options: citegraph top --help
    """


def main() -> NoReturn:
    """Run one command. Expected failures end in a message and an exit code, not a traceback."""
    # A stream that the caller closed is None.
    sys.stdout, sys.stderr = (s or io.TextIOWrapper(io.BytesIO()) for s in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Our matrices are small, and idle BLAS threads would keep the second core busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Reading a large build makes millions of objects and no cycle, so look for cycles seldom.
    gc.set_threshold(200_000)
    code = _run(sys.argv[1:])
    gc.freeze()  # spares the exit a search for cycles
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    try:
        try:
            with cli.make_context("citegraph", arguments) as context:
                cli.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        if "unexpected extra argument" in error.message:
            warn("Put a title in quotes, and a filter after its option, as in --topic safety.")
        return error.exit_code
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except CitegraphError as error:
        warn(f"Error: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if _is_closed_pipe(error):
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return BROKEN_PIPE
        place = f"{error.filename}: " if error.filename else ""
        warn(f"Error: {place}{error.strerror or error}")
        say_next("Check the path, its permissions and the free space, and run the command again.")
        return 1
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a reader that has gone as an invalid argument."""
    windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return windows or isinstance(error, BrokenPipeError)
