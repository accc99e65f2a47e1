"""Small pieces of English that many messages need."""

import difflib
from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    """`1 scan`, `1,200 scans`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def did_you_mean(written: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no known name is close."""
    folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(written.casefold(), folded, n=1, cutoff=0.55)
    return f" Did you mean `{folded[close[0]]}`?" if close else ""
