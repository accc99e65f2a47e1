"""JSON as people and models write it.

Beyond the standard: comments, trailing commas, single and typographic quotes, bare keys, Python's
literals, leading zeros, stray backslashes and raw line breaks in text. Whatever would need a guess,
such as a missing comma or quote, is an error with its place.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from citegraph.reading import limits
from citegraph.reading.scans.values import Number, Trail, is_blank, shown, squash
from citegraph.text.patterns import run_of

GAP = run_of(r"[\s\0\ufeff\u200b]++|(?://|#)[^\n]*+|/\*.*?\*/")
_GAP = re.compile(GAP, re.DOTALL)
_STRINGS = {
    opener: re.compile("(" + run_of(rf"[^{closers}\\]++|\\.") + f")[{closers}]", re.DOTALL)
    for opener, closers in {'"': '"', "'": "'", "“": "”", "”": "”", "„": "“”", "‘": "’"}.items()
}
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.", re.DOTALL)
_ESCAPED = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True))
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_WORD = re.compile(r"-?[^\W\d][\w-]*+(?:/[aA]\b)?")
_WORDS = {"true": True, "false": False} | dict.fromkeys(
    ("null", "none", "nan", "undefined", "n/a", "infinity", "-infinity")
)
_LONGEST_INTEGER = 20


class JsonError(Exception):
    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(cause)
        self.offset = offset


class TooDeepError(JsonError):
    def __init__(self, offset: int) -> None:
        super().__init__(offset, f"nested deeper than the limit of {limits.NESTING} levels")


@dataclass(frozen=True, slots=True)
class Repeat:
    """A key that one object holds twice, with different values."""

    offset: int
    message: str
    lost: bool


@dataclass(slots=True)
class Parsed:
    """`places` gives the offset of each part, by its trail of squashed keys, if asked for."""

    value: Any
    end: int
    repeats: list[Repeat] = field(default_factory=list)
    places: dict[Trail, int] = field(default_factory=dict)


def parse(text: str, start: int = 0, *, with_places: bool = False) -> Parsed:
    """Read the one value that begins at `start`, or raise JsonError."""
    parser = _Parser(text, start, with_places)
    value = parser.value(())
    return Parsed(value, parser.at, parser.repeats, parser.places)


def embedded(value: Any) -> Any:
    """The list or object that a tool stored as JSON inside text, or else the value itself."""
    if not (type(value) is str and value.lstrip().startswith(("[", "{"))):
        return value
    try:
        parsed = parse(value)
    except JsonError:
        return value
    is_whole = not (value[parsed.end :].strip() or parsed.repeats)
    is_footnote = re.fullmatch(r"\s*\[[0-9, ]+\]\s*", value)
    return parsed.value if is_whole and not is_footnote else value


class _Parser:
    def __init__(self, text: str, start: int, with_places: bool) -> None:
        self.text = text
        self.at = start
        self.with_places = with_places
        self.repeats: list[Repeat] = []
        self.places: dict[Trail, int] = {}
        self.last_string = (0, 0)

    def value(self, trail: Trail) -> Any:
        char = self._peek()
        if self.with_places:
            self.places.setdefault(trail, self.at)
        if char in _STRINGS:
            return self._string(char)
        if char in ("{", "["):
            if len(trail) >= limits.NESTING:
                raise TooDeepError(self.at)
            self.at += 1
            return self._object(trail) if char == "{" else self._list(trail)
        if number := _NUMBER.match(self.text, self.at):
            self.at = number.end()
            plain = number[0].lstrip("+-").isdigit() and len(number[0]) <= _LONGEST_INTEGER
            return int(number[0]) if plain else Number(number[0])
        word = _WORD.match(self.text, self.at)
        if word and word[0].lower() in _WORDS:
            self.at = word.end()
            return _WORDS[word[0].lower()]
        raise self._expected("a value")

    def _object(self, trail: Trail) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while not self._take("}"):
            offset = self.at
            key = self._key()
            if not self._take(":"):
                raise self._expected("a colon")
            value = self.value((*trail, squash(key) if self.with_places else key))
            if key in members:
                value = self._combine(key, members[key], value, offset)
            members[key] = value
            if not self._take(",") and self._peek() != "}":
                raise self._expected("a comma or }")
        return members

    def _list(self, trail: Trail) -> list[Any]:
        items: list[Any] = []
        while not self._take("]"):
            items.append(self.value((*trail, len(items))))
            if not self._take(",") and self._peek() != "]":
                raise self._expected("a comma or ]")
        return items

    def _key(self) -> str:
        char = self._peek()
        if char in _STRINGS:
            return self._string(char)
        if word := _WORD.match(self.text, self.at):
            self.at = word.end()
            return word[0]
        raise self._expected("a key in quotes or }")

    def _string(self, quote: str) -> str:
        match = _STRINGS[quote].match(self.text, self.at + 1)
        if not match:
            raise JsonError(self.at, "this text has no closing quote; the scan may be cut off")
        self.last_string = (self.at, match.end())
        self.at = match.end()
        if "\\" not in match[1]:
            return match[1]
        return _ESCAPE.sub(lambda escape: _unescape(escape[0]), match[1])

    def _combine(self, key: str, first: Any, second: Any, offset: int) -> Any:
        """Keep all that can be kept of a repeated key's values."""
        if first == second or is_blank(second):
            return first
        if is_blank(first):
            return second
        if isinstance(first, list) and isinstance(second, list):
            message = f"{shown(key)} is given twice; the two lists were joined"
            self.repeats.append(Repeat(offset, message, lost=False))
            first += second
            return first
        if isinstance(first, dict) and isinstance(second, dict):
            for name, value in second.items():
                first[name] = self._combine(name, first.get(name, value), value, offset)
            return first
        message = f"{shown(key)} is given twice; {shown(second)} was kept and {shown(first)} lost"
        self.repeats.append(Repeat(offset, message, lost=True))
        return second

    def _peek(self) -> str:
        gap = _GAP.match(self.text, self.at)
        assert gap
        self.at = gap.end()
        return self.text[self.at : self.at + 1]

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self.at += found
        return found

    def _expected(self, what: str) -> JsonError:
        opened, closed = self.last_string
        if self.at >= len(self.text):
            return JsonError(len(self.text.rstrip()), "the JSON stops early; it may be cut off")
        if closed == self.at and "\n" in self.text[opened:closed]:
            return JsonError(opened, "this text has no closing quote on its line")
        found = shown(self.text[self.at : self.at + 20].partition("\n")[0])
        in_text = closed == self.at and self.text[self.at].isalnum()
        hint = '; a quote inside text is written \\"' if in_text else ""
        return JsonError(self.at, f"expected {what}, found {found}{hint}")


def _unescape(escape: str) -> str:
    if len(escape) > 2:
        return str(json.loads(f'"{escape}"'))
    # An unknown escape is most often LaTeX, such as \alpha or \&, and keeps its backslash.
    return "'" if escape == "\\'" else _ESCAPED.get(escape[1], escape)
