"""The statistics, against statsmodels and scipy, and by seeded simulation."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.api import GLM, OLS, families
from statsmodels.stats.contingency_tables import StratifiedTable, Table
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from citegraph.answers.shares import Share, clustered_interval, share_of, wilson_interval
from citegraph.answers.statistics import (
    exposure_drift,
    is_discovery,
    mean_difference,
    mean_of,
    q_values,
    share_difference,
    share_trend,
)

shares = st.integers(1, 400).flatmap(lambda of: st.builds(Share, st.integers(0, of), st.just(of)))


def cells(*row):
    return [[share.count, share.of - share.count] for share in row]


def by_year(counts, sizes):
    return {2020 + i: Share(int(k), n) for i, (k, n) in enumerate(zip(counts, sizes, strict=True))}


@given(shares, shares)
def test_two_shares_agree_with_newcombe_and_fisher(first, second):
    found = share_difference([(first, second)])
    interval = confint_proportions_2indep(
        first.count, first.of, second.count, second.of, method="newcomb"
    )
    assert (found.low, found.high) == pytest.approx(interval, abs=1e-6)
    assert found.p == pytest.approx(stats.fisher_exact(cells(first, second)).pvalue, rel=1e-6)


def test_strata_undo_simpsons_paradox():
    strata = [(Share(8, 10), Share(80, 100)), (Share(20, 100), Share(2, 10))]
    assert share_difference([(Share(28, 110), Share(82, 110))]).p < 1e-9
    assert share_difference(strata)[::3] == pytest.approx((0, 1))


def test_large_strata_agree_with_the_mantel_haenszel_test():
    strata = [(Share(130, 400), Share(110, 400)), (Share(260, 500), Share(240, 500))]
    theirs = StratifiedTable([cells(*pair) for pair in strata]).test_null_odds(correction=True)
    assert share_difference(strata).p == pytest.approx(theirs.pvalue, rel=0.01)


def test_a_stratum_with_one_side_says_nothing():
    alone = (Share(3, 5), Share(0, 0))
    pair = (Share(3, 9), Share(1, 7))
    assert share_difference([alone]) is None
    assert share_difference([alone, pair]) == share_difference([pair])
    assert mean_difference([([0.1], [])]) is None


@pytest.mark.parametrize(("base", "effect"), [(0.05, 0), (0.05, 0.1), (0.3, 0.2), (0.5, -0.3)])
def test_the_interval_over_strata_covers_the_truth(base, effect):
    random = np.random.default_rng(1)
    sizes = [(4, 30), (12, 40), (25, 20), (6, 6)]
    covered = 0
    for _ in range(400):
        strata = [
            (
                Share(random.binomial(a, base + i / 30 + effect), a),
                Share(random.binomial(b, base + i / 30), b),
            )
            for i, (a, b) in enumerate(sizes)
        ]
        found = share_difference(strata)
        covered += found.low <= effect <= found.high
    assert covered / 400 >= 0.92


def test_means_agree_with_welch_and_student():
    random = np.random.default_rng(2)
    first, second = random.normal(0.1, 0.3, 9).tolist(), random.normal(0, 0.1, 40).tolist()
    theirs = CompareMeans(DescrStatsW(first), DescrStatsW(second))
    expected = (*theirs.tconfint_diff(usevar="unequal"), theirs.ttest_ind(usevar="unequal")[1])
    assert mean_difference([(first, second)])[1:] == pytest.approx(expected)
    assert mean_of(first)[2:] == pytest.approx(DescrStatsW(first).tconfint_mean())


def test_means_within_strata_agree_with_a_regression():
    random = np.random.default_rng(3)
    stratum, group = random.integers(0, 3, 600), random.random(600) < 0.4
    values = random.normal(stratum * 0.3 + group * 0.03, 0.2)
    fit = OLS(values, np.column_stack([group, np.eye(3)[stratum]])).fit(cov_type="HC2")
    found = mean_difference(
        [[values[(stratum == s) & side].tolist() for side in (group, ~group)] for s in range(3)]
    )
    assert found.size == pytest.approx(fit.params[0])
    assert (found.low, found.high) == pytest.approx(fit.conf_int()[0], abs=1e-3)


def test_too_few_values_give_no_interval():
    assert mean_of([]) == (0, None, None, None)
    assert mean_of([0.2]) == (1, 0.2, None, None)
    assert mean_difference([([0.5], [0.1, 0.3])]) == (pytest.approx(0.3), None, None, None)
    assert mean_difference([([0.1] * 3, [0.3] * 3)]).p is None


@given(st.lists(st.floats(0, 1), min_size=1, max_size=40))
def test_q_values_agree_with_statsmodels(p_values):
    expected = multipletests(p_values, method="fdr_bh")[1]
    assert q_values(p_values) == pytest.approx(expected, rel=1e-3)


def test_a_large_trend_agrees_with_the_linear_by_linear_test():
    years = by_year((300, 420, 390, 480), (1000, 1300, 1200, 1400))
    theirs = Table(cells(*years.values()), shift_zeros=False).test_ordinal_association()
    found = share_trend([years])
    assert found.size / ((found.high - found.size) / 1.959964) == pytest.approx(-theirs.zscore)
    assert found.p == pytest.approx(theirs.pvalue, rel=0.05)
    rates, sizes = zip(*((s.count / s.of, s.of) for s in years.values()), strict=True)
    assert found.size == pytest.approx(np.polyfit(list(years), rates, 1, w=np.sqrt(sizes))[0])


@pytest.mark.parametrize("counts", [(0, 1, 3), (2, 1, 0), (1, 4, 4), (3, 4, 1)])
def test_a_small_trend_agrees_with_trying_every_arrangement(counts):
    years = by_year(counts, (3, 5, 4))
    marked = [year for year, share in years.items() for _ in range(share.count)]
    others = [year for year, share in years.items() for _ in range(share.of - share.count)]
    theirs = stats.permutation_test((marked, others), lambda a, b, axis: a.sum(axis=axis))
    assert share_trend([years]).p == pytest.approx(theirs.pvalue)


def test_a_small_trend_within_strata_agrees_with_trying_every_arrangement():
    # The first stratum marks its latest paper, and the second all but its earliest.
    strata = [by_year((0, 0, 1), (2, 2, 1)), by_year((0, 2, 2), (1, 2, 2))]
    pairs = itertools.product((0, 0, 1, 1, 2), itertools.combinations((0, 1, 1, 2, 2), 4))
    as_late = sum(first + sum(second) >= 2 + 6 for first, second in pairs)
    assert share_trend(strata).p == pytest.approx(2 * as_late / (5 * math.comb(5, 4)))


def test_a_trend_needs_two_years_in_one_stratum():
    assert share_trend([{2024: Share(1, 9)}, {2025: Share(8, 9), 2026: Share(0, 0)}]) is None
    assert share_trend([by_year((0, 0), (5, 5))]) == (0, None, None, 1)


def test_rare_citations_in_uneven_years_give_few_false_trends():
    random = np.random.default_rng(4)
    sizes = (2, 3, 8, 30, 150, 400, 60)
    rates = [0.008] * 80 + [0.03] * 15 + [0.1] * 5
    with_a_discovery = 0
    for _ in range(100):
        trends = [share_trend([by_year(random.binomial(sizes, r), sizes)]) for r in rates]
        with_a_discovery += any(map(is_discovery, q_values([trend.p for trend in trends])))
    assert with_a_discovery <= 5


def test_partial_answers_count_half_and_agree_with_a_permutation_test():
    random = np.random.default_rng(5)
    first = random.choice([0, 0.5, 1], 300, p=[0.2, 0.5, 0.3])
    second = random.choice([0, 0.5, 1], 400, p=[0.4, 0.2, 0.4])
    found = share_difference([(share_of(first.tolist()), share_of(second.tolist()))])
    theirs = stats.permutation_test((first, second), lambda a, b, axis: a.mean(axis), rng=random)
    assert found.size == pytest.approx(first.mean() - second.mean())
    assert theirs.pvalue * 0.8 < found.p < theirs.pvalue * 1.5 < 1
    trend = share_trend([{2024: share_of(second.tolist()), 2025: share_of(first.tolist())}])
    assert trend[::3] == pytest.approx(found[::3])


def test_a_trend_less_its_drift_is_the_score_of_a_regression_with_an_offset():
    counts, sizes, listed = (30, 50, 90), (100, 120, 110), (800, 1200, 1320)
    years = by_year(counts, sizes)
    expected = GLM(counts, np.ones(3), families.Poisson(), exposure=listed).fit().mu
    squares = np.cov(list(years), fweights=sizes, ddof=0) * sum(sizes)
    found = share_trend([years], exposure_drift(years, dict(zip(years, listed, strict=True))))
    assert found.size == pytest.approx((counts - expected) @ np.arange(3) / squares)


def test_a_drift_never_makes_a_trend():
    level, rising = by_year((5, 5), (10, 10)), by_year((2, 8), (10, 10))
    assert share_trend([level], 3)[::3] == (0, 1)
    assert share_trend([rising], -3) == share_trend([rising])
    assert share_trend([rising]).p < share_trend([rising], 0.5).p < share_trend([rising], 1).p


def test_a_pooled_share_has_the_precision_of_a_cluster_robust_regression():
    random = np.random.default_rng(6)
    paper = np.repeat(np.arange(60), random.integers(2, 9, 60))
    passed = random.random(len(paper)) < random.beta(2, 2, 60)[paper]
    fit = OLS(passed * 1.0, np.ones(len(paper))).fit(cov_type="cluster", cov_kwds={"groups": paper})
    rate = passed.mean()
    found = clustered_interval([share_of(passed[paper == n].tolist()) for n in range(60)])
    expected = wilson_interval(rate, rate * (1 - rate) / fit.bse[0] ** 2)
    assert found == pytest.approx(expected, abs=1e-4)
