"""The notation of a term, such as `reward hack*|gaming` or `attack* + $ai`."""

import re
from collections.abc import Iterable
from itertools import product
from math import prod

from citegraph.appraisal.topics.words import fold

_CHOICES = re.compile(r"(?:[^\W_]|[*|])+")
_PATTERN = re.compile(r"[^*]+|\*?[^*]{2,}\*?")
_AND = re.compile(r"(?<!\+)\+(?!\+)")  # not the signs of C++
_MAX_SPELLINGS = 10_000


def split_terms(written: Iterable[str]) -> list[str]:
    """Commas, semicolons and line breaks separate terms within an entry."""
    text = ",".join(written)
    return [term for piece in re.split(r"[,;\n]", text) if (term := piece.strip())]


def split_parts(term: str) -> list[str]:
    """The phrases and `$lists` that must all occur."""
    return [part.strip() for part in _AND.split(term)]


def spell_out(phrase: str) -> list[tuple[str, ...]]:
    """Every sequence of word patterns that a phrase allows. Raises `ValueError` for a bad one."""
    text = re.sub(r"\s*\|\s*", "|", fold(phrase)) if "|" in phrase else fold(phrase)
    words = [word.split("|") for word in _CHOICES.findall(text)]
    if not words or not all(map(all, words)):
        raise ValueError("a word is missing")
    if "$" in text:
        raise ValueError("a $list stands alone, or is joined to the rest with ' + '")
    if "*" in text and not all(_PATTERN.fullmatch(one) for word in words for one in word):
        raise ValueError("a * stands at the start or the end of two or more letters")
    if prod(map(len, words)) > _MAX_SPELLINGS:
        raise ValueError(f"its choices make more than {_MAX_SPELLINGS:,} phrases")
    return list(product(*words))
