import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy import stats

from citegraph.answers.choosing.filters import WorkFilter
from citegraph.answers.findings.pairs import pairs_table, theme_pairs
from citegraph.answers.findings.themes import (
    candidates_table,
    question_shares,
    questions_table,
    shares_table,
    theme_shares,
)
from citegraph.answers.shares import Share
from citegraph.answers.wording import percent
from citegraph.model.appraisal import Paper, ThemeCandidate
from citegraph.model.identity import Work
from citegraph.model.measures import Influence
from citegraph.model.scans import ScanOutline


def flagged_with(corpus, themes_of_papers):
    papers = {f"p{i}": Paper(f"p{i}", "", themes=own) for i, own in enumerate(themes_of_papers)}
    return replace(
        corpus,
        papers=papers,
        works={key: Work(key, key) for key in papers},
        outlines=dict.fromkeys(papers, ScanOutline(1, "", {})),
        influence=dict.fromkeys(papers, Influence()),
        soundness=dict.fromkeys(papers),
    )


def test_shares_stand_beside_the_checklist(corpus):
    first, second, *rest = theme_shares(corpus)
    # A, B and E fail q2 or q3. C did too, until its answer was corrected.
    assert first == ("small-sample", Share(2, 5), Share(3, 4), "")
    assert second[:2] == ("overclaiming", Share(1, 5))
    assert not any(share.flagged.count for share in rest)


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("year", {"2023": (1, 1), "2024": (1, 1), "2025": (0, 2), "unknown": (0, 1)}),
        ("method", {"rct": (2, 2), "theory": (1, 2), "unknown": (0, 2)}),
    ],
)
def test_each_group_has_its_own_denominator(corpus, by, expected):
    found = [s for s in theme_shares(corpus, by=by) if s.theme == "small-sample"]
    assert [(s.group, (s.flagged.count, s.flagged.of)) for s in found] == list(expected.items())


def without_flag_lists(corpus, keys):
    lacking = {key: replace(corpus.papers[key], themes=(), lacks_flags=True) for key in keys}
    return replace(corpus, papers={**corpus.papers, **lacking})


def test_a_scan_with_no_list_of_flags_is_in_no_share(corpus):
    unflagged = [key for key, own in corpus.papers.items() if "small-sample" not in own.themes]
    partly_known = without_flag_lists(corpus, unflagged)
    assert theme_shares(partly_known)[0] == ("small-sample", Share(2, 2), Share(3, 4), "")
    rows = shares_table(partly_known, by="year").rows
    by_year = {row[2]: row[3:6] for row in rows if row[0] == "small-sample"}
    assert (by_year["2024"], by_year["2025"]) == ((1, 1, 1.0), (None, 0, None))
    assert {share.group for share in theme_shares(partly_known, by="year")} == {"2023", "2024"}
    rows = questions_table(without_flag_lists(corpus, corpus.papers)).rows
    assert {row[-1] for row in rows if row[2]} == {None}


def test_scans_with_no_list_of_flags_make_no_pair_look_striking(corpus):
    known = flagged_with(corpus, [("a", "b")] * 10 + [()] * 30)
    (pair,) = theme_pairs(without_flag_lists(known, [f"p{i}" for i in range(10, 40)]))
    assert (pair.papers, pair.lift, pair.beyond_chance) == (10, 1, False)


def test_broad_themes_and_filters(corpus):
    shares = theme_shares(corpus, WorkFilter(topic="safety"), broad=True)
    found = {share.theme: share.flagged for share in shares if share.flagged.count}
    assert found == {"evidence": Share(1, 2), "claims": Share(1, 2)}


def test_questions_one_by_one(corpus):
    assert question_shares(corpus) == [
        ("small-sample", "q2", Share(2, 4), Share(1, 2)),
        ("small-sample", "q3", Share(2, 3), Share(2, 2)),
    ]


@given(st.integers(1, 2000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_intervals_agree_with_scipy(share):
    expected = stats.binomtest(*share).proportion_ci(method="wilson")
    assert Share(*share).interval == pytest.approx(tuple(expected), abs=1e-4)


def test_a_share_of_nothing_is_unknown():
    assert (Share(0, 0).rate, Share(0, 0).interval) == (None, None)
    assert (Share(1, 9).small, Share(1, 10).small) == (True, False)


@pytest.mark.parametrize(
    ("count", "of", "text"),
    [(0, 5, "0%"), (1, 500, "<1%"), (5, 40, "13%"), (499, 500, ">99%"), (5, 5, "100%")],
)
def test_percentages(count, of, text):
    assert percent(count, of) == text


def test_only_pairs_beyond_chance_are_shown(corpus):
    others = [("a", "c"), ("b", "d"), ("c", "e"), ("d", "e"), ("c", "d"), ("e", "other")]
    planted = flagged_with(corpus, [("a", "b")] * 20 + others * 3)
    assert len(pairs_table(planted).rows) == 6
    assert [row[:2] for row in pairs_table(planted).worded.rows] == [("a", "b")]


def test_one_paper_makes_no_pair_beyond_chance(corpus):
    [pair] = theme_pairs(corpus)
    assert (pair.both, pair.beyond_chance) == (1, False)


def test_candidates_name_their_flags(corpus, key):
    a = corpus.papers[key["A"]].scan
    grouped = replace(corpus, theme_candidates=[ThemeCandidate(("few",), ((a, 0), (a, 1)))])
    assert candidates_table(grouped).worded.rows == [(2, "few", "Three trees; Grand words")]
    assert candidates_table(grouped).rows[1] == (1, "few", a, "a/scan.json", 1, "Grand words")
