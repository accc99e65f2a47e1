"""Which supplied ids stand. Models wrote the scans, so an id is only a claim."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citegraph.identity.authors import Agreement, compare_authors
from citegraph.identity.ids import ARXIV, DOI, arxiv_year
from citegraph.identity.likeness import Kind, compare_titles
from citegraph.identity.records import Record
from citegraph.identity.registry import Registry
from citegraph.identity.venues import issuer_of
from citegraph.identity.verify import Fit, fit_of

_VOLUME_TITLE = re.compile(r"(?i)^(?:\w+ )?(?:proceedings|findings) of|\bproceedings\b.*\d")
_MOST_COMPARED = 12
_SCANNED_WEIGHT = 3  # a scan's own header was read off the paper; a reference may be recalled
_DECISIVE = 1_000_000


class Rejection(NamedTuple):
    """`rival` is the record that speaks against the claim, from a scan or a registry."""

    record: Record
    key: str
    reason: str
    rival: Record | None = None


class Claims:
    """Takes the ids that do not stand out of each record's `ids`."""

    def __init__(self, records: Sequence[Record], registry: Registry) -> None:
        self.rejections: list[Rejection] = []
        self.fits: dict[tuple[Record, str], Fit] = {}
        self._registry = registry
        self._claimants = [record for record in records if record.ids or record.marks.ids]
        self._namesakes: dict[str, list[Record]] = defaultdict(list)
        for record in records:
            if not record.title.generic:
                self._namesakes[record.title.letters].append(record)

    def weigh(self) -> None:
        for record in self._claimants:
            self._apply_fixes(record)
            for key in record.ids:
                self._check_with_registry(record, key)
            self._keep_one_arxiv_id(record)
        for namesakes in self._namesakes.values():
            if len(namesakes) > 1:
                self._choose_among_rival_ids([record for record in namesakes if record.ids])
        holders = _holders(self._claimants)
        self._drop_volume_dois(holders)
        for key, records in holders.items():
            if len(records) > 1:
                self._choose_among_titles(key, [record for record in records if key in record.ids])

    def set_aside(self, record: Record, key: str, reason: str, rival: Record | None = None) -> None:
        if key in record.ids and key not in record.marks.ids:
            record.ids = tuple(kept for kept in record.ids if kept != key)
            self.rejections.append(Rejection(record, key, reason, rival))

    def _apply_fixes(self, record: Record) -> None:
        for fixed in record.marks.ids:
            for key in record.ids:
                if key.startswith(ARXIV) == fixed.startswith(ARXIV):
                    self.set_aside(record, key, f"the overrides set {fixed} instead")
            record.ids = tuple(dict.fromkeys((*record.ids, fixed)))

    def _check_with_registry(self, record: Record, key: str) -> None:
        entries = self._registry.named_by(key)
        if not entries:
            if self._registry.denies(key):
                self.set_aside(record, key, "no registry knows it")
            elif key.startswith(ARXIV) and (
                owner := self._owner_of_title(record, key, signed=True)
            ):
                self.set_aside(record, key, f"this title, by these authors, is {owner.ids[0]}")
            return
        fit, entry = max(((self._fit(record, e), e) for e in entries), key=lambda found: found[0])
        self.fits[record, key] = Fit.CONFIRMED if key in record.marks.ids else fit
        if fit is Fit.CONFIRMED:
            return
        if fit is Fit.CONTRADICTED:
            self.set_aside(record, key, "it names another title, by other authors", entry)
        elif owner := self._owner_of_title(record, key, signed=False):
            self.set_aside(record, key, f"this title belongs to {owner.ids[0]}", entry)
        elif _VOLUME_TITLE.search(entry.title.text) and key.startswith(DOI):
            self.set_aside(record, key, "it names a whole volume", entry)
        elif fit is Fit.UNRELATED and _predates(record, key):
            self.set_aside(record, key, "it names another title, from a later year", entry)

    def _fit(self, record: Record, other: Record) -> Fit:
        return fit_of(record, other, self._authors_of(record))

    def _authors_of(self, record: Record) -> tuple[str, ...]:
        """Its own, or else those that other references give for its title."""
        if record.authors or record.title.short:
            return record.authors
        namesakes = self._namesakes.get(record.title.letters, [])[-_MOST_COMPARED:]
        return max((other.authors for other in namesakes), key=len, default=())

    def _owner_of_title(self, record: Record, key: str, *, signed: bool) -> Record | None:
        """Another registered work with this very title. `signed` asks for the same authors too."""
        named = self._registry.named_by(key)
        for hit in self._registry.hits(record):
            if key in hit.ids or not hit.ids or record.title.generic:
                continue
            same_issuer = issuer_of(key) in map(issuer_of, hit.ids)
            if not same_issuer and (not named or fit_of(hit, named[0]) >= Fit.RENAMED):
                continue  # perhaps the preprint of what the id names, or its publication
            kind = min(compare_titles(record.title, title).kind for title in hit.titles)
            agreement = compare_authors(self._authors_of(record), hit.authors)
            if agreement >= Agreement.FIRST and kind <= (Kind.SPELLING if signed else Kind.CUT_OFF):
                return hit
            plausible = agreement is not Agreement.CONFLICT or record.title.size >= 7
            if not signed and kind <= Kind.SPELLING and plausible:
                return hit
        return None

    def _keep_one_arxiv_id(self, record: Record) -> None:
        keys = [key for key in record.ids if key.startswith(ARXIV)]
        keys.sort(key=lambda key: -self.fits.get((record, key), Fit.RENAMED))
        for key in keys[1:]:
            self.set_aside(record, key, f"the same reference also gives {keys[0]}")

    def _choose_among_rival_ids(self, namesakes: list[Record]) -> None:
        """One title under two ids is two works, unless nearly all references give one of them."""
        by_issuer: dict[str, dict[str, list[Record]]] = defaultdict(dict)
        for key, records in _holders(namesakes).items():
            by_issuer[issuer_of(key)][key] = records
        for rivals in by_issuer.values():
            if len(rivals) < 2:
                continue
            support = {key: self._support(key, records) for key, records in rivals.items()}
            leader = max(support, key=support.__getitem__)
            champion = max(rivals[leader], key=lambda record: len(record.authors))
            for key, records in rivals.items():
                for record in records:
                    if _is_outvoted(record, champion, support[leader] / support[key]):
                        reason = f"more references give {leader} for this title"
                        self.set_aside(record, key, reason, champion)

    def _support(self, key: str, records: Iterable[Record]) -> int:
        total = 0
        for record in records:
            if key in record.marks.ids:
                return _DECISIVE
            total += len({mention.place.scan for mention in record.mentions})
            total += (_SCANNED_WEIGHT - 1) * record.is_scanned
            if self.fits.get((record, key)) is Fit.CONFIRMED and record.title.text:
                return _DECISIVE
        return total

    def _drop_volume_dois(self, holders: dict[str, list[Record]]) -> None:
        """A paper's DOI often extends its volume's. A book may be cited beside its chapter."""
        for key, papers in holders.items():
            volume = re.sub(r"[._][0-9]+$", "", key)
            if volume != key and key.startswith(DOI):
                titles = {paper.title.letters for paper in papers}
                for record in holders.get(volume, ()):
                    if record.title.letters in titles:
                        self.set_aside(record, volume, f"it names the volume that holds {key}")

    def _choose_among_titles(self, key: str, holders: list[Record]) -> None:
        """One id on unrelated titles stays with the one that is clearly right, or with none."""
        holders = [record for record in holders if key in record.claimed]
        families = self._families([record for record in holders if record.title.text])
        if len(families) < 2:
            return
        if any(self.fits.get((r, key)) is Fit.CONFIRMED for family in families for r in family):
            self._keep_renamed(key, families)
            return
        winner = self._clear_winner(key, families)
        for family in families:
            if family is not winner:
                rival = (winner or families[family is families[0]])[0]
                for record in family:
                    self.set_aside(record, key, "it is also given for an unrelated title", rival)
        for record in () if winner else holders:
            self.set_aside(record, key, "it is given for unrelated titles")

    def _keep_renamed(self, key: str, families: list[list[Record]]) -> None:
        """With the registry's word on the id, a title that only differs may be an earlier one."""
        confirmed = [
            r for family in families for r in family if self.fits.get((r, key)) is Fit.CONFIRMED
        ]
        right = max(confirmed, key=lambda record: len(record.authors))
        for family in families:
            for record in family if all(record not in confirmed for record in family) else ():
                sequel = compare_titles(record.title, right.title).kind is Kind.SEQUEL
                contradicted = self._fit(record, right) is Fit.CONTRADICTED
                if sequel or contradicted or right.marks.ids or self._has_other_id(family, key):
                    self.set_aside(record, key, "it belongs to another title", right)

    def _families(self, records: list[Record]) -> list[list[Record]]:
        """Groups of records that may well be one work."""
        families: list[list[Record]] = []
        home_of_title: dict[tuple[str, tuple[str, ...]], list[Record]] = {}
        for record in sorted(records, key=lambda r: (not r.authors, -len(r.title.words))):
            signature = (record.title.form[0], record.authors[:1])
            home = home_of_title.get(signature) or next(
                (family for family in families[:_MOST_COMPARED] if self._belongs(record, family)),
                None,
            )
            if home is None:
                families.append(home := [])
            home.append(record)
            home_of_title[signature] = home
        return families

    def _belongs(self, record: Record, family: list[Record]) -> bool:
        return any(
            self._fit(record, member) >= Fit.RENAMED
            or set(record.marks.same) & set(member.marks.same)
            for member in family[:_MOST_COMPARED]
        )

    def _clear_winner(self, key: str, families: list[list[Record]]) -> list[Record] | None:
        if key.startswith(DOI) and len(families) > 2:
            return None  # a template's or a volume's
        likely = [
            family
            for family in families
            if not self._has_other_id(family, key) and not all(_predates(r, key) for r in family)
        ]
        likely.sort(key=lambda family: -self._support(key, family))
        if len(likely) < 2:
            return likely[0] if likely else None
        lead = self._support(key, likely[0]) / self._support(key, likely[1])
        return likely[0] if lead >= (2 if key.startswith(ARXIV) else 3) else None

    def _has_other_id(self, family: list[Record], key: str) -> bool:
        return any(
            other != key and issuer_of(other) == issuer_of(key)
            for record in family[:_MOST_COMPARED]
            for namesake in self._namesakes.get(record.title.letters, [])[:_MOST_COMPARED]
            for other in namesake.ids
        )


def _holders(records: Iterable[Record]) -> dict[str, list[Record]]:
    holders: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        for key in record.ids:
            holders[key].append(record)
    return holders


def _predates(record: Record, key: str) -> bool:
    """Whether it is cited for a year before arXiv issued the id."""
    return bool(record.years) and max(record.years) < (arxiv_year(key) or 0)


def _is_outvoted(record: Record, champion: Record, lead: float) -> bool:
    if lead < 2 or record.marks.different or compare_titles(record.title, champion.title).kind:
        return False
    if record.years and champion.years and abs(min(record.years) - min(champion.years)) > 1:
        return False
    agreement = compare_authors(record.authors, champion.authors)
    if agreement >= Agreement.ORGANISATION:
        return True
    return (
        agreement is not Agreement.CONFLICT
        and not record.title.short
        and 3 <= lead < _DECISIVE / 1000
    )
