"""Tables and text as Markdown that GitHub and Pandoc read alike."""

import re
from collections.abc import Iterable, Mapping

from citegraph.model.table import Cell, Layout
from citegraph.outputs.report.glyphs import one_line
from citegraph.outputs.report.wording import Captioned, Title

# Beside CommonMark's own, what starts a table cell, a formula, a citation or a superscript.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$@^]")


def escape_markdown(text: str) -> str:
    """Text for the inside of a line."""
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def markdown_table(printed: Captioned, keys: Mapping[str, str]) -> str:
    """Works are cited as Pandoc does it: `[@key]`."""
    table, body = printed.table, escape_markdown(printed.empty)
    if table.rows:
        lines = [
            _line(map(escape_markdown, table.headings)),
            _line("--:" if layout is Layout.NUMBER else ":--" for layout in table.layouts),
            *(_line(_cell(cell, keys) for cell in row) for row in table.rows),
        ]
        body = "\n".join(lines)
    blocks = (escape_markdown(printed.caption), body, escape_markdown(" ".join(table.notes)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(cell: Cell, keys: Mapping[str, str]) -> str:
    text = escape_markdown(str(cell))
    return f"{text} [@{keys[cell.work.key]}]" if isinstance(cell, Title) else text
