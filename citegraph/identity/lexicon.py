"""The fixed word lists, and the one spelling in which words are compared."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from citegraph.text.stems import american, singular

_LISTS = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # a character stands for a word
_PIECE = re.compile(rf"\d+|\++|#|[{_UNSPACED}]|[^\d+#{_UNSPACED}]+")
_REWRITTEN = {
    "llm": "large language model", "lm": "language model", "vs": "versus", "centre": "center",
    "defence": "defense", "licence": "license", "offence": "offense", "artefact": "artifact",
    "judgement": "judgment", "grey": "gray", "fibre": "fiber", "ageing": "aging", "pt": "part",
    "tech": "technical", "vol": "volume",
    "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "zero": "0", "one": "1",
    "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8",
    "nine": "9", "ten": "10", "lms": "language model", "analyses": "analysis", "biases": "bias",
    "eleven": "11", "twelve": "12", "thirteen": "13", "fourteen": "14", "fifteen": "15",
    "sixteen": "16", "seventeen": "17", "eighteen": "18", "nineteen": "19", "twenty": "20",
    "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "seventy": "70", "eighty": "80",
    "ninety": "90", "hundred": "100", "thousand": "1000",
}  # fmt: skip


@lru_cache(maxsize=1 << 18)
def standard_words(word: str) -> tuple[str, ...]:
    """A folded word as singular, American words, with digits apart: `gpt4s` is `gpt 4 s`."""
    if word.isascii() and word.isalpha():
        return tuple(_standard(word).split())
    pieces = _PIECE.findall(word)
    if len(pieces) == 2 and pieces[0] == "v" and pieces[1].isdigit():
        del pieces[0]
    return tuple(standard for piece in pieces for standard in _standard(piece).split())


def _standard(word: str) -> str:
    if word not in _REWRITTEN:
        word = singular(word)
    return _REWRITTEN.get(word) or american(word)


def _words(name: str) -> frozenset[str]:
    return frozenset(word for listed in _LISTS[name].split() for word in standard_words(listed))


STOP = _words("stop")
GENRE = _words("genre")
COMMON = _words("common") | GENRE
KNOWN = STOP | COMMON
OPENING_WORDS = _words("opening_words")
# Adds nothing to "language model", and so is left out where words are counted.
LARGE = frozenset({"large"})
EDITION = _words("edition")
CONTRAST = _words("contrast")
PLACE = _words("place")
RESPONSE = _words("response")
NOTICE = _words("notice") | RESPONSE
DESCRIPTOR = _words("descriptor")
COINED_DESCRIPTOR = _words("coined_descriptor")
PRODUCT = _words("product")
RELATIONS: dict[str, str] = {word: line for line in _LISTS["relations"] for word in line.split()}
ORDINALS = tuple(_LISTS["ordinals"].split())
COMMON_SURNAMES = frozenset(_LISTS["common_surnames"].split())
NICKNAMES = tuple(frozenset(line.split()) for line in _LISTS["nicknames"])
ORGANISATIONS = tuple(frozenset(line.split()) for line in _LISTS["organisations"])
PREPRINT_PREFIXES = tuple(_LISTS["preprint_prefixes"].split())
