"""No test runs the benchmarks, so this notices when code that one of them uses has moved."""

import importlib

import pytest

from tests.conftest import ROOT

NAMES = sorted(path.stem for path in (ROOT / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_finds_what_it_imports(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")  # as when one is run by its path
    assert callable(importlib.import_module(f"benchmarks.{name}").main)
