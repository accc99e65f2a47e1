"""What changed between two builds, and what caused it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from citegraph.answers.works.ranking import rank_works
from citegraph.appraisal.themes import ThemeSorter, load_taxonomy, sort_flags
from citegraph.bibliographies import counts_rest_on_texts
from citegraph.errors import CitegraphError
from citegraph.model.appraisal import Citation, FlagSorting, FlagTheme, Paper
from citegraph.model.bibliographies import PaperText
from citegraph.model.corpus import Corpus
from citegraph.model.evidence import Evidence
from citegraph.model.identity import ScanMatches
from citegraph.model.overrides import Entry
from citegraph.model.scans import Description, Scan
from citegraph.settings.schema import Settings
from citegraph.store.database import read_model
from citegraph.store.folder import open_build
from citegraph.store.manifest import PREVIOUS_MODEL
from citegraph.text.titles import title_key

# --------------------------------------------------------------------------------------------------
# The way from one build to another, one cause at a time.
#
# A build stores all that its works rest on. So the old build can be worked out again with the new
# look-ups, then the new overrides, texts and scans too; a change belongs to the step that made it.

_ScanMention = tuple[str, Description]
"""A description in a scan. Unlike a work's key, it is the same in both builds."""


class Linked(Protocol):
    """Scans with their works and citations: a stored build, or one that was worked out again."""

    @property
    def scans(self) -> Mapping[str, Scan]: ...
    @property
    def matches(self) -> Mapping[str, ScanMatches]: ...
    @property
    def papers(self) -> Mapping[str, Paper]: ...
    @property
    def citations(self) -> Sequence[Citation]: ...


_Relink = Callable[
    [Mapping[str, Scan], Sequence[PaperText], Sequence[Entry], Evidence, FlagSorting, Settings],
    Linked,
]
"""Runs a build's stages again. The caller passes `pipeline.relink`, which knows their order."""


class BuildOutcome(NamedTuple):
    """The parts of a build whose changes are traced to a cause."""

    work_of: Mapping[_ScanMention, str]
    cited_by: Counter[str]
    papers_with_theme: Counter[str]


class _Inputs(NamedTuple):
    scans: Mapping[str, Scan]
    evidence: Evidence
    overrides: Sequence[Entry]
    texts: Sequence[PaperText]


class Replay:
    """The outcome of the old build, of each step towards the new one, and of the new one."""

    def __init__(self, old: Corpus, new: Corpus, relink: _Relink) -> None:
        self._old, self._new, self._relink = old, new, relink
        self.before, self.after = _outcome(old), _outcome(new)
        steps = list(self._steps())
        self._causes = [cause for cause, _ in steps] or ["settings"]
        between = [self._work_out(inputs) for _, inputs in steps[:-1]]
        self._outcomes = [self.before, *between, self.after]

    def causes(self, observe: Callable[[BuildOutcome], object]) -> list[str]:
        """The causes at whose step `observe` gives a new value, such as "look-ups"."""
        seen = [observe(outcome) for outcome in self._outcomes]
        return [cause for i, cause in enumerate(self._causes) if seen[i] != seen[i + 1]]

    def _steps(self) -> Iterator[tuple[str, _Inputs]]:
        old, new = self._old, self._new
        inputs = _Inputs(_scans_as_read(old), _evidence(old), old.overrides, old.texts)
        if (evidence := _evidence_for_both(old, new)) != inputs.evidence:
            yield "look-ups", (inputs := inputs._replace(evidence=evidence))
        if [entry.override for entry in old.overrides] != [e.override for e in new.overrides]:
            yield "overrides", (inputs := inputs._replace(overrides=new.overrides))
        scans = _scans_as_read(new)
        if all(counts_rest_on_texts(corpus.provenance.settings) for corpus in (old, new)):
            # The text of a scan that comes or goes belongs to the step of the scans.
            gone = [text for text in old.texts if scans.keys().isdisjoint(text.scans)]
            inputs = inputs._replace(texts=[*gone, *new.texts])
            if _digests(old, scans.keys()) != _digests(new, inputs.scans.keys()):
                yield "texts", inputs
        if scans != inputs.scans:
            yield "scans", (inputs := inputs._replace(scans=scans))
        if _version_and_settings(old) != _version_and_settings(new):
            yield "settings", inputs

    def _work_out(self, inputs: _Inputs) -> BuildOutcome:
        sorting, settings = self._sorting(inputs.scans), self._old.provenance.settings
        return _outcome(
            self._relink(
                inputs.scans, inputs.texts, inputs.overrides, inputs.evidence, sorting, settings
            )
        )

    def _sorting(self, scans: Mapping[str, Scan]) -> FlagSorting:
        """Reuse the themes that the two builds gave, since a user's taxonomy is not stored."""
        known = {
            (flag.label, flag.detail): _before_overrides(found)
            for corpus in (self._new, self._old)
            for scan in corpus.scans.values()
            for flag, found in zip(scan.flags, corpus.flag_themes[scan.id], strict=True)
        }
        by_scan = {
            scan.id: tuple(known[flag.label, flag.detail] for flag in scan.flags)
            for scan in scans.values()
            if all((flag.label, flag.detail) in known for flag in scan.flags)
        }
        if unsorted := {name: scan for name, scan in scans.items() if name not in by_scan}:
            by_scan |= sort_flags(unsorted, ThemeSorter(load_taxonomy())).by_scan
        return FlagSorting({**self._old.themes, **self._new.themes}, by_scan)


def _before_overrides(found: FlagTheme) -> FlagTheme:
    if not found.original:
        return found
    return FlagTheme(found.original, found.confidence, sure=found.original_sure)


def _scans_as_read(corpus: Corpus) -> dict[str, Scan]:
    """Every scan of a build, with the overrides undone."""
    scans = [*corpus.scans.values(), *(exclusion.scan for exclusion in corpus.exclusions)]
    return {scan.id: _uncorrected(scan) for scan in sorted(scans, key=lambda scan: scan.id)}


def _uncorrected(scan: Scan) -> Scan:
    flags = tuple(replace(flag, struck=None) for flag in scan.flags)
    answers = tuple(
        replace(a, passed=a.correction.original, correction=None) if a.correction else a
        for a in scan.answers
    )
    return replace(scan, flags=flags, answers=answers)


def _outcome(linked: Linked) -> BuildOutcome:
    work_of = {}
    for scan in linked.scans.values():
        found = linked.matches[scan.id]
        for reference, match in zip(scan.references, found.references, strict=True):
            work_of[scan.id, reference.cited] = match.work
        work_of[scan.id, scan.paper] = found.paper.work
    themes = Counter(theme for paper in linked.papers.values() for theme in paper.themes)
    return BuildOutcome(work_of, Counter(citation.cited for citation in linked.citations), themes)


def _digests(corpus: Corpus, scans: Container[str]) -> set[tuple[str, str]]:
    return {(scan, text.sha256) for text in corpus.texts for scan in text.scans if scan in scans}


def _evidence(corpus: Corpus) -> Evidence:
    """All that can move a work or a count, which the day of an answer cannot."""
    by_id, by_title = (
        {key: replace(lookup, asked="") for key, lookup in lookups.items()}
        for lookups in (corpus.evidence.by_id, corpus.evidence.by_title)
    )
    lists, library = (
        dict(corpus.evidence.reference_lists.items()),
        dict(corpus.evidence.library_entries.items()),
    )
    return Evidence(by_id, by_title, reference_lists=lists, library_entries=library)


def _evidence_for_both(old: Corpus, new: Corpus) -> Evidence:
    """The new look-ups, and the old ones about works that the new build no longer holds."""
    works = new.works.values()
    keys = {key for work in works for key in (work.key, *work.aliases)}
    titles = {title_key(title) for work in works for title in work.spellings}
    earlier = _evidence(old)
    gone = Evidence(
        {key: found for key, found in earlier.by_id.items() if key not in keys},
        {key: found for key, found in earlier.by_title.items() if key not in titles},
        reference_lists={
            key: listed
            for key, listed in earlier.reference_lists.items()
            if key not in keys or (key in old.papers and key not in new.papers)
        },
        library_entries={
            key: entry
            for key, entry in earlier.library_entries.items()
            if title_key(entry.title) not in titles
        },
    )
    return gone | _evidence(new)


def _version_and_settings(corpus: Corpus) -> tuple[object, ...]:
    """Everything besides the inputs that can move a work, a count or a theme."""
    made = corpus.provenance
    chosen = (made.settings.matching, made.settings.prefer_scan, made.settings.themes)
    counted = (made.settings.bibliographies, made.settings.skip_absent_references)
    return made.version, chosen, counted, made.side_files.get("themes.taxonomy")


# --------------------------------------------------------------------------------------------------
# The differences between two builds, as rows.


class Change(NamedTuple):
    """`subject` is a scan's id, a work's key or a theme's id."""

    change: str
    subject: str
    title: str
    before: str | int | None
    after: str | int | None
    cause: str


Counterparts = Mapping[str, Mapping[str, _ScanMention]]
"""For each work of one build, the works of the other that it shares a mention with."""


def find_changes(old: Corpus, new: Corpus, top: int | None, relink: _Relink) -> list[Change]:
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
    before, after = _scans_as_read(old), _scans_as_read(new)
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
    shared: dict[str, dict[str, _ScanMention]] = defaultdict(dict)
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


def _mentions(outcome: BuildOutcome, key: str) -> list[_ScanMention]:
    return [mention for mention, work in outcome.work_of.items() if work == key]


def _work_of(mention: _ScanMention, outcome: BuildOutcome) -> str | None:
    return outcome.work_of.get(mention)


def _distinct_works(mentions: Sequence[_ScanMention], outcome: BuildOutcome) -> int:
    return len({_work_of(mention, outcome) for mention in mentions})


def _citers(mentions: Sequence[_ScanMention], outcome: BuildOutcome) -> int:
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
