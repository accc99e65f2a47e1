"""A whole review: its columns, its library, its reviewers, and the sheet that closes the loop."""

import csv
import json
import shutil
import sys

import pytest
from openpyxl import load_workbook

import citegraph
from citegraph.answers.findings.domains import domain_results
from citegraph.cli.commands.columns import columns_command
from citegraph.outputs.report.methods import methods_paragraph
from citegraph.outputs.report.scope import Scope
from citegraph.reading import read_scans
from citegraph.reading.libraries.records import attached_names
from citegraph.store.folder import open_build
from tests.bibliographies.papers import entry_lines, pdf_of
from tests.conftest import ROOT
from tests.corpora import write_scan

TRIAL = "Pair Programming with a Chatbot: A Randomised Trial (invented)"
DIARY = "A Diary Study of Early Autocomplete Users (invented)"
LIBRARY = """
@article{lee20, author={Lee, Ann and van der Berg, Bo}, title={Sorting Socks by Machine}, year=2020}
@article{kimA, author={Kim, Cy}, title={Folding Towels at Scale}, year=2021}
@article{kimB, author={Kim, Cy}, title={Ironing without Labels}, year=2021}
@article{berg, author={van der Berg, Bo}, title={Mending Nets with Graphs}, year=2019}
"""


@pytest.fixture
def review(home):
    return shutil.copytree(ROOT / "examples" / "review", home / "review")


def test_a_scan_that_only_lists_references_is_counted_as_no_appraisal(review, run, home):
    write_scan(home, "socks", "Sorting Socks by Machine", [TRIAL], red_flags=[])
    said = run("build", "review", "scans", "--offline")
    assert "references and an appraisal: 4; with references only: 1;" in said


def test_the_example_review(review, run, works, home):
    said = run("build", "review", "--offline")
    assert "4 paper files, 10 table rows, 7 library entries, 8 papers" in said
    assert (
        "an appraisal: 4; with references only: 0; with an appraisal only: 3; with neither: 1"
        in said
    )
    assert "1 row joined no paper, library entry or cited work:\n  risk-of-bias.csv, row 11" in said
    # The consensus settles one answer, and the reviewers agreed on the other four.
    assert (works()[TRIAL]["pass_rate"], works()[TRIAL]["cited_by"]) == ("0.9", "3")
    assert "deviations  Ann: partial; Ben: fail" in run("review")
    assert len(citegraph.load().disagreements()) == 1
    assert "Petrov 2022" in run("review", "--rows")
    assert "10 pairs of answers" in run("reliability")
    assert "model" not in run("show", "Pair Programming").split("Appraisal")[1].split("Cite")[0]

    corpus = open_build(home / "out").corpus
    methods = methods_paragraph(Scope(corpus))
    assert "appraisal tables" in methods
    assert "language model" not in methods
    found = domain_results(corpus, corpus.papers)
    assert found.of_bias
    assert found.results[works()[TRIAL]["work"]] == [
        "pass",
        "pass",
        "pass",
        "partial",
        "pass",
        "partial",
    ]


def test_a_second_table_hides_no_pair_of_reviewers(review, run, home):
    run("columns", review / "reporting.csv", "--yes")
    run("build", "review", "--offline")
    assert "10 pairs of answers" in run("reliability")
    shown = run("show", "Field Experiment")
    assert shown.count("Second rating") == 1
    assert "partly in Ann's row, fail in Ben's row" in shown
    corpus = open_build(home / "out").corpus
    assert "unknown" not in {
        row[-1] for row in domain_results(corpus, corpus.papers).results.values()
    }


def test_a_draft_counts_no_question_until_it_is_edited(review, run):
    table, file = review / "reporting.csv", review / "reporting.csv.yaml"
    assert "Yes (3); No; N/A; No response" in run("columns", table)
    reading = read_scans([table])
    assert not any(scan.answers or scan.flags for scan in reading.scans)
    assert "names no question" in reading.problems[0].message
    file.write_text(edited := file.read_text().replace("# Error bars", "Error bars"))
    assert {a.question for scan in read_scans([table]).scans for a in scan.answers} == {
        "error_bars"
    }
    assert "Edit it, or delete it" in run("columns", table, "--yes")
    assert file.read_text() == edited


def test_on_a_terminal_each_meaning_is_confirmed_or_changed(review, monkeypatch, capsys):
    typed = iter(
        ["", "", "nonsense", "method", "", "scale", "No", "", "Yes", "reversed", "ignore", "rest"]
    )
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True, raising=False)
    columns_command.callback(review / "reporting.csv", "", False)
    assert "`nonsense` is no meaning" in capsys.readouterr().out
    (row,) = (s for s in read_scans([review / "reporting.csv"]).scans if s.place == "row 3")
    assert {a.question: a.passed for a in row.answers} == {
        "code_released": False,
        "error_bars": True,
        "funded_by_the_vendor": False,
    }
    assert (row.methods, row.flags[0].label) == (("field-study",), "Small sample")


@pytest.mark.parametrize(
    ("label", "title"),
    [
        ("Lee 2020", "Sorting Socks by Machine"),
        ("Lee et al. (2020)", "Sorting Socks by Machine"),
        ("LEE & van der Berg, 2020", "Sorting Socks by Machine"),
        ("Lee2020", "Sorting Socks by Machine"),
        ("van der Berg 2019", "Mending Nets with Graphs"),
        ("kimB", "Ironing without Labels"),
        *((label, label) for label in ("Kim 2021", "Kim 2021a", "Lee 2021", "Lee and Kim 2020")),
    ],
)
def test_a_label_names_a_work_when_exactly_one_fits(write, label, title):
    paths = [write("l.bib", LIBRARY), write("t.csv", f'Study,D1,D2\n"{label}",Low,High\n')]
    reading = read_scans(paths)
    assert [scan.paper.title for scan in reading.scans if scan.answers] == [title]
    assert [p.kind for p in reading.problems] == ["ambiguous-label"] * label.startswith("Kim")


@pytest.mark.parametrize(
    ("rows", "library", "papers"),
    [
        ("Kim 2021,Ann,Low,Low\nKim 2021,Ben,High,High", "", 1),
        ("Kim 2021,Ann,Low,Low\nKim 2021,Ben,High,High", LIBRARY, 4 + 2),
        ("Kim 2021,Ann,Low,Low\nKim 2021,ann,High,High", "", 2),
        ("Kim 2021,,Low,Low\nKim 2021,,High,High", "", 2),
    ],
)
def test_rows_share_a_label_only_if_it_can_mean_one_paper(write, rows, library, papers):
    paths = [write("t.csv", f"Study,Reviewer,D1,D2\n{rows}\n")]
    build = citegraph.build(paths + [write("l.bib", library)] * bool(library), offline=True)
    assert build.counts.papers == papers
    assert [p.kind for p in build.problems] == ["ambiguous-label"] * 2 * (papers > 1)


def test_each_question_and_flag_of_a_papers_rows_counts_once(write, run, works, home):
    def counted(name, column, state, value):
        with (home / "out" / name).open(encoding="utf-8-sig", newline="") as file:
            return sorted(row[column] for row in csv.DictReader(file) if row[state] == value)

    title = "Sorting Socks by Machine"
    first = (
        f"Title,By,Code,Data,Flags\n{title},Ann,yes,,Tiny sample\n{title},Ben,yes,no,tiny sample"
    )
    write("a.csv", f"{first}; No baseline\n")
    write("a.csv.yaml", "title: Title\nrater: By\nquestions: [Code, Data]\nflags: [Flags]")
    write("b.csv", f"Title,Seeds,Flags\n{title},no,Data leakage\n")
    write("b.csv.yaml", "title: Title\nquestions: [Seeds]\nflags: [Flags]")
    scan = {"paper": {"title": title}, "checklist": {"design": {"ablation": False}}}
    run("build", "a.csv", "b.csv", write("scan.json", json.dumps(scan)), "--offline")
    assert works()[title]["pass_rate"] == "0.25"
    questions = ["ablation", "code", "data", "seeds"]
    assert counted("answers.csv", "question", "counted", "true") == questions
    flags = ["Data leakage", "No baseline", "tiny sample"]
    assert counted("flags.csv", "flag", "state", "preferred") == flags
    for kind, count in (
        ("?x dqv:computedOn ?w", 4),
        ("?x oa:hasTarget ?w", 3),
    ):
        query = f"SELECT (COUNT(*) AS ?n) {{ {kind}; prov:wasDerivedFrom [a cg:Scan] }}"
        assert run("query", query, "--format", "csv").split()[-1] == str(count)
    shown = run("show", title).partition("Not counted")[0]
    assert all(flag in shown for flag in flags)

    write("a.csv", f"{first}; No baseline\n{title},Consensus,,yes,none\n")
    run("build", "a.csv", "b.csv", "scan.json", "--offline")
    assert works()[title]["pass_rate"] == "0.5"
    assert counted("flags.csv", "flag", "state", "preferred") == ["Data leakage"]


def test_two_lettered_labels_are_not_one_entry(write):
    table = write("t.csv", "Study,D1,D2\nLee 2020a,Low,High\nLee 2020b,Low,Low\n")
    scans = read_scans([write("l.bib", LIBRARY), table]).scans
    assert [scan.paper.title for scan in scans if scan.answers] == ["Lee 2020a", "Lee 2020b"]


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        (
            "PDF:files/1/a b.pdf:application/pdf;Snapshot:files/2/c.html:text/html",
            ["files/1/a b.pdf"],
        ),
        (r"Full Text:C\:\\Users\\Ann\\a.pdf:application/pdf", ["C:/Users/Ann/a.pdf"]),
        (r":C$\backslash$:/Papers/a{\_}b.pdf:pdf", ["C:/Papers/a_b.pdf"]),
        (r"C:\Papers\a.pdf", ["C:/Papers/a.pdf"]),
        (":papers/a.pdf:PDF;/home/ann/b.PDF", ["papers/a.pdf", "/home/ann/b.PDF"]),
        ("file:///home/ann/a%20b.pdf", ["/home/ann/a b.pdf"]),
        ("https://example.org/a.pdf", []),
    ],
)
def test_attachments_as_reference_managers_write_them(written, paths):
    assert list(attached_names([written])) == paths


def test_a_row_an_entry_a_pdf_and_a_scan_are_one_paper(write, works, home):
    title = "Sorting Socks by Machine in Large Households"
    pdf = write("store/1.pdf", pdf_of([["References", *entry_lines()]]))
    write(
        "zotero/l.ris",
        f"TY  - JOUR\nTI  - {title}\nAU  - Lee, Ann\nPY  - 2020\nL1  - {pdf}\nER  - \n",
    )
    write("t.csv", "Title,Code\nSORTING SOCKS BY MACHINE IN LARGE HOUSEHOLD,Yes\n")
    write("t.csv.yaml", "title: Title\nquestions: [Code]")
    scan = {
        "paper": {"title": title.lower(), "authors": ["A. Lee", "B. Berg"]},
        "red_flags": ["Tiny"],
    }
    write("scan.json", json.dumps(scan))
    paths = ["zotero/l.ris", "t.csv", "scan.json"]
    build = citegraph.build(paths, offline=True)
    assert (build.counts.scans, build.counts.papers, works()[title]["pass_rate"]) == (4, 1, "1.0")
    assert build.counts.citations > 5
    assert citegraph.build(paths, offline=True).unchanged

    pdf.unlink()
    build = citegraph.build(paths, offline=True)
    assert (build.counts.citations, build.problems[0].kind) == (0, "missing-attachment")
    write("t.csv.yaml", "title: Title\nquestions: {Code: {pass: [no], fail: [yes]}}")
    citegraph.build(paths, offline=True)
    assert works()[title]["pass_rate"] == "0.0"


def test_csl_json_is_a_library_and_other_json_is_not(write, home):
    item = {
        "id": "a",
        "type": "article-journal",
        "title": "Sorting Socks",
        "issued": {"date-parts": [[2020]]},
    }
    write("in/library.json", json.dumps([item]))
    write("in/package.json", '{"title": "A Program", "type": "module", "author": "Ann"}')
    (scan,) = read_scans([home / "in"]).scans
    assert (scan.paper.title, scan.paper.year, scan.kind) == ("Sorting Socks", 2020, "library")


def test_a_filled_sheet_gives_the_queue_its_verdicts(review, run, works, home):
    run("build", "review", "--offline")
    before = works()
    run("export", "sheet", "--list", "queue", "-o", "queue.xlsx")
    book = load_workbook("queue.xlsx")
    sheet = book.active
    assert sheet["E2"].hyperlink.target == "https://arxiv.org/abs/2107.03374"
    (diary,) = (cell.row for cell in sheet["A"] if cell.value == DIARY)
    for choices in sheet.data_validations.dataValidation:
        assert choices.formula1 == '"pass,partly,fail,n/a"'
        column = next(iter(choices.sqref.ranges)).min_col
        sheet.cell(2, column, "pass")
        sheet.cell(diary, column, "High, not reported")
    book.save("queue.xlsx")
    with pytest.raises(citegraph.UsageError, match="may hold your own work"):
        run("export", "sheet", "-o", "queue.xlsx")

    run("build", "review", "queue.xlsx", "--offline")
    after = works()
    assert {title: row["work"] for title, row in after.items()} == {
        t: r["work"] for t, r in before.items()
    }
    assert after["Evaluating Large Language Models Trained on Code"]["pass_rate"] == "1.0"
    assert (after[DIARY]["pass_rate"], bool(after[DIARY]["verdict"])) == ("0.0", True)
    assert len(citegraph.load().shortlist("queue")) == 2


def test_a_sheet_keeps_text_as_text_and_queues_a_paper_that_is_only_listed(write, run):
    title = "=SUM of All Fears in Spreadsheets"
    for name in "ab":
        scan = {"paper": {"title": f"Paper {name * 9}"}, "cited_papers": [{"title": title}]}
        write(f"{name}.json", json.dumps(scan | {"checklist": {"artifacts": {"code": True}}}))
    write("l.bib", f"@misc{{x, title={{{title}}}}}")
    run("build", "a.json", "b.json", "l.bib", "--offline")
    run("export", "sheet", "--list", "queue", "-o", "q.xlsx")
    cell = load_workbook("q.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == (title, "s")
    assert title in run("query", "reading-queue")
    text = run("export", "sheet", "--list", "queue")
    assert f"'{title}" in text
    (row,) = read_scans([write("q.csv", text.replace(",2,,,,", ",2,Ann,,no,"))]).scans
    assert (row.paper.title, row.rater, row.answers[0].category) == (title, "Ann", "artifacts")


def test_real_tables(shared):
    """The counts are those of the files' README and of their raw cells."""
    tables = shared / "data" / "tables"
    rows = read_scans([tables / "aaai-ijcai.csv"]).scans
    code = [a.passed for row in rows for a in row.answers if a.question == "open_source_code"]
    assert (len(rows), code.count(True), code.count(False)) == (400, 26, 299)
    for name, domains in (("quadas", 4), ("rob1", 7), ("rob2", 5), ("robins_i", 7)):
        reading = read_scans([tables / f"robvis-{name}.csv"])
        assert (max(len(row.answers) for row in reading.scans), reading.problems) == (domains, ())


def test_a_label_with_no_library_joins_only_rows_with_that_label(write):
    cited = [{"title": title} for title in ("Smith 2020", "Jones et al. (2019)")]
    write("s.json", json.dumps({"paper": {"title": "A Citing Paper"}, "cited_papers": cited}))
    labels = ("Smith 2020", "SMITH, 2020", "Smith 2020a", "Jones et al. (2019)", "S1", "S2")
    write("answers.csv", "Study,D1,D2\n" + "".join(f'"{label}",Low,High\n' for label in labels))
    build = citegraph.build(["s.json", "answers.csv"], offline=True)
    assert (build.counts.papers, build.counts.works, len(build.unjoined_rows())) == (6, 8, 6)


def test_an_override_names_a_label(review, write, works):
    title = "Interruptions by a Proactive Assistant: A Crossover Trial (invented)"
    write("overrides.yaml", f'overrides: [{{set: Petrov 2022, title: "{title}"}}]')
    assert len(citegraph.build("review", offline=True).unjoined_rows()) == 0
    assert works()[title]["pass_rate"] == "0.7"


def table_of(write, *rows):
    questions = "".join(f"  {name}:\n" for name in "abcde")
    write("t.csv.yaml", f"format_version: 1\ntitle: Title\nrater: Who\nquestions:\n{questions}")
    return write("t.csv", "\n".join(["Title,Who,a,b,c,d,e", *rows]))


@pytest.mark.parametrize(("one", "other", "notices"), [("Ann", "", 1), ("", "", 0), ("A", "B", 0)])
def test_a_forgotten_rater_is_reported(write, one, other, notices):
    rows = f"Sorting Socks,{one},yes,no,no,no,no", f"Folding Towels,{other},no,no,no,no,no"
    problems = read_scans([table_of(write, *rows)]).problems
    assert len(problems) == notices
    assert all("row 3: no rater is named (1 row in all)" in p.message for p in problems)


def test_a_plain_table_explains_its_rows_raters_and_figures(write, run, home):
    table_of(
        write,
        "Sorting Socks,Ann,yes,yes,no,no,yes",
        "Folding Towels,Ben,yes,no,no,yes,yes",
        "Mending Nets,Ben,yes,hmm,dunno,odd,no",
    )
    write("l.bib", LIBRARY)
    assert "still counts as an appraised paper" in run("build", "t.csv", "l.bib", "--offline")
    said = " ".join(run("list", "weak").split())
    assert "The 2 raters rated no paper in common" in said
    assert "--min-citations 1" in said
    run("report")
    index = (home / "out/report/index.md").read_text(encoding="utf-8")
    assert "figure-checklist: The questions have no categories." in index
    assert "2 appraised papers, unweighted. Left out, with too many unread answers: 1 " in index
