"""Find many phrases in a text at once, with one look-up for each word."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(128))) * 2

Found = dict[str, list[int]]
"""For each name, its occurrences as bit masks of word positions, so that `&` tests overlap."""


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, without case or accents."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD.findall(fold(text))


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))


def quote(words: Sequence[str], span: int) -> str:
    """The words at the positions in `span`, with an ellipsis for each gap."""
    first = (span & -span).bit_length() - 1
    return " ".join(
        words[at] if span >> at & 1 else "…"
        for at in range(first, span.bit_length())
        if span >> (at - 1 if at else 0) & (3 if at else 1)
    )


@dataclass(slots=True)
class _Node:
    names: list[str] = field(default_factory=list)
    next: dict[str, "_Node"] = field(default_factory=dict)


class PhraseIndex:
    """A trie of phrases. Each word of one is `word`, `start*`, `*end` or `*inside*`.

    A plain word also matches its plural. Add every phrase before the first `find`.
    """

    def __init__(self) -> None:
        self._root = _Node()
        self._patterns: set[str] = set()
        self._insides: list[str] = []
        self._lookup = cache(self._patterns_of)

    def add(self, phrase: Sequence[str], name: str) -> None:
        node = self._root
        for pattern in phrase:
            if pattern[0] == pattern[-1] == "*" and pattern not in self._patterns:
                self._insides.append(pattern[1:-1])
            self._patterns.add(pattern)
            if pattern not in node.next:
                node.next[pattern] = _Node()
            node = node.next[pattern]
        if name not in node.names:
            node.names.append(name)

    def find(self, words: Sequence[str]) -> Found:
        found: Found = {}
        fresh = (self._root, 0)
        begun = [fresh]
        bit = 1
        for patterns in map(self._lookup, words):
            continued = [fresh]
            for pattern in patterns:
                for before, span in begun:
                    if node := before.next.get(pattern):
                        for name in node.names:
                            found.setdefault(name, []).append(span | bit)
                        if node.next:
                            continued.append((node, span | bit))
            begun = continued
            bit <<= 1
        return found

    def _patterns_of(self, word: str) -> tuple[str, ...]:
        forms = [word, *_singulars(word)]
        cuts = range(2, len(word) + 1)
        forms += [word[:cut] + "*" for cut in cuts]
        forms += ["*" + word[-cut:] for cut in cuts]
        forms += [f"*{inside}*" for inside in self._insides if inside in word]
        return tuple(sorted(self._patterns.intersection(forms)))


def _singulars(word: str) -> list[str]:
    if len(word) < 3 or word[-1] != "s" or word[-2] == "s":
        return []
    if word.endswith("ies"):
        return [word[:-1], word[:-3] + "y"]
    if word.endswith(("ses", "xes", "ches", "shes")):
        return [word[:-1], word[:-2]]
    return [word[:-1]]
