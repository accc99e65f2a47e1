"""A file as blocks of text that can be parsed one by one, so that JSON Lines streams."""

import re
from collections.abc import Iterable, Iterator

from citegraph.reading import limits

# No single JSON value holds this, so a cut here never splits one.
_RECORD_END = re.compile(r"\}[ \t]*+\n\s*+(?=\{)")


def cut_into_blocks(pieces: Iterable[str], size: int) -> Iterator[str]:
    """Join the pieces of a file of `size` bytes, cutting only between top-level objects."""
    most = limits.FILE_BYTES if size <= limits.FILE_BYTES else limits.LINE_BYTES
    held: list[str] = []
    length = 0
    for piece in pieces:
        if held and (cut := _RECORD_END.search(piece)):
            yield "".join([*held, piece[: cut.end()]])
            held, length, piece = [], 0, piece[cut.end() :]
        held.append(piece)
        length += len(piece)
        if length > most:
            raise _too_large()
    block = "".join(held)
    held.clear()
    yield block


def join_page(pieces: Iterable[str], size: int) -> str:
    """The whole of a file that does not start with JSON."""
    held = []
    length = 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if max(size, length) > limits.PAGE_BYTES:
            limit = limits.megabytes(limits.PAGE_BYTES)
            raise limits.LimitError(
                f"it is not plain JSON, and is larger than the limit of {limit}"
            )
    return "".join(held)


def _too_large() -> limits.LimitError:
    return limits.LimitError(
        f"it is larger than the limit of {limits.megabytes(limits.FILE_BYTES)}; only JSON Lines "
        f"may be larger, with up to {limits.megabytes(limits.LINE_BYTES)} a line"
    )


class Lines:
    """Lines and columns in a block that starts at `first_line` of its file."""

    def __init__(self, block: str, first_line: int) -> None:
        self._block = block
        self._offset = 0
        self._line = first_line

    def place(self, offset: int) -> str:
        low, high = sorted((self._offset, offset))
        between = self._block.count("\n", low, high)
        self._line += between if offset >= self._offset else -between
        self._offset = offset
        column = offset - self._block.rfind("\n", 0, offset)
        return f"line {self._line}, column {column}"
