from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy import sparse

from citegraph.appraisal.sorter import fit_ridge, split, stem
from citegraph.appraisal.themes.sorting import ThemeSorter
from citegraph.appraisal.themes.taxonomy import DATA, load_taxonomy, read_examples

HELD_OUT = read_examples(Path(__file__).with_name("held-out-flags.jsonl"))


def texts(examples):
    return [(example.flag, example.detail) for example in examples]


def accuracy(classifier, examples):
    verdicts = classifier.classify(texts(examples))
    return np.mean([v.theme in e.themes for v, e in zip(verdicts, examples, strict=True)])


def test_accuracy_on_flags_kept_apart(classifier):
    assert not set(texts(HELD_OUT)) & set(texts(load_taxonomy().built_in))
    assert accuracy(classifier, HELD_OUT) >= 0.88


def test_most_flags_kept_apart_are_sure(classifier):
    assert np.mean([found.sure for found in classifier.classify(texts(HELD_OUT))]) >= 0.8


def test_accuracy_and_sureness_on_the_criticisms_of_real_reviewers(classifier, shared):
    reviews = read_examples(shared / "data/themes/reviews.jsonl")
    found = classifier.classify(texts(reviews))
    sure = [review for review, verdict in zip(reviews, found, strict=True) if verdict.sure]
    assert accuracy(classifier, reviews) >= 0.7
    assert len(sure) >= len(reviews) / 2
    assert accuracy(classifier, sure) >= 0.85


def test_accuracy_on_the_separately_written_examples_when_they_are_left_out():
    fitted = replace(load_taxonomy(), built_in=read_examples(DATA / "more-flags.jsonl"))
    assert accuracy(ThemeSorter(fitted), read_examples(DATA / "flags.jsonl")) >= 0.93


def test_accuracy_on_real_flags(classifier, shared):
    assert accuracy(classifier, read_examples(shared / "data/themes/real-flags.jsonl")) >= 0.88


def test_every_theme_has_many_examples_and_no_example_has_an_unknown_theme():
    taxonomy = load_taxonomy()
    counts = Counter(theme for example in taxonomy.built_in for theme in example.themes)
    assert set(counts) == {key for key, theme in taxonomy.themes.items() if not theme.is_group}
    assert min(counts.values()) >= 60


def test_confident_answers_are_right_more_often(classifier):
    verdicts = classifier.classify(texts(HELD_OUT))
    right = np.array([v.theme in e.themes for v, e in zip(verdicts, HELD_OUT, strict=True)])
    confidence = np.array([verdict.confidence for verdict in verdicts])
    assert right[confidence >= 0.8].mean() > 0.9 > 0.75 > right[confidence < 0.5].mean()


@pytest.mark.parametrize(
    ("label", "themes"),
    [
        ("Small sample and no error bars", {"small-sample", "no-uncertainty"}),
        ("No baselines or ablations", {"weak-baselines", "confounding"}),
        ("Tiny convenience sample", {"small-sample", "sampling-bias"}),
        ("Error bars are missing", {"no-uncertainty", ""}),
        ("ＮＯ ＩＲＢ APPROVAL", {"ethics", ""}),
    ],
)
def test_a_second_theme_is_given_only_where_a_flag_makes_two_points(classifier, label, themes):
    [verdict] = classifier.classify([(label, "")])
    assert {verdict.theme, verdict.second} == themes


def test_the_deciding_words_are_those_that_bear_on_the_theme(classifier):
    [verdict] = classifier.classify([("Penguin census", "The walrus counts have no error bars.")])
    assert verdict.theme == "no-uncertainty"
    assert {"error", "bars"} <= set(verdict.words)
    assert not {"penguin", "walrus", "the"} & set(verdict.words)


@pytest.mark.parametrize("label", ["", "?!", "the of", "样本量太小", "Zorblax quuxing", "\ud800"])
def test_a_flag_with_no_known_word_is_other_with_no_confidence(classifier, label):
    [verdict] = classifier.classify([(label, "")])
    assert (verdict.theme, verdict.confidence, verdict.words) == ("other", 0, ())


@given(st.lists(st.tuples(st.text(), st.text()) | st.sampled_from(texts(HELD_OUT)), max_size=4))
def test_any_flag_gets_the_same_answer_alone_as_in_company(classifier, flags):
    verdicts = classifier.classify(flags)
    assert verdicts == [classifier.classify([flag])[0] for flag in flags]
    for (label, detail), verdict in zip(flags, verdicts, strict=True):
        assert 0 <= verdict.confidence <= 1
        assert verdict.second not in (verdict.theme, "other")
        assert set(verdict.words) <= {*split(label), *split(detail)}


@pytest.mark.parametrize(
    "forms",
    [
        "generalise generalized generalisation generalizability",
        "artefacts artifact",
        "behaviour behaviors",
        "labelled labeled labels",
        "evaluate evaluation evaluating",
        "no not without lacks missing",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1


def test_ridge_agrees_with_the_closed_form():
    random = np.random.default_rng(0)
    dense = random.random((10, 40)) * (random.random((10, 40)) < 0.15)
    targets, penalties = random.random((10, 3)), random.random(10) + 0.5
    targets[:, 2] = 0
    expected = dense.T @ np.linalg.solve(dense @ dense.T + np.diag(penalties), targets)
    assert fit_ridge(sparse.csr_array(dense), targets, penalties[:, None]) == pytest.approx(
        expected
    )
