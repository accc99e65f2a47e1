"""The commands that set citegraph up and look after it."""

from pathlib import Path

import click

from citegraph import api
from citegraph.cli.options import config_option, format_option
from citegraph.cli.terminal import emit, emit_json, progress_bars, say
from citegraph.errors import CitegraphError


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path), default=".")
@click.option(
    "--scans",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Where your scans are [FOLDER/scans].",
)
@click.option("--topics", is_flag=True, help="Also write the topics' definitions, to edit.")
def init_command(folder: Path, scans: tuple[Path, ...], topics: bool) -> None:
    """Write a commented config.yaml into FOLDER (default: here)."""
    written = api.init(folder, scans=scans, topics=topics)
    config = written[0]
    where = "" if config == Path("config.yaml") else f" --config {config}"
    advice = "Next" if scans else f"Put your scans in {config.parent / 'scans'}, then"
    say(f"Wrote {' and '.join(map(str, written))}. {advice}: citegraph build{where}")


@click.command("schema")
def schema_command() -> None:
    """Print the JSON Schema of a scan.

    Give it to the model that writes your scans, or to a validator.
    """
    emit_json(api.schema())


@click.command("doctor")
@config_option
@format_option
def doctor_command(config: Path | None, output_format: str) -> None:
    """Try each kind of look-up request on a few known papers.

    Sends some twenty requests to the registries that the settings name, and leaves the cache alone.
    """
    with progress_bars() as progress:
        findings = api.doctor(config, progress=progress)
    emit(findings, output_format)
    if failed := sum(finding["result"] != "ok" for finding in findings):
        raise CitegraphError(
            f"{failed} of {len(findings)} kinds of request did not work. If none does, check your "
            "network and proxy; if only a batch fails, lower its size in the `resolve` settings."
        )


@click.command("cache")
@click.argument("parts", nargs=-1, metavar="[PART]...")
@click.option("--clear", is_flag=True, help="Delete the parts. Builds and lock files stay.")
@format_option
def cache_command(parts: tuple[str, ...], clear: bool, output_format: str) -> None:
    """Show the size of your cache, or clear it.

    Each PART is lookups, catalogs, bibliographies or sparql. Without one, all are meant.
    """
    emit(api.cache(parts, clear=clear), output_format)
