import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from msgspec.structs import replace

from citegraph import load
from citegraph.answers.sparql.engine import Engine
from citegraph.answers.sparql.messages import QueryLimitError, Request, as_table
from citegraph.answers.sparql.named import named_queries, query_from_bytes
from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder
from citegraph.settings.schema import RdfSettings
from tests.rdf.sample import BETA, GAMMA, WHY, A, B, C, X, Y, sample_corpus
from tests.rdf.support import ROOT, RUNAWAY, publish, start, wait_for

TITLES = "CONSTRUCT WHERE { ?work dcterms:title ?title }"
COUNT = Request("SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }")


def test_the_list_has_one_query_a_line_with_its_name_first(command):
    lines = command("query", "--list").stdout.splitlines()
    assert [line.split()[0] for line in lines] == list(named_queries())


def test_json_is_the_w3c_format(command):
    done = command("query", "who-cites", "-p", "work=ex", "--format", "json")
    result = rdflib.query.Result.parse(io.StringIO(done.stdout), format="json")
    assert [str(row.citer) for row in result] == [A, B, C]


def test_csv_runs_no_formula(command):
    rows = list(csv.reader(command("query", "unresolved", "--format", "csv").stdout.splitlines()))
    assert [row[:2] for row in rows] == [["work", "title"], [Y, WHY], [C, f"'{GAMMA}"]]


def test_a_table_shortens_iris_and_says_when_it_is_cut(command):
    done = command("query", "-", "-n", 1, input="SELECT ?t { ?t a cg:Topic } ORDER BY ?t")
    assert done.stdout.split()[2:] == ["topic:code"]
    assert "first 1 of 3 rows" in done.stderr


def test_ask_from_a_file(command, tmp_path):
    (tmp_path / "my query.rq").write_text(f'ASK {{ ?w dcterms:title "{WHY}" }}', encoding="utf-16")
    assert command("query", "my query.rq").stdout == "true\n"


@pytest.mark.parametrize(("option", "syntax"), [("table", "turtle"), ("json", "json-ld")])
def test_a_graph_is_printed_as_rdf(command, graph, option, syntax):
    printed = rdflib.Graph().parse(
        data=command("query", TITLES, "--format", option).stdout, format=syntax
    )
    assert set(printed) == set(graph.triples((None, rdflib.DCTERMS.title, None)))


def test_an_unknown_term_is_noted_beside_the_empty_result(command):
    done = command("query", "SELECT * { ?w cg:hasThemes ?t }", "--format", "json")
    assert json.loads(done.stdout)["results"]["bindings"] == []
    assert "Did you mean `cg:hasTheme`?" in done.stderr


def test_show_prints_a_query_for_another_engine(command):
    shown = command("query", "most-cited-in-topic", "-p", "topic=Code", "--show").stdout
    assert 'VALUES ?topic { "code" }' in shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_in_any_usual_way(encoding):
    assert query_from_bytes("```sparql\r\nASK { 'é' }\r\n```\r\n".encode(encoding)) == "ASK { 'é' }"


def test_service_needs_the_flag(command, other_server):
    query = f"SELECT ?far {{ SERVICE <{other_server.url}> {{ ?far ?p ?o }} }}"
    with pytest.raises(UsageError, match="SERVICE is refused"):
        command("query", query)
    assert not other_server.calls
    assert "away" in command("query", query, "--allow-service").stdout


def test_the_api_gives_plain_values(out):
    result = load(out).query("co-citation", work=X, least=2)
    assert result.records() == [
        {"work": X, "title": "Ex", "other": B, "other_title": BETA, "together": 2}
    ]
    assert not load(out).query("ASK { ?w cg:year 1066 }")
    described = load(out).query("DESCRIBE work:title:c0ffee").rows
    assert (f"urn:citegraph:data:work/{C}", "urn:citegraph:year", 2024) in described


def test_a_script_with_no_main_guard_can_query_under_spawn(out, tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing, pathlib, sys\n"
        f"sys.path.insert(0, {str(ROOT)!r})\n"
        "from citegraph import load\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print(load(pathlib.Path(sys.argv[1])).query('counts').rows, 'rdflib' in sys.modules)\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py", out], capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"[(5, 3, 8, 5, 6, 9)] False", b"")


def test_a_rebuild_or_an_edit_is_noticed(tmp_path):
    corpus = sample_corpus()
    out = publish(corpus, tmp_path / "out")
    with Engine(out, RdfSettings()) as engine:
        assert as_table(engine.run(COUNT)).rows == [(6,)]
        publish(replace(corpus, citations=corpus.citations[:2]), out)
        assert as_table(engine.run(COUNT)).rows == [(2,)]
        with (out / "graph.ttl").open("a") as file:
            file.write("<urn:a> cito:cites <urn:b> .\n")
        assert as_table(engine.run(COUNT)).rows == [(3,)]


def test_a_query_writes_nothing_to_the_build(out):
    before = {path: path.stat().st_mtime_ns for path in (out, *out.rglob("*"))}
    assert load(out).query("counts")
    assert {path: path.stat().st_mtime_ns for path in (out, *out.rglob("*"))} == before


def test_an_index_with_damage_deep_inside_is_built_again(out):
    everything = "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"
    rows = load(out).query(everything).rows
    for file in cache_folder().rglob("*.sst"):
        with file.open("r+b") as opened:
            opened.write(b"\xff" * 64)
    assert load(out).query(everything).rows == rows


def test_an_index_removed_while_in_use_does_no_harm(out):
    with Engine(out, RdfSettings()) as engine:
        engine.run(Request("ASK {}"))
        shutil.rmtree(cache_folder())
        assert as_table(engine.run(COUNT)).rows == [(6,)]


def test_two_first_queries_at_once_share_one_index(out):
    both = [start("query", "counts", "--format", "csv", "--out", out) for _ in range(2)]
    for process in both:
        assert process.communicate()[0].splitlines()[1:] == ["5,3,8,5,6,9"]
    assert len([path for path in (cache_folder() / "sparql").iterdir() if path.is_dir()]) == 1


def test_a_timeout_stops_a_query_and_the_next_one_runs(out):
    with Engine(out, RdfSettings(query_seconds=0.5)) as engine:
        with pytest.raises(QueryLimitError, match=r"after 0\.5 seconds"):
            engine.run(Request(RUNAWAY))
        assert as_table(engine.run(COUNT)).rows == [(6,)]


def test_a_query_that_fills_memory_is_stopped(out):
    query = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c ?f ?i"
    engine = Engine(out, RdfSettings(query_memory_mb=20))
    with engine, pytest.raises(QueryLimitError, match="20 MB of memory"):
        engine.run(Request(query))


def test_a_query_that_crashes_the_engine_gets_a_message(out):
    with pytest.raises(CitegraphError, match="nested too deeply"):
        load(out).query("ASK " + "{" * 30_000 + "}" * 30_000)


def _status(pid):
    """The fields of /proc/PID/stat after the name, or None if the process has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else fields


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_worker_ends_with_its_parent(out, number, code):
    with start("query", RUNAWAY, "--out", out) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        [worker] = wait_for(lambda: children.read_text().split())
        wait_for(lambda: any(cache_folder().glob("sparql/v*")))
        ticks = int(_status(worker)[11])
        wait_for(lambda: int(_status(worker)[11]) > ticks + 0.2 * os.sysconf("SC_CLK_TCK"))
        parent.send_signal(number)
        assert (parent.communicate(), parent.returncode) == (("", ""), code)
    assert wait_for(lambda: _status(worker) is None)


def test_a_query_that_nobody_waits_for_is_stopped(out):
    with Engine(out, RdfSettings(query_seconds=0)) as engine, pytest.raises(QueryLimitError):
        engine.run(Request(RUNAWAY), abandoned=lambda: True)
