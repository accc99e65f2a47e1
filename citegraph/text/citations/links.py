"""The ids and URLs in a reference, which are taken out before the rest is read."""

import re

from citegraph.text.citations.parts import LINK
from citegraph.text.ids import find_keys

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


def without_markdown_links(text: str) -> str:
    return _MARKDOWN_LINK.sub(_spell_out_link, text) if "](" in text else text


def _spell_out_link(link: re.Match[str]) -> str:
    """A Markdown link's text is the title, unless it only says what lies behind the link."""
    if _LINK_TEXT.fullmatch(link[1]):
        return f" {link[2]} "
    return f"{link[1]} {link[2]} "


def take_links(text: str) -> tuple[str, list[str], str]:
    """The text with `LINK` in place of each id and URL, all of those, and the first URL."""
    found = list(_ID_OR_URL.finditer(text))
    if not found:
        return text, [], ""
    url = next((link["url"].replace(" ", "") for link in found if link["url"]), "")
    text = _BRACKETED_LINK.sub(LINK, _ID_OR_URL.sub(LINK, text))
    return text, [link.group() for link in found], url


def keys_of(links: list[str]) -> tuple[str, ...]:
    """A link to a publisher's PDF may hold the DOI and then a path, which is no second DOI."""
    keys = dict.fromkeys(key for link in links for key in find_keys(link))
    return tuple(key for key in keys if not any(key.startswith(f"{one}/") for one in keys))
