"""The folder of scans. A scan and its paper appear in it together, whole or not at all."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from citegraph.errors import CitegraphError
from citegraph.files import move_over, replacing
from citegraph.scanning.papers import Paper
from citegraph.scanning.text import letters_of
from citegraph.text.folding import slug

SCAN = "scan.json"


def marks_of(sha256: str = "", arxiv_id: str = "", title: str = "", author: str = "") -> set[str]:
    """Two papers that share one of these are the same, such as a PDF and its text."""
    named = letters_of(title) + " by " + letters_of(author) if title else ""
    return {sha256, arxiv_id, named} - {""}


def marks_of_paper(paper: Paper) -> set[str]:
    details = paper.details
    return marks_of(paper.sha256, details.arxiv_id, details.title, "".join(details.authors[:1]))


class ScanFolder:
    """The scans themselves say what is finished, so they may be renamed, moved or deleted."""

    def __init__(self, path: Path, rater: str) -> None:
        self.path = path
        self._finished: dict[str, Path] = {}
        nearest = next(p for p in (path, *path.absolute().parents) if os.path.lexists(p))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise CitegraphError(f"cannot write scans into {path}. Name another folder by --to.")
        for file in sorted(path.rglob(SCAN)):
            if any(name.startswith(".") for name in file.relative_to(path).parts):
                continue
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                scan = json.loads(file.read_bytes())
                if scan["rater"].lower() == rater.lower():
                    self._remember(scan, file)

    def scan_of(self, marks: set[str]) -> Path | None:
        """This rater's scan of the paper, if there is one."""
        return next((self._finished[mark] for mark in sorted(marks & self._finished.keys())), None)

    def add(self, scan: dict[str, Any], paper: Paper) -> Path:
        title = slug(paper.details.title).encode()[:60].decode(errors="ignore").strip("-")
        code = hashlib.sha256((paper.sha256 + scan["rater"]).encode()).hexdigest()[:6]
        names = (f"{title or 'paper'}-{code}" + f"-{n}" * (n > 1) for n in count(1))
        folder = next(self.path / name for name in names if not os.path.lexists(self.path / name))
        draft = self.path / f".draft-{os.getpid()}-{code}"  # a build passes over hidden folders
        content = json.dumps(scan, indent=2, ensure_ascii=False) + "\n"
        try:
            with replacing(draft / ("paper.pdf" if paper.is_pdf else "paper.txt")) as stream:
                stream.write(paper.data)
            with replacing(draft / SCAN) as stream:
                stream.write(content.encode(errors="replace"))
            move_over(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        self._remember(scan, folder / SCAN)
        return folder / SCAN

    def _remember(self, scan: dict[str, Any], file: Path) -> None:
        paper, sha256 = scan["paper"], scan["scanning"]["paper_sha256"]
        author = "".join(paper.get("authors", [])[:1])
        marks = marks_of(sha256, paper.get("arxiv_id", ""), paper["title"], author)
        self._finished |= dict.fromkeys(marks, file)
