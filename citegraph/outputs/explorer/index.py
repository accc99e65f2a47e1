"""The part of the page's data that loads at once. web/types.d.ts describes it to the scripts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from citegraph.answers.choosing.filters import FILTERS
from citegraph.answers.choosing.lookup import pages_by_work
from citegraph.answers.choosing.traits import Trait, Value
from citegraph.answers.findings.themes import unsorted_note
from citegraph.answers.overview.sources import only_scans, who_judged
from citegraph.answers.overview.summary import bibliography_coverage
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.verdicts import SOUNDNESS_NOTE, VERDICT_WORDS, define_verdict, spread_notes
from citegraph.answers.works.lists import RANKED_LISTS, ListName, weak_citers
from citegraph.model.appraisal import RELIANCE, ROLES
from citegraph.model.corpus import Corpus
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES, WORK_FIELDS, Field, WorkFacts, work_facts
from citegraph.model.identity import Work
from citegraph.model.measures import Measure, Verdict
from citegraph.model.table import notes_named

# --------------------------------------------------------------------------------------------------
# Which works go on the page, and the numbers by which its data refers to them.


class WorkSelection:
    """The most-cited works, as many as the settings allow. A work's number is its place here."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.keys = _most_cited(corpus)
        self.number = {key: number for number, key in enumerate(self.keys)}
        number = self.number
        self.citations = sorted(
            (c for c in corpus.citations if c.citing in number and c.cited in number),
            key=lambda citation: (number[citation.citing], number[citation.cited]),
        )

    def numbers(self, keys: Iterable[str]) -> list[int]:
        """The numbers of those works that are held."""
        return [self.number[key] for key in keys if key in self.number]


def _most_cited(corpus: Corpus) -> list[str]:
    limits = corpus.provenance.settings.explorer
    ranked = sorted(corpus.works, key=lambda key: (-corpus.influence[key].cited_by, key))
    keys = ranked[: limits.max_works]
    papers = [place for place, key in enumerate(keys) if key in corpus.papers]
    return keys[: papers[limits.max_papers]] if len(papers) > limits.max_papers else keys


# --------------------------------------------------------------------------------------------------
# The part of the page's data that loads at once. web/types.d.ts describes it to the scripts.

_ROLES = ("", *ROLES)
_SELECTED = "A scan lists selected references, not the whole bibliography."
_WHOLE = "These are the references that its scan lists, and any that its bibliography gave."
_LIST_LABELS = {
    ListName.WEAK: "Influential but weak",
    ListName.CITES_WEAK: "Cites weak or retracted work",
    ListName.OVERLOOKED: "Sound but overlooked",
    ListName.QUEUE: "Much cited, not yet appraised",
}


def index_of(selection: WorkSelection) -> dict[str, Any]:
    corpus = selection.corpus
    facts = list(work_facts(corpus, selection.keys))
    sizes = Counter(topic for each in facts for topic in each.topics.ids)
    return {
        "counts": corpus.counts,
        "assessed": sum(each.score is not None for each in corpus.soundness.values()),
        "version": corpus.provenance.version,
        "weak_below": corpus.provenance.settings.measures.weak_below,
        "small_sample": SMALL_SAMPLE,
        "fields": [_describe_field(field) for field in WORK_FIELDS.values()],
        "measures": [
            name
            for name in MEASURES
            if name is not Measure.CITED_EVERYWHERE or corpus.evidence.world_counts
        ],
        "columns": _columns(selection, facts),
        "roles": _ROLES,
        "reliance": RELIANCE,
        "wording": {
            "verdicts": {verdict.value: words for verdict, words in VERDICT_WORDS.items()},
            "soundness": SOUNDNESS_NOTE,
            "weak": define_verdict(corpus, Verdict.WEAK),
            "sound": define_verdict(corpus, Verdict.SOUND),
            "spread": " ".join(spread_notes(corpus)),
            "references": _SELECTED if bibliography_coverage(corpus).added is None else _WHOLE,
            "judges": who_judged(corpus),
            "records": "scans" if only_scans(corpus) else "records",
            "unsorted": unsorted_note(corpus),
        },
        "credits": semantic_scholar_credit(corpus),
        "communities": {community.id: community.label for community in corpus.communities},
        "topics": [
            {
                "id": topic.id,
                "label": topic.label,
                "definition": topic.definition,
                "parent": topic.parent,
                "works": sizes[topic.id],
            }
            for topic in corpus.topics.values()
        ],
        "lists": _lists(selection),
    }


def _describe_field(field: Field[WorkFacts]) -> dict[str, Any]:
    return {
        "id": field.name,
        "label": field.label,
        "meaning": field.meaning,
        "format": field.format,
        "separator": field.separator,
        "in_csv": field.in_csv,
    }


def _columns(selection: WorkSelection, facts: Sequence[WorkFacts]) -> dict[str, list[Any]]:
    """A list of values for each field, by work. Lists load faster than one record a work."""
    cites: list[list[int]] = [[] for _ in facts]
    roles: list[list[int]] = [[] for _ in facts]
    for citation in selection.citations:
        citing = selection.number[citation.citing]
        cites[citing].append(selection.number[citation.cited])
        roles[citing].append(_ROLES.index(citation.role))
    columns: dict[str, Iterable[Any]] = {
        name: map(field.value if field.decimals is None else field.cell, facts)
        for name, field in WORK_FIELDS.items()
    }
    columns["spellings"] = (_other_spellings(each.work) for each in facts)
    columns["themes"] = (each.paper and each.paper.themes for each in facts)
    columns["other_dois"] = (each.work.other_dois for each in facts)
    columns["unsorted"] = (each.paper and each.paper.unsorted for each in facts)
    columns["lacks_flags"] = ((each.paper and each.paper.lacks_flags) or None for each in facts)
    pages = pages_by_work(selection.corpus)
    columns["pages"] = map(pages.get, selection.keys)
    columns["cites"] = cites
    columns["roles"] = roles
    # Every empty value becomes null, so that the scripts have one test for "unknown".
    return {
        name: [value if value or value == 0 else None for value in values]
        for name, values in columns.items()
    }


def _other_spellings(work: Work) -> list[str]:
    title = work.title.lower()
    return [spelling for spelling in work.spellings if spelling.lower() != title]


def _lists(selection: WorkSelection) -> list[dict[str, Any]]:
    corpus = selection.corpus
    lists = []
    for name, label in _LIST_LABELS.items():
        if name in RANKED_LISTS:
            ranking = RANKED_LISTS[name](corpus)
            keys = [row.work for row in ranking.rows]
            notes = notes_named(ranking.notes, "count", "definition")
        else:
            keys = [citer.work for citer in weak_citers(corpus)]
            notes = ["A citation may be criticism. Works with no appraisal cannot count as weak."]
        lists.append({"id": name, "label": label, "works": selection.numbers(keys), "notes": notes})
    return lists


# --------------------------------------------------------------------------------------------------
# The table of filters as the page takes it, with what each filter needs to know of the works.


def describe_filters(selection: WorkSelection) -> dict[str, Any]:
    traits = {each.trait.name: each.trait for each in FILTERS.values()}
    return {
        "filters": [
            {
                "link": each.link,
                "trait": each.trait.name,
                "rule": each.rule,
                "caption": each.caption,
                "label": each.label,
            }
            for each in FILTERS.values()
        ],
        "traits": {name: _describe_trait(trait, selection) for name, trait in traits.items()},
        "absent_citers": _absent_citers(selection),
    }


def _describe_trait(trait: Trait, selection: WorkSelection) -> dict[str, Any]:
    """Many works have the same values, so each has only a place in the list of `kinds`."""
    corpus = selection.corpus
    kinds: dict[tuple[Value, ...] | None, int] = {}
    places = []
    if trait.values:
        known = trait.values(corpus)
        each = (tuple(known[key]) if key in known else None for key in selection.keys)
        places = [kinds.setdefault(values, len(kinds)) for values in each]
    sizes: Counter[Value] = Counter()
    for values, works in zip(kinds, Counter(places).values(), strict=True):
        sizes.update(dict.fromkeys(values or (), works))
    return {
        "kinds": [None if values is None else list(map(str, values)) for values in kinds],
        "places": places,
        "unknown": trait.unknown,
        "choices": [
            {
                "id": str(choice.id),
                "label": choice.label,
                "parent": choice.parent,
                "works": sizes[choice.id] if trait.values else None,
            }
            for choice in trait.choices(corpus)
        ],
    }


def _absent_citers(selection: WorkSelection) -> list[tuple[int, str, int]]:
    """By work and role, how many citing papers did not fit on the page."""
    number = selection.number
    counts = Counter(
        (number[c.cited], c.role)
        for c in selection.corpus.citations
        if c.citing not in number and c.cited in number
    )
    return [(work, role, papers) for (work, role), papers in sorted(counts.items())]
