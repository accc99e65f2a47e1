"""Simulated reviews whose truth is known, and the same estimates by other methods."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from citegraph.appraisal.soundness.ratings import Rating, numbered, tabulate
from citegraph.appraisal.soundness.scale import SoundnessScale
from citegraph.appraisal.soundness.strictness import Strictness
from citegraph.settings.schema import MeasureSettings

QUESTIONS = [(f"c{category}", f"q{n}") for category, n in product(range(10), range(5))]


class Review:
    def __init__(self, seed, papers=1000, clustering=0.0):
        self.chance = np.random.RandomState(seed)
        self.ease = self.chance.normal(0, 0.8, 50)
        self.levels = self.chance.normal(0, 0.7, papers)
        self.clustering = clustering

    def rate(self, level, rater="only", strictness=0.0):
        shared = np.repeat(self.chance.normal(0, self.clustering, 10), 5)
        passed = self.chance.rand(50) < expit(self.ease + level + shared - strictness)
        return Rating(rater, dict(zip(QUESTIONS, passed.tolist(), strict=True)))

    def by_two(self, both):
        """A strict and a mild rater take turns, and both read the first papers."""
        raters = [("strict", 0.4), ("mild", -0.4)]
        return [
            [self.rate(level, *rater) for rater in (raters if n < both else [raters[n % 2]])]
            for n, level in enumerate(self.levels)
        ]

    def truth(self):
        damping = np.sqrt(1 + np.pi * self.clustering**2 / 8)
        rates = expit(np.add.outer(self.levels, self.ease) / damping).mean(axis=1)
        return rates - rates.mean()

    def accuracy(self, found):
        """Of the weak, how many are so; of the plainly weak, how many are found; and coverage."""
        truth = self.truth()
        weak, low, high = np.array([(own.weak, own.low, own.high) for own in found]).T
        held = (low <= truth) & (truth <= high)
        return (truth[weak > 0] < -0.1).mean(), weak[truth < -0.2].mean(), held.mean()


def judge(papers):
    scale = SoundnessScale(papers, MeasureSettings())
    return scale.assess(papers), scale.spread


def scores(found):
    return np.array([own.score for own in found])


@pytest.mark.parametrize("both", [100, 0])
def test_a_strict_rater_makes_no_paper_weak(both):
    review = Review(1)
    found, spread = judge(review.by_two(both))
    right, plain, held = review.accuracy(found)
    assert right >= 0.85
    assert plain >= 0.72
    assert held >= 0.92
    assert len({rater.linked_set for rater in spread.raters}) == (1 if both else 2)
    assert {r.name: r.strictness for r in spread.raters} == pytest.approx(
        {"strict": 0.08, "mild": -0.08}, abs=0.015
    )


def test_twice_rated_papers_tell_a_poor_batch_from_a_strict_rater():
    review = Review(2, 400)
    review.levels[100::2] -= 1
    found, _ = judge(review.by_two(100))
    errors = scores(found) - review.truth()
    assert abs(errors[100::2].mean() - errors[101::2].mean()) < 0.04
    unshrunk = np.array([own.unshrunk for own in found]) - review.truth()
    assert abs(unshrunk[100::2].mean() - unshrunk[101::2].mean()) < 0.02


def test_unlinked_raters_have_papers_alike_and_wider_intervals():
    review = Review(3, 300)
    found, _ = judge(review.by_two(0))
    assert scores(found)[::2].mean() == pytest.approx(scores(found)[1::2].mean(), abs=0.01)
    by_one, _ = judge([[review.rate(level)] for level in review.levels])
    assert np.mean([own.error for own in found]) > 1.1 * np.mean([own.error for own in by_one])


def test_a_few_papers_that_look_alike_do_not_make_a_strictness_sure():
    rater_of, names = np.array([0, 0, 0, 1, 2]), {"0": 0, "1": 1, "2": 2}
    held = []
    for seed in range(40):
        review = Review(seed, len(rater_of))
        strictness = review.chance.normal(0, 0.5, len(names))
        pairs = zip(review.levels, rater_of, strict=True)
        papers = [[review.rate(level, str(n), strictness[n])] for level, n in pairs]
        ours = Strictness(tabulate(papers, numbered(QUESTIONS), names), len(names))
        missed_by = ours.of_raters[:-1] - (strictness - strictness[rater_of].mean())
        held.append(np.abs(missed_by) <= 1.96 * ours.errors[:-1])
    assert np.mean(held) >= 0.9


def test_checklists_that_share_no_question_widen_the_intervals():
    review = Review(3, 200)
    papers = [[review.rate(level)] for level in review.levels]
    renamed = [
        [Rating(own.rater, {(c, f"{q}-{n % 2}"): yes for (c, q), yes in own.checklist.items()})]
        for n, [own] in enumerate(papers)
    ]
    (one, _), (two, spread) = judge(papers), judge(renamed)
    assert spread.checklists == 2
    assert np.mean([own.error for own in two]) > 1.1 * np.mean([own.error for own in one])


def test_many_raters_of_a_few_papers_each():
    review = Review(4, 450)
    strictness = review.chance.normal(0, 0.7, 30)
    papers = [
        [review.rate(x, str(n % 30), strictness[n % 30])] for n, x in enumerate(review.levels)
    ]
    found, _ = judge(papers)
    assert scores(found).reshape(-1, 30).mean(axis=0).var() < 0.05 * scores(found).var()
    assert review.accuracy(found)[2] >= 0.92


def test_raters_habits_on_single_questions_hide_no_difference_between_papers():
    review = Review(10, 600)
    review.levels /= 2
    habits = review.chance.normal(0, 1.5, (10, 50))
    papers = [[review.rate(x, str(n % 10), habits[n % 10])] for n, x in enumerate(review.levels)]
    _, spread = judge(papers)
    rates = expit(review.levels[:, None, None] + review.ease - habits).mean(axis=(1, 2))
    assert spread.deviation == pytest.approx(rates.std(), rel=0.1)


def test_answers_that_go_together_count_for_less():
    review = Review(1, clustering=1.5)
    right, _, held = review.accuracy(judge([[review.rate(level)] for level in review.levels])[0])
    assert right >= 0.8
    assert held >= 0.92


def test_a_second_rating_narrows_the_interval_unless_it_only_repeats_the_first():
    review = Review(5, 200)
    once = [[review.rate(level)] for level in review.levels]
    fresh = [[*own, review.rate(x, "other")] for own, x in zip(once, review.levels, strict=True)]
    echoed = [[own, own._replace(rater="other")] for [own] in once]
    first, second, third = (np.mean([o.error for o in judge(p)[0]]) for p in (once, fresh, echoed))
    assert second < 0.8 * first
    assert third == pytest.approx(first, rel=0.05)


def test_ratings_that_contradict_each_other_make_no_charge():
    review = Review(6, 200)
    [torn, *_], _ = judge([[review.rate(-4, "strict"), review.rate(1, "mild")], *review.by_two(50)])
    assert torn.verdict == "inconclusive"
    assert torn.disputed > 25


def test_intervals_hold_the_truth_where_many_answers_are_partial():
    review = Review(9, 500)
    papers = []
    for level in review.levels:
        first, second = (review.rate(level).checklist for _ in range(2))
        papers.append([Rating("only", {q: (first[q] + second[q]) / 2 for q in QUESTIONS})])
    found, spread = judge(papers)
    assert 0.93 <= review.accuracy(found)[2] <= 0.975
    assert spread.deviation == pytest.approx(review.truth().std(), abs=0.005)


CHECKLISTS = st.dictionaries(st.sampled_from(QUESTIONS[2:9]), st.sampled_from([True, False, 0.5]))
RATINGS = st.builds(Rating, st.sampled_from("abc"), CHECKLISTS, st.booleans())


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(st.lists(st.lists(RATINGS, max_size=3), max_size=6))
def test_any_ratings_give_finite_figures_in_order(papers):
    scale = SoundnessScale(papers, MeasureSettings(min_answers=1))
    for own in scale.assess(papers):
        assert (own.score is None) == (own.compared == 0)
        if own.compared:
            assert -1 <= own.low <= own.high <= 1
            assert np.isfinite([own.score, own.error, own.unshrunk, own.unshrunk_error]).all()
    assert all(np.isfinite([r.strictness, r.error]).all() for r in scale.spread.raters)


def test_strictness_is_the_conditional_estimate_of_matched_pairs():
    """Given that two raters differ on a question, neither its ease nor the paper matters."""
    table = tabulate(Review(7, 400).by_two(400), numbered(QUESTIONS), {"mild": 0, "strict": 1})
    ours = Strictness(table, 2)
    mild, strict = (table.credit[table.rater == code] for code in (0, 1))
    differing = np.array([(strict > mild).sum(), (strict < mild).sum()])
    log_odds = np.log(differing[0] / differing[1])
    assert ours.of_raters[0] - ours.of_raters[1] == pytest.approx(log_odds, abs=0.03)
    assert ours.errors[:2].sum() == pytest.approx(np.sqrt((1 / differing).sum()), rel=0.1)


def test_dependence_is_that_of_a_nested_estimating_equation():
    from statsmodels.genmod.cov_struct import Nested
    from statsmodels.genmod.generalized_estimating_equations import GEE

    review = Review(8, 80, clustering=1.2)
    papers = [[review.rate(level)] for level in review.levels]
    table = tabulate(papers, numbered(QUESTIONS), {})
    nested = Nested()
    GEE(
        table.credit,
        np.eye(50)[table.question],
        table.paper,
        cov_struct=nested,
        dep_data=table.category,
    ).fit()
    _, category, residual = nested.summary()["Variance"]
    assert judge(papers)[1].dependence == pytest.approx(category / (category + residual), abs=0.01)
