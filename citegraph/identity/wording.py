"""A title taken apart for comparison."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from citegraph.identity.lexicon import COMMON, GENRE, STOP, standard_words
from citegraph.identity.titles import fold_words, split_title

_BREAK = re.compile(r"[:：;?!？|—]|\s[-–]+\s|--|(?<=\w\w)(?<!vs)[.-]\s(?!and |or )|\s\(")
_NUMBER_NOISE = re.compile(r"(?<=\d)(?:\.0(?![\d.])|,(?=\d{3}\b))")
_INLINE_ACRONYM = re.compile(r" \((?![IVX]+\))[A-Z][A-Za-z]*[A-Z]s?\)")
_DIGIT_GAP = re.compile(r"(?<=\d) (?=\d)")
_DIGIT = re.compile(r"\d")
_LONGEST_NAME = 3
_STEM = 6
_SHORT = 3


class Title:
    """One spelling of a title.

    `letters` is equal for titles that differ only in case, accents, spacing and punctuation.
    `words` are in standard spelling, and a subtitle starts at each index in `breaks`.
    """

    def __init__(self, written: str) -> None:
        self.text, self.label, self.notes = split_title(written)
        text = self.text
        has_digits = _DIGIT.search(text)
        if has_digits:
            text = _NUMBER_NOISE.sub("", text)
        if "(" in text:
            text = _INLINE_ACRONYM.sub("", text)
        folded: list[str] = []
        words: list[str] = []
        ends = []
        for part in _BREAK.split(text):
            if part_words := fold_words(part):
                folded += part_words
                words += chain.from_iterable(map(standard_words, part_words))
                ends.append(len(words))
        spaced = " ".join(folded)
        self.letters = (_DIGIT_GAP.sub(".", spaced) if has_digits else spaced).replace(" ", "")
        self.words = tuple(words)
        self.breaks = tuple(ends[:-1])
        self.terms = frozenset(words) - STOP
        self.cut_off = text.endswith(("...", "…"))
        self.form = (self.letters or self.text, self.breaks, self.label, self.cut_off)

    @cached_property
    def size(self) -> float:
        """How many words carry meaning. A Chinese, Japanese or Korean character counts half."""
        return sum(0.5 if _is_character(term) else 1 for term in self.terms)

    @property
    def short(self) -> bool:
        """Few enough words for two works to have hit upon them."""
        return self.size <= _SHORT

    @property
    def generic(self) -> bool:
        """Names a kind of text, as "Editorial" and "Technical Report" do."""
        return self.terms <= GENRE and not (self.words and len(self.words[-1]) == 1)

    @cached_property
    def name(self) -> tuple[str, ...]:
        """The "Name" of "Name: A title", unless it is made of everyday words."""
        head = self.words[: self.breaks[0]] if self.breaks else ()
        terms = [word for word in head if word not in STOP and word.isalpha() and len(word) > 1]
        return head if len(terms) <= _LONGEST_NAME and not COMMON.issuperset(terms) else ()

    @cached_property
    def coined(self) -> frozenset[str]:
        """The words that are written as model names are: with capitals inside."""
        if self.text.isupper():
            return frozenset()
        marked = (
            word for word in re.findall(r"[^\W\d]+", self.text) if word[1:] != word[1:].lower()
        )
        return frozenset(chain.from_iterable(map(standard_words, fold_words(" ".join(marked)))))

    @cached_property
    def stems(self) -> dict[str, int]:
        """The beginning of each term, with its weight."""
        return {term[:_STEM]: weigh([term]) for term in sorted(self.terms)}


def overlap(first: Title, second: Title) -> float:
    """Dice's coefficient of the weighted word stems."""
    ours, theirs = first.stems, second.stems
    shared = sum(ours[stem] + theirs[stem] for stem in ours.keys() & theirs.keys())
    return shared / (sum(ours.values()) + sum(theirs.values())) if shared else 0.0


def weigh(words: Iterable[str]) -> int:
    """How much these words tell: a rare word 3, a common one 1, a stop word nothing."""
    return sum(1 if word in COMMON or len(word) == 1 else 3 for word in words if word not in STOP)


def _is_character(term: str) -> bool:
    return len(term) == 1 and term >= "\u3040"
