"""How much input is accepted. Each limit lies far above real use; docs/input.md states them."""

MB = 1 << 20

FILE_BYTES = 256 * MB
LINE_BYTES = 64 * MB  # one record of a JSON Lines file that is larger than FILE_BYTES
PAGE_BYTES = 64 * MB  # a saved page, or other text around the JSON
LIBRARY_BYTES = 64 * MB  # a bibliography, a library or a table
TABLE_ROWS, TABLE_COLUMNS, TABLE_CELLS = 100_000, 1_000, 3_000_000
VALUES = 10_000_000  # commas and brackets parsed at once, as tiny values take the most memory
NESTING = 100
TITLE_CHARS = 2_000
ENTRIES = 100_000  # references, flags or claims in one scan
AUTHORS = 10_000
YEARS = range(1000, 2100)
BAD_RECORDS = 1_000  # in one file, before the rest of it is given up
PROBLEMS_LISTED = 100  # for one file; the rest are counted

ARCHIVE_BYTES = 4096 * MB
ARCHIVE_RATIO = 100
ARCHIVE_NESTING = 2


class LimitError(Exception):
    """The input is past a limit. The message says which."""


def unpacked_allowance(packed_bytes: int) -> int:
    """How many bytes an archive of this size may unpack to."""
    return min(ARCHIVE_BYTES, max(FILE_BYTES, ARCHIVE_RATIO * packed_bytes))


def megabytes(size: float) -> str:
    return f"{size / MB:,.0f} MB"
