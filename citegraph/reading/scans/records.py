"""The top-level JSON values of a text: one, a list of them, one a line, or several in a row.

A file is first cut into blocks that can be parsed one by one, so that JSON Lines streams.
"""

import html
import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from citegraph.reading import limits
from citegraph.reading.scans import lenient
from citegraph.reading.scans.lenient import JsonError, Parsed
from citegraph.reading.scans.values import Number
from citegraph.text.cleaning import COLOUR_CODE
from citegraph.text.patterns import run_of

# --------------------------------------------------------------------------------------------------
# The JSON inside a saved web page or a pasted answer.
#
# Text is blanked out and not removed, or its removal is recorded, so that every offset still leads
# to a line and a column of the user's file.

# Where JSON begins in other text: an object with a first key, or a list of objects.
_OPENING = re.compile(
    r"""(?:\[\s*+)?\{(?=\s*+(?:["'“„‘]|//|/\*|\w++\s*+:|\[?[0-9]++\W))|\[(?=\s++2\W*\{)"""
)
_SIZE_LINE = re.compile(
    r"(?<![\w.-])([\w.-]{1,100}\.[a-zA-Z]{2,6}5?)\s\([0-9][0-9,]*+\s?B\)"
    r"(?=[ \t*]*+(?:\n|$|---|1?\s*+[{\[]))"
)
_FIRST_NUMBER = re.compile(r"(?<![\w.])(?:1|\[1\]\([^()\s]*+\))[:.|→]?\s*+\Z")
_LEADING_NUMBER = re.compile(r"^[^\S\n]*+(?:[0-9]++|\[[0-9]++\]\([^()\s]*+\))[:.|→]?", re.M)
_IN_STRING = run_of(r'[^"\\]++|\\.')
_INLINE_TOKEN = re.compile(
    rf'"{_IN_STRING}"?|'
    r":\s*+[-0-9.]++|(?<!\S)([0-9]{1,9})(?!\S)(?=\s*+([0-9]{1,9}\s)?)",
    re.S,
)
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1\s*>|\Z)"
    r"|</?(?P<tag>[a-z!?][a-z0-9]*+)[^<>]*+>|&#?\w{1,32};",
    re.S | re.I,
)
_COLOURS = re.compile(COLOUR_CODE)
_LINE_TAGS = frozenset({"br", "p", "div", "pre", "hr", "tr", "li", "h1", "h2", "h3"})
_NUMBER_LOOKBACK = 200


@dataclass(frozen=True, slots=True)
class PageSection:
    """Text from `offset` on that starts with JSON. `name` is the file that a saved page shows."""

    text: str
    offset: int
    name: str = ""
    preamble: str = ""


class Page:
    """A text as a browser shows it, and the way back to the offsets of its source."""

    def __init__(self, source: str) -> None:
        self._shown = array("q", [0])
        self._written = array("q", [0])
        is_html = source.lstrip().startswith("<")
        self.text = (_MARKUP if is_html else _COLOURS).sub(self._render, source)

    def source_offset(self, offset: int) -> int:
        index = bisect_right(self._shown, offset) - 1
        return self._written[index] + offset - self._shown[index]

    def sections(self) -> Iterator[PageSection]:
        """One section for each saved page in the text, and one for any JSON before the first."""
        headers = list(_SIZE_LINE.finditer(self.text))
        first, *ends = [*(header.start() for header in headers), len(self.text)]
        if section := self._section(0, first, ""):
            yield section
        for header, end in zip(headers, ends, strict=True):
            empty = PageSection("", header.end(), header[1])
            yield self._section(header.end(), end, header[1]) or empty

    def _section(self, start: int, end: int, name: str) -> PageSection | None:
        opening = _OPENING.search(self.text, start, end)
        if not opening:
            return None
        preamble, body = self.text[start : opening.start()], self.text[opening.start() : end]
        if _FIRST_NUMBER.search(preamble[-_NUMBER_LOOKBACK:]):
            body = _without_line_numbers(body)
        return PageSection(body, opening.start(), name, preamble)

    def _render(self, markup: re.Match[str]) -> str:
        if markup[0].startswith("&"):
            shown = html.unescape(markup[0])
        else:
            tag = (markup.groupdict().get("tag") or "").lower()
            shown = "\n" if tag in _LINE_TAGS else " " if tag == "td" else ""
        self._shown.append(self._shown[-1] + markup.start() - self._written[-1] + len(shown))
        self._written.append(markup.end())
        return shown


def has_size_line(text: str) -> bool:
    """Whether the text shows a file as the survey's site does, under "scan.json (19152B)"."""
    return "B)" in text and bool(_SIZE_LINE.search(text))


def _without_line_numbers(body: str) -> str:
    """Blank out the numbers of a text whose first line's number is already gone."""
    first, newline, rest = body.partition("\n")
    blanked, numbered = _LEADING_NUMBER.subn(lambda number: " " * len(number[0]), rest)
    if numbered and first.strip() in ("{", "["):
        return first + newline + blanked
    return _without_inline_numbers(body)


def _without_inline_numbers(body: str) -> str:
    """Line numbers rise, and stand alone: outside text, and not after a key."""
    last = 1

    def blank(token: re.Match[str]) -> str:
        nonlocal last
        if not token[1]:
            return token[0]
        number, following = int(token[1]), int(token[2] or 0)
        # Lines may have been deleted, but a number just before the awaited one is a value.
        if number == last + 1 or (number > last and following != last + 1):
            last = number
            return " " * len(token[0])
        return token[0]

    return _INLINE_TOKEN.sub(blank, body)


# --------------------------------------------------------------------------------------------------
# The top-level JSON values of a text: one, a list of them, one a line, or several in a row.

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
# Each failure of the standard parser takes time in step with the whole text, so it gets only this
# many tries.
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
        following = _OPENING.search(self.text, start + 1)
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
