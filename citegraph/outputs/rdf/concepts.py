"""What works and judgements point to: themes, topics, questions, tags, agents, corrections."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from citegraph.answers.findings.pairs import theme_pairs
from citegraph.model.base import Decision
from citegraph.model.corpus import Corpus
from citegraph.outputs.rdf import names
from citegraph.outputs.rdf.names import named, within
from citegraph.text.turtle import decimal, describe, each, integer, text

_SCHEMES = {
    "theme": "Red-flag themes",
    "topic": "Topics",
    "method": "Methodology tags",
    "support": "How well a claim is supported",
    "category": "Checklist categories",
}


@dataclass
class CollectedNames:
    """The tags, questions and people that scans name, collected so that each is described once."""

    base_iri: str
    names: set[tuple[str, str]] = field(default_factory=set)
    questions: set[tuple[str, str]] = field(default_factory=set)

    def category(self, category: str) -> str:
        return self.name("category", category or "uncategorised")

    def name(self, kind: str, name: str) -> str:
        if name:
            self.names.add((kind, name))
        return named(kind, name)


def describe_taxonomies(corpus: Corpus) -> Iterator[str]:
    for kind, label in _SCHEMES.items():
        yield describe(f"scheme:{kind}", "skos:ConceptScheme", ("skos:prefLabel", text(label)))
    for theme in corpus.themes.values():
        yield _concept(
            "theme",
            theme.id,
            "cg:ThemeGroup, skos:Concept" if theme.is_group else "cg:Theme, skos:Concept",
            theme.label,
            ("skos:definition", text(theme.definition)),
            ("skos:broader", named("theme", theme.broader)),
            ("cg:relatedQuestion", each(map(text, theme.questions))),
        )
    for topic in corpus.topics.values():
        yield _concept(
            "topic",
            topic.id,
            "cg:Topic, skos:Concept",
            topic.label,
            ("skos:definition", text(topic.definition)),
            ("skos:broader", named("topic", topic.parent)),
        )
    for community in corpus.communities:
        yield describe(
            f"community:{community.id}",
            "cg:Community",
            ("rdfs:label", text(community.label)),
            ("cg:size", integer(community.size)),
        )


def describe_theme_pairs(corpus: Corpus) -> Iterator[str]:
    """What chance would give a pair needs a fitted model, which no query could work out."""
    for pair in theme_pairs(corpus):
        yield describe(
            named("theme", f"{pair.first} with {pair.second}"),
            "cg:ThemePair",
            ("cg:pairOf", each(named("theme", own) for own in (pair.first, pair.second))),
            ("cg:expectedPapers", decimal(pair.expected)),
        )


def describe_collected(collected: CollectedNames) -> Iterator[str]:
    for category, question in sorted(collected.questions):
        yield describe(
            names.question(category, question),
            "cg:Question, dqv:Metric",
            ("skos:notation", text(question)),
            ("skos:prefLabel", text(_in_words(question))),
            ("dqv:inDimension", collected.category(category)),
        )
    for kind, name in sorted(collected.names):
        yield _collected(kind, name)


def _collected(kind: str, name: str) -> str:
    if kind in ("model", "person"):
        agent = "prov:SoftwareAgent" if kind == "model" else "prov:Agent"
        return describe(named(kind, name), agent, ("foaf:name", text(name)))
    if kind == "factor":
        return describe(
            named(kind, name),
            "cg:EngagementFactor, dqv:Metric",
            ("skos:notation", text(name)),
            ("skos:prefLabel", text(_in_words(name))),
        )
    classes = "dqv:Dimension, skos:Concept" if kind == "category" else "skos:Concept"
    return _concept(kind, name, classes, _in_words(name))


def _concept(kind: str, name: str, classes: str, label: str, *more: tuple[str, str]) -> str:
    return describe(
        named(kind, name),
        classes,
        ("skos:inScheme", f"scheme:{kind}"),
        ("skos:notation", text(name)),
        ("skos:prefLabel", text(label)),
        *more,
    )


def _in_words(name: str) -> str:
    return name.replace("_", " ")


def describe_correction(
    action: str, corrected: str, decision: Decision, collected: CollectedNames, original: str = ""
) -> str:
    """`corrected` and `original` are Turtle terms."""
    return describe(
        within("correction", corrected, action),
        "cg:Correction",
        ("cg:action", text(action)),
        ("cg:about", corrected),
        ("cg:original", original),
        ("prov:wasAttributedTo", collected.name("person", decision.by)),
        ("cg:reason", text(decision.why)),
    )
