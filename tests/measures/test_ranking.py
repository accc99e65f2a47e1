import numpy as np
import pytest
from msgspec.structs import replace

from citegraph.answers.choosing.filters import Selection, WorkFilter
from citegraph.answers.works.lists import (
    influential_but_weak,
    list_table,
    reading_queue,
    sound_but_overlooked,
    weak_citers,
)
from citegraph.answers.works.ranking import rank_works
from citegraph.answers.works.resampling import CiterSample, rank_intervals
from citegraph.errors import UsageError
from citegraph.model.measures import Measure
from citegraph.settings.schema import MeasureSettings


def with_settings(corpus, **changes):
    settings = corpus.provenance.settings
    settings = replace(settings, measures=replace(settings.measures, **changes))
    return replace(corpus, provenance=replace(corpus.provenance, settings=settings))


@pytest.fixture
def ranks(letter):
    return lambda ranking: {letter[row.work]: row.rank for row in ranking.rows}


def test_ties_share_a_rank(corpus, ranks):
    expected = {"X": 1, "Y": 2, "A": 2, "Z": 2, "R": 5} | dict.fromkeys("BCDE", 6)
    assert ranks(rank_works(corpus)) == expected
    assert "Rank 2 is shared by 2 more works, not shown." in rank_works(corpus, limit=2).notes


def test_unassessed_works_are_left_out_of_a_soundness_ranking(corpus, ranks):
    ranking = rank_works(corpus, measure="soundness")
    assert ranks(ranking) == {"C": 1, "B": 2, "E": 3, "A": 4}
    assert any(note.startswith("5 works left out") for note in ranking.notes)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"topic": "Safety"}, "ACXZ"),
        ({"since": 2024}, "BCD"),
        ({"until": 2021}, "XY"),
        ({"theme": "small_sample"}, "AB"),
        ({"theme": "claims"}, "A"),
        ({"theme": "artifacts-unavailable"}, ""),
        ({"method": "theory"}, "BC"),
        ({"scanned": False}, "RXYZ"),
        ({"min_citations": 2, "scanned": True}, "A"),
        ({"min_citations": 2, "citers": WorkFilter(method="rct")}, "XY"),
    ],
)
def test_filters(corpus, ranks, conditions, expected):
    assert sorted(ranks(rank_works(corpus, WorkFilter(**conditions)))) == list(expected)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("cited_by", {"X": 2, "Y": 1, "A": 1, "R": 1}),
        ("weighted", {"X": 1.25, "Y": 0.25, "A": 1, "R": 1}),
        ("recent_share", {"X": 1, "Y": 0, "A": 1, "R": 1}),
    ],
)
def test_what_safety_papers_cite(corpus, letter, measure, expected):
    ranking = rank_works(corpus, WorkFilter(citers=WorkFilter(topic="safety")), measure)
    assert {letter[row.work]: row.value for row in ranking.rows} == expected
    assert "Only the citations of 2 of 5 papers count." in ranking.notes


@pytest.mark.parametrize("measure", list(Measure))
def test_no_citer_at_all_gives_an_empty_ranking(corpus, measure):
    nobody = WorkFilter(citers=WorkFilter(until=1900))
    assert rank_works(corpus, nobody, measure, intervals=True).rows == []


@pytest.mark.parametrize(
    ("conditions", "advice"),
    [
        ({"topic": "safty"}, "Did you mean 'safety'"),
        ({"theme": "overclaim"}, "Did you mean 'overclaiming'"),
        ({"citers": WorkFilter(method="survey")}, "The methods are: rct, theory"),
    ],
)
def test_an_unknown_name_gets_advice(corpus, conditions, advice):
    with pytest.raises(UsageError, match=advice):
        rank_works(corpus, WorkFilter(**conditions))


@pytest.mark.parametrize(
    "measure", sorted(set(Measure) - {Measure.RELIED_ON, Measure.CITED_EVERYWHERE})
)
def test_intervals_are_seeded_and_hold_the_rank(corpus, measure):
    quick = with_settings(corpus, resamples=100)
    rows = rank_works(quick, measure=measure, intervals=True).rows
    assert all(1 <= row.interval[0] <= row.rank <= row.interval[1] <= len(rows) for row in rows)
    assert any(row.interval[0] < row.interval[1] for row in rows)
    assert rank_works(quick, measure=measure, limit=2, intervals=True).rows == rows[:2]


def test_the_interval_matches_an_exact_count_of_all_resamples(corpus, key):
    """Of the 3,125 resamples, X is first in 2,839, and second only to Z in all the rest."""
    [first] = rank_works(corpus, limit=1, intervals=True).rows
    assert (first.work, first.interval) == (key["X"], (1, 2))


@pytest.mark.parametrize(("upsets", "expected"), [(2, (1, 1)), (3, (1, 2))])
def test_an_interval_leaves_out_the_rarest_ranks(upsets, expected):
    draws = iter([np.array([0.0, 1.0])] * upsets + [np.array([1.0, 0.0])] * 100)
    settings = MeasureSettings(resamples=100)
    assert rank_intervals(lambda _: next(draws), {0: 1}, settings) == [expected]


@pytest.mark.parametrize("measure", [m for m in Measure if m.from_citations])
def test_resampling_one_copy_of_each_paper_gives_the_measure_itself(corpus, measure):
    selection = Selection(corpus)
    known = selection.values(measure)
    drawn = CiterSample(selection.measures, measure, list(known)).values(np.ones(5, dtype=int))
    stored = np.array(list(known.values()))
    assert drawn * stored.sum() == pytest.approx(stored * drawn.sum(), abs=1e-4)


def test_influential_but_weak(corpus, ranks):
    ranking = influential_but_weak(corpus)
    assert ranks(ranking) == {"A": 2}
    assert ranking.notes[0].startswith("1 of the top 4 could be assessed")
    assert not influential_but_weak(with_settings(corpus, influential_rank=1)).rows


def test_sound_but_overlooked(corpus, ranks):
    ranking = sound_but_overlooked(corpus)
    assert ranks(ranking) == {"C": 1, "B": 2}
    assert ranking.notes[0].startswith("4 of 9 works could be assessed")


def test_reading_queue(corpus, ranks):
    assert ranks(reading_queue(corpus)) == {"X": 1, "Y": 2, "Z": 2}
    assert ranks(reading_queue(corpus, WorkFilter(topic="safety"))) == {"X": 1, "Z": 2}
    assert reading_queue(corpus, limit=1, intervals=True).rows[0].interval == (1, 2)


def test_papers_that_cite_weak_or_retracted_work(corpus, key):
    assert [citer[:5] for citer in weak_citers(corpus)] == [
        (key["C"], (key["A"],), (key["R"],), 3, 1),
        (key["B"], (key["A"],), (), 3, 1),
    ]
    assert "Of the 5 works cited, 1 could be assessed" in list_table(corpus, "cites-weak").notes[0]
