"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from citegraph.api import load
from citegraph.settings.loading import load_settings
from citegraph.settings.schema import RdfSettings

Command = Callable[..., Any]

out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="The build's folder [out]."
)
config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings file [./config.yaml, if there is one].",
)
checklist_option = click.option(
    "--checklist",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A YAML file of questions, or `ai-research` for the built-in ones.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="How to print the rows [table].",
)


def lookup_options(command: Command) -> Command:
    """Give a command the options that say where references are looked up, and for how long."""
    offline = click.option(
        "--offline/--online", default=None, help="Use the cache and catalogues alone."
    )
    catalog = click.option(
        "--catalog",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="An arXiv metadata snapshot, or your library in BibTeX, RIS or CSL-JSON.",
    )
    budget = click.option(
        "--budget",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        help="Time for look-ups [120]; `inf` finishes them all.",
    )
    return offline(catalog(budget(command)))


def build_options(command: Command) -> Command:
    """Give a command `--out` and `--config`, and the build that they name as `build`."""

    @functools.wraps(command)
    def with_build(*, out: Path | None, config: Path | None, **given: Any) -> Any:
        return command(build=load(load_settings(config, out=out).out), **given)

    return out_option(config_option(with_build))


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
