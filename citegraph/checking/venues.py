"""Whether two names of a journal or conference can be the same one."""

import re

from citegraph.text.folding import fold_words

# Their names share so many words that only a list can tell them apart.
_WELL_KNOWN = {
    "neurips": r"neurips|nips|neural inf\w* process\w*",
    "icml": r"icml|int\w* conf\w* (?:on )?mach\w* learn\w*",
    "iclr": r"iclr|learn\w* represent\w*",
    "aistats": r"aistats|artificial intelligence and statistics",
    "aaai": r"aaai",
    "ijcai": r"ijcai|joint conf\w* on artificial intelligence",
    "acl": r"^(?:(?!naacl|eacl|aacl|emnlp).)*\bacl|annual meeting of the association for comp\w*",
    "emnlp": r"emnlp|empirical methods in natural",
    "naacl": r"naacl|(?:north american|americas) chapter",
    "eacl": r"eacl|european chapter",
    "cvpr": r"cvpr|comput\w* vis\w* (?:and )?pattern recog\w*",
    "iccv": r"iccv|int\w* conf\w* (?:on )?comput\w* vis\w*",
    "eccv": r"eccv|eur\w* conf\w* (?:on )?comput\w* vis\w*",
    "jmlr": r"jmlr|j\w* (?:of )?mach\w* learn\w* res\w*",
    "tmlr": r"tmlr|trans\w* (?:on )?mach\w* learn\w* res\w*",
}
# A series or a publisher stands for many venues, and a workshop's paper may appear elsewhere too.
_NO_ONE_VENUE = re.compile(
    r"\b(?:lecture notes|lncs|lnai|pmlr|proceedings of machine learning research|series|ceur"
    r"|communications in computer and information|springer|elsevier|wiley|curran|press|publish\w*"
    r"|university|workshops?|https?|www|github|zenodo)\b"
)
_FILLER = re.compile(
    "a|accepted|acm|adv|advances|and|annual|appear|appeared|as|at|conf|conference|for|ieee|in|int"
    "|international|is|issue|j|journal|main|meeting|no|of|on|page|pages|paper|pp|proc|proceedings"
    "|published|symp|symposium|the|to|track|trans|transactions|vol|volume"
)
_LONGEST_ACRONYM = 8


def are_different_venues(first: str, second: str) -> bool:
    """True only if both names say something, and neither could be short for the other.

    >>> are_different_venues("Proc. ICML", "International Conference on Learning Representations")
    True
    >>> are_different_venues("PNAS", "Proceedings of the National Academy of Sciences")
    False
    """
    ours, theirs = _words(first), _words(second)
    if any(_NO_ONE_VENUE.search(" ".join(words)) for words in (ours, theirs)):
        return False
    known = _well_known(ours), _well_known(theirs)
    if all(known):
        return known[0].isdisjoint(known[1])
    telling = [[word for word in words if not _FILLER.fullmatch(word)] for words in (ours, theirs)]
    if not all(telling) or "".join(ours).isascii() != "".join(theirs).isascii():
        return False
    if not any(known) and (_is_nickname(first, telling[0]) or _is_nickname(second, telling[1])):
        return False
    if any(_may_shorten(*sorted((a, b), key=len)) for a in telling[0] for b in telling[1]):
        return False
    return not (_may_be_acronym(telling[0], theirs) or _may_be_acronym(telling[1], ours))


def _words(venue: str) -> list[str]:
    words = fold_words(re.sub(r"\d+(?:st|nd|rd|th)?", " ", venue))
    return [word for word in words if word.isalpha()]


def _well_known(words: list[str]) -> set[str]:
    text = " ".join(words)
    return {name for name, forms in _WELL_KNOWN.items() if re.search(rf"\b(?:{forms})\b", text)}


def _is_nickname(venue: str, telling: list[str]) -> bool:
    """A lone acronym can be unlike the full name: OOPSLA's papers appear in PACMPL."""
    return len(telling) == 1 and telling[0].capitalize() not in venue


def _may_shorten(short: str, long: str) -> bool:
    """As "Natl" shortens "National"."""
    return len(short) > 1 and short[:2] == long[:2] and _is_spread_over(short, long)


def _may_be_acronym(words: list[str], name: list[str]) -> bool:
    """Acronyms are free: FAccT takes several letters of a word, and SIGKDD adds its own."""
    initials = "".join(word[0] for word in name)
    starts = "".join(word[:3] for word in name)
    return any(
        _is_spread_over(word[-3:], initials)
        or (word[0] in initials and _is_spread_over(word, starts))
        for word in words
        if 1 < len(word) <= _LONGEST_ACRONYM
    )


def _is_spread_over(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
