"""What a build makes of the texts and PDFs beside its scans."""

import os
import shutil

import pytest

import citegraph
from citegraph.reading.papers import pdf, texts
from tests.bibliographies.papers import (
    BODY,
    TITLE,
    TITLES,
    WORKS,
    Cited,
    entry_lines,
    paper,
    pdf_of,
)
from tests.conftest import ROOT
from tests.corpora import corpus_of, read_table, work_titled, write_scan

MADE_UP = "Provable kindness through recursive gardening of gradients"
TEXT = paper(entry_lines())
PAGES = [TEXT.splitlines()[:9], TEXT.splitlines()[9:]]


def write_paper(home, content=TEXT, cited=(TITLES[0], MADE_UP), *, slug="a", title=TITLE):
    folder = write_scan(home, slug, title, cited).parent
    if isinstance(content, bytes):
        (folder / "paper.pdf").write_bytes(content)
    else:
        (folder / "paper.txt").write_text(content, encoding="utf-8")


def answers(corpus, slug="a"):
    [scan] = [scan for scan in corpus.scans.values() if scan.file.endswith(f"{slug}/scan.json")]
    return [match.in_bibliography for match in corpus.matches[scan.id].references]


def cited_titles(corpus):
    own = work_titled(corpus, TITLE).key
    return {corpus.works[c.cited].title for c in corpus.citations if c.citing == own}


def test_a_reference_that_the_paper_lacks_is_reported_and_left_out(tmp_path):
    write_paper(tmp_path)
    write_scan(tmp_path, "b", "A paper that has no text beside it", TITLES)
    corpus = corpus_of(tmp_path)
    assert answers(corpus) == [True, False]
    assert set(answers(corpus, "b")) == {None}
    [problem] = corpus.problems
    assert MADE_UP in problem.message
    assert cited_titles(corpus) == {TITLES[0]}
    assert work_titled(corpus, MADE_UP).key in problem.message
    assert cited_titles(corpus_of(tmp_path, skip_absent_references=False)) == {TITLES[0], MADE_UP}


@pytest.mark.parametrize(
    ("mention", "details"),
    [
        (
            "2 See A. Poe, Provable kind-\nness through recursive\ngardening of gradients (2021).",
            {},
        ),
        ("3 Described at arXiv:2101.04321v2.", {"arxiv_id": "2101.04321"}),
        ("3 See https://doi.org/10.1234/kind.5.", {"doi": "10.1234/kind.5"}),
        ("4 https://example.org/poe/grad-garden", {"title": f"GradGarden: {MADE_UP}"}),
        ("We follow Quayle et al. (2021).", {"authors": ["Al Quayle"], "year": 2022}),
    ],
)
def test_a_work_cited_outside_the_list_is_not_absent(tmp_path, mention, details):
    cited = (TITLES[0], {"title": MADE_UP} | details)
    write_paper(tmp_path, paper(entry_lines(), body=[BODY, mention]), cited)
    write_paper(tmp_path, paper(entry_lines(), title=TITLES[6]), cited, slug="b", title=TITLES[6])
    corpus = corpus_of(tmp_path)
    assert (answers(corpus), answers(corpus, "b")) == ([True, None], [True, False])


def test_an_entry_that_ocr_damaged_is_not_absent(tmp_path):
    damaged = Cited(
        ("Al Poe",), "Provab1e kinclncss tbrougb rccursivc garclcning ot graclicnts", 2021
    )
    write_paper(tmp_path, paper(entry_lines([*WORKS[:4], damaged, *WORKS[4:]])))
    assert answers(corpus_of(tmp_path)) == [True, None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT[: TEXT.index("Negotiation")], [True, None]),
        (TEXT + "[truncated]\n", [True, None]),
        (f"{TITLE}\n{BODY}\n", [None, None]),
        ("", [None, None]),
    ],
    ids=["cut", "marked as cut", "no list", "empty"],
)
def test_without_a_whole_list_nothing_is_called_absent(tmp_path, text, expected):
    write_paper(tmp_path, text)
    corpus = corpus_of(tmp_path)
    assert answers(corpus) == expected
    assert [problem.file for problem in corpus.problems] == ["a/paper.txt"]


@pytest.mark.parametrize(
    ("entry", "reference"),
    [
        ("Al Roe. Tidy agents: Interactive models of sweeping. In UIST, 2023.", "Tidy Agents"),
        ("Al Roe. Tidy agents. In UIST, 2023.", "Tidy Agents: Interactive models of sweeping"),
        ("A. Roe and B. Lee, Phys. Rev. Lett. 101, 012301 (2020).", MADE_UP),
        ("Roe, A.; Lee, B. J. Am. Chem. Soc. 2020, 142, 101-199.", MADE_UP),
        ("张伟, 李娜. 基于深度学习的图像分类方法研究[J]. 计算机学报, 2020, 43(2): 1-20.", MADE_UP),
        ("Al Roe. Zur Theorie der freundlichen Maschinen. Annalen, 12(3):1–9, 1990.", MADE_UP),
        ("Al Roe. Notes on kind machines (in Russian). Doklady, 12(3):1–9, 1990.", MADE_UP),
        (
            "Al Roe. An earlier name of the work. In UIST, 2023.",
            {"title": MADE_UP, "authors": ["A. Roe"], "year": 2024},
        ),
    ],
    ids=["cut", "longer", "physics", "chemistry", "Chinese", "German", "translated", "renamed"],
)
def test_a_reference_that_an_entry_could_be_is_not_called_absent(tmp_path, entry, reference):
    text = paper([*entry_lines(style="ieee"), f"[8] {entry}"])
    write_paper(tmp_path, text, [*TITLES[:2], reference])
    assert answers(corpus_of(tmp_path))[2] is not False


UNTRANSLATED = [
    "K. Nowak. Wybrane problemy uczenia maszynowego. PWN, Warszawa, 2018.",
    "I. Ivanov. Metody mashinnogo obucheniya v meditsine. Nauka, Moscow, 2018.",
]
UNTITLED = [
    "J. Kim, Ph.D. thesis, Stanford University, 2019.",
    "J. Kim and B. Lee, in preparation.",
    "J. Kim. (cid:38)(cid:82)(cid:88) (cid:72)(cid:79). In UIST, 2019.",
    "https://example.org/foo/bar",
]
CALLED_OTHERWISE = [
    (
        "J. Kim. Kiln: Baking tasks for readers. In UIST, 2021.",
        "Kiln suite for judging slow agents",
    ),
    ("M. Chen. Judging small models trained on code. In UIST, 2021.", "The HumanEval benchmark"),
    (
        "J. Kim. E cient ne-tuning of di usion ows. In UIST, 2019.",
        "Efficient fine-tuning of diffusion flows",
    ),
    ("X. Zhou. Teaching hens to count. Nature, 2023.", "Zhou et al. (2023) on numeracy in poultry"),
    *(
        (
            f"{listed}. Teaching hens to count. Nature, 2023.",
            {"title": MADE_UP, "authors": [given], "year": 2023},
        )
        for listed, given in [
            ("K. Müller", "Karl Mueller"),
            ("W. Zhao", "Zhao Wei"),
            ("World Health Organization", "WHO"),
        ]
    ),
]


def test_an_entry_that_may_be_the_reference_under_other_words_accuses_nobody(tmp_path):
    cases = [*((entry, MADE_UP) for entry in UNTRANSLATED + UNTITLED), *CALLED_OTHERWISE]
    unrelated = ("J. Kim. Teaching hens to count. Nature, 2023.", MADE_UP)
    for number, (entry, reference) in enumerate([*cases, unrelated]):
        title = f"{TITLE}, part {number}"
        text = paper([*entry_lines(style="ieee"), f"[8] {entry}"], title=title)
        write_paper(tmp_path, text, [*TITLES[:2], reference], title=title, slug=f"p{number:02}")
    accused = [problem.file for problem in corpus_of(tmp_path).problems]
    assert accused == [f"p{len(cases):02}/scan.json"]


def test_a_saved_page_that_folds_its_list_accuses_nobody(tmp_path):
    footer = ["Show more references", "Download", "Share", "About", "Contact", "Terms", "Help"]
    write_paper(tmp_path, paper(entry_lines(style="ieee"), after=footer))
    assert answers(corpus_of(tmp_path)) == [True, None]


def test_a_list_that_stops_below_the_cited_numbers_accuses_nobody(tmp_path):
    write_paper(tmp_path, paper(entry_lines(style="ieee"), body=["See [2], [9] and [11]."]))
    assert answers(corpus_of(tmp_path)) == [True, None]


def test_a_title_that_runs_on_into_its_pages_is_found(tmp_path):
    entry = f"[8] A. Roe and B. Lee. {MADE_UP}, pages 161–176. Springer, 01 2018. doi: 10.5555/7."
    write_paper(tmp_path, paper([*entry_lines(style="ieee"), entry]))
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert answers(corpus) == [True, True]
    assert "doi:10.5555/7" not in corpus.works


@pytest.mark.parametrize(
    ("body", "expected"), [(BODY, None), ("See [1, 2], [3], [5] and [7].", False)]
)
def test_a_list_that_ends_the_text_is_whole_only_if_the_body_shows_it(tmp_path, body, expected):
    write_paper(tmp_path, paper(entry_lines(style="ieee"), body=[body], after=[]))
    assert answers(corpus_of(tmp_path)) == [True, expected]


def test_columns_that_share_their_lines_accuse_nobody(tmp_path):
    lines = entry_lines(style="apa", width=45)
    half = len(lines) // 2 + 1
    mixed = [" ".join(pair) for pair in zip(lines[:half], [*lines[half:], "", ""], strict=False)]
    write_paper(tmp_path, paper(mixed), TITLES)
    assert False not in answers(corpus_of(tmp_path))


def test_a_title_on_lines_that_no_entry_took_is_unknown(tmp_path):
    odd = ["Table 2: Scores", "??? " + MADE_UP.lower()]
    write_paper(tmp_path, paper([*entry_lines(WORKS[:3]), *odd, *entry_lines(WORKS[3:])]))
    assert answers(corpus_of(tmp_path)) == [True, None]


def test_the_text_of_another_paper_accuses_nobody(tmp_path):
    cited = [
        f"{word} considered harmful in reward design"
        for word in ("Ash", "Elm", "Fir", "Oak", "Yew")
    ]
    write_paper(tmp_path, cited=cited, title="Something else entirely, about trees")
    corpus = corpus_of(tmp_path)
    assert answers(corpus) == [None] * 5
    assert "another paper" in corpus.problems[0].message


def test_a_list_that_holds_few_of_the_scans_references_accuses_nobody(tmp_path):
    write_paper(tmp_path, cited=[MADE_UP], title="Something else entirely, about trees")
    write_paper(tmp_path, cited=[TITLES[0], MADE_UP, "Elm trees considered harmful"], slug="b")
    corpus = corpus_of(tmp_path)
    assert (answers(corpus), answers(corpus, "b")) == ([None], [True, None, None])


def test_known_works_are_found_by_title_and_id_but_not_inside_other_titles(tmp_path):
    by_id = "Zoe Zorn. An earlier name of the work. arXiv:2301.01234, 2023."
    write_paper(tmp_path, paper([*entry_lines(), by_id]), TITLES[:1])
    renamed = {"title": "Steering vectors for polite refusals", "arxiv_id": "2301.01234"}
    write_scan(tmp_path, "b", "A second paper", [*TITLES, "Reward models", renamed])
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert cited_titles(corpus) == {*TITLES, renamed["title"]}


def test_a_new_work_needs_an_id_or_two_papers(tmp_path):
    with_id = "Zoe Zorn. Steering vectors for polite refusals. arXiv:2301.01234, 2023."
    write_paper(tmp_path, paper([*entry_lines(), with_id]), ())
    other = Cited(("Vi Young", "Al Zane"), "Only one paper cites this study", 2020)
    second = paper(entry_lines([WORKS[1], other], "apa"), title="A second paper")
    write_paper(tmp_path, second, (), slug="b", title="A second paper")
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert cited_titles(corpus) == {TITLES[1], "Steering vectors for polite refusals"}
    assert (len(corpus.works), len(corpus.citations)) == (4, 3)
    assert not corpus_of(tmp_path).citations


def test_a_list_is_extracted_once_until_its_file_changes(tmp_path, monkeypatch):
    write_paper(tmp_path)
    first = corpus_of(tmp_path)
    with monkeypatch.context() as patch:
        patch.delattr(texts, "find_facts")
        assert corpus_of(tmp_path).citations == first.citations
    write_paper(tmp_path, paper(entry_lines([*WORKS, Cited(("Zoe Zorn",), MADE_UP, 2020)])))
    assert answers(corpus_of(tmp_path)) == [True, True]


def test_a_text_is_found_in_an_archive(tmp_path):
    write_paper(tmp_path / "loose")
    shutil.make_archive(tmp_path / "scans" / "survey", "zip", tmp_path / "loose" / "scans")
    assert answers(corpus_of(tmp_path)) == [True, False]


def test_a_pdf_stands_in_for_a_cut_text(tmp_path):
    write_paper(tmp_path, TEXT[:200])
    write_paper(tmp_path, pdf_of(PAGES), [*TITLES, MADE_UP])
    assert answers(corpus_of(tmp_path)) == [True] * len(TITLES) + [False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf_of(PAGES, encrypted=True), "encrypted"),
        (pdf_of([[], []]), "images of pages"),
        (pdf_of(PAGES)[:300], "damaged"),
        (b"<html>Please sign in</html>", "no PDF"),
        (b"", "no PDF"),
        (pdf_of([[]] * 1001), "more than 1,000 pages"),
    ],
    ids=["encrypted", "scanned", "cut", "web page", "empty", "enormous"],
)
def test_a_bad_pdf_costs_only_its_own_bibliography(tmp_path, content, cause):
    write_paper(tmp_path)
    write_paper(tmp_path, content, slug="b", title="A second paper")
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert (answers(corpus), answers(corpus, "b")) == ([True, False], [None, None])
    [problem] = [problem for problem in corpus.problems if problem.file == "b/paper.pdf"]
    assert cause in problem.message


def break_the_pdf_reader(home, patch, code):
    """The process that reads a PDF runs `code` where it would load its library."""
    (home / "broken").mkdir()
    (home / "broken" / "pypdfium2.py").write_text(f"import os, time\n{code}\n", encoding="utf-8")
    paths = filter(None, [str(home / "broken"), os.environ.get("PYTHONPATH")])
    patch.setenv("PYTHONPATH", os.pathsep.join(paths))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("time.sleep(600)", "took more than"),
        ("os.kill(os.getpid(), 9)", "crashed"),
        ("os._exit(3)", "crashed"),
        ("raise MemoryError", "crashed"),
    ],
    ids=["hangs", "killed", "aborts as on Windows", "out of memory"],
)
def test_a_reader_that_fails_costs_one_bibliography_for_one_build(
    tmp_path, monkeypatch, code, cause
):
    write_paper(tmp_path)
    write_paper(tmp_path, pdf_of(PAGES), slug="b", title="A second paper")
    with monkeypatch.context() as patch:
        break_the_pdf_reader(tmp_path, patch, code)
        patch.setattr(pdf, "MOST_SECONDS", 0.5 if "sleep" in code else pdf.MOST_SECONDS)
        corpus = corpus_of(tmp_path, bibliographies=True)
    assert (answers(corpus), answers(corpus, "b")) == ([True, False], [None, None])
    [problem] = [problem for problem in corpus.problems if problem.file == "b/paper.pdf"]
    assert cause in problem.message
    assert answers(corpus_of(tmp_path), "b") == [True, False]


def test_a_build_is_not_reused_after_the_reader_crashed(tmp_path, monkeypatch):
    write_paper(tmp_path, pdf_of(PAGES))
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        break_the_pdf_reader(tmp_path, patch, "os._exit(1)")
        assert "crashed" in citegraph.build("scans", offline=True).problems[0].message
    assert MADE_UP in citegraph.build("scans", offline=True).problems[0].message
    assert citegraph.build("scans", offline=True).unchanged


def test_a_borrowed_id_neither_confirms_a_reference_nor_wins_it_citers(tmp_path):
    true_owner = "Zoe Zorn and Al Berg. Measuring tides with buoys. arXiv:2301.01234, 2023."
    text = paper([*entry_lines(), true_owner])
    made_up = {"title": MADE_UP, "authors": ["Ida Quill", "Tom Vane"], "arxiv_id": "2301.01234"}
    write_paper(tmp_path, text, [TITLES[0], made_up])
    write_paper(tmp_path, text, [TITLES[0]], slug="b", title="A second paper")
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert answers(corpus) == [True, None]
    assert corpus.influence[work_titled(corpus, MADE_UP).key].cited_by == 1


def test_a_file_past_the_limit_is_not_opened(tmp_path):
    write_paper(tmp_path, b"")
    with (tmp_path / "scans" / "a" / "paper.pdf").open("wb") as file:
        file.truncate(300_000_000)
    assert "limit of 200 MB" in corpus_of(tmp_path).problems[0].message


def test_the_commands_say_what_the_texts_gave(tmp_path, citegraph):
    def said(*arguments):
        done = citegraph(*arguments)
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    write_paper(tmp_path, paper(entry_lines(WORKS[:-1])))
    write_scan(tmp_path, "b", "A second paper", TITLES)
    said("build", "scans", "--offline", "--bibliographies", "--out", "old")
    write_paper(tmp_path)
    summary = said("build", "scans", "--offline", "--bibliographies")
    assert "A bibliography was read for 1 of 2 papers." in summary
    assert "add 6 citations; 0 of their 7 entries could not be read" in summary

    shown = said("show", TITLES[1])
    assert "cited by 2 papers" in shown
    assert "by 1 in the scans' own lists" in shown
    assert f"Entry: Carl Dietz. {TITLES[1]}." in shown
    assert f"not in the bibliography - {MADE_UP}" in said("show", TITLE)
    assert f"1 2 {TITLES[-1]} texts" in said("diff", "old", "out")
    origins = [row["origin"] for row in read_table(tmp_path / "out" / "citations.csv")]
    assert sorted(origins) == ["scan"] * 7 + ["scan;text"] + ["text"] * 6

    said("report")
    written = {p: p.read_bytes() for p in tmp_path.rglob("*") if p.is_file()}
    [report] = [
        content
        for path, content in written.items()
        if path.suffix == ".md" and b"We analysed" in content
    ]
    assert b"A bibliography was read for 1 of 2 papers." in report
    assert b"not the whole bibliography" not in report
    assert [p.name for p, content in written.items() if b"ourselves" in content] == ["paper.txt"]


def test_the_examples_show_each_finding(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "scans")
    corpus = corpus_of(tmp_path, bibliographies=True)
    assert set(answers(corpus, "hollow-oak-2024")) == {True}
    [problem] = corpus.problems
    assert "Trusted Sentinels" in problem.message
    work = work_titled(corpus, "Concrete problems in AI safety")
    assert [c.origins for c in corpus.citations if c.cited == work.key] == [("text",)] * 3
