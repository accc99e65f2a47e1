import random

import pytest
from msgspec.structs import replace

from citegraph import UsageError, WorkFilter
from citegraph.answers.findings.themes import theme_shares, unsorted_note
from citegraph.answers.findings.trends import find_trends, work_trend_table
from citegraph.answers.statistics import mean_difference, mean_of
from citegraph.answers.works.communities import communities_table
from citegraph.answers.works.paths import CitationPaths, paths_table
from citegraph.model.measures import Community
from tests.comparing.conftest import corpus_from, simulated
from tests.corpora import corpus_of, read_table, write_scan


def changing(corpus):
    return {(t.subject, t.direction) for t in find_trends(corpus).rows if t.direction}


def test_a_work_is_counted_only_in_the_years_in_which_it_existed():
    papers = {
        "old": {"year": 2021, "cites": {"y": ""}},
        "x": {"year": 2022, "cites": {"y": ""}},
        "a": {"year": 2022, "cites": {"x": ""}},
        "b": {"year": 2023, "cites": {"x": ""}},
        "c": {"year": 2023, "cites": {"y": ""}},
        "silent": {"year": 2023},
        "undated": {"cites": {"x": ""}},
    }
    corpus = corpus_from(papers)
    table = work_trend_table(corpus, corpus.works["x"])
    assert [row[:3] for row in table.rows] == [(2022, 1, 1), (2023, 1, 2)]
    assert table.rows[1][4:6] == (0.0945, 0.9055)  # Wilson's interval for 1 of 2
    assert any("without 2 papers" in note for note in table.notes)


def test_with_no_trend_discoveries_are_as_rare_as_q_says():
    found = [
        {t.kind for t in find_trends(simulated(s, 60)).rows if t.direction} for s in range(100)
    ]
    assert sum(map(len, found)) <= 0.05 * 3 * 100


def test_planted_trends_are_found():
    def plant(paper, rng):
        late = (paper["year"] - 2020) / 6
        paper["answers"]["question_2"] = rng.random() < late
        paper["cites"] = {"all": ""} | ({"x": ""} if rng.random() > late else {})

    assert changing(simulated(1, 200, plant)) == {("x", "fading"), ("question_2", "improving")}


def test_a_change_of_scan_version_is_not_better_practice():
    def plant(paper, rng):
        paper["version"] = 2 if rng.random() < (paper["year"] - 2020) / 6 else 1
        paper["answers"]["question_2"] = rng.random() < (0.9 if paper["version"] == 2 else 0.1)

    assert changing(simulated(1, 300, plant)) == set()


def test_more_position_papers_are_not_worse_practice():
    def plant(paper, rng):
        position = rng.random() < (paper["year"] - 2021) / 5
        paper["type"] = "position" if position else "empirical"
        paper["answers"]["question_2"] = rng.random() < (0.2 if position else 0.85)
        paper["cites"] = {"all": ""} | ({"x": ""} if position else {})

    assert changing(simulated(1, 300, plant)) == set()


@pytest.mark.parametrize("lengths", [(8, 8, 12, 12), (4, 7, 10, 13), (14, 10, 6, 3)])
def test_the_length_of_lists_makes_no_trend_and_hides_none(lengths):
    rng, papers = random.Random(1), {}
    core, pool = ["a", "b", "c"], [f"w{n}" for n in range(20)]
    for number in range(400):
        age = number % 4
        new = ["new"] * (rng.random() < 0.02 + age**2 / 12)
        cited = [*core, *new, *rng.sample(pool, lengths[age])]
        papers[f"p{number}"] = {"year": 2022 + age, "cites": dict.fromkeys(cited, "")}
    corpus = corpus_from(papers, dict.fromkeys([*pool, *core, "new"], 2015))
    assert changing(corpus) == {("new", "rising")}


@pytest.mark.parametrize(("cause", "values"), [("version", (1, 2)), ("rater", ("ann", "bo"))])
def test_a_change_of_who_chooses_the_references_makes_no_trend_and_hides_none(cause, values):
    papers = {}
    for number in range(400):
        age, place = divmod(number, 100)
        is_newer = place < 20 + 20 * age
        cited = [f"w{number % 20}", "liked" if is_newer else "disliked"]
        cited += ["new"] * (place % 10 <= 2 * age)
        papers[f"p{number}"] = {"year": 2022 + age, "cites": dict.fromkeys(cited, "")}
        papers[f"p{number}"][cause] = values[is_newer]
    years = {key: 2015 for paper in papers.values() for key in paper["cites"]}
    assert changing(corpus_from(papers, years)) == {("new", "rising")}


CHAINS = corpus_from(
    {
        "a": {"cites": {"b": "background", "c": "uses", "long": "uses"}},
        "b": {"cites": {"z": "disputes"}},
        "c": {"cites": {"z": "extends"}},
        "long": {"cites": {"b": "uses"}},
        "far": {"cites": {"z": "", "beyond": ""}},
        "alone": {},
    }
)


def path(first, second):
    found = CitationPaths(CHAINS).between(CHAINS.works[first], CHAINS.works[second])
    return paths_table(CHAINS, found, None)


@pytest.mark.parametrize("ends", ["az", "za"])
def test_every_shortest_chain_is_given_with_reliance_first(ends):
    assert [row[:5] for row in path(*ends).rows] == [
        (1, "a", "c", "uses", "a on c"),
        (1, "c", "z", "extends", "c on z"),
        (2, "a", "b", "background", "a on b"),
        (2, "b", "z", "disputes", "b on z"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "links"),
    [
        ("b", "c", ["shared citer"] * 2 + ["shared reference"] * 2),
        ("b", "beyond", ["indirect"] * 3),
        ("a", "alone", []),
    ],
)
def test_with_no_chain_it_says_so_and_gives_what_connects_them(first, second, links):
    table = path(first, second)
    assert table.notes[0].startswith("No chain of citations")
    assert sorted(row["link"] for row in table) == links
    assert not any(row["path"] for row in table)


def test_communities_give_leaders_soundness_themes_and_bridges():
    left = {f"l{n}": {"cites": {"x": ""}, "themes": ["theme-1"], "score": n / 10} for n in range(9)}
    right = {f"r{n}": {"cites": {"y": ""}} for n in range(9)} | {
        "r0": {"cites": {"x": "", "y": ""}}
    }
    corpus = corpus_from(left | right)
    corpus = replace(
        corpus,
        communities=(Community(1, "Left", 10), Community(2, "Right", 10)),
        influence={
            k: replace(own, community=1 if k[0] in "lx" else 2)
            for k, own in corpus.influence.items()
        },
    )
    first, second = communities_table(corpus, None)
    assert first["leading_works"].startswith("x;")
    # The mean of 0 to 0.8, and t(8) = 2.306 times the standard error 0.0913.
    assert [first[f"soundness{end}"] for end in ("", "_low", "_high")] == [0.4, 0.1895, 0.6105]
    assert (first["themes"], first["bridge_works"], first["bridges_to"]) == ("theme-1", "x", "2")
    assert (second["soundness"], second["assessed"], second["themes"]) == (None, 0, "")


def test_a_filter_cuts_the_communities_down_to_its_works(examples):
    whole = {row["community"]: row["size"] for row in examples.communities(0)}
    safety = examples.communities(0, where=WorkFilter(topic="safety"))
    assert 3 <= len(safety) < len(whole)
    for row in safety:
        works = examples.top(0, where=WorkFilter(topic="safety", community=row["community"]))
        assert (row["size"], row["whole_size"]) == (len(works), whole[row["community"]])
        assert row["leading_works"].split(";")[0] == works[0]["work"]
    [why, _] = examples.communities(where=WorkFilter(since=2090)).notes
    assert why.startswith("No work meets the filter")


def test_the_interval_of_a_mean_soundness_stays_on_the_scale():
    assert mean_of([-0.1, 0.3]) == (2, pytest.approx(0.1), None, None)
    assert mean_of([-0.6, 0.0, 0.6])[2:] == (-1, 1)
    assert mean_difference([([-0.3, 0.3], [-0.4, 0.4])])[1:3] == (-1, 1)


def test_relied_on_and_the_role_filter_agree_with_citations_csv(examples):
    citations = read_table(examples.path / "citations.csv")
    assert list(citations[0])[:4] == ["citing", "cited", "role", "origin"]
    assert len(citations) == examples.counts.citations
    [first] = examples.top(1, by="relied_on")
    roles = [row["role"] for row in citations if row["cited"] == first["work"]]
    assert first["relied_on"] == roles.count("uses") + roles.count("extends") > 0
    disputed = {row["work"] for row in examples.top(0, where=WorkFilter(role="disputes"))}
    assert disputed == {row["cited"] for row in citations if row["role"] == "disputes"} != set()


def test_those_who_build_on_weak_work_come_first_and_those_who_dispute_it_last(examples):
    rows = examples.shortlist("cites-weak", 0)
    builds = [bool(row["relies_on"]) for row in rows]
    assert builds == sorted(builds, reverse=True)
    assert builds[0]
    assert rows[-1]["disputes"] == rows[-1]["cites_weak"] + rows[-1]["cites_retracted"]


def test_show_groups_citers_by_role_and_offers_sounder_papers(examples):
    titles = [section.title for section in examples.describe("stockpot")]
    assert any("those that use it" in title for title in titles)
    assert any("claims with weak support" in title for title in titles)
    shown = examples.show("stockpot")
    own = shown["appraisal"]["soundness"]
    assert shown["sounder"]
    assert all(other["soundness"]["score"] > own["high"] for other in shown["sounder"])


@pytest.mark.parametrize(
    "command", [["trend"], ["trend", "stockpot"], ["path", "stockpot", "gavel"], ["communities"]]
)
def test_each_command_prints_a_table(citegraph, example_build, command):
    done = citegraph(*command, "--out", example_build)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1].startswith("--")


def test_a_theme_or_question_has_its_own_years_and_a_topic_is_no_work(examples):
    [tested] = [row for row in examples.trend() if row["subject"] == "funding_disclosed"]
    assert {row["slope"] for row in examples.trend("funding_disclosed")} == {tested["slope"]}
    [theme] = [row for row in examples.themes() if row["theme"] == "contamination"]
    assert sum(row["count"] for row in examples.trend("contamination")) == theme["flagged"]
    with pytest.raises(UsageError, match="--topic safety"):
        examples.trend("safety")


def test_a_community_can_be_named(examples):
    [first] = examples.communities(1)
    by_name = examples.top(0, where=WorkFilter(community=first["name"].lower()))
    assert by_name == examples.top(0, where=WorkFilter(community=1))
    assert len(by_name) == first["size"]


def test_an_empty_filter_is_not_taken_for_a_lack_of_second_ratings(examples):
    [note] = examples.reliability(where=WorkFilter(since=2090)).notes
    assert note.startswith("No included paper meets the filter")


def test_what_a_scan_does_not_list_is_unknown(tmp_path):
    write_scan(tmp_path, "a", "Otters", paper={"title": "Otters", "year": 2024})
    write_scan(tmp_path, "b", "Kelp", ["Otters"])
    corpus = corpus_of(tmp_path)
    assert {own.recent_share for own in corpus.influence.values()} == {None}
    assert {share.flagged.rate for share in theme_shares(corpus)} == {None}
    write_scan(tmp_path, "c", "Urchins", red_flags=[])
    assert "2 papers have no list of red flags" in unsorted_note(corpus_of(tmp_path))
