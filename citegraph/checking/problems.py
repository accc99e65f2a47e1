"""What is wrong with each entry, and what the registries know of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from citegraph.checking.details import (
    Comparison,
    compare_details,
    may_follow_earlier_version,
)
from citegraph.checking.matching import MatchedEntries, MatchedEntry
from citegraph.identity import compare_with_registry
from citegraph.model.evidence import Lookup, Question, RegistryEntry
from citegraph.model.identity import RejectedId, Status, Work
from citegraph.model.libraries import (
    CheckedEntry,
    EntryFault,
    EntryProblem,
    LibraryEntry,
    LibraryFile,
    Registration,
)
from citegraph.resolve import gather_evidence
from citegraph.settings.schema import Settings
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, fault_of, impossible_arxiv_id, own_key, parse_key
from citegraph.text.titles import title_key

_REGISTRATIONS = {
    Status.VERIFIED: Registration.FOUND,
    Status.FOUND_BY_TITLE: Registration.FOUND,
    Status.AMBIGUOUS: Registration.AMBIGUOUS,
    Status.NOT_FOUND: Registration.ABSENT,
    Status.NOT_ASKED: Registration.NOT_ASKED,
}


def with_earlier_versions(matched: MatchedEntries, settings: Settings) -> MatchedEntries:
    """Look up every arXiv version of a work that its entry describes otherwise than the newest."""
    records = _records_by_id(matched)
    keys = {
        found.work.key
        for found in matched.by_position.values()
        if found.work.arxiv_id
        and not found.cited.doubtful_text
        and (own := _own_records(found.work, records))
        and not _has_one_version(own)
        and may_follow_earlier_version(found.cited, own)
    }
    questions = [Question((key,), (), all_versions=True) for key in sorted(keys)]
    # A lock or catalogue holds only the newest version. A failed registry is not tried twice.
    offline = settings.offline or bool(matched.unanswered)
    found = gather_evidence(questions, replace(settings, lock=None, catalog=(), offline=offline))
    return matched._replace(
        versions=found.evidence.by_id,
        warnings=tuple(dict.fromkeys((*matched.warnings, *found.notes))),
        unanswered=matched.unanswered + found.unanswered,
    )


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
        details = _compared(found, matched, records)
        problems[:0] = (
            *_id_problems(found, entry, matched, records),
            *details.problems,
            *_gaps(entry),
        )
        checked.append(
            CheckedEntry(
                file,
                entry,
                found.work,
                tuple(found.built),
                registration,
                tuple(problems),
                details.unsettled,
            )
        )
    return checked


def _records_by_id(matched: MatchedEntries) -> dict[str, list[RegistryEntry]]:
    records: dict[str, list[RegistryEntry]] = defaultdict(list)
    for key, lookup in matched.evidence.by_id.items():
        records[key] += lookup.entries
    for lookup in (*matched.evidence.by_id.values(), *matched.evidence.by_title.values()):
        for record in lookup.entries:
            records[own_key(record)].append(record)
    return records


def _own_records(work: Work, records: Mapping[str, list[RegistryEntry]]) -> list[RegistryEntry]:
    keys = (work.key, *work.aliases) if _REGISTRATIONS[work.status] is Registration.FOUND else ()
    return list(dict.fromkeys(record for key in keys for record in records.get(key, ())))


def _has_one_version(records: Sequence[RegistryEntry]) -> bool:
    return max(record.version for record in records) == 1


def _compared(
    found: MatchedEntry, matched: MatchedEntries, records: Mapping[str, list[RegistryEntry]]
) -> Comparison:
    cited, work = found.cited, found.work
    if cited.doubtful_text:
        return Comparison([])
    if own := _own_records(work, records):
        versions = matched.versions.get(work.key, Lookup())
        has_all = versions.complete or _has_one_version(own)
        return compare_details(cited, [*own, *versions.entries], has_all_versions=has_all)
    hits = matched.evidence.by_title.get(title_key(cited.title), Lookup()).entries
    namesakes = [hit for hit in hits if compare_with_registry(cited, [hit]).only_authors]
    if namesakes and not (work.arxiv_id or work.doi):
        other = namesakes[0]
        message = f"{own_key(other)} has this title, but is by {other.authors[0]}"
        return Comparison([EntryProblem(EntryFault.AUTHOR, message)])
    if found.perhaps and not found.built:
        return Comparison([EntryProblem(EntryFault.UNCERTAIN, f"it may be {found.perhaps}")])
    return Comparison([])


def _gaps(entry: LibraryEntry) -> Iterator[EntryProblem]:
    """In a printed citation we may have missed a part. A web page often has just one of them."""
    cited = entry.cited
    lacking = [
        part for part, given in (("author", cited.authors), ("year", cited.year)) if not given
    ]
    is_page = cited.url and not (cited.arxiv_id or cited.doi)
    if not entry.text and len(lacking) > bool(is_page):
        yield EntryProblem(EntryFault.INCOMPLETE, f"it gives no {' and no '.join(lacking)}")


def _id_problems(
    found: MatchedEntry,
    entry: LibraryEntry,
    matched: MatchedEntries,
    records: Mapping[str, list[RegistryEntry]],
) -> Iterator[EntryProblem]:
    is_registered = _REGISTRATIONS[found.work.status] is Registration.FOUND
    registered = found.work if is_registered else None
    of_ids = [_id_problem(rejected, registered, matched, records) for rejected in found.rejected]
    if found.cited.doubtful_text:
        yield from _in_doubt(found, of_ids, is_known=is_registered or bool(found.built))
    else:
        yield from of_ids
    number = impossible_arxiv_id(f"{entry.text} {entry.cited.venue} {entry.cited.url}")
    if number and not any(number.lower() in one.id.lower() for one in found.rejected):
        yield EntryProblem(EntryFault.MALFORMED_ID, f"{number}: {fault_of(number)}")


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
