"""The part of the page's data that loads at once. web/types.d.ts describes it to the scripts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from citegraph.answers.choosing.lookup import pages_by_work
from citegraph.answers.findings.themes import unsorted_note
from citegraph.answers.overview.bibliographies import bibliography_coverage
from citegraph.answers.overview.sources import only_scans, who_judged
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.verdicts import SOUNDNESS_NOTE, VERDICT_WORDS, define_verdict, spread_notes
from citegraph.answers.works.lists import RANKED_LISTS, ListName, weak_citers
from citegraph.model.appraisal import RELIANCE, ROLES
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES, WORK_FIELDS, Field, WorkFacts, work_facts
from citegraph.model.identity import Work
from citegraph.model.measures import Measure, Verdict
from citegraph.model.table import notes_named
from citegraph.outputs.explorer.selection import WorkSelection

_ROLES = ("", *ROLES)
_SELECTED = "A scan lists selected references, not the whole bibliography."
_WHOLE = "These are the references that its scan lists, and any that its bibliography gave."
_LIST_LABELS = {
    ListName.WEAK: "Influential but weak",
    ListName.CITES_WEAK: "Cites weak or retracted work",
    ListName.OVERLOOKED: "Sound but overlooked",
    ListName.QUEUE: "Much cited, not yet scanned",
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
            notes = ["A citation may be criticism. Works with no scan cannot count as weak."]
        lists.append({"id": name, "label": label, "works": selection.numbers(keys), "notes": notes})
    return lists
