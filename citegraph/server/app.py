"""Every address that the server answers. None of them is a path into the file system."""

import secrets
from importlib.resources import files
from pathlib import Path

import flask
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wrappers import Response

from citegraph.answers.choosing.lookup import WorkNotFound
from citegraph.answers.sparql.messages import FormatError, RefusedQueryError
from citegraph.answers.sparql.named import named_queries, parameters_of, prepare
from citegraph.api import load
from citegraph.errors import CitegraphError, UsageError
from citegraph.server.access import Hosts, check_host, check_origin
from citegraph.server.protocol import Endpoint
from citegraph.server.terms import concepts, vocabulary_terms

_PAGE = files("citegraph.server") / "page"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".txt": "text/plain"}
_STATUS = {RefusedQueryError: 403, FormatError: 406, UsageError: 400, WorkNotFound: 400}
_UNAVAILABLE = 503
_NO_FRAMES = "frame-ancestors 'none'"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    f"base-uri 'none'; form-action 'none'; {_NO_FRAMES}"
)


def create_app(out: Path, endpoint: Endpoint, hosts: Hosts) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.before_request(lambda: check_host(flask.request, hosts))
    app.after_request(_add_security_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CitegraphError, _plain_error)
    app.register_error_handler(OSError, _plain_error)
    app.add_url_rule("/", "explorer", lambda: _explorer(out, endpoint.engine.build_id()))
    app.add_url_rule("/build", "build", lambda: flask.jsonify(endpoint.engine.build_id()))
    app.add_url_rule("/query", "query", _query_page)
    app.add_url_rule("/sparql", "sparql", lambda: _sparql(endpoint), methods=["GET", "POST"])
    app.add_url_rule("/queries", "queries", _query_list)
    app.add_url_rule("/queries/<name>", "named", lambda name: _named(out, name))
    app.add_url_rule("/terms", "terms", lambda: flask.jsonify(vocabulary_terms()))
    app.add_url_rule("/concepts", "concepts", lambda: _concepts(endpoint))
    for path in ("/", "/vendor/"):
        for file in _PAGE.joinpath(path.strip("/")).iterdir():
            if Path(file.name).suffix in _MEDIA_TYPES:
                app.add_url_rule(path + file.name, path + file.name, _page_file)
    return app


def _explorer(out: Path, build: str) -> Response:
    """A browser also gets the script that watches for a newer build. A download is the file."""
    page = load(out).page.read_bytes()
    if _wants_a_page():
        page = page.replace(b"script-src ", b"connect-src 'self'; script-src 'self' ", 1)
        script = f'<script type="module" src="newer-build.js?shown={build}"></script>'
        page = page.replace(b"</head>", f"{script}</head>".encode(), 1)
    response = Response(page, mimetype="text/html")
    # The page states the rest of its policy in its own head.
    response.headers["Content-Security-Policy"] = _NO_FRAMES
    return response


def _query_page() -> Response:
    """The editor writes its own style sheet, which the policy admits by a nonce."""
    nonce = secrets.token_urlsafe()
    page = (_PAGE / "query.html").read_text("utf-8").replace("{nonce}", nonce)
    policy = _POLICY.replace("style-src", f"style-src 'nonce-{nonce}'")
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": policy})


def _wants_a_page() -> bool:
    return "text/html" in flask.request.headers.get("Accept", "")


def _concepts(endpoint: Endpoint) -> Response:
    check_origin(flask.request)
    return flask.jsonify(concepts(endpoint.engine))


def _sparql(endpoint: Endpoint) -> Response:
    request = flask.request
    if request.method == "GET" and not request.args and _wants_a_page():
        return flask.redirect("query")
    check_origin(request)
    return endpoint.respond(request)


def _query_list() -> Response:
    return flask.jsonify(
        [
            {
                "name": query.name,
                "summary": query.summary,
                "parameters": [
                    {"name": p.name, "default": p.shown_default, "description": p.description}
                    for p in parameters_of(query.text)
                ],
            }
            for query in named_queries().values()
        ]
    )


def _named(out: Path, name: str) -> Response:
    """A named query's text, with the parameters of the address bound."""
    if name not in named_queries():
        raise NotFound("There is no query of that name.")
    check_origin(flask.request)
    return Response(prepare(out, name, flask.request.args.to_dict()), mimetype="text/plain")


def _page_file() -> Response:
    name = flask.request.path.lstrip("/")
    return Response((_PAGE / name).read_bytes(), mimetype=_MEDIA_TYPES[Path(name).suffix])


def _add_security_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"  # so that a rebuild shows at once
    return response


def _http_error(error: HTTPException) -> Response:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return Response(f"{error.description}\n", error.code, headers, mimetype="text/plain")


def _plain_error(error: Exception) -> Response:
    statuses = (status for kind, status in _STATUS.items() if isinstance(error, kind))
    message = f"{error}\n".encode(errors="replace")
    return Response(message, next(statuses, _UNAVAILABLE), mimetype="text/plain")
