"""The ids that the scans give, checked against the registries. Any of them may be wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from citegraph.identity.authors import Agreement, compare_authors
from citegraph.identity.lexicon import COMMON
from citegraph.identity.likeness import Kind, Likeness, are_two_papers, compare_titles
from citegraph.identity.records import RegistryRecords, WorkRecord
from citegraph.identity.venues import issuer_of
from citegraph.text.ids import ARXIV, DOI, arxiv_year

MOST_COMPARED = 12
"""How many records one id is compared with, so that time grows in step with their number."""
_NUMBERING = re.compile(r"\d+[a-zA-Z]?\b|\d+|\b[IV]+\b|\b[Pp]art \w+")
_VOLUME_TITLE = re.compile(r"(?i)^(?:\w+ )?(?:proceedings|findings) of|\bproceedings\b.{0,200}\d")
_UNMISTAKABLE = 7  # terms


class Fit(IntEnum):
    """How well two records that carry one id describe one work."""

    CONTRADICTED = 0  # another title, by other authors
    UNRELATED = 1  # another title, and no authors to tell
    RENAMED = 2  # a related title, or the same authors
    CONFIRMED = 3


class Rejection(NamedTuple):
    """An id that was set aside. `rival` is the record, of a scan or registry, that disproves it."""

    record: WorkRecord
    key: str
    reason: str
    rival: WorkRecord | None = None


class SuppliedIds:
    """The records that give ids, and what checking those ids has found.

    `fits` says how well a record fits the registry's entry for its id. `joined_by_id_alone` has
    the records that share an id although their titles differ. `same_title` groups all records by
    the letters of their title.
    """

    def __init__(self, records: Sequence[WorkRecord]) -> None:
        self.with_ids = [record for record in records if record.ids]
        self.rejections: list[Rejection] = []
        self.fits: dict[tuple[WorkRecord, str], Fit] = {}
        self.joined_by_id_alone: list[tuple[WorkRecord, WorkRecord, str]] = []
        self.same_title: dict[str, list[WorkRecord]] = defaultdict(list)
        self._scanned = {record.title.letters for record in records if record.is_scanned}
        for record in records:
            if not record.title.generic:
                self.same_title[record.title.letters].append(record)

    def set_aside(
        self, record: WorkRecord, key: str, reason: str, rival: WorkRecord | None = None
    ) -> None:
        """Take an id from a record, unless the user set it."""
        if key in record.ids and key not in record.overrides.ids:
            record.ids = tuple(kept for kept in record.ids if kept != key)
            self.rejections.append(Rejection(record, key, reason, rival))

    def is_confirmed(self, record: WorkRecord, key: str) -> bool:
        """Whether the user or a registry says that this id has this title."""
        return key in record.overrides.ids or (
            self.fits.get((record, key)) is Fit.CONFIRMED and bool(record.title.text)
        )

    def has_scanned_title(self, record: WorkRecord) -> bool:
        return record.title.letters in self._scanned

    def name_two_scans(self, first: WorkRecord, second: WorkRecord) -> bool:
        """Whether these are the unrelated titles of two scanned papers."""
        both = self.has_scanned_title(first) and self.has_scanned_title(second)
        return both and are_two_papers(first.title, second.title)

    def surest_first(self) -> list[WorkRecord]:
        """The records that still hold ids: the confirmed first, then the most cited."""
        confirmed = {record for record, key in self.fits if self.is_confirmed(record, key)}
        holders = [record for record in self.with_ids if record.ids]
        return sorted(
            holders, key=lambda r: (not r.overrides.ids, r not in confirmed, -len(r.mentions))
        )

    def authors_of(self, record: WorkRecord) -> tuple[str, ...]:
        """Its own, or else those that other references give for its title."""
        if record.authors or record.title.short:
            return record.authors
        same_title = self.same_title.get(record.title.letters, [])[-MOST_COMPARED:]
        return max((other.authors for other in same_title), key=len, default=())


def holders_of(records: Iterable[WorkRecord]) -> dict[str, list[WorkRecord]]:
    holders: dict[str, list[WorkRecord]] = defaultdict(list)
    for record in records:
        for key in record.ids:
            holders[key].append(record)
    return holders


def predates(record: WorkRecord, key: str) -> bool:
    """Whether it is cited for a year before arXiv issued the id."""
    return key.startswith(ARXIV) and max(record.years, default=9999) < (arxiv_year(key) or 0)


def fit_of(record: WorkRecord, other: WorkRecord, authors: tuple[str, ...] = ()) -> Fit:
    """How well two records with one id fit. The id is evidence, so this asks less than `judge`.

    `authors` are used if `record` names none.
    """
    if not record.title.text or not other.title.text:
        return Fit.CONFIRMED
    titles = min(
        (compare_titles(*two) for two in product(record.titles, other.titles)),
        key=lambda likeness: (likeness.kind, -likeness.overlap),
    )
    title, kind = titles.shorter, titles.kind
    is_ambiguous = title.size <= 1 or (title.short and title.terms <= COMMON)
    if kind <= Kind.SPELLING and not is_ambiguous:
        return Fit.CONFIRMED
    agreement = compare_authors(record.authors or authors, other.authors)
    if agreement is Agreement.CONFLICT:
        return Fit.RENAMED if kind is Kind.CUT_OFF and not title.short else Fit.CONTRADICTED
    if kind <= Kind.SPELLING or (kind <= Kind.SLIP and agreement >= Agreement.ORGANISATION):
        return Fit.CONFIRMED
    same_authors = agreement >= Agreement.FIRST and kind is not Kind.SEQUEL
    return Fit.RENAMED if same_authors or are_related(titles) else Fit.UNRELATED


def are_related(titles: Likeness) -> bool:
    """Whether the words alone suggest that one title became the other."""
    if titles.kind is Kind.SEQUEL:
        ours, theirs = (_NUMBERING.findall(title.text) for title in (titles.shorter, titles.longer))
        return titles.overlap >= 0.5 and ours == theirs
    shared = titles.shorter.terms & titles.longer.terms
    rare = shared - COMMON
    if titles.kind <= Kind.SLIP or titles.same_head or (rare and titles.kind is Kind.INSIDE):
        return True
    specific = rare or len(shared - {"large", "language", "model"}) >= 3
    return titles.overlap >= (0.3 if specific else 0.6)


def check_ids(supplied: SuppliedIds, registry: RegistryRecords) -> None:
    """Set aside the ids that a registry disproves.

    Papers are renamed more often than ids are wrong, so another title alone disproves nothing.
    """
    for record in supplied.with_ids:
        for key in record.ids:
            if entries := registry.named_by(key):
                _check_known_id(supplied, registry, record, key, entries)
            else:
                _check_unknown_id(supplied, registry, record, key)
        if len(record.ids) > 1:
            _keep_one_arxiv_id(supplied, record)
    if supplied.rejections:
        _spread_to_other_spellings(supplied)


def _spread_to_other_spellings(supplied: SuppliedIds) -> None:
    """An id that is wrong for a title is also wrong where that title comes without authors."""
    holders = holders_of(supplied.with_ids)
    seen: Counter[str] = Counter()
    for rejected, key, reason, entry in list(supplied.rejections):
        seen[key] += 1
        for record in holders.get(key, ()) if seen[key] <= MOST_COMPARED else ():
            doubtful = supplied.fits.get((record, key)) is Fit.UNRELATED
            if doubtful and _kind(record, rejected) <= Kind.SLIP:
                supplied.set_aside(record, key, reason, entry)


def _check_known_id(
    supplied: SuppliedIds,
    registry: RegistryRecords,
    record: WorkRecord,
    key: str,
    entries: list[WorkRecord],
) -> None:
    authors = supplied.authors_of(record)
    fit, entry = max(((fit_of(record, e, authors), e) for e in entries), key=lambda found: found[0])
    supplied.fits[record, key] = Fit.CONFIRMED if key in record.overrides.ids else fit
    if fit is Fit.CONFIRMED:
        return
    if key.startswith(DOI) and _VOLUME_TITLE.search(entry.title.text):
        supplied.set_aside(record, key, "it names a whole volume", entry)
    elif fit is Fit.CONTRADICTED:
        supplied.set_aside(record, key, "it names another title, by other authors", entry)
    elif owner := _owner_of_title(registry, record, authors, key, entry):
        supplied.set_aside(record, key, f"this title belongs to {owner.ids[0]}", entry)
    elif fit is Fit.UNRELATED and predates(record, key):
        supplied.set_aside(record, key, "it names another title, from a later year", entry)
    elif fit is Fit.UNRELATED and _is_cited_sequel(supplied, record, entry):
        supplied.set_aside(record, key, "it names another version or part", entry)


def _is_cited_sequel(supplied: SuppliedIds, record: WorkRecord, entry: WorkRecord) -> bool:
    """Whether keeping the id would join two versions that the scans both cite."""
    return (
        bool(supplied.same_title.get(entry.title.letters)) and _kind(record, entry) is Kind.SEQUEL
    )


def _check_unknown_id(
    supplied: SuppliedIds, registry: RegistryRecords, record: WorkRecord, key: str
) -> None:
    """A catalogue may lack a right id. It is wrong if its title and authors have another id."""
    if registry.denies(key):
        supplied.set_aside(record, key, "no registry knows it")
        return
    for hit in registry.hits(record) if key.startswith(ARXIV) else ():
        same_title = hit.ids and hit.ids[0].startswith(ARXIV) and _kind(record, hit) is Kind.EQUAL
        if same_title and compare_authors(record.authors, hit.authors) >= Agreement.FIRST:
            supplied.set_aside(record, key, f"this title, by these authors, is {hit.ids[0]}")


def _owner_of_title(
    registry: RegistryRecords,
    record: WorkRecord,
    authors: tuple[str, ...],
    key: str,
    named: WorkRecord,
) -> WorkRecord | None:
    """Another registered work that has this title."""
    for hit in () if record.title.generic else registry.hits(record):
        if key in hit.ids or not hit.ids:
            continue
        if issuer_of(key) not in map(issuer_of, hit.ids) and fit_of(hit, named) >= Fit.RENAMED:
            continue  # perhaps the preprint of what the id names, or its publication
        kind, agreement = _kind(record, hit), compare_authors(authors, hit.authors)
        plausible = agreement is not Agreement.CONFLICT or record.title.size >= _UNMISTAKABLE
        closer = kind < _kind(record, named) and agreement >= Agreement.FIRST
        if (kind <= Kind.SPELLING and plausible) or (kind <= Kind.CUT_OFF and closer):
            return hit
    return None


def _kind(record: WorkRecord, other: WorkRecord) -> Kind:
    return min(compare_titles(record.title, title).kind for title in other.titles)


def _keep_one_arxiv_id(supplied: SuppliedIds, record: WorkRecord) -> None:
    keys = [key for key in record.ids if key.startswith(ARXIV)]
    keys.sort(key=lambda key: -supplied.fits.get((record, key), Fit.RENAMED))
    for key in keys[1:]:
        supplied.set_aside(record, key, f"the same reference also gives {keys[0]}")
