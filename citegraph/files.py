"""Writing a file atomically, and where the user's cache lies."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path

from citegraph.errors import CitegraphError

_PAUSES = (0.05, 0.2, 0.75)  # seconds; a virus scanner holds a new file for about this long


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the place of `path` if the block ends well.

    A link is written through, and an existing file keeps its permissions.
    """
    target = path.resolve()
    draft = target.with_name(f".citegraph-draft-{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        move_over(draft, target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise CitegraphError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def free_name(path: Path, mark: str) -> Path:
    """The first unused one of names such as `works.edited.csv` and `works.edited-2.csv`."""
    marks = (f"{mark}-{number}" if number > 1 else mark for number in count(1))
    names = (path.with_stem(f"{path.stem}.{own}") for own in marks)
    return next(name for name in names if not os.path.lexists(name))


def move_over(source: Path, target: Path) -> None:
    """Move a file or folder into place. Windows refuses while another program has either open."""
    pauses = list(_PAUSES)
    while True:
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if not pauses:
                raise CitegraphError(
                    f"cannot replace {target}: {error.strerror}. If another program has it open, "
                    "as a spreadsheet may, close it there and run the command again."
                ) from error
            time.sleep(pauses.pop(0))


def refuse_if_open(path: Path) -> None:
    """Fail if `path` could not be replaced now. A move onto itself tells, and changes nothing."""
    if path.is_file():
        move_over(path, path)


def cache_folder() -> Path:
    """The user's cache folder for citegraph. It may not exist yet, or be writable."""
    return user_cache_path("citegraph", appauthor=False)
