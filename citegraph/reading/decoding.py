"""Bytes to text, in whichever usual encoding an editor or a shell saved them."""

import codecs

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CP1252 = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]
_FALLBACK = "citegraph.cp1252"


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or cp1252, with no byte-order mark and `\\n` as the line end.

    Never fails: a byte that is not UTF-8 is read as cp1252, so files that mix the two read right.
    """
    wide = wide_encoding(data)
    text = data.decode(wide, "replace") if wide else data.decode("utf-8", _FALLBACK)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff")


def wide_encoding(data: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that the first bytes call for, if any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:256]
    if b"\0" not in head:
        return None
    zeros = [head[start::4].count(0) / max(len(head[start::4]), 1) for start in range(4)]
    if zeros[3] == 1 and zeros[2] > 0.8 and zeros[0] < 0.5:
        return "utf-32-le"
    if zeros[0] == 1 and zeros[1] > 0.8 and zeros[3] < 0.5:
        return "utf-32-be"
    even, odd = (zeros[0] + zeros[2]) / 2, (zeros[1] + zeros[3]) / 2
    if max(even, odd) < 0.2 or min(even, odd) > 0.1:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _CP1252[error.object[error.start]], error.start + 1


codecs.register_error(_FALLBACK, _as_cp1252)
