"""The stamp that a publisher adds to the title of a retracted or withdrawn work."""

import re

_KIND = "(?:article|chapter|paper|manuscript|book)"
_WORDS = rf"(?:{_KIND} )?(?:retracted|withdrawn)(?: {_KIND})?"
_CAPITALS = rf"(?-i:{_WORDS.upper()})"
# Web of Science adds where the notice is: "(Retracted article. See vol. 12, pg. 3, 2015)".
_ASIDE = rf"[\[(【] ?{_WORDS}(?:\. See [^()]{{1,60}})? ?[\])】]"
_BREAK = r"(?: ?[:：] ?| [-–—] |[–—])"
_OPENINGS = (
    # "Withdrawn: ..." can open an ordinary title, so alone it is a stamp only in capitals.
    rf"(?:{_CAPITALS}|(?!withdrawn{_BREAK}){_WORDS}){_BREAK}",
    rf"{_CAPITALS}\.? (?=(?-i:[A-Z][a-z ]))",
    rf"{_ASIDE}:? ?",
)
_STAMP = re.compile(
    rf"^(?:{'|'.join(_OPENINGS)})+|(?: {_ASIDE}|(?:: | [-–—] ){_CAPITALS})\.?$", re.IGNORECASE
)


def take_stamp(title: str) -> tuple[str, str]:
    """The title without its stamp, and "retracted", "withdrawn" or nothing.

    >>> take_stamp("RETRACTED CHAPTER: Counting Otters")
    ('Counting Otters', 'retracted')
    """
    lower = title.lower()
    stamp = _STAMP.search(title) if "retracted" in lower or "withdrawn" in lower else None
    if not stamp:
        return title, ""
    state = "retracted" if "retracted" in stamp[0].lower() else "withdrawn"
    return _STAMP.sub("", title).strip(), state
