"""The way from one build to another, one cause at a time.

A build stores all that its works rest on. So the old build can be worked out again with the new
look-ups, then the new overrides, texts and scans too; a change belongs to the step that made it.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from citegraph.appraisal.themes import ThemeSorter, load_taxonomy, sort_flags
from citegraph.bibliographies import counts_rest_on_texts
from citegraph.model.appraisal import Citation, FlagSorting, FlagTheme, Paper
from citegraph.model.bibliographies import PaperText
from citegraph.model.corpus import Corpus
from citegraph.model.evidence import Evidence
from citegraph.model.identity import ScanMatches
from citegraph.model.overrides import Entry
from citegraph.model.scans import Description, Scan
from citegraph.settings.schema import Settings
from citegraph.text.titles import title_key

ScanMention = tuple[str, Description]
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


Relink = Callable[
    [Mapping[str, Scan], Sequence[PaperText], Sequence[Entry], Evidence, FlagSorting, Settings],
    Linked,
]
"""Runs a build's stages again. The caller passes `pipeline.relink`, which knows their order."""


class BuildOutcome(NamedTuple):
    """The parts of a build whose changes are traced to a cause."""

    work_of: Mapping[ScanMention, str]
    cited_by: Counter[str]
    papers_with_theme: Counter[str]


class _Inputs(NamedTuple):
    scans: Mapping[str, Scan]
    evidence: Evidence
    overrides: Sequence[Entry]
    texts: Sequence[PaperText]


class Replay:
    """The outcome of the old build, of each step towards the new one, and of the new one."""

    def __init__(self, old: Corpus, new: Corpus, relink: Relink) -> None:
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
        inputs = _Inputs(scans_as_read(old), _evidence(old), old.overrides, old.texts)
        if (evidence := _evidence_for_both(old, new)) != inputs.evidence:
            yield "look-ups", (inputs := inputs._replace(evidence=evidence))
        if [entry.override for entry in old.overrides] != [e.override for e in new.overrides]:
            yield "overrides", (inputs := inputs._replace(overrides=new.overrides))
        scans = scans_as_read(new)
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


def scans_as_read(corpus: Corpus) -> dict[str, Scan]:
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
