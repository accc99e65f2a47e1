"""Where citations end among wrapped lines that no number or empty line parts.

Patterns find most ends. The tagger and the lines' lengths find those before an oddly written
byline, or after a citation with no full stop. What they cannot settle is marked as in doubt.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from citegraph.reading.papers.entries import DATED, CutList, cut_entries, goes_on, is_closed
from citegraph.reading.papers.lines import join_lines
from citegraph.text.citations import ParsedReference, parse_reference, starts_with_venue

_BREAKS_OFF = re.compile(r"(?:[,:;&(–-]|\b(?:and|of|the|for|[Ii]n|by|[Ee]ds?\.|[Ee]dited))$")
_MAY_OPEN = re.compile(r"(?!In:? |Edited |Trans\w+ by )(?:[^\W\d_a-z]|[—_]|(?:v[ao]n|d[aeiu]) \w)")
_SIGN_OF_NAMES = re.compile(r", [^\W\d]|\b[A-Z]\.|^[—_]")
_LINES_READ = 5
_IN_DOUBT = 2  # more signs make a cut, and fewer make none
_SHORT = 0.88  # of a full line; letters differ in width, so full lines differ in length


class Cut(NamedTuple):
    """The lines from `start` to `stop` are one citation, or if `is_doubtful` perhaps two."""

    start: int
    stop: int
    is_doubtful: bool


def full_width(lines: Sequence[str]) -> int:
    """The length of a line that was broken because it was full."""
    return sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0


def part_joined(cut: CutList) -> list[tuple[list[str], bool]]:
    """Each entry of a paper's list, and whether it may be two."""
    if cut.has_marks:
        return [(entry, False) for entry in cut.entries]
    width = full_width([line for entry in cut.entries for line in entry])
    return [
        (entry[start:stop], is_doubtful)
        for entry in cut.entries
        for start, stop, is_doubtful in _cut_further(entry, width)
    ]


def cut_whole_list(lines: Sequence[str], width: int) -> Iterator[Cut]:
    """Every line belongs to some citation, also one that the patterns pass over."""
    starts, at, cut = set(), 0, cut_entries(lines)
    for entry in cut.entries:
        # An entry comes back without its key.
        found = (n for n in range(at, len(lines)) if lines[n].endswith(entry[0]))
        at = next(found, at)
        is_set_off = cut.has_marks or _is_short(lines[at - 1], lines[at], width)
        if is_set_off or (_read(entry).is_signed and not _is_venue(entry[0])):
            starts.add(at)
        at += len(entry)
    if not cut.has_marks:
        return _cut_further(lines, width, starts)
    return (Cut(start, stop, False) for start, stop in pairwise(sorted({0, *starts, len(lines)})))


def _cut_further(lines: Sequence[str], width: int, starts: Collection[int] = ()) -> Iterator[Cut]:
    """Lines that hold citations and nothing else, cut at `starts` and wherever else one starts."""
    start, is_doubtful = 0, False
    for at in range(1, len(lines)):
        ahead = range(at + 1, min(at + _LINES_READ, len(lines)))
        stop = next((line for line in ahead if line in starts), ahead.stop)
        signs = 0 if at in starts else _signs_of_a_cut(lines[start:at], lines[at:stop], width)
        if at in starts or signs > _IN_DOUBT:
            yield Cut(start, at, is_doubtful)
            start, is_doubtful = at, False
        elif signs == _IN_DOUBT:
            is_doubtful = True
    if lines:
        yield Cut(start, len(lines), is_doubtful)


def _signs_of_a_cut(above: Sequence[str], below: Sequence[str], width: int) -> int:
    """The weight of what speaks for a cut. The cheap tests come first, since most lines fail."""
    last = above[-1]
    if not _MAY_OPEN.match(below[0]) or _BREAKS_OFF.search(last[-8:]):
        return 0
    is_dated = any(map(DATED.search, above[-_LINES_READ:]))
    both_dated = is_dated and any(map(DATED.search, below))
    may_end = not last[-1].isalpha() or is_closed(last)
    # A justified line with wide gaps may come out of a PDF as one word a line.
    is_short = _is_short(last, below[0], width) and (may_end or (is_dated and " " in last))
    if not (is_short or (both_dated and may_end)) or _gives_details(below):
        return 0
    opening = _read(below)
    if not (opening.is_signed or (is_short and both_dated)):
        return 0
    if not _read(above[: 2 * _LINES_READ]).title:
        return 0
    is_sure = opening.is_signed and not opening.is_doubtful
    return is_short + both_dated + opening.is_signed + is_sure


def _is_short(line: str, following: str, width: int) -> bool:
    """Whether the next word would have fitted, so that the line was broken on purpose."""
    return len(line) + 1 + len(following.partition(" ")[0]) < _SHORT * width


def _is_venue(line: str) -> bool:
    """True of "Technical report, Leeds", but not of "Press, O." or "ACM Council. 2018."."""
    opening = line.partition(",")[0]
    return " " in opening and starts_with_venue(opening) and not DATED.search(line)


def _gives_details(lines: Sequence[str]) -> bool:
    """Names are capitalised as a journal's name is, but have a comma or an initial."""
    return _is_venue(lines[0]) if _SIGN_OF_NAMES.search(lines[0], 0, 30) else goes_on(lines, 0)


def _read(lines: Sequence[str]) -> ParsedReference:
    return parse_reference(join_lines(lines), is_entry=True)
