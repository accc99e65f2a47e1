"""Several scans of one work are one paper. This chooses the scan that speaks for each part."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from citegraph.model.appraisal import Disagreement, FlagTheme, Paper, Part
from citegraph.model.identity import ScanMatches
from citegraph.model.scans import Credit, InputKind, Scan


def choose_papers(
    scans: Mapping[str, Scan],
    matches: Mapping[str, ScanMatches],
    flag_themes: Mapping[str, Sequence[FlagTheme]],
    prefer: str | int,
) -> dict[str, Paper]:
    """The scanned works by key. `prefer` is "newest", "oldest" or a scan version."""
    by_work: dict[str, list[Scan]] = defaultdict(list)
    for scan in scans.values():
        by_work[matches[scan.id].paper.work].append(scan)
    papers = {}
    for work in sorted(by_work):
        ranked = sorted(by_work[work], key=lambda scan: _precedence(scan, prefer))
        preferred, *others = ranked
        best = _best_parts(ranked)
        sorted_flags = zip(best["flags"].flags, flag_themes[best["flags"].id], strict=True)
        standing = [found for flag, found in sorted_flags if not flag.struck]
        papers[work] = Paper(
            work=work,
            scan=preferred.id,
            superseded=tuple(scan.id for scan in others),
            methods=next((scan.methods for scan in ranked if scan.methods), ()),
            themes=tuple(sorted({found.theme for found in standing if found.counts})),
            disagreements=_disagreements(ranked) if others else (),
            unsorted=sum(not found.counts for found in standing),
            lacks_flags=best["flags"].lacks_flags,
            borrowed={part: scan.id for part, scan in best.items() if scan is not preferred},
        )
    return papers


def _best_parts(ranked: Sequence[Scan]) -> dict[Part, Scan]:
    """`max` gives the first of equals, which is the preferred one."""
    return {
        "checklist": max(ranked, key=_checklist_worth),
        "flags": max(ranked, key=lambda scan: not scan.lacks_flags),
        "claims": max(ranked, key=lambda scan: bool(scan.claims)),
    }


def _checklist_worth(scan: Scan) -> tuple[bool, bool, bool]:
    """A checklist in which nothing applies takes no other's place, unless it is a consensus."""
    says_something = scan.consensus or any(answer.passed is not None for answer in scan.answers)
    return scan.has_readable_checklist, says_something, bool(scan.answers)


def _precedence(scan: Scan, prefer: str | int) -> tuple[int, bool, bool, int, int, str]:
    """A consensus comes first. Within a version the fuller scan wins, and then the lower id."""
    age = scan.version if prefer == "oldest" else -scan.version
    size = len(scan.answers) + len(scan.flags) + len(scan.claims)
    tier = 2 if scan.kind in (InputKind.PAPER, InputKind.LIBRARY) else int(scan.second_rating)
    return tier, not scan.consensus, scan.version != prefer, age, -size, scan.id


def _disagreements(scans: Sequence[Scan]) -> tuple[Disagreement, ...]:
    answers: dict[str, dict[str, Credit | None]] = defaultdict(dict)
    for scan in scans:
        for answer in scan.answers:
            answers[answer.question].setdefault(scan.id, answer.passed)
    return tuple(
        Disagreement(question, tuple(by_scan.items()))
        for question, by_scan in sorted(answers.items())
        if len(set(by_scan.values())) > 1
    )
