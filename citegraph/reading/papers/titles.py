"""A paper's own title among the lines of its first page. In doubt there is none."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from citegraph.reading.papers.front_matter import (
    Bylines,
    is_address,
    is_banner,
    is_linking_word,
    opens_abstract,
    opens_first_section,
)
from citegraph.reading.papers.lines import join_lines
from citegraph.text.folding import fold_words

_ENDS_SENTENCE = re.compile(r"(?<!\bvs)(?<!\b[A-Z])\.[)\"”]?$|[a-z]{3}\. [A-Z]\w* [a-z].*[a-z,]$")
_FOOTNOTE_MARK = re.compile(r"\s*(?:[*∗†‡§¶⋆★☆✩⁎][,0-9]*)+$")
_VOLUME_AFTER = re.compile(r"\W{0,3}(?:[0-9(]|[Vv]ol)")
_NUMBERED_HEADING = re.compile(r"(?:[0-9]|[IVX]+\.|Chapter)[.0-9]* [A-Z0-9]")
_MARK_IN_BYLINE = re.compile(r"[a-z](?:,? ?[0-9∗*†],[∗*†]|[∗†‡],? (?:and )?[A-Z]|,[0-9] [A-Z])")
_OPENS_MID_SENTENCE = re.compile(r"[a-z]+[.,;]|[a-z]+(?: [^A-Z]*)?$")
_MOST_LINES = 5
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
        # The name of a journal or a series may be set larger, but it is short and has no authors.
        if len(first.text.split()) <= _LONGEST_NAME and not self._is_byline(first.end):
            for other in others:
                is_longer = other.end > first.end and len(other.text) > len(first.text)
                if (
                    is_longer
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
        return [run for run in runs if len(run) <= _MOST_LINES + 2]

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
        while start and end - start < _MOST_LINES:
            line = self._lines[start - 1]
            if self._is_foreign(start - 1) or "@" in line or _ENDS_SENTENCE.search(line):
                break
            if start < end and not self._runs_on(start):
                is_running_head = self._text.count(f"\n{line}\n") > 2
                if len(line) < _WRAPPED or is_running_head or self._has_names(start - 1):
                    break
            start -= 1
        is_prose = end - start == _MOST_LINES or _OPENS_MID_SENTENCE.match(self._line(start))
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
