"""Settling ids that contradict each other: two ids on one title, or one id on two."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations

from citegraph.identity.authors import Agreement, compare_authors
from citegraph.identity.likeness import Kind, compare_titles
from citegraph.identity.records import WorkRecord
from citegraph.identity.supplied_ids import (
    MOST_COMPARED,
    Fit,
    SuppliedIds,
    are_related,
    fit_of,
    holders_of,
    predates,
)
from citegraph.identity.venues import PUBLISHER, are_versions, issuer_of
from citegraph.text.ids import ARXIV, DOI
from citegraph.text.names import first_surname

TitleGroup = list[WorkRecord]

_SCANNED_WEIGHT = 3  # a scan's own header was read off the paper; a reference may be recalled
_CHAPTER = re.compile(r"[._][0-9]+$")


def settle_id_conflicts(supplied: SuppliedIds) -> None:
    for same_title in supplied.same_title.values():
        if len(same_title) > 1 and len(rivals := holders_of(same_title)) > 1:
            _choose_among_ids(supplied, rivals)
    holders = holders_of(supplied.with_ids)
    _drop_volume_dois(supplied, holders)
    for key, records in holders.items():
        if len(records) > 1:
            _choose_among_titles(
                supplied, key, [r for r in records if key in r.ids and key in r.supplied_ids]
            )


def _choose_among_ids(supplied: SuppliedIds, holders: dict[str, list[WorkRecord]]) -> None:
    """One title under two ids is two works, unless nearly all its references give one of them."""
    by_issuer: dict[str, list[str]] = defaultdict(list)
    for key in holders:
        by_issuer[issuer_of(key)].append(key)
    for keys in by_issuer.values():
        support = {key: _support(supplied, key, holders[key]) for key in keys}
        leader = max(keys, key=support.__getitem__)
        best_record = max(holders[leader], key=lambda record: len(record.authors))
        for key in keys:
            for record in () if are_versions([key], [leader]) else holders[key]:
                if _is_outvoted(record, support[key], best_record, support[leader]):
                    supplied.set_aside(
                        record, key, f"this title is better attested as {leader}", best_record
                    )


def _support(supplied: SuppliedIds, key: str, records: Iterable[WorkRecord]) -> tuple[bool, int]:
    """Whether the id is confirmed for these records, and how many scans give it."""
    confirmed, votes = False, 0
    for record in records:
        confirmed |= supplied.is_confirmed(record, key)
        votes += len({mention.place.scan for mention in record.mentions})
        votes += (_SCANNED_WEIGHT - 1) * record.is_scanned
    return confirmed, votes


def _is_outvoted(
    record: WorkRecord, own: tuple[bool, int], best_record: WorkRecord, best: tuple[bool, int]
) -> bool:
    if own[0] or record.overrides.different or compare_titles(record.title, best_record.title).kind:
        return False
    if record.years and best_record.years and abs(min(record.years) - min(best_record.years)) > 1:
        return False
    agreement = compare_authors(record.authors, best_record.authors)
    if agreement >= Agreement.ORGANISATION:
        return best[0] or best[1] >= 2 * own[1]
    return agreement is not Agreement.CONFLICT and not record.title.short and best[1] >= 3 * own[1]


def _drop_volume_dois(supplied: SuppliedIds, holders: dict[str, list[WorkRecord]]) -> None:
    """A paper's DOI often extends its volume's. A book may be cited beside its chapter."""
    for key, papers in holders.items():
        if key.startswith(DOI) and (volume := _CHAPTER.sub("", key)) != key and volume in holders:
            titles = {paper.title.letters for paper in papers}
            for record in holders[volume]:
                if record.title.letters in titles:
                    supplied.set_aside(record, volume, f"it names the volume that holds {key}")


def _choose_among_titles(supplied: SuppliedIds, key: str, holders: list[WorkRecord]) -> None:
    """One id on unrelated titles stays with the one that is clearly right, or with none."""
    groups = _title_groups(supplied, key, [record for record in holders if record.title.text])
    confirmed = [r for r in holders if supplied.is_confirmed(r, key) and (r, key) in supplied.fits]
    if len(groups) > 1 and confirmed:
        _keep_earlier_titles(supplied, key, groups, max(confirmed, key=lambda r: len(r.authors)))
    elif len(groups) > 1:
        winner = _clear_winner(supplied, key, groups)
        for group in groups:
            rival = winner or (groups[1] if group is groups[0] else groups[0])
            for record in group if group is not winner else ():
                supplied.set_aside(record, key, "it is also given for an unrelated title", rival[0])
        for record in () if winner else holders:
            supplied.set_aside(record, key, "it is given for unrelated titles")
    _note_unlike_titles(supplied, key, [r for r in holders if key in r.ids and r.title.text])


def _title_groups(supplied: SuppliedIds, key: str, records: list[WorkRecord]) -> list[TitleGroup]:
    """Part the records that give one id into groups that may each be one work.

    Two unlike titles by the same authors are taken for a renamed paper. Three or more suggest that
    a model confused the papers of one team, so then only the titles count.
    """
    records = sorted(records, key=lambda r: (not r.authors, -len(r.mentions), -len(r.title.words)))
    if len({record.title.letters for record in records}) > 2:
        by_title = _group(records, partial(_may_be_one_work, supplied, key, by_authors=False))
        if len(by_title) > 2:
            return by_title
    papers = [record for record in records if supplied.has_scanned_title(record)][:MOST_COMPARED]
    two_papers = any(supplied.name_two_scans(*two) for two in combinations(papers, 2))
    return _group(records, partial(_may_be_one_work, supplied, key, by_authors=not two_papers))


def _group(
    records: list[WorkRecord], belong_together: Callable[[WorkRecord, WorkRecord], bool]
) -> list[TitleGroup]:
    groups: list[TitleGroup] = []
    group_of: dict[tuple[str, str], TitleGroup] = {}
    for record in records:
        signature = (record.title.signature[0], first_surname(record.authors))
        if signature not in group_of:
            # Past a dozen groups, only the most cited one can still keep the id.
            open_to = groups if len(groups) <= MOST_COMPARED else groups[:1]
            fitting = (
                f for f in open_to if any(belong_together(record, member) for member in f[:4])
            )
            group_of[signature] = next(fitting, [])
            if not group_of[signature]:
                groups.append(group_of[signature])
        group_of[signature].append(record)
    return groups


def _may_be_one_work(
    supplied: SuppliedIds, key: str, first: WorkRecord, second: WorkRecord, *, by_authors: bool
) -> bool:
    if not set(first.overrides.same).isdisjoint(second.overrides.same):
        return True
    if supplied.name_two_scans(first, second):
        return False
    fit = fit_of(first, second, supplied.authors_of(first))
    if fit is not Fit.RENAMED:
        return fit is Fit.CONFIRMED
    titles = compare_titles(first.title, second.title)
    if titles.kind <= Kind.SLIP:
        return True
    # Models confuse the papers of one team, so look for signs that these are two.
    scans = {mention.place.scan for mention in first.mentions}
    cited_together = any(mention.place.scan in scans for mention in second.mentions)
    if _has_other_id(supplied, [first, second], key):
        return False
    if issuer_of(key) == PUBLISHER and titles.kind >= Kind.KEY_WORD and not titles.same_head:
        # A published title does not change, and the papers of one volume share many words.
        one_team = compare_authors(first.authors, second.authors) >= Agreement.FIRST
        if one_team and _is_translation(first, second):
            return True
        return one_team and titles.kind is not Kind.KEY_WORD and titles.overlap >= 0.5
    return are_related(titles) or (by_authors and not cited_together)


def _is_translation(first: WorkRecord, second: WorkRecord) -> bool:
    """Databases put a translated title in square brackets. Another script shows one too."""
    ours, theirs = first.title, second.title
    bracketed = any(title.text[0] + title.text[-1] == "[]" for title in (ours, theirs))
    return bracketed or ours.letters[:1].isascii() != theirs.letters[:1].isascii()


def _keep_earlier_titles(
    supplied: SuppliedIds, key: str, groups: list[TitleGroup], right: WorkRecord
) -> None:
    """A registry confirms the id for `right`. Other titles keep it if they may be earlier ones."""
    for group in groups:
        if any(supplied.is_confirmed(record, key) for record in group):
            continue
        has_own = _has_other_id(supplied, group, key) or any(
            supplied.name_two_scans(record, right) for record in group
        )
        for record in group:
            sequel = compare_titles(record.title, right.title).kind is Kind.SEQUEL
            contradicted = fit_of(record, right, supplied.authors_of(record)) is Fit.CONTRADICTED
            if has_own or sequel or contradicted or right.overrides.ids:
                supplied.set_aside(record, key, "it belongs to another title", right)


def _clear_winner(supplied: SuppliedIds, key: str, groups: list[TitleGroup]) -> TitleGroup | None:
    if key.startswith(DOI) and len(groups) > 2:
        return None  # a DOI on many titles was left in a template, or names a volume
    likely = [
        (_support(supplied, key, group), group)
        for group in groups
        if not _has_other_id(supplied, group, key) and not all(predates(r, key) for r in group)
    ]
    if len(likely) < 2:
        return likely[0][1] if likely else None
    (best, leader), (second, _), *_ = sorted(likely, key=lambda found: found[0], reverse=True)
    margin = 2 if key.startswith(ARXIV) else 3
    return leader if best[0] or best[1] >= margin * second[1] else None


def _has_other_id(supplied: SuppliedIds, records: list[WorkRecord], key: str) -> bool:
    """Whether references give one of these titles under another id of the same kind."""
    return any(
        other != key and issuer_of(other) == issuer_of(key)
        for record in records[:MOST_COMPARED]
        for namesake in supplied.same_title.get(record.title.letters, [])[-MOST_COMPARED:]
        for other in namesake.ids
    )


def _note_unlike_titles(supplied: SuppliedIds, key: str, holders: list[WorkRecord]) -> None:
    by_title = {record.title.letters: record for record in holders}
    if len(by_title) < 2:
        return
    usual = max(holders, key=lambda record: _support(supplied, key, [record]))
    for record in by_title.values():
        if compare_titles(record.title, usual.title).kind > Kind.SLIP and not supplied.is_confirmed(
            record, key
        ):
            supplied.joined_by_id_alone.append((record, usual, key))
