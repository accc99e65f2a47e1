"""The flow of counts, from the files that were read to the works that were resolved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citegraph.answers.overview.sources import only_scans
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Status

_RESOLVED = {Status.VERIFIED: "Id verified", Status.FOUND_BY_TITLE: "Found by title"}
_UNRESOLVED = {
    Status.NOT_FOUND: "Not found",
    Status.AMBIGUOUS: "Ambiguous",
    Status.NOT_ASKED: "Not looked up",
}


class Count(NamedTuple):
    id: str
    label: str
    number: int


class Stage(NamedTuple):
    """`parts` add up to the total. `dropped` is what does not reach the next stage."""

    total: Count
    parts: Sequence[Count] = ()
    dropped: Sequence[Count] = ()


def flow_stages(corpus: Corpus) -> list[Stage]:
    return [*_reading_stages(corpus), *_reference_stages(corpus), *_work_stages(corpus)]


def _reading_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    unreadable = sum(not file.scans for file in corpus.files)
    superseded = sum(len(paper.superseded) for paper in corpus.papers.values())
    files, unit = ("Scan files", "scan") if only_scans(corpus) else ("Files", "record")
    yield Stage(
        Count("files", f"{files} read", counts.files),
        dropped=[Count("unreadable", "Unreadable", unreadable)],
    )
    yield Stage(
        Count("scans", f"{unit.capitalize()}s read", counts.scans),
        dropped=[
            Count("excluded_scans", "Excluded by override", counts.excluded_scans),
            Count("superseded", f"Repeat {unit}s of a paper", superseded),
        ],
    )
    yield Stage(Count("papers", "Scanned papers", counts.papers))


def _reference_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    excluded = sum(len(exclusion.scan.references) for exclusion in corpus.exclusions)
    repeated = counts.references - excluded - counts.citations
    yield Stage(
        Count("references", "References in all scans", counts.references),
        dropped=[
            Count("excluded_references", "In excluded scans", excluded),
            Count("repeated", "Repeated, or to itself", repeated),
        ],
    )
    yield Stage(Count("citations", "Distinct citations", counts.citations))


def _work_stages(corpus: Corpus) -> Iterator[Stage]:
    counts = corpus.counts
    statuses = Counter(work.status for work in corpus.works.values())
    resolved, unresolved = (
        [Count(status.name.lower(), label, statuses[status]) for status, label in labels.items()]
        for labels in (_RESOLVED, _UNRESOLVED)
    )
    kinds = [
        Count("scanned", "Scanned", counts.papers),
        Count("cited_only", "Only cited", counts.works - counts.papers),
    ]
    yield Stage(Count("works", "Distinct works", counts.works), kinds, unresolved)
    yield Stage(Count("resolved", "Works resolved", sum(c.number for c in resolved)), resolved)
