"""A spreadsheet of works to appraise, which a build reads back with no further file."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import IO
from urllib.parse import urlencode

from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.scans import PARTIAL, Credit
from citegraph.model.sheets import CLOSING_COLUMNS, SHEET_VERSION, WORK_COLUMNS, SheetQuestion
from citegraph.model.table import Cell, csv_cell
from citegraph.outputs.exports.bibliography import short_byline, url_of
from citegraph.text.cleaning import clean

_DELIMITERS = {"": ",", ".csv": ",", ".tsv": "\t"}
_WIDTHS = {"title": 60, "authors": 28, "year": 7, "link": 32, "cited_by": 9, "red_flags": 40}
_WIDTH, _HEADING_HEIGHT = 18, 64
_MEANINGS: dict[Credit, str] = {True: "pass", PARTIAL: "partly", False: "fail"}
_HELP = "Add a reason after a comma if you like. Leave the cell empty if you do not know."


def corpus_questions(corpus: Corpus) -> list[SheetQuestion]:
    """Every question that a paper was asked, by category, with the usual ones first."""
    asked: Counter[tuple[str, str]] = Counter()
    words: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for scan in corpus.scans.values():
        for answer in scan.answers:
            asked[key := (answer.category, answer.question)] += 1
            if answer.written and answer.passed is not None and not answer.correction:
                words[key].setdefault(_MEANINGS[answer.passed], answer.written)
    by_category: dict[str, list[SheetQuestion]] = defaultdict(list)
    most = max(asked.values(), default=0)
    for key in sorted(asked, key=lambda key: 2 * asked[key] < most):
        own = words.get(key, {})
        named = [name for name in _MEANINGS.values() if own.get(name, name) != name]
        wording = "; ".join(f"{name} = {own[name]}" for name in named)
        by_category[key[0]].append(SheetQuestion(*key, wording, yes_passes=not own))
    return [question for own in by_category.values() for question in own]


def write_sheet(
    corpus: Corpus,
    works: Sequence[Work],
    questions: Sequence[SheetQuestion],
    stream: IO[bytes],
    suffix: str,
) -> None:
    """`suffix` is that of the file's name. Without one, the sheet is CSV."""
    if suffix not in (*_DELIMITERS, ".xlsx"):
        raise UsageError(f"a sheet is written as .xlsx, .csv or .tsv, and not as {suffix}.")
    if not questions:
        raise UsageError(
            "no paper of this build has a checklist, so there is no question to ask. "
            "Add `--checklist ai-research`, or name your own file of questions."
        )
    headings = [*WORK_COLUMNS, *(clean(one.heading) for one in questions), *CLOSING_COLUMNS]
    rows = [[cells.get(name) for name in headings] for cells in _cells(corpus, works)]
    if suffix == ".xlsx":
        _write_workbook(headings, rows, questions, stream)
        return
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=_DELIMITERS[suffix])
    writer.writerow(map(csv_cell, headings))
    writer.writerows(map(csv_cell, row) for row in rows)
    stream.write(text.getvalue().encode("utf-8-sig"))


def _cells(corpus: Corpus, works: Sequence[Work]) -> list[dict[str, Cell]]:
    return [
        {
            "title": clean(work.title),
            "authors": clean(short_byline(work)),
            "year": work.year,
            "venue": clean(work.venue),
            "link": url_of(work) or _search_link(work),
            "cited_by": corpus.influence[work.key].cited_by,
            "work": work.key,
            CLOSING_COLUMNS[-1]: SHEET_VERSION,
        }
        for work in works
    ]


def _search_link(work: Work) -> str:
    return "https://scholar.google.com/scholar?" + urlencode({"q": work.title[:200]})


def _write_workbook(
    headings: Sequence[str],
    rows: Sequence[Sequence[Cell]],
    questions: Sequence[SheetQuestion],
    stream: IO[bytes],
) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Appraisal", "B2"
    sheet.row_dimensions[1].height = _HEADING_HEIGHT
    for number, row in enumerate((headings, *rows), 1):
        for column, value in enumerate(row, 1):
            if value not in (None, ""):
                cell = sheet.cell(number, column, value)
                if isinstance(value, str):
                    cell.data_type = "s"  # a title that begins with = is no formula
                if number > 1 and headings[column - 1] == "link":
                    cell.hyperlink, cell.style = str(value), "Hyperlink"
    for column, heading in enumerate(headings, 1):
        top = sheet.cell(1, column)
        top.font, top.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(heading, _WIDTH)
    for column, question in enumerate(questions, len(WORK_COLUMNS) + 1):
        # Other text is allowed, since a reason may follow the answer.
        choices = DataValidation(
            "list",
            f'"{",".join(question.choices)}"',
            allow_blank=True,
            showInputMessage=True,
            prompt=_HELP,
        )
        letter = get_column_letter(column)
        choices.add(f"{letter}2:{letter}{max(len(rows), 1) + 1}")
        sheet.add_data_validation(choices)
    # A workbook is an archive, and cannot be written straight into a pipe.
    book.save(packed := io.BytesIO())
    stream.write(packed.getvalue())
