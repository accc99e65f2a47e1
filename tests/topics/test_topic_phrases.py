"""The phrase index, against a plain search."""

from fnmatch import fnmatchcase

from hypothesis import given
from hypothesis import strategies as st

from citegraph.appraisal.topics.matcher import PhraseIndex
from citegraph.appraisal.topics.words import quote, split_words

WORDS = st.text("ab", min_size=2, max_size=3)
PATTERNS = st.builds(str.format, st.sampled_from(["{}", "{}*", "*{}", "*{}*"]), WORDS)
PHRASES = st.lists(PATTERNS, min_size=1, max_size=3).map(tuple)


@given(st.lists(PHRASES, max_size=8, unique=True), st.lists(WORDS, max_size=12))
def test_the_index_finds_what_trying_every_position_finds(phrases, words):
    expected = {}
    for phrase in phrases:
        for start in range(len(words) - len(phrase) + 1):
            if all(map(fnmatchcase, words[start:], phrase)):
                span = sum(2**at for at in range(start, start + len(phrase)))
                expected.setdefault(" ".join(phrase), []).append(span)
    assert PhraseIndex((phrase, " ".join(phrase)) for phrase in phrases).find(words) == expected


@given(st.text(st.characters(codec="ascii")) | st.text("aC+# 1"))
def test_the_fast_path_for_ascii_splits_like_the_general_one(text):
    assert [*split_words(text), "e"] == split_words(text + " é")


def test_a_quotation_marks_its_gaps():
    assert quote(["a", "b", "c", "d", "e", "f"], 0b100110) == "b c … f"
