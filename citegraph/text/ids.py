"""arXiv ids and DOIs, from any spelling to one."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import Protocol
from urllib.parse import quote, unquote

ARXIV = "arxiv:"
DOI = "doi:"

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|"
    "cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|"
    "nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_NUMBER = (
    r"(?:(?:(?:cs|stat|math|eess|econ)(?:\.[a-z]{2})?/)?(?P<month>[0-9]{4})\.(?P<serial>[0-9]{4,5})"
    rf"|(?P<archive>{_ARCHIVES})(?:\.[a-z-]{{2,9}})?/(?P<old>[0-9]{{7}}))"
    r"(?: ?v[0-9]{1,3})?(?![0-9a-z]|\.[0-9])"
)
_ARXIV_MARK = (
    r"(?:(?:arxiv|ar5iv|alphaxiv)\.org/(?:[a-z]{2,9}/){0,2}|huggingface\.co/papers/|hf\.co/papers/"
    r"|arxiv(?:\.org)?(?:[ _-]?(?:preprint|e-?prints?|id))?[\s:.,/_#=(\[-]{0,4}"
    r"|10\.48550/|\babs/|\bcorr[ ,:/]+)"
)
_MARKED_ARXIV = re.compile(_ARXIV_MARK + _NUMBER)
_BARE_ARXIV = re.compile(r"""[\s"'(\[<{]*""" + _NUMBER)
_DOI = re.compile(
    r"(?<![0-9])10\.[0-9]{4,9}(?:\.[0-9]{1,9}){0,3}/ ?"
    r"(?:(?![,;|]10\.[0-9]{4,9}/)[^\s\"])+"  # up to the next DOI of a list
)
_ARXIV_DOI = "10.48550/"
_LINK_TAIL = re.compile(
    r"(?:\.pdf|[./](?:full|abstract|short)(?:\.pdf|-text)?|/(?:e?pdf|meta|html|fulltext\.html))$"
)
# What publishers' sites put after a DOI: a version and a tab, an article number, a view.
_SITE_TAIL = re.compile(
    r"^(10\.(?:1101|64898)/[0-9.]+[0-9])(?:v[0-9]+)?(?:\.[a-z].*)?$"
    r"|^(10\.1093/[a-z]+/[a-z]+[0-9]+|10\.1162/[^/]+)/[0-9]{5,}(?:/.*)?$"
    r"|^(10\.[0-9]+/.+)/[0-9]{6,}/[^/]*[a-z][^/]*$"
    r"|^(.+?)(?:/(?:full|abstract|e?pdf|epub|figures|references|metrics|tables|summary|fulltext"
    r"|download|suppl_file/.*|asset/.*)|;jsessionid=.*)+$"
)
_CLASS_BEFORE_NUMBER = re.compile(
    rf"\b(?:{_ARCHIVES}|q-fin)(?:\.[a-z-]{{2,9}})?/(?=[0-9]{{4}}\.[0-9])"
)
_DOI_VERSION = re.compile(r"[./_-]v[0-9]+$|(?:(?<=/elife\.[0-9]{5})|(?<=/elife\.[0-9]{6}))\.[0-9]$")
_NUMBERED_VERSION = re.compile(r"^(doi:10\.12688/\w+\.[0-9]+)\.[0-9]+$")  # F1000 and its kin
_PREPRINT_VERSION = re.compile(r"^(10\.1101/[0-9.]+)v[0-9]+$")
_CLOSERS = {")": "(", "]": "[", ">": "<", "}": "{"}
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\\\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
)
_LONGEST = 2000
_LOOKS_LIKE_ID = re.compile(r"arxiv|\b10\.[0-9]{4,9}/|^[0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?$", re.I)
_FLOAT_LIKE_ARXIV = re.compile(r"[0-9]{1,2}(?:0[1-9]|1[0-2])\.[0-9]+")
_FIRST_FIVE_DIGIT_MONTH = 1501

# What authors leave in publishers' templates, and what models write when they know no DOI.
_PLACEHOLDER = re.compile(
    r"/(?:.*[./_-])?(?:n{4,}|x{3,}|y{4,}|#{3,}|\?{2,}|\*{2,}|tb[ad]|todo|doi|placeholder|unknown)(?:$|[./_-])"
    r"|/[0-9.]*(?:n{5,}|x{4,})|/[0._-]+$|\.0{6,}$|/(?:n/?a|none|null|example|xyz123)$"
    r"|^10\.1145/(?:1122445\.1122456|1234567(?:\.1234567|890)?)$"
)
_VOLUME = re.compile(
    r"/\(issn\)|^10\.18653/v1/(?:[0-9]{4}\.[a-z0-9]+-[a-z0-9]+|[a-z][0-9]{2}-[0-9]{1,2})$"
)

_PAGES_OF_DOIS = (
    ("doi:10.18653/v1/", "aclanthology.org/"),
    ("doi:10.3115/v1/", "aclanthology.org/"),
    ("doi:10.1038/", "nature.com/articles/"),
    ("doi:10.2139/ssrn.", "papers.ssrn.com/sol3/papers.cfm?abstract_id="),
)
_CLAIMED_ARXIV = re.compile(
    r"(?i)(?:arxiv(?: preprint|\.org/pdf/)?[:. ]{0,2}|\babs/)([0-9xny?]{4}\.[0-9xn?]{3,8})(?![0-9])"
)
_PAGE = re.compile(
    r"(?i:https?://)?(?i:www\.)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?P<path>/[^\s?#]*)?"
    r"(?:\?(?P<query>[^\s#]*))?(?:#\S*)?"
)
_PAGE_TAIL = re.compile(r"(?:/index)?\.(?:html?|pdf)/?$|/$")
_PAPER_SITE = re.compile(
    r"(?:aclanthology|openreview|proceedings|papers|openaccess|ojs|pubmed|ieeexplore|jmlr|nature)\."
)
_TRACKING = re.compile(r"$|utm_|(?:ref|referrer|source|fbclid|gclid|noteId)=")


def id_keys(arxiv_id: str, doi: str) -> list[str]:
    """The keys of a work's bare, normalised ids. An empty one gives none."""
    return [kind + bare for kind, bare in ((ARXIV, arxiv_id), (DOI, doi)) if bare]


class HasIds(Protocol):
    """A description, a registry's entry or a work, whose ids are bare and normalised."""

    @property
    def arxiv_id(self) -> str: ...

    @property
    def doi(self) -> str: ...


def ids_of(record: HasIds) -> list[str]:
    return id_keys(record.arxiv_id, record.doi)


def own_key(record: HasIds) -> str:
    """The key that its ids would give to a work: the arXiv id, or else the DOI, or else nothing."""
    return next(iter(ids_of(record)), "")


def arxiv_url(arxiv_id: str) -> str:
    return f"https://arxiv.org/abs/{quote(arxiv_id)}"


def doi_url(doi: str) -> str:
    return f"https://doi.org/{quote(doi, safe='/:;()')}"


def parse_key(text: str) -> str | None:
    """The key of an id in any spelling: `arxiv:2401.05566` or `doi:10.1145/3630106.3659037`.

    An arXiv DOI gives the arXiv key. A placeholder or an impossible id gives None.
    """
    text = _CLASS_BEFORE_NUMBER.sub("", _plain(text))
    doi = _find_doi(text)
    if doi and (tailed := _SITE_TAIL.match(doi)):
        doi = next(filter(None, tailed.groups()))
    if doi and not doi.startswith(_ARXIV_DOI):
        return None if _fault_of_doi(doi) else DOI + doi
    found = _MARKED_ARXIV.search(text) or _BARE_ARXIV.match(text)
    number = _arxiv_number(found) if found else None
    return ARXIV + number if number else None


def parse_arxiv_id(text: str) -> str | None:
    """The bare arXiv id without its version, such as `2401.05566` or `math/0601001`."""
    key = parse_key(text)
    return key.removeprefix(ARXIV) if key and key.startswith(ARXIV) else None


def parse_doi(text: str) -> str | None:
    """The bare, lower-case DOI. An arXiv DOI gives None: it is an arXiv id in another spelling."""
    key = parse_key(text)
    return key.removeprefix(DOI) if key and key.startswith(DOI) else None


@lru_cache(maxsize=1 << 14)
def find_keys(text: str) -> tuple[str, ...]:
    """The keys of all the ids in a text, such as "arXiv:2401.05566, doi:10.1145/1.2"."""
    text = _CLASS_BEFORE_NUMBER.sub("", _plain(text))
    marked = [_BARE_ARXIV.match(text), *_MARKED_ARXIV.finditer(text)]
    numbers = [_arxiv_number(found) for found in marked if found]
    keys = [ARXIV + number for number in numbers if number]
    for found in _DOI.finditer(text):
        link = text[text.rfind(" ", 0, found.start()) + 1 : found.end()]
        keys += filter(None, [parse_key(link)])
    return tuple(dict.fromkeys(keys))


def without_version(key: str) -> str:
    """The key that all versions share, where a server issues a DOI for each."""
    return _NUMBERED_VERSION.sub(r"\1", _DOI_VERSION.sub("", key)) if key.startswith(DOI) else key


def page_of(link: str) -> str:
    """What all links to one page share. Empty for a home page, or a text that is no link.

    A DOI key counts as a link where the publisher names the page after it.

    >>> page_of("https://www.aclanthology.org/P19-1001.pdf#top"), page_of("https://openai.com/")
    ('aclanthology.org/p19-1001', '')
    """
    if link.startswith((DOI, ARXIV)):
        pages = (link.replace(doi, page) for doi, page in _PAGES_OF_DOIS if link.startswith(doi))
        return next(pages, "")
    found = _PAGE.fullmatch(link.strip())
    if not found:
        return ""
    host, path = found["host"].lower(), _PAGE_TAIL.sub("", found["path"] or "")
    if host in ("aclanthology.org", "aclweb.org"):
        host, path = (
            "aclanthology.org",
            "/" + re.sub(r"v[0-9]$", "", path.rpartition("/")[2].lower()),
        )
    elif host == "openreview.net":
        path = "/forum"
    query = sorted(part for part in (found["query"] or "").split("&") if not _TRACKING.match(part))
    return host + path + "?" * bool(query) + "&".join(query) if path.strip("/") or query else ""


def is_paper_page(page: str) -> bool:
    """Whether the result of `page_of` is on a site that gives each paper a page of its own."""
    return bool(_PAPER_SITE.match(page))


def fault_of(text: str) -> str:
    """Why a text that was given as an id is none. Empty if it does not even look like one."""
    text = _plain(text)
    doi = _find_doi(text)
    if doi and not doi.startswith(_ARXIV_DOI):
        return _fault_of_doi(doi)
    if re.search(r"x{3}|n{4}|\?{2}|\.0{4,5}\b", text) and re.search(r"[0-9xn?][./][0-9xn?]", text):
        return "it is a placeholder"
    if re.search(r"[0-9]{4}\.[0-9]{3}", text):
        return "no arXiv id has this month and number of digits"
    return "it is neither an arXiv id nor a DOI" if re.search("[0-9]", text) else ""


def impossible_arxiv_id(text: str) -> str:
    """What a text calls an arXiv id although none can be so, or nothing.

    >>> impossible_arxiv_id("arXiv preprint arXiv:2313.99999"), impossible_arxiv_id("arXiv, 2023.")
    ('2313.99999', '')
    """
    claimed = _CLAIMED_ARXIV.findall(text)
    return next((number for number in claimed if not parse_key(ARXIV + number)), "")


def arxiv_year(key: str) -> int | None:
    """The year of the first version, which every arXiv id spells out."""
    if not key.startswith(ARXIV):
        return None
    year = int(key.removeprefix(ARXIV).rpartition("/")[2][:2])
    return year + (1900 if year > 90 else 2000)


def looks_like_id(text: str) -> bool:
    """Whether the text is meant as an arXiv id or a DOI, even if it is no valid one."""
    return bool(_LOOKS_LIKE_ID.search(text))


def mentions_id(text: str, arxiv_id: str, doi: str) -> bool:
    """Whether a text holds one of these ids, such as in a link to any site."""
    number = re.search(r"[0-9]{4}\.[0-9]{4,5}", arxiv_id)
    if number and number[0] in re.findall(r"(?<![0-9])[0-9]{4}\.[0-9]+", text):
        return True
    rest = doi.lower().partition("10.")[2]
    return "/" in rest and any(word.endswith(f"10.{rest}") for word in text.lower().split())


def may_be_arxiv_number(number: str) -> bool:
    """Whether a decimal number could be an arXiv id that has lost zeros at its ends."""
    return bool(_FLOAT_LIKE_ARXIV.fullmatch(number))


def with_lost_zeros(number: str) -> str:
    """A tool that held an arXiv id as a float wrote 0704.0010 as 704.001. This undoes that."""
    month, _, serial = number.partition(".")
    digits = 5 if int(month) >= _FIRST_FIVE_DIGIT_MONTH else 4
    padded = f"{float(number):0{5 + digits}.{digits}f}"
    # Digits beyond the id's own may be a float's noise. If they are not, the id stays as written.
    exact = len(serial) <= digits or abs(float(padded) - float(number)) < 1e-9
    return padded if exact else str(number)


def _plain(text: str) -> str:
    text = text[:_LONGEST]
    while "%" in text and (decoded := unquote(text)) != text:
        text = decoded
    if "&" in text:
        text = re.sub(r"&(?:#?\w{1,8});", lambda entity: html.unescape(entity.group()), text)
    if not text.isascii() or "\\" in text:
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN)).translate(_PLAIN)
    return text.strip().lower()


def _arxiv_number(found: re.Match[str]) -> str | None:
    if found["archive"]:
        year, month = int(found["old"][:2]), int(found["old"][2:4])
        possible = 1 <= month <= 12 and (year <= 7 or year >= 91) and int(found["old"][4:])
        return f"{found['archive']}/{found['old']}" if possible else None
    stamp, serial = found["month"], found["serial"]
    digits = 5 if stamp >= "1501" else 4
    if len(serial) > digits:
        serial = serial.removeprefix("0")
    possible = "0704" <= stamp < "9100" and 1 <= int(stamp[2:]) <= 12 and int(serial)
    return f"{stamp}.{serial}" if possible and len(serial) == digits else None


def _find_doi(text: str) -> str | None:
    found = _DOI.search(text)
    if not found:
        return None
    doi = found.group().replace(" ", "").partition("](")[0]
    if "/" in text[: found.start()]:
        doi = re.sub(r"[?&].*|#[a-z].*", "", doi)  # a link's query and fragment
    before = ""
    while doi != before:
        before = doi
        doi = _PREPRINT_VERSION.sub(r"\1", _LINK_TAIL.sub("", _without_punctuation(doi)))
    garbled = not doi.isprintable() or unquote(doi) != doi
    return doi if doi.partition("/")[2] and not garbled else None


def _without_punctuation(doi: str) -> str:
    """Drop the sentence's punctuation, but keep a bracket that the DOI itself opened."""
    while True:
        doi = re.sub(r"(?<=[0-9])\*{1,2}$", "", doi.rstrip(".,;:!'/`’”。"))  # Markdown's emphasis
        last = doi[-1:]
        if last not in _CLOSERS or doi.count(_CLOSERS[last]) >= doi.count(last):
            return doi
        doi = doi[:-1]


def _fault_of_doi(doi: str) -> str:
    if _PLACEHOLDER.search(doi):
        return "it is a placeholder"
    return "it names a whole volume or journal" if _VOLUME.search(doi) else ""
