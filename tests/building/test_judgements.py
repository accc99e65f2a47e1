"""Claims and answers, as files and as rows."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citegraph
from citegraph.model.table import csv_cell, write_csv
from tests.corpora import checklist, read_table, write_scan

OTTERS, SEALS, KELP = "Otters sort pebbles", "Harbour seals again", "Kelp as a planning benchmark"
OVERRIDES = f"""overrides:
- {{correct: data, paper: {OTTERS}, answer: partial, by: Ann, why: on request}}
- {{exclude: gone, by: Ann, why: off topic}}
"""


def claims(**supports):
    return [
        {"claim": text.replace("_", " "), "evidence": "Table 1, row 2", "supported": support}
        for text, support in supports.items()
    ]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = tmp_path_factory.mktemp("claims")
    old = {"claims": claims(Otters_count="strong"), "checklist": checklist(code=False)}
    write_scan(home, "otters", OTTERS, **old)
    write_scan(
        home,
        "otters",
        OTTERS,
        name="scan-v5.json",
        scan_version=5,
        rater="Bo",
        claims=claims(Otters_sorted_by_colour="weak", Sorting_generalises="unsupported"),
        checklist=checklist(code=True, data=False, ethics=None),
        red_flags=["No error bars"],
    )
    used = {"title": OTTERS, "relevance": "Benchmark used for evaluation in this paper"}
    write_scan(home, "seals", SEALS, [used], claims=claims(Seals_sort_nothing="moderate"))
    write_scan(home, "kelp", KELP, [OTTERS])
    write_scan(home, "gone", "Walrus tusks", claims=[{"claim": "=Tusks sort"}])
    (home / "overrides.yaml").write_text(OVERRIDES)
    paths = {"out": home / "out", "overrides": home / "overrides.yaml"}
    return citegraph.build(home / "scans", offline=True, **paths)


def cells(rows, *columns):
    return sorted(tuple(row[column] for column in columns) for row in rows)


def test_every_claim_has_a_row_that_says_whether_it_counts(built):
    rows = read_table(built.path / "claims.csv")
    assert list(rows[0])[:6] == ["work", "scan", "claim", "evidence", "support", "counted"]
    assert cells(rows, "claim", "support", "counted", "state") == [
        ("'=Tusks sort", "", "false", "excluded"),
        ("Otters count", "strong", "false", "superseded"),
        ("Otters sorted by colour", "weak", "true", "preferred"),
        ("Seals sort nothing", "moderate", "true", "preferred"),
        ("Sorting generalises", "unsupported", "true", "preferred"),
    ]


def test_the_counted_answers_make_the_pass_rate(built):
    rows = read_table(built.path / "answers.csv")
    first = "work scan rater category question answer justification counted"
    assert list(rows[0])[:8] == first.split()
    assert cells(rows, "rater", "question", "answer", "counted") == [
        ("bo", "code", "pass", "true"),
        ("bo", "data", "partial", "true"),
        ("bo", "ethics", "not_applicable", "true"),
        ("scan version 1", "code", "fail", "false"),
    ]
    assert [row["corrected_from"] for row in rows if row["question"] == "data"] == ["fail"]
    [work] = [row for row in read_table(built.path / "works.csv") if row["title"] == OTTERS]
    assert (work["work"], work["pass_rate"]) == (rows[0]["work"], "0.75")


CELLS = st.text() | st.sampled_from([None, True, False, 0, 1, 1.0, -2.5, "1", '"', "\r", ""])


@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=6))
def test_csv_is_written_as_the_standard_library_writes_it(rows):
    ours, theirs = io.StringIO(newline=""), io.StringIO(newline="")
    write_csv(ours, ["a"], rows)
    csv.writer(theirs).writerows(map(csv_cell, row) for row in [["a"], *rows])
    assert ours.getvalue() == theirs.getvalue()
