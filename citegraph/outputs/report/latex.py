"""Tables, figures and references as LaTeX that pdfLaTeX compiles, whatever the titles hold."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from citegraph.model.identity import Work
from citegraph.model.table import Cell, Layout, Table
from citegraph.outputs.exports.bibliography import to_bibtex
from citegraph.outputs.exports.latex import escape_latex
from citegraph.outputs.report.glyphs import with_stand_ins, work_label
from citegraph.outputs.report.wording import Captioned, Title

# What LaTeX's own UTF-8 support sets in the T1 encoding.
_T1 = re.compile("(?![ĦħĸĿŀŉŦŧ])[ -~¡-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™←↑→↓]")
_LONGEST_WORD = 24
_MOST_CHARACTERS = 400  # a row cannot break across pages
_LEAST_CHARACTERS = 16  # so that a column of empty cells has room for its longest word
_MOST_FLOATING_ROWS = 30
_MOST_FLOATING_CHARACTERS = 2600
_WRAPPED = r">{\raggedright\arraybackslash}"
_PACKAGES = r"% Needs \usepackage[T1]{fontenc} and \usepackage{booktabs,longtable,tabularx}."


def latex_text(text: str) -> str:
    return escape_latex(_settable(text))


def latex_table(printed: Captioned, keys: Mapping[str, str]) -> str:
    """A float, or a `longtable` if it might not fit on a page."""
    rows = [_row(_cell(cell, keys) for cell in row) for row in printed.table.rows]
    lines = _long if _is_long(printed.table) else _floating
    return "\n".join([_PACKAGES, *lines(printed, rows)]) + "\n"


def latex_input(printed: Captioned) -> str:
    """A long table does not float, so it would overtake the floats that still wait for a page."""
    return "\\clearpage\n" * _is_long(printed.table) + rf"\input{{table-{printed.name}}}"


def latex_figure(name: str, stem: str, caption: str) -> str:
    lines = (
        r"\begin{figure}[htbp]",
        r"\centering",
        rf"\includegraphics{{{stem}.pdf}}",
        rf"\caption{{{latex_text(caption)}}}\label{{fig:{name}}}",
        r"\end{figure}",
    )
    return "\n".join(lines)


def bibliography(works: Iterable[Work], keys: Mapping[str, str], remark: str) -> str:
    """BibTeX has no comments: it skips what is outside entries, unless that holds an `@`."""
    settable = (
        replace(
            work,
            title=_settable(work.title),
            authors=tuple(map(_settable_name, work.authors)),
            venue=_settable(work.venue),
        )
        for work in works
    )
    return f"% {_settable(remark).replace('@', '(at)')}\n\n{to_bibtex(settable, keys)}"


def _settable(text: str) -> str:
    return with_stand_ins(text, _can_set)


def _can_set(character: str) -> bool:
    return bool(_T1.match(character)) or escape_latex(character).isascii()


def _settable_name(name: str) -> str:
    """A stand-in stays in one piece, and is not split into a given and a family name."""
    return _settable(name).replace(" text]", "]")


def _is_long(table: Table) -> bool:
    return len(table.rows) > _MOST_FLOATING_ROWS or _length(table) > _MOST_FLOATING_CHARACTERS


def _floating(printed: Captioned, rows: list[str]) -> Iterator[str]:
    table = printed.table
    yield r"\begin{table}[htbp]"
    yield _caption(printed)
    yield r"\smallskip\footnotesize\setlength{\tabcolsep}{4pt}"
    types = _column_types(table, lambda width: rf">{{\hsize={width:.3f}\hsize}}X")
    yield rf"\begin{{tabularx}}{{\linewidth}}{{{types}}}"
    yield from _head(table)
    yield from rows or [_row([_across(table, printed.empty)])]
    yield r"\bottomrule"
    yield r"\end{tabularx}"
    yield from _notes(table)
    yield r"\end{table}"


def _long(printed: Captioned, rows: list[str]) -> Iterator[str]:
    table = printed.table
    types = _column_types(table, lambda width: f"p{{{width:.3f}{_paragraph_width(table)}}}")
    yield r"\begingroup\footnotesize\setlength{\tabcolsep}{4pt}\setlength{\LTcapwidth}{\linewidth}"
    yield rf"\begin{{longtable}}{{{types}}}"
    yield _row([_caption(printed)])
    yield from (*_head(table), r"\endfirsthead", *_head(table), r"\endhead")
    yield from (r"\bottomrule", r"\endfoot", *rows, r"\end{longtable}")
    yield from _notes(table)
    yield r"\endgroup"


def _paragraph_width(table: Table) -> str:
    """An equal part of what the other columns leave, whose widths are guessed from their text."""
    lengths = [
        max(len(label), *(len(_shortened(row[place])) for row in table.rows))
        for place, (label, layout) in enumerate(zip(table.headings, table.layouts, strict=True))
        if layout is not Layout.TEXT
    ]
    taken = 0.55 * sum(lengths) + len(table.columns) - 1
    return rf"\dimexpr(\linewidth-{taken:.1f}em)/{len(table.columns) - len(lengths)}\relax"


def _caption(printed: Captioned) -> str:
    return rf"\caption{{{latex_text(printed.caption)}}}\label{{tab:{printed.name}}}"


def _column_types(table: Table, paragraph: Callable[[float], str]) -> str:
    widths = _relative_widths(table)
    types = (
        _WRAPPED + paragraph(widths[n]) if n in widths else "r" if layout is Layout.NUMBER else "l"
        for n, layout in enumerate(table.layouts)
    )
    return "@{}" + "".join(types) + "@{}"


def _relative_widths(table: Table) -> dict[int, float]:
    """Of the columns of text, with a mean of 1. The one with the most text is the widest."""
    wanted = {
        place: math.sqrt(
            sum(max(len(_shortened(row[place])), _LEAST_CHARACTERS) for row in table.rows) or 1
        )
        for place, layout in enumerate(table.layouts)
        if layout is Layout.TEXT
    }
    return {place: own * len(wanted) / sum(wanted.values()) for place, own in wanted.items()}


def _head(table: Table) -> tuple[str, ...]:
    return r"\toprule", _row(map(latex_text, table.headings)), r"\midrule"


def _across(table: Table, text: str) -> str:
    return rf"\multicolumn{{{len(table.columns)}}}{{@{{}}l}}{{{latex_text(text)}}}"


def _notes(table: Table) -> Iterator[str]:
    if table.notes:
        yield rf"\par\smallskip\noindent {latex_text(' '.join(table.notes))}\par"


def _row(cells: Iterable[str]) -> str:
    line = " & ".join(cells)
    # The rule or line break before a row would take `[`, `(` or `*` as its own option.
    return ("{}" if line.startswith(("[", "(", "*")) else "") + line + r" \\"


def _cell(content: Cell, keys: Mapping[str, str]) -> str:
    text = " ".join(map(_breakable, _shortened(content).split()))
    return rf"{text}~\cite{{{keys[content.work.key]}}}" if isinstance(content, Title) else text


def _shortened(content: Cell) -> str:
    text = (
        work_label(content.work, _can_set)
        if isinstance(content, Title)
        else _settable(str(content))
    )
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"


def _breakable(word: str) -> str:
    """An address or another very long word may break anywhere, rather than run into the margin."""
    pieces = re.findall(".{1,8}", word) if len(word) > _LONGEST_WORD else [word]
    return r"\allowbreak{}".join(map(latex_text, pieces))


def _length(table: Table) -> int:
    return sum(len(_shortened(cell)) for row in table.rows for cell in row)
