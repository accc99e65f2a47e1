"""The matcher's verdict on two descriptions alone, for stages that find their own candidates."""

from collections.abc import Sequence
from typing import NamedTuple

from citegraph.identity.authors import Agreement, compare_authors
from citegraph.identity.clusters import Cluster, Ruling
from citegraph.identity.likeness import Kind, compare_titles
from citegraph.identity.records import record_of_description, record_of_entry
from citegraph.identity.rules import judge
from citegraph.identity.supplied_ids import Fit, fit_of
from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description


def is_same_work(first: Description, second: Description) -> bool:
    """Whether titles, authors and years show one work. Two arXiv ids show two."""
    if first.arxiv_id and second.arxiv_id and first.arxiv_id != second.arxiv_id:
        return False
    ours, theirs = Cluster(record_of_description(first)), Cluster(record_of_description(second))
    return judge(ours, theirs).outcome is Ruling.SAME


class Mismatch(NamedTuple):
    """What no registry's entry bears out. `only_authors`: a specific title under other names."""

    title: bool
    first_author: bool
    only_authors: bool


def compare_with_registry(description: Description, entries: Sequence[RegistryEntry]) -> Mismatch:
    """Any version's title will do, and so will a subtitle that the registry has left out."""
    ours = record_of_description(description)
    likenesses = [
        compare_titles(ours.title, title)
        for entry in (entries if ours.title.text else ())
        for title in record_of_entry(entry).titles
    ]
    title = bool(likenesses) and not any(
        one.kind is Kind.EQUAL or (one.kind is Kind.NO_SUBTITLE and one.longer == ours.title)
        for one in likenesses
    )
    firsts = {compare_authors(ours.authors[:1], e.authors[:1]) for e in entries if e.authors}
    author = firsts == {Agreement.CONFLICT}
    is_specific = not (title or ours.title.short or ours.title.generic)
    return Mismatch(title, author, author and is_specific)


def contradicts(first: Description, second: Description) -> bool:
    """Whether two descriptions with one id have unrelated titles and other authors."""
    return fit_of(record_of_description(first), record_of_description(second)) is Fit.CONTRADICTED


def names_another_work(description: Description, entry: RegistryEntry) -> bool:
    """Whether neither title nor authors tie a description to the entry of the id that it gives."""
    return fit_of(record_of_description(description), record_of_entry(entry)) <= Fit.UNRELATED


def confirms(description: Description, entry: RegistryEntry) -> bool:
    """The entry of a supplied id is plainly the described work, so no title search is needed."""
    return fit_of(record_of_description(description), record_of_entry(entry)) is Fit.CONFIRMED


def accepts(description: Description, entry: RegistryEntry) -> bool:
    """The matcher accepts this search hit as the described work."""
    described, hit = record_of_description(description), record_of_entry(entry)
    return judge(Cluster(described), Cluster(hit)).outcome is Ruling.SAME
