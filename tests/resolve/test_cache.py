import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from filelock import FileLock

import citegraph
from citegraph.cli import cli
from citegraph.files import cache_folder
from citegraph.model.evidence import Evidence, Lookup, Retraction
from citegraph.resolve import cache
from tests.resolve.helpers import expected_titles, key_of, titles_by_id, with_id
from tests.resolve.loopback.replies import Response
from tests.resolve.loopback.stock import invented


@pytest.fixture
def paper(server):
    server.library.add(invented(1))
    return invented(1)


def test_answers_are_kept_for_each_work_and_not_for_the_batch(server, resolve):
    papers = [invented(n) for n in range(5)]
    server.library.add(*papers)
    resolve(*map(with_id, papers[:4]))
    server.requests.clear()
    assert titles_by_id(resolve(*map(with_id, papers[2:]))) == expected_titles(papers[2:])
    assert [request.path for request in server.requests] == ["/dois/10.48550/arxiv.2403.10004"]


def test_offline_uses_the_cache_however_old_and_opens_no_connection(
    server, resolve, paper, days_later
):
    online = resolve(with_id(paper))
    server.requests.clear()
    days_later(5000)
    assert resolve(with_id(paper), with_id(invented(2)), offline=True) == online
    assert server.requests == []


def test_not_found_expires(server, resolve, days_later):
    late = invented(1)
    resolve(with_id(late))
    server.library.add(late)
    days_later(29)
    assert resolve(with_id(late)).evidence.by_id == {key_of(late): Lookup((), True, "2026-03-01")}
    days_later(31)
    assert titles_by_id(resolve(with_id(late))) == expected_titles([late])


def test_a_found_work_is_refreshed_so_that_its_withdrawal_arrives(
    server, resolve, paper, days_later
):
    def mark():
        return resolve(with_id(paper)).evidence.by_id[key_of(paper)].entries[0].retraction

    assert mark() is None
    server.library.add(replace(paper, withdrawn=True))
    days_later(59)
    assert mark() is None
    days_later(61)
    assert mark() is Retraction.WITHDRAWN


def test_an_expired_answer_outlasts_a_failed_refresh(server, resolve, paper, days_later):
    first = resolve(with_id(paper))
    days_later(61)
    server.fault = lambda request: Response(503)
    assert resolve(with_id(paper)).evidence == first.evidence


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[:5000],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
        lambda content: content.replace(b"CREATE TABLE", b"CREATE T\xffBLE"),
    ],
    ids=["overwritten", "cut short", "spoilt pages", "spoilt schema"],
)
def test_a_damaged_cache_is_set_aside(server, resolve, paper, damage):
    first = resolve(with_id(paper))
    damaged = damage(cache.cache_path().read_bytes())
    cache.cache_path().write_bytes(damaged)
    second = resolve(with_id(paper))
    assert second.evidence == first.evidence
    (note,) = second.notes
    (aside,) = cache_folder().glob("*.damaged")
    assert str(aside) in note
    assert aside.read_bytes() == damaged
    assert resolve(with_id(paper), offline=True) == first


def test_a_spoilt_row_is_asked_for_again(resolve, paper):
    first = resolve(with_id(paper))
    with closing(sqlite3.connect(cache.cache_path())) as database, database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        database.execute("UPDATE answers SET entries = '[{]'")
    assert resolve(with_id(paper)) == first


def test_a_cache_folder_that_cannot_be_made_costs_only_a_note(resolve, paper):
    cache_folder().write_text("a file in the way")
    resolution = resolve(with_id(paper))
    assert titles_by_id(resolution) == expected_titles([paper])
    (note,) = resolution.notes
    assert "cannot be used" in note


def test_offline_with_nothing_to_consult_creates_nothing(resolve, paper):
    assert resolve(with_id(paper), offline=True).evidence == Evidence()
    assert not cache_folder().exists()


def test_the_command_shows_sizes_and_clears_only_what_is_ours(resolve, paper):
    def run(*words):
        lines = CliRunner().invoke(cli, ["cache", "--format", "csv", *words]).stdout.splitlines()
        return {line.split(",")[0]: int(line.split(",")[1]) for line in lines[1:]}

    assert set(run("--clear").values()) == {0}
    assert not cache_folder().exists()
    resolve(with_id(paper))
    (cache_folder() / "catalogs").mkdir()
    (cache_folder() / "catalogs/index").write_bytes(b"1234")
    (cache_folder() / "notes.txt").write_text("mine")
    size = cache.cache_path().stat().st_size
    assert run() == {"lookups": size, "catalogs": 4, "bibliographies": 0, "sparql": 0}
    assert run("catalogs", "--clear") == {"catalogs": 4}
    assert (run()["lookups"], run()["catalogs"]) == (size, 0)
    with FileLock(cache_folder() / "lookups.lock"), pytest.raises(citegraph.CitegraphError):
        citegraph.cache(clear=True)
    run("--clear")
    assert set(run().values()) == {0}
    assert (cache_folder() / "notes.txt").exists()
