"""Titles and names without the TeX, HTML and Markdown that they were typed in."""

import html
import re
import unicodedata

_ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328",
}  # fmt: skip
_SYMBOLS = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ",
    "aa": "å", "AA": "Å", "i": "i", "j": "j", "ell": "l", "times": "×", "infty": "∞", "pm": "±",
    "to": "→", "rightarrow": "→", "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "neq": "≠",
    "sim": "~", "approx": "≈", "cdot": "·", "star": "*", "ast": "*", "sqrt": "√", "ldots": "…",
    "dots": "…", "textendash": "–", "textemdash": "—", "textquotesingle": "'", "textbackslash": " ",
}  # fmt: skip
_STYLE = re.compile(
    r"text[a-z]*|math[a-z]*|emph?|bf|it|rm|sc|sf|tt|bm|cal|[mh]box|url|xspace"
    r"|underline|boldsymbol|operatorname|ensuremath|left|right|hat|tilde|bar"
)
_ACCENT = re.compile(
    r"""\\(?:([`'^~=."])|([uvHrdck])(?=[ {])) ?(?:\{\\?([A-Za-z])\}|\\?([A-Za-z]))"""
)
_LETTER = re.compile(r"\\(ss|[oOlL]|ae|AE|oe|OE|aa|AA)(?: (?=[a-z])|\{\})")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_MATH = re.compile(r"(?<!\\)\$(?=\S)([^$]{1,200})(?<=[^\s\\])\$")
_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|sub|sup|sc|scp|tt|span|italic|bold|mml:\w+|jats:\w+)"
    r"(?: [^<>]{0,200})?/?>",
    re.IGNORECASE,
)
HTML_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2})(?=\w)([^*]{1,300})\1(?![\w*])")
_LINK = re.compile(r"^\[([^\]]+)\]\((https?://\S+)\)")
_MARKUP = re.compile(r"[\\${&<*\[`]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def plain_text(text: str) -> str:
    """The text as a reader would see it, on one line. Dollar amounts and `<` stay."""
    if _MARKUP.search(text):
        text = _TAG.sub("", HTML_ENTITY.sub(lambda found: html.unescape("&" + found[1]), text))
        text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1 (\2)", text))
        text = _without_tex(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def without_unknown_commands(tex: str) -> str:
    """For TeX that a style wrote, whose own commands print nothing. `plain_text` keeps names."""

    def kept(found: re.Match[str]) -> str:
        is_known = found[1] in _ACCENTS or found[1] in _SYMBOLS or _command(found) != found[1]
        return found[0] if is_known else ""

    return _COMMAND.sub(kept, tex)


def _without_tex(text: str) -> str:
    text = _MATH.sub(lambda math: re.sub(r"[_^]", "", _COMMAND.sub(_command, math[1])), text)
    text = _ACCENT.sub(lambda a: (a[3] or a[4]) + _ACCENTS[a[1] or a[2]], text)
    text = _LETTER.sub(lambda letter: _SYMBOLS[letter[1]], text)
    text = _COMMAND.sub(_command, text)
    text = re.sub(r"\\[\\,; ]", " ", text)
    text = re.sub(r"\\[-/!()]|(?<!\\)[{}]", "", text)
    return re.sub(r"\\(\W|_)", r"\1", text).replace("``", "“").replace("''", "”")


def _command(found: re.Match[str]) -> str:
    name = found[1]
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if _STYLE.fullmatch(name):
        return ""
    letter = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return unicodedata.lookup(
            f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {letter}"
        )
    except KeyError:
        return name
