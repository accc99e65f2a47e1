import json
from pathlib import Path

import pytest

import citegraph
from citegraph.resolve.network import pacing
from tests.scanning.support import CHECKLIST, Server, text_of


@pytest.fixture
def start_server():
    started = []
    yield lambda: started.append(Server()) or started[-1]
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(start_server, tmp_path, monkeypatch):
    """The working folder then has a checklist and a paper, and arXiv's address is the server's."""
    server = start_server()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pacing, "SECOND", 0.001)
    monkeypatch.delenv("CITEGRAPH_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Path("config.yaml").write_text(f"resolve:\n  arxiv_pdf_url: {server.address}/pdf\n")
    Path("short.yaml").write_text(CHECKLIST)
    Path("papers").mkdir()
    Path("papers/a.txt").write_text(text_of(), encoding="utf-8")
    return server


@pytest.fixture
def scan(server):
    usual = {"model": "tiny", "endpoint": f"{server.address}/v1", "checklist": "short.yaml"}
    return lambda paths="papers", **options: citegraph.scan(paths, **usual | options)


@pytest.fixture
def written(scan):
    """Scan the one paper, and give its JSON with a mapping of its answers."""

    def run():
        (row,) = scan()
        assert row["result"] == "scanned", row
        data = json.loads(Path(row["scan"]).read_text("utf-8"))
        own = [pair for category in data["checklist"].values() for pair in category.items()]
        return data, {name: answer["answer"] for name, answer in own}

    return run
