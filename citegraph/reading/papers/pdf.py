"""The text of a PDF. It is read in a process of its own, so that a crash or hang costs only it."""

import subprocess
import sys

MOST_PAGES = 1_000
MOST_SECONDS = 30
MOST_MEMORY = 2 << 30
TOO_SLOW = f"reading it took more than {MOST_SECONDS} seconds"
CRASHED = "the PDF reader crashed on it"
CHANCE_FAULTS = (TOO_SLOW, CRASHED)
PASSING_FAULTS = CHANCE_FAULTS
"""These depend on the machine as well as on the file, so the next build tries again."""
_REFUSED = 3  # the exit status that comes with a reason
_FEWEST_LETTERS_A_PAGE = 20


class PdfError(Exception):
    """A PDF gives no text. The message says why."""


def pdf_text(data: bytes) -> str:
    """The text of every page, with a form feed between pages."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__], input=data, capture_output=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise PdfError(TOO_SLOW) from None
    text = done.stdout.decode("utf-8", "replace")
    if done.returncode:
        # On Windows, a program that aborts has the same status as a refusal.
        raise PdfError(text if done.returncode == _REFUSED and text else CRASHED)
    return text


def _read_pages(data: bytes) -> str:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > MOST_PAGES:
            raise PdfError(f"it has more than {MOST_PAGES:,} pages")
        pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise PdfError("it is encrypted" if locked else "it is damaged, or no PDF") from error
    text = "\n\f".join(pages)
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS_A_PAGE * len(pages):
        raise PdfError("it holds images of pages and no text; run text recognition (OCR) on it")
    # PDFium puts one of these marks in place of a hyphen and the line end after it.
    return text.replace("\r\n", "\n").replace("\ufffe", "-\n").replace("\x02", "-\n")


def _main() -> int:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, most))
    try:
        text, status = _read_pages(sys.stdin.buffer.read()), 0
    except PdfError as error:
        text, status = str(error), _REFUSED
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    return status


if __name__ == "__main__":
    sys.exit(_main())
