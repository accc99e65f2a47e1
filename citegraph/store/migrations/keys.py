"""The work that a key names, if it was made from an earlier reading of the work's references."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.model import keys as form
from citegraph.model.identity import Place, ScanMatches, Work
from citegraph.model.scans import Description, Scan
from citegraph.store.migrations.readings import (
    Reading,
    readings_of,
    surnames_in_byline,
    surnames_in_notes,
)
from citegraph.text.folding import fold_words
from citegraph.text.ids import find_keys, parse_key
from citegraph.text.names import first_surname

_LABEL = re.compile(r"[(\[] ?([^()\[\]]+?) ?[)\]]")
_YEAR = re.compile(r"(?<![\w./:])(?:1[6-9]|20)[0-9]{2}(?![0-9]|\.[0-9])")
_NOTED_AUTHOR = re.compile(r"\w[\w'’-]+(?=, [A-Z]\.|,? et\.? al\b)")
_LONGEST_SHORT = 10  # words; no longer title was ever taken for a short or generic one
_LONGEST_NOTES = 80  # characters; the longer forms of a key are tried only where there are fewer


class _Written(NamedTuple):
    cited: Description
    place: Place
    citer: str


class MatchedScans(NamedTuple):
    scans: Mapping[str, Scan]
    matches: Mapping[str, ScanMatches]
    works: Mapping[str, Work]

    def works_of(
        self, keys: Collection[str], spellings: Collection[str] | None = None
    ) -> dict[str, str]:
        """Today's key for each earlier one that is found, if need be among some `spellings` only.

        If a work has been split since, its key finds the most cited part.
        """
        wanted = set(filter(form.is_title_key, keys))
        found: dict[str, str] = {}
        works = self._references(spellings) if wanted else []
        for texts_of in (_usual_texts, _longer_texts):
            for work, references in works:
                if not wanted:
                    return found
                fitting = wanted.intersection(map(form.hashed, texts_of(references)))
                found |= dict.fromkeys(sorted(fitting), work)
                wanted -= fitting
        return found

    def _references(self, spellings: Collection[str] | None) -> list[tuple[str, list[_Written]]]:
        by_work: dict[str, list[_Written]] = defaultdict(list)
        for name, own in self.matches.items():
            scan = self.scans[name]
            written = (scan.paper, *(reference.cited for reference in scan.references))
            for match, cited in zip((own.paper, *own.references), written, strict=True):
                citer = form.citer_in_key(scan, match.position)
                by_work[match.work].append(_Written(cited, Place(name, match.position), citer))
        for key, work in self.works.items():
            if key not in by_work:  # only reference lists name it
                cited = Description("", work.authors, work.year, work.venue)
                titles = (replace(cited, title=title) for title in work.spellings)
                by_work[key] = [_Written(one, Place("", 0), "") for one in titles]
        return [
            (key, [one for one in own if spellings is None or one.cited.title in spellings])
            for key, own in sorted(by_work.items(), key=lambda item: (-len(item[1]), item[0]))
        ]


def with_earlier_keys(
    today: MatchedScans, earlier: Mapping[str, Work]
) -> tuple[dict[str, Work], tuple[str, ...]]:
    """The works, with those keys of an `earlier` build as aliases that they lack; and those keys.

    A link into the page holds a key, and the page finds only what its build lists.
    """
    works = dict(today.works)
    known = {key: work.key for work in works.values() for key in (work.key, *work.aliases)}
    by_spellings, earlier_by_spellings = _by_spellings(works), _by_spellings(earlier)
    found, changed = {}, {}
    for key, old in earlier.items():
        if key in known:
            continue
        heirs = by_spellings[old.spellings]
        if not form.is_title_key(key):
            if (respelt := parse_key(key)) in known:
                found[key] = known[respelt]
        elif len(heirs) == len(earlier_by_spellings[old.spellings]) == 1:
            [found[key]] = heirs
        else:
            changed[key] = old
    found |= today.works_of(changed, {title for old in changed.values() for title in old.spellings})
    for key, now in found.items():
        works[now] = replace(works[now], aliases=tuple(sorted((*works[now].aliases, key))))
    return works, tuple(sorted(found))


def _by_spellings(works: Mapping[str, Work]) -> dict[tuple[str, ...], set[str]]:
    keys = defaultdict(set)
    for work in works.values():
        keys[work.spellings].add(work.key)
    return keys


def _usual_texts(references: Iterable[_Written]) -> Iterator[str]:
    named = (replace(one.cited, year=None, venue="") for one in references)
    for cited in dict.fromkeys(named):
        labels = _labels(cited)
        for reading, texts in _titles_and_surnames(cited):
            yield from texts
            if reading.title.count(" ") < _LONGEST_SHORT:
                yield from (form.by_label(*two) for two in product(texts, labels))


def _longer_texts(references: Collection[_Written]) -> Iterator[str]:
    """Those of generic titles, and of works that share their title and first author."""
    alike: dict[object, list[Description]] = defaultdict(list)
    for cited in dict.fromkeys(one.cited for one in references):
        alike[cited.authors[:1], _ids(cited)].append(cited)
    for cited, place, citer in references:
        ids = _ids(cited)
        years = [[cited.year]] if cited.year else [[], *([int(y)] for y in _years(cited))]
        contexts = {"", " ".join(fold_words(cited.title))}
        contexts |= {form.context_of(cited, None), form.context_of(cited, citer)}
        details = list(_details(cited, alike[cited.authors[:1], ids], years))
        for reading, texts in _titles_and_surnames(cited):
            if reading.title and len(reading.before + reading.after) > _LONGEST_NOTES:
                continue
            if reading.title.count(" ") < _LONGEST_SHORT:
                generic = product(texts, years, contexts, {ids, ()})
                labelled = product(texts, _labels(cited))
                texts = [
                    *texts,
                    *(form.by_label(*parts) for parts in labelled),
                    *(form.by_context(*parts) for parts in generic),
                ]
            for text in texts:
                yield from (text, form.by_place(text, place))
                yield from (form.by_details(text, one) for one in details)


def _titles_and_surnames(cited: Description) -> Iterator[tuple[Reading, list[str]]]:
    in_fields = {""}
    if bylines := (*cited.authors[:1], *(cited.written_authors or ())[:1]):
        in_fields = set().union(*map(surnames_in_byline, bylines))
    is_signed = bool(first_surname(cited.authors))
    for reading in (*readings_of(cited.title), Reading(cited.title, "", "")):
        surnames = in_fields if is_signed else in_fields | surnames_in_notes(reading)
        letters = form.letters_in_key(reading.title)
        yield reading, [form.by_title(letters, surname) for surname in surnames]


def _details(
    cited: Description, alike: list[Description], years: list[list[int]]
) -> Iterator[form.KeyDetails]:
    """Those of one reference, and of those together that have its first author and ids."""
    fullest = max((len(one.authors), one.authors) for one in alike)[1]
    all_years = sorted({one.year for one in alike if one.year})
    venue = max(one.venue for one in alike)
    bylines = {cited.authors}
    if not cited.authors:
        bylines.update((name,) for name in _NOTED_AUTHOR.findall(cited.title)[:1])
    for label in _labels(cited):
        yield form.KeyDetails(label, fullest, all_years, venue, _ids(cited))
        for authors, year in product(bylines, years):
            yield form.KeyDetails(label, authors, year, cited.venue, _ids(cited))


def _labels(cited: Description) -> set[str]:
    return {"", *_LABEL.findall(cited.title)[-2:], *_years(cited)}


def _years(cited: Description) -> list[str]:
    return _YEAR.findall(cited.title)[-2:]


def _ids(cited: Description) -> tuple[str, ...]:
    texts = (cited.arxiv_id, cited.doi, cited.url, cited.title, cited.venue)
    return tuple(dict.fromkeys(key for text in texts if text for key in find_keys(text)))
