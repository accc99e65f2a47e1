"""The citation graph as a VOSviewer JSON file."""

import html
import json
import textwrap
from collections.abc import Sequence

from citegraph.answers.wording import marked_title
from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import short_byline, url_of

_FEWEST_ITEMS = 3
_LAST_CLUSTER = 1000
_LABEL_WIDTH = 60
_TERMINOLOGY = {"item": "Work", "items": "Works", "cluster": "Community", "clusters": "Communities"}


def to_vosviewer(corpus: Corpus, works: Sequence[Work]) -> str:
    """Works as items, citations as undirected links, and communities as clusters."""
    if len(works) < _FEWEST_ITEMS:
        raise CitegraphError(
            f"VOSviewer needs {_FEWEST_ITEMS} works, and {len(works)} were chosen. Choose more."
        )
    # Ids are integers, since VOSviewer turns an id that looks like a number into one.
    ids = {work.key: number for number, work in enumerate(works, 1)}
    links = [
        {"source_id": ids[citation.citing], "target_id": ids[citation.cited], "strength": 1}
        for citation in corpus.citations
        if citation.citing in ids and citation.cited in ids
    ]
    if not links:
        raise CitegraphError(
            "VOSviewer needs links, and none of the chosen works cites another. Add --with-citers."
        )
    labels = {c.id: c.label for c in corpus.communities if c.id < _LAST_CLUSTER}
    rest = len(labels) + 1
    communities = (corpus.influence[work.key].community for work in works)
    clusters = [community if community in labels else rest for community in communities]
    # VOSviewer takes a weight only if every item has it.
    weighted = all(corpus.influence[work.key].weighted is not None for work in works)
    document = {
        "network": {
            "items": [
                {"id": ids[work.key], "cluster": cluster, **_item(corpus, work, weighted)}
                for work, cluster in zip(works, clusters, strict=True)
            ],
            "links": links,
            "clusters": [
                {"cluster": cluster, "label": labels.get(cluster, "Other works")}
                for cluster in sorted(set(clusters))
            ],
        },
        "info": {
            "title": "Citations of the included papers",
            "description": " ".join(credits_of(corpus)),
        },
        "config": {"terminology": _TERMINOLOGY},
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _item(corpus: Corpus, work: Work, weighted: bool) -> dict[str, object]:
    influence, soundness = corpus.influence[work.key], corpus.soundness.get(work.key)
    scores = {
        "Year": work.year,
        "Pass rate": soundness and soundness.overall.rate,
        "Soundness": soundness and soundness.score,
    }
    return {
        "key": work.key,
        "label": _label(work),
        "description": _description(work),
        **({"url": url_of(work)} if url_of(work) else {}),
        "weights": {
            "Citations": influence.cited_by,
            **({"Weighted citations": influence.weighted} if weighted else {}),
            "PageRank": influence.pagerank,
        },
        "scores": {name: score for name, score in scores.items() if score is not None},
    }


def _label(work: Work) -> str:
    """VOSviewer puts labels into HTML templates, and reads one like "1984" as a number."""
    first, *more = textwrap.wrap(marked_title(work)[: 2 * _LABEL_WIDTH], _LABEL_WIDTH) or [work.key]
    label = (first + ("…" if more else "")).replace("<", "‹").replace(">", "›")
    return f"{label} ({work.year or 'no year'})"


def _description(work: Work) -> str:
    lines = (marked_title(work), short_byline(work), work.venue)
    return "".join(f"<p>{html.escape(line)}</p>" for line in lines if line)
