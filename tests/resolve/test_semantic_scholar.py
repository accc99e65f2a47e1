import json
from dataclasses import replace

import pytest
from msgspec import structs

import citegraph
from citegraph.files import cache_folder
from citegraph.model.credits import SEMANTIC_SCHOLAR_CREDIT
from citegraph.resolve.services import semantic_scholar
from citegraph.store import caches
from tests.corpora import read_table
from tests.resolve.helpers import key_of, with_id
from tests.resolve.loopback import replies
from tests.resolve.loopback.library import Paper
from tests.resolve.loopback.replies import Response, as_json
from tests.resolve.loopback.stock import invented

FAMOUS = replace(invented(1), citations=5000)
UNCITED = replace(invented(2, on_arxiv=False), citations=0)
UNKNOWN, UNLISTED = invented(3), replace(invented(4), citations=70)
OWN = replace(invented(5), citations=3, references=(FAMOUS, UNCITED, UNLISTED))
KEY = "made-up-key-for-this-test"


@pytest.fixture
def scanned(server, project):
    server.library.add(OWN, FAMOUS, UNCITED, UNKNOWN, UNLISTED)
    project.scan("one", OWN, FAMOUS, UNCITED, UNKNOWN)
    project.configure(semantic_scholar=True)


def origins(built):
    return {
        link["work"]["key"]: ";".join(link["origins"]) for link in built.show(OWN.arxiv_id)["cites"]
    }


def test_it_is_asked_on_request_only(server, project, scanned):
    project.configure()
    built = project.build(bibliographies=True)
    assert server.sent_to("semantic_scholar") == []
    assert built.summary().credits == ()
    assert "resolve.semantic_scholar" in str(built.top(by="cited_everywhere").notes)


def test_the_worldwide_count_is_a_dated_and_credited_measure(server, project, scanned):
    built = project.build()
    rows = {row["work"]: row for row in read_table(built.path / "works.csv")}
    cells = [
        (rows[key_of(paper)]["cited_everywhere"], rows[key_of(paper)]["cited_everywhere_on"])
        for paper in (FAMOUS, UNCITED, UNKNOWN)
    ]
    assert cells == [("5000", "2026-03-01"), ("0", "2026-03-01"), ("", "")]
    top = built.top(by="cited_everywhere")
    assert [(row["cited_everywhere"], row["cited_by"]) for row in top] == [
        (5000, 1),
        (3, 0),
        (0, 1),
        (None, 1),
    ]
    assert "Worldwide citations were counted on 2026-03-01." in top.notes
    assert SEMANTIC_SCHOLAR_CREDIT in top.notes
    assert SEMANTIC_SCHOLAR_CREDIT in str(built.describe(FAMOUS.arxiv_id))
    for name in ("graph.ttl", "report.json"):
        assert SEMANTIC_SCHOLAR_CREDIT in (built.path / name).read_text("utf-8")
    assert not any("references" in r.target for r in server.sent_to("semantic_scholar"))


def test_reference_lists_add_citations_and_are_cached_and_locked(server, project, scanned):
    built = project.build(bibliographies=True, lock="a.lock")
    assert origins(built) == {
        key_of(FAMOUS): "scan;semantic-scholar",
        key_of(UNCITED): "scan;semantic-scholar",
        key_of(UNKNOWN): "scan",
        key_of(UNLISTED): "semantic-scholar",
    }
    assert built.works[key_of(UNLISTED)].cited_everywhere == 70
    assert sum("references" in r.target for r in server.sent_to("semantic_scholar")) == 1
    expected = origins(built), dict(built.works)
    server.requests.clear()
    cached = project.build(bibliographies=True)
    caches.clear(["lookups"])
    frozen = project.build(bibliographies=True, lock="a.lock", frozen=True)
    assert [(origins(each), dict(each.works)) for each in (cached, frozen)] == [expected] * 2
    assert server.requests == []


@pytest.mark.parametrize(
    ("paper", "fault"),
    [
        (replace(OWN, shown=0), "withholds the list"),
        (replace(OWN, shown=2), "gave 2 of its 3 entries"),
        (replace(OWN, references=()), "does not hold the list"),
        (replace(OWN, citations=None), "does not hold the paper"),
    ],
)
def test_a_withheld_or_cut_list_is_unknown(server, project, scanned, paper, fault):
    server.library.add(paper)
    built = project.build(bibliographies=True, strict=True)
    (bibliography,) = built.show(OWN.arxiv_id)["bibliographies"]
    assert bibliography["fault"] == f"Semantic Scholar {fault}"
    assert len(origins(built)) == 3


@pytest.mark.parametrize("limit", ["cap", "504"])
def test_a_batch_that_is_too_much_is_halved(server, resolve, monkeypatch, limit):
    papers = [replace(invented(n), citations=1, references=OWN.references) for n in range(8)]
    server.library.add(*papers)
    if limit == "cap":
        monkeypatch.setattr(replies, "MOST_REFERENCES", 10)
        monkeypatch.setattr(semantic_scholar, "_NEAR_THE_CAP", 9)
    else:
        server.fault = lambda r: Response(504) if r.body.count(b"ARXIV") > 3 else None
    questions = [structs.replace(with_id(paper), scanned=True) for paper in papers]
    lists = resolve(*questions, semantic_scholar=True, bibliographies=True).evidence.reference_lists
    assert [(len(each.entries), each.fault) for each in lists.values()] == [(3, "")] * 8


@pytest.mark.parametrize(
    "fault", [Response(403), Response(429), as_json([]), as_json([{"error": "no"}] * 4)]
)
def test_a_failure_costs_only_the_counts_and_is_not_kept(server, project, scanned, fault):
    server.fault = lambda request: fault if request.service == "semantic_scholar" else None
    assert {work.status for work in project.build().works.values()} == {"verified"}
    server.fault = lambda request: None
    assert project.build().works[key_of(FAMOUS)].cited_everywhere == 5000


def test_the_key_goes_to_semantic_scholar_and_nowhere_else(
    server, project, scanned, monkeypatch, tmp_path
):
    monkeypatch.setenv(semantic_scholar.KEY_VARIABLE, f" {KEY}\n")
    elsewhere = Response(307, headers={"Location": "/doi/elsewhere"})
    server.fault = lambda r: elsewhere if server.sent_to("semantic_scholar") == [r] else None
    built = project.build(lock="a.lock", bibliographies=True)
    assert {r.service for r in server.requests if KEY in str(r.headers)} == {"semantic_scholar"}
    assert {r.headers["x-api-key"] for r in server.sent_to("semantic_scholar")} == {KEY}
    files = [path for root in (tmp_path, cache_folder()) for path in root.rglob("*.*")]
    assert [path for path in files if path.is_file() and KEY.encode() in path.read_bytes()] == []
    assert KEY not in str(built.notes)

    monkeypatch.setenv(semantic_scholar.KEY_VARIABLE, f"{KEY}\nsecond line")
    with pytest.raises(citegraph.UsageError, match="SEMANTIC_SCHOLAR_API_KEY") as refusal:
        project.build(refresh=True)
    assert KEY not in str(refusal.value)


def test_doctor_tries_it_when_it_is_set(project, scanned):
    results = [row["result"] for row in citegraph.doctor() if row["service"] == "Semantic Scholar"]
    assert results == ["ok"] * 3


def test_a_scrap_makes_no_work_but_may_name_a_known_one(server, project, scanned):
    book = Paper("A Field Guide to Counting Otters in Cold Rivers")
    footnote = Paper("Our code and all the prompts are available on request", is_scrap=True)
    listed = (footnote, book, Paper(UNKNOWN.title, is_scrap=True))
    second = replace(invented(6), citations=1, references=listed)
    server.library.add(replace(OWN, references=listed), second)
    project.scan("two", second, FAMOUS)
    for options in ({}, {"frozen": True}):
        built = project.build(bibliographies=True, lock="a.lock", **options)
        cited_by = {row["title"]: row["cited_by"] for row in read_table(built.path / "works.csv")}
        assert footnote.title not in cited_by
        assert (cited_by[book.title], cited_by[UNKNOWN.title]) == ("2", "2")


@pytest.mark.parametrize(
    ("title", "count"), [(OWN.title.upper() + ".", 3), (FAMOUS.title, None), (None, None)]
)
def test_a_count_or_list_under_another_title_is_not_taken(server, project, scanned, title, count):
    def retitled(request):
        if request.service == "semantic_scholar":
            body = server.usual(request).body
            return Response(
                200, body.replace(f'"{OWN.title}"'.encode(), json.dumps(title).encode())
            )
        return None

    server.fault = retitled
    built = project.build(bibliographies=True)
    assert built.works[key_of(OWN)].cited_everywhere == count
    assert (key_of(UNLISTED) in built.works) == bool(count)


@pytest.mark.parametrize(("key", "cause"), [(KEY, "is likely wrong"), ("", "likely wants a key")])
def test_a_403_names_the_key(server, project, scanned, monkeypatch, key, cause):
    monkeypatch.setenv(semantic_scholar.KEY_VARIABLE, key)
    server.fault = lambda r: Response(403) if r.service == "semantic_scholar" else None
    note = project.build().notes[0]
    assert cause in note
    assert "SEMANTIC_SCHOLAR_API_KEY" in note


def test_the_lock_and_the_methods_carry_the_credit(project, scanned, tmp_path):
    project.build(lock="a.lock")
    header = json.loads((tmp_path / "a.lock").read_text("utf-8").splitlines()[0])
    assert header["credits"] == [SEMANTIC_SCHOLAR_CREDIT]
    project.build(lock="a.lock", frozen=True).report(tmp_path / "report")
    assert SEMANTIC_SCHOLAR_CREDIT in (tmp_path / "report/methods.md").read_text("utf-8")
