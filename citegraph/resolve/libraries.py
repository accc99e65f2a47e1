"""The user's own libraries as catalogues: which of their entries describes each cited work.

A library is no registry. Its ids are looked up like a scan's, and it never ends a search.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from citegraph.errors import UsageError
from citegraph.identity import WorkIndex, accepts, confirms, is_same_work, shortlist
from citegraph.model.base import Problem, Severity
from citegraph.model.evidence import MOST_AUTHORS, Evidence, Question, RegistryEntry, Retraction
from citegraph.model.libraries import LIBRARY
from citegraph.model.scans import Description
from citegraph.reading import read_libraries
from citegraph.text.ids import find_keys, ids_of, parse_arxiv_id, parse_doi
from citegraph.text.names import byline, first_surname
from citegraph.text.stamps import take_stamp
from citegraph.text.titles import clean_title, title_key


class Libraries:
    """An index of the entries by id and title. `problems` name what could not be read."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.problems: list[Problem] = []
        self._index: WorkIndex[RegistryEntry] = WorkIndex()
        for file in read_libraries(paths):
            if not any(not entry.fault for entry in file.entries):
                cause = [*file.faults, "none of its entries can be read"][0]
                raise UsageError(
                    f"The catalogue {file.file} cannot be used: {cause}. Mend it, or leave it out."
                )
            faults = [f"{e.place}: {e.fault}; it was left out" for e in file.entries if e.fault]
            name = Path(file.file).name
            self.problems += (Problem(name, "catalog", text) for text in (*file.faults, *faults))
            for entry in file.entries:
                if entry.cited.title and not entry.fault:
                    listed = _entry_of(entry.cited)
                    self._index.add(listed, [clean_title(listed.title)], ids_of(listed))

    def entries_for(self, questions: Sequence[Question]) -> dict[str, RegistryEntry]:
        """By `library_key`, for the questions that exactly one work of the libraries fits."""
        found = {}
        for question in questions:
            fitting = sorted(set(self._fitting(question)), key=_fullest_first)
            if fitting and all(_are_one(fitting[0], other) for other in fitting[1:]):
                found[library_key(question)] = fitting[0]
        return found

    def _fitting(self, question: Question) -> Iterator[RegistryEntry]:
        descriptions = question.descriptions
        for key in question.ids:
            for entry in self._index.with_key(key):
                if not descriptions or any(confirms(one, entry) for one in descriptions):
                    yield entry
        for description in descriptions:
            titles = self._index.titles_near(clean_title(description.title))
            near = [entry for title in titles for entry, _ in self._index.with_title(title)]
            yield from (e for e in shortlist(description.title, near) if accepts(description, e))


def library_key(question: Question) -> str:
    """The name of a question in a lock. The ids that a library adds to it do not change that."""
    if not question.descriptions:
        return question.ids[0] if question.ids else ""
    best = question.descriptions[0]
    return f"{title_key(best.title)}|{first_surname(best.authors)}|{best.year or ''}"


def with_claimed_ids(question: Question, entries: Mapping[str, RegistryEntry]) -> Question:
    entry = entries.get(library_key(question))
    ids = tuple(dict.fromkeys((*question.ids, *ids_of(entry)))) if entry else question.ids
    return replace(question, ids=ids)


def without_disputed(
    entries: Mapping[str, RegistryEntry], questions: Sequence[Question], evidence: Evidence
) -> tuple[dict[str, RegistryEntry], list[Problem]]:
    """Where the scans give another id and no registry can settle it, an entry is not used.

    It might be another work, and it would leave the references with no id between two.
    """
    kept, problems = dict(entries), []
    for question in questions:
        entry = entries.get(library_key(question))
        for key in ids_of(entry) if entry else ():
            rivals = [own for own in question.ids if own.startswith(key.partition(":")[0])]
            settled = any(one in evidence.by_id for one in (key, *rivals))
            if rivals and key not in rivals and not settled:
                kept.pop(library_key(question), None)
                message = f"its entry with {key} is not used, as the scans give {rivals[0]}"
                problems.append(Problem(LIBRARY, "catalog", message, Severity.NOTICE))
    return kept, problems


def _entry_of(cited: Description) -> RegistryEntry:
    names = byline(cited.authors[:MOST_AUTHORS]).names
    keys = [key for text in (cited.arxiv_id, cited.doi, cited.url) for key in find_keys(text)]
    title, stamp = take_stamp(cited.title)
    return RegistryEntry(
        source=LIBRARY,
        title=title,
        retraction=Retraction(stamp) if stamp else None,
        authors=tuple(" ".join(filter(None, (n.given, n.family, n.suffix))) for n in names),
        year=cited.year,
        venue=cited.venue,
        arxiv_id=next(filter(None, map(parse_arxiv_id, keys)), ""),
        doi=next(filter(None, map(parse_doi, keys)), ""),
    )


def _fullest_first(entry: RegistryEntry) -> tuple[int, int, int, str]:
    return -len(ids_of(entry)), -len(entry.authors), -len(entry.title), repr(entry)


def _are_one(first: RegistryEntry, second: RegistryEntry) -> bool:
    """Libraries often hold a work twice."""
    two_dois = bool(first.doi and second.doi) and first.doi != second.doi
    return not two_dois and is_same_work(first.description, second.description)
