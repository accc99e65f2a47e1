"""The table of filters as the page takes it, with what each filter needs to know of the works."""

from collections import Counter
from typing import Any

from citegraph.answers.choosing.filters import FILTERS
from citegraph.answers.choosing.traits import Trait, Value
from citegraph.outputs.explorer.selection import WorkSelection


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
