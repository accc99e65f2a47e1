"""A build's folder: replacing its outputs as one step, and opening it."""

import os
import shutil
import signal
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

from citegraph.errors import CitegraphError
from citegraph.files import free_name, move_over, refuse_if_open
from citegraph.model.corpus import Corpus
from citegraph.store.database import read_model
from citegraph.store.manifest import (
    MANIFEST,
    MODEL,
    PREVIOUS_MODEL,
    Manifest,
    file_sha256,
    read_manifest,
)

# --------------------------------------------------------------------------------------------------
# Replacing a folder's outputs as one step.
#
# Outputs are written to `.citegraph/staging`. Renaming that to `ready` commits the build; its files
# then move into place, the manifest last. Whoever next finds `ready` finishes the move.

WORK_FOLDER = ".citegraph"


@contextmanager
def hold_folder(out: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Keep other builds out of the folder. The system frees the lock if this process dies."""
    from filelock import FileLock, Timeout

    (out / WORK_FOLDER).mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / WORK_FOLDER / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        _move_in(out)
        yield
    finally:
        lock.release()


def finish_interrupted_move(out: Path) -> None:
    if (out / WORK_FOLDER / "ready").is_dir():
        with hold_folder(out):
            pass


def refuse_foreign_files(out: Path, names: Collection[str]) -> None:
    """Fail if writing these names would replace a file that is open, or is not a build's own."""
    if out.exists() and not out.is_dir():
        raise CitegraphError(f"{out} is a file. Choose a folder with --out.")
    # The files are listed before the manifest is read, since another build may be moving them in,
    # and moves its manifest last.
    present = [name for name in (*names, MANIFEST, PREVIOUS_MODEL) if os.path.lexists(out / name)]
    manifest = read_manifest(out / WORK_FOLDER / "ready") or read_manifest(out)
    ours = {MANIFEST, PREVIOUS_MODEL, *manifest.files} if manifest else set()
    foreign = [name for name in present if name not in ours or (out / name).is_dir()]
    if foreign:
        raise CitegraphError(
            f"{out} holds {', '.join(foreign)}, which no {MANIFEST} there lists as citegraph's "
            "own. Nothing was changed. Move or delete what is in the way, or choose another --out."
        )
    for name in present:
        refuse_if_open(out / name)


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A place to write the outputs, which are published if the block ends well.

    The caller holds the folder.
    """
    staging = out / WORK_FOLDER / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        yield staging
        for file in staging.iterdir():
            flush_to_disk(file)
            refuse_if_open(out / file.name)
        with _uninterrupted():
            move_over(staging, out / WORK_FOLDER / "ready")
            _move_in(out)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def keep_previous_model(out: Path, staging: Path) -> None:
    if (out / MODEL).is_file() and not _is_one_file(out / MODEL, out / PREVIOUS_MODEL):
        try:
            os.link(out / MODEL, staging / PREVIOUS_MODEL)
        except OSError:  # some file systems have no hard links
            shutil.copyfile(out / MODEL, staging / PREVIOUS_MODEL)


def keep_edited_files(out: Path, staging: Path, new: Mapping[str, str]) -> list[str]:
    """Copy each output that was changed since its build to a free name, and say so.

    `new` has the hashes of the files that are about to take their places.
    """
    manifest = read_manifest(out)
    notes = []
    for name, as_built in manifest.files.items() if manifest else ():
        file = out / name
        if name in new and file.is_file() and file_sha256(file) not in (as_built, new[name]):
            kept = free_name(file, "edited")
            shutil.copyfile(file, staging / kept.name)
            notes.append(f"{file} was changed after the last build, so it is kept as {kept}.")
    return notes


def _is_one_file(first: Path, second: Path) -> bool:
    return second.exists() and first.samefile(second)


def _move_in(out: Path) -> None:
    ready = out / WORK_FOLDER / "ready"
    if ready.is_dir():
        for file in sorted(ready.iterdir(), key=lambda file: (file.name == MANIFEST, file.name)):
            move_over(file, out / file.name)
        shutil.rmtree(ready)


def flush_to_disk(file: Path) -> None:
    """A rename can reach the disk before the data does."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Delay Ctrl-C and SIGTERM until the files have been moved."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _: received.append(caught))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            with suppress(TypeError):  # a handler that was not set from Python
                signal.signal(number, handler)
        for caught in received[:1]:
            signal.raise_signal(caught)


# --------------------------------------------------------------------------------------------------
# Opening a finished build.


class BuildFolder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path
        self.manifest = manifest

    @cached_property
    def corpus(self) -> Corpus:
        return read_model(self.path / MODEL)

    def sha256(self, name: str) -> str:
        """The hash of an output as it is now."""
        try:
            status = (self.path / name).stat()
        except FileNotFoundError as error:
            message = f"{self.path / name} is missing. Run `citegraph build` again."
            raise CitegraphError(message) from error
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return _sha256_at((self.path / name).absolute(), stamp)


@lru_cache(maxsize=8)
def _sha256_at(path: Path, _stamp: tuple[int, ...]) -> str:
    """A server asks with every query, so a file is read again only once it was touched."""
    return file_sha256(path)


def invalid_turtle(turtle: Path, cause: str) -> CitegraphError:
    return CitegraphError(f"{turtle} is not valid Turtle ({cause}). Run `citegraph build` again.")


def open_build(out: Path) -> BuildFolder:
    finish_interrupted_move(out)
    manifest = read_manifest(out)
    if manifest is None:
        raise CitegraphError(
            f"{out} holds no build. Run `citegraph build` first, or name its folder with --out."
        )
    return BuildFolder(out, manifest)
