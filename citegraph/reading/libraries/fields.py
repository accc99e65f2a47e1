"""From the fields of an entry, in any format, to the description of a work."""

import re
from collections.abc import Iterable, Iterator

from citegraph.model.libraries import LibraryEntry
from citegraph.model.scans import Description
from citegraph.reading import limits
from citegraph.text.cleaning import clean
from citegraph.text.ids import ARXIV, DOI, fault_of, find_keys, impossible_arxiv_id
from citegraph.text.markup import plain_text

_YEAR = re.compile(r"(?<![0-9])(?:1[0-9]|20)[0-9]{2}(?![0-9])")
_LINK = re.compile(r"https?://[^\s{}]*[^\s{}.,;]")
_TEX_IN_LINK = re.compile(r"\\(?:url|href|path|doi)\b|\$?\\(?:text)?backslash\$?|[\\{}]")
_TEX_SIGNS = {"textunderscore": "_", "textless": "<", "textgreater": ">", "textasciitilde": "~"}
_TEX_SIGN = re.compile(rf"\\({'|'.join(_TEX_SIGNS)}) ?")
# Zotero copies such remarks into a note: "arXiv admin note: text overlap with arXiv:2401.05566".
_OF_ANOTHER_WORK = re.compile(
    r"(?i)\b(?:overlaps? with|comment(?:ary|s)? (?:on|in)|(?:reply|response|sequel|follow-up) to"
    r"|see also|supersede[sd]|companion|(?:erratum|corrigendum|correction) (?:in|to|for)"
    r"|(?:retraction|update|expression of concern) (?:in|of|for))\b"
    r".*?(?=[.;] (?-i:[A-Z])|$)"
)
# Scopus puts the whole reference list into a note, and it stays there in other formats.
_REFERENCE_LIST = re.compile(r"(?is)\b(?:references|literature cited) ?:.*")
_SHOWN = 200  # characters of an entry that could not be read


def entry_of(
    line: int,
    key: str,
    *,
    title: str,
    authors: Iterable[str],
    date: str,
    venue: str,
    doi: str = "",
    arxiv_id: str = "",
    url: str = "",
    elsewhere: Iterable[str] = (),
    attachments: Iterable[str] = (),
) -> LibraryEntry:
    """`doi` and `arxiv_id` are the fields meant for them, so a malformed one is kept to report.

    Where they are empty, the link, the venue and the texts `elsewhere` are searched for ids.
    """
    if len(title) > limits.TITLE_CHARS:
        return broken(line, key, f"its title is longer than {limits.TITLE_CHARS:,} characters")
    doi, arxiv_id, *others = map(_as_link, (doi, arxiv_id, url, venue, *elsewhere))
    others = [_OF_ANOTHER_WORK.sub("", _REFERENCE_LIST.sub("", text)) for text in others]
    keys = [found for text in (doi, arxiv_id, *others) for found in find_keys(text)]
    link = next(filter(None, map(_LINK.search, others)), None)
    year = _YEAR.search(date)
    cited = Description(
        title=_as_text(title),
        authors=tuple(filter(None, map(_as_text, authors)))[: limits.AUTHORS],
        year=int(year[0]) if year else None,
        venue=_as_text(venue),
        arxiv_id=_id(ARXIV, arxiv_id, keys) or impossible_arxiv_id(" ".join(others)),
        doi=_id(DOI, doi, keys),
        url=link[0] if link else "",
    )
    if not (cited.title or keys or link):
        return broken(line, key, "it has no title, id or link")
    return LibraryEntry(line, cited, clean(key), attachments=tuple(filter(None, attachments)))


def broken(line: int, key: str, cause: str, text: str = "") -> LibraryEntry:
    return LibraryEntry(line, Description(clean(text[:_SHOWN])), clean(key), clean(cause))


def cut_at(starts: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """Each piece of the text from one match to the next, with the number of its first line."""
    offsets = [found.start() for found in starts.finditer(text)]
    line = 1 + text.count("\n", 0, offsets[0] if offsets else 0)
    for start, end in zip(offsets, [*offsets[1:], len(text)], strict=False):
        yield line, text[start:end]
        line += text.count("\n", start, end)


def _id(kind: str, written: str, keys: list[str]) -> str:
    if written and not find_keys(written) and fault_of(written):
        return written
    return next((key.removeprefix(kind) for key in keys if key.startswith(kind)), "")


def _as_text(written: str) -> str:
    return clean(plain_text(written[: limits.TITLE_CHARS]))


def _as_link(written: str) -> str:
    """Without the escapes that TeX needs, as in `10.1162/tacl\\_a\\_00638`."""
    spelt = _TEX_SIGN.sub(lambda sign: _TEX_SIGNS[sign[1]], written[: limits.TITLE_CHARS])
    return clean(_TEX_IN_LINK.sub("", spelt.replace("}{", "} {") if "href" in spelt else spelt))
