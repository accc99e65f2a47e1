"""Several scans of one work are one paper. This chooses the scan that speaks for each part."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from citegraph.model.appraisal import Disagreement, FlagTheme, Paper, Part
from citegraph.model.identity import ScanMatches
from citegraph.model.scans import Credit, InputKind, Scan
from citegraph.text.folding import fold_typing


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
        paper = Paper(
            work=work,
            scan=preferred.id,
            superseded=tuple(scan.id for scan in others),
            methods=next((scan.methods for scan in ranked if scan.methods), ()),
            disagreements=_disagreements(ranked) if others else (),
            lacks_flags=best["flags"].lacks_flags,
            borrowed={part: scan.id for part, scan in best.items() if scan is not preferred},
            added=_added_parts(ranked, best) if others else {},
        )
        flags = paper.counted_flags(scans)
        standing = [flag_themes[scan.id][at] for scan, at in flags if not scan.flags[at].struck]
        papers[work] = replace(
            paper,
            themes=tuple(sorted({found.theme for found in standing if found.counts})),
            unsorted=sum(not found.counts for found in standing),
        )
    return papers


def _added_parts(
    ranked: Sequence[Scan], best: Mapping[Part, Scan]
) -> dict[Part, dict[str, tuple[int, ...]]]:
    """A review may spread a paper over several rows and tables, so each row fills what is missing.

    Scans are versions of one appraisal, so only the best of them does. A consensus that speaks of
    flags has settled those of its own table.
    """
    rows = [scan for scan in ranked if scan.kind is InputKind.TABLE]
    if not rows:
        return {}
    of_scans = _best_parts([scan for scan in ranked if scan.kind is InputKind.SCAN] or rows)
    settled = {row.file for row in rows if row.consensus and not row.lacks_flags}
    asked = {answer.key for answer in best["checklist"].answers}
    raised = {fold_typing(flag.label) for flag in best["flags"].flags}
    added: dict[Part, dict[str, tuple[int, ...]]] = defaultdict(dict)
    for scan in ranked:
        is_row = scan.kind is InputKind.TABLE
        if (is_row or scan is of_scans["checklist"]) and scan.has_readable_checklist:
            if new := tuple(at for at, one in enumerate(scan.answers) if one.key not in asked):
                added["checklist"][scan.id] = new
            asked.update(answer.key for answer in scan.answers)
        if (is_row or scan is of_scans["flags"]) and (scan.consensus or scan.file not in settled):
            labels = [fold_typing(flag.label) for flag in scan.flags]
            if new := tuple(at for at, label in enumerate(labels) if label not in raised):
                added["flags"][scan.id] = new
            raised.update(labels)
    return dict(added)


def _best_parts(ranked: Sequence[Scan]) -> dict[Part, Scan]:
    """`max` gives the first of equals, which is the preferred one."""
    return {
        "checklist": max(ranked, key=_checklist_worth),
        "flags": max(ranked, key=lambda scan: not scan.lacks_flags),
        "claims": max(ranked, key=lambda scan: bool(scan.claims)),
    }


def _checklist_worth(scan: Scan) -> tuple[bool, bool, bool]:
    """A checklist in which nothing applies takes no other's place, unless people settled it."""
    says_something = scan.consensus or any(
        answer.passed is not None or answer.correction for answer in scan.answers
    )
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
