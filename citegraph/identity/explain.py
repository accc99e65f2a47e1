"""Why each reference went where it did, and which ids were set aside."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from citegraph.identity.clusters import Cluster, Clusters, Merge, Method
from citegraph.identity.doubts import JoinedPapers
from citegraph.identity.records import RegistryRecords, WorkRecord
from citegraph.identity.supplied_ids import Fit, SuppliedIds
from citegraph.model.base import Problem, Severity
from citegraph.model.identity import PAPER, Match, RejectedId, Work
from citegraph.model.scans import Scan

Explanation = tuple[Method, float, str]

_ID_FITS = {
    None: (1.0, ""),
    Fit.CONFIRMED: (1.0, ", which is registered under this title"),
    Fit.RENAMED: (0.9, ", which is registered under a related title or these authors"),
    Fit.UNRELATED: (0.6, ", which is registered under another title"),
}


def explain_matches(
    clusters: Clusters,
    works: Mapping[Cluster, Work],
    supplied: SuppliedIds,
    rivals: Mapping[Cluster, list[Cluster]],
) -> dict[str, list[Match]]:
    """The matches of each scan or list of loose references, in the order of their positions."""
    weakest = _weakest_merges(clusters.merges)
    by_scan: dict[str, list[Match]] = defaultdict(list)
    for cluster, work in works.items():
        for record in cluster.cited_records():
            method, score, reason = _explain(record, cluster, weakest.get(record), supplied, rivals)
            name = str(method)
            for place, _, _ in record.mentions:
                by_scan[place.scan].append(Match(place.position, work.key, name, score, reason))
    for matches in by_scan.values():
        matches.sort(key=attrgetter("position"))
    return dict(sorted(by_scan.items()))


def _weakest_merges(merges: Iterable[Merge]) -> dict[WorkRecord, Merge]:
    """A record is only as sure as the weakest merge on its way into the work."""
    weakest: dict[WorkRecord, Merge] = {}
    for merge in merges:
        for record in merge.records:
            if record not in weakest or merge.verdict.score < weakest[record].verdict.score:
                weakest[record] = merge
    return weakest


def _explain(
    record: WorkRecord,
    cluster: Cluster,
    merge: Merge | None,
    supplied: SuppliedIds,
    rivals: Mapping[Cluster, list[Cluster]],
) -> Explanation:
    if record.overrides.same or record.overrides.ids:
        return Method.OVERRIDE, 1.0, "the overrides say so"
    if cluster in rivals and not record.ids:
        count = len(rivals[cluster])
        return (
            Method.AMBIGUOUS,
            round(max(1 / count, 0.01), 2),
            f"kept apart, as it fits {count} works",
        )
    if merge and (merge.verdict.score < 1 or not record.ids):
        return merge.verdict.method, merge.verdict.score, f'{merge.verdict.reason}: "{merge.title}"'
    if record.ids:
        score, remark = _ID_FITS[supplied.fits.get((record, record.ids[0]))]
        return Method.ID, score, f"it gives {record.ids[0]}{remark}"
    if len(cluster.records) > 1 or len(record.mentions) > 1:
        return Method.EXACT_TITLE, 1.0, "other references were matched to this title"
    return Method.UNMATCHED, 1.0, "nothing else names this work"


def rejected_ids(
    supplied: SuppliedIds,
    malformed: list[RejectedId],
    clusters: Clusters,
    works: Mapping[Cluster, Work],
) -> tuple[RejectedId, ...]:
    """An id was right after all if other evidence led its reference to the work that has it."""
    found = [
        RejectedId(mention.place, key, reason, _real_title(key, rival))
        for record, key, reason, rival in supplied.rejections
        if key not in (works[clusters[record]].key, *works[clusters[record]].aliases)
        for mention in record.mentions
    ]
    return tuple(sorted(found + malformed, key=lambda rejected: (rejected.place, rejected.id)))


def _real_title(key: str, rival: WorkRecord | None) -> str:
    if rival and rival.entry:
        return rival.entry.title
    return rival.title.text if rival and key in rival.ids else ""


def id_problems(
    scans: Mapping[str, Scan],
    rejected: Iterable[RejectedId],
    supplied: SuppliedIds,
    registry: RegistryRecords,
) -> tuple[Problem, ...]:
    def notice(kind: str, verdict: str, about: RejectedId) -> Problem:
        scan, position = scans[about.place.scan], about.place.position
        where = (scan.place or "paper") if position == PAPER else scan.reference_place(position)
        names = f' It names "{about.names}".' if about.names else ""
        message = f"{where}: {about.id} {verdict}: {about.reason}.{names}"
        return Problem(scan.file, kind, message, Severity.NOTICE)

    in_scans = (about for about in _doubtful_ids(supplied, registry) if about.place.scan in scans)
    doubtful = sorted(in_scans, key=lambda about: about.place)
    return (
        *(
            notice("rejected-id", "is set aside", about)
            for about in rejected
            if about.place.scan in scans
        ),
        *(notice("doubtful-id", "is kept, but doubtful", about) for about in doubtful),
    )


def joined_paper_problems(
    scans: Mapping[str, Scan], joined: Iterable[JoinedPapers]
) -> Iterator[Problem]:
    for first, second, _ in joined:
        message = (
            f'paper: "{second.description.title}" is taken for the same paper as '
            f'"{first.description.title}" in {scans[first.place.scan].file}, so only one of their '
            "scans counts. Confirm or part them with `citegraph review`."
        )
        yield Problem(scans[second.place.scan].file, "joined-papers", message, Severity.NOTICE)


def _doubtful_ids(supplied: SuppliedIds, registry: RegistryRecords) -> Iterator[RejectedId]:
    for (record, key), fit in supplied.fits.items():
        if fit is Fit.UNRELATED and key in record.ids:
            names = registry.named_by(key)[0].title.text
            for mention in record.mentions:
                yield RejectedId(mention.place, key, "it is registered under another title", names)
