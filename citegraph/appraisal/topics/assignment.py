"""Add up the evidence for each work and topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from citegraph.appraisal.topics.clues import (
    ENOUGH,
    HALF,
    Clue,
    note_clues,
    prose_clues,
    title_clues,
)
from citegraph.appraisal.topics.matcher import Matcher
from citegraph.appraisal.topics.taxonomy import Taxonomy, load_taxonomy
from citegraph.model.identity import Work
from citegraph.model.papers import Citation
from citegraph.model.scans import Scan
from citegraph.model.topics import Topic, TopicAssignment, TopicLabel, WorkTopics
from citegraph.settings.topics import TopicSettings

_ENGAGEMENT_POINTS = {2: 25, 3: 50}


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
    judge = _Judge(taxonomy)
    incoming: dict[str, list[Citation]] = defaultdict(list)
    for citation in citations:
        incoming[citation.cited].append(citation)

    # Citers are judged without their own citers, so that a label never travels down a chain.
    citer_clues = {
        key: judge.own_clues(works[key], scan, incoming[key]) for key, scan in preferred.items()
    }
    citer_topics = {key: judge.decide(clues, []).ids for key, clues in citer_clues.items()}
    by_work = {}
    for key, work in works.items():
        cited_by = incoming.get(key, [])
        clues = citer_clues[key] if key in preferred else judge.own_clues(work, None, cited_by)
        by_work[key] = judge.decide(clues, [citer_topics.get(c.citing, ()) for c in cited_by])
    topics = {
        topic: Topic(topic, entry.label or topic, entry.definition.strip(), entry.parent or "")
        for topic, entry in taxonomy.topics.items()
    }
    return TopicAssignment(topics, by_work)


class _Judge:
    def __init__(self, taxonomy: Taxonomy) -> None:
        entries = taxonomy.topics.items()
        self._matcher = Matcher(taxonomy)
        self._lineage = {topic: taxonomy.lineage(topic) for topic in taxonomy.topics}
        self._background = {topic for topic, entry in entries if entry.background}
        self._factors = [(topic, entry.engagement) for topic, entry in entries if entry.engagement]

    def own_clues(self, work: Work, scan: Scan | None, cited_by: list[Citation]) -> list[Clue]:
        """What the work says of itself, and what is written about it."""
        clues = list(title_clues(work.title, self._matcher))
        if any(clue.topic in self._background and clue.points >= ENOUGH for clue in clues):
            return clues
        others: list[Clue] = []
        if work.abstract:
            others += prose_clues(work.abstract, "the abstract says", self._matcher)
        if scan:
            others += prose_clues(scan.key_findings, "the key findings say", self._matcher)
            others += self._engagement_clues(scan)
        others += note_clues([c.relevance for c in cited_by if c.relevance], self._matcher)
        # Prose names well-known models all the time, so only a title makes a work background.
        return clues + [clue for clue in others if clue.topic not in self._background]

    def decide(self, clues: list[Clue], citers: list[tuple[str, ...]]) -> WorkTopics:
        by_topic: dict[str, list[Clue]] = {}
        for clue in clues:
            by_topic.setdefault(clue.topic, []).append(clue)
        points = {topic: _total(own) for topic, own in by_topic.items()}
        doubtful = [topic for topic, total in points.items() if HALF <= total < ENOUGH]
        if doubtful and not any(points.get(t, 0) >= ENOUGH for t in self._background):
            for clue in _citer_clues(doubtful, citers):
                by_topic[clue.topic].append(clue)
                points[clue.topic] += clue.points
        reasons = {
            topic: "; ".join(clue.reason for clue in by_topic[topic])
            for topic, total in points.items()
            if total >= ENOUGH
        }
        return self._ordered(reasons, points)

    def _engagement_clues(self, scan: Scan) -> Iterator[Clue]:
        for topic, factor in self._factors:
            for entry in scan.engagement:
                if entry.factor == factor and (points := _ENGAGEMENT_POINTS.get(entry.score)):
                    yield Clue(topic, points, f"its scan scores {factor} {entry.score} of 3")

    def _ordered(self, reasons: dict[str, str], points: dict[str, int]) -> WorkTopics:
        """The best-supported topic first, each after its ancestors."""
        labels: dict[str, TopicLabel] = {}
        for topic in sorted(reasons, key=lambda topic: (-points[topic], topic)):
            for member in reversed(self._lineage[topic]):
                if member not in labels:
                    labels[member] = TopicLabel(member, reasons.get(member, reasons[topic]))
        return WorkTopics(tuple(labels.values()))


def _total(clues: Iterable[Clue]) -> int:
    return sum(clue.points for clue in clues)


def _citer_clues(doubtful: list[str], citers: list[tuple[str, ...]]) -> Iterator[Clue]:
    counts = Counter(topic for topics in citers for topic in topics)
    for topic in doubtful:
        count = counts[topic]
        if count and count * 3 >= len(citers) * 2:
            reason = (
                "the paper that cites it has this topic"
                if len(citers) == 1
                else f"{count} of the {len(citers)} papers that cite it have this topic"
            )
            yield Clue(topic, HALF if count > 1 else HALF // 2, reason)
