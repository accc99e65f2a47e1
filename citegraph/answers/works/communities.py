"""The sub-fields of a corpus: what leads each, how sound it is, and what joins it to others."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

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
    limit_note,
    marked_title,
    percent,
    small_note,
    spell_mean,
    spell_share,
)
from citegraph.model.corpus import Corpus
from citegraph.model.measures import Community
from citegraph.model.table import Cell, Column, Layout, Table, spell_table

_WORKS_NAMED = 3
_COLUMNS = (
    *("community", "name", "size", "papers", "leading_works", "leading_titles"),
    *("soundness", "soundness_low", "soundness_high", "assessed", "themes"),
    *("bridge_works", "bridge_titles", "bridges_to"),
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
    community: Community
    papers: int
    leaders: Sequence[str]
    soundness: Mean
    themes: Sequence[StandingTheme]
    bridges: Sequence[Bridge]

    @property
    def spelt_soundness(self) -> str:
        return spell_mean(self.soundness) + SMALL_MARK * (0 < self.soundness.n < SMALL_SAMPLE)

    @property
    def spelt_themes(self) -> str:
        return "; ".join(
            f"{theme} {spell_share(own)} against {percent(rest.count, rest.of)}"
            for theme, own, rest in self.themes
        )


def describe_subfields(corpus: Corpus) -> list[Subfield]:
    """Every community, the largest first."""
    members: dict[int | None, list[str]] = {}
    for key in sorted(corpus.influence, key=lambda key: (-corpus.influence[key].cited_by, key)):
        members.setdefault(corpus.influence[key].community, []).append(key)
    scanned = set(corpus.papers)
    papers = {c.id: [key for key in members[c.id] if key in scanned] for c in corpus.communities}
    themes, bridges = _standing_themes(corpus, papers), _bridges(corpus)
    return [
        Subfield(
            community,
            len(papers[community.id]),
            members[community.id][:_WORKS_NAMED],
            mean_of(list(group_scores(corpus, papers[community.id]).values())),
            themes.get(community.id, []),
            bridges.get(community.id, [])[:_WORKS_NAMED],
        )
        for community in corpus.communities
    ]


def _standing_themes(
    corpus: Corpus, papers: Mapping[int, Sequence[str]]
) -> dict[int, list[StandingTheme]]:
    stratum_of = strata_of(corpus, with_known_flags(corpus, corpus.papers), CAUSES)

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


def _bridges(corpus: Corpus) -> dict[int | None, list[Bridge]]:
    communities: dict[int | None, Community] = {c.id: c for c in corpus.communities}
    community_of = {key: own.community for key, own in corpus.influence.items()}
    links: dict[str, Counter[int | None]] = {}
    for citation in corpus.citations:
        for one, other in ((citation.citing, citation.cited), (citation.cited, citation.citing)):
            if community_of[one] != community_of[other]:
                links.setdefault(one, Counter())[community_of[other]] += 1
    found: dict[int | None, list[Bridge]] = {}
    for key, own in sorted(links.items(), key=lambda item: (-item[1].total(), item[0])):
        [(most, _)] = own.most_common(1)
        found.setdefault(community_of[key], []).append(Bridge(key, own.total(), communities[most]))
    return found


def subfield_notes(corpus: Corpus, shown: Sequence[Subfield]) -> Iterator[str]:
    if not shown:
        yield "There are no communities, since no scanned paper cites a work."
        return
    yield from limit_note(len(shown), len(corpus.communities))
    yield (
        "A community is a set of works that cite, or are cited, together. Its name is made from "
        "its titles. A bridge has the most citations to or from other communities."
    )
    yield f"The mean soundness has its 95% interval and the papers assessed. {SOUNDNESS_NOTE}"
    yield (
        "A theme stands out if it is more common, beyond chance, than among other papers of the "
        f"same {spell_causes(list(CAUSES))}. {unsorted_note(corpus)}"
    )
    yield from small_note(any(0 < own.soundness.n < SMALL_SAMPLE for own in shown))


def communities_table(corpus: Corpus, limit: int | None) -> Table:
    shown = describe_subfields(corpus)[:limit]
    notes = list(subfield_notes(corpus, shown))
    wording: list[Column[Subfield]] = [
        Column("id", lambda own: own.community.id),
        Column("name", lambda own: own.community.label),
        Column("works", lambda own: own.community.size),
        Column("scanned", lambda own: own.papers),
        Column("mean soundness", lambda own: own.spelt_soundness),
        Column("details", lambda own: _details(corpus, own), Layout.LINES),
    ]
    rows = [_cells(corpus, own) for own in shown]
    return Table(_COLUMNS, rows, notes, spell_table(wording, shown, notes))


def _title(corpus: Corpus, key: str) -> str:
    return marked_title(corpus.works[key])


def _cells(corpus: Corpus, own: Subfield) -> Sequence[Cell]:
    bridges = [bridge.work for bridge in own.bridges]
    return (
        *(own.community.id, own.community.label, own.community.size, own.papers),
        *(";".join(own.leaders), " | ".join(_title(corpus, key) for key in own.leaders)),
        *(*map(rounded, own.soundness[1:]), own.soundness.n),
        ";".join(found.theme for found in own.themes),
        *(";".join(bridges), " | ".join(_title(corpus, key) for key in bridges)),
        ";".join(str(bridge.to.id) for bridge in own.bridges),
    )


def _details(corpus: Corpus, own: Subfield) -> str:
    details = [
        *(
            f"Leads: {_title(corpus, key)} (cited by {corpus.influence[key].cited_by:,})"
            for key in own.leaders
        ),
        *([f"Stands out: {own.spelt_themes}"] if own.themes else []),
        *(f"Bridge to {b.to.label}: {_title(corpus, b.work)}" for b in own.bridges),
    ]
    return "\n".join(details)
