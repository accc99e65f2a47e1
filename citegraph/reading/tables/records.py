"""The records of a review's tables, each read by its TABLE.yaml or by a layout that needs none."""

import hashlib
import os
import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.errors import SettingsError, UsageError
from citegraph.model.base import Severity
from citegraph.model.scans import Answer, Description, Flag, InputKind, Scan
from citegraph.model.sheets import SHEET_MARK, SHEET_VERSION, question_in
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.papers.files import UnopenedError, open_file
from citegraph.reading.scans.checklist import module_name
from citegraph.reading.scans.descriptions import read_description
from citegraph.reading.scans.values import Note, Number, UnusableError, shown, snake_case, text
from citegraph.reading.source import Document, FileResult, Location
from citegraph.reading.tables import cells
from citegraph.reading.tables.cells import (
    CREDITS,
    NO_ANSWER,
    Meaning,
    Reading,
    Words,
    as_word,
    read_cell,
)
from citegraph.reading.tables.columns import DETAILS, Columns, check_headings, parse_columns
from citegraph.reading.tables.grids import (
    TOTALS,
    NoSuchSheetError,
    Row,
    Sheet,
    TableError,
    below_headings,
    read_grid,
)
from citegraph.reading.tables.proposals import (
    RISK_SCALE,
    is_total,
    question_name,
    risk_headings,
    risk_of_bias_columns,
)
from citegraph.text.cleaning import clean
from citegraph.text.english import counted, listing
from citegraph.text.ids import ARXIV, DOI

# --------------------------------------------------------------------------------------------------
# Each row of a sheet as the record that a scan would be.

_CONSENSUS = re.compile(r"(?i).*\bconsensus\b.*|agreed|reconciled|resolved|adjudicated|final")
_TICKS = cells.YES | {"x": Meaning.PASS}
_NO_FLAG = cells.NO | dict.fromkeys(("none", "nil", "no flags", "no red flags"), Meaning.FAIL)
_FLAG_WORDS = _TICKS | _NO_FLAG | cells.NO_ANSWER
_GUARDED = re.compile(r"^'(?=[=+\-@])")  # as a CSV keeps a cell from being a formula
_SHEET_DETAILS = {"url": "link", "type": "paper_type"}


class Question(NamedTuple):
    """`reasons` is the column of its justifications."""

    column: int
    category: str
    id: str
    words: Words
    has_own_words: bool = False
    reasons: int | None = None


class Layout(NamedTuple):
    """Where each part of a record stands. `details` gives a column for some of `DETAILS`."""

    details: Mapping[str, int]
    questions: Sequence[Question]
    flags: Sequence[int] = ()
    consensus: frozenset[str] = frozenset()
    is_ours: bool = False


def _layout_of(columns: Columns, sheet: Sheet) -> Layout:
    """Every heading that `columns` names is known to be in the sheet."""
    at = {name: found for _, name in columns.named() if (found := sheet.find(name)) is not None}

    reasons = {at[question]: at[name] for question, name in columns.reasons.items()}
    risks = risk_headings({sheet.headings[at[q]]: sheet.values(at[q]) for q in columns.scales})
    questions = []
    uses: Counter[tuple[str, str]] = Counter()
    for column, scale in {at[name]: scale for name, scale in columns.scales.items()}.items():
        heading = sheet.headings[column]
        category, name = snake_case(scale.category), snake_case(question_name(heading)) or heading
        uses[category, name] += 1
        name += f"_{uses[category, name]}" * (uses[category, name] > 1)
        if not scale.values and heading in risks:
            scale = RISK_SCALE
        is_own = bool(scale.passing or scale.fail)
        words = {} if is_own else dict(cells.usual_words(sheet.values(column)))
        words |= cells.own_words(scale.values)
        questions.append(Question(column, category, name, words, is_own, reasons.get(column)))
    details = {key: at[name] for key in DETAILS if (name := getattr(columns, key))}
    consensus = frozenset(name.casefold() for name in columns.consensus)
    return Layout(details, questions, [at[name] for name in columns.flags], consensus)


def _layout_of_our_sheet(sheet: Sheet) -> Layout | None:
    """Columns that someone added to it are not read."""
    if (mark := sheet.find(SHEET_MARK)) is None:
        return None
    if any(v.isdecimal() and int(v[:9]) > SHEET_VERSION for v in map(as_word, sheet.values(mark))):
        raise TableError("a later release of citegraph wrote this sheet; upgrade to read it")
    questions = []
    for at, heading in enumerate(sheet.headings):
        if sheet.headings[at][1:-1].isupper() or not (one := question_in(heading)):
            continue  # a column with no heading goes by its letter, as in [AB]
        words = cells.usual_words(sheet.values(at))
        if not one.yes_passes:
            named = re.findall(r"\b(pass|partly|fail) = ([^;]+)", one.wording)
            words = {as_word(own): cells.USUAL[word] for word, own in named} | cells.PASS_OR_FAIL
        questions.append(Question(at, one.category, one.id, words, not one.yes_passes))
    found = {key: sheet.find(_SHEET_DETAILS.get(key, key)) for key in (*DETAILS, "work")}
    details = {key: at for key, at in found.items() if at is not None}
    flags = [] if (column := sheet.find("red_flags")) is None else [column]
    return Layout(details, questions, flags, is_ours=True)


def _read_rows(sheet: Sheet, layout: Layout, result: FileResult) -> None:
    """Add a record for each row to `result`, and a problem for all that cannot be read."""
    reader = _RowReader(sheet, layout, result)
    rows = list(filter(None, map(reader.read, sheet.rows)))
    result.scans += rows
    unsigned = [row for row in rows if row.answers and not row.rater]
    if unsigned and (layout.is_ours or any(row.rater for row in rows)):
        message = (
            f"{unsigned[0].place}: no rater is named ({counted(len(unsigned), 'row')} in all), so "
            "the table counts as a rater of its own. Verdicts allow for each rater's strictness, "
            "so fill in the name."
        )
        result.report("bad-entry", message, Severity.NOTICE)


class _RowReader:
    def __init__(self, sheet: Sheet, layout: Layout, result: FileResult) -> None:
        self.sheet, self.layout, self.result = sheet, layout, result
        # Most cells of a column repeat a few words, so each is read once. Unread ones are missing.
        self.answers = {
            one.column: {
                cell: _as_answer(reading, one)
                for cell in sheet.values(one.column)
                if (reading := read_cell(cell, one.words))
            }
            for one in layout.questions
        }
        self.ticked = {
            column
            for column in layout.flags
            if not layout.is_ours and any(read_cell(cell, _TICKS) for cell in sheet.values(column))
        }

    def read(self, row: Row) -> Scan | None:
        given = {key: text(row.cells[column]) for key, column in self.layout.details.items()}
        if TOTALS.fullmatch(given.get("title") or given.get("label", "")):
            return None
        filled = [one for one in self.layout.questions if row.cells[one.column]]
        has_flags = any(row.cells[column] for column in self.layout.flags)
        if self.layout.is_ours and not (filled or has_flags):
            return None  # nobody has appraised this work yet
        if not (paper := self._paper(row, given, is_appraised=bool(filled or has_flags))):
            return None
        answers = [answer for one in filled if (answer := self._answer(row, one))]
        rater = clean(row.cells[at]) if (at := self.layout.details.get("rater")) is not None else ""
        consensus = rater.casefold() in self.layout.consensus or bool(_CONSENSUS.fullmatch(rater))
        flags = [found for column in self.layout.flags for found in self._flags(row, column)]
        # In a finished row of a review's own table, an empty cell says that there is no flag.
        says_none = self.layout.flags and answers and not (consensus or self.layout.is_ours)
        methods = (module_name(name) for name in re.split("[;,]", given.get("method", "")))
        return Scan(
            *("", "", paper, 0, module_name(given.get("type", ""))),
            flags=tuple(Flag(position, *found) for position, found in enumerate(flags)),
            answers=tuple(answers),
            methods=tuple(dict.fromkeys(filter(None, methods))),
            lacks_flags=not (flags or says_none or self._denies_flags(row)),
            rater=rater,
            consensus=consensus,
            unread_answers=sum(row.cells[q.column] not in self.answers[q.column] for q in filled),
            kind=InputKind.TABLE,
            place=self.sheet.place(row.number),
            overall=self._overall(row),
        )

    def _paper(self, row: Row, given: Mapping[str, str], is_appraised: bool) -> Description | None:
        members = {key: value for key, value in given.items() if value}
        if "title" not in members and (label := members.get("label")):
            has_year = re.search("[0-9]{4}", label) or "year" not in members
            members["title"] = label if has_year else f"{label} {members['year']}"
        if self.layout.is_ours:
            members = _as_exported(members)
        if re.fullmatch(r"[0-9]{3,4}\.[0-9]+", members.get("arxiv_id", "")):
            members["arxiv_id"] = Number(members["arxiv_id"])  # a spreadsheet drops its zeros
        notes: list[Note] = []
        place = self.sheet.place(row.number)
        try:
            paper = read_description(members, (), notes)
        except UnusableError as error:
            self.result.report(error.note.kind, f"{place}: {error.note}; it was left out")
            return None
        for note in notes:
            self.result.report(note.kind, f"{place}: {note}", note.severity)
        if paper.title or paper.doi or paper.arxiv_id or paper.url:
            return paper if is_appraised or not self._is_remark(row) else None
        severity = Severity.ERROR if is_appraised else Severity.NOTICE
        self.result.report("bad-entry", f"{place}: it names no paper, so it was left out", severity)
        return None

    def _is_remark(self, row: Row) -> bool:
        """A row of one cell is more often a subheading, or a key below the table, than a paper."""
        if sum(map(bool, row.cells)) > 1 or not self.layout.questions:
            return False
        message = f"{self.sheet.place(row.number)}: it has a single cell, and was passed over"
        self.result.report("bad-entry", message, Severity.NOTICE)
        return True

    def _answer(self, row: Row, question: Question) -> Answer | None:
        cell, known = row.cells[question.column], self.answers[question.column]
        if cell not in known:
            self._refuse(row, question.column, _expected(question))
        answer = known.get(cell)
        if answer and question.reasons is not None and (why := text(row.cells[question.reasons])):
            return replace(answer, justification=f"{answer.justification} {why}".lstrip())
        return answer

    def _overall(self, row: Row) -> Answer | None:
        column = self.layout.details.get("overall")
        if column is None or not self.layout.questions:
            return None
        question = self.layout.questions[0]._replace(category="", id="overall")
        is_number = row.cells[column][:1].isdigit()  # a total, whatever the questions' scale
        reading = None if is_number else read_cell(row.cells[column], question.words)
        return _as_answer(reading, question) if reading else None

    def _flags(self, row: Row, column: int) -> Iterator[tuple[str, str]]:
        """Each flag's label and detail."""
        cell = row.cells[column]
        reading = read_cell(cell, _FLAG_WORDS)
        if column not in self.ticked:
            for written in () if reading else filter(None, map(text, re.split(r"[;\n]", cell))):
                label, _, detail = written.lstrip("-•* ").partition(": ")
                yield label, detail
        elif reading is None:
            self._refuse(row, column, "yes or no")
        elif reading.meaning is Meaning.PASS:
            heading = self.sheet.headings[column].replace("_", " ")
            yield re.sub(r"(?i)^(?:red )?flag\W+(?=\w)", "", heading), reading.rest

    def _denies_flags(self, row: Row) -> bool:
        return any(row.cells[at] and read_cell(row.cells[at], _NO_FLAG) for at in self.layout.flags)

    def _refuse(self, row: Row, column: int, expected: str) -> None:
        cause = f"{shown(row.cells[column])} does not begin with {expected}; it was left out"
        self.result.report("unread-cell", f"{self.sheet.place(row.number, column)}: {cause}")


def _as_answer(reading: Reading, question: Question) -> Answer | None:
    if reading.meaning is Meaning.UNANSWERED:
        return None
    passed = CREDITS[reading.meaning]
    is_own = question.has_own_words or as_word(reading.written) in cells.NAMED_RISKS
    written = reading.written if is_own and passed is not None else ""
    return Answer(question.category, question.id, passed, reading.rest, written=written)


def _expected(question: Question) -> str:
    if question.has_own_words:
        first = {
            own: word for word, own in reversed(list(question.words.items())) if own in CREDITS
        }
        return listing([f"`{first[own]}`" for own in CREDITS if own in first], "or")
    return "yes, partly, no or n/a" + ("" if "1" in question.words else " (numbers need a scale)")


def _as_exported(members: Mapping[str, str]) -> dict[str, str]:
    """The work's key gives its id. A link that only searches for the title names nothing."""
    plain = {key: clean(_GUARDED.sub("", value)) for key, value in members.items()}
    key = plain.pop("work", "")
    if key.startswith((ARXIV, DOI)):
        plain["arxiv_id" if key.startswith(ARXIV) else "doi"] = key.partition(":")[2]
    if "scholar?" in plain.get("url", ""):
        del plain["url"]
    return plain


# --------------------------------------------------------------------------------------------------
# The records of a review's tables, each read by its TABLE.yaml or by a layout that needs none.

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
    if ours := _layout_of_our_sheet(sheet):
        return ours
    columns = risk_of_bias_columns(sheet)
    return _layout_of(columns, sheet) if columns else None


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
    _read_rows(sheet, layout, result)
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
    return sheet, _layout_of(columns, sheet)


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
