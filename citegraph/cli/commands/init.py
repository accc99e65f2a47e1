from pathlib import Path

import click

from citegraph.cli.terminal import say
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
def command(folder: Path, scans: tuple[Path, ...]) -> None:
    """Write a commented config.yaml into FOLDER (default: here)."""
    from citegraph.settings.template import config_text

    config = folder if folder.suffix in (".yaml", ".yml") else folder / "config.yaml"
    config.parent.mkdir(parents=True, exist_ok=True)
    inputs = tuple(_seen_from(config.parent, path) for path in scans) or (Path("scans"),)
    try:
        with config.open("x", encoding="utf-8") as file:
            file.write(config_text(inputs))
    except FileExistsError as error:
        if not config.exists():
            raise
        raise CitegraphError(f"{config} exists, and is left as it is.") from error
    where = "" if config == Path("config.yaml") else f" --config {config}"
    advice = "Next" if scans else f"Put your scans in {config.parent / 'scans'}, then"
    say(f"Wrote {config}. {advice}: citegraph build{where}")


def _seen_from(folder: Path, path: Path) -> Path:
    import os

    try:
        return (
            path if path.is_absolute() else Path(os.path.relpath(path.resolve(), folder.resolve()))
        )
    except ValueError:  # on another drive
        return path.resolve()
