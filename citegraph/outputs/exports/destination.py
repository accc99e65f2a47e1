"""The file that an export goes to. It takes the place of nothing but an earlier export.

The hash of each export is noted in the cache, which shows that it was not edited. An export
without such a note, as from another computer, is known by its opening and kept beside the new one.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder, free_name, replacing
from citegraph.settings.loading import DEFAULT_CONFIG
from citegraph.settings.schema import Settings
from citegraph.store.folder import WORK_FOLDER
from citegraph.store.manifest import MANIFEST, PREVIOUS_MODEL, file_sha256, read_manifest
from citegraph.store.provenance import side_files

_OPENING_BYTES = 16_384
# A sheet is not among these, because it is made to be filled in.
_OPENINGS = (
    rb"(?s)[@#<\[].*urn:citegraph:",  # RDF
    rb"(?s)<!doctype html>.*script-src &#39;sha256-",  # the network page
    rb'(?s)<\?xml.*attr\.name="cited_by"',  # GraphML
    rb'\{\n "network":',  # VOSviewer
    rb"@[a-z]+\{\S+,\n(?:  author = .*\n)?  title = \{\{",  # BibTeX
    rb'\[(?:\]\n$|\n  \{\n    "id":.*\n    "type":)',  # CSL-JSON
)


@contextmanager
def export_file(
    path: Path, settings: Settings, notify: Callable[[str], object]
) -> Iterator[IO[bytes]]:
    """A stream that replaces `path` if the block ends well, and no work of the user's is lost."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name the file to write.")
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    if _belongs_to_a_build(target):
        raise UsageError(f"{path} is one of a build's own files. Choose another name.")
    if inputs_among([target], settings):
        raise UsageError(f"{path} is a file that the build reads. Choose another name.")
    with replacing(path) as stream:
        yield stream
        stream.flush()
        exported = _fingerprint(Path(stream.name))
        if target.exists() and not _is_unedited(target, exported):
            kept = _keep_beside(path, settings)
            notify(f"{path} may have been edited since its export, so it is kept as {kept}.")
    with suppress(OSError, CitegraphError), replacing(_note_of(target)) as note:
        note.write(exported)


def _belongs_to_a_build(target: Path) -> bool:
    manifest = read_manifest(target.parent)
    own = (MANIFEST, PREVIOUS_MODEL, *manifest.files) if manifest else ()
    # Some file systems ignore case.
    return target.name.lower() in own or any(
        folder.name == WORK_FOLDER and read_manifest(folder.parent) for folder in target.parents
    )


def inputs_among(files: Sequence[Path], settings: Settings) -> list[Path]:
    """Those that the build reads, by the settings or by its manifest.

    Of the files that were named on its command line, a build stores only the names and hashes.
    """
    named = [DEFAULT_CONFIG, *settings.scans, *settings.catalog]
    named += [*dict(side_files(settings)).values(), *([settings.lock] if settings.lock else [])]
    places = set(map(Path.resolve, named))
    manifest = read_manifest(settings.out)
    stored = (manifest.settings or {}).get("catalog", ()) if manifest else ()
    catalogs = set(stored) - {path.name for path in settings.catalog}
    hashed = [*manifest.inputs.items(), *manifest.side_files.items()] if manifest else []

    def was_read(file: Path) -> bool:
        hashes = [sha256 for name, sha256 in hashed if name.endswith(file.name)]
        return file_sha256(file) in hashes if hashes else file.name in catalogs

    return [f for f in files if f.resolve() in places or (f.is_file() and was_read(f))]


def _is_unedited(target: Path, exported: bytes) -> bool:
    """Whether replacing the file loses nothing, as it is the last export there or like the new."""
    note = _note_of(target)
    earlier = note.read_bytes() if os.path.isfile(note) else None  # noqa: PTH113 - never raises
    return not target.stat().st_size or _fingerprint(target) in (earlier, exported)


def _keep_beside(path: Path, settings: Settings) -> Path:
    """Copy what seems to be an export, since it may hold edits. Refuse any other file."""
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).replace(b"\r", b"")
    is_export = any(re.match(pattern, opening) for pattern in _OPENINGS)
    if not is_export or _is_named_as_input(path.resolve(), settings):
        raise UsageError(
            f"{path} may hold your own work, so it is left as it is. Choose another name, or "
            "delete it first."
        )
    kept = free_name(path, "earlier")
    shutil.copyfile(path, kept)
    return kept


def _is_named_as_input(target: Path, settings: Settings) -> bool:
    """An input that was edited since the build has only its name to show for it."""
    manifest = read_manifest(settings.out)
    names = [*manifest.inputs, *manifest.side_files] if manifest else []
    return any(Path(name).name == target.name for name in names)


def _fingerprint(path: Path) -> bytes:
    """Git may change line ends, which is no edit."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            digest.update(chunk.replace(b"\r", b""))
    return digest.hexdigest().encode()


def _note_of(target: Path) -> Path:
    return cache_folder() / "exports" / f"v1-{hashlib.sha256(os.fsencode(target)).hexdigest()[:32]}"
