import json
from importlib.resources import files

import pyshacl
import pytest
import rdflib
from rdflib import DCTERMS, FOAF, OWL, PROV, RDF, RDFS, SKOS

import citegraph
from citegraph.answers.sparql.named import named_queries
from citegraph.model.vocabulary import vocabulary
from citegraph.outputs.rdf import write_turtle
from citegraph.outputs.rdf.loading import load_graph
from citegraph.settings.schema import RdfSettings, Settings
from tests.rdf.sample import A, B, C, X, Y, sample_corpus
from tests.rdf.support import PREFIXES, ROOT, oxigraph_rows, rdflib_rows, triples_by_oxigraph

CG = rdflib.Namespace("urn:citegraph:")
COUNTS = ("scans", "papers", "references", "works", "citations", "flags")
SPAR = ("http://purl.org/spar/", "http://prismstandard.org/")


def shipped(name):
    return rdflib.Graph().parse(
        data=(files("citegraph.outputs.rdf") / name).read_bytes(), format="turtle"
    )


def terms_of(graph):
    iris = {term for triple in graph for term in triple if isinstance(term, rdflib.URIRef)}
    return {iri for iri in iris if not str(iri).startswith(("urn:citegraph:data:", "https:"))}


@pytest.fixture
def ask(store):
    return lambda query: sorted(oxigraph_rows(store, query, prefixes=PREFIXES), key=str)


def test_both_libraries_read_the_same_triples_and_no_blank_node(out, graph):
    assert set(graph) == triples_by_oxigraph((out / "graph.ttl").read_bytes())
    assert not any(isinstance(term, rdflib.BNode) for triple in graph for term in triple)


def test_the_vocabulary_has_exactly_the_terms_in_use(graph, tmp_path):
    review = citegraph.build(ROOT / "examples" / "review", out=tmp_path, offline=True)
    used = terms_of(graph) | terms_of(load_graph(review.out / "graph.ttl"))
    assert used - {RDF.type} == set(vocabulary().subjects()) - {CG[""]}


def test_each_own_term_has_a_label_and_a_comment():
    terms = vocabulary()
    for term in (term for term in set(terms.subjects()) if term.startswith(CG)):
        assert terms.value(term, RDFS.label), term
        assert terms.value(term, RDFS.comment), term


def test_borrowed_terms_exist(graph):
    for namespace in (DCTERMS, FOAF, OWL, PROV, RDFS, SKOS):
        for term in (term for term in terms_of(graph) if term.startswith(str(namespace))):
            assert term in dir(namespace), term


def test_spar_terms_are_those_that_the_ontologies_define(graph, shared):
    defined = set((shared / "data/ontology-terms.txt").read_text(encoding="utf-8").split())
    used = terms_of(graph) | terms_of(shipped("shapes.ttl"))
    spar = {str(term) for term in used if str(term).startswith(SPAR)}
    assert "http://purl.org/spar/cito/cites" in spar
    assert spar <= defined


def test_the_sample_conforms_to_the_shapes(graph):
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shipped("shapes.ttl"))
    assert conforms, report


def test_a_real_build_conforms_to_the_shapes(example_build):
    graph = load_graph(example_build / "graph.ttl")
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shipped("shapes.ttl"))
    assert conforms, report


@pytest.mark.parametrize(
    "fault",
    [
        'work:title:c0ffee dcterms:title "A second title"',
        r"answer:a\/v5:ethics:irb dqv:value false",
        r"flag:a\/v2:0 oa:hasTarget work:title:c0ffee",
        "work:title:decade cito:cites work:title:c0ffee",
    ],
)
def test_the_shapes_notice_a_fault(out, fault):
    faulty = rdflib.Graph().parse(data=f"{(out / 'graph.ttl').read_text('utf-8')}{fault} .")
    assert not pyshacl.validate(faulty, shacl_graph=shipped("shapes.ttl"))[0]


def test_the_counts_are_those_of_the_report(example_build, example_store):
    counts = json.loads((example_build / "report.json").read_bytes())["counts"]
    found = oxigraph_rows(example_store, named_queries()["counts"].text)
    assert found == [tuple(counts[name] for name in COUNTS)]


def test_the_real_scans_give_the_known_counts(shared, citegraph, tmp_path):
    assert citegraph("build", shared / "data/scans", "--offline").returncode == 0
    graph = load_graph(tmp_path / "out/graph.ttl")
    assert rdflib_rows(graph, named_queries()["counts"].text) == [(5, 5, 55, 57, 55, 19)]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("?flag oa:hasTarget ?work", 6),
        ("?flag a oa:Annotation", 6),
        ("?flag a cg:RedFlag ; dcterms:subject ?theme", 6),
        ("?flag dcterms:subject theme:other", 0),
        ("?work cg:hasTheme theme:small", 3),
        ("?claim a cg:Claim", 3),
        ("?claim cg:support support:unsupported", 2),
        ("?answer dqv:isMeasurementOf question:artifacts:code", 3),
        ("?answer dqv:value true", 2),
        ("?answer dqv:value false", 3),
        ("?answer dqv:computedOn ?paper ; dqv:value ?value", 5),
        ("?score cg:factor factor:fear_safety ; cg:about ?paper ; cg:score 3", 1),
        ("?scan cg:scanOf ?work", 3),
        ("?work dcterms:subject topic:code", 0),
        ("?work dcterms:title ?title", 5),
        ("?citation a cito:Citation ; cg:citedAs ?as ; prov:wasDerivedFrom ?scan", 6),
    ],
)
def test_the_obvious_query_counts_nothing_struck_superseded_or_excluded(ask, pattern, count):
    assert ask(f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}") == [(count,)]


def test_what_does_not_count_is_still_there(ask):
    found = ask(
        """SELECT ?scan ?label (COALESCE(?notation, ?verdict) AS ?said) {
            ?x cg:verdict ?verdict ; prov:wasDerivedFrom/cg:scanId ?scan ;
               rdfs:label|cg:metric/skos:notation ?label .
            OPTIONAL { ?verdict skos:notation ?notation } }"""
    )
    assert found == [
        ("a/v2", "Old claim", "unsupported"),
        ("a/v2", "Old flag", "small"),
        ("a/v2", "code", False),
        ("a/v2", "fear_safety", 1),
        ("a/v2", "irb", "urn:citegraph:notApplicable"),
        ("a/v5", "No", "other"),
        ("e", "Anything", "unsupported"),
        ("e", "code", "urn:citegraph:partlyPassed"),
    ]


OVERRIDES = """
overrides:
  - {strike: No code, paper: River otters, by: Ann, why: it is linked}
  - {sort: Odd, paper: River otters, theme: ethics}
  - {correct: code_released, paper: River otters, answer: yes, by: Ann, why: footnote 2}
  - {set: River otters, topics: [safety], by: Ann, why: section 4}
  - {exclude: Grey seals, by: Ben, why: wrong PDF}
"""


def test_overrides_reach_the_graph_through_a_real_build(citegraph, tmp_path):
    said = {
        "red_flags": ["No code", "Odd"],
        "cited_papers": ["Tides"],
        "checklist": {"code_released": {"applies": True, "answer": False}},
    }
    scans = [{"paper": {"title": title}, **said} for title in ("River otters", "Grey seals")]
    (tmp_path / "scans.json").write_text(json.dumps(scans))
    (tmp_path / "overrides.yaml").write_text(OVERRIDES)
    assert citegraph("build", "scans.json", "--offline", "--strict").returncode == 0
    graph = load_graph(tmp_path / "out/graph.ttl")

    def rows(name):
        return rdflib_rows(graph, named_queries()[name].text)

    assert [(row[0], *row[3:]) for row in rows("corrections")] == [
        ("correct-answer", "Ann", "footnote 2"),
        ("exclude-scan", "Ben", "wrong PDF"),
        ("set-theme", None, None),
        ("set-topics", "Ann", "section 4"),
        ("strike-flag", "Ann", "it is linked"),
    ]
    assert [row[3:] for row in rows("flags-of-citers")] == [("ethics", "Odd")]
    counts = json.loads((tmp_path / "out/report.json").read_bytes())["counts"]
    assert rows("counts") == [tuple(counts[name] for name in COUNTS)] == [(2, 1, 2, 2, 1, 4)]
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shipped("shapes.ttl"))
    assert conforms, report


def test_authors_keep_their_order(ask):
    query = """SELECT ?position ?name { work:arxiv:2401.00001 pro:isDocumentContextFor
        [ cg:position ?position ; pro:isHeldBy/foaf:name ?name ] }"""
    assert ask(query) == [(1, "Zed Young"), (2, "Amy Bell")]


def test_works_link_to_their_registries(ask):
    assert ask("SELECT ?key ?link { ?work cg:key ?key ; rdfs:seeAlso ?link }") == [
        (X, "https://arxiv.org/abs/2301.00009"),
        (A, "https://arxiv.org/abs/2401.00001"),
        (B, "https://doi.org/10.1000/other"),
        (B, "https://doi.org/10.1000/x%3C1%3E%23y.z."),
    ]


def test_an_earlier_key_leads_to_the_work(ask):
    assert ask("SELECT ?key { work:title:0ld owl:sameAs/cg:key ?key }") == [(X,)]


def test_the_base_iri_is_a_setting(tmp_path):
    settings = Settings(rdf=RdfSettings(base_iri="https://example.org/r/"))
    write_turtle(sample_corpus(settings), tmp_path / "graph.ttl")
    graph = load_graph(tmp_path / "graph.ttl")
    assert all(subject.startswith("https://example.org/r/") for subject in graph.subjects())
    assert [row[0] for row in rdflib_rows(graph, named_queries()["unresolved"].text)] == [Y, C]
