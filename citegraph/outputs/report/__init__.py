"""What goes into a paper: figures, tables, data and methods, all from one stored build."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure
from citegraph.model.table import Cell, Table, write_csv
from citegraph.outputs.exports.bibliography import citation_keys, gaps_note
from citegraph.outputs.report.checklist import answer_tables
from citegraph.outputs.report.figures import Picture, draw_figures
from citegraph.outputs.report.figures.sheet import WIDE_MM, WIDTH_MM
from citegraph.outputs.report.folder import publish
from citegraph.outputs.report.glyphs import one_line
from citegraph.outputs.report.latex import (
    bibliography,
    latex_figure,
    latex_input,
    latex_table,
    latex_text,
)
from citegraph.outputs.report.markdown import escape_markdown, markdown_table
from citegraph.outputs.report.methods import methods_paragraph
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.tables import paper_tables
from citegraph.outputs.report.wording import Captioned, Title, fill
from citegraph.settings.schema import Settings

__all__ = ["write_report"]


def write_report(
    corpus: Corpus,
    folder: Path,
    work_filter: WorkFilter = EVERYTHING,
    measure: Measure | str = Measure.CITED_BY,
    *,
    limit: int | None = 20,
    intervals: bool = False,
    claim_words: str = "",
    settings: Settings | None = None,
) -> list[Path]:
    """Write a report in place of the folder's earlier one, and give the paths of its files.

    `limit` is the length of each ranked list, and `intervals` adds how firm each rank is. If a
    file is in the way that the user wrote or edited, or that the build reads by its `settings`,
    nothing changes: that is a `CitegraphError`.
    """
    scope = Scope(corpus, work_filter, Measure(measure), limit, intervals, claim_words)
    files = _report_files(scope)
    publish(scope, files, folder, settings)
    return [folder / name for name in sorted(files)]


def _report_files(scope: Scope) -> dict[str, bytes]:
    """Tables and data are always written, so that a paper's `\\input`s keep working."""
    tables, pictures = paper_tables(scope), draw_figures(scope)
    files = {name: text.encode() for name, text in _texts(scope, tables, pictures)}
    for picture in pictures:
        files |= {f"{picture.stem}.{suffix}": image for suffix, image in picture.images.items()}
        files[f"{picture.stem}.csv"] = _csv(scope, picture.data).encode("utf-8-sig")
    # With no byte-order mark, which R would take as part of the first column's name.
    answers, questions = (_csv(scope, _for_r(table)).encode() for table in answer_tables(scope))
    return files | {"paper-by-question.csv": answers, "questions.csv": questions}


def _texts(
    scope: Scope, tables: Sequence[Captioned], pictures: Sequence[Picture]
) -> Iterator[tuple[str, str]]:
    keys = citation_keys(scope.corpus.works.values())
    for table in tables:
        yield f"table-{table.name}.md", markdown_table(table, keys)
        yield f"table-{table.name}.tex", latex_table(table, keys)
    cells = (cell for printed in tables for row in printed.table.rows for cell in row)
    cited = {cell.work.key: cell.work for cell in cells if isinstance(cell, Title)}
    gaps = gaps_note(cited.values())
    remark = f"The works that the tables cite. {scope.filter_note} {gaps}"
    yield "references.bib", bibliography(cited.values(), keys, remark.rstrip())
    methods = methods_paragraph(scope)
    yield "methods.md", escape_markdown(methods) + "\n"
    yield "methods.tex", latex_text(methods) + "\n"
    yield "report.tex", _wrapper(scope, tables, pictures)
    yield "index.md", _index(scope, tables, pictures, gaps)


def _wrapper(scope: Scope, tables: Sequence[Captioned], pictures: Sequence[Picture]) -> str:
    return fill(
        "wrapper.tex",
        filter=latex_text(scope.filter_note),
        figures="\n\n".join(latex_figure(p.name, p.stem, p.caption) for p in pictures if p.images),
        tables="\n".join(map(latex_input, tables)),
    )


def _index(
    scope: Scope, tables: Sequence[Captioned], pictures: Sequence[Picture], gaps: str
) -> str:
    figures = (
        f"### {picture.stem}\n\n![{picture.title}]({picture.stem}.svg)\n\n"
        f"{escape_markdown(picture.caption)}\n\n"
        f"{_links(picture.stem, *picture.images, 'csv')}"
        for picture in pictures
        if picture.images
    )
    left_out = [
        f"- {p.stem}: {escape_markdown(p.caption)} Its data: {_links(p.stem, 'csv')}"
        for p in pictures
        if not p.images
    ]
    missing = ["### Left out, with nothing to show", "\n".join(left_out)] if left_out else []
    listed = (
        f"- {_links(f'table-{table.name}', 'md', 'tex')}: {escape_markdown(table.caption)}"
        for table in tables
    )
    return fill(
        "index.md",
        version=escape_markdown(scope.corpus.provenance.version),
        filter=escape_markdown(scope.filter_note),
        gaps=f" Check it before printing. {gaps}" if gaps else "",
        width=str(WIDTH_MM),
        wide=str(WIDE_MM),
        figures="\n\n".join([*figures, *missing]),
        tables="\n".join(listed),
    )


def _links(stem: str, *suffixes: str) -> str:
    return ", ".join(f"[{stem}.{suffix}]({stem}.{suffix})" for suffix in suffixes)


def _csv(scope: Scope, table: Table) -> str:
    """The filter is given as a column, since most CSV readers fail on a comment line."""
    stream, name = io.StringIO(newline=""), scope.filter_name
    write_csv(stream, (*table.columns, "filter"), ((*row, name) for row in table.rows))
    return stream.getvalue()


def _for_r(table: Table) -> Table:
    return Table(table.columns, ([_r_cell(cell) for cell in row] for row in table.rows))


def _r_cell(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, str):
        return one_line(cell)
    return "NA" if cell is None else cell
