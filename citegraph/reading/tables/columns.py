"""What a table's columns mean, as TABLE.yaml says it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from citegraph.reading.tables.cells import Meaning, as_word
from citegraph.reading.tables.grids import Sheet
from citegraph.settings.yamlfile import YamlFile, parse_yaml
from citegraph.text.decoding import decode_text
from citegraph.text.english import did_you_mean, listing

FORMAT_VERSION = 1
NAMING = ("title", "label", "doi", "arxiv_id", "url")
"""The columns that can say which paper a row is about."""
DETAILS = (*NAMING, "authors", "year", "venue", "rater", "type", "method", "overall")


class Scale(msgspec.Struct, frozen=True):
    """A question's own values. With none, it has the usual words."""

    passing: tuple[str, ...] = msgspec.field(name="pass", default=())
    partial: tuple[str, ...] = ()
    fail: tuple[str, ...] = ()
    not_applicable: tuple[str, ...] = ()
    unanswered: tuple[str, ...] = ()
    category: str = ""

    def __post_init__(self) -> None:
        seen: dict[str, Meaning] = {}
        for meaning, values in self.values.items():
            for value in values:
                if seen.setdefault(as_word(value), meaning) is not meaning:
                    raise ValueError(f"the value `{value}` has two meanings")

    @property
    def values(self) -> dict[Meaning, tuple[str, ...]]:
        listed = (self.passing, self.partial, self.fail, self.not_applicable, self.unanswered)
        return {meaning: own for meaning, own in zip(Meaning, listed, strict=True) if own}


class Columns(msgspec.Struct, frozen=True):
    """Each name is a heading. `reasons` maps a question's column to that of its reasons.

    `consensus` holds the names under `rater` that mark a consensus, beyond the usual ones.
    """

    format_version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    sheet: str = ""
    title: str = ""
    label: str = ""
    doi: str = ""
    arxiv_id: str = ""
    url: str = ""
    authors: str = ""
    year: str = ""
    venue: str = ""
    rater: str = ""
    consensus: tuple[str, ...] = ()
    type: str = ""
    method: str = ""
    overall: str = ""
    questions: dict[str, Scale] | tuple[str | dict[str, Scale], ...] = ()
    reasons: dict[str, str] = {}
    flags: tuple[str, ...] = ()

    @property
    def scales(self) -> dict[str, Scale]:
        if isinstance(self.questions, dict):
            return self.questions
        return {
            name: scale
            for one in self.questions
            for name, scale in ({one: Scale()} if isinstance(one, str) else one).items()
        }

    def named(self) -> Iterator[tuple[str, str]]:
        """Each key with a heading that it names."""
        yield from ((key, name) for key in DETAILS if (name := getattr(self, key)))
        yield from (("questions", name) for name in self.scales)
        yield from (("reasons", name) for pair in self.reasons.items() for name in pair)
        yield from (("flags", name) for name in self.flags)


def parse_columns(data: bytes, path: Path) -> tuple[Columns, YamlFile]:
    file = parse_yaml(decode_text(data), path)
    columns = file.convert(Columns)
    if not any(getattr(columns, key) for key in NAMING):
        file.fail("say which column holds it, or give `label`, `doi`, `arxiv_id` or `url`", "title")
    return columns, file


def check_headings(columns: Columns, file: YamlFile, sheet: Sheet) -> None:
    for key, name in columns.named():
        if sheet.find(name) is None:
            hint = did_you_mean(name, sheet.headings)
            if not hint and len(sheet.sheets) > 1:
                hint = f" Name the right one under `sheet`: {listing(sheet.sheets, 'or')}."
            where = f"the sheet {sheet.name}" if sheet.name else "the table"
            file.fail(f"{where} has no column `{name}`.{hint}", key)
