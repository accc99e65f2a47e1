"""Data health says what went wrong, and is enough to decide by."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from citegraph.answers.choosing.lookup import find_work
from citegraph.answers.verdicts import spell_soundness, verdict_words
from citegraph.answers.works.profile import profile_work
from citegraph.model.base import Problem, Severity
from citegraph.model.bibliographies import NOT_IN_BIBLIOGRAPHY
from citegraph.outputs.explorer import write_page
from citegraph.overrides import empty_overrides
from citegraph.pipeline import analyse
from citegraph.settings.schema import Settings
from tests.corpora import checklist, corpus_of, work_titled, write_scan
from tests.explorer.reader import in_chromium
from tests.explorer.sample import BEAVER, COMPILERS, HERON, OTTER, STOAT, WEIR


def test_data_health(reader):
    reader.press("Data health")
    page = reader.page
    expect(page.locator("#totals strong")).to_have_text(["6", "4", "12", "7", "11", "6"])
    expect(page.locator("#totals")).to_contain_text("1 superseded and 1 excluded")
    expect(page.locator(".status", has_text="Not looked up")).to_contain_text("7 (100%)")
    expect(page.get_by_text("Unappraised means unknown.")).to_be_visible()
    for heading, words in {
        "Problems in the input": "broken/scan.json",
        "Scans excluded": "Excluded by Ann: The wrong PDF.",
        "Papers scanned more than once": OTTER,
        "Works corrected": BEAVER,
        "Retractions, withdrawals": WEIR,
    }.items():
        finding = page.locator("#findings details", has_text=heading)
        finding.locator("summary").click()
        expect(finding).to_contain_text(words)
    reader.press(WEIR, page.locator("#findings"))
    expect(reader.heading).to_have_text(WEIR)


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    """A build with a doubtful match, an unsorted flag, a broken file and a repeated scan."""
    home = tmp_path_factory.mktemp("untidy")
    flag = {"flag": "Purple: 'walrus' #3", "detail": "Zebra crossing."}
    cited = [
        {"title": WEIR, "arxiv_id": "2301.00001", "authors": ["Ida Roe"], "year": 2023},
        {"title": COMPILERS, "arxiv_id": "2301.00001"},
    ]
    write_scan(home, "otter", OTTER, cited, red_flags=[flag])
    write_scan(home, "stoat", STOAT, ["Learning to rank with sparse graphs"])
    near = ["Learning to rank with dense graphs"]
    for version, answers in enumerate(("yyyn", "yynn"), 1):
        own = checklist(**{f"q{at}": answer == "y" for at, answer in enumerate(answers)})
        write_scan(
            home,
            "heron",
            HERON,
            near,
            name=f"scan-v{version}.json",
            checklist=own,
            scan_version=version,
        )
    write_scan(home, "broken", "Broken").write_text('{"paper": {"title": "Cut', encoding="utf-8")
    write_page(corpus_of(home), home / "graph.html")
    return home


def opened(reader, heading):
    finding = reader.page.locator("#findings details", has_text=heading)
    finding.locator("summary").click()
    expect(finding.locator("li").first).to_be_visible()
    return finding.locator("li").first


def test_decisions_are_clicked_through_and_saved_as_an_overrides_file(visit, untidy):
    reader = visit(untidy / "graph.html", "tab=health")
    page = reader.page
    problem = opened(reader, "Problems in the input")
    for words in ("broken/scan.json", "line 1", "What to do: Mend the JSON"):
        expect(problem).to_contain_text(words)
    doubt = opened(reader, "Doubtful matches")
    expect(doubt).to_contain_text("Ida Roe · 2023 · 2301.00001")
    expect(doubt).to_contain_text("no authors given · no year given")
    expect(page.locator("#findings")).not_to_contain_text("`")
    expect(page.locator("#decisions")).to_be_hidden()

    reader.press("Same work", doubt)
    opened(reader, "Unsorted red flags").get_by_label("Another theme").select_option("small-sample")
    page.get_by_label("Your name").fill('Ann "A": #1')
    expect(page.locator("#decisions")).to_contain_text("overrides.yaml belongs beside")
    merged = corpus_of(untidy, reader.saved("Download overrides.yaml").decode())

    reader = visit(untidy / "graph.html", "tab=health")
    expect(page.locator("#decisions")).to_contain_text("2 decisions")
    reader.press("Different works", opened(reader, "Doubtful matches"))
    parted = corpus_of(untidy, empty_overrides() + page.locator("#decisions pre").text_content())
    reader.press("Different works")
    expect(page.locator("#decisions")).to_contain_text("1 decision")

    assert len(merged.works) == len(parted.works) - 1
    for corpus in (merged, parted):
        assert corpus.papers[work_titled(corpus, OTTER).key].themes == ("small-sample",)
        assert {entry.override.by for entry in corpus.overrides} == {'Ann "A": #1'}
        assert not [problem for problem in corpus.problems if problem.kind.startswith("override")]


@in_chromium
def test_a_saved_file_keeps_earlier_entries_and_each_is_listed_as_a_correction(
    visit, untidy, tmp_path
):
    graphs = ", ".join(f"Learning to rank with {kind} graphs" for kind in ("sparse", "dense"))
    earlier = f"overrides:\n- same: [{graphs}]\n- different: [{WEIR}, {COMPILERS}]\n"
    write_page(corpus_of(untidy, earlier), tmp_path / "before.html")
    reader = visit(tmp_path / "before.html", "tab=health")
    reader.press("It is", opened(reader, "Unsorted red flags"))
    expect(reader.page.locator("#decisions")).to_contain_text("Yours had 2 entries")
    corpus = corpus_of(untidy, reader.saved("Download overrides.yaml").decode())

    write_page(corpus, tmp_path / "after.html")
    reader = visit(tmp_path / "after.html", "tab=health")
    rows = opened(reader, "Works corrected").locator("../li")
    for title, change in {
        "Learning to rank": "merged",
        WEIR: "kept apart",
        COMPILERS: "kept apart",
        OTTER: "theme of a flag set",
    }.items():
        expect(rows.filter(has_text=title)).to_contain_text(change)
    expect(reader.page.locator(".nothing", has_text="Doubtful matches")).to_be_visible()
    reader.press(OTTER, rows)
    expect(reader.section("Red flags").locator(".corrected")).to_contain_text("Theme confirmed")


@in_chromium
def test_a_contested_paper_is_named_and_its_panel_agrees_with_show(visit, example_build, examples):
    reader = visit(example_build / "graph.html", "tab=health")
    row = opened(reader, "Contested verdicts")
    work = find_work(examples, row.locator(".title").text_content())
    appraisal = profile_work(examples, work.key).appraisal
    [other] = appraisal.other_verdicts
    assert other.soundness.verdict != appraisal.soundness.verdict
    expect(row).to_contain_text(f"{verdict_words(other.soundness)} by {other.file} alone")
    row.get_by_role("button").click()
    verdict = reader.panel.locator(".verdict")
    expect(verdict).to_contain_text(f"Rated by {', '.join(appraisal.soundness.raters)}.")
    figures = spell_soundness(other.soundness).replace("-", "−").replace("n=", "n = ")
    for words in (other.soundness.verdict.capitalize(), figures, other.file):
        expect(verdict.locator(".second-rating")).to_contain_text(words)


def test_data_health_gives_agreement_checks_and_credit(visit, untidy):
    page = visit(untidy / "graph.html", "tab=health").page
    # Three of four answers agree, where chance would give two: kappa is (3 - 2) / (4 - 2).
    expect(page.locator("#agreement")).to_contain_text("75% of 4 pairs of answers (kappa 0.50)")
    expect(page.locator("#statuses")).to_contain_text("No check for retractions is on record")
    expect(page.locator("#credits")).to_contain_text("Thank you to arXiv")
    expect(page.locator("#credits")).not_to_contain_text("Semantic Scholar")


def test_data_health_lists_references_that_the_bibliography_lacks(visit, corpus, tmp_path):
    absent = Problem("otter/scan.json", NOT_IN_BIBLIOGRAPHY, "cited_papers[1]", Severity.NOTICE)
    write_page(replace(corpus, problems=[absent]), tmp_path / "graph.html")
    reader = visit(tmp_path / "graph.html", "tab=health")
    row = opened(reader, "not in the bibliography")
    expect(row).to_contain_text("cited_papers[1]What to do: Check the paper")
    expect(row.locator("code")).to_have_text("skip_absent_references: false")
    expect(reader.page.locator(".nothing", has_text="Problems in the input")).to_be_visible()


def test_an_unsure_theme_and_a_missing_verdict_look_unsure(visit, untidy):
    reader = visit(untidy / "graph.html")
    reader.choose(OTTER)
    expect(reader.panel.locator(".verdict.unsure")).to_contain_text("soundness is unknown")
    expect(reader.section("Red flags").locator(".unsure")).to_contain_text("counted under none")
    expect(reader.section("Measures").get_by_text("unknown").first).to_be_visible()


@in_chromium
def test_a_review_of_tables_and_papers_is_worded_as_one(visit, tmp_path):
    review = Path(__file__).parents[2] / "examples" / "review"
    settings = Settings(scans=(review,), out=tmp_path, offline=True)
    write_page(analyse(settings).corpus, tmp_path / "graph.html")
    reader = visit(tmp_path / "graph.html", "layout=flags&q=nneka+okafor")
    page = reader.page
    expect(page.locator("#map-empty")).to_contain_text("Red flags are unknown")
    reader.search.press("Enter")
    expect(reader.panel.locator(".authors")).to_have_text("Okafor, Nneka; Lindqvist, Per")
    expect(reader.section("Sources")).to_contain_text("risk-of-bias.csv, row 3, by Ben")
    reader.press("Data health")
    expect(page.locator("#totals")).to_contain_text("Unknown red flags")
    expect(opened(reader, "joined no paper")).to_contain_text("Petrov 2022")
    expect(page.locator("#findings summary", has_text="more than once")).to_contain_text("2")
