"""Whether a registry's entry is the work that a scan described."""

import re
from enum import IntEnum
from itertools import product

from citegraph.identity.authors import Agreement, compare_authors
from citegraph.identity.clusters import Cluster, Outcome
from citegraph.identity.lexicon import COMMON
from citegraph.identity.likeness import Kind, Likeness, compare_titles
from citegraph.identity.records import Record, record_of_description, record_of_entry
from citegraph.identity.rules import judge
from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description

_NUMBERING = re.compile(r"\d+[a-zA-Z]?\b|\d+|\b[IV]+\b|\b[Pp]art \w+")


class Fit(IntEnum):
    """How well two records that carry one id describe one work."""

    CONTRADICTED = 0  # another title, by other authors
    UNRELATED = 1  # another title, and no authors to tell
    RENAMED = 2  # a related title, or the same authors
    CONFIRMED = 3


def confirms(description: Description, entry: RegistryEntry) -> bool:
    """The entry of a supplied id is plainly the described work, so no title search is needed."""
    return fit_of(record_of_description(description), record_of_entry(entry)) is Fit.CONFIRMED


def accepts(description: Description, entry: RegistryEntry) -> bool:
    """The matcher accepts this search hit as the described work."""
    described, hit = record_of_description(description), record_of_entry(entry)
    return judge(Cluster(described), Cluster(hit)).outcome is Outcome.SAME


def fit_of(record: Record, other: Record, authors: tuple[str, ...] = ()) -> Fit:
    """The shared id is evidence, so this asks less than `judge`. `authors` stand in for none."""
    if not record.title.text or not other.title.text:
        return Fit.CONFIRMED
    titles = min(
        (compare_titles(*two) for two in product(record.titles, other.titles)),
        key=lambda likeness: (likeness.kind, -likeness.overlap),
    )
    title, kind = titles.shorter, titles.kind
    has_namesakes = title.size <= 1 or (title.short and title.terms <= COMMON)
    if kind <= Kind.SPELLING and not has_namesakes:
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
    telling = rare or len(shared - {"large", "language", "model"}) >= 3
    return titles.overlap >= (0.3 if telling else 0.6)
