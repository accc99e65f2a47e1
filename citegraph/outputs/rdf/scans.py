"""Scans as they were read, with their references and the ids that were set aside."""

from collections.abc import Iterator

from citegraph.model.corpus import Corpus
from citegraph.model.identity import Match, RejectedId
from citegraph.model.scans import Description, Exclusion, InputKind, Reference, Scan
from citegraph.outputs.rdf import names
from citegraph.outputs.rdf.concepts import CollectedNames, describe_correction
from citegraph.outputs.rdf.judgements import describe_judgements
from citegraph.outputs.rdf.names import named, within
from citegraph.text.turtle import Statements, boolean, decimal, describe, each, integer, part, text


def describe_scans(corpus: Corpus, collected: CollectedNames) -> Iterator[str]:
    for scan in corpus.scans.values():
        yield from _included(corpus, scan, collected)
    for exclusion in corpus.exclusions:
        yield from _excluded(exclusion, collected)
    yield from map(_rejection, corpus.rejected_ids)


def _included(corpus: Corpus, scan: Scan, collected: CollectedNames) -> Iterator[str]:
    name = named("scan", scan.id)
    matches = corpus.matches[scan.id]
    work = names.work(matches.paper.work)
    paper = corpus.papers[matches.paper.work]
    preferred = named("scan", paper.scan)
    counts = name == preferred
    yield describe(
        name,
        "cg:Scan, prov:Entity" if counts else "cg:Scan, cg:SupersededScan, prov:Entity",
        ("cg:scanOf", work) if counts else ("dcterms:isReplacedBy", preferred),
        ("foaf:primaryTopic", work),
        *_header(scan, collected),
        *_match(matches.paper),
    )
    for reference, match in zip(scan.references, matches.references, strict=True):
        yield _reference(name, reference, match)
    themes = corpus.flag_themes[scan.id]
    yield from describe_judgements(scan, paper, themes, collected)
    yield from _threads(name, scan, work if counts else "")


def _excluded(exclusion: Exclusion, collected: CollectedNames) -> Iterator[str]:
    scan = exclusion.scan
    name = named("scan", scan.id)
    yield describe(name, "cg:Scan, cg:ExcludedScan, prov:Entity", *_header(scan, collected))
    yield describe_correction("exclude-scan", name, exclusion.decision, collected)
    for reference in scan.references:
        yield _reference(name, reference, None)
    yield from describe_judgements(scan, None, (), collected)
    yield from _threads(name, scan, "")


def _header(scan: Scan, collected: CollectedNames) -> Statements:
    yield "cg:scanId", text(scan.id)
    yield "cg:sourceFile", text(scan.file)
    yield "cg:sourcePlace", text(scan.place)
    yield "cg:sourceKind", "" if scan.kind is InputKind.SCAN else text(scan.kind.value)
    yield "cg:scanVersion", integer(scan.version or None)
    yield "cg:rater", text(scan.rater)
    yield "cg:consensus", boolean(scan.consensus or None)
    yield "cg:paperType", text(scan.paper_type)
    yield from _as_given(scan.paper)
    yield "cg:givenMethod", each(collected.name("method", method) for method in scan.methods)
    yield "cg:keyFindings", text(scan.key_findings)


def _as_given(description: Description) -> Statements:
    return (
        ("cg:givenTitle", text(description.title)),
        ("cg:givenAuthors", text("; ".join(description.authors))),
        ("cg:givenYear", integer(description.year)),
        ("cg:givenVenue", text(description.venue)),
        ("cg:givenArXivId", text(description.arxiv_id)),
        ("cg:givenDoi", text(description.doi)),
        ("cg:givenUrl", text(description.url)),
    )


def _match(match: Match) -> Statements:
    return (
        ("cg:matchMethod", text(match.method)),
        ("cg:matchScore", decimal(match.score)),
        ("cg:reason", text(match.reason)),
    )


def _reference(scan: str, reference: Reference, match: Match | None) -> str:
    found = match.in_bibliography if match else None
    return describe(
        within("reference", scan, reference.position),
        "biro:BibliographicReference",
        *_as_given(reference.cited),
        ("cg:givenRelevance", text(reference.relevance)),
        ("biro:references", names.work(match.work) if match else ""),
        *(_match(match) if match else ()),
        ("cg:inBibliography", "" if found is None else boolean(found)),
        ("cg:position", integer(reference.position)),
        ("prov:wasDerivedFrom", scan),
    )


def _threads(name: str, scan: Scan, work: str) -> Iterator[str]:
    for index, thread in enumerate(scan.threads):
        yield describe(
            within("thread", name, index),
            "cg:Thread",
            ("rdfs:label", text(thread.title)),
            ("cg:about", work),
            ("cg:givenUrl", text(thread.url)),
            ("cg:points", integer(thread.points)),
            ("cg:comments", integer(thread.comments)),
            ("dcterms:created", text(thread.created)),
            ("prov:wasDerivedFrom", name),
        )


def _rejection(rejected: RejectedId) -> str:
    place = names.place(rejected.place)
    return describe(
        within("rejection", place, part(rejected.id)),
        "cg:RejectedId",
        ("cg:givenId", text(rejected.id)),
        ("cg:about", place),
        ("cg:reason", text(rejected.reason)),
        ("cg:actualTitle", text(rejected.names)),
        ("prov:wasDerivedFrom", named("scan", rejected.place.scan)),
    )
