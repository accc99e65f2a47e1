"""What Windows and macOS do differently, as far as another system can imitate it."""

import csv
import errno
import io
import json
import os
import re
import unicodedata
from pathlib import Path, PureWindowsPath

import pytest

import citegraph as api
from citegraph import files
from citegraph.store import database
from tests.conftest import start_python
from tests.corpora import read_table, snapshot, write_scan

TITLE = "Über τ-bench – 研究 of kelp"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_PAUSES", (0, 0))
    write_scan(tmp_path, "rivers", "An invented study of rivers", [TITLE])
    build()
    write_scan(tmp_path, "seals", "Another look at harbour seals", [TITLE])
    return tmp_path


def build():
    return api.build(["scans"], offline=True)


def citers():
    return api.load("out").top(1)[0]["cited_by"]


def refuse_moves(monkeypatch, is_refused):
    """Fail as Windows does when another program has the file open."""
    move = os.replace

    def replace(source, target):
        if is_refused(Path(source), Path(target)):
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        move(source, target)

    monkeypatch.setattr(os, "replace", replace)


def test_a_csv_open_in_a_spreadsheet_stops_the_build_and_changes_nothing(home, monkeypatch):
    before = snapshot(home / "out")
    refuse_moves(monkeypatch, lambda _, target: target.name == "works.csv")
    with pytest.raises(api.CitegraphError, match=r"works\.csv: Access is denied.*spreadsheet"):
        build()
    assert snapshot(home / "out") == before
    assert citers() == 1


def test_a_csv_opened_at_the_last_moment_is_replaced_once_it_is_closed(home, monkeypatch):
    with monkeypatch.context() as patch:
        refuse_moves(patch, lambda source, _: source.match("ready/works.csv"))
        with pytest.raises(api.CitegraphError, match=r"works\.csv.*close it"):
            build()
    assert citers() == 2
    assert len(read_table(home / "out" / "works.csv")) == 3


def test_a_file_held_for_a_moment_is_waited_for(home, monkeypatch):
    refusals = [True, True]
    refuse_moves(
        monkeypatch, lambda source, _: source.match("ready/*") and refusals and refusals.pop()
    )
    build()
    assert (refusals, citers()) == ([], 2)


def test_an_export_onto_an_open_file_keeps_that_file(home, monkeypatch):
    api.export("csl-json", "all.bib")
    earlier = (home / "all.bib").read_bytes()
    refuse_moves(monkeypatch, lambda _, target: target.name == "all.bib")
    with pytest.raises(api.CitegraphError, match=r"all\.bib.*close it"):
        api.export("bibtex", "all.bib")
    assert (home / "all.bib").read_bytes() == earlier


def test_a_loaded_build_holds_no_file_where_that_would_block_a_rebuild(home, monkeypatch):
    monkeypatch.setattr(database, "_OPEN_FILES_BLOCK_A_REBUILD", True)
    corpus = database.read_model(home / "out" / "model.sqlite")
    (home / "out" / "model.sqlite").write_bytes(b"")
    assert TITLE in {work.title for work in corpus.works.values()}
    with pytest.raises(api.CitegraphError, match="cannot be read"):
        database.read_model(home / "out" / "model.sqlite")


def test_a_folder_without_hard_links_keeps_the_previous_build(home, monkeypatch):
    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    before = (home / "out" / "model.sqlite").read_bytes()
    monkeypatch.setattr(os, "link", no_links)
    build()
    assert (home / "out" / "previous.sqlite").read_bytes() == before


def test_a_cp1252_console_loses_nothing_of_csv_or_json(home, citegraph):
    def run(*arguments):
        done = citegraph(*arguments, env={"PYTHONIOENCODING": "cp1252"}, errors="replace")
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "-bench" in run("top")
    assert "-bench" in run("show", TITLE)
    assert json.loads(run("top", "--format", "json"))[0]["title"] == TITLE
    assert next(csv.DictReader(io.StringIO(run("top", "--format", "csv"))))["title"] == TITLE
    assert "研究" in run("export", "bibtex")


def test_no_file_is_opened_in_the_systems_own_encoding(home):
    script = (
        "import citegraph, warnings\n"
        "warnings.filterwarnings('error', category=EncodingWarning, module='citegraph')\n"
        "citegraph.init('fresh/config.yaml')\n"
        "citegraph.build(['scans'], offline=True, lock='citegraph.lock').report('report')\n"
    )
    with start_python("-X", "warn_default_encoding", "-c", script, cwd=home) as child:
        assert child.wait() == 0, child.stderr.read()
    written = [path.relative_to(home) for path in home.rglob("*")]
    assert len({str(path).casefold() for path in written}) == len(written)
    for path in written:
        assert not PureWindowsPath(path).is_reserved()
        assert not re.search(r'[<>:"|?*]|[. ]$', str(path))


def test_a_build_runs_in_a_spawned_process(home):
    (home / "script.py").write_text(
        "import multiprocessing, citegraph\n"
        "def papers():\n"
        "    return citegraph.build(['scans'], offline=True).query('counts').rows[0][1]\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.apply(papers))\n"
    )
    with start_python("script.py", cwd=home) as child:
        assert child.communicate() == ("2\n", "")


def test_a_file_name_with_its_accents_apart_as_on_macos_is_the_same_name(home):
    write_scan(home, unicodedata.normalize("NFD", "café"), "Coffee as a benchmark", [TITLE])
    build()
    assert "café/scan.json" in {row["file"] for row in read_table(home / "out" / "references.csv")}
