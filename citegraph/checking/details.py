"""Comparing an entry's title, authors, year and venue with the records of its work.

An entry may follow any version of its work. So a difference is a problem only if the version that
the entry cites is among the records, or if no change between versions would explain it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citegraph.identity import Outlet, compare_with_registry, is_published, outlet_of
from citegraph.model.evidence import RegistryEntry
from citegraph.model.libraries import EntryFault, EntryProblem
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words
from citegraph.text.ids import DOI, own_key
from citegraph.text.names import first_surname, has_et_al, is_organisation

_YEARS_TO_PUBLISH = 3
_MOST_NAMED = 3
_LONG_BYLINE = 20  # from here on, a record may have been cut short


class Comparison(NamedTuple):
    """`unsettled` says what differs from our records, and may be right for a version we lack."""

    problems: list[EntryProblem]
    unsettled: str = ""


def compare_details(
    cited: Description, records: Sequence[RegistryEntry], *, has_all_versions: bool
) -> Comparison:
    """`has_all_versions` says that the records hold every version on arXiv."""
    as_published = is_published(cited.doi, cited.venue)
    on_arxiv = any(record.arxiv_id for record in records)
    if as_published:
        is_held = any(not r.arxiv_id and is_published(r.doi, r.venue) for r in records)
    elif on_arxiv:
        is_held = has_all_versions
    else:
        is_held = bool(cited.doi) or outlet_of(cited.venue) is not Outlet.PREPRINT
    problems, unsettled = [], []
    for problem, is_beyond_revision in _differences(cited, records):
        if is_held or is_beyond_revision:
            problems.append(problem)
        else:
            unsettled.append(problem.message)
    problems += _wrong_year(cited, records, as_published)
    problems += _wrong_venue(cited, records) if as_published else _now_published(cited, records)
    return Comparison(problems, "; ".join(unsettled))


def may_follow_earlier_version(cited: Description, records: Sequence[RegistryEntry]) -> bool:
    return any(_differences(cited, records))


def _differences(
    cited: Description, records: Sequence[RegistryEntry]
) -> Iterator[tuple[EntryProblem, bool]]:
    """Each difference in title or authors, and whether it is more than a revision would make."""
    mismatch = compare_with_registry(cited, records)
    if mismatch.title:
        message = f'{own_key(records[0])} is titled "{records[0].title}"'
        yield EntryProblem(EntryFault.TITLE, message), False
    unlisted = _unlisted_authors(cited.authors, records)
    # A revision adds an author or changes the order, but does not replace most of a team.
    others = len(cited.authors) - 1
    is_replaced = len(cited.authors) - len(unlisted) < min(len(r.authors) or 1 for r in records)
    is_most = len(unlisted) * 2 >= others and (is_replaced or len(unlisted) * 2 > others > 1)
    if mismatch.first_author:
        first = next(record.authors[0] for record in records if record.authors)
        message = f"the registry's first author is {first}"
        yield EntryProblem(EntryFault.AUTHOR, message), is_most and cited.authors[0] in unlisted
    elif unlisted:
        more = len(unlisted) - _MOST_NAMED
        names = " and ".join(unlisted[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
        message = f"the registry does not list {names}"
        yield (
            EntryProblem(EntryFault.AUTHOR, message),
            is_most or (is_replaced and len(unlisted) > 1),
        )


def _unlisted_authors(names: Sequence[str], records: Sequence[RegistryEntry]) -> list[str]:
    """The people whom no record lists, even by surname. A team or "et al." may stand for anyone."""
    listed = list(dict.fromkeys(name for record in records for name in record.authors))
    is_cut = any(record.more_authors for record in records)
    if not listed or is_cut or any(has_et_al(name) or is_organisation(name) for name in listed):
        return []
    if (longest := max(len(record.authors) for record in records)) >= _LONG_BYLINE:
        names = names[: longest - 1]
    words = {word for name in listed for word in fold_words(name)}
    each_alone = [RegistryEntry("", "", (name,)) for name in listed]
    return [
        name
        for name in names
        if first_surname([name]) not in words
        and compare_with_registry(Description("", (name,)), each_alone).first_author
    ]


def _wrong_year(
    cited: Description, records: Sequence[RegistryEntry], as_published: bool
) -> Iterator[EntryProblem]:
    dated = [record for record in records if record.year]
    if cited.year and dated and all(cited.year not in _years(r, as_published) for r in dated):
        years = " and ".join(sorted({str(record.year) for record in dated}))
        yield EntryProblem(EntryFault.YEAR, f"the registry has {years}, not {cited.year}")


def _years(record: RegistryEntry, as_published: bool) -> range:
    """An article is often online a year before its issue, and a preprint is revised later."""
    year = record.year or 0
    if not record.arxiv_id:
        return range(year - 1, year + 2)
    return range(year - 1, year + _YEARS_TO_PUBLISH + 1) if as_published else range(year, year + 2)


def _wrong_venue(cited: Description, records: Sequence[RegistryEntry]) -> Iterator[EntryProblem]:
    placed = [r for r in records if is_published("", r.venue)]
    if is_published("", cited.venue) and placed and all(_contradicts(r, cited) for r in placed):
        yield EntryProblem(EntryFault.VENUE, f'the registry has it in "{placed[0].venue}"')


def _contradicts(record: RegistryEntry, cited: Description) -> bool:
    if not are_different_venues(cited.venue, record.venue):
        return False
    if cited.doi and record.doi:
        return cited.doi == record.doi
    # A conference paper may appear again in a journal, but not in the same year.
    years = [int(year) for year in re.findall(r"\b(?:19|20)[0-9]{2}\b", record.venue)]
    years += [record.year] if record.year and not record.arxiv_id else []
    is_one_kind = outlet_of(cited.venue) is outlet_of(record.venue)
    return is_one_kind or not (years and cited.year) or cited.year in years


def _now_published(cited: Description, records: Sequence[RegistryEntry]) -> Iterator[EntryProblem]:
    published = [r for r in records if is_published(r.doi, r.venue)]
    if published and (cited.arxiv_id or cited.doi or cited.venue):
        venue = next((r.venue for r in published if is_published("", r.venue)), "")
        doi = next((DOI + r.doi for r in published if is_published(r.doi, "")), "")
        where = ", ".join(filter(None, (venue, doi)))
        yield EntryProblem(EntryFault.PUBLISHED, f"this preprint has appeared as {where}")


# --------------------------------------------------------------------------------------------------
# Whether two names of a journal or conference can be the same one.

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
