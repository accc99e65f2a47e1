"""The text of a PDF. It is read in a process of its own, so that a crash or hang costs only it."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

MOST_SECONDS = 30
TOO_SLOW = f"reading it took more than {MOST_SECONDS} seconds"
CRASHED = "the PDF reader crashed on it"
CHANCE_FAULTS = (TOO_SLOW, CRASHED)
"""These depend on the machine as well as on the file, so the next build tries again."""


class PdfText(msgspec.Struct, frozen=True):
    """`fault` says why there are no pages. `first_lines` come with the size of their type."""

    pages: tuple[str, ...] = ()
    first_lines: tuple[tuple[str, float], ...] = ()
    metadata: dict[str, str] = {}
    fault: str = ""


class PdfReader:
    """Starting a process costs as much as a paper, so one serves every file until it fails."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def read(self, data: bytes) -> PdfText:
        program = Path(__file__).with_name("pdf_process.py")
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", str(program), str(MOST_SECONDS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            process.stdin.writelines([b"%d\n" % len(data), data])
            process.stdin.flush()
            return msgspec.json.decode(process.stdout.readline(), type=PdfText)
        except (OSError, ValueError):
            self._stop()
            return PdfText(fault=TOO_SLOW if time.monotonic() - started > MOST_SECONDS else CRASHED)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
