"""Tables as people save them."""

import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from citegraph import SettingsError, UsageError
from citegraph.reading import limits, read_scans
from citegraph.reading.tables.cells import USUAL, Meaning, read_cell
from citegraph.reading.tables.grids import TableError, read_grid

PLAIN = 'Title,Code,Data\n"Café, Open",Yes,No\nSecond Paper,No,Partly\n'
EXPECTED = [
    ("Café, Open", {"code": True, "data": False}),
    ("Second Paper", {"code": False, "data": 0.5}),
]


def answers(rows):
    return [(row.paper.title, {a.question: a.passed for a in row.answers}) for row in rows]


def workbook(*sheets, merge=None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(packed := io.BytesIO())
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("cp1252"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        "Title\tCode\tData\nCafé, Open\tYes\tNo\nSecond Paper\tNo\tPartly\n".encode("utf-16"),
        "sep=;\nTitle;Code;Data\nCafé, Open;1;0\nSecond Paper;0,0;0,5\n",
        "Our review;;\n\n TITLE ;code;Data \nCafé, Open;TRUE;n\n;;\nSecond Paper;FALSE;unclear\n",
        PLAIN.replace("Data\n", "Data,title\n"),
        PLAIN + "Title,Code,Data\nTotal,7,0.5\n",
        workbook(
            (
                "A",
                [
                    ["Review"],
                    [],
                    ["Title", "Code", "Data"],
                    ["Café, Open", True, 0],
                    ["Second Paper", "no", 0.5],
                ],
            )
        ),
    ],
    ids=range(9),
)
def test_every_way_of_saving_gives_the_same_answers(read, content):
    rows, problems = read(content)
    assert (answers(rows), problems) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("cell", "meaning", "rest"),
    [
        ("No, link is broken", Meaning.FAIL, "link is broken"),
        ("[Yes] Section 4", Meaning.PASS, "Section 4"),
        ("YES - see 4.1", Meaning.PASS, "see 4.1"),
        ("No\nThe link is dead", Meaning.FAIL, "The link is dead"),
        ("Yes (partly)", Meaning.PARTIAL, "(partly)"),
        ("Partially released; 50 examples", Meaning.PARTIAL, "released; 50 examples"),
        ("[N/A] No experiments", Meaning.NOT_APPLICABLE, "No experiments"),
        ("Not applicable. Left blank.", Meaning.NOT_APPLICABLE, "Left blank."),
        ("No response.", Meaning.UNANSWERED, ""),
        ("No information", Meaning.UNANSWERED, ""),
    ],
)
def test_a_cell_begins_with_its_answer(cell, meaning, rest):
    reading = read_cell(cell, USUAL)
    assert (reading.meaning, reading.rest) == (meaning, rest)


@pytest.mark.parametrize(
    "cell",
    [
        "No problems",
        "Yes and no",
        "Yes/No",
        "Yes?",
        "1,5",
        "10",
        "Nothing",
        "Low",
        "x",
        "0-1",
        "1:1",
    ],
)
def test_a_doubtful_cell_is_no_answer(cell):
    assert read_cell(cell, USUAL) is None


def test_an_unread_cell_is_reported_by_sheet_row_and_column(read):
    content = workbook(
        ("Notes", [["x"]]),
        ("Included", [["Title", "Code", "Data"], [], ["A Paper", "Yes", "ask Bo"]]),
    )
    (row,), (problem,) = read(
        content, "sheet: included\ntitle: Title\nquestions: [Code, Data]", "t.xlsx"
    )
    assert problem.startswith("sheet Included, row 3, column C (Data): 'ask Bo' does not begin")
    assert (row.unread_answers, row.place) == (1, "sheet Included, row 3")


def test_a_one_among_twos_is_no_yes(read):
    rows, problems = read("Title,Code,Data\nFirst,2,1\nSecond,1,0\n")
    assert answers(rows) == [("First", {"data": True}), ("Second", {"data": False})]
    assert len(problems) == 2


def test_questions_with_their_own_values(read):
    columns = """title: Title
questions:
  Q1: {pass: ["2"], partial: ["1"], fail: ["0"]}
  Funded by the vendor: {pass: [no], fail: [yes]}
reasons: {Q1: Why}"""
    content = "Title,Q1,Why,Funded by the vendor\nA,2.0,Table 3,Y\nB,1,,[No] p. 9\nC,0,,n/a\n"
    rows, problems = read(content, columns)
    assert [[a.passed for a in row.answers] for row in rows] == [
        [True, False],
        [0.5, True],
        [False, None],
    ]
    assert [rows[0].answers[0].justification, rows[1].answers[1].justification] == [
        "Table 3",
        "p. 9",
    ]
    assert problems == []


def test_flags_type_and_method(read):
    content = """Title,Kind,Design,Flag: Tiny sample,Concerns
A,Position paper,RCT; case study,"Yes, n=3",No baseline: none is run; Overclaims
B,,,no,none
C,survey,,,
"""
    columns = 'title: Title\ntype: Kind\nmethod: Design\nflags: ["Flag: Tiny sample", Concerns]'
    (first, second, third), problems = read(content, columns)
    assert [(flag.label, flag.detail) for flag in first.flags] == [
        ("Tiny sample", "n=3"),
        ("No baseline", "none is run"),
        ("Overclaims", ""),
    ]
    assert (first.paper_type, first.methods) == ("position-paper", ("rct", "case-study"))
    assert (second.flags, second.lacks_flags, third.lacks_flags, problems) == ((), False, True, [])


def test_a_merged_title_stands_for_both_reviewers(read):
    rows = [["Title", "Who", "Code"], ["A Paper", "Ann", "Yes"], [None, "ann", "No"]]
    content = workbook(("S", rows), merge="A2:A3")
    found, _ = read(content, "title: Title\nrater: Who\nquestions: [Code]", "t.xlsx")
    assert [(row.paper.title, row.rater) for row in found] == [("A Paper", "Ann")] * 2


@pytest.mark.parametrize(
    ("content", "kept", "message"),
    [
        ("Title,Code,Data\nOne, Two,Yes,No\nThree,Yes,No\n", 1, "row 2: it has more cells"),
        ('Title,Code,Data\n"One,Yes,No\nTwo,Yes,No\n', 0, "line 2: a quote is not closed"),
        ("Title,Code,Data\n,Yes,No\nTwo,Yes,No\n", 1, "row 2: it names no paper"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), 0, "older Excel file, or has a password"),
        (workbook(("S", [["Title"]]))[:300], 0, "damaged"),
        (
            workbook(("S", [["Title", "Code", "Data"], ["One", "=1", "No"]])),
            1,
            "cell B2: this formula",
        ),
        ("", 0, "it is empty"),
    ],
    ids=range(7),
)
def test_damage_is_named(read, content, kept, message):
    rows, (problem,) = read(content)
    assert len(rows) == kept
    assert message in problem


def test_one_far_cell_is_refused_before_room_is_made_for_it(read):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Title", "x"
    book.save(packed := io.BytesIO())
    _, (problem,) = read(packed.getvalue(), name="t.xlsx")
    assert "reaches to column XFD and row 1048576" in problem


@pytest.mark.parametrize("limit", ["TABLE_ROWS", "TABLE_COLUMNS", "TABLE_CELLS"])
@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_table_past_a_limit_is_refused(read, monkeypatch, limit, as_workbook):
    monkeypatch.setattr(limits, limit, 1)
    content = workbook(("S", list(csv.reader(io.StringIO(PLAIN))))) if as_workbook else PLAIN
    rows, (problem,) = read(content)
    assert rows == []
    assert f"limit of 1 {limit[6:].lower()}" in problem


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("title: Title\nquestions: [Cod]", r"line 2: .*no column `Cod`. Did you mean `Code`"),
        ("questions: [Code]", "say which column"),
        ("format_version: 2\ntitle: Title", "at most 1"),
        ("title: Title\nquestions: {Code: {pass: [1], fail: [1.0]}}", "two meanings"),
    ],
)
def test_a_wrong_columns_file_stops_the_build(read, columns, message):
    with pytest.raises(SettingsError, match=message):
        read(PLAIN, columns)


def test_unknown_columns_stop_a_named_table_and_are_reported_in_a_folder(write):
    path = write("review/my table.csv", PLAIN)
    command = "citegraph columns 'review/my table.csv'"
    with pytest.raises(UsageError, match=command):
        read_scans([path])
    reading = read_scans([path.parent])
    assert reading.scans == ()
    assert "In its folder, run `citegraph columns 'my table.csv'`" in reading.problems[0].message


def test_beside_scans_and_in_an_archive_only_a_described_table_counts(write, home):
    files = {
        "x/scan.json": '{"paper": {"title": "A"}, "checklist": {"artifacts": {"code": true}}}',
        "other.csv": "Study,D1,D2\nS,Low,High\n",
        "t.csv": PLAIN,
        "t.csv.yaml": "title: Title\nquestions: [Code]",
    }
    with zipfile.ZipFile(home / "in.zip", "w") as archive:
        for name, content in files.items():
            archive.write(write(f"in/{name}", content), name)
    for path in ("in", "in.zip"):
        reading = read_scans([home / path])
        assert sorted(scan.file for scan in reading.scans) == ["t.csv", "t.csv", "x/scan.json"]
        assert {a.category for scan in reading.scans for a in scan.answers} == {"artifacts"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Study,D1,D2,D3,Overall,Weight\nLee 2020,Low,Some concerns,No information,High,3\n",
            {"d1": True, "d2": 0.5},
        ),
        (
            "Study,Confounding,Selection bias,Certainty\nLee 2020,Critical,Moderate,High\n",
            {"confounding": False, "selection_bias": 0.5},
        ),
        (
            "Study,Domain (judgement): Blinding,Domain (support): Blinding,"
            "Domain (judgement): Other\nLee 2020,High risk,Open label,Unclear risk\n",
            {"blinding": False, "other": 0.5},
        ),
    ],
    ids=["robvis", "robins", "revman"],
)
def test_risk_of_bias_needs_no_columns_file(read, content, expected):
    rows, problems = read(content, None)
    assert answers(rows) == [("Lee 2020", expected)]
    assert ["not read: `Certainty`" in one for one in problems] == [True] * ("Certainty" in content)
    assert rows[0].answers[0].justification == ("Open label" if "support" in content else "")


def test_high_and_low_alone_are_not_taken_for_risks(read):
    with pytest.raises(UsageError, match="citegraph columns"):
        read("Study,Rigour,Clarity\nLee 2020,High,Low\nKim 2021,Moderate,Unclear\n", None)


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.text('ab,;"\n\té', min_size=1, max_size=6), min_size=3, max_size=3), max_size=5
    ),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(rows, delimiter):
    rows = [["Title", "Code", "Data"], *([f"x{cell}y" for cell in row] for row in rows)]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    assert [row.cells for row in read_grid(text.getvalue().encode("utf-8-sig")).rows] == rows


@settings(max_examples=100)
@given(st.binary(max_size=60), st.sampled_from([b"", b"PK\x03\x04", b'a,"b\n']))
def test_any_bytes_give_rows_or_a_cause(data, start):
    try:
        assert read_grid(start + data).rows
    except TableError as error:
        assert str(error)


def test_headings_may_take_two_rows(read):
    table = "Our review\nTitle,Released,,Year\n,Code,Data,\nSorting Socks,Ja,Nein,2020\n"
    (row,), problems = read(table)
    assert ([(a.question, a.passed) for a in row.answers], problems) == (
        [("code", True), ("data", False)],
        [],
    )
    table = "Study,D1,,D2,\n,Judgement,Support,Judgement,Support\nLee 2020,Low,List,High,Open\n"
    (row,), _ = read(table, columns="", name="bias.csv")
    assert [(a.passed, a.justification) for a in row.answers] == [(True, "List"), (False, "Open")]


def test_columns_finds_the_table_behind_a_sheet_of_notes(run, home):
    book = Workbook()
    book.active.append(["Fill in the next sheet."])
    sheet = book.create_sheet("Extraction")
    for row in (["Title", "Released"], [None, "Code", "Data"], ["Sorting Socks", True, 0]):
        sheet.append(row)
    sheet.merge_cells("A1:A2")
    sheet.merge_cells("B1:C1")
    book.save("t.xlsx")
    assert "1 row in sheet Extraction" in run("columns", "t.xlsx", "--yes")
    (row,) = read_scans([home / "t.xlsx"]).scans
    assert {a.question: a.passed for a in row.answers} == {"code": True, "data": False}


def test_columns_says_when_papers_run_across_the_top(run, write):
    table = write("t.csv", "Criterion,Lee 2020,Kim 2021\nCode,yes,no\nData,no,no\n")
    assert "Transpose the table" in run("columns", table)
