"""The JSON inside a saved web page or a pasted answer.

Text is blanked out and not removed, or its removal is recorded, so that every offset still leads
to a line and a column of the user's file.
"""

import html
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from citegraph.text.cleaning import COLOUR_CODE
from citegraph.text.patterns import run_of

# Where JSON begins in other text: an object with a first key, or a list of objects.
OPENING = re.compile(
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
        opening = OPENING.search(self.text, start, end)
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
