"""The records of a review's tables, each read by its TABLE.yaml or by a layout that needs none."""

import hashlib
import os
import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from citegraph.errors import SettingsError, UsageError
from citegraph.model.base import Severity
from citegraph.model.sheets import SHEET_MARK
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.papers.files import UnopenedError, open_file
from citegraph.reading.source import Document, FileResult, Location
from citegraph.reading.tables.cells import NO_ANSWER, as_word
from citegraph.reading.tables.columns import check_headings, parse_columns
from citegraph.reading.tables.grids import (
    NoSuchSheetError,
    Sheet,
    TableError,
    below_headings,
    read_grid,
)
from citegraph.reading.tables.proposals import is_total, risk_of_bias_columns
from citegraph.reading.tables.rows import Layout, layout_of, layout_of_our_sheet, read_rows
from citegraph.text.cleaning import clean
from citegraph.text.english import listing

_COLUMNS_SUFFIXES = (".yaml", ".yml")
_NEVER_READ = ("cited_by", SHEET_MARK)
_NAMED = 5


def columns_files(table: Location) -> list[Location]:
    """Where the table's TABLE.yaml may lie."""
    path, trail = table
    return [
        Location(path, (*trail[:-1], trail[-1] + end)) if trail else Location(path + end, ())
        for end in _COLUMNS_SUFFIXES
    ]


def has_columns_file(table: Location, seen: Collection[Location]) -> bool:
    return any(
        file in seen if file.trail else os.path.lexists(file.path) for file in columns_files(table)
    )


def read_tables(
    documents: Sequence[Document], progress: Progress, workers: Workers
) -> list[FileResult]:
    results = []
    for done, document in enumerate(documents):
        progress("Reading tables", done, len(documents))
        results.append(result := FileResult(document.source))
        try:
            _read(document, result)
        except (TableError, UnopenedError) as error:
            result.give_up(getattr(error, "kind", "unreadable"), f"not read: {error}")
    return results


def known_layout(sheet: Sheet) -> Layout | None:
    """That of a sheet which we wrote, or of a risk-of-bias table."""
    if ours := layout_of_our_sheet(sheet):
        return ours
    columns = risk_of_bias_columns(sheet)
    return layout_of(columns, sheet) if columns else None


def _read(document: Document, result: FileResult) -> None:
    data = open_file(document.location)
    result.sha256 = hashlib.sha256(data).hexdigest()
    if described := _described(document.location):
        sheet, layout = _by_columns_file(data, *described, result)
    elif known := known_layout(sheet := below_headings(read_grid(data))):
        layout = known
        _name_unread_columns(sheet, layout, result)
    else:
        _ask_for_columns(document, result)
        return
    for fault in sheet.faults:
        result.report("bad-entry", fault)
    read_rows(sheet, layout, result)
    if not (result.scans or result.problems):
        result.report("empty-table", "no row has been filled in", Severity.NOTICE)


def _described(table: Location) -> tuple[bytes, Path] | None:
    for file in columns_files(table):
        try:
            return open_file(file), _as_typed(file)
        except UnopenedError as error:
            if not file.trail and os.path.lexists(file.path):
                raise SettingsError(f"{_as_typed(file)}: {error}") from error
    return None


def _by_columns_file(
    data: bytes, described: bytes, path: Path, result: FileResult
) -> tuple[Sheet, Layout]:
    columns, file = parse_columns(described, path)
    try:
        grid = read_grid(data, columns.sheet)
    except NoSuchSheetError as error:
        file.fail(str(error), "sheet")
    sheet = below_headings(grid, [name for _, name in columns.named()])
    check_headings(columns, file, sheet)
    if not (columns.flags or file.sets("questions")):
        message = (
            f"{path.name} names no question, so no answer was read. Remove the # before each "
            "question of quality there."
        )
        result.report("no-columns", message)
    return sheet, layout_of(columns, sheet)


def _name_unread_columns(sheet: Sheet, layout: Layout, result: FileResult) -> None:
    """Nobody has said that these do not matter."""
    read = {*layout.details.values(), *layout.flags}
    read.update(
        at for one in layout.questions for at in (one.column, one.reasons) if at is not None
    )
    unread = [
        f"`{heading[:40]}`"
        for at, heading in enumerate(sheet.headings)
        if not (at in read or is_total(heading) or heading in _NEVER_READ)
        and any(as_word(cell) not in NO_ANSWER for cell in sheet.values(at))
    ]
    if unread:
        more = [f"{len(unread) - _NAMED:,} more"] * (len(unread) > _NAMED)
        message = f"these columns were not read: {listing(unread[:_NAMED] + more)}."
        message += "" if layout.is_ours else " `citegraph columns` can give them a meaning."
        result.report("unread-columns", message, Severity.NOTICE)


def _ask_for_columns(document: Document, result: FileResult) -> None:
    if document.source.asked_for:
        path = _as_typed(document.location)
        raise UsageError(
            f"{path} has no {path.name}.yaml, so its columns are unknown. Run "
            f"`citegraph columns {shlex.quote(path.as_posix())}` to say what they mean."
        )
    # This is stored with the build, so it names no folder of this machine.
    command = f"citegraph columns {shlex.quote(clean(document.source.name))}"
    where = "Unpack it, and" if document.location.trail else "In its folder,"
    message = f"not read: its columns are unknown. {where} run `{command}` to say what they mean."
    result.report("no-columns", message, Severity.NOTICE)


def _as_typed(location: Location) -> Path:
    path = Path(location.path, *location.trail)
    with suppress(ValueError):
        return path.relative_to(Path.cwd())
    return path
