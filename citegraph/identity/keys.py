"""A key for every work: its own, and unchanged by unrelated scans."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from citegraph.identity.clusters import Cluster
from citegraph.identity.records import Mention, WorkRecord
from citegraph.identity.venues import PUBLISHED, outlet_of
from citegraph.model import keys as form
from citegraph.text.ids import ARXIV
from citegraph.text.names import first_surname, parse_author

_DIGIT = re.compile("[0-9]")


class _Spelling(NamedTuple):
    """One way in which a record's title is written, and the shortest text for its key."""

    cluster: Cluster
    record: WorkRecord
    mention: Mention
    text: str


def title_keys(cited: Mapping[Cluster, list[WorkRecord]]) -> dict[Cluster, list[str]]:
    """The `title:` keys that name each cluster and no other, the one to use first.

    A key is the hash of what one record says, so whichever record stood for the work in an
    earlier build, its key is still among these. Where two works have a record that hashes alike,
    both take more of the record into the hash.
    """
    keys: dict[Cluster, list[str]] = {cluster: [] for cluster in cited}
    waiting = [
        spelling
        for cluster, records in cited.items()
        for record in (sorted(records, key=_precedence) if len(records) > 1 else records)
        for spelling in _spellings(cluster, record)
    ]
    shared: list[tuple[str, dict[Cluster, None]]] = []
    for describe in (_by_title, _by_details, _by_place):
        alike: dict[str, list[_Spelling]] = defaultdict(list)
        for spelling in waiting:
            alike[describe(spelling)].append(spelling)
        waiting = []
        for text, spellings in alike.items():
            owner, record, _, _ = spellings[0]
            if len(spellings) > 1:
                if len(holders := dict.fromkeys(one.cluster for one in spellings)) > 1:
                    waiting += spellings
                    shared.append((text, holders))
                    continue
                # What were two works, with longer keys, may be one by now.
                if _may_have_been_parted(record, cited[owner]):
                    waiting += spellings
            keys[owner].append(form.hashed(text))
    # What was one work may be two by now. Its key then goes on finding the most cited of them.
    for text, holders in shared:
        keys[max(holders, key=_mentions)].append(form.hashed(text))
    return keys


def _spellings(cluster: Cluster, record: WorkRecord) -> Iterator[_Spelling]:
    """The titles are those that the scans wrote, whatever title the user set."""
    surname, last, seen = first_surname(record.authors), None, set()
    for mention in record.mentions:
        title = mention.title
        if title is last or (letters := form.letters_in_key(title.text)) in seen:
            continue
        last = title
        seen.add(letters)
        text = form.by_title(letters, surname)
        if title.generic:
            text = form.by_context(text, sorted(record.years), record.context, record.supplied_ids)
        elif title.short:
            text = form.by_label(text, title.label)
        yield _Spelling(cluster, record, mention, text)


def _mentions(cluster: Cluster) -> int:
    return sum(len(record.mentions) for record in cluster.records)


def _precedence(record: WorkRecord) -> tuple[bool, bool, int, int]:
    return not record.is_scanned, not record.authors, -len(record.title.words), record.number


def _by_title(spelling: _Spelling) -> str:
    return spelling.text


def _by_details(spelling: _Spelling) -> str:
    record = spelling.record
    details = form.KeyDetails(
        record.title.label, record.authors, sorted(record.years), record.venue, record.supplied_ids
    )
    return form.by_details(spelling.text, details)


def _by_place(spelling: _Spelling) -> str:
    return form.by_place(spelling.text, spelling.mention.place)


def _may_have_been_parted(record: WorkRecord, records: list[WorkRecord]) -> bool:
    """Whether the records with this one's title differ in anything that can part equal titles.

    That is two ids of one kind, numbered labels, the first author, or the year of a publication.
    """
    alike = [other for other in records if other.title.letters == record.title.letters]
    ids = {key for other in alike for key in other.supplied_ids}
    if len(ids) > len({key.startswith(ARXIV) for key in ids}):
        return True
    if len({other.title.label for other in alike if _DIGIT.search(other.title.label)}) > 1:
        return True
    dated = [other for other in alike if other.title.short or outlet_of(other.venue) in PUBLISHED]
    if len({year for other in dated for year in other.years}) > 1:
        return True
    leads = {parse_author(other.authors[0]) for other in alike if other.authors}
    names = [f"{lead.surname} {' '.join(lead.given[:1])}" for lead in leads if lead]
    return not all(max(names, key=len).startswith(name) for name in names)
