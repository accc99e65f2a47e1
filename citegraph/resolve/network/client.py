"""One service over HTTP, with a bound on the time and size of every reply."""

import re
import time
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlencode, urljoin, urlsplit

import requests
import urllib3

from citegraph.resolve.network.pacing import RateLimiter, RateLimits
from citegraph.resolve.queries import (
    BadReply,
    Blocked,
    Cancelled,
    Refused,
    Reply,
    Throttled,
    Unreachable,
)
from citegraph.resolve.services import RESOLVER, services_in_use
from citegraph.settings.schema import ResolveSettings
from citegraph.version import __version__

LATE = "no whole reply in time"
TRANSPORT_ERRORS = (OSError, ValueError, urllib3.exceptions.HTTPError)
_CONNECT_SECONDS = 5
LONGEST_HOLD = 86_400
_LONGEST_INTERVAL = 300
_LARGEST_REPLY = 32 * 2**20
_MOST_HOPS = 4
_REDIRECTS = (301, 302, 303, 307, 308)
# arXiv asks for fewer requests with any of these statuses.
_THROTTLES = (406, 429, 503)


class NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Leave redirects to us: requests would read their bodies, however long."""


class ServiceClient:
    """Sends the requests of one service.

    `heard` becomes true at the first reply of any kind. `lacks` holds optional parameters that the
    service refused. `peers` are the other services that it may redirect to. The scheduler sets
    `is_late` while the service is not answering.
    """

    def __init__(
        self, name: str, address: str, limits: RateLimits, settings: ResolveSettings
    ) -> None:
        self.name = name
        self.address = address.rstrip("/")
        self.limiter = RateLimiter(limits)
        self.heard = False
        self.is_late = False
        self.post_headers: dict[str, str] = {}
        self.lacks: set[str] = set()
        self.peers: list[ServiceClient] = []
        self._timeout = settings.timeout_seconds
        self._session = NoRedirects()
        # Without this, requests would send a default login from .netrc.
        self._session.auth = lambda request: request
        contact = f" (mailto:{settings.contact})" if settings.contact else ""
        self._session.headers["User-Agent"] = f"citegraph/{__version__}{contact}"

    @property
    def is_stuck(self) -> bool:
        """Whether a request has outlasted every timeout, as when headers arrive byte by byte."""
        return self.limiter.longest_under_way() > 2 * self._timeout + min(
            _CONNECT_SECONDS, self._timeout
        )

    def get(
        self,
        path: str = "",
        query: Mapping[str, str | int] | None = None,
        *,
        accept: str = "application/json",
        expect: Collection[int] = (),
    ) -> Reply:
        """The reply, after any redirects. Raises unless its status is 200 or in `expect`."""
        url = self.address + path + (f"?{urlencode(query)}" if query else "")
        return self.follow(self.request(url, accept, expect), accept, expect)

    def post(
        self, path: str, query: Mapping[str, str], body: object, *, expect: Collection[int] = ()
    ) -> Reply:
        """Send JSON. No redirect is followed, since `post_headers` may hold a key."""
        url = f"{self.address}{path}?{urlencode(query)}"
        reply = self.request(url, "application/json", expect, body)
        if reply.location:
            raise BadReply("a redirect")
        return reply

    def follow(self, reply: Reply, accept: str, expect: Collection[int]) -> Reply:
        """Each hop counts against the service that it leads to."""
        for _ in range(_MOST_HOPS):
            if not reply.location:
                return reply
            if not self.may_visit(reply.location):
                raise BadReply("a redirect to an insecure address")
            reply = (self.peer_at(reply.location) or self).request(reply.location, accept, expect)
        raise BadReply("too many redirects")

    def peer_at(self, url: str) -> "ServiceClient | None":
        return next((peer for peer in self.peers if url.startswith(f"{peer.address}/")), None)

    def may_visit(self, url: str) -> bool:
        """A DOI's owner chooses where it leads, so plain HTTP is only for configured addresses."""
        known = {urlsplit(client.address)[:2] for client in (self, *self.peers)}
        return urlsplit(url).scheme == "https" or urlsplit(url)[:2] in known

    def request(self, url: str, accept: str, expect: Collection[int], body: object = None) -> Reply:
        """Send one request, without following a redirect."""
        with self.limiter.turn():
            deadline = time.monotonic() + self._timeout
            try:
                with self._session.request(
                    "POST" if body else "GET",
                    url,
                    json=body,
                    headers={"Accept": accept, **(self.post_headers if body else {})},
                    timeout=(min(_CONNECT_SECONDS, self._timeout), self._timeout),
                    stream=True,
                    allow_redirects=False,
                ) as response:
                    self.heard = True
                    self._adopt_rate_limits(response.headers)
                    return self._reply(response, expect, deadline)
            except TRANSPORT_ERRORS as error:
                raise error_from(error) from error

    def close(self) -> None:
        self.limiter.close()
        self._session.close()

    def _reply(
        self, response: requests.Response, expect: Collection[int], deadline: float
    ) -> Reply:
        status, headers = response.status_code, response.headers
        kind = headers.get("Content-Type", "").lower()
        if status in _REDIRECTS and headers.get("Location"):
            return Reply(status, kind, b"", urljoin(response.url, headers["Location"]))
        if status == 200 or status in expect:
            return Reply(status, kind, read_body(response, deadline, self.limiter))
        wait = retry_after(headers.get("Retry-After", ""))
        if status in _THROTTLES or wait:
            self.limiter.hold(min(wait, LONGEST_HOLD))
            raise Throttled(f"HTTP {status}", wait)
        if status in (401, 403, 407):
            raise Blocked(f"HTTP {status}")
        raise (Refused if 400 <= status < 500 and status != 408 else BadReply)(f"HTTP {status}")

    def _adopt_rate_limits(self, headers: Mapping[str, str]) -> None:
        count = _number(headers.get("x-rate-limit-limit", ""))
        span = _number(headers.get("x-rate-limit-interval", "").removesuffix("s"))
        connections = _number(headers.get("x-concurrency-limit", ""))
        self.limiter.tighten(
            min(span / count, _LONGEST_INTERVAL) if count else 0,
            connections or self.limiter.limits.connections,
        )


def connect(settings: ResolveSettings) -> dict[str, ServiceClient]:
    """A client for each service in use, by name. No connection is opened yet."""
    services, clients = services_in_use(settings), {}
    for service in services:
        limits = service.limits(bool(settings.contact))
        client = ServiceClient(service.name, service.address(settings), limits, settings)
        client.post_headers = service.post_headers()
        clients[service.name] = client
    agencies = [clients[service.name] for service in services if service.is_doi_agency]
    clients[RESOLVER.service.name].peers = agencies
    return clients


def read_body(
    response: requests.Response, deadline: float, limiter: RateLimiter | None = None
) -> bytes:
    body = bytearray()
    # read1 returns with whatever has arrived, so a trickle cannot outlast the deadline.
    while piece := response.raw.read1(2**16, decode_content=True):
        body += piece
        if limiter and limiter.closed:
            raise Cancelled
        if len(body) > _LARGEST_REPLY:
            raise BadReply(f"a reply of over {_LARGEST_REPLY >> 20} MB")
        if time.monotonic() > deadline:
            raise BadReply(LATE)
    return bytes(body)


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0


def retry_after(text: str) -> float:
    """Seconds, from a number or a date."""
    if re.fullmatch(r"\s*[0-9]+(?:\.[0-9]*)?\s*", text):
        return float(text)
    try:
        moment = parsedate_to_datetime(text)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    except (ValueError, OverflowError):
        return 0.0


def error_from(error: Exception) -> Unreachable | BadReply:
    if isinstance(error, requests.exceptions.ProxyError):
        return Unreachable("the proxy did not connect")
    if isinstance(error, requests.exceptions.SSLError):
        return Unreachable("no secure connection")
    if isinstance(error, requests.ReadTimeout | urllib3.exceptions.ReadTimeoutError):
        return BadReply(LATE)
    if isinstance(error, requests.ConnectionError):
        broke_off = any(isinstance(part, urllib3.exceptions.ProtocolError) for part in error.args)
        return BadReply("the connection broke off") if broke_off else Unreachable("no connection")
    if isinstance(error, urllib3.exceptions.HTTPError):
        return BadReply("a reply that was cut off")
    return Unreachable(str(error)[:200])  # a wrong proxy or certificate setting, for one
