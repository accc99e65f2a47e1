"""The doubts and unsorted flags that await a person, and the overrides that record the answers."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from citegraph.model.appraisal import FlagTheme
from citegraph.model.base import Decision
from citegraph.model.corpus import Corpus
from citegraph.model.identity import PAPER, Doubt, Place, match_at
from citegraph.model.overrides import Entry, Override, Selector, Target
from citegraph.model.scans import Flag, Scan
from citegraph.model.table import Cell, Table
from citegraph.overrides.application import DescriptionIndex, names_flag, written_keys
from citegraph.text.ids import own_key

_COLUMNS = (
    *("kind", "score", "reason", "impact"),
    *("first_title", "first_work", "first_scan", "first_position"),
    *("second_title", "second_work", "second_scan", "second_position"),
)


class Review:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.descriptions = DescriptionIndex(corpus.scans)

    def open_doubts(self, entries: Sequence[Entry]) -> list[Doubt]:
        """The doubts not answered since the build, those with the most impact first."""
        verdicts: dict[Place, set[int]] = {}
        named: set[Place] = set()
        for number, entry in enumerate(entries):
            if entry.override.set and entry.override.topics is None:
                named.update(self.descriptions.select(entry.override.set))
            for target in entry.override.same or entry.override.different or ():
                for place in self.descriptions.select(target):
                    verdicts.setdefault(place, set()).add(number)
        return [
            doubt
            for doubt in self.corpus.doubts
            if (
                doubt.first not in named
                if doubt.candidate
                else verdicts.get(doubt.first, set()).isdisjoint(verdicts.get(doubt.second, ()))
            )
        ]

    def open_flags(self, entries: Sequence[Entry]) -> Iterator[tuple[Scan, Flag, FlagTheme]]:
        """The unsorted flags not answered since the build, those of the most cited papers first."""
        corpus = self.corpus
        answers: dict[str, list[Override]] = {}
        for override in (entry.override for entry in entries):
            if override.sort is not None or override.strike is not None:
                for work in set(self._works_named(override.paper or "")):
                    answers.setdefault(work, []).append(override)
        papers = [paper for paper in corpus.papers.values() if paper.unsorted]
        for paper in sorted(papers, key=lambda paper: -corpus.influence[paper.work].cited_by):
            for scan, at in paper.counted_flags(corpus.scans):
                flag, found = scan.flags[at], corpus.flag_themes[scan.id][at]
                is_answered = any(names_flag(own, flag) for own in answers.get(paper.work, ()))
                if not (found.counts or flag.struck or is_answered):
                    yield scan, flag, found

    def sorting(self, scan: str, position: int, theme: str, decision: Decision) -> Override:
        """The entry that moves this flag, and no other that shares its label."""
        place, scans = Place(scan, PAPER), self.corpus.scans
        flag = next(flag for flag in scans[scan].flags if flag.position == position)
        override = Override(
            sort=flag.label,
            paper=self._target(place),
            theme=theme,
            by=decision.by,
            why=decision.why,
        )
        paper = self.corpus.papers[self.work(place)]
        flags = (other for name in (paper.scan, *paper.superseded) for other in scans[name].flags)
        if any(names_flag(override, other) and other.detail != flag.detail for other in flags):
            return replace(override, detail=flag.detail)
        return override

    def _works_named(self, target: Target) -> list[str]:
        works = [self.work(place) for place in self.descriptions.select(target)]
        return works or ([target] if isinstance(target, str) else [])

    def work(self, place: Place) -> str:
        return match_at(self.corpus.matches, place).work

    def table(self, doubts: Sequence[Doubt]) -> Table:
        def side(place: Place) -> Sequence[Cell]:
            return self.descriptions[place].title, self.work(place), place.scan, place.position

        def other_side(doubt: Doubt) -> Sequence[Cell]:
            entry = doubt.candidate
            return (entry.title, own_key(entry), None, None) if entry else side(doubt.second)

        rows = [
            (d.kind.value, d.score, d.reason, d.impact, *side(d.first), *other_side(d))
            for d in doubts
        ]
        return Table(_COLUMNS, rows)

    def verdict(self, doubt: Doubt, same: bool, decision: Decision) -> Override:
        if entry := doubt.candidate:
            details: dict[str, Any]
            if not same:  # a work whose title the user has set is not asked about again
                details = {"title": self.corpus.works[self.work(doubt.first)].title}
            else:
                details = {"arxiv_id": entry.arxiv_id} if entry.arxiv_id else {"doi": entry.doi}
            target = self._target(doubt.first, None)
            return Override(set=target, by=decision.by, why=decision.why, **details)
        pair = (self._target(doubt.first, doubt.second), self._target(doubt.second, doubt.first))
        if same:
            return Override(same=pair, by=decision.by, why=decision.why)
        return Override(different=pair, by=decision.by, why=decision.why)

    def _target(self, place: Place, other: Place | None = None) -> Target:
        """The plainest name for a reference that takes in neither `other` nor another work.

        Nor does it take in a namesake that bears the id of `other`, and so is not in doubt.
        """
        theirs = set(written_keys(self.descriptions[other])) if other else set()
        theirs -= set(written_keys(self.descriptions[place]))
        for target in self._possible_targets(place):
            named = self.descriptions.select(target)
            if theirs and any(theirs & set(written_keys(self.descriptions[own])) for own in named):
                continue
            if place in named and other not in named and len(set(map(self.work, named))) == 1:
                return target
        title = self.descriptions[place].title or None
        return Selector(title=title, scan=place.scan, position=place.position)

    def _possible_targets(self, place: Place) -> Iterator[Target]:
        """Ways to name a reference, from the widest to the narrowest."""
        written = self.descriptions[place]
        details: dict[str, Any] = {
            "author": written.authors[0] if written.authors else "",
            "arxiv_id": written.arxiv_id,
            "doi": written.doi,
            "year": written.year,
            "venue": written.venue,
        }
        if not written.title:
            yield written.arxiv_id or written.doi or written.url
            return
        yield written.title
        for name, value in details.items():
            if value:
                yield Selector(title=written.title, **{name: value})
        yield Selector(title=written.title, **details)
