"""Weigh the evidence for each work's topics in points, and add it up."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from citegraph.appraisal.topics.matcher import Strength, TermMatcher
from citegraph.appraisal.topics.taxonomy import TopicTaxonomy, load_taxonomy
from citegraph.appraisal.topics.words import quote, split_words
from citegraph.model.appraisal import Citation, Topic, TopicAssignment, TopicLabel, WorkTopics
from citegraph.model.base import Record
from citegraph.model.evidence import AbstractTopics
from citegraph.model.identity import Work
from citegraph.model.scans import Scan
from citegraph.settings.schema import TopicSettings

# --------------------------------------------------------------------------------------------------
# What each kind of evidence says about a work's topics, in points.

_ENOUGH = 100
_DOUBTFUL = 50

_TITLE_POINTS = {Strength.HINT: 50, Strength.TERM: 100, Strength.SURE: 150}
_SENTENCE_POINTS = {Strength.TERM: 25, Strength.SURE: 50}
_NOTE_POINTS = {Strength.TERM: 80, Strength.SURE: 160}
_LEAST_NOTE_POINTS = 25
_ENGAGEMENT_POINTS = {2: 25, 3: 50}
_ONE_CITER_POINTS = 25
_CITERS_POINTS = 50

_LONGEST_PASSAGE = 200  # words; position masks would make an endless sentence quadratic
_SENTENCE_END = re.compile(r"[.!?]\s")

_Excerpt = tuple[list[str], int]


class Clue(Record, frozen=True):
    """Most clues never lead to a label, so the reason is put into words only on demand."""

    topic: str
    points: int
    lead: str
    excerpts: Sequence[_Excerpt] = ()

    @property
    def reason(self) -> str:
        quotes = dict.fromkeys(f' "{quote(*excerpt)}"' for excerpt in self.excerpts[:2])
        return self.lead + " and".join(quotes)


def _title_clues(title: str, matcher: TermMatcher) -> list[Clue]:
    """Only the strongest mention counts: "adversarial" and "attack" are still one hint."""
    words = _words(title)
    return [
        Clue(topic, _TITLE_POINTS[strength], "the title says", ((words, span),))
        for topic, (strength, span) in matcher.in_title(words).items()
    ]


def _prose_clues(text: str, lead: str, matcher: TermMatcher) -> list[Clue]:
    """Each sentence counts once for a topic, so one passing list of subjects decides nothing."""
    points: dict[str, int] = {}
    excerpts: dict[str, list[_Excerpt]] = {}
    for sentence in _SENTENCE_END.split(text):
        words = _words(sentence)
        for topic, (strength, span) in matcher.in_sentence(words).items():
            points[topic] = points.get(topic, 0) + _SENTENCE_POINTS[strength]
            excerpts.setdefault(topic, []).append((words, span))
    return [Clue(topic, min(n, _ENOUGH), lead, excerpts[topic]) for topic, n in points.items()]


def _note_clues(notes: Sequence[str], matcher: TermMatcher) -> list[Clue]:
    """The mean over all notes, so a word in one of many counts for nothing."""
    points: dict[str, int] = {}
    excerpts: dict[str, list[_Excerpt]] = {}
    for note in notes:
        words = _words(note)
        for topic, (strength, span) in matcher.in_note(words).items():
            points[topic] = points.get(topic, 0) + _NOTE_POINTS[strength]
            excerpts.setdefault(topic, []).append((words, span))
    clues = []
    for topic, total in points.items():
        if (mean := total // len(notes)) >= _LEAST_NOTE_POINTS:
            lead = _notes_lead(len(excerpts[topic]), len(notes))
            clues.append(Clue(topic, min(mean, _ENOUGH), lead, excerpts[topic]))
    return clues


def _engagement_clues(scan: Scan, factors: Mapping[str, str]) -> list[Clue]:
    """`factors` names, by topic, the engagement factor that speaks for it."""
    scores = {entry.factor: entry.score for entry in scan.engagement}
    return [
        Clue(topic, points, f"its scan scores {factor} {scores[factor]} of 3")
        for topic, factor in factors.items()
        if (points := _ENGAGEMENT_POINTS.get(scores.get(factor, 0)))
    ]


def _citer_clue(topic: str, citers: Sequence[Sequence[str]]) -> Clue | None:
    """`citers` holds the topics of each citing paper. Two thirds of them must agree."""
    count = sum(topic in topics for topics in citers)
    if not count or count * 3 < len(citers) * 2:
        return None
    if count == 1:
        return Clue(topic, _ONE_CITER_POINTS, "the paper that cites it has this topic")
    reason = f"{count} of the {len(citers)} papers that cite it have this topic"
    return Clue(topic, _CITERS_POINTS, reason)


def _notes_lead(hits: int, notes: int) -> str:
    if notes == 1:
        return "its relevance note says"
    return f"{hits} of {notes} relevance notes {'says' if hits == 1 else 'have words such as'}"


def _words(text: str) -> list[str]:
    return split_words(text)[:_LONGEST_PASSAGE]


# --------------------------------------------------------------------------------------------------
# Add up the evidence for each work and topic.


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
    return lambda text: tuple((clue.topic, clue.points) for clue in _prose_clues(text, "", matcher))


class _Labeller:
    def __init__(self, taxonomy: TopicTaxonomy) -> None:
        entries = taxonomy.topics.items()
        self._matcher = TermMatcher(taxonomy)
        self._descent = {topic: taxonomy.lineage(topic)[::-1] for topic in taxonomy.topics}
        self._background = {topic for topic, entry in entries if entry.background}
        self._factors = {topic: entry.engagement for topic, entry in entries if entry.engagement}

    def gather(self, work: Work, scan: Scan | None, cited_by: Sequence[Citation]) -> _Evidence:
        """What the work says of itself, and what is written about it."""
        clues = _title_clues(work.title, self._matcher)
        if any(clue.topic in self._background and clue.points >= _ENOUGH for clue in clues):
            return _Evidence(clues, is_background=True)
        others: list[Clue] = []
        if work.abstract:
            others += _prose_clues(work.abstract, "the abstract says", self._matcher)
        others += (
            Clue(topic, points, "the abstract speaks of it, as the lock file records")
            for topic, points in work.abstract_topics or ()
            if topic in self._descent
        )
        if scan:
            others += _prose_clues(scan.key_findings, "the key findings say", self._matcher)
            others += _engagement_clues(scan, self._factors)
        if notes := [citation.relevance for citation in cited_by if citation.relevance]:
            others += _note_clues(notes, self._matcher)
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
                if _DOUBTFUL <= total < _ENOUGH and (extra := _citer_clue(topic, citers)):
                    points[topic] += extra.points
                    clues.append(extra)
        reasons: dict[str, list[str]] = {}
        for clue in clues:
            if points[clue.topic] >= _ENOUGH:
                reasons.setdefault(clue.topic, []).append(clue.reason)
        labels: dict[str, TopicLabel] = {}
        for _, topic in sorted([(-points[topic], topic) for topic in reasons]):
            for member in self._descent[topic]:
                if member not in labels:
                    reason = "; ".join(reasons.get(member, reasons[topic]))
                    labels[member] = TopicLabel(member, reason)
        return WorkTopics(tuple(labels.values()))
