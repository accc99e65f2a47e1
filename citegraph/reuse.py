"""Telling that a build would write the same bytes as the last one into its folder.

That holds if the code, the settings and every input file are the same, and the look-ups give the
same answers. What the last build used is noted in the user's cache folder, which is safe to lose.
"""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder, replacing
from citegraph.model.evidence import Evidence, Question
from citegraph.progress import Progress
from citegraph.reading.walk import input_files
from citegraph.resolve import Lookups
from citegraph.settings.schema import Settings
from citegraph.store.folder import open_build
from citegraph.store.manifest import MANIFEST, OUTPUTS, file_sha256
from citegraph.store.provenance import side_files

_BUILDS_NOTED = 8


class InputDigest:
    """A hash of the content of all that a build reads, apart from look-ups."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._stamps = self._take_stamps()
        self.size = sum(stamp[0] for _, _, stamp in self._stamps if stamp)
        contents = [(label, _content(path)) for label, path, _ in self._stamps]
        self.sha256 = _digest([settings, os.getcwd(), list(_program()), contents])  # noqa: PTH109

    def is_current(self) -> bool:
        """False if a file was touched since, as the build may have read either version of it."""
        return self._take_stamps() == self._stamps

    def _take_stamps(self) -> list[tuple[str, str, tuple[int, ...]]]:
        files = [(name, str(path)) for name, path in side_files(self._settings)]
        with suppress(UsageError):  # the build itself says which path is missing
            files += input_files(self._settings.scans)
        return [(label, path, _stamp(path)) for label, path in files]


def _content(path: str) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 - a Path for each file costs as much as its hash
        return ""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return str(error)


def _stamp(path: str) -> tuple[int, ...]:
    with suppress(OSError):
        status = os.stat(path)  # noqa: PTH116
        return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns
    return ()


def _program() -> Iterator[str]:
    """Our own files, since an edited copy keeps its version, and the installed libraries."""
    yield sys.version
    for folder, folders, names in os.walk(Path(__file__).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        yield from (_content(f"{folder}/{name}") for name in sorted(names))
    for folder in sys.path:
        with suppress(OSError):
            # The name of such a folder holds the package's version.
            yield from sorted(found.name for found in Path(folder).glob("*.dist-info"))


def _digest(value: object) -> str:
    # A file's name may not be Unicode, which JSON would refuse.
    plain = msgspec.to_builtins(value, enc_hook=str, order="sorted")
    return hashlib.sha256(repr(plain).encode()).hexdigest()


class _Round(msgspec.Struct, frozen=True, array_like=True):
    questions: tuple[Question, ...]
    answers_sha256: str


class RememberedLookups(Lookups):
    """Look-ups that are made once, although both the test for changes and the build ask."""

    def __init__(self, settings: Settings, progress: Progress, *, refresh: bool) -> None:
        super().__init__(settings, progress, refresh=refresh)
        self.rounds: list[_Round] = []
        self._answers: list[Evidence] = []
        self._next = 0

    def ask(self, questions: Sequence[Question]) -> Evidence:
        if self._next == len(self.rounds):
            evidence = super().ask(questions)
            answers = msgspec.json.encode((evidence, self.resolution.problems), order="sorted")
            self.rounds.append(_Round(tuple(questions), hashlib.sha256(answers).hexdigest()))
            self._answers.append(evidence)
        elif self.rounds[self._next].questions != tuple(questions):
            raise CitegraphError("the scans changed during the build. Run it again.")
        self._next += 1
        return self._answers[self._next - 1]

    def repeat(self, rounds: Sequence[_Round]) -> bool:
        """Ask what an earlier build did, for as long as the answers are the same."""
        same = True
        for earlier in rounds:
            if same:
                self.ask(earlier.questions)
                same = self.rounds[-1] == earlier
        self._next = 0
        return same


class EarlierBuild(msgspec.Struct, frozen=True):
    inputs_sha256: str
    manifest_sha256: str
    passed_over: int
    rounds: tuple[_Round, ...]

    def is_intact(self, out: Path) -> bool:
        """Whether the folder still holds every output just as that build wrote it."""
        with suppress(CitegraphError, OSError):
            written = open_build(out).manifest.files
            return file_sha256(out / MANIFEST) == self.manifest_sha256 and all(
                file_sha256(out / name) == written[name] for name in OUTPUTS
            )
        return False


def find_unchanged(
    out: Path, inputs: InputDigest, lookups: RememberedLookups
) -> EarlierBuild | None:
    """The last build into `out`, if it had the same inputs and answers."""
    try:
        earlier = msgspec.json.decode(_note_of(out).read_bytes(), type=EarlierBuild)
    except (OSError, ValueError):
        return None
    if earlier.inputs_sha256 == inputs.sha256 and lookups.repeat(earlier.rounds):
        return earlier
    return None


def remember_build(
    out: Path, inputs: InputDigest, lookups: RememberedLookups, passed_over: int
) -> None:
    """The caller holds the folder. With no usable cache, the next build only takes longer."""
    if not inputs.is_current():
        return
    manifest, note = file_sha256(out / MANIFEST), _note_of(out)
    build = EarlierBuild(inputs.sha256, manifest, passed_over, tuple(lookups.rounds))
    with suppress(OSError, CitegraphError):
        with replacing(note) as file:
            file.write(msgspec.json.encode(build))
        for old in sorted(note.parent.glob("*.json"), key=os.path.getmtime)[:-_BUILDS_NOTED]:
            old.unlink()


def _note_of(out: Path) -> Path:
    return cache_folder() / "builds" / f"v1-{_digest(str(out.resolve()))[:32]}.json"
