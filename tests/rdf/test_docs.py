import re
import shlex

import pytest

from citegraph.answers.sparql.mistakes import unknown_terms
from citegraph.answers.sparql.named import bind, named_queries
from tests.rdf.sample import ALPHA, A
from tests.rdf.support import PREFIXES, ROOT, oxigraph_rows, plain

PAGES = {
    name: (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in ("rdf", "sparql", "export")
}
RECIPES = dict(re.findall(r"### (.*)\n\n```sparql\n((?s:.*?))```", PAGES["sparql"]))

# The values to use on the sample, and its rows worked by hand.
EXPECTED = {
    "Authors in order": ({"work": A}, [(1, "Zed Young"), (2, "Amy Bell")]),
    "A theme's flags in their own words": (
        {"theme": "hype"},
        [("a/scan-v5.json", "Hype", None), ("b.json", "Bold", None)],
    ),
    "Answers that a newer scan reversed": ({}, [(ALPHA, "code", False, True)]),
}


def test_every_recipe_is_run():
    assert list(RECIPES) == list(EXPECTED)
    assert len(RECIPES) == PAGES["sparql"].count("```sparql")


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_gives_the_expected_rows(title, store, graph, example_store):
    values, expected = EXPECTED[title]
    query = bind(RECIPES[title], values)
    by_rdflib = [tuple(map(plain, row)) for row in graph.query(query)]
    for rows in (oxigraph_rows(store, query, prefixes=PREFIXES), by_rdflib):
        assert rows == expected
    assert list(example_store.query(RECIPES[title], prefixes=PREFIXES))


def test_the_commands_run_on_the_examples(command, example_build, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", PAGES["sparql"] + PAGES["export"], re.DOTALL)
    for line in "".join(blocks).splitlines():
        arguments = shlex.split(line)[1:]
        done = command(*arguments, "--out", example_build)
        written = (tmp_path / arguments[-1]).read_bytes() if "-o" in arguments else done.stdout
        assert (done.exit_code, bool(written)) == (0, True), line
        assert "Note" not in done.stderr


def test_each_named_query_is_listed():
    assert [name for name in named_queries() if f"`{name}`" not in PAGES["sparql"]] == []


def test_the_model_page_names_only_real_terms(store):
    terms = set(re.findall(r"\b(?:cg|cito|fabio|biro|pro|dqv|oa|prov|dcterms):\w+", PAGES["rdf"]))
    assert len(terms) > 50
    assert unknown_terms(" ".join(terms), store, PREFIXES) == []
