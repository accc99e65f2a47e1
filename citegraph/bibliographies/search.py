"""Searching the entries of reference lists for works that are already known.

A title counts only with punctuation at both ends, since "Deep learning" is part of many titles.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from citegraph.identity import WorkIndex, contradicts, is_distinctive, is_same_work, letters_of
from citegraph.model.bibliographies import ListEntry
from citegraph.model.identity import Work
from citegraph.model.scans import Description
from citegraph.text.citations import has_volume, parse_reference, starts_with_venue
from citegraph.text.ids import ids_of
from citegraph.text.names import first_surname
from citegraph.text.titles import clean_title

BY_ID, BY_TITLE, BY_SIMILAR_TITLE = "id", "exact-title", "similar-title"

_SENTENCE_MARK = re.compile(r"([.?!][\"”’]?(?: |$)|[,:;]?[\"“”] ?|(?<=[0-9]{4}\)) |(?<=\.): |, )")
_AFTER_TITLE = re.compile(r"[0-9(]|[Ii]n:? |(?:[A-Z][a-z]{2,8}\.? )?[0-9]{4}|https?:|URL|arXiv")
_ALIKE = 80
_LAST_NAMES = 4
_SHORTEST_ENTRY = 100  # characters, with the details of the entry before it


class Sighting(NamedTuple):
    work: str
    method: str


def keys_of(work: Work) -> tuple[str, ...]:
    return (work.key, *work.aliases)


class KnownWorks:
    """The works of a build, and the rules by which an entry of a list names one."""

    def __init__(self, works: Iterable[Work], *, fuzzy: bool) -> None:
        self._fuzzy = fuzzy
        self._index: WorkIndex[Work] = WorkIndex()
        for work in works:
            self._index.add(work, _titles_of(work), keys_of(work))

    def with_key(self, keys: Iterable[str]) -> Work | None:
        """The work that has the first known one of these keys."""
        return next((work for key in keys for work in self._index.with_key(key)), None)

    def find(self, entry: ListEntry) -> list[Sighting]:
        """The works that an entry names: one at most, unless two entries were run together."""
        cited = entry.cited
        letters = letters_of(cited.title)
        by_id = None if self.is_disputed(cited) else self.with_key(ids_of(cited))
        by_title = self._with_title(letters, entry)
        if not by_title and cited.doubtful_text:  # its title may run on into pages or a note
            by_title = self._with_title(letters_of(parse_reference(cited.title).title), entry)
        found: dict[str, str] = {}
        # If the id and the title name two works, the id may be one that a scan got wrong.
        if by_id and (not by_title or any(w is by_id for w, _ in self._index.with_title(letters))):
            found[by_id.key] = BY_ID
        elif by_title:
            found[by_title.key] = BY_TITLE
        for other in self._titles_in(entry, letters, is_found=bool(found)):
            if work := self._with_title(other, entry):
                found.setdefault(work.key, BY_TITLE)
        may_be_similar = self._fuzzy and not found and not cited.doubtful_text
        if may_be_similar and (work := self._with_similar_title(letters, cited)):
            found[work.key] = BY_SIMILAR_TITLE
        return [Sighting(*pair) for pair in found.items()]

    def is_disputed(self, cited: Description) -> bool:
        """Whether a scan gave the entry's id to what is plainly another work."""
        work = self.with_key(ids_of(cited))
        if (
            not work
            or work.status.is_confirmed
            or letters_of(work.title) == letters_of(cited.title)
        ):
            return False
        return not cited.doubtful_text and contradicts(_describe(work, work.title), cited)

    def _with_title(self, letters: str, entry: ListEntry) -> Work | None:
        """The one work that has this title and that the entry's other details allow."""
        rivals = self._index.with_title(letters)
        fitting = [work for work, title in rivals if _fits(work, title, letters, entry.cited)]
        if len(fitting) > 1:
            lead, year = first_surname(entry.cited.authors), entry.cited.year

            def support(work: Work) -> tuple[bool, ...]:
                same_lead = bool(lead) and first_surname(work.authors) == lead
                same_year = year is not None and work.year == year
                return same_lead, same_year, letters_of(work.title) == letters

            best = max(map(support, fitting))
            fitting = [work for work in fitting if support(work) == best]
        return fitting[0] if len(fitting) == 1 else None

    def _titles_in(self, entry: ListEntry, parsed: str, *, is_found: bool) -> Iterator[str]:
        """Known titles that fill whole sentences of an entry, where its parser saw another."""
        # Most names need no search, but the parser may have taken a title for the last ones.
        text, authors = entry.text, entry.cited.authors
        if len(authors) > _LAST_NAMES:
            text = text[max(text.find(authors[-_LAST_NAMES]), 0) :]
        if is_found:
            text = text[max(text.find(entry.cited.title), 0) :]
            if len(text) < len(entry.cited.title) + _SHORTEST_ENTRY:
                return
        parts = _SENTENCE_MARK.split(text)
        folded = [letters_of(part) for part in parts[::2]]
        whole = "".join(folded)
        starts = [0, *accumulate(map(len, folded))]
        for first, start in enumerate(starts[:-1]):
            if not folded[first] or (first and parts[2 * first - 1] == ", " and parsed):
                continue
            for letters in self._index.titles_at(whole, start):
                if letters != parsed and start + len(letters) in starts:
                    end = 2 * starts.index(start + len(letters)) - 1
                    title, rest = "".join(parts[2 * first : end]), "".join(parts[end:])
                    if _stands_alone(title, rest, letters, parsed):
                        yield letters
                        break

    def _with_similar_title(self, letters: str, cited: Description) -> Work | None:
        same = {
            work.key: work
            for other in self._index.titles_near(cited.title)
            if other != letters
            if other in letters or letters in other or fuzz.ratio(letters, other) >= _ALIKE
            for work, title in self._index.with_title(other)
            if is_same_work(_describe(work, title), _without_venue(cited))
        }
        return next(iter(same.values())) if len(same) == 1 else None


def _titles_of(work: Work) -> Iterator[str]:
    for written in dict.fromkeys((work.title, *work.spellings)):
        title = written if written == work.title else clean_title(written)
        yield title
        while title.endswith(")") and (bare := clean_title(title)) != title:
            yield (title := bare)


def _fits(work: Work, title: str, letters: str, cited: Description) -> bool:
    """Whether an entry with a work's title is that work, and not a namesake."""
    lead = first_surname(work.authors)
    is_plain = is_distinctive(letters) and (not lead or lead == first_surname(cited.authors))
    if is_plain and (cited.arxiv_id in ("", work.arxiv_id) or not work.arxiv_id):
        return True
    return is_same_work(_describe(work, title), replace(_without_venue(cited), title=title))


def _describe(work: Work, title: str) -> Description:
    """An id that no registry confirmed may be invented, so it does not keep two works apart."""
    arxiv_id = work.arxiv_id if work.status.is_confirmed else ""
    return Description(title, work.authors, work.year, arxiv_id=arxiv_id)


def _without_venue(cited: Description) -> Description:
    return Description(cited.title, cited.authors, cited.year, arxiv_id=cited.arxiv_id)


def _stands_alone(title: str, rest: str, letters: str, parsed: str) -> bool:
    """Whether words of an entry are a whole title, and not part of one or a journal's name."""
    after = rest.lstrip('.,?!"”’ ')
    if parsed and letters.startswith(parsed):
        return True  # the parser took a full stop inside the title for its end
    if starts_with_venue(title) and has_volume(after[:40]):
        return False
    if rest.startswith(", ") and (not _AFTER_TITLE.match(after) or has_volume(after[:20])):
        return False
    if letters in parsed:  # "Title? A subtitle" is left to the comparison of similar titles
        return is_distinctive(letters) and not rest.startswith(("?", "!"))
    return is_distinctive(letters) or not parsed
