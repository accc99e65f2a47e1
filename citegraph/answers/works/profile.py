"""Everything that a build knows about one work, each fact with the scan behind it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.choosing.lookup import exclusions_by_work, find_work
from citegraph.answers.shares import Z_95
from citegraph.graph import Related, related_to
from citegraph.model.appraisal import Citation, Disagreement, FlagTheme, Paper, Part, WorkTopics
from citegraph.model.base import Decision, Record
from citegraph.model.bibliographies import Bibliography, CitingEntry, Origin
from citegraph.model.corpus import Corpus
from citegraph.model.credits import credits_of
from citegraph.model.identity import (
    PAPER,
    DoubtKind,
    Match,
    Place,
    RejectedId,
    Work,
    match_at,
    written_at,
)
from citegraph.model.measures import Community, Influence, Soundness
from citegraph.model.scans import Answer, Claim, Exclusion, Flag, InputKind

FORMAT_VERSION = 1

_RELATED_TRIED, _SOUNDER_SHOWN = 200, 5


class FilePlace(Record, frozen=True):
    """Where something is written. `position` is None for the scan's own paper."""

    scan: str
    file: str
    position: int | None
    file_has_other_scans: bool


class WrittenAs(Record, frozen=True):
    """One description that was merged into the work: its title as written, and why."""

    title: str
    source: FilePlace
    match: Match


class Link(Record, frozen=True):
    """A citation, seen from one end. `work` and `soundness` are those of the other end."""

    work: Work
    soundness: Soundness | None
    relevance: str
    sources: tuple[FilePlace, ...]
    origins: tuple[Origin, ...] = (Origin.SCAN,)
    entry: CitingEntry | None = None
    role: str = ""
    role_words: tuple[str, ...] = ()
    role_decision: Decision | None = None


class AbsentReference(Record, frozen=True):
    """A reference that a scan lists and that the reference list of its paper, `citing`, lacks."""

    citing: Work
    written: WrittenAs
    work: str = ""


class Neighbour(Record, frozen=True):
    work: Work
    shared: int


class SounderPaper(Record, frozen=True):
    """A paper on a like subject, by its `shared` references and citers, that scores better."""

    work: Work
    soundness: Soundness
    shared: int


class OpenDoubt(Record, frozen=True):
    """Two descriptions, one or both of this work, that a person should check."""

    kind: DoubtKind
    reason: str
    first: WrittenAs
    second: WrittenAs


class ThemedFlag(Record, frozen=True):
    flag: Flag
    theme: FlagTheme


class ScanSummary(Record, frozen=True):
    """`corrected` holds the answers that an override changed."""

    id: str
    file: str
    version: int
    paper_type: str
    flags: tuple[ThemedFlag, ...] = ()
    corrected: tuple[Answer, ...] = ()
    lacks_flags: bool = False
    kind: InputKind = InputKind.SCAN
    rater: str = ""


class OtherVerdict(Record, frozen=True):
    """What the paper would get from the second rating in `file` alone."""

    file: str
    soundness: Soundness


class Appraisal(Record, frozen=True):
    """What a paper's `scans` say. The first is the preferred one, and the rest is as in `Paper`."""

    scans: tuple[ScanSummary, ...]
    soundness: Soundness
    methods: tuple[str, ...]
    key_findings: str
    flags: tuple[ThemedFlag, ...]
    claims: tuple[Claim, ...]
    answers: tuple[Answer, ...]
    disagreements: tuple[Disagreement, ...]
    other_verdicts: tuple[OtherVerdict, ...] = ()
    borrowed: dict[Part, str] = {}  # noqa: RUF012
    added: dict[Part, dict[str, tuple[int, ...]]] = {}  # noqa: RUF012

    def files_of(self, part: Part) -> str:
        """Where the counted answers, flags or claims stand."""
        others = (scan for scan in self.scans if scan.id in self.added.get(part, ()))
        return "; ".join(scan.file for scan in (self.scan_for(part), *others))

    def scan_for(self, part: Part) -> ScanSummary:
        lender = self.borrowed.get(part)
        return next((scan for scan in self.scans if scan.id == lender), self.scans[0])


class Profile(Record, frozen=True):
    """`appraisal` is None for an unscanned work. `rank` is by distinct citing papers.

    A paper whose only scans are excluded, and that nothing cites, has `exclusions` alone.
    """

    work: Work
    rank: int | None = None
    influence: Influence | None = None
    community: Community | None = None
    topics: WorkTopics | None = None
    appraisal: Appraisal | None = None
    cited_by: tuple[Link, ...] = ()
    cites: tuple[Link, ...] = ()
    cited_with: tuple[Neighbour, ...] = ()
    shares_references_with: tuple[Neighbour, ...] = ()
    mentions: tuple[WrittenAs, ...] = ()
    rejected_ids: tuple[RejectedId, ...] = ()
    doubts: tuple[OpenDoubt, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    format_version: int = FORMAT_VERSION
    bibliographies: tuple[Bibliography, ...] = ()
    absent_references: tuple[AbsentReference, ...] = ()
    credits: tuple[str, ...] = ()
    sounder: tuple[SounderPaper, ...] = ()


def profile_work(corpus: Corpus, text: str) -> Profile:
    """The profile of the work that `text` names, in any way that `find_work` takes."""
    work = find_work(corpus, text, excluded=True)
    key = work.key
    exclusions = tuple(exclusions_by_work(corpus).get(key, ()))
    if key not in corpus.works:
        return Profile(work, exclusions=exclusions)
    influence, paper = corpus.influence[key], corpus.papers.get(key)
    incoming = [c for p in corpus.citers_of(key) for c in corpus.citations_by(p) if c.cited == key]
    outgoing = corpus.citations_by(key)
    cited_with, sharing = related_to(corpus, key)
    places = [*_own_places(corpus, paper), *(place for c in incoming for place in c.places)]
    own, trace = set(places), _SourceFinder(corpus)
    return Profile(
        work=work,
        rank=influence.rank
        or 1 + sum(o.cited_by > influence.cited_by for o in corpus.influence.values()),
        influence=influence,
        community=next((c for c in corpus.communities if c.id == influence.community), None),
        topics=corpus.work_topics[key],
        appraisal=_appraisal(corpus, paper) if paper else None,
        cited_by=trace.links((citation.citing, citation) for citation in incoming),
        cites=trace.links((citation.cited, citation) for citation in outgoing),
        cited_with=_neighbours(corpus, cited_with),
        shares_references_with=_neighbours(corpus, sharing),
        mentions=tuple(map(trace.mention, places)),
        rejected_ids=tuple(rejected for rejected in corpus.rejected_ids if rejected.place in own),
        doubts=trace.doubts(own),
        bibliographies=corpus.bibliographies.get(key, ()),
        absent_references=tuple(trace.absent_references(key)),
        exclusions=exclusions,
        credits=credits_of(corpus),
        sounder=_sounder_papers(corpus, key),
    )


def _sounder_papers(corpus: Corpus, key: str) -> tuple[SounderPaper, ...]:
    """For a weak paper, the related ones whose soundness is higher beyond chance."""
    own = corpus.soundness.get(key)
    if own is None or own.score is None or not own.weak:
        return ()
    shared: Counter[str] = Counter()
    for related in related_to(corpus, key, _RELATED_TRIED):
        shared.update(dict(related))
    found = [
        SounderPaper(corpus.works[work], other, count)
        for work, count in shared.items()
        if (other := corpus.soundness.get(work))
        and other.score is not None
        and other.score - own.score > Z_95 * math.hypot(own.error, other.error)
        and not (other.weak or corpus.works[work].retraction)
    ]
    found.sort(key=lambda paper: (-paper.shared, -(paper.soundness.score or 0), paper.work.key))
    return tuple(found[:_SOUNDER_SHOWN])


def profile_data(profile: Profile) -> object:
    """The profile as plain lists and dicts, for JSON. No field is left out for being empty."""

    def plain(value: object) -> object:
        if isinstance(value, Record):
            return {name: plain(getattr(value, name)) for name in value.__struct_fields__}
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if isinstance(value, tuple) else value

    return plain(profile)


def _own_places(corpus: Corpus, paper: Paper | None) -> Iterator[Place]:
    """The scans' own headers, and references to the paper itself, which are no citations."""
    if paper:
        for scan in (paper.scan, *paper.superseded):
            yield Place(scan, PAPER)
            own = (match for match in corpus.matches[scan].references if match.work == paper.work)
            yield from (Place(scan, match.position) for match in own)


def _appraisal(corpus: Corpus, paper: Paper) -> Appraisal:
    scans = tuple(_summary(corpus, scan) for scan in (paper.scan, *paper.superseded))
    findings = (corpus.scans[scan.id].key_findings for scan in scans)
    return Appraisal(
        scans=scans,
        soundness=corpus.soundness[paper.work],
        methods=paper.methods,
        key_findings=next(filter(None, findings), ""),
        flags=tuple(
            ThemedFlag(scan.flags[at], corpus.flag_themes[scan.id][at])
            for scan, at in paper.counted_flags(corpus.scans)
        ),
        claims=corpus.scans[paper.scan_for("claims")].claims,
        answers=paper.counted_answers(corpus.scans),
        disagreements=paper.disagreements,
        borrowed=paper.borrowed,
        added=paper.added,
        other_verdicts=tuple(
            OtherVerdict(rating.file, rating.soundness)
            for rating in corpus.second_ratings.get(paper.work, ())
            if rating.soundness.verdict
        ),
    )


def _summary(corpus: Corpus, scan_id: str) -> ScanSummary:
    scan = corpus.scans[scan_id]
    flags = tuple(map(ThemedFlag, scan.flags, corpus.flag_themes[scan_id]))
    corrected = tuple(answer for answer in scan.answers if answer.correction)
    return ScanSummary(
        *(scan_id, scan.source, scan.version, scan.paper_type, flags, corrected),
        lacks_flags=scan.lacks_flags,
        kind=scan.kind,
        rater=scan.rater,
    )


def _neighbours(corpus: Corpus, related: Sequence[Related]) -> tuple[Neighbour, ...]:
    return tuple(Neighbour(corpus.works[other.work], other.shared) for other in related)


class _SourceFinder:
    """Follows places back to their scans and files."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._shared_files = {own.file for own in corpus.files if own.scans > 1}

    def links(self, ends: Iterable[tuple[str, Citation]]) -> tuple[Link, ...]:
        """Retracted works come first, so that no limit hides them, and then the most cited."""
        corpus = self._corpus

        def prominence(link: Link) -> tuple[bool, int]:
            return not link.work.retraction, -corpus.influence[link.work.key].cited_by

        links = (
            Link(
                work=corpus.works[key],
                soundness=corpus.soundness.get(key),
                relevance=citation.relevance,
                sources=tuple(map(self._source, citation.places)),
                origins=citation.origins,
                entry=citation.entry,
                role=citation.role,
                role_words=citation.role_words,
                role_decision=citation.role_decision,
            )
            for key, citation in ends
        )
        return tuple(sorted(links, key=prominence))

    def mention(self, place: Place) -> WrittenAs:
        title = written_at(self._corpus.scans, place).title
        return WrittenAs(title, self._source(place), match_at(self._corpus.matches, place))

    def absent_references(self, key: str) -> Iterator[AbsentReference]:
        """Those that the work's scans list, and those that name it, whether they count or not."""
        corpus = self._corpus
        for scan, found in corpus.matches.items() if corpus.bibliographies else ():
            for match in found.references:
                if match.in_bibliography is False and key in (found.paper.work, match.work):
                    written = self.mention(Place(scan, match.position))
                    yield AbsentReference(corpus.works[found.paper.work], written, match.work)

    def doubts(self, places: set[Place]) -> tuple[OpenDoubt, ...]:
        return tuple(
            OpenDoubt(d.kind, d.reason, self.mention(d.first), self.mention(d.second))
            for d in self._corpus.doubts
            if d.first in places or d.second in places
        )

    def _source(self, place: Place) -> FilePlace:
        file = self._corpus.scans[place.scan].file
        position = None if place.position == PAPER else place.position
        return FilePlace(place.scan, file, position, file in self._shared_files)
