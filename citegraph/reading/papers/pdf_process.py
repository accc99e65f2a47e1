"""The program that reads PDFs for `pdf.PdfReader`. It imports nothing of ours, so it starts fast.

Each request is a line with a file's length and then the file. Each reply is a line of JSON.
"""

import ctypes
import faulthandler
import json
import math
import re
import sys
from typing import Any

MOST_PAGES = 1_000
MOST_MEMORY = 2 << 30
_FEWEST_LETTERS_A_PAGE = 20
_LINE = re.compile(r"[^\r\n]+")
_MOST_LINES = 150
_SAMPLES = 5  # letters of a line whose size is measured


def _read(data: bytes) -> dict[str, object]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        return {"fault": "it is encrypted" if locked else "it is damaged, or no PDF"}
    try:
        if len(document) > MOST_PAGES:
            return {"fault": f"it has more than {MOST_PAGES:,} pages"}
        return _read_pages(document)
    except pypdfium2.PdfiumError:
        return {"fault": "it is damaged, or no PDF"}
    finally:
        document.close()


def _read_pages(document: Any) -> dict[str, object]:
    pages: list[str] = []
    first_lines: list[tuple[str, float]] = []
    for page in document:
        letters = page.get_textpage()
        text = letters.get_text_range()
        first_lines = first_lines or _sized_lines(letters, text)
        pages.append(_with_line_ends(text))
        page.close()
    if sum(len(page.strip()) for page in pages) < _FEWEST_LETTERS_A_PAGE * len(pages):
        return {"fault": "it holds images of pages and no text; run text recognition (OCR) on it"}
    metadata = {key: _metadata(document, key) for key in ("Title", "Subject", "doi")}
    return {"pages": pages, "first_lines": first_lines, "metadata": metadata}


def _metadata(document: Any, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeError:
        return ""


def _with_line_ends(text: str) -> str:
    # PDFium puts one of these marks in place of a hyphen and the line end after it.
    return text.replace("\r\n", "\n").replace("\ufffe", "-\n").replace("\x02", "-\n")


def _sized_lines(letters: Any, text: str) -> list[tuple[str, float]]:
    """Each line with the median size of a few of its letters."""
    lines = []
    for found in list(_LINE.finditer(text))[:_MOST_LINES]:
        places = [at for at in range(*found.span()) if text[at].isalpha()]
        sizes = sorted(_size(letters, at) for at in places[:: len(places) // _SAMPLES + 1])
        size = sizes[len(sizes) // 2] if sizes else 0.0
        lines += [(line, size) for line in _with_line_ends(found[0]).split("\n")]
    return lines


def _size(letters: Any, at: int) -> float:
    """The height of a letter on the page. Stamps and watermarks, which are turned, have none."""
    from pypdfium2 import raw

    index = raw.FPDFText_GetCharIndexFromTextIndex(letters, at)
    matrix = raw.FS_MATRIX()
    if not raw.FPDFText_GetMatrix(letters, index, ctypes.byref(matrix)):
        return 0.0
    size = abs(float(raw.FPDFText_GetFontSize(letters, index) * matrix.d))
    return size if math.isfinite(size) and abs(matrix.b) < abs(matrix.a) / 10 else 0.0


def _serve(most_seconds: float) -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, most))
    while length := sys.stdin.buffer.readline():
        data = sys.stdin.buffer.read(int(length))
        # This watchdog ends the process even while the library's own code hangs.
        faulthandler.dump_traceback_later(most_seconds, exit=True)
        reply = json.dumps(_read(data), ensure_ascii=False)
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(reply.encode("utf-8", "replace") + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
