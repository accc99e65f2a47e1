"""Whether a title, as it is worded, can be told from other titles by its words.

It cannot if it is a nickname, is in another language, or was never printed.
"""

import re
from collections.abc import Container

from citegraph.bibliographies.search import ids_of
from citegraph.identity import COMMON_WORDS, letters_of
from citegraph.model.bibliographies import ListEntry
from citegraph.text.citations import starts_with_venue
from citegraph.text.folding import fold_words

OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]{3}")
BYLINE = 40  # characters that hold an entry's first author

_ACCENTED = re.compile(r"[à-öø-\u024f\u1e00-\u1eff]")
_SAYS_TRANSLATED = re.compile(r"[(\[][Ii]n [A-Z][a-z]+(?:ese|an|sh|ch|ic|ek|ew|ai)\b")
_ENGLISH = frozenset(fold_words("the of and for with to from by on is are how what via using"))
_NOT_ENGLISH = frozenset(
    fold_words(
        "der die das und von zur zum fur mit ein eine einer im bei auf des du le les la et "
        "pour dans une sur de el los las del en para por con una y da dos em uma di della delle "
        "dei il nel van het een voor och og av ve bir dan untuk pada dla na"
    )
)
_ENGLISH_ENDING = re.compile(r"[a-z]{2}(?:ings?|ed|ly|ity|ies|tions?|ments?|ness|ics?|ive|al)$")
_PHRASE = re.compile(r"\b(?:[a-z][a-z-]+,? ){2}[a-z]{2}|\b(?:[A-Z][a-z-]{3,}:? ){4}")
_VOLUME_AND_PAGE = re.compile(r"[ ;][0-9]{1,4}(?: ?\([0-9]+\))?[,:] ?[A-Za-z]?[0-9]")
_PLAIN_WORDS = re.compile(r"[^\s.]+(?: (?![0-9]+(?:,|$))[^\s.]+)+")
# What stands in the place of a title in styles that print none.
_KIND_OF_WORK = re.compile(
    r"in [A-Zp]|(?i:ph\.? ?d|(?:(?:master|doctoral|diploma)\S* )?(?:thesis|dissertation)$"
    r"|unpublished|submitted|to (?:appear|be published)|(?:private|personal) comm|ibid|op\. cit)"
)
_UNDECODED = re.compile(r"\(cid:[0-9]+\)|[\ufffd\ue000-\uf8ff]{2}")
_COINED = re.compile(r"\w[A-Z]|[0-9]")
# Said of a work that is called by its name: "the HumanEval benchmark".
_DESCRIBING = _ENGLISH | {"a", "an", "in", "benchmark", "dataset", "model", "paper", "original"}
_FEWEST_BESIDE_A_NAME = 3  # words
_FEWEST_OF_A_LANGUAGE = 3
_SHORTEST_TITLE = 12  # letters


def is_nickname(title: str) -> bool:
    """A word or two, or a name such as "GPT-4" with a gloss, may stand for any work."""
    words = title.split()
    plain = [word for word in words if title.isupper() or not _COINED.search(word)]
    if len(plain) < len(words):
        telling = [word for word in fold_words(" ".join(plain)) if word not in _DESCRIBING]
        return len(telling) < _FEWEST_BESIDE_A_NAME
    return len(fold_words(title)) < 2 or len(letters_of(title)) < _SHORTEST_TITLE


def is_foreign(title: str) -> bool:
    """Whether a title shows signs of another language, so that a scan may translate it."""
    words = fold_words(title.replace("-", ""))
    signs = len(_NOT_ENGLISH.intersection(words)) + bool(_ACCENTED.search(title))
    return signs > len(_ENGLISH.intersection(words)) or bool(OTHER_SCRIPT.search(title))


def hides_title(entry: ListEntry, shared_words: Container[str]) -> bool:
    """Whether only its authors can tell an entry from a reference that has an English title.

    `shared_words` are those that several titles of its list have.
    """
    text, title = entry.text, entry.cited.title
    if OTHER_SCRIPT.search(text[:BYLINE]) or _SAYS_TRANSLATED.search(text):
        return True
    if _UNDECODED.search(text) or _prints_no_title(entry) or is_foreign(title):
        return True
    # Preprints and web pages have many short titles of rare words, and are nearly all in English.
    is_online = entry.cited.arxiv_id or entry.cited.url
    return not is_online and _shows_no_english(title, shared_words)


def _shows_no_english(title: str, shared_words: Container[str]) -> bool:
    """Many languages have neither accents nor small words, and any can be transliterated."""
    words = fold_words(title)
    if sum(map(str.isalpha, title.split())) < _FEWEST_OF_A_LANGUAGE:
        return False
    return not any(
        word in _ENGLISH
        or word in ("as", "at", "or")
        or (len(word) > 3 and (word in shared_words or word.removesuffix("s") in COMMON_WORDS))
        or _ENGLISH_ENDING.search(word)
        for word in words
    )


def _prints_no_title(entry: ListEntry) -> bool:
    """As in "A. Lee, Phys. Rev. Lett. 12, 345 (2020)", whose journal may pass for a title."""
    cited, title = entry.cited, entry.cited.title
    if _KIND_OF_WORK.match(title):
        return True
    if len(title.split()) > 5 or _PHRASE.search(entry.text):
        return False
    if not title and (ids_of(cited) or cited.venue or entry.text == cited.url):
        return True
    is_title = _PLAIN_WORDS.fullmatch(title) and not starts_with_venue(title)
    has_pages = bool(_VOLUME_AND_PAGE.search(entry.text.partition("http")[0]))
    return has_pages and bool(cited.year) and not (is_title and cited.venue)
