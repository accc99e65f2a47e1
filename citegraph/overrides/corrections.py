"""Overrides of what a scan judged, and of the themes, roles and topics that we gave.

Each keeps the original beside the correction, with who decided and why.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from citegraph.model.appraisal import (
    ROLES,
    FlagSorting,
    FlagTheme,
    ReferenceRole,
    RolesByScan,
    TopicAssignment,
    TopicLabel,
    WorkTopics,
)
from citegraph.model.identity import PAPER, ClearedRetraction, Identity, Work, match_at
from citegraph.model.keys import is_title_key
from citegraph.model.overrides import Entry, Target
from citegraph.model.scans import PARTIAL, Correction, Credit, Exclusion, Scan
from citegraph.overrides.application import AppliedOverrides, names_flag, quote_target
from citegraph.text.folding import fold_typing

_PASSED: dict[str, Credit] = {
    "yes": True,
    "true": True,
    "partial": PARTIAL,
    "no": False,
    "false": False,
}


def exclude_scans(overrides: AppliedOverrides) -> tuple[dict[str, Scan], tuple[Exclusion, ...]]:
    """The scans that stay, and those that go."""
    scans = dict(overrides.descriptions.scans)
    exclusions = []
    for entry in overrides.entries("exclude"):
        target = entry.override.exclude or ""
        places = overrides.select(entry, target)
        named = [place.scan for place in places if place.position == PAPER]
        if places and not named:
            overrides.report_unmatched(
                entry, f"{quote_target(target)} is cited, but no scan's own paper is so named."
            )
        exclusions += [
            Exclusion(scans.pop(s), entry.override.decision) for s in named if s in scans
        ]
    return scans, tuple(sorted(exclusions, key=lambda exclusion: exclusion.scan.id))


def correct_scans(
    overrides: AppliedOverrides, scans: Mapping[str, Scan], identity: Identity
) -> dict[str, Scan]:
    """Strike flags and correct checklist answers."""
    corrected = dict(scans)
    for entry in overrides.entries("strike"):
        for scan_id, index in _flags(overrides, entry, entry.override.strike or "", identity):
            flags = list(corrected[scan_id].flags)
            flags[index] = replace(flags[index], struck=entry.override.decision)
            corrected[scan_id] = replace(corrected[scan_id], flags=tuple(flags))
    for entry in overrides.entries("correct"):
        passed = _PASSED.get(entry.override.answer or "")
        for scan_id, index in _answers(overrides, entry, identity):
            if overrides.is_first_on(entry, ("answer", scan_id, index), passed):
                answers = list(corrected[scan_id].answers)
                correction = Correction(answers[index].passed, entry.override.decision)
                answers[index] = replace(answers[index], passed=passed, correction=correction)
                corrected[scan_id] = replace(corrected[scan_id], answers=tuple(answers))
    return corrected


def correct_themes(
    overrides: AppliedOverrides, sorting: FlagSorting, identity: Identity
) -> FlagSorting:
    by_scan = dict(sorting.by_scan)
    known = [theme.id for theme in sorting.themes.values() if not theme.is_group]
    moved = set()
    for entry in overrides.entries("sort"):
        theme = entry.override.theme or ""
        if not overrides.is_known(entry, "theme", theme, known):
            continue
        for scan_id, index in _flags(overrides, entry, entry.override.sort or "", identity):
            if overrides.is_first_on(entry, ("theme", scan_id, index), theme):
                found = list(by_scan[scan_id])
                decision = entry.override.decision
                found[index] = FlagTheme(
                    theme,
                    confidence=1.0,
                    original=found[index].theme,
                    decision=decision,
                    sure=True,
                    original_sure=found[index].sure,
                )
                by_scan[scan_id] = tuple(found)
                moved.add((scan_id, overrides.descriptions.scans[scan_id].flags[index].position))
    candidates = (
        replace(candidate, flags=tuple(flag for flag in candidate.flags if flag not in moved))
        for candidate in sorting.candidates
    )
    return FlagSorting(sorting.themes, by_scan, tuple(c for c in candidates if c.flags))


def correct_roles(
    overrides: AppliedOverrides, roles: RolesByScan, identity: Identity
) -> RolesByScan:
    corrected = dict(roles)
    for entry in overrides.entries("cite"):
        role = entry.override.role or ""
        if not overrides.is_known(entry, "role", role, ROLES):
            continue
        for scan, index in _references(overrides, entry, identity):
            if overrides.is_first_on(entry, ("role", scan.id, index), role):
                found = list(corrected.get(scan.id) or [ReferenceRole()] * len(scan.references))
                found[index] = ReferenceRole(role, (), found[index].role, entry.override.decision)
                corrected[scan.id] = tuple(found)
    return corrected


def correct_topics(
    overrides: AppliedOverrides, topics: TopicAssignment, identity: Identity
) -> TopicAssignment:
    by_work = dict(topics.by_work)
    for entry in overrides.entries("topics"):
        named = entry.override.topics or ()
        if not all(overrides.is_known(entry, "topic", topic, topics.topics) for topic in named):
            continue
        ids = dict.fromkeys(found for topic in named for found in _with_ancestors(topic, topics))
        labels = tuple(TopicLabel(topic, "set by an override") for topic in ids)
        for work in _works(overrides, entry, entry.override.set or "", identity):
            if overrides.is_first_on(entry, ("topics", work), set(ids)):
                by_work[work] = WorkTopics(labels, by_work[work].labels, entry.override.decision)
    return TopicAssignment(topics.topics, by_work)


def clear_retractions(
    overrides: AppliedOverrides, works: Mapping[str, Work], identity: Identity
) -> dict[str, Work]:
    """An entry clears only the mark that it names, so a graver one that comes later still shows."""
    corrected = dict(works)
    for entry in overrides.entries("clear"):
        mark = entry.override.clear
        for key in _works(overrides, entry, entry.override.paper or "", identity):
            work = works[key]
            if mark and work.retraction is mark:
                cleared = ClearedRetraction(mark, entry.override.decision)
                corrected[key] = replace(work, retraction=None, cleared=cleared)
            elif work.retraction:
                message = f'"{work.title}" has the mark `{work.retraction}`, not `{mark}`.'
                overrides.report_unmatched(entry, message)
    return corrected


def _with_ancestors(topic: str, topics: TopicAssignment) -> Iterator[str]:
    while topic:
        yield topic
        topic = topics.topics[topic].parent


def _works(
    overrides: AppliedOverrides, entry: Entry, target: Target, identity: Identity
) -> list[str]:
    if isinstance(target, str) and not overrides.descriptions.select(target):
        # A key or title that came from a registry, as `show` prints it.
        works = identity.works.values()
        if keys := [w.key for w in works if target in (w.key, w.arxiv_id, w.title, *w.aliases)]:
            return keys
        if is_title_key(target):
            from citegraph.store.migrations.keys import MatchedScans

            today = MatchedScans(overrides.descriptions.scans, identity.matches, identity.works)
            if found := today.works_of([target]):
                return [found[target]]
    places = [place for place in overrides.select(entry, target) if place.scan in identity.matches]
    return sorted({match_at(identity.matches, place).work for place in places})


def _scans(overrides: AppliedOverrides, entry: Entry, identity: Identity) -> list[Scan]:
    """Every scan of the entry's paper, unless the entry names particular scans."""
    target, descriptions = entry.override.paper or "", overrides.descriptions
    if descriptions.papers_of_scans(target) if isinstance(target, str) else target.scan:
        places = overrides.select(entry, target)
        return [descriptions.scans[p.scan] for p in places if p.scan in identity.matches]
    works = set(_works(overrides, entry, target, identity))
    scans = [
        descriptions.scans[s] for s, found in identity.matches.items() if found.paper.work in works
    ]
    # A correction to an excluded scan waits, without complaint, for the scan to come back.
    if works and not scans and all(p.position != PAPER for p in descriptions.select(target)):
        overrides.report_unmatched(entry, f"{quote_target(target)} is cited, but has no scan.")
    return scans


def _flags(
    overrides: AppliedOverrides, entry: Entry, label: str, identity: Identity
) -> list[tuple[str, int]]:
    scans = _scans(overrides, entry, identity)
    flags = [(fold_typing(f.label), scan.id, i) for scan in scans for i, f in enumerate(scan.flags)]
    labelled = _named(overrides, entry, "red flag", fold_typing(label), flags) if scans else []
    by_id = overrides.descriptions.scans
    found = [(s, i) for s, i in labelled if names_flag(entry.override, by_id[s].flags[i])]
    if labelled and not found:
        overrides.report_unmatched(entry, f'no red flag called "{label}" has that `detail`.')
    return found


def _references(
    overrides: AppliedOverrides, entry: Entry, identity: Identity
) -> list[tuple[Scan, int]]:
    """Where the entry's paper lists the cited work, in any spelling."""
    target = entry.override.cite or ""
    scans, works = _scans(overrides, entry, identity), _works(overrides, entry, target, identity)
    found = [
        (scan, index)
        for scan in scans
        for index, match in enumerate(identity.matches[scan.id].references)
        if match.work in works
    ]
    if scans and works and not found:
        overrides.report_unmatched(entry, f"no scan of that paper lists {quote_target(target)}.")
    return found


def _answers(
    overrides: AppliedOverrides, entry: Entry, identity: Identity
) -> list[tuple[str, int]]:
    scans = _scans(overrides, entry, identity)
    answers = [
        (name, scan.id, index)
        for scan in scans
        for index, answer in enumerate(scan.answers)
        for name in (answer.question, f"{answer.category}.{answer.question}")
    ]
    return (
        _named(overrides, entry, "question", entry.override.correct or "", answers) if scans else []
    )


def _named(
    overrides: AppliedOverrides,
    entry: Entry,
    noun: str,
    wanted: str,
    items: list[tuple[str, str, int]],
) -> list[tuple[str, int]]:
    overrides.is_known(
        entry, f"{noun} of that paper called", wanted, [name for name, _, _ in items]
    )
    return [(scan_id, index) for name, scan_id, index in items if name == wanted]
