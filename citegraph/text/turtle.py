"""Turtle syntax: the only place where users' text becomes part of the file.

Writing text directly is several times faster than a library's serialiser, and lets statements
stand in a reader's order. Each function returns one term, or "" where there is nothing to say.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote

Statements = Iterable[tuple[str, str]]
"""Predicates with their objects."""

# XML cannot hold these, so they would break every tool that converts the graph.
NOT_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
# These would split a line or reorder it in an editor, a diff or a terminal.
_UNSEEN = "\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_NOT_PLAIN = re.compile(f"[{NOT_XML}]|([{_UNSEEN}])")
_PLAIN_PART = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_.-]*[A-Za-z0-9_-])?")
# A prefixed name cannot start with "." or "-", nor end with "."; "/../" would be resolved away.
_NEEDS_ESCAPE = re.compile(r"^[.-]|(?<=/)\.|\.\Z|~")
_DECIMAL_PLACES = 12


def text(value: str) -> str:
    if not value:
        return ""
    if '"' in value or "\\" in value:
        value = value.replace("\\", "\\\\").replace('"', '\\"')
    if not value.isprintable():
        value = value.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
        value = _NOT_PLAIN.sub(_escape, value)
    return f'"{value}"'


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[1]):04X}" if found[1] else "\ufffd"


def year(value: int | None) -> str:
    return "" if value is None else f'"{value:04d}"^^xsd:gYear'


def integer(value: int | None) -> str:
    return "" if value is None else str(value)


@lru_cache(maxsize=1 << 12)
def decimal(value: float | None) -> str:
    """An `xsd:decimal`, which readers keep exactly, unlike a double."""
    if value is None:
        return ""
    digits = f"{round(value, _DECIMAL_PLACES) + 0.0:.{_DECIMAL_PLACES}f}".rstrip("0")
    return digits + "0" if digits.endswith(".") else digits


def boolean(value: bool | None) -> str:
    if value is None:
        return ""
    return "true" if value else "false"


@lru_cache(maxsize=1 << 12)
def part(value: str) -> str:
    """Any text as a piece of a prefixed name. It never holds ":", which so can join pieces."""
    if _PLAIN_PART.fullmatch(value):
        return value
    encoded = quote(value, errors="surrogatepass")
    return _NEEDS_ESCAPE.sub(lambda found: f"%{ord(found[0]):02X}", encoded).replace("/", "\\/")


def link(site: str, path: str) -> str:
    """The IRI of a page on one of the sites that we name."""
    return f"<{site}{quote(path, safe='/:;()', errors='surrogatepass')}>" if path else ""


def each(terms: Iterable[str]) -> str:
    """Several objects of one predicate, a line each, so that a new one is a small diff."""
    return ",\n\t\t".join(filter(None, terms))


def describe(subject: str, kinds: str, *statements: tuple[str, str]) -> str:
    """One subject with its classes and its statements, leaving out those with no object."""
    rest = "".join([f" ;\n\t{predicate} {term}" for predicate, term in statements if term])
    return f"{subject} a {kinds}{rest} .\n\n"


def say(predicate: str, term: str) -> str:
    """A further statement, if it has an object.

    The most frequent subjects are written with this, which takes half the time of `describe`.
    """
    return f" ;\n\t{predicate} {term}" if term else ""


def declare(prefixes: Mapping[str, str]) -> str:
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items()) + "\n"
