"""Ranking works by how well they fit a rough title, a name or an author.

The explorer's web/search.js ranks in the same way, and one table of queries tests both.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from citegraph.model.identity import Work
from citegraph.text.folding import fold_words
from citegraph.text.names import first_surname

_LONG_TITLE = 16
_MOST_WORDS = 40
_MOST_CORRECTIONS = 32
_MOST_KNOWN_WORDS_CHANGED = 2
_SHORTEST_TYPED_SLIP = 4
_SHORTEST_MISSPELT_WORD = 5
_AROUND_NAMES = ("et", "al", "by", "and")
_BEFORE_VERSION = re.compile(r" (?=[0-9]{1,2}(?: |$))")
_DIGITS_OR_LETTERS = re.compile(r"[0-9]+|[^0-9]+")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SCRIPTS_WITHOUT_SPACES = "\u2e7f"


class SearchFit(IntEnum):
    """How closely a work fits. For "llama 2", `NAME` is "Llama 2: Open chat models"."""

    NONE = 0
    CREDITS = 1  # some words are an author or the year
    BEGUN_WORDS = 2
    WORDS = 4
    BEGUN_START = 8
    PHRASE = 12
    START = 24
    NAME = 48
    TITLE = 64
    AUTHOR = 10**6  # the whole name of one of its authors
    LONG_TITLE = 10**12  # a short title such as "GPT-4" may also be a better-known work's name


class Hit(NamedTuple):
    """`authors` are those whom the words name, if the title alone does not fit."""

    work: Work
    fit: SearchFit
    cited_by: int
    authors: tuple[str, ...] = ()

    @property
    def score(self) -> int:
        return self.fit * (self.cited_by + 1)


class _Held(IntEnum):
    NO = 0
    BEGUN = 1  # the last word is cut short
    WHOLE = 2


class _Letters:
    """Words run together, so that spaces and hyphens do not matter."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.joined = "".join(words)

    @cached_property
    def _edges(self) -> set[int]:
        return set(accumulate(map(len, self.words), initial=0))

    def _is_edge(self, at: int) -> bool:
        return at in self._edges or max(self.joined[at - 1 : at + 1]) > _SCRIPTS_WITHOUT_SPACES

    def holds_at(self, run: str, at: int) -> _Held:
        """A number is never only begun: "Llama 3" is not "Llama 30B"."""
        if not (self.joined.startswith(run, at) and self._is_edge(at)):
            return _Held.NO
        if self._is_edge(at + len(run)):
            return _Held.WHOLE
        return _Held.NO if run[-1].isdigit() else _Held.BEGUN

    def holds(self, run: str) -> _Held:
        best, at = _Held.NO, -1
        while (at := self.joined.find(run, at + 1)) >= 0:
            best = max(best, self.holds_at(run, at))
        return best

    def holds_all(self, typed: Sequence[str]) -> _Held:
        """Words in any order. Neighbours may be one word here, as "truthful qa" is."""
        reached = [_Held.WHOLE]
        for end in range(1, len(typed) + 1):
            starts = range(max(0, end - 3), end)
            reached.append(max(min(reached[s], self.holds("".join(typed[s:end]))) for s in starts))
        return reached[-1]


class _Spelling(NamedTuple):
    work: Work
    written: str
    words: list[str]
    credits: list[str]
    letters: str

    @property
    def name(self) -> str:
        name, colon, _ = self.written.partition(":")
        return "".join(fold_words(name)) if colon else ""


class _Reading(NamedTuple):
    """Words that may have been meant, and the spellings that hold them all."""

    words: list[str]
    known_words_changed: int
    spellings: list[_Spelling]


class WorkSearch:
    def __init__(self, works: Iterable[Work], cited_by: Callable[[Work], int]) -> None:
        self._cited_by = cited_by
        self._spellings: list[_Spelling] = []
        for work in works:
            credits = fold_words(f"{' '.join(work.authors)} {work.year or ''}")
            for written in dict.fromkeys((work.title, *work.spellings)):
                words = fold_words(written)
                letters = "".join(words + credits)
                self._spellings.append(_Spelling(work, written, words, credits, letters))

    def find(self, text: str) -> list[Hit]:
        """The works that fit, the best first. A slip or a note in brackets is forgiven."""
        words = fold_words(text)[:_MOST_WORDS]
        if not words:
            works = [each.work for each in self._spellings if each.work.title == text]
            return [
                Hit(work, SearchFit.TITLE, self._cited_by(work)) for work in dict.fromkeys(works)
            ]
        return next(filter(None, map(self._ranked, self._attempts(text, words))), [])

    def _attempts(self, text: str, words: list[str]) -> Iterator[list[list[str]]]:
        """Sets of ways to read the text, the most literal first."""
        yield [words]
        corrections = self._corrections(words)
        for changed in range(_MOST_KNOWN_WORDS_CHANGED + 1):
            yield [each.words for each in corrections if each.known_words_changed == changed]
        if without_notes := fold_words(_NOTE.sub(" ", text))[:_MOST_WORDS]:
            yield [without_notes]

    def _ranked(self, readings: Iterable[Sequence[str]]) -> list[Hit]:
        best: dict[str, Hit] = {}
        for words in readings:
            # A version belongs to the word before it: "Llama 3" is not any title that holds both.
            typed = _BEFORE_VERSION.sub("", " ".join(words)).split()
            named = [word for word in typed if word not in _AROUND_NAMES]
            spellings = self._spellings
            for word in named:
                spellings = [each for each in spellings if word in each.letters]
            for spelling in spellings:
                (fit, authors), work = _fit(spelling, typed, named), spelling.work
                if fit > (best[work.key].fit if work.key in best else SearchFit.NONE):
                    best[work.key] = Hit(work, fit, self._cited_by(work), authors)
        return sorted(best.values(), key=lambda hit: (-hit.score, -hit.cited_by, hit.work.key))

    def _corrections(self, words: Iterable[str]) -> list[_Reading]:
        """The words as they may have been meant.

        A word that some work has may be a slip too, as "optimisation" is for "optimization". At
        most half of the words are changed in that way.
        """
        parts = [part for word in words for part in _DIGITS_OR_LETTERS.findall(word)]
        most_changed = min(max(1, len(parts) // 2), _MOST_KNOWN_WORDS_CHANGED)
        readings = [_Reading([], 0, self._spellings)]
        for part in parts:
            is_known = any(part in each.letters for each in self._spellings)
            choices = [(part, 0), *((word, int(is_known)) for word in self._meant(part))]
            longer = [
                _Reading([*before, word], changed + cost, holding)
                for before, changed, spellings in readings
                for word, cost in choices
                if changed + cost <= most_changed
                and (
                    holding := [s for s in spellings if word in _AROUND_NAMES or word in s.letters]
                )
            ]
            readings = sorted(longer, key=lambda each: each.known_words_changed)[:_MOST_CORRECTIONS]
            if not readings:
                break
        return [each for each in readings if each.words != parts]

    @cached_property
    def _vocabulary(self) -> list[str]:
        words = {word for s in self._spellings for word in (s.name, *s.words, *s.credits)}
        return [word for word in words if len(word) >= _SHORTEST_MISSPELT_WORD and word.isalpha()]

    def _meant(self, typed: str) -> list[str]:
        """The words one slip away. A letter added in front makes another word: "atypical"."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(typed) < _SHORTEST_TYPED_SLIP or not typed.isalpha():
            return []
        near = process.extract_iter(typed, self._vocabulary, scorer=OSA.distance, score_cutoff=1)
        return sorted(
            word
            for word, slips, _ in near
            if slips and (word[0] == typed[0] or len(word) == len(typed))
        )


def clear_leader(hits: Sequence[Hit]) -> Work | None:
    """The first hit, if it fits more closely than all others or is by far the best known."""
    first, *others = hits
    if all(other.fit < first.fit and other.score < first.score for other in others):
        return first.work
    has_namesake = first.fit >= SearchFit.TITLE and any(
        other.fit >= SearchFit.TITLE for other in others
    )
    # This also holds of two papers by one author, since a name does not choose between them.
    is_named = first.fit >= SearchFit.START and not has_namesake
    return first.work if is_named and first.score >= 2 * others[0].score else None


def _fit(
    spelling: _Spelling, typed: Sequence[str], named: Sequence[str]
) -> tuple[SearchFit, tuple[str, ...]]:
    """How closely the words fit, and the authors whom they name."""
    work = spelling.work
    fit = _fit_of_title(spelling, typed)
    if fit >= SearchFit.TITLE or not named:
        return fit, ()
    year = fold_words(str(work.year or ""))
    name = [word for word in named if word not in year]
    if len(name) > 1 and (same := [author for author in work.authors if _is_called(author, name)]):
        return SearchFit.AUTHOR, (same[0],)
    if fit:
        return fit, ()
    # The words may name no author, any one, or several if each one's surname is among them.
    several = tuple(author for author in work.authors if first_surname([author]) in named)
    for authors in ((), *((author,) for author in (*several, *work.authors)), several):
        if _Letters(spelling.words + fold_words(" ".join(authors)) + year).holds_all(named):
            return SearchFit.CREDITS, authors
    return SearchFit.NONE, ()


def _fit_of_title(spelling: _Spelling, typed: Sequence[str]) -> SearchFit:
    title, joined = _Letters(spelling.words), "".join(typed)
    if title.joined == joined:
        return SearchFit.TITLE if len(joined) < _LONG_TITLE else SearchFit.LONG_TITLE
    at_start = title.holds_at(joined, 0)
    if at_start is _Held.WHOLE:
        return SearchFit.NAME if spelling.name == joined else SearchFit.START
    if title.holds(joined) is _Held.WHOLE:
        return SearchFit.PHRASE
    if at_start:
        return SearchFit.BEGUN_START
    if held := title.holds_all(typed):
        return SearchFit.WORDS if held is _Held.WHOLE else SearchFit.BEGUN_WORDS
    return SearchFit.NONE


def _without_initials(name: str) -> list[str]:
    return [word for word in fold_words(name) if len(word) > 1]


def _is_called(author: str, name: Sequence[str]) -> bool:
    """Middle names may be left out, but not the first: "AI safety" is no "Center for AI Safety"."""
    if sorted(fold_words(author)) == sorted(name):
        return True
    own, given = _without_initials(author), _without_initials(" ".join(name))
    if len(own) < 2:
        return False
    return "".join(own) == "".join(given) or {own[0], own[-1]} <= set(given) <= set(own)
