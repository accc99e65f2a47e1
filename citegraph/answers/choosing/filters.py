"""The filters, which choose works and whose citations count.

`FILTERS` declares each one once. The API's checks, the command line's options, the page's controls
and the wording of notes are all made from that table.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from numbers import Integral
from typing import Any

from citegraph.answers.choosing import traits
from citegraph.answers.choosing.traits import Trait, Value, year_span
from citegraph.errors import UsageError
from citegraph.graph import CitationMeasures
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Measure


class Rule(StrEnum):
    """How a work's values must relate to those that are asked for. The page applies these too."""

    ANY = "any"
    NONE = "none"
    AT_LEAST = "at-least"
    AT_MOST = "at-most"
    IN_SPAN = "in-span"


class Reach(IntEnum):
    """What a filter is about. A command takes the filters up to some reach."""

    PAPER = 1
    CITATIONS = 2
    WORK = 3


def _spell_years(since: int | None, until: int | None) -> str:
    if since is None:
        return f"{until} or earlier"
    if until is None:
        return f"{since} or later"
    return str(since) if since == until else f"{since} to {until}"


@dataclass(frozen=True, kw_only=True)
class Filter:
    """One field of `WorkFilter`.

    `phrase` words it in notes, and `spell` one of its values there. With `help` it is an option,
    and with `citer_help` also an option on the citing papers. On the page, `link` is its name in
    the address, `caption` words it, and with a `label` it has a control.
    """

    name: str
    trait: Trait
    rule: Rule = Rule.ANY
    type: type[str | int | bool] = str
    reach: Reach = Reach.PAPER
    phrase: str = "{}"
    spell: Callable[[Any], str] = str
    metavar: str = "ID"
    help: str = ""
    citer_help: str = ""
    link: str
    caption: str = "{}"
    label: str = ""


_TABLE = (
    Filter(
        name="topic",
        trait=traits.TOPIC,
        phrase="topic {}",
        help="Only works on this topic, such as safety.",
        citer_help="Count only citations by papers on this topic.",
        link="topic",
        label="Topic",
    ),
    Filter(
        name="not_topic",
        trait=traits.TOPIC,
        rule=Rule.NONE,
        phrase="not topic {}",
        help="Leave out works on this topic, such as human-feedback.",
        citer_help="Count only citations by papers not on this topic.",
        link="without",
        caption="Without: {}",
        label="Leave out the topic",
    ),
    Filter(
        name="community",
        trait=traits.COMMUNITY,
        phrase="community {}",
        help="Only works in the sub-field with this number or name.",
        link="community",
        label="Community",
    ),
    Filter(
        name="verdict",
        trait=traits.VERDICT,
        phrase="verdict {}",
        metavar="VERDICT",
        help="Only papers with this verdict, such as weak or sound.",
        link="verdict",
        label="Verdict",
    ),
    Filter(
        name="year",
        trait=traits.YEAR,
        rule=Rule.IN_SPAN,
        spell=lambda span: _spell_years(*year_span(span)),
        metavar="YEARS",
        help="Only works from 2024, 2022-2024, 2023- or -2021.",
        citer_help="Count only citations by papers from these years.",
        link="year",
        caption="Year: {}",
    ),
    Filter(
        name="since",
        trait=traits.YEAR,
        rule=Rule.AT_LEAST,
        type=int,
        phrase="{} or later",
        link="from",
        caption="From {}",
        label="From year",
    ),
    Filter(
        name="until",
        trait=traits.YEAR,
        rule=Rule.AT_MOST,
        type=int,
        phrase="{} or earlier",
        link="to",
        caption="Until {}",
        label="Until year",
    ),
    Filter(
        name="theme",
        trait=traits.THEME,
        phrase="flagged with {}",
        help="Only papers flagged with this theme or group of themes.",
        citer_help="Count only citations by papers flagged with this theme.",
        link="theme",
        caption="Flagged: {}",
        label="Red-flag theme",
    ),
    Filter(
        name="not_theme",
        trait=traits.THEME,
        rule=Rule.NONE,
        phrase="not flagged with {}",
        help="Only included papers that are not flagged with this theme.",
        citer_help="Count only citations by papers without this theme.",
        link="not-theme",
        caption="Not flagged: {}",
        label="Not flagged with",
    ),
    Filter(
        name="scan_version",
        trait=traits.SCAN_VERSION,
        type=int,
        phrase="scan version {}",
        metavar="N",
        help="Only papers whose scan has this version.",
        link="scan-version",
        caption="Scan version {}",
        label="Scan version",
    ),
    Filter(
        name="cites",
        trait=traits.CITES,
        phrase="citing {}",
        metavar="WORK",
        help="Only papers that cite this work.",
        link="cites",
        caption="Cites: {}",
    ),
    Filter(
        name="method",
        trait=traits.METHOD,
        phrase="method {}",
        help="Only papers with this methodology tag.",
        citer_help="Count only citations by papers with this methodology tag.",
        link="method",
        caption="Method: {}",
        label="Method",
    ),
    Filter(
        name="scanned",
        trait=traits.SCANNED,
        type=bool,
        reach=Reach.WORK,
        spell=lambda scanned: "scanned" if scanned else "not scanned",
        help="Only works with, or without, a scan.",
        link="scanned",
        label="Included paper",
    ),
    Filter(
        name="min_citations",
        trait=traits.CITED_BY,
        rule=Rule.AT_LEAST,
        type=int,
        reach=Reach.CITATIONS,
        phrase="cited by {} or more",
        metavar="N",
        help="Only works that at least N papers cite.",
        link="min",
        caption="Cited by {} or more",
        label="Least citations",
    ),
    Filter(
        name="role",
        trait=traits.ROLE,
        reach=Reach.CITATIONS,
        phrase="citations in the role {}",
        metavar="ROLE",
        help="Count only citations in this role: uses, extends, compares, disputes or background.",
        link="role",
        caption="Role: {}",
        label="Role of citations",
    ),
)
FILTERS = {each.name: each for each in _TABLE}


@dataclass(frozen=True, kw_only=True)
class WorkFilter:
    """Conditions that a work must all meet. The default admits every work.

    A list means any of its values, and after `not_`, none of them. `since` and `until` are
    inclusive, and `year` also takes a span such as "2022-2024". A work never meets a condition on
    what is unknown of it, so `theme`, `not_theme` and `verdict` admit only included papers.
    `cites` names a work as `Build.find` takes it. `citers` chooses the included papers whose
    citations count, and `role` which of their citations, also towards `min_citations` and `cites`.
    """

    topic: str | Iterable[str] | None = None
    not_topic: str | Iterable[str] | None = None
    community: int | str | Iterable[int | str] | None = None
    verdict: str | Iterable[str] | None = None
    year: int | str | Iterable[int | str] | None = None
    since: int | None = None
    until: int | None = None
    theme: str | Iterable[str] | None = None
    not_theme: str | Iterable[str] | None = None
    scan_version: int | Iterable[int] | None = None
    cites: str | Work | Iterable[str | Work] | None = None
    method: str | Iterable[str] | None = None
    scanned: bool | None = None
    min_citations: int = 0
    role: str | Iterable[str] | None = None
    citers: WorkFilter | None = None

    def __post_init__(self) -> None:
        for each in _TABLE:
            if (given := getattr(self, each.name)) is not None:
                object.__setattr__(self, each.name, _checked(each, given))
        if self.citers is not None:
            require_filter("citers", self.citers)

    def conditions(self) -> Iterator[tuple[Filter, tuple[Any, ...]]]:
        """The filters that are set, each with its values."""
        for each in _TABLE:
            given = getattr(self, each.name)
            if given is not None and given != getattr(WorkFilter, each.name):
                yield each, given if isinstance(given, tuple) else (given,)

    def asks(self, trait: Trait) -> bool:
        return any(each.trait is trait for each, _ in self.conditions())

    def meant(self, corpus: Corpus, trait: Trait) -> list[Value]:
        """All that the conditions on a trait name, as the corpus spells it."""
        named = (v for each, values in self.conditions() if each.trait is trait for v in values)
        return list(dict.fromkeys(trait.meant(corpus, value) for value in named))

    def without(self, trait: Trait) -> WorkFilter:
        """The other conditions."""
        own = (each.name for each in _TABLE if each.trait is trait)
        return replace(self, **{name: getattr(WorkFilter, name) for name in own})

    def describe(self) -> str:
        """The conditions in words, such as "topic safety, 2024 or later"; empty if none."""
        parts = {
            each.name: each.phrase.format(" or ".join(map(each.spell, values)))
            for each, values in self.conditions()
        }
        if isinstance(self.since, int) and isinstance(self.until, int):
            parts |= {"since": _spell_years(self.since, self.until), "until": ""}
        if citers := self.citers and self.citers.describe():
            parts["citers"] = f"citing papers: {citers}"
        return ", ".join(filter(None, parts.values()))


def require_filter(argument: str, given: object) -> None:
    if not isinstance(given, WorkFilter):
        example = 'WorkFilter(topic="safety")'
        raise UsageError(f"`{argument}` takes a filter such as {example}, not {given!r}.")


def _checked(each: Filter, given: object) -> object:
    """One value, or a tuple of several, so that a filter can be hashed and compared."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return _checked_value(each, given)
    values = list(dict.fromkeys(_checked_value(each, value) for value in given))
    if isinstance(given, set | frozenset):
        values.sort(key=str)
    if not values and each.rule is not Rule.NONE:
        raise UsageError(f"`{each.name}` is an empty list, which no work could meet.")
    return tuple(values) if len(values) > 1 else next(iter(values), None)


def _checked_value(each: Filter, given: object) -> Value:
    if isinstance(given, Work) and each.trait is traits.CITES:
        return given.key
    if each.type is bool and given in (True, False):
        return bool(given)
    if each.type is not bool and isinstance(given, Integral) and not isinstance(given, bool):
        given = int(given) if each.type is int else str(given)
    if not isinstance(given, each.type):
        wanted = {str: "text", int: "a whole number", bool: "True or False"}[each.type]
        raise UsageError(f"`{each.name}` takes {wanted}, not {given!r}.")
    if each.rule is Rule.IN_SPAN:
        year_span(given)
    return given


EVERYTHING = WorkFilter()


class Selection:
    """A filter applied to a corpus. An unknown topic, theme or method is a `UsageError`.

    `works` are the keys admitted, `papers` the scanned ones among them, and `cited_by` counts
    the citations of `measures.citers`, for every work. `role` is in words, and empty for any.
    """

    def __init__(self, corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> None:
        require_filter("where", work_filter)
        self.corpus = corpus
        self.filter = work_filter
        self.counts_every_citer = work_filter.citers in (None, EVERYTHING)
        roles = [str(role) for role in work_filter.meant(corpus, traits.ROLE)]
        self.role = " or ".join(roles)
        self.counts_every_citation = self.counts_every_citer and not roles
        self.measures = CitationMeasures(
            corpus.works,
            corpus.citations,
            corpus.soundness,
            corpus.provenance.settings.measures,
            Selection(corpus, work_filter.citers).papers
            if work_filter.citers and not self.counts_every_citer
            else None,
            roles,
        )
        self.cited_by = {key: int(n) for key, n in self.values(Measure.CITED_BY).items()}
        self.works = list(self.cited_by)
        for each, given in work_filter.conditions():
            if each.trait is not traits.ROLE:
                meets = _test(each.rule, [each.trait.meant(corpus, value) for value in given])
                known = self._trait_values(each.trait)
                self.works = [key for key in self.works if key in known and meets(known[key])]
        scanned = set(corpus.papers)
        self.papers: list[str] = [key for key in self.works if key in scanned]

    @property
    def listed(self) -> list[str]:
        """The works of a ranking. Where only some citations count, it leaves out those with none.

        With `cites`, a role asks how papers cite that work, so they need not be cited themselves.
        """
        if self.counts_every_citer and (not self.role or self.filter.cites):
            return self.works
        return [key for key in self.works if self.cited_by[key]]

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

    def _trait_values(self, trait: Trait) -> Mapping[str, Collection[Value]]:
        if trait.values:
            return trait.values(self.corpus)
        if trait is traits.CITED_BY:
            return {key: (count,) for key, count in self.cited_by.items()}
        cited: defaultdict[str, list[str]] = defaultdict(list)
        for citation in self.measures.citations:
            cited[citation.citing].append(citation.cited)
        return cited


def _test(rule: Rule, wanted: list[Any]) -> Callable[[Collection[Any]], bool]:
    match rule:
        case Rule.ANY:
            return lambda own: any(value in own for value in wanted)
        case Rule.NONE:
            return set(wanted).isdisjoint
        case Rule.AT_LEAST:
            return lambda own: bool(max(own) >= min(wanted))
        case Rule.AT_MOST:
            return lambda own: bool(min(own) <= max(wanted))
        case Rule.IN_SPAN:
            spans = list(map(year_span, wanted))
            return lambda own: any((a or n) <= n <= (b or n) for n in own for a, b in spans)


def select_papers(corpus: Corpus, work_filter: WorkFilter = EVERYTHING) -> list[str]:
    """The scanned papers that meet the filter, and whose citations it counts."""
    selection = Selection(corpus, work_filter)
    counted = set(selection.measures.citers)
    return [key for key in selection.papers if key in counted]


def undecided_papers(corpus: Corpus, where: WorkFilter) -> dict[str, str]:
    """The scanned papers of which a filter can say nothing, each with the reason."""
    unknown: dict[str, str] = {}
    for each, _ in where.conditions():
        if each.trait.values and each.trait.unknown:
            known = each.trait.values(corpus)
            unknown |= {key: each.trait.unknown for key in corpus.papers if key not in known}
    if cited := [str(key) for key in where.meant(corpus, traits.CITES)]:
        silent = corpus.papers.keys() - {citation.citing for citation in corpus.citations}
        unknown |= dict.fromkeys(silent, "with no references")
        if where.role:
            unexplained = (c.citing for c in corpus.citations if c.cited in cited and not c.role)
            unknown |= dict.fromkeys(unexplained, "citing the work with no note")
        unknown |= dict.fromkeys(cited, "that is the cited work")
    return unknown


def theme_family(corpus: Corpus, theme: str) -> list[str]:
    """A theme's id, and those of all the themes under it."""
    family = [theme]
    for member in family:
        family += [t.id for t in corpus.themes.values() if t.broader == member != t.id]
    return family


def _checklist_values(corpus: Corpus, measure: Measure) -> Iterable[tuple[str, float]]:
    for key, soundness in corpus.soundness.items():
        value = soundness.score if measure is Measure.SOUNDNESS else soundness.pass_rate
        if value is not None:
            yield key, value


def is_assessed(corpus: Corpus, key: str) -> bool:
    """Whether a work has a soundness score."""
    soundness = corpus.soundness.get(key)
    return soundness is not None and soundness.score is not None
