"""The lines of a text that came from a PDF, without what the page layout added."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from citegraph.text.cleaning import mend_mojibake

_PAGE_NUMBER = re.compile(
    r"(?i)[-–= ]*(?:\[?page )?(?!(?:19|20)[0-9]{2}$)[0-9]{1,5}(?: ?(?:of|/) ?[0-9]{1,3})?[-–=\] ]*"
)
_LINE_NUMBER = re.compile(r"[0-9]{1,5}")
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")
_SHORTEST_TEXT = 20  # lines; a few may end in one year after another by chance
_SHORTEST_HEAD = 6
_GUTTER = re.compile(r"(?<=\S) {3,}(?=\S)|^ {30,}(?=\S)")
_NARROWEST_COLUMN = 30
# Older TeX sets an accent as a character of its own before the letter: "D´aniel".
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˙¸˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u0327\u030a", strict=True)
)
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])([A-Za-zı])")
# PDFium sets such an accent down later in the line, where nothing tells whose it was.
_STRAY_ACCENT = re.compile(rf"(?:^| )[{''.join(_ACCENTS)}](?= |$)")
_LATE_CEDILLA = re.compile(r"([cCsS])¸(?![cs])")
_LIGATURES = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_IN_LINK = re.compile(r"https?:|www\.|10\.[0-9]{4}|^10\.$|abs/|arXiv:[0-9]{4}\.$")
_REST_OF_LINK = re.compile(
    r"(?!doi|arxiv|https?:|(?:19|20)[0-9]{2}[a-z]?[.,]?$)[a-z0-9]|\S*[/_]\S|[-.?#%=&~]\w"
)
_SEARCHED_FOR_HYPHENS = 200_000  # characters


def split_lines(text: str) -> list[str]:
    """The lines in reading order, with no empty line and no page or line number."""
    if text.count("    ") > text.count("\n"):
        text = "\n".join(line for page in text.split("\f") for line in _in_one_column(page))
    lines = without_line_numbers([line.strip() for line in text.splitlines()])
    return [line for line in lines if line and (len(line) > 24 or not _PAGE_NUMBER.fullmatch(line))]


def without_line_numbers(lines: list[str]) -> list[str]:
    """A manuscript under review has a number before or after each line."""
    written = sum(map(bool, lines))
    for side, split in ((0, str.partition), (-1, str.rpartition)):
        if sum(line[side].isdigit() for line in lines if line) * 2 < max(written, _SHORTEST_TEXT):
            continue
        parts = [split(line, " ") for line in lines]
        numbers = [int(p[side]) for p in parts if p[1] and _LINE_NUMBER.fullmatch(p[side])]
        if sum(b == a + 1 for a, b in pairwise(numbers)) * 2 >= written:
            return [
                part[~side].strip() if _LINE_NUMBER.fullmatch(part[side]) else line
                for line, part in zip(lines, parts, strict=True)
            ]
    return lines


def without_running_heads(lines: Sequence[str], body: Sequence[str]) -> list[str]:
    """The lines without those that also head the pages of the `body`, whatever their number."""
    seen = Counter(body)
    numbered = Counter(
        line.translate(_WITHOUT_DIGITS) for line in body if line[0].isdigit() or line[-1].isdigit()
    )

    def is_head(line: str) -> bool:
        if len(line) < _SHORTEST_HEAD or line[0].islower():
            return False
        if line[0].isdigit() or line[-1].isdigit():
            words = line.translate(_WITHOUT_DIGITS)
            return len(words) >= _SHORTEST_HEAD and numbered[words] > 1
        return seen[line] > 1

    return [line for line in lines if not is_head(line)]


def join_lines(lines: Iterable[str], whole_text: str = "") -> str:
    """Lines as one, with broken words and links made whole.

    The hyphen of "few-" and "shot" stays if `whole_text` has "few-shot" somewhere.
    """
    parts: list[str] = []
    last = ""
    for line in lines:
        first = line.partition(" ")[0]
        if not parts:
            last = ""
        elif _IN_LINK.search(last) and _link_goes_on(last, first):
            pass
        elif last[-1] in "-‐\xad" and len(last) > 1:
            stem = last[:-1].rpartition("-")[2]
            compound = f"{stem}-{first.rstrip('.,:;?')}"[1:]
            if line[0].islower() and whole_text.find(compound, 0, _SEARCHED_FOR_HYPHENS) < 0:
                parts[-1] = parts[-1][:-1]
        elif last[-1] != "–" or len(last) == 1:
            parts.append(" ")
            last = ""
        parts.append(line)
        last = line.rpartition(" ")[2] if " " in line else last[-200:] + line
    return "".join(parts)


def mend_letters(text: str) -> str:
    """The text with its ligatures spelt out and its accents on their letters."""
    if "`" in text or not text.isascii():
        text = _STRAY_ACCENT.sub("", text).strip()
    if text.isascii():
        return text
    text = _LATE_CEDILLA.sub(r"¸\1", mend_mojibake(text))
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", text.translate(_LIGATURES))


def _link_goes_on(link: str, next_word: str) -> bool:
    if link[-1] in "/:-_=#?&":
        return not next_word.istitle() or next_word.endswith(".") or link[-1] != "/"
    return link[-1] not in ",;" and bool(_REST_OF_LINK.match(next_word)) and "://" not in next_word


def _in_one_column(page: str) -> list[str]:
    """The left column and then the right one, if a page has them side by side."""
    lines = page.splitlines()
    starts = Counter(
        gap.end()
        for line in lines
        for gap in _GUTTER.finditer(line)
        if gap.end() >= _NARROWEST_COLUMN
    )
    # An entry's first line starts a little further left than the rest.
    for common, _ in starts.most_common(1):
        near = [start for start in starts if abs(start - common) <= 6]
        edge, beside = min(near), sum(starts[start] for start in near)
        crosses = [line[edge - 2 : edge].strip() != "" for line in lines]
        # On a last page the right column may be only a few lines long.
        if beside * 3 > len(lines) or (beside > 1 and sum(crosses) * 10 < len(lines)):
            left = [
                line if wide else line[:edge] for line, wide in zip(lines, crosses, strict=True)
            ]
            lines = left + [
                line[edge:] for line, wide in zip(lines, crosses, strict=True) if not wide
            ]
    return [" ".join(line.split()) for line in lines]
