"""YAML files that people edit, with errors that give the line and the fix.

YAML's base loader leaves every value as text, and msgspec converts it to the type that is wanted.
So `2401.05560` keeps its zero, and `no` stays a word wherever text is wanted.
"""

import difflib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, NoReturn, TypeVar, Union, cast, get_args, get_origin

import msgspec
import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from citegraph.errors import CHECK_THE_PATH, SettingsError
from citegraph.text.decoding import decode_text

T = TypeVar("T")

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 50
MAX_VALUES = 1_000_000  # Aliases can make a small file expand without end.

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
_LINES = "`name: value` lines"
_NOUNS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
_NOUNS |= {Path: "a path", tuple: "a list", dict: _LINES}


class YamlFile:
    """A parsed file. `root` is None if it holds nothing but comments."""

    def __init__(self, path: Path, text: str, root: Node | None) -> None:
        self.path, self.text, self.root = path, text, root
        self._target: Any = None
        self._values_left = MAX_VALUES

    def convert(self, target: type[T]) -> T:
        """Read the file as a msgspec struct. Paths come out relative to the file's folder."""
        self._target, self._values_left = target, MAX_VALUES
        try:
            return cast(T, self._read(self.root, target, "")) if self.root else target()
        except RecursionError:
            self._fail(self.root, "an alias refers to itself")

    def sets(self, name: str) -> bool:
        """Whether the file gives this top-level key a value."""
        pairs = self._pairs(self.root, "") if self.root else {}
        return name in pairs and not _is_empty(pairs[name][1])

    def fail(self, message: str, *place: str) -> NoReturn:
        """Refuse the file, naming the line that these nested keys lead to."""
        key, node = None, self.root
        for name in place:
            if isinstance(node, MappingNode):
                key, node = self._pairs(node, "").get(name, (key, node))
        self._fail(key, f"`{'.'.join(place)}`: {message}")

    def _read(self, node: Node, wanted: Any, name: str) -> Any:
        options = _options(wanted)
        if NoneType in options and _is_empty(node):
            return None
        if options == (Path, NoneType) and isinstance(node, ScalarNode) and not node.style:
            # `lock: false` names no file called "false".
            if node.value.lower() in ("none", "false", "no", "off"):
                return None
            options = () if node.value.lower() in _TRUTH else options
        for option in options:
            kind = _kind(option)
            if kind is tuple:  # One value may stand for a list of one.
                single = [] if _is_empty(node) else [node]
                items = node.value if isinstance(node, SequenceNode) else single
                self._count(node, len(items))
                return tuple(self._read(item, get_args(_bare(option))[0], name) for item in items)
            if kind is dict or _fields(kind):
                if isinstance(node, MappingNode) or _is_empty(node):
                    return self._read_mapping(node, _bare(option), name)
            elif isinstance(node, ScalarNode) and kind is not NoneType:
                with suppress(ValueError):
                    return self._read_scalar(node.value, option)
        return self._refuse(node, wanted, name)

    def _refuse(self, node: Node, wanted: Any, name: str) -> NoReturn:
        found = "a list" if isinstance(node, SequenceNode) else _LINES
        if isinstance(node, ScalarNode):
            found = f"`{node.value[:80]}`" if node.value else "empty"
        expected = " or ".join(_describe(o) for o in _options(wanted) if o is not NoneType)
        subject = f"`{name}`" if name else "the file"
        self._fail(node, f"{subject} must be {expected}, not {found}")

    def _read_mapping(self, node: Node, wanted: Any, name: str) -> Any:
        fields, values = _fields(wanted), {}
        for word, (key, value) in self._pairs(node, name).items():
            dotted = f"{name}.{word}" if name else word
            if not fields:
                values[word] = self._read(value, get_args(wanted)[1], dotted)
            elif word not in fields:
                self._fail(key, f"unknown setting `{dotted}`. {self._suggest(word, [*fields])}")
            elif not _is_empty(value) or NoneType in _options(fields[word].type):
                values[fields[word].name] = self._read(value, fields[word].type, dotted)
        try:
            return wanted(**values) if fields else values
        except (TypeError, ValueError) as error:
            self._fail(node, f"`{name}`: {error}" if name else str(error))

    def _read_scalar(self, text: str, wanted: Any) -> Any:
        """Raises ValueError if the text is no value of that type."""
        if _kind(wanted) is str:
            return msgspec.convert(text, wanted)
        text = re.sub(r"^[“‘„]([^“”‘’]*)[”’“]$", r"\1", text.strip())  # a word processor's quotes
        if _kind(wanted) is Path and text and "\0" not in text:
            # A path that does not exist may have been typed on Windows. Unlike the methods of
            # Path, these functions raise on neither a long name nor `~nobody`.
            folder = self.path.parent
            text = text if os.path.exists(folder / text) else text.replace("\\", "/")  # noqa: PTH110
            return folder / os.path.expanduser(text)  # noqa: PTH111
        word = text.lower()
        if _kind(wanted) is bool:
            return msgspec.convert(_TRUTH.get(word), bool)
        with suppress(ValueError):
            return msgspec.convert(word, wanted)
        number = float(word.replace(".inf", "inf"))
        return msgspec.convert(int(number) if number.is_integer() else number, wanted)

    def _pairs(self, node: Node, name: str) -> dict[str, tuple[Node, Node]]:
        """The keys and values of a mapping by name, with those that `<<` merges in."""
        merged: dict[str, tuple[Node, Node]] = {}
        own: dict[str, tuple[Node, Node]] = {}
        self._count(node, len(node.value))
        for key, value in node.value if isinstance(node, MappingNode) else ():
            if not isinstance(key, ScalarNode):
                self._fail(key, "a name must be plain text")
            if key.value == "<<" and isinstance(value, MappingNode):
                merged |= self._pairs(value, name)
            elif key.value in own:
                dotted, line = f"{name}.{key.value}".lstrip("."), own[key.value][0].start_mark.line
                self._fail(key, f"`{dotted}` is already set on line {line + 1}")
            else:
                own[key.value] = key, value
        return merged | own

    def _suggest(self, written: str, siblings: list[str]) -> str:
        word = written.lower().replace("-", "_").replace(" ", "_")
        everywhere = list(_dotted_names(self._target))
        close = difflib.get_close_matches(word, siblings, n=1)
        if " " in written and not close:
            return "Put text that holds a colon in quotes."
        for dotted in everywhere if word not in siblings else ():
            section, _, leaf = dotted.rpartition(".")
            if word in (dotted, leaf):
                where = f"indented under `{section}:`" if section else "without indentation"
                return f"Did you mean `{leaf}`, {where}?"
        close = close or difflib.get_close_matches(word, everywhere, n=1)
        return f"Did you mean `{close[0]}`?" if close else f"Known here: {', '.join(siblings)}."

    def _count(self, node: Node, values: int) -> None:
        self._values_left -= values
        if self._values_left < 0:
            self._fail(node, f"expands to more than {MAX_VALUES:,} values")

    def _fail(self, node: Node | None, message: str) -> NoReturn:
        line = node.start_mark.line + 1 if node else 1
        raise SettingsError(f"{self.path}, line {line}: {message}")


def read_yaml(path: Path) -> YamlFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(
            f"{path}: cannot be read: {error.strerror}. {CHECK_THE_PATH}"
        ) from error
    if len(data) > MAX_BYTES:
        raise SettingsError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MB")
    return parse_yaml(decode_text(data), path)


def parse_yaml(text: str, path: Path) -> YamlFile:
    errors = []
    # A tab is four columns wide, unless only two line it up with the spaces beside it.
    for tab_width in (4, 2):
        tidied = _tidied(text, tab_width)
        try:
            return YamlFile(path, text, _only_document(tidied, path))
        except yaml.YAMLError as error:
            errors.append(f"{path}, {_explain(error, tidied)}")
    raise SettingsError(errors[0])


def _tidied(text: str, tab_width: int) -> str:
    """Undo what editors and pasting put in: tabs, no-break spaces and a Markdown fence."""
    text = re.sub(r"(?m)^```.*|(?<![\t\xa0])[\t\xa0]++$", "", text).replace(":\xa0", ": ")
    return re.sub(
        r"(?m)^[ \t\xa0]+", lambda i: i[0].replace("\xa0", " ").expandtabs(tab_width), text
    )


def _only_document(text: str, path: Path) -> Node | None:
    depth = 0
    for event in yaml.parse(text, _LOADER):  # The C composer recurses without a guard.
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH and event.start_mark:
            line = event.start_mark.line + 1
            raise SettingsError(f"{path}, line {line}: nested deeper than {MAX_DEPTH} levels")
    documents = [node for node in yaml.compose_all(text, _LOADER) if node and node.value]
    if len(documents) > 1:
        line = documents[1].start_mark.line + 1
        raise SettingsError(f"{path}, line {line}: a second document; remove the `---` above it")
    return documents[0] if documents else None


def _explain(error: Any, text: str) -> str:
    if isinstance(error, yaml.reader.ReaderError):
        line = text.encode()[: error.position].count(b"\n") + 1
        return f"line {line}: holds a control character"
    problem, mark = error.problem or "not valid YAML", error.problem_mark
    if error.context_mark and ("end of stream" in problem or "expected ':'" in problem):
        mark = error.context_mark
    advice = "Check the indentation, quotes and brackets, and write `name: value`."
    if "escape" in problem or "decimal" in problem:
        advice = "Put text that holds a backslash in single quotes."
    elif "mapping values" in problem:
        advice = "Check the indentation, and put text that holds a colon in quotes."
    return f"line {min(mark.line, text.count(chr(10))) + 1}: {problem}. {advice}"


def _is_empty(node: Node) -> bool:
    empty = ("", "~", "null", "Null", "NULL")
    return isinstance(node, ScalarNode) and not node.style and node.value in empty


def _bare(wanted: Any) -> Any:
    return get_args(wanted)[0] if get_origin(wanted) is Annotated else wanted


@cache
def _kind(wanted: Any) -> Any:
    """`tuple` for `tuple[str, ...]`, and `int` for an `int` with bounds."""
    return get_origin(_bare(wanted)) or _bare(wanted)


@cache
def _options(wanted: Any) -> tuple[Any, ...]:
    return get_args(_bare(wanted)) if _kind(wanted) in (Union, UnionType) else (wanted,)


@cache
def _fields(wanted: Any) -> dict[str, msgspec.structs.FieldInfo]:
    """The fields of a struct by their names in a file. Other types have none."""
    is_struct = hasattr(wanted, "__struct_fields__")
    return {f.encode_name: f for f in msgspec.structs.fields(wanted)} if is_struct else {}


def _dotted_names(struct: Any) -> Iterator[str]:
    for name, field in _fields(struct).items():
        yield name
        yield from (f"{name}.{inner}" for inner in _dotted_names(_bare(field.type)))


def _describe(wanted: Any) -> str:
    if fields := _fields(_kind(wanted)):
        return f"{_LINES} (such as `{next(iter(fields))}: ...`)"
    noun = _NOUNS.get(_kind(wanted)) or " or ".join(map(str, get_args(_bare(wanted))))
    rules = getattr(wanted, "__metadata__", ())
    if patterns := [rule.pattern for rule in rules if rule.pattern]:
        return f"{noun} of the form {patterns[0]}"
    limits = [
        f"{words} {limit:g}"
        for rule in rules
        for bound, words in _BOUNDS.items()
        if (limit := getattr(rule, bound)) is not None
    ]
    return f"{noun} ({' and '.join(limits)})" if limits else noun
