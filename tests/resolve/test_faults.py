"""Whatever a service does, the build goes on, and no failure is taken for "not found"."""

import gzip
import random
import socket
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from citegraph.model.evidence import Evidence, Lookup
from citegraph.resolve import gather_evidence
from citegraph.resolve.network import client, pacing, scheduler
from tests.resolve.helpers import (
    all_at,
    candidates,
    expected_titles,
    key_of,
    settings_for,
    titles_by_id,
    with_id,
    without_id,
)
from tests.resolve.loopback.replies import Response, as_json, feed
from tests.resolve.loopback.stock import invented

PAGE = b"<!DOCTYPE html><html><body>Please sign in</body></html>"
FAULTS = {
    "403": Response(403),
    "406": Response(406),
    "429": Response(429, b"Rate exceeded.", "text/plain"),
    "500": Response(500),
    "502": Response(502, PAGE, "text/html"),
    "503": Response(503),
    "400": Response(400),
    "web page": Response(200, PAGE, "text/html"),
    "404 page": Response(404, PAGE, "text/html"),
    "empty": Response(200),
    "other JSON": as_json({"status": "ok"}),
    "half a body": Response(200, b'{"data": [{"attributes": {"doi": "10.'),
    "cut off": Response(200, b'{"data": [], "meta": {"total": 0}}', delivery="cut"),
    "hang-up": Response(delivery="hang-up"),
    "huge": Response(delivery="endless"),
    "packed and huge": Response(
        200, gzip.compress(b" " * 2**22), headers={"Content-Encoding": "gzip"}
    ),
    "redirect loop": Response(302, headers={"Location": "/doi/again"}),
}
PASSING = [name for name in FAULTS if name != "403"]


@pytest.fixture(autouse=True)
def _small_replies(monkeypatch):
    monkeypatch.setattr(client, "_LARGEST_REPLY", 2**20)


@pytest.fixture
def papers(server):
    made = [invented(n) for n in range(8)]
    server.library.add(*made)
    return made


def fail_first(server, count, response):
    server.fault = lambda request: response if len(server.requests) <= count else None


def ids_in(request):
    return request.query.get("ids") or request.query.get("id_list") or request.path


@pytest.mark.parametrize("name", PASSING)
def test_a_passing_fault_is_tried_again(server, resolve, papers, name):
    fail_first(server, 1, FAULTS[name])
    resolution = resolve(*map(with_id, papers))
    assert titles_by_id(resolution) == expected_titles(papers)
    assert resolution.notes == ()


@pytest.mark.parametrize("name", FAULTS)
def test_a_lasting_fault_is_never_stored_as_not_found(server, resolve, papers, name):
    journal = invented(20, on_arxiv=False)
    server.library.add(journal)
    questions = [*map(with_id, [*papers[:2], journal]), *map(without_id, papers[2:4])]
    server.fault = lambda request: FAULTS[name]
    failed = resolve(*questions)
    assert (failed.evidence, failed.problems) == (Evidence(), ())
    assert "5 of 5 works remain" in failed.notes[-1]
    assert resolve(*questions, offline=True).evidence == Evidence()

    server.fault = lambda request: None
    recovered = resolve(*questions)
    assert titles_by_id(recovered) == expected_titles([*papers[:2], journal])
    assert candidates(recovered, papers[2].title) == [papers[2].arxiv_id]


@pytest.mark.parametrize("status", [403, 406, 429, 503, 500])
def test_the_next_service_is_asked_and_a_later_build_makes_up_for_it(server, resolve, status):
    papers = [invented(n, on_arxiv=False) for n in range(30)]
    server.library.add(*papers)
    server.fault = lambda request: Response(status) if request.service == "arxiv" else None
    resolution = resolve(*map(without_id, papers))
    assert status != 403 or len(server.sent_to("arxiv")) == 1
    assert all(candidates(resolution, paper.title) == [paper.doi] for paper in papers)
    (note,) = resolution.notes
    assert "arXiv" in note
    assert str(status) in note

    server.requests.clear()
    server.fault = lambda request: None
    assert resolve(*map(without_id, papers)).evidence == resolution.evidence
    assert {request.service for request in server.requests} == {"arxiv"}


def test_pauses_grow_after_each_failure(server, resolve, papers):
    fail_first(server, 2, Response(429))
    resolve(with_id(papers[0]), budget_seconds=float("inf"))
    first, second, third = (request.arrived for request in server.sent_to("datacite"))
    assert second - first >= 5 * server.second
    assert third - second >= 10 * server.second


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(server, resolve, papers, as_date, monkeypatch):
    wait = formatdate(time.time() + 130, usegmt=True) if as_date else "100"
    fail_first(server, 1, Response(429, headers={"Retry-After": wait}))
    monkeypatch.setattr(pacing, "LONGEST_OUTAGE", 600)
    resolution = resolve(with_id(papers[0]), budget_seconds=float("inf"))
    assert titles_by_id(resolution) == expected_titles(papers[:1])
    first, second = server.sent_to("datacite")
    assert second.arrived - first.arrived >= 100 * server.second


def test_a_retry_after_of_hours_is_not_slept_through(server, resolve, papers):
    fail_first(server, 1, Response(429, headers={"Retry-After": "40000"}))
    resolution = resolve(*map(with_id, papers), budget_seconds=float("inf"))
    assert titles_by_id(resolution) == expected_titles(papers)
    assert len(server.sent_to("datacite")) == 1
    assert "40,000 seconds" in resolution.notes[0]


@pytest.mark.parametrize("status", [400, 500])
def test_one_bad_id_costs_only_itself(server, resolve, status):
    papers = [invented(n) for n in range(50)]
    server.library.add(*papers)
    bad = papers.pop(0)
    server.fault = lambda request: Response(status) if bad.arxiv_id in ids_in(request) else None
    resolution = resolve(*map(with_id, [bad, *papers]))
    assert titles_by_id(resolution) == expected_titles(papers)
    assert key_of(bad) not in resolution.evidence.by_id
    assert len(server.requests) < 35


def test_a_batch_size_that_is_too_large_is_lowered(server, resolve):
    papers = [invented(n) for n in range(400)]
    server.library.add(*papers)
    server.fault = lambda request: Response(414) if ids_in(request).count(",") >= 30 else None
    assert titles_by_id(resolve(*map(with_id, papers))) == expected_titles(papers)
    assert len(server.requests) <= 22  # 16 batches of 25, and those that were under way


def test_a_batch_that_comes_back_short_denies_nothing(server, resolve, papers):
    def first_five(request):
        kept = {k: ",".join(v.split(",")[:5]) for k, v in request.query.items() if "id" in k}
        return server.usual(replace(request, query=request.query | kept))

    server.fault = lambda r: Response(403) if r.service == "datacite" else first_five(r)
    assert titles_by_id(resolve(*map(with_id, papers))) == expected_titles(papers)


def test_one_odd_search_hit_does_not_spoil_its_batch(server, resolve):
    papers = [replace(invented(n), at_datacite=False) for n in range(4)]
    server.library.add(*papers, replace(papers[0], arxiv_id="not-an-id"))
    resolution = resolve(*map(without_id, papers))
    assert [candidates(resolution, p.title) for p in papers] == [[p.arxiv_id] for p in papers]
    assert len(server.sent_to("arxiv")) == 1


def test_a_spurious_empty_page_is_tried_again(server, resolve):
    paper = replace(invented(1), at_datacite=False)
    server.library.add(paper)
    server.fault = lambda request: feed(1) if len(server.requests) == 2 else None
    assert titles_by_id(resolve(with_id(paper))) == expected_titles([paper])


@pytest.mark.parametrize(
    "response", [as_json({"data": [], "meta": {"total": 0}}), Response(400), Response(500)]
)
def test_titles_go_singly_if_their_batch_form_does_not_work(server, resolve, papers, response):
    server.fault = lambda request: response if " OR " in request.query.get("query", "") else None
    resolution = resolve(*map(without_id, papers))
    assert [candidates(resolution, p.title) for p in papers] == [[p.arxiv_id] for p in papers]
    assert {request.service for request in server.requests} == {"datacite"}
    assert "singly" in resolution.notes[0]


def test_batches_shrink_if_long_ones_silently_find_nothing(server, resolve):
    papers = [invented(n) for n in range(100)]
    server.library.add(*papers)
    nothing = as_json({"data": [], "meta": {"total": 0}})
    server.fault = lambda request: nothing if request.query["query"].count(" OR ") > 11 else None
    resolution = resolve(*map(without_id, papers))
    assert [candidates(resolution, p.title) for p in papers] == [[p.arxiv_id] for p in papers]
    assert len(server.requests) <= 15


@pytest.mark.parametrize("heeded", [1, 5])
def test_a_batch_form_that_heeds_only_its_start_is_noticed(server, resolve, papers, heeded):
    def start_only(request):
        query = " OR ".join(request.query["query"].split(" OR ")[:heeded])
        return server.usual(replace(request, query=request.query | {"query": query}))

    server.fault = start_only
    resolution = resolve(*map(without_id, papers))
    assert [candidates(resolution, p.title) for p in papers] == [[p.arxiv_id] for p in papers]


def test_a_batch_that_rightly_finds_nothing_is_believed_after_one_trial(server, resolve):
    resolution = resolve(*(without_id(invented(n)) for n in range(20)))
    assert list(resolution.evidence.by_title.values()) == [Lookup((), True, "2026-03-01")] * 20
    assert len(server.sent_to("arxiv")) == 2


def test_batches_return_after_an_outage_spoilt_their_trial(server, resolve):
    papers = [invented(n) for n in range(150)]
    server.library.add(*papers)
    server.fault = lambda r: (
        Response(400) if len(server.requests) < 9 and " OR " in r.query["query"] else None
    )
    resolution = resolve(*map(without_id, papers))
    assert all(candidates(resolution, paper.title) for paper in papers)
    assert len(server.requests) < 50


def test_datacite_ids_fall_back_to_a_query(server, resolve, papers):
    nothing = as_json({"data": [], "meta": {"total": 0}})
    server.fault = lambda request: nothing if "ids" in request.query else None
    assert titles_by_id(resolve(*map(with_id, papers))) == expected_titles(papers)
    assert server.requests[-1].query["query"].count("10.48550/") == len(papers)


def test_crossref_is_asked_without_select_once_it_refuses_that(server, resolve):
    papers = [invented(n, on_arxiv=False) for n in range(6)]
    server.library.add(*papers)
    server.fault = lambda request: Response(400) if "select" in request.query else None
    resolution = resolve(*map(with_id, papers), crossref_id_batch=3)
    assert titles_by_id(resolution) == expected_titles(papers)
    assert ["select" in request.query for request in server.requests] == [True, False, False]


def test_a_missing_page_behind_the_resolver_does_not_deny_a_doi(server, resolve):
    paper = replace(invented(1, on_arxiv=False), agency="other")
    server.library.add(paper)
    server.fault = lambda request: Response(404, b"DOI") if request.service == "agency" else None
    assert resolve(with_id(paper)).evidence.by_id == {}


@pytest.mark.parametrize("seed", range(3))
def test_builds_under_random_faults_end_in_the_right_answers(server, resolve, seed):
    papers = [invented(n, on_arxiv=n % 4 > 0) for n in range(36)]
    server.library.add(*papers[:30])
    questions = [(with_id if n % 3 else without_id)(paper) for n, paper in enumerate(papers)]
    chance = random.Random(seed)
    server.fault = lambda request: FAULTS[chance.choice(PASSING)] if chance.random() < 0.4 else None
    sizes = {"datacite_id_batch": 7, "datacite_title_batch": 6, "budget_seconds": float("inf")}
    resolve(*questions, **sizes)
    server.fault = lambda request: None
    last = resolve(*questions, **sizes)
    assert titles_by_id(last) == expected_titles(p for n, p in enumerate(papers[:30]) if n % 3)
    assert all(candidates(last, paper.title) for paper in papers[:30:3])
    assert last.notes == ()


@pytest.mark.parametrize("delivery", ["hang", "drip", "drip-headers"])
def test_a_slow_reply_times_out(server, resolve, papers, delivery):
    slow = Response(delivery=delivery)
    server.fault = lambda request: slow if request.service == "datacite" else None
    resolution = resolve(with_id(papers[0]), timeout_seconds=0.4, budget_seconds=float("inf"))
    assert titles_by_id(resolution) == expected_titles(papers[:1])


@pytest.mark.parametrize("delivery", ["hang", "drip", "drip-headers"])
def test_the_budget_ends_a_reply_that_never_would(server, resolve, papers, delivery):
    server.fault = lambda request: Response(delivery=delivery)
    resolution = resolve(*map(with_id, papers), timeout_seconds=3600, budget_seconds=0.2)
    note = resolution.notes[-1]
    assert note.startswith("8 of 8 works remain")
    assert "--budget inf" in note


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_no_network_is_said_once(monkeypatch, listening):
    monkeypatch.setattr(scheduler, "SILENCE_SECONDS", 0.6)
    questions = [
        with_id(invented(1)),
        with_id(invented(2, on_arxiv=False)),
        without_id(invented(3)),
    ]
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        addresses = all_at(f"http://127.0.0.1:{port.getsockname()[1]}")
        settings = settings_for(addresses, budget_seconds=float("inf"), timeout_seconds=3600)
        resolution = gather_evidence(questions, settings)
    (note,) = resolution.notes
    assert note.startswith("No network")
    assert "3 of 3 works remain" in note
    assert (resolution.evidence, resolution.problems) == (Evidence(), ())


def test_a_slow_first_reply_is_not_taken_for_no_network(server, resolve, papers, monkeypatch):
    monkeypatch.setattr(scheduler, "SILENCE_SECONDS", 1.5)
    server.fault = lambda request: time.sleep(1.7) if request.service == "datacite" else None
    resolution = resolve(*map(with_id, papers))
    assert (titles_by_id(resolution), resolution.notes) == (expected_titles(papers), ())
