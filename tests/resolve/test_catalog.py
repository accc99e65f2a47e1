import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest

from citegraph.errors import UsageError
from citegraph.files import cache_folder
from citegraph.model.evidence import RegistryEntry, Retraction
from citegraph.resolve import gather_evidence
from citegraph.resolve.catalog import index
from citegraph.settings.schema import Settings
from tests.resolve.helpers import (
    candidates,
    expected_titles,
    question,
    titles_by_id,
    with_id,
    without_id,
    write_catalog,
)
from tests.resolve.loopback.library import Paper
from tests.resolve.loopback.stock import invented

PAPERS = [invented(n) for n in range(3)]
TITLE = "WombatBench: Measuring Burrowing Behaviour in Large Language Models"


def consult(*questions, catalog):
    paths = tuple(catalog) if isinstance(catalog, list) else (catalog,)
    return gather_evidence(questions, Settings(offline=True, catalog=paths))


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", "About this data")
        archive.writestr("__MACOSX/._arxiv-metadata-oai-snapshot.json", b"\0\5")
        archive.writestr("arxiv-metadata-oai-snapshot.json", content)
    return buffer.getvalue()


def tarred(content):
    buffer, member = io.BytesIO(), tarfile.TarInfo("data/snapshot.jsonl")
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


FORMS = {
    "plain": lambda content: content,
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": zipped,
    "tar.gz": tarred,
    "BOM and CRLF": lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n\r\n"),
    "UTF-16": lambda content: content.decode().encode("utf-16"),
    "a list": lambda content: b"[\n" + content.strip().replace(b"\n", b",\n") + b"\n]",
    "ids as numbers": lambda content: content.replace(b'"2403.10000"', b"2403.1"),
    "ids that were numbers": lambda content: content.replace(b"2403.10000", b"2403.1"),
}


@pytest.fixture
def catalog(tmp_path):
    return write_catalog(tmp_path / "snapshot", PAPERS)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_file_is_read(catalog, form):
    catalog.write_bytes(FORMS[form](catalog.read_bytes()))
    resolution = consult(*map(with_id, PAPERS), catalog=catalog)
    assert (titles_by_id(resolution), resolution.problems) == (expected_titles(PAPERS), ())


def test_a_record_in_the_public_snapshots_form(catalog):
    row = {
        "id": "math/0601001",
        "authors": "J. Erd\\H{o}s (Budapest) and A. Byron",
        "title": "On $\\alpha$-stable\n  wombats",
        "comments": "This paper has been withdrawn by the authors",
        "journal-ref": "J. Wombats 3 (2008)",
        "doi": "10.5555/ONE 10.5555/two",
        "license": None,
        "abstract": "  We dig.\n" * 100,
        "versions": [
            {"version": "v1", "created": "Sun, 1 Jan 2006 10:00:00 GMT"},
            {"version": "v2"},
        ],
        "update_date": "2019-01-01",
        "authors_parsed": [["Erdős", "J.", "", "Budapest"], ["Byron", "A.", ""]],
    }
    catalog.write_text(json.dumps(row))
    by_id = consult(
        question("", "arxiv:math/0601001", "doi:10.5555/two"), catalog=catalog
    ).evidence.by_id
    expected = RegistryEntry(
        source="catalog",
        title="On α-stable wombats",
        authors=("J. Erdős", "A. Byron"),
        year=2006,
        venue="J. Wombats 3 (2008)",
        arxiv_id="math/0601001",
        doi="10.5555/one",
        related_dois=("10.5555/two",),
        abstract=" ".join(["We dig."] * 100),
        retraction=Retraction.WITHDRAWN,
        version=2,
    )
    assert [lookup.entries for lookup in by_id.values()] == [(expected,), (expected,)]


def test_the_real_snapshots_lines(shared):
    path = shared / "data/replies/arxiv-snapshot/first_50_records.jsonl"
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    resolution = consult(*(question(row["title"]) for row in rows), catalog=path)
    assert resolution.problems == ()
    assert all(row["id"] in candidates(resolution, row["title"]) for row in rows)


@pytest.mark.parametrize(
    "cited",
    [
        TITLE.upper(),
        f"{TITLE} (WB)",
        "WombatBench",
        "Measuring Burrowing Behaviour in Large Language Models",
        "WombatBench: A Suite for Digging",
        "Wombat Bench: Mesuring Burrowing Behavior in Large Language Models",
        "WombatBench: Measuring Burrowing Behav",
        "Burrowing Behaviour of Language Models: Measuring It at Large",
    ],
)
def test_near_titles_are_candidates(tmp_path, monkeypatch, cited):
    monkeypatch.setattr(index, "_SEGMENT", 16)
    crowd = [
        Paper(f"Large Language Models {invented(n).title}", (), f"2402.{n + 1:05}")
        for n in range(60)
    ]
    papers = [*crowd[:30], Paper(TITLE, (), "2403.00001"), *crowd[30:]]
    catalog = write_catalog(tmp_path / "snapshot", papers)
    assert candidates(consult(question(cited), catalog=catalog), cited) == ["2403.00001"]


def test_namesakes_are_all_candidates(tmp_path):
    papers = [Paper("Technical Report", (), f"2403.{n + 1:05}") for n in range(8)]
    resolution = consult(
        question("Technical Report"), catalog=write_catalog(tmp_path / "c", papers)
    )
    assert candidates(resolution, "Technical Report") == [paper.arxiv_id for paper in papers]


def test_absence_from_a_catalogue_proves_nothing(catalog):
    evidence = consult(with_id(invented(9)), without_id(invented(8)), catalog=catalog).evidence
    assert (evidence.by_id, evidence.by_title) == ({}, {})


def test_several_catalogues_in_any_order(catalog, tmp_path):
    other = write_catalog(tmp_path / "other", [PAPERS[0], invented(9)])
    questions = [*map(with_id, [*PAPERS, invented(9)])]
    resolution = consult(*questions, catalog=[catalog, other])
    assert [len(lookup.entries) for lookup in resolution.evidence.by_id.values()] == [1] * 4
    assert consult(*questions, catalog=[other, catalog, other]) == resolution


def test_the_file_is_read_and_searched_again_only_when_it_changes(catalog, monkeypatch):
    questions = with_id(PAPERS[0]), without_id(PAPERS[1]), without_id(invented(9))
    first = consult(*questions, catalog=catalog)
    with monkeypatch.context() as patch:
        patch.delattr(index, "lines_of")
        patch.delattr(index, "closeness")
        assert consult(*questions, catalog=catalog) == first
    write_catalog(catalog, [invented(9)])
    assert candidates(consult(*questions, catalog=catalog), invented(9).title) == ["2403.10009"]
    assert len(list(cache_folder().glob("catalogs/*.sqlite"))) == 1


@pytest.mark.parametrize("page", range(8))
def test_a_damaged_index_is_made_anew(catalog, page):
    questions = with_id(PAPERS[0]), without_id(PAPERS[1])
    first = consult(*questions, catalog=catalog)
    (index,) = cache_folder().glob("catalogs/*.sqlite")
    with index.open("r+b") as file:
        file.seek(page * 4096)
        file.write(b"\xff" * 4096)
    assert consult(*questions, catalog=catalog) == first


def test_a_catalogue_works_without_a_cache_folder(catalog):
    cache_folder().write_text("a file in the way")
    resolution = consult(*map(with_id, PAPERS), catalog=catalog)
    assert titles_by_id(resolution) == expected_titles(PAPERS)
    assert "cannot be kept" in resolution.notes[0]


def test_broken_lines_cost_only_themselves_and_are_reported_every_time(catalog, monkeypatch):
    monkeypatch.setattr(index, "LONGEST_LINE", 1000)
    first, rest = catalog.read_bytes().split(b"\n", 1)
    broken = [b'{"id": "2403.00009"}', b"x" * 5000, b'{"id": "none", "title": "T"}']
    catalog.write_bytes(b"\n".join([first, *broken, rest]))
    for _ in range(2):
        resolution = consult(*map(with_id, PAPERS), catalog=catalog)
        assert titles_by_id(resolution) == expected_titles(PAPERS)
        (problem,) = resolution.problems
        assert problem.file == "snapshot"
        assert problem.message.startswith("line 2: Object missing required field `title`; 3 lines")


def test_a_download_that_was_cut_short_is_used_as_far_as_it_goes(catalog):
    write_catalog(catalog, map(invented, range(500)))
    catalog.write_bytes(gzip.compress(catalog.read_bytes())[:-1000])
    resolution = consult(*map(with_id, PAPERS), catalog=catalog)
    assert titles_by_id(resolution) == expected_titles(PAPERS)
    assert "cut short" in resolution.problems[0].message


@pytest.mark.parametrize("content", [b"", b"id,title\n1,Two\n", b"PK\x03\x04", b"\x1f\x8b\0"])
def test_another_kind_of_file_is_refused(catalog, content):
    catalog.write_bytes(content)
    with pytest.raises(UsageError, match="snapshot is not an arXiv metadata snapshot"):
        consult(catalog=catalog)
    assert not list(cache_folder().glob("catalogs/*-*"))


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), (".", "is not a file")])
def test_a_missing_catalogue_is_refused(tmp_path, name, cause):
    with pytest.raises(UsageError, match=cause):
        consult(catalog=tmp_path / name)
