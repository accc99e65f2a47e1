"""Add up the evidence for each work and topic."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from citegraph.appraisal.topics.clues import (
    DOUBTFUL,
    ENOUGH,
    Clue,
    citer_clue,
    engagement_clues,
    note_clues,
    prose_clues,
    title_clues,
)
from citegraph.appraisal.topics.matcher import TermMatcher
from citegraph.appraisal.topics.taxonomy import TopicTaxonomy, load_taxonomy
from citegraph.model.appraisal import Citation, Topic, TopicAssignment, TopicLabel, WorkTopics
from citegraph.model.base import Record
from citegraph.model.evidence import AbstractTopics
from citegraph.model.identity import Work
from citegraph.model.scans import Scan
from citegraph.settings.schema import TopicSettings


class _Evidence(Record, frozen=True):
    clues: list[Clue]
    is_background: bool = False


def assign_topics(
    works: Mapping[str, Work],
    preferred: Mapping[str, Scan],
    citations: Sequence[Citation],
    settings: TopicSettings,
) -> TopicAssignment:
    """Label every work. `preferred` holds the scan of each scanned work, by its key.

    Raises `SettingsError` if the taxonomy file cannot be used.
    """
    taxonomy = load_taxonomy(settings.taxonomy)
    labeller = _Labeller(taxonomy)
    incoming: dict[str, list[Citation]] = defaultdict(list)
    for citation in citations:
        incoming[citation.cited].append(citation)

    # A citing paper's topics are found without its own citers, or one wrong label would spread.
    scanned = {
        key: labeller.gather(works[key], scan, incoming[key]) for key, scan in preferred.items()
    }
    citer_topics = {key: labeller.decide(evidence, ()).ids for key, evidence in scanned.items()}
    by_work = {}
    for key, work in works.items():
        cited_by = incoming.get(key, ())
        evidence = scanned.get(key) or labeller.gather(work, None, cited_by)
        by_work[key] = labeller.decide(evidence, [citer_topics.get(c.citing, ()) for c in cited_by])
    topics = {
        topic: Topic(topic, entry.label or topic, entry.definition.strip(), entry.parent or "")
        for topic, entry in taxonomy.topics.items()
    }
    return TopicAssignment(topics, by_work)


def abstract_scorer(settings: TopicSettings) -> Callable[[str], AbstractTopics]:
    """A function that gives all that `assign_topics` takes from an abstract, except its words."""
    matcher = TermMatcher(load_taxonomy(settings.taxonomy))
    return lambda text: tuple((clue.topic, clue.points) for clue in prose_clues(text, "", matcher))


class _Labeller:
    def __init__(self, taxonomy: TopicTaxonomy) -> None:
        entries = taxonomy.topics.items()
        self._matcher = TermMatcher(taxonomy)
        self._descent = {topic: taxonomy.lineage(topic)[::-1] for topic in taxonomy.topics}
        self._background = {topic for topic, entry in entries if entry.background}
        self._factors = {topic: entry.engagement for topic, entry in entries if entry.engagement}

    def gather(self, work: Work, scan: Scan | None, cited_by: Sequence[Citation]) -> _Evidence:
        """What the work says of itself, and what is written about it."""
        clues = title_clues(work.title, self._matcher)
        if any(clue.topic in self._background and clue.points >= ENOUGH for clue in clues):
            return _Evidence(clues, is_background=True)
        others: list[Clue] = []
        if work.abstract:
            others += prose_clues(work.abstract, "the abstract says", self._matcher)
        others += (
            Clue(topic, points, "the abstract speaks of it, as the lock file records")
            for topic, points in work.abstract_topics or ()
            if topic in self._descent
        )
        if scan:
            others += prose_clues(scan.key_findings, "the key findings say", self._matcher)
            others += engagement_clues(scan, self._factors)
        if notes := [citation.relevance for citation in cited_by if citation.relevance]:
            others += note_clues(notes, self._matcher)
        # Prose names well-known models all the time, so only a title makes a work background.
        return _Evidence(clues + [clue for clue in others if clue.topic not in self._background])

    def decide(self, evidence: _Evidence, citers: Sequence[Sequence[str]]) -> WorkTopics:
        """The best-supported topic comes first, each after its ancestors."""
        points: dict[str, int] = {}
        for clue in evidence.clues:
            points[clue.topic] = points.get(clue.topic, 0) + clue.points
        clues = list(evidence.clues)
        if citers and not evidence.is_background:
            for topic, total in points.items():
                if DOUBTFUL <= total < ENOUGH and (extra := citer_clue(topic, citers)):
                    points[topic] += extra.points
                    clues.append(extra)
        reasons: dict[str, list[str]] = {}
        for clue in clues:
            if points[clue.topic] >= ENOUGH:
                reasons.setdefault(clue.topic, []).append(clue.reason)
        labels: dict[str, TopicLabel] = {}
        for _, topic in sorted([(-points[topic], topic) for topic in reasons]):
            for member in self._descent[topic]:
                if member not in labels:
                    reason = "; ".join(reasons.get(member, reasons[topic]))
                    labels[member] = TopicLabel(member, reason)
        return WorkTopics(tuple(labels.values()))
