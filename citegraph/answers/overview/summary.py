"""The few facts about a build that are worth telling as soon as it ends."""

import heapq
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from citegraph.answers.overview.bibliographies import bibliography_coverage, describe_coverage
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.sources import (
    describe_joins,
    describe_unjoined,
    disagreement_table,
    only_scans,
    spell_records,
)
from citegraph.answers.wording import marked_title
from citegraph.model.corpus import Corpus
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.identity import Status, Work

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
