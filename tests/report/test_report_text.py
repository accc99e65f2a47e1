"""Users' text stays text in Markdown, LaTeX and BibTeX."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegraph.model.table import Column, Layout, Table
from citegraph.outputs.report.glyphs import one_line
from citegraph.outputs.report.latex import bibliography, latex_input, latex_table, latex_text
from citegraph.outputs.report.markdown import escape_markdown
from citegraph.outputs.report.wording import Captioned

TEXT = st.text(st.characters() | st.sampled_from("\\{}$&%#_^~|[]*`<>@\n "))
OUR_COMMANDS = r"\\[&%$#_]|\{\\[a-zA-Z]+\}|\\[a-zA-Z]+\{\}|\$[^$]*\$|\{\}"


def read(path):
    return path.read_text(encoding="utf-8")


def cells(line):
    """As GitHub splits a row, and then as CommonMark reads a backslash."""
    parts = re.split(r"(?<!\\)\|", line)[1:-1]
    return [re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", part.strip()) for part in parts]


def test_markdown_keeps_every_title_in_its_own_cell(report, awkward_titles):
    lines = read(report / "table-top-works.md").splitlines()
    head, _, *rows = [cells(line) for line in lines if line.startswith("|")]
    assert {len(row) for row in rows} == {len(head)}
    titles = {row[head.index("Work")].rpartition(" [@")[0] for row in rows}
    assert {title.replace("\u202e", "") for title in awkward_titles} <= titles


@given(TEXT)
def test_any_text_is_one_markdown_cell(text):
    escaped = escape_markdown(text)
    assert cells(f"| {escaped} |") == [one_line(text)]
    assert not re.search(r"[*_`<\[$&\n]", re.sub(r"\\.", "", escaped))


@given(TEXT)
def test_any_text_is_inert_in_latex(text):
    assert not re.search(r"[\\{}$&%#_^~\n]", re.sub(OUR_COMMANDS, "", latex_text(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R&D at 5% of $3", r"R\&D at 5\% of \$3"),
        ("Gödel, Łoś and Erdős", "Gödel, Łoś and Erdős"),
        ("Nguyễn’s ﬁne ＧＰＴ‑4", "Nguyen’s fine GPT-4"),
        ("On 大規模、モデル today", "On [CJK text] today"),
        ("שלום עולם: a study", "[Hebrew text]: a study"),
        ("Go 👩\u200d🚀 ❤️", "Go [symbol]"),
        ("--flag, what?`", "-{}-flag, what?{}`"),
    ],
)
def test_latex_gets_only_what_pdflatex_can_set(text, expected):
    assert latex_text(text) == expected


def test_no_latex_file_holds_a_script_that_pdflatex_lacks(report):
    for path in [*report.glob("*.tex"), report / "references.bib"]:
        assert not re.search("[\u0250-\u2012\u2200-\U0010ffff]", read(path)), path.name


def test_citations_and_bibtex_keys_match(report):
    entries = re.findall(r"^@\w+\{(.*),$", read(report / "references.bib"), re.MULTILINE)
    assert len(entries) == len(set(entries)) == 10
    for pattern, citation in (("table-*.tex", r"\\cite\{(.*?)\}"), ("table-*.md", r"\[@(.*?)\]")):
        cited = {key for path in report.glob(pattern) for key in re.findall(citation, read(path))}
        assert cited == set(entries)


def test_a_filter_cannot_start_a_bibtex_entry():
    assert "@" not in bibliography([], {}, "Filter: method pass@1.")


def test_a_row_cannot_be_read_as_an_option_and_long_tables_break_across_pages():
    columns = [Column("A", layout=Layout.TEXT)]
    table = Captioned("t", "Caption.", Table(columns, [["[sic]"], ["*a"]]))
    assert "{}[sic] \\\\\n{}*a \\\\" in latex_table(table, {})
    assert r"\begin{table}" in latex_table(table, {})
    assert r"\begin{longtable}" in latex_table(
        table._replace(table=Table(columns, [["a"]] * 60)), {}
    )


@pytest.mark.parametrize(("rows", "is_long"), [(2, False), (60, True)])
def test_the_column_with_most_text_is_widest_and_long_tables_keep_their_place(rows, is_long):
    columns = [Column(name, layout=Layout.TEXT) for name in ("Paper", "Claim")]
    table = Captioned("t", "Caption.", Table(columns, [["", "A long claim. " * 9]] * rows))
    paper, claim = map(float, re.findall(r"(\d\.\d+)\\(?:hsize|dimexpr)", latex_table(table, {})))
    assert claim > 2 * paper
    assert paper + claim == pytest.approx(2, abs=0.002)
    assert latex_input(table).startswith(r"\clearpage") == is_long


def test_the_wrapper_and_the_index_lead_to_every_file(report):
    wrapper = read(report / "report.tex")
    used = {f"{name}.tex" for name in re.findall(r"\\input\{(.*?)\}", wrapper)}
    used |= set(re.findall(r"\\includegraphics\{(.*?)\}", wrapper))
    names = {path.name for path in report.iterdir() if path.is_file()}
    assert used == {name for name in names if name.endswith((".tex", ".pdf"))} - {"report.tex"}
    linked = set(re.findall(r"\]\((.*?)\)", read(report / "index.md")))
    assert linked == names - {"index.md", "report-files.json"}
