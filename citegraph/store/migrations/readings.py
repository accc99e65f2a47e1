"""All that a reader of references may have taken for the title or the first author's surname.

A title is some stretch of the written text between two marks, so this depends on no parser.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

from citegraph.text.folding import fold_words, mend_look_alikes
from citegraph.text.markup import plain_text

# A colon inside a title is no mark, or a title would pass for every other with its opening name.
_MARK = re.compile(
    r"""[,;()\[\]"“”‘|•?!]+|\.(?![0-9])|(?<![^\W_])['’]|['’](?![^\W_])"""
    r"|(?<=al\.['’]s) | [-–—/]+ |—|(?:(?<=[0-9]{4})|(?<=\bal)|(?<=[A-Z]{2})):? "
    r"|:? (?=[0-9]{4}\b|by |[Ii]n:? [A-Z]{2}|(?:[a-z]{2,3} ){0,2}\S+ et\.? al\b)"
)
_ID_OR_LINK = re.compile(
    r"(?i)(?<![\w/])(?:(?:arxiv preprint,? |corr,? )?(?:arxiv[: ]{1,2}|abs/)\S*[0-9]{4}\S*"
    r"(?: \[[\w.-]+\])?|(?:doi:? ?)?10\.[0-9]{4,9}/\S+|https?://\S+|www\.\S+"
    r"|[0-9]{2}[01][0-9]\.[0-9]{4,5}(?:v[0-9]+)?)"
)
# Between these many marks at either end of a long citation there are only more authors.
_FIRST_MARKS, _LAST_MARKS = 14, 24
_NAME_WORDS = 6
_LONGEST_BYLINE = 16  # words


class Reading(NamedTuple):
    before: str
    title: str
    after: str


def readings_of(written: str) -> Iterator[Reading]:
    plain = plain_text(written)
    for text in dict.fromkeys((plain, _ID_OR_LINK.sub(", ", plain), mend_look_alikes(plain))):
        marks = [mark.span() for mark in _MARK.finditer(text)]
        del marks[_FIRST_MARKS:-_LAST_MARKS]
        for (_, start), (end, _) in combinations([(0, 0), *marks, (len(text), 0)], 2):
            if title := text[start:end].strip():
                yield Reading(text[:start], title, text[end:])


def surnames_in_byline(byline: str) -> set[str]:
    return _runs(fold_words(plain_text(byline))[:_LONGEST_BYLINE])


def surnames_in_notes(reading: Reading) -> set[str]:
    """The names that may stand beside a title. The empty one is for a reader that saw none."""
    return {"", *_names_at_ends(reading.before), *_names_at_ends(reading.after)}


@lru_cache(maxsize=128)
def _names_at_ends(notes: str) -> set[str]:
    words = fold_words(notes)
    return {*_runs(words[:_NAME_WORDS]), *words[-_NAME_WORDS:]}


def _runs(words: Sequence[str]) -> set[str]:
    """Each word, and the first words joined, as an organisation's name is."""
    return {*words, *accumulate(words)}
