"""The stages of a build, in order."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from citegraph.appraisal.papers import choose_papers
from citegraph.appraisal.roles import RoleSorter, give_roles
from citegraph.appraisal.soundness import Assessment, assess_soundness
from citegraph.appraisal.themes import ThemeSorter, sort_flags
from citegraph.appraisal.themes import load_taxonomy as load_theme_taxonomy
from citegraph.appraisal.topics import assign_topics
from citegraph.appraisal.topics.taxonomy import load_taxonomy
from citegraph.bibliographies import counts_rest_on_texts, read_bibliographies
from citegraph.errors import BuildError
from citegraph.graph.citations import link_citations, list_citers
from citegraph.graph.structure import measure_influence, with_communities
from citegraph.identity import identify
from citegraph.model.appraisal import Citation, FlagSorting, Paper, RolesByScan, outline_paper
from citegraph.model.base import Problem, Severity
from citegraph.model.bibliographies import Bibliography, PaperText
from citegraph.model.corpus import Corpus, Counts
from citegraph.model.evidence import Evidence, Question, Resolution
from citegraph.model.identity import Constraints, Identity, Loose, ScanMatches
from citegraph.model.measures import Influence
from citegraph.model.overrides import Entry
from citegraph.model.scans import Calibration, Scan
from citegraph.overrides import (
    AppliedOverrides,
    clear_retractions,
    constrain,
    correct_roles,
    correct_scans,
    correct_themes,
    correct_topics,
    exclude_scans,
    read_overrides,
)
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress, no_progress
from citegraph.reading import Reading, read_papers, read_scans
from citegraph.resolve import Lookups, with_checks_and_counts
from citegraph.settings.schema import MeasureSettings, Settings
from citegraph.store.provenance import keys_to_keep, record_provenance

LookUp = Callable[[tuple[Question, ...]], Evidence]


class Analysis(NamedTuple):
    """`passed_over` is not stored, so a report or an export among the scans changes nothing."""

    corpus: Corpus
    questions: tuple[Question, ...]
    resolution: Resolution
    passed_over: int = 0


class LinkedScans(NamedTuple):
    """Scans with the overrides applied, the works that they name, and who cites whom."""

    scans: dict[str, Scan]
    identity: Identity
    sorting: FlagSorting
    roles: RolesByScan
    papers: Mapping[str, Paper]
    citations: Sequence[Citation]
    bibliographies: Mapping[str, tuple[Bibliography, ...]]
    problems: tuple[Problem, ...]

    @property
    def matches(self) -> Mapping[str, ScanMatches]:
        return self.identity.matches


def analyse(
    settings: Settings,
    progress: Progress = no_progress,
    lookups: Lookups | None = None,
    workers: Workers = ONE_CORE,
) -> Analysis:
    lookups = lookups or Lookups(settings, progress)

    # Read the user's own rules first, so that a mistake in them does not wait for the look-ups.
    overrides = read_overrides(settings.overrides)
    themes = load_theme_taxonomy(settings.themes.taxonomy)
    role_sorter = RoleSorter(settings.roles.taxonomy)
    if settings.topics.taxonomy:
        load_taxonomy(settings.topics.taxonomy)

    # Read the scans, and the papers beside them.
    reading = read_scans(settings.scans, progress=progress, workers=workers)
    applied = AppliedOverrides(
        settings.overrides.name, overrides, {scan.id: scan for scan in reading.scans}
    )
    scans, exclusions = exclude_scans(applied)
    if not scans:
        raise BuildError(_why_no_scan(reading, settings), reading.problems)
    _stop_if_strict(reading.problems, settings)
    beside = [paper for paper in reading.papers if not scans.keys().isdisjoint(paper.scans)]
    texts = read_papers(beside, progress, workers)
    texts += tuple(text for text in reading.texts if text.scans[0] in scans)

    # Find the works that the scans name. Sort red flags into themes, and references into roles.
    (identity, evidence), (sorting, roles) = workers.both(
        lambda: _find_works(scans, constrain(applied, scans), settings, lookups.ask, progress),
        lambda: (sort_flags(scans, ThemeSorter(themes)), give_roles(scans, role_sorter)),
    )

    # Apply the corrections, choose a scan for each paper, and link papers to what they cite.
    linked = _link(
        applied,
        scans,
        texts,
        settings,
        identity=identity,
        evidence=evidence,
        sorting=sorting,
        roles=roles,
        look_up=lookups.ask,
        progress=progress,
    )
    scans, identity, sorting, roles, papers, citations, bibliographies, _ = linked
    resolution = lookups.resolution

    # Judge the papers, measure the network, and give each work its topics and its sub-field.
    preferred = {key: scans[paper.scan] for key, paper in papers.items()}
    measured, topics = workers.both(
        lambda: _judge_and_measure(linked, reading.calibrations, settings.measures),
        lambda: assign_topics(identity.works, preferred, citations, settings.topics),
    )
    (soundness, spread, second_ratings, unused_ratings), influence = measured
    topics = correct_topics(applied, topics, identity)
    structure = with_communities(influence, identity.works, citations, topics, settings.measures)
    works = with_checks_and_counts(identity.works, resolution.evidence)
    works = clear_retractions(applied, works, identity)

    problems = (*reading.problems, *applied.problems, *resolution.problems, *linked.problems)
    problems += tuple(unused_ratings)
    _stop_if_strict(problems, settings)

    # Links hold the keys that an earlier release gave to the works in this folder.
    kept_keys: tuple[str, ...] = ()
    if earlier := keys_to_keep(settings.out):
        from citegraph.store.migrations.keys import MatchedScans, with_earlier_keys

        works, kept_keys = with_earlier_keys(MatchedScans(scans, identity.matches, works), earlier)

    corpus = Corpus(
        counts=_count(reading, len(scans), len(papers), len(identity.works), len(citations)),
        provenance=record_provenance(settings, resolution.evidence, kept_keys),
        scans=scans,
        matches=identity.matches,
        flag_themes=sorting.by_scan,
        reference_roles=roles,
        works=works,
        influence=structure.influence,
        work_topics=topics.by_work,
        papers=papers,
        outlines={key: outline_paper(paper, scans) for key, paper in papers.items()},
        soundness=soundness,
        spread=spread,
        second_ratings=second_ratings,
        themes=sorting.themes,
        topics=topics.topics,
        citations=citations,
        citers=list_citers(citations),
        communities=structure.communities,
        theme_candidates=sorting.candidates,
        doubts=identity.doubts,
        rejected_ids=identity.rejected_ids,
        exclusions=exclusions,
        files=reading.files,
        bibliographies=bibliographies,
        texts=texts if counts_rest_on_texts(settings) else [text.digest_only for text in texts],
        problems=problems,
        overrides=overrides,
        evidence=resolution.evidence.in_key_order(),
    )
    return Analysis(corpus, lookups.questions, resolution, reading.passed_over)


def _find_works(
    scans: Mapping[str, Scan],
    constraints: Constraints,
    settings: Settings,
    look_up: LookUp,
    progress: Progress = no_progress,
    *,
    loose: Loose | None = None,
) -> tuple[Identity, Evidence]:
    """Match once to learn what to look up, and again with what was found."""
    identity = identify(scans, Evidence(), constraints, settings.matching, progress, loose=loose)
    evidence = look_up(identity.questions)
    if evidence != Evidence():
        identity = identify(scans, evidence, constraints, settings.matching, progress, loose=loose)
    return identity, evidence


def _link(
    applied: AppliedOverrides,
    scans: Mapping[str, Scan],
    texts: Sequence[PaperText],
    settings: Settings,
    *,
    identity: Identity,
    evidence: Evidence,
    sorting: FlagSorting,
    roles: RolesByScan,
    look_up: LookUp,
    progress: Progress = no_progress,
) -> LinkedScans:
    """The stages from works to papers and citations, which a build and `relink` share."""

    def identify_entries(entries: Loose) -> Identity:
        return _find_works({}, Constraints(), settings, look_up, progress, loose=entries)[0]

    scans = correct_scans(applied, scans, identity)
    sorting = correct_themes(applied, sorting, identity)
    roles = correct_roles(applied, roles, identity)
    papers = choose_papers(scans, identity.matches, sorting.by_scan, settings.prefer_scan)
    listed = link_citations(papers, scans, identity.matches, roles)
    identity, citations, bibliographies, problems = read_bibliographies(
        scans, identity, listed, texts, evidence.reference_lists, settings, identify_entries
    )
    progress("Measuring", 0, 0)
    problems = (*identity.problems, *problems)
    return LinkedScans(scans, identity, sorting, roles, papers, citations, bibliographies, problems)


def _judge_and_measure(
    linked: LinkedScans, calibrations: Sequence[Calibration], settings: MeasureSettings
) -> tuple[Assessment, dict[str, Influence]]:
    """Soundness comes first, since some measures weigh a citation by its paper's."""
    assessment = assess_soundness(linked.papers, linked.scans, calibrations, settings)
    works, citations = linked.identity.works, linked.citations
    return assessment, measure_influence(works, citations, assessment.soundness, settings)


def relink(
    scans: Mapping[str, Scan],
    texts: Sequence[PaperText],
    overrides: Sequence[Entry],
    evidence: Evidence,
    sorting: FlagSorting,
    settings: Settings,
) -> LinkedScans:
    """Link scans with look-ups and themes that are already known, as `diff` needs to."""
    applied = AppliedOverrides("", overrides, scans)
    included, _ = exclude_scans(applied)
    identity, _ = _find_works(included, constrain(applied, included), settings, lambda _: evidence)
    return _link(
        applied,
        included,
        texts,
        settings,
        identity=identity,
        evidence=evidence,
        sorting=sorting,
        roles={},
        look_up=lambda _: evidence,
    )


def _why_no_scan(reading: Reading, settings: Settings) -> str:
    if reading.scans:
        return f"{settings.overrides} excludes every scan. Remove an `exclude` there."
    return (
        f"no scan found in {', '.join(map(str, settings.scans))}. A scan is a JSON object with a "
        "`paper` that has a title, and `cited_papers`, `red_flags` or `checklist`. A folder with "
        "no scan is read for papers (PDF or text), tables and libraries. "
        "Name such a file or folder."
    )


def _stop_if_strict(problems: tuple[Problem, ...], settings: Settings) -> None:
    errors = tuple(problem for problem in problems if problem.severity is Severity.ERROR)
    if settings.strict and errors:
        raise BuildError(
            "the build is strict and met a problem, so nothing was written. "
            "Mend it, or add --no-strict.",
            errors,
        )


def _count(reading: Reading, included: int, papers: int, works: int, citations: int) -> Counts:
    return Counts(
        scans=len(reading.scans),
        papers=papers,
        references=sum(len(scan.references) for scan in reading.scans),
        works=works,
        citations=citations,
        flags=sum(len(scan.flags) for scan in reading.scans),
        files=len(reading.files),
        excluded_scans=len(reading.scans) - included,
    )
