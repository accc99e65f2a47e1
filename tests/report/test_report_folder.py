"""A report replaces only its own files, and all of them or none."""

import errno
import json
from pathlib import Path

import pytest

import citegraph
from citegraph.errors import CitegraphError, UsageError
from citegraph.outputs.report.folder import FILE_LIST, publish
from citegraph.outputs.report.scope import Scope
from citegraph.reading import read_scans
from citegraph.settings.schema import Settings
from tests.corpora import snapshot, write_scan

FIRST = {"methods.md": b"first\n", "figure-old.svg": b"old"}
SECOND = {"methods.md": b"second\n", "figure-new.svg": b"new"}


@pytest.fixture
def write(small, tmp_path):
    return lambda files, folder=tmp_path: publish(Scope(small), files, folder)


def test_stale_files_go_and_the_users_stay(write, tmp_path):
    (tmp_path / "paper.tex").write_bytes(b"mine")
    write(FIRST)
    write(SECOND)
    found = snapshot(tmp_path)
    record = json.loads(found.pop(FILE_LIST))
    assert found == {**SECOND, "paper.tex": b"mine"}
    assert (record["generator"], record["format_version"]) == ("citegraph", 1)
    assert set(record["files"]) == set(SECOND)


def test_files_named_like_a_builds_are_left_alone(write, tmp_path):
    mine = {"model.sqlite": b"mine", "previous.sqlite": b"also mine"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write(FIRST)
    assert mine.items() <= snapshot(tmp_path).items()


@pytest.mark.parametrize("name", ["methods.md", FILE_LIST])
def test_a_strangers_file_stops_the_report(write, tmp_path, name):
    (tmp_path / name).write_bytes(b"\xffmine")
    with pytest.raises(CitegraphError, match=rf"{name} \(not from a report\)"):
        write(FIRST)
    assert snapshot(tmp_path) == {name: b"\xffmine"}


def test_an_edited_file_is_the_users(write, tmp_path):
    write(FIRST)
    (tmp_path / "methods.md").write_bytes(b"my wording")
    (tmp_path / "figure-old.svg").write_bytes(b"my touch-up")
    before = snapshot(tmp_path)
    with pytest.raises(CitegraphError, match=r"methods.md \(edited"):
        write(SECOND)
    assert snapshot(tmp_path) == before
    (tmp_path / "methods.md").unlink()
    write(SECOND)
    assert (tmp_path / "figure-old.svg").read_bytes() == b"my touch-up"


def test_other_line_ends_are_no_edit(write, tmp_path):
    write(FIRST)
    (tmp_path / "methods.md").write_bytes(b"first\r\n")
    write(SECOND)
    assert (tmp_path / "methods.md").read_bytes() == b"second\n"


def test_the_record_cannot_name_a_file_elsewhere(write, tmp_path):
    folder = tmp_path / "report"
    write(FIRST, folder)
    (tmp_path / "kept.svg").write_bytes(b"old")
    record = folder / FILE_LIST
    record.write_text(record.read_text().replace("figure-old.svg", "../kept.svg"))
    write(SECOND, folder)
    assert (tmp_path / "kept.svg").exists()


def test_a_newer_record_is_respected(write, tmp_path):
    (tmp_path / FILE_LIST).write_text(
        '{"generator": "citegraph", "format_version": 2, "files": {}}'
    )
    with pytest.raises(CitegraphError, match="newer citegraph"):
        write(FIRST)


def test_a_full_disk_leaves_the_earlier_report_whole(write, tmp_path, monkeypatch):
    write(FIRST)
    before, write_bytes = snapshot(tmp_path), Path.write_bytes

    def fill_up(path, content):
        if content == b"new":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(CitegraphError, match="No space left"):
        write(SECOND)
    assert snapshot(tmp_path) == before


def test_a_file_or_a_build_is_no_place_for_a_report(write, tmp_path, example_build):
    (tmp_path / "file").touch()
    for folder, cause in ((tmp_path / "file", "is a file"), (example_build, "holds a build")):
        with pytest.raises(UsageError, match=cause):
            write(FIRST, folder)


def test_a_report_neither_hides_nor_alarms_the_scans_beside_it(write, tmp_path):
    write_scan(tmp_path, "a", "A paper", ["A work"])
    write(FIRST)
    reading = read_scans([tmp_path])
    assert (len(reading.scans), reading.problems) == (1, ())


@pytest.mark.parametrize("named_in", ["settings", "command line"])
def test_a_file_that_the_build_reads_is_not_replaced(small, tmp_path, monkeypatch, named_in):
    monkeypatch.chdir(tmp_path)
    library = tmp_path / "paper" / "references.bib"
    publish(Scope(small), {library.name: b"@misc{a, title={Oak}}"}, library.parent)
    settings = Settings(catalog=(library,))
    if named_in == "command line":
        write_scan(tmp_path, "a", "Elm", ["Oak"])
        citegraph.build("scans", catalog=[library], offline=True)
        settings = Settings()
    before = snapshot(library.parent)
    with pytest.raises(CitegraphError, match=r"references\.bib, which the build reads"):
        publish(Scope(small), {library.name: b"other"}, library.parent, settings)
    assert snapshot(library.parent) == before
    # Another report's file has the same name, and is no input.
    for content in (b"first", b"second"):
        publish(Scope(small), {library.name: content}, tmp_path / "other", settings)
    assert (tmp_path / "other" / library.name).read_bytes() == b"second"
