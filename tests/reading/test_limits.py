import json
import tracemalloc

import pytest

from citegraph.reading import limits, read_scans
from citegraph.reading.scans import contents
from tests.conftest import ROOT
from tests.reading.samples import lines_of, only_scan, pretty, read, scan, write


def test_fifty_thousand_references(tmp_path):
    references = [{"title": f"Work {n}"} for n in range(50_000)]
    found = only_scan(tmp_path, json.dumps(scan(cited_papers=references)))
    assert found.references[-1].cited.title == "Work 49999"
    assert len(found.references) == 50_000


def test_too_many_references_refuse_the_scan(tmp_path):
    reading = read(tmp_path, json.dumps(scan(cited_papers=["A"] * 100_001)))
    assert reading.scans == ()
    assert "the limit is 100,000" in reading.problems[0].message


def test_a_long_title_costs_only_its_reference(tmp_path):
    titles = [{"title": "a" * 2001}, {"title": "b" * 2000}]
    reading = read(tmp_path, scan(cited_papers=titles))
    assert [entry.position for entry in reading.scans[0].references] == [1]
    assert [problem.kind for problem in reading.problems] == ["too-large"]
    assert read(tmp_path, scan("a" * 2001)).scans == ()


@pytest.mark.parametrize(("depth", "scans"), [(99, 1), (100, 0), (500, 0), (100_000, 0)])
def test_nesting(tmp_path, depth, scans):
    text = pretty(scan(key_findings="HERE")).replace('"HERE"', "[" * depth + "]" * depth)
    reading = read(tmp_path, text)
    assert len(reading.scans) == scans
    assert [problem.kind for problem in reading.problems] == ["too-large"] * (1 - scans)


@pytest.mark.parametrize("unit", ["[", '{"paper":', "{", "1,", '"'])
def test_endless_repetition_gives_a_short_report(tmp_path, unit):
    reading = read(tmp_path, "[" + unit * 20_000)
    assert 1 <= len(reading.problems) <= limits.PROBLEMS_LISTED + 2


def test_problems_past_the_first_hundred_are_counted(tmp_path):
    reading = read(tmp_path, scan(cited_papers=[None] * 130))
    assert len(reading.problems) == 101
    assert reading.problems[-1].message.startswith("30 more")


@pytest.mark.parametrize(("start", "most_mb"), [(b'{"paper": {"title": "', 80), (b"A page", 12)])
def test_a_huge_file_is_refused_in_little_memory(tmp_path, start, most_mb):
    for name, data in [
        ("scan.json", start.ljust(300, b"x")),
        ("other.json", b'{"a": "'.ljust(300)),
    ]:
        with (tmp_path / name).open("wb") as file:
            file.write(data)
            file.truncate(limits.FILE_BYTES + 1)
    tracemalloc.start()
    (problem,) = read_scans([tmp_path]).problems
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (problem.file, problem.kind) == ("scan.json", "too-large")
    assert "64 MB" in problem.message
    assert peak < most_mb * limits.MB


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_lines_streams_past_the_size_of_a_file(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(contents, "CHUNK_BYTES", 333)
    monkeypatch.setattr("citegraph.reading.files.CHUNK_BYTES", 333)
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    monkeypatch.setattr(limits, "LINE_BYTES", 5_000)
    text = lines_of(*(scan(f"Étude {n}") for n in range(100))) + "{oops}\n"
    write(tmp_path, {"all.jsonl": text.replace("\n", "\r\n").encode(encoding)})
    reading = read_scans([tmp_path])
    assert {found.paper.title for found in reading.scans} == {f"Étude {n}" for n in range(100)}
    assert [problem.message[:19] for problem in reading.problems] == ["line 101, column 6:"]


def test_the_manual_states_the_limits():
    manual = (ROOT / "docs" / "input.md").read_text("utf-8")
    sizes = (limits.FILE_BYTES, limits.LINE_BYTES, limits.ARCHIVE_BYTES)
    counts = (limits.NESTING, limits.TITLE_CHARS, limits.ENTRIES, limits.AUTHORS, limits.VALUES)
    for stated in [*map(limits.megabytes, sizes), *(f"{count:,} " for count in counts)]:
        assert stated in manual
