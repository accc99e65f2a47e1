"""A table's file as rows of text, and the row among them that holds the headings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from citegraph.reading import limits
from citegraph.reading.tables.cells import USUAL, as_word
from citegraph.text.cleaning import clean
from citegraph.text.decoding import decode_text
from citegraph.text.folding import fold_typing

_DELIMITERS = ",;\t|"
_TOP_ROWS = 50  # the headings are among these
_NAMED_DELIMITER = re.compile(r'(?i)"?sep=(.)"?\n')
TOTALS = re.compile(r"(?i)(?:grand )?(?:totals?|sum|mean|average|overall|count)\W*")
SAVE_AGAIN = "Save it as .xlsx or .csv, with no password."


class TableError(Exception):
    """The file cannot be read as a table. `kind` is that of the problem to report."""

    def __init__(self, cause: str, kind: str = "unreadable") -> None:
        super().__init__(cause)
        self.kind = kind


class NoSuchSheetError(TableError):
    pass


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]


class Grid(NamedTuple):
    """The filled rows of one sheet. `sheets` names all of a workbook, and none of a text file."""

    rows: list[Row]
    sheet: str = ""
    sheets: Sequence[str] = ()
    faults: Sequence[str] = ()


class Sheet(NamedTuple):
    """A grid below its `headings`, which are distinct. Each row has a cell for each heading."""

    name: str
    headings: list[str]
    rows: list[Row]
    faults: Sequence[str] = ()
    sheets: Sequence[str] = ()

    def place(self, row: int, column: int | None = None) -> str:
        parts = [f"sheet {self.name}"] * bool(self.name) + [f"row {row}"]
        if column is not None:
            parts.append(f"column {column_letter(column)} ({self.headings[column][:60]})")
        return ", ".join(parts)

    def find(self, name: str) -> int | None:
        """The column with this heading, or else the only one that differs in case or spacing."""
        if clean(name) in self.headings:
            return self.headings.index(clean(name))
        key = heading_key(name)
        alike = [at for at, heading in enumerate(self.headings) if heading_key(heading) == key]
        return alike[0] if len(alike) == 1 else None

    def values(self, column: int) -> Counter[str]:
        return Counter(cell for row in self.rows if (cell := row.cells[column]))


def column_letter(column: int) -> str:
    above, last = divmod(column, 26)
    return (column_letter(above - 1) if above else "") + chr(ord("A") + last)


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """What stays of a heading when it is retyped."""
    return fold_typing(clean(heading).replace("_", " "))


def read_grid(data: bytes, sheet: str = "") -> Grid:
    """The content tells a workbook from text, whatever the file is called."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(f"it is an older Excel file, or has a password. {SAVE_AGAIN}")
    if data.startswith(b"PK\x03\x04"):
        from citegraph.reading.tables.workbooks import read_workbook

        grid = read_workbook(data, sheet)
    else:
        grid = _read_text(data)
    if not grid.rows:
        raise TableError(f"its sheet {grid.sheet} is empty" if grid.sheet else "it is empty")
    return grid


def below_headings(grid: Grid, named: Collection[str] = ()) -> Sheet:
    """The headings are in the row that has most of those `named`, or else in the first full one."""
    keys = set(map(heading_key, named))
    top = grid.rows[:_TOP_ROWS]
    found = [len(keys.intersection(map(heading_key, row.cells))) for row in top]
    if any(found):
        start = found.index(max(found))
    else:
        filled = [len(set(row.cells) - {""}) for row in top]
        start = next(at for at, count in enumerate(filled) if count >= 0.7 * max(filled))
    first, rows = _headings_at(grid.rows, start)
    faults = list(grid.faults)
    if not grid.sheets:
        rows = _without_shifted(rows, len(first), faults)
    width = max([len(first), *(len(row.cells) for row in rows)])
    first = _padded(first, width)
    below = [Row(row.number, _padded(row.cells, width)) for row in rows]
    kept = [row for row in below if row.cells != first and not _sums_up(row)]
    return Sheet(grid.sheet, _distinct(first), kept, faults, grid.sheets)


def _headings_at(rows: list[Row], start: int) -> tuple[list[str], list[Row]]:
    """The headings and the rows below. They may take two rows, with questions under a group."""
    for at in range(max(start - 2, 0), min(start + 1, len(rows) - 1)):
        width = max(len(rows[at].cells), len(rows[at + 1].cells))
        upper, lower = (_padded(row.cells, width) for row in rows[at : at + 2])
        if _are_two_heading_rows(upper, lower):
            uses, group, headings = Counter(lower), "", []
            for above, below in zip(upper, lower, strict=True):
                group = above or group
                headings.append(
                    f"{group}: {below}" if below and uses[below] > 1 else below or above
                )
            return headings, rows[at + 2 :]
    return rows[start].cells, rows[start + 1 :]


def _are_two_heading_rows(upper: list[str], lower: list[str]) -> bool:
    """The first heading spans both rows, and a later one spans columns with names of their own."""
    headed = [(above, below) for above, below in zip(upper, lower, strict=True) if above]
    names = {below for above, below in zip(upper, lower, strict=True) if below and not above}
    return (
        len(headed) > 1
        and headed[0][1] in ("", headed[0][0])
        and any(below not in ("", above) for above, below in headed)
        and bool(names)
        and not any(as_word(name) in USUAL or not re.search(r"[^\W\d]", name) for name in names)
    )


def _sums_up(row: Row) -> bool:
    filled = filter(None, row.cells)
    is_total = TOTALS.fullmatch(next(filled, ""))
    return bool(is_total) and not any(re.search(r"[^\W\d]", cell) for cell in filled)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _distinct(cells: Sequence[str]) -> list[str]:
    names = list(map(clean, cells))
    uses = Counter(names)
    return [
        name if name and uses[name] == 1 else f"{name} [{column_letter(at)}]".lstrip()
        for at, name in enumerate(names)
    ]


def _without_shifted(rows: list[Row], width: int, faults: list[str]) -> list[Row]:
    """A separator outside quotes moves every later answer under the wrong heading."""
    faults += (
        f"row {row.number}: it has more cells than there are headings, so it was left out. Put "
        "text that holds the separator in quotes."
        for row in rows
        if any(row.cells[width:])
    )
    return [Row(row.number, row.cells[:width]) for row in rows if not any(row.cells[width:])]


def filled_rows(rows: Iterable[list[str]]) -> list[Row]:
    kept, cells = [], 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        if any(row):
            kept.append(Row(number, row[: limits.TABLE_COLUMNS]))
        if any(row[limits.TABLE_COLUMNS :]):
            raise too_large(limits.TABLE_COLUMNS, "columns")
        if len(kept) > limits.TABLE_ROWS + 1:
            raise too_large(limits.TABLE_ROWS, "rows")
        if cells > limits.TABLE_CELLS:
            raise too_large(limits.TABLE_CELLS, "cells")
    if len(kept) * max((len(row.cells) for row in kept), default=0) > limits.TABLE_CELLS:
        raise too_large(limits.TABLE_CELLS, "cells")
    return kept


def too_large(most: int, what: str) -> TableError:
    return TableError(f"it is past the limit of {most:,} {what}; split it", "too-large")


def _read_text(data: bytes) -> Grid:
    text = decode_text(data)
    if text.count("\0", 0, 2000) > 3 or text.startswith("%PDF"):
        raise TableError(f"it is not text. {SAVE_AGAIN}")
    named = _NAMED_DELIMITER.match(text)
    lines = io.StringIO(text[named.end() :] if named else text).readlines()
    delimiter = named[1] if named else max(_DELIMITERS, key=lambda one: _regularity(lines, one))
    return Grid(filled_rows([cell.strip() for cell in row] for row in _records(lines, delimiter)))


def _regularity(lines: Sequence[str], delimiter: str) -> tuple[float, int]:
    """The share of the first rows that have the same several cells, and how many cells that is."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        widths.update(map(len, islice(filter(None, rows), _TOP_ROWS)))
    shares = ((count / widths.total(), width) for width, count in widths.items() if width > 1)
    return max(shares, default=(0, 0))


def _records(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error as error:
            if "field limit" in str(error):
                most = f"{csv.field_size_limit():,}"
                cause = f"a cell has more than {most} characters, or its quote is not closed"
                raise TableError(f"line {start + 1}: {cause}", "too-large") from error
            if reader.line_num > start + 1 or "end of data" in str(error):
                raise TableError(f"line {start + 1}: a quote is not closed") from error
            yield next(csv.reader([lines[start]], delimiter=delimiter, skipinitialspace=True))
