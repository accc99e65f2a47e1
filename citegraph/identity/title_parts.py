"""A title taken apart for comparison."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations

from citegraph.identity.lexicon import (
    COINED_DESCRIPTOR,
    COMMON,
    DESCRIPTOR,
    GENRE,
    ORDINALS,
    STOP,
    standard_words,
)
from citegraph.text.citations import ParsedReference, is_plain_title, parse_reference, short_name_in
from citegraph.text.folding import fold_words

Words = tuple[str, ...]

# A colon or the like, a dash between spaces, a bracket, or the end of a sentence. Each starts
# with one of a few characters, which lets the search skip the rest.
_BREAK = re.compile(
    r"[-–.(/:：;?!？|—](?:(?<=[:：;?!？|—])"
    r"|(?<= \()(?![^()]{0,99}\) [a-z])|(?<= [-–])[-–]* |(?<= /) |(?<=-)-"
    r"|(?<=\w\w[.-])(?<!vs\.) (?!and |or ))"
)
_NUMBER_NOISE = re.compile(r"(?<=\d)(?:\.0(?![\d.])|, ?(?=\d{3}\b))")
_INLINE_ACRONYM = re.compile(r" \((?![IVX]+\))[A-Z][A-Za-z]*[A-Z]s?\)")
_DIGIT_GAP = re.compile(r"(?<=\d) (?=\d)")
_DIGIT = re.compile(r"\d")
_CAPITAL = re.compile("[A-Z]")
_INNER_CAPITAL = re.compile(r"[A-Z](?<=[^\W\d].)")
_COINED = re.compile(r"\b[^\W\d]+[A-Z][^\W\d]*")
_COINED_MARK = re.compile(r"[A-Za-z][A-Z0-9]")
_SIGNS = str.maketrans(
    {"×": "x", "≠": " not ", "→": " to ", "∞": " infinity ", "≤": " leq ", "≥": " geq "}
)
_EDITION = re.compile(
    rf"(?ai)[ ,.:(\[–—-]+(?:([0-9]{{1,2}})(?:st|nd|rd|th|\.)?|({'|'.join(ORDINALS)}))"
    r"(?: revised)? ed(?:ition|n)?\.?[)\]]?$"
)
_EDITION_WORDS = frozenset({"ed", "edn", "edition"})
_TENS = re.compile(r"ty[-‐ ][OoTtFfSsEeNn][nwhoie]")
_TENS_AND_UNITS = re.compile(
    r"(?ai)\b((?:twen|thir|for|fif|six|seven|eigh|nine)ty)[-‐ ]"
    r"(one|two|three|four|five|six|seven|eight|nine)\b|\b(?:a|one) (hundred|thousand)\b"
)
_DESCRIBED_NAME = re.compile(r"(?:[Tt]he )?(\S+(?: [0-9.]{1,3})?) ([A-Za-z]+)")
SURVEY_WORDS = frozenset(
    {"assessment", "barometer", "landscape", "radar", "scorecard", "statistic", "survey", "trend"}
)
_RECURRING = SURVEY_WORDS | {
    "annual",
    "census",
    "index",
    "outlook",
    "report",
    "state",
    "top",
    "yearbook",
}
_YEARLY_TITLE = re.compile(
    r"\b(?:annual|yearbook|top 10|top 25)\b|^(?:the )?state of (?!the art)"
    r"|^(?!an? ).*(?<!technical)(?<!case)(?<! a)(?<! an) (?:report|index|outlook|census)$"
    r"|^(?!an? )(?!.* an? ).*\b(?:developer|user|community|global|industry|ecosystem)\b.* survey$"
)
_LONGEST_YEARLY = 8
_LONGEST_COMPARED = 1000  # letters
_NO_PARTS = ParsedReference("")
_LONGEST_NAME = 3
_MOST_BREAKS = 4
_STEM = 6
_SHORT = 3


class Title:
    """One spelling of a title.

    `letters` is equal for titles that differ only in case, accents, spacing and punctuation.
    `signature` is equal for titles that are compared alike in every way.
    `words` are in standard spelling, and a subtitle starts at each index in `breaks`. `terms`
    are the words that carry meaning. A title is `short` if two works could well hit upon it, and
    `generic` if it names only a kind of text, as "Editorial" and "Technical Report" do.

    `edition` is 0 if none is named. A title `is_plain` if it came with no note and needed no
    respelling. Where a title `may_recur`, its year may tell two works apart.
    """

    __slots__ = (
        "_coined",
        "_stems",
        "breaks",
        "cut_off",
        "edition",
        "generic",
        "is_plain",
        "label",
        "letters",
        "may_recur",
        "name",
        "short",
        "signature",
        "size",
        "terms",
        "text",
        "weight",
        "words",
    )  # fmt: skip

    def __init__(self, text: str, label: str = "") -> None:
        self.text, self.label, self.edition = text, label, 0
        text = _respell(text)
        self.letters, self.words, self.breaks = _take_apart(text)
        ends_so = not _EDITION_WORDS.isdisjoint(self.words[-1:])
        if ends_so and (edition := _EDITION.search(text, max(1, len(text) - 26))):
            self.edition = int(edition[1] or ORDINALS.index(edition[2].lower()) + 1)
            text = text[: edition.start()]
        if "(" in text or self.edition:
            _, self.words, self.breaks = _take_apart(_INLINE_ACRONYM.sub("", text))
        self.is_plain = text == self.text
        self.terms = terms = frozenset(self.words) - STOP
        self.size = len(terms) if text.isascii() else count_words(terms)
        self.short = self.size <= _SHORT
        self.generic = terms <= GENRE and not (self.words and len(self.words[-1]) == 1)
        self.may_recur = self.size <= _LONGEST_YEARLY and not terms.isdisjoint(_RECURRING)
        self.name = _name(self.words[: self.breaks[0]]) if self.breaks else ()
        self.cut_off = text.endswith(("...", "…"))
        self.signature = (self.letters or text, self.breaks, self.label, self.cut_off)
        self._coined: Words | None = None
        self._stems: dict[str, int] | None = None

    @property
    def has_inner_capital(self) -> bool:
        return bool(_INNER_CAPITAL.search(self.text)) and not self.text.isupper()

    @property
    def coined(self) -> Words:
        """The words that are written as model names are: with capitals inside."""
        if self._coined is None:
            marked = _COINED.findall(self.text) if self.has_inner_capital else []
            self._coined = tuple(word for found in marked for word in _take_apart(found)[1])
        return self._coined

    @property
    def short_name(self) -> str:
        return short_name_in(self.text)

    @property
    def is_too_long(self) -> bool:
        """A page of text is only tested for equality, as any finer comparison would be slow."""
        return len(self.letters) > _LONGEST_COMPARED

    @property
    def label_words(self) -> Words:
        return _take_apart(self.label)[1] if self.label else ()

    @property
    def is_yearly(self) -> bool:
        """Whether it reads like a report that comes out each year: "AI Index", "State of AI"."""
        if not self.may_recur or self.generic:
            return False
        return bool(_YEARLY_TITLE.search(" ".join(self.words)))

    @property
    def typing(self) -> tuple[bool, int, str]:
        """Greater for the better typed of two spellings. Capitals mark names, unless all are."""
        text = self.text
        return not (text.isupper() or text.islower()), len(_CAPITAL.findall(text)), text

    @property
    def stems(self) -> dict[str, int]:
        """The beginning of each term, with its weight. Their sum is then in `weight`."""
        if self._stems is None:
            self._stems = dict(map(_stem, self.words))
            self._stems.pop("", None)
            self.weight = sum(self._stems.values())
        return self._stems

    def spans(self) -> Iterator[tuple[int, int]]:
        """Where in `words` each run of neighbouring parts starts and ends."""
        return combinations((0, *self.breaks[:_MOST_BREAKS], len(self.words)), 2)


@lru_cache(maxsize=1 << 15)
def read_reference(written: str) -> tuple[Title, ParsedReference]:
    """The title in a reference, and its parts. Those of a plain title are all empty."""
    if is_plain_title(written):
        return Title(written), _NO_PARTS
    parsed = parse_reference(written)
    title = Title(parsed.title, parsed.label)
    title.is_plain = False
    return title, parsed


def read_title(written: str) -> Title:
    return read_reference(written)[0]


def overlap(first: Title, second: Title) -> float:
    """Dice's coefficient of the weighted word stems."""
    ours, theirs = first.stems, second.stems
    shared = 0
    for stem in ours.keys() & theirs.keys():
        shared += ours[stem] + theirs[stem]
    return shared / (first.weight + second.weight) if shared else 0.0


def weigh(words: Iterable[str]) -> int:
    """How much these words tell: a rare word 3, a common one 1, a stop word nothing."""
    return sum(_weight(word) for word in words if word not in STOP)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> tuple[str, int]:
    return ("", 0) if word in STOP else (word[:_STEM], _weight(word))


def _weight(term: str) -> int:
    return 1 if term in COMMON or len(term) == 1 else 3


def count_words(words: Iterable[str]) -> float:
    """A Chinese, Japanese or Korean character is half a word."""
    return sum(0.5 if len(word) == 1 and word >= "\u3040" else 1 for word in words)


def _respell(text: str) -> str:
    """Signs that carry meaning become letters, and "the HumanEval benchmark" its name."""
    if not text.isascii():
        text = text.translate(_SIGNS)
    if ("ty" in text and _TENS.search(text)) or "undred" in text or "housand" in text:
        text = _TENS_AND_UNITS.sub(_as_number, text)
    named = text.count(" ") < 4 and _DESCRIBED_NAME.fullmatch(text)
    if not named:
        return text
    name, kind = named[1], named[2].lower()
    describes = kind in DESCRIPTOR or (kind in COINED_DESCRIPTOR and _COINED_MARK.search(name))
    return name if describes and not COMMON.issuperset(_take_apart(name)[1]) else text


def _as_number(found: re.Match[str]) -> str:
    return str(sum(int(standard_words(word.lower())[0]) for word in found.groups() if word))


def _take_apart(text: str) -> tuple[str, Words, tuple[int, ...]]:
    has_digits = _DIGIT.search(text)
    if has_digits:
        text = _NUMBER_NOISE.sub("", text)
    folded = []
    words: list[str] = []
    ends = []
    for part in _BREAK.split(text):
        if part_words := fold_words(part):
            folded += part_words
            words += chain.from_iterable(map(standard_words, part_words))
            ends.append(len(words))
    if has_digits:  # "3.5" is not "35"
        folded = _DIGIT_GAP.sub(".", " ".join(folded)).split()
    return "".join(folded), tuple(words), tuple(ends[:-1])


def _name(head: Words) -> Words:
    """The "Name" of "Name: A title", unless it is long or made of everyday words."""
    terms = [word for word in head if word not in STOP and len(word) > 1 and word.isalpha()]
    return head if len(terms) <= _LONGEST_NAME and not COMMON.issuperset(terms) else ()
