"""The methods paragraph, filled in from what the build recorded."""

from collections import Counter
from pathlib import Path

from citegraph.answers.choosing.filters import is_assessed
from citegraph.answers.findings.reliability import measure_reliability
from citegraph.answers.findings.themes import spell_papers
from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.overview.sources import (
    count_records,
    describe_joins,
    only_scans,
    spell_records,
    who_judged,
)
from citegraph.answers.overview.summary import bibliography_coverage, describe_coverage
from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE
from citegraph.answers.verdicts import define_verdict, spread_notes
from citegraph.answers.wording import typeset
from citegraph.answers.works.ranking import interval_note, world_count_notes
from citegraph.model.base import Severity
from citegraph.model.corpus import Corpus
from citegraph.model.credits import ARXIV_THANKS
from citegraph.model.fields import MEASURES
from citegraph.model.measures import Verdict
from citegraph.model.scans import InputKind
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.wording import fill
from citegraph.resolve import SOURCE_NAMES
from citegraph.text.english import counted, listing

_HASH_DIGITS = 12
_SOURCES = SOURCE_NAMES | {"catalog": "catalogue"}
_ROLES = "The role of each citation was read automatically from the scan's note on it."
_ACTIONS = {
    "same": "to merge references",
    "different": "to keep references apart",
    "set": "to set an identifier, title or topics",
    "sort": "to set a flag's theme",
    "cite": "to set a citation's role",
    "strike": "to strike a flag",
    "correct": "to correct a checklist answer",
    "clear": "to clear a retraction",
    "exclude": "to exclude scans",
}


def methods_paragraph(scope: Scope) -> str:
    """Plain text on one line."""
    corpus = scope.corpus
    parts = _inputs(corpus) | _bibliographies(corpus) | _build_steps(corpus) | _analysis(scope)
    text = fill("methods.txt", **parts)
    return " ".join(text.split())


def _inputs(corpus: Corpus) -> dict[str, str]:
    counts = corpus.counts
    unit = "scan" if only_scans(corpus) else "record"
    first, *others = spell_records(corpus)
    has_scans = InputKind.SCAN in count_records(corpus)
    return {
        "records": listing([first + " (structured appraisals of papers)" * has_scans, *others]),
        "units": f"{unit}s",
        "joins": " ".join(describe_joins(corpus)),
        "judges": who_judged(corpus),
        "roles": _ROLES if has_scans else "",
        "papers": counted(counts.papers, "distinct paper"),
        "references": counted(counts.references, "reference"),
        "citations": counted(counts.citations, "distinct citation"),
        "works": counted(counts.works, "distinct work"),
        "exclusions": f"We excluded {counted(counts.excluded_scans, unit)}."
        if counts.excluded_scans
        else f"No {unit} was excluded.",
        "repeats": _repeats(corpus),
        "problems": _problems(corpus),
    }


def _bibliographies(corpus: Corpus) -> dict[str, str]:
    coverage = bibliography_coverage(corpus)
    is_counted = coverage.added is not None and coverage.read > 0
    return {
        "bibliographies": " ".join(describe_coverage(coverage)),
        "with_lists": ", with their papers' bibliographies," if is_counted else "",
        "selection": "Only the included papers' citations are counted"
        if is_counted or InputKind.SCAN not in count_records(corpus)
        else "A scan lists selected references, not the whole bibliography",
    }


def _build_steps(corpus: Corpus) -> dict[str, str]:
    settings = corpus.provenance.settings
    return {
        "version": corpus.provenance.version,
        "matching": "equal or closely similar" if settings.matching.fuzzy else "equal",
        "resolution": _resolution(corpus),
        "lock": _lock(corpus),
        "credits": " ".join([*world_count_notes(corpus, corpus.works), ARXIV_THANKS]),
        "retractions": _retractions(corpus),
        "overrides": _overrides(corpus),
        "theme_taxonomy": _taxonomy(corpus, "themes.taxonomy", settings.themes.taxonomy),
        "topic_taxonomy": _taxonomy(corpus, "topics.taxonomy", settings.topics.taxonomy),
    }


def _analysis(scope: Scope) -> dict[str, str]:
    corpus, settings = scope.corpus, scope.settings
    assessed = sum(is_assessed(corpus, key) for key in corpus.papers)
    verdicts = (define_verdict(corpus, verdict) for verdict in (Verdict.WEAK, Verdict.SOUND))
    small = f"With {counted(len(scope.papers), 'included paper')}, the sample is small."
    reliability = measure_reliability(corpus).notes
    return {
        "filter": _filter(scope),
        "measure": MEASURES[scope.measure].ranked_by,
        "intervals": interval_note(corpus, scope.measure) if scope.intervals else "",
        "assessed": f"{assessed:,} of the {counted(corpus.counts.works, 'work')}",
        "min_answers": str(settings.min_answers),
        "verdicts": typeset(
            " ".join([*verdicts, *(n for n in spread_notes(corpus) if n not in reliability)])
        ),
        "reliability": " ".join(reliability),
        "influential_rank": str(settings.influential_rank),
        "influential_citations": str(settings.influential_citations),
        "false_discovery_rate": f"{FALSE_DISCOVERY_RATE:.0%}",
        "small_sample": small if len(scope.papers) < SMALL_SAMPLE else "",
    }


def _repeats(corpus: Corpus) -> str:
    repeated = sum(bool(paper.superseded) for paper in corpus.papers.values())
    if not repeated:
        return ""
    if not only_scans(corpus):
        return (
            f"For the {counted(repeated, 'paper')} with several records, we pooled the references, "
            "based the verdict on every independent rating, and counted each question and flag "
            "once, from the consensus or else from the fullest rating that has it."
        )
    prefer = corpus.provenance.settings.prefer_scan
    chosen = f"version {prefer} (or else the newest)" if isinstance(prefer, int) else prefer
    return (
        f"For the {counted(repeated, 'paper')} with several scans, we pooled the references, "
        "based the verdict on every independent rating, and took the pass rates, flags and claims "
        f"from the {chosen} scan that has them."
    )


def _problems(corpus: Corpus) -> str:
    errors = sum(problem.severity is Severity.ERROR for problem in corpus.problems)
    lost = f"The build reported {counted(errors, 'problem')} with input that it could not use."
    return lost if errors else ""


def _resolution(corpus: Corpus) -> str:
    settings = corpus.provenance.settings
    found = [work.source for work in corpus.works.values() if work.status.is_confirmed]
    offline = "The build ran offline. " if settings.offline and not settings.frozen else ""
    if not found:
        return f"{offline}No work was resolved against a registry, so identifiers are unverified."
    sources = [f"{_SOURCES.get(name, name)}: {n:,}" for name, n in sorted(Counter(found).items())]
    snapshots = [] if settings.frozen else [path.name for path in settings.catalog]
    consulted = f", consulting the arXiv snapshot {listing(snapshots)}" if snapshots else ""
    return (
        f"{offline}We resolved {len(found):,} of the works against bibliographic records "
        f"({'; '.join(sources)}){consulted}."
    )


def _lock(corpus: Corpus) -> str:
    settings = corpus.provenance.settings
    if settings.lock is None:
        return "No lock file was kept, so later look-ups may give other results."
    lock = _file(corpus, "lock", settings.lock)
    if settings.frozen:
        return f"All look-ups came from the lock file {lock}."
    return f"The look-ups are recorded in the lock file {lock}."


def _retractions(corpus: Corpus) -> str:
    found = count_retractions(corpus.works.values())
    kept = (
        " Marked works stay in the counts and are labelled."
        if found.retracted or found.other
        else ""
    )
    return found.sentence + kept


def _overrides(corpus: Corpus) -> str:
    overrides = [entry.override for entry in corpus.overrides]
    if not overrides:
        return "No override was applied."
    kinds = [
        f"{number:,} {purpose}"
        for action, purpose in _ACTIONS.items()
        if (number := sum(getattr(override, action) is not None for override in overrides))
    ]
    people = sorted({override.by for override in overrides if override.by})
    file = _file(corpus, "overrides", corpus.provenance.settings.overrides)
    return f"The file {file} holds {counted(len(overrides), 'override')}: {listing(kinds)}" + (
        f" (signed by {listing(people)})." if people else "."
    )


def _taxonomy(corpus: Corpus, setting: str, path: Path | None) -> str:
    return f"the taxonomy in {_file(corpus, setting, path)}" if path else "the built-in taxonomy"


def _file(corpus: Corpus, setting: str, path: Path) -> str:
    digest = corpus.provenance.side_files.get(setting)
    return f"{path.name} (SHA-256 {digest[:_HASH_DIGITS]}…)" if digest else path.name


def _filter(scope: Scope) -> str:
    if not scope.work_filter.describe():
        return "No filter was applied."
    return (
        f"Results are filtered ({scope.filter_name}), which keeps "
        f"{counted(len(scope.selection.works), 'work')} and "
        f"{spell_papers(scope.corpus, scope.papers)}"
    )
