import io
import sys
from functools import partial
from pathlib import Path

import click

from citegraph import api
from citegraph.answers.works.lists import ListName
from citegraph.api import WorkFilter
from citegraph.cli.filters import ranking_options
from citegraph.cli.options import checklist_option, config_option, out_option
from citegraph.cli.terminal import say, say_next, warn
from citegraph.model.measures import Measure
from citegraph.settings.loading import load_settings
from citegraph.text.english import counted

_IF_NO_WORK = "Leave out a filter or --list. `citegraph top` and `list` say why none is left."


@click.command("export")
@click.argument("format_name", metavar="FORMAT")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file to write [standard output].",
)
@click.option(
    "--list",
    "list_name",
    type=click.Choice([name.value for name in ListName], case_sensitive=False),
    help="The works of one of `citegraph list`'s lists.",
)
@click.option(
    "-n", "--limit", type=click.IntRange(min=0), metavar="N", help="Only the first N works [all]."
)
@click.option("--with-citers", is_flag=True, help="Add the papers that cite the chosen works.")
@checklist_option
@ranking_options
@out_option
@config_option
def export_command(
    format_name: str,
    output: Path | None,
    list_name: str | None,
    limit: int | None,
    with_citers: bool,
    checklist: Path | None,
    measure: Measure,
    work_filter: WorkFilter,
    out: Path | None,
    config: Path | None,
) -> None:
    """Write the graph, or a ranked list, for another tool.

    \b
    turtle, n-triples, json-ld, rdf-xml  the whole knowledge graph
    vocabulary, shapes                   its terms, and its SHACL shapes
    html                                 the chosen works as a page to rearrange
    graphml, vosviewer                   the chosen works as a network
    bibtex, csl-json                     the chosen works, for LaTeX and Zotero
    sheet                                the chosen works, with the questions to answer

    \b
    citegraph export bibtex --topic safety -n 50 -o safety.bib
    citegraph export sheet --list queue -n 20 -o queue.xlsx
    """
    export = partial(
        api.export,
        format_name,
        out=load_settings(config, out=out).out,
        n=limit,
        by=measure,
        where=work_filter,
        shortlist=list_name,
        with_citers=with_citers,
        checklist=checklist,
        config=config,
        warn=warn,
        notify=warn,
    )
    if output is not None and str(output) != "-":
        works = export(output)
        warn(f"Wrote {output}" + ("." if works is None else f": {counted(works, 'work')}."))
        if works == 0:
            say_next(_IF_NO_WORK)
        elif format_name.lower() == "sheet":
            warn("Fill it in, and name it among the paths of `citegraph build`.")
        return
    # A terminal gets the text through `say`, which keeps control characters away from it.
    shown = io.BytesIO()
    works = export(shown if sys.stdout.isatty() else sys.stdout.buffer)
    if shown.tell():
        say(shown.getvalue().decode(errors="replace").rstrip())
    if works == 0:
        warn("No work was chosen.")
        say_next(_IF_NO_WORK)
