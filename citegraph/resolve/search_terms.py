"""Titles as search terms. Only letters and digits get through, so a title is never syntax."""

import re
import unicodedata

from citegraph.identity import STOP_WORDS
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words
from citegraph.text.names import first_surname

_SHORT_TITLE = 4
_LONGEST_PHRASE = 250  # bytes; three times as many in a URL at worst
_TELLING_WORDS = 6
_LONGEST_NAME = 200
_APOSTROPHES = str.maketrans("’‘ʼ′`", "'''''")
_INNER_MARK = re.compile(r"(?<=[^\W\d])['.](?=[^\W\d])|(?<=\d)['.,](?=\d)|(\W)")


def phrase(title: str) -> str:
    """The words as the registries' tokenisers see them.

    >>> phrase('Don’t Stop: "GPT-3.5" OR (Naïve) Models?')
    "don't stop gpt 3.5 or naïve models"
    """
    text = unicodedata.normalize("NFC", title.lower()).translate(_APOSTROPHES)
    words = " ".join(_INNER_MARK.sub(_keep_or_space, text).split())
    cut = words.encode()[:_LONGEST_PHRASE].decode(errors="ignore")
    return words if cut == words else cut.rpartition(" ")[0] or cut


def is_short(title: str) -> bool:
    """So many titles contain a short phrase that it would crowd the others off the page."""
    return len(phrase(title).split()) < _SHORT_TITLE


def telling_words(title: str) -> list[str]:
    """The longest words after any "Name:", which outlast small changes. Empty if too few."""
    for part in (title.partition(": ")[2], title):
        words = list(dict.fromkeys(w for w in phrase(part).split() if w not in STOP_WORDS))
        if len(words) > _SHORT_TITLE:
            longest = sorted(words, key=len, reverse=True)[:_TELLING_WORDS]
            return [word for word in words if word in longest]
    return []


def surname_term(description: Description) -> str:
    """The word of the first author's name that holds the surname, with its accents and hyphens."""
    surname = first_surname(description.authors)
    if not surname:
        return ""
    words = description.authors[0][:_LONGEST_NAME].replace(",", " ").split()
    holding = [word for word in words if surname in fold_words(word)]
    # No one word holds an organisation's whole name, so its last full word stands for it.
    holding = holding or [word for word in words if len(word) > 2 and "." not in word]
    return phrase(holding[-1]) if holding else ""


def _keep_or_space(mark: re.Match[str]) -> str:
    part_of_word = not mark[1] or unicodedata.category(mark[1]).startswith("M")
    return mark.group() if part_of_word else " "
