"""Which topics' terms occur in a text."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from citegraph.appraisal.topics.taxonomy import Terms, TopicTaxonomy
from citegraph.appraisal.topics.words import WordPatterns, spell_out, split_parts, split_terms

_ASIDE = "$aside"

Found = dict[str, list[int]]
"""For each name, its occurrences as bit masks of word positions, so that `&` tests overlap."""


class Strength(IntEnum):
    HINT = 0
    TERM = 1
    SURE = 2


TermMatch = tuple[Strength, int]
"""How strong a term is, and a mask of the positions of its words."""


class _Rule(NamedTuple):
    """One term. Its `parts`, `ignore` and `unless` are names in the phrase index."""

    parts: tuple[str, ...]
    strength: Strength
    lineage: tuple[str, ...]
    ignore: tuple[str, ...]
    unless: tuple[str, ...]


_RulesByPart = dict[str, list[tuple[str, _Rule]]]
"""Rules under their first part, each beside its last: most fail on that one look-up."""


class TermMatcher:
    """A taxonomy, compiled so that the cost of a text does not grow with the number of terms.

    Each method gives the strongest mention of each topic. One of a sub-topic is also one of
    its ancestors.
    """

    def __init__(self, taxonomy: TopicTaxonomy) -> None:
        rules = [rule for topic in taxonomy.topics for rule in _rules(topic, taxonomy)]
        named = {f"${name}": phrases for name, phrases in taxonomy.lists.items()}
        for topic, definition in taxonomy.topics.items():
            named[f"$ignore {topic}"] = definition.ignore
            named[f"$unless {topic}"] = definition.unless
        for rule in rules:
            named.update({part: (part,) for part in rule.parts if not part.startswith("$")})
        self._index = PhraseIndex(_spellings(named))
        self._with_hints = _by_part(rules)
        self._without_hints = _by_part([r for r in rules if r.strength > Strength.HINT])

    def in_title(self, words: Sequence[str]) -> dict[str, TermMatch]:
        return _strongest(self._index.find(words), self._with_hints)

    def in_sentence(self, words: Sequence[str]) -> dict[str, TermMatch]:
        return _strongest(self._index.find(words), self._without_hints)

    def in_note(self, words: Sequence[str]) -> dict[str, TermMatch]:
        """Only up to where the note turns from the cited work to the citing one."""
        return _strongest(self._index.find(words, stop=_ASIDE), self._without_hints)


def _rules(topic: str, taxonomy: TopicTaxonomy) -> Iterator[_Rule]:
    definition = taxonomy.topics[topic]
    lineage = taxonomy.lineage(topic)
    ignore = tuple(f"$ignore {t}" for t in lineage if taxonomy.topics[t].ignore)
    unless = tuple(f"$unless {t}" for t in lineage if taxonomy.topics[t].unless)
    for strength, terms, vetoes in (
        (Strength.SURE, definition.sure, ()),
        (Strength.TERM, definition.terms, unless),
        (Strength.HINT, definition.hints, unless),
    ):
        for term in split_terms(terms):
            yield _Rule(tuple(split_parts(term)), strength, lineage, ignore, vetoes)


def _spellings(named: dict[str, Terms]) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, phrases in named.items():
        for phrase in split_terms(phrases):
            for patterns in spell_out(phrase):
                yield patterns, name


def _by_part(rules: list[_Rule]) -> _RulesByPart:
    by_part: _RulesByPart = {}
    for rule in rules:
        by_part.setdefault(rule.parts[0], []).append((rule.parts[-1], rule))
    return by_part


def _strongest(found: Found, rules: _RulesByPart) -> dict[str, TermMatch]:
    """Among equals the term with more words wins, as it makes the better reason."""
    best: dict[str, TermMatch] = {}
    for name in found:
        for last, rule in rules.get(name, ()):
            if last in found and (span := _locate(rule, found)):
                mention = (rule.strength, span)
                for topic in rule.lineage:
                    if topic not in best or _rank(mention) > _rank(best[topic]):
                        best[topic] = mention
    return best


def _rank(mention: TermMatch) -> tuple[Strength, int]:
    return mention[0], mention[1].bit_count()


def _locate(rule: _Rule, found: Found) -> int:
    """Give each part of a term words of its own, not wholly in an ignored phrase. 0 if none."""
    for name in rule.unless:
        if name in found:
            return 0
    ignored = 0
    for name in rule.ignore:
        for span in found.get(name, ()):
            ignored |= span
    whole = 0
    for name in rule.parts:
        for span in found.get(name, ()):
            if span & ~ignored and not span & whole:
                whole |= span
                break
        else:
            return 0
    return whole


class _Node:
    """A place in the trie. `names` are the phrases that end here, `length` words long."""

    __slots__ = ("length", "names", "next")

    def __init__(self, length: int) -> None:
        self.length = length
        self.names: list[str] = []
        self.next: dict[str, _Node] = {}


class _State(dict[tuple[str, ...], "_State"]):
    """The phrases under way after some words. Maps a word's patterns to the next state.

    States are made when first reached, so only those that real text visits ever exist.
    """

    __slots__ = ("_known", "_nodes", "_root", "ended")

    def __init__(
        self, nodes: tuple[_Node, ...], root: _Node, known: dict[tuple[_Node, ...], "_State"]
    ) -> None:
        self._nodes = nodes
        self._root = root
        self._known = known
        self.ended = [(name, node.length) for node in nodes for name in node.names]

    def __missing__(self, patterns: tuple[str, ...]) -> "_State":
        under_way = (*self._nodes, self._root)
        nodes = tuple([node.next[p] for node in under_way for p in patterns if p in node.next])
        if nodes not in self._known:
            self._known[nodes] = _State(nodes, self._root, self._known)
        self[patterns] = self._known[nodes]
        return self._known[nodes]


class PhraseIndex:
    """Finds many phrases in a text at once, with two look-ups for each word.

    A phrase is a sequence of word patterns, and comes with the name to report it under.
    """

    def __init__(self, phrases: Iterable[tuple[Sequence[str], str]]) -> None:
        root = _Node(0)
        patterns: set[str] = set()
        for phrase, name in phrases:
            patterns.update(phrase)
            node = root
            for pattern in phrase:
                if pattern not in node.next:
                    node.next[pattern] = _Node(node.length + 1)
                node = node.next[pattern]
            if name not in node.names:
                node.names.append(name)
        self._patterns_of = WordPatterns(patterns).__getitem__
        self._start = _State((), root, {})

    def find(self, words: Sequence[str], stop: str = "") -> Found:
        """Read up to the end, or up to the first phrase with the name `stop`."""
        found: Found = {}
        state = start = self._start
        for end, patterns in enumerate(map(self._patterns_of, words), 1):
            if not patterns:
                state = start
                continue
            state = state[patterns]
            for name, length in state.ended:
                if name == stop:
                    return found
                span = (1 << end) - (1 << end - length)
                if name in found:
                    found[name].append(span)
                else:
                    found[name] = [span]
        return found
