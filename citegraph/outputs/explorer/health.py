"""What was resolved, doubtful, corrected or skipped. Long lists keep their start and their size."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict

from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.overview.bibliographies import bibliography_coverage, describe_coverage
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.works.ranking import world_count_notes
from citegraph.model.appraisal import FlagTheme
from citegraph.model.base import Decision, Problem, Severity
from citegraph.model.bibliographies import NOT_IN_BIBLIOGRAPHY
from citegraph.model.corpus import Corpus
from citegraph.model.credits import ARXIV_THANKS
from citegraph.model.identity import PAPER, Doubt, Place, RejectedId, Status
from citegraph.model.places import match_at, written_at
from citegraph.model.ratings import UNUSED_RATING
from citegraph.model.scans import Flag, Scan
from citegraph.outputs.explorer.selection import WorkSelection
from citegraph.overrides import Review, as_yaml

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
    corrected = [
        paper.work
        for paper in papers
        if any(_is_corrected(corpus, s) for s in (paper.scan, *paper.borrowed.values()))
    ]
    retopiced = [key for key, topics in corpus.work_topics.items() if topics.decision]
    review = Review(corpus)
    reliability = reliability_table(measure_reliability(corpus)).worded

    def works(keys: Sequence[str]) -> dict[str, Any]:
        return {"total": len(keys), "first": selection.numbers(keys)[:MOST_LISTED]}

    return {
        "statuses": [(status, statuses[status]) for status in Status],
        "problems": _listing(problems, _problem, MOST_PROBLEMS),
        "absent": _listing(absent, _problem, MOST_PROBLEMS),
        "bibliographies": " ".join(describe_coverage(bibliography_coverage(corpus))),
        "doubts": _listing(corpus.doubts, lambda doubt: _doubt(selection, review, doubt)),
        "unsorted": _listing(
            list(review.open_flags(())), lambda found: _unsorted(selection, review, *found)
        ),
        "rejected_ids": _listing(corpus.rejected_ids, lambda each: _rejected(selection, each)),
        "exclusions": _listing(
            corpus.exclusions,
            lambda e: {"file": e.scan.file, "title": e.scan.paper.title, "decision": e.decision},
        ),
        "retracted": works([key for key, work in corpus.works.items() if work.retraction]),
        "retraction_check": count_retractions(corpus.works.values()).sentence,
        "rescanned": works([paper.work for paper in papers if paper.superseded]),
        "corrected": works(list(dict.fromkeys(corrected + retopiced))),
        "reliability": {"rows": reliability.rows, "notes": reliability.notes},
        "credits": [ARXIV_THANKS, *world_count_notes(corpus, corpus.works)],
    }


def _listing(
    items: Sequence[Item], describe: Callable[[Item], object], most: int = MOST_LISTED
) -> dict[str, Any]:
    return {"total": len(items), "first": [describe(item) for item in items[:most]]}


def _problem(problem: Problem) -> dict[str, Any]:
    return {**asdict(problem), "remedy": REMEDIES.get(problem.kind, _USUAL_REMEDY)}


def _is_corrected(corpus: Corpus, scan_id: str) -> bool:
    scan = corpus.scans[scan_id]
    return (
        any(flag.struck for flag in scan.flags)
        or any(answer.correction for answer in scan.answers)
        or any(sorted_as.decision for sorted_as in corpus.flag_themes[scan_id])
    )


def _doubt(selection: WorkSelection, review: Review, doubt: Doubt) -> dict[str, Any]:
    sides = [_written(selection, place) for place in dict.fromkeys((doubt.first, doubt.second))]
    if doubt.candidate:
        sides.append({"title": doubt.candidate.title, "file": "a registry's entry", "work": None})
    same, different = (as_yaml(review.verdict(doubt, own, Decision())) for own in (True, False))
    lines = {"same": same, "different": different}
    return {"kind": doubt.kind, "reason": doubt.reason, "sides": sides, **lines}


def _unsorted(
    selection: WorkSelection, review: Review, scan: Scan, flag: Flag, found: FlagTheme
) -> dict[str, Any]:
    return {
        "label": flag.label,
        "detail": flag.detail,
        "theme": found.theme,
        "on": _written(selection, Place(scan.id, PAPER)),
        "lines": as_yaml(review.sorting(scan.id, flag.position, found.theme, Decision())),
    }


def _rejected(selection: WorkSelection, rejected: RejectedId) -> dict[str, Any]:
    written = _written(selection, rejected.place)
    return {"id": rejected.id, "reason": rejected.reason, "names": rejected.names, "on": written}


def _written(selection: WorkSelection, place: Place) -> dict[str, Any]:
    corpus = selection.corpus
    title, match = written_at(corpus.scans, place).title, match_at(corpus.matches, place)
    file = corpus.scans[place.scan].file
    if place.position != PAPER:
        file += f", cited_papers[{place.position}]"
    return {"title": title, "file": file, "work": selection.number.get(match.work)}
