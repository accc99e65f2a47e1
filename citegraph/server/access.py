"""Keeping other web sites, open in the user's browser, away from the server."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Request

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]*)?")


class Hosts(NamedTuple):
    """The address to listen on, and any further names by which the server is reached."""

    address: str = "127.0.0.1"
    names: tuple[str, ...] = ()

    @property
    def is_private(self) -> bool:
        return _is_loopback(self.address)

    def admits(self, host_header: str) -> bool:
        """A site can point its own name at this machine, but cannot pose as a numeric address."""
        name = _name_in(host_header)
        if name and name in map(_name_in, (self.address, *self.names)):
            return True
        return _is_loopback(name) or (not self.is_private and _numeric(name) is not None)


def check_host(request: Request, hosts: Hosts) -> None:
    if not hosts.admits(request.headers.get("Host", "")):
        raise Forbidden("This server does not answer to that Host. See --allow-host.")


def check_origin(request: Request) -> None:
    """Another site could not read a result, but it could keep the workers busy or use SERVICE."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site:
        foreign = site not in ("same-origin", "none")
    else:
        foreign = origin is not None and origin.partition("://")[2] != request.headers.get("Host")
    if foreign:
        raise Forbidden("Queries from other web sites are refused.")


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return (found[1] or found[2]) if found else ""


def _numeric(name: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(name)
    return None


def _is_loopback(name: str) -> bool:
    address = _numeric(name)
    return name == "localhost" if address is None else address.is_loopback
