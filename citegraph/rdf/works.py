"""Works, with their authors, topics, measures and citations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Influence, Soundness, Tally
from citegraph.model.papers import Citation, Paper
from citegraph.model.topics import WorkTopics
from citegraph.rdf import names
from citegraph.rdf.concepts import Mentions
from citegraph.rdf.corrections import describe_correction
from citegraph.rdf.names import named, within
from citegraph.rdf.turtle import boolean, decimal, describe, each, integer, link, part, text, typed

Statements = Iterator[tuple[str, str]]


def describe_works(corpus: Corpus, mentions: Mentions) -> Iterator[str]:
    outgoing: dict[str, list[Citation]] = {}
    for citation in corpus.citations:
        outgoing.setdefault(citation.citing, []).append(citation)
    for work in corpus.works.values():
        yield from _work(corpus, work, outgoing.get(work.key, ()), mentions)


def _work(
    corpus: Corpus, work: Work, citations: Sequence[Citation], mentions: Mentions
) -> Iterator[str]:
    name = names.work(work.key)
    paper = corpus.papers.get(work.key)
    soundness = corpus.soundness.get(work.key)
    topics = corpus.work_topics[work.key]
    yield describe(
        name,
        "fabio:Expression, cg:ScannedWork" if paper else "fabio:Expression",
        *_metadata(name, work),
        ("dcterms:subject", each(named("topic", topic) for topic in topics.ids)),
        *_influence(corpus.influence[work.key]),
        *(_appraisal(paper, mentions) if paper else ()),
        *(_soundness(soundness) if soundness else ()),
        ("cito:cites", each(names.work(citation.cited) for citation in citations)),
    )
    for alias in work.aliases:
        yield f"{names.work(alias)} owl:sameAs {name} .\n\n"
    yield from _authors(name, work.authors)
    yield from _topics(name, topics, mentions)
    if soundness:
        yield from _categories(name, soundness, mentions)
    for citation in citations:
        yield _citation(corpus, citation)


def _metadata(name: str, work: Work) -> Statements:
    yield "dcterms:title", text(work.title or work.key)
    yield "dcterms:alternative", each(text(s) for s in work.spellings if s != work.title)
    yield "cg:key", text(work.key)
    yield "cg:alias", each(map(text, work.aliases))
    if work.year is not None:
        yield "fabio:hasPublicationYear", typed(f"{work.year:04d}", "xsd:gYear")
        yield "cg:year", integer(work.year)
    yield "cg:venue", text(work.venue)
    yield "fabio:hasArXivId", text(work.arxiv_id)
    yield "prism:doi", text(work.doi)
    yield "dcterms:identifier", each(text(f"doi:{doi}") for doi in work.other_dois)
    dois = [link("https://doi.org/", doi) for doi in (work.doi, *work.other_dois)]
    yield "rdfs:seeAlso", each([link("https://arxiv.org/abs/", work.arxiv_id), *dois])
    yield "dcterms:abstract", text(work.abstract)
    positions = range(1, len(work.authors) + 1)
    yield "dcterms:creator", each([within("author", name, n) for n in positions])
    yield "pro:isDocumentContextFor", each([within("role", name, n) for n in positions])
    yield "cg:status", text(work.status.value)
    yield "cg:metadataSource", text(work.source)
    yield "cg:retraction", text(work.retraction.value if work.retraction else "")


def _influence(influence: Influence) -> Statements:
    yield "cg:citedByCount", integer(influence.cited_by)
    yield "cg:independentCount", integer(influence.independent)
    yield "cg:weightedCount", decimal(influence.weighted)
    yield "cg:recentShare", decimal(influence.recent_share)
    yield "cg:pageRank", decimal(influence.pagerank)
    yield "cg:influential", boolean(influence.influential)
    if influence.community is not None:
        yield "cg:community", f"community:{influence.community}"


def _appraisal(paper: Paper, mentions: Mentions) -> Statements:
    yield "cg:hasTheme", each(named("theme", theme) for theme in paper.themes)
    yield "cg:method", each(mentions.name("method", method) for method in paper.methods)
    yield "cg:disputedQuestion", each(text(found.question) for found in paper.disagreements)


def _soundness(soundness: Soundness) -> Statements:
    yield from _tally(soundness.overall)
    if soundness.score is not None:
        yield "cg:soundness", decimal(soundness.score)
        yield "cg:soundnessError", decimal(soundness.error)
        yield "cg:compared", integer(soundness.compared)
        yield "cg:weak", boolean(soundness.weak)
        yield "cg:sound", boolean(soundness.sound)


def _tally(tally: Tally) -> Statements:
    yield "cg:passed", integer(tally.passed)
    yield "cg:applicable", integer(tally.applicable)
    yield "cg:passRate", decimal(tally.rate)


def _categories(name: str, soundness: Soundness, mentions: Mentions) -> Iterator[str]:
    # These have terms of their own, so that `?work cg:passRate ?rate` finds only works.
    for category, tally in soundness.categories.items():
        yield describe(
            within("tally", name, part(category)),
            "cg:CategoryTally",
            ("cg:about", name),
            ("cg:category", mentions.name("category", category)),
            ("cg:passedInCategory", integer(tally.passed)),
            ("cg:applicableInCategory", integer(tally.applicable)),
        )


def _authors(name: str, authors: Sequence[str]) -> Iterator[str]:
    # A shared name does not prove a shared person, so each work has agents of its own.
    for position, author in enumerate(authors, 1):
        agent = within("author", name, position)
        yield describe(agent, "foaf:Agent", ("foaf:name", text(author)))
        yield describe(
            within("role", name, position),
            "pro:RoleInTime",
            ("pro:withRole", "pro:author"),
            ("pro:isHeldBy", agent),
            ("cg:position", integer(position)),
        )


def _topics(name: str, topics: WorkTopics, mentions: Mentions) -> Iterator[str]:
    for label in topics.labels:
        yield describe(
            within("labelling", name, part(label.topic)),
            "cg:TopicLabel",
            ("cg:about", name),
            ("cg:topic", named("topic", label.topic)),
            ("cg:reason", text(label.reason)),
        )
    if topics.decision is not None:
        original = each(named("topic", label.topic) for label in topics.original)
        yield describe_correction("set-topics", name, topics.decision, mentions, original)


def _citation(corpus: Corpus, citation: Citation) -> str:
    # The first place speaks for the citation, so that a join gives one row for each.
    first = citation.places[0]
    references = corpus.scans[first.scan].references
    index = bisect_left(references, first.position, key=attrgetter("position"))
    match = corpus.matches[first.scan].references[index]
    citing = names.work(citation.citing)
    return describe(
        within("citation", citing, f"cites:{names.key_part(citation.cited)}"),
        "cito:Citation",
        ("cito:hasCitingEntity", citing),
        ("cito:hasCitedEntity", names.work(citation.cited)),
        ("cg:citedAs", text(references[index].cited.title)),
        ("cg:relevance", text(citation.relevance)),
        ("cg:matchMethod", text(match.method)),
        ("cg:matchScore", decimal(match.score)),
        ("cg:reference", each(map(names.place, citation.places))),
        ("prov:wasDerivedFrom", named("scan", first.scan)),
    )
