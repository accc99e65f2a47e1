"""Settings in order of precedence: flags, then the config file, then the defaults."""

import math
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from citegraph.errors import UsageError
from citegraph.settings.schema import Settings

DEFAULT_CONFIG = Path("config.yaml")


def load_settings(config: Path | None = None, **flags: object) -> Settings:
    """Read `config`, or `./config.yaml` if there is one. A flag that is None was not given."""
    if config is None and DEFAULT_CONFIG.is_file():
        config = DEFAULT_CONFIG
    settings = Settings() if config is None else _from_file(config)
    return replace(settings, **{name: flag for name, flag in flags.items() if flag is not None})


def build_settings(
    paths: Sequence[Path],
    *,
    config: Path | None = None,
    catalog: Sequence[Path] = (),
    overrides: Path | None = None,
    budget: float | None = None,
    **flags: object,
) -> Settings:
    """The settings of a build, checked for what a build needs."""
    if overrides and not overrides.exists():
        raise UsageError(f"{overrides}: no such file.")
    lists = {"scans": tuple(paths) or None, "catalog": tuple(catalog) or None}
    settings = load_settings(config, overrides=overrides, **lists, **flags)
    if budget is not None:
        if math.isnan(budget) or budget < 0:
            raise UsageError("the budget must be a number of seconds, or `inf`.")
        settings = replace(settings, resolve=replace(settings.resolve, budget_seconds=budget))
    if not settings.scans:
        raise UsageError("name the scans: `citegraph build PATH`, or `scans:` in config.yaml.")
    if settings.frozen and settings.lock is None:
        raise UsageError("--frozen needs a lock file: add --lock FILE, or `lock:` to config.yaml.")
    return settings


def _from_file(config: Path) -> Settings:
    from citegraph.yamlfile import read_yaml

    file = read_yaml(config)
    settings = file.convert(Settings)
    # The default paths lie beside the config file too, as they would if it spelt them out.
    written = file.data or {}
    unwritten = [name for name in ("out", "overrides") if written.get(name) is None]
    return replace(
        settings, **{name: config.parent / getattr(settings, name) for name in unwritten}
    )
