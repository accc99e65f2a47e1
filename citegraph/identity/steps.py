"""The steps of identification, in order."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from msgspec.structs import replace

from citegraph.identity.blocking import equal_title_pairs, similar_title_pairs
from citegraph.identity.clusters import Cluster, Clusters, Method
from citegraph.identity.doubts import Citers, find_doubts, find_joined_papers
from citegraph.identity.explain import (
    explain_matches,
    id_problems,
    joined_paper_problems,
    rejected_ids,
)
from citegraph.identity.id_conflicts import settle_id_conflicts
from citegraph.identity.keys import title_keys
from citegraph.identity.merging import Merger, RecordPair
from citegraph.identity.records import RegistryRecords, WorkRecord, collect_records
from citegraph.identity.rules import LAST_RANK
from citegraph.identity.supplied_ids import SuppliedIds, check_ids
from citegraph.identity.works import (
    CitedDetails,
    describe_work,
    own_ids,
    status_of,
    surname_spellings,
)
from citegraph.model.base import Problem, Severity
from citegraph.model.evidence import Evidence, Question, RegistryEntry
from citegraph.model.identity import (
    Constraints,
    Identity,
    Loose,
    Place,
    ScanMatches,
    Work,
    match_at,
)
from citegraph.model.libraries import LIBRARY
from citegraph.model.scans import Scan
from citegraph.progress import Progress, no_progress
from citegraph.settings.schema import MatchingSettings

_LABEL = "Matching references"
_STEPS = 4
_SUREST_FIRST = (Method.EXACT_TITLE, Method.SPELLING, Method.RENAMED, Method.SHORTENED)


def identify(
    scans: Mapping[str, Scan],
    evidence: Evidence,
    constraints: Constraints,
    settings: MatchingSettings,
    progress: Progress = no_progress,
    *,
    loose: Loose | None = None,
) -> Identity:
    """Give every scanned paper and reference its work. The order of the scans does not matter.

    `loose` references, such as the entries of a bibliography, are matched along with them.
    """
    library = library_entries(evidence)
    listed = {place: entry.description for place, entry in library.items()}
    found = _match(
        scans, {**(loose or {}), **listed}, evidence, constraints, settings, progress=progress
    )
    return _without_library(found, library, scans, loose or {}, constraints) if library else found


def _match(
    scans: Mapping[str, Scan],
    loose: Loose,
    evidence: Evidence,
    constraints: Constraints,
    settings: MatchingSettings,
    *,
    progress: Progress,
) -> Identity:
    progress(_LABEL, 0, _STEPS)
    records, malformed = collect_records(scans, loose, evidence, constraints)
    registry = RegistryRecords(evidence, first_number=len(records))
    supplied = SuppliedIds(records)
    check_ids(supplied, registry)
    settle_id_conflicts(supplied)

    progress(_LABEL, 1, _STEPS)
    merger = Merger(Clusters(records + registry.records), fuzzy=settings.fuzzy)
    compared = _link_plain_cases(merger, records, supplied, registry)
    progress(_LABEL, 2, _STEPS)
    compared += similar_title_pairs(merger.clusters.of(records))
    for count in range(2, len(_SUREST_FIRST) + 1):
        compared = merger.still_apart(compared)
        merger.merge_by_rules(compared, _SUREST_FIRST[:count])
    if registry.records:
        merger.merge_by_rules(compared, _SUREST_FIRST, ranks=(LAST_RANK,))

    progress(_LABEL, 3, _STEPS)
    clusters, rivals = merger.clusters.of(records), merger.rivals()
    citers = Citers(clusters)
    works, questions = _describe(clusters, supplied, registry, rivals, citers)
    rejected = rejected_ids(supplied, malformed, merger.clusters, works)
    joined = list(find_joined_papers(clusters))
    matches = explain_matches(merger.clusters, works, supplied, rivals)
    identity = Identity(
        works={work.key: work for work in sorted(works.values(), key=lambda work: work.key)},
        matches={
            name: ScanMatches(own[0], tuple(own[1:]))
            for name, own in matches.items()
            if name in scans
        },
        loose={
            Place(name, match.position): match
            for name, own in matches.items()
            if name not in scans
            for match in own
        },
        questions=tuple(questions[key] for key in sorted(questions)),
        doubts=find_doubts(merger, compared, supplied, citers, joined),
        rejected_ids=rejected,
        problems=(
            *id_problems(scans, rejected, supplied, registry),
            *joined_paper_problems(scans, joined),
        ),
    )
    progress(_LABEL, _STEPS, _STEPS)
    return identity


def _link_plain_cases(
    merger: Merger, records: list[WorkRecord], supplied: SuppliedIds, registry: RegistryRecords
) -> list[RecordPair]:
    """Merge by overrides, ids and equal titles, and return the pairs that were compared.

    A title's own registry entry comes before any fuzzy merge, so that it can rule one out.
    """
    merger.merge_by_overrides(records)
    merger.merge_by_ids(supplied.surest_first() + registry.records)
    merger.merge_by_pages(records)
    merger.merge_by_texts(records)
    compared = list(equal_title_pairs(records))
    merger.merge_by_rules(compared, _SUREST_FIRST[:1])
    if registry.records and (hits := [(r, hit) for r in records for hit in registry.hits(r)]):
        compared += hits
        merger.merge_by_rules(compared, _SUREST_FIRST[:1])
    return compared


def _describe(
    clusters: list[Cluster],
    supplied: SuppliedIds,
    registry: RegistryRecords,
    rivals: Mapping[Cluster, list[Cluster]],
    citers: Citers,
) -> tuple[dict[Cluster, Work], dict[str, Question]]:
    cited = {cluster: cluster.cited_records() for cluster in clusters}
    ids, keys = own_ids(clusters, supplied), title_keys(cited)
    bylines = (record.authors for cluster in clusters for record in cluster.records)
    surnames = surname_spellings(chain.from_iterable(bylines))
    works, questions = {}, {}
    for cluster in clusters:
        summary = CitedDetails(cited[cluster])
        status = status_of(cluster, supplied, registry, rivals.get(cluster, []))
        works[cluster] = work = describe_work(
            cluster, summary, ids[cluster], keys[cluster], status, surnames
        )
        questions[work.key] = summary.question(len(citers.of_cluster(cluster)))
    return works, questions


# --------------------------------------------------------------------------------------------------
# The entries of the user's libraries in matching.
#
# They are matched as loose references, so their ids are claims like any other. They are then taken
# out again, so they never count as citations.

_LIST = "(library)"  # no scan's id has brackets


def library_entries(evidence: Evidence) -> dict[Place, RegistryEntry]:
    entries = sorted(set(evidence.library_entries.values()), key=repr)
    return {Place(_LIST, number): entry for number, entry in enumerate(entries)}


def _without_library(
    found: Identity,
    library: Mapping[Place, RegistryEntry],
    scans: Mapping[str, Scan],
    loose: Loose,
    constraints: Constraints,
) -> Identity:
    """The works that the other references name, with what the library says of them."""
    described = {found.loose[place].work: entry for place, entry in library.items()}
    written: dict[str, set[str]] = defaultdict(set)
    for name, own in found.matches.items():
        descriptions = (scans[name].paper, *(one.cited for one in scans[name].references))
        for match, description in zip((own.paper, *own.references), descriptions, strict=True):
            written[match.work].add(description.title)
    for place, description in loose.items():
        written[found.loose[place].work].add(description.title)
    retitled = (place for fix in constraints.fixes if fix.title for place in fix.places)
    keys = {match_at(found.matches, place).work for place in retitled}
    titles = {key: found.works[key].title for key in keys}
    set_aside = [
        Problem(
            LIBRARY,
            "rejected-id",
            f'"{library[one.place].title}": {one.id} is set aside: {one.reason}.',
            Severity.NOTICE,
        )
        for one in found.rejected_ids
        if one.place in library
    ]
    return replace(
        found,
        works={
            key: _described(work, described.get(key), written[key], titles.get(key, ""))
            for key, work in found.works.items()
            if key in written
        },
        loose={place: found.loose[place] for place in loose},
        doubts=tuple(one for one in found.doubts if _LIST not in (one.first.scan, one.second.scan)),
        rejected_ids=tuple(one for one in found.rejected_ids if one.place not in library),
        problems=(*found.problems, *set_aside),
    )


def _described(work: Work, entry: RegistryEntry | None, written: set[str], title: str) -> Work:
    """A library's details come after a registry's and a `title` that the user set."""
    if entry is None:
        return work
    work = replace(work, spellings=tuple(sorted(written - {""})))
    if work.source != "scans":
        return work
    return replace(
        work,
        title=title or entry.title,
        authors=entry.authors or work.authors,
        year=work.year if work.arxiv_id else entry.year or work.year,
        venue=entry.venue or work.venue,
        source=LIBRARY,
    )
