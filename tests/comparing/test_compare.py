import csv

import pytest
from msgspec.structs import replace
from scipy import stats

from citegraph import CitegraphError, WorkFilter
from citegraph.answers.findings.comparison import compare_groups, comparison_table
from citegraph.answers.statistics import is_discovery
from citegraph.model.measures import Rater, Spread, Verdict
from tests.comparing.conftest import THEMES, corpus_from, simulated

CITES_X = WorkFilter(cites="x")


def discoveries(corpus, where=CITES_X, within=None):
    return {
        row.subject for row in compare_groups(corpus, where, within).rows if is_discovery(row.q)
    }


def test_counts_and_tests_agree_with_scipy():
    corpus = simulated(1)
    group = {c.citing for c in corpus.citations if c.cited == "x"}
    rest = corpus.papers.keys() - group
    found = compare_groups(corpus, CITES_X, within=())
    rows = {row["subject"]: row for row in comparison_table(found)}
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
    assert sum(bool(discoveries(simulated(seed, 80))) for seed in range(100)) <= 8


def test_a_planted_effect_is_found():
    def plant(paper, rng):
        if "x" in paper["cites"] and rng.random() < 0.6:
            paper["themes"].add("theme-3")

    assert sum("theme-3" in discoveries(simulated(seed, plant=plant)) for seed in range(20)) >= 18


@pytest.mark.parametrize(
    ("cause", "values"),
    [("year", (2021, 2025)), ("version", (2, 5)), ("type", ("survey", "")), ("rater", ("A", "B"))],
)
def test_an_obvious_cause_makes_no_finding_and_hides_none(cause, values):
    def plant(paper, rng):
        paper["year"], paper[cause] = 2024, rng.choice(values)
        chance = 0.85 if paper[cause] == values[0] else 0.15
        paper["answers"]["question_0"] = rng.random() < chance
        paper["cites"] = {"all": ""} | ({"x": ""} if rng.random() < chance else {})
        if "x" in paper["cites"] and rng.random() < 0.6:
            paper["themes"].add("theme-3")

    corpus = simulated(3, 400, plant)
    assert discoveries(corpus) == {"theme-3"}
    assert discoveries(corpus, within=()) == {"theme-3", "question_0"}


def test_groups_that_do_not_overlap_have_counts_but_no_test():
    def plant(paper, rng):
        paper["cites"] = {"all": ""} | ({"x": ""} if paper["year"] > 2023 else {})
        paper["answers"]["question_0"] = paper["year"] > 2023

    corpus = simulated(1, plant=plant)
    found = compare_groups(corpus, CITES_X)
    assert {(row.effect, row.q, row.group.of + row.rest.of) for row in found.rows} == {
        (None, None, 120)
    }
    assert any(note.startswith("The groups do not overlap in year, so") for note in found.notes)
    assert discoveries(corpus, WorkFilter(since=2024)) == {"question_0"}


def test_a_paper_older_than_a_work_did_not_fail_to_cite_it():
    papers = {f"p{year}": {"year": year, "cites": {"y": ""}} for year in (2022, 2023, 2024)}
    corpus = corpus_from(papers | {"a": {"year": 2024, "cites": {"x": ""}}}, {"x": 2024})
    assert (
        "In neither: 2 papers older than the cited work." in compare_groups(corpus, CITES_X).notes
    )


def two_versions(raters=(), own_questions=False):
    def plant(paper, rng):
        paper["version"], paper["type"] = rng.choice([(2, ""), (5, "empirical")])
        paper["soundness"] = {"unshrunk": 2 * paper["score"] + 0.3 * (paper["version"] == 5)}
        if own_questions:
            paper["answers"] = {f"q{paper['version']}{n}": True for n in range(9)} | {"both": True}

    corpus = replace(simulated(1, 200, plant), spread=Spread(raters=raters))
    return compare_groups(corpus, WorkFilter(scan_version=5))


def raters(sets, error=0.0):
    return [
        Rater(f"scan version {v}", 100, 9, n, 0, error) for v, n in zip("25", sets, strict=True)
    ]


@pytest.mark.parametrize(("sets", "own_questions"), [((1, 2), False), ((1, 1), True)])
def test_soundness_is_not_compared_across_unlinked_raters_or_checklists(sets, own_questions):
    found = two_versions(raters(sets), own_questions)
    assert (found.rows[0].subject, found.rows[0].effect) == ("soundness", None)
    assert any("raters or checklists" in note for note in found.notes)


def test_soundness_across_linked_raters_is_unshrunk_and_as_unsure_as_their_link():
    sure, unsure = (two_versions(raters((1, 1), error)).rows[0].effect for error in (0, 0.2))
    assert 0.2 < sure.low < 0.3 < sure.high < 0.45
    assert unsure.size == sure.size
    assert unsure.high - unsure.size == pytest.approx(1.96 * 0.2 * 2**0.5, rel=0.02)


def test_what_follows_from_the_verdict_has_no_row():
    def plant(paper, rng):
        paper["soundness"] = {"verdict": Verdict.WEAK if paper["score"] < 0 else Verdict.SOUND}

    found = compare_groups(simulated(1, plant=plant), WorkFilter(verdict="weak"))
    assert {row.kind for row in found.rows} == {"theme"}


def test_a_partial_answer_is_half_a_pass():
    def plant(paper, rng):
        paper["answers"]["question_0"] = 0.5 if "x" in paper["cites"] else False

    row = compare_groups(simulated(1, plant=plant), CITES_X).rows[1]
    assert (row.subject, row.values, row.effect.size) == (
        "question_0",
        (0.5, 0),
        pytest.approx(0.5),
    )
    assert is_discovery(row.q)


def test_a_paper_of_which_the_filter_knows_nothing_is_in_neither_group():
    corpus = corpus_from({"a": {"year": 2024}, "b": {"year": 2020}, "c": {}})
    found = compare_groups(corpus, WorkFilter(since=2023))
    assert (found.rows[1].group.of, found.rows[1].rest.of) == (1, 1)
    assert "In neither: 1 paper of unknown year." in found.notes
    soundness = comparison_table(found)[0]
    assert (soundness["difference"], soundness["q"], soundness["small"]) == (None, None, True)


@pytest.mark.parametrize(
    ("where", "within", "reason"),
    [
        (WorkFilter(), (), "Name the group"),
        (WorkFilter(since=2030), (), "The known years run from 2020 to 2024"),
        (WorkFilter(since=2000), (), "every included paper meets"),
        (WorkFilter(scan_version=5), (), "have these versions: 1"),
        (WorkFilter(role="uses"), (), "needs --cites"),
    ],
)
def test_an_empty_side_is_refused_with_its_reason(where, within, reason):
    with pytest.raises(CitegraphError, match=reason):
        compare_groups(corpus_from({"a": {"year": 2024}, "b": {"year": 2020}}), where, within)


def test_a_group_chosen_by_a_theme_has_no_finding_from_its_number_of_flags():
    def plant(paper, rng):
        paper["themes"] = set(rng.sample(THEMES, rng.choice((0, 1, 5))))

    assert not discoveries(simulated(2, plant=plant), WorkFilter(theme="theme-0"))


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
