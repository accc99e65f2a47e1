import pytest

from citegraph.resolve import gather_evidence
from citegraph.resolve.network import pacing
from tests.resolve.helpers import settings_for
from tests.resolve.loopback.library import Library
from tests.resolve.loopback.server import Registries
from tests.resolve.loopback.stock import WELL_KNOWN

SECOND = 0.002


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(pacing, "SECOND", SECOND)
    with Registries(Library(WELL_KNOWN), SECOND) as registries:
        yield registries


@pytest.fixture
def resolve(server):
    """Gather evidence from the loopback registries. Keywords are settings of any level."""

    def run(*questions, **settings):
        server.forget_pace()
        return gather_evidence(questions, settings_for(server.addresses, **settings))

    return run
