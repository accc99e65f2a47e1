"""Consent, the key, failures, and going on."""

import json
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

import citegraph
from citegraph.cli import cli
from citegraph.scanning import chat
from tests.corpora import snapshot
from tests.scanning.support import completion, failure, honest, pdf, text_of

KEY = "sk-invented-0123456789"
SECOND = "Weighing the Moods of Imagined Planning Agents"


@pytest.fixture
def two_papers(server):
    Path("papers/b.txt").write_text(text_of(title=SECOND), encoding="utf-8")


def results(rows):
    return [row["result"] for row in rows]


def command(server, *more, **options):
    usual = ["--model", "tiny", "--endpoint", server.address, "--checklist", "short.yaml"]
    return CliRunner().invoke(cli, ["scan", "papers", *usual, *more], **options)


def test_the_default_is_ollama_on_this_computer():
    assert chat.DEFAULT_ENDPOINT == "http://localhost:11434/v1"
    with pytest.raises(citegraph.UsageError, match="its own servers"):
        chat.ChatServer(None, "big:120b-cloud", 1)


@pytest.mark.parametrize("typed", ["", "n\n"])
def test_nothing_is_sent_without_consent(server, typed):
    done = command(server, input=typed)
    assert f"1 paper will go to the model tiny at {server.address}, on this" in done.stderr
    assert "tokens" in done.stderr and "--yes" in str(done.exception)
    assert server.requests == [] and not Path("scans").exists()


@pytest.mark.parametrize(("options", "typed"), [([], "y\n"), (["--yes"], "")])
def test_the_command_reports_each_paper(server, options, typed):
    done = command(server, *options, input=typed)
    assert done.exit_code == 0 and "1 of 1, scanned: a.txt" in done.stderr
    assert "passed 2 of 4" in done.stdout and "citegraph build" in done.stdout


def test_the_key_goes_to_the_endpoint_alone(server, start_server, two_papers, scan, monkeypatch):
    proxy = start_server()
    Path("netrc").write_text("default login ann password secret")
    variables = {"CITEGRAPH_API_KEY": KEY, "http_proxy": proxy.address, "NETRC": "netrc"}
    for name, value in (variables | {"no_proxy": "", "NO_PROXY": ""}).items():
        monkeypatch.setenv(name, value)
    server.model = lambda request: (
        failure(400, f"bad {KEY}")
        if request.holds(SECOND)
        else honest(request) | {"key_findings": KEY}
    )
    rows = scan()
    assert results(rows) == ["scanned", "failed"] and KEY not in json.dumps(rows)
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    assert proxy.requests == []
    assert not any(KEY.encode() in file.read_bytes() for file in Path("scans").glob("*/*"))


def test_a_redirect_is_not_followed(server, start_server, scan):
    elsewhere = start_server()
    server.model = lambda _: failure(307, Location=f"{elsewhere.address}/v1/chat/completions")
    with pytest.raises(citegraph.CitegraphError, match="redirects"):
        scan()
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (failure(401, "Incorrect API key"), "CITEGRAPH_API_KEY"),
        (failure(403), "CITEGRAPH_API_KEY"),
        (failure(404, "model 'tiny' not found"), "does not serve the model tiny"),
        (failure(400, "tiny is not a valid model ID"), "does not serve the model tiny"),
        (failure(429, "insufficient_quota"), "no credit"),
    ],
)
def test_a_wrong_key_or_model_stops_at_once(server, two_papers, scan, reply, message):
    server.model = lambda _: reply
    with pytest.raises(citegraph.CitegraphError, match=message):
        scan()
    assert len(server.requests) == 1


def test_a_server_that_is_not_running_is_named(scan):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(citegraph.CitegraphError, match="cannot be reached"):
            scan(endpoint=f"http://127.0.0.1:{reserved.getsockname()[1]}/v1")


@pytest.mark.parametrize("stage", ["answers", "overview"])
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion(None, refusal="I cannot help."), "refused: I cannot help"),
        (completion("", "content_filter"), "refused"),
        (completion('{"code_released": {"ans', "length"), "cut off"),
        (completion("A fine paper."), "not the JSON"),
        (completion('{"verdict": "fine"}'), "not the JSON"),
        ((200, ["no", "completion"], {}), "no chat completion"),
        (failure(429, "slow down", Retry_After=1), "HTTP 429"),
        (failure(503), "HTTP 503"),
        (None, "broke off"),
    ],
)
def test_a_failure_costs_only_its_paper(server, two_papers, scan, reply, message, stage):
    server.model = lambda r: reply if r.kind == stage and not r.holds(SECOND) else honest(r)
    rows = scan()
    assert results(rows) == ["failed", "scanned"] and message in rows[0]["detail"]
    assert [sorted(p.name for p in folder.iterdir()) for folder in Path("scans").iterdir()] == [
        ["paper.txt", "scan.json"]
    ]


def test_a_passing_failure_is_waited_out(server, scan):
    trouble = [failure(429), None, failure(500)]
    server.model = lambda request: trouble.pop() if trouble else honest(request)
    assert results(scan()) == ["scanned"]


def test_it_goes_on_after_an_interruption(server, two_papers, scan):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scan(warn=interrupt)
    next(Path("scans").iterdir()).rename("scans/renamed")
    first = snapshot(Path("scans/renamed"))
    server.requests.clear()
    assert results(scan()) == ["already scanned", "scanned"]
    assert all(request.holds(SECOND) for request in server.asked("answers"))
    assert snapshot(Path("scans/renamed")) == first


def test_no_scan_is_replaced(server, scan):
    first = Path(scan()[0]["scan"])
    first.write_text("my own notes")
    made = [scan()[0]["scan"], scan(model="other")[0]["scan"]]
    assert len({str(first), *made}) == 3 and first.read_text() == "my own notes"


def test_each_paper_is_scanned_once_and_other_files_are_named(server, scan):
    Path("papers/a.pdf").write_bytes(pdf())
    Path("papers/copy.pdf").write_bytes(pdf())
    Path("papers/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    Path("papers/notes.txt").write_text("Buy milk.")
    assert {row["paper"]: row["result"] for row in scan()} == {
        "a.pdf": "scanned",
        "broken.pdf": "failed",
        **dict.fromkeys(("a.txt", "copy.pdf", "notes.txt"), "passed over"),
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paths": ()}, "name the papers"),
        ({"paths": "nowhere"}, "no such file"),
        ({"where": citegraph.WorkFilter(topic="safety")}, "need --queue"),
        ({"endpoint": ""}, "must be an address"),
        ({"timeout": 0}, "timeout"),
        ({"to": "short.yaml/scans"}, "cannot write"),
    ],
)
def test_wrong_usage_sends_nothing(server, scan, options, message):
    with pytest.raises(citegraph.CitegraphError, match=message):
        scan(**options)
    assert server.requests == []


def test_secrets_in_the_wrong_form_are_not_repeated(server, scan, monkeypatch):
    with pytest.raises(citegraph.UsageError) as login:
        scan(endpoint=server.address.replace("//", f"//ann:{KEY}@"))
    monkeypatch.setenv("CITEGRAPH_API_KEY", f"{KEY}\nmore")
    with pytest.raises(citegraph.UsageError) as broken:
        scan()
    assert KEY not in f"{login.value} {broken.value}"
