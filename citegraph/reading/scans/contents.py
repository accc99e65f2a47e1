"""The scans in one file's bytes, and a problem for whatever should be a scan and is not."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from citegraph.model.base import Problem, Severity
from citegraph.reading import file_names, limits
from citegraph.reading.file_names import FileKind
from citegraph.reading.scans import lenient
from citegraph.reading.scans.calibrations import read_calibration
from citegraph.reading.scans.records import (
    Broken,
    Lines,
    Page,
    PageSection,
    Prose,
    Value,
    cut_into_blocks,
    has_size_line,
    join_page,
    split_records,
)
from citegraph.reading.scans.scan import Shape, read_scan, shape_of
from citegraph.reading.scans.values import Note, Trail, UnusableError, shown, squash
from citegraph.reading.source import FileResult
from citegraph.text.decoding import decode_chunks
from citegraph.text.patterns import run_of

Read = Callable[[int], bytes]
CHUNK_BYTES = limits.MB

_STARTS_AS_JSON = re.compile(
    run_of(r"\s++|//[^\n]*+|/\*.*?\*/")
    + r"""(?:\{(?!\\rtf)|\[\s*+(?:[]\[{"/]|\Z|null|[0-9]++\s*+,))""",
    re.S,
)
_MENTIONS_PARTS = re.compile(r"cited\W{0,2}_?papers|red\W{0,2}_?flags|checklist", re.I)
_RESEMBLES_SCAN = re.compile(
    r"""\bpaper["'”]?\s*+:\s*+\{|\bcited_papers["'”]?\s*+:\s*+\[|\A\W*scan_version""", re.I
)
_RESEMBLES_OTHER = re.compile(r'"(?:applicability|properties|agreement_rate)"\s*+:')
_HEADING = re.compile(r"^#{1,6} ", re.M)
_FENCE = re.compile(r"\A\s*+```\w*+|```\s*+\Z")
_DEEPEST_WRAPPER = 6
_LONGEST_PREAMBLE = 1000
_LOOKS_BINARY = re.compile(rb"\A(?:%PDF|\{\\rtf|PK\x03)|[\x01-\x08]{2}|\0{8}")


def read_contents(outcome: FileResult, first: bytes, read: Read, size: int) -> None:
    """Fill `outcome` from a file of `size` bytes, of which the `first` chunk is already read."""
    digest = hashlib.sha256()

    def chunks() -> Iterator[bytes]:
        for chunk in chain([first], iter(partial(read, CHUNK_BYTES), b"")):
            digest.update(chunk)
            yield chunk

    contents = _FileReader(outcome, first)
    try:
        contents.read(decode_chunks(chunks(), CHUNK_BYTES), size)
    except limits.LimitError as error:
        if contents.expected or outcome.scans or contents.resembles_scan:
            outcome.give_up("too-large", f"{'stopped' if outcome.scans else 'not read'}: {error}")
        return
    outcome.sha256 = digest.hexdigest()


@dataclass(frozen=True, slots=True)
class _Part:
    """JSON text, what its name promises, and how an offset in it is told to the user."""

    text: str
    name: str
    expected: bool
    place: Callable[[int], str]
    framed: bool = False


class _FileReader:
    def __init__(self, outcome: FileResult, first: bytes) -> None:
        source = outcome.source
        self.looks_binary = bool(_LOOKS_BINARY.search(first, 0, 1024))
        self.outcome = outcome
        self.may_quote_scans = not source.asked_for and file_names.is_about_scans(source.below)
        kind = file_names.kind_of(source.name, asked_for=source.asked_for)
        self.expected = kind is FileKind.SCAN and not self.may_quote_scans
        self.takes_loose_scans = not (self.may_quote_scans or file_names.is_metadata(source.name))
        self.resembles_scan = False
        self.holds_other_records = False
        self.bad_records = 0
        self.last_fault = ""
        # These are problems only if the file turns out to be one of scans.
        self.doubts: list[Problem] = []

    def read(self, pieces: Iterator[str], size: int) -> None:
        head, name = next(pieces), self.outcome.source.name
        small_json = size < CHUNK_BYTES and file_names.is_json(name)
        if not (self.expected or small_json or _is_blank(head) or _may_hold_scan(head)):
            return
        pieces = chain([head], pieces)
        if _STARTS_AS_JSON.match(head) or (
            file_names.is_json_lines(name) and not has_size_line(head)
        ):
            self.resembles_scan = not self.may_quote_scans and _resembles_scan(head)
            self._read_json(cut_into_blocks(pieces, size))
        else:
            self._read_page(join_page(pieces, size))
        self._conclude(head)

    def _read_json(self, blocks: Iterator[str]) -> None:
        line, before = 1, ""
        for block in blocks:
            line += before.count("\n")
            place = Lines(block, line).place
            self._read_part(_Part(block, self.outcome.source.name, self.expected, place))
            before = block

    def _read_page(self, source: str) -> None:
        page, lines = Page(source), Lines(source, 1)

        def place(section: PageSection, offset: int) -> str:
            return lines.place(page.source_offset(section.offset + offset))

        for section in page.sections():
            kind = file_names.kind_of(section.name) if section.name else FileKind.CANDIDATE
            if section.name and file_names.is_known_other(section.name):
                self.holds_other_records = True
            elif kind is FileKind.SCAN and not section.text:
                message = f"{place(section, 0)}: no JSON follows the name {section.name}"
                self.outcome.report("invalid-json", message)
            elif self.expected or not self._is_prose(section):
                name = section.name or self.outcome.source.name
                expected = self.expected or kind is FileKind.SCAN
                self._read_part(_Part(section.text, name, expected, partial(place, section), True))

    def _is_prose(self, section: PageSection) -> bool:
        """Whether the text is a document that merely shows a scan as an example."""
        if file_names.is_json(section.name or self.outcome.source.name):
            return False
        if section.name:
            return any(map(str.isalpha, section.preamble))
        long = len(section.preamble.strip()) > _LONGEST_PREAMBLE
        titled = _HEADING.search(section.preamble) and len(section.text) < 2 * _LONGEST_PREAMBLE
        return bool(self.may_quote_scans or long or titled)

    def _read_part(self, part: _Part) -> None:
        for record in split_records(part.text):
            if isinstance(record, Value):
                self._read_value(record, part)
            elif isinstance(record, Broken):
                self._report_broken(record, part)
            else:
                self._report_prose(record, part)
            if self.bad_records > limits.BAD_RECORDS:
                raise limits.LimitError(f"over {limits.BAD_RECORDS:,} of its records are not scans")

    def _read_value(self, record: Value, part: _Part) -> None:
        value = record.parsed.value
        shape = shape_of(value)
        if shape is Shape.SCAN or (shape is Shape.LOOSE and self.takes_loose_scans):
            items: list[tuple[Trail, Any]] = [((), value)]
        elif wrapped := [] if self.may_quote_scans else _wrapped_scans(value, shape):
            items = wrapped
        elif shape is Shape.OTHER:
            self.holds_other_records = True
            self._read_calibration(record, part)
            return
        elif part.expected:
            items = [((), value)]
        else:
            self._doubt("not-a-scan", part, record.start, "this record is not a scan")
            return
        notes = [note for trail, item in items for note in self._read_scan(trail, item, part.name)]
        self._report_notes(notes, record, part)

    def _read_scan(self, trail: Trail, item: Any, name: str) -> list[Note]:
        notes: list[Note] = []
        try:
            self.outcome.scans.append(read_scan(item, file_names.version_in(name), notes))
        except UnusableError as error:
            self.bad_records += 1
            notes = [Note(error.note.trail, error.note.kind, f"{error}; the record was left out")]
        return [Note((*trail, *note.trail), note.kind, note.cause, note.severity) for note in notes]

    def _read_calibration(self, record: Value, part: _Part) -> None:
        notes: list[Note] = []
        if not self.may_quote_scans and (found := read_calibration(record.parsed.value, notes)):
            self.outcome.calibrations.append(found)
        if notes:
            self._report_notes(notes, record, part)

    def _report_notes(self, notes: list[Note], record: Value, part: _Part) -> None:
        for repeat in record.parsed.repeats:
            severity = Severity.ERROR if repeat.lost else Severity.NOTICE
            where = "" if self.outcome.is_full else part.place(repeat.offset)
            self.outcome.report("repeated-key", f"{where}: {repeat.message}", severity)
        places = {} if self.outcome.is_full else _places(part.text, record.start, notes)
        for note in notes:
            offset = _offset_of(note.trail, places, record.start)
            where = "" if self.outcome.is_full else part.place(offset)
            self.outcome.report(note.kind, f"{where}: {note}", note.severity)

    def _report_broken(self, record: Broken, part: _Part) -> None:
        kind = "too-large" if isinstance(record.error, lenient.TooDeepError) else "invalid-json"
        self.bad_records += 1
        if part.expected or _resembles_scan(part.text[record.start : record.end]):
            message = f"{part.place(record.error.offset)}: {record.error}"
            if message != self.last_fault:  # a wrapper and its scan break at the same place
                self.outcome.report(kind, message)
            self.last_fault = message
        else:
            self._doubt(kind, part, record.error.offset, str(record.error))

    def _report_prose(self, record: Prose, part: _Part) -> None:
        self.bad_records += not part.framed
        if part.framed or (self.last_fault and not record.text.strip("]}, \n")):
            return
        # A stray line of JSON Lines may have been a scan. A remark after a whole scan was not.
        severity = Severity.ERROR if file_names.is_json_lines(part.name) else Severity.NOTICE
        words = shown(record.text.partition("\n")[0])
        self._doubt("invalid-json", part, record.start, f"{words} is not JSON", severity)

    def _doubt(
        self, kind: str, part: _Part, offset: int, cause: str, severity: Severity = Severity.ERROR
    ) -> None:
        if len(self.doubts) <= limits.BAD_RECORDS:
            self.doubts.append(Problem("", kind, f"{part.place(offset)}: {cause}", severity))

    def _conclude(self, head: str) -> None:
        outcome = self.outcome
        if self.expected or outcome.scans:
            for doubt in self.doubts:
                outcome.report(doubt.kind, doubt.message, doubt.severity)
        if outcome.scans or self.holds_other_records or self.may_quote_scans:
            return
        if any(problem.severity is Severity.ERROR for problem in outcome.problems):
            return
        if self.expected:
            outcome.report("not-a-scan", _why_no_scan(head, self.looks_binary))
        elif file_names.is_json(outcome.source.name) or _is_blank(head):
            syntax = [doubt.message for doubt in self.doubts if doubt.kind != "not-a-scan"]
            if syntax or not _STARTS_AS_JSON.match(head):
                cause = syntax[0] if syntax else _why_no_scan(head, self.looks_binary)
                outcome.report("invalid-json", f"{cause}; taken to be no scan", Severity.NOTICE)


def _is_blank(head: str) -> bool:
    """A crash can leave a file full of zero bytes."""
    return not re.search(r"[^\s\0]", head)


def _may_hold_scan(head: str) -> bool:
    return bool(
        _MENTIONS_PARTS.search(head) or _RESEMBLES_SCAN.search(head) or has_size_line(head[:4096])
    )


def _resembles_scan(text: str) -> bool:
    return bool(_RESEMBLES_SCAN.search(text)) and not _RESEMBLES_OTHER.search(text)


def _why_no_scan(head: str, looks_binary: bool) -> str:
    if _is_blank(head):
        return "the file is empty"
    if head.startswith("version https://git-lfs"):
        return "this is a Git LFS pointer; fetch the file with `git lfs pull`"
    if looks_binary:
        return "this is not a text file; save the scan as JSON or as plain text"
    return f"line 1, column 1: found no scan in JSON; the file starts {shown(head.lstrip()[:40])}"


def _wrapped_scans(value: Any, shape: Shape, depth: int = 0) -> list[tuple[Trail, Any]]:
    """The scans of {"scans": [...]}, {"result": {"scan": {...}}} or {"slug": {...}, ...}."""
    if depth > _DEEPEST_WRAPPER or not isinstance(value, dict | list):
        return []
    members = value.items() if isinstance(value, dict) else enumerate(value)
    # A schema's properties look like a scan.
    inner = [(k, _unwrapped(v)) for k, v in members if shape is not Shape.OTHER or k == "scans"]
    shapes = [shape_of(item) for _, item in inner]
    scans = [
        own is Shape.SCAN or (own is Shape.LOOSE and isinstance(item.get("paper"), dict))
        for (_, item), own in zip(inner, shapes, strict=True)
    ]
    is_collection = isinstance(value, list) or (depth > 0 and sum(scans) > 1)
    found: list[tuple[Trail, Any]] = []
    for (key, item), own, is_scan in zip(inner, shapes, scans, strict=True):
        if is_scan:
            found.append(((key,), item))
        elif deeper := _wrapped_scans(item, own, depth + 1):
            found += [((key, *trail), scan) for trail, scan in deeper]
        elif own is not Shape.OTHER and any(scans) and is_collection:
            found.append(((key,), item))  # It stands among scans, so it is reported as a bad one.
    return found


def _unwrapped(value: Any) -> Any:
    """A service's reply holds the scan as text, perhaps in a Markdown fence."""
    if type(value) is str and _RESEMBLES_SCAN.search(value):
        return lenient.embedded(_FENCE.sub("", value))
    return value


def _places(text: str, start: int, notes: list[Note]) -> dict[Trail, int]:
    """The standard parser keeps no offsets, so a scan with faults is parsed once more."""
    if not any(note.trail and note.kind != "too-large" for note in notes):
        return {}
    try:
        return lenient.parse(text, start, with_places=True).places
    except lenient.JsonError:
        return {}


def _offset_of(trail: Trail, places: dict[Trail, int], default: int) -> int:
    steps = tuple(squash(step) if isinstance(step, str) else step for step in trail)
    nearest = (steps[:length] for length in range(len(steps), 0, -1))
    return next((places[known] for known in nearest if known in places), default)
