"""The numbers are those worked out by hand for the papers in conftest.py."""

import csv
import re

import pytest
from msgspec.structs import replace

from citegraph.answers.choosing.filters import WorkFilter
from citegraph.model.scans import Answer
from citegraph.outputs.report.checklist import answer_tables
from citegraph.outputs.report.figures.flow import flow_data
from citegraph.outputs.report.methods import methods_paragraph
from citegraph.outputs.report.scope import Scope
from citegraph.pipeline import analyse
from citegraph.settings.schema import Settings
from tests.corpora import read_table


def test_the_flow_accounts_for_every_file_scan_and_reference(report):
    counts = {row["id"]: int(row["count"]) for row in read_table(report / "figure-flow.csv")}
    assert counts == {
        **{"files": 7, "unreadable": 1},
        **{"scans": 6, "excluded_scans": 1, "superseded": 1, "papers": 4},
        **{"references": 16, "excluded_references": 2, "repeated": 2, "citations": 12},
        **{"works": 10, "scanned": 4, "cited_only": 6},
        **{"not_found": 0, "ambiguous": 0, "not_asked": 9},
        **{"resolved": 1, "verified": 0, "found_by_title": 1},
    }


def test_the_flow_ends_with_what_a_filter_keeps(small):
    rows = flow_data(Scope(small, WorkFilter(since=2024))).rows
    assert [(row[2], row[4]) for row in rows[-2:]] == [
        ("filtered_works", 2),
        ("filtered_papers", 2),
    ]


def test_exclusions_say_who_and_why(report):
    text = (report / "table-exclusions.md").read_text(encoding="utf-8")
    assert r"| Epsilon is out of scope | Ana | \[sic\] 100% off topic |" in text


def test_top_works_have_ranks_intervals_and_retractions(report):
    rows = read_table(report / "figure-top-works.csv")
    assert [row["rank"] for row in rows] == list("1133333399")
    assert all(int(r["rank_low"]) <= int(r["rank"]) <= int(r["rank_high"]) for r in rows)
    assert [row["title"] for row in rows if row["retraction"]] == ["A classic result"]
    for suffix in ("md", "tex"):
        text = (report / f"table-top-works.{suffix}").read_text(encoding="utf-8")
        assert "[RETRACTED] A classic result" in text.replace("\\", "")


def test_the_weak_corner_and_the_unassessed_are_in_the_data(report):
    rows = read_table(report / "figure-influence-soundness.csv")
    corner = [r["title"] for r in rows if r["influential"] == r["weak"] == "true"]
    assert corner == ["Alpha on jailbreak attacks"]
    assert sum(not row["soundness"] for row in rows) == 7


def test_theme_shares_have_wilson_intervals(report):
    [row] = [r for r in read_table(report / "figure-themes.csv") if r["theme"] == "small-sample"]
    assert (row["flagged"], row["papers"]) == ("2", "4")
    assert [float(row["share_low"]), float(row["share_high"])] == pytest.approx([0.15, 0.85], 1e-3)
    years = read_table(report / "figure-themes-by-year.csv")
    found = {r["year"]: (r["flagged"], r["papers"]) for r in years if r["theme"] == "small-sample"}
    assert found == {"2023": ("1", "1"), "2024": ("1", "2"), "unknown": ("0", "1")}


def test_categories_pool_the_answers_that_apply(report):
    [row] = read_table(report / "figure-checklist.csv")
    assert (row["papers"], row["passed"], row["applicable"]) == ("3", "10", "16")
    assert row["pass_rate"] == "0.625"


def test_r_can_tell_not_applicable_from_not_asked(report):
    with (report / "paper-by-question.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["title"].split()[0]: row for row in csv.DictReader(file)}
    sixth = {name: row["artifacts.q6"] for name, row in rows.items()}
    assert sixth == {"Alpha": "pass", "Beta": "not_applicable", "Gamma": "NA", "Delta,": "NA"}
    assert [rows[name]["weak"] for name in ("Alpha", "Beta", "Delta,")] == ["TRUE", "FALSE", "NA"]
    assert next(iter(rows["Alpha"])) == "work"
    key = read_table(report / "questions.csv")[-1]
    assert list(key.values())[:7] == ["artifacts.q6", "artifacts", "q6", "1", "0", "1", "2"]


def test_the_real_scans_rows_hold_their_known_pass_rates(shared, tmp_path):
    corpus = analyse(
        Settings(scans=(shared / "data" / "scans",), offline=True, out=tmp_path)
    ).corpus
    rows = answer_tables(Scope(corpus))[0].rows
    rates = {(row.count("pass"), row.count("pass") + row.count("fail")) for row in rows}
    assert rates == {(17, 26), (20, 54), (34, 39), (5, 12), (29, 61)}


def test_any_questions_get_distinct_names_that_r_keeps(small):
    scan = small.scans[next(iter(small.papers.values())).scan]
    odd = [
        ("a", "x y"),
        ("a", "x-y"),
        ("", "1st"),
        ("安全", "评估"),
        ("安全", "测试"),
        ("", "title"),
    ]
    scan = replace(scan, answers=tuple(Answer(*question, True) for question in odd))
    answers, key = answer_tables(Scope(replace(small, scans={**small.scans, scan.id: scan})))
    assert len(set(answers.columns)) == len(answers.columns)
    assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", name) for name in answers.columns)
    assert set(odd) <= {row[1:3] for row in key.rows}


def test_methods_describe_this_build(small):
    text = methods_paragraph(Scope(small, WorkFilter(since=2024), intervals=True))
    for fact in (
        f"6 scans (structured appraisals of papers) with citegraph {small.provenance.version}",
        "We excluded 1 scan",
        "4 distinct papers",
        "We resolved 1 of the works against bibliographic records (Crossref: 1)",
        "1 work is marked as retracted",
        "holds 1 override: 1 to exclude scans (signed by Ana)",
        "No lock file was kept",
        "filtered (2024 or later)",
        "1,000 resamples",
        "soundness is below −0.1",
        "made by language models",
        "unknown soundness",
    ):
        assert fact in text


def test_methods_follow_the_settings(small, tmp_path):
    settings = small.provenance.settings
    settings = replace(
        settings,
        lock=tmp_path / "review.lock",
        frozen=True,
        prefer_scan=4,
        measures=replace(settings.measures, weak_below=-0.25),
    )
    provenance = replace(small.provenance, settings=settings, side_files={"lock": "ab" * 32})
    text = methods_paragraph(Scope(replace(small, provenance=provenance)))
    assert "All look-ups came from the lock file review.lock (SHA-256 abababababab…)" in text
    assert "version 4" in text
    assert "soundness is below −0.25" in text
    assert "resamples" not in text
    assert str(tmp_path) not in text


def test_a_filter_counts_what_it_leaves_out_among_the_chosen_works(small):
    """Delta is the only scanned paper with no year. Classic and five cited works have none."""
    undated = "The filter leaves out {} of unknown year."
    assert undated.format("7 works") in Scope(small, WorkFilter(since=2020)).ranking.notes
    scanned = WorkFilter(since=2020, scanned=True)
    assert undated.format("1 work") in Scope(small, scanned).ranking.notes
    by_citers = Scope(small, WorkFilter(citers=WorkFilter(since=2020))).ranking.notes
    assert "The citations of 1 paper of unknown year are left out." in by_citers
