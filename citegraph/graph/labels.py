"""Short names for communities, from the phrases that set their titles apart."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

Phrase = tuple[str, ...]

_CLAUSE_BREAK = re.compile(r"[:;,.?!()\[\]{}\"“”/|–—]+(?:\s|$)|\s[-–—(\[\"“]+")
_WORD = re.compile(r"[^\W_]+(?:[-'’.][^\W_]+)*")
_MOST_TITLES = 150
_MOST_WORDS = 4
_LONGEST_WORD = 24
_LENGTH_BONUS = {1: 1.0, 2: 2.2, 3: 2.6}


def label_communities(communities: Sequence[Sequence[str]]) -> list[str]:
    """Name each community, given its titles with the most cited first. No two names are equal."""
    samples = [titles[:_MOST_TITLES] for titles in communities]
    phrases = [[dict.fromkeys(_phrases(title)) for title in titles] for titles in samples]
    everywhere = Counter(phrase for group in phrases for own in group for phrase in own)
    labels: dict[str, None] = {}
    for number, group in enumerate(phrases, 1):
        weights: Counter[Phrase] = Counter(p for own in group for p in own)
        best = sorted(
            weights,
            key=lambda p: -(weights[p] ** 2) / math.sqrt(everywhere[p]) * _LENGTH_BONUS[len(p)],
        )
        label = " ".join(best[0]).capitalize() if best else ""
        labels[label if label and label not in labels else f"Community {number}"] = None
    return list(labels)


def _phrases(title: str) -> Iterator[Phrase]:
    words = [
        w
        for w in _WORD.findall(title.lower())
        if len(w) > 4 and w not in ("large", "language", "models")
    ]
    yield from zip(words, words[1:], strict=False)
