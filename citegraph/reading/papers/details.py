"""What a paper says of itself on its first page, and what its file's name adds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.model.bibliographies import word_checksums
from citegraph.model.scans import Description
from citegraph.reading.papers.front_matter import (
    DATE,
    Bylines,
    is_address,
    is_banner,
    is_linking_word,
    opens_abstract,
    opens_first_section,
)
from citegraph.reading.papers.lines import join_lines, mend_letters, split_lines
from citegraph.reading.papers.lists import is_heading
from citegraph.text.cleaning import clean
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI, arxiv_year, find_keys, parse_arxiv_id, parse_doi

# --------------------------------------------------------------------------------------------------
# A paper's own title among the lines of its first page. In doubt there is none.

_ENDS_SENTENCE = re.compile(r"(?<!\bvs)(?<!\b[A-Z])\.[)\"”]?$|[a-z]{3}\. [A-Z]\w* [a-z].*[a-z,]$")
_FOOTNOTE_MARK = re.compile(r"\s*(?:[*∗†‡§¶⋆★☆✩⁎][,0-9]*)+$")
_VOLUME_AFTER = re.compile(r"\W{0,3}(?:[0-9(]|[Vv]ol)")
_VOLUME_LINE = re.compile(r"(?i).{0,30}\b(?:vol(?:ume)?|issue|no|e?-?issn)\b[.: ]+[0-9]")
_NUMBERED_HEADING = re.compile(r"(?:[0-9]|[IVX]+\.|Chapter)[.0-9]* [A-Z0-9]")
_MARK_IN_BYLINE = re.compile(r"[a-z](?:,? ?[0-9∗*†],[∗*†]|[∗†‡],? (?:and )?[A-Z]|,[0-9] [A-Z])")
_OPENS_MID_SENTENCE = re.compile(r"[a-z]+[.,;]|[a-z]+(?: [^A-Z]*)?$")
_MOST_TITLE_LINES = 5
_MOST_CANDIDATES = 3
_LONGEST_NAME = 4  # words
_WRAPPED = 28  # characters, below which a line did not run out of room
_LENGTHS = range(4, 301)
_LARGER = 1.08
_SMALL_CAPITALS = 0.75  # their size beside that of full capitals


class Title(NamedTuple):
    """`end` is the number of the line after it."""

    text: str = ""
    end: int = 0


class TitleFinder:
    """`lines` are those of the first page, and `text` is the whole paper."""

    def __init__(self, lines: Sequence[str], text: str, bylines: Bylines) -> None:
        self._lines, self._text, self._bylines = lines, text, bylines

    def by_size(self, sizes: Sequence[float], stated: str) -> Title:
        """The largest type that is no banner. `stated` is the title in the file's metadata."""
        by_letters = sorted(
            s for s, line in zip(sizes, self._lines, strict=True) for _ in line[::8]
        )
        usual = by_letters[len(by_letters) // 2] if by_letters else 0
        runs = sorted(
            self._runs(sizes, usual * _LARGER), key=lambda run: -round(sizes[run.start], 1)
        )
        found = (self._joined(part) for run in runs for part in self._without_banners(run))
        titles = list(islice(filter(self._may_be_title, found), _MOST_CANDIDATES))
        if not titles:
            return self.by_position()
        if confirmed := self._as_stated(stated, titles):
            return confirmed
        first, *others = titles
        # The name of a journal or a series may be set larger. It has no authors, and is short or
        # has its volume below it.
        has_volume = bool(_VOLUME_LINE.match(self._line(first.end)))
        is_name = has_volume or len(first.text.split()) <= _LONGEST_NAME
        for other in others if is_name and not self._is_byline(first.end) else ():
            if (
                other.end > first.end
                and (has_volume or len(other.text) > len(first.text))
                and self._is_byline(other.end)
                and not _MARK_IN_BYLINE.search(other.text)
            ):
                return other
        return first

    def _may_be_title(self, title: Title) -> bool:
        if " " not in title.text:
            return title.text.isalpha() and self._is_byline(title.end)
        return self._is_byline(title.end) or not _NUMBERED_HEADING.match(title.text)

    def by_position(self) -> Title:
        """The lines before the authors or, if none are named, before the abstract."""
        for at, line in enumerate(self._lines):
            is_end = opens_abstract(line) or opens_first_section(line)
            is_after = is_end or (at and self._is_byline(at) and not self._runs_on(at))
            title = self._joined(self._block_before(at)) if is_after else Title()
            if self._may_be_title(title) and not _MARK_IN_BYLINE.search(title.text):
                return title
            if is_end:
                return Title()
        # A plain text may set its title apart with an empty line and name no author.
        first, gap, _ = self._text[:400].strip().replace("\r", "").partition("\n\n")
        is_alone = gap and "\n" not in first and first.count(" ") > 1
        return self._joined(self._block_before(1)) if is_alone and self._lines else Title()

    def _runs(self, sizes: Sequence[float], least: float) -> list[range]:
        """Large lines that follow each other in one size, or that go on with a title in another."""
        runs: list[range] = []
        for at, line in enumerate(self._lines):
            if sizes[at] <= least:
                continue
            before = self._lines[at - 1]
            smaller, larger = sorted((sizes[at - 1], sizes[at]))
            ratio = _SMALL_CAPITALS if line.isupper() and before.isupper() else 0.96
            goes_on = smaller >= larger * (0.6 if before[-1] == ":" else ratio)
            if runs and runs[-1].stop == at and goes_on and not self._opens_names(at):
                runs[-1] = range(runs[-1].start, at + 1)
            else:
                runs.append(range(at, at + 1))
        return [run for run in runs if len(run) <= _MOST_TITLE_LINES + 2]

    def _without_banners(self, run: range) -> Iterator[range]:
        for is_foreign, some in groupby(run, self._is_foreign):
            if not is_foreign:
                numbers = list(some)
                yield range(numbers[0], numbers[-1] + 1)

    def _opens_names(self, at: int) -> bool:
        return self._has_sure_names(at) and self._is_byline(at) and not self._runs_on(at)

    def _has_sure_names(self, at: int) -> bool:
        """In the title's own type, a line must do more than look like a name."""
        line = self._lines[at]
        return "," in line or not line[-1].isalpha() or is_address(self._line(at + 1))

    def _as_stated(self, stated: str, titles: Sequence[Title]) -> Title | None:
        """Metadata is often a template's, so it counts only if the page prints it in large type."""
        wanted = _letters(stated)
        for title in titles:
            printed = _letters(title.text)
            for end in range(title.end, title.end + 3):
                if printed == wanted and (title is titles[0] or " " in stated):
                    return Title(" ".join(stated.split()), end)
                printed += _letters(self._line(end))
        return None

    def _block_before(self, end: int) -> range:
        start = end
        while start and end - start < _MOST_TITLE_LINES:
            line = self._lines[start - 1]
            if self._is_foreign(start - 1) or "@" in line or _ENDS_SENTENCE.search(line):
                break
            if start < end and not self._runs_on(start):
                is_running_head = self._text.count(f"\n{line}\n") > 2
                if len(line) < _WRAPPED or is_running_head or self._has_names(start - 1):
                    break
            start -= 1
        is_prose = end - start == _MOST_TITLE_LINES or _OPENS_MID_SENTENCE.match(self._line(start))
        is_names = start < end and start > 0 and self._has_names(start)
        return range(end, end) if is_prose or is_names else range(start, end)

    def _runs_on(self, at: int) -> bool:
        """Whether the wording shows that a line goes on from the one before."""
        before, word = self._lines[at - 1], self._lines[at].split()[0]
        if before[-1] in ":-–—," or is_linking_word(before.split()[-1]):
            return not is_banner(before)
        if self._is_byline(at):
            return False
        return (
            before[-1] == "?"
            or word.islower()
            or (is_linking_word(word) and word.lower() not in ("a", "an", "the"))
        )

    def _is_foreign(self, at: int) -> bool:
        """Whether a line is a banner, a heading, or the name of the journal that a banner cites."""
        line = self._lines[at]
        if at and is_linking_word(self._lines[at - 1].split()[-1]) and not self._is_cited(at - 1):
            return opens_abstract(line) or "http" in line  # as in "… Methods:" / "A Review"
        if is_banner(line) and not (at and self._lines[at - 1][-1] == ":" and line.istitle()):
            return True
        is_heading = (
            opens_abstract(line) or opens_first_section(line) or line[:8].lower() == "keywords"
        )
        is_affiliation = is_address(line) and (line.count(",") > 1 or is_address(line[:10]))
        return is_heading or is_affiliation or self._names_journal(at)

    def _is_cited(self, at: int) -> bool:
        return is_banner(self._lines[at]) and len(self._lines[at]) > 3

    def _names_journal(self, at: int) -> bool:
        name = self._lines[at].lower()
        if "homepage" in self._line(at + 1).lower():
            return True
        return len(name) < 70 and any(
            _VOLUME_AFTER.match(other, len(name)) and is_banner(other)
            for other in self._lines
            if other[: len(name)].lower() == name
        )

    def _is_byline(self, at: int) -> bool:
        return at < len(self._lines) and self._bylines.is_byline(
            self._lines[at], self._line(at + 1)
        )

    def _has_names(self, at: int) -> bool:
        line = self._lines[at]
        return bool(self._bylines.names(line) and self._has_sure_names(at))

    def _line(self, at: int) -> str:
        return self._lines[at] if at < len(self._lines) else ""

    def _joined(self, run: range) -> Title:
        lines = [_FOOTNOTE_MARK.sub("", self._lines[at]) for at in run]
        text = join_lines(filter(None, lines), self._text).replace(" :", ":").strip(" :#*=")
        is_title = len(text) in _LENGTHS and not (len(run) == 1 and self._has_names(run.start))
        return Title(text, run.stop) if is_title else Title()


def _letters(text: str) -> str:
    return "".join(fold_words(text))


# --------------------------------------------------------------------------------------------------
# What a paper says of itself on its first page, and what its file's name adds.

_STAMP = re.compile(
    r"(?m)^\s*arXiv:(\S+v[0-9]+)\s+(?:\[[\w.-]+\]\s+)?"
    r"[0-9]{1,2} \w{3} [0-9]{4}\s*$"
)
_IMPRINT = re.compile(
    r"(?i)[©⃝]|\bis[sb]n\b|copyright"
    r"|\b(?:received|accepted|published)\b[: ]+(?:online|\w+ [0-9]|[0-9])"
    r"|digital object id|cite this|citation:|to link to this|acm reference|\$[0-9]+\.00"
)
_OF_ANOTHER_WORK = re.compile(
    r"(?i)\b(?:see|cf|data(?:set)?s?|code|software|artifacts?|supplement\w*"
    r"|available (?:at|from|on)"
    r"|original article|correction|erratum|comment(?:ary)? on|refers to|(?:reply|response) to"
    r"|(?:earlier|preliminary|extended|conference) version|companion|related (?:article|to))\b"
)
# Repositories of data and code, and the examples in publishers' templates.
_NOT_A_PAPERS_DOI = re.compile(
    r"zenodo|figshare|dryad|osf\.io|/dvn/|^10\.(?:17632|13039)/|xxxx|nnnn|0000000|\.doi$|/yy"
    r"|1122445\.1122456|/123_4$|/1234567"
)
_YEAR = re.compile(r"(?<![0-9./–-])(?:19[5-9]|20[0-9])[0-9](?![0-9–]|[./][0-9])")
_DATES_A_DRAFT = re.compile(r"(?i)received|revised|submitted|accepted|download|access|latex|licen")
_DATES_PUBLICATION = re.compile(r"©|^(?:First p|P)ublished\b")
_NAMED_BY_LIBRARY = re.compile(r".+? - (?P<year>(?:19|20)[0-9]{2}) - (?P<title>.+)")
_ARXIV_NAME = re.compile(r"(?i)(?:arxiv[-_ ]?)?([0-9]{4}\.[0-9]{4,5})(?:v[0-9]+)?")
_ADDRESS_A = re.compile(r"(?m)^a ?[A-Z]")
_FIRST_PAGE = 12_000  # characters, in a text that does not mark its pages
_MOST_LINES = 150
_MOST_AUTHORS = 100


def read_details(
    text: str, sized: Sequence[tuple[str, float]] = (), metadata: Mapping[str, str] | None = None
) -> tuple[Description, bool]:
    """A paper's title, authors, year and ids, and whether its first page has an abstract.

    For a PDF, `sized` holds the lines of the first page, each with the size of its type.
    """
    metadata = metadata or {}
    first_page = text[:_FIRST_PAGE].lstrip().partition("\f")[0]
    sized = sized or [(line, 0.0) for line in split_lines(first_page)]
    tidied = ((clean(mend_letters(line)), size) for line, size in sized[:_MOST_LINES])
    kept = list(takewhile(lambda pair: not is_heading(pair[0]), (p for p in tidied if p[0])))
    lines, sizes = [line for line, _ in kept], [size for _, size in kept]
    bylines = Bylines(text)
    finder = TitleFinder(lines, text, bylines)
    title = finder.by_size(sizes, metadata.get("Title", "")) if any(sizes) else finder.by_position()
    ends = (at for at, x in enumerate(lines) if opens_abstract(x) or opens_first_section(x))
    head = next((at for at in ends if at >= title.end), min(title.end + 6, len(lines)))
    stamp = _STAMP.search(first_page)
    arxiv_id = (stamp and parse_arxiv_id(stamp[1])) or ""
    authors, more_authors = _authors(lines[:head], title, bylines)
    details = Description(
        title=title.text,
        authors=authors,
        more_authors=more_authors,
        year=arxiv_year(ARXIV + arxiv_id) if arxiv_id else _year(lines, head),
        arxiv_id=arxiv_id,
        doi=_own_doi(lines, head, " ".join(metadata.values())),
    )
    return details, any(map(opens_abstract, lines))


def with_file_name(details: Description, name: str, opening: Sequence[int]) -> Description:
    """Fill gaps from a name such as "2401.05566v2.pdf" or "Lee - 2020 - A title.pdf".

    `opening` holds the checksums of the paper's first words, among which such a title must be.
    """
    stem = re.sub(r" ?\([0-9]+\)$", "", name.rpartition(".")[0])
    if not (details.arxiv_id or details.doi):
        arxiv_id = (found := _ARXIV_NAME.fullmatch(stem)) and parse_arxiv_id(found[1])
        doi = stem.startswith("10.") and parse_doi(re.sub(r"[_@]|%2F", "/", stem, count=1))
        details = replace(details, arxiv_id=arxiv_id or "", doi=doi or "")
    named = _NAMED_BY_LIBRARY.fullmatch(stem)
    title = named["title"] if named else stem.replace("_", " ")
    words = word_checksums(title)
    if len(words) > 3 and set(opening).issuperset(words):
        year = details.year or (int(named["year"]) if named else None)
        return replace(details, title=details.title or title, year=year)
    return details


def _authors(lines: Sequence[str], title: Title, bylines: Bylines) -> tuple[tuple[str, ...], bool]:
    """The names, and whether some were not read. Without the first there are none."""
    names: list[str] = []
    has_more = False
    for at in range(title.end, len(lines)) if title.text else ():
        line, following = lines[at], "".join(lines[at + 1 : at + 2])
        found = bylines.names(line, following)
        is_unread = not (found or is_address(line)) and bylines.is_byline(line, following)
        if not (found or names) and (at > title.end or is_unread):
            break
        names += found
        has_more |= is_unread
    # "Ann Abbota, Bo Chenb" above "aUniversity of…" has its raised letters joined to the names.
    page = "\n".join(lines[title.end :])
    if _ADDRESS_A.search(page) and all(n[-1] in "abcdefgh" and f"{n} a" not in page for n in names):
        names = [name[:-1] for name in names]
    return tuple(dict.fromkeys(names))[:_MOST_AUTHORS], has_more or len(names) > _MOST_AUTHORS


def _year(lines: Sequence[str], head: int) -> int | None:
    """The year of the imprint, or of a banner or date above the abstract, if they agree on one."""
    dated = [
        line
        for at, line in enumerate(lines)
        if _DATES_PUBLICATION.search(line)
        or (at < head and (is_banner(line) or DATE.fullmatch(line)))
    ]
    years = {
        int(y) for line in dated if not _DATES_A_DRAFT.search(line) for y in _YEAR.findall(line)
    }
    return max(years) if years and max(years) - min(years) <= 1 else None


def _own_doi(lines: Sequence[str], head: int, metadata: str) -> str:
    """A DOI above the abstract or in the imprint. One elsewhere is a cited work's."""
    own = set(_dois(metadata))
    if len(own) == 1:
        return own.pop()
    for at, line in enumerate(lines):
        if "10." not in line:
            continue
        before = " ".join(lines[max(at - 1, 0) : at + 1])
        near = " ".join(lines[max(at - 3, 0) : at + 3])
        is_imprint = _IMPRINT.search(line) or (_IMPRINT.search(near) and len(line) < 70)
        if (at < head or is_imprint) and not _OF_ANOTHER_WORK.search(before):
            own.update(_dois(join_lines(lines[at : at + 2]) if line[-1] in "/.-" else line))
    return own.pop() if len(own) == 1 else ""


def _dois(text: str) -> list[str]:
    dois = (key.removeprefix(DOI) for key in find_keys(text) if key.startswith(DOI))
    return [doi for doi in dois if not _NOT_A_PAPERS_DOI.search(doi)]
