"""Whether a text opens with names, and where they end.

This is the quick and cautious test that finds where an entry starts among a paper's lines, and
that keeps a scan's title from being taken for a citation. The tagger reads the citation itself.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from citegraph.text.citations.parts import DATE, LINK, MONTH, YEAR, find_year
from citegraph.text.names import PARTICLE, PARTICLES, split_names

_CAPITAL = r"[^\W\d_a-zß-öø-ÿ]"
_WORD = rf"(?:d['’]|[ae]l-)?{_CAPITAL}[\w'’`´¨ˆ˜-]{{1,30}}"
_SURNAME = rf"(?:{PARTICLE} ){{0,3}}{_WORD}(?: (?:{PARTICLE} ){{0,2}}{_WORD}){{0,2}}"
_INITIALS = rf"{_CAPITAL}(?:-\w)?\.(?: ?-?{_CAPITAL}\.|[- ]?[a-z]\.){{0,4}}"
_JUNIOR = r"(?:,? (?:Jr|Sr)\b\.?| I{2,3}\b)?"
# Long lists hold slips, such as "Chien chin Huang" and "Ronan Le bras".
_ANY_WORD = r"[^\W_][\w'’`´¨ˆ˜@\"-]{0,30}"
_FULL_NAME = (
    rf"(?:(?:{_INITIALS} ?|(?:St|Md|Mohd)\. |{_WORD}\. (?=[B-HJ-Z] \w+,)"
    rf"|[(\"“][^\W\d]{{1,20}}[)\"”] "
    rf"|(?!and |et\.? al|{YEAR}\b){_ANY_WORD} )){{0,5}}"
    rf"(?!and\b|et\.? al|al\.|{YEAR}\b)(?:[0-9]{{2}}\. ?|\w{{1,20}}\.(?=\w\w))?{_ANY_WORD}"
)
_ET_AL = r",? (?:(?:and )?et\.? ?al\b|(?:and|&) (?:[Oo]thers|[0-9]+ others|colleagues)\b)\.?"

_SURNAME_FIRST = re.compile(
    rf"{_SURNAME}{_JUNIOR}, ?(?:{_INITIALS}|{_CAPITAL}{{2}}\.(?=, | \(| &))"
    rf"(?: {PARTICLE}\b(?=[,.]| \(| {PARTICLE}\b)){{0,2}}{_JUNIOR}"
)
_INITIALS_FIRST = re.compile(rf"{_INITIALS} ?{_SURNAME}{_JUNIOR}")
_VANCOUVER = re.compile(rf"{_SURNAME} {_CAPITAL}(?:-?{_CAPITAL}){{0,2}}{_JUNIOR}(?=[,.:;]| \(| et)")
# Chicago and MLA, where the stop of a middle initial also closes the name: "Marsh, Tessa J. Title".
_GIVEN_NAME_LAST = re.compile(rf"{_SURNAME}, {_WORD}(?: {_WORD})? {_INITIALS}(?= [^a-z])")
_IN_FULL = re.compile(rf"{_FULL_NAME}{_JUNIOR}(?:\.(?:{_CAPITAL}\.)*(?=, {_CAPITAL}|, et al))?")
_ODD_NAME = re.compile(rf"{_FULL_NAME}(?:, {_INITIALS})?(?=[,;.] | and | & | \()")
_MAY_OPEN_WITH_TEAM = re.compile(r"\S+[A-Z][,;. ]|.{0,200}Team")
_REST_OF_NAME = re.compile(
    rf"\. (?:{_INITIALS} )?(?:{_WORD}(?:\. | [(“\"])|{_SURNAME}(?:(?:,| and) {_CAPITAL}|,? et al))"
)
_BETWEEN = re.compile(
    r"(?:[,;]? (?:and|&|\.\.\.|…|\. \. \.)(?: &)? |[,;] )(?!(?:and )?et\.? ?al\b)"
)
_MORE = re.compile(_ET_AL + r"|,? \(?(?:[Ee]ds?\.|editors?\b)\)?")
_DATE_AFTER = re.compile(
    rf"[.,]? ?(?:[(\[] ?(?:{DATE}(?:, {MONTH}(?: [0-9]{{1,2}})?)?|n\. ?d\.|in press) ?[)\]]"
    rf"|(?:- )?{DATE}(?![\w-]))"
)
_CLOSE = re.compile(rf" ?(?:[.:,;]|[-–—|]+ )+ ?| (?=[\"“‘(\[{LINK}])|$")
_PLAIN_SURNAME = re.compile(
    rf"(?:{PARTICLE} ){{0,3}}(?:Ma?c|[LD][aei]|O['’])?{_CAPITAL}[^\W\dA-Z]+(?:-\w+)?"
)
_HAS_INITIAL = re.compile(rf"(?<![\w.]){_CAPITAL}\.")
_TITLE_WORDS = frozenset(
    {"the", "of", "for", "with", "is", "are", "from", "by", "via", "using", "towards", "what"}
    | {"how", "why", "when", "not", "all", "your", "about", "but", "reply", "response", "comment"}
)
_ORGANISATION = re.compile(
    r"\b(?:Institute|Department|Office|Commission|Council|University|Cent(?:er|re)|Association"
    r"|Organi[sz]ation|Ministry|Agency|Committee|Bureau|Academy|Foundation|Society|House)\b"
)


class OpeningNames(NamedTuple):
    """`sure` says that no title reads like these names. `end` is where the title may start."""

    printed: str
    year: int | None
    sure: bool
    dated: bool
    end: int

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(split_names(self.printed)) or (self.printed,)


@lru_cache(maxsize=4)  # the names that end one entry of a list are read again to start the next
def read_byline(text: str) -> OpeningNames | None:
    """The names at the start of a text, with the date that follows them.

    Each way of writing names is tried, and the one that reads furthest wins.
    """
    abbreviated = [
        _read_abbreviated(text, style) for style in (_SURNAME_FIRST, _INITIALS_FIRST, _VANCOUVER)
    ]
    best = max(filter(None, abbreviated), key=lambda byline: byline.end, default=None)
    # The list may go on in another style: "J. Doe, Ann Lee, and Bo Li", "Ann Lee, J. Doe, Bo Li".
    if best and text[: best.end].rstrip()[-1] != "," and not _is_full_name_first(best.printed):
        return best
    in_full = _read_in_full(text)
    if not best and not in_full and (inverted := _GIVEN_NAME_LAST.match(text)):
        return _close(text, inverted.end(), sure=False)
    return in_full if in_full and (not best or (in_full.sure and in_full.end > best.end)) else best


def is_surname(text: str) -> bool:
    """Whether a word is written as surnames are: "Kaplan" and "LeCun", but not "SemEval"."""
    return bool(_PLAIN_SURNAME.fullmatch(text))


def _is_full_name_first(printed: str) -> bool:
    """Whether "Ann Lee, J." was taken for one name, though "Doe" may follow."""
    surname = printed.partition(",")[0]
    return printed.count(",") == 1 and " " in surname and surname[0].isupper()


def _read_abbreviated(text: str, style: re.Pattern[str]) -> OpeningNames | None:
    names: list[str] = []
    position = end = 0
    while True:
        found = style.match(text, position) or _odd_name(text, position, style)
        if not found:
            break
        names.append(found.group())
        end = found.end()
        if not (between := _BETWEEN.match(text, end)):
            break
        position = between.end()
    if not names:
        return None
    # "Vitamin D. A review" and "E. Coli: A history" open like one author.
    sure = len(names) > 1 or style is _SURNAME_FIRST
    byline = _close(text, end, sure=sure)
    # The "Peter J." of "Peter J. Liu. Title" is no surname with an initial.
    one_initial = style is _VANCOUVER and len(names) == 1 and names[0][-2] == " "
    return None if one_initial and _REST_OF_NAME.match(text, end) else byline


def _odd_name(text: str, position: int, style: re.Pattern[str]) -> re.Match[str] | None:
    """A team or a single name among abbreviated ones, if it is the last or one of those follows."""
    if position == 0 and not _MAY_OPEN_WITH_TEAM.match(text):
        return None
    found = _ODD_NAME.match(text, position)
    if not found or not _is_name(found.group(), among_others=True):
        return None
    if position == 0:
        is_team = found.group().endswith("Team") or re.fullmatch(r"\S+[A-Z]", found.group())
        if not is_team:
            return None
    elif text.endswith((" and ", " & "), 0, position) or _MORE.match(text, found.end()):
        return found
    between = _BETWEEN.match(text, found.end())
    return found if between and style.match(text, between.end()) else None


def _read_in_full(text: str) -> OpeningNames | None:
    names: list[str] = []
    position = end = slips = 0
    while found := _IN_FULL.match(text, position):
        name = found.group()
        if not _is_name(name, among_others=False):
            if not _is_name(name, among_others=True):
                return None
            slips += 1
        names.append(name)
        end = found.end()
        between = _BETWEEN.match(text, end)
        if not between or _DATE_AFTER.match(text, end):
            break
        position = between.end()
    if (
        not names
        or (slips == len(names) == 1 and len(names[0].split()) > 3)
        or (slips > 1 and slips * 3 > len(names))
    ):
        return None
    people = sum(" " in name for name in names) - slips
    # "Dark Signals, Spectral Filters, and Attention Sinks" is a title, unless a sentence follows.
    goes_on = bool(re.match(rf"\. \S|,? [\"“‘{LINK}]", text[end : end + 4]))
    sure = people >= (2 if _HAS_INITIAL.search(text, 0, end) else 3 if goes_on else 6)
    byline = _close(text, end, sure=sure)
    if byline and slips and len(names) < 3 and not byline.dated and not goes_on:
        return None
    # A colon or a comma also follows the first words of many a title.
    if byline and not byline.dated and not _MORE.match(text, end):
        closed = re.match(rf" ?\.|,? [\"“‘{LINK}]|$", text[end : end + 3])
        if not closed and not (people > 2 and (sure or find_year(text[end:]))):
            return None
    return byline


@lru_cache(maxsize=4096)  # an entry of a reference list is read to cut it, and again to parse it
def _is_name(name: str, *, among_others: bool) -> bool:
    words = name.split()
    if _ORGANISATION.search(name):
        return True
    # "Long Phan The" and "Why Lee" may be among other names, but "the" and "in" never are.
    if not _TITLE_WORDS.isdisjoint(words if among_others else name.lower().split()):
        return False
    if not {"to", "in", "on", "at", "as"}.isdisjoint(words):
        return False
    odd = sum(word[0].islower() and word not in PARTICLES for word in words)
    return odd <= (2 if among_others else 0)


def _close(text: str, end: int, *, sure: bool) -> OpeningNames | None:
    """The byline, if "et al.", a date or punctuation closes the names at `end`."""
    printed = text[:end]
    if more := _MORE.match(text, end):
        end, sure = more.end(), True
    date = _DATE_AFTER.match(text, end)
    year = re.search(r"[0-9]{4}", date.group()) if date else None
    if date:
        end = date.end()
    if close := _CLOSE.match(text, end):
        end = close.end()
    elif not (more or (date and sure) or text[end - 1] in ".)]"):
        return None
    return OpeningNames(printed, int(year.group()) if year else None, sure, bool(date), end)
