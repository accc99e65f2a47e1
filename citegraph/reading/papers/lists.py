"""Finding the reference lists in a paper's text, and judging whether they are whole."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from citegraph.model.bibliographies import ListEntry, ReferenceList, TextDigest, word_checksums
from citegraph.model.scans import Description
from citegraph.reading.papers.cuts import part_joined
from citegraph.reading.papers.entries import (
    CutList,
    cut_entries,
    first_surname_of,
    is_broken_off,
    is_closed,
    starts_numbered_list,
)
from citegraph.reading.papers.lines import (
    join_lines,
    mend_letters,
    split_lines,
    without_running_heads,
)
from citegraph.text.citations import ParsedReference, parse_reference, starts_with_venue
from citegraph.text.cleaning import clean
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI
from citegraph.text.names import is_organisation

NO_LIST = "no reference list was found in it"
MOST_ENTRIES = 5_000

_HEADING = re.compile(
    r"(?i)[#*= ]{0,8}(?:(?:[0-9]{1,2}|[ivx]{1,5}|[a-z])[.:]? +)?\**"
    r"(?:(?:bibliographic(?:al)?|language resource|additional|supplement\w{2,3}|appendix|methods"
    r"|list of|cited|notes and|si) )?"
    r"(?:r ?e ?f ?e ?r ?e ?n ?c ?e(?: ?s| list)|b ?ibliogra(?:ph|f)(?:y|ie|[ií]a)|works cited"
    r"|literature cited|r[ée]f[ée]rences|refer[eê]ncias|literatur(?:verzeichnis)?|参考文献)"
    r"(?: (?:cited|and notes|& notes|(?:for|in|of) (?:the )?(?:appendi|supplement)[\w ]+))?"
    r"[:.*= ]{0,8}(?P<entry>\[1\].*)?"
)
_FIRST_ENTRY = re.compile(r"(?:\[1\]|1\.)(?: |$)")
_CITED_NUMBERS = re.compile(r"\[([1-9][0-9]{0,2}(?:[,–-] ?[0-9]{1,3}){0,20})\]")
_CITED_KEYS = re.compile(r"(?<=[\[ ])[A-Z][A-Za-z]{1,3}\+?[0-9]{2}[a-z]?(?=\]|, [A-Z]\S+[\],])")
_ET_AL = re.compile(r"\set\sal\.,?\s[(\[]?((?:19|20)[0-9]{2})")
_NAME_AND_YEAR = re.compile(r"(?:, | \(| (?=[0-9]{4}[);]))((?:19|20)[0-9]{2})[a-z]?[);,]")
_CITED_NAME = re.compile(r"([^\W\d_]{2,})(?:\s(?:and|&)\s[^\W\d_]+)?$")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_ARXIV_NUMBER = re.compile(r"[:/ ]([0-9]{4}\.[0-9]{4,5})")
_DOI = re.compile(r"10\.[0-9]{4,9}/\S+")
_LINK = re.compile(r"://\s?(\S+)")
_NEXT_SECTION = re.compile(
    r"(?i)\W*(?:\w{1,2}\.? )?(?:appendi|supplement|supporting info|acknowledg|biograph|funding"
    r"|about the author|author contrib|competing int|conflicts? of int|publisher.s note|received )"
)
_TRUNCATED = re.compile(r"(?i)[\[(<.…-].{0,30}\btruncated\b.{0,60}|truncated\W*|\[?(?:\.\.\.|…)\]?")
_FOLDED = re.compile(r"(?i)\W*(?:show|view|see|load) (?:more|all)\b.{0,30}")  # on a saved web page
_LAST_LINES = 5  # a list that ends this near the end of the text may have been cut with it
_PAGE = 60  # lines
_CUT_SHORT = "it is cut short in its reference list"
_MOST_HEADINGS = 50
_FEWEST_WITHOUT_HEADING = 5
_OPENING = 2_000  # characters


def find_reference_list(text: str, *, is_whole: bool = False) -> ReferenceList:
    """The entries of all the reference lists in a paper's text, which may be known to be whole."""
    lines = split_lines(text)
    opening = word_checksums(text[:_OPENING])
    entries: list[ListEntry] = []
    faults: list[str] = []
    passed_over: list[str] = []
    for start, section, cut, is_last in _lists(lines):
        parted = part_joined(cut._replace(entries=cut.entries[:MOST_ENTRIES]))
        read = _read_entries((clean(join_lines(own, text)), doubt) for own, doubt in parted)
        # A table of contents has the heading too, but no dated entries follow it there.
        if sum(bool(e.cited.title and (e.cited.year or e.cited.url)) for e in read) * 2 < len(read):
            continue
        if not entries:
            body = "\n".join(lines[:start])
            # Where columns share lines, the right one has entries above the heading.
            passed_over += _dated_run(lines[max(start - _PAGE, 0) : start][::-1])[::-1]
        entries += read
        faults.append(_fault_of_list(cut, section, body, is_last))
        held = {line for entry in cut.entries for line in entry}
        passed_over += (line for line in section[: cut.end + _LAST_LINES] if line not in held)
        passed_over += _dated_run(section[cut.end :])
        has_sure_end = is_whole or not is_last or _has_sure_end(cut, section, body)
    if not entries:
        return ReferenceList(fault=NO_LIST, opening=opening)
    if len(entries) >= MOST_ENTRIES:
        faults.insert(0, f"only the first {MOST_ENTRIES:,} entries of its reference list were read")
    cited, unlisted = _cited_and_unlisted(body, entries)
    if len(unlisted) >= 3 and len(unlisted) * 8 > len({name for name, _ in cited}):
        faults.append("its reference list lacks many of the authors whom the text cites")
    if any(map(_TRUNCATED.fullmatch, lines[-3:])):
        faults.append("it says that it was cut short")
    return ReferenceList(
        tuple(entries[:MOST_ENTRIES]),
        next(filter(None, faults), ""),
        opening=opening,
        passed_over=word_checksums(" ".join([*passed_over, join_lines(passed_over)])),
        has_sure_end=has_sure_end,
        whole_text=TextDigest.of(
            text, [*_linked(text), *(n + y for n, y in cited if n in unlisted)]
        ),
    )


def is_heading(line: str) -> bool:
    """Whether a line is the heading of a reference list, and no more."""
    found = _HEADING.fullmatch(line) if len(line) < 50 else None
    return found is not None and not found["entry"]


class _FoundList(NamedTuple):
    """`section` runs from the line `start` to the next heading, or if `is_last` to the end."""

    start: int
    section: list[str]
    cut: CutList
    is_last: bool


def _lists(lines: list[str]) -> Iterator[_FoundList]:
    starts = []
    for at, line in enumerate(lines):
        if (len(line) < 50 or "[1]" in line) and (heading := _HEADING.fullmatch(line)):
            if line.islower():  # the last word of a sentence
                continue
            starts.append(at)
            lines[at] = heading["entry"] or line
    fewest = 1
    if not starts:
        starts = [at for at, line in enumerate(lines) if _FIRST_ENTRY.match(line)]
        fewest = _FEWEST_WITHOUT_HEADING
    starts = _without_repeated_headings(lines, starts[-_MOST_HEADINGS:])
    for start, stop in pairwise([*starts, len(lines)]):
        section = [
            line for line in lines[start:stop] if len(line) > 49 or not _HEADING.fullmatch(line)
        ]
        section = without_running_heads(section, lines[: starts[0]][-5_000:])
        section = [line for line in map(mend_letters, section) if line]
        # A numbered list may follow under any heading, such as "Primary studies".
        for later in range(_MOST_HEADINGS):
            cut = cut_entries(section)
            if len(cut.entries) >= (_FEWEST_WITHOUT_HEADING if later else fewest):
                yield _FoundList(start, section, cut, stop == len(lines))
            rest = range(max(cut.end, 1), len(section))
            if not (first := next((at for at in rest if starts_numbered_list(section, at)), 0)):
                break
            section = section[first:]


def _without_repeated_headings(lines: Sequence[str], starts: list[int]) -> list[int]:
    """A thesis repeats "Bibliography" on each page of it, also in the middle of an entry."""
    kept = starts[:1]
    for before, at in pairwise(starts):
        between = lines[before:at]
        is_one_list = len(between) < 150 and sum("20" in x or "19" in x for x in between) * 5 > len(
            between
        )
        if (
            not is_one_list
            or lines[at] != lines[before]
            or _FIRST_ENTRY.match("".join(lines[at + 1 : at + 2]))
        ):
            kept.append(at)
    return kept


def _fault_of_list(cut: CutList, section: list[str], body: str, is_last: bool) -> str:
    after = section[cut.end :]
    if is_last and (is_broken_off(after) or (len(after) <= 1 and not _is_finished(cut.entries))):
        return _CUT_SHORT
    if any(map(_FOLDED.fullmatch, section[max(cut.end - 2, 0) : cut.end + 2])):
        return _CUT_SHORT
    ends_the_text = is_last and len(after) <= _LAST_LINES
    if cut.numbers:
        last = max(cut.numbers)
        if len(cut.numbers) <= last - min(cut.numbers):
            return "some numbers of its reference list are missing"
        beyond = len(_cited_beyond(cut.numbers, body))
        if beyond >= (1 if ends_the_text else 3) and min(cut.numbers) == 1:
            return f"its reference list stops at {last}, but the text cites higher numbers"
    if ends_the_text and (
        _stops_early_in_the_alphabet(cut.entries, body) or _lacks_cited_keys(section, body)
    ):
        return _CUT_SHORT
    return ""


def _dated_run(lines: Sequence[str]) -> Sequence[str]:
    """The first lines, for as long as years come as often as they do in a reference list."""
    end = years = 0
    for at, line in enumerate(lines):
        if at - end > _LAST_LINES:
            break
        if _YEAR.search(line) and not _ET_AL.search(line):
            end, years = at + 1, years + 1
    return lines[: end + 2] if years > 1 else ()


def _has_sure_end(cut: CutList, section: list[str], body: str) -> bool:
    """A text may stop between two entries, unless more follows or its citations show the end."""
    after = section[cut.end :]
    if cut.numbers and len(_cited_beyond(cut.numbers, body)) > 1:  # its last page may be lost
        return False
    if len(after) - len(_dated_run(after)) > _LAST_LINES or any(map(_NEXT_SECTION.match, after)):
        return True
    if cut.numbers and len(cited := _cited_numbers(body)) * 2 > len(cut.numbers):
        return max(cut.numbers) + 1 not in cited
    if len(set(_CITED_KEYS.findall(body))) * 2 > len(cut.entries):
        return not _lacks_cited_keys(section, body)
    is_sorted = bool(_last_initial(cut.entries))
    return is_sorted and len(_cited_authors(body, alone=True)) * 3 > len(cut.entries)


def _cited_numbers(body: str) -> set[int]:
    return {int(n) for found in _CITED_NUMBERS.findall(body) for n in re.findall(r"\d+", found)}


def _cited_beyond(numbers: Collection[int], body: str) -> set[int]:
    """The next few numbers after a list's last that the text cites."""
    return _cited_numbers(body).intersection(range(max(numbers) + 1, max(numbers) + 6))


def _lacks_cited_keys(section: list[str], body: str) -> bool:
    """Whether a list with keys such as "[VSP+17]" lacks one that the text cites."""
    listed = set(_CITED_KEYS.findall("\n".join(section)))
    cited = set(_CITED_KEYS.findall(body))
    return len(cited & listed) >= 3 and not cited <= listed


def _is_finished(entries: list[list[str]]) -> bool:
    """Whether the last entry ends as the others do."""
    *others, last = entries
    usually_closed = sum(is_closed(entry[-1]) for entry in others) * 4 >= len(others) * 3
    if usually_closed and not is_closed(last[-1]):
        return False
    cited = read_entry(join_lines(last)).cited
    return bool(cited.title and (cited.year or cited.url or cited.arxiv_id))


def _stops_early_in_the_alphabet(entries: list[list[str]], body: str) -> bool:
    """Whether a sorted list stops before an author whom the text cites, or in its first half."""
    if not (last := _last_initial(entries)):
        return False
    texts = [join_lines(entry) for entry in entries]
    listed = [("".join(fold_words(text[:60])), text) for text in texts]
    return (len(entries) >= 10 and last < "m") or any(
        name[0] >= last and not any(name in names and year in text for names, text in listed)
        for name, year in _cited_authors(body, alone=True)
    )


def _last_initial(entries: list[list[str]]) -> str:
    """The letter that a sorted list has reached at its end; empty if it is not sorted."""
    initials = [name[0] for name in map(first_surname_of, entries[-12:]) if name]
    if len(initials) < 3 or sum(a > b for a, b in pairwise(initials)) * 5 > len(initials):
        return ""
    return max(initials[-3:])


def _cited_authors(body: str, *, alone: bool = False) -> set[tuple[str, str]]:
    """The folded surname and the year of citations such as "Lee et al. (2020)".

    `alone` adds "Lee (2020)" and "Lee and Li, 2020", which other words can look like.
    """
    cited = set()
    for found in _NAME_AND_YEAR.finditer(body) if alone else ():
        named = _CITED_NAME.search(body[max(0, found.start() - 50) : found.start()])
        if named and named[1].istitle():
            cited.add(("".join(fold_words(named[1])), found[1]))
    for found in _ET_AL.finditer(body):
        before = body[max(0, found.start() - 30) : found.start()].replace("-\n", "")
        word = re.split(r"[\s(\[;]", before)[-1]
        if word[:1].isupper() and word.isalpha() and (name := "".join(fold_words(word))):
            cited.add((name, found[1]))
    return cited


def _cited_and_unlisted(
    body: str, entries: list[ListEntry]
) -> tuple[set[tuple[str, str]], set[str]]:
    """The authors and years that the text cites, and those of the authors that no entry has."""
    cited = _cited_authors(body)
    listed = "".join(fold_words(" ".join(entry.text[:80] for entry in entries)))
    return cited, {name for name, _ in cited if name not in listed}


def _linked(text: str) -> Iterator[str]:
    """The ids in a text, and the words of its links, such as the name of a repository."""
    yield from _ARXIV_NUMBER.findall(text)
    yield from _DOI.findall(text)
    for link in _LINK.findall(text):
        host, *path = link.split("/")
        yield from (*host.split("."), *path)


# --------------------------------------------------------------------------------------------------
# What the entries of a printed list say of their works.

_LONGEST_TITLE = 300
_MOST_AUTHORS = 30
_LONGEST_BODY = 4  # words in the name of an organisation
_PAGES = re.compile(r"[0-9]\)[,:] ?[0-9]+[-–][0-9]|\bpp\. ?[0-9]+[-–][0-9]")
_SEVERAL_PARTS = re.compile(r"""[.,]["”’]? (?![^()]*\)$)|[，。]|\]\.""")


def _read_entries(texts: Iterable[tuple[str, bool]]) -> list[ListEntry]:
    """The entries of a paper's list, each from its text and whether that may be two citations."""
    entries: list[ListEntry] = []
    for text, may_be_two in texts:
        above = entries[-1].cited.authors if entries else ()
        entries.append(read_entry(text, above=above, may_be_two=may_be_two))
    return entries


def read_entry(
    text: str, *, above: tuple[str, ...] = (), may_be_bare: bool = False, may_be_two: bool = False
) -> ListEntry:
    """What an entry says. Something that is no plausible title is left out.

    `above` are the authors of the entry before. In a list that a person typed, an entry
    `may_be_bare`: a title and nothing else.
    """
    parsed = _parse_typed(text) if may_be_bare else parse_reference(text, is_entry=True)
    # A typed line that was taken whole for a title is none if it holds a volume and pages.
    is_uncut = may_be_bare and not parsed.authors and _PAGES.search(parsed.title)
    authors = (*above, *parsed.authors) if parsed.repeats_authors else parsed.authors
    title = f"{parsed.title} ({parsed.label})" if parsed.label.strip("0123456789") else parsed.title
    is_signed = bool(authors) or parsed.repeats_authors
    if is_signed or parsed.year or parsed.url or parsed.ids:
        is_venue = len(title) < 40 and starts_with_venue(title)
        is_plausible = is_signed or not (is_venue or title.count(", ") > 3)
    else:
        is_plausible = may_be_bare
    ids = {
        kind: key.removeprefix(kind)
        for key in parsed.ids[::-1]
        for kind in (ARXIV, DOI)
        if key.startswith(kind)
    }
    cited = Description(
        title=title if is_plausible and len(title) <= _LONGEST_TITLE else "",
        authors=authors[:_MOST_AUTHORS],
        year=parsed.year,
        venue=parsed.venue,
        arxiv_id=ids.get(ARXIV, ""),
        doi=ids.get(DOI, ""),
        url=parsed.url,
        doubtful_text=text if parsed.is_doubtful or may_be_two or is_uncut else "",
    )
    return ListEntry(text, cited)


def _parse_typed(text: str) -> ParsedReference:
    """A line is read as a scan's title is, unless it has the marks and parts of a citation."""
    if not _SEVERAL_PARTS.search(text):
        return parse_reference(text)
    entry = parse_reference(text, is_entry=True)
    is_signed = entry.authors or entry.repeats_authors
    if entry.title and is_signed and entry.year and not entry.is_doubtful:
        return entry
    bare = parse_reference(text)
    if bare.authors or bare.venue or not bare.title or entry.title in ("", bare.title):
        return bare
    # Many a title has two sentences, so the first is taken for names only if it reads like them.
    first = entry.authors[0] if entry.authors else ""
    is_listed = ", " in first or len(entry.authors) > 1
    is_named = entry.repeats_authors or (is_listed and "." in text.partition(entry.title)[0])
    is_body = f"{first}. " in text and len(first.split()) < _LONGEST_BODY and is_organisation(first)
    return entry if entry.year or is_named or is_body or bare.is_doubtful else bare
