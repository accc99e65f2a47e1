"""The formats that a build can be exported in, and the works that an export holds."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.answers.choosing.names import known_name
from citegraph.answers.works import lists
from citegraph.answers.works.lists import ListName, weak_citers
from citegraph.answers.works.ranking import Ranked, Ranking, rank_works
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Measure
from citegraph.model.sheets import SheetQuestion
from citegraph.model.vocabulary import vocabulary
from citegraph.outputs.exports.bibliography import citation_keys, gaps_note, to_bibtex, to_csl_json
from citegraph.outputs.exports.sheet import corpus_questions, write_sheet
from citegraph.outputs.exports.vosviewer import to_vosviewer
from citegraph.store.folder import invalid_turtle, open_build
from citegraph.store.manifest import TURTLE

# --------------------------------------------------------------------------------------------------
# Which works an export holds: any list that the terminal can show.


class Chosen(NamedTuple):
    """The chosen works in order, each with its rank if it has one, and the papers that follow."""

    ranks: dict[str, Ranked | None]
    citers: list[str]
    ranking: Ranking


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The rows of `citegraph top`, or with `list_name` of `citegraph list`. By default, all."""

    work_filter: WorkFilter = EVERYTHING
    measure: Measure = Measure.CITED_BY
    list_name: ListName | None = None
    limit: int | None = None
    with_citers: bool = False
    """Whether the papers that cite those rows follow them."""

    def works(self, corpus: Corpus) -> list[Work]:
        chosen = self.chosen(corpus)
        return [corpus.works[key] for key in (*chosen.ranks, *chosen.citers)]

    def chosen(self, corpus: Corpus) -> Chosen:
        if self.list_name and self.measure != Measure.CITED_BY:
            raise UsageError(
                "--by does not go with --list, as each list has its own order. Choose one."
            )
        if self.list_name == ListName.CITES_WEAK:
            rows = weak_citers(corpus, self.work_filter)
            ranks: dict[str, Ranked | None] = dict.fromkeys(row.work for row in rows[: self.limit])
            ranking = Ranking(self.measure, [], len(rows))
        else:
            if self.list_name is None:
                ranking = rank_works(corpus, self.work_filter, self.measure, limit=self.limit)
            else:
                ranked_list = lists.RANKED_LISTS[self.list_name]
                ranking = ranked_list(corpus, self.work_filter, limit=self.limit)
            ranks = {row.work: row for row in ranking.rows}
            ranks |= dict.fromkeys(key for key, _ in ranking.unranked)
        citations = corpus.citations if self.with_citers else ()
        citers = dict.fromkeys(c.citing for c in citations if c.cited in ranks)
        return Chosen(ranks, [key for key in citers if key not in ranks], ranking)


_ALL_WORKS = Choice()


# --------------------------------------------------------------------------------------------------
# The formats that a build can be exported in.


class Format(StrEnum):
    TURTLE = "turtle"
    N_TRIPLES = "n-triples"
    JSON_LD = "json-ld"
    RDF_XML = "rdf-xml"
    HTML = "html"
    GRAPHML = "graphml"
    VOSVIEWER = "vosviewer"
    BIBTEX = "bibtex"
    CSL_JSON = "csl-json"
    SHEET = "sheet"
    VOCABULARY = "vocabulary"
    SHAPES = "shapes"


_SPELLINGS = {
    **{known.replace("-", ""): known for known in Format},
    **{"ttl": Format.TURTLE, "nt": Format.N_TRIPLES, "bib": Format.BIBTEX, "csl": Format.CSL_JSON},
    **{"rdf/xml": Format.RDF_XML, "pyvis": Format.HTML},
}
_OF_WORKS = (Format.HTML, Format.GRAPHML, Format.VOSVIEWER, Format.BIBTEX, Format.CSL_JSON)


def format_named(name: str) -> Format:
    """The format that was meant, or an error with a suggestion."""
    return _SPELLINGS.get(name.lower()) or Format(known_name("format", name, list(Format)))


def write_export(
    out: Path,
    export_format: Format,
    stream: IO[bytes],
    choice: Choice = _ALL_WORKS,
    *,
    suffix: str = "",
    questions: Sequence[SheetQuestion] = (),
    warn: Callable[[str], None] = lambda _: None,
) -> int | None:
    """Write the build in `out`. Returns the number of works, for a format of works.

    A sheet takes its form from the file's `suffix`, and asks `questions` or else the corpus's.
    """
    if export_format is Format.SHEET:
        corpus = open_build(out).corpus
        works = choice.works(corpus)
        write_sheet(corpus, works, questions or corpus_questions(corpus), stream, suffix.lower())
        return len(works)
    if export_format in _OF_WORKS:
        return _write_works(open_build(out).corpus, export_format, stream, choice, warn)
    if choice != _ALL_WORKS:
        raise UsageError(
            f"{export_format} is exported whole. Filters are for {', '.join(_OF_WORKS)} and "
            "sheet; for a part of the RDF, give `citegraph query` a CONSTRUCT."
        )
    if export_format is Format.VOCABULARY:
        stream.write(vocabulary().serialize(format="turtle").encode())
    elif export_format is Format.SHAPES:
        stream.write((files("citegraph.outputs.rdf") / "shapes.ttl").read_bytes())
    elif export_format is Format.RDF_XML:
        _write_rdf_xml(open_build(out).path / TURTLE, stream)
    else:
        _write_rdf(open_build(out).path / TURTLE, export_format, stream)
    return None


def _write_works(
    corpus: Corpus,
    export_format: Format,
    stream: IO[bytes],
    choice: Choice,
    warn: Callable[[str], None],
) -> int:
    if export_format is Format.HTML:
        from citegraph.outputs.exports.network_page import to_network_page

        chosen = choice.chosen(corpus)
        stream.write(to_network_page(corpus, choice, chosen).encode())
        return len(chosen.ranks) + len(chosen.citers)
    works = choice.works(corpus)
    if export_format is Format.GRAPHML:
        from citegraph.outputs.exports.network import write_graphml

        write_graphml(corpus, works, stream)
    elif export_format is Format.VOSVIEWER:
        stream.write(to_vosviewer(corpus, works).encode())
    else:
        to_text = to_bibtex if export_format is Format.BIBTEX else to_csl_json
        stream.write(to_text(works, citation_keys(corpus.works.values())).encode())
        if gaps := gaps_note(works):
            warn(gaps)
    return len(works)


def _write_rdf(turtle: Path, export_format: Format, stream: IO[bytes]) -> None:
    from pyoxigraph import RdfFormat, parse, serialize

    with turtle.open("rb") as file:
        if export_format is Format.TURTLE:
            shutil.copyfileobj(file, stream)
            return
        syntax = RdfFormat.JSON_LD if export_format is Format.JSON_LD else RdfFormat.N_TRIPLES
        try:
            serialize(parse(file, RdfFormat.TURTLE), stream, syntax)
        except SyntaxError as error:
            raise invalid_turtle(turtle, error.msg) from error


def _write_rdf_xml(turtle: Path, stream: IO[bytes]) -> None:
    from citegraph.outputs.rdf.loading import load_graph

    # This store keeps the order of the file, so the same build gives the same bytes.
    load_graph(turtle, store="SimpleMemory").serialize(stream, format="xml", encoding="utf-8")
