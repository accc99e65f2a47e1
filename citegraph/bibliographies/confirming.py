"""Whether the references that a scan lists are in the paper's own reference list.

Calling a reference absent is an accusation, so it needs proof: a list that was read whole, that
holds the scan's other references, and that has no entry which could be this one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz, process

from citegraph.bibliographies.search import BY_SIMILAR_TITLE, BY_TITLE, Sighting, keys_of
from citegraph.identity import COMMON_WORDS, is_distinctive, is_same_work, letters_of
from citegraph.model.bibliographies import ListEntry, ReferenceList, word_checksums
from citegraph.model.identity import ScanMatches, Work
from citegraph.model.scans import Description, Scan
from citegraph.text.citations import parse_reference, starts_with_venue
from citegraph.text.folding import fold_words
from citegraph.text.ids import ids_of
from citegraph.text.names import first_surname

# --------------------------------------------------------------------------------------------------
# Whether a title, as it is worded, can be told from other titles by its words.
#
# It cannot if it is a nickname, is in another language, or was never printed.

_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]{3}")
_BYLINE = 40  # characters that hold an entry's first author

_ACCENTED = re.compile(r"[à-öø-\u024f\u1e00-\u1eff]")
_SAYS_TRANSLATED = re.compile(r"[(\[][Ii]n [A-Z][a-z]+(?:ese|an|sh|ch|ic|ek|ew|ai)\b")
_ENGLISH = frozenset(fold_words("the of and for with to from by on is are how what via using"))
_NOT_ENGLISH = frozenset(
    fold_words(
        "der die das und von zur zum fur mit ein eine einer im bei auf des du le les la et "
        "pour dans une sur de el los las del en para por con una y da dos em uma di della delle "
        "dei il nel van het een voor och og av ve bir dan untuk pada dla na"
    )
)
_ENGLISH_ENDING = re.compile(r"[a-z]{2}(?:ings?|ed|ly|ity|ies|tions?|ments?|ness|ics?|ive|al)$")
_PHRASE = re.compile(r"\b(?:[a-z][a-z-]+,? ){2}[a-z]{2}|\b(?:[A-Z][a-z-]{3,}:? ){4}")
_VOLUME_AND_PAGE = re.compile(r"[ ;][0-9]{1,4}(?: ?\([0-9]+\))?[,:] ?[A-Za-z]?[0-9]")
_PLAIN_WORDS = re.compile(r"[^\s.]+(?: (?![0-9]+(?:,|$))[^\s.]+)+")
# What stands in the place of a title in styles that print none.
_KIND_OF_WORK = re.compile(
    r"in [A-Zp]|(?i:ph\.? ?d|(?:(?:master|doctoral|diploma)\S* )?(?:thesis|dissertation)$"
    r"|unpublished|submitted|to (?:appear|be published)|(?:private|personal) comm|ibid|op\. cit)"
)
_UNDECODED = re.compile(r"\(cid:[0-9]+\)|[\ufffd\ue000-\uf8ff]{2}")
_COINED = re.compile(r"\w[A-Z]|[0-9]")
# Said of a work that is called by its name: "the HumanEval benchmark".
_DESCRIBING = _ENGLISH | {"a", "an", "in", "benchmark", "dataset", "model", "paper", "original"}
_FEWEST_BESIDE_A_NAME = 3  # words
_FEWEST_OF_A_LANGUAGE = 3
_SHORTEST_TITLE = 12  # letters


def _is_nickname(title: str) -> bool:
    """A word or two, or a name such as "GPT-4" with a gloss, may stand for any work."""
    words = title.split()
    plain = [word for word in words if title.isupper() or not _COINED.search(word)]
    if len(plain) < len(words):
        telling = [word for word in fold_words(" ".join(plain)) if word not in _DESCRIBING]
        return len(telling) < _FEWEST_BESIDE_A_NAME
    return len(fold_words(title)) < 2 or len(letters_of(title)) < _SHORTEST_TITLE


def _is_foreign(title: str) -> bool:
    """Whether a title shows signs of another language, so that a scan may translate it."""
    words = fold_words(title.replace("-", ""))
    signs = len(_NOT_ENGLISH.intersection(words)) + bool(_ACCENTED.search(title))
    return signs > len(_ENGLISH.intersection(words)) or bool(_OTHER_SCRIPT.search(title))


def _hides_title(entry: ListEntry, shared_words: Container[str]) -> bool:
    """Whether only its authors can tell an entry from a reference that has an English title.

    `shared_words` are those that several titles of its list have.
    """
    text, title = entry.text, entry.cited.title
    if _OTHER_SCRIPT.search(text[:_BYLINE]) or _SAYS_TRANSLATED.search(text):
        return True
    if _UNDECODED.search(text) or _prints_no_title(entry) or _is_foreign(title):
        return True
    # Preprints and web pages have many short titles of rare words, and are nearly all in English.
    is_online = entry.cited.arxiv_id or entry.cited.url
    return not is_online and _shows_no_english(title, shared_words)


def _shows_no_english(title: str, shared_words: Container[str]) -> bool:
    """Many languages have neither accents nor small words, and any can be transliterated."""
    words = fold_words(title)
    if sum(map(str.isalpha, title.split())) < _FEWEST_OF_A_LANGUAGE:
        return False
    return not any(
        word in _ENGLISH
        or word in ("as", "at", "or")
        or (len(word) > 3 and (word in shared_words or word.removesuffix("s") in COMMON_WORDS))
        or _ENGLISH_ENDING.search(word)
        for word in words
    )


def _prints_no_title(entry: ListEntry) -> bool:
    """As in "A. Lee, Phys. Rev. Lett. 12, 345 (2020)", whose journal may pass for a title."""
    cited, title = entry.cited, entry.cited.title
    if _KIND_OF_WORK.match(title):
        return True
    if len(title.split()) > 5 or _PHRASE.search(entry.text):
        return False
    if not title and (ids_of(cited) or cited.venue or entry.text == cited.url):
        return True
    is_title = _PLAIN_WORDS.fullmatch(title) and not starts_with_venue(title)
    has_pages = bool(_VOLUME_AND_PAGE.search(entry.text.partition("http")[0]))
    return has_pages and bool(cited.year) and not (is_title and cited.venue)


# --------------------------------------------------------------------------------------------------
# Whether the references that a scan lists are in the paper's own reference list.

_MAIN_TITLE = re.compile(r"(.+?)(?:[:(]|[?!.] | [-–—] |—|$)")
_AUTHOR_IN_TITLE = re.compile(r"([^\W\d_]+) et al\b")
_LIGATURE = re.compile("ff[il]?|f[il]")  # some PDFs lose these letters
_UMLAUT = re.compile("(?<=[aou])e")
_LATIN_NAME = re.compile(r"[A-Z][A-Za-z]{3,}")
_SHORTEST_TERM = 4
_MOST_TERMS_SHARED = 0.7
_SOME_TERMS_SHARED = 0.3
_NEARLY_ALL_LETTERS = 92
# With these sizes, any 11 letters that a title and an entry share hold an indexed piece.
_LONG_MAIN_TITLE = 24  # letters; a shorter one may be a phrase of any paper in its field
_ALIKE_IN_PRINT = str.maketrans("1ltfj0ce56hnv9q", "iiiiiooosbbuugg")
_SAME_SHAPES = 76
_SHAPES_COMPARED = 64
_MOST_SEARCHED = 500  # entries
_PIECE, _STEP = 8, 4
# A clue that more entries than this share tells none of them apart.
_MOST_WITH_CLUE = 60
_COMPARED = 10  # entries for each reference


def check_references(
    scan: Scan,
    found: ScanMatches,
    listed: ReferenceList,
    named: Sequence[list[Sighting]],
    works: Mapping[str, Work],
    *,
    fuzzy: bool,
) -> dict[str, bool | None]:
    """Whether the list has each work that the scan cites, by its key. None is unknown.

    `named` holds the works that each entry names. One that only this closer look finds is added.
    """
    own = {match.work for match in found.references}
    cited = {sighting.work for works_named in named for sighting in works_named}
    answers: dict[str, bool | None] = dict.fromkeys(own & cited, True)
    missing = [
        _Reference(reference.cited, works[match.work])
        for reference, match in zip(scan.references, found.references, strict=True)
        if match.work not in cited and match.work != found.paper.work
    ]
    if not missing or not listed.entries:
        return answers
    index = _EntryIndex(listed, [any(one.work in own for one in some) for some in named])
    for reference in missing:
        key, alike = reference.work.key, index.most_like(reference)
        for entry in alike:
            if not entry.is_taken and (method := reference.method_for(entry, fuzzy=fuzzy)):
                if not named[entry.number]:
                    named[entry.number].append(Sighting(key, method))
                answers[key] = True
                break
        else:
            absent = index.rules_out(reference, alike)
            answers[key] = answers.get(key, False) if absent else answers.get(key) or None
    counts = Counter(answers.values())
    if counts[False] > counts[True]:  # the fault is more likely ours than the scan's
        return {key: True for key, answer in answers.items() if answer}
    return answers


class _Entry:
    """An entry in the forms in which it is compared. It `is_taken` by a reference of the scan."""

    def __init__(self, number: int, entry: ListEntry, is_taken: bool) -> None:
        self.number, self.text, self.cited = number, entry.text, entry.cited
        self.is_taken = is_taken
        self.title_words = set(fold_words(entry.cited.title))
        self.letters = letters_of(entry.cited.title)
        self.terms = _terms(self.title_words)
        self.words = fold_words(entry.text)
        self.all_letters = "".join(self.words)

    def clues(self) -> set[str]:
        starts = range(0, len(self.all_letters) - _PIECE + 1, _STEP)
        return {self.all_letters[at : at + _PIECE] for at in starts} | self.terms

    @cached_property
    def shapes(self) -> str:
        return _shapes(self.all_letters)

    @property
    def names_in_title(self) -> list[str]:
        """A name such as "BERT" in a title of another script, which a translation would keep."""
        title = self.cited.title
        names = _LATIN_NAME.findall(title) if _OTHER_SCRIPT.search(title) else []
        return [name.lower() for name in names]

    @property
    def names(self) -> set[str]:
        """What a scan may call its first author: a surname, or an organisation's initials."""
        first = fold_words(self.cited.authors[0]) if self.cited.authors else []
        initials = ["".join(word[0] for word in first)] if len(first) > 2 else []
        own = (*fold_words(self.text[:_BYLINE]), first_surname(self.cited.authors), *initials)
        return set(map(_name_key, own))


class _Reference:
    """What a scan and the rest of the corpus say of one reference."""

    def __init__(self, written: Description, work: Work) -> None:
        parsed = parse_reference(written.title)
        self.work = work
        self.titles = [title for title in dict.fromkeys((parsed.title, work.title)) if title]
        if not parsed.title and work.title in (written.title, work.key):
            self.titles = []
        self.letters = [letters_of(title) for title in self.titles]
        self.terms = [_terms(fold_words(title)) for title in self.titles]
        self.authors = written.authors or parsed.authors or work.authors
        self.year = written.year or parsed.year or work.year
        self.lead = first_surname(self.authors)
        if not self.lead and (named := _AUTHOR_IN_TITLE.search(written.title)):
            self.lead = first_surname([named[1]])
        # A list may file "van Dam" under V, and a scan may turn "Wei Zhao" round.
        words = self.authors[0].split() if self.authors else []
        self.filed_under = max(self.lead, *fold_words(" ".join(filter(str.islower, words))), "")
        self.first_word = "".join(fold_words(words[0])) if len(words) == 2 else ""

    def clues(self) -> Iterator[str]:
        for letters, terms in zip(self.letters, self.terms, strict=True):
            for form in dict.fromkeys((letters, _LIGATURE.sub("", letters))):
                yield from (form[at : at + _PIECE] for at in range(len(form) - _PIECE + 1))
            yield from sorted(terms)

    @property
    def can_be_absent(self) -> bool:
        """A bare id, a nickname such as "HumanEval" or a translation may stand for any entry."""
        return not any(map(_is_foreign, self.titles)) and not all(map(_is_nickname, self.titles))

    def method_for(self, entry: _Entry, *, fuzzy: bool) -> str:
        """Within one paper, a long title settles it even if the scan has the authors wrong."""
        for title, letters, terms in zip(self.titles, self.letters, self.terms, strict=True):
            if letters == entry.letters and is_distinctive(letters):
                return BY_TITLE
            if fuzzy and _share(terms, entry.terms) >= _SOME_TERMS_SHARED:
                cited = entry.cited
                ours = Description(title, self.authors, self.year)
                if is_same_work(ours, Description(cited.title, cited.authors, cited.year)):
                    return BY_SIMILAR_TITLE
        return ""

    def resembles(self, entry: _Entry) -> bool:
        forms = (form for own in self.letters for form in (own, _LIGATURE.sub("", own)))
        if any(form in entry.all_letters for form in forms):
            return True
        if entry.is_taken:
            return False
        whole = entry.all_letters
        return any(_share(terms, entry.terms) >= _MOST_TERMS_SHARED for terms in self.terms) or any(
            (is_distinctive(entry.letters) and entry.letters in letters)
            or fuzz.partial_ratio(letters, whole, score_cutoff=_NEARLY_ALL_LETTERS)
            for letters in self.letters
        )


class _EntryIndex:
    """A list's entries by all that a reference may share with one, so that none is gone through."""

    def __init__(self, listed: ReferenceList, taken: Sequence[bool]) -> None:
        self._listed = listed
        pairs = enumerate(zip(listed.entries, taken, strict=True))
        self._entries = [_Entry(number, entry, is_taken) for number, (entry, is_taken) in pairs]
        self._passed_over = frozenset(listed.passed_over)
        self._ids = {key for entry in listed.entries for key in ids_of(entry.cited)}
        self._by_clue: dict[str, list[int]] = defaultdict(list)
        for entry in self._entries:
            for clue in entry.clues():
                self._by_clue[clue].append(entry.number)
        self._free = free = [entry for entry in self._entries if not entry.is_taken]
        self._main_titles = {_main_title(entry.cited.title) for entry in free} - {""}
        self._titles = {entry.letters for entry in self._entries} - {""}
        self._years_by_name: dict[str, set[int | None]] = defaultdict(set)
        for entry in free:
            for name in entry.names:
                self._years_by_name[name].add(entry.cited.year)
        self._leads = {(first_surname(entry.cited.authors), entry.cited.year) for entry in free}
        self._untranslated = {name for entry in free for name in entry.names_in_title}
        uses = Counter(word for entry in self._entries for word in entry.title_words)
        shared = {word for word, titles in uses.items() if titles > 1}
        opaque = [
            entry
            for entry in free
            if _hides_title(listed.entries[entry.number], shared) and not entry.names_in_title
        ]
        self._opaque_words = {word for entry in opaque for word in entry.words}
        self._years_without_names = {
            entry.cited.year
            for entry in opaque
            if not entry.cited.authors or _OTHER_SCRIPT.search(entry.text[:_BYLINE])
        }
        leads = [lead for e in listed.entries if (lead := first_surname(e.cited.authors))]
        is_sorted = len(leads) > 4 and sum(a > b for a, b in pairwise(leads)) * 10 <= len(leads)
        self._sorted_up_to = leads[-1] if is_sorted else ""

    def most_like(self, reference: _Reference) -> list[_Entry]:
        sharing = (self._by_clue.get(clue, ()) for clue in reference.clues())
        shared = Counter(
            number for some in sharing if len(some) <= _MOST_WITH_CLUE for number in some
        )
        return [self._entries[number] for number, _ in shared.most_common(_COMPARED)]

    def rules_out(self, reference: _Reference, alike: Sequence[_Entry]) -> bool:
        """Whether the list is whole where the reference would stand, and no entry could be it."""
        is_reached = bool(reference.lead) and reference.filed_under < self._sorted_up_to
        if self._listed.fault or not (self._listed.has_sure_end or is_reached):
            return False
        return reference.can_be_absent and not (
            self._ids.intersection(keys_of(reference.work))
            or any(map(self._has_part_of, reference.titles))
            or self._has_author_and_year(reference)
            or self._may_hide(reference)
            or any(map(reference.resembles, alike))
            or self._holds_scattered(reference, alike)
            or self._is_mentioned(reference)
            or self._holds_misread(reference, alike)
        )

    def _is_mentioned(self, reference: _Reference) -> bool:
        """Whether the paper may cite it outside the list, as in a footnote."""
        text, work = self._listed.whole_text, reference.work
        heads = [_main_title(title) for title in reference.titles]
        near = range(reference.year - 1, reference.year + 2) if reference.year else ()
        names = (work.arxiv_id, work.doi, *heads, *(f"{reference.lead}{year}" for year in near))
        phrases = (*reference.titles, *(head for head in heads if len(head) >= _LONG_MAIN_TITLE))
        return any(map(text.has_name, names)) or any(map(text.may_hold, phrases))

    def _holds_misread(self, reference: _Reference, alike: Sequence[_Entry]) -> bool:
        """Whether an entry may be it after OCR, which can leave no word of a title whole."""
        entries = self._free if len(self._free) <= _MOST_SEARCHED else alike
        shapes = [entry.shapes for entry in entries if not entry.is_taken]
        return any(
            process.extractOne(title, shapes, scorer=fuzz.partial_ratio, score_cutoff=_SAME_SHAPES)
            for title in (_shapes(letters)[:_SHAPES_COMPARED] for letters in reference.letters)
        )

    def _has_part_of(self, title: str) -> bool:
        """Whether an entry has its main title or its opening name, or is its subtitle."""
        heads = {_main_title(title), *map(_main_title, title.split()[:1])}
        return (
            bool(heads & self._main_titles) or letters_of(title.partition(":")[2]) in self._titles
        )

    def _has_author_and_year(self, reference: _Reference) -> bool:
        if reference.first_word and (reference.first_word, reference.year) in self._leads:
            return True
        years = self._years_by_name.get(_name_key(reference.lead), ()) if reference.lead else ()
        return any(_are_near(year, reference.year) for year in years)

    def _may_hide(self, reference: _Reference) -> bool:
        """Whether an entry with no title, or with one in another language, could be it."""
        if any(self._untranslated.intersection(fold_words(t)) for t in reference.titles):
            return True
        if not reference.lead:
            return bool(self._opaque_words)
        return reference.lead in self._opaque_words or any(
            _are_near(year, reference.year) for year in self._years_without_names
        )

    def _holds_scattered(self, reference: _Reference, alike: Sequence[_Entry]) -> bool:
        """Whether all words of the title stand near one place, as when two columns were mixed."""
        places = [self._entries[max(e.number - 1, 0) : e.number + 2] for e in alike[:3]]
        texts = ["".join(entry.all_letters for entry in place) for place in places]
        for title in reference.titles:
            unseen = [w for w in fold_words(title) if word_checksums(w)[0] not in self._passed_over]
            if not unseen or any(all(word in text for word in unseen) for text in texts):
                return True
        return False


def _are_near(first: int | None, second: int | None) -> bool:
    """A preprint and its publication are often a year apart."""
    return not first or not second or abs(first - second) <= 1


def _shapes(letters: str) -> str:
    """One spelling for the letters that OCR takes for one another."""
    joined = letters.replace("m", "rn").replace("d", "cl").replace("w", "vv")
    return joined.translate(_ALIKE_IN_PRINT)


def _terms(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word[:6] for word in words if len(word) >= _SHORTEST_TERM)


def _share(ours: frozenset[str], theirs: frozenset[str]) -> float:
    """Dice's coefficient."""
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours else 0.0


def _main_title(title: str) -> str:
    """The letters of the "SWE-bench" of "SWE-bench: Can models…", without an article."""
    words = fold_words(found[1]) if (found := _MAIN_TITLE.match(title)) else []
    return "".join(words[words[:1] in (["a"], ["an"], ["the"]) :])


def _name_key(name: str) -> str:
    """One spelling for "Müller" and "Mueller"."""
    return _UMLAUT.sub("", name)
