"""A slow service costs only its own answers, and one that comes back is asked again."""

import math
import random
import threading
from dataclasses import replace

import pytest

from citegraph.resolve import Lookups, gather_evidence
from citegraph.resolve.network import pacing, scheduler
from citegraph.store import caches
from citegraph.text.titles import title_key
from tests.resolve.helpers import candidates, is_absent, settings_for, with_id, without_id
from tests.resolve.loopback.replies import Response
from tests.resolve.loopback.stock import invented

SMALL_BATCHES = {"datacite_id_batch": 4, "datacite_title_batch": 4, "arxiv_title_batch": 4}
REAL_OUTAGE = pacing.LONGEST_OUTAGE


@pytest.fixture
def questions(server):
    """Every way to be found or not. Some works are both on arXiv and at Crossref."""
    papers = [invented(n, on_arxiv=n % 3 > 0) for n in range(24)]
    papers[5] = replace(papers[5], at_datacite=False)
    papers[6] = replace(papers[6], agency="other")
    twins = [replace(paper, arxiv_id="", doi=f"10.5555/twin.{paper.arxiv_id}") for paper in papers]
    server.library.add(*papers[:18], twins[1], twins[5])
    return [(without_id if n % 2 else with_id)(paper) for n, paper in enumerate(papers)]


@pytest.fixture
def clean(server, resolve, questions, monkeypatch):
    monkeypatch.setattr(pacing, "LONGEST_OUTAGE", REAL_OUTAGE)
    evidence = resolve(*questions, budget_seconds=math.inf).evidence
    caches.clear(["lookups"])
    server.requests.clear()
    server.forget_pace()
    return evidence


@pytest.mark.parametrize("slow", ["datacite", "arxiv", "crossref", "doi"])
def test_the_others_go_on_and_a_late_answer_still_decides(
    server, questions, clean, monkeypatch, slow
):
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 0.2)
    others_done, waits = threading.Event(), []

    def hang_until_the_others_are_done(request):
        if request.service == slow:
            waits.append(others_done.wait(20))

    def watch(label, done, total):
        if done == total and label.startswith("Looking up works"):
            others_done.set()

    server.fault = hang_until_the_others_are_done
    settings = settings_for(server.addresses, budget_seconds=math.inf)
    resolution = gather_evidence(questions, settings, watch)
    assert set(waits) == {True}
    assert (resolution.evidence, resolution.notes) == (clean, ())


def test_a_build_with_a_budget_does_not_stay_for_a_service_it_can_do_without(
    server, resolve, monkeypatch
):
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 0.2)
    papers = [invented(n, on_arxiv=False) for n in range(10)]
    server.library.add(*papers)
    server.fault = lambda request: Response(delivery="hang") if request.service == "arxiv" else None
    resolution = resolve(*map(without_id, papers), timeout_seconds=3600)
    assert all(candidates(resolution, paper.title) == [paper.doi] for paper in papers)
    assert resolution.notes == ("Went on without arXiv: no reply in time.",)


@pytest.mark.parametrize("seed", range(3))
def test_sporadic_faults_change_nothing(server, resolve, questions, clean, seed):
    chance = random.Random(seed)
    faults = [Response(500), Response(502), Response(503), Response(delivery="hang-up")]
    server.fault = lambda request: chance.choice(faults) if chance.random() < 0.1 else None
    assert resolve(*questions, budget_seconds=math.inf, **SMALL_BATCHES).evidence == clean


@pytest.mark.parametrize(
    ("service", "status"), [("datacite", 500), ("arxiv", 429), ("crossref", 502), ("doi", 503)]
)
def test_an_outage_of_five_minutes_changes_nothing(
    server, resolve, questions, clean, service, status
):
    def is_out(request):
        start = server.sent_to(service)[0].arrived
        return request.arrived < start + 300 * server.second

    server.fault = lambda r: Response(status) if r.service == service and is_out(r) else None
    assert resolve(*questions, budget_seconds=math.inf, **SMALL_BATCHES).evidence == clean
    assert sum(map(is_out, server.sent_to(service))) <= 12  # the pauses grow


def test_a_work_that_could_not_be_asked_about_is_not_called_absent(server, resolve):
    question = without_id(invented(1))
    key = title_key(invented(1).title)
    server.fault = lambda request: Response(503) if request.service == "arxiv" else None
    assert key not in resolve(question).evidence.by_title
    server.fault = lambda request: None
    assert is_absent(resolve(question).evidence.by_title[key])


@pytest.mark.parametrize("fault", [Response(403), Response(429, headers={"Retry-After": "80000"})])
def test_a_refusal_holds_for_a_later_round_of_the_build(server, fault):
    papers = [invented(1), invented(2)]
    server.library.add(*papers)
    server.fault = lambda request: fault if request.service == "datacite" else None
    lookups = Lookups(settings_for(server.addresses))
    for paper in papers:
        assert lookups.ask([with_id(paper)]).by_id[f"arxiv:{paper.arxiv_id}"].complete
    assert (len(server.sent_to("datacite")), server.breaches) == (1, [])
