import random

import pytest

from citegraph import load
from citegraph.model.appraisal import Citation, Paper, Theme, WorkTopics
from citegraph.model.corpus import Corpus, Counts, Provenance
from citegraph.model.identity import Work
from citegraph.model.measures import Influence, Soundness, Tally
from citegraph.model.scans import Answer, Description, Scan
from citegraph.settings.schema import Settings
from citegraph.store.migrations.builds import with_indexes

THEMES = [f"theme-{n}" for n in range(6)]
QUESTIONS = [f"question_{n}" for n in range(6)]


def corpus_from(papers, years=None):
    """`papers` gives for each key a dict of year, version, type, rater, themes and answers.

    It may also have a score, further fields of soundness, and cites.
    `cites` maps each cited key to its role. `years` are those of works with no scan.
    """
    citations = [
        Citation(key, cited, (), f"{key} on {cited}", role=role)
        for key, own in papers.items()
        for cited, role in own.get("cites", {}).items()
    ]
    year = dict.fromkeys(c.cited for c in citations) | (years or {})
    year |= {key: own.get("year") for key, own in papers.items()}
    corpus = Corpus(
        counts=Counts(len(papers), len(papers), 0, len(year), len(citations), 0),
        provenance=Provenance("0", Settings()),
        scans={
            key: Scan(
                id=key,
                file=key,
                paper=Description(key),
                version=own.get("version", 1),
                paper_type=own.get("type", ""),
                rater=own.get("rater", ""),
                answers=tuple(
                    Answer(category="c", question=q, passed=passed)
                    for q, passed in own.get("answers", {}).items()
                ),
            )
            for key, own in papers.items()
        },
        matches={},
        flag_themes={},
        works={key: Work(key, key, year=year[key]) for key in year},
        influence={key: Influence(sum(c.cited == key for c in citations)) for key in year},
        work_topics=dict.fromkeys(year, WorkTopics()),
        papers={
            key: Paper(key, key, themes=tuple(own.get("themes", ())), unsorted=0)
            for key, own in papers.items()
        },
        soundness={
            key: Soundness(Tally(0, 0), score=own.get("score"), **own.get("soundness", {}))
            for key, own in papers.items()
        },
        themes={theme: Theme(theme, theme) for theme in THEMES},
        topics={},
        citations=citations,
    )
    return with_indexes(corpus)


def simulated(seed, size=120, plant=lambda paper, rng: None):
    """Papers whose year, citations, themes, answers and score are all unrelated, until planted."""
    rng, papers = random.Random(seed), {}
    for number in range(size):
        paper = {
            "year": rng.randint(2021, 2025),
            "themes": {theme for theme in THEMES if rng.random() < 0.25},
            "answers": {question: rng.random() < 0.5 for question in QUESTIONS},
            "score": rng.gauss(0, 0.1),
            "cites": {"all": "uses"} | {w: "uses" for w in ("x", "y", "z") if rng.random() < 0.35},
        }
        plant(paper, rng)
        papers[f"p{number}"] = paper
    return corpus_from(papers, dict.fromkeys(("all", "x", "y", "z"), 2019))


@pytest.fixture(scope="session")
def examples(example_build):
    return load(example_build)
