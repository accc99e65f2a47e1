"""The sub-fields of a corpus: what leads each, how sound it is, and what joins it to others."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from citegraph.answers.choosing.empty_filters import why_no_work
from citegraph.answers.choosing.filters import EVERYTHING, Selection, WorkFilter
from citegraph.answers.findings.causes import CAUSES, Stratum, group_scores, spell_causes, strata_of
from citegraph.answers.findings.themes import countable_themes, unsorted_note, with_known_flags
from citegraph.answers.shares import SMALL_SAMPLE, Share, pooled
from citegraph.answers.statistics import (
    Mean,
    is_discovery,
    mean_of,
    q_values,
    rounded,
    share_difference,
)
from citegraph.answers.verdicts import SOUNDNESS_NOTE
from citegraph.answers.wording import (
    SMALL_MARK,
    filter_note,
    limit_note,
    marked_title,
    percent,
    small_note,
    spell_mean,
    spell_share,
)
from citegraph.answers.works.ranking import filter_scope
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Community
from citegraph.model.table import Cell, Column, Layout, Table, spell_table
from citegraph.text.english import counted

_WORKS_NAMED = 3
_FEWEST_ASSESSED = 3  # one or two papers do not speak for a sub-field
# Under a filter, a sub-field is given if it holds this share of the chosen works, as on the map.
_LEAST_SHARE = 0.01
_COLUMNS = (
    *("community", "name", "size", "papers", "leading_works", "leading_titles"),
    *("soundness", "soundness_low", "soundness_high", "assessed", "themes"),
    *("bridge_works", "bridge_titles", "bridges_to", "whole_size"),
)


class StandingTheme(NamedTuple):
    """A theme that a sub-field's papers have more often than the `rest`, beyond chance."""

    theme: str
    own: Share
    rest: Share


class Bridge(NamedTuple):
    """A work with `links` citations to or from other sub-fields, most of them with `to`."""

    work: str
    links: int
    to: Community


class Subfield(NamedTuple):
    """A community, cut down to the chosen `works`. The most cited come first."""

    community: Community
    works: Sequence[str]
    papers: int
    soundness: Mean
    themes: Sequence[StandingTheme]
    bridges: Sequence[Bridge]

    @property
    def leaders(self) -> Sequence[str]:
        return self.works[:_WORKS_NAMED]

    @property
    def spelt_soundness(self) -> str:
        if 0 < self.soundness.n < _FEWEST_ASSESSED:
            return f"too few, n={self.soundness.n}"
        return spell_mean(self.soundness) + SMALL_MARK * (0 < self.soundness.n < SMALL_SAMPLE)

    @property
    def spelt_themes(self) -> str:
        return "; ".join(
            f"{theme} {spell_share(own)} against {percent(rest.count, rest.of)}"
            for theme, own, rest in self.themes
        )


def divide_works(selection: Selection) -> dict[Community, list[str]]:
    """The chosen works of each sub-field, the largest part first, and in it the most cited."""
    corpus, listed = selection.corpus, selection.listed
    community_of = {key: own.community for key, own in corpus.influence.items()}
    members: dict[int | None, list[str]] = {}
    for key in sorted(listed, key=lambda key: (-selection.cited_by[key], key)):
        members.setdefault(community_of[key], []).append(key)
    least = _LEAST_SHARE * len(listed) if selection.filter.describe() else 0
    parts = [(own, members[own.id]) for own in corpus.communities if own.id in members]
    parts.sort(key=lambda part: -len(part[1]))
    return {community: works for community, works in parts if len(works) >= least}


def describe_subfields(selection: Selection) -> list[Subfield]:
    corpus, parts = selection.corpus, divide_works(selection)
    scanned = set(selection.papers)
    papers = {c.id: [key for key in works if key in scanned] for c, works in parts.items()}
    themes, bridges = _standing_themes(selection, papers), _bridges(selection, parts)
    return [
        Subfield(
            community,
            works,
            len(papers[community.id]),
            mean_of(list(group_scores(corpus, papers[community.id]).values())),
            themes.get(community.id, []),
            bridges.get(community.id, [])[:_WORKS_NAMED],
        )
        for community, works in parts.items()
    ]


def _standing_themes(
    selection: Selection, papers: Mapping[int, Sequence[str]]
) -> dict[int, list[StandingTheme]]:
    """Each sub-field's chosen papers are compared with the other chosen papers."""
    corpus = selection.corpus
    stratum_of = strata_of(corpus, with_known_flags(corpus, selection.papers), CAUSES)

    def count(keys: Collection[str]) -> tuple[Counter[Stratum], Counter[tuple[Stratum, str]]]:
        flagged = ((stratum_of[key], theme) for key in keys for theme in corpus.papers[key].themes)
        return Counter(map(stratum_of.__getitem__, keys)), Counter(flagged)

    sizes, flags = count(stratum_of)
    everywhere = Counter(theme for _, theme in flags.elements())
    themes = [theme.id for theme in countable_themes(corpus) if everywhere[theme.id]]
    tests = []
    for number, members in papers.items():
        here, flags_here = count(with_known_flags(corpus, members))
        for theme in themes if here.total() > 1 else ():
            strata = [
                (Share(n, here[kind]), Share(flags[kind, theme] - n, sizes[kind] - here[kind]))
                for kind in here
                for n in [flags_here[kind, theme]]
            ]
            own = pooled(first for first, _ in strata)
            rest = Share(everywhere[theme] - own.count, len(stratum_of) - own.of)
            if effect := share_difference(strata):
                tests.append((number, StandingTheme(theme, own, rest), effect))
    adjusted = q_values([effect.p for *_, effect in tests])
    found: dict[int, list[StandingTheme]] = {}
    for (number, test, effect), q in sorted(
        zip(tests, adjusted, strict=True), key=lambda t: t[1] or 0
    ):
        if is_discovery(q) and effect.size > 0:
            found.setdefault(number, []).append(test)
    return found


def _bridges(
    selection: Selection, parts: Mapping[Community, Sequence[str]]
) -> dict[int, list[Bridge]]:
    community_of = {key: community for community, works in parts.items() for key in works}
    links: dict[str, Counter[Community]] = {}
    for citation in selection.measures.citations:
        citing, cited = community_of.get(citation.citing), community_of.get(citation.cited)
        if citing and cited and citing is not cited:
            links.setdefault(citation.citing, Counter())[cited] += 1
            links.setdefault(citation.cited, Counter())[citing] += 1
    found: dict[int, list[Bridge]] = {}
    for key, own in sorted(links.items(), key=lambda item: (-item[1].total(), item[0])):
        [(most, _)] = own.most_common(1)
        found.setdefault(community_of[key].id, []).append(Bridge(key, own.total(), most))
    return found


def why_no_subfield(selection: Selection) -> str:
    if not selection.corpus.citations:
        return "There are no sub-fields, since no included paper cites a work."
    if not selection.corpus.communities:
        return "There are no sub-fields, since no group of like works is cited by several papers."
    return why_no_work(selection.corpus, selection.filter) or (
        f"No sub-field was found among the {counted(len(selection.listed), 'chosen work')}."
    )


def subfield_notes(
    selection: Selection, found: Sequence[Subfield], limit: int | None
) -> Iterator[str]:
    if not found:
        yield why_no_subfield(selection)
        return
    corpus, listed, shown = selection.corpus, selection.listed, found[:limit]
    yield from limit_note(len(shown), len(found))
    unplaced = sum(not corpus.influence[key].community for key in listed)
    scattered = len(listed) - unplaced - sum(len(own.works) for own in found)
    yield (
        "A sub-field is a set of works that share citers, topics and title words. "
        f"{unplaced:,} of the {counted(len(listed), 'work')} have too little evidence to be in one"
        + (f", and {scattered:,} are in ones that hold under 1% of them." if scattered else ".")
    )
    yield from filter_scope(selection)
    if any(own.soundness.n >= _FEWEST_ASSESSED for own in shown):
        yield f"The mean soundness has its 95% interval and the papers assessed. {SOUNDNESS_NOTE}"
    if any(own.themes for own in shown):
        yield (
            "A theme stands out if it is more common, beyond chance, than among other papers of "
            f"the same {spell_causes(list(CAUSES))}. {unsorted_note(corpus, selection.papers)}"
        )
    yield from small_note(any(SMALL_MARK in own.spelt_soundness for own in shown))


def communities_table(
    corpus: Corpus, limit: int | None, work_filter: WorkFilter = EVERYTHING
) -> Table:
    selection = Selection(corpus, work_filter)
    found = describe_subfields(selection)
    shown = found[:limit]
    notes = [*subfield_notes(selection, found, limit)]
    if any(own.bridges for own in shown):
        notes.append("A bridge has the most citations to or from the other sub-fields.")
    notes += filter_note(work_filter.describe())
    wording: list[Column[Subfield]] = [
        Column("id", lambda own: own.community.id),
        Column("name", lambda own: own.community.label),
        Column("works", lambda own: len(own.works)),
        Column("scanned", lambda own: own.papers),
        Column("mean soundness", lambda own: own.spelt_soundness),
        Column("details", lambda own: _details(selection, own), Layout.LINES),
    ]
    rows = [_cells(corpus, own) for own in shown]
    return Table(_COLUMNS, rows, notes, spell_table(wording, shown, notes))


def _title(corpus: Corpus, key: str) -> str:
    return marked_title(corpus.works[key])


def _cells(corpus: Corpus, own: Subfield) -> Sequence[Cell]:
    bridges = [bridge.work for bridge in own.bridges]
    return (
        *(own.community.id, own.community.label, len(own.works), own.papers),
        *(";".join(own.leaders), " | ".join(_title(corpus, key) for key in own.leaders)),
        *(*map(rounded, own.soundness[1:]), own.soundness.n),
        ";".join(found.theme for found in own.themes),
        *(";".join(bridges), " | ".join(_title(corpus, key) for key in bridges)),
        ";".join(str(bridge.to.id) for bridge in own.bridges),
        own.community.size,
    )


def _details(selection: Selection, own: Subfield) -> str:
    corpus = selection.corpus
    details = [
        *(
            f"Leads: {_title(corpus, key)} (cited by {selection.cited_by[key]:,})"
            for key in own.leaders
        ),
        *([f"Stands out: {own.spelt_themes}"] if own.themes else []),
        *(f"Bridge to {b.to.label}: {_title(corpus, b.work)}" for b in own.bridges),
    ]
    return "\n".join(details)
