"""Telling a bibliography's format from its contents, since names such as refs.txt do not."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from pathlib import Path

from citegraph.errors import CHECK_THE_PATH, UsageError
from citegraph.model.libraries import LibraryEntry, LibraryFile
from citegraph.reading import limits
from citegraph.reading.libraries.amsrefs import AMSREFS_ENTRY, read_amsrefs
from citegraph.reading.libraries.csl import read_csl
from citegraph.reading.libraries.printed import read_bbl, read_list, read_paper
from citegraph.reading.libraries.ris import RIS_TYPE, read_ris
from citegraph.reading.papers import read_reference_list
from citegraph.text.cleaning import COLOUR_CODE
from citegraph.text.decoding import decode_text
from citegraph.text.patterns import run_of

_PDF = b"%PDF-"
_SAMPLE_BYTES = 1 << 16
_BIBTEX = re.compile(r"(?m)^[ \t]*@\w+[ \t]*[{(]")
_BBL = re.compile(r"\\bibitem\b|\\entry\{|\\begin\{thebibliography\}")
_JSON = re.compile(run_of(r"\s+|(?:```|//|#).*") + r"(?:\[\s*(?:\{|\]\s*$)|\{\s*[\"'])")
_CSL_KEY = re.compile(r'"(?:type|author|issued|DOI|URL|container-title)"\s*:')
_SNAPSHOT_KEY = re.compile(r'"(?:authors|authors_parsed|submitter|journal-ref)"\s*:')
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    "XML or HTML": re.compile(r"\s*<[?!a-zA-Z][^:>]*[ >]"),
    "RTF": re.compile(r"\{\\rtf"),
    "a PubMed, EndNote or Web of Science tagged file": re.compile(r"\s*(?:PMID- |%0 |FN \w)"),
    "a table": re.compile(r'(?i)(?:[^\n]*[,;\t])?"?(?:title|authors?)"?[,;\t]"?\w'),
    "a LaTeX source with no bibliography in it": re.compile(r"(?s).{0,2000}\\documentclass"),
    "not text": re.compile(r"[^\0]{0,2000}\0"),
}
_ADVICE = "Export it as BibTeX, RIS or CSL-JSON, or save it as text with one citation a line."
_SUFFIXES = (".bib", ".bibtex", ".biblatex", ".ris", ".bbl", ".pdf", ".txt", ".md")


def read_libraries(paths: Iterable[Path]) -> list[LibraryFile]:
    """Read each file once. As in BibTeX, an `@string` also holds in the files after its own.

    Bad contents become faults in the result. Only a path that is no file raises UsageError.
    """
    strings: dict[str, str] = {}
    files = []
    for path in {path.resolve(): path for path in paths}.values():
        if path.is_dir():
            raise UsageError(f"{path} is a folder. Name the files in it.")
        if not path.exists():
            raise UsageError(f"{path} does not exist. {CHECK_THE_PATH}")
        with path.open("rb") as file:
            data = file.read(limits.LIBRARY_BYTES + 1)
        files.append(read_library(path.as_posix(), data, strings))
    return files


def read_library(name: str, data: bytes, strings: dict[str, str] | None = None) -> LibraryFile:
    faults: list[str] = []
    found = _entries(data, Path(name).suffix.lower(), {} if strings is None else strings, faults)
    entries = tuple(islice(found, limits.ENTRIES + 1))
    if len(entries) > limits.ENTRIES:
        entries, faults = (), [f"it has more than {limits.ENTRIES:,} entries; split it"]
    if not entries and not faults:
        faults.append("it holds no entry")
    return LibraryFile(name, entries, tuple(faults))


def is_library(path: Path) -> bool:
    """Whether a catalogue is a library, and not an arXiv metadata snapshot."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    if sample.startswith(_PACKED):
        return False
    text = decode_text(sample)
    if _JSON.match(text):
        return bool(_CSL_KEY.search(text)) and not _SNAPSHOT_KEY.search(text)
    return path.suffix.lower() in _SUFFIXES or any(
        p.search(text) for p in (_BIBTEX, _BBL, AMSREFS_ENTRY, RIS_TYPE)
    )


def _entries(
    data: bytes, suffix: str, strings: dict[str, str], faults: list[str]
) -> Iterator[LibraryEntry]:
    if len(data) > limits.LIBRARY_BYTES:
        faults.append(f"it is larger than {limits.megabytes(limits.LIBRARY_BYTES)}; split it")
    elif data.startswith(_PDF) or suffix == ".pdf":
        yield from read_paper(read_reference_list(data, is_pdf=True), faults)
    elif data.startswith(_PACKED):
        faults.append(f"it is an archive or an office document. {_ADVICE}")
    elif _JSON.match(text := re.sub(COLOUR_CODE, "", decode_text(data))):
        yield from read_csl(text)
    elif RIS_TYPE.search(text):
        yield from read_ris(text)
    elif (_BBL.search(text) or AMSREFS_ENTRY.search(text)) and suffix != ".bib":
        yield from merge(read_bbl(text), read_amsrefs(text), key=lambda entry: entry.line)
    elif suffix == ".bib" or _is_bibtex(text):
        from citegraph.reading.libraries.bibtex import read_bibtex

        yield from read_bibtex(text, strings, faults)
    elif other := next((name for name, sign in _OTHER_FORMATS.items() if sign.match(text)), ""):
        faults.append(f"it is {other}. {_ADVICE}")
    elif suffix in (".ris", ".json", ".bbl"):
        faults.append(f"it holds no entry in the format that its name ends in. {_ADVICE}")
    else:
        yield from read_list(text, faults)


def _is_bibtex(text: str) -> bool:
    """A paper may show one entry, to say how it should be cited."""
    starts = [found.start() for found in islice(_BIBTEX.finditer(text), 3)]
    return len(starts) > 2 or (bool(starts) and starts[0] < 1_000)
