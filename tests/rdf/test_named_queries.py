import csv

import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from pyoxigraph import Store

from citegraph.answers.choosing.filters import WorkFilter
from citegraph.answers.findings.pairs import theme_pairs
from citegraph.answers.findings.themes import theme_shares
from citegraph.answers.sparql.named import bind, named_queries, parameters_of, prepare
from citegraph.answers.works import lists
from citegraph.answers.works.lists import weak_citers
from citegraph.answers.works.ranking import rank_works
from citegraph.errors import CitegraphError, UsageError
from citegraph.store.folder import open_build
from tests.rdf.sample import ALPHA, BETA, EX, GAMMA, WHY, A, B, C, X, Y
from tests.rdf.support import oxigraph_rows, rdflib_rows

DATA = "urn:citegraph:data:"
ANN = ("Ann Lee", "checked the appendix")
RANKED_X = (X, EX, 2023, 3, "withdrawn")
CITERS_OF_X = [(X, A, ALPHA, "method"), (X, B, BETA, "data"), (X, C, GAMMA, "critique")]
CITERS_OF_B = [(B, A, ALPHA, "baseline"), (B, C, GAMMA, None)]

BEHIND_B, UNSCANNED = (-0.95, -0.55, 2, "code, data", 1), (None,) * 5

# Worked by hand from sample.py.
CASES = [
    ("counts", {}, [(5, 3, 8, 5, 6, 9)]),
    ("most-cited", {}, [RANKED_X, (B, BETA, 2023, 2, None), (Y, WHY, None, 1, None)]),
    ("most-cited-in-topic", {}, [RANKED_X, (Y, WHY, None, 1, None)]),
    ("most-cited-in-topic", {"topic": "deception"}, [RANKED_X]),
    ("who-cites", {"work": B}, CITERS_OF_B),
    ("who-cites", {}, [*CITERS_OF_X, *CITERS_OF_B, (Y, A, ALPHA, "background")]),
    (
        "theme-frequency",
        {},
        [("small", "Small sample", 3, 3, 1), ("hype", "Overclaiming", 2, 3, 0.6667)],
    ),
    (
        "themes-by-year",
        {},
        [
            ("hype", 2023, 1, 1, 1),
            ("hype", 2024, 1, 2, 0.5),
            ("small", 2023, 1, 1, 1),
            ("small", 2024, 2, 2, 1),
        ],
    ),
    ("themes-by-year", {"theme": "other"}, []),
    ("themes-together", {}, [("hype", "small", 2, 2, 1)]),
    (
        "flags-of-citers",
        {"work": B},
        [
            (B, A, ALPHA, "small", "Tiny"),
            (B, A, ALPHA, "small", "Few"),
            (B, A, ALPHA, "hype", "Hype"),
            (B, C, GAMMA, "small", "Pilot"),
        ],
    ),
    ("influential-but-weak", {}, [(B, BETA, 2, -0.75, 0, 2, None, *BEHIND_B)]),
    ("sound-but-overlooked", {}, [(A, ALPHA, 0, 0.5, None, 0.3, 0.7, 2, None, None)]),
    ("relied-on", {}, [(X, EX, 2, 3, "withdrawn")]),
    ("disputed", {}, [(X, EX, C, GAMMA, "critique")]),
    ("disputed", {"work": B}, []),
    (
        "builds-on-weak",
        {},
        [(A, ALPHA, X, EX, "withdrawn", *UNSCANNED), (B, BETA, X, EX, "withdrawn", *UNSCANNED)],
    ),
    ("cites-unsupported", {}, [(A, ALPHA, B, BETA, 2), (C, GAMMA, B, BETA, 2)]),
    ("cites-unsupported", {"support": "weak"}, []),
    (
        "cites-weak",
        {},
        [
            (A, ALPHA, B, BETA, "weak", *BEHIND_B),
            (C, GAMMA, B, BETA, "weak", *BEHIND_B),
            (A, ALPHA, X, EX, "withdrawn", *UNSCANNED),
            (B, BETA, X, EX, "withdrawn", *UNSCANNED),
            (C, GAMMA, X, EX, "withdrawn", *UNSCANNED),
        ],
    ),
    ("co-citation", {}, [(X, EX, B, BETA, 2)]),
    ("co-citation", {"work": B}, [(B, BETA, X, EX, 2)]),
    ("co-citation", {"work": X, "least": "1"}, [(X, EX, B, BETA, 2), (X, EX, Y, WHY, 1)]),
    ("co-citation", {"work": A}, []),
    ("reading-queue", {}, [RANKED_X]),
    ("pass-rates-by-year", {}, [(2023, 1, 0, 2, 0, 0), (2024, 2, 2, 4, 0.625, 1)]),
    ("pass-rates-by-year", {"question": "code"}, [(2023, 1, 0, 1, 0, 0), (2024, 2, 1, 2, 0.5, 0)]),
    (
        "pass-rates-by-year",
        {"category": "ethics"},
        [(2023, 1, 0, 1, 0, 0), (2024, 1, 0, 1, 0.5, 1)],
    ),
    ("pass-rates-by-year", {"category": "ethics", "question": "code"}, []),
    ("unresolved", {}, [(Y, WHY, "not-found", 1), (C, GAMMA, "not-asked", 0)]),
    (
        "wrong-ids",
        {},
        [
            ("10.1145/nnnnnnn.nnnnnnn", BETA, "a placeholder", None, "b", None),
            ("arxiv:1111.11111", EX, "another paper's", "On Quasars", "a/v5", 2),
        ],
    ),
    (
        "count-sources",
        {"work": X},
        [
            (X, A, "a/scan-v5.json", 2, EX, "title", 0.9),
            (X, A, "a/scan.json", 0, "EX", "title", 0.9),
            (X, B, "b.json", 0, EX, "title", 0.9),
            (X, C, "c.json", 1, EX, "title", 0.9),
        ],
    ),
    (
        "corrections",
        {},
        [
            ("correct-answer", f"{DATA}answer/a/v5:artifacts:code", False, *ANN),
            ("exclude-scan", f"{DATA}scan/e", None, "Bo", "wrong PDF"),
            ("set-theme", f"{DATA}flag/a/v5:2", f"{DATA}theme/other", *ANN),
            ("set-topics", f"{DATA}work/{Y}", f"{DATA}topic/code", *ANN),
            ("strike-flag", f"{DATA}flag/a/v5:3", None, *ANN),
        ],
    ),
]


def test_every_named_query_has_a_case_and_describes_itself():
    assert {name for name, _, _ in CASES} == set(named_queries())
    for query in named_queries().values():
        assert query.summary.endswith(".")
        assert all(parameter.description for parameter in parameters_of(query.text))


@pytest.mark.parametrize(("name", "values", "rows"), CASES, ids=[case[0] for case in CASES])
def test_a_named_query_stands_alone_in_both_engines(graph, store, name, values, rows):
    query = bind(named_queries()[name].text, values)
    assert oxigraph_rows(store, query) == rows
    assert rdflib_rows(graph, query) == rows


@pytest.mark.parametrize("name", sorted(set(named_queries()) - {"counts"}))
def test_a_paper_with_nothing_to_say_gives_no_row(name):
    bare = "<urn:a> a <urn:citegraph:ScannedWork> ; <urn:citegraph:year> 2024 ."
    assert rdflib_rows(rdflib.Graph().parse(data=bare), named_queries()[name].text) == []


class TestAgreementWithTheTerminal:
    @pytest.fixture
    def corpus(self, example_build):
        return open_build(example_build).corpus

    @pytest.fixture
    def rows(self, example_store):
        def run(name):
            found = oxigraph_rows(example_store, named_queries()[name].text)
            assert found, f"the examples should have something for {name}"
            return found

        return run

    @pytest.mark.parametrize(
        ("name", "ranking"),
        [
            ("most-cited", lambda corpus: rank_works(corpus, WorkFilter(min_citations=1))),
            (
                "most-cited-in-topic",
                lambda corpus: rank_works(corpus, WorkFilter(topic="safety", min_citations=1)),
            ),
            ("influential-but-weak", lists.influential_but_weak),
            ("sound-but-overlooked", lists.sound_but_overlooked),
            ("reading-queue", lists.reading_queue),
        ],
    )
    def test_ranked_lists(self, corpus, rows, name, ranking):
        assert [row[0] for row in rows(name)] == [row.work for row in ranking(corpus).rows]

    def test_citation_counts(self, example_build, rows):
        with (example_build / "works.csv").open(encoding="utf-8-sig", newline="") as file:
            cited = [
                row["work"] for row in csv.DictReader(file) for _ in range(int(row["cited_by"]))
            ]
        assert [row[0] for row in rows("who-cites")] == sorted(cited)

    def test_weak_citers(self, corpus, rows):
        pairs = {(c.work, key) for c in weak_citers(corpus) for key in c.weak + c.retracted}
        assert {(row[0], row[2]) for row in rows("cites-weak")} == pairs

    def test_themes(self, corpus, rows):
        shares = {
            (s.theme, s.flagged.count, s.flagged.of)
            for s in theme_shares(corpus)
            if s.flagged.count
        }
        assert {(row[0], row[2], row[3]) for row in rows("theme-frequency")} == shares
        lifts = {(p.first, p.second): p.lift for p in theme_pairs(corpus)}
        found = {row[:2]: row[4] for row in rows("themes-together")}
        assert found == pytest.approx(lifts, abs=1e-3)


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from('"\\\n}u')))
@example('" } ?s ?p ?o } #')
@example("\\u0022 } #")
def test_a_value_stays_a_value(value):
    query = bind('SELECT ?v { VALUES ?v { "default" } }', {"v": value})
    assert [row[0].value for row in Store().query(query)] == [value]


@pytest.mark.parametrize(
    ("default", "value", "bound"),
    [
        ("2", "10", "10"),
        ("2", 0.5, "0.5"),
        ('"a"', 7, '"7"'),
        ("UNDEF", "2401.05566", '"2401.05566"'),
        ("UNDEF", 7, "7"),
        ("true", "False", "false"),
        ("theme:a", "urn:x:b", "<urn:x:b>"),
    ],
)
def test_a_value_takes_the_type_of_the_default(default, value, bound):
    assert bind(f"VALUES ?v {{ {default} }}", {"v": value}) == f"VALUES ?v {{ {bound} }}"


@pytest.mark.parametrize(
    ("default", "value"), [("2", "1 } #"), ("<urn:a>", "a> } #"), ("true", "1")]
)
def test_a_value_of_another_type_is_refused(default, value):
    with pytest.raises(UsageError, match="parameter v takes"):
        bind(f"VALUES ?v {{ {default} }}", {"v": value})


@pytest.mark.parametrize("typed", [X, "title:0ld", "https://arxiv.org/abs/2301.00009v2", "ex"])
def test_a_work_is_named_as_for_show(out, typed):
    assert f'VALUES ?work {{ "{X}" }}' in prepare(out, "who-cites", {"work": typed})


@pytest.mark.parametrize(
    ("query", "values", "message"),
    [
        ("most-cted", {}, "Did you mean `most-cited`?"),
        ("my queries/gone.rq", {}, "neither a named query nor a file"),
        ("who-cites", {"wrok": X}, "Did you mean `work`?"),
        ("who-cites", {"work": "Nothing like it"}, "No work"),
        ("most-cited-in-topic", {"topic": "safty"}, "Did you mean 'safety'"),
        ("pass-rates-by-year", {"question": "cod"}, "Did you mean 'code'"),
    ],
)
def test_a_slip_gets_a_suggestion(out, query, values, message):
    with pytest.raises(CitegraphError, match=message):
        prepare(out, query, values)
