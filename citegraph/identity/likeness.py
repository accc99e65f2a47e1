"""How two titles are related, judged by their words alone."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from citegraph.identity.edits import Cost, Edit, are_forms_of_one_word, find_edits, is_numbering
from citegraph.identity.lexicon import EDITION, KNOWN, LARGE, NOTICE, OPENING_WORDS, RESPONSE, STOP
from citegraph.identity.title_parts import Title, Words, count_words, overlap, weigh
from citegraph.text.names import is_company

_PERIODIC = frozenset({"report", "index", "annual", "proceeding", "workshop", "challenge", "state"})
_MOST_TYPOS = 3
_SHORT_WORD = 5  # letters
_ONE_PAPER = 0.5  # the least overlap of words
_LONGEST_NOTICE = 7
_FIELD_WIDTHS = frozenset({80, 100, 120, 128, 150, 200, 250, 255, 256})  # characters
_MATERIALS = frozenset({"and", "code", "data", "dataset", "material", "software", "source"})
_STUDY = re.compile(
    r"an? (?:(?:brief|case|comprehensive|critical|empirical|literature|security|systematic) )*"
    r"(?:analysis|overview|retrospective|review|study|survey|tutorial)\b(?P<topic>.*)"
)
_VERBS = frozenset({"is", "are", "can", "do", "doe", "will", "should"})
# Half the titles of the field end in these words, so citers leave them out.
_FILLER = LARGE | {"language", "model"}
# These also end the titles of works in their own right: "Agents: A Review".
_OWN_SUBTITLE = frozenset(
    {"review", "summary", "note", "editor", "letter", "editorial"}
    | {"appraisal", "assessment", "follow", "perspective"}
)


class Kind(IntEnum):
    """From the most to the least alike."""

    EQUAL = 0
    SPELLING = 1  # typos, British spelling, plurals, stop words
    NO_SUBTITLE = 2
    NO_PREFIX = 3
    CUT_OFF = 4  # ends in "...", or perhaps in the middle of a word or phrase
    SLIP = 5  # one letter differs, which may make another word
    INSIDE = 6  # one title is the other with words added
    LABEL = 7  # one title is only the other's closing "(Name)"
    KEY_WORD = 8  # one word is replaced
    REWORDED = 9
    SEQUEL = 10  # another version, part or model, or a reply


SHORTENED = (Kind.NO_SUBTITLE, Kind.NO_PREFIX, Kind.CUT_OFF, Kind.LABEL)


class Likeness(NamedTuple):
    """`overlap` is the weighted share of words in common. `shorter` has no more words."""

    kind: Kind
    overlap: float
    shorter: Title
    longer: Title

    @property
    def same_head(self) -> bool:
        """Both have a subtitle after one name, or after one phrase with two rare words."""
        if not self.shorter.breaks or not self.longer.breaks:
            return False
        ours, theirs = (title.words[: title.breaks[0]] for title in (self.shorter, self.longer))
        specific = bool(self.shorter.name) or len(set(ours) - KNOWN) >= 2
        return specific and "".join(ours) == "".join(theirs)

    @property
    def other_name(self) -> bool:
        return bool(self.shorter.name and self.longer.name) and not self.same_head

    @property
    def shared_subtitle(self) -> int:
        """How many terms the subtitles share, if they are near equal after unlike names."""
        ours, theirs = self.shorter, self.longer
        if not self.other_name or any(
            len(word) > 1 for word in set(ours.name) & set(theirs.name) - STOP
        ):
            return 0
        few, many = sorted(
            (set(title.words[title.breaks[0] :]) - STOP for title in (ours, theirs)), key=len
        )
        return len(few) if few <= many and len(many) <= len(few) + 1 else 0

    @property
    def is_prefix(self) -> bool:
        return self.longer.letters.startswith(self.shorter.letters)

    @property
    def may_end_in_whole_word(self) -> bool:
        """The shorter stops inside a word of the longer, but nothing shows that it was cut.

        "Niger" is not a cut "Nigeria". Signs of a cut are dots, the stump of an everyday word,
        and a title that fills a database's field exactly.
        """
        shorter, longer = self.shorter, self.longer
        if self.kind is not Kind.CUT_OFF or shorter.cut_off:
            return False
        last, *rest = longer.words[len(shorter.words) - 1 :]
        stump = shorter.words[-1]
        if stump == last or (rest and len(shorter.text) in _FIELD_WIDTHS):
            return False
        return last not in KNOWN or len(stump) < 3 or stump in KNOWN or stump in OPENING_WORDS

    @property
    def is_start(self) -> bool:
        """The shorter is the first words of the longer, which goes on without a break."""
        words = self.shorter.words
        return self.kind is Kind.INSIDE and self.longer.words[: len(words)] == words

    @property
    def lacks_only_filler(self) -> bool:
        """The longer merely goes on "… in Large Language Models"."""
        added = set(self.longer.words[len(self.shorter.words) :]) - STOP
        return self.is_start and added <= _FILLER and added.isdisjoint(self.shorter.terms)

    @property
    def adds_nickname(self) -> bool:
        """The longer is a whole title with a name before or after it: "GPT-3: Language…".

        A title that opens with "A" describes the name, and several names may share it.
        """
        name, text = self.longer.short_name, self.longer.text
        if not name or self.kind not in (Kind.NO_PREFIX, Kind.NO_SUBTITLE):
            return False
        words = self.shorter.words
        if text.startswith(name):
            added = self.longer.words[-len(words) :] == words or self.kind is Kind.NO_PREFIX
        else:
            added = self.kind is Kind.NO_SUBTITLE
        initials = "".join(word[0] for word in words if word not in STOP)
        whole = len(self.shorter.terms - LARGE) >= 4 and words[0] not in ("a", "an")
        return added and (whole or (len(initials) > 2 and initials == name.lower()))

    @property
    def may_be_paraphrase(self) -> bool:
        """After one name, the subtitles share telling words, as a retold subtitle does."""
        if not self.same_head or not self.shorter.name or self.kind is Kind.SEQUEL:
            return False
        ours, theirs = (t.terms - {*t.name, *_FILLER} for t in (self.shorter, self.longer))
        return (
            weigh(
                a for a in ours if a in theirs or any(are_forms_of_one_word(a, b) for b in theirs)
            )
            >= 2
        )

    @property
    def adds_study(self) -> bool:
        """The longer goes on ": A Survey" or the like, so the shorter may be what it is about."""
        if self.kind is not Kind.NO_SUBTITLE:
            return False
        found = _STUDY.match(" ".join(self.longer.words[len(self.shorter.words) :]))
        return found is not None and (self.shorter.short or not found["topic"])


@lru_cache(maxsize=1 << 14)
def compare_titles(first: Title, second: Title) -> Likeness:
    """The closest relation that holds between two titles, in either order."""
    if first.signature[0] == second.signature[0]:
        kind = Kind.SEQUEL if _labels_conflict(first, second) else Kind.EQUAL
        return Likeness(kind, 1.0, first, second)
    shorter, longer = sorted(
        (first, second), key=lambda title: (len(title.words), len(title.letters), title.signature)
    )
    return Likeness(_kind(shorter, longer), overlap(shorter, longer), shorter, longer)


def are_two_papers(first: Title, second: Title) -> bool:
    """Whether two scans' own titles are too unlike for one paper, whatever id or link they share.

    A scan's title was read off the paper, so it is surer than its id.
    """
    titles = compare_titles(first, second)
    return titles.kind > Kind.LABEL and not titles.same_head and titles.overlap < _ONE_PAPER


def _kind(shorter: Title, longer: Title) -> Kind:
    if not shorter.words or shorter.is_too_long or longer.is_too_long:
        return Kind.REWORDED
    if _labels_conflict(shorter, longer) or (0 != shorter.edition != longer.edition != 0):
        return Kind.SEQUEL
    if _is_rearranged(shorter, longer):
        return Kind.SPELLING
    names = _names(shorter, longer)
    edits = find_edits(shorter.words, longer.words, names)
    cost = max((edit.cost for edit in edits), default=Cost.NONE)
    if cost <= Cost.SLIP and len(edits) <= _MOST_TYPOS:
        if _lengthens_last_word(shorter, longer):
            return Kind.CUT_OFF
        slipped = cost == Cost.SLIP or _asks_what_the_other_states(shorter, longer)
        return Kind.SLIP if slipped else Kind.SPELLING
    if _is_cut_off(shorter, longer, marked=True):
        return Kind.CUT_OFF
    if _is_sequel(shorter, longer, edits) or _is_notice(shorter, longer):
        return Kind.SEQUEL
    if kind := _dropped_part(shorter, longer, names):
        return kind
    if spells_out_name(shorter, longer):
        return Kind.NO_SUBTITLE
    if adds_maker(shorter, longer):
        return Kind.NO_PREFIX
    if _is_cut_off(shorter, longer, marked=False):
        return Kind.CUT_OFF
    if longer.label_words == shorter.words and not longer.short:
        return Kind.LABEL
    changes = [edit for edit in edits if edit.cost >= Cost.WORDS]
    if not any(edit.old for edit in changes):
        return Kind.INSIDE
    if len(changes) == 1 and _replaces_word(changes[0]):
        return Kind.KEY_WORD
    return Kind.REWORDED


def _lengthens_last_word(shorter: Title, longer: Title) -> bool:
    """As "planet" does "plane". One more letter seldom makes another word of a long one."""
    ours, theirs = shorter.words[-1], longer.words[-1]
    only_there = shorter.words[:-1] == longer.words[:-1] and len(ours) <= _SHORT_WORD
    is_typo = not KNOWN.isdisjoint((ours, theirs)) or theirs in (ours, ours + "s", ours + ours[-1])
    return only_there and theirs.startswith(ours) and not is_typo


def _is_rearranged(shorter: Title, longer: Title) -> bool:
    """Whether a part or a year only stands at the other end, or in brackets."""
    ours, theirs = shorter.words, longer.words
    ours, theirs = (_subject_first(words[words[0] == "the" :]) for words in (ours, theirs))
    if ours == theirs and len(shorter.words) < len(longer.words):
        return True
    if len(ours) != len(theirs):
        return theirs in ((*ours, shorter.label), (shorter.label, *ours))
    if ours and any(
        a[0].isdigit() and a[1:] + a[:1] == b for a, b in ((ours, theirs), (theirs, ours))
    ):
        return ours != theirs
    return shorter.terms == longer.terms and any(
        one.words[at:] + one.words[:at] == other.words
        for one, other in ((shorter, longer), (longer, shorter))
        for at in one.breaks[:1]
    )


def _subject_first(words: Words) -> Words:
    """ "System card for GPT-5" as "GPT-5 system card"."""
    if words[1:2] in (("card",), ("report",)) and words[2:3] in (("for",), ("of",)):
        return words[3:] + words[:2]
    return words


def _asks_what_the_other_states(first: Title, second: Title) -> bool:
    """As "Is Attention All You Need?" does."""
    verbs = _VERBS.intersection((first.words[0], second.words[0]))
    return (
        first.words[0] != second.words[0]
        and bool(verbs)
        and verbs <= {*first.words[1:], *second.words[1:]}
    )


def _is_notice(shorter: Title, longer: Title) -> bool:
    """Whether the longer is a text about the shorter: "Book Review: …", "…: Authors' reply"."""
    extra = len(longer.words) - len(shorter.words)
    if not 0 < extra <= _LONGEST_NOTICE or shorter.short:
        return False
    if longer.words[extra:] == shorter.words:
        added = longer.words[:extra]
        announces = extra in longer.breaks and added[-1] in ("for", "of", "on", "to", "re")
        announces |= extra in longer.breaks and _MATERIALS.issuperset(added)
        return announces or added == ("re",) or not NOTICE.isdisjoint(added)
    ends_at_break = longer.words[:-extra] == shorter.words and len(shorter.words) in longer.breaks
    added = longer.words[-extra:]
    return ends_at_break and len(set(added) - STOP) <= 3 and _names_notice(added)


def _names_notice(words: Iterable[str]) -> bool:
    return any(word in NOTICE and word not in _OWN_SUBTITLE for word in words)


def adds_maker(shorter: Title, longer: Title) -> bool:
    """As "OpenAI GPT-4 Technical Report" does. "Meta" is also an everyday word."""
    maker, *rest = longer.words
    if maker == "meta" and not longer.text.startswith(("Meta's", "Meta’s", "Meta L")):
        return False
    return tuple(rest) == shorter.words and shorter.size > 2 and is_company(maker.removesuffix("s"))


def spells_out_name(shorter: Title, longer: Title) -> bool:
    """As "Low-Rank Adaptation (LoRA)" does for "LoRA: Low-Rank Adaptation of…"."""
    named = bool(longer.name) and shorter.label_words == longer.name
    return named and longer.words[len(longer.name) :][: len(shorter.words)] == shorter.words


def _names(first: Title, second: Title) -> frozenset[str]:
    """Words in which one letter makes another model: CodeBERT and CodeBART."""
    heads = [title.name for title in (first, second) if len(title.name) == 1]
    return frozenset(first.coined).union(second.coined, *heads)


def _labels_conflict(first: Title, second: Title) -> bool:
    """Two "(ACRONYM)" notes may name two methods of one paper, but two numbers name two works."""
    ours, theirs = first.label.casefold(), second.label.casefold()
    if ours == theirs:
        return False
    if _notice_in(first) != _notice_in(second):
        return True
    if not ours or not theirs:
        return False
    if ours[:4].isdigit() or theirs[:4].isdigit():
        return (
            ours.isdigit()
            and theirs.isdigit()
            and (first.is_yearly or not _PERIODIC.isdisjoint(first.terms))
        )
    return first.short or re.sub(r"[\d.]", "", ours) == re.sub(r"[\d.]", "", theirs)


def _notice_in(title: Title) -> set[str]:
    """ "(Erratum)" is another text, while "(retracted)" and "(poster)" describe this one."""
    words = set(title.label_words)
    if {"book", "review"} <= words:
        return words
    return words & (RESPONSE | {"artifact", "concern", "package"})


def _is_sequel(shorter: Title, longer: Title, edits: list[Edit]) -> bool:
    ours, theirs = sorted(("".join(shorter.name), "".join(longer.name)), key=len)
    if len(ours) > 1 and ours != theirs and ours in theirs:
        return True  # "ERNIE 3.0 Titan: ...", "QLoRA: ..."
    if _numbers_conflict(shorter.words, longer.words):
        return True
    for edit in edits:
        if edit.cost == Cost.NUMBER and not _adds_name(edit, longer):
            return True
        at_an_end = edit.start in (0, len(shorter.words))
        if not edit.old and at_an_end and _announces_sequel(edit.new, alone=len(edits) == 1):
            return True
    return False


def _adds_name(edit: Edit, longer: Title) -> bool:
    """The "T5" of "T5: Exploring…" names the work, and does not number it."""
    is_name = not edit.old and "".join(edit.new) == longer.short_name.lower()
    return is_name and len(edit.new) == 2 and len(edit.new[0]) == 1 and edit.new[0].isalpha()


def _announces_sequel(added: Words, *, alone: bool) -> bool:
    """As in "Reply to ...", "Author correction: ..." and "... Part 2: Results"."""
    if alone and len(added) <= 3 and not RESPONSE.isdisjoint(added):
        return True
    return len(added) > 1 and added[0] in EDITION and is_numbering(added[:2])


def _numbers_conflict(first: Words, second: Words) -> bool:
    """Whether one word carries different small numbers: "Llama 2 ..." and "... Llama 3 ..."."""
    ours, theirs = _numbered(first), _numbered(second)
    return any(ours[word].isdisjoint(theirs[word]) for word in ours.keys() & theirs.keys())


def _numbered(words: Words) -> dict[str, set[Words]]:
    numbers: dict[str, set[Words]] = {}
    for at, (word, following) in enumerate(pairwise(words)):
        if following.isdigit() and len(following) < 3 and word.isalpha() and word not in STOP:
            number = tuple(filter(str.isdigit, words[at + 1 : at + 3]))
            numbers.setdefault(word, set()).add(number)
    return numbers


def _dropped_part(shorter: Title, longer: Title, names: frozenset[str]) -> Kind | None:
    for start, end in longer.spans():
        if abs(end - start - len(shorter.words)) <= 2 and end - start < len(longer.words):
            edits = find_edits(shorter.words, longer.words[start:end], names)
            if all(edit.cost == Cost.TYPO for edit in edits) and len(edits) < shorter.size:
                return Kind.NO_PREFIX if start else Kind.NO_SUBTITLE
    return None


def _is_cut_off(shorter: Title, longer: Title, *, marked: bool) -> bool:
    if shorter.cut_off != marked or not longer.letters.startswith(shorter.letters):
        return False
    last = shorter.words[-1]
    in_a_word = last != longer.words[len(shorter.words) - 1] and not last.isdigit()
    least = 2 if shorter.short_name else 3
    in_the_subtitle = bool(shorter.breaks) and len(shorter.words) >= shorter.breaks[0] + least
    return marked or last in STOP or in_the_subtitle or (in_a_word and last not in shorter.coined)


def _replaces_word(edit: Edit) -> bool:
    """Another ending on the same word is a rewording: "diverse" and "diversified"."""
    if not edit.new or max(count_words(edit.old), count_words(edit.new)) > 3:
        return False
    few, many = sorted((edit.old, edit.new), key=len)
    rest = [new for new in many if not any(are_forms_of_one_word(old, new) for old in few)]
    return len(many) - len(rest) < max(len(few), 1) or not KNOWN.issuperset(rest)
