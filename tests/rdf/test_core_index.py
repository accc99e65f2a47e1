import io

import pytest
from pyoxigraph import RdfFormat, Store, parse

import citegraph
from citegraph.answers.sparql.index import DETAIL_TERMS, core_turtle, needs_only_core
from citegraph.answers.sparql.named import named_queries
from citegraph.files import cache_folder
from citegraph.model.vocabulary import prefixes, shortened
from citegraph.outputs.rdf import write_turtle
from tests.rdf.sample import sample_corpus

PREFIXES = prefixes("urn:citegraph:data:")


def test_every_term_outside_the_core_is_listed(example_build, tmp_path):
    write_turtle(sample_corpus(), tmp_path / "graph.ttl")
    for folder in (example_build, tmp_path):
        whole = (folder / "graph.ttl").read_bytes()
        core = b"".join(core_turtle(io.BytesIO(whole)))
        rest = set(parse(whole, RdfFormat.TURTLE)) - set(parse(core, RdfFormat.TURTLE))
        terms = {q.object if q.predicate.value.endswith("#type") else q.predicate for q in rest}
        assert {shortened(term.value, PREFIXES) for term in terms} <= set(DETAIL_TERMS)
        assert rest


@pytest.mark.parametrize(
    "pattern",
    [
        *("?s ?p ?o", "?s cg:key ?k ; ?p true", "[] ?p []", "[ ?p 1 ] cg:key ?k", "?s a ?class"),
        *("?s a cg:Scan, ?class", "?s a []", "?s a _:b", "?c ^a ?s", "?s (a) ?c", "?s a|cg:key ?c"),
        *("?s rdf:type ?c", "?s dqv:value ?v", "?s <urn:citegraph:applies> ?v", "?s !cg:key ?o"),
        *(
            "?s cito:cites* ?o",
            "?s cito:cites? ?o",
            "?s (cito:cites*) ?o",
            "?s cg:\\u0061pplies ?v",
        ),
        *("FILTER (NOT EXISTS { ?s ?p ?o })", "{ SELECT ?s WHERE { ?s ?p ?o } }"),
    ],
)
def test_a_pattern_that_could_match_a_detail_needs_the_whole_graph(pattern):
    assert not needs_only_core(f"SELECT * WHERE {{ {pattern} }}", PREFIXES)


def test_named_queries_give_the_same_rows_from_the_core(example_build):
    whole, core = Store(), Store()
    whole.load(path=example_build / "graph.ttl")
    with (example_build / "graph.ttl").open("rb") as file:
        core.load(b"".join(core_turtle(file)), RdfFormat.TURTLE)
    light = {n: q.text for n, q in named_queries().items() if needs_only_core(q.text, PREFIXES)}
    assert {"most-cited", "who-cites", "cites-weak", "theme-frequency"} <= light.keys()
    for text in light.values():
        ours, theirs = (sorted(str(list(row)) for row in s.query(text)) for s in (core, whole))
        assert ours == theirs


def test_the_rest_is_indexed_when_a_query_needs_it(example_build):
    build = citegraph.load(example_build)
    assert build.query("SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }").rows == [
        (build.counts.citations,)
    ]
    assert [folder.name[-5:] for folder in (cache_folder() / "sparql").glob("v*")] == ["-core"]
    assert build.query("ASK { ?answer dqv:value true }")
