"""Why a filter leaves nothing."""

from collections.abc import Iterator
from dataclasses import fields

from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter, select_papers
from citegraph.answers.choosing.lookup import find_work
from citegraph.answers.findings.theme_stats import unsorted_note
from citegraph.model.corpus import Corpus
from citegraph.text.english import counted

_WHOSE_CITATIONS = ("citers", "role")


def why_no_work(corpus: Corpus, work_filter: WorkFilter) -> str:
    """Sentences that say why a filter leaves nothing to rank; empty if it leaves something."""
    selection = Selection(corpus, work_filter)
    if not selection.counts_every_citation and not selection.measures.citations:
        return f"No work meets the filter. {_why_no_citation(corpus, work_filter)}"
    if not selection.works:
        return f"No work meets the filter. {_why_none_admitted(selection)}"
    if not selection.counts_every_citation and not any(
        map(selection.cited_by.get, selection.works)
    ):
        return (
            "No work meets the filter. None of the citations that count is to any of the "
            f"{counted(len(selection.works), 'work')} that the other conditions keep."
        )
    return ""


def why_no_paper(corpus: Corpus, work_filter: WorkFilter) -> str:
    """Sentences that say why a filter leaves no scanned paper; empty if it leaves one."""
    if select_papers(corpus, work_filter):
        return ""
    return f"No scanned paper meets the filter. {_why_no_paper(corpus, work_filter)}"


def _why_no_paper(corpus: Corpus, work_filter: WorkFilter) -> str:
    selection = Selection(corpus, work_filter)
    if not selection.works:
        return _why_none_admitted(selection)
    if not selection.papers:
        return f"It keeps {counted(len(selection.works), 'work')}, and none has a scan."
    return "The papers that it keeps are not among the citing papers that it chooses."


def _why_no_citation(corpus: Corpus, work_filter: WorkFilter) -> str:
    citers, role = work_filter.citers, work_filter.role
    if citers and not select_papers(corpus, citers):
        return f"No citing paper meets `{citers.describe()}`. {_why_no_paper(corpus, citers)}"
    if role is None or not corpus.citations:
        return "The citing papers list no references."
    if not corpus.reference_roles:
        return "This build is from before citations had roles. Run `citegraph build` again."
    unknown = sum(not citation.role for citation in corpus.citations)
    reason = f"No citation{' by those papers' if citers else ''} has the role {role}."
    if unknown:
        total = counted(len(corpus.citations), "citation")
        reason += f" Of {total}, {unknown:,} came with no note, and so with no role."
    return reason


def _why_none_admitted(selection: Selection) -> str:
    corpus = selection.corpus
    kept = {}
    for condition in _conditions(selection.filter):
        alone = Selection(corpus, condition)
        if not alone.works:
            return _why_none_meets(alone)
        kept[condition.describe()] = alone.works
    scanned_only = [name for name, works in kept.items() if all(w in corpus.papers for w in works)]
    if selection.filter.scanned is False and scanned_only:
        return f"Only scanned papers meet `{scanned_only[0]}`, and it asks for works with no scan."
    each = "; ".join(f"{name}: {len(works):,}" for name, works in kept.items())
    return f"Each condition alone keeps some works ({each}), but none meets them all."


def _conditions(work_filter: WorkFilter) -> Iterator[WorkFilter]:
    """The filter's conditions on works, each as a filter of its own."""
    given = {
        field.name: value
        for field in fields(WorkFilter)
        if (value := getattr(work_filter, field.name)) != getattr(EVERYTHING, field.name)
    }
    counting = {name: given.pop(name) for name in _WHOSE_CITATIONS if name in given}
    if years := {name: given.pop(name) for name in ("since", "until") if name in given}:
        yield WorkFilter(**years)
    for name, value in given.items():
        yield WorkFilter(
            **{name: value}, **(counting if name in ("min_citations", "cites") else {})
        )


def _why_none_meets(selection: Selection) -> str:
    corpus, wanted = selection.corpus, selection.filter
    if wanted.since is not None or wanted.until is not None:
        years = [work.year for work in corpus.works.values() if work.year]
        if not years:
            return "No work has a known year."
        unknown = len(corpus.works) - len(years)
        rest = f", and the year of {counted(unknown, 'work')} is unknown" if unknown else ""
        return f"The known years run from {min(years)} to {max(years)}{rest}."
    if wanted.min_citations:
        most = max(selection.cited_by.values())
        return f"The most-cited work is cited by {counted(most, 'paper')}."
    if wanted.theme:
        if not corpus.counts.flags:
            return "No scan has a red flag."
        return f"No paper is {wanted.describe()}. {unsorted_note(corpus)}".rstrip()
    if wanted.cites:
        how = f" in the role {selection.role}" if selection.role else ""
        return f"No paper cites {find_work(corpus, wanted.cites).title}{how}."
    if wanted.scan_version is not None:
        versions = sorted({corpus.outline(key).version for key in corpus.papers})
        return f"The scans that count have these versions: {', '.join(map(str, versions))}."
    if wanted.scanned is False:
        return "Every work has a scan."
    return f"None of the {counted(len(corpus.works), 'work')} meets `{wanted.describe()}`."
