"""Possessive groups, which early releases of Python 3.11 get wrong."""

import re

import pytest

from citegraph.text.patterns import run_of


@pytest.mark.parametrize("turn", ["ab+", "ab?b", "a(?!c)."])
def test_a_failed_turn_consumes_nothing(turn):
    assert re.match(run_of(turn), "ababac")[0] == "abab"


def test_a_run_gives_nothing_back():
    assert re.match(run_of("ab") + "ab", "abab") is None
