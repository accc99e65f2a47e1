"""Why a filter leaves nothing."""

from collections.abc import Iterator
from typing import Any

from citegraph.answers.choosing import traits
from citegraph.answers.choosing.filters import Selection, WorkFilter, select_papers
from citegraph.answers.findings.themes import unsorted_note
from citegraph.model.corpus import Corpus
from citegraph.text.english import counted


def why_no_work(corpus: Corpus, work_filter: WorkFilter) -> str:
    """Sentences that say why a filter leaves nothing to rank; empty if it leaves something."""
    selection = Selection(corpus, work_filter)
    if not selection.counts_every_citation and not selection.measures.citations:
        return f"No work meets the filter. {_why_no_citation(selection)}"
    if not selection.works:
        return f"No work meets the filter. {_why_none_admitted(selection)}"
    if not selection.listed:
        return (
            "No work meets the filter. None of the citations that count is to any of the "
            f"{counted(len(selection.works), 'work')} that the other conditions keep."
        )
    return ""


def why_no_paper(corpus: Corpus, work_filter: WorkFilter) -> str:
    """Sentences that say why a filter leaves no scanned paper; empty if it leaves one."""
    if select_papers(corpus, work_filter):
        return ""
    return f"No included paper meets the filter. {_why_no_paper(corpus, work_filter)}"


def _why_no_paper(corpus: Corpus, work_filter: WorkFilter) -> str:
    selection = Selection(corpus, work_filter)
    if not selection.works:
        return _why_none_admitted(selection)
    if not selection.papers:
        return f"It keeps {counted(len(selection.works), 'work')}, and none is an included paper."
    return "The papers that it keeps are not among the citing papers that it chooses."


def _why_no_citation(selection: Selection) -> str:
    corpus, citers, role = selection.corpus, selection.filter.citers, selection.role
    if citers and not select_papers(corpus, citers):
        return f"No citing paper meets `{citers.describe()}`. {_why_no_paper(corpus, citers)}"
    if not role or not corpus.citations:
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
        return f"Only included papers meet `{scanned_only[0]}`, and it asks for other works."
    each = "; ".join(f"{name}: {len(works):,}" for name, works in kept.items())
    return f"Each condition alone keeps some works ({each}), but none meets them all."


def _conditions(work_filter: WorkFilter) -> Iterator[WorkFilter]:
    """The filter's conditions on works, each as a filter of its own."""
    if work_filter.asks(traits.YEAR):
        yield WorkFilter(year=work_filter.year, since=work_filter.since, until=work_filter.until)
    for each, values in work_filter.conditions():
        if each.trait not in (traits.YEAR, traits.ROLE):
            given: dict[str, Any] = {each.name: values}
            if not each.trait.values:
                given |= {"citers": work_filter.citers, "role": work_filter.role}
            yield WorkFilter(**given)


def _why_none_meets(selection: Selection) -> str:
    corpus, wanted = selection.corpus, selection.filter
    if wanted.asks(traits.YEAR):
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
            return "No paper has a red flag."
        return f"No paper is {wanted.describe()}. {unsorted_note(corpus)}".rstrip()
    if wanted.cites:
        how = f" in the role {selection.role}" if selection.role else ""
        titles = (corpus.works[str(key)].title for key in wanted.meant(corpus, traits.CITES))
        return f"No paper cites {' or '.join(titles)}{how}."
    if wanted.verdict:
        judged = sum(own.verdict is not None for own in corpus.soundness.values())
        return f"Of {counted(judged, 'paper')} with a verdict, none has the {wanted.describe()}."
    if wanted.scan_version is not None:
        versions = sorted({corpus.outline(key).version for key in corpus.papers})
        return f"The scans that count have these versions: {', '.join(map(str, versions))}."
    if wanted.scanned is False:
        return "Every work is an included paper."
    return f"None of the {counted(len(corpus.works), 'work')} meets `{wanted.describe()}`."
