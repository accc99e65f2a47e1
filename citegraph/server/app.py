"""Every address that the server answers. None of them is a path into the file system."""

from importlib.resources import files
from pathlib import Path

import flask
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wrappers import Response

from citegraph.answers.choosing.lookup import WorkNotFound
from citegraph.answers.sparql.messages import FormatError, RefusedQueryError
from citegraph.answers.sparql.named import named_queries, parameters_of
from citegraph.answers.sparql.preparing import prepare
from citegraph.api import load
from citegraph.errors import CitegraphError, UsageError
from citegraph.server.access import Hosts, check_host, check_origin
from citegraph.server.protocol import Endpoint

_PAGE_FILES = {
    "/query": ("query.html", "text/html"),
    "/query.css": ("query.css", "text/css"),
    "/query.js": ("query.js", "text/javascript"),
}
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
    app.add_url_rule("/", "explorer", lambda: _explorer(out))
    app.add_url_rule("/sparql", "sparql", lambda: _sparql(endpoint), methods=["GET", "POST"])
    app.add_url_rule("/queries", "queries", _query_list)
    app.add_url_rule("/queries/<name>", "named", lambda name: _named(out, name))
    for path in _PAGE_FILES:
        app.add_url_rule(path, path, _page_file)
    return app


def _explorer(out: Path) -> Response:
    response = Response(load(out).page.read_bytes(), mimetype="text/html")
    response.headers["Content-Security-Policy"] = _NO_FRAMES  # the page has the rest in itself
    return response


def _sparql(endpoint: Endpoint) -> Response:
    request = flask.request
    wants_a_page = "text/html" in request.headers.get("Accept", "")
    if request.method == "GET" and not request.args and wants_a_page:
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
    name, media_type = _PAGE_FILES[flask.request.path]
    return Response((files("citegraph.server") / "page" / name).read_bytes(), mimetype=media_type)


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
