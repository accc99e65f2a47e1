"""What the name of a file or a folder says about its contents."""

import json
import re
from collections.abc import Sequence
from enum import Enum, auto

from citegraph.model.scans import InputKind

MANIFEST = "manifest.json"
REPORT_FILE_LIST = "report-files.json"

_JSON = (".json", ".jsonl", ".ndjson", ".json5", ".jsonc")
_TEXT = (".txt", ".text", ".html", ".htm", ".xhtml", ".md", ".markdown")
_DOCUMENTS = {
    **dict.fromkeys(("pdf", "txt"), InputKind.PAPER),
    **dict.fromkeys(("csv", "tsv", "xlsx", "xlsm", "xls", "ods"), InputKind.TABLE),
    **dict.fromkeys(("bib", "bibtex", "ris", "json"), InputKind.LIBRARY),
}
_COLUMNS_FILE = re.compile(r".*\.(?:[ct]sv|xls[xm])\.ya?ml")
_COMPRESSED = (".gz", ".bz2", ".xz")
_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz", ".tar.gz", ".tar.bz2", ".tar.xz")
_AS_SAVED = r"(?: ?\([0-9]+\))?(?:\.txt|\.html?|\.md)?"
_PLAIN_SCAN = re.compile(rf"scan(?:-v[0-9]+)?\.json{_AS_SAVED}")
_SCAN = re.compile(
    r"(?:scans|(?:.*[._-])?scan)(?:[-_. ]?v?[0-9]+)?(?:[- ]*copy)?(?: ?\(?[0-9]+\)?)?"
    rf"\.(?:jsonl?|ndjson){_AS_SAVED}"
    r"|scan(?:[-_]v[0-9]+)?\.(?:txt|html?|ya?ml|rtf|docx)"
)
# A shell pattern may name these too, so naming them promises nothing.
_SELDOM_A_SCAN = frozenset({"metadata.json", "calibration.json", MANIFEST, "report.json"})
_NEVER_A_SCAN = re.compile(
    r"(?:(?:triage|deep_eval|paper_type|hn)\.json|registry\.jsonl|paper\.txt"
    r"|(?:.*\.)?schema\.json)(?:\.txt|\.html?)?"
    r"|(?:readme|licen[cs]e|changelog|contributing|claude|agents|makefile)(?:\.md|\.txt|\.rst)?"
)
_EDITED = r"\.edited(?:-[0-9]+)?"  # as in the copy that a build keeps of an output that was changed
_OWN = re.compile(
    rf"(?:config|overrides)\.ya?ml|graph(?:{_EDITED})?\.(?:html|ttl)|report{_EDITED}\.json|.*\.lock"
    rf"|(?:works|references|citations|flags|answers|claims)(?:{_EDITED})?\.csv"
    rf"|(?:model|previous)(?:{_EDITED})?\.sqlite"
)
_TOOL_FOLDERS = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages"})
_SURVEY_FOLDERS = frozenset(
    {"agents", "analysis", "context", "docs", "explorer", "schema", "schemas", "scripts"}
)


class FileKind(Enum):
    SCAN = auto()  # must hold a scan
    CANDIDATE = auto()  # its contents decide
    ARCHIVE = auto()
    OTHER = auto()


def kind_of(name: str, *, asked_for: bool = False) -> FileKind:
    """`asked_for` says that the user named this very file."""
    name = name.lower()
    if name.endswith(_ARCHIVES):
        return FileKind.ARCHIVE
    if name.endswith(_COMPRESSED):
        inner = kind_of(name.rpartition(".")[0], asked_for=asked_for)
        return FileKind.OTHER if inner is FileKind.OTHER else FileKind.ARCHIVE
    if is_columns_file(name):
        return FileKind.OTHER
    if is_known_other(name) or (document_kind(name) and not name.endswith(_JSON + _TEXT)):
        return FileKind.OTHER
    if (asked_for and name not in _SELDOM_A_SCAN) or _SCAN.fullmatch(name):
        return FileKind.SCAN
    return FileKind.CANDIDATE if name.endswith(_JSON + _TEXT) or "." not in name else FileKind.OTHER


def document_kind(name: str) -> InputKind | None:
    """What a file of this name may be, if it holds no scan."""
    name = name.lower()
    _, dot, suffix = name.rpartition(".")
    kind = _DOCUMENTS.get(suffix) if dot else None
    if kind is InputKind.TABLE and not re.search(_EDITED, name):
        return kind  # a review's own table may be called answers.csv, as one of ours is
    if kind and name != "paper.txt" and (is_known_other(name) or _SCAN.fullmatch(name)):
        return None
    return None if is_metadata(name) else kind


def is_known_other(name: str) -> bool:
    return bool(_NEVER_A_SCAN.fullmatch(name.lower()) or _OWN.fullmatch(name.lower()))


def is_columns_file(name: str) -> bool:
    return bool(_COLUMNS_FILE.fullmatch(name.lower()))


def is_metadata(name: str) -> bool:
    """Whether such a file may describe a paper and its references, and yet be no scan."""
    return name.lower() in _SELDOM_A_SCAN


def is_own(name: str) -> bool:
    """Whether citegraph writes files of this name."""
    return name in (MANIFEST, "report.json") or bool(_OWN.fullmatch(name))


def is_json(name: str) -> bool:
    return name.lower().endswith(_JSON)


def is_json_lines(name: str) -> bool:
    return name.lower().endswith((".jsonl", ".ndjson"))


def version_in(name: str) -> int:
    """The version that a name such as scan-v4.json gives, or 1."""
    match = re.match(r"scan[-_.]?v([1-9][0-9]?)\b", name.lower())
    return int(match[1]) if match else 1


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _TOOL_FOLDERS


def is_about_scans(path: Sequence[str]) -> bool:
    """Whether the file is among a survey's writing and figures, which may quote scans."""
    return not (_SURVEY_FOLDERS.isdisjoint(path[:-1]) or _PLAIN_SCAN.fullmatch(path[-1]))


def written_by_us(file_list: bytes) -> set[str]:
    """The names in a build's manifest or a report's list of files; none if it is neither."""
    try:
        listed = json.loads(file_list)
        if listed["generator"] == "citegraph":
            return {MANIFEST, REPORT_FILE_LIST, "report.json", *listed.get("files", ())}
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    return set()
