"""Choosing works, and separately choosing whose citations count."""

from __future__ import annotations

import difflib
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from citegraph.answers.choosing.lookup import find_work
from citegraph.errors import UsageError
from citegraph.graph import CitationMeasures
from citegraph.model.appraisal import ROLES
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Measure

_MOST_NAMES_LISTED = 60


@dataclass(frozen=True, kw_only=True)
class WorkFilter:
    """Conditions that a work must all meet. The default admits every work.

    `since` and `until` are inclusive, and leave out works of unknown year. `theme` (or a group of
    themes), `not_theme`, `method`, `scan_version` and `cites` admit only scanned papers. `cites`
    names a work as `Build.find` takes it. `citers` chooses the scanned papers whose citations
    count, and `role` which of their citations, also towards `min_citations` and `cites`.
    """

    topic: str | None = None
    since: int | None = None
    until: int | None = None
    theme: str | None = None
    method: str | None = None
    scanned: bool | None = None
    min_citations: int = 0
    citers: WorkFilter | None = None
    role: str | None = None
    not_topic: str | None = None
    not_theme: str | None = None
    cites: str | None = None
    community: int | str | None = None
    scan_version: int | None = None

    def describe(self) -> str:
        """The conditions in words, such as "topic safety, 2024 or later"; empty if none."""
        citers = self.citers.describe() if self.citers else ""
        parts = (
            self.topic and f"topic {self.topic}",
            self.not_topic and f"not topic {self.not_topic}",
            "" if self.community is None else f"community {self.community}",
            self._years(),
            self.theme and f"flagged with {self.theme}",
            self.not_theme and f"not flagged with {self.not_theme}",
            "" if self.scan_version is None else f"scan version {self.scan_version}",
            self.cites and f"citing {self.cites}",
            self.method and f"method {self.method}",
            {None: "", True: "scanned", False: "not scanned"}[self.scanned],
            f"cited by {self.min_citations} or more" if self.min_citations else "",
            self.role and f"citations in the role {self.role}",
            citers and f"citing papers: {citers}",
        )
        return ", ".join(part for part in parts if part)

    def _years(self) -> str:
        if self.since is None:
            return "" if self.until is None else f"{self.until} or earlier"
        if self.until is None:
            return f"{self.since} or later"
        return str(self.since) if self.since == self.until else f"{self.since} to {self.until}"


EVERYTHING = WorkFilter()


class Selection:
    """A filter applied to a corpus. An unknown topic, theme or method is a `UsageError`.

    `works` are the keys admitted, `papers` the scanned ones among them, and `cited_by` counts
    the citations of `measures.citers`, for every work.
    """

    def __init__(self, corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> None:
        self.corpus = corpus
        self.filter = work_filter
        self.counts_every_citer = work_filter.citers in (None, EVERYTHING)
        self.role = (
            None if work_filter.role is None else known_name("role", work_filter.role, ROLES)
        )
        self.counts_every_citation = self.counts_every_citer and not self.role
        self.measures = CitationMeasures(
            corpus.works,
            corpus.citations,
            corpus.soundness,
            corpus.provenance.settings.measures,
            Selection(corpus, work_filter.citers).papers
            if work_filter.citers and not self.counts_every_citer
            else None,
            self.role,
        )
        self.cited_by = {key: int(n) for key, n in self.values(Measure.CITED_BY).items()}
        self.works = list(self.cited_by)
        for condition in self._conditions():
            self.works = list(filter(condition, self.works))
        scanned = set(corpus.papers)
        self.papers: list[str] = [key for key in self.works if key in scanned]

    def values(self, measure: Measure) -> dict[str, float]:
        """A measure for every work that has it, whether the filter admits the work or not."""
        if measure.from_checklist:
            return dict(_checklist_values(self.corpus, measure))
        if measure is Measure.CITED_EVERYWHERE:
            counts = ((key, work.cited_everywhere) for key, work in self.corpus.works.items())
            return {key: count for key, count in counts if count is not None}
        if self.counts_every_citation:
            stored = ((key, getattr(own, measure)) for key, own in self.corpus.influence.items())
            return {key: value for key, value in stored if value is not None}
        return self.measures.values(measure)

    def _conditions(self) -> Iterator[Callable[[str], bool]]:
        corpus, wanted = self.corpus, self.filter
        if wanted.min_citations:
            yield lambda key: self.cited_by[key] >= wanted.min_citations
        if wanted.scanned is not None:
            scanned = set(corpus.papers)
            yield lambda key: (key in scanned) == wanted.scanned
        if wanted.theme is not None:
            yield set(flagged_papers(corpus, wanted.theme)).__contains__
        if wanted.method is not None:
            yield _papers_with_method(corpus, wanted.method).__contains__
        if wanted.topic is not None:
            topic = known_name("topic", wanted.topic, corpus.topics)
            yield lambda key: topic in corpus.work_topics[key].ids
        if wanted.not_topic is not None:
            unwanted = known_name("topic", wanted.not_topic, corpus.topics)
            yield lambda key: unwanted not in corpus.work_topics[key].ids
        if wanted.not_theme is not None:
            # Nothing is known of the flaws of a work with no scan, or no list of flags.
            known = {key for key, paper in corpus.papers.items() if not paper.lacks_flags}
            yield known.difference(flagged_papers(corpus, wanted.not_theme)).__contains__
        if wanted.cites is not None:
            cited = find_work(corpus, wanted.cites).key
            yield {c.citing for c in self.measures.citations if c.cited == cited}.__contains__
        if wanted.community is not None:
            number = _community_number(corpus, str(wanted.community))
            yield lambda key: corpus.influence[key].community == number
        if wanted.scan_version is not None:
            versions = {key: corpus.outline(key).version for key in corpus.papers}
            yield lambda key: versions.get(key) == wanted.scan_version
        if wanted.since is not None or wanted.until is not None:
            yield lambda key: _within(corpus.works[key].year, wanted.since, wanted.until)


def select_papers(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[str]:
    """The scanned papers that meet the filter, and whose citations it counts."""
    selection = Selection(corpus, work_filter)
    counted = set(selection.measures.citers)
    return [key for key in selection.papers if key in counted]


def flagged_papers(corpus: Corpus, theme: str) -> list[str]:
    """The papers flagged with a theme, or with any theme of a group."""
    family = set(theme_family(corpus, known_name("theme", theme, corpus.themes)))
    return [key for key, paper in corpus.papers.items() if not family.isdisjoint(paper.themes)]


def theme_family(corpus: Corpus, theme: str) -> list[str]:
    """A theme's id, and those of all the themes under it."""
    family = [theme]
    for member in family:
        family += [t.id for t in corpus.themes.values() if t.broader == member != t.id]
    return family


def known_name(kind: str, written: str, names: Collection[str]) -> str:
    """The name that was meant, whatever its case and separators, or an error with a suggestion."""
    if written in names:
        return written
    by_form = {_loose(name): name for name in names}
    if _loose(written) in by_form:
        return by_form[_loose(written)]
    raise UsageError(f"There is no {kind} '{written}'.{_advice(kind, _loose(written), by_form)}")


def _advice(kind: str, written: str, by_form: dict[str, str]) -> str:
    if not by_form:
        return f" This build has no {kind}s."
    close = [form for form in by_form if len(written) > 2 and written in form][:3]
    close = close or difflib.get_close_matches(written, by_form, n=1)
    guess = " or ".join(f"'{by_form[form]}'" for form in close)
    listed = f"The {kind}s are: {_listing(sorted(by_form.values()))}."
    lines = textwrap.wrap(listed, break_on_hyphens=False)
    return "\n".join([f" Did you mean {guess}?" if guess else "", *lines])


def _listing(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES_LISTED
    return ", ".join(names[:_MOST_NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")


def _loose(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


def _papers_with_method(corpus: Corpus, written: str) -> set[str]:
    methods = {method for paper in corpus.papers.values() for method in paper.methods}
    method = known_name("method", written, sorted(methods))
    return {key for key, paper in corpus.papers.items() if method in paper.methods}


def _community_number(corpus: Corpus, written: str) -> int:
    if not written.isdecimal():
        numbers = {community.label: community.id for community in corpus.communities}
        return numbers[known_name("sub-field", written, numbers)]
    number = int(written[:20])
    if not 1 <= number <= len(corpus.communities):
        raise UsageError(
            f"There is no community {number}. This build has {len(corpus.communities):,}, which "
            "`citegraph communities` lists."
        )
    return number


def _within(year: int | None, since: int | None, until: int | None) -> bool:
    if year is None:
        return False
    return (since is None or year >= since) and (until is None or year <= until)


def _checklist_values(corpus: Corpus, measure: Measure) -> Iterable[tuple[str, float]]:
    for key, soundness in corpus.soundness.items():
        value = soundness.score if measure is Measure.SOUNDNESS else soundness.pass_rate
        if value is not None:
            yield key, value


def is_assessed(corpus: Corpus, key: str) -> bool:
    """Whether a work has a soundness score."""
    soundness = corpus.soundness.get(key)
    return soundness is not None and soundness.score is not None
