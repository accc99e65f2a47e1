"""What was resolved, doubtful, corrected or skipped. Long lists keep their start and their size."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict

from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.overview.bibliographies import bibliography_coverage, describe_coverage
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.sources import count_records, describe_joins, unjoined_rows
from citegraph.answers.verdicts import verdict_words
from citegraph.answers.works.ranking import world_count_notes
from citegraph.model.appraisal import Paper
from citegraph.model.base import Problem, Severity
from citegraph.model.bibliographies import NOT_IN_BIBLIOGRAPHY
from citegraph.model.corpus import Corpus
from citegraph.model.credits import ARXIV_THANKS
from citegraph.model.identity import PAPER, Place, RejectedId, Status
from citegraph.model.ratings import UNUSED_RATING
from citegraph.outputs.explorer.decisions import (
    corrected_works,
    describe_doubt,
    describe_overrides_file,
    describe_unsorted,
    describe_written,
)
from citegraph.outputs.explorer.selection import WorkSelection
from citegraph.overrides import Review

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

    corrected = corrected_works(review)
    return {
        "statuses": [(status, statuses[status]) for status in Status],
        "problems": _listing(problems, _problem, MOST_PROBLEMS),
        "absent": _listing(absent, _problem, MOST_PROBLEMS),
        "bibliographies": " ".join(describe_coverage(bibliography_coverage(corpus))),
        "doubts": _listing(
            review.open_doubts(corpus.overrides),
            lambda doubt: describe_doubt(selection, review, doubt),
        ),
        "unsorted": _listing(
            list(review.open_flags(())), lambda found: describe_unsorted(selection, review, *found)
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
            lambda row: describe_written(selection, Place(row.id, PAPER)),
        ),
        "corrected": works(corrected, corrected),
        "contested": works(contested, contested),
        "disputed": works(disputed),
        "overrides": describe_overrides_file(corpus),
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
    written = describe_written(selection, rejected.place)
    return {"id": rejected.id, "reason": rejected.reason, "names": rejected.names, "on": written}
