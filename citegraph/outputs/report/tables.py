"""The tables of a paper."""

from collections.abc import Iterator, Sequence

from citegraph.answers.findings.categories import category_shares
from citegraph.answers.findings.pairs import pairs_table
from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.findings.themes import spell_papers
from citegraph.answers.findings.trends import find_trends
from citegraph.answers.overview.sources import flow_stages
from citegraph.answers.shares import Share
from citegraph.answers.statistics import is_discovery
from citegraph.answers.wording import (
    FLAG_CAVEAT,
    limit_note,
    percent,
    small_note,
    spell_effect,
    spell_interval,
    spell_q,
    spell_tally,
    typeset,
)
from citegraph.answers.works.claims import find_claims
from citegraph.answers.works.communities import describe_subfields, subfield_notes
from citegraph.answers.works.lists import RANKED_LISTS, ListName, weak_citers, weak_citers_table
from citegraph.answers.works.paths import CHAIN, CitationPaths
from citegraph.answers.works.ranking import Ranked, Ranking
from citegraph.model.appraisal import ROLES
from citegraph.model.credits import semantic_scholar_credit
from citegraph.model.fields import MEASURES
from citegraph.model.identity import Work
from citegraph.model.measures import Measure
from citegraph.model.scans import UNRATED
from citegraph.model.table import Column, Layout, Table
from citegraph.outputs.report import wording
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.wording import Captioned, Title
from citegraph.text.english import counted

_Content = str | Work
_SHARE_COLUMNS = (("Share", Layout.NUMBER), ("95% CI", Layout.NUMBER))
_LIST_CAPTIONS = {
    ListName.WEAK: "Influential papers that are weak on the checklist.",
    ListName.OVERLOOKED: "Sound but overlooked papers.",
    ListName.QUEUE: "Much-cited works that have no appraisal yet.",
}
_NONE_KNOWN = "None is known."
_WORKS_JOINED = 5
_RELIERS_NAMED = 2


def paper_tables(scope: Scope) -> list[Captioned]:
    tables = (
        _flow(scope),
        _exclusions(scope),
        *_rankings(scope),
        _themes(scope),
        _pairs(scope),
        _checklist(scope),
        _evidence(scope),
        *(make(scope) for make in (_roles, _weak_reliance, _comparison, _trends, _paths)),
        _communities(scope),
        _reliability(scope),
    )
    note = " ".join([scope.filter_note, *semantic_scholar_credit(scope.corpus)])
    return [table._replace(caption=f"{table.caption} {note}") for table in tables]


def _table(
    name: str,
    caption: str,
    columns: Sequence[tuple[str, Layout]],
    rows: Sequence[Sequence[_Content]],
    notes: Sequence[str] = (),
    empty: str = "None.",
) -> Captioned:
    # A column that is empty or unknown throughout says nothing that the notes do not.
    filled = [
        place
        for place in range(len(columns))
        if not rows or any(row[place] not in ("", wording.UNKNOWN) for row in rows)
    ]
    table = Table(
        [Column[str](columns[place][0], layout=columns[place][1]) for place in filled],
        ([c if isinstance(c := row[place], str) else Title(c) for place in filled] for row in rows),
        wording.for_print(notes),
    )
    return Captioned(name, caption, table, empty)


def _rankings(scope: Scope) -> Iterator[Captioned]:
    caption = f"The top works, by {MEASURES[scope.measure].ranked_by}."
    yield _ranking(scope, "top-works", caption, scope.ranking)
    for name, answer in RANKED_LISTS.items():
        found = answer(
            scope.corpus, scope.work_filter, limit=scope.limit, intervals=scope.intervals
        )
        yield _ranking(scope, name.value, _LIST_CAPTIONS[name], found)


def _ranking(scope: Scope, name: str, caption: str, ranking: Ranking) -> Captioned:
    own = ranking.measure not in (Measure.CITED_BY, Measure.SOUNDNESS)
    wanted = (
        ("Rank", Layout.NUMBER, True),
        ("95% interval", Layout.NUMBER, scope.intervals),
        ("Work", Layout.TEXT, True),
        ("Year", Layout.NUMBER, True),
        (MEASURES[ranking.measure].label, Layout.NUMBER, own),
        ("Cited by", Layout.NUMBER, True),
        ("Passed", Layout.NUMBER, True),
        ("Soundness", Layout.TEXT, True),
    )
    columns = [(label, align) for label, align, shown in wanted if shown]
    cells = (_ranked_cells(scope, ranking.measure, row) for row in ranking.rows)
    unranked = (_unranked_cells(scope, *row) for row in ranking.unranked)
    rows = [[row.get(label, "") for label, _ in columns] for row in (*cells, *unranked)]
    return _table(name, caption, columns, rows, ranking.notes, _NONE_KNOWN)


def _ranked_cells(scope: Scope, measure: Measure, row: Ranked) -> dict[str, _Content]:
    return {
        MEASURES[measure].label: wording.value_text(measure, row.value),
        "Rank": f"{row.rank:,}",
        "95% interval": wording.interval_text(row),
        **_unranked_cells(scope, row.work, row.cited_by),
    }


def _unranked_cells(scope: Scope, key: str, cited_by: int) -> dict[str, _Content]:
    work, soundness = scope.corpus.works[key], scope.corpus.soundness.get(key)
    return {
        "Work": work,
        "Year": str(work.year or ""),
        "Cited by": f"{cited_by:,}",
        "Passed": spell_tally(soundness.overall) if soundness else "",
        "Soundness": wording.verdict_text(soundness) or wording.UNKNOWN,
    }


def _themes(scope: Scope) -> Captioned:
    shares = scope.themes
    return _table(
        "themes",
        "Red-flag themes beside the failure rate of the matching checklist questions, with 95% "
        f"Wilson intervals. {spell_papers(scope.corpus, scope.papers)}",
        [
            *(("Theme", Layout.TEXT), ("Flagged", Layout.NUMBER), *_SHARE_COLUMNS),
            *(("Fail checklist", Layout.NUMBER), *_SHARE_COLUMNS),
        ],
        [(scope.theme_label(s.theme), *_share(s.flagged), *_share(s.failed)) for s in shares],
        [
            FLAG_CAVEAT,
            scope.unsorted_note,
            wording.CHECKLIST_MEANING,
            "Themes with no flag and no failed question are left out.",
            *small_note(any(p.small and p.of for s in shares for p in (s.flagged, s.failed))),
        ],
        wording.why_no_theme(scope),
    )


def _pairs(scope: Scope) -> Captioned:
    numbers = [(label, Layout.NUMBER) for label in ("Both", "Expected", "Lift", "q")]
    return _table(
        "theme-pairs",
        "Red-flag themes that go together beyond chance. Lift is the number of papers with both "
        "over the number expected, and q is the adjusted p-value.",
        [("Theme", Layout.TEXT), ("With", Layout.TEXT), *numbers],
        [
            (
                *(scope.theme_label(pair.first), scope.theme_label(pair.second), f"{pair.both:,}"),
                *(f"{pair.expected:,.1f}", f"{pair.lift:.2f}", spell_q(pair.q)),
            )
            for pair in scope.pairs
            if pair.beyond_chance
        ],
        pairs_table(scope.corpus, scope.work_filter).notes,
    )


def _checklist(scope: Scope) -> Captioned:
    shares = category_shares(scope.corpus, scope.work_filter)
    counts = (("Papers", Layout.NUMBER), ("Answers passed", Layout.NUMBER))
    return _table(
        "checklist",
        f"Checklist pass rates by category in {scope.answering_papers}.",
        [("Category", Layout.TEXT), *counts, *_SHARE_COLUMNS],
        [
            (share.label, f"{share.papers:,}", *_share(share.passed, share.interval))
            for share in shares
        ],
        [
            wording.POOLING_NOTE,
            *small_note(any(s.passed.small and s.passed.of for s in shares), "answers"),
        ],
        wording.why_none(scope, "has a checklist answer that applies"),
    )


def _flow(scope: Scope) -> Captioned:
    rows = []
    for total, parts, dropped in flow_stages(scope.corpus):
        rows.append((total.label, "", f"{total.number:,}"))
        for lead, items in (("of which", parts), ("less", dropped)):
            rows += [("", f"{lead}: {item.label.lower()}", f"{item.number:,}") for item in items]
    rows += [(item.label, "", f"{item.number:,}") for item in scope.filter_counts]
    return _table(
        "flow",
        "The flow of counts in the whole build, from files read to works resolved.",
        [("Stage", Layout.PLAIN), ("Detail", Layout.TEXT), ("Count", Layout.NUMBER)],
        rows,
        ["A repeat record adds its references, and its rating if independent, to its paper."],
    )


def _exclusions(scope: Scope) -> Captioned:
    return _table(
        "exclusions",
        "Appraisals excluded from the whole build, and why.",
        [(label, Layout.TEXT) for label in ("Paper", "Decided by", "Reason")],
        [(e.scan.paper.title, e.decision.by, e.decision.why) for e in scope.corpus.exclusions],
        empty="No appraisal was excluded.",
    )


def _share(share: Share, interval: tuple[float, float] | None = None) -> tuple[str, str, str]:
    rate = percent(share.credit, share.of) if share.of else ""
    return (
        wording.fraction_text(share),
        rate,
        typeset(spell_interval(interval or share.interval)),
    )


def _columns(wrapped: Sequence[str], numbers: Sequence[str]) -> list[tuple[str, Layout]]:
    return [*((n, Layout.TEXT) for n in wrapped), *((n, Layout.NUMBER) for n in numbers)]


def _leaders(scope: Scope) -> list[Work]:
    return [scope.corpus.works[row.work] for row in scope.ranking.rows]


def _roles(scope: Scope) -> Captioned:
    roles = [*ROLES, ""]
    counts = {work.key: dict.fromkeys(roles, 0) for work in _leaders(scope)}
    for citation in scope.selection.measures.citations:
        if citation.cited in counts:
            counts[citation.cited][citation.role] += 1
    return _table(
        "roles",
        "Why the top works are cited: the number of citing papers in each role.",
        _columns(["Work"], [(role or wording.UNKNOWN).capitalize() for role in roles]),
        [(work, *(f"{n:,}" for n in counts[work.key].values())) for work in _leaders(scope)],
        ["Roles are read automatically from the raters' notes. With no note, the role is unknown."],
    )


def _evidence(scope: Scope) -> Captioned:
    found = find_claims(scope.corpus, scope.work_filter, scope.claim_words)
    shown = found.papers[: scope.limit]
    rows: list[Sequence[_Content]] = []
    for paper in shown:
        verdict = wording.verdict_text(scope.corpus.soundness.get(paper.work.key))
        about = (paper.work, verdict or wording.UNKNOWN, paper.spell_reliers(_RELIERS_NAMED))
        rows += [
            (*(("", "", "") if place else about), claim.text, claim.support or UNRATED)
            for place, claim in enumerate(paper.claims)
        ]
    which = f"{len(shown):,} of {counted(len(found.papers), 'paper')}, the most relied on first"
    return _table(
        "evidence",
        f"Claims and their support{f', for {which}' if shown else ''}.",
        [
            *_columns(["Paper", "Its verdict", "Relied on by", "Claim"], []),
            ("Support", Layout.PLAIN),
        ],
        rows,
        found.notes,
    )


def _weak_reliance(scope: Scope) -> Captioned:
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
    return _table(
        "builds-on-weak",
        "Papers that use or extend weak or retracted work.",
        _columns(["Paper", "Builds on", "Its verdict"], ["Role"]),
        rows,
        [
            *limit_note(len(relying[: scope.limit]), len(relying)),
            *weak_citers_table(corpus, scope.work_filter, None).notes,
        ],
        _NONE_KNOWN,
    )


def _comparison(scope: Scope) -> Captioned:
    found = scope.comparison
    shown = [
        row
        for place, row in enumerate(found.rows)
        if row.effect and (scope.limit is None or place < scope.limit or is_discovery(row.q))
        if row.kind != "theme" or row.group.count or row.rest.count
    ]
    return _table(
        "comparison",
        "One group of included papers against the rest: soundness, and then the clearest "
        "differences, in percentage points.",
        _columns(["Subject"], ["Group", "Rest", "Difference (95% CI)", "q"]),
        [(scope.subject_label(row.kind, row.subject), *map(typeset, row.spelt())) for row in shown],
        found.notes,
    )


def _trends(scope: Scope) -> Captioned:
    found = find_trends(scope.corpus, scope.work_filter)
    rows: list[Sequence[_Content]] = [
        (
            scope.corpus.works[t.subject] if t.kind == "work" else scope.subject_label(*t[:2]),
            *(t.spell_year(end(t.years)) for end in (min, max)),
            typeset(spell_effect(t.slope)),
            spell_q(t.q),
        )
        for t in found.rows
        if t.direction
    ]
    return _table(
        "trends",
        "Citations, red flags and checklist answers that change over the years beyond chance.",
        _columns(["Subject", "From", "To"], ["Points a year (95% CI)", "q"]),
        rows,
        found.notes,
    )


def _paths(scope: Scope) -> Captioned:
    corpus, paths = scope.corpus, CitationPaths(scope.corpus)
    leaders = _leaders(scope)[:_WORKS_JOINED]
    rows: list[Sequence[_Content]] = []
    for number, other in enumerate(leaders[1:], 2):
        for kind, steps in paths.between(leaders[0], other).found[:1]:
            link = f"1 and {number}" + ("" if kind == CHAIN else f": {kind}")
            rows += [
                ("" if place else link, corpus.works[s.citing], corpus.works[s.cited], s.role)
                for place, s in enumerate(steps)
            ]
    return _table(
        "paths",
        "What joins the first of the top works to each of the next four: a shortest chain of "
        "citations in the whole build or, if there is none, another link.",
        _columns(["Top works", "Citing paper", "Cited work"], ["Role"]),
        rows,
    )


def _communities(scope: Scope) -> Captioned:
    corpus = scope.corpus
    found = describe_subfields(scope.selection)
    shown = found[: scope.limit]
    rows: list[Sequence[_Content]] = [
        (
            own.community.label,
            corpus.works[own.works[0]],
            ", ".join(scope.theme_label(found.theme) for found in own.themes),
            f"{len(own.works):,}",
            typeset(own.spelt_soundness),
        )
        for own in shown
    ]
    return _table(
        "communities",
        "The sub-fields of the chosen works.",
        _columns(["Name", "Leading work", "Themes that stand out"], ["Works", "Soundness"]),
        rows,
        list(subfield_notes(scope.selection, found, scope.limit)),
    )


def _reliability(scope: Scope) -> Captioned:
    table = reliability_table(measure_reliability(scope.corpus, scope.papers)).worded
    return _table(
        "reliability",
        "How far two ratings of one paper agree, overall and by question.",
        _columns(["Answers"], ["Pairs", "Agreement", "Kappa", "Remark"]),
        [
            (str(name).replace("_", " "), *(typeset(str(cell)) for cell in cells))
            for name, *cells in table.rows
        ],
        table.notes,
    )
