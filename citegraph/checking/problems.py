"""What is wrong with each entry, and what the registries know of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from citegraph.checking.matching import MatchedEntries, MatchedEntry
from citegraph.identity import compare_with_registry, is_published
from citegraph.model.evidence import Lookup, RegistryEntry
from citegraph.model.identity import RejectedId, Status, Work
from citegraph.model.libraries import (
    CheckedEntry,
    EntryFault,
    EntryProblem,
    LibraryFile,
    Registration,
)
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI, parse_key
from citegraph.text.titles import title_key

_REGISTRATIONS = {
    Status.VERIFIED: Registration.FOUND,
    Status.FOUND_BY_TITLE: Registration.FOUND,
    Status.AMBIGUOUS: Registration.AMBIGUOUS,
    Status.NOT_FOUND: Registration.ABSENT,
    Status.NOT_ASKED: Registration.NOT_ASKED,
}
_YEARS_TO_PUBLISH = 3


def check_entries(files: Sequence[LibraryFile], matched: MatchedEntries) -> list[CheckedEntry]:
    """The entries of all the files in order, which is how `matched` numbers them."""
    records = _records_by_id(matched)
    first_with: dict[str, str] = {}
    checked = []
    for at, (file, entry) in enumerate((f.file, e) for f in files for e in f.entries):
        name = f"{entry.key} ({entry.place})" if entry.key and entry.line else entry.place
        name += f" of {file}" if len(files) > 1 else ""
        problems = []
        if entry.key and entry.line:
            if earlier := first_with.get(f"key {entry.key}"):
                problems.append(EntryProblem(EntryFault.REPEATED_KEY, f"{earlier} has it too"))
            first_with.setdefault(f"key {entry.key}", name)
        if (found := matched.by_position.get(at)) is None:
            problems.insert(0, EntryProblem(EntryFault.UNREADABLE, f"{entry.place}: {entry.fault}"))
            checked.append(CheckedEntry(file, entry, problems=tuple(problems)))
            continue
        if earlier := first_with.get(found.work.key):
            problems.insert(0, EntryProblem(EntryFault.DUPLICATE, f"the same work as {earlier}"))
        first_with.setdefault(found.work.key, name)
        entry = replace(entry, cited=found.cited)
        registration = _REGISTRATIONS[found.work.status]
        problems[:0] = _problems(found, matched, records)
        checked.append(
            CheckedEntry(file, entry, found.work, tuple(found.built), registration, tuple(problems))
        )
    return checked


def _records_by_id(matched: MatchedEntries) -> dict[str, list[RegistryEntry]]:
    records: dict[str, list[RegistryEntry]] = defaultdict(list)
    for key, lookup in matched.evidence.by_id.items():
        records[key] += lookup.entries
    for lookup in (*matched.evidence.by_id.values(), *matched.evidence.by_title.values()):
        for record in lookup.entries:
            records[_key(record)].append(record)
    return records


def _key(record: RegistryEntry) -> str:
    return ARXIV + record.arxiv_id if record.arxiv_id else DOI + record.doi


def _problems(
    found: MatchedEntry,
    matched: MatchedEntries,
    records: Mapping[str, list[RegistryEntry]],
) -> Iterator[EntryProblem]:
    cited, work = found.cited, found.work
    is_registered = _REGISTRATIONS[work.status] is Registration.FOUND
    of_ids = [
        _id_problem(rejected, work if is_registered else None, matched, records)
        for rejected in found.rejected
    ]
    if cited.doubtful_text:
        yield from _in_doubt(found, of_ids, is_known=is_registered or bool(found.built))
        return
    yield from of_ids
    if is_registered:
        keys = (work.key, *work.aliases)
        own = list(dict.fromkeys(record for key in keys for record in records.get(key, ())))
        yield from _disagreements(cited, own) if own else ()
        return
    hits = matched.evidence.by_title.get(title_key(cited.title), Lookup()).entries
    namesakes = [hit for hit in hits if compare_with_registry(cited, [hit]).only_authors]
    if namesakes and not (work.arxiv_id or work.doi):
        other = namesakes[0]
        message = f"{_key(other)} has this title, but is by {other.authors[0]}"
        yield EntryProblem(EntryFault.AUTHOR, message)
    elif found.perhaps and not found.built:
        yield EntryProblem(EntryFault.UNCERTAIN, f"it may be {found.perhaps}")


def _in_doubt(
    found: MatchedEntry, of_ids: Sequence[EntryProblem], *, is_known: bool
) -> Iterator[EntryProblem]:
    """Parts that may have been misread are held against no entry."""
    for problem in of_ids:
        rests_on_title = problem.kind is EntryFault.WRONG_ID
        yield replace(problem, kind=EntryFault.DOUBTFUL_ID) if rests_on_title else problem
    title, text = (fold_words(t) for t in (found.work.title, found.cited.doubtful_text))
    if not (is_known and "".join(title) in "".join(text)):
        message = "the title may start or end elsewhere, so its details were not compared"
        yield EntryProblem(EntryFault.UNCERTAIN_READING, message)


def _id_problem(
    rejected: RejectedId,
    registered: Work | None,
    matched: MatchedEntries,
    records: Mapping[str, list[RegistryEntry]],
) -> EntryProblem:
    """An id is called wrong on a registry's word, or if the scans clearly give it to another."""
    key = rejected.id
    if parse_key(key) != key:
        return EntryProblem(EntryFault.MALFORMED_ID, f"{key}: {rejected.reason}")
    right = f"; this work is {registered.key}" if registered else ""
    if named := records.get(key):
        return EntryProblem(EntryFault.WRONG_ID, f'{key} belongs to "{named[0].title}"{right}')
    if matched.evidence.by_id.get(key, Lookup()).complete:
        return EntryProblem(EntryFault.UNKNOWN_ID, f"{key} does not exist{right}")
    if owner := matched.scanned_titles.get(key):
        return EntryProblem(EntryFault.WRONG_ID, f'the scans give {key} for "{owner}"{right}')
    if registered and registered.arxiv_id and key.startswith(ARXIV):
        return EntryProblem(EntryFault.WRONG_ID, f"it gives {key}{right}")
    other = f' ("{rejected.names}")' if rejected.names else ""
    return EntryProblem(EntryFault.DOUBTFUL_ID, f"{key}: {rejected.reason}{other}")


def _disagreements(cited: Description, records: Sequence[RegistryEntry]) -> Iterator[EntryProblem]:
    """An entry may follow any version of its work: the preprint, or what was published."""
    mismatch = compare_with_registry(cited, records)
    if mismatch.title:
        yield EntryProblem(EntryFault.TITLE, f'{_key(records[0])} is titled "{records[0].title}"')
    if mismatch.first_author:
        first = next(record.authors[0] for record in records if record.authors)
        yield EntryProblem(EntryFault.AUTHOR, f"the registry's first author is {first}")
    cited_as_published = is_published(cited.doi, cited.venue)
    dated = [record for record in records if record.year]
    if cited.year and dated and all(cited.year not in _years(r, cited_as_published) for r in dated):
        years = " and ".join(sorted({str(record.year) for record in dated}))
        yield EntryProblem(EntryFault.YEAR, f"the registry has {years}, not {cited.year}")
    published = [r for r in records if is_published(r.doi, r.venue)]
    if published and (cited.arxiv_id or cited.doi or cited.venue) and not cited_as_published:
        venue = next((r.venue for r in published if is_published("", r.venue)), "")
        doi = next((DOI + r.doi for r in published if is_published(r.doi, "")), "")
        where = ", ".join(filter(None, (venue, doi)))
        yield EntryProblem(EntryFault.PUBLISHED, f"this preprint has appeared as {where}")


def _years(record: RegistryEntry, cited_as_published: bool) -> range:
    """An article is often online a year before its issue, and a preprint is revised later."""
    year = record.year or 0
    if not record.arxiv_id:
        return range(year - 1, year + 2)
    return (
        range(year - 1, year + _YEARS_TO_PUBLISH + 1)
        if cited_as_published
        else range(year, year + 2)
    )
