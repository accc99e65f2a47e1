"""BibTeX and BibLaTeX. bibtexparser cuts the file into blocks and fields, and survives bad ones.

It leaves `#` and inheritance to its caller, and takes a repeated key for an error.
"""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ImplicitComment, ParsingFailedBlock, String

from citegraph.model.libraries import LibraryEntry
from citegraph.reading.libraries.fields import broken
from citegraph.reading.libraries.tex import entry_of_fields, group_end
from citegraph.text.markup import plain_text
from citegraph.text.patterns import run_of

# Each fault gets a row of its own, so the parser need not print it too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_MARK = re.compile(
    r"(?m)(?P<opening>(?P<first>^[ \t]*)?@(?P<kind>\w+)[ \t]*(?=[{(]))"
    r'|(?<!\\)[{}()"]|(?<![^\s,{}"])%'
)
_COMMENT_IN_VALUE = re.compile(r"\n[ \t]*%.*(?=\n)")
_NO_KEY = re.compile(r"(?im)^([ \t]*@(?!string|comment)\w+\{)(?=\s*\w+\s*=\s*[{\"])")
_OPENING = re.compile(r"@(\w*)\W{0,20}([^\s,={}]*)")
_FIELD = re.compile(r"(?im)^[ \t]*(?:title|author|year|doi)[ \t]*=")
_TITLE = re.compile(r'(?i)\btitle\s*=\s*[{"](.{1,300}?)(?:$|\n|[}"],? *\w+ *=)')
_REST_OF_ENTRY = re.compile(r"[,}\s]*\w+\s*=\s*[{\"0-9]")
_QUOTED = re.compile('"(' + run_of(r'\{"\}|\\.|[^"\\]') + ')"', re.DOTALL)
_BARE = re.compile(r"[^#{\"]*")
_JOIN = re.compile(r"\s*(#\s*)?")
_NAME_PART = re.compile(r"\b(family|given|prefix)\s*=\s*([^,]*)")
_INHERITED = ("author", "year", "date", "booktitle", "journal", "publisher")
_MOST_FROM_STRINGS = 10_000  # characters in one value; each definition could double them
_CAUSES = {
    "Unexpected block start": "a brace or a quote is not closed before the next entry",
    "Unexpectedly reached end": "a brace or a quote is not closed before the file ends",
    "Expected a `=`": "a field lacks its `=`, or a value its braces",
    "Expected comma": "the comma after its key is missing",
}


@dataclass
class _Block:
    line: int
    kind: str
    key: str
    raw: str
    fields: dict[str, str] = field(default_factory=dict)
    fault: str = ""


def read_bibtex(text: str, strings: dict[str, str], faults: list[str]) -> Iterator[LibraryEntry]:
    """The entries. The file's `@string` definitions are added to `strings`."""
    blocks = _blocks(text, strings, faults)
    by_key = {block.key.lower(): block for block in reversed(blocks)}
    for block in blocks:
        if block.fault:
            yield broken(block.line, block.key, block.fault, _title_in(block.raw))
        elif block.kind not in ("xdata", "set"):
            fields = _inherited(block, by_key) | block.fields
            names = _names(fields.get("author") or fields.get("editor", ""))
            yield entry_of_fields(block.line, block.key, fields, names)


def _blocks(text: str, strings: dict[str, str], faults: list[str]) -> list[_Block]:
    text = "".join(_outside_comments(text))
    # The parser does not count a line that ends in a backslash.
    text = _NO_KEY.sub(r"\1,", text).replace("\\\n", "\\ \n")
    blocks: list[_Block] = []
    last: _Block | None = None
    for block in parse_string(text, parse_stack=[]).blocks:
        line, raw, before, last = (block.start_line or 0) + 1, block.raw or "", last, None
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, String):
            try:
                strings[block.key.lower()] = _value(block.key, block.value.rstrip(", \n"), strings)
            except ValueError as error:
                faults.append(f"line {line}: {error}")
        elif isinstance(block, Entry):
            if block.fields or not raw.endswith(")"):  # not a comment's "ann@example (Ann)"
                blocks.append(last := _read_fields(block, line, strings))
        elif isinstance(block, ParsingFailedBlock):
            last = _failed(line, raw, _cause(block.error))
            if last.kind in ("string", "comment", "preamble"):
                faults.append(f"line {line}: in this @{last.kind}, {last.fault}")
            else:
                blocks.append(last)
        elif isinstance(block, ImplicitComment):
            if before and _REST_OF_ENTRY.match(raw):
                before.fault = before.fault or f"a stray closing brace ends it before line {line}"
            elif raw.startswith("@") and "=" in raw:
                blocks.append(_failed(line, raw, "the brace after its type is missing"))
            elif _FIELD.search(raw) and not (before and before.fault):
                faults.append(f"line {line}: this text has fields but no `@`, so it is a comment")
    return blocks


def _outside_comments(text: str) -> Iterator[str]:
    """The parser knows no `%` comments. Inside a value, that sign is text and starts none."""
    kept_to = at = depth = 0
    quoted, closer, is_comment = False, "", False
    while mark := _MARK.search(text, at):
        sign, at = mark[0], mark.end()
        if mark["opening"]:
            # An entry at the start of a line ends a broken one before it, as in the parser.
            if not depth or mark["first"] is not None:
                depth, quoted, closer = 1, False, "}" if text[at] == "{" else ")"
                is_comment, at = mark["kind"].lower() == "comment", at + 1
        elif sign == "%":
            if not depth or not (depth > 1 or quoted or is_comment):
                yield text[kept_to : mark.start()]
                kept_to = at = end if (end := text.find("\n", at)) >= 0 else len(text)
        elif depth == 1 and sign == '"':
            quoted = not (quoted or is_comment)
        elif depth and sign == "{":
            depth += 1
        elif (depth > 1 and sign == "}") or (depth == 1 and sign == closer and not quoted):
            depth -= 1
    yield text[kept_to:]


def _failed(line: int, raw: str, cause: str) -> _Block:
    opening = _OPENING.match(raw)
    kind, key = opening.groups() if opening else ("", "")
    return _Block(line, kind.lower(), key, raw, fault=cause)


def _title_in(raw: str) -> str:
    """What can be seen of a broken entry's title, to know it by."""
    found = _TITLE.search(raw)
    return plain_text(found[1]).strip('", ') if found else ""


def _cause(error: Exception) -> str:
    reason = str(getattr(error, "abort_reason", error))
    return next((cause for start, cause in _CAUSES.items() if reason.startswith(start)), reason)


def _read_fields(entry: Entry, line: int, strings: Mapping[str, str]) -> _Block:
    block = _Block(line, entry.entry_type.lower(), entry.key, entry.raw or "")
    for written in entry.fields:
        name = written.key.rpartition("\n")[2].strip().lower()  # a stray line may precede it
        try:
            if value := _value(name, written.value, strings):
                block.fields.setdefault(name, value)  # BibTeX, too, takes the first
        except ValueError as error:
            block.fault = block.fault or str(error)
    return block


def _value(name: str, written: str, strings: Mapping[str, str]) -> str:
    """The parts of a value, joined. An unknown @string stands for itself, except as a title."""
    parts, at, length = [], 0, 0
    while at < len(written):
        if written[at] == "{":
            end = group_end(written, at)
            parts.append(written[at + 1 : end - 1])
        elif quoted := _QUOTED.match(written, at):
            end = quoted.end()
            parts.append(quoted[1])
        else:
            end = bare.end() if (bare := _BARE.match(written, at)) else at
            word = written[at:end].strip()
            if re.search(r"\s\w+\s*=", word):
                raise ValueError(f"the comma after `{name}` is missing")
            if name in ("title", "author") and word.isidentifier() and word.lower() not in strings:
                raise ValueError(f"its {name} is the @string `{word}`, which is not defined")
            parts.append(strings.get(word.lower(), word))
        join = _JOIN.match(written, end)
        at = join.end() if join else end
        if at < len(written) and not (join and join[1]):
            raise ValueError(f"the comma after `{name}` is missing")
        if (length := length + len(parts[-1])) > len(written) + _MOST_FROM_STRINGS:
            raise ValueError(f"the @string definitions in `{name}` make it too long")
    return _COMMENT_IN_VALUE.sub("", "".join(parts))  # TeX would not print such a line


def _inherited(block: _Block, by_key: Mapping[str, _Block]) -> dict[str, str]:
    """A paper takes its volume's year and name, but never its ids."""
    fields: dict[str, str] = {}
    if parent := by_key.get(block.fields.get("crossref", "").strip().lower()):
        fields = {name: parent.fields[name] for name in _INHERITED if name in parent.fields}
        fields.setdefault("booktitle", parent.fields.get("title", ""))
        if "date" in block.fields:
            fields.pop("year", "")
    for key in filter(None, block.fields.get("xdata", "").lower().replace(" ", "").split(",")):
        fields |= by_key[key].fields if key in by_key else {}
    return fields


def _names(written: str) -> list[str]:
    names = []
    for name in split_multiple_persons_names(" ".join(written.split())):
        if parts := dict(_NAME_PART.findall(name)):  # BibLaTeX's "family=Lee, given=Ann"
            family = f"{parts.get('prefix', '')} {parts.get('family', '')}"
            name = f"{family}, {parts.get('given', '')}"
        if name.strip("{} ").lower() not in ("others", "et al.", "et al"):
            names.append(name.strip(", "))
    return names
