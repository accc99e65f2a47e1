"""What a release stored still opens, and what it offered is still there.

Each folder beside this file was written by `record.py`, with the release that it is named after.
"""

import json
import shutil
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import msgspec
import pytest
from click.testing import CliRunner

import citegraph
from citegraph.cli import cli
from citegraph.store.folder import open_build
from tests.conftest import start_python
from tests.corpora import read_table, snapshot
from tests.release.surface import address_of, defined_terms, interface, query_names, stored_names

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/stored.zip"))
ANSWERS = [
    pytest.param(release, words, answer, id=f"{release.name} {' '.join(words)[:40]}")
    for release in RELEASES
    for words, answer in json.loads((release / "answers.json").read_bytes())
]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture
def home(release, tmp_path, monkeypatch):
    """A user's folder as the release left it, with its look-up cache."""
    shutil.copytree(release / "project", tmp_path, dirs_exist_ok=True)
    with zipfile.ZipFile(release / "stored.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


def run(*words):
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def cut_to(expected, actual):
    """`actual` without the keys that were added since `expected` was recorded."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list):
        return [*map(cut_to, expected, actual), *actual[len(expected) :]]
    return actual


def lines_of(path):
    return set(path.read_text(encoding="utf-8").splitlines())


def looked_up(folder):
    columns = "work", "status", "retraction", "source"
    rows = read_table(folder / "works.csv")
    return {tuple(row[name] for name in columns) for row in rows if row["source"] != "scans"}


@pytest.mark.parametrize(("release", "words", "answer"), ANSWERS)
def test_a_built_folder_gives_the_same_answers_with_no_rebuild(home, words, answer):
    before = snapshot(home / "out")
    assert cut_to(answer, json.loads(run(*words, "--format", "json"))) == answer
    assert snapshot(home / "out") == before


@each_release
def test_every_stored_record_is_read(home):
    corpus = open_build(home / "out").corpus
    for field in msgspec.structs.fields(corpus):
        table = getattr(corpus, field.name)
        if hasattr(table, "__len__"):
            assert len(list(table)) == len(table)
    counts = json.loads((home / "out/report.json").read_bytes())["counts"]
    assert (len(corpus.works), len(corpus.citations)) == (counts["works"], counts["citations"])
    assert (len(corpus.overrides), corpus.provenance.settings.measures.seed) == (8, 7)


@each_release
def test_a_built_folder_can_be_exported_and_reported(home):
    assert "River Otters" in run("export", "bibtex")
    run("report", "--to", "report")
    assert any((home / "report").rglob("*.svg"))


@each_release
def test_no_stored_name_or_default_has_changed(release):
    assert lines_of(release / "stored-names.txt") - set(stored_names()) == set()


@each_release
def test_settings_overrides_taxonomies_and_cache_give_a_build_like_the_released_one(release, home):
    built = citegraph.build(out="again")
    assert looked_up(home / "again") == looked_up(home / "out")
    assert [problem for problem in built.problems if problem.file.endswith(".yaml")] == []
    assert built.find("The Kelp Report") == built.find("Seasons of the Kelp Forest")
    assert built.find("A Handbook of Tides").arxiv_id == "2401.05560"
    assert built.counts.excluded_scans == 1
    assert {row["theme"]: row["flagged"] for row in built.themes()}["outdated-models"] == 2
    assert len(built.top(None, where=citegraph.WorkFilter(topic="oversight-tools"))) == 2
    for row in read_table(home / "out/works.csv"):
        assert built.find(row["work"])
    assert lines_of(release / "interface.txt") - set(interface(home / "again")) == set()


@each_release
def test_a_lock_builds_frozen_with_no_cache(home):
    shutil.rmtree(home / "cache")
    lock = (home / "citegraph.lock").read_bytes()
    released = looked_up(home / "out")
    citegraph.build(lock="citegraph.lock", frozen=True)
    assert looked_up(home / "out") == released
    assert (home / "citegraph.lock").read_bytes() == lock
    assert isinstance(json.loads(run("diff", "--format", "json")), list)


@each_release
def test_every_term_of_the_vocabulary_is_still_defined(release, home):
    defined = set(defined_terms(run("export", "vocabulary")))
    assert lines_of(release / "vocabulary.txt") - defined == set()


@each_release
def test_every_named_query_is_still_offered(release, home):
    offered = set(query_names(run("query", "--list")))
    assert lines_of(release / "queries.txt") - offered == set()


@each_release
def test_the_routes_answer(home):
    routes = "/", "/query", "/query.css", "/query.js", "/queries", "/queries/who-cites?work=Tenfold"
    direct = build_opener(ProxyHandler({}))
    with start_python("-m", "citegraph", "serve", "--port", "0", cwd=home) as server:
        try:
            address = address_of(server)
            for route in (*routes, "/sparql?query=ASK%7B%7D"):
                with direct.open(address + route, timeout=100) as reply:
                    assert (reply.status, bool(reply.read())) == (200, True)
        finally:
            server.terminate()


def releases_with(name):
    found = [release for release in RELEASES if (release / "project" / name).exists()]
    return pytest.mark.parametrize("release", found, ids=lambda release: release.name)


@releases_with("scans/review")
def test_a_columns_file_a_filled_sheet_and_a_models_scan_are_read_whole(home):
    built = citegraph.build(out="again")
    rates = {row["work"]: row["pass_rate"] for row in read_table(home / "again/works.csv")}
    expected = {
        "Counting Limpets": 2 / 3,
        "arxiv:2201.11903": 2.5 / 4,
        "Tallying the Quirks": 2 / 4,
    }
    for name, rate in expected.items():
        assert float(rates[built.find(name).key]) == pytest.approx(rate, abs=0.001)
    assert "Our code is available" in run("show", "Tallying the Quirks", "--format", "json")


@releases_with("checklist.yaml")
def test_a_checklist_gives_its_questions(home):
    run("export", "sheet", "--checklist", "checklist.yaml", "-o", "sheet.csv")
    assert "[scope/bounded] Are the conclusions bounded?" in read_table(home / "sheet.csv")[0]
