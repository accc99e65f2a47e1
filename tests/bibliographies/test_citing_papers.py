"""Builds from papers that have no scan."""

import shutil

import pytest

import citegraph
from citegraph.reading import read_paper, read_scans
from citegraph.reading.papers import pdf
from tests.bibliographies.papers import TITLE, TITLES, WORKS, entry_lines, paper, pdf_of
from tests.corpora import corpus_of, work_titled, write_scan

FRONT = ("Nia Okafor and Per Lindqvist", "Abstract", "We count habits.")
SECOND = "Weighing the manners of imagined assistants"
MADE_UP = "Provable kindness through recursive gardening of gradients"


def text_of(title=TITLE, works=WORKS):
    return paper(entry_lines(works), title=title, body=FRONT)


def put(home, name, content):
    path = home / "scans" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.lower().endswith(".pdf") and isinstance(content, str):
        content = pdf_of([content.splitlines()[:9], content.splitlines()[9:]])
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def titles_read(*paths):
    return sorted(scan.paper.title for scan in read_scans(paths).scans)


def cited_by(corpus, title):
    key = work_titled(corpus, title).key
    return {corpus.works[c.cited].title for c in corpus.citations if c.citing == key}


def test_a_paper_cites_its_whole_bibliography_and_has_no_appraisal(tmp_path):
    put(tmp_path, "download.PDF", text_of())
    put(tmp_path, "more/paper.txt", text_of(SECOND, WORKS[3:]))
    corpus = corpus_of(tmp_path)
    assert (cited_by(corpus, TITLE), cited_by(corpus, SECOND)) == (set(TITLES), set(TITLES[3:]))
    assert work_titled(corpus, TITLE).authors == ("Nia Okafor", "Per Lindqvist")
    assert {citation.origins for citation in corpus.citations} == {("text",)}
    assert {c.entry.file for c in corpus.citations} == {"download.PDF", "more/paper.txt"}
    assert all(paper.lacks_flags for paper in corpus.papers.values())
    assert {soundness.score for soundness in corpus.soundness.values()} == {None}
    assert not corpus.problems


def test_papers_in_a_folder_with_a_scan_count_only_when_named(tmp_path):
    scan = write_scan(tmp_path, "a", "A scanned paper", TITLES[:1])
    beside = put(tmp_path, "a/paper.txt", text_of("A scanned paper"))
    loose, inner = put(tmp_path, "x.txt", text_of()), put(tmp_path, "new/y.txt", text_of(SECOND))
    folder = tmp_path / "scans"
    assert titles_read(folder) == titles_read(scan, beside) == ["A scanned paper"]
    assert titles_read(folder, loose) == ["A scanned paper", TITLE]
    assert titles_read(folder, inner.parent) == ["A scanned paper", SECOND]


def test_an_archive_of_papers_is_read_as_a_folder(tmp_path):
    put(tmp_path, "one.pdf", text_of())
    put(tmp_path, "two.txt", text_of(SECOND))
    shutil.make_archive(tmp_path / "papers", "zip", tmp_path / "scans")
    assert titles_read(tmp_path / "papers.zip") == [TITLE, SECOND]
    assert not read_scans([tmp_path / "papers.zip"]).problems


def test_a_paper_and_its_scan_are_one_paper(tmp_path):
    write_scan(tmp_path, "a", TITLE, [TITLES[0], MADE_UP])
    loose = put(tmp_path / "elsewhere", "x.pdf", text_of())
    build = citegraph.build([tmp_path / "scans", loose], out=tmp_path / "out", offline=True)
    assert (build.counts.papers, build.counts.citations) == (1, len(TITLES))
    assert [problem.kind for problem in build.problems] == ["not-in-bibliography"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("locked.pdf", pdf_of([["Words"]], encrypted=True), "encrypted"),
        ("page.pdf", b"<html>Please sign in</html>", "no PDF"),
        ("invoice.pdf", "Invoice for twelve boxes of clips\nTotal due: 40 euros\n" * 9, "no paper"),
        ("notes.txt", "Buy milk.\n", "no paper"),
        ("empty.txt", "", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)  # fmt: skip
def test_a_file_that_is_no_paper_costs_only_itself(tmp_path, name, content, cause):
    put(tmp_path, "zebra.pdf", text_of())
    put(tmp_path, name, content)
    reading = read_scans([tmp_path / "scans"])
    assert [scan.paper.title for scan in reading.scans] == [TITLE]
    [problem] = reading.problems
    assert (problem.file, cause in problem.message) == (name, True)


def test_papers_without_a_title_stay_apart_until_an_override_names_one(tmp_path):
    names = [f"copy of the final report that we received{end}.txt" for end in (" (1)", "", "d")]
    for at, name in enumerate(names):
        put(tmp_path, name, paper(entry_lines(WORKS[at:]), title="and so the page begins."))
    put(tmp_path, "second.txt", text_of(SECOND, [WORKS[0]._replace(title=TITLE)]))
    corpus = corpus_of(tmp_path)
    assert {corpus.works[key].title for key in corpus.papers} == {*names, SECOND}
    assert [problem.file for problem in corpus.problems] == names
    line = corpus.problems[0].message.partition("file: ")[2].replace("...", TITLE)
    corpus = corpus_of(tmp_path, f"overrides:\n{line}\n")
    assert [problem.file for problem in corpus.problems] == names[1:]
    assert (cited_by(corpus, TITLE), cited_by(corpus, SECOND)) == (set(TITLES), {TITLE})


def test_a_paper_with_only_an_id_goes_by_that(tmp_path):
    put(tmp_path, "2301.01234v2.txt", paper(entry_lines(), title="and so the page begins."))
    corpus = corpus_of(tmp_path)
    assert list(corpus.papers) == ["arxiv:2301.01234"]
    assert [problem.kind for problem in corpus.problems] == ["unnamed-paper"]


def test_a_pdf_is_not_opened_again_when_other_files_change(tmp_path, monkeypatch):
    put(tmp_path, "one.pdf", text_of()).rename(tmp_path / "scans" / "first.pdf")
    assert titles_read(tmp_path / "scans") == [TITLE]
    (tmp_path / "scans" / "first.pdf").rename(tmp_path / "scans" / "renamed.pdf")
    put(tmp_path, "two.txt", text_of(SECOND))
    monkeypatch.delattr(pdf.PdfReader, "read")
    assert titles_read(tmp_path / "scans") == [TITLE, SECOND]


def test_a_paper_is_read_page_by_page():
    lines = text_of().splitlines()
    read = read_paper(pdf_of([lines[:9], lines[9:]]), "x.pdf")
    assert [page.splitlines() for page in read.pages] == [lines[:9], lines[9:]]
    assert read.details.title == TITLE
    assert [entry.cited.title for entry in read.facts.references.entries] == TITLES
