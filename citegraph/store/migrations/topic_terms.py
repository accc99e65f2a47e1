"""Terms that the built-in topics of a release had. A user's taxonomy may still `drop` them."""

from importlib.resources import files
from pathlib import Path

from citegraph.settings.yamlfile import parse_yaml


def former_terms(topic: str) -> tuple[str, ...]:
    """As written, so each entry may hold several terms."""
    file = files(__package__) / "former-terms.yaml"
    by_topic = parse_yaml(file.read_text(encoding="utf-8"), Path(file.name))
    return by_topic.convert(dict[str, tuple[str, ...]]).get(topic, ())
