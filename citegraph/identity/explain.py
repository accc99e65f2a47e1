"""Why each reference went where it did, and which ids were set aside."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from citegraph.identity.claims import Claims, Rejection
from citegraph.identity.clusters import Cluster, Clusters, Merge, Method
from citegraph.identity.records import Record
from citegraph.identity.verify import Fit
from citegraph.model.base import Problem, Severity
from citegraph.model.identity import PAPER, Match, Place, RejectedId, ScanMatches, Work
from citegraph.model.scans import Scan

_DOUBTFUL_ID = 0.6


def explain_matches(
    clusters: Clusters, works: Mapping[Cluster, Work], claims: Claims, torn: Mapping[Cluster, int]
) -> dict[str, ScanMatches]:
    """A record is only as sure as the weakest merge on its way into the work."""
    weakest: dict[Record, Merge] = {}
    for merge in clusters.merges:
        for record in merge.records:
            if record not in weakest or merge.verdict.score < weakest[record].verdict.score:
                weakest[record] = merge
    by_scan: dict[str, list[Match]] = defaultdict(list)
    for cluster, work in works.items():
        for record in cluster.records:
            if record.mentions:
                method, score, reason = _why(record, cluster, weakest.get(record), claims, torn)
                for place, _, _ in record.mentions:
                    by_scan[place.scan].append(
                        Match(place.position, work.key, method.value, score, reason)
                    )
    for matches in by_scan.values():
        matches.sort(key=lambda match: match.position)
    return {
        scan: ScanMatches(found[0], tuple(found[1:])) for scan, found in sorted(by_scan.items())
    }


def _why(
    record: Record,
    cluster: Cluster,
    merge: Merge | None,
    claims: Claims,
    torn: Mapping[Cluster, int],
) -> tuple[Method, float, str]:
    if record.marks.same or record.marks.ids:
        return Method.OVERRIDE, 1.0, "the overrides say so"
    if cluster in torn and not record.ids:
        return (
            Method.AMBIGUOUS,
            round(1 / torn[cluster], 2),
            f"kept apart, as it fits {torn[cluster]} works",
        )
    if merge and (merge.verdict.score < 1 or not record.ids):
        verdict = merge.verdict
        if verdict.method in (Method.ID, Method.OVERRIDE):
            return Method.EXACT_TITLE, 1.0, "the same title"
        return verdict.method, verdict.score, f'{verdict.reason}: "{merge.title}"'
    if record.ids:
        key = record.ids[0]
        fit = claims.fits.get((record, key))
        if fit is Fit.UNRELATED:
            return (
                Method.ID,
                _DOUBTFUL_ID,
                f"it gives {key}, which is registered under another title",
            )
        return Method.ID, 1.0, f"it gives {key}" + (", which the registry bears out" if fit else "")
    if len(cluster.records) > 1 or len(record.mentions) > 1:
        return Method.EXACT_TITLE, 1.0, "other references were matched to this title"
    return Method.UNMATCHED, 1.0, "nothing else names this work"


def rejected_ids(rejections: Iterable[Rejection], malformed: list[RejectedId]) -> list[RejectedId]:
    found = [
        RejectedId(mention.place, key, reason, _real_title(key, rival))
        for record, key, reason, rival in rejections
        for mention in record.mentions
    ]
    return sorted(found + malformed, key=lambda rejected: (rejected.place, rejected.id))


def _real_title(key: str, rival: Record | None) -> str:
    if rival and rival.entry:
        return rival.entry.title
    return rival.title.text if rival and key in rival.ids else ""


def id_problems(
    scans: Mapping[str, Scan], rejected: Iterable[RejectedId], doubtful: Iterable[RejectedId]
) -> tuple[Problem, ...]:
    def notice(kind: str, about: RejectedId, verdict: str) -> Problem:
        names = f' It names "{about.names}".' if about.names else ""
        message = f"{_where(about.place)}: {about.id} {verdict}: {about.reason}.{names}"
        return Problem(scans[about.place.scan].file, kind, message, Severity.NOTICE)

    return (
        *(notice("rejected-id", about, "is set aside") for about in rejected),
        *(notice("doubtful-id", about, "is kept, but doubtful") for about in doubtful),
    )


def _where(place: Place) -> str:
    return "paper" if place.position == PAPER else f"cited_papers[{place.position}]"
