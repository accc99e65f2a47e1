"""Settings in order of precedence: flags, then the config file, then the defaults."""

from pathlib import Path

from msgspec.structs import replace

from citegraph.settings.schema import Settings

DEFAULT_CONFIG = Path("config.yaml")


def load_settings(config: Path | None = None, **flags: object) -> Settings:
    """Read `config`, or `./config.yaml` if there is one. A flag that is None was not given."""
    if config is None and DEFAULT_CONFIG.is_file():
        config = DEFAULT_CONFIG
    settings = Settings() if config is None else _from_file(config)
    return replace(settings, **{name: flag for name, flag in flags.items() if flag is not None})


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
