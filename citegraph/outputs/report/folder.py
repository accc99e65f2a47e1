"""Putting a report into a folder that may also hold the user's own files."""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from citegraph.errors import CitegraphError, UsageError
from citegraph.outputs.exports.destination import inputs_among
from citegraph.outputs.report.scope import Scope
from citegraph.settings.schema import Settings
from citegraph.store.folder import finish_interrupted_move, hold_folder, staged
from citegraph.store.manifest import read_manifest, write_json

FORMAT_VERSION = 1
# Not a build's `manifest.json`, which would hide the scans beside it from the next build.
FILE_LIST = "report-files.json"

_MOST_NAMED = 5


class _FileList(msgspec.Struct, frozen=True):
    """`files` gives each name's SHA-256, taken with LF line ends."""

    generator: Literal["citegraph"]
    format_version: int
    files: dict[str, str]
    filter: str = ""


def publish(
    scope: Scope, files: Mapping[str, bytes], folder: Path, settings: Settings | None = None
) -> None:
    """Replace the earlier report as one step, or fail and change nothing.

    `settings` say which files the build reads.
    """
    _refuse_folder(folder)
    try:
        finish_interrupted_move(folder)
        if not (folder / FILE_LIST).exists():
            _own_files(folder, files)  # refuse now, before a lock file is left behind
        with hold_folder(folder):
            with staged(folder) as staging:
                _write(scope, files, staging)
                earlier = _own_files(folder, files)
                if settings:
                    _refuse_inputs([folder / name for name in sorted(earlier)], files, settings)
            for name in earlier - files.keys():
                (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise CitegraphError(f"cannot write the report to {folder}: {error.strerror}.") from error


def _refuse_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Choose a folder for the report with --to.")
    if read_manifest(folder):
        raise UsageError(f"{folder} holds a build. Choose another folder for the report with --to.")


def _refuse_inputs(earlier: Sequence[Path], files: Mapping[str, bytes], settings: Settings) -> None:
    changing = [path for path in earlier if path.read_bytes() != files.get(path.name)]
    if read := inputs_among(changing, settings):
        raise CitegraphError(
            f"the report would replace {read[0]}, which the build reads. Nothing was changed. "
            "Move that file, or choose another folder with --to."
        )


def _write(scope: Scope, files: Mapping[str, bytes], staging: Path) -> None:
    for name, content in files.items():
        (staging / name).write_bytes(content)
    hashes = {name: _fingerprint(files[name]) for name in sorted(files)}
    write_json(
        staging / FILE_LIST, _FileList("citegraph", FORMAT_VERSION, hashes, scope.filter_name)
    )


def _own_files(folder: Path, needed: Collection[str]) -> set[str]:
    """The earlier report's untouched files. Fails if any other file has a name that is needed."""
    record = _read_file_list(folder)
    listed = record.files if record else {}
    # Names come from the folder, so a record cannot point outside it.
    present = folder.iterdir() if folder.is_dir() else ()
    own = {p.name for p in present if p.name in listed and _is_unchanged(p, listed[p.name])}
    wanted = sorted(needed if record else [*needed, FILE_LIST])
    if taken := [name for name in wanted if name not in own and os.path.lexists(folder / name)]:
        raise CitegraphError(_in_the_way(folder, taken, listed))
    return own


def _in_the_way(folder: Path, taken: list[str], listed: Collection[str]) -> str:
    named = [
        f"{name} ({'edited since the last report' if name in listed else 'not from a report'})"
        for name in taken[:_MOST_NAMED]
    ]
    more = f" and {len(taken) - len(named)} more" if len(taken) > len(named) else ""
    return (
        f"the report would replace your own work in {folder}: {', '.join(named)}{more}. Nothing "
        "was changed. Rename or delete what is in the way, or choose another folder with --to."
    )


def _read_file_list(folder: Path) -> _FileList | None:
    if not (folder / FILE_LIST).is_file():
        return None
    try:
        record = msgspec.json.decode((folder / FILE_LIST).read_bytes(), type=_FileList)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if record.format_version > FORMAT_VERSION:
        raise CitegraphError(f"{folder} holds a report by a newer citegraph. Upgrade, or use --to.")
    return record


def _is_unchanged(path: Path, fingerprint: str) -> bool:
    regular = path.is_file() and not path.is_symlink()
    return regular and _fingerprint(path.read_bytes()) == fingerprint


def _fingerprint(content: bytes) -> str:
    """Git may change line ends on the way to a co-author, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
