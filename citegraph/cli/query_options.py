"""Options that `query` and `serve` share."""

import click
from msgspec.structs import replace

from citegraph.settings.rdf import RdfSettings

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help=f"Stop a query after this long; 0 means never [{RdfSettings().query_seconds:g}].",
)
service_option = click.option(
    "--allow-service", is_flag=True, help="Let queries call other servers with SERVICE."
)


def with_timeout(settings: RdfSettings, timeout: float | None) -> RdfSettings:
    return settings if timeout is None else replace(settings, query_seconds=timeout)
