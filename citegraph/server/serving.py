"""Listening on a port."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from waitress.server import create_server

from citegraph.answers.sparql.engine import Engine
from citegraph.answers.sparql.messages import Request
from citegraph.api import load
from citegraph.errors import CitegraphError
from citegraph.server.access import Hosts
from citegraph.server.app import create_app
from citegraph.server.protocol import MOST_QUERIES, Endpoint
from citegraph.settings.schema import RdfSettings

_LONGEST_REQUEST = 1_000_000
_THREADS_FOR_PAGES = 8


class Server(NamedTuple):
    """`run` answers requests until Ctrl-C."""

    url: str
    run: Callable[[], None]


@contextmanager
def listening(
    out: Path, settings: RdfSettings, hosts: Hosts, port: int, *, allow_service: bool = False
) -> Iterator[Server]:
    """Bind the port, and start to index the graph so that the first query need not wait."""
    load(out)  # a folder without a build is refused at once
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with _bound(hosts.address, port) as listener, Engine(out, settings) as engine:
        endpoint = Endpoint(engine, int(settings.result_mb * 1e6), allow_service)
        server = create_server(
            create_app(out, endpoint, hosts),
            sockets=[listener],
            threads=MOST_QUERIES + _THREADS_FOR_PAGES,
            max_request_body_size=_LONGEST_REQUEST,
            channel_request_lookahead=1,  # notices a client that has gone
            ident="citegraph",
        )
        threading.Thread(target=_index_graph, args=(engine,), daemon=True).start()
        yield Server(_url(listener), server.run)


def _bound(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise CitegraphError(
            f"cannot listen on {address}, port {port}: {cause}. Choose another --port or --host."
        ) from error


def _url(listener: socket.socket) -> str:
    address, port, *_ = listener.getsockname()
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _index_graph(engine: Engine) -> None:
    with suppress(CitegraphError, OSError):  # the first real query will report it
        engine.run(Request("ASK {}"))
