import json
import socket
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import rdflib
import requests
from msgspec.structs import replace
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

from citegraph.errors import CitegraphError
from citegraph.server.access import Hosts
from tests.rdf.sample import BETA, GAMMA, WHY, sample_corpus
from tests.rdf.support import RUNAWAY, publish, serving

COUNT = "SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }"
TITLES = "CONSTRUCT WHERE { ?work dcterms:title ?title }"


@pytest.fixture(scope="module")
def url(out, tmp_path_factory):
    config = tmp_path_factory.mktemp("serve") / "config.yaml"
    config.write_text("rdf:\n  result_mb: 0.5\n")
    with serving(out, "--config", config, "--allow-host", "review.test") as address:
        yield address


def ask(url, query, timeout=60, **headers):
    return requests.get(f"{url}/sparql", {"query": query}, headers=headers, timeout=timeout)


def count(url):
    return int(ask(url, COUNT).json()["results"]["bindings"][0]["n"]["value"])


def test_the_explorer_is_at_the_root_on_loopback(url, out):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert requests.get(url).content == (out / "graph.html").read_bytes()


@pytest.mark.parametrize(
    "path", ["/graph.ttl", "/model.sqlite", "/%2e%2e/config.yaml", "/static/x", "/queries/..%2fx"]
)
def test_no_other_file_is_served(url, path):
    assert requests.get(url + path).status_code == 404


def test_a_query_name_is_never_a_file(url):
    assert requests.get(f"{url}/queries/pyproject.toml").status_code == 404


@pytest.mark.parametrize(
    ("method", "style"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)]
)
def test_sparqlwrapper(url, method, style):
    client = SPARQLWrapper(f"{url}/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setRequestMethod(style)
    client.setQuery(f'SELECT ?t {{ ?w dcterms:title ?t FILTER (?t = "{WHY}") }}')
    assert [row["t"]["value"] for row in client.queryAndConvert()["results"]["bindings"]] == [WHY]
    client.setReturnFormat(XML)
    client.setQuery(TITLES)
    assert len(client.queryAndConvert()) == 5
    client.setQuery("SELECT nonsense")
    with pytest.raises(QueryBadFormed, match="column 8"):
        client.query()


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store(url, graph, method):
    store = SPARQLStore(f"{url}/sparql", method=method)
    remote = rdflib.Graph(store, identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
    titles = (None, rdflib.DCTERMS.title, None)
    assert set(remote.triples(titles)) == set(graph.triples(titles))
    assert len(remote) == len(graph)
    assert remote.query("ASK { ?w cg:weak true }").askAnswer


@pytest.mark.parametrize(
    ("accept", "media_type", "syntax"),
    [
        ("*/*", "application/sparql-results+json", "json"),
        ("application/json", "application/json", "json"),
        ("text/csv;q=0.5, application/sparql-results+xml", "application/sparql-results+xml", "xml"),
        ("text/csv; charset=utf-8", "text/csv", "csv"),
        ("text/tab-separated-values", "text/tab-separated-values", "tsv"),
    ],
)
def test_solutions_are_negotiated(url, accept, media_type, syntax):
    response = ask(url, "SELECT ?t { ?w cg:weak true ; dcterms:title ?t }", Accept=accept)
    assert response.headers["Content-Type"].partition(";")[0] == media_type
    result = rdflib.query.Result.parse(BytesIO(response.content), format=syntax)
    assert [str(row.t) for row in result] == [BETA]


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"],
)
def test_graphs_are_negotiated(url, graph, media_type):
    response = ask(url, "CONSTRUCT WHERE { ?s ?p ?o }", Accept=media_type)
    served = rdflib.Graph().parse(data=response.content, format=media_type)
    assert {(s, p, o.toPython()) for s, p, o in served} == {
        (s, p, o.toPython()) for s, p, o in graph
    }


def test_csv_runs_no_formula(url):
    response = ask(url, "SELECT ?t { work:title:c0ffee dcterms:title ?t }", Accept="text/csv")
    assert response.text == f"t\r\n'{GAMMA}\r\n"


def _typed(media_type):
    return {"Content-Type": media_type}


@pytest.mark.parametrize(
    ("method", "options", "status"),
    [
        ("GET", {}, 400),
        ("GET", {"params": {"query": [COUNT, COUNT]}}, 400),
        ("GET", {"params": {"query": "SELECT (cg:f(1) AS ?x) {}"}}, 400),
        ("GET", {"params": {"query": COUNT, "default-graph-uri": "no iri"}}, 400),
        ("POST", {"data": b"\xff", "headers": _typed("application/sparql-query")}, 400),
        ("GET", {"params": {"query": "DROP ALL"}}, 403),
        ("POST", {"data": {"update": "DROP ALL"}}, 403),
        ("POST", {"data": "DROP ALL", "headers": _typed("application/sparql-update")}, 403),
        ("PUT", {}, 405),
        ("GET", {"params": {"query": COUNT}, "headers": {"Accept": "image/png"}}, 406),
        ("GET", {"params": {"query": TITLES}, "headers": {"Accept": "text/csv"}}, 406),
        ("POST", {"data": COUNT, "headers": _typed("text/plain")}, 415),
        ("GET", {"params": {"query": "SELECT * { ?a ?b ?c . ?d ?e ?f }"}}, 503),
    ],
)
def test_errors_are_plain_text_with_a_fitting_status(url, method, options, status):
    response = requests.request(method, f"{url}/sparql", **options)
    assert response.status_code == status
    assert response.headers["Content-Type"].startswith("text/plain")
    assert response.text.strip()


def test_a_huge_request_is_refused_unread(url):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
        connection.sendall(
            b"POST /sparql HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99000000\r\n\r\n"
        )
        assert b" 413 " in connection.recv(100)


def test_another_dataset_is_empty(url):
    response = requests.get(f"{url}/sparql", {"query": COUNT, "default-graph-uri": "urn:other"})
    assert response.json()["results"]["bindings"][0]["n"]["value"] == "0"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "Review.Test"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_kept_out(url, headers, status):
    assert ask(url, COUNT, **headers).status_code == status


@pytest.mark.parametrize(
    ("address", "header", "admitted"),
    [
        ("127.0.0.1", "[::1]:80", True),
        ("127.0.0.1", "", False),
        ("127.0.0.1", "localhost.other.test", False),
        ("127.0.0.1", "other.test@localhost", False),
        ("127.0.0.1", "192.0.2.1", False),
        ("0.0.0.0", "192.0.2.1:8765", True),
        ("0.0.0.0", "other.test", False),
        ("::", "", False),
    ],
)
def test_which_host_headers_are_admitted(address, header, admitted):
    assert Hosts(address).admits(header) is admitted


def test_service_is_refused_by_default(url, other_server):
    assert ask(url, f"ASK {{ SERVICE <{other_server.url}> {{ ?s ?p ?o }} }}").status_code == 403
    assert not other_server.calls


def test_a_slow_query_blocks_no_other(url):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as slow:
        slow.sendall(
            b"POST /sparql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/sparql-query"
            b"\r\nContent-Length: %d\r\n\r\n%s" % (len(RUNAWAY), RUNAWAY.encode())
        )
        assert [count(url), count(url)] == [6, 6]
        slow.setblocking(False)
        with pytest.raises(BlockingIOError):
            slow.recv(1)


def test_a_server_follows_rebuilds_and_obeys_its_options(tmp_path, other_server):
    corpus = sample_corpus()
    out = publish(corpus, tmp_path / "out")
    with serving(out, "--timeout", 1, "--allow-service") as url:
        assert count(url) == 6
        publish(replace(corpus, citations=corpus.citations[:2]), out)
        assert count(url) == 2
        assert (
            "away" in ask(url, f"SELECT * {{ SERVICE <{other_server.url}> {{ ?far ?p ?o }} }}").text
        )
        stopped = ask(url, RUNAWAY)
        assert (stopped.status_code, "after 1 seconds" in stopped.text) == (503, True)


def test_notes_past_the_fifth_are_counted(url):
    patterns = " ".join(f"?w cg:nothing{n} ?x ." for n in range(7))
    notes = json.loads(ask(url, f"SELECT * {{ {patterns} }}").headers["Citegraph-Notes"])
    assert notes[0].startswith("cg:nothing0 is not a term")
    assert notes[5:] == ["And 2 more notes, which `citegraph query` prints."]


def test_the_editor_comes_with_its_licence(url):
    assert "Permission is hereby granted" in requests.get(f"{url}/vendor/LICENSE.txt").text


def test_a_port_in_use_is_explained(command, url):
    with pytest.raises(CitegraphError, match="Choose another --port"):
        command("serve", "--port", urlsplit(url).port)
