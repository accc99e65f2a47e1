"""Works, with their authors, topics, measures and citations."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from citegraph.model.appraisal import Citation, Paper, WorkTopics
from citegraph.model.bibliographies import Bibliography, CitingEntry
from citegraph.model.corpus import Corpus
from citegraph.model.fields import CITATION_FIELDS, WORK_FIELDS, WorkFacts, work_facts
from citegraph.model.identity import Work, match_at, written_at
from citegraph.model.measures import Soundness
from citegraph.outputs.rdf import names
from citegraph.outputs.rdf.concepts import CollectedNames, describe_correction
from citegraph.outputs.rdf.names import local, named, within
from citegraph.text.turtle import (
    Statements,
    boolean,
    decimal,
    describe,
    each,
    integer,
    link,
    part,
    say,
    text,
    year,
)

# CiTO has no term for use in general, or for a baseline, so these are the nearest that it has.
_CITO_PROPERTIES = {
    "uses": "cito:usesMethodIn",
    "extends": "cito:extends",
    "compares": "cito:discusses",
    "disputes": "cito:disputes",
    "background": "cito:obtainsBackgroundFrom",
}
_SPELLINGS: dict[type, Callable[[Any], str]] = {
    str: lambda value: text(value) if value else "",
    tuple: lambda values: each(map(text, values)) if values else "",
    int: integer,
    float: decimal,
    bool: boolean,
}
_WORK_LITERALS = [(f.rdf, f.value, _SPELLINGS[f.type]) for f in WORK_FIELDS.values() if f.rdf]
_CITATION_LITERALS = [
    (f.rdf, f.value, _SPELLINGS[f.type]) for f in CITATION_FIELDS.values() if f.rdf
]


def describe_works(corpus: Corpus, collected: CollectedNames) -> Iterator[str]:
    outgoing: dict[str, list[Citation]] = {}
    for citation in corpus.citations:
        outgoing.setdefault(citation.citing, []).append(citation)
    for facts in work_facts(corpus):
        yield from _work(corpus, facts, outgoing.get(facts.work.key, ()), collected)


def _work(
    corpus: Corpus, facts: WorkFacts, citations: Sequence[Citation], collected: CollectedNames
) -> Iterator[str]:
    work, influence, topics, _, paper, soundness = facts
    name = names.work(work.key)
    yield describe(
        name,
        "fabio:Expression, cg:ScannedWork" if paper else "fabio:Expression",
        *[(term, spell(value(facts))) for term, value, spell in _WORK_LITERALS],
        *_metadata(name, work),
        ("dcterms:subject", each(named("topic", topic) for topic in topics.ids)),
        ("cg:community", named("community", integer(influence.community))),
        *(_appraisal(paper, collected) if paper else ()),
        ("cg:unappraised", boolean(True) if paper and not corpus.is_appraised(work.key) else ""),
        ("cg:failedQuestions", text(", ".join(soundness.failed)) if soundness else ""),
        ("cito:cites", each(names.work(citation.cited) for citation in citations)),
        *(_roles(citations) if citations else ()),
    )
    for alias in work.aliases:
        yield f"{names.work(alias)} owl:sameAs {name} .\n\n"
    yield from _authors(name, work.authors)
    yield from _topics(name, topics, collected)
    if soundness:
        yield from _categories(name, soundness, collected)
    for found in corpus.bibliographies.get(work.key, ()) if paper else ():
        yield _bibliography(name, found)
    for citation in citations:
        yield _citation(corpus, citation)
        if citation.role_decision:
            cited = local(names.work(citation.cited))
            corrected = f"citation:{local(name)}:cites:{cited}"
            yield describe_correction("set-role", corrected, citation.role_decision, collected)


def _metadata(name: str, work: Work) -> Statements:
    own, positions = local(name), range(1, len(work.authors) + 1)
    links = [link("https://doi.org/", doi) for doi in (work.doi, *work.other_dois) if doi]
    return (
        ("dcterms:title", "" if work.title else text(work.key)),
        ("dcterms:alternative", each([text(s) for s in work.spellings if s != work.title])),
        ("fabio:hasPublicationYear", year(work.year)),
        ("dcterms:identifier", each([text(f"doi:{doi}") for doi in work.other_dois])),
        ("rdfs:seeAlso", each([link("https://arxiv.org/abs/", work.arxiv_id), *links])),
        ("dcterms:abstract", text(work.abstract)),
        ("dcterms:creator", each([f"author:{own}:{n}" for n in positions])),
        ("pro:isDocumentContextFor", each([f"role:{own}:{n}" for n in positions])),
    )


def _roles(citations: Sequence[Citation]) -> Statements:
    for role, term in _CITO_PROPERTIES.items():
        yield term, each([names.work(c.cited) for c in citations if c.role == role])


def _appraisal(paper: Paper, collected: CollectedNames) -> Statements:
    yield "cg:hasTheme", each(named("theme", theme) for theme in paper.themes)
    yield "cg:flagsUnknown", boolean(paper.lacks_flags)
    yield "cg:method", each(collected.name("method", method) for method in paper.methods)
    yield "cg:disputedQuestion", each(text(found.question) for found in paper.disagreements)


def _categories(name: str, soundness: Soundness, collected: CollectedNames) -> Iterator[str]:
    # These have terms of their own, so that `?work cg:passRate ?rate` finds only works.
    own = local(name)
    for category, tally in soundness.categories.items():
        partial = f"\tcg:partialInCategory {tally.partial} ;\n" if tally.partial else ""
        yield (
            f"tally:{own}:{part(category)} a cg:CategoryTally ;\n"
            f"\tcg:about {name} ;\n"
            f"\tcg:category {collected.category(category)} ;\n"
            f"\tcg:passedInCategory {tally.passed} ;\n{partial}"
            f"\tcg:applicableInCategory {tally.applicable} .\n\n"
        )


def _authors(name: str, authors: Sequence[str]) -> Iterator[str]:
    # A shared name does not prove a shared person, so each work has agents of its own.
    own = local(name)
    for position, author in enumerate(authors, 1):
        yield (
            f"author:{own}:{position} a foaf:Agent{say('foaf:name', text(author))} .\n\n"
            f"role:{own}:{position} a pro:RoleInTime ;\n"
            "\tpro:withRole pro:author ;\n"
            f"\tpro:isHeldBy author:{own}:{position} ;\n"
            f"\tcg:position {position} .\n\n"
        )


def _topics(name: str, topics: WorkTopics, collected: CollectedNames) -> Iterator[str]:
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
        yield describe_correction("set-topics", name, topics.decision, collected, original)


def _bibliography(work: str, found: Bibliography) -> str:
    return describe(
        within("bibliography", work, part(found.file or found.origin)),
        "cg:Bibliography",
        ("cg:about", work),
        ("cg:origin", text(found.origin)),
        ("cg:textFile", text(found.file)),
        ("cg:entries", integer(found.entries or None)),
        ("cg:unreadEntries", integer(found.unread if found.entries else None)),
        ("cg:reason", text(found.fault)),
    )


def _citation(corpus: Corpus, citation: Citation) -> str:
    citing, cited = names.work(citation.citing), names.work(citation.cited)
    return (
        f"citation:{local(citing)}:cites:{local(cited)} a cito:Citation ;\n"
        f"\tcito:hasCitingEntity {citing} ;\n"
        f"\tcito:hasCitedEntity {cited}"
        f"{''.join([say(term, spell(get(citation))) for term, get, spell in _CITATION_LITERALS])}"
        f"{say('cito:hasCitationCharacterization', _CITO_PROPERTIES.get(citation.role, ''))}"
        f"{_from_scans(corpus, citation) if citation.places else ''}"
        f"{_from_entry(citation.entry) if citation.entry else ''} .\n\n"
    )


def _from_scans(corpus: Corpus, citation: Citation) -> str:
    # Only the first reference gives its title and match, so that a join has one row a citation.
    first = citation.places[0]
    match = match_at(corpus.matches, first)
    return (
        f"{say('cg:citedAs', text(written_at(corpus.scans, first).title))}"
        f"{say('cg:matchMethod', text(match.method))} ;\n"
        f"\tcg:matchScore {decimal(match.score)} ;\n"
        f"\tcg:reference {each(map(names.place, citation.places))} ;\n"
        f"\tprov:wasDerivedFrom {named('scan', first.scan)}"
    )


def _from_entry(entry: CitingEntry) -> str:
    return (
        say("cg:entry", text(entry.text))
        + say("cg:entryMatchMethod", text(entry.method))
        + say("cg:textFile", text(entry.file))
    )
