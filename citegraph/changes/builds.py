"""Choosing the two builds to compare."""

from collections.abc import Sequence
from pathlib import Path

from citegraph.errors import CitegraphError, UsageError
from citegraph.model.corpus import Corpus
from citegraph.output.folder import open_build
from citegraph.output.manifest import PREVIOUS_MODEL
from citegraph.output.store import read_model


def builds_to_compare(named: Sequence[Path], out: Path) -> tuple[Corpus, Corpus]:
    """The older first. The newer defaults to `out`, and the older to the build before it there."""
    if len(named) > 2:
        raise UsageError("name at most two builds: the old one, then the new one.")
    new = open_build(named[1] if len(named) == 2 else out).corpus
    if named:
        return open_build(named[0]).corpus, new
    if not (out / PREVIOUS_MODEL).is_file():
        raise CitegraphError(
            f"{out} has been built only once. Build again, or name two folders: "
            "`citegraph diff OLD NEW`."
        )
    return read_model(out / PREVIOUS_MODEL), new
