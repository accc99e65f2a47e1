import io
import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from citegraph.graph.communities import find_communities
from citegraph.graph.influence import Authorship
from citegraph.graph.labels import describe, label_communities
from citegraph.graph.related import LARGE_GROUP, co_citation, related_to
from citegraph.model.appraisal import Citation
from citegraph.model.identity import Work
from citegraph.outputs.exports.network import to_networkx
from citegraph.store.folder import open_build
from tests.comparing.conftest import corpus_from
from tests.conftest import ROOT

# Each work starts with 1, and a paper passes on 85% of what it has, split among what it cites.
_A = 1 + 0.85 * (1 / 3 + 1 / 3)
PAGERANK = dict.fromkeys("BCDE", 1) | {
    "A": _A,
    "X": 1 + 0.85 * (_A / 2 + 1 / 3 + 1 / 3 + 1 / 2),
    "Y": 1 + 0.85 * (_A / 2 + 1 / 3),
    "R": 1 + 0.85 / 3,
    "Z": 1 + 0.85 * (1 / 2 + 1),
}
TYPICAL = (1 / 4 + 3 / 4 + 1 + 2 / 3) / 4


def citations(pairs):
    return [Citation(citing, cited, ()) for citing, cited in pairs]


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("cited_by", {"X": 4, "Y": 2, "A": 2, "Z": 2, "R": 1}),
        ("independent", {"X": 4, "A": 1}),  # nobody knows who wrote Y, Z and R
        ("weighted", {"X": 2 + TYPICAL, "Y": 1, "A": 1.75, "Z": TYPICAL + 2 / 3, "R": 1}),
        ("recent_share", {"X": 1, "Y": 1 / 3, "A": 2 / 3, "Z": 1 / 3, "R": 1 / 3}),
        ("pagerank", {name: own / sum(PAGERANK.values()) for name, own in PAGERANK.items()}),
        ("influential", dict.fromkeys("XYAZ", True)),
    ],
)
def test_influence(corpus, letter, measure, expected):
    found = {letter[key]: getattr(own, measure) for key, own in corpus.influence.items()}
    assert {name: value for name, value in found.items() if value} == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (["Yuntao Bai", "Jared Kaplan"], ["Amanda Askell", "Kaplan, J."], True),
        (["José Hernández"], ["J. Hernandez"], True),
        (["OpenAI"], ["OpenAI"], True),
        (["Hubinger et al."], ["Evan Hubinger"], False),
        (["Yizhong Wang"], ["Yue Wang"], False),
        (["Yizhong Wang"], ["X. Wang"], False),
        (["Anonymous"], ["Anonymous"], None),
        (["et al."], ["et al."], None),
        (["Ada Lovelace"], [], None),
    ],
)
def test_self_citation(first, second, shared):
    works = {"a": Work("a", "A", tuple(first)), "b": Work("b", "B", tuple(second))}
    assert Authorship(works).overlaps("a", "b") is shared
    assert Authorship(works).overlaps("b", "a") is shared


def test_co_citation_and_coupling(corpus, key, letter):
    together = {letter[w]: n for w, n in co_citation(corpus.citations).of(key["X"])}
    assert together == {"Y": 2, "A": 2, "Z": 1, "R": 1}
    coupled = {letter[w]: n for w, n in related_to(corpus, key["B"])[1]}
    assert coupled == {"A": 2, "C": 2, "D": 1}
    assert related_to(corpus, key["X"])[1] == ()


@given(st.sets(st.tuples(st.sampled_from("pqrs"), st.sampled_from("abcdef"))))
def test_related_works_equal_a_count_of_all_pairs(pairs):
    citers = {w: {p for p, cited in pairs if cited == w} for _, w in pairs}
    expected = {}
    for work, own in citers.items():
        others = [(w, len(own & citers[w])) for w in citers if w != work and own & citers[w]]
        others.sort(key=lambda other: (-other[1], -len(citers[other[0]]), other[0]))
        expected[work] = tuple(others[:2])
    related = co_citation(citations(pairs))
    assert {work: related.of(work, limit=2) for work in citers} == expected


def test_a_work_that_every_paper_cites_is_not_the_most_related():
    cites = [("famous", "otters", "rivers")] * 3 + [("famous", "otters")] + [("famous",)] * 16
    corpus = corpus_from(
        {f"p{n:02}": {"cites": dict.fromkeys(own, "uses")} for n, own in enumerate(cites)}
    )
    assert related_to(corpus, "otters")[0] == (("rivers", 3), ("famous", 4))


def test_one_huge_reference_list_keeps_counts_exact():
    """All pairs of this list would be 400 million."""
    huge = [("survey", f"w{i:05}") for i in range(20_000)]
    related = co_citation(citations([*huge, ("p", "w19998"), ("p", "w19999")]))
    assert related.of("w19999", limit=2) == (("w19998", 2), ("w00000", 1))
    assert related.of("w00007", limit=2) == (("w19998", 1), ("w19999", 1))


def test_papers_that_cite_every_work_keep_counts_exact():
    hubs = [(hub, f"p{i:04}") for i in range(10 * LARGE_GROUP) for hub in ("survey", "book")]
    related = co_citation(citations([*hubs, ("note", "p1500"), ("note", "p1600")]))
    assert related.of("p1500", limit=2) == (("p1600", 3), ("p0000", 2))


def communities(pairs, titles=(), topics=(), resolution=1.0):
    titles, topics = dict(titles), dict(topics)
    keys = {key for pair in pairs for key in pair}
    works = {key: describe(titles.get(key, ""), 0, topics.get(key, ())) for key in keys}
    return find_communities(works, citations(pairs), resolution)


def planted(seed, fields="abc", papers=30, works=60, stray=0.1):
    """Each paper cites twelve works, nearly all of its own field. No title gives a hint."""
    draw = random.Random(seed)
    pairs = {
        (f"{own}-paper-{n}", f"{field}-work-{draw.randrange(works)}")
        for own in fields
        for n in range(papers)
        for _ in range(12)
        for field in [draw.choice(fields) if draw.random() < stray else own]
    }
    return sorted(pairs)


@pytest.mark.parametrize("seed", range(5))
def test_planted_fields_are_found_from_citations_alone(seed):
    found = communities(planted(seed))
    assert len(found) == 3
    for group in found:
        [(_, own)] = Counter(key[0] for key in group).most_common(1)
        assert own >= 0.95 * len(group)
        assert own >= 0.9 * 90


def test_a_higher_resolution_gives_more_communities():
    sparse = planted(0, papers=60, works=300)
    assert len(communities(sparse)) == 3 < len(communities(sparse, resolution=10))
    assert find_communities({}, []) == []


def test_a_long_list_makes_no_community_and_its_works_need_other_evidence():
    survey = [("survey", f"{field}-work-{n}") for field in "ab" for n in range(60)]
    survey += [("survey", f"only-{n}") for n in range(600)]
    titles = {f"a-work-{n}": "Watermarks" for n in range(30)} | {"only-0": "A new watermark"}
    found = communities([*planted(0), *survey], titles)
    assert len(found) == 3
    [(placed, group)] = [(key, group) for group in found for key in group if key[0] == "o"]
    assert placed == "only-0"
    assert "a-work-1" in group


def test_topics_part_works_that_are_always_cited_together():
    works = [f"{field}{n}" for field in "xy" for n in range(6)]
    topics = {key: ["Bees" if key[0] == "x" else "Wasps"] for key in works}
    found = communities([(f"p{n}", work) for n in range(4) for work in works], topics=topics)
    assert [[key for key in group if key[0] != "p"] for group in found] == [works[:6], works[6:]]


@given(st.sets(st.tuples(st.sampled_from("ABCDEF"), st.integers(0, 15).map(str)), max_size=50))
def test_no_paper_gives_over_half_of_a_communitys_citations(pairs):
    found = communities(sorted(pairs), {str(n): "On jailbreaks" for n in range(5)})
    assert sum(map(len, found)) == len({key for group in found for key in group})
    for group in found:
        given = Counter(citing for citing, cited in pairs if cited in group)
        assert 2 * max(given.values()) <= given.total()


def test_communities_and_labels_do_not_depend_on_the_hash_seed(citegraph, example_build, tmp_path):
    built = citegraph("build", ROOT / "examples", "--offline", env={"PYTHONHASHSEED": "7"})
    assert built.returncode == 0, built.stderr
    ours, theirs = open_build(tmp_path / "out").corpus, open_build(example_build).corpus
    assert list(ours.communities) == list(theirs.communities)
    assert dict(ours.influence) == dict(theirs.influence)
    assert not any(c.label.startswith("Community") for c in ours.communities)


def labels(*groups):
    return label_communities([[describe(title, 1) for title in own] for own in groups])


def test_labels_tell_communities_apart():
    attacks = [
        "Jailbreak Attacks on Large Language Models",
        "A Survey of Jailbreak Attacks against LLMs",
        "Evaluating jailbreak attacks in large language models",
    ]
    tuning = [
        "Large Language Models and RLHF",
        "RLHF with Reward Hacking in Large Language Models",
        "On reward hacking in RLHF",
    ]
    assert labels(attacks, tuning) == ["Jailbreaks", "Alignment"]


def test_a_second_community_of_one_sub_field_is_named_by_what_sets_it_apart():
    general = ["Watermarks for text", "On watermarking", "A robust watermark"]
    images = ["Watermarking for sensor streams", "A watermark in sensor streams"]
    assert labels(general, images) == ["Watermarking", "Watermarking: sensor streams"]


def test_an_unknown_field_is_named_by_a_whole_phrase_of_its_titles():
    reefs = ["Coral reef bleaching", "Heat and coral reef bleaching", "On coral reef bleaching"]
    assert labels(reefs, ["Soil", "Wet soil"])[0] == "Coral reef bleaching"


def test_labels_are_distinct_even_for_equal_or_empty_titles():
    found = labels(["Reward hacking"], ["Reward hacking"], ["Large Language Models"], ["???"])
    assert found == ["Reward hacking", "Community 2", "Community 3", "Community 4"]


@given(st.lists(st.lists(st.text(max_size=30), min_size=1, max_size=4), max_size=4))
def test_any_titles_get_short_distinct_labels(groups):
    found = labels(*groups)
    assert len(set(found)) == len(groups)
    assert all(0 < len(label) <= 80 for label in found)


def test_the_network_survives_graphml(corpus, key):
    odd = replace(corpus.works[key["Z"]], title="Zebras\x0b<&>")
    file = io.BytesIO()
    nx.write_graphml(to_networkx(replace(corpus, works={**corpus.works, odd.key: odd})), file)
    graph = nx.parse_graphml(file.getvalue().decode())
    kinds = sorted(kind for _, kind in graph.nodes(data="kind"))
    assert kinds == ["paper"] * 5 + ["theme"] * 2 + ["work"] * 4
    assert sorted(k for *_, k in graph.edges(data="kind")) == ["cites"] * 11 + ["flagged"] * 3
    assert graph.nodes[key["Z"]]["title"] == "Zebras <&>"
    assert graph.nodes[key["R"]]["retraction"] == "retracted"
    assert graph.nodes[key["A"]]["pass_rate"] == 0.25
    assert "pass_rate" not in graph.nodes[key["D"]]
    assert graph.edges[key["B"], key["A"]]["relevance"] == "B needs A."


@pytest.mark.parametrize(
    ("title", "subjects"),
    [
        ("A corpus of hate speech", {"Pre-training", "Toxicity"}),
        ("A universal part-of-speech tagset", set()),
        ("Overcoming catastrophic forgetting", {"Continual learning"}),
        ("Robust speech recognition", {"Speech and audio"}),
    ],
)
def test_a_word_shows_no_sub_field_where_it_has_another_meaning(title, subjects):
    assert set(describe(title).subjects) == subjects
