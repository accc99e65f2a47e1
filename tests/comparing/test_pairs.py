"""Pairs of themes, against statsmodels and scipy, and by seeded simulation."""

import itertools
import math
import random

import numpy as np
import pytest
from scipy import stats
from statsmodels.discrete.conditional_models import ConditionalLogit

from citegraph.answers.findings.cooccurrence import chance_odds, meetings, theme_weights
from citegraph.answers.findings.pairs import theme_pairs
from tests.comparing.conftest import corpus_from

THEMES = "abcdef"


def talkative(seed, size, themes=THEMES):
    """Themes differ in how common they are, and papers in how many they get."""
    rng = random.Random(seed)
    levels = [rng.gauss(0, 1.5) for _ in range(size)]
    return [
        [t for n, t in enumerate(themes) if rng.random() < 1 / (1 + math.exp(n / 3 - level))]
        for level in levels
    ]


def found_among(papers, years=None):
    years = years or [2024] * len(papers)
    described = {f"p{n}": {"themes": own, "year": years[n]} for n, own in enumerate(papers)}
    return {pair[:2] for pair in theme_pairs(corpus_from(described)) if pair.beyond_chance}


def test_weights_agree_with_a_conditional_logit():
    papers = [own for own in talkative(1, 60) if 0 < len(own) < 6]
    has = [int(theme in own) for own in papers for theme in THEMES]
    design = np.tile(np.eye(6)[:, 1:], (len(papers), 1))
    fit = ConditionalLogit(np.array(has), design, groups=np.repeat(range(len(papers)), 6)).fit(
        disp=0
    )
    first, *others = theme_weights(papers).values()
    assert np.log(np.array(others) / first) == pytest.approx(fit.params, abs=0.01)


def test_odds_agree_with_listing_every_set_of_themes():
    papers = talkative(2, 200)
    weights, cells = theme_weights(papers), np.zeros((2, 2))
    for own in itertools.combinations(THEMES, 3):
        cells[int("a" in own), int("d" in own)] += math.prod(map(weights.get, own))
    odds = chance_odds(papers, [("a", "d")])["a", "d"][3]
    assert odds == pytest.approx(cells[0, 0] * cells[1, 1] / (cells[0, 1] * cells[1, 0]))


def test_one_stratum_agrees_with_the_noncentral_hypergeometric_distribution():
    papers = [own for own in talkative(3, 400) if len(own) == 3]
    first, second = (sum(theme in own for own in papers) for theme in "ab")
    odds = chance_odds(papers, [("a", "b")])["a", "b"][3]
    theirs = stats.nchypergeom_fisher(len(papers), first, second, odds)
    both, expected, p = meetings([(0, own) for own in papers])["a", "b"]
    assert (expected, p) == pytest.approx((theirs.mean(), theirs.sf(both - 1)))


def test_talkative_scans_make_no_pairs():
    assert sum(bool(found_among(talkative(seed, 300))) for seed in range(40)) <= 4


def test_a_planted_pair_is_found_among_talkative_scans():
    rng = random.Random(4)
    papers = talkative(4, 600, "abcdefghij")
    planted = [
        [*own, "z"] if rng.random() < (0.5 if "c" in own else 0.1) else own for own in papers
    ]
    assert found_among(planted) == {("c", "z")}


def test_a_strong_pair_makes_no_pairs_of_the_other_themes():
    rng = random.Random(6)
    papers = [["a", "b"]] * 300 + [rng.sample("abcdefgh", 2) for _ in range(500)]
    assert found_among(papers) == {("a", "b")}


def test_themes_of_one_year_make_no_pair():
    rng = random.Random(5)
    papers = [rng.sample("abcdefgh" if n % 2 else "ijklmnop", 3) for n in range(300)]
    assert found_among(papers)
    assert not found_among(papers, [2024 + n % 2 for n in range(300)])
