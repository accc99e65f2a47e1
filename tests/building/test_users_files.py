"""No command destroys what a user wrote, and no change to a file goes unseen."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import citegraph
from citegraph.errors import CitegraphError
from citegraph.model.overrides import Override
from citegraph.overrides import add_override, read_overrides
from citegraph.reading import read_scans
from tests.corpora import checklist, write_scan

OTTERS, BEAVERS = "River Otters of the North", "Counting Beavers With Thermal Drones in Winter"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    write_scan(tmp_path, "a", OTTERS, [BEAVERS], checklist=checklist(code_released=True))
    return tmp_path


def build(**options):
    return citegraph.build("scans", offline=True, **options)


def test_each_edit_of_an_output_is_kept_beside_the_new_one(home):
    build()
    table = home / "out" / "works.csv"
    as_built = table.read_bytes()
    for kept, edit in (("works.edited.csv", b"INCLUDE"), ("works.edited-2.csv", b"EXCLUDE")):
        table.write_bytes(as_built + edit)
        [note] = [note for note in build().notes if "works.csv" in note]
        assert kept in note
        assert table.read_bytes() == as_built
    assert (home / "out" / "works.edited.csv").read_bytes().endswith(b"INCLUDE")
    assert (home / "out" / "works.edited-2.csv").read_bytes().endswith(b"EXCLUDE")
    assert build().unchanged


def test_a_cut_output_is_written_again_whatever_its_times_say(home):
    build()
    turtle = home / "out" / "graph.ttl"
    whole = turtle.read_bytes()
    turtle.write_bytes(whole[:1000])
    (home / "out" / "manifest.json").touch()
    assert not build().unchanged
    assert turtle.read_bytes() == whole


def test_a_catalogue_that_keeps_its_size_and_time_is_read_again(home):
    for number in ("2301.01111", "2301.02222"):
        Path("arxiv.jsonl").write_text(f'{{"id": "{number}", "title": "{BEAVERS}", "authors": ""}}')
        os.utime("arxiv.jsonl", (0, 0))
        assert build(catalog="arxiv.jsonl").find(BEAVERS).arxiv_id == number


def test_the_result_does_not_depend_on_where_the_outputs_lie(home):
    (home / "scans" / "a" / "cut.json").write_text(
        '{"paper": {"title": "Foxes"}, "cited_papers": ['
    )
    elsewhere = build().problems
    assert [problem.file for problem in elsewhere] == ["a/cut.json"]
    assert build(out="scans/a").problems == elsewhere
    assert build(out="scans/a").unchanged
    assert build().problems == elsewhere


@pytest.mark.parametrize("name", ["Foxes.txt", "Foxes.html", "Foxes.md", "Foxes.jsonl"])
@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf \r\n", b"\0" * 300])
def test_an_emptied_scan_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    [problem] = read_scans([tmp_path]).problems
    assert problem.file == name


def test_an_export_replaces_an_unedited_export_and_keeps_an_edited_one(home):
    build()
    citegraph.export("bibtex", "list.bib")
    citegraph.export("bibtex", "list.bib", n=1)
    mine = Path("list.bib").read_text() + "% my notes\n"
    assert mine.count("@") == 1
    Path("list.bib").write_text(mine)
    said = []
    citegraph.export("bibtex", "list.bib", notify=said.append)
    assert sorted(path.name for path in home.glob("*.bib")) == ["list.bib", "list.earlier.bib"]
    assert Path("list.earlier.bib").read_text() == mine
    assert "list.earlier.bib" in said[0]


@pytest.mark.parametrize(
    "mine",
    ["@book{mine,\n  title = {My Own Entry},\n}\n", '[{"id": "mine"}]', "Notes on urn:citegraph:"],
)
def test_an_export_replaces_no_file_of_another_kind(home, mine):
    build()
    Path("mine.txt").write_text(mine)
    for export_format in ("bibtex", "csl-json", "turtle"):
        with pytest.raises(CitegraphError, match="your own work"):
            citegraph.export(export_format, "mine.txt")
    assert Path("mine.txt").read_text() == mine


def test_an_export_from_another_computer_is_kept_beside_the_new_one(home):
    write_scan(home, "b", "Urban Foxes and Their Dens", [BEAVERS, OTTERS])
    build()
    formats = "turtle n-triples json-ld rdf-xml shapes html graphml vosviewer bibtex csl-json"
    for name in formats.split():
        with Path(name).open("wb") as stream:  # a stream leaves no note in the cache
            citegraph.export(name, stream)
        earlier = Path(name).read_bytes()
        citegraph.export("bibtex", name, n=1)
        assert Path(f"{name}.earlier").read_bytes() == earlier
        assert Path(name).read_text().count("@") == 1


def test_an_export_replaces_no_input_even_if_it_was_exported(home):
    build()
    citegraph.export("bibtex", "library.bib")
    build(catalog="library.bib")
    Path("link.bib").symlink_to("library.bib")
    for name in ("library.bib", "link.bib", "scans/a/scan.json", "overrides.yaml", "config.yaml"):
        with pytest.raises(CitegraphError, match="the build reads"):
            citegraph.export("csl-json", name)


def test_a_failed_init_leaves_no_file(home, monkeypatch):
    with pytest.raises(CitegraphError):
        citegraph.init(scans="caf\udce9")
    opened = Path.open

    def full_disk(path, *arguments, **options):
        if path == Path("topics.yaml"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", full_disk)
    with pytest.raises(CitegraphError, match="No space"):
        citegraph.init(topics=True)
    assert not Path("config.yaml").exists()


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_adding_an_override_leaves_the_saved_bytes_alone(tmp_path, encoding, line_end):
    head = "# Dvořák, Čapek\noverrides:\n  - same: [Otters, Foxes]\n".replace("\n", line_end)
    tail = "format_version: 1  # Čapek"
    path = tmp_path / "overrides.yaml"
    path.write_bytes((head + tail).encode(encoding))
    added = Override(different=("Vögel", "河狸"), by="Zoë")
    add_override(path, added)
    text = path.read_bytes().decode(encoding)
    assert (text[: len(head)], text[-len(tail) :]) == (head, tail)
    assert text.count("\n") == text.count(line_end)
    assert read_overrides(path)[-1].override == added


def test_decisions_made_at_the_same_time_are_all_saved(tmp_path):
    path = tmp_path / "overrides.yaml"
    decisions = [Override(same=(f"Otters {number}", "Foxes")) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda decision: add_override(path, decision), decisions))
    assert {entry.override for entry in read_overrides(path)} == set(decisions)
