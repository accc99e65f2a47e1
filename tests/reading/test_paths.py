"""Which files are read, and what they and their scans are called."""

import hashlib
import os
from itertools import permutations
from pathlib import Path

import pytest

from citegraph.errors import UsageError
from citegraph.model.base import Severity
from citegraph.reading import read_scans
from tests.reading.samples import html_page, lines_of, plain_page, pretty, read, scan, write

TRIAGE = {"paper": {"title": "T"}, "applicability": {}, "cited_papers": [], "red_flags": []}
SCHEMA = {"$schema": "x", "properties": {"paper": {"title": "P"}, "cited_papers": {}}}
MANIFEST = {"generator": "citegraph", "format_version": 1}
EXAMPLE = f"# Scan agent\n\nWrite this:\n\n```json\n{pretty(scan('...'))}\n```\n"
SURVEY_EXTRAS = {
    "README.md": EXAMPLE,
    "GUIDE.md": EXAMPLE,
    "agents/scan-agent.md": EXAMPLE,
    "agents/scan-triage.md": 'Write {"paper": {"title": ...}, "cited_papers": [...]}',
    "registry.jsonl": lines_of({"id": "a", "title": "A"}),
    "papers/a/triage.json": TRIAGE,
    "papers/a/first-look.json": TRIAGE,
    "papers/a/triage-page.txt": plain_page(pretty(TRIAGE), "triage.json"),
    "papers/a/calibration.json": {"opus_checklist": {"artifacts": {"code_released": True}}},
    "papers/a/metadata.json": {"paper": {"title": "A"}, "references": [{"title": "B"}]},
    "papers/a/paper.txt": 'A checklist of {"paper": {red flags',
    "papers/a/paper.pdf": b"%PDF",
    "schema/scan.schema.json": SCHEMA,
    "schema/scan-v4.json": SCHEMA,
    "scripts/scan.py": "print({'paper': {}})",
    "analysis/scan-summary.json": [{"paper": "a", "red_flags": 3}] * 2000,
    "analysis/ranking.json": [{"paper": {"title": "A"}, "red_flags": 3}] * 2000,
    "analysis/scans.json": {"total": 3},
    "explorer/data.json": [{"title": "A", "cited_papers": [], "red_flags": []}],
    "guide-page.txt": plain_page(EXAMPLE, "scan-agent.md"),
    "analysis/everything.json": {"papers": [scan()]},
    "explorer/index.html": f"<html><script>const data = {pretty(scan())}</script></html>",
    "explorer/tsconfig.json": '{"strict": true, // yes\n}',
    "explorer/node_modules/x/scan.json": "broken",
    ".git/scan.json": "broken",
    "papers/a/._scan.json": b"\0\5\26\7",
    "config.yaml": "scans: [papers]",
    "overrides.yaml": "same: []",
    "citegraph.lock": '{"format_version": 1}',
    "report.json": {"format_version": 1, "counts": {"scans": 1}, "problems": []},
    "old-build/manifest.json": MANIFEST,
    "old-build/report.json": "broken",
}


def files_of(*paths, **options):
    reading = read_scans(paths, **options)
    assert reading.problems == ()
    return sorted(found.file for found in reading.scans)


def test_a_clone_of_the_survey(tmp_path):
    scans = {"papers/a/scan.json": scan(), "papers/a/scan-v5.json": scan(scan_version=5)}
    write(tmp_path, SURVEY_EXTRAS | scans)
    assert files_of(tmp_path) == sorted(scans)


def test_files_are_counted_and_hashed(tmp_path):
    text = lines_of(scan("A"), scan("B"))
    reading = read_scans([write(tmp_path, {"all.jsonl": text, "notes.txt": "To do", "a.pdf": ""})])
    (file,) = reading.files
    assert (file.scans, file.sha256) == (2, hashlib.sha256(text.encode()).hexdigest())
    assert reading.passed_over == 2


def test_building_into_the_folder_of_scans_still_reads_them(tmp_path):
    before = read_scans([write(tmp_path, {"a/scan.json": scan()})])
    write(tmp_path, {"manifest.json": MANIFEST, "graph.html": "<html>", "citegraph.lock": "{}"})
    assert read_scans([tmp_path]) == before
    assert files_of(tmp_path) == ["a/scan.json"]


def test_a_shell_pattern_may_name_the_known_other_files(tmp_path):
    files = {"scan.json": scan(), "triage.json": TRIAGE, "paper.txt": "x", "metadata.json": {}}
    write(tmp_path, files | {"README.md": "x"})
    assert files_of(*tmp_path.iterdir()) == ["scan.json"]


def test_a_named_file_must_hold_a_scan_whatever_its_name(tmp_path):
    write(tmp_path, {".mine.dat": scan(), "notes.txt": "Dear diary"})
    reading = read_scans([tmp_path / ".mine.dat", tmp_path / "notes.txt"])
    assert [found.file for found in reading.scans] == [".mine.dat"]
    assert [(p.file, p.kind) for p in reading.problems] == [("notes.txt", "not-a-scan")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("SCAN-V4.JSON", "{"),
        ("scan (2).json", ""),
        ("scan.json.html", "<html>Sign in</html>"),
        ("scan.yaml", "paper:\n  title: T"),
        ("x.json", pretty(scan())[:40]),
        ("x.json", pretty(scan(paper={"title": None}))),
        ("x.json", pretty({"cited_papers": [], "red_flags": []})),
        ("x.html", html_page("{")),
        ("x.md", f"```json\n{pretty(scan())[:200]}"),
    ],
    ids=lambda value: value[:14],
)
def test_what_should_be_a_scan_by_name_or_content(tmp_path, name, content):
    (problem,) = read(tmp_path, content, name).problems
    assert (problem.file, problem.severity) == (name, Severity.ERROR)


def test_broken_json_of_no_known_kind_is_only_noticed(tmp_path):
    (problem,) = read(tmp_path, "{oops", "x.json").problems
    assert problem.severity is Severity.NOTICE


def test_a_missing_path_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match="nowhere"):
        read_scans([tmp_path / "nowhere"])


def test_equal_names_under_two_paths_are_told_apart(tmp_path):
    names = ["ann/papers/a/scan.json", "bo/papers/a/scan.json", "bo/papers/b/scan.json"]
    write(tmp_path, dict.fromkeys(names, scan()))
    both = files_of(tmp_path / "ann/papers", tmp_path / "bo/papers")
    assert both == ["ann/papers/a/scan.json", "b/scan.json", "bo/papers/a/scan.json"]
    assert files_of(*(tmp_path / name for name in names[1:])) == ["a/scan.json", "b/scan.json"]


def test_order_overlap_and_working_directory_change_nothing(tmp_path, monkeypatch):
    write(tmp_path, {"p/a/scan.json": scan(), "p/b/scan.json": scan(), "q/a/scan.json": scan("Q")})
    expected = read_scans([tmp_path / "p", tmp_path / "q"])
    assert len({found.id for found in expected.scans}) == 3
    monkeypatch.chdir(tmp_path / "p")
    for paths in permutations([Path(), Path("a"), Path("b/scan.json"), Path("../q")]):
        assert read_scans(paths) == expected


def test_an_id_outlives_new_scans_moves_and_edits(tmp_path):
    (before,) = read(tmp_path, scan("Quiet Agents: Don’t Tell")).scans
    assert before.id.startswith("quiet-agents-dont-tell-v2-")
    edited = scan("Quiet Agents: Don’t Tell", red_flags=[])
    after = read(tmp_path, lines_of(scan("Quiet Agents, Don’t Tell"), edited), "all.jsonl")
    assert {found.paper.title: found.id for found in after.scans}[before.paper.title] == before.id


def test_links_are_followed_once_and_loops_never(tmp_path):
    write(tmp_path, {"in/z/scan.json": scan(), "linked/scan.json": scan(), "x/scan.json": scan()})
    for link, target in [("a", "z"), ("more", "../linked"), ("up", ".."), ("z/back", "..")]:
        (tmp_path / "in" / link).symlink_to(target)
    (tmp_path / "linked/again").symlink_to("../in")
    (tmp_path / "in/self").symlink_to("self")
    assert files_of(tmp_path / "in") == ["more/scan.json", "z/scan.json"]


def test_pipes_and_dead_links_are_reported_and_never_opened(tmp_path):
    os.mkfifo(tmp_path / "scan.json")
    os.mkfifo(tmp_path / "control")
    (tmp_path / "scan-v4.json").symlink_to("gone")
    reading = read_scans([tmp_path, tmp_path / "scan.json"])
    assert [(p.file, p.kind) for p in reading.problems] == [
        ("scan-v4.json", "unreadable"),
        ("scan.json", "unreadable"),
    ]


def test_a_name_that_is_not_utf8(tmp_path):
    write(tmp_path, {os.fsdecode(b"caf\xe9\n/scan.json"): scan()})
    assert files_of(tmp_path) == ["café /scan.json"]


def test_progress_reaches_its_total(tmp_path):
    steps = []
    write(tmp_path, {"a.json": scan(), "b.json": scan()})
    read_scans([tmp_path], progress=lambda _, done, total: steps.append((done, total)))
    assert steps == [(1, 2), (2, 2)]


def test_a_build_hides_no_scan_that_shares_its_folder(tmp_path):
    write(tmp_path, {"a/manifest.json": MANIFEST, "a/b/first.json": scan(), "out/x.json": scan()})
    assert files_of(tmp_path) == ["a/b/first.json", "out/x.json"]


def test_a_pattern_that_no_shell_expanded(tmp_path):
    write(tmp_path, {"a/one.json": scan(), "b/two.json": scan(), "b/three.json": scan()})
    assert files_of(tmp_path / "*" / "???.json") == ["one.json", "two.json"]
    with pytest.raises(UsageError, match="no such file"):
        read_scans([tmp_path / "*.zip"])
