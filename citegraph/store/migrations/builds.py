"""`model.sqlite` in format 1, which version 0.1.0 wrote: for each field, a table of plain JSON."""

import typing
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from citegraph.model.appraisal import outline_paper
from citegraph.model.corpus import Corpus

TABLES = "SELECT name FROM sqlite_master"


def read_table(
    rows: Callable[[str], list[Any]], decode: Callable[[bytes, Any], Any], name: str, kind: Any
) -> Any:
    """A whole field, whose type is `kind`."""
    stored = rows(f"SELECT key, record FROM {name} ORDER BY rowid")
    shape = typing.get_origin(kind)
    if shape is None:
        [(_, record)] = stored
        return decode(record, kind)
    records = [(key, decode(record, typing.get_args(kind)[-1])) for key, record in stored]
    return dict(records) if issubclass(shape, Mapping) else tuple(record for _, record in records)


def with_indexes(corpus: Corpus) -> Corpus:
    """The corpus with the indexes that later formats store."""
    outlines = {key: outline_paper(paper, corpus.scans) for key, paper in corpus.papers.items()}
    citers: dict[str, tuple[str, ...]] = {}
    for citation in corpus.citations:
        citers[citation.cited] = (*citers.get(citation.cited, ()), citation.citing)
    return replace(corpus, outlines=outlines, citers=citers)
