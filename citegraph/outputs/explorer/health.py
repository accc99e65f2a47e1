"""What was resolved, doubtful, corrected or skipped. Long lists keep their start and their size."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict

from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.sources import count_records, describe_joins, unjoined_rows
from citegraph.answers.overview.summary import bibliography_coverage, describe_coverage
from citegraph.answers.verdicts import verdict_words
from citegraph.answers.works.ranking import world_count_notes
from citegraph.model.appraisal import FlagTheme, Paper
from citegraph.model.base import Decision, Problem, Severity
from citegraph.model.bibliographies import NOT_IN_BIBLIOGRAPHY
from citegraph.model.corpus import Corpus
from citegraph.model.credits import ARXIV_THANKS
from citegraph.model.identity import PAPER, Doubt, Place, RejectedId, Status, match_at, written_at
from citegraph.model.measures import UNUSED_RATING
from citegraph.model.overrides import Override, Target
from citegraph.model.scans import Description, Flag, Scan
from citegraph.outputs.explorer.index import WorkSelection
from citegraph.overrides import Review, as_yaml, empty_overrides
from citegraph.text.ids import parse_key

MOST_LISTED = 200
MOST_PROBLEMS = 2000

_CHECK_THE_ID = (
    "Look the id up. If the build chose wrongly, give the right id in a `set` entry of the "
    "overrides file."
)
REMEDIES = {
    "invalid-json": "Mend the JSON at that place, or save the scan again if it was cut off.",
    "not-a-scan": "Scan the paper again, or move the file out of the folder if it is no scan.",
    "bad-entry": "Mend or delete that entry. The rest of the scan was read.",
    "bad-value": "Correct the value in the scan, or leave it unknown.",
    "repeated-key": "Keep the key once, with the value that you mean.",
    "encoding": "Save the file as UTF-8, and check its accented letters.",
    "unreadable": "Check that the file exists, is an ordinary file and may be read.",
    "bad-archive": "Fetch the archive again, or unpack what is left of it yourself.",
    "too-large": "Split or unpack the file, or shorten the value that is past the limit.",
    "more-problems": "Mend this file's other problems, and build again to see the rest.",
    "catalog": "Fetch the catalogue again, or mend it at that place.",
    "rejected-id": _CHECK_THE_ID,
    "doubtful-id": _CHECK_THE_ID,
    "joined-papers": "Run `citegraph review`, and say whether they are one paper.",
    "no-columns": "Run `citegraph columns` on the table, and check the file that it writes.",
    "empty-table": "Fill the table in, or leave it out of the build.",
    "unread-cell": "Correct that cell, or give its value a meaning in the table's `.yaml` file.",
    "ambiguous-label": "Give the row its paper's whole title, DOI or citation key.",
    "missing-attachment": "Export the library again with its files, or name the folder of PDFs.",
    "wrong-attachment": "Attach the right PDF to that entry, and export the library again.",
    "not-a-paper": "Use a PDF whose text can be selected, or leave the file out of the build.",
    "unnamed-paper": "Give its title in a `set` entry of the overrides file.",
    "unread-references": "Look at those entries in the paper. Its other references count.",
    "override-unmatched": "Write the name on that line as a scan has it, or delete the entry.",
    "override-contradiction": "Keep one of the entries that disagree, and delete the other.",
    "partial-bibliography": "Put the paper's whole text or PDF beside its scan.",
    "unread-bibliography": "Put a text or PDF with a readable reference list beside the scan.",
    NOT_IN_BIBLIOGRAPHY: "Check the paper, and delete the reference from the scan if it is not "
    "cited. Such references count only with `skip_absent_references: false`.",
    UNUSED_RATING: "Move the file into the folder of its paper's scan.",
}
_USUAL_REMEDY = "Mend the file at that place, and build again."

Item = TypeVar("Item")


def describe_health(selection: WorkSelection) -> dict[str, Any]:
    corpus = selection.corpus
    statuses = Counter(work.status for work in corpus.works.values())
    problems = sorted(corpus.problems, key=lambda problem: problem.severity is not Severity.ERROR)
    absent = [problem for problem in problems if problem.kind == NOT_IN_BIBLIOGRAPHY]
    problems = [problem for problem in problems if problem.kind != NOT_IN_BIBLIOGRAPHY]
    papers = corpus.papers.values()
    review = Review(corpus)
    measured = measure_reliability(corpus)
    reliability = reliability_table(measured).worded
    contested: dict[str, list[str]] = {}
    for change in measured.changes:
        remark = f"{verdict_words(change.other)} by {change.file} alone"
        contested.setdefault(change.work, []).append(remark)
    disputed = [key for key, own in corpus.soundness.items() if own.disputed]

    def works(keys: Collection[str], remarks: Mapping[str, list[str]] = {}) -> dict[str, Any]:
        """The most cited come first."""
        held = sorted(selection.numbers(keys))[:MOST_LISTED]
        first = [(each, "; ".join(remarks.get(selection.keys[each], ()))) for each in held]
        return {"total": len(keys), "first": first}

    corrected = _corrected_works(review)
    return {
        "statuses": [(status, statuses[status]) for status in Status],
        "problems": _listing(problems, _problem, MOST_PROBLEMS),
        "absent": _listing(absent, _problem, MOST_PROBLEMS),
        "bibliographies": " ".join(describe_coverage(bibliography_coverage(corpus))),
        "doubts": _listing(
            review.open_doubts(corpus.overrides),
            lambda doubt: _describe_doubt(selection, review, doubt),
        ),
        "unsorted": _listing(
            list(review.open_flags(())), lambda found: _describe_unsorted(selection, review, *found)
        ),
        "rejected_ids": _listing(corpus.rejected_ids, lambda each: _rejected(selection, each)),
        "exclusions": _listing(
            corpus.exclusions,
            lambda e: {"file": e.scan.file, "title": e.scan.paper.title, "decision": e.decision},
        ),
        "retracted": works([key for key, work in corpus.works.items() if work.retraction]),
        "retraction_check": count_retractions(corpus.works.values()).sentence,
        "rescanned": works([paper.work for paper in papers if _times_appraised(corpus, paper) > 1]),
        "joins": " ".join(describe_joins(corpus)),
        "unjoined": _listing(
            # With only one kind of file, a row has nothing to join.
            unjoined_rows(corpus) if len(count_records(corpus)) > 1 else (),
            lambda row: _describe_written(selection, Place(row.id, PAPER)),
        ),
        "corrected": works(corrected, corrected),
        "contested": works(contested, contested),
        "disputed": works(disputed),
        "overrides": _describe_overrides_file(corpus),
        "reliability": {"rows": reliability.rows, "notes": reliability.notes},
        "credits": [ARXIV_THANKS, *world_count_notes(corpus, corpus.works)],
    }


def _times_appraised(corpus: Corpus, paper: Paper) -> int:
    names = (paper.scan, *paper.superseded) if paper.superseded else ()
    return sum(corpus.scans[name].is_appraisal for name in names)


def _listing(
    items: Sequence[Item], describe: Callable[[Item], object], most: int = MOST_LISTED
) -> dict[str, Any]:
    return {"total": len(items), "first": [describe(item) for item in items[:most]]}


def _problem(problem: Problem) -> dict[str, Any]:
    return {**asdict(problem), "remedy": REMEDIES.get(problem.kind, _USUAL_REMEDY)}


def _rejected(selection: WorkSelection, rejected: RejectedId) -> dict[str, Any]:
    written = _describe_written(selection, rejected.place)
    return {"id": rejected.id, "reason": rejected.reason, "names": rejected.names, "on": written}


# --------------------------------------------------------------------------------------------------
# What a person may still decide, as entries for the overrides file, and what has been decided.

_MOST_AUTHORS = 3


def _describe_overrides_file(corpus: Corpus) -> dict[str, Any]:
    """`start` is a file with the entries that the build used, to which the page adds its own."""
    entries = [f"{as_yaml(entry.override)}\n" for entry in corpus.overrides]
    return {
        "name": corpus.provenance.settings.overrides.name,
        "entries": len(entries),
        "start": empty_overrides() + "".join(entries),
    }


def _describe_doubt(selection: WorkSelection, review: Review, doubt: Doubt) -> dict[str, Any]:
    places = dict.fromkeys((doubt.first, doubt.second))
    sides = [_describe_written(selection, place) for place in places]
    if doubt.candidate:
        sides.append(_side(doubt.candidate, "a registry's entry", None))
    same, different = (as_yaml(review.verdict(doubt, own, Decision())) for own in (True, False))
    return {
        "kind": doubt.kind,
        "reason": doubt.reason,
        "merged": not doubt.candidate and len(set(map(review.work, places))) == 1,
        "sides": sides,
        "same": same,
        "different": different,
    }


def _describe_unsorted(
    selection: WorkSelection, review: Review, scan: Scan, flag: Flag, found: FlagTheme
) -> dict[str, Any]:
    return {
        "label": flag.label,
        "detail": flag.detail,
        "theme": found.theme,
        "on": _describe_written(selection, Place(scan.id, PAPER)),
        "lines": as_yaml(review.sorting(scan.id, flag.position, found.theme, Decision())),
    }


def _describe_written(selection: WorkSelection, place: Place) -> dict[str, Any]:
    corpus = selection.corpus
    file = corpus.scans[place.scan].source
    if place.position != PAPER:
        file += f", {corpus.scans[place.scan].reference_place(place.position)}"
    work = selection.number.get(match_at(corpus.matches, place).work)
    return _side(written_at(corpus.scans, place), file, work)


def _side(written: Description, file: str, work: int | None) -> dict[str, Any]:
    more = written.more_authors or len(written.authors) > _MOST_AUTHORS
    authors = "; ".join(written.authors[:_MOST_AUTHORS]) + " et al." * more
    facts = (authors or "no authors given", written.year or "no year given", written.venue)
    ids = (written.arxiv_id, written.doi, written.url)
    return {
        "title": written.title,
        "facts": [str(fact) for fact in (*facts, *ids) if fact],
        "file": file,
        "work": work,
    }


def _corrected_works(review: Review) -> dict[str, list[str]]:
    """What the overrides changed, in words, by work. An entry that had no effect is left out."""
    changes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key, change in _changes(review):
        if key in review.corpus.works:
            changes[key][change] = None
    return {key: list(own) for key, own in changes.items()}


def _changes(review: Review) -> Iterator[tuple[str, str]]:
    corpus = review.corpus
    if not corpus.overrides:
        return
    for entry in corpus.overrides:
        yield from _changes_of_identity(review, entry.override)
    for paper in corpus.papers.values():
        for scan in (corpus.scans[name] for name in (paper.scan, *paper.superseded)):
            if any(flag.struck for flag in scan.flags):
                yield paper.work, "flag struck"
            if any(answer.correction for answer in scan.answers):
                yield paper.work, "answer corrected"
            if any(sorted_as.decision for sorted_as in corpus.flag_themes[scan.id]):
                yield paper.work, "theme of a flag set"
    yield from ((key, "topics set") for key, own in corpus.work_topics.items() if own.decision)
    yield from ((c.citing, "role of a citation set") for c in corpus.citations if c.role_decision)
    yield from ((key, "mark cleared") for key, work in corpus.works.items() if work.cleared)


def _changes_of_identity(review: Review, override: Override) -> Iterator[tuple[str, str]]:
    def works_of(target: Target) -> list[str]:
        return sorted(set(map(review.work, review.descriptions.select(target))))

    sides = [works_of(target) for target in override.same or override.different or ()]
    keys = list(dict.fromkeys(key for side in sides for key in side))
    if override.same and all(sides) and len(keys) == 1:
        yield keys[0], "merged"
    if override.different and all(sides) and len(keys) > 1:
        yield from ((key, "kept apart from another work") for key in keys)
    given = {parse_key(each) for each in (override.arxiv_id, override.doi) if each}
    for key in works_of(override.set) if override.set else ():
        if work := review.corpus.works.get(key):
            if given and given & {parse_key(own) for own in (work.arxiv_id, work.doi) if own}:
                yield key, "id set"
            if override.title == work.title:
                yield key, "title set"
