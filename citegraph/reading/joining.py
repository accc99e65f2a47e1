"""What joins a review's files before their works are matched: attachments, labels and questions.

Records with a title or an id need none of this, since matching makes them one paper.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from citegraph.model.base import Severity
from citegraph.model.libraries import LibraryEntry
from citegraph.model.scans import Answer, Description, InputKind, Scan
from citegraph.parallel import Workers
from citegraph.progress import Progress
from citegraph.reading.libraries.records import attached_names, places_of
from citegraph.reading.papers.records import read_citing_papers
from citegraph.reading.source import Document, FileResult, Location, Source
from citegraph.text.cleaning import clean
from citegraph.text.english import counted, listing
from citegraph.text.folding import fold, fold_typing, fold_words
from citegraph.text.ids import ARXIV, find_keys
from citegraph.text.names import first_surname, parse_author
from citegraph.text.titles import title_key

_LABEL = re.compile(
    r"(?i)(?:#[0-9]+\W+)?(?P<names>[^\W\d][^0-9(:]{0,80}?)"
    r"(?P<others>[ ,_]*et[ ._]?al\b\.?)?[ ,_.-]*"
    r"\(?(?P<year>(?:1[89]|20)[0-9]{2}) ?(?P<letter>[a-z]?)\)?\.?(?: ?[\[(][0-9]+[])])?"
)
_NUMBERED = re.compile(r"(?i)(?:study|paper|trial|article|ref|[a-z]{0,2})[ #._-]*[0-9]+[a-z]?")
_WORDS_OF_A_LABEL = 3
_SAME_PAPER = 70  # of 100: how far a PDF's title must be like that of its entry
_NAMED = 3


def attach_pdfs(
    results: dict[Source, FileResult],
    places: dict[Source, Location],
    progress: Progress,
    workers: Workers,
) -> None:
    """Read the PDFs that libraries lead to, and give each the details of its entry."""
    libraries = [result for result in results.values() if result.entries]
    if not libraries:
        return
    finder = _PdfFinder(places)
    owners: dict[Source, list[LibraryEntry]] = defaultdict(list)
    for library in libraries:
        missing = []
        for entry in library.entries:
            for name in attached_names(entry.attachments):
                if source := finder.find(name, library.source):
                    owners[source].append(entry)
                else:
                    missing.append(clean(name))
        if missing:
            message = f'{counted(len(missing), "attached PDF")} not found, such as "{missing[0]}"'
            library.report("missing-attachment", message, Severity.NOTICE)
    unread = [Document(one, places[one], FileResult(one)) for one in owners if one not in results]
    if unread:
        results.update((one.source, one) for one in read_citing_papers(unread, progress, workers))
    for source, entries in owners.items():
        for at, scan in enumerate(results[source].scans):
            results[source].scans[at] = _as_attached(scan, entries, results[source])


class _PdfFinder:
    """A PDF outside the user's paths is added to `places`."""

    def __init__(self, places: dict[Source, Location]) -> None:
        self._places = places
        pdfs = [source for source in places if source.name.lower().endswith(".pdf")]
        self._at = {_real(places[source]): source for source in pdfs}
        self._named: dict[str, list[Source]] = defaultdict(list)
        for source in pdfs:
            self._named[fold(source.name)].append(source)

    def find(self, name: str, library: Source) -> Source | None:
        parts = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
        for place in map(_real, places_of(name, self._places[library])):
            if place not in self._at and not place.trail and os.path.isfile(place.path):  # noqa: PTH113
                source = Source(library.above, (*library.below[:-1], *parts[-3:]))
                while source in self._places:
                    source = Source((*source.above, library.name), source.below)
                self._at[place], self._places[source] = source, place
            if place in self._at:
                return self._at[place]
        # A library that was made on another computer still has the files' names.
        namesakes = self._named.get(fold(parts[-1]), [])
        if len(namesakes) > 1:
            namesakes = [source for source in namesakes if source.parts[-2:] == parts[-2:]]
        return namesakes[0] if len(namesakes) == 1 else None


def _real(place: Location) -> Location:
    return Location(os.path.realpath(place.path), place.trail)


def _as_attached(scan: Scan, entries: Sequence[LibraryEntry], result: FileResult) -> Scan:
    """A PDF that is plainly another paper stays that paper."""
    fitting = {title_key(e.cited.title): e.cited for e in entries if _fits(scan.paper, e.cited)}
    if len(fitting) == 1:
        return _described_as(scan, *fitting.values())
    if not fitting:
        message = f'it is attached to "{entries[0].cited.title}", but is another paper by its title'
        result.report("wrong-attachment", message, Severity.NOTICE)
    return scan


def _fits(own: Description, listed: Description) -> bool:
    if _keys(own) & _keys(listed) or not (own.title and listed.title):
        return not _ids_differ(own, listed) or bool(_keys(own) & _keys(listed))
    likeness = fuzz.token_set_ratio(*(" ".join(fold_words(one.title)) for one in (own, listed)))
    surname = first_surname(own.authors)
    same_author = bool(surname) and surname == first_surname(listed.authors)
    return not _ids_differ(own, listed) and likeness >= _SAME_PAPER - 20 * same_author


def _keys(paper: Description) -> set[str]:
    return {key for text in (paper.arxiv_id, paper.doi, paper.url) for key in find_keys(text)}


def _ids_differ(first: Description, second: Description) -> bool:
    """One work may have an arXiv id and a DOI, but not two arXiv ids."""
    return len({key for key in _keys(first) | _keys(second) if key.startswith(ARXIV)}) > 1


def _described_as(scan: Scan, listed: Description) -> Scan:
    own = scan.paper
    paper = replace(
        listed,
        title=listed.title or own.title,
        arxiv_id=listed.arxiv_id or own.arxiv_id,
        doi=listed.doi or own.doi,
    )
    return replace(scan, paper=paper)


def resolve_labels(results: Sequence[FileResult]) -> None:
    """Give a row that goes by "Smith 2020", or by a key, the details of the one entry that fits."""
    entries = [entry for result in results for entry in result.entries]
    if not entries:
        return
    library = _Library(entries)
    for result in results:
        rows = [(at, scan) for at, scan in enumerate(result.scans) if scan.kind is InputKind.TABLE]
        labels = [found for _, scan in rows if (found := _LABEL.fullmatch(scan.paper.title))]
        lettered = Counter(parts[:2] for parts in set(map(_parts, labels)))
        for at, scan in rows:
            fitting = library.fitting(scan.paper, lettered)
            if len(fitting) == 1:
                result.scans[at] = _described_as(scan, fitting[0])
            elif fitting:
                result.scans[at] = replace(scan, is_ambiguous=not _keys(scan.paper))
                titles = listing([f'"{one.title}"' for one in fitting[:_NAMED]])
                message = (
                    f'{scan.place}: "{scan.paper.title}" fits {len(fitting)} entries of the '
                    f"library, such as {titles}. Give the row its title or citation key."
                )
                result.report("ambiguous-label", message, Severity.NOTICE)
        for at, scan in enumerate(result.scans):
            if scan.kind is InputKind.PAPER and not (scan.paper.title or _keys(scan.paper)):
                named = Description(result.source.name.rpartition(".")[0])
                if len(fitting := library.fitting(named, Counter())) == 1:
                    result.scans[at] = _described_as(scan, fitting[0])


def _parts(label: re.Match[str]) -> tuple[tuple[str, ...], int, str]:
    """The surnames, the year and the letter after it."""
    names = filter(None, map(parse_author, re.split(r",|&| and |_", label["names"])))
    surnames = tuple(name.surname for name in names if len(name.surname) > 1)
    return surnames, int(label["year"]), label["letter"].lower()


class _Library:
    def __init__(self, entries: Sequence[LibraryEntry]) -> None:
        self._titles = {title_key(entry.cited.title) for entry in entries}
        self._by_key: dict[str, list[Description]] = defaultdict(list)
        self._by_author: dict[tuple[str, int | None], list[Description]] = defaultdict(list)
        for entry in entries:
            if re.search(r"[^\W\d]", entry.key):  # a row's number is not an entry's
                self._by_key[fold(entry.key)].append(entry.cited)
            self._by_author[first_surname(entry.cited.authors), entry.cited.year].append(
                entry.cited
            )

    def fitting(
        self, row: Description, lettered: Counter[tuple[tuple[str, ...], int]]
    ) -> list[Description]:
        """`lettered` counts the labels of a table that differ only in the letter after the year."""
        if not row.title or title_key(row.title) in self._titles:
            return []
        found = self._by_key.get(fold(row.title).lstrip("@"), [])
        if not found and (label := _LABEL.fullmatch(row.title)):
            surnames, year, _ = _parts(label)
            found = [
                listed
                for listed in (self._by_author.get((surnames[0], year), []) if surnames else [])
                if tuple(first_surname([name]) for name in listed.authors[: len(surnames)])
                == surnames
                and (len(listed.authors) > 1 or not label["others"] or listed.more_authors)
            ]
            if len(found) == 1 and lettered[surnames, year] > 1:
                return []  # 2020a and 2020b cannot both be this entry
        if keys := _keys(row):
            found = [listed for listed in found if keys & _keys(listed) or not _keys(listed)]
        return list({title_key(listed.title): listed for listed in found}.values())


def complete_rows(results: Sequence[FileResult]) -> None:
    """Give rows the categories of the scans' questions, and mark the titles that are only labels.

    A rater's name gets one spelling, whatever its case in each row.
    """
    rows = [(r, at) for r in results for at, s in enumerate(r.scans) if s.kind is InputKind.TABLE]
    if not rows:
        return
    known = _categorised(results)
    raters = {scan.rater for result in results for scan in result.scans}
    of_scans = {s.rater for r in results for s in r.scans if s.kind is InputKind.SCAN}
    spelt = {fold_typing(name): name for name in (*sorted(raters, reverse=True), *of_scans)}
    others = (s for r in results for s in r.scans if s.kind is not InputKind.TABLE)
    titles = {title_key(scan.paper.title) for scan in others}
    labelled: dict[str, list[tuple[FileResult, int]]] = defaultdict(list)
    for result, at in rows:
        scan = result.scans[at]
        if (rater := spelt[fold_typing(scan.rater)]) != scan.rater:
            scan = result.scans[at] = replace(scan, rater=rater)
        is_label = scan.is_ambiguous or _is_label(scan.paper)
        if is_label and title_key(scan.paper.title) not in titles:
            scan = result.scans[at] = replace(scan, is_label=True)
            labelled[title_key(scan.paper.title)].append((result, at))
        if known and any(not a.category and a.question in known for a in scan.answers):
            answers = tuple(_in_category(answer, known) for answer in scan.answers)
            result.scans[at] = replace(scan, answers=answers)
    for namesakes in labelled.values():
        _part_repeated_label(namesakes)


def _part_repeated_label(rows: Sequence[tuple[FileResult, int]]) -> None:
    """A label that one rater gives to two rows of a table may stand for two papers."""
    uses = Counter((result.source, result.scans[at].rater) for result, at in rows)
    for result, at in rows if max(uses.values()) > 1 else ():
        if not (scan := result.scans[at]).is_ambiguous:
            result.scans[at] = replace(scan, is_ambiguous=True)
            message = (
                f'{scan.place}: "{scan.paper.title}" may stand for several papers, so each of its '
                "rows counts as one. Give them titles, or each reviewer's row a name."
            )
            result.report("ambiguous-label", message, Severity.NOTICE)


def _is_label(paper: Description) -> bool:
    found = _LABEL.fullmatch(paper.title)
    words = [word for word in fold_words(found["names"]) if word != "and"] if found else []
    is_short = 0 < len(words) <= _WORDS_OF_A_LABEL or bool(_NUMBERED.fullmatch(paper.title))
    return is_short and not _keys(paper)


def _categorised(results: Sequence[FileResult]) -> dict[str, tuple[str, str]]:
    """The questions that have a category, by each name that only one of them has."""
    asked = {(a.category, a.question) for r in results for s in r.scans for a in s.answers}
    names = [(name, key) for key in asked if key[0] for name in (key[1], "_".join(key))]
    uses = Counter(name for name, _ in names)
    return {name: key for name, key in names if uses[name] == 1}


def _in_category(answer: Answer, known: dict[str, tuple[str, str]]) -> Answer:
    if answer.category or answer.question not in known:
        return answer
    category, question = known[answer.question]
    return replace(answer, category=category, question=question)
