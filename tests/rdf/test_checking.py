import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegraph.answers.sparql.index import Index
from citegraph.answers.sparql.messages import (
    BadQueryError,
    QueryLimitError,
    RefusedQueryError,
    Request,
    as_table,
)
from citegraph.answers.sparql.tokens import tokenise
from citegraph.answers.sparql.worker import answer
from citegraph.errors import UsageError
from tests.rdf.sample import B
from tests.rdf.support import PREFIXES

CALLS = [
    "SELECT * { SERVICE <URL> { ?far ?p ?o } }",
    "SELECT * { sErViCe SILENT <URL> { ?far ?p ?o } }",
    "SELECT*{SERVICESILENT<URL>{?far ?p ?o}}",
    "SELECT * { \\u0053ERV\\U00000049CE <URL> { ?far ?p ?o } }",
    "SELECT * { SERVICE # a comment\r<URL> { ?far ?p ?o } }",
    "PREFIX : <URL> SELECT * { SERVICE:x { ?far ?p ?o } }",
    "PREFIX : <URL> PREFIX SERVICE: <URL> SELECT * { SERVICE:x { ?far ?p ?o } }",
    "SELECT * { ?s cg:weak trueSERVICE <URL> { ?far ?p ?o } }",
    "SELECT * { ?s cg:year 2024.SERVICE <URL> { ?far ?p ?o } }",
    "SELECT * { FILTER(1<2)SERVICE#>\n<URL> { ?far ?p ?o } }",
    "SELECT * { BIND('''a'b''' AS ?x) SERVICE <URL> { ?far ?p ?o } } #'",
    "SELECT * { BIND(<urn:a#b> AS ?x) SERVICE <URL> { ?far ?p ?o } }",
    "ASK { FILTER EXISTS { { SELECT * { SERVICE <URL> { ?far ?p ?o } } } } }",
]


@pytest.fixture
def run(store):
    return lambda query, **options: as_table(
        answer(Index(store, PREFIXES), Request(query, **options))
    )


@pytest.mark.parametrize("query", CALLS)
def test_service_is_refused_however_it_is_spelt(run, other_server, query):
    query = query.replace("URL", other_server.url)
    with pytest.raises(UsageError):
        run(query)
    assert not other_server.calls
    run(query, allow_service=True)
    assert other_server.calls, "this spelling should be a real call"


@pytest.mark.parametrize("query", CALLS[:9])
def test_the_refusal_says_how_to_allow_it(run, other_server, query):
    with pytest.raises(RefusedQueryError, match="--allow-service"):
        run(query.replace("URL", other_server.url))


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ('"SERVICE <urn:x> { }"', "SERVICE <urn:x> { }"),
        ("'''a\nservice; DROP ALL'''", "a\nservice; DROP ALL"),
        ('"\\\\u0053ERVICE"', "\\u0053ERVICE"),
        ("<urn:x/SERVICE#INSERT>", "urn:x/SERVICE#INSERT"),
        ("service:service", "urn:s:service"),
        ("1 # SERVICE <urn:x> {} DELETE\n", 1),
    ],
)
def test_the_word_alone_is_no_call(run, term, value):
    query = (
        f"PREFIX service: <urn:s:> SELECT ({term} AS ?service) (2 AS ?Service) (3 AS ?saaaace) {{}}"
    )
    assert run(query).rows == [(value, 2, 3)]


@pytest.mark.parametrize(
    "update",
    [
        "INSERT DATA { <urn:a> <urn:b> 1 }",
        "# note\nPREFIX a: <urn:a> delete where { ?s ?p ?o }",
        "DELETEWHERE{?s ?p ?o}",
        "\\u0044ROP ALL",
        "WITH <urn:g> DELETE { ?s ?p ?o } WHERE { ?s ?p ?o }",
        "LOAD <URL>",
    ],
)
def test_updates_are_refused(run, store, other_server, update):
    size = len(store)
    with pytest.raises(RefusedQueryError, match="read-only"):
        run(update.replace("URL", other_server.url), allow_service=True)
    assert (len(store), other_server.calls) == (size, [])


def test_from_fetches_nothing(run, other_server):
    assert run(f"SELECT * FROM <{other_server.url}> {{ ?s ?p ?o }}").rows == []
    assert not other_server.calls


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELEC * { ?s ?p ?o }", "line 1, column 1: unexpected SELEC"),
        ("SELECT * {\n  ?s ?p ?o\n  ?a ?b ?c }", "line 3, column 3: unexpected ?a"),
        ("SELECT * { ?s ?p 'é😀' FILTER(?s = ) }", "line 1, column 35: unexpected )"),
        ("SELECT * { ?s ?p '''a\nb''' } LIMIT x", "line 2, column 14: unexpected x"),
        ("SELECT * { ?service ?p 'service' ?o }", "column 34: unexpected ?o"),
        ("SELECT * { ?s ?p ?o", "column 20: the query ends too early"),
        ('SELECT * { ?s ?p "open }', "column 18: this string is not closed"),
        ("SELECT * { ?s dcterm:title ?o }", "dcterm: is not declared. Did you mean `dcterms:`?"),
        ("SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o }", "must be grouped or aggregated"),
        ("SELECT * { ?s ?p ?o } GROUP BY ?s", "SELECT * cannot"),
        ("SELECT ?s ?s { ?s ?p ?o }", "selected twice"),
        ("SELECT (1 AS ?s) { ?s ?p ?o }", "already in use"),
        ("SELECT * { ?s ?p ?o BIND(1 AS ?s) }", "already in use"),
        ("SELECT * { VALUES (?a ?b) { (1) } }", "each row of VALUES"),
        (" # nothing", "empty"),
    ],
)
def test_a_syntax_error_shows_its_place_and_cause(run, query, message):
    with pytest.raises(BadQueryError) as raised:
        run(query)
    assert message in str(raised.value)


def test_a_caret_points_at_the_fault(run):
    with pytest.raises(BadQueryError) as raised:
        run("SELECT * {\n\t?s ?p }")
    assert str(raised.value).splitlines()[1:] == ["   ?s ?p }", "         ^"]


@pytest.mark.parametrize(
    ("term", "suggestion"),
    [
        ("cg:hasThme", "cg:hasTheme"),
        ("<urn:citegraph:passrate>", "cg:passRate"),
        ("cg:title", "dcterms:title"),
        ("cito:isCitedBy", "^cito:cites"),
        ("fabio:hasDOI", "prism:doi"),
        ("cito:cite", "cito:cites"),
        ("fabio:hasArxivId", "fabio:hasArXivId"),
        ("topic:safty", "topic:safety"),
        ("theme:safety", "topic:safety"),
    ],
)
def test_an_unknown_term_gets_a_suggestion(run, term, suggestion):
    [note] = run(f"SELECT * {{ ?s {term} ?o }}").notes
    assert note.endswith(f"Did you mean `{suggestion}`?")


@pytest.mark.parametrize(
    ("pattern", "form"),
    [
        ('?c cg:support "unsupported"', "cg:support support:unsupported"),
        ("[] a cg:Claim ; cg:support 'Unsupported'", "cg:support support:unsupported"),
        ('?c cg:support ?s FILTER (?s = "unsupported")', "cg:support support:unsupported"),
        ('?c cg:support ?s FILTER (?s IN ("unsupported"))', "cg:support support:unsupported"),
        ('VALUES ?t { "small" } ?w cg:hasTheme ?t', "cg:hasTheme theme:small"),
        (f'?p cito:cites/^cito:cites/cito:cites "{B}"', "cito:cites "),
        ("?t skos:notation theme:small", 'skos:notation "small"'),
        ('?t skos:notation "SMALL"', 'skos:notation "small"'),
        ('?a dqv:value "true"', "dqv:value true"),
        ('?w cg:year ?y FILTER (?y > "1066")', "cg:year takes a number"),
        ("?w fabio:hasPublicationYear 1066", '"^^xsd:gYear'),
        ("?s dqv:isMeasurementOf factor:fear_safety", "cg:factor ?f ; cg:score ?n"),
    ],
)
def test_a_value_in_the_wrong_form_gets_the_form_that_works(run, pattern, form):
    response = run(f"SELECT * {{ {pattern} }}")
    [note] = response.notes
    assert form in note
    assert response.rows == []


@pytest.mark.parametrize(
    "pattern",
    [
        '?c cg:support ?s FILTER (STR(?s) = "weak")',
        '?c cg:support/skos:notation "unsupported"',
        '?w dcterms:title "No such title"',
        "?w cg:year ?y FILTER (?y > 1066.5)",
        '?w fabio:hasPublicationYear "2024"^^xsd:gYear',
        'VALUES (?p ?v) { (cg:support "a") (cg:year "b") }',
        '{ ?w cg:year ?v } UNION { ?w cg:key ?v } FILTER (?v = "x")',
    ],
)
def test_a_value_in_a_form_that_can_match_gets_no_note(run, pattern):
    assert not run(f"SELECT * {{ {pattern} }}").notes


def test_known_and_foreign_terms_get_no_note(run):
    query = """PREFIX cg: <urn:mine:> PREFIX c: <urn:citegraph:>
        SELECT * { ?s c:retraction|cg:anything|rdf:type "cg:nope" FILTER(xsd:integer(?s)) }"""
    assert not run(query).notes


def test_a_name_copied_from_the_turtle_works(run):
    assert run(r"SELECT ?k { work:doi:10.1000\/x%3C1%3E%23y.z%2E cg:key ?k. }").rows == [(B,)]


def test_a_result_stops_at_its_limit(run):
    with pytest.raises(QueryLimitError, match=r"larger than 0\.01 MB"):
        run("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }", most_bytes=10_000)


PIECES = [
    "SELECT",
    "ASK",
    "service",
    "*",
    "{",
    "}",
    "?s",
    "cg:a.b.c",
    "<",
    ">",
    "'",
    '"',
    "#",
    "\n",
]


@given(st.lists(st.sampled_from([*PIECES, "\\u0041", "\\ud800", "."]) | st.text(max_size=3)))
def test_any_text_is_answered_or_explained(run, pieces):
    query = " ".join(pieces)
    assert "".join(token.text for token in tokenise(query)) == query
    try:
        assert run(query).columns is not None
    except UsageError as error:
        assert str(error)
