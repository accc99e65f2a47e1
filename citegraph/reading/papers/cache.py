"""Reference lists that were already extracted, kept under the hash of their file's content."""

from contextlib import suppress
from pathlib import Path

import msgspec

from citegraph.files import cache_folder
from citegraph.model.bibliographies import ReferenceList
from citegraph.version import __version__

FORMAT_VERSION = 4  # raise it when a change within one release cuts or parses entries differently


class ListCache:
    """One file a list. A file that is missing, damaged or cannot be written only costs time."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "bibliographies" / f"{FORMAT_VERSION}-{__version__}"

    def get(self, name: str) -> ReferenceList | None:
        try:
            return msgspec.json.decode(self._path(name).read_bytes(), type=ReferenceList)
        except (OSError, ValueError):
            return None

    def put(self, name: str, references: ReferenceList) -> None:
        # A file that is cut off, or seen half written, is no valid JSON and so is read again.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(name).write_bytes(msgspec.json.encode(references))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
