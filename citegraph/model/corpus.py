"""Everything that a build worked out: the one source of every output."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from operator import attrgetter

from citegraph.model.appraisal import (
    Citation,
    FlagTheme,
    Paper,
    ReferenceRole,
    Theme,
    ThemeCandidate,
    Topic,
    WorkTopics,
)
from citegraph.model.base import Problem, Record
from citegraph.model.bibliographies import Bibliography, PaperText
from citegraph.model.evidence import Evidence
from citegraph.model.identity import Doubt, RejectedId, ScanMatches, Work
from citegraph.model.measures import Community, Influence, SecondRating, Soundness, Spread
from citegraph.model.overrides import Entry
from citegraph.model.scans import Exclusion, InputFile, Scan, ScanOutline
from citegraph.settings.schema import Settings


class Counts(Record, frozen=True, omit_defaults=False):
    """`scans`, `references` and `flags` count all that was read, superseded and excluded too."""

    scans: int
    papers: int
    references: int
    works: int
    citations: int
    flags: int
    files: int = 0
    excluded_scans: int = 0


class Provenance(Record, frozen=True):
    """What made a build. Paths in `settings` are cut to their last part.

    `side_files` holds SHA-256 hashes: of the overrides, taxonomies and a frozen lock by their
    setting's name, and of all look-ups as `evidence`. `earlier_keys` are the aliases that were
    taken over from another release's build in the same folder, or None if that was not looked into.
    """

    version: str
    settings: Settings
    side_files: dict[str, str] = {}  # noqa: RUF012
    earlier_keys: tuple[str, ...] | None = None


class Corpus(Record, frozen=True):
    """The model of one build. Every mapping is in a fixed order.

    Keyed by scan id: `scans` (without the excluded ones), `matches`, `flag_themes`, and
    `reference_roles`, which is empty in a build made before roles were given.
    Keyed by work: `works`, `influence`, `work_topics`; for scanned works `papers`, `soundness`,
    and `second_ratings` where there are any.
    `bibliographies` has the scanned works whose reference list was looked for. The overrides, the
    evidence and the `texts` are kept so that a change between builds can be traced to them.
    """

    counts: Counts
    provenance: Provenance
    scans: Mapping[str, Scan]
    matches: Mapping[str, ScanMatches]
    flag_themes: Mapping[str, tuple[FlagTheme, ...]]
    works: Mapping[str, Work]
    influence: Mapping[str, Influence]
    work_topics: Mapping[str, WorkTopics]
    papers: Mapping[str, Paper]
    soundness: Mapping[str, Soundness]
    themes: Mapping[str, Theme]
    topics: Mapping[str, Topic]
    citations: Sequence[Citation]
    communities: Sequence[Community] = ()
    theme_candidates: Sequence[ThemeCandidate] = ()
    doubts: Sequence[Doubt] = ()
    rejected_ids: Sequence[RejectedId] = ()
    exclusions: Sequence[Exclusion] = ()
    files: Sequence[InputFile] = ()
    problems: Sequence[Problem] = ()
    overrides: Sequence[Entry] = ()
    evidence: Evidence = Evidence()
    spread: Spread = Spread()
    reference_roles: Mapping[str, tuple[ReferenceRole, ...]] = {}
    bibliographies: Mapping[str, tuple[Bibliography, ...]] = {}
    texts: Sequence[PaperText] = ()
    second_ratings: Mapping[str, tuple[SecondRating, ...]] = {}
    outlines: Mapping[str, ScanOutline] = {}
    citers: Mapping[str, tuple[str, ...]] = {}

    def citations_by(self, paper: str) -> Sequence[Citation]:
        """`citations` are sorted by the citing paper, so this reads few of the others."""
        citing = attrgetter("citing")
        start = bisect_left(self.citations, paper, key=citing)
        return self.citations[start : bisect_right(self.citations, paper, start, key=citing)]

    def citers_of(self, work: str) -> Sequence[str]:
        return self.citers.get(work, ())

    def is_appraised(self, work: str) -> bool:
        """False for a paper that only a file, a library or an empty row names."""
        if work not in self.papers:
            return False
        outline = self.outline(work)
        return bool(outline.version or outline.passed or not self.papers[work].lacks_flags)

    def outline(self, paper: str) -> ScanOutline:
        return self.outlines[paper]
