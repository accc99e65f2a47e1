"""Read the files below some paths into scans."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from citegraph.errors import UsageError
from citegraph.model.base import Problem
from citegraph.model.scans import (
    Answer,
    Claim,
    Description,
    Engagement,
    Flag,
    InputFile,
    Reading,
    Reference,
    Scan,
    Thread,
)
from citegraph.progress import Progress
from citegraph.reading.decoding import decode_text

_NUMBERED = re.compile(r'("(?:[^"\\]|\\.)*")|(?<![:\d]) \d+(?= )|(?<=\d) \d+(?= )')


def read_all(paths: Sequence[Path], skip: Path | None, progress: Progress) -> Reading:
    found = {}
    for root in paths:
        if not root.exists():
            raise UsageError(f"{root}: no such file or folder")
        for path in root.rglob("*") if root.is_dir() else [root]:
            if path.suffix in (".json", ".txt") and not (skip and skip in path.parents):
                found[path.relative_to(root).as_posix() if path != root else root.name] = path
    scans, files, problems = [], [], []
    for done, (file, path) in enumerate(sorted(found.items()), 1):
        progress("Reading", done, len(found))
        data = path.read_bytes()
        text = decode_text(data)
        if "\n1 { 2 " in text:
            text = _NUMBERED.sub(lambda match: match[1] or "", text)
        try:
            raw = json.loads(text[text.find("{") :])
            if "paper" in raw and "applicability" not in raw:
                scans.append(_scan(raw, file))
                files.append(InputFile(file, hashlib.sha256(data).hexdigest(), 1))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            if path.name.startswith("scan"):
                problems.append(Problem(file, "unreadable", str(error)))
    scans.sort(key=lambda scan: scan.id)
    return Reading(tuple(scans), tuple(files), len(found) - len(files), tuple(problems))


def _description(raw: Any) -> Description:
    texts = (raw.get(key) or "" for key in ("venue", "arxiv_id", "doi", "url"))
    authors = tuple(raw.get("authors") or ())
    return Description(raw.get("title") or "", authors, raw.get("year"), *texts)


def _scan(raw: Any, file: str) -> Scan:
    modules = {"": raw.get("checklist", {}), **raw.get("type_checklist", {})}
    title = raw["paper"]["title"].casefold()
    return Scan(
        id=file.rpartition(".")[0],
        file=file,
        paper=_description(raw["paper"]),
        version=raw.get("scan_version", 1),
        paper_type=raw.get("paper_type", ""),
        references=tuple(
            Reference(i, _description(r), r.get("relevance", ""))
            for i, r in enumerate(raw.get("cited_papers", ()))
        ),
        flags=tuple(
            Flag(i, f["flag"], f.get("detail", "")) for i, f in enumerate(raw.get("red_flags", ()))
        ),
        claims=tuple(
            Claim(i, c["claim"], c.get("evidence", ""), c.get("supported", ""))
            for i, c in enumerate(raw.get("claims", ()))
        ),
        answers=tuple(
            Answer(
                category,
                question,
                a["answer"] if a["applies"] else None,
                a.get("justification", ""),
                a.get("source", ""),
                module,
            )
            for module, checklist in modules.items()
            for category, questions in checklist.items()
            for question, a in questions.items()
        ),
        methods=tuple(raw.get("methodology_tags", ())),
        key_findings=raw.get("key_findings", ""),
        engagement=tuple(
            Engagement(name, e["score"], e.get("justification", ""))
            for name, e in raw.get("engagement_factors", {}).items()
        ),
        threads=tuple(
            Thread(t["title"], t["url"], t["points"], t["comments"], t["created_at"])
            for t in raw.get("hn_data", {}).get("threads", ())
            if t["title"].casefold() == title
        ),
    )
