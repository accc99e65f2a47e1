"""Titles as search terms. Only letters and digits get through, so a title is never syntax."""

import re
import unicodedata

from citegraph.identity import STOP_WORDS
from citegraph.model.scans import Description

_SHORT_TITLE = 4
_LONGEST_PHRASE = 250  # bytes; three times as many in a URL at worst
_TELLING_WORDS = 6
_APOSTROPHES = str.maketrans("’‘ʼ′`", "'''''")
_INNER_MARK = re.compile(r"(?<=[^\W\d])['.](?=[^\W\d])|(?<=\d)['.,](?=\d)|(\W)")
_NAME_ENDING = re.compile(r",? (?:et\.? al|and others|jr|sr|ii|iii)\b.*|\(.*", re.IGNORECASE)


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
    """The first author's family name, in "Ada Lovelace", "Lovelace, A." or "Lovelace AA"."""
    name = _NAME_ENDING.sub("", description.authors[0][:200]) if description.authors else ""
    words = [word for word in name.partition(",")[0].split() if not _is_initials(word)]
    return phrase(words[-1]) if words else ""


def _is_initials(word: str) -> bool:
    return word.isupper() and (len(word) <= 2 or "." in word)


def _keep_or_space(mark: re.Match[str]) -> str:
    part_of_word = not mark[1] or unicodedata.category(mark[1]).startswith("M")
    return mark.group() if part_of_word else " "
