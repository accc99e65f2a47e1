"""A reference taken apart: first its links, then by the tagger, and last the notes on its title."""

import re
from collections.abc import Iterator

from citegraph.text.citations.bylines import is_surname, read_byline
from citegraph.text.citations.notes import read_notes, trim
from citegraph.text.citations.parts import (
    LINK,
    YEAR,
    ParsedReference,
    find_year,
    has_volume,
    starts_with_venue,
    venue_in,
)
from citegraph.text.citations.pieces import KIND_OF_DOCUMENT, cut_into_pieces
from citegraph.text.citations.tagger import Reading, read_citation
from citegraph.text.folding import mend_look_alikes
from citegraph.text.ids import find_keys
from citegraph.text.markup import plain_text
from citegraph.text.names import has_et_al, is_company, is_organisation, split_names
from citegraph.text.stamps import take_stamp

# Markup, or a sign of notes. Each branch starts with one of a few characters, so it searches fast.
_MAY_HAVE_PARTS = re.compile(
    r"""[\[(/"“‘|•\\${&<*`.12,eaRW ](?:(?<=[\[(/"“‘|•\\${&<*`])|(?<=\.)(?![0-9]{1,2}\b)"""
    r"|(?<=[12])[06-9][0-9]{2}|(?<= ) |(?<= e)t\.? ?al\b|(?<=a)r[xX]iv|(?<=R)ETRACTED"
    r"|(?<=e)tracted|(?<=W)(?i:ithdrawn)"
    r"|(?<=,) (?:[^,]*,[^,]*,[^,]*,|[A-Z]\S* [A-Z]{1,2}\b|.*(?:reprint|[0-9])))"
)
_MAY_OPEN_WITH_MARK = re.compile(r"[-+' ]|[0-9]{1,3}\)")
_MARKER = re.compile(
    r"(?:[-*+•] )?(?:\[(?:[0-9]{1,4}|[A-Z][A-Za-z]{0,5} ?\+? ?[0-9]{2}[a-z]?)\] ?"
    r"|(?:[0-9]{1,3}[.)]|\([0-9]{1,3}\)|\[(?:PDF|HTML|BOOK|CITATION|[ x])\]) (?=\S))?"
)
_TAG = re.compile(r"^\[([A-Z][\w.+-]{0,20}[A-Z0-9][\w+]{0,9})\] (?=\w)")  # "[GSM8K] Title"
_SPACE_BEFORE_STOP = re.compile(r" (?=\. (?!\.))(?<!\. )")  # "Lee et al . 2013 . Title"
_SAME_AUTHORS = re.compile(r"[-–—―⸺⸻_ ]+(?:[.,:;]|and |$)")
_CLOSING_MARKS = " ,;:/|–—-，。．"
_QUOTED = re.compile(r"""["“„«‘'《] ?(.+?)[,. ]*["”“»’'》]""")
_BESIDE_NAMES = re.compile(r"^(?:by |[(\[])|,? \(?(?:[Ee]ds?|[Ee]ditors?|Hrsg|dir)\b\.?\)?\W*$")
_SIGN_OF_PARTS = re.compile(rf"\b{YEAR}\b|{LINK}|\bet\.? al\b|(?i:arxiv)|\. In |^[^,]*,.*[.“\"].")
# "OpenAI, Title (2023)". A list may be a title all through: "Google, China and the law (2010)".
_NAME_THEN_COMMA = re.compile(r"(\w+), (?=[A-Z])(?!Inc\b|Ltd\b|LLC\b|\w+,|.*? (?:and|&) )")
_OUTLET = re.compile(rf"[^,.;{LINK}]{{1,100}}")
_HAS_INITIAL = re.compile(r"\b[A-Z]{1,2}[.,:]")
_MOST_PIECES_IN_TITLE = 8
_LONGEST_SHORT_CITATION = 60


def is_plain_title(written: str) -> bool:
    """A quick test that a text is a title and nothing else, as most are. It may miss some."""
    return (
        written.isascii()
        and written.isprintable()
        and not written.endswith((" ", ",", ";", ":"))
        and not _MAY_OPEN_WITH_MARK.match(written)
        and not _MAY_HAVE_PARTS.search(written)
    )


def parse_reference(written: str, *, is_entry: bool = False) -> ParsedReference:
    """Take a reference apart. A plain title comes back whole, without its markup.

    `is_entry` says that the text is an entry of a reference list, so that the "OpenAI" of
    "OpenAI. GPT-4 technical report" is read as its author without further evidence.

    >>> parse_reference("Scaling Laws (Kaplan 2020)")[:5]
    ('Scaling Laws', '', '', ('Kaplan',), 2020)
    """
    if not is_entry and is_plain_title(written):
        return read_notes(written)
    text = mend_look_alikes(plain_text(_without_markdown_links(written)).replace(LINK, ""))
    marker = _MARKER.match(text)
    if marker and len(text) > marker.end():
        text = text[marker.end() :]
    text = _SPACE_BEFORE_STOP.sub("", _TAG.sub(r"\1: ", text))
    text, stamp = take_stamp(text)
    text, links, url = _take_links(text)
    if is_entry:
        parsed = _parts_of(read_citation(text, is_entry=True))
    else:
        parsed = _read_title_or_citation(text)
    if not links and not stamp:
        return parsed
    on_arxiv = any(link.lower().startswith(("arxiv", "corr")) for link in links)
    return parsed._replace(
        ids=keys_of(links),
        url=url,
        venue=parsed.venue or ("arXiv" if on_arxiv else ""),
        notes=(stamp.upper(), *parsed.notes) if stamp else parsed.notes,
    )


def possible_titles(citation: str) -> Iterator[str]:
    """Every run of a citation's pieces that marks set off as a title would be.

    A main title without its subtitle is none, nor is the book that follows "In".
    """
    pieces = cut_into_pieces(_take_links(plain_text(citation))[0])
    for start, first in enumerate(pieces):
        before = pieces[start - 1].rstrip() if start else ""
        if first.startswith(("In ", "in ")) or before.lower().endswith(("in:", "eds.),", "ed.),")):
            continue
        for end in range(start + 1, min(start + _MOST_PIECES_IN_TITLE, len(pieces)) + 1):
            if pieces[end - 1].rstrip()[-1:] in '.,?!"”’»/' or end == len(pieces):
                yield _title_in("".join(pieces[start:end]))


def _read_title_or_citation(text: str) -> ParsedReference:
    """Most such texts are titles, so one is cut only where it shows more than a title would."""
    if (opening := _NAME_THEN_COMMA.match(text)) and is_company(opening[1].lower()):
        titled = read_notes(text[opening.end() :])
        if titled.year and not titled.authors and not has_volume(text):
            return titled._replace(authors=(opening[1],))
    whole = read_notes(text.lstrip(f" .,;:|–—-{LINK}") if LINK in text else text)
    if _is_only_a_byline(text) and (byline := read_byline(text)):
        return ParsedReference("", authors=byline.names, year=byline.year)
    if not whole.title or (is_plain_title(whole.title) and LINK not in text):
        return whole
    if not (_SIGN_OF_PARTS.search(text) or has_volume(text)):
        return whole
    reading = read_citation(text, is_entry=False)
    parsed = _parts_of(reading)
    if reading.opens_with_title or not reading.authors:
        is_cut = parsed.title and not parsed.is_doubtful and _is_followed(reading, parsed)
    else:
        is_cut = _is_signed(reading, parsed)
    if not is_cut and (byline := read_byline(text)) and byline.sure and not byline.dated:
        return whole._replace(confidence=0.0)  # it opens with names, but no title stands out
    return parsed if is_cut else whole


def _is_only_a_byline(text: str) -> bool:
    """True of "Chen et al. 2021" and "Anthropic (2024)", but not of "Reflexion (2023)"."""
    byline = read_byline(text) if len(text) < _LONGEST_SHORT_CITATION else None
    if not byline or byline.end < len(text):
        return False
    if has_et_al(text):
        # "Reflexion, Shinn et al." opens with a title.
        return "," not in byline.printed or bool(_HAS_INITIAL.search(byline.printed + ","))
    if not byline.dated or any(" " in name for name in byline.names):
        return False
    is_set_off = not re.search(r"\w [0-9]{4}$", text)
    return is_set_off and (len(byline.names) > 1 or is_organisation(byline.names[0]))


def _is_followed(reading: Reading, parsed: ParsedReference) -> bool:
    """Whether a title at the start of a text has plain details beside it."""
    after = reading.after_title.lstrip("([")
    is_dated_first = not reading.opens_with_title and reading.date.startswith(("(", "["))
    if LINK in after or is_dated_first:
        return True
    # A volume alone is not enough, since "Otters, Vol. 3" is a title.
    if has_volume(after):
        return bool(parsed.year or parsed.venue)
    if starts_with_venue(after):
        is_set_off = reading.title.rstrip()[-1] in ".,?!-–—|"
        return is_set_off and bool(parsed.year or after.lower().startswith(("in ", "arxiv")))
    byline = read_byline(after.removeprefix("by "))
    return bool(byline and parsed.authors and (parsed.year or not after.startswith("by ")))


def _is_signed(reading: Reading, parsed: ParsedReference) -> bool:
    """Whether the first words are names. "SemEval 2023: Sorting" is a title all through."""
    after = reading.after_title
    if not parsed.title:
        return has_volume(after) and len(parsed.authors) > 1
    if find_year(after) or LINK in after or has_volume(after):
        is_published = not reading.authors.endswith((": ", "- "))
        if is_published or len(parsed.authors) > 1 or _HAS_INITIAL.search(reading.authors):
            return True
    opening = reading.authors + reading.date
    if reading.date and re.search(r"[.,] $", reading.authors) and reading.date.endswith(". "):
        return True
    byline = read_byline(opening.strip("[] -–—") + ". Title")
    if not byline or (re.search(r"[0-9)] $", reading.date) and parsed.title[0].islower()):
        # These are no names, or are the subject of a sentence: "Lee et al. (2024) do not…"
        return False
    if byline.dated:
        is_set_off = reading.date[:1] in "([" or reading.authors.endswith((", ", "- "))
        return byline.sure or is_set_off or all(map(is_surname, byline.names))
    return byline.sure and (has_et_al(opening) or not parsed.is_doubtful)


def _parts_of(reading: Reading) -> ParsedReference:
    parsed = read_notes(_title_in(reading.title))
    year = re.search(r"(?:1[6-9]|20)[0-9]{2}", reading.date)
    # A publisher or a preprint server may stand where the venue would.
    outlet = _OUTLET.match(reading.after_title)
    venue = reading.venue or (outlet[0] if outlet and starts_with_venue(outlet[0]) else "")
    return parsed._replace(
        authors=_names_in(reading.authors) or parsed.authors,
        year=int(year[0]) if year else find_year(reading.after_title) or parsed.year,
        venue=venue_in(venue) or parsed.venue,
        repeats_authors=bool(_SAME_AUTHORS.match(reading.authors)),
        confidence=reading.confidence,
    )


def _title_in(printed: str) -> str:
    """The title without the marks that the style set around it."""
    title = trim(KIND_OF_DOCUMENT.sub("", printed).rstrip(_CLOSING_MARKS))
    if title.startswith("(") and title.find(")") == len(title) - 1:
        return title[1:-1]  # "Wang et al. (Voyager)"
    quoted = _QUOTED.fullmatch(title)
    if quoted and not re.match(r"""[^"“‘]*["”] .*["“]""", quoted[1]):
        return quoted[1]
    return title


def _names_in(printed: str) -> tuple[str, ...]:
    listed = _BESIDE_NAMES.sub("", printed.replace(LINK, "").rstrip(_CLOSING_MARKS))
    if not re.search(r"\b(?:\w|[JS]r|al)\.$", listed[-4:]):
        listed = listed.rstrip(". ")
    return tuple(name for name in split_names(listed) if any(map(str.isalpha, name)))


# --------------------------------------------------------------------------------------------------
# The ids and URLs in a reference, which are taken out before the rest is read.

_MARKDOWN_LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]{0,40}\]){1,400})\]\((https?://[^\s]{1,500}?)\)(?![\w)])"
)
_LINK_TEXT = re.compile(
    r"(?i)\W*(?:paper|pdf|code|link|arxiv|doi|website|project|abs|here|https?:.*)\W*"
)
_ADDRESS = (
    r"(?:https?: ?//|www\.|^[a-z0-9.-]{1,60}\.(?:com|org|net|io|edu|gov|pub|co|ai)/(?=\S+$))"
    r"[^\s\ue000]*[^\s\ue000.,;:)\]>]"
)
_BARE_ID = r"[0-9]{2}[01][0-9]\.[0-9]{4,5}(?:v[0-9]+)?"
_ID_OR_URL = re.compile(
    r"(?<![\w/])(?:(?i:(?:url|available(?: online)?(?: at| from)?|retrieved from):? )?<?"
    rf"(?P<url>{_ADDRESS}(?:(?<=\(\w)\))?)>?"
    r"|(?i:(?:arxiv preprint,? |(?:corr|arxiv),? )?(?:arxiv(?:\.org/\w{3}/|[: ]{1,2})|abs/)"
    r"[\w./-]{0,20}[0-9]{4}[\w.]{0,10}(?<!\.)(?<![ :][0-9]{4})(?: \[[\w.-]{1,20}\])?"
    r"|(?:doi:? ?|doi\.org/)?10\.[0-9]{4,9}/\S{0,200}[^\s.,;:)\]])"
    rf"|^{_BARE_ID}\b|(?<=[(\[]){_BARE_ID}(?=[)\]])|{_BARE_ID}(?=[ .,;:]{{0,3}}$))"
)
_BRACKETED_LINK = re.compile(rf"[(\[]{LINK}[)\]]")
# A PDF's text often loses underscores: "10.1162/tacl a 00276". The start alone names no work.
_START_OF_DOI = re.compile(
    r"(?i:url:? |doi:? )?\S{0,40}10\.[0-9]{4,9}/[A-Za-z]+(?:[ ˙]\W?[a-z]{1,3})?[ ˙]\W?[0-9]"
)


def _without_markdown_links(text: str) -> str:
    return _MARKDOWN_LINK.sub(_spell_out_link, text) if "](" in text else text


def _spell_out_link(link: re.Match[str]) -> str:
    """A Markdown link's text is the title, unless it only says what lies behind the link."""
    if _LINK_TEXT.fullmatch(link[1]):
        return f" {link[2]} "
    return f"{link[1]} {link[2]} "


def _take_links(text: str) -> tuple[str, list[str], str]:
    """The text with `LINK` in place of each id and URL, all of those, and the first URL."""
    found: list[re.Match[str]] = []

    def take(link: re.Match[str]) -> str:
        found.append(link)
        return LINK

    rest = _ID_OR_URL.sub(take, text)
    if not found:
        return text, [], ""
    whole = [link for link in found if not _START_OF_DOI.match(text, link.start())]
    url = next((link["url"].replace(" ", "") for link in whole if link["url"]), "")
    return _BRACKETED_LINK.sub(LINK, rest), [link.group() for link in whole], url


def keys_of(links: list[str]) -> tuple[str, ...]:
    """A link to a publisher's PDF may hold the DOI and then a path, which is no second DOI."""
    keys = dict.fromkeys(key for link in links for key in find_keys(link))
    return tuple(key for key in keys if not any(key.startswith(f"{one}/") for one in keys))
