"""Cut flags into words, and reduce each word to what its other forms have in common."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

FlagText = tuple[str, str]
"""A flag's label and its detail."""

Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]

NEGATION = "no"
NUMBER = "0"

# A reviewer's point is made long before this; the limit bounds the cost of a runaway field.
_MAX_CHARACTERS = 2000
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_FILLERS = re.compile(
    "an?|the|of|to|in|on|at|by|for|from|with|and|or|as|is|are|was|were|be|been|being|it|its|this"
    "|that|these|those|they|their|them|there|has|have|had|do|does|did|s|so|which|any|into|also"
)
_NEGATIONS = re.compile("no[tr]?|none|never|neither|without|lack(s|ed|ing)?|missing|absen(t|ce)")
_ENDING = re.compile(
    r"(?<=\w{3})(i[sz]ability|i[sz]ations?|i[sz](e[ds]?|ing)|at(ions?|e[ds]?|ing)|ions?|ings?"
    r"|ie[ds]|(?<!on)ly|e[ds]?|y|(?<![su])s)$"
)
_SPELLING = re.compile(r"(?<=\w{3})our|(?<=art)e(?=fact)|(?<=\w{2})([b-df-hj-np-tv-z])(?=\1$)")
_PHRASE_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def stem(word: str) -> str:
    """The part that a lower-case word's forms share; empty for a word that says nothing."""
    if word[0].isdigit():
        return NUMBER
    if _FILLERS.fullmatch(word):
        return ""
    if _NEGATIONS.fullmatch(word):
        return NEGATION
    return _SPELLING.sub(lambda m: "or" if m[0] == "our" else "", _ENDING.sub("", word))


def split(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text[:_MAX_CHARACTERS]).lower()
    return _WORD.findall(text.replace("n't", " not").replace("n’t", " not"))


def _keys(texts: Sequence[str]) -> Keys:
    return np.array([zlib.crc32(text.encode()) for text in texts], dtype=np.uint64)


@dataclass(frozen=True)
class Words:
    """The words of many flags, end to end, as parallel arrays.

    `field` numbers the stretches of text: flag i has its label in 2i and its detail in 2i + 1.
    """

    flag_count: int
    spellings: list[str]
    spelling: Indices
    field: Indices
    stem: Keys
    root: Keys

    @classmethod
    def of(cls, flags: Sequence[FlagText]) -> "Words":
        fields = [split(text) for flag in flags for text in flag]
        written = list(chain.from_iterable(fields))
        numbers = {word: number for number, word in enumerate(dict.fromkeys(written))}
        stems = [stem(word) for word in numbers]
        spelling = np.fromiter(map(numbers.__getitem__, written), np.intp, len(written))
        field = np.repeat(np.arange(len(fields)), [len(words) for words in fields])
        kept = np.array([bool(text) for text in stems], dtype=bool)[spelling]
        spelling = spelling[kept]
        roots = [text[:4] + "-" for text in stems]
        return cls(
            len(flags),
            list(numbers),
            spelling,
            field[kept],
            _keys(stems)[spelling],
            _keys(roots)[spelling],
        )

    def phrases(self, length: int) -> tuple[Indices, Keys]:
        """Where each run of `length` words within one field starts, and a key for its stems."""
        count = max(len(self.stem) - length + 1, 0)
        keys = self.stem[:count]
        for offset in range(1, length):
            keys = keys * _PHRASE_MULTIPLIER + self.stem[offset : offset + count]
        starts = np.flatnonzero(self.field[:count] == self.field[length - 1 :])
        return starts, keys[starts]
