"""Which topics' terms occur in a text."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from citegraph.appraisal.topics.phrases import Found, PhraseIndex
from citegraph.appraisal.topics.taxonomy import Taxonomy, Terms
from citegraph.appraisal.topics.terms import spell_out, split_parts, split_terms

_ASIDE = "$aside"


class Strength(IntEnum):
    HINT = 0
    TERM = 1
    SURE = 2


class Mention(NamedTuple):
    """`span` covers the whole term and `head` its first part, as masks of word positions."""

    strength: Strength
    head: int
    span: int


class _Rule(NamedTuple):
    lineage: tuple[str, ...]
    strength: Strength
    also: tuple[str, ...]
    ignore: tuple[str, ...]
    unless: tuple[str, ...]


class Matcher:
    """A taxonomy, compiled so that the cost of a text does not grow with the number of terms."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._index = PhraseIndex()
        self._asides = PhraseIndex()
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        for name, phrases in taxonomy.lists.items():
            _add_phrases(self._index, phrases, f"${name}")
        _add_phrases(self._asides, taxonomy.lists.get("aside", ()), _ASIDE)
        for topic in taxonomy.topics:
            self._add_topic(topic, taxonomy)

    def mentions(self, words: Sequence[str]) -> dict[str, list[Mention]]:
        """By topic. A mention of a sub-topic is also one of each ancestor."""
        found = self._index.find(words)
        mentions: dict[str, list[Mention]] = {}
        for name in found:
            for rule in self._rules.get(name, ()):
                if rule.also and rule.also[0] not in found:
                    continue
                if mention := _apply(rule, name, found):
                    for topic in rule.lineage:
                        mentions.setdefault(topic, []).append(mention)
        return mentions

    def before_aside(self, words: Sequence[str]) -> Sequence[str]:
        """A relevance note, up to where it turns from the cited work to the citing one."""
        spans = self._asides.find(words).get(_ASIDE)
        return words[: min(span & -span for span in spans).bit_length() - 1] if spans else words

    def _add_topic(self, topic: str, taxonomy: Taxonomy) -> None:
        definition = taxonomy.topics[topic]
        lineage = taxonomy.lineage(topic)
        _add_phrases(self._index, definition.ignore, f"ignore:{topic}")
        _add_phrases(self._index, definition.unless, f"unless:{topic}")
        ignore = tuple(f"ignore:{t}" for t in lineage if taxonomy.topics[t].ignore)
        unless = tuple(f"unless:{t}" for t in lineage if taxonomy.topics[t].unless)
        for strength, terms, vetoes in (
            (Strength.SURE, definition.sure, ()),
            (Strength.TERM, definition.terms, unless),
            (Strength.HINT, definition.hints, unless),
        ):
            for term in split_terms(terms):
                first, *also = parts = split_parts(term)
                for part in parts:
                    if not part.startswith("$"):
                        _add_phrases(self._index, (part,), part)
                self._rules[first].append(_Rule(lineage, strength, tuple(also), ignore, vetoes))


def _add_phrases(index: PhraseIndex, phrases: Terms, name: str) -> None:
    for phrase in split_terms(phrases):
        for patterns in spell_out(phrase):
            index.add(patterns, name)


def _apply(rule: _Rule, first: str, found: Found) -> Mention | None:
    """Match each part of a term on words of its own, outside the ignored phrases."""
    for name in rule.unless:
        if name in found:
            return None
    ignored = 0
    for name in rule.ignore:
        for span in found.get(name, ()):
            ignored |= span
    head = whole = 0
    for name in (first, *rule.also):
        for span in found.get(name, ()):
            if span & ~ignored and not span & whole:
                head = head or span
                whole |= span
                break
        else:
            return None
    return Mention(rule.strength, head, whole)
