"""The list of a build's files, which also marks a folder as citegraph's own."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import msgspec

from citegraph.errors import CitegraphError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
PAGE = "graph.html"
TURTLE = "graph.ttl"
MODEL = "model.sqlite"
PREVIOUS_MODEL = "previous.sqlite"
WORKS, CITATIONS = "works.csv", "citations.csv"
REFERENCES, FLAGS = "references.csv", "flags.csv"
CLAIMS, ANSWERS = "claims.csv", "answers.csv"
REPORT = "report.json"
OUTPUTS = (PAGE, TURTLE, MODEL, WORKS, REFERENCES, CITATIONS, FLAGS, CLAIMS, ANSWERS, REPORT)


class Manifest(msgspec.Struct, frozen=True):
    """`inputs`, `side_files` and `files` give each name's SHA-256."""

    generator: Literal["citegraph"]
    format_version: int
    version: str
    files: dict[str, str]
    settings: Any = None
    side_files: dict[str, str] = {}
    inputs: dict[str, str] = {}


def read_manifest(folder: Path) -> Manifest | None:
    """None if the folder has no manifest of ours."""
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        return None
    if manifest.format_version > FORMAT_VERSION:
        raise CitegraphError(
            f"{folder} was built by a newer citegraph ({manifest.version}). Upgrade."
        )
    return manifest


def write_json(path: Path, value: object) -> None:
    compact = msgspec.json.encode(value, enc_hook=Path.as_posix)
    path.write_bytes(msgspec.json.format(compact, indent=2) + b"\n")


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
