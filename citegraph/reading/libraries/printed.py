"""Citations as they are printed: in a .bbl, in a plain list, or at the end of a paper."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median

from msgspec.structs import replace

from citegraph.model.bibliographies import ReferenceList
from citegraph.model.libraries import LibraryEntry
from citegraph.model.scans import Description
from citegraph.reading import limits
from citegraph.reading.libraries.fields import broken, cut_at
from citegraph.reading.libraries.tex import COMMENT_LINE, entry_of_fields, group_end, untied
from citegraph.reading.papers.cuts import cut_whole_list, full_width
from citegraph.reading.papers.entries import goes_on, is_closed, opens_entry
from citegraph.reading.papers.lines import join_lines, without_line_numbers
from citegraph.reading.papers.lists import NO_LIST, find_reference_list, is_heading, read_entry
from citegraph.text.cleaning import clean
from citegraph.text.markup import plain_text, without_unknown_commands
from citegraph.text.patterns import run_of

_NOT_READ = "no title, id or link could be found in it"
_LONGEST_CITATION = 50_000  # characters; some reports have a thousand authors

_ITEM_START = re.compile(r"\\bibitem(?![a-zA-Z])(?!\[#)|\\entry(?=\{)")
_LINE_JOINED = re.compile(r"(?<!\\)%[ \t]*\n[ \t]*")
_IN_LABEL = run_of(r"[^\]{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_LABEL = re.compile(rf"\s*(?:\[{_IN_LABEL}\])?\s*")
_LIST_END = re.compile(r"\\end\{\w*thebibliography\}|\\endentry")
_UNPRINTED = re.compile(
    r"\\(?:bibinfo|bibfield|BibitemShut|natexlab|BIBforeignlanguage|APACinsertmetastar|begin|end)"
    r"\s*\{[^{}]*\}|\\(?:penalty|hskip|kern)\s*-?[0-9.]+(?:em|pt)?"
    r"(?:\s+(?:plus|minus)\s+[0-9.]+em)*"
)
_HREF = re.compile(r"\\href\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_SAME_AUTHORS = r"\\bysame\b|\\vrule(?:\s+(?:height|depth|width)\s*-?[0-9.]+\w\w)+"
_SPELT_OUT = {
    r"\\(?:doi|showDOI|doibase)\b\s*": "doi:",
    r"\\showeprint(?:\[arxiv\])?": "arXiv:",
    r"\\(?:BBA|BCBL|BCBT|BDBL)\b": ", ",
    r"\\APACrefYear\w*\s*\{([0-9]{4})[^{}]*(?:\{[^{}]*\})*\}(?:\{[^{}]*\})*": r"(\1)",
    r"\\APACref[ab]title\s*\{(?:[^{}]|\{[^{}]*\})*\}": "",  # it has the title twice
    r"\\BPBI\b": ". ",
    r"\\href@noop\b": "",
    _SAME_AUTHORS: "——",
}
_MARKED_TITLE = re.compile(
    r"\\(?:showarticletitle|bibinfo\s*\{title\}|APACref[ab]title|enquote|BBOQ)\s*(?=\{)"
)
_SMALL_CAPITALS = re.compile(r"\s*(?:\\textsc\s*(?=\{)|(?=\{\\sc\s))")
_DASH = re.compile(rf"\s*(?:\\leavevmode)?(?:{_SAME_AUTHORS})")
_ITALICS_NEXT = re.compile(r",\s+(?:\\emph\s*(?=\{)|(?=\{\\(?:em|it)\s))")
_QUOTED_TITLE = re.compile(r"(?s),\s+``(.+?)(?:,|(?<=[.?!]))''(?![,:])")
_LOWER_CASE_WORDS = re.compile(r"\b(?!others)[a-z]{4}")
_LINKED_TITLE = re.compile(r"\\href\s*\{[^{}]*\}\s*(?=\{(?!\\|https?:|doi:|arXiv:)\S+\s)")
_MARKED_BOOK = re.compile(r"\\bibinfo\s*\{booktitle\}\s*(?=\{)")
_MARKED_YEAR = re.compile(r"\\(?:bibinfo\s*\{year\}|APACrefYear\w*)\s*\{([0-9]{4})")
_BIBER_FIELD = re.compile(r"\\field\{(\w+)\}(?=\{)")
_VERB_LINE = r"\s*+\\verb [^\\]*+"
_BIBER_LINK = re.compile(rf"\\verb\{{(\w+)\}}({_VERB_LINE}{run_of(_VERB_LINE)})\\endverb")
_BIBER_NAMES = re.compile(r"\\name\{(?:author|editor)\}\{[0-9]+\}\{[^{}]*\}(?=\{)")
_BIBER_NAME_PART = re.compile(r"\b(family|given)=(?=\{)")

_NUMBERED = re.compile(r"\[[0-9]{1,4}\]|\(?[0-9]{1,3}(?:[.)]\s|\t|: (?=[^\W\d]))|[-*•]\s")
_BARE_NUMBER = re.compile(r"[0-9]{1,3} (?=[A-Z])")
_REMARK = re.compile(r"#+ |%|[-=*_`\s]*$|```")
_GOES_ON = re.compile(r"(?!https?:|www\.|doi|arxiv|v[ao]n |de )[a-z]+[ ,.]|In [A-Z]|[0-9]+[:(,–]")
_BREAKS_OFF = re.compile(r"(?:[,-]| (?:and|of|the|for|in))$")
_SECTION_WORD = (
    r"(?:additional|further|other|more|primary|secondary|suggested|recommended|related|selected"
    r"|background|included|excluded|online|internet|web|journal|conference|gr[ae]y|and|&|cited"
    r"|consulted|books?|articles|papers|reports|theses|chapters|sources|readings?|resources|studies"
    r"|references|literature|works|websites|preprints|publications|(?:chapter|part|appendix) \w\w?)"
)
_SECTION = re.compile(rf"(?i)\W*{_SECTION_WORD}(?: {_SECTION_WORD}){{0,3}}\W*|[^.,:]{{3,40}}:")
_YEAR_OR_LINK = re.compile(r"\b(?:1[6-9]|20)[0-9]{2}[a-z]?\b|https?://")
_LONGEST_WRAPPED = 8  # lines
_PAST_MARGIN = 1.15  # times a full line
_FEW_LINES, _SCRAP = 50, 20  # lines; characters
_BODY = 1_000  # characters before a heading such as "References" that make the text a paper


def read_paper(listed: ReferenceList, faults: list[str]) -> Iterator[LibraryEntry]:
    faults += filter(None, [listed.fault])
    for number, entry in enumerate(listed.entries, 1):
        yield _citation(0, f"#{number}", entry.text, entry.cited)


def read_list(text: str, faults: list[str]) -> Iterator[LibraryEntry]:
    """A list with one citation a line, a list whose citations are wrapped, or a whole paper."""
    lines = list(enumerate(without_line_numbers([line.strip() for line in text.split("\n")]), 1))
    written = [
        (n, line)
        for n, line in lines
        if not (_REMARK.match(line) or is_heading(line) or _is_section(lines, n))
    ]
    written, indented = _parted_at_numbers(written), _hanging_lines(text, written)
    heading = min((n for n, line in lines if is_heading(line)), default=0)
    before = [(n, line) for n, line in written if n < heading]
    has_body = sum(len(line) for _, line in before) > _BODY
    is_paper = has_body and not _is_list([line for _, line in before])
    if not (is_paper or indented or _is_wrapped([line for _, line in written])):
        yield from _citations((number, line, False) for number, line in written)
    elif not is_paper and (citations := _paragraphs(written, indented)):
        yield from citations
    elif is_paper:
        yield from read_paper(find_reference_list(text), faults)
    else:
        listed = find_reference_list("\n".join(["References", *(line for _, line in written)]))
        is_other_text = listed.fault == NO_LIST or not _is_list([line for _, line in written])
        found = find_reference_list(text) if is_other_text else listed
        yield from read_paper(listed if found.fault == NO_LIST else found, faults)


def _parted_at_numbers(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A list that was pasted as one paragraph has its next number in the middle of a line."""
    if not lines or not lines[0][1].startswith("[1] ") or any(x[:3] == "[2]" for _, x in lines):
        return lines
    parted, expected = [], 2
    for number, line in lines:
        start = 0
        while (at := line.find(f"[{expected}] ", start)) >= 0:
            parted.append((number, line[start:at].strip()))
            start, expected = at, expected + 1
        parted.append((number, line[start:]))
    return [(number, line) for number, line in parted if line]


def _hanging_lines(text: str, lines: list[tuple[int, str]]) -> set[int]:
    """The numbers of the indented lines, if the list indents all but a citation's first."""
    typed = text.split("\n")
    indented = {number for number, _ in lines if typed[number - 1].startswith(("  ", "\t"))}
    if len(lines) >= 3 * len(indented) or lines[0][0] in indented or _NUMBERED.match(lines[0][1]):
        return set()
    # Citations may also be indented under headings, which are shorter than a full line.
    width = full_width([line for _, line in lines])
    firsts = [len(line) for n, line in lines if n not in indented and n + 1 in indented]
    return indented if len(firsts) > 1 and min(firsts) * 2 > width else set()


def _is_section(lines: list[tuple[int, str]], number: int) -> bool:
    """Whether a line such as "Further reading" heads a part of the list, and ends no citation."""
    above = lines[number - 2][1] if number > 1 else ""
    if not _SECTION.fullmatch(line := lines[number - 1][1]) or line[0].islower() or line[-1] == ".":
        return False
    return not above or is_heading(above) or (is_closed(above) and line[-1] != ":")


def _is_list(lines: list[str]) -> bool:
    """Whether the lines are citations from the start, and no paper's title and first pages."""
    opening = find_reference_list("\n".join(["References", *lines[:_FEW_LINES]]))
    return sum(len(e.text) for e in opening.entries) * 3 > sum(map(len, lines[:_FEW_LINES])) * 2


def _is_wrapped(lines: list[str]) -> bool:
    """Whether citations, or sentences, run on from one line to the next."""
    numbered = sum(bool(_NUMBERED.match(line)) for line in lines)
    if numbered > 1 and _NUMBERED.match(lines[0]):
        return numbered < len(lines)
    if all(line.islower() for line in lines):
        return False
    if len(lines) > _FEW_LINES and median(map(len, lines)) < _SCRAP and "." not in lines[0]:
        return True  # a page's text in scraps, and no list of ids
    run_on = sum(
        bool(_BREAKS_OFF.search(line[-5:]) or (_GOES_ON.match(following) and not is_closed(line)))
        for line, following in pairwise(lines)
    )
    # Lines that stop at one margin, in the middle of a sentence, were broken there.
    width = full_width(lines)
    if sum(len(line) > _PAST_MARGIN * width for line in lines) * 20 < len(lines):
        run_on += sum(
            len(following) < len(line) > width / _PAST_MARGIN and is_closed(following)
            for line, following in pairwise(lines)
            if not is_closed(line)
        )
    return run_on * 6 > len(lines)


def _paragraphs(lines: list[tuple[int, str]], indented: set[int]) -> list[LibraryEntry]:
    """The citations, if most of them have a year or a link."""
    mark = _BARE_NUMBER if lines[0][1].startswith("1 ") else _NUMBERED
    numbered = bool(mark.match(lines[0][1]))
    texts = [line for _, line in lines]
    groups: list[tuple[int, list[str]]] = []
    is_any_wrapped = False
    for at, (number, line) in enumerate(lines):
        adjoins = bool(groups) and number == groups[-1][0] + len(groups[-1][1])
        if not adjoins or (mark.match(line) if numbered else indented and number not in indented):
            groups.append((number, []))
        elif any(map(_YEAR_OR_LINK.search, groups[-1][1][-_LONGEST_WRAPPED:])) and numbered:
            # Citations may have been added to a numbered list without numbers.
            is_own_line = len(groups) > 2 and not is_any_wrapped and is_closed(texts[at - 1])
            if opens_entry(texts, at) or (is_own_line and not goes_on(texts, at)):
                groups.append((number, []))
        groups[-1][1].append(line)
        is_any_wrapped = is_any_wrapped or len(groups[-1][1]) > 1
    if (
        numbered
        or indented
        or len(lines) <= (3 if len(groups) == 1 else _LONGEST_WRAPPED) * len(groups)
    ):
        cut = [(number, join_lines(own), False) for number, own in groups]
    else:
        width = full_width(texts)
        cut = [
            (number + start, join_lines(own[start:stop]), may_be_two)
            for number, own in groups
            for start, stop, may_be_two in cut_whole_list(own, width)
        ]
    entries = list(_citations(cut))
    dated = [e for e in entries if e.cited.url or (e.cited.year and e.cited.authors)]
    return entries if len(dated) * 2 > len(entries) else []


def _citations(texts: Iterable[tuple[int, str, bool]]) -> Iterator[LibraryEntry]:
    """Each from its line's number, its text and whether that may be two citations."""
    above: tuple[str, ...] = ()
    for number, text, may_be_two in texts:
        cited = _described(text, above, may_be_two=may_be_two)
        above = cited.authors
        yield _citation(number, "", text, cited)


def _described(text: str, above: tuple[str, ...], *, may_be_two: bool = False) -> Description:
    text = clean(text[:_LONGEST_CITATION])
    return read_entry(text, above=above, may_be_bare=True, may_be_two=may_be_two).cited


def _citation(line: int, key: str, text: str, cited: Description) -> LibraryEntry:
    if len(text) > _LONGEST_CITATION or len(cited.title) > limits.TITLE_CHARS:
        return broken(line, key, "it is too long for a citation", text)
    if cited.title or cited.arxiv_id or cited.doi or cited.url:
        return LibraryEntry(line, cited, clean(key), text=text)
    return broken(line, key, _NOT_READ, text)


def read_bbl(text: str) -> Iterator[LibraryEntry]:
    """What BibTeX or Biber wrote, or a `thebibliography` typed into a paper's source."""
    keys = set()
    above: tuple[str, ...] = ()
    for line, piece in cut_at(_ITEM_START, COMMENT_LINE.sub("", text)):
        piece = _LINE_JOINED.sub("", piece)
        is_biber = piece.startswith("\\entry")
        item = _LIST_END.split(_ITEM_START.sub("", piece, count=1), maxsplit=1)[0]
        start = label.end() if (label := _LABEL.match(item)) else 0
        end = group_end(item, start)
        key, body = item[start + 1 : end - 1].strip(), item[end:]
        if item[start : start + 1] != "{" or not body.strip():
            yield broken(line, "", "it lacks its key in braces, or its text", item)
        elif not is_biber:
            yield (entry := _bibitem(line, key, body, above))
            above = entry.cited.authors
        elif key not in keys:  # Biber writes the whole list once for each way of sorting it
            keys.add(key)
            yield _biber_entry(line, key, body)


def _bibitem(line: int, key: str, body: str, above: tuple[str, ...]) -> LibraryEntry:
    """Where a style marks the title, or gives it a block of its own, that settles where it ends."""
    body = body[: _LONGEST_CITATION + 1]
    year = _MARKED_YEAR.search(body)
    title = _printed(_marked_title(body, marks_parts=bool(year))).rstrip(".,")
    blocks = [_printed(block) for block in re.split(r"\\newblock\b", _HREF.sub("", body))]
    text = " ".join([*blocks, *map(_printed, _HREF.findall(body))]).strip()
    cited = _described(text, above)
    if title or year:  # such a style marks every part, and in physics prints no titles
        dated = int(year[1]) if year else cited.year
        cited = replace(cited, title=title, year=dated, doubtful_text="")
    elif len(blocks) > 2:
        block = blocks[1].removesuffix(".")
        if cited.title == block:
            cited = replace(cited, doubtful_text="")
        elif not cited.title or re.match(rf"{re.escape(cited.title)}[.?!]? [^\W\d]", block):
            cited = replace(cited, title=block, doubtful_text="")
    return _citation(line, key, text, cited)


def _marked_title(body: str, *, marks_parts: bool) -> str:
    """SIAM sets the title in italics after the authors' small capitals, and IEEE quotes it."""
    marked = _MARKED_TITLE.search(body)
    marked = marked or (_MARKED_BOOK if marks_parts else _LINKED_TITLE).search(body)
    if not marked and (names := _SMALL_CAPITALS.match(body)):
        marked = _ITALICS_NEXT.match(body, group_end(body, names.end()))
    if not marked and (dash := _DASH.match(body)):
        marked = _ITALICS_NEXT.match(body, dash.end())
    if marked:
        return _group(body, marked.end())
    opening = body.partition("\\newblock")[0]
    quoted = _QUOTED_TITLE.match(opening, max(0, opening.rfind(",", 0, opening.find("``"))))
    return quoted[1] if quoted and _is_only_names(opening[: quoted.start()]) else ""


def _is_only_names(tex: str) -> bool:
    """A quotation after other words is only a part of the title."""
    return not _LOWER_CASE_WORDS.search(_printed(tex))


def _printed(tex: str) -> str:
    text = _UNPRINTED.sub("", tex)
    for command, words in _SPELT_OUT.items():
        text = re.sub(command, words, text)
    text = " ".join(word if "/" in word else untied(word) for word in text.split())
    return re.sub(r" (?=[,.] |[,.]$)", "", plain_text(without_unknown_commands(text)))


def _biber_entry(line: int, key: str, body: str) -> LibraryEntry:
    fields = dict(_named_groups(_BIBER_FIELD, body))
    for name, link in _BIBER_LINK.findall(body):
        fields[name] = "".join(link.replace("\\verb", "").split())
    listed = _group(body, found.end()) if (found := _BIBER_NAMES.search(body)) else ""
    names: list[str] = []
    for part, written in _named_groups(_BIBER_NAME_PART, listed):
        name = re.sub(r"\\bibnamedelim\w\s*", " ", written)
        if part == "given" and names:
            names[-1] += f", {name}"
        else:
            names.append(name)
    return entry_of_fields(line, key, fields, names)


def _named_groups(names: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    at = 0
    while found := names.search(text, at):
        at = group_end(text, found.end())
        yield found[1], text[found.end() + 1 : at - 1]


def _group(text: str, start: int) -> str:
    return text[start + 1 : group_end(text, start) - 1]
