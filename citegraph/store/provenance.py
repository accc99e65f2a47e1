"""What a build records of how it was made, with nothing that belongs to one machine."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from citegraph.errors import CitegraphError
from citegraph.model.corpus import Provenance
from citegraph.model.evidence import Evidence
from citegraph.model.identity import Work
from citegraph.settings.schema import Section, Settings
from citegraph.store.database import read_model
from citegraph.store.manifest import MODEL, file_sha256
from citegraph.version import __version__

S = TypeVar("S", bound=Section)


def record_provenance(
    settings: Settings, evidence: Evidence, earlier_keys: tuple[str, ...] = ()
) -> Provenance:
    # The inputs have hashes of their own, and where a build lies does not change it.
    portable = replace(settings, scans=(), out=Settings().out)
    # Builds get mailed and committed, and the user's address should not go with them.
    portable = replace(portable, resolve=replace(settings.resolve, contact=""))
    hashes = {name: file_sha256(path) for name, path in side_files(settings) if path.is_file()}
    # A report writes a references.bib, and must be able to tell it from a library of that name.
    libraries = [path for path in settings.catalog if path.suffix == ".bib" and path.is_file()]
    found = sorted((str(_bare(path)), file_sha256(path)) for path in libraries)
    hashes |= {f"catalog/{n}/{name}": sha256 for n, (name, sha256) in enumerate(found, 1)}
    hashes["evidence"] = hashlib.sha256(msgspec.json.encode(evidence, order="sorted")).hexdigest()
    return Provenance(__version__, _with_bare_names(portable), hashes, earlier_keys)


def keys_to_keep(out: Path) -> dict[str, Work]:
    """The keys in a folder's build that an earlier release made, with the works that they name."""
    with suppress(CitegraphError):  # a damaged build is simply replaced
        if (out / MODEL).is_file():
            old = read_model(out / MODEL)
            kept = old.provenance.earlier_keys
            every = kept is None or old.provenance.version != __version__
            works = old.works.values() if every or kept else ()
            keys = {key: work for work in works for key in (work.key, *work.aliases)}
            return keys if every else {key: keys[key] for key in kept or () if key in keys}
    return {}


def side_files(settings: Settings) -> Iterator[tuple[str, Path]]:
    named = {
        "overrides": settings.overrides,
        # A lock is an input only when it is frozen. Otherwise the build rewrites it.
        "lock": settings.lock if settings.frozen else None,
        "themes.taxonomy": settings.themes.taxonomy,
        "roles.taxonomy": settings.roles.taxonomy,
        "topics.taxonomy": settings.topics.taxonomy,
    }
    return ((name, path) for name, path in named.items() if path)


def _with_bare_names(section: S) -> S:
    changes: dict[str, object] = {}
    for name in section.__struct_fields__:
        value = getattr(section, name)
        if isinstance(value, Section):
            changes[name] = _with_bare_names(value)
        elif isinstance(value, Path):
            changes[name] = _bare(value)
        elif isinstance(value, tuple) and all(isinstance(item, Path) for item in value):
            changes[name] = tuple(sorted(map(_bare, value)))
    return replace(section, **changes)


def _bare(path: Path) -> Path:
    return Path(path.name.encode(errors="replace").decode())
