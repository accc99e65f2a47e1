"""The steps of identification, in order."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping

from citegraph.identity.ids import ARXIV, DOI, parse_key
from citegraph.identity.titles import clean_title, title_key
from citegraph.model.evidence import Evidence, Question
from citegraph.model.identity import PAPER, Constraints, Identity, Match, ScanMatches, Work
from citegraph.model.scans import Description, Scan
from citegraph.progress import Progress
from citegraph.settings.matching import MatchingSettings


def find_works(
    scans: Mapping[str, Scan],
    evidence: Evidence,
    constraints: Constraints,
    settings: MatchingSettings,
    progress: Progress,
) -> Identity:
    rows = [
        (name, position, d, parse_key(d.arxiv_id) or parse_key(d.doi), title_key(d.title))
        for name, scan in sorted(scans.items())
        for position, d in [(PAPER, scan.paper), *((r.position, r.cited) for r in scan.references)]
    ]
    known = dict(sorted(((t, k) for *_, k, t in rows if k and t), reverse=True))
    members: dict[str, list[Description]] = defaultdict(list)
    matches: dict[str, list[Match]] = defaultdict(list)
    for name, position, d, own, title in rows:
        key = own or known.get(title) or "title:" + hashlib.sha256(title.encode()).hexdigest()[:16]
        members[key].append(d)
        matches[name].append(Match(position, key, "id" if own else "exact-title", 1.0))
    works = {
        key: Work(
            key,
            clean_title(ds[0].title) or key,
            ds[0].authors,
            ds[0].year,
            arxiv_id=key.removeprefix(ARXIV) if key.startswith(ARXIV) else "",
            doi=key.removeprefix(DOI) if key.startswith(DOI) else "",
            spellings=tuple(sorted({d.title for d in ds})),
        )
        for key, ds in sorted(members.items())
    }
    questions = tuple(
        Question(() if key.startswith("title:") else (key,), (ds[0],), len(ds))
        for key, ds in sorted(members.items())
    )
    return Identity(
        works, {n: ScanMatches(m[0], tuple(m[1:])) for n, m in matches.items()}, questions
    )
