"""The overrides file. Adding to it keeps what people wrote there, comments included."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec
import yaml

from citegraph.errors import CitegraphError, SettingsError
from citegraph.files import replacing
from citegraph.model.overrides import Entry, Override
from citegraph.settings.yamlfile import YamlFile, parse_yaml, read_yaml
from citegraph.text.decoding import decode_text
from citegraph.text.ids import parse_arxiv_id, parse_key

FORMAT_VERSION = 1

_LINE = re.compile(r".*?[\n\x85\u2028\u2029]")  # as YAML counts them
_SAVED_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")
# Latin-1 stands for every encoding of single bytes, since it gives any bytes back unchanged.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "latin-1")


class _Content(msgspec.Struct, frozen=True):
    overrides: tuple[Override, ...] = ()
    format_version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION


def read_overrides(path: Path) -> tuple[Entry, ...]:
    """The entries of the file; none if it does not exist yet."""
    return _entries(read_yaml(path)) if path.exists() else ()


def add_override(path: Path, override: Override) -> None:
    """Append an entry, and leave the file as it was unless the result reads back right."""
    from filelock import FileLock

    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # Two people may review at once. The lock is beside the file, which is replaced.
        with FileLock(target.with_name(f".{target.name}.lock")):
            extended = _extended(path, override)
            with replacing(path) as stream:
                stream.write(extended)
    except OSError as error:
        raise CitegraphError(f"cannot write {path}: {error.strerror or error}") from error


def _extended(path: Path, override: Override) -> bytes:
    file = read_yaml(path) if path.exists() else parse_yaml(empty_overrides(), path)
    saved = path.read_bytes() if path.exists() else file.text.encode()
    wanted = [*(entry.override for entry in _entries(file)), override]
    for content in _in_each_encoding(saved, file, override):
        with suppress(SettingsError):
            if [e.override for e in _entries(parse_yaml(decode_text(content), path))] == wanted:
                return content
    raise SettingsError(
        f"{path}: cannot add to this layout. Write each entry under `overrides:` on lines of "
        f"its own, starting with `- `, and add:\n{as_yaml(override, '  ')}"
    )


def empty_overrides() -> str:
    return files(__package__).joinpath("empty.yaml").read_text("utf-8")


def _entries(file: YamlFile) -> tuple[Entry, ...]:
    overrides = file.convert(_Content).overrides
    if not overrides:
        return ()
    _, listed = _list_nodes(file)[0]
    nodes = listed.value if isinstance(listed, yaml.SequenceNode) else [listed]
    entries = tuple(
        Entry(node.start_mark.line + 1, override)
        for node, override in zip(nodes, overrides, strict=True)
    )
    for entry in entries:
        _check_ids(entry, file.path)
    return entries


def _check_ids(entry: Entry, path: Path) -> None:
    arxiv_id, doi = entry.override.arxiv_id, entry.override.doi
    place = f"{path}, line {entry.line}"
    if arxiv_id is not None and not parse_arxiv_id(arxiv_id):
        raise SettingsError(f"{place}: `{arxiv_id}` is no arXiv id, such as 2401.05566")
    if doi is not None and not parse_key(doi):
        raise SettingsError(f"{place}: `{doi}` is no DOI, such as 10.1145/3442188.3445922")


def _list_nodes(file: YamlFile) -> list[tuple[yaml.Node, yaml.Node]]:
    pairs = file.root.value if isinstance(file.root, yaml.MappingNode) else []
    return [(key, value) for key, value in pairs if key.value == "overrides"]


def _in_each_encoding(saved: bytes, file: YamlFile, override: Override) -> Iterator[bytes]:
    """The saved bytes with the entry among them, for each encoding that they may be in."""
    for encoding in _ENCODINGS:
        with suppress(UnicodeError):
            lines = _SAVED_LINE.findall(saved.decode(encoding))
            yield _with_entry(lines, file, override, encoding != "latin-1").encode(encoding)


def _with_entry(lines: list[str], file: YamlFile, override: Override, unicode: bool) -> str:
    """`lines` are those of `file` as it is saved. Only an empty list's `[]` is taken out."""

    def row_of(mark: yaml.Mark) -> int:
        return "".join(_LINE.findall(file.text + "\n")[: mark.line]).count("\n")

    heading, indent, row = "overrides:\n", 2, len(lines)
    for key, listed in _list_nodes(file)[:1]:
        heading = ""
        if listed.value:
            indent = listed.start_mark.column
            row = row_of(listed.end_mark) if listed.end_mark.index < len(file.text) else row
        else:
            indent, row = key.start_mark.column + 2, row_of(key.start_mark) + 1
            lines[row - 1 : row] = [
                re.sub(r"^([^#]*)\[\]", r"\1", own) for own in lines[row - 1 : row]
            ]
    before = "".join(lines[:row])
    added = heading + as_yaml(override, " " * indent, unicode=unicode) + "\n"
    if before.strip("\ufeff") and not before.endswith(("\n", "\r")):
        added = "\n" + added
    line_end = "\r\n" if "\r\n" in before else "\n"
    return before + added.replace("\n", line_end) + "".join(lines[row:])


def as_yaml(override: Override, indent: str = "  ", *, unicode: bool = True) -> str:
    """An entry as the lines that it takes in the file. Without `unicode`, they are ASCII."""
    plain = msgspec.json.decode(msgspec.json.encode(override))
    text = yaml.safe_dump([plain], sort_keys=False, allow_unicode=unicode, width=2**20)
    return "\n".join(indent + line for line in text.removesuffix("\n").split("\n"))
