"""The IRIs that several parts of the graph share. Each is made from content alone."""

from functools import lru_cache

from citegraph.model.identity import PAPER, Place
from citegraph.rdf.turtle import part


@lru_cache(maxsize=1 << 14)
def key_part(key: str) -> str:
    """A work's key as two pieces of a name, so that it reads as it does everywhere else."""
    scheme, _, rest = key.partition(":")
    return f"{part(scheme)}:{part(rest)}"


def work(key: str) -> str:
    return f"work:{key_part(key)}"


@lru_cache(maxsize=1 << 12)
def named(kind: str, name: str) -> str:
    """A scan, theme, topic or other thing that one name identifies; "" for no name."""
    return f"{kind}:{part(name)}" if name else ""


def within(kind: str, owner: str, piece: str | int) -> str:
    """Something that belongs to the thing named `owner`, such as a scan's third flag."""
    return f"{kind}:{owner.partition(':')[2]}:{piece}"


def place(where: Place) -> str:
    """A reference, or the scan itself for its own paper."""
    scan = named("scan", where.scan)
    return scan if where.position == PAPER else within("reference", scan, where.position)


@lru_cache(maxsize=1 << 12)
def question_part(category: str, question: str) -> str:
    return f"{part(category)}:{part(question)}"
