"""Writing to the terminal. Users' text stays text: it cannot move the cursor or reorder a line."""

import io
import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from wcwidth import wcswidth

from citegraph.model.table import Cell, Table, write_csv
from citegraph.progress import Progress, no_progress

_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_WORD = re.compile(r"[^\W\d_]{3}")
_GAP = "  "
_NARROWEST_COLUMN = 12


def printable(text: str) -> str:
    """Replace control and direction characters, keeping line breaks."""
    return _UNPRINTABLE.sub(" ", text)


def say(text: str = "") -> None:
    """Print a result."""
    print(printable(text))


def warn(text: str) -> None:
    """Print a warning or a note, which a pipe should not receive."""
    print(printable(text), file=sys.stderr)


def say_next(advice: str) -> None:
    """Name the next thing to try, after whatever the command has printed."""
    sys.stdout.flush()
    warn(f"Next: {advice}")


def emit_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def emit(table: Table, output_format: str) -> None:
    """Print a table as `table`, `csv` or `json`. Only `table` puts its notes on stdout."""
    if output_format == "json":
        emit_json(table)
    elif output_format == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        rows = ([printable(c) if isinstance(c, str) else c for c in row] for row in table.rows)
        write_csv(sys.stdout, table.columns, rows)
    else:
        say("\n".join(aligned(table)) + ("\n" if table.notes else ""))
    for note in table.notes:
        (say if output_format == "table" else warn)(note)


def aligned(table: Table) -> list[str]:
    """The lines of a table. On a terminal the widest columns are cut to fit; in a pipe, never."""
    cells = [[_spell(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - len(_GAP) * (len(widths) - 1)
        worded = [i for i in range(len(widths)) if any(_WORD.search(row[i]) for row in cells[1:])]
        _shrink(widths, room, worded)
    numeric = [_is_numeric([row[i] for row in table.rows]) for i in range(len(widths))]
    cells.insert(1, ["-" * width for width in widths])
    return [_GAP.join(map(_fit, row, widths, numeric)).rstrip() for row in cells]


def _spell(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.2f}" if cell == 0 or abs(cell) >= 0.1 else f"{cell:.2g}"
    return "" if cell is None else " ".join(printable(str(cell)).split())


def _is_numeric(column: Sequence[Cell]) -> bool:
    return not any(isinstance(cell, str | bool) for cell in column)


def _width(text: str) -> int:
    return len(text) if text.isascii() else max(int(wcswidth(text)), 0)


def _shrink(widths: list[int], room: int, worded: Sequence[int]) -> None:
    """Only words are cut, since half of a number or an interval would mislead."""
    for column in worded:
        widths[column] = min(widths[column], max(room, _NARROWEST_COLUMN))
    while worded and sum(widths) > room:
        widest = max(worded, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_COLUMN:
            return
        widths[widest] -= 1


def _fit(text: str, width: int, right: bool) -> str:
    if _width(text) > width:
        text = text[: width - 3]
        while _width(text) > width - 3:
            text = text[:-1]
        text += "..."
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


if TYPE_CHECKING:
    from tqdm import tqdm


class _Bars:
    """One bar at a time, which gives way to the next stage's."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._label = ""

    def show(self, label: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self._bar is None or label != self._label:
            self.close()
            tqdm.monitor_interval = 0  # its thread would keep the build from forking
            layout = "{l_bar}{bar:30}| {n:,}/{total:,} [{elapsed}]" if total else "{desc}..."
            self._bar = tqdm(desc=label, total=total or None, leave=False, bar_format=layout)
            self._label = label
        self._bar.total = total or self._bar.total
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress_bars() -> Iterator[Progress]:
    bars = _Bars()
    try:
        yield bars.show if sys.stderr.isatty() else no_progress
    finally:
        bars.close()


def warn_over_bar(text: str) -> None:
    """Warn on a line of its own while a progress bar may be showing."""
    if not sys.stderr.isatty():
        warn(text)
        return
    from tqdm import tqdm

    tqdm.write(printable(text), file=sys.stderr)
