import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder
from citegraph.model.evidence import Evidence, Lookup, RegistryEntry, Retraction, RetractionCheck
from citegraph.resolve.lock import read_lock, write_lock
from tests.resolve.helpers import (
    candidates,
    expected_titles,
    key_of,
    marks,
    question,
    titles_by_id,
    with_id,
    without_id,
    write_catalog,
)
from tests.resolve.loopback.stock import invented

PAPERS = [invented(1), invented(2, on_arxiv=False), invented(3)]
QUESTIONS = [*map(with_id, PAPERS[:2]), without_id(PAPERS[2]), without_id(invented(4))]


@pytest.fixture
def lock(tmp_path):
    return tmp_path / "citegraph.lock"


@pytest.fixture
def evidence(server, resolve, lock):
    """What a build found and locked on another machine, whose cache we do not have."""
    server.library.add(*PAPERS)
    found = resolve(*QUESTIONS, lock=lock).evidence
    assert not lock.exists()
    write_lock(lock, QUESTIONS, found)
    shutil.rmtree(cache_folder())
    server.requests.clear()
    return found


@pytest.mark.parametrize("mode", [{"frozen": True}, {"offline": True}, {}])
def test_a_lock_gives_the_same_evidence_with_no_request(server, resolve, lock, evidence, mode):
    assert resolve(*QUESTIONS, lock=lock, **mode).evidence == evidence
    assert server.requests == []
    assert not cache_folder().exists()


def test_the_lock_is_versioned_sorted_and_pruned_to_what_was_used(resolve, lock, evidence):
    used = resolve(QUESTIONS[3], QUESTIONS[0], lock=lock).evidence
    before = lock.read_bytes()
    write_lock(lock, QUESTIONS[::-1], evidence)
    assert lock.read_bytes() == before
    write_lock(lock, [QUESTIONS[3], QUESTIONS[0]], used, prune=True)
    header, *lines = map(json.loads, lock.read_text("utf-8").splitlines())
    assert header == {"format": "citegraph-lock", "format_version": 3}
    titles = sorted([PAPERS[0].title.lower(), invented(4).title.lower()])
    key = key_of(PAPERS[0])
    assert [next(iter(line.values())) for line in lines] == [key, *titles, key]
    assert lines[-1] == {"check": key, "asked": "2026-03-01"}
    assert {"title": invented(4).title.lower(), "complete": True, "asked": "2026-03-01"} in lines
    assert [path.name for path in lock.parent.iterdir()] == [lock.name]


def test_builds_that_write_at_the_same_moment_keep_each_others_answers(lock, monkeypatch):
    both_have_read, waited = threading.Barrier(2, timeout=30), threading.local()

    def read_then_wait(path):
        found = read_lock(path)
        if not vars(waited):
            waited.once = both_have_read.wait()
        return found

    lock.touch()
    monkeypatch.setattr("citegraph.resolve.lock.read_lock", read_then_wait)
    answers = {title: Lookup(complete=True, asked="2026-03-01") for title in ("owls", "otters")}
    each = [Evidence(by_title={title: answer}) for title, answer in answers.items()]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda found: write_lock(lock, [], found), each))
    assert read_lock(lock).by_title == answers
    assert [path.name for path in lock.parent.iterdir()] == [lock.name]


def test_a_slow_build_does_not_undo_what_another_has_since_renewed(lock):
    def asked_on(day, **titles):
        checks = {"doi:10.5555/x": RetractionCheck(day)}
        return Evidence({}, {"owls": Lookup((), True, day), **titles}, retraction_checks=checks)

    renewed = asked_on("2026-06-01", otters=Lookup((RegistryEntry("catalog", "Otters"),)))
    write_lock(lock, [], renewed)
    write_lock(lock, [], asked_on("2026-03-01", otters=Lookup()))
    assert read_lock(lock) == renewed


def test_a_guard_that_was_left_behind_is_named(lock, monkeypatch):
    monkeypatch.setattr("citegraph.resolve.lock._LONGEST_WAIT", 0)
    lock.with_name(".citegraph.lock.writing").touch()
    with pytest.raises(CitegraphError, match=r"delete .*\.citegraph\.lock\.writing"):
        write_lock(lock, [], Evidence())


def test_what_a_lock_left_unasked_is_covered_and_can_be_finished(server, resolve, lock, tmp_path):
    server.library.add(*PAPERS)
    catalog = (write_catalog(tmp_path / "arxiv.jsonl", [PAPERS[2]]),)
    partial = resolve(*QUESTIONS, offline=True, catalog=catalog).evidence
    write_lock(lock, QUESTIONS, partial)
    assert resolve(*QUESTIONS, lock=lock, frozen=True).evidence == partial
    finished = resolve(*QUESTIONS, lock=lock)
    assert titles_by_id(finished) == expected_titles(PAPERS[:2])
    assert candidates(finished, PAPERS[2].title) == [PAPERS[2].arxiv_id]
    assert not any(PAPERS[2].title.split()[1] in request.target for request in server.requests)


def test_frozen_ignores_the_cache_and_the_catalogue(server, resolve, lock, tmp_path):
    server.library.add(*PAPERS)
    resolve(*QUESTIONS)
    write_lock(lock, QUESTIONS, Evidence())
    frozen = resolve(*QUESTIONS, lock=lock, frozen=True, catalog=(tmp_path / "absent",))
    assert frozen.evidence == Evidence()


def test_frozen_names_what_the_lock_does_not_cover(resolve, lock, evidence):
    new = [question("A Later Paper"), question(PAPERS[2].title, "doi:10.5555/added")]
    with pytest.raises(CitegraphError, match=r'(?s)"A Later Paper".*doi:10.5555/added.*--frozen'):
        resolve(*QUESTIONS, *new, lock=lock, frozen=True)


def test_frozen_needs_the_file(resolve, lock):
    with pytest.raises(CitegraphError, match="does not exist"):
        resolve(*QUESTIONS, lock=lock, frozen=True)


@pytest.mark.parametrize("content", [b"My notes\n", b'{"paper": {}}', b"\x89PNG\xff"])
def test_another_file_is_never_overwritten(resolve, lock, content):
    lock.write_bytes(content)
    with pytest.raises(UsageError, match="not a citegraph lock"):
        resolve(*QUESTIONS, lock=lock)
    with pytest.raises(UsageError, match="not a citegraph lock"):
        write_lock(lock, QUESTIONS, Evidence())
    assert lock.read_bytes() == content


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<<<<<<< HEAD", "line 2: a merge conflict"),
        ('{"id": "arxiv:2403.10001", "complete": "yes"}', "line 2: Expected `bool`"),
        ('{"id": "arxiv:2403.10001"}', "line 3: an earlier line differs"),
        ("{}", "line 2: a line has either"),
    ],
)
def test_a_broken_line_is_named(lock, evidence, line, message):
    header, rest = lock.read_text("utf-8").split("\n", 1)
    lock.write_text(f"{header}\n{line}\n{rest}", "utf-8")
    with pytest.raises(CitegraphError, match=message):
        read_lock(lock)


def test_a_later_format_is_refused(lock):
    lock.write_text('{"format": "citegraph-lock", "format_version": 4}\n')
    with pytest.raises(CitegraphError, match="Upgrade"):
        read_lock(lock)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lock_survives_a_trip_through_windows(lock, encoding):
    entry = RegistryEntry("arxiv", "Naïve\u2028line\x85breaks", arxiv_id="2403.10001")
    evidence = Evidence({"arxiv:2403.10001": Lookup((entry,), complete=True)})
    write_lock(lock, [question("", "arxiv:2403.10001")], evidence)
    lock.write_bytes(lock.read_bytes().decode().replace("\n", "\r\n").encode(encoding))
    assert read_lock(lock) == evidence


@pytest.mark.parametrize("ask", [with_id, without_id])
def test_a_retraction_check_that_was_not_made_is_not_locked(server, resolve, lock, tmp_path, ask):
    paper = replace(invented(5), doi="10.5555/published", retracted=True)
    server.library.add(paper)
    write_catalog(tmp_path / "catalog.jsonl", [paper])
    offline = resolve(ask(paper), catalog=(tmp_path / "catalog.jsonl",), offline=True).evidence
    write_lock(lock, [ask(paper)], offline)
    assert offline.retraction_checks == {}
    assert marks(resolve(ask(paper), lock=lock))["doi:10.5555/published"] is Retraction.RETRACTED
