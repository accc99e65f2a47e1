"""The answer that a cell begins with, and the rest of the cell as its justification."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from citegraph.model.scans import PARTIAL, Credit
from citegraph.reading.scans.values import PARTIAL_ANSWER, PARTIAL_WORDS
from citegraph.text.cleaning import clean
from citegraph.text.folding import fold


class Meaning(Enum):
    PASS = auto()
    PARTIAL = auto()
    FAIL = auto()
    NOT_APPLICABLE = auto()
    UNANSWERED = auto()


CREDITS: Mapping[Meaning, Credit | None] = {
    Meaning.PASS: True,
    Meaning.PARTIAL: PARTIAL,
    Meaning.FAIL: False,
    Meaning.NOT_APPLICABLE: None,
}
Words = Mapping[str, Meaning]


def _words(meaning: Meaning, listed: str) -> dict[str, Meaning]:
    return dict.fromkeys(listed.split("|"), meaning)


YES = _words(Meaning.PASS, "yes|y|true|1|✓|✔|✅|☑|wahr|vrai|verdadero|ja|oui|sí")
NO = _words(Meaning.FAIL, "no|n|false|0|✗|✘|❌|falsch|faux|falso|nein|non")
IN_PART = dict.fromkeys((*PARTIAL_WORDS, "0.5", "½"), Meaning.PARTIAL)
NO_ANSWER = {
    **_words(Meaning.NOT_APPLICABLE, "n/a|na|n.a|#n/a|not applicable|does not apply"),
    **_words(
        Meaning.UNANSWERED,
        "no response|no information|no answer|no info|no data|ni|not answered|not assessed"
        "|not rated|unanswered|unknown|todo|tbd|null|nan|-|--|–|—",
    ),
}
PASS_OR_FAIL = {
    **_words(Meaning.PASS, "pass|passed"),
    **_words(Meaning.FAIL, "fail|failed"),
    **IN_PART,
    **NO_ANSWER,
}
USUAL = YES | NO | PASS_OR_FAIL
_RISKS = {
    **_words(Meaning.PASS, "low"),
    **_words(Meaning.PARTIAL, "moderate|unclear"),
    **_words(Meaning.FAIL, "high|very high|serious|critical"),
}
NAMED_RISKS = {
    f"{level} {risk}": meaning
    for level, meaning in _RISKS.items()
    for risk in ("risk", "risk of bias")
}
RISKS = _RISKS | NAMED_RISKS | IN_PART | NO_ANSWER

_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+][0-9]{1,2})?")
_MARKS = str.maketrans({"’": "'", "_": " ", "\ufe0f": None, "*": None, "½": "0.5"})
_BRACKETED = re.compile(r"\[([^][]+)\](.*)")
_END_OF_ANSWER = re.compile(r"(?:[,.:](?![0-9])|[;!(\[]| [-–—]|[–—]| (?=https?:))|$")
# These words cannot begin another phrase, as "no" does in "no problems".
_OPEN_ENDED = re.compile(
    r"(?i)(yes|partly|partially|n/a|not applicable|[✓✔✅✗✘❌]) (?!and no\b|or no\b|[/?&])(.*)"
)
_LONGEST_ANSWER = 200
_SHARE_OF_A_SCALE = 0.1


class Reading(NamedTuple):
    """`written` is the answer in the cell's own words."""

    meaning: Meaning
    written: str
    rest: str = ""


def as_word(text: str) -> str:
    """One spelling for "Yes." and "YES", and for 1, 1.0 and "1,0"."""
    word = " ".join(fold(text.translate(_MARKS), keep_accents=True).split()).rstrip(".").strip('"')
    return f"{float(word.replace(',', '.')):g}" if _NUMBER.fullmatch(word) else word


def read_cell(cell: str, words: Words) -> Reading | None:
    """None if the cell does not begin with one of the words."""
    # A line break ends an answer, as a full stop does.
    text, first_line = clean(cell), clean(cell.partition("\n")[0])
    if not text:
        return Reading(Meaning.UNANSWERED, "")
    cuts = [end.start() for end in _END_OF_ANSWER.finditer(text[:_LONGEST_ANSWER])]
    cuts = sorted({*cuts, len(first_line)}, reverse=True)
    parts = [(text, ""), *((text[:cut], text[cut:]) for cut in cuts)]
    parts += [(m[1], m[2]) for m in (_BRACKETED.match(text), _OPEN_ENDED.match(text)) if m]
    for written, rest in parts:
        if meaning := words.get(as_word(written)):
            rest = rest.lstrip(" ,.;:!-–—").rstrip()
            if as_word(written) == "yes" and PARTIAL_ANSWER.fullmatch(as_word(text).rstrip(")")):
                meaning = words.get("partly", meaning)  # "Yes, partly"
            return Reading(meaning, written.strip(" ."), rest)
    return None


def own_words(listed: Mapping[Meaning, Iterable[str]]) -> dict[str, Meaning]:
    """The words of a question whose values the user gave. "no" also stands for "N" and "false"."""
    given = {as_word(clean(value)): meaning for meaning, own in listed.items() for value in own}
    words = dict(NO_ANSWER)
    for usual in (YES, NO):
        alike = [word for word in usual if not word.isdigit()]
        if len(meanings := {given[word] for word in alike if word in given}) == 1:
            words |= dict.fromkeys(alike, meanings.pop()) | IN_PART
    return words | given


def usual_words(values: Mapping[str, int]) -> Words:
    """The words for a column with these values, each with its count.

    Among 2s and 3s a 1 is a score and no yes. "Low" passes only where it is plainly a risk.
    """
    numbers = [(as_word(cell), n) for cell, n in values.items() if _NUMBER.fullmatch(cell)]
    scores = sum(n for number, n in numbers if number not in USUAL)
    if scores and scores >= _SHARE_OF_A_SCALE * sum(n for _, n in numbers):
        return {word: meaning for word, meaning in USUAL.items() if not _NUMBER.fullmatch(word)}
    return USUAL | NAMED_RISKS


def share_read(values: Mapping[str, int], words: Words) -> float:
    """Of the cells that give any answer, the share that the words can read."""
    read = [(read_cell(cell, words), n) for cell, n in values.items()]
    given = [(one, n) for one, n in read if not (one and as_word(one.written) in NO_ANSWER)]
    return sum(n for one, n in given if one) / max(1, sum(n for _, n in given))
