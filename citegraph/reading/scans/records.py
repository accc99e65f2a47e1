"""The top-level JSON values of a text: one, a list of them, one a line, or several in a row.

A file is first cut into blocks that can be parsed one by one, so that JSON Lines streams.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from citegraph.reading import limits
from citegraph.reading.scans import lenient
from citegraph.reading.scans.lenient import JsonError, Parsed
from citegraph.reading.scans.pages import OPENING
from citegraph.reading.scans.values import Number
from citegraph.text.patterns import run_of

# No single JSON value holds this, so a cut here never splits one.
_RECORD_END = re.compile(r"\}[ \t]*+\n\s*+(?=\{)")
_BETWEEN = re.compile(run_of(rf"{lenient.GAP}(?:[,;\x1a]|(?:```|~~~)[`~]*+[a-zA-Z5]*+)?"), re.S)
_NEXT_SCAN = re.compile(
    r"""\{\s*+["'](?:paper|scan_version|paper_type|active_modules|checklist|cited_papers"""
    r"""|red_flags|claims|key_findings|methodology_tags|slug)["']\s*+:|(?<=\n)\{(?=["'].*\}$)""",
    re.M,
)
_MEMBER = re.compile(r"""["'”]\s*+:\s*+["'“\[{0-9tfn]""")
_ESCAPE = re.compile(rb'\\["\\]')
_SHAPE_ONLY = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b'[]{}"'))
# A failure of the standard parser costs as much as the text is long, so it may not fail for ever.
_STANDARD_TRIES = 20
_REREADS = 4


@dataclass(frozen=True, slots=True)
class Value:
    start: int
    parsed: Parsed


@dataclass(frozen=True, slots=True)
class Broken:
    """The text from `start` to `end` is lost."""

    start: int
    end: int
    error: JsonError


@dataclass(frozen=True, slots=True)
class Prose:
    """Words beside the JSON, such as a page's footer or a model's last remark."""

    start: int
    text: str


class _RepeatedKeyError(ValueError):
    pass


def _unique_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _RepeatedKeyError
    return members


_STANDARD = json.JSONDecoder(
    object_pairs_hook=_unique_members, parse_float=Number, parse_constant=lambda name: None
)


def cut_into_blocks(pieces: Iterable[str], size: int) -> Iterator[str]:
    """Join the pieces of a file of `size` bytes, cutting only between top-level objects."""
    most = limits.FILE_BYTES if size <= limits.FILE_BYTES else limits.LINE_BYTES
    held: list[str] = []
    length = 0
    for piece in pieces:
        if held and (cut := _RECORD_END.search(piece)):
            yield "".join([*held, piece[: cut.end()]])
            held, length, piece = [], 0, piece[cut.end() :]
        held.append(piece)
        length += len(piece)
        if length > most:
            raise _too_large()
    block = "".join(held)
    held.clear()
    yield block


def join_page(pieces: Iterable[str], size: int) -> str:
    """The whole of a file that does not start with JSON."""
    held = []
    length = 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if max(size, length) > limits.PAGE_BYTES:
            limit = limits.megabytes(limits.PAGE_BYTES)
            raise limits.LimitError(
                f"it is not plain JSON, and is larger than the limit of {limit}"
            )
    return "".join(held)


def _too_large() -> limits.LimitError:
    return limits.LimitError(
        f"it is larger than the limit of {limits.megabytes(limits.FILE_BYTES)}; only JSON Lines "
        f"may be larger, with up to {limits.megabytes(limits.LINE_BYTES)} a line"
    )


class Lines:
    """Lines and columns in a block that starts at `first_line` of its file."""

    def __init__(self, block: str, first_line: int) -> None:
        self._block = block
        self._offset = 0
        self._line = first_line

    def place(self, offset: int) -> str:
        low, high = sorted((self._offset, offset))
        between = self._block.count("\n", low, high)
        self._line += between if offset >= self._offset else -between
        self._offset = offset
        column = offset - self._block.rfind("\n", 0, offset)
        return f"line {self._line}, column {column}"


def split_records(text: str) -> Iterator[Value | Broken | Prose]:
    """A top-level list gives its items one by one, so that a broken one costs only itself."""
    if len(text) > limits.VALUES and sum(map(text.count, ",[{")) > limits.VALUES:
        raise limits.LimitError(f"it holds more values than the limit of {limits.VALUES:,}")
    return _Splitter(text).records()


class _Splitter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.first = self._skip(0)
        self.open_lists = 0
        self.standard_tries = _STANDARD_TRIES
        self.rereads_left = _REREADS * len(text) + limits.MB

    def records(self) -> Iterator[Value | Broken | Prose]:
        at = self.first
        while at < len(self.text):
            char = self.text[at]
            if char == "[" and self._opens_list(at):
                self.open_lists += 1
                at += 1
            elif char == "]" and self.open_lists:
                self.open_lists -= 1
                at += 1
            else:
                record, at = self._value(at) if char == "{" or self.open_lists else self._stray(at)
                yield record
            at = self._skip(at)
        if self.open_lists:
            end = len(self.text.rstrip())
            yield Broken(0, end, JsonError(end, "the list has no closing ]; it may be cut off"))

    def _opens_list(self, at: int) -> bool:
        """After the JSON, a bracket may as well start a link or a footnote."""
        if self.open_lists:
            return self.open_lists < limits.NESTING
        return at == self.first or self.text.startswith(("{", "[", "]"), self._skip(at + 1))

    def _skip(self, at: int) -> int:
        gap = _BETWEEN.match(self.text, at)
        assert gap
        return gap.end()

    def _value(self, start: int) -> tuple[Value | Broken, int]:
        try:
            if self.text[start] == "[":
                raise lenient.TooDeepError(start)
            parsed = self._standard(start) or lenient.parse(self.text, start)
        except JsonError as error:
            return self._broken(start, error)
        return Value(start, parsed), parsed.end

    def _standard(self, start: int) -> Parsed | None:
        if self.standard_tries:
            try:
                value, end = _STANDARD.raw_decode(self.text, start)
            except (ValueError, RecursionError):
                self.standard_tries -= 1
            else:
                return None if _is_too_deep(self.text[start:end]) else Parsed(value, end)
        return None

    def _broken(self, start: int, error: JsonError) -> tuple[Broken, int]:
        # A record that was cut off swallows the next, so look for that from the start again.
        self.rereads_left -= error.offset - start
        resume = start if self.rereads_left > 0 else max(start, error.offset)
        following = _NEXT_SCAN.search(self.text, resume + 1)
        if not following:
            self.open_lists = 0
        end = following.start() if following else len(self.text)
        if following and error.offset >= end and self.text[end - 1] == "\n":
            last = start + len(self.text[start:end].rstrip())
            error = JsonError(last, "this record stops early; it may be cut off")
        return Broken(start, end, error), end

    def _stray(self, start: int) -> tuple[Broken | Prose, int]:
        if _MEMBER.search(self.text, start, start + 80) and self.text[start] in "\"'“]}":
            cause = "this stands outside the scan; look for a stray } above or a missing {"
            return self._broken(start, JsonError(start, cause))
        following = OPENING.search(self.text, start + 1)
        end = following.start() if following else len(self.text)
        if member := _MEMBER.search(self.text, start, end):
            return Broken(
                start, end, JsonError(member.start(), "this stands outside any scan")
            ), end
        return Prose(start, self.text[start:end]), end


def _is_too_deep(source: str) -> bool:
    """Peel the innermost brackets of valid JSON, as many times as it may be nested."""
    unescaped = _ESCAPE.sub(b"", source.encode("ascii", "ignore"))
    shape = unescaped.translate(*_SHAPE_ONLY).replace(b'""', b"")  # most strings hold no bracket
    brackets = b"".join(shape.split(b'"')[::2])
    depth = 0
    while brackets and depth <= limits.NESTING:
        brackets = brackets.replace(b"[]", b"")
        depth += 1
    return depth > limits.NESTING
