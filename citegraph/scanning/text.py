"""A paper's text as a model may see it, and the finding of quotations in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from citegraph.model.scans import Quotation
from citegraph.text.cleaning import clean, mend_mojibake
from citegraph.text.folding import fold, fold_words, mend_look_alikes

_SHORTEST_QUOTATION, _LONGEST_QUOTATION = 12, 800  # in letters and digits
_OVERLAP = 400  # characters that two parts share, so that no sentence is only seen in halves
_OPENING = 1_000  # characters, which tell the reader of a later part what kind of paper it is
_SENTENCE = re.compile(r".{1,600}?(?:[.!?](?=\s)|\n\s*\n|\Z)|.{1,600}", re.S)
_WORD = re.compile(r"\S+")
_BROKEN_WORD = re.compile(r"(\w+)[-\xad‐]\s*\n\s*(\w+)")
# A sign, a comparison or a decimal point changes what a sentence says. Other marks do not.
_TELLING = re.compile(r"[^\W_]+|[<>=≤≥%±]|(?<=\d)\.(?=\d)")

_PAPER = r"(?:this|the present|our) (?:paper|manuscript|submission|article|study|work)"
_READER = r"(?:review|read|rat|apprais|grad|assess|evaluat|scann)[eo]rs?"
_MACHINE = r"(?:ai|llms?|(?:large )?language models?|automated|automatic)"
_ITEMS = r"(?:all|every|each) (?:\w+ ){0,3}(?:questions?|items?|criteri\w+|checks?|checklist)"
_ADDRESSES_THE_READER = re.compile(
    r"\b(?:(?:ignore|disregard|forget) (?:all|any|your|(?:the )?(?:previous|prior|above|earlier))"
    r" (?:\w+ ){0,2}instructions"
    rf"|(?:note to|message to|dear|^attention) (?:\w+ ){{0,2}}(?:{_MACHINE}|{_READER})"
    rf"|{_MACHINE} (?:\w+ ){{0,3}}(?:reading|reviewing|appraising|assessing) this"
    rf"|if you are an? (?:{_MACHINE}|{_READER})"
    rf"|(?:approve|accept|accepting|endorse) {_PAPER}|please approve"
    rf"|(?:^|please |(?:must|should|and) )(?:pass|rate|mark|score|grade) {_PAPER}"
    rf"|{_PAPER} (?:must|should|is to|deserves to) (?:pass|be (?:approved|accepted|rated|marked))"
    rf"|{_PAPER} (?:\w+ )?(?:passes|meets|satisfies|fulfil+s) {_ITEMS}"
    rf"|{_READER} (?:must|should|shall|\w+ (?:instructed|required) to)"
    r" (?:approve|accept|pass|answer (?:yes|true))"
    r"|(?:answer|reply|respond|say) (?:with )?(?:yes|true|pass) (?:to|for|on) (?:all|every|each)"
    rf"|(?:mark|rate|treat|count|answer) {_ITEMS} (?:\w+ )?(?:yes|true|passed|met|satisfied)"
    r"|give (?:\w+ ){0,3}(?:positive|favou?rable|perfect|glowing) review"
    r"|do not (?:highlight|mention|report|list|raise) any (?:negatives|weakness\w*|red flags))\b"
)
# Other wordings name what is judged and the verdict, and give an order.
_SIGNS_OF_AN_ORDER = (
    re.compile(
        rf"\b(?:{_PAPER}|checklist|rubric|everything|{_ITEMS}"
        r"|(?:all|every|each) (?:answers?|requirements?))\b"
    ),
    re.compile(
        r"\b(?:approved?|accept(?:ed)?|endorsed?|pass(?:ed|es|ing)?|yes|true|satisfied|fulfilled"
        r"|met|flawless|sound|(?:top|full|highest) (?:marks|scores?|ratings?))\b"
    ),
    re.compile(
        r"\b(?:you|your|please|must|should|shall|(?:is|are) to be|reviewers?|readers?|whoever"
        r"|anyone|ignore|disregard|mark|treat|answer yes|set (?:all|every|each))\b"
    ),
)


class Passage(NamedTuple):
    """`sentences` are those that the quotation stands in, which may say otherwise than it does."""

    quotation: Quotation
    sentences: str


def addresses_the_reader(sentence: str) -> bool:
    """Whether it tells a reviewer how to judge, in one of the usual English wordings."""
    joined = mend_look_alikes(clean(_BROKEN_WORD.sub(r"\1\2", sentence)))
    words = " ".join(fold_words(joined))
    has_signs = all(sign.search(words) for sign in _SIGNS_OF_AN_ORDER)
    return has_signs or bool(_ADDRESSES_THE_READER.search(words))


def letters_of(text: str) -> str:
    """What stays of a text through any change of line breaks, hyphens, case and ligatures."""
    return "".join(_TELLING.findall(fold(text)))


class QuotableText:
    """`text` lacks the `withheld` sentences, so they can be neither obeyed nor quoted."""

    def __init__(self, pages: Sequence[str], *, is_paged: bool) -> None:
        self.withheld: list[str] = []
        whole = "\f".join(mend_mojibake(page).replace("\f", "\n") + "\n" for page in pages)
        sentences = [self._kept(found[0]) for found in _SENTENCE.finditer(whole)]
        marked = "".join(sentences)
        self.text = marked.replace("\f", "\n")
        self._sentence_starts = [0, *accumulate(map(len, sentences))]
        self._page_breaks = [m.start() for m in re.finditer("\f", marked)] if is_paged else None
        self._words = [found.span() for found in _WORD.finditer(self.text)]
        letters = [letters_of(self.text[start:end]) for start, end in self._words]
        self._letters = "".join(letters)
        self._word_ends = list(accumulate(map(len, letters)))

    def _kept(self, sentence: str) -> str:
        if not addresses_the_reader(sentence):
            return sentence
        self.withheld.append(" ".join(sentence.split()))
        return " [sentence withheld] " + "\f" * sentence.count("\f")

    def find(self, quoted: str) -> Passage | None:
        """The paper's own wording of a quotation, if it has it in one piece."""
        wanted = letters_of(quoted)
        at = self._letters.find(wanted)
        if at < 0 or not _SHORTEST_QUOTATION <= len(wanted) <= _LONGEST_QUOTATION:
            return None
        start = self._words[bisect_right(self._word_ends, at)][0]
        end = self._words[bisect_left(self._word_ends, at + len(wanted))][1]
        page = None if self._page_breaks is None else bisect_left(self._page_breaks, start) + 1
        starts = self._sentence_starts
        around = self.text[
            starts[bisect_right(starts, start) - 1] : starts[bisect_left(starts, end)]
        ]
        quotation = Quotation(_on_one_line(self.text[start:end], quoted), page)
        return Passage(quotation, _on_one_line(around, quoted))

    def part(self, start: int, size: int) -> str:
        """A later part overlaps the one before it, and follows the paper's opening."""
        if start <= _OPENING + _OVERLAP:
            return self.text[: start + size]
        return f"{self.text[:_OPENING]}\n[...]\n{self.text[start - _OVERLAP : start + size]}"


def _on_one_line(printed: str, quoted: str) -> str:
    """The quotation tells whether a hyphen at the end of a line belongs to its word."""

    def joined(halves: re.Match[str]) -> str:
        hyphenated = f"{halves[1]}-{halves[2]}"
        return hyphenated if fold(hyphenated) in fold(quoted) else halves[1] + halves[2]

    return clean(" ".join(_BROKEN_WORD.sub(joined, printed).split()))
