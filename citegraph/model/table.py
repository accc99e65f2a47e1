"""An answer as rows and columns, with its wording for people and its CSV and HTML forms."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from typing import Generic, Self, TextIO, TypeVar

Cell = str | int | float | bool | None
Row = dict[str, Cell]
Item = TypeVar("Item")

_MOST_IN_NOTEBOOK = 60
_LONGEST_REMEMBERED = 100
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Layout(Enum):
    """What a column holds, by which the terminal and the report make room for it."""

    PLAIN = auto()
    NUMBER = auto()
    TEXT = auto()  # may be wrapped
    SENTENCE = auto()  # would mislead if it were cut
    LINES = auto()  # several lines of text
    KEY = auto()  # for programs, and the first to go if there is little room


@dataclass(frozen=True)
class Column(Generic[Item]):
    """`spell` words a row's item for people. A `heading` stands in for the name above the cells."""

    name: str
    spell: Callable[[Item], Cell] = str
    layout: Layout = Layout.PLAIN
    heading: str = ""


class Note(str):
    """A note with a name, so that a figure or a page can pick it from the others."""

    name: str

    def __new__(cls, text: str, name: str = "") -> Self:
        note = super().__new__(cls, text)
        note.name = name
        return note


def notes_named(notes: Iterable[str], *names: str) -> list[str]:
    return [str(note) for note in notes if isinstance(note, Note) and note.name in names]


class Table(list[Row]):
    """A list with a dictionary for each row, as `pandas.DataFrame` takes it.

    `columns` names the columns even if there is no row, and `rows` has the cells as tuples. `notes`
    say what the rows cannot, such as denominators, small samples and what is unknown.
    """

    def __init__(
        self,
        columns: Iterable[str | Column[Item]],
        rows: Iterable[Sequence[Cell]],
        notes: Iterable[str] = (),
        worded: "Table | None" = None,
    ) -> None:
        declared = [Column[Item](own) if isinstance(own, str) else own for own in columns]
        self.columns = tuple(column.name for column in declared)
        self.headings = tuple(column.heading or column.name for column in declared)
        self.layouts = tuple(column.layout for column in declared)
        self.rows = [tuple(row) for row in rows]
        self.notes = tuple(notes)
        self._worded = worded
        super().__init__(dict(zip(self.columns, row, strict=True)) for row in self.rows)

    @property
    def worded(self) -> "Table":
        """The rows and columns that people need first, spelt for them."""
        return self if self._worded is None else self._worded

    def _become(self, other: "Table") -> None:
        """For a subclass that adds its own fields to a finished table."""
        self.extend(other)
        vars(self).update(vars(other))

    def _repr_html_(self) -> str:
        """What a notebook shows. The classes keep it from reading dollar signs as formulas."""

        def line(tag: str, cells: Iterable[Cell]) -> str:
            texts = (html.escape("" if cell is None else str(cell)) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        shown = self[:_MOST_IN_NOTEBOOK]
        body = "".join(line("td", map(row.get, self.columns)) for row in shown)
        cut = [f"The first {len(shown)} of {len(self):,} rows."] * (len(shown) < len(self))
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in (*cut, *self.notes))
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<table><thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
            f"{notes}</div>"
        )


def spell_table(
    columns: Sequence[Column[Item]], items: Iterable[Item], notes: Iterable[str] = ()
) -> Table:
    """A row for each item, in the columns' wording."""
    return Table(columns, ([column.spell(item) for column in columns] for item in items), notes)


def csv_cell(cell: Cell) -> str:
    """Spell a cell so that no spreadsheet runs it as a formula."""
    if isinstance(cell, str):
        dangerous = _FORMULA_START.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
        return "'" + cell if dangerous else cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return "" if cell is None else str(cell)


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write to a stream opened with `newline=""`; files use `utf-8-sig`, which Excel needs."""
    # The `csv` module looks at every character by itself, and takes several times as long.
    field = _CsvFields().__getitem__
    stream.writelines(
        (",".join(map(field, row)) or '""') + "\r\n" for row in chain([columns], rows)
    )


class _CsvFields(dict[Cell, str]):
    """Cells as CSV spells them. Short texts are remembered, since most of them come again."""

    def __missing__(self, cell: Cell) -> str:
        if not isinstance(cell, str):
            spelt = csv_cell(cell)
            # As keys, 1 and 1.0 are True, so no number or boolean can be remembered.
            return self.setdefault(None, spelt) if cell is None else spelt
        spelt = cell if cell[:1].isalnum() else csv_cell(cell)
        if "," in spelt or '"' in spelt or "\n" in spelt or "\r" in spelt:
            spelt = '"' + spelt.replace('"', '""') + '"'
        if len(cell) <= _LONGEST_REMEMBERED:
            self[cell] = spelt
        return spelt
