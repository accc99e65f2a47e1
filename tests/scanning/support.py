"""An invented paper, and a server on loopback that plays a model and arXiv."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from citegraph.scanning.prompts import TRIAL, TRIAL_PASSAGE
from tests.bibliographies.papers import entry_lines, pdf_of

TITLE = "Counting the Habits of Invented Language Models"
CODE = "Our code is available at the project's public repository."
LIMITS = "A limitation is that we studied only English models."
CLAIM = "Invented models repeat their habits in nine runs of ten."
FILLER = "The habits were tallied once more on the following day."
CHECKLIST = """
format_version: 1
name: short
version: 2
questions:
  artifacts:
    code_released: Is the code public?
    data_released: Is the data public?
  scope:
    limitations: Are limitations stated?
    bounded: {ask: "Are the conclusions bounded?", whole_paper: true}
  people:
    ethics: Was there an ethics review?
"""
EVIDENCE = {"Is the code public?": CODE, "Are limitations stated?": LIMITS}


def pages_of(title=TITLE, extra=(), filler=3):
    first = [title, "Ann Lee and Bo Chen", "", "Abstract", CLAIM, *extra, "1 Introduction"]
    second = ["Our code is avail-", "able at the project's", "public repository."]
    return [
        [*first, *[FILLER] * filler],
        [*second, *[FILLER] * filler, LIMITS],
        ["References", *entry_lines()],
    ]


def text_of(**options):
    return "\f".join("\n".join(lines) + "\n" for lines in pages_of(**options))


def pdf(**options):
    return pdf_of(pages_of(**options))


class Request(NamedTuple):
    prompt: str
    body: dict
    headers: dict

    @property
    def fields(self):
        """By the schema in the prompt, which is all that some servers pass on."""
        return list(
            json.loads(self.prompt.rpartition("schema: ")[2].split(" the")[0])["properties"]
        )

    @property
    def kind(self):
        kinds = {"EACH_QUESTION_ID": "answers", "q1": "check"}
        return (kinds | {"key_findings": "overview"}).get(self.fields[0], "quotations")

    @property
    def questions(self):
        return dict(re.findall(r"(?m)^(\w+): (.*)$", self.prompt.rpartition("</text-")[2]))

    def holds(self, sentence):
        return sentence in " ".join(self.prompt.replace("-\n", "").split())


def honest(request):
    """What a careful model says of the prompt that it is given."""
    shown = {
        name: sentence
        for name, wording in request.questions.items()
        if (sentence := EVIDENCE.get(wording)) and request.holds(sentence)
    }
    if request.kind == "check":
        known = TRIAL if request.holds(TRIAL_PASSAGE) else {}
        return {name: known.get(own, name in shown) for name, own in request.questions.items()}
    if request.kind == "answers":
        reply = {name: said("no") for name in request.questions}
        reply |= {"ethics": said("not_applicable")}
        reply |= {name: said("yes", sentence) for name, sentence in shown.items()}
    elif request.kind == "overview":
        reply = {
            "key_findings": "Models have habits.",
            "methods": ["observational"],
            "claims": [{"claim": "Habits recur", "quotation": CLAIM, "supported": "weak"}],
            "red_flags": [{"flag": "Small sample", "detail": "Only ten runs."}],
            "references": [{"number": 2, "relevance": "Its method is used."}],
        }
    else:
        reply = dict.fromkeys(request.questions, "")
    return reply | {"checkpoints": re.findall(r"\[checkpoint (\w+)\]", request.prompt)}


def said(answer, quotation=""):
    return {"quotation": quotation, "justification": "As the text shows.", "answer": answer}


def completion(content, finish_reason="stop", tokens=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": tokens and {"prompt_tokens": tokens}}, {}


def failure(status, message="", **headers):
    return status, {"error": {"message": message}}, headers


class Server(ThreadingHTTPServer):
    """`model` gives the reply's object, or a status, body and headers, or None to hang up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.model, self.cut, self.counts_tokens = honest, lambda prompt: prompt, True
        self.count = lambda tokens: tokens
        self.requests, self.pdfs, self.fetched = [], {}, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def asked(self, kind):
        return [request for request in self.requests if request.kind == kind]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = self.server.cut("\n".join(message["content"] for message in body["messages"]))
        self.server.requests.append(request := Request(prompt, body, dict(self.headers)))
        reply = {} if body.get("max_tokens") == 1 else self.server.model(request)
        if isinstance(reply, dict):
            tokens = self.server.counts_tokens and self.server.count(len(prompt) // 4)
            reply = completion(json.dumps(reply), tokens=tokens or None)
        if reply:
            self._send(reply[0], json.dumps(reply[1]).encode(), reply[2])

    def do_GET(self):
        self.server.fetched.append((self.path, dict(self.headers)))
        found = self.server.pdfs.get(self.path.removeprefix("/pdf/"), 404)
        self._send(*((found, b"") if isinstance(found, int) else (200, found)), {})

    def _send(self, status, body, headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
