"""Whole builds in real processes, which keep to the services' real pace."""

import json
import signal
import threading
from dataclasses import replace

import pytest

from tests.conftest import start_python
from tests.corpora import read_table, write_scan
from tests.resolve.helpers import with_id, write_config
from tests.resolve.loopback.replies import Response
from tests.resolve.loopback.stock import invented

PAPERS = [invented(n) for n in range(4)]


def cite(paper, **fields):
    return {"title": paper.title, "authors": paper.authors, **fields}


@pytest.fixture
def home(server, tmp_path):
    """One scanned paper that cites three, all with ids: two batches of two."""
    server.library.add(*PAPERS)
    own, *cited = (cite(paper, arxiv_id=paper.arxiv_id) for paper in PAPERS)
    write_scan(tmp_path, "one", "", cited, paper=own)
    write_config(tmp_path, server.addresses, datacite_id_batch=2)
    return tmp_path


def start_build(home, *options):
    return start_python("-m", "citegraph", "build", "scans", *options, cwd=home)


def works(folder):
    return {row["work"]: row["status"] for row in read_table(folder / "works.csv")}


def test_a_build_resolves_and_a_co_author_gets_the_same_works(server, home, citegraph):
    searched, withdrawn = invented(5), replace(invented(6), withdrawn=True)
    server.library.add(searched, withdrawn)
    cited = [cite(searched), cite(withdrawn, arxiv_id=withdrawn.arxiv_id)]
    write_scan(home, "two", "", cited, paper=cite(PAPERS[1], arxiv_id=PAPERS[1].arxiv_id))
    first = citegraph("build", "scans", "--lock", "citegraph.lock", "--budget", "inf", "--strict")
    assert first.returncode == 0, first.stderr
    assert "withdrawn" in (first.stdout + first.stderr).lower()
    expected = {f"arxiv:{paper.arxiv_id}": "verified" for paper in (*PAPERS, withdrawn)}
    assert works(home / "out") == expected | {f"arxiv:{searched.arxiv_id}": "found-by-title"}
    assert citegraph("top").returncode == 0

    server.requests.clear()
    options = "--lock", "citegraph.lock", "--frozen", "--out", "theirs"
    second = citegraph("build", "scans", *options, env={"XDG_CACHE_HOME": str(home / "empty")})
    assert (second.returncode, server.requests) == (0, [])
    assert (home / "theirs/works.csv").read_bytes() == (home / "out/works.csv").read_bytes()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill"])
def test_an_interrupted_build_keeps_its_answers(server, home, resolve, stop):
    hanging = threading.Event()

    def hang_after_the_first(request):
        if len(server.requests) > 1:
            hanging.set()
            return Response(delivery="hang")
        return None

    server.fault = hang_after_the_first
    with start_build(home, "--budget", "inf") as build:
        assert hanging.wait(60)
        build.send_signal(stop)
        _, errors = build.communicate(timeout=20)
    assert (build.returncode, errors) == (130 if stop == signal.SIGINT else -stop, "")
    kept = resolve(*map(with_id, PAPERS), offline=True)
    assert (len(kept.evidence.by_id), kept.notes) == (2, ())


def test_two_builds_at_once_share_their_requests(server, home):
    builds = [start_build(home, "--out", name) for name in ("a", "b")]
    assert [build.communicate(timeout=100)[1] for build in builds] == ["", ""]
    assert len(server.requests) == 2
    assert set(works(home / "a").values()) == set(works(home / "b").values()) == {"verified"}


def test_an_offline_build_does_not_even_import_requests(home):
    code = (
        "import json, sys; from citegraph.resolve import gather_evidence;"
        "from citegraph.settings.schema import Settings;"
        "gather_evidence([], Settings(offline=True)); print(json.dumps(list(sys.modules)))"
    )
    modules, _ = start_python("-c", code, cwd=home).communicate(timeout=60)
    assert not {"requests", "urllib3", "numpy"} & set(json.loads(modules))
