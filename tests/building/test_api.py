import io
import json
import pickle

import pytest
from rdflib import URIRef

import citegraph
from tests.corpora import checklist, write_scan

RIVERS = "An invented study of rivers"
ID = "2301.00001"
KELP = "Kelp forests as a planning benchmark"


@pytest.fixture
def result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answers = checklist(code_released=True)
    write_scan(tmp_path, "a", RIVERS, [KELP], red_flags=["No error bars"], checklist=answers)
    write_scan(tmp_path, "b", "Another look at harbour seals", [KELP, RIVERS])
    return citegraph.build("scans", offline=True)


def test_a_build_answers_as_the_commands_do(result, capsys):
    assert (result.counts.works, result.counts.citations, result.problems) == (3, 3, ())
    assert [(row["title"], row["cited_by"]) for row in result.top(2)] == [(KELP, 2), (RIVERS, 1)]
    assert result.top(1, where=citegraph.WorkFilter(scanned=True))[0]["title"] == RIVERS
    assert [row["title"] for row in result.shortlist("queue")] == [KELP]
    assert result.themes()[0]["theme"] == "no-uncertainty"
    assert len(result.show("kelp forests")["cited_by"]) == 2
    assert result.query("SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }").rows == [(3,)]
    assert capsys.readouterr().out == ""


def test_no_limit_gives_every_row(result):
    assert len(result.top(0)) == len(result.top(None)) == 3
    with pytest.raises(citegraph.UsageError, match="n is -1"):
        result.shortlist("queue", -1)


def test_a_loaded_build_gives_both_graphs(result):
    loaded = citegraph.load(result.path)
    assert loaded.to_networkx().in_degree(loaded.find("kelp forests").key) == 2
    cites = URIRef("http://purl.org/spar/cito/cites")
    assert len(list(loaded.to_rdflib().subject_objects(cites))) == 3


def test_failures_are_the_documented_errors(result, tmp_path):
    (tmp_path / "scans" / "a" / "scan.json").write_text('{"paper": {')
    with pytest.raises(citegraph.BuildError) as caught:
        citegraph.build([tmp_path / "scans"], offline=True, strict=True)
    assert [problem.file for problem in caught.value.problems] == ["a/scan.json"]
    with pytest.raises(citegraph.CitegraphError, match="holds no build"):
        citegraph.load("elsewhere")
    with pytest.raises(citegraph.UsageError, match="pagerank"):
        result.top(by="page rank!")
    with pytest.raises(citegraph.UsageError, match="queue"):
        result.shortlist("queueue")


def test_rows_are_a_plain_list_that_also_carries_the_notes(result):
    rows = result.top(1)
    assert json.loads(json.dumps(rows)) == rows == pickle.loads(pickle.dumps(rows))
    assert rows.notes[0] == "1 of 3 works, by distinct citing papers."
    assert result.top(where=citegraph.WorkFilter(since=3000)).columns == rows.columns


def test_programs_can_export_and_diff(result, tmp_path):
    stream = io.BytesIO()
    assert citegraph.export("bibtex", stream, n=1) == 1
    assert b"Kelp" in stream.getvalue()
    assert citegraph.export("csl-json", "queue.json", shortlist="queue") == 1
    assert json.loads((tmp_path / "queue.json").read_text())[0]["title"] == KELP
    write_scan(tmp_path, "c", "A third paper, on walruses", [KELP])
    citegraph.build("scans", offline=True)
    changes = citegraph.diff()
    assert (changes.before.papers, changes.after.papers) == (2, 3)
    assert [row["cause"] for row in changes if row["change"] == "cited-by"] == ["scans"]


def test_a_program_can_review(result, tmp_path):
    write_scan(tmp_path, "c", "A third paper, on walruses", [{"title": KELP, "arxiv_id": ID}])
    other = {"title": "Gradient descent in tidal pools", "arxiv_id": ID}
    write_scan(tmp_path, "d", "A fourth paper, on narwhals", [other])
    built = citegraph.build("scans", offline=True)
    review = built.review()
    [pair] = review.pairs
    assert {pair.first.written.title, pair.second.written.title} == {KELP, other["title"]}
    review.decide(pair, same=False, by="Ana", why="other subjects")
    assert "other subjects" in (tmp_path / "overrides.yaml").read_text()
    assert built.review().pairs == []


def test_init_gives_the_files_that_it_wrote(tmp_path):
    written = citegraph.init(tmp_path / "new", topics=True)
    assert sorted(written) == sorted((tmp_path / "new").iterdir())
    assert written[0].name == "config.yaml"


def test_a_work_stands_wherever_one_is_named(result):
    kelp, rivers = result.find("kelp forests"), result.find(RIVERS)
    assert (kelp.cited_by, rivers.cited_by) == (2, 1)
    assert isinstance(kelp, citegraph.Work)
    assert result.find(kelp) == result.works[kelp.key] == kelp
    assert result.show(kelp) == result.show(KELP)
    assert result.describe(kelp, True) == result.describe(KELP, full=True)
    assert result.trend(kelp) == result.trend(KELP)
    assert [(row["citing"], row["cited"]) for row in result.paths(rivers, kelp)] == [
        (rivers.key, kelp.key)
    ]
    assert len(result.top(where=citegraph.WorkFilter(cites=rivers))) == 1
    assert len(result.query("who-cites", work=kelp)) == 2
    with pytest.raises(citegraph.UsageError, match="Name a work"):
        result.show(result.top()[0])


def test_a_work_that_is_not_found_comes_with_the_closest(result):
    with pytest.raises(citegraph.WorkNotFound) as caught:
        result.find(f"{KELP} for otters")
    assert [(work.title, work.cited_by) for work in caught.value.candidates] == [(KELP, 2)]


def test_arguments_go_in_the_order_that_the_manual_shows(result):
    scanned = citegraph.WorkFilter(scanned=True)
    assert [row["title"] for row in result.top(1, "pagerank", scanned, False)] == [RIVERS]
    assert result.shortlist("queue", 5, scanned) == []
    assert result.themes(scanned, "year", True) == result.themes(by="year", broad=True)
    with pytest.raises(citegraph.UsageError, match="n is 'pagerank'"):
        result.top("pagerank")
    with pytest.raises(citegraph.UsageError, match="takes a filter such as"):
        result.top(where={"topic": "safety"})


def test_the_result_of_a_query_is_rows_too(result):
    counted = result.query("SELECT ?b (COUNT(*) AS ?n) { ?a cito:cites ?b } GROUP BY ?b")
    assert isinstance(counted, citegraph.Rows)
    assert (len(counted), sorted(row["n"] for row in counted)) == (2, [1, 2])
    assert counted == counted.records() == pickle.loads(pickle.dumps(counted))
    assert not result.query("ASK { ?a cito:cites ?a }")


def test_a_network_can_be_filtered_and_can_leave_out_the_themes(result):
    def kinds(graph):
        return sorted(kind for _, kind in graph.nodes(data="kind"))

    scanned = citegraph.WorkFilter(scanned=True)
    assert kinds(result.to_networkx(themes=False)) == ["paper", "paper", "work"]
    assert kinds(result.to_networkx(where=scanned)) == ["paper", "paper", "theme"]
    assert result.to_networkx(where=scanned, themes=False).number_of_edges() == 1
