"""The themes with their examples: the built-in ones, and a user's changes to them."""

from importlib.resources import files

import msgspec
import yaml

from citegraph.model.base import Record
from citegraph.model.themes import Theme

_DATA = files(__package__) / "data"


class Example(Record, frozen=True):
    """A flag whose theme is known. The first of `themes` fits best; the rest are acceptable."""

    flag: str
    detail: str = ""
    themes: tuple[str, ...] = ()
    own: bool = False


class Taxonomy(Record, frozen=True):
    themes: dict[str, Theme]
    cues: dict[str, tuple[str, ...]]
    examples: tuple[Example, ...]


def load_taxonomy() -> Taxonomy:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    data = yaml.load((_DATA / "taxonomy.yaml").read_bytes(), loader)
    themes = {k: Theme(k, is_group=True, **v) for k, v in data["groups"].items()}
    cues = {}
    for key, entry in data["themes"].items():
        cues[key] = tuple(entry.pop("cues", ()))
        themes[key] = msgspec.convert({"id": key, **entry}, Theme)
    examples = msgspec.json.Decoder(Example).decode_lines((_DATA / "flags.jsonl").read_bytes())
    return Taxonomy(themes, cues, tuple(examples))
