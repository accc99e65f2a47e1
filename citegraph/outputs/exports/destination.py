"""The file that an export goes to. It takes the place of nothing but an earlier export.

Most formats have no room for a mark of ours, so the hash of each export is noted in the cache.
"""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder, replacing
from citegraph.settings.loading import DEFAULT_CONFIG
from citegraph.settings.schema import Settings
from citegraph.store.manifest import MANIFEST, PREVIOUS_MODEL, file_sha256, read_manifest
from citegraph.store.provenance import side_files
from citegraph.store.publishing import WORK_FOLDER


@contextmanager
def export_file(path: Path, settings: Settings) -> Iterator[IO[bytes]]:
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
        if target.exists() and target.stat().st_size:
            _refuse_unless_exported(path, exported)
    with suppress(OSError, CitegraphError), replacing(_note_of(target)) as note:
        note.write(exported)


def _belongs_to_a_build(target: Path) -> bool:
    manifest = read_manifest(target.parent)
    own = (MANIFEST, PREVIOUS_MODEL, *manifest.files) if manifest else ()
    # Some file systems ignore case.
    return target.name.lower() in own or any(
        folder.name == WORK_FOLDER and read_manifest(folder.parent) for folder in target.parents
    )


def inputs_among(
    files: Sequence[Path], settings: Settings, could_be_catalog: Callable[[Path], bool] = bool
) -> list[Path]:
    """Those that the build reads, by the settings or by its manifest.

    Of the files that were named on its command line, a build stores only the names.
    `could_be_catalog` decides for a file that has such a catalogue's name.
    """
    named = [DEFAULT_CONFIG, *settings.scans, *settings.catalog]
    named += [*dict(side_files(settings)).values(), *([settings.lock] if settings.lock else [])]
    places = set(map(Path.resolve, named))
    manifest = read_manifest(settings.out)
    stored = (manifest.settings or {}).get("catalog", ()) if manifest else ()
    catalogs = set(stored) - {path.name for path in settings.catalog}
    scans = manifest.inputs.items() if manifest else ()

    def was_read(file: Path) -> bool:
        if file.name in catalogs and could_be_catalog(file):
            return True
        hashes = [sha256 for name, sha256 in scans if name.endswith(file.name)]
        return bool(hashes) and file_sha256(file) in hashes

    return [f for f in files if f.resolve() in places or (f.is_file() and was_read(f))]


def _refuse_unless_exported(path: Path, exported: bytes) -> None:
    note = _note_of(path.resolve())
    earlier = note.read_bytes() if os.path.isfile(note) else None  # noqa: PTH113 - never raises
    if _fingerprint(path) not in (earlier, exported):
        cause = "was changed after its export" if earlier else "is not known as an earlier export"
        raise UsageError(
            f"{path} {cause}, so it is left as it is. Choose another name, or delete it first."
        )


def _fingerprint(path: Path) -> bytes:
    """Git may change line ends, which is no edit."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            digest.update(chunk.replace(b"\r", b""))
    return digest.hexdigest().encode()


def _note_of(target: Path) -> Path:
    return cache_folder() / "exports" / f"v1-{hashlib.sha256(os.fsencode(target)).hexdigest()[:32]}"
