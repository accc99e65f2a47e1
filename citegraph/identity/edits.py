"""The places where two titles differ, and what kind of edit each is."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from citegraph.identity.lexicon import EDITION, KNOWN, ORDINALS, RELATIONS, STOP
from citegraph.identity.title_parts import Words

# Prefixes that are only a letter apart. Any greater change at a word's start needs no list.
_CLOSE_PREFIXES = (("pre", "pro"), ("anti", "ante"), ("micro", "macro"))
_LONGEST_PREFIX = 5
_SHORTEST_STEM = 3
_SHORTEST_ROOT = 5
_ENDING = (
    "s|e|ed|er|or|ing|y|ly|al|ic|ful|ness|ment|ant|ance|ent|ence|ency|able|ability|ous|ist|ism|ity"
    "|iz|ify|ifi|at|ion|ive|ure"
)
_ENDINGS = re.compile(rf"(?:{_ENDING}){{0,4}}")
_NUMBERED = frozenset(
    {"part", "type", "phase", "volume", "appendix", "study", "class"}
    | {"vitamin", "hepatitis", "influenza"}
)
_ORDINALS: dict[Words, Words] = {
    (word,): (str(number), "th" if number > 3 else word[-2:])
    for number, word in enumerate(ORDINALS, 1)
}
_MEMORABLE = 13  # words; the small words of longer titles are often misquoted
_SAFE_WORD = 5
_LONG_WORD = 10
_VOWELS = frozenset("aeiou")
# Letters that sound or look alike.
_CONFUSED = (
    *("aeiouy", "ckq", "cstz", "dt", "bpv", "fvw", "gj", "mn"),
    *("ceo", "fijlt", "bh", "nuv", "gq"),
)
_KEYS = {
    letter: (row, column)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}


class Cost(IntEnum):
    NONE = 0  # spacing, stop words, an abbreviation
    TYPO = 1
    SLIP = 2  # a typo, unless it is another word: "track" and "trace"
    WORDS = 3
    NUMBER = 4


class Edit(NamedTuple):
    """`old` became `new` (both without stop words) at word `start` of the first title."""

    cost: Cost
    start: int
    old: Words
    new: Words


def find_edits(first: Words, second: Words, names: frozenset[str] = frozenset()) -> list[Edit]:
    """The edits that matter. A change to one of `names` is never taken for a typo."""
    edits = []
    for start, old, new in _differences(first, second):
        numbered = start > 0 and first[start - 1] in _NUMBERED
        kept_old, kept_new = _meaningful(old, numbered), _meaningful(new, numbered)
        cost = _cost(old, new, kept_old, kept_new, names)
        if not cost and len(first) <= _MEMORABLE and _is_other_relation(old, new):
            cost = Cost.SLIP
        if cost:
            edits.append(Edit(cost, start, kept_old, kept_new))
    return edits


def is_numbering(words: Sequence[str]) -> bool:
    """Whether these words only number a work: "2", "Part B", "Turbo"."""
    return all(
        word.isdigit() or word in EDITION or (len(word) == 1 and word.isascii()) for word in words
    )


def _is_other_relation(old: Words, new: Words) -> bool:
    """Security *for* agents is not security *with* agents."""
    if len(old) != 1 or len(new) != 1 or old[0] not in RELATIONS or new[0] not in RELATIONS:
        return False
    lines = {RELATIONS[old[0]], RELATIONS[new[0]]}
    if RELATIONS["of"] in lines:  # citers often put "of" for "for" or "and"
        return RELATIONS["with"] in lines
    # They also mix up "with" and "from".
    return len(lines) > 1 and lines != {RELATIONS["with"], RELATIONS["from"]}


def changes_relation(first: Words, second: Words) -> bool:
    return any(_is_other_relation(old, new) for _, old, new in _differences(first, second))


def _differences(first: Words, second: Words) -> Iterator[tuple[int, Words, Words]]:
    # rapidfuzz compares words by their hashes, which vary between runs; small numbers do not.
    codes = {word: code for code, word in enumerate(first + second)}
    at_first = at_second = 0
    for block in Indel.editops(
        [codes[word] for word in first], [codes[word] for word in second]
    ).as_matching_blocks():
        if block.a > at_first or block.b > at_second:
            yield at_first, first[at_first : block.a], second[at_second : block.b]
        at_first, at_second = block.a + block.size, block.b + block.size


def _meaningful(words: Words, numbered: bool) -> Words:
    if numbered and words and len(words[0]) == 1:  # the "A" of "Part A" is no article
        return ("1" if words[0] == "i" else words[0], *_meaningful(words[1:], False))
    return tuple(word for word in words if word not in STOP)


def _cost(old: Words, new: Words, kept_old: Words, kept_new: Words, names: frozenset[str]) -> Cost:
    if _ORDINALS.get(old) == new or _ORDINALS.get(new) == old:
        return Cost.NONE
    if [w for w in kept_old if w.isdigit()] != [w for w in kept_new if w.isdigit()]:
        return Cost.NUMBER if is_numbering(kept_old + kept_new) else Cost.WORDS
    if "".join(old) == "".join(new) or "".join(kept_old) == "".join(kept_new):
        return Cost.NONE
    if _abbreviates(kept_old, kept_new) or _abbreviates(kept_new, kept_old):
        return Cost.NONE
    if _abbreviates(old, new) or _abbreviates(new, old):  # "CoT"
        return Cost.NONE
    if is_numbering(kept_old + kept_new) and not (old and new and max(map(len, old + new)) == 2):
        return Cost.NUMBER
    if not old or not new or (names.intersection(old) and names.intersection(new)):
        return Cost.WORDS
    if len(old) == len(new) > 1:
        by_word = max(_typo((a,), (b,)) for a, b in zip(old, new, strict=True))
        return min(by_word, _typo(old, new))
    return min(_typo(old, new), _typo(kept_old, kept_new))


def _abbreviates(short: Words, long: Words) -> bool:
    return len(short) == 1 < len(long) and short[0] == "".join(word[0] for word in long)


def _typo(old: Words, new: Words) -> Cost:
    short, long = sorted(("".join(old), "".join(new)), key=len)
    distance = min(OSA.distance(short, long), OSA.distance(short + "s", long))  # a lost plural
    known = KNOWN.issuperset(old) + KNOWN.issuperset(new)
    if distance > 2 or known == 2 or not short or not long.isalpha():
        return Cost.WORDS
    if _changes_prefix(short, long):
        return Cost.WORDS
    if distance > 1:
        is_slip = len(long) >= _LONG_WORD and not are_look_alikes(short, long)
        return Cost.SLIP if is_slip else Cost.WORDS
    if len(long) == 1 or long >= "\u3040":
        return Cost.WORDS
    if known:
        return Cost.TYPO if len(long) > 3 or STOP.intersection(old + new) else Cost.SLIP
    replaced = len(short) == len(long) and sorted(short) != sorted(long)
    if replaced and len(long) < _SAFE_WORD:
        return Cost.WORDS  # "Iran" and "Iraq"
    cost = _replaced_letter(short, long) if replaced else Cost.TYPO
    is_safe = len(long) >= _SAFE_WORD + replaced and short[0] == long[0]
    return cost if is_safe else max(cost, Cost.SLIP)


def _replaced_letter(first: str, second: str) -> Cost:
    """A letter that neither typing, spelling nor OCR explains makes another word: "dysphasia".

    Another vowel or last letter may do so too: "nitrite", "employee".
    """
    at = Prefix.similarity(first, second)
    ours, theirs = first[at : at + 1], second[at : at + 1]
    if at == len(first) - 1 or {ours, theirs} <= _VOWELS:
        return Cost.SLIP
    if ours not in _KEYS or theirs not in _KEYS:
        return Cost.TYPO
    if all(abs(a - b) <= 1 for a, b in zip(_KEYS[ours], _KEYS[theirs], strict=True)):
        return Cost.TYPO
    # Typists also strike a letter that is about to come, or has just been.
    nearby = first[max(at - 2, 0) : at] + first[at + 1 : at + 3]
    if ours in nearby or theirs in nearby:
        return Cost.SLIP
    return Cost.SLIP if any({ours, theirs} <= set(own) for own in _CONFUSED) else Cost.WORDS


def _changes_prefix(first: str, second: str) -> bool:
    """Whether two words differ only in a prefix, which in most languages can reverse a meaning.

    One wrong letter is a typo if the other word is an everyday one, as in "anguage".
    """
    stem = Postfix.similarity(first, second)
    ours, theirs = sorted((first[: len(first) - stem], second[: len(second) - stem]), key=len)
    if stem < _SHORTEST_STEM or len(theirs) > _LONGEST_PREFIX or sorted(ours) == sorted(theirs):
        return False
    if OSA.distance(ours, theirs) > 1:
        return True
    if not ours and first.startswith(theirs) and second.startswith(theirs):
        return False  # a doubled first letter
    if first in KNOWN or second in KNOWN:
        if (ours, theirs) == ("", "a"):
            return min(first, second, key=len) in KNOWN  # "acausal", but not "ttack"
    elif not ours or len(ours) == len(theirs) <= 2 or (len(theirs) <= 3 and not theirs.isascii()):
        return True
    return any(
        one.startswith(a) and other == b + one[len(a) :]
        for a, b in _CLOSE_PREFIXES
        for one, other in ((first, second), (second, first))
    )


def are_forms_of_one_word(first: str, second: str) -> bool:
    """As "diverse" and "diversified" are, and "India" and "Indiana" are not."""
    shared = Prefix.similarity(first, second)
    least = max(_SHORTEST_ROOT, min(len(first), len(second)) - 2)
    return shared >= least and any(
        _ENDINGS.fullmatch(first, end) and _ENDINGS.fullmatch(second, end)
        for end in range(shared, max(shared - 4, 2), -1)
    )


def are_look_alikes(first: str, second: str) -> bool:
    """Whether a prefix or more letters make another word, as in "illegal" and "JavaScript"."""
    short, long = sorted((first, second), key=len)
    if long.startswith(short):
        return len(short) > 2 and not _ENDINGS.fullmatch(long, len(short.removesuffix("e")))
    return Postfix.similarity(short, long) >= _SHORTEST_ROOT and _changes_prefix(short, long)
