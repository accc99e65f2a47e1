"""From references to citations: a paper cites the union of what its scans list, each work once."""

from collections.abc import Mapping, Sequence

from citegraph.model.appraisal import Citation, Paper, ReferenceRole
from citegraph.model.bibliographies import Origin
from citegraph.model.identity import Place, ScanMatches
from citegraph.model.scans import InputKind, Scan


def link_citations(
    papers: Mapping[str, Paper],
    scans: Mapping[str, Scan],
    matches: Mapping[str, ScanMatches],
    roles: Mapping[str, Sequence[ReferenceRole]],
) -> tuple[Citation, ...]:
    """Sorted by citing and then cited work. A work never cites itself.

    The note and the role come from the first reference that has a note, so that they agree.
    A role that an override set comes before any other.
    """
    citations: list[Citation] = []
    for citing, paper in papers.items():
        places: dict[str, list[Place]] = {}
        reasons: dict[str, tuple[str, ReferenceRole]] = {}
        for scan in (paper.scan, *paper.superseded):
            references = scans[scan].references
            given = roles.get(scan) or [ReferenceRole()] * len(references)
            for cited, match, role in zip(references, matches[scan].references, given, strict=True):
                places.setdefault(match.work, []).append(Place(scan, cited.position))
                note, earlier = reasons.get(match.work, ("", ReferenceRole()))
                if _standing(role) > _standing(earlier) or not (note or earlier.decision):
                    reasons[match.work] = cited.relevance, role
        for work in sorted(places.keys() - {citing}):
            note, role = reasons[work]
            citations.append(
                Citation(
                    citing,
                    work,
                    tuple(places[work]),
                    note,
                    origins=_origins(places[work], scans),
                    role=role.role,
                    role_words=role.words,
                    role_decision=role.decision,
                )
            )
    return tuple(citations)


def _origins(places: Sequence[Place], scans: Mapping[str, Scan]) -> tuple[Origin, ...]:
    printed = [scans[place.scan].kind is InputKind.PAPER for place in places]
    if not any(printed):
        return (Origin.SCAN,)
    return (Origin.TEXT,) if all(printed) else (Origin.SCAN, Origin.TEXT)


def _standing(role: ReferenceRole) -> tuple[bool, bool]:
    return role.decision is not None, bool(role.role)


def list_citers(citations: Sequence[Citation]) -> dict[str, tuple[str, ...]]:
    """The papers that cite each work."""
    citers: dict[str, list[str]] = {}
    for citation in citations:
        citers.setdefault(citation.cited, []).append(citation.citing)
    return {work: tuple(citers[work]) for work in sorted(citers)}
