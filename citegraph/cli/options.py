"""Options that several commands share."""

from pathlib import Path

import click

from citegraph.settings.loading import load_settings
from citegraph.settings.schema import Settings

out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="The build's folder [out]."
)
config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings file [./config.yaml, if there is one].",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)


def settings_for(config: Path | None, out: Path | None) -> Settings:
    """The settings of a command that takes `--config` and `--out`."""
    return load_settings(config, out=out)
