"""A table's columns as `citegraph columns` shows and changes them, and the file that it writes."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from citegraph.errors import CHECK_THE_PATH, CitegraphError, UsageError
from citegraph.files import replacing
from citegraph.model import table
from citegraph.reading.papers.files import UnopenedError, open_file
from citegraph.reading.source import Location
from citegraph.reading.tables.cells import RISKS, Meaning, as_word, read_cell
from citegraph.reading.tables.columns import (
    DETAILS,
    FORMAT_VERSION,
    NAMING,
    Columns,
    Scale,
    check_headings,
)
from citegraph.reading.tables.grids import (
    TableError,
    below_headings,
    column_letter,
    heading_key,
    read_grid,
)
from citegraph.reading.tables.proposals import (
    FLAG,
    IGNORE,
    MEANINGS,
    QUESTION,
    REASON,
    Column,
    propose,
    to_columns,
)
from citegraph.reading.tables.records import columns_files, known_layout
from citegraph.settings.yamlfile import parse_yaml
from citegraph.text.cleaning import clean
from citegraph.text.decoding import decode_text
from citegraph.text.english import counted, did_you_mean, listing

_VALUES_SHOWN, _LETTERS_SHOWN = 4, 24
_KEYS = {meaning: meaning.name.lower() for meaning in Meaning}
_PLAIN_NAME = re.compile(r"(?!(?i:null|yes|no|true|false|on|off)$)[^\W\d][\w /-]*(?<! )")
_STUDY = re.compile(r"(\D+)(?:19|20)[0-9]{2}[a-z]?\)?")
_OPENING = "# What the columns of {} mean. A build reads only the columns that are named here.\n"
_UNCONFIRMED = """\
# These are proposals. Remove the # before each column that asks about quality.
# A question passes on yes or 1. Where yes is the bad answer, or there is another scale, write:
#   Funded by the vendor: {pass: ["no"], fail: ["yes"]}
"""


class TableColumns:
    """The columns of a table, with the meanings in its `file` or else with proposed ones.

    `is_settled` says that the file exists, and is more than an unedited draft.
    """

    def __init__(self, path: Path, sheet: str = "") -> None:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise UsageError(f"{path} {cause}. {CHECK_THE_PATH}")
        self.path = path
        location = Location(str(path), ())
        files = [Path(file.path) for file in columns_files(location)]
        self.file = next(filter(Path.exists, files), files[0])
        try:
            self._read(open_file(location), sheet)
        except (TableError, UnopenedError) as error:
            raise CitegraphError(f"{path}: {error}. Mend that, or name another table.") from error

    def _read(self, data: bytes, sheet: str) -> None:
        saved = self.file.read_bytes() if self.file.exists() else b""
        self.is_settled = False
        if not saved:
            self._propose(data, sheet)
            return
        file = parse_yaml(decode_text(saved), self.file)
        columns = file.convert(Columns)
        self._propose(data, columns.sheet)
        if saved == self._text(confirmed=False).encode():
            if sheet:
                self._propose(data, sheet)
            return
        self.is_settled = True
        self._sheet = below_headings(
            read_grid(data, columns.sheet), [n for _, n in columns.named()]
        )
        check_headings(columns, file, self._sheet)
        self.columns = [
            _as_saved(Column(heading, self._sheet.values(at)), columns)
            for at, heading in enumerate(self._sheet.headings)
        ]

    def _propose(self, data: bytes, sheet: str) -> None:
        self._sheet = below_headings(read_grid(data, sheet))
        self.columns = propose(self._sheet)
        # A workbook may open with a sheet of notes.
        for name in () if sheet or _asks(self.columns) else self._sheet.sheets[1:]:
            with suppress(TableError):
                other = below_headings(read_grid(data, name))
                if _asks(columns := propose(other)):
                    self._sheet, self.columns = other, columns
                    return

    @property
    def needs_file(self) -> bool:
        """False for a risk-of-bias table, and for a sheet that citegraph wrote."""
        return known_layout(self._sheet) is None

    def rows(self) -> table.Table:
        sheet, others = self._sheet, [one for one in self._sheet.sheets if one != self._sheet.name]
        notes = [
            f"{counted(len(sheet.rows), 'row')}{f' in sheet {sheet.name}' * bool(sheet.name)}."
        ]
        notes += [f"--sheet chooses another: {listing(others, 'or')}."] * bool(others)
        studies = [found[1] for one in sheet.headings if (found := _STUDY.fullmatch(one))]
        if len(set(studies)) * 2 > len(sheet.headings):
            notes += ["The headings look like papers. Transpose the table, to give each a row."]
        rows = map(self.describe, range(len(self.columns)))
        return table.Table(("column", "heading", "meaning", "values"), rows, [" ".join(notes)])

    def describe(self, at: int) -> tuple[str, str, str, str]:
        """The letter, heading, meaning and commonest values of the column at this index."""
        one = self.columns[at]
        return column_letter(at), one.heading, _describe_meaning(one), _describe_values(one.values)

    def index(self, name: str) -> int:
        """The index of the column with this heading or letter."""
        places = {column_letter(at).lower(): at for at in range(len(self.columns))}
        at = self._sheet.find(name)
        if at is None and (at := places.get(name.lower())) is None:
            raise UsageError(
                f"There is no column `{name}`.{did_you_mean(name, self._sheet.headings)}"
            )
        return at

    def set(self, at: int, meaning: str, *, of: int = 0) -> None:
        """Only one column can be the title, say. A reason is `of` the question at that index."""
        if meaning not in MEANINGS:
            raise UsageError(f"`{meaning}` is no meaning.{did_you_mean(meaning, MEANINGS)}")
        for place, other in enumerate(self.columns):
            if meaning in DETAILS and other.meaning == meaning:
                self.columns[place] = Column(other.heading, other.values)
        old = self.columns[at]
        self.columns[at] = Column(old.heading, old.values, meaning, of=self.columns[of].heading)

    def set_question(
        self, at: int, *, passing: Iterable[str], partial: Iterable[str] = (), fail: Iterable[str]
    ) -> None:
        """Make a column a question with values of its own."""
        values = [tuple(filter(None, map(clean, own))) for own in (passing, partial, fail)]
        try:
            scale = Scale(values[0], values[1], values[2])
        except ValueError as error:
            raise UsageError(f"{error}.") from error
        self.columns[at] = self.columns[at]._replace(meaning=QUESTION, scale=scale, is_risk=False)

    @property
    def names_papers(self) -> bool:
        return any(one.meaning in NAMING for one in self.columns)

    def save(self, *, confirmed: bool) -> None:
        """Unless the meanings are `confirmed`, the questions and flags are written as comments."""
        if self.is_settled:
            raise CitegraphError(f"{self.file} exists, and is left as it is. Edit or delete it.")
        if confirmed and not self.names_papers:
            raise UsageError(f"no column names the papers. One must be {listing(NAMING, 'or')}.")
        with replacing(self.file) as stream:
            stream.write(self._text(confirmed=confirmed).encode())

    def _text(self, *, confirmed: bool) -> str:
        columns = to_columns(self.columns, self._sheet.name)
        off = "" if confirmed else "# "
        lines = [f"format_version: {FORMAT_VERSION}"]
        lines += [f"{k}: {_quoted(v)}" for k in ("sheet", *DETAILS) if (v := getattr(columns, k))]
        lines += ["# title:"] * (not any(getattr(columns, key) for key in NAMING))
        lines += ["", *([] if confirmed else _UNCONFIRMED.splitlines())]
        lines += ["questions:" + " []" * (confirmed and not columns.scales)]
        for one in self.columns:
            if one.meaning == QUESTION:
                entry = f"{_quoted(one.heading)}: {_spelt(one)}".rstrip()
                lines.append(f"  {off}{entry}  # {_describe_values(one.values)}")
        if reasons := {of: name for of, name in columns.reasons.items() if of in columns.scales}:
            lines += ["", "reasons:  # a question's column, and the column of its reasons"]
            lines += [f"  {_quoted(of)}: {_quoted(name)}" for of, name in reasons.items()]
        if columns.flags:
            lines += ["", "flags:  # yes raises the heading as a red flag; other text is one"]
            lines += [f"  {off}- {_quoted(name)}" for name in columns.flags]
        if unread := [one for one in self.columns if one.meaning == IGNORE and one.values]:
            lines += ["", "# Not read:"]
            lines += [f"#   {one.heading}  ({_describe_values(one.values)})" for one in unread]
        return _OPENING.format(clean(self.path.name)) + "\n".join(lines) + "\n"


def _asks(columns: Iterable[Column]) -> bool:
    return any(one.meaning == QUESTION for one in columns)


def _describe_values(values: Counter[str]) -> str:
    """The commonest values, with their counts."""

    def short(value: str) -> str:
        line = clean(value[:200])
        return line if len(line) <= _LETTERS_SHOWN else f"{line[: _LETTERS_SHOWN - 3]}..."

    most = _VALUES_SHOWN if len(values) <= values.total() / 2 or len(values) < 10 else 1
    shown = [short(value) + f" ({n:,})" * (n > 1) for value, n in values.most_common(most)]
    rest = [f"{len(values) - most:,} more"] * (len(values) > most)
    return "; ".join(shown + rest) or "empty"


def _describe_meaning(column: Column) -> str:
    if column.meaning == REASON:
        return f"reason for {column.of}"
    if column.meaning != QUESTION:
        return column.meaning
    return f"question; {(column.scale.passing or ['yes'])[0]} passes"


def _as_saved(column: Column, columns: Columns) -> Column:
    key = heading_key(column.heading)
    for name, scale in columns.scales.items():
        if heading_key(name) == key:
            return column._replace(meaning=QUESTION, scale=scale)
    for of, name in columns.reasons.items():
        if heading_key(name) == key:
            return column._replace(meaning=REASON, of=of)
    meanings = (own for own, name in columns.named() if heading_key(name) == key)
    return column._replace(meaning=next(meanings, IGNORE).replace("flags", FLAG))


def _spelt(column: Column) -> str:
    """The question's own values. Of the many words for a risk, the usual ones and those in use."""
    listed = column.scale.values
    if column.is_risk:
        read = (read_cell(cell, RISKS) for cell in column.values)
        kept = {as_word(one.written) for one in read if one} | {"low", "some concerns", "high"}
        listed = {key: tuple(w for w in own if w in kept) for key, own in listed.items()}
    parts = [f"{_KEYS[key]}: {json.dumps(own, ensure_ascii=False)}" for key, own in listed.items()]
    return f"{{{', '.join(parts)}}}" if parts else ""


def _quoted(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else json.dumps(name, ensure_ascii=False)
