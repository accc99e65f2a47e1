"""Small pieces of English that many messages need."""


def count(number: int, noun: str) -> str:
    """`1 scan`, `1,200 scans`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
