"""Whether a work still stands is asked whatever identified it, and can be asked again."""

import json
from dataclasses import replace

import msgspec
import pytest
from click.testing import CliRunner

import citegraph
from citegraph import UsageError
from citegraph.cli import cli
from citegraph.model.evidence import Notice, Retraction
from citegraph.resolve.cache import cache_path
from citegraph.resolve.services import csl
from citegraph.store import caches
from tests.corpora import read_table
from tests.resolve.helpers import key_of, marks, with_id, without_id, write_catalog
from tests.resolve.loopback.library import Paper
from tests.resolve.loopback.replies import Response
from tests.resolve.loopback.stock import invented

OWN, PREPRINT, ARTICLE = invented(1), invented(2), invented(3, on_arxiv=False)
SEARCHED = invented(4)


@pytest.mark.parametrize("ask", [with_id, without_id])
def test_catalogued_works_are_checked_in_batches_the_most_cited_first(
    server, resolve, tmp_path, ask
):
    papers = [invented(n) for n in range(30)]
    catalog = (write_catalog(tmp_path / "arxiv.jsonl", papers),)
    server.library.add(*papers[1:], replace(papers[0], withdrawn=True))
    questions = [ask(paper, citers=n) for n, paper in enumerate(papers)]
    found = marks(resolve(*questions, catalog=catalog, datacite_id_batch=10))
    assert found == {key_of(p): Retraction.WITHDRAWN if p is papers[0] else None for p in papers}
    batches = [request.query["ids"].split(",") for request in server.requests]
    assert sorted(batches)[-1] == [f"10.48550/arxiv.{p.arxiv_id}" for p in papers[:-11:-1]]
    assert len(batches) == 3


@pytest.mark.parametrize("others", [0, 3])
@pytest.mark.parametrize(
    ("heading", "linked", "status"),
    [
        ("Retraction Note: {}", True, "verified"),
        ("Retraction notice to “{}” [J. Otters 3 (2024) 1]", False, "verified"),
        ("Retraction", False, "not-asked"),
        ("An apology from the editors", True, "not-asked"),
    ],
)
def test_a_doi_that_redirects_to_its_notice_is_retracted(
    server, project, heading, linked, status, others
):
    notice = Paper(heading.format(ARTICLE.title), ("The Editors",), doi="10.5555/notice")
    batch = [invented(10 + n, on_arxiv=False) for n in range(others)]
    server.library.add(OWN, *batch, replace(ARTICLE, notice=notice.doi))
    server.library.add(replace(notice, retracts=ARTICLE.doi if linked else ""))
    project.scan("one", OWN, ARTICLE, *batch)
    work = project.build().works[key_of(ARTICLE)]
    assert (work.title, work.authors, work.other_dois) == (ARTICLE.title, ARTICLE.authors, ())
    assert (work.retraction, work.status) == (Retraction.RETRACTED, status)


@pytest.fixture
def cited(server, project):
    server.library.add(OWN, PREPRINT, ARTICLE, SEARCHED)
    project.scan("one", OWN, PREPRINT, ARTICLE, replace(SEARCHED, arxiv_id=""))


def test_none_found_does_not_look_like_none_checked(project, cited):
    assert project.build(offline=True).summary().retraction_check == (
        "No check for retractions is on record."
    )
    built = project.build()
    sentence = "4 of 4 works were checked for retractions on 2026-03-01, and none was found."
    assert built.summary().retraction_check == sentence
    assert any("3 of 3 works were checked" in n for n in built.shortlist("cites-weak").notes)
    report = json.loads((built.path / "report.json").read_bytes())
    assert report["retraction_check"]["checked"] == 4
    days = {row["retraction_checked"] for row in read_table(built.path / "works.csv")}
    assert days == {"2026-03-01"}


def test_a_doi_whose_agency_keeps_no_retractions_is_not_counted_as_checked(server, project):
    server.library.add(OWN, replace(ARTICLE, agency="other"))
    project.scan("one", OWN, ARTICLE)
    assert project.build().summary().retraction_check.startswith("1 of 2 works was checked")


def test_a_refresh_brings_what_the_lock_would_hide(server, project, cited, days_later):
    assert project.build(lock="a.lock").notes == ()
    server.library.add(replace(ARTICLE, retracted=True), replace(SEARCHED, withdrawn=True))
    server.library.add(replace(PREPRINT, doi="10.5555/published"))
    days_later(100)
    stale = project.build(lock="a.lock")
    assert stale.summary().retracted == []
    assert "over 60 days old, the oldest from 2026-03-01" in stale.notes[0]

    (note,) = project.build(lock="a.lock", refresh=True).notes
    assert note.startswith("Refreshed 4 of 4 works: 3 answers changed.")
    assert f'{key_of(ARTICLE)} ("{ARTICLE.title}") is now retracted.' in note
    assert f'{key_of(SEARCHED)} ("{SEARCHED.title}") is now withdrawn.' in note
    assert "10.5555/published" in note
    frozen = project.build(lock="a.lock", frozen=True)
    assert (len(frozen.summary().retracted), frozen.notes) == (2, ())


def test_a_refresh_passes_the_cache_by(server, project, cited):
    project.build()
    server.library.add(replace(ARTICLE, retracted=True))
    assert project.build(refresh=True).works[key_of(ARTICLE)].retraction is Retraction.RETRACTED


@pytest.mark.parametrize("down", [("datacite",), ("datacite", "arxiv", "crossref", "doi")])
def test_a_refresh_that_fails_loses_nothing(server, project, cited, tmp_path, down):
    server.library.add(replace(ARTICLE, retracted=True))
    project.build(lock="a.lock")
    before = (tmp_path / "a.lock").read_bytes()
    caches.clear(["lookups"])
    server.fault = lambda request: Response(403) if request.service in down else None
    assert "earlier answers stay" in project.build(lock="a.lock", refresh=True).notes[-1]
    assert (tmp_path / "a.lock").read_bytes() == before


def test_a_lock_shrinks_only_when_it_is_pruned(server, project, cited, tmp_path):
    project.scan("two", PREPRINT, SEARCHED)
    whole = dict(project.build(lock="a.lock").works)
    before = (tmp_path / "a.lock").read_bytes()
    caches.clear(["lookups"])
    few = "scans/two"
    project.build(few, lock="a.lock")
    assert set(before.splitlines()) <= set((tmp_path / "a.lock").read_bytes().splitlines())
    assert dict(project.build(lock="a.lock", frozen=True).works) == whole
    assert project.build(few, lock="a.lock", prune=True).notes == ("Pruned 6 lines from a.lock.",)
    assert OWN.arxiv_id not in (tmp_path / "a.lock").read_text("utf-8")


def test_a_lock_of_format_1_is_kept_until_it_gains_its_checks(server, project, tmp_path):
    project.scan("one", OWN)
    entry = {"source": "datacite", "title": OWN.title, "arxiv_id": OWN.arxiv_id}
    lines = [
        {"format": "citegraph-lock", "format_version": 1},
        {"id": key_of(OWN), "complete": True, "entries": [entry]},
        {"title": OWN.title.lower()},
    ]
    lock, written = tmp_path / "a.lock", "".join(f"{json.dumps(line)}\n" for line in lines)
    lock.write_text(written)
    assert "does not say how old" in project.build(lock=lock, offline=True).notes[0]
    assert lock.read_text() == written
    server.library.add(replace(OWN, withdrawn=True))
    assert project.build(lock=lock).works[key_of(OWN)].retraction is Retraction.WITHDRAWN
    header, *rest = map(json.loads, lock.read_text().splitlines())
    assert (header["format_version"], rest[:2]) == (3, lines[1:])


@pytest.mark.parametrize(
    "options",
    [
        {"refresh": True, "offline": True},
        {"refresh": True, "lock": "a.lock", "frozen": True},
        {"prune": True},
        {"prune": True, "lock": "a.lock", "frozen": True},
    ],
)
def test_flags_that_could_do_nothing_are_refused(project, cited, options):
    with pytest.raises(UsageError, match=f"--{next(iter(options))}"):
        project.build(**options)


def read(title, **fields):
    item = {"DOI": "10.5555/a", "title": [title]} | {
        k.replace("_", "-"): v for k, v in fields.items()
    }
    return csl.entry_of(msgspec.convert(item, csl.CslItem), "crossref")


def update(kind, doi="10.5555/b", *day):
    return {"type": kind, "DOI": doi, "updated": {"date-parts": [day or [None]]}}


@pytest.mark.parametrize(
    "written",
    [
        *("RETRACTED: {}", "Retracted: {}", "Retracted article: {}", "RETRACTED CHAPTER: {}"),
        *("[RETRACTED] {}", "{} [Retracted]", "{} (Retracted)", "[Retracted Article] {}"),
        *("RETRACTED ARTICLE:{}", "<i>Retracted</i>: {}", "RETRACTED {}", "Retracted – {}"),
        *("RETRACTED：{}", "[ARTICLE RETRACTED] {}", "【Retracted】{}", "{} - RETRACTED"),
        *("RETRACTED: Retracted: {}", "{} (Retracted article. See vol. 12, pg. 3, 2015)"),
    ],
)
def test_a_stamp_is_read_and_taken_off_the_title(written):
    entry = read(written.format("Counting Otters"))
    assert (entry.title, entry.retraction) == ("Counting Otters", Retraction.RETRACTED)


@pytest.mark.parametrize(
    "title",
    [
        "Retracted publications in oncology",
        "Retracted articles: a survey",
        "RETRACTED PAPERS AND THEIR CITATIONS",
        "Withdrawn: a study of shy children",
        "Why (retracted) papers are still cited",
        "Retraction Note: Counting Otters",
        "Retraction Note to: Counting Otters (Retracted)",
    ],
)
def test_a_title_about_retractions_is_no_stamp(title):
    assert (read(title).title, read(title).retraction) == (title, None)


def test_a_notice_is_not_retracted_and_is_not_found_as_its_work(server, project):
    both_ways = {"update_to": [update("retraction")], "updated_by": [update("retraction")]}
    assert read("Retraction notice to “Otters”", **both_ways).retraction is None
    assert read("RETRACTED: Otters", **both_ways).retraction is Retraction.RETRACTED
    notice = replace(ARTICLE, title=f"Retracted: {ARTICLE.title}", retracts="10.5555/elsewhere")
    server.library.add(OWN, notice)
    project.scan("one", OWN, replace(ARTICLE, doi=""))
    assert [(w.doi, w.retraction) for w in project.build().works.values()] == [("", None)] * 2
    project.scan("one", OWN, notice)
    work = project.build().works[key_of(notice)]
    assert (work.status, work.retraction) == ("verified", None)


def test_the_gravest_update_counts_and_brings_its_notice():
    updates = [
        update("expression_of_concern", "10.5555/c", 2021, 1, 2),
        update("partial_retraction", "10.5555/P", 2020, 3),
        update("correction", "10.5555/d", 2022),
    ]
    entry = read("Otters", updated_by=updates)
    assert (entry.retraction, entry.notice) == (
        "partial retraction",
        Notice("2020-03", "10.5555/p"),
    )


@pytest.mark.parametrize("doi", [ARTICLE.doi, ""])
def test_a_work_that_is_cited_with_its_stamp_is_found(server, project, doi):
    stamped = replace(ARTICLE, title=f"Retracted: {ARTICLE.title}")
    server.library.add(OWN, stamped)
    project.scan("one", OWN, replace(stamped, doi=doi))
    work = project.build().works[key_of(ARTICLE)]
    assert (work.title, work.is_retracted) == (ARTICLE.title, True)


def test_a_cache_of_format_1_is_used_offline_and_its_articles_are_asked_again(
    server, project, cited
):
    project.build()
    cache_path().rename(cache_path(1))
    before = cache_path(1).read_bytes()
    assert project.build(offline=True).works[key_of(ARTICLE)].status == "verified"
    server.library.add(replace(ARTICLE, update="expression_of_concern"))
    server.requests.clear()
    assert project.build().works[key_of(ARTICLE)].retraction is Retraction.CONCERN
    assert {request.service for request in server.requests} == {"crossref"}
    assert cache_path(1).read_bytes() == before


def views(built, key):
    """The work's row, `show`, and the titles in `top`."""
    row = next(row for row in read_table(built.path / "works.csv") if row["work"] == key)
    words = ["--out", str(built.path)]
    return row, *(CliRunner().invoke(cli, [*c, *words]).stdout for c in (["show", key], ["top"]))


@pytest.mark.parametrize(
    ("changes", "label", "is_retracted"),
    [
        ({"retracted": True}, "retracted", True),
        ({"update": "partial_retraction"}, "partial retraction", False),
        ({"update": "expression_of_concern"}, "expression of concern", False),
        (
            {"retracted": True, "title": "Tidal Flats", "authors": ()},
            "retracted (id in doubt)",
            False,
        ),
    ],
)
def test_each_state_is_shown_with_its_notice(server, project, changes, label, is_retracted):
    server.library.add(OWN, replace(ARTICLE, **changes))
    project.scan("one", OWN, ARTICLE)
    project.build(lock="a.lock")
    built = project.build(lock="a.lock", frozen=True)
    row, shown, top = views(built, key_of(ARTICLE))
    cells = [row[f"retraction{end}"] for end in ("", "_date", "_notice")]
    assert cells == [label, "2025-02-06", "10.5555/notice"]
    assert "Notice: 2025-02-06, doi:10.5555/notice" in " ".join(shown.split())
    assert f"[{label.upper()}]" in top
    assert f'cg:retraction "{label}"' in (built.path / "graph.ttl").read_text("utf-8")
    assert (
        len(built.shortlist("cites-weak")) == len(list(built.query("cites-weak"))) == is_retracted
    )


def test_an_override_clears_the_mark_that_it_names(server, project, cited, tmp_path):
    entry = {"clear": "expression of concern", "paper": ARTICLE.title, "by": "Ann", "why": "Lifted"}
    (tmp_path / "overrides.yaml").write_text(json.dumps({"overrides": [entry]}))
    (tmp_path / "refs.txt").write_text(f"doi:{ARTICLE.doi}")
    server.library.add(replace(ARTICLE, update="expression_of_concern"))
    row, shown, _ = views(project.build(strict=True), key_of(ARTICLE))
    assert row["retraction"] == citegraph.check("refs.txt")[0]["retraction"] == ""
    assert row["retraction_cleared"] == '"expression of concern" was cleared by Ann: Lifted'
    assert "cleared by Ann" in shown
    server.library.add(replace(ARTICLE, retracted=True))
    built = project.build(refresh=True)
    assert built.works[key_of(ARTICLE)].is_retracted
    assert [problem.kind for problem in built.problems] == ["override-unmatched"]


def test_a_lock_holds_a_publishers_abstract_only_as_its_topics(server, project, cited, tmp_path):
    abstract = "We jailbreak chatbots in Tromsø. Our jailbreak attacks work. Jailbreaks abound."
    server.library.add(replace(ARTICLE, abstract=abstract))
    unlocked = views(project.build(), key_of(ARTICLE))[0]
    assert "jailbreak" in unlocked["topics"]
    first = (project.build(lock="a.lock").path / "graph.ttl").read_bytes()
    assert "Troms" not in (tmp_path / "a.lock").read_text("utf-8")
    caches.clear(["lookups"])
    frozen = project.build(lock="a.lock", frozen=True, out="frozen")
    assert views(frozen, key_of(ARTICLE))[0] == unlocked
    assert b"Troms" not in first
