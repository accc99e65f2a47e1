"""The differences between two builds, as rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.answers.changes.replay import (
    BuildOutcome,
    Relink,
    Replay,
    ScanMention,
    scans_as_read,
)
from citegraph.answers.works.ranking import rank_works
from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.model.scans import Scan
from citegraph.store.database import read_model
from citegraph.store.folder import open_build
from citegraph.store.manifest import PREVIOUS_MODEL


class Change(NamedTuple):
    """`subject` is a scan's id, a work's key or a theme's id."""

    change: str
    subject: str
    title: str
    before: str | int | None
    after: str | int | None
    cause: str


Counterparts = Mapping[str, Mapping[str, ScanMention]]
"""For each work of one build, the works of the other that it shares a mention with."""


def find_changes(old: Corpus, new: Corpus, top: int | None, relink: Relink) -> list[Change]:
    """Every change, but ranks only for works among the first `top` of either build."""
    replay = Replay(old, new, relink)
    predecessors, successors = (
        _counterparts(replay.after, replay.before),
        _counterparts(replay.before, replay.after),
    )
    return [
        *_scan_changes(old, new),
        *_merges(new, predecessors, replay),
        *_splits(old, successors, replay),
        *_work_changes(old, new, predecessors, successors, replay),
        *_rank_changes(old, new, predecessors, successors, replay, top),
        *_theme_changes(old, new, replay),
    ]


def _scan_changes(old: Corpus, new: Corpus) -> Iterator[Change]:
    before, after = scans_as_read(old), scans_as_read(new)
    for name, scan in sorted((before | after).items()):
        if name not in before or name not in after:
            what, cause = "added" if name in after else "removed", "scans"
        elif (name in old.scans) != (name in new.scans):
            what, cause = "included" if name in new.scans else "excluded", "overrides"
        elif _without_file(before[name]) != _without_file(scan):
            what, cause = "edited", "scans"
        elif name in new.scans and _without_file(old.scans[name]) != _without_file(new.scans[name]):
            what, cause = "corrected", "overrides"
        else:
            continue
        yield Change(f"scan-{what}", name, scan.paper.title, None, None, cause)


def _without_file(scan: Scan) -> Scan:
    """A scan that was moved has not changed, nor one of which a later release stores more."""
    paper = replace(scan.paper, more_authors=False, written_authors=None)
    cited = (
        replace(r, cited=replace(r.cited, more_authors=False, written_authors=None))
        for r in scan.references
    )
    return replace(scan, file="", lacks_flags=False, paper=paper, references=tuple(cited))


def _counterparts(this: BuildOutcome, other: BuildOutcome) -> Counterparts:
    shared: dict[str, dict[str, ScanMention]] = defaultdict(dict)
    for mention, work in this.work_of.items():
        if mention in other.work_of:
            shared[work].setdefault(other.work_of[mention], mention)
    return dict(sorted(shared.items()))


def _merges(new: Corpus, predecessors: Counterparts, replay: Replay) -> Iterator[Change]:
    for key, parts in predecessors.items():
        if len(parts) > 1:
            cause = _spell(replay.causes(partial(_distinct_works, list(parts.values()))))
            yield Change("merged", key, new.works[key].title, " ".join(sorted(parts)), key, cause)


def _splits(old: Corpus, successors: Counterparts, replay: Replay) -> Iterator[Change]:
    for key, parts in successors.items():
        if len(parts) > 1:
            cause = _spell(replay.causes(partial(_distinct_works, list(parts.values()))))
            yield Change("split", key, old.works[key].title, key, " ".join(sorted(parts)), cause)


def _work_changes(
    old: Corpus, new: Corpus, predecessors: Counterparts, successors: Counterparts, replay: Replay
) -> Iterator[Change]:
    for key, parts in predecessors.items():
        earlier, mention = next(iter(parts.items()))
        work, was = new.works[key], old.works[earlier]
        if earlier != key and len(parts) == len(successors[earlier]) == 1:
            cause = _spell(replay.causes(partial(_work_of, mention)))
            yield Change("new-key", key, work.title, earlier, key, cause)
        before, after = was.retraction_label, work.retraction_label
        if before != after:
            cause = "look-ups" if work.cleared == was.cleared else "overrides"
            yield Change("retraction", key, work.title, before, after, cause)


def _rank_changes(
    old: Corpus,
    new: Corpus,
    predecessors: Counterparts,
    successors: Counterparts,
    replay: Replay,
    top: int | None,
) -> Iterator[Change]:
    before, after = _ranks(old), _ranks(new)
    leaders = dict.fromkeys(list(after)[:top])
    for key in list(before)[:top]:
        if key in successors:
            leaders[max(successors[key], key=replay.after.cited_by.__getitem__)] = None
        elif key in new.works:
            leaders[key] = None
        else:
            cause = _spell(replay.causes(partial(_citers, _mentions(replay.before, key))))
            yield Change("rank", key, old.works[key].title, before[key], None, cause)
    for key in sorted(leaders, key=lambda key: (after.get(key, len(after) + 1), key)):
        earlier = max(predecessors.get(key, [key]), key=replay.before.cited_by.__getitem__)
        counts = replay.before.cited_by[earlier], replay.after.cited_by[key]
        if key in predecessors:
            mentions = [predecessors[key][earlier]]
        else:
            mentions = _mentions(replay.after, key) + _mentions(replay.before, key)
        cause = _spell(replay.causes(partial(_citers, mentions))) or "other works moved"
        if counts[0] != counts[1]:
            yield Change("cited-by", key, new.works[key].title, *counts, cause)
        if before.get(earlier) != after.get(key):
            ranks = before.get(earlier), after.get(key)
            yield Change("rank", key, new.works[key].title, *ranks, cause)


def _theme_changes(old: Corpus, new: Corpus, replay: Replay) -> Iterator[Change]:
    for theme in {**old.themes, **new.themes}.values():
        flagged = partial(_papers_with, theme.id)
        before, after = flagged(replay.before), flagged(replay.after)
        if before != after:
            cause = _spell(replay.causes(flagged))
            yield Change("theme", theme.id, theme.label, before, after, cause)


def _ranks(corpus: Corpus) -> dict[str, int]:
    return {row.work: row.rank for row in rank_works(corpus).rows if row.cited_by}


def _mentions(outcome: BuildOutcome, key: str) -> list[ScanMention]:
    return [mention for mention, work in outcome.work_of.items() if work == key]


def _work_of(mention: ScanMention, outcome: BuildOutcome) -> str | None:
    return outcome.work_of.get(mention)


def _distinct_works(mentions: Sequence[ScanMention], outcome: BuildOutcome) -> int:
    return len({_work_of(mention, outcome) for mention in mentions})


def _citers(mentions: Sequence[ScanMention], outcome: BuildOutcome) -> int:
    return max((outcome.cited_by[_work_of(m, outcome) or ""] for m in mentions), default=0)


def _papers_with(theme: str, outcome: BuildOutcome) -> int:
    return outcome.papers_with_theme[theme]


def _spell(causes: Sequence[str]) -> str:
    return ", ".join(causes)


def builds_to_compare(old: Path | None, new: Path) -> tuple[Corpus, Corpus]:
    """Open both builds. Without `old`, take the build that the one in `new` replaced."""
    after = open_build(new).corpus
    if old is not None:
        return open_build(old).corpus, after
    if not (new / PREVIOUS_MODEL).is_file():
        raise CitegraphError(
            f"{new} has been built only once. Build again, or name two folders: "
            "`citegraph diff OLD NEW`."
        )
    return read_model(new / PREVIOUS_MODEL), after
