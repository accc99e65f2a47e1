"""Where to look for one work, and when to stop.

Each search is a generator. It yields what it wants to query, and is sent the answer, or None if
the registry could not be asked. So it is free of batches, caches and clocks. The order of the
registries is in `services/__init__.py`.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from citegraph.identity import accepts, confirms, entry_order, shortlist
from citegraph.model.evidence import Evidence, Lookup, Question, RegistryEntry
from citegraph.model.scans import Description
from citegraph.resolve import search_terms
from citegraph.resolve.cache import AnswerCache
from citegraph.resolve.follow_ups import FollowUps, latest
from citegraph.resolve.queries import Entries, RegistryQuery, Search, Subject
from citegraph.resolve.services import FOR_ARXIV_ID, FOR_DOI, FOR_TITLE, arxiv
from citegraph.resolve.services.common import Step
from citegraph.text.ids import ARXIV
from citegraph.text.titles import clean_title, title_key

if TYPE_CHECKING:
    from citegraph.resolve.catalog.catalog_set import CatalogSet

_Finding = Generator[RegistryQuery, Entries | None, Lookup]

_MOST_VERSIONS = 5
_NOTHING = Lookup()


class CascadeSetup(NamedTuple):
    """What can be consulted without a request, and whether `counts` and `lists` are wanted.

    `earlier` holds the answers that are being refreshed.
    """

    locked: Evidence
    counts: bool = False
    lists: bool = False
    catalogs: "CatalogSet | None" = None
    earlier: Evidence = Evidence()
    cache: AnswerCache | None = None


class Cascade:
    """The searches for one question, and what they `found`."""

    def __init__(self, question: Question, setup: CascadeSetup) -> None:
        self.question = question
        self._setup = setup
        self._locked, self._catalogs = setup.locked, setup.catalogs

    @property
    def complete(self) -> bool:
        lookups = [*self.found.by_id.values(), *self.found.by_title.values()]
        return all(lookup.complete for lookup in lookups) and self._follow_ups.complete

    def rounds(self) -> Iterator[list[Search]]:
        """Searches that can run side by side. Each round builds on the one before.

        Each call starts afresh. What is asked about a work that is already known runs beside the
        title searches, which can be slow.
        """
        setup, question = self._setup, self.question
        self.found = found = Evidence()
        self._follow_ups = follow_ups = FollowUps(
            found,
            setup.locked,
            setup.earlier,
            counts=setup.counts,
            lists=setup.lists and question.scanned,
        )
        yield [self._look_up(key) for key in question.ids]
        if question.all_versions:
            return
        named = [entry for lookup in found.by_id.values() for entry in lookup.entries]
        doubted = [
            description
            for description in question.descriptions
            if title_key(description.title) and not any(confirms(description, e) for e in named)
        ]
        known = [*named, *_likeliest(doubted, setup.earlier)]
        first = [self._search(description, ()) for description in doubted[:1]]
        yield [*first, *follow_ups.searches(known, question.ids)]
        nearby = tuple(entry for lookup in found.by_title.values() for entry in lookup.entries)
        yield [self._search(description, nearby) for description in doubted[1:]]
        yield follow_ups.searches(_likeliest(doubted, found))

    def _look_up(self, key: str) -> Search:
        locked = self._locked.by_id.get(key, _NOTHING)
        if locked.complete:
            self.found.by_id[key] = locked
            return
        local = locked.entries or merged(self._catalogs.by_id(key) if self._catalogs else ())
        find = self._arxiv_id if key.startswith(ARXIV) else self._doi
        finding = find(Subject(key.partition(":")[2]), local)
        yield from self._keep(finding, key, self.found.by_id, self._setup.earlier.by_id)

    def _keep(
        self, finding: _Finding, key: str, found: dict[str, Lookup], earlier: dict[str, Lookup]
    ) -> Search:
        """Run a finding, and keep its result with the day of its oldest answer."""
        days: list[str] = []
        missed, entries = False, None
        while True:
            try:
                query = finding.send(entries)
            except StopIteration as end:
                lookup = replace(end.value, asked=min(days, default=""))
                break
            answer = yield query
            entries = answer.entries if answer else None
            missed |= answer is None
            if answer:
                days.append(answer.day)
                self._follow_ups.note(query, answer)
        # A refresh that went round a registry's outage must not replace what that registry said.
        found[key] = earlier[key] if missed and earlier.get(key, _NOTHING).complete else lookup

    def _doi(self, subject: Subject, local: Entries) -> _Finding:
        """A catalogue links a DOI to its preprint, but only its registry describes the article."""
        lookup = yield from self._first_answer(subject, FOR_DOI)
        return replace(lookup, entries=merged([*lookup.entries, *local]))

    def _arxiv_id(self, subject: Subject, found: Entries) -> _Finding:
        if self.question.all_versions:
            return (yield from _all_versions(subject))
        if not found:
            first = yield from self._first_answer(subject, FOR_ARXIV_ID)
            if not first.entries:
                return first
            found = first.entries
        return (yield from self._with_other_versions(found[0]))

    def _with_other_versions(self, entry: RegistryEntry) -> _Finding:
        """Papers are renamed, so read the other versions' titles until the scans' are met."""
        if not self._confirmed(entry) and entry.source != arxiv.SOURCE:
            newest = yield RegistryQuery(arxiv.IDS, Subject(entry.arxiv_id))
            if newest is None:
                return Lookup((entry,))
            entry = merged([*_described(newest), entry])[0]
        for version in range(1, min(entry.version, _MOST_VERSIONS + 1)):
            if self._confirmed(entry):
                break
            earlier = yield RegistryQuery(arxiv.VERSIONS, Subject(f"{entry.arxiv_id}v{version}"))
            if earlier is None:
                return Lookup((entry,))
            entry = merged([entry, *_described(earlier)])[0]
        return Lookup((entry,), complete=True)

    def _confirmed(self, entry: RegistryEntry) -> bool:
        return all(confirms(description, entry) for description in self.question.descriptions)

    def _search(self, description: Description, nearby: Entries) -> Search:
        """`nearby` was found under the work's best title, and may spare a search for this one."""
        key = title_key(description.title)
        locked = self._locked.by_title.get(key, _NOTHING)
        if locked.complete:
            self.found.by_title[key] = locked
            return
        local = self._catalogs.by_title(clean_title(description.title)) if self._catalogs else []
        known = [*locked.entries, *local, *(e for e in nearby if accepts(description, e))]
        known += (e for e in self._cached_under_earlier_titles(key) if accepts(description, e))
        finding = self._title(description, merged(known))
        yield from self._keep(finding, key, self.found.by_title, self._setup.earlier.by_title)

    def _cached_under_earlier_titles(self, key: str) -> Iterator[RegistryEntry]:
        """What the cache holds for this work's titles as they were read when it was written."""
        cache = self._setup.cache
        if cache and cache.lacks(key):
            from citegraph.store.migrations.lookups import earlier_titles

            for title in earlier_titles(self.question, key):
                yield from cache.entries_about(title)

    def _title(self, description: Description, found: Entries) -> _Finding:
        if any(accepts(description, entry) for entry in found):
            return Lookup(found, complete=True)
        complete = True
        for query in _title_queries(clean_title(description.title), description):
            answer = yield query
            complete &= answer is not None
            if answer:
                found = merged([*found, *answer])
                if any(accepts(description, entry) for entry in found):
                    return Lookup(found, complete=True)
        return Lookup(found, complete=complete)

    def _first_answer(self, subject: Subject, steps: Sequence[Step]) -> _Finding:
        """Only the last of the steps can deny that the id exists."""
        for step in steps:
            answer = yield RegistryQuery(step, subject)
            if answer:
                described = _described(tuple(map(self._named_by_notice, answer)))
                return Lookup(described, complete=bool(described))
        return Lookup(complete=answer is not None)

    def _named_by_notice(self, entry: RegistryEntry) -> RegistryEntry:
        """What a retraction notice calls a work may confirm its id, but cannot refute it."""
        if not entry.title and entry.earlier_titles:
            named = replace(entry, title=entry.earlier_titles[0], earlier_titles=())
            if any(confirms(description, named) for description in self.question.descriptions):
                return named
        return entry


def _all_versions(subject: Subject) -> _Finding:
    versions = _described((yield RegistryQuery(arxiv.IDS, subject)) or ())
    newest = versions[0].version if versions else 0
    for version in range(1, min(newest, _MOST_VERSIONS + 1)):
        earlier = yield RegistryQuery(arxiv.VERSIONS, Subject(f"{subject.text}v{version}"))
        versions += _described(earlier or ())
    return Lookup(versions, complete=0 < newest == len(versions))


def _likeliest(descriptions: Iterable[Description], evidence: Evidence) -> Iterator[RegistryEntry]:
    """The accepted hits, or else the nearest, which matching may accept on fuller grounds."""
    for description in descriptions if evidence.by_title else ():
        hits = evidence.by_title.get(title_key(description.title), _NOTHING).entries
        if len(hits) == 1:
            yield hits[0]
        elif hits:
            accepted = [hit for hit in hits if accepts(description, hit)]
            yield from accepted or shortlist(description.title, hits)[:1]


def joined(parts: Sequence[Evidence]) -> Evidence:
    """The evidence of all works, in order. Two works may have one title, or claim one id."""
    checks = defaultdict(list)
    for part in parts:
        for key, check in part.retraction_checks.items():
            checks[key].append(check)
    return Evidence(
        _joined_lookups(part.by_id for part in parts),
        _joined_lookups(part.by_title for part in parts),
        {key: latest(checks[key]) for key in sorted(checks)},
        dict(sorted({k: v for part in parts for k, v in part.world_counts.items()}.items())),
        dict(sorted({k: v for part in parts for k, v in part.reference_lists.items()}.items())),
    )


def _joined_lookups(parts: Iterable[dict[str, Lookup]]) -> dict[str, Lookup]:
    shared = defaultdict(list)
    for part in parts:
        for key, lookup in part.items():
            shared[key].append(lookup)
    lookups = {key: _join(shared[key]) for key in sorted(shared)}
    return {key: lookup for key, lookup in lookups.items() if lookup.entries or lookup.complete}


def _join(lookups: list[Lookup]) -> Lookup:
    if len(set(lookups)) == 1:
        return lookups[0]
    return Lookup(
        merged(entry for lookup in lookups for entry in lookup.entries),
        complete=all(lookup.complete for lookup in lookups),
        asked=min((lookup.asked for lookup in lookups if lookup.asked), default=""),
    )


def merged(entries: Iterable[RegistryEntry]) -> Entries:
    """One entry for each id: the first, with what the others add to it."""
    by_id: dict[str, RegistryEntry] = {}
    for entry in entries:
        first = by_id.setdefault(entry.arxiv_id or entry.doi, entry)
        if first is not entry:
            titles = {title_key(t): t for e in (entry, first) for t in (e.title, *e.earlier_titles)}
            del titles[title_key(first.title)]
            # An earlier version may be withdrawn, and the paper restored since.
            marked = first if first.retraction or entry.version < first.version else entry
            by_id[entry.arxiv_id or entry.doi] = replace(
                first,
                earlier_titles=tuple(sorted(titles.values())),
                authors=first.authors or entry.authors,
                doi=first.doi or entry.doi,
                retraction=marked.retraction,
                notice=marked.notice,
            )
    return tuple(sorted(by_id.values(), key=entry_order))


def _described(answer: Entries) -> Entries:
    """An entry with no title shows that its id exists, and no more."""
    return tuple(entry for entry in answer if entry.title)


def _title_queries(title: str, description: Description) -> Iterator[RegistryQuery]:
    title = title.lower()
    for step in FOR_TITLE if search_terms.phrase(title) else ():
        if subject := step.subject_for(title, description):
            yield RegistryQuery(step, subject)
