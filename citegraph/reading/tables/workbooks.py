"""One sheet of an .xlsx workbook as rows of text. python-calamine reads the cells.

It makes room for every cell up to the farthest one, and ends Python if there is none. So the
sheet's extent is measured first.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError

from citegraph.reading import limits
from citegraph.reading.tables.grids import (
    SAVE_AGAIN,
    Grid,
    NoSuchSheetError,
    Row,
    TableError,
    filled_rows,
    heading_key,
    too_large,
)
from citegraph.text.cleaning import clean
from citegraph.text.english import did_you_mean, listing

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)([0-9]+)[^<>]*(?<!/)>""")
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, OSError, RuntimeError, LookupError, ValueError),
)


def read_workbook(data: bytes, wanted: str) -> Grid:
    """The sheet named `wanted`, or the first that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            if sum(part.file_size for part in parts.infolist()) > limits.FILE_BYTES:
                raise too_large(limits.FILE_BYTES // limits.MB, "MB when unpacked")
            sheets = _sheet_parts(parts)
            name = _chosen(list(sheets), wanted)
            xml = parts.read(sheets[name])
        _check_extent(xml)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        rows = filled_rows(map(_as_text, sheet.to_python(False, preserve_errors=True)))
        _fill_merged(rows, sheet.merged_cell_ranges)
    except _DAMAGE as error:
        cause = f"it is damaged, or is no .xlsx workbook ({clean(str(error))[:100]})"
        raise TableError(f"{cause}. {SAVE_AGAIN}") from error
    return Grid(rows, clean(name), list(map(clean, sheets)), _uncalculated(xml, clean(name)))


def _sheet_parts(parts: zipfile.ZipFile) -> dict[str, str]:
    """The file of each sheet of cells, by the sheet's name. Hidden ones come last."""
    links = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    targets = {
        link.attrib["Id"]: posixpath.join("xl", link.attrib["Target"]).lstrip("/")
        for link in links
        if link.attrib["Type"].endswith("/worksheet")
    }
    sheets = ElementTree.fromstring(parts.read("xl/workbook.xml")).findall(".//{*}sheet")
    return {
        sheet.attrib["name"]: targets[value]
        for sheet in sorted(sheets, key=lambda one: one.get("state", "visible") != "visible")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in targets
    }


def _chosen(names: Sequence[str], wanted: str) -> str:
    if not wanted:
        return names[0]
    if name := next((own for own in names if heading_key(own) == heading_key(wanted)), None):
        return name
    hint = did_you_mean(wanted, names) or f" It has {listing(names)}."
    raise NoSuchSheetError(f"the workbook has no sheet `{wanted}`.{hint}")


def _check_extent(xml: bytes) -> None:
    height, letters = 0, b""
    for count, cell in enumerate(_FILLED_CELL.finditer(xml)):
        if count > limits.TABLE_CELLS:
            raise too_large(limits.TABLE_CELLS, "cells")
        height = max(height, int(cell[2]))
        if (len(cell[1]), cell[1]) > (len(letters), letters):
            letters = cell[1]
    width = sum((letter & 31) * 26**at for at, letter in enumerate(reversed(letters)))
    if height * width > limits.TABLE_CELLS:
        reach = f"cells, as it reaches to column {letters.decode()} and row {height}"
        raise too_large(limits.TABLE_CELLS, reach)


def _as_text(values: Iterable[object]) -> list[str]:
    return [value.strip() if type(value) is str else _spelt(value) for value in values]


def _spelt(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value)


def _fill_merged(
    rows: Sequence[Row], merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """A cell that spans several rows, as a title over two reviewers does, stands in each."""
    cells_in = dict(rows)
    for (top, column), (bottom, _) in merged:
        for value in cells_in.get(top + 1, [])[column : column + 1]:
            for number in range(top + 2, min(bottom + 1, rows[-1].number) + 1):
                if number in cells_in:
                    cells_in[number][column] = value


def _uncalculated(xml: bytes, sheet: str) -> list[str]:
    cells = _NO_RESULT.findall(xml) if b"<f" in xml else []
    return [
        f"sheet {sheet}, cell {first.decode()}: this formula has no stored result, so it reads as "
        f"empty ({len(cells):,} in all). Open the workbook in a spreadsheet, and save it."
        for first in cells[:1]
    ]
