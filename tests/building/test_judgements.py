"""Claims and answers, as files and as rows."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citegraph
from citegraph.model.table import csv_cell, write_csv
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.tables import paper_tables
from citegraph.store.folder import open_build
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


def test_the_api_gives_the_rows_of_the_files(built):
    for name, rows in (("answers", built.answers()), ("flags", built.flags())):
        spelt = [{column: csv_cell(cell) for column, cell in row.items()} for row in rows]
        assert spelt == read_table(built.path / f"{name}.csv") != []
    assert built.answers(citegraph.WorkFilter(cites=OTTERS)) == []


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, ["Otters sorted by colour", "Sorting generalises", "Seals sort nothing"]),
        ({"words": "SORTS color"}, ["Otters sorted by colour"]),
        ({"words": "generalization"}, ["Sorting generalises"]),
        ({"words": "count"}, []),
        ({"support": ["Moderate", "weak"]}, ["Otters sorted by colour", "Seals sort nothing"]),
        ({"where": citegraph.WorkFilter(cites=OTTERS)}, ["Seals sort nothing"]),
        ({"n": 1}, ["Otters sorted by colour"]),
    ],
)
def test_claims_are_chosen_by_words_support_and_filter(built, asked, expected):
    assert [row["claim"] for row in built.claims(**asked)] == expected


def test_a_claim_names_who_relies_on_its_paper_and_who_may(built):
    rows = built.claims("colour")
    assert cells(rows, "cited_by", "relied_on", "relied_on_by", "citers_without_note") == [
        (2, 1, built.find(SEALS).key, 1)
    ]
    assert "Relying on a paper is not relying on each of its claims." in " ".join(rows.notes)
    assert f"1 paper: {SEALS} (no reason is given by 1 citer)" in rows.worded[0]["claims"]


@pytest.mark.parametrize("asked", [{"support": "feeble"}, {"words": "?"}, {"words": 5}])
def test_a_wrong_request_for_claims_is_refused(built, asked):
    with pytest.raises(citegraph.UsageError):
        built.claims(**asked)


def test_the_report_has_the_evidence_table(built):
    tables = paper_tables(Scope(open_build(built.path).corpus, claim_words="sorting"))
    [table] = [own.table for own in tables if own.name == "evidence"]
    assert [(row["Paper"], row["Support"]) for row in table] == [
        (OTTERS, "weak"),
        ("", "unsupported"),
        (SEALS, "moderate"),
    ]
    assert table[2]["Relied on by"] == "no included paper"


CELLS = st.text() | st.sampled_from([None, True, False, 0, 1, 1.0, -2.5, "1", '"', "\r", ""])


@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=6))
def test_csv_is_written_as_the_standard_library_writes_it(rows):
    ours, theirs = io.StringIO(newline=""), io.StringIO(newline="")
    write_csv(ours, ["a"], rows)
    csv.writer(theirs).writerows(map(csv_cell, row) for row in [["a"], *rows])
    assert ours.getvalue() == theirs.getvalue()
