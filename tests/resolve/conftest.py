import time
from types import SimpleNamespace

import pytest

import citegraph
from citegraph.resolve import cache, gather, gather_evidence, lock, runner
from citegraph.resolve.network import pacing
from tests.corpora import write_scan
from tests.resolve.helpers import settings_for, write_config
from tests.resolve.loopback.library import Library
from tests.resolve.loopback.server import Registries
from tests.resolve.loopback.stock import WELL_KNOWN

SECOND = 0.002


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.delenv("SEMANTIC_SCHOLAR_API_KEY", raising=False)


@pytest.fixture
def server(monkeypatch, days_later):
    monkeypatch.setattr(pacing, "SECOND", SECOND)
    monkeypatch.setattr(pacing, "LONGEST_OUTAGE", 40)  # or each lasting fault would take a second
    with Registries(Library(WELL_KNOWN), SECOND) as registries:
        yield registries


@pytest.fixture
def resolve(server):
    """Gather evidence from the loopback registries. Keywords are settings of any level."""

    def run(*questions, refresh=False, **settings):
        server.forget_pace()
        settings = settings_for(server.addresses, **settings)
        return gather_evidence(questions, settings, refresh=refresh)

    return run


@pytest.fixture
def project(server, tmp_path, monkeypatch):
    """A working folder whose builds ask the loopback registries."""

    def configure(**settings):
        write_config(tmp_path, server.addresses, **settings)

    def scan(name, *papers):
        own, *cited = (
            {"title": p.title, "authors": p.authors, "arxiv_id": p.arxiv_id, "doi": p.doi}
            for p in papers
        )
        write_scan(tmp_path, name, "", cited, paper=own)

    def build(paths="scans", **options):
        server.forget_pace()
        return citegraph.build(paths, **options)

    monkeypatch.chdir(tmp_path)
    configure()
    return SimpleNamespace(configure=configure, scan=scan, build=build)


@pytest.fixture
def days_later(monkeypatch):
    """Move the calendar. It starts at noon on 2026-03-01, so no test runs across midnight."""
    start = time.time() - 1_772_366_400

    def move(days):
        clock = SimpleNamespace(
            time=lambda: time.time() - start + days * 86400, monotonic=time.monotonic
        )
        for module in (cache, gather, lock, runner):
            monkeypatch.setattr(module, "time", clock)

    move(0)
    return move
