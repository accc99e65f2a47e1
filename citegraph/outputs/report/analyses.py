"""The tables of a paper on roles, comparisons, trends, paths, sub-fields and reliability."""

from collections.abc import Iterator, Sequence

from citegraph.answers.findings.comparison import SOUNDNESS
from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.findings.trends import find_trends
from citegraph.answers.statistics import is_discovery
from citegraph.answers.works.communities import describe_subfields, subfield_notes
from citegraph.answers.works.paths import CHAIN, CitationPaths
from citegraph.answers.works.weak_citers import weak_citers, weak_citers_table
from citegraph.model.appraisal import ROLES
from citegraph.model.identity import Work
from citegraph.outputs.report import wording
from citegraph.outputs.report.paper_table import Align, Content, PaperTable
from citegraph.outputs.report.scope import Scope

_WORKS_JOINED = 5


def analysis_tables(scope: Scope) -> Iterator[PaperTable]:
    for table in (_roles, _weak_reliance, _comparison, _trends, _paths, _communities, _reliability):
        yield table(scope)


def _columns(wrapped: Sequence[str], numbers: Sequence[str]) -> list[tuple[str, Align]]:
    return [*((n, Align.WRAPPED) for n in wrapped), *((n, Align.RIGHT) for n in numbers)]


def _leaders(scope: Scope) -> list[Work]:
    return [scope.corpus.works[row.work] for row in scope.ranking.rows]


def _roles(scope: Scope) -> PaperTable:
    roles = [*ROLES, ""]
    counts = {work.key: dict.fromkeys(roles, 0) for work in _leaders(scope)}
    for citation in scope.selection.measures.citations:
        if citation.cited in counts:
            counts[citation.cited][citation.role] += 1
    return PaperTable(
        "roles",
        "Why the top works are cited: the number of citing papers in each role.",
        _columns(["Work"], [(role or wording.UNKNOWN).capitalize() for role in roles]),
        [(work, *(f"{n:,}" for n in counts[work.key].values())) for work in _leaders(scope)],
        ["Roles are read automatically from the scans' notes. With no note, the role is unknown."],
    )


def _weak_reliance(scope: Scope) -> PaperTable:
    corpus = scope.corpus
    relying = [citer for citer in weak_citers(corpus, scope.work_filter) if citer.relied_on]
    rows = [
        (
            corpus.works[citer.work],
            corpus.works[citation.cited],
            wording.verdict_text(corpus.soundness.get(citation.cited)),
            citation.role,
        )
        for citer in relying[: scope.limit]
        for citation in citer.citations
        if citation.relies
    ]
    return PaperTable(
        "builds-on-weak",
        f"Papers that use or extend weak or retracted work: {len(relying[: scope.limit]):,} of "
        f"{len(relying):,}.",
        _columns(["Paper", "Builds on", "Its verdict"], ["Role"]),
        rows,
        weak_citers_table(corpus, scope.work_filter, None, brief=True).notes,
    )


def _comparison(scope: Scope) -> PaperTable:
    found = scope.comparison
    shown = [
        row
        for place, row in enumerate(found.rows)
        if row.effect and (scope.limit is None or place < scope.limit or is_discovery(row.q))
    ]
    return PaperTable(
        "comparison",
        "One group of scanned papers against the rest: soundness, and then the clearest "
        "differences, in percentage points.",
        _columns(["Subject"], ["Group", "Rest", "Difference (95% CI)", "q"]),
        [
            (subject_label(scope, row.kind, row.subject), *map(wording.signed, row.spelt()))
            for row in shown
        ],
        found.notes,
    )


def subject_label(scope: Scope, kind: str, subject: str) -> str:
    if kind == SOUNDNESS:
        return "Mean soundness"
    if kind == "theme":
        return f"Flagged: {scope.theme_label(subject)}"
    return f"Passes: {subject.replace('_', ' ')}"


def _trends(scope: Scope) -> PaperTable:
    found = find_trends(scope.corpus, scope.work_filter)
    rows: list[Sequence[Content]] = [
        (
            scope.corpus.works[t.subject] if t.kind == "work" else subject_label(scope, *t[:2]),
            *map(wording.signed, t.spelt()),
        )
        for t in found.rows
        if t.direction
    ]
    return PaperTable(
        "trends",
        "Citations, red flags and checklist answers that change over the years beyond chance.",
        _columns(["Subject", "From", "To"], ["Points a year (95% CI)", "q"]),
        rows,
        found.notes,
    )


def _paths(scope: Scope) -> PaperTable:
    corpus, paths = scope.corpus, CitationPaths(scope.corpus)
    leaders = _leaders(scope)[:_WORKS_JOINED]
    rows: list[Sequence[Content]] = []
    for number, other in enumerate(leaders[1:], 2):
        for kind, steps in paths.between(leaders[0], other).found[:1]:
            link = f"1 and {number}" + ("" if kind == CHAIN else f": {kind}")
            rows += [
                ("" if place else link, corpus.works[s.citing], corpus.works[s.cited], s.role)
                for place, s in enumerate(steps)
            ]
    return PaperTable(
        "paths",
        "What joins the first of the top works to each of the next four: a shortest chain of "
        "citations in the whole build or, if there is none, another link.",
        _columns(["Top works", "Citing paper", "Cited work"], ["Role"]),
        rows,
    )


def _communities(scope: Scope) -> PaperTable:
    corpus = scope.corpus
    shown = describe_subfields(corpus)[: scope.limit]
    rows: list[Sequence[Content]] = [
        (
            own.community.label,
            corpus.works[own.leaders[0]],
            ", ".join(scope.theme_label(found.theme) for found in own.themes),
            f"{own.community.size:,}",
            wording.signed(own.spelt_soundness),
        )
        for own in shown
    ]
    return PaperTable(
        "communities",
        "The sub-fields of the whole build.",
        _columns(["Name", "Leading work", "Themes that stand out"], ["Works", "Soundness"]),
        rows,
        list(subfield_notes(corpus, shown)),
    )


def _reliability(scope: Scope) -> PaperTable:
    table = reliability_table(measure_reliability(scope.corpus, scope.papers), brief=True)
    return PaperTable(
        "reliability",
        "How far two ratings of one paper agree, overall and by question.",
        _columns(["Answers"], ["Pairs", "Agreement", "Kappa", "Remark"]),
        [
            (str(name).replace("_", " "), *(wording.signed(str(cell)) for cell in cells))
            for name, *cells in table.rows
        ],
        table.notes,
    )
