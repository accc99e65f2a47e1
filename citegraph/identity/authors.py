"""How far two lists of authors agree."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from citegraph.identity.lexicon import COMMON_SURNAMES, NICKNAMES, ORGANISATIONS, STOP
from citegraph.text.names import PARTICLE, Author, is_company, parse_author

_MOST_AUTHORS = 12
_LONGEST_INITIALS = 8
# The letter that spells out an umlaut, as in "Mueller". A final "ue" is none: Xue is not Xu.
_UMLAUT = re.compile(r"(?<=[ao])e|(?<=a)a|(?<=u)e(?=.)")
_PARTICLES = re.compile(rf"(?=..){PARTICLE}{{1,2}}|ma?c")
_SPELT_ALIKE = str.maketrans("yjwck", "iivkk")
_NICKNAMES = {(one, other) for names in NICKNAMES for one in names for other in names}


class Agreement(IntEnum):
    CONFLICT = 0  # nobody in common
    UNKNOWN = 1  # a list is missing, or names an organisation where the other names people
    SOME = 2  # somebody in common
    ORGANISATION = 3  # one organisation, which publishes many look-alikes
    FIRST = 4  # the same first author
    TEAM = 5  # several in common, and most of the shorter list


@lru_cache(maxsize=1 << 14)
def leading_surnames(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset([author.surname for author in _parse_all(names[:3])])


@lru_cache(maxsize=1 << 16)
def compare_authors(first: tuple[str, ...], second: tuple[str, ...]) -> Agreement:
    """Lists may be cut short or reordered, so the shorter one is looked up in the longer."""
    if len(first) > len(second) or (len(first) == len(second) and first > second):
        first, second = second, first
    few = _parse_all(first[:_MOST_AUTHORS])
    many = few if first == second[: len(first)] else _parse_all(second)
    if not few or not many:
        return Agreement.UNKNOWN
    people = [author for author in few if not author.is_organisation]
    shared = 0
    for at, one in enumerate(people):
        in_place = at < len(many) and _same_person(one, many[at])
        shared += in_place or any(_same_person(one, other) for other in many)
    if shared >= 2 and shared >= 0.7 * len(people):
        return Agreement.TEAM
    if people and _same_person(few[0], many[0]):
        return Agreement.FIRST if shared * 2 >= len(people) else Agreement.SOME
    if shared:
        return Agreement.SOME
    return _compare_without_shared_person(few, many)


def same_lead(first: tuple[str, ...], second: tuple[str, ...], length: int) -> bool:
    """Whether both lists start with the same `length` people."""
    ours, theirs = _parse_all(first[:length]), _parse_all(second[:length])
    return len(ours) == len(theirs) == length and all(map(_same_person, ours, theirs))


def is_organisation(names: tuple[str, ...]) -> bool:
    """Whether a list opens with an organisation."""
    return any(author.is_organisation for author in _parse_all(names[:1]))


def names_people(names: tuple[str, ...]) -> bool:
    """Whether a list is surely of people. A lone word, such as "Europol", may be either."""
    return not is_organisation(names) and (len(names) > 1 or " " in names[0])


@lru_cache(maxsize=1 << 14)
def _parse_all(names: tuple[str, ...]) -> list[Author]:
    return [author for author in map(parse_author, names[:200]) if author]


def _compare_without_shared_person(few: list[Author], many: list[Author]) -> Agreement:
    ours, theirs = few[0], many[0]
    one_name = ours.surname in theirs.surname or theirs.surname in ours.surname
    if one_name and (ours.is_organisation or theirs.is_organisation):
        short = min(len(ours.surname), len(theirs.surname)) < 4
        return Agreement.UNKNOWN if short and ours != theirs else Agreement.ORGANISATION
    if (ours.is_organisation or theirs.is_organisation) and _is_other_name(ours, theirs):
        return Agreement.ORGANISATION
    if ours.is_organisation != theirs.is_organisation:
        return Agreement.UNKNOWN
    if ours.is_organisation and "team" in ours.given + theirs.given:  # "Gemini Team" is Google's
        return Agreement.UNKNOWN
    if ours.surname.isascii() != theirs.surname.isascii():  # perhaps a transliteration
        return Agreement.UNKNOWN
    return Agreement.CONFLICT


def _is_other_name(first: Author, second: Author) -> bool:
    """Whether one is the other's initials, as "NIST" is, or a known part of it."""
    for short, long in ((first, second), (second, first)):
        if long.is_organisation and _abbreviates(short.surname, long.given[:_MOST_AUTHORS]):
            return True
    return any(
        not names.isdisjoint(first.given) and not names.isdisjoint(second.given)
        for names in ORGANISATIONS
        if first.is_organisation and second.is_organisation
    )


def _abbreviates(short: str, words: tuple[str, ...]) -> bool:
    """Whether the letters are the initials of most of the words. "UK" and "AI" may stay whole."""
    if not 1 < len(short) <= _LONGEST_INITIALS or len(set(words) - STOP) < 2:
        return False
    starts = (re.escape(w if len(w) == 2 else "") + "|" + re.escape(w[0]) for w in words)
    most = len(short) >= len(set(words) - STOP) - 2
    return (
        most
        and short[0] == words[0][0]
        and bool(re.fullmatch("".join(f"(?:{s})?" for s in starts), short))
    )


def may_be_one_lead(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Whether two first authors that do not agree may still be one, written in another way."""
    found = _parse_all(first[:1]) + _parse_all(second[:1])
    if len(found) < 2:
        return False
    ours, theirs = found
    # An organisation goes by more names than any list could hold.
    if ours.is_organisation or theirs.is_organisation:
        return not all(any(map(is_company, author.given)) for author in found)
    if ours.surname == theirs.surname:
        return ours.surname not in COMMON_SURNAMES
    one, other = (author.surname.translate(_SPELT_ALIKE) for author in found)
    named = all(author.given and len(author.given[0]) > 1 for author in found)
    most_edits = max(min(len(one), len(other)) // 3, named)
    return OSA.distance(one, other) <= most_edits and _given_names_fit(ours.given, theirs.given)


def _same_person(first: Author, second: Author) -> bool:
    if first.is_organisation or second.is_organisation:
        return False
    if first.surname == second.surname:
        return _given_names_fit(first.given, second.given)
    if first.surname in second.given or second.surname in first.given:
        return _reordered(first, second) or _reordered(second, first)
    return _surnames_alike(first.surname, second.surname) and _given_names_fit(
        first.given, second.given
    )


def _reordered(first: Author, second: Author) -> bool:
    """ "Bai Yuntao" for "Yuntao Bai", or one half of a double surname."""
    if len(first.surname) < 2 or first.surname not in second.given:
        return False
    rest = tuple(name for name in (*second.given, second.surname) if name != first.surname)
    return _given_names_fit(first.given, rest)


def _surnames_alike(first: str, second: str) -> bool:
    if first[:1] != second[:1] and first[-1:] != second[-1:]:
        return False
    if first[:1] == second[:1] and _UMLAUT.sub("", first) == _UMLAUT.sub("", second):
        return True
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if len(short) > 2 and long.endswith(short) and _PARTICLES.fullmatch(long[: -len(short)]):
        return True  # "Vandenberg" and "van den Berg"
    if len(short) < 5:
        return False
    if first.endswith(second) or second.endswith(first):  # "LeCun" and "Le Cun"
        return True
    return max(len(first), len(second)) > 5 and OSA.distance(first, second, score_cutoff=1) <= 1


def _given_names_fit(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    if not first or not second:
        return True
    if first[0].startswith(second[0]) or second[0].startswith(first[0]):
        return True
    return any(_given_name_fits(first[0], name) for name in second) or any(
        _given_name_fits(second[0], name) for name in first
    )


def _given_name_fits(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if long.startswith(short) or (len(short) > 3 and OSA.distance(short, long) <= 1):
        return True
    if (short, long) in _NICKNAMES or _UMLAUT.sub("", short) == _UMLAUT.sub("", long):
        return True
    if any(a.endswith(("y", "ie")) and a[:3] == b[:3] for a, b in ((short, long), (long, short))):
        return True  # "Jenny"
    return short[0] == long[0] and len(short) <= 3 and not set(short[1:]) & set("aeiou")  # "YJ"
