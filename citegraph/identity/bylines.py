"""Which of a work's lists of authors to show, and which spelling of its title and names.

Nothing here takes part in matching or in keys.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from citegraph.model.identity import AuthorsFrom
from citegraph.text.names import parse_author

_SMALL_WORDS = "An|And|As|At|By|For|From|In|Into|Of|On|Or|The|To|Via|With"
# Between two words, so not after a colon.
_SMALL_WORD_RAISED = re.compile(rf"(?<=[\w,] )(?:{_SMALL_WORDS})(?= \w)")
_TAKES_A_LETTER = ("Appendix", "Class", "Group", "Hepatitis", "Part", "Plan", "Type", "Vitamin")
_ARTICLE_RAISED = re.compile(rf"\b(?!(?:{'|'.join(_TAKES_A_LETTER)}) )(\w+) A(?= [A-Z])")
_LOWER_START = re.compile(r"(?:^| )[a-z]")
_INNER_CAPITAL = re.compile(r"[A-Za-z][A-Z]")
_CAPITAL_IN_SURNAME = re.compile(r"(?:[a-z]-?|[A-Z]['’])[A-Z][a-z]\S*$")
_FLAT_MC = re.compile(r"(?<= Mc)[a-z](?=[a-z]{2,}$)")


class AuthorList(NamedTuple):
    """`is_cut` says that the work is known to have more authors than these."""

    names: tuple[str, ...]
    source: AuthorsFrom | None
    is_cut: bool = False


def fullest_list(best: AuthorList, others: Iterable[AuthorList]) -> AuthorList:
    """The most trusted list, continued by the longest other that starts with the same people.

    A registry's list is continued only if it is cut, since a citer may invent a co-author.
    """
    if best.source is AuthorsFrom.REGISTRY and not best.is_cut:
        return best
    size = len(best.names)
    fuller = [own for own in others if (len(own.names), own.is_cut) > (size, best.is_cut)]
    if not fuller:
        return best
    surnames, trust = _surnames(best.names), [*AuthorsFrom, None]
    # "Lin", "Stephanie" is one name torn in two, and continues no list.
    agreeing = [
        own
        for own in fuller
        if _surnames(own.names[:size]) == surnames
        and (" " not in best.names[0] or all(" " in name for name in own.names[size:]))
    ]
    if not agreeing:
        return best
    longest = min(
        agreeing,
        key=lambda own: (-len(own.names), not own.is_cut, trust.index(own.source), own.names),
    )
    source = longest.source if len(longest.names) > size else best.source
    return AuthorList(best.names + longest.names[size:], source, longest.is_cut)


def _surnames(names: Sequence[str]) -> list[str]:
    return [author.surname if (author := parse_author(name)) else name for name in names]


def surname_spellings(names: Iterable[str]) -> dict[str, str]:
    """Surnames such as "McCandlish" and "El-Showk", by the whole name in lower case."""
    marked = sorted(filter(_CAPITAL_IN_SURNAME.search, set(names)))
    return {name.lower(): name.rpartition(" ")[2] for name in marked}


def names_as_written(names: tuple[str, ...], spellings: Mapping[str, str]) -> tuple[str, ...]:
    """Some catalogues make "Mccandlish" of "McCandlish"."""
    mended = []
    for name in names:
        if surname := spellings.get(name.lower()):
            given, space, own = name.rpartition(" ")
            mended.append(given + space + surname if own == own.capitalize() else name)
        else:
            mended.append(_FLAT_MC.sub(lambda c: c[0].upper(), name) if " Mc" in name else name)
    return tuple(mended)


def title_as_written(title: str, spellings: Iterable[str]) -> str:
    """Some catalogues make "Webgpt: Answers With Sources" of "WebGPT: Answers with Sources".

    `spellings` are the citers' titles with the same letters, the best first.
    """
    if _LOWER_START.search(title):
        # In a title that is cased as a sentence, a bibliography's style may have flattened a name.
        is_sentence = not re.search(r"\w [A-Z]", title) and not _has_inner_capital(title)
        return next(filter(_has_inner_capital, spellings), title) if is_sentence else title
    lowered = _SMALL_WORD_RAISED.sub(lambda word: word[0].lower(), title)
    if lowered != title:
        lowered = _ARTICLE_RAISED.sub(r"\1 a", lowered)
    elif _has_inner_capital(title):
        return title
    gains_a_name = not _has_inner_capital(title)
    alike = (
        own
        for own in spellings
        if own.lower() == title.lower() or (gains_a_name and _has_inner_capital(own))
    )
    return max((lowered, *(own for own in alike if own != title)), key=_care)


def _has_inner_capital(title: str) -> bool:
    return bool(_INNER_CAPITAL.search(title)) and not title.isupper()


def _care(title: str) -> tuple[bool, bool, bool, int]:
    """Greater for the spelling that has lost less of what the authors typed."""
    plain = not (_SMALL_WORD_RAISED.search(title) or _ARTICLE_RAISED.search(title))
    return not title.isupper(), _has_inner_capital(title), plain, sum(map(str.isupper, title))
