"""From the queue of one build to verdicts in the next."""

import csv
import io
import json
from pathlib import Path

import pytest

import citegraph
from citegraph.resolve.pdfs import ArxivPdfs
from citegraph.resolve.queries import RequestError
from citegraph.scanning.checklist import read_checklist
from citegraph.settings.schema import ResolveSettings
from tests.corpora import read_table, write_scan
from tests.scanning.support import CHECKLIST, CLAIM, CODE, TITLE, honest, pdf, said

CITED = [
    {"title": TITLE, "arxiv_id": "2401.00001"},
    {"title": "A Study That Was Given the Wrong Number", "arxiv_id": "2401.00002"},
    {"title": "A Preprint Whose File Has Gone Missing", "arxiv_id": "2401.00003"},
    {"title": "A Book About Nothing in Particular"},
]
RATED = ["Sorting Pebbles by Their Weight", "Teaching Parrots Long Division", "Why Ladders Lean"]


def build():
    return citegraph.build("scans", offline=True)


def test_a_queued_work_gets_its_verdict_in_the_next_build(server, scan, tmp_path, monkeypatch):
    monkeypatch.setenv("CITEGRAPH_API_KEY", "sk-invented-0123456789")
    Path("config.yaml").write_text(Path("config.yaml").read_text() + "measures: {min_answers: 3}")
    answers = {
        "artifacts": {"code_released": True, "data_released": True},
        "scope": {"limitations": False},
    }
    for number, title in enumerate(RATED):
        paper = {"title": title, "arxiv_id": f"2402.0000{number}"}
        write_scan(tmp_path, f"rated-{number}", title, CITED, paper=paper, checklist=answers)
        server.pdfs[paper["arxiv_id"]] = pdf(title=title)
    server.pdfs |= {"2401.00001": pdf(), "2401.00002": pdf(title="On Quite Another Subject")}
    build()
    unfounded = {"bounded": said("yes", "We claim nothing beyond the data.")}
    server.model = lambda request: honest(request) | unfounded
    rows = {row["paper"]: row for row in scan((), queue=10, link=2)}
    assert [rows[work["title"]]["result"] for work in CITED] == ["scanned", *["not fetched"] * 3]
    causes = ("does not have this title", "HTTP 404", "no arXiv id")
    assert all(why in rows[w["title"]]["detail"] for w, why in zip(CITED[1:], causes, strict=True))
    assert not any("Authorization" in headers for _, headers in server.fetched)
    asked = len(server.requests)
    assert sum(row["result"] == "already scanned" for row in scan((), queue=10, link=2)) == 3
    assert len(server.requests) == asked

    built = citegraph.build("scans", offline=True, strict=True)
    works = {row["title"]: row for row in read_table(Path("out/works.csv"))}
    work = works[TITLE]
    assert (work["work"], work["cited_by"], work["unread_answers"]) == (
        "arxiv:2401.00001",
        "3",
        "1",
    )
    assert work["verdict"] and work["raters"] == "tiny (short 2)"
    assert TITLE not in [row["title"] for row in built.shortlist("queue")]
    strictness = {r["rater"]: r["shared_papers"] for r in built.reliability() if r["rater"]}
    assert strictness["tiny (short 2)"] == 2
    assert all("rated-" in built.show(title)["appraisal"]["scans"][0]["file"] for title in RATED)

    for full in (False, True):
        shown = json.dumps(built.describe(TITLE, full), ensure_ascii=False, default=vars)
        assert f"“{CODE}” (page 2)" in shown and f"“{CLAIM}” (page 1)" in shown
    quoted = built.query("SELECT ?q ?p { ?x cg:quotation ?q ; cg:page ?p }").rows
    assert {(CODE, 2), (CLAIM, 1)} <= set(map(tuple, quoted))
    for table, expected in (("answers", (CODE, "2")), ("claims", (CLAIM, "1"))):
        assert expected in [
            (r["quotation"], r["page"]) for r in read_table(Path(f"out/{table}.csv"))
        ]

    citegraph.export("sheet", sheet := io.BytesIO(), shortlist="queue", checklist="short.yaml")
    headings = next(csv.reader(sheet.getvalue().decode().splitlines()))
    assert "[scope/bounded] Are the conclusions bounded?" in headings


def test_a_paper_and_its_scan_are_one_work(server, scan):
    scan()
    built = citegraph.build(["papers", "scans"], offline=True)
    assert built.counts.papers == 1
    assert built.show(TITLE)["appraisal"]["soundness"]["raters"] == ["tiny (short 2)"]


@pytest.mark.parametrize(("status", "requests"), [(403, 1), (429, 3)])
def test_arxiv_is_left_alone_once_it_refuses(server, status, requests):
    server.pdfs = {"2401.00001": status, "2401.00002": pdf()}
    pdfs = ArxivPdfs(ResolveSettings(arxiv_pdf_url=f"{server.address}/pdf"))
    for arxiv_id in server.pdfs:
        with pytest.raises(RequestError, match=str(status)):
            pdfs.fetch(arxiv_id)
    assert len(server.fetched) == requests
    assert pdfs._client.limiter.limits == (3, 1, True)


def test_the_default_questions_are_those_of_the_survey(shared):
    from citegraph.reading import read_scans

    scans = read_scans([shared / "data" / "scans"]).scans
    theirs = {(a.category, a.question) for s in scans if s.version < 3 for a in s.answers}
    first = {(a.category, a.question) for s in scans if s.version == 1 for a in s.answers}
    assert first <= {(q.category, q.id) for q in read_checklist().questions} <= theirs


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format_version: 1", "format_version: 2", "line 2: `format_version` must be"),
        ("version: 2\n", "", "`version`: this is needed"),
        ("people:", "items:", "line 13: .* means something else"),
        ("ethics:", "Code released:", "line 13: .* another question has this id"),
        ("Was there an ethics review?", "", "line 13: .* wording"),
        ("whole_paper", "whole", "line 11: unknown setting"),
        (CHECKLIST, "", "`name`: this is needed"),
    ],
)
def test_a_faulty_checklist_is_refused_with_its_line(tmp_path, old, new, message):
    (path := tmp_path / "mine.yaml").write_text(CHECKLIST.replace(old, new))
    with pytest.raises(citegraph.SettingsError, match=message):
        read_checklist(path)
