"""Write the reference of commands and settings, and config.yaml, from the code: `make docs`."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec import inspect as types
from msgspec.structs import replace

from citegraph.cli import cli
from citegraph.cli.commands import GROUPS
from citegraph.settings.schema import Section, Settings
from citegraph.settings.template import config_text, spell_setting

ROOT = Path(__file__).resolve().parent.parent
MARK = "<!-- `make docs` writes the rest of this page from the code. -->\n"
# An option that this many commands take is described once.
SHARED_BY = 3


def generated_files() -> dict[Path, str]:
    pages = {"commands.md": _commands(), "settings.md": _settings(Settings(), "")}
    files = {ROOT / "config.yaml": config_text(replace(Settings(), scans=(Path("examples"),)))}
    for name, lines in pages.items():
        path = ROOT / "docs" / name
        introduction = path.read_text(encoding="utf-8").partition(MARK)[0]
        text = "".join(f"{line}\n" for line in lines).replace("\n\n\n", "\n\n")
        files[path] = introduction + MARK + text
    return files


def _commands() -> Iterator[str]:
    context = click.Context(cli)
    names = cli.list_commands(context)
    commands = {name: found for name in names if (found := cli.get_command(context, name))}
    rows = {name: list(_option_rows(command)) for name, command in commands.items()}
    takers = defaultdict(list)
    for name, own in rows.items():
        for row in own:
            takers[row].append(name)
    for heading, group in GROUPS.items():
        yield from ("", f"## {heading}")
        for name in group:
            yield from _description(name, commands[name])
            yield from (row for row in rows[name] if len(takers[row]) < SHARED_BY)
    shared = defaultdict(list)
    for row, taking in takers.items():
        if len(taking) >= SHARED_BY:
            shared[tuple(taking)].append(row)
    yield from ("", "## Filters and other shared options")
    for taken_by, own in shared.items():
        yield from ("", f"{_who(taken_by, names)}:", "", *own)


def _description(name: str, command: click.Command) -> Iterator[str]:
    """The help without its examples, since the other pages have those."""
    arguments = command.collect_usage_pieces(click.Context(command))[1:]
    yield from ("", f"### `{' '.join([name, *arguments])}`", "")
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        if not paragraph.startswith("\b"):
            yield from (paragraph, "")
        elif f"citegraph {name}" not in paragraph:
            yield from (f"```text{paragraph[1:]}\n```", "")


def _who(taking: Sequence[str], names: Sequence[str]) -> str:
    others = [name for name in names if name not in taking]
    *first, last = (f"`{name}`" for name in min(taking, others, key=len))
    listed = f"{', '.join(first)} and {last}"
    return f"For every command but {listed}" if len(others) < len(taking) else f"For {listed}"


def _option_rows(command: click.Command) -> Iterator[str]:
    for option in command.params:
        record = option.get_help_record(click.Context(command))
        if record and isinstance(option, click.Option):
            flags, meaning = record
            yield f"- `{flags}`: {meaning.split('  [')[0]}"


def _settings(section: Section, name: str) -> Iterator[str]:
    schema = types.type_info(type(section))
    assert isinstance(schema, types.StructType)
    yield from ("", f"## Under `{name}:`" if name else "## At the top level", "")
    inner = {}
    for field in schema.fields:
        value = getattr(section, field.name)
        if isinstance(value, Section):
            inner[field.name] = value
        elif isinstance(field.type, types.Metadata) and field.type.extra_json_schema:
            default = f" (`{spelt}`)" if (spelt := spell_setting(value)) else ""
            yield f"- `{field.name}`{default}: {field.type.extra_json_schema['description']}"
    for inner_name, value in inner.items():
        yield from _settings(value, inner_name)


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
