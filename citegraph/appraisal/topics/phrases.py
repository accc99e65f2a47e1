"""Find many phrases in a text at once, with two look-ups for each word."""

from collections.abc import Iterable, Sequence

from citegraph.appraisal.topics.words import WordPatterns

Found = dict[str, list[int]]
"""For each name, its occurrences as bit masks of word positions, so that `&` tests overlap."""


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
    """Built from phrases, each a sequence of word patterns, and the name to report it under."""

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
