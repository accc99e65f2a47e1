"""Answers laid out for the width of the terminal. In a pipe nothing is cut or wrapped."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

import click

from citegraph.answers.sections import Fact, FactSection
from citegraph.cli.terminal import aligned, emit, printable, say
from citegraph.model.table import Column, Layout, Table

_ROOM_FOR_KEYS = 130
_WIDEST_TEXT = 110
_INDENT = 2


def display_table(table: Table, output_format: str) -> None:
    """Programs get the whole table, and people its wording, laid out as its columns allow."""
    if output_format != "table":
        emit(table, output_format)
        return
    table, width = table.worded, _terminal_width()
    notes = [line for note in table.notes for line in _wrapped(note, "", "")]
    # A cut verdict would lose what it rests on, so it gets lines of its own where cells are cut.
    below = {Layout.LINES, Layout.SENTENCE} if width else {Layout.LINES}
    hidden = {Layout.KEY} if width and width < _ROOM_FOR_KEYS else set()
    kept = [at for at, layout in enumerate(table.layouts) if layout not in below | hidden]
    columns = [Column[str](table.columns[at], heading=table.headings[at]) for at in kept]
    shown = Table(columns, ([row[at] for at in kept] for row in table.rows), notes)
    if not table.rows:
        say("\n".join(notes))
    elif moved := [at for at, layout in enumerate(table.layouts) if layout in below]:
        _display_with_lines(shown, ["\n".join(str(row[at]) for at in moved) for row in table.rows])
        say("\n".join(["", *notes]))
    else:
        emit(shown, output_format)


def _display_with_lines(table: Table, details: Iterable[str]) -> None:
    head, rule, *lines = aligned(table)
    say(f"{head}\n{rule}")
    margin = " " * 3 * _INDENT
    for line, own in zip(lines, details, strict=True):
        say(line)
        for detail in own.splitlines():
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
