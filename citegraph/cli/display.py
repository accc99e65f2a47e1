"""Answers laid out for the width of the terminal. In a pipe nothing is cut or wrapped."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

import click

from citegraph.answers.sections import Fact, FactSection
from citegraph.api import Rows
from citegraph.cli.terminal import aligned, emit, printable, say
from citegraph.model.table import Table

_ROOM_FOR_KEYS = 130
_WIDEST_TEXT = 110
_INDENT = 2
_VERDICT, _DETAILS = "verdict", "details"


def display_rows(rows: Rows, output_format: str) -> None:
    """Print an answer of the API as `table`, `csv` or `json`."""
    display_table(rows.table, output_format)


def display_table(table: Table, output_format: str) -> None:
    """Like `emit`, but a narrow terminal gives the room of the keys to the titles."""
    if output_format != "table":
        emit(table, output_format)
        return
    width = _terminal_width()
    if width and width < _ROOM_FOR_KEYS and table.columns[-1] == "work":
        table = Table(table.columns[:-1], [row[:-1] for row in table.rows], table.notes)
    notes = [line for note in table.notes for line in _wrapped(note, "", "")]
    if not table.rows:
        say("\n".join(notes))
    elif _DETAILS in table.columns or (width and _VERDICT in table.columns):
        _display_with_column_below(table, _DETAILS if _DETAILS in table.columns else _VERDICT)
        say("\n".join(["", *notes]))
    else:
        emit(table._replace(notes=notes), output_format)


def _display_with_column_below(table: Table, column: str) -> None:
    """A long text gets lines of its own, since a cut verdict would lose what it rests on."""
    at = table.columns.index(column)
    columns = [*table.columns[:at], *table.columns[at + 1 :]]
    head, rule, *lines = aligned(Table(columns, [(*r[:at], *r[at + 1 :]) for r in table.rows]))
    say(f"{head}\n{rule}")
    margin = " " * 3 * _INDENT
    for line, row in zip(lines, table.rows, strict=True):
        say(line)
        for detail in str(row[at] or "").splitlines():
            _print(_wrapped(detail, margin, margin + " " * _INDENT), dim=True)


def display_sections(sections: Iterable[FactSection]) -> None:
    for place, section in enumerate(sections):
        if place:
            say()
        _print(_wrapped(section.title, "", ""), bold=True)
        width = max(len(entry.label) for entry in section.entries)
        for entry in section.entries:
            _display_entry(entry, width)
        if section.source:
            _print(_wrapped(f"from {section.source}", " " * _INDENT, " " * _INDENT), dim=True)


def _display_entry(entry: Fact, label_width: int) -> None:
    label = entry.label.ljust(label_width + 1) if label_width else "-"
    lead = f"{' ' * _INDENT}{label} "
    margin = " " * len(lead)
    _print(_wrapped(entry.text, lead, margin))
    for note in (*entry.notes, *([f"from {entry.source}"] if entry.source else [])):
        _print(_wrapped(note, margin + " " * _INDENT, margin + " " * _INDENT), dim=True)


def _print(lines: Iterable[str], *, bold: bool = False, dim: bool = False) -> None:
    styled = (bold or dim) and _terminal_width() and not os.environ.get("NO_COLOR")
    for line in map(printable, lines):
        if styled:
            click.secho(line, bold=bold or None, dim=dim or None)
        else:
            say(line)


def _wrapped(text: str, first: str, rest: str) -> Iterator[str]:
    text = " ".join(printable(text).split())
    if width := _terminal_width():
        # Keys, links and file names stay whole, so that they can be copied.
        yield from textwrap.wrap(
            text,
            min(width, _WIDEST_TEXT),
            initial_indent=first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
    else:
        yield first + text


def _terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None
