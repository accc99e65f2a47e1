"""What a scan leaves unsaid stays unknown in every answer."""

import pytest

import citegraph
from citegraph.answers.choosing.filters import WorkFilter
from tests.corpora import write_partly_flagged_scans, write_scan


def built(home):
    return citegraph.build(home / "scans", out=home / "out", offline=True)


@pytest.fixture(scope="module")
def forest(tmp_path_factory):
    home = tmp_path_factory.mktemp("forest")
    write_partly_flagged_scans(home)
    return built(home)


def test_only_papers_with_a_list_of_flags_are_compared(forest):
    [row] = [r for r in forest.compare(WorkFilter(since=2024)) if r["subject"] == "small-sample"]
    assert [row[f"{side}_total"] for side in ("group", "rest")] == [3, 3]
    years = forest.trend("small-sample")
    assert [(row["count"], row["total"]) for row in years] == [(2, 3), (2, 3)]


def test_a_paper_with_no_list_is_not_known_to_be_free_of_a_theme(forest):
    free = forest.top(None, where=WorkFilter(not_theme="small-sample"))
    assert {row["title"] for row in free} == {"Cedar", "Oak"}


def test_queries_divide_by_the_same_papers(forest):
    assert [row[2:4] for row in forest.query("theme-frequency").rows] == [(4, 6)]
    assert [row[2:4] for row in forest.query("themes-by-year").rows] == [(2, 3), (2, 3)]


def test_show_tells_no_list_from_an_empty_one(forest):
    def said(title):
        sections = forest.describe(title)
        return [fact.label for own in sections if own.title == "Red flags" for fact in own.entries]

    assert (said("Elm"), said("Cedar")) == (["Unknown"], [])


@pytest.mark.parametrize(
    ("cited", "has_more"),
    [
        ([{"authors": ["Ann Lee", "et al."]}], True),
        ([{"authors": "Ann Lee et al."}], True),
        ([{"authors": ["Ann Lee"]}], False),
        ([{"authors": ["Ann Lee et al."]}, {"authors": ["Ann Lee", "Bo Ek"]}], False),
        ([{"title": "Lee et al. (2020). Otter dens of the north. Nature."}], True),
    ],
)
def test_a_list_of_authors_that_was_cut_is_exported_as_cut(tmp_path, cited, has_more):
    title = "Otter dens of the north"
    for name, entry in zip(("Alder", "Birch"), cited, strict=False):
        write_scan(tmp_path, name, name, [{"title": title, **entry}])
    folder = built(tmp_path).path
    for name, mark in {"bibtex": "and others", "csl-json": "authors is incomplete"}.items():
        citegraph.export(name, tmp_path / name, out=folder)
        assert (mark in (tmp_path / name).read_text(encoding="utf-8")) is has_more
