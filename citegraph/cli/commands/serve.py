import sys
from pathlib import Path

import click

from citegraph.cli.options import (
    config_option,
    out_option,
    service_option,
    timeout_option,
    with_timeout,
)
from citegraph.cli.terminal import say, warn
from citegraph.settings.loading import load_settings


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="The port; 0 takes any free one [8765].",
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on [127.0.0.1]."
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="A further host name to answer to, such as a proxy's.",
)
@timeout_option
@service_option
@out_option
@config_option
def serve_command(
    port: int,
    host: str,
    names: tuple[str, ...],
    timeout: float | None,
    allow_service: bool,
    out: Path | None,
    config: Path | None,
) -> None:
    """Serve the explorer, a query page and a read-only SPARQL endpoint."""
    from citegraph.server.access import Hosts
    from citegraph.server.serving import listening

    settings = load_settings(config, out=out)
    hosts, limits = Hosts(host, names), with_timeout(settings.rdf, timeout)
    with listening(settings.out, limits, hosts, port, allow_service=allow_service) as server:
        if not hosts.is_private:
            warn("Anyone who can reach this address can read the graph: there is no login.")
        say(f"Explorer         {server.url}/")
        say(f"Query page       {server.url}/query")
        say(f"SPARQL endpoint  {server.url}/sparql")
        sys.stdout.flush()
        warn("Press Ctrl-C to stop.")
        server.run()
