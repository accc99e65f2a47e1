"""The steps of identification, in order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from citegraph.identity.blocking import equal_title_pairs, similar_title_pairs
from citegraph.identity.claims import Claims
from citegraph.identity.clusters import Cluster, Clusters, Method, Outcome
from citegraph.identity.doubts import Citers, find_doubts
from citegraph.identity.explain import explain_matches, id_problems, rejected_ids
from citegraph.identity.keys import title_keys
from citegraph.identity.linking import Linker, RecordPair
from citegraph.identity.records import Record, collect_records
from citegraph.identity.registry import Registry
from citegraph.identity.summary import Summary
from citegraph.identity.verify import Fit
from citegraph.identity.works import describe_work, own_ids, status_of
from citegraph.model.evidence import Evidence
from citegraph.model.identity import Constraints, Identity, RejectedId
from citegraph.model.scans import Scan
from citegraph.progress import Progress
from citegraph.settings.matching import MatchingSettings

_LABEL = "Matching references"
_STEPS = 4


def find_works(
    scans: Mapping[str, Scan],
    evidence: Evidence,
    constraints: Constraints,
    settings: MatchingSettings,
    progress: Progress,
) -> Identity:
    progress(_LABEL, 0, _STEPS)
    records, malformed = collect_records(scans, constraints)
    registry = Registry(evidence, len(records))
    claims = Claims(records, registry)
    claims.weigh()

    progress(_LABEL, 1, _STEPS)
    linker = Linker(Clusters(records + registry.records), fuzzy=settings.fuzzy)
    compared = _link(linker, records, registry, progress)

    progress(_LABEL, 3, _STEPS)
    clusters = [
        cluster for cluster in linker.clusters if len(cluster.records) > len(cluster.entries)
    ]
    ids, keys, citers = own_ids(clusters, claims), title_keys(clusters), Citers(clusters)
    rivals = _rivals(linker)
    works, questions = {}, {}
    for cluster in clusters:
        torn = any(rival.entries for rival in rivals.get(cluster, ()))
        status = status_of(cluster, claims, registry, torn=torn)
        summary = Summary(cluster.cited_records())
        work = describe_work(cluster, summary, ids[cluster], keys[cluster], status)
        works[cluster] = work
        questions[work.key] = summary.question(len(citers.of_cluster(cluster)))
    rejected = rejected_ids(claims.rejections, malformed)
    identity = Identity(
        works={work.key: work for work in sorted(works.values(), key=lambda work: work.key)},
        matches=explain_matches(
            linker.clusters, works, claims, {c: len(r) for c, r in rivals.items()}
        ),
        questions=tuple(questions[key] for key in sorted(questions)),
        doubts=find_doubts(linker, compared, claims.rejections, citers),
        rejected_ids=tuple(rejected),
        problems=id_problems(scans, rejected, _doubtful_ids(claims, registry)),
    )
    progress(_LABEL, _STEPS, _STEPS)
    return identity


def _link(
    linker: Linker, records: list[Record], registry: Registry, progress: Progress
) -> list[RecordPair]:
    """Merge by the surest evidence first, and return the pairs that were compared."""
    linker.follow_user(records)
    linker.follow_ids(records + registry.records)
    equal = list(equal_title_pairs(records))
    hits = [(record, hit) for record in records for hit in registry.hits(record)]
    linker.settle(equal, (Method.EXACT_TITLE,))
    linker.settle(equal + hits, (Method.EXACT_TITLE,))
    progress(_LABEL, 2, _STEPS)
    cited = dict.fromkeys(linker.clusters[record] for record in records)
    compared = equal + hits + list(similar_title_pairs(cited))
    methods: tuple[Method, ...] = (Method.EXACT_TITLE,)
    for method in (Method.SPELLING, Method.RENAMED, Method.SHORTENED):
        methods += (method,)
        linker.settle(compared, methods)
    return compared


def _rivals(linker: Linker) -> dict[Cluster, set[Cluster]]:
    """The clusters that still fit several others."""
    fits: dict[Cluster, set[Cluster]] = defaultdict(set)
    for vague, other in linker.torn:
        ours, theirs = linker.clusters[vague], linker.clusters[other]
        if ours is not theirs and linker.verdict(ours, theirs).outcome is Outcome.SAME:
            fits[ours].add(theirs)
    return {cluster: others for cluster, others in fits.items() if len(others) > 1}


def _doubtful_ids(claims: Claims, registry: Registry) -> Iterator[RejectedId]:
    for (record, key), fit in claims.fits.items():
        if fit is Fit.UNRELATED and key in record.ids:
            names = registry.named_by(key)[0].title.text
            for mention in record.mentions:
                yield RejectedId(mention.place, key, "it is registered under another title", names)
