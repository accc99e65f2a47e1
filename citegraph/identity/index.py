"""The one index in which a work is looked up by id or title, and the ranking of what it finds.

Both are generous, since the matcher decides among the candidates.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz

from citegraph.identity.title_parts import Title
from citegraph.model.evidence import RegistryEntry
from citegraph.text.citations import possible_titles, starts_with_venue
from citegraph.text.folding import fold_words
from citegraph.text.stems import singular
from citegraph.text.titles import clean_title

STOP_WORDS = frozenset(
    {"a", "an", "and", "are", "as", "at", "by", "for", "from", "in", "is", "of", "on", "or"}
    | {"the", "to", "via", "with"}
)
_PLAUSIBLE = 0.6
_CLOSE = 0.85
_SAME_PART = 0.8
_MOST_CANDIDATES = 5
_MOST_NAMESAKES = 20
_PART_END = re.compile(r"[:?!] | [-–—]+ ")
_SUBTITLE = re.compile(r"[:?!.] | [-–—] ")
_DISTINCTIVE_LETTERS = 24  # two works seldom hit upon the same title if it is this long
_START = 12
_END = 20
# Where more titles than this share their first or last letters, those tell nothing.
_MOST_WITH_END = 12
_RAREST_TERMS = 3
# A word in more titles than this is too common to find a work by.
_MOST_WITH_TERM = 40

_T = TypeVar("_T")


class WorkIndex(Generic[_T]):
    """Works of any kind by their keys and titles. A look-up takes the same time at any size.

    Titles are given and found as their `letters_of`.
    """

    def __init__(self) -> None:
        self._by_key: dict[str, list[_T]] = defaultdict(list)
        self._by_letters: dict[str, list[tuple[_T, str]]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        self._by_end: dict[str, list[str]] = defaultdict(list)
        self._by_term: dict[str, list[str]] = defaultdict(list)

    def add(self, work: _T, titles: Iterable[str], keys: Iterable[str] = ()) -> None:
        for key in keys:
            self._by_key[key].append(work)
        spellings: dict[str, str] = {}
        for title in titles:
            spellings.setdefault(letters_of(title), title)
        spellings.pop("", None)
        for letters, title in spellings.items():
            if letters not in self._by_letters:
                self._lengths[letters[:_START]].add(len(letters))
                for end in _ends_of(title, letters):
                    self._by_end[end].append(letters)
                for term in set(terms_of(title)):
                    self._by_term[term].append(letters)
            self._by_letters[letters].append((work, title))

    def with_key(self, key: str) -> Sequence[_T]:
        return self._by_key.get(key, ())

    def with_title(self, letters: str) -> Sequence[tuple[_T, str]]:
        """The works with this title, each with its own spelling of it."""
        return self._by_letters.get(letters, ())

    def titles_at(self, letters: str, start: int) -> Iterator[str]:
        """The known titles that begin at this place in a text, the longest first."""
        for length in sorted(self._lengths.get(letters[start : start + _START], ()), reverse=True):
            if (title := letters[start : start + length]) in self._by_letters:
                yield title

    def titles_near(self, title: str) -> list[str]:
        """The known titles that start or end alike, or share the main title or a rare word."""
        letters = letters_of(title)
        ends = (self._by_end.get(end, ()) for end in _ends_of(title, letters))
        terms = sorted(filter(None, map(self._by_term.get, terms_of(title))), key=len)
        near = {letters} if letters in self._by_letters else set()
        near.update(*(some for some in ends if len(some) <= _MOST_WITH_END))
        near.update(*(some for some in terms[:_RAREST_TERMS] if len(some) <= _MOST_WITH_TERM))
        return sorted(near)


def letters_of(text: str) -> str:
    """The text without case, accents, spaces and punctuation, so hyphenation does not matter."""
    return "".join(fold_words(text))


def is_distinctive(letters: str) -> bool:
    return len(letters.encode()) >= _DISTINCTIVE_LETTERS


def _ends_of(title: str, letters: str) -> set[str]:
    head = letters_of(title[: mark.start()]) if (mark := _SUBTITLE.search(title)) else letters
    return {letters[:_END], letters[-_END:], head} - {""}


class _Shape(NamedTuple):
    letters: str
    terms: frozenset[str]
    head: str
    subtitle: str


def terms_of(text: str) -> list[str]:
    """The words that carry meaning, without their plural ending."""
    words = fold_words(text)
    return [singular(word, only_s=True) for word in words if word not in STOP_WORDS] or words


def closeness(wanted: str, found: str) -> float:
    """From 0 to 1, and 1 only for equal titles."""
    first, second = _shape(wanted), _shape(found)
    if not first.letters or not second.letters:
        return 0.0
    if first.letters == second.letters:
        return 1.0
    shared = len(first.terms & second.terms)
    same_part = (
        first.head == second.head
        or first.subtitle == second.subtitle
        or (shared >= 4 and shared == min(len(first.terms), len(second.terms)))
    )
    overlap = 2 * shared / (len(first.terms) + len(second.terms))
    spelling = fuzz.ratio(first.letters, second.letters, score_cutoff=80) / 100
    score = max(overlap, spelling)
    return min(0.99, max(score, _SAME_PART + score / 10) if same_part else score)


def shortlist(title: str, entries: Iterable[RegistryEntry]) -> tuple[RegistryEntry, ...]:
    """The few entries most like the title, the best first, whatever order they came in."""
    scored = [(closeness(title, entry.title), entry) for entry in set(entries)]
    scored.sort(key=lambda pair: (-pair[0], entry_order(pair[1])))
    kept = worth_keeping([score for score, _ in scored])
    return tuple(entry for _, entry in scored[:kept])


def worth_keeping(falling_scores: list[float]) -> int:
    """How many of the best to keep. Beside an equal title, only close ones matter."""
    equal = falling_scores.count(1.0)
    floor = _CLOSE if equal else _PLAUSIBLE
    plausible = sum(score >= floor for score in falling_scores)
    # Many papers open with one name, and only the matcher can tell which of them is meant.
    namesakes = equal or sum(score >= _SAME_PART for score in falling_scores)
    return max(min(namesakes, _MOST_NAMESAKES), min(plausible, _MOST_CANDIDATES))


def entry_order(entry: RegistryEntry) -> tuple[str, str, str, str]:
    return entry.arxiv_id, entry.doi, entry.source, entry.title


@lru_cache(maxsize=4096)
def _shape(title: str) -> _Shape:
    text = clean_title(title)
    parts = [letters_of(part) for part in _PART_END.split(text, maxsplit=1)]
    letters = "".join(parts)
    return _Shape(letters, frozenset(terms_of(text)), parts[0] or letters, parts[-1] or letters)


# --------------------------------------------------------------------------------------------------
# Citations that could not be taken apart for sure.
#
# Their title may be cut short or be someone's name, so it must not join them to any work. A title
# that is known for sure, and stands whole in such a citation, settles how to read it.


def known_title_in(text: str, guess: Title, known: Container[str]) -> str:
    """The longest known title in a citation, or nothing. `known` holds their `letters_of`.

    A short one must be the `guess` or hold it, as it could also be a journal's name.
    """
    guessed = letters_of(guess.text)
    found = [guess.text] if guessed in known and not guess.generic else []
    for title in possible_titles(text):
        letters = letters_of(title)
        if letters in known and not starts_with_venue(title):
            holds_guess = bool(guessed) and guessed in letters and not guess.generic
            found += [title] * (holds_guess or is_distinctive(letters))
    return max(found, key=len, default="")
