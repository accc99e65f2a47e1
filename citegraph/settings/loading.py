"""Settings in order of precedence: flags, then the config file, then the defaults."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from citegraph.errors import CHECK_THE_PATH, UsageError
from citegraph.settings.schema import Settings

DEFAULT_CONFIG = Path("config.yaml")

_MISNAMED_CONFIGS = (Path("config.yml"), Path("config.yaml.txt"))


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
    warn: Callable[[str], None] = lambda _: None,
    **flags: object,
) -> Settings:
    """The settings of a build, checked for what a build needs."""
    if overrides and not overrides.exists():
        raise UsageError(f"{overrides}: no such file. {CHECK_THE_PATH}")
    lists = {"scans": tuple(paths) or None, "catalog": tuple(catalog) or None}
    settings = load_settings(config, overrides=overrides, **lists, **flags)
    settings = with_budget(settings, budget)
    for warning in _unread_files(settings, config):
        if settings.strict:
            raise UsageError(warning)
        warn(f"Warning: {warning}")
    if config is None and not DEFAULT_CONFIG.is_file():
        for twin in filter(Path.is_file, _MISNAMED_CONFIGS):
            warn(f"Warning: {twin} is not read. To use it, rename it to {DEFAULT_CONFIG}.")
    if not settings.scans:
        raise UsageError("name the scans: `citegraph build PATH`, or `scans:` in config.yaml.")
    if settings.frozen and settings.lock is None:
        raise UsageError("--frozen needs a lock file: add --lock FILE, or `lock:` to config.yaml.")
    return settings


def with_budget(settings: Settings, budget: float | None) -> Settings:
    if budget is None:
        return settings
    if math.isnan(budget) or budget < 0:
        raise UsageError("the budget must be a number of seconds, or `inf`.")
    return replace(settings, resolve=replace(settings.resolve, budget_seconds=budget))


def _unread_files(settings: Settings, config: Path | None) -> Iterator[str]:
    """Files that the user may believe to count. `review` can still create a missing one."""
    usual = (config or DEFAULT_CONFIG).parent / Settings().overrides
    if settings.overrides != usual and not settings.overrides.exists():
        yield f"the overrides file {settings.overrides} does not exist, so none is applied."
    elif not settings.overrides.exists() and (twin := usual.with_suffix(".yml")).is_file():
        yield f"{twin} is not read. Rename it to {usual.name}."


def _from_file(config: Path) -> Settings:
    from citegraph.settings.yamlfile import read_yaml

    file = read_yaml(config)
    settings = file.convert(Settings)
    # The default paths lie beside the config file too, as they would if it spelt them out.
    unwritten = [name for name in ("out", "overrides") if not file.sets(name)]
    return replace(
        settings, **{name: config.parent / getattr(settings, name) for name in unwritten}
    )
