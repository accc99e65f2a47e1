"""What each kind of evidence says about a work's topics, in points."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citegraph.appraisal.topics.matcher import Matcher, Mention
from citegraph.appraisal.topics.phrases import quote, split_words

ENOUGH = 100
HALF = ENOUGH // 2

# Each by Strength: a hint, a term, a sure term.
_TITLE_POINTS = (50, 100, 150)
_SENTENCE_POINTS = (0, 25, 50)
_NOTE_POINTS = (0, 80, 160)

_LONGEST_PASSAGE = 200  # words; position masks would make an endless sentence quadratic
_SENTENCE_END = re.compile(r"[.!?]\s")


class Clue(NamedTuple):
    topic: str
    points: int
    reason: str


def title_clues(title: str, matcher: Matcher) -> Iterator[Clue]:
    words = _words(title)
    for topic, mentions in matcher.mentions(words).items():
        distinct = _distinct(mentions)
        # Further mentions only order the labels: "adversarial" and "attack" are still one hint.
        points = _TITLE_POINTS[distinct[0].strength] + len(distinct) - 1
        quotes = [quote(words, mention.span) for mention in distinct]
        yield Clue(topic, points, f"the title says {_listed(quotes)}")


def prose_clues(text: str, lead: str, matcher: Matcher) -> Iterator[Clue]:
    """Each sentence counts once for a topic, so one passing list of subjects decides nothing."""
    points: dict[str, int] = {}
    quotes: dict[str, list[str]] = {}
    for sentence in _SENTENCE_END.split(text):
        words = _words(sentence)
        for topic, mentions in matcher.mentions(words).items():
            best = max(mentions)
            if gain := _SENTENCE_POINTS[best.strength]:
                points[topic] = points.get(topic, 0) + gain
                quotes.setdefault(topic, []).append(quote(words, best.span))
    for topic, total in points.items():
        yield Clue(topic, min(total, ENOUGH), f"{lead} {_listed(quotes[topic])}")


def note_clues(notes: Sequence[str], matcher: Matcher) -> Iterator[Clue]:
    """The mean over all notes, so a word in one of many counts for little."""
    mentioned: dict[str, list[tuple[Mention, Sequence[str]]]] = {}
    for note in notes:
        words = matcher.before_aside(_words(note))
        for topic, mentions in matcher.mentions(words).items():
            best = max(mentions)
            if _NOTE_POINTS[best.strength]:
                mentioned.setdefault(topic, []).append((best, words))
    for topic, hits in mentioned.items():
        points = sum(_NOTE_POINTS[mention.strength] for mention, _ in hits) // len(notes)
        if points >= HALF // 2:
            mention, words = max(hits)
            said = _listed([quote(words, mention.span)])
            reason = (
                f"its relevance note says {said}"
                if len(notes) == 1
                else f"words such as {said} are in {len(hits)} of {len(notes)} relevance notes"
            )
            yield Clue(topic, min(points, ENOUGH), reason)


def _words(text: str) -> list[str]:
    return split_words(text)[:_LONGEST_PASSAGE]


def _distinct(mentions: list[Mention]) -> list[Mention]:
    """The strongest mentions, leaving out any that begins on words already counted."""
    if len(mentions) == 1:
        return mentions
    kept = []
    counted = 0
    for mention in sorted(mentions, key=lambda m: (-m.strength, -m.head.bit_count(), m.span)):
        if not mention.head & counted:
            kept.append(mention)
            counted |= mention.span
    return kept


def _listed(quotes: list[str]) -> str:
    return " and ".join(f'"{words}"' for words in list(dict.fromkeys(quotes))[:2])
