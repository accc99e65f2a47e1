"""The format of the `title:` key of a work without an id.

Users store these keys, so nothing here may change. What is read as a reference's title or surname
may change freely, since `store/migrations` finds the work of a key from any earlier reading.
"""

import hashlib
import re
from typing import NamedTuple

from citegraph.model.identity import PAPER, Place
from citegraph.model.scans import Description, Scan
from citegraph.text.folding import fold_words

TITLE = "title:"

_KEY = re.compile(r"title:[0-9a-f]{16}")
_DIGIT = re.compile(r"\d")
_NUMBER_NOISE = re.compile(r"(?<=\d)(?:\.0(?![\d.])|, ?(?=\d{3}\b))")
_DIGIT_GAP = re.compile(r"(?<=\d) (?=\d)")


class KeyDetails(NamedTuple):
    """What tells apart two works with one title and first author."""

    label: str
    authors: tuple[str, ...]
    years: list[int]
    venue: str
    ids: tuple[str, ...]


def is_title_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


def hashed(text: str) -> str:
    return TITLE + hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def letters_in_key(title: str) -> str:
    if not _DIGIT.search(title):
        return "".join(fold_words(title)) or title
    words = " ".join(fold_words(_NUMBER_NOISE.sub("", title)))
    return _DIGIT_GAP.sub(".", words).replace(" ", "") or title


def by_title(letters: str, surname: str) -> str:
    return f"{letters}|{surname}"


def by_label(text: str, label: str) -> str:
    """For a short title. Like the next three, it lengthens the text that is hashed."""
    return f"{text}|{label.casefold()}"


def by_context(text: str, years: list[int], context: str, ids: tuple[str, ...]) -> str:
    """For a generic title, such as "Editorial"."""
    return f"{text}|{years}|{context}|{ids}"


def by_details(text: str, details: KeyDetails) -> str:
    return f"{text}|{tuple(details)}"


def by_place(text: str, place: Place) -> str:
    return f"{text}|{place.scan}|{place.position}"


def context_of(cited: Description, citer: str | None) -> str:
    """What tells generic titles apart: the authors and link, and the `citer` if nobody is named."""
    unsigned = [] if citer is None else [citer.casefold(), cited.arxiv_id, cited.doi]
    return "|".join([*cited.authors, cited.url, *unsigned])


def citer_in_key(scan: Scan, position: int) -> str:
    return scan.file.rpartition("/")[0] if position == PAPER else scan.paper.title
