"""The names that the query page lists and completes, each with its meaning."""

from functools import cache
from typing import TypedDict

from citegraph.answers.sparql.engine import Engine
from citegraph.answers.sparql.messages import Request, as_table
from citegraph.model.fields import WORK_FIELDS
from citegraph.model.vocabulary import namespaces, shortened, vocabulary

_CONCEPTS = """
SELECT ?concept (COALESCE(?definition, ?label) AS ?meaning) {
  ?concept skos:notation ?id ; skos:prefLabel ?label .
  OPTIONAL { ?concept skos:definition ?definition }
}
"""
_BASIC = (
    *("dcterms:title", "cg:key", "cg:year", "cito:cites", "cg:citedByCount", "dcterms:subject"),
    *("cg:ScannedWork", "cg:checklistVerdict", "cg:soundness", "cg:hasTheme"),
)
_GROUP_OF_PREFIX = {
    "topic": "Topics",
    "theme": "Red-flag themes",
    "category": "Checklist categories",
    "question": "Checklist questions",
}
# The vocabulary does not define what it borrows. This says what citegraph uses those terms for.
_USES = {
    "biro:references": "From a reference as written to the work that it was matched to.",
    "cito:Citation": "One paper's citation of one work, with its role and relevance.",
    "cito:cites": "From a scanned paper to a work that it cites.",
    "cito:discusses": "A citation in the role compares.",
    "cito:disputes": "A citation in the role disputes.",
    "cito:extends": "A citation in the role extends.",
    "cito:hasCitedEntity": "From a citation to the cited work.",
    "cito:hasCitingEntity": "From a citation to the citing paper.",
    "cito:obtainsBackgroundFrom": "A citation in the role background.",
    "cito:usesMethodIn": "A citation in the role uses.",
    "dcterms:alternative": "Another title under which the work was cited.",
    "dcterms:creator": "From a work to each of its authors, in no order.",
    "dcterms:isReplacedBy": "From a superseded scan to the one that replaced it.",
    "dcterms:subject": "From a work to its topics, and from a red flag to its themes.",
    "dqv:computedOn": "From an answer to the paper that it is about.",
    "dqv:inDimension": "From a checklist question to its category.",
    "dqv:isMeasurementOf": "From an answer to its checklist question.",
    "dqv:value": "Whether an answer is a pass.",
    "fabio:Expression": "A work, whether it was scanned or only cited.",
    "fabio:hasPublicationYear": "The year as an xsd:gYear. To compare years, use cg:year.",
    "foaf:name": "The name of an author, a rater or a model.",
    "foaf:primaryTopic": "From a scan to the paper that it is about.",
    "oa:bodyValue": "The detail of a red flag.",
    "oa:hasTarget": "From a red flag that counts to its paper.",
    "owl:sameAs": "From a work's earlier name to its present one.",
    "pro:isDocumentContextFor": "From a work to each place in its list of authors.",
    "pro:isHeldBy": "From a place in a list of authors to the author.",
    "prov:wasAttributedTo": "From a judgement to the rater or model that made it.",
    "prov:wasDerivedFrom": "From a judgement or a reference to its scan.",
    "rdfs:label": "The wording of a red flag or a claim, or the name of a sub-field.",
    "skos:broader": "From a topic or a theme to the one above it.",
    "skos:definition": "The definition of a topic or a theme.",
    "skos:notation": "The id of a topic, a theme, a category or a question.",
    "skos:prefLabel": "The name of a topic, a theme, a category or a question.",
}


class Term(TypedDict):
    """`name` is as a query writes it, and `range` is what a property leads to."""

    name: str
    group: str
    meaning: str
    range: str


@cache
def vocabulary_terms() -> list[Term]:
    """The classes and properties, which are the same in every build."""
    from rdflib import RDFS

    graph, known = vocabulary(), namespaces()
    uses = {field.rdf: field.meaning for field in WORK_FIELDS.values()} | _USES
    groups, terms = ("To start with", "Properties", "Classes"), []
    for subject in sorted(graph.subjects(unique=True), key=str):
        name = shortened(str(subject), known)
        if word := name.partition(":")[2]:
            group = groups[0 if name in _BASIC else 2 if word[0].isupper() else 1]
            meaning = str(graph.value(subject, RDFS.comment) or uses.get(name, ""))
            leads_to = shortened(str(graph.value(subject, RDFS.range) or ""), known)
            terms.append(Term(name=name, group=group, meaning=meaning, range=leads_to))
    return sorted(terms, key=lambda term: (groups.index(term["group"]), term["name"]))


def concepts(engine: Engine) -> list[Term]:
    """The topics, themes, questions and other values of this build."""
    rows = as_table(engine.run(Request(_CONCEPTS)), short_iris=True).rows
    meanings = dict(sorted((str(name), str(meaning)) for name, meaning in rows))
    groups = [*_GROUP_OF_PREFIX.values(), "Other values"]
    terms = [
        Term(
            name=name,
            group=_GROUP_OF_PREFIX.get(name.partition(":")[0], groups[-1]),
            meaning=meaning,
            range="",
        )
        for name, meaning in meanings.items()
    ]
    return sorted(terms, key=lambda term: groups.index(term["group"]))
