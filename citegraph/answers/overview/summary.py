"""The few facts about a build that are worth telling as soon as it ends."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.sources import (
    describe_joins,
    describe_unjoined,
    disagreement_table,
    only_scans,
    spell_records,
)
from citegraph.answers.wording import marked_title
from citegraph.model.bibliographies import Origin
from citegraph.model.corpus import Corpus
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.identity import Status, Work
from citegraph.model.scans import InputKind
from citegraph.text.english import counted

_MOST_CITED = 5


class BuildSummary(NamedTuple):
    """`most_cited` holds counts and titles, and `retracted` each such work with its citers.

    `disagreeing` counts the papers whose scans disagree, and `doubts` the pairs to review.
    `bibliographies` holds sentences on the reference lists that were read, and
    `retraction_check` says how many works were checked for a retraction, and when.
    `records` counts each kind of input, and `joins` holds lines on how they came together; both
    are empty with scans alone. `open_answers` counts what reviewers have still to settle.
    """

    statuses: Mapping[Status, int]
    disagreeing: int
    most_cited: Sequence[tuple[int, str]]
    retracted: Sequence[tuple[Work, Sequence[Work]]]
    doubts: int
    topics: Collection[str]
    bibliographies: Sequence[str] = ()
    retraction_check: str = ""
    credits: Sequence[str] = ()
    records: Sequence[str] = ()
    joins: Sequence[str] = ()
    open_answers: int = 0


def summarise(corpus: Corpus) -> BuildSummary:
    statuses = Counter(work.status for work in corpus.works.values())
    cited = ((-found.cited_by, key) for key, found in corpus.influence.items() if found.cited_by)
    leaders = heapq.nsmallest(_MOST_CITED, cited)
    return BuildSummary(
        statuses={status: statuses[status] for status in Status if statuses[status]},
        disagreeing=sum(bool(paper.disagreements) for paper in corpus.papers.values()),
        most_cited=[(-negated, marked_title(corpus.works[key])) for negated, key in leaders],
        retracted=_retracted_with_citers(corpus),
        doubts=len(corpus.doubts),
        topics={topic for own in corpus.work_topics.values() for topic in own.ids},
        bibliographies=list(describe_coverage(bibliography_coverage(corpus))),
        retraction_check=count_retractions(corpus.works.values()).sentence,
        credits=semantic_scholar_credit(corpus),
        records=() if only_scans(corpus) else spell_records(corpus),
        joins=[*describe_joins(corpus), *describe_unjoined(corpus)],
        open_answers=len(disagreement_table(corpus)),
    )


def _retracted_with_citers(corpus: Corpus) -> list[tuple[Work, list[Work]]]:
    citers: dict[str, list[Work]] = {key: [] for key, w in corpus.works.items() if w.retraction}
    for citation in corpus.citations if citers else ():
        if citation.cited in citers:
            citers[citation.cited].append(corpus.works[citation.citing])
    return [(corpus.works[key], citing) for key, citing in citers.items()]


# --------------------------------------------------------------------------------------------------
# How far a build rests on papers' own reference lists, for the summary and the report.


class BibliographyCoverage(NamedTuple):
    """`read` of the `papers` have a bibliography, `fetched` of them only from a registry.

    `confirmed`, `absent` and `unchecked` count the scans' references. `added` counts the citations
    that no scan lists, and is None unless whole bibliographies were counted.
    """

    papers: int
    read: int
    partial: int
    fetched: int
    entries: int
    unread_entries: int
    confirmed: int
    absent: int
    unchecked: int
    added: int | None
    absent_are_counted: bool


def bibliography_coverage(corpus: Corpus) -> BibliographyCoverage:
    settings = corpus.provenance.settings
    by_paper = [[own for own in lists if own.entries] for lists in corpus.bibliographies.values()]
    read = [lists for lists in by_paper if lists]
    scans = corpus.scans.values() if read else ()
    whole_papers = {scan.id for scan in scans if scan.kind is InputKind.PAPER}
    listed = (found for scan, found in corpus.matches.items() if scan not in whole_papers)
    answers = Counter(match.in_bibliography for found in listed for match in found.references)
    added = None
    if settings.bibliographies or whole_papers:
        added = sum(Origin.SCAN not in citation.origins for citation in corpus.citations)
    return BibliographyCoverage(
        papers=len(corpus.papers),
        read=len(read),
        partial=sum(all(own.fault for own in lists) for lists in read),
        fetched=sum(all(own.origin is not Origin.TEXT for own in lists) for lists in read),
        entries=sum(own.entries for lists in read for own in lists),
        unread_entries=sum(own.unread for lists in read for own in lists),
        confirmed=answers[True],
        absent=answers[False],
        unchecked=answers[None],
        added=added,
        absent_are_counted=not settings.skip_absent_references,
    )


def describe_coverage(found: BibliographyCoverage) -> Iterator[str]:
    """Whole sentences; none if no bibliography was read or asked for."""
    if not found.read and found.added is None:
        return
    details = [f"{found.partial:,} only in part"] * bool(found.partial)
    details += [f"{found.fetched:,} from Semantic Scholar"] * bool(found.fetched)
    remark = f" ({', '.join(details)})" if details else ""
    yield f"A bibliography was read for {found.read:,} of {counted(found.papers, 'paper')}{remark}."
    if found.read > found.fetched and (found.confirmed or found.absent or found.unchecked):
        left_out = "" if found.absent_are_counted or not found.absent else " and left out"
        yield (
            f"Listed references: {found.confirmed:,} confirmed, {found.absent:,} not in their "
            f"paper's bibliography{left_out}, {found.unchecked:,} unchecked."
        )
    if found.added is not None and found.read:
        yield (
            f"The bibliographies add {counted(found.added, 'citation')}; {found.unread_entries:,} "
            f"of their {found.entries:,} entries could not be read."
        )
        if found.read - found.partial < found.papers:
            yield "Rankings favour the works that papers with a whole bibliography cite."
