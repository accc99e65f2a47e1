"""Opening a finished build."""

from functools import cached_property, lru_cache
from pathlib import Path

from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.store.database import read_model
from citegraph.store.manifest import MODEL, Manifest, file_sha256, read_manifest
from citegraph.store.publishing import finish_interrupted_move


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
