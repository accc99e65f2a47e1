"""Cutting the lines that follow a "References" heading into entries.

Tables and footnotes may stand among the entries, and an appendix after them. Neither may end up
in an entry, because entries are shown in the outputs and a paper's body is not.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from citegraph.reading.papers.lines import join_lines
from citegraph.text.citations import has_volume, parse_reference, read_byline, starts_with_venue
from citegraph.text.names import first_surname

# Reviews number their primary studies "[S1]" or "[P1]", and some journals set no full stop.
_NUMBER = re.compile(
    r"(?:[-*] )?(?:\[(?:S|PS?)?(?P<bracketed>[0-9]{1,4})\]"
    r"|\(?(?P<dotted>[0-9]{1,4})(?:[.)](?![^\sA-Z])|:(?= [^\W\d]))"
    r"|(?P<bare>[0-9]{1,3})(?= [^\W\d]))\s*"
)
_KEY = re.compile(r"\[[^\W\d][^\[\]]{0,40}[0-9]{2}[a-z]?\]\s*|\[[A-Z+]{2,6}\] |[-*•] +")
DATED = re.compile(r"(?<![0-9])(?:1[6-9]|20)[0-9]{2}(?![0-9])|https?:|\bn\.d\.|in press")
_CLOSED = re.compile(r"(?:(?<!\b[A-Z])(?<!\bal)\.[\"”]?|[0-9]{4}[a-z]?\)|[0-9]–[0-9]+)$")
_ENDS_IN_LINK = re.compile(r"(?:https?:|www\.|10\.[0-9]{4}|arXiv:)\S*[\w/]$|^\S+/\S*[\w/]$")
_ENDS_IN_DATE = re.compile(r"(?:[0-9]{4}[a-z]?\)?|/\S*)\.?$")
_PAGES_CITED = re.compile(r"(?<=\.) (?:[0-9]{1,2}, ){0,20}[0-9]{1,2}$")
_DETAILS = re.compile(
    r"(?:In|URL|ISBN|ISSN|DOI|Accessed|Available|Retrieved|Online|Vol|Version|Software)\b"
    r"|\w+ package\b"
    r"|[a-z/(]|\[(?:Online|Accessed)|[0-9]{4}|[0-9]+(?:[:(,–]|\. URL)|\S*[/_]\S"
)
_CAPITALISED = re.compile(r"(?:(?:[A-Z(][^ ]*|of|for|on|and|in|the|&)(?: |$))+")
_NOT_AN_ENTRY = re.compile(
    r"(?i:(?:table|figure|fig\.|algorithm|listing) [A-Z]?[0-9]+[:.]"
    r"|(?:[a-z]\.? )?(?:appendix|appendices|supplementa\w+ \w+|acknowledge?ments?)\b(?![^.]*\.$))"
    r"|(?:[A-Z]|[A-Z]\.[0-9]|[-+]?[0-9]{1,3}\.[0-9]{1,3}%?)$"
)
_MAY_BE_NAMES = re.compile(
    r"[^,]{2,40}, (?:[^\W\d_a-z]|v[ao]n |de )|.{4,40} (?:and|&) [^\W\d_a-z]|.{2,40} \(?[12][0-9]{3}"
)
_IN_EDITED_BOOK = re.compile(r"In:? .{0,400}?(?:\([Ee]ds?\.?\)|\beditors?\b|\b[Ee]ds?\.,)")
_USER_NAME_AND_YEAR = re.compile(r"[\w-]{2,30}\. (?:19|20)[0-9]{2}[a-z]?\. (?!URL|doi|http)[A-Z]")
_SAME_AUTHORS = re.compile(r"(?:[—⸺⸻]|[–_-]{2})[—–_-]{0,12}(?=[,.:] | \()")
_EDITORS = re.compile(r"\b[Ee]ditors?\b")
_PERSON = re.compile(r"\S+ \S+|.*\b[A-Z]\..*")
_NO_NAMES = re.compile(r"[0-9]{2}|[a-z]{2}\.$|\b[a-z]{3,} [a-z]{3,}\b")
_SENTENCE_GOES_ON = re.compile(r".?\),? [a-z]+ [a-z]+ ")
_FIRST_APPENDIX = re.compile(r"A\.? [A-Z][^\s.,]*(?: [^\s.,0-9]+){0,7}")
_AND = re.compile(r" and | & |\b[A-Z][.,]")
_CITES_IN_PROSE = re.compile(r"et al\.,? \(?[12][0-9]{3}")
_LINK = re.compile(r"https?:|www\.|arXiv|doi")
_LONGEST_GAP = 400  # lines of a table; after more, an entry must show that it is one
_SHORT_GAP = 8  # lines; so few between two entries are more likely an entry than a table
_LONGEST_BYLINE = 400  # lines; some reports have a thousand authors
_LONGEST_DETAILS = 900  # characters after the authors
_SHORTEST_RUN = 3


class CutList(NamedTuple):
    """`end` is the line after the last entry. `numbers` are the entries' own, if they have any."""

    entries: list[list[str]]
    end: int
    numbers: list[int]
    has_marks: bool = False


def cut_entries(lines: Sequence[str]) -> CutList:
    """The entries with which the lines open, each as its lines, without its number or key."""
    for first, line in enumerate(lines[:3]):
        number = _NUMBER.match(line)
        if number and not line.startswith("01") and number["bare"] in (None, "1"):
            return _cut_at_marks(lines, list(_numbered_starts(lines, first)))
        if _KEY.match(line):
            return _cut_at_marks(lines, list(_keyed_starts(lines, first)))
        if len(line) > 30:
            break
    return _cut_at_bylines(lines)


def starts_numbered_list(lines: Sequence[str], at: int) -> bool:
    """Whether the line holds the number 1 and then surely names."""
    found = _NUMBER.match(lines[at])
    return bool(
        found and _number_of(found) == 1 and _has_byline(lines, at, found.end(), sure=False)
    )


def is_broken_off(lines: Sequence[str]) -> bool:
    """Whether a text's last lines are the start of an entry."""
    if not 0 < len(lines) <= _SHORT_GAP or is_closed(lines[-1]):
        return False
    byline = read_byline(join_lines(lines).rstrip(", ") + ".")
    return bool(byline and " " in byline.names[0]) and not any(map(_NOT_AN_ENTRY.match, lines))


def opens_entry(lines: Sequence[str], at: int) -> bool:
    """Whether a line surely starts with authors, after one that may end an entry."""
    return is_closed(lines[at - 1]) and _byline_size(lines, at)[1]


def is_closed(line: str) -> bool:
    """Whether an entry may end with this line."""
    tail = line[-120:]
    return bool(
        _CLOSED.search(tail[-16:]) or _PAGES_CITED.search(tail) or _ENDS_IN_LINK.search(tail)
    )


class _Mark(NamedTuple):
    line: int
    width: int
    number: int = 0


def _number_of(mark: re.Match[str]) -> int:
    return int(mark["bracketed"] or mark["dotted"] or mark["bare"])


def _numbered_starts(lines: Sequence[str], first: int) -> Iterator[_Mark]:
    """Numbers that rise, so that a line that opens with a volume or a page starts no entry.

    Columns may be read out of order, so one in brackets counts if it has not yet been seen.
    """
    style, seen, last = None, set[int](), _Mark(first, 0)
    for at in range(first, len(lines)):
        found = _NUMBER.match(lines[at])
        if not found or found.lastgroup != (style := style or found.lastgroup):
            continue
        number, bracketed = _number_of(found), style == "bracketed"
        if number in seen:
            if at - last.line > _SHORT_GAP and starts_numbered_list(lines, at):
                return
            continue
        in_turn = not seen or 0 < number - last.number <= (3 if bracketed else 1)
        if at - last.line > _LONGEST_GAP:
            is_start = in_turn and _has_byline(lines, at, found.end(), sure=False)
        else:
            is_start = in_turn or (bracketed and _has_byline(lines, at, found.end()))
        if is_start:
            seen.add(number)
            yield (last := _Mark(at, found.end(), number))


def _keyed_starts(lines: Sequence[str], first: int) -> Iterator[_Mark]:
    last = first
    for at in range(first, len(lines)):
        found = _KEY.match(lines[at]) if lines[at][0] == lines[first][0] else None
        if found and (at - last <= _LONGEST_GAP or _has_byline(lines, at, found.end(), sure=False)):
            yield _Mark(last := at, found.end())


def _has_byline(lines: Sequence[str], at: int, skip: int, *, sure: bool = True) -> bool:
    """Names that a title could also read like count if they need not be `sure`, given a date."""
    text = join_lines(lines[at : at + 8])[skip:].lstrip()
    byline = read_byline(text)
    if not byline:
        return False
    return byline.sure or (not sure and " " in byline.names[0] and bool(DATED.search(text)))


def _cut_at_marks(lines: Sequence[str], marks: list[_Mark]) -> CutList:
    entries: list[list[str]] = []
    numbers, end = [], 0
    for mark, following in pairwise([*marks, _Mark(len(lines), 0)]):
        own = [lines[mark.line][mark.width :], *lines[mark.line + 1 : following.line]]
        bare_mark = not own[0]
        own = own[bare_mark:]
        # Between two marks a few lines are all the entry's own; more may hold a table.
        size = len(own)
        if size > 8 or following.line == len(lines) or any(map(_NOT_AN_ENTRY.match, own)):
            size = _entry_size(own, 0, _byline_size(own, 0)[0], at_bylines=False)
        after_gap = bool(entries) and mark.line - end > 2
        if not size or (
            after_gap
            and not _has_byline(own[:size], 0, 0, sure=False)
            and not _is_short_entry(own, size)
        ):
            continue
        entries.append(own[:size])
        numbers.append(mark.number)
        end = mark.line + bare_mark + size
    return CutList(entries, end, numbers if any(numbers) else [], has_marks=True)


def _is_short_entry(lines: Sequence[str], size: int) -> bool:
    return 0 < size <= 5 and bool(_ENDS_IN_DATE.search(lines[size - 1][-200:]))


def _cut_at_bylines(lines: Sequence[str]) -> CutList:
    """Entries with no marks: each starts with its authors, on the line after one that closed."""
    runs: list[list[list[str]]] = [[]]
    ends = [0]
    at = 0
    while at < len(lines):
        adjoins = at == ends[-1] and not _FIRST_APPENDIX.fullmatch(lines[at])
        names, sure = (
            _byline_size(lines, at) if adjoins or _MAY_BE_NAMES.match(lines[at]) else (0, False)
        )
        size = _entry_size(lines, at, names) if names or adjoins else 0
        own = lines[at : at + size]
        dated = any(map(DATED.search, own))
        if sure:
            is_entry = dated or adjoins or _is_short_entry(own, size)
        elif adjoins and size < 9:
            is_entry = bool(names and dated) or _is_short_entry(own, size)
        else:
            is_entry = dated and _is_full_entry(own)
        if not own or not is_entry:
            at += 1
            continue
        if adjoins and runs[-1] and not dated and size < 3 and has_volume(join_lines(own)):
            own = [*runs[-1].pop(), *own]  # "J. Assoc. Inf. Sci., 60(7):1–9" is no author's name
        elif not adjoins and runs[-1] and _is_odd_entry(lines[ends[-1] : at]):
            runs[-1].append(list(lines[ends[-1] : at]))
        elif not adjoins:
            runs.append([])
            ends.append(0)
        runs[-1].append(list(own))
        ends[-1] = at = at + size
    return _join_runs(runs, ends)


def _is_odd_entry(gap: Sequence[str]) -> bool:
    """Whether the lines between two entries are one too, though no authors were seen in them."""
    return (
        len(gap) <= _SHORT_GAP
        and (gap[0][0].isalpha() or bool(_SAME_AUTHORS.match(gap[0])))
        and is_closed(gap[-1])
        and any(map(DATED.search, gap))
        and not any(map(_NOT_AN_ENTRY.match, gap))
        and (read_byline(text := join_lines(gap)) is not None or _reads_as_citation(text))
    )


def _reads_as_citation(text: str) -> bool:
    parsed = parse_reference(text, is_entry=True)
    return parsed.is_signed and not _CITES_IN_PROSE.search(parsed.title)


def _join_runs(runs: list[list[list[str]]], ends: list[int]) -> CutList:
    """After a gap, entries count if several adjoin, or if the alphabet goes on with them."""
    entries: list[list[str]] = []
    end = 0
    for run, run_end in zip(runs, ends, strict=True):
        gap = run_end - sum(map(len, run)) - end
        is_next = gap <= _LONGEST_GAP and bool(entries and run and _follows(entries[-1], run[0]))
        is_next = is_next and _has_authors(run[0])
        is_near = gap <= 6 and (not entries or any(map(_has_authors, run)))
        if run and (is_near or is_next or _is_list(run)):
            entries += run
            end = run_end
    # The first sentence of an appendix may end in a year, as an entry with no author does.
    while entries and not (first_surname_of(entries[-1]) or any(map(_LINK.search, entries[-1]))):
        end -= len(entries.pop())
    return CutList(entries, end, [])


def _has_authors(entry: Sequence[str]) -> bool:
    """A sentence such as "Following Lee and Li (2020), we use…" opens with names too."""
    text = join_lines(entry[:_LONGEST_BYLINE])
    byline = read_byline(text)
    return bool(byline and not _SENTENCE_GOES_ON.match(text, max(byline.end - 3, 0)))


def _is_list(run: list[list[str]]) -> bool:
    first = run[:10]
    return len(run) >= _SHORTEST_RUN and sum(map(_is_full_entry, first)) * 2 > len(first)


def _is_full_entry(lines: Sequence[str]) -> bool:
    """Rows of a table and sentences may open with "Lee et al. (2020)" too, but lack the rest."""
    if not _has_authors(lines):
        return False
    parsed = parse_reference(join_lines(lines), is_entry=True)
    return bool(
        parsed.authors
        and not parsed.authors[0].split()[-1].islower()
        and parsed.title
        and not _CITES_IN_PROSE.search(parsed.title)
        and (parsed.venue or parsed.url or (parsed.year and len(parsed.authors) > 2))
    )


def _follows(before: list[str], entry: list[str]) -> bool:
    ours, theirs = first_surname_of(before), first_surname_of(entry)
    return bool(ours and theirs) and 0 <= ord(theirs[0]) - ord(ours[0]) <= 4


def first_surname_of(entry: Sequence[str]) -> str:
    """The folded surname by which an entry is sorted; empty if it has no author."""
    byline = read_byline(join_lines(entry[:_LONGEST_BYLINE]))
    return first_surname(byline.names) if byline else ""


def _byline_size(lines: Sequence[str], at: int) -> tuple[int, bool]:
    """How many characters of names and date start at a line, and whether they surely are names."""
    # Among hundreds of names some are garbled, so these are known by their commas alone.
    only_names = list(takewhile(_is_only_names, lines[at : at + _LONGEST_BYLINE]))
    if len(only_names) > _SHORT_GAP:
        return len(join_lines(only_names)), True
    stop = at + 1
    while stop < min(len(lines), at + _LONGEST_BYLINE) and (
        len(lines[stop - 1]) < 25 or lines[stop - 1].count(",") * 30 > len(lines[stop - 1])
    ):
        if DATED.search(lines[stop - 1]):
            break
        stop += 1
        if stop - at > 12 and "," not in "".join(lines[stop - 6 : stop]):
            break
    text = join_lines(lines[at : stop + 2])
    if dash := _SAME_AUTHORS.match(text):
        return dash.end(), True
    if named := _USER_NAME_AND_YEAR.match(text):
        return named.end() - 1, False
    byline = read_byline(text)
    if not byline or _IN_EDITED_BOOK.match(text):
        return 0, False
    rest = text[byline.end :]
    # "Press" is also a surname.
    is_venue = starts_with_venue(text) and not (
        _are_people(byline.names) and _AND.search(text, 0, byline.end)
    )
    are_editors = _EDITORS.search(text, 0, byline.end + len(", editors"))
    if byline.sure and not is_venue and not are_editors:
        return byline.end, True
    # "Curran Associates, Inc., 2020." reads like authors, but a link or the next entry follows.
    if is_venue or _DETAILS.match(text) or rest.startswith(("URL", "doi", "ISBN")):
        return 0, False
    following = read_byline(rest) if _starts_a_line(lines, at, rest) else None
    is_followed = following and (following.sure or following.dated)
    if not rest or (is_followed and not _IN_EDITED_BOOK.match(rest)):
        return 0, False
    is_short = len(byline.names[0].split()) < 5
    return byline.end, byline.dated and is_short and "." in text[: byline.end]


def _is_only_names(line: str) -> bool:
    return line.count(",") > 1 and not _NO_NAMES.search(line)


def _are_people(names: Sequence[str]) -> bool:
    return len(names) > 3 or (len(names) > 1 and all(map(_PERSON.fullmatch, names)))


def _starts_a_line(lines: Sequence[str], at: int, text: str) -> bool:
    return any(text.startswith(line[:12]) for line in lines[at + 1 : at + 4])


def _entry_size(lines: Sequence[str], start: int, byline: int, *, at_bylines: bool = True) -> int:
    """How many lines belong to the entry that starts here with `byline` characters of names."""
    length, dated, last_closed = 0, False, 0
    for at in range(start, len(lines)):
        line = lines[at]
        in_byline = length < byline
        if not in_byline and _NOT_AN_ENTRY.match(line) and (len(line) > 1 or last_closed == at):
            return at - start
        length += len(line) + (-1 if line.endswith("-") else 1)
        dated = dated or bool(DATED.search(line))
        if length > byline + _LONGEST_DETAILS:
            return max(last_closed - start, 0)
        if length <= byline + 4 or at + 1 == len(lines):
            continue
        if not is_closed(line):
            # Some lists set no full stop after an entry's last page or its year.
            may_end = at_bylines and dated and line[-1].isdigit()
            if may_end and _MAY_BE_NAMES.match(lines[at + 1]) and _byline_size(lines, at + 1)[1]:
                return at + 1 - start
            continue
        last_closed = at + 1
        names, sure = _byline_size(lines, at + 1) if at_bylines else (0, False)
        if sure or (dated and (names or not goes_on(lines, at + 1))):
            return at + 1 - start
    return len(lines) - start


def goes_on(lines: Sequence[str], at: int) -> bool:
    """Whether a line gives more details of the entry before it, such as a venue or a link."""
    line = lines[at]
    if _NOT_AN_ENTRY.match(line) or _FIRST_APPENDIX.fullmatch(line):
        return False
    if _DETAILS.match(line) or starts_with_venue(line):
        return True
    sentence, _, rest = join_lines(lines[at : at + 4]).partition(". ")
    if len(sentence) < 70 and rest.startswith(("doi:", "ISBN")):  # a publisher
        return True
    is_name = len(sentence) < 70 and _CAPITALISED.fullmatch(sentence)
    return bool(is_name) or has_volume(sentence[:120])
