"""Read the built-in topics, and a user's file that extends or replaces them."""

from importlib.resources import files
from pathlib import Path
from typing import Literal

import msgspec
import yaml

Terms = str | list[str]


class Definition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str = ""
    definition: str = ""
    parent: str = ""
    sure: Terms = ""
    terms: Terms = ""
    hints: Terms = ""
    ignore: Terms = ""
    unless: Terms = ""
    engagement: str = ""
    background: bool = False


class Taxonomy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    topics: dict[str, Definition] = {}
    lists: dict[str, Terms] = {}

    def lineage(self, topic: str) -> tuple[str, ...]:
        parent = self.topics[topic].parent
        return (topic, *self.lineage(parent)) if parent else (topic,)


def load_taxonomy(path: Path | None) -> Taxonomy:
    text = files(__package__).joinpath("topics.yaml").read_text(encoding="utf-8")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return msgspec.convert(yaml.load(text, loader), Taxonomy)
