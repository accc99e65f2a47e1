import csv

import pytest
from scipy import stats

from citegraph import CitegraphError, WorkFilter
from citegraph.answers.findings.comparison import compare_groups, comparison_table
from citegraph.answers.statistics import is_discovery
from tests.comparing.conftest import corpus_from, simulated

CITES_X = WorkFilter(cites="x")


def discoveries(corpus, where=CITES_X, within=()):
    return {
        row.subject for row in compare_groups(corpus, where, within).rows if is_discovery(row.q)
    }


def test_counts_and_tests_agree_with_scipy():
    corpus = simulated(1)
    group = {c.citing for c in corpus.citations if c.cited == "x"}
    rest = corpus.papers.keys() - group
    found = compare_groups(corpus, CITES_X)
    rows = {row["subject"]: row for row in comparison_table(found).records()}
    one, other = (sum("theme-0" in corpus.papers[k].themes for k in s) for s in (group, rest))
    counts = [rows["theme-0"][f"{s}_{c}"] for s in ("group", "rest") for c in ("count", "total")]
    assert counts == [one, len(group), other, len(rest)]
    scores = ([corpus.soundness[key].score for key in side] for side in (group, rest))
    welch = stats.ttest_ind(*scores, equal_var=False)
    bounds = rows["soundness"]["low"], rows["soundness"]["high"]
    assert bounds == pytest.approx(tuple(welch.confidence_interval()), abs=1e-4)
    p_values = [welch.pvalue] + [
        stats.fisher_exact([[s.count, s.of - s.count] for s in (row.group, row.rest)]).pvalue
        for row in found.rows[1:]
    ]
    expected = stats.false_discovery_control(p_values)
    assert [row.q for row in found.rows] == pytest.approx(expected, rel=1e-3)


def test_with_no_effect_discoveries_are_as_rare_as_q_says():
    assert sum(bool(discoveries(simulated(seed, 80))) for seed in range(200)) <= 14


def test_a_planted_effect_is_found():
    def plant(paper, rng):
        if "x" in paper["cites"] and rng.random() < 0.6:
            paper["themes"].add("theme-3")

    assert sum("theme-3" in discoveries(simulated(seed, plant=plant)) for seed in range(20)) >= 18


def test_an_effect_of_the_year_is_warned_of_and_vanishes_within_years():
    def plant(paper, rng):
        chance = 0.85 if paper["year"] > 2023 else 0.15
        paper["answers"]["question_0"] = rng.random() < chance
        paper["cites"] = {"all": ""} | ({"x": ""} if rng.random() < chance else {})

    corpus = simulated(3, 400, plant)
    assert discoveries(corpus) == {"question_0"}
    assert any("--within year" in note for note in compare_groups(corpus, CITES_X).notes)
    assert discoveries(corpus, within=["year"]) == set()


def test_a_paper_of_which_the_filter_knows_nothing_is_in_neither_group():
    corpus = corpus_from({"a": {"year": 2024}, "b": {"year": 2020}, "c": {}})
    found = compare_groups(corpus, WorkFilter(since=2023))
    assert (found.rows[1].group.of, found.rows[1].rest.of) == (1, 1)
    assert "In neither: 1 paper of unknown year." in found.notes
    soundness = comparison_table(found).records()[0]
    assert (soundness["difference"], soundness["q"], soundness["small"]) == (None, None, True)


@pytest.mark.parametrize(
    ("where", "within", "reason"),
    [
        (WorkFilter(), (), "Name the group"),
        (WorkFilter(since=2030), (), "The known years run from 2020 to 2024"),
        (WorkFilter(since=2000), (), "every scanned paper meets"),
        (WorkFilter(scan_version=5), (), "have these versions: 1"),
        (WorkFilter(since=2023), ["year"], "no year has papers of both"),
        (WorkFilter(role="uses"), (), "needs --cites"),
    ],
)
def test_an_empty_side_is_refused_with_its_reason(where, within, reason):
    with pytest.raises(CitegraphError, match=reason):
        compare_groups(corpus_from({"a": {"year": 2024}, "b": {"year": 2020}}), where, within)


def test_the_theme_that_chooses_the_group_is_not_a_finding():
    assert "theme-0" not in discoveries(simulated(2), WorkFilter(theme="theme-0"))


def test_the_command_finds_the_contamination_planted_in_the_examples(citegraph, example_build):
    done = citegraph("compare", "--cites", "stockpot", "--out", example_build, "--format", "csv")
    header, *rows = csv.reader(done.stdout.splitlines())
    assert header[:10] == [
        *("kind", "subject", "group_count", "group_total", "rest_count", "rest_total"),
        *("difference", "low", "high", "q"),
    ]
    [row] = [row for row in rows if row[1] == "contamination"]
    assert float(row[7]) > 0
    assert float(row[9]) < 0.05
    assert "does not show its cause" in done.stderr


def test_a_topic_and_its_negation_part_the_works(examples):
    def keys(**where):
        return {row["work"] for row in examples.top(0, where=WorkFilter(**where))}

    assert keys(topic="safety") | keys(not_topic="safety") == set(examples.works)
    assert not keys(topic="safety") & keys(not_topic="safety")
    assert keys(theme="contamination") | keys(not_theme="contamination") == keys(scanned=True)
