"""A checked bibliography as rows, with a summary and the works that it may lack."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.answers.overview.retractions import count_retractions, describe_retraction
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_failed, spell_verdict, spread_notes
from citegraph.answers.wording import FLAG_CAVEAT, marked_title
from citegraph.graph import co_citation
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Status
from citegraph.model.libraries import CheckedEntry, EntryFault, Registration
from citegraph.model.measures import Influence, Soundness
from citegraph.model.table import Column, Layout, Table, spell_table
from citegraph.text.english import counted

NOT_IN_CORPUS = "not in this corpus"

_MAIN_THEMES = 3
_SUGGESTED = 5
# For each work, only this many of those most often cited with it are weighed.
_PARTNERS = 500
_OFTEN = 2  # papers
_FAULTS = list(EntryFault)


class CheckRow(NamedTuple):
    """The columns of `citegraph check`. With no build, those about the corpus are empty."""

    entry: str
    title: str
    work: str
    cited_by: int | None
    verdict: str
    retraction: str
    problems: str
    relied_on: int | None
    soundness: float | None
    soundness_low: float | None
    soundness_high: float | None
    answers: int | None
    failed: str
    themes: str
    in_corpus: bool | None
    registry: str
    retraction_checked: str
    file: str
    line: int | None
    disputed_answers: int | None
    retraction_date: str
    retraction_notice: str
    unsettled: str


class Suggestion(NamedTuple):
    """`shared` papers cite this work together with the entry `cited_with`."""

    title: str
    work: str
    cited_by: int
    cited_with: str
    shared: int
    verdict: str


class _Standing(NamedTuple):
    """What the build knows of an entry's work."""

    key: str
    influence: Influence | None = None
    soundness: Soundness | None = None
    themes: Sequence[str] = ()

    @property
    def is_weak(self) -> bool:
        return bool(self.soundness and self.soundness.weak)


class CheckReport:
    def __init__(self, checked: Sequence[CheckedEntry], corpus: Corpus | None) -> None:
        self._corpus = corpus
        checked = [_with_stored_mark(one, corpus) for one in checked]
        self._entries = [(one, _standing(one, corpus)) for one in checked]
        self.retracted = sum(map(_has_retracted_id, checked))
        self.wrong_ids = sum(one.has_wrong_id for one in checked)
        self.readable = sum(one.work is not None for one in checked)
        self.suggestions = _suggest(checked, corpus) if corpus else []

    def table(self, *, show_all: bool = False) -> Table:
        """In the files' order. People see what needs attention, and with `show_all` the rest."""
        headline, rest = self._headline(), list(self._summary())
        notes = [headline, *rest]
        rows = [self._row(*pair) for pair in self._entries]
        counts: list[Column[int]] = [
            Column("cited_by", lambda at: rows[at].cited_by),
            Column("relied_on", lambda at: rows[at].relied_on),
        ]
        wording: list[Column[int]] = [
            Column("entry", lambda at: rows[at].entry),
            Column("title", lambda at: rows[at].title),
            *(counts if self._corpus else ()),
            Column("registry", lambda at: rows[at].registry),
            Column(
                "details", lambda at: "\n".join(self._details(*self._entries[at])), Layout.LINES
            ),
            Column("work", lambda at: rows[at].work, Layout.KEY),
        ]
        shown = [at for at, pair in enumerate(self._entries) if show_all or _needs_attention(*pair)]
        shown.sort(key=lambda at: _urgency(*self._entries[at]))
        hidden = (
            f"Not shown, as needing no attention: {len(rows) - len(shown):,}. --all shows them."
        )
        for_people = [headline, hidden, *rest] if len(shown) < len(rows) else notes
        return Table(CheckRow._fields, rows, notes, spell_table(wording, shown, for_people))

    def _row(self, one: CheckedEntry, standing: _Standing) -> CheckRow:
        entry, influence, soundness = one.entry, standing.influence, standing.soundness
        scored = soundness if soundness and soundness.score is not None else None
        notice = one.work.notice if one.work and one.work.retraction else None
        return CheckRow(
            entry=entry.name,
            title=entry.cited.title,
            work=standing.key,
            cited_by=influence.cited_by if influence else None,
            verdict=scored.verdict.value if scored and scored.verdict else "",
            retraction=(one.work.retraction_label or "") if one.work else "",
            problems="; ".join(map(str, one.problems)),
            relied_on=influence.relied_on if influence else None,
            soundness=scored.score if scored else None,
            soundness_low=scored.low if scored else None,
            soundness_high=scored.high if scored else None,
            answers=scored.compared if scored else None,
            failed=spell_failed(scored),
            themes=";".join(standing.themes),
            in_corpus=bool(one.built) if influence else None,
            registry=one.registration.value if one.registration else "",
            retraction_checked=one.work.retraction_checked if one.work else "",
            file=one.file,
            disputed_answers=scored.disputed if scored else None,
            line=entry.line or None,
            retraction_date=notice.date if notice else "",
            retraction_notice=notice.doi if notice else "",
            unsettled=one.unsettled,
        )

    def _details(self, one: CheckedEntry, standing: _Standing) -> Iterator[str]:
        if one.work and (said := describe_retraction(one.work)):
            label = one.work.retraction_label
            yield f"{label.upper()}: {said}" if label else said
        yield from map(str, one.problems)
        if one.unsettled:
            yield f"may follow another version: {one.unsettled}"
        if verdict := spell_verdict(standing.soundness):
            yield verdict
        if self._corpus and standing.themes:
            labels = (self._corpus.themes[theme].label for theme in standing.themes)
            yield f"red flags: {'; '.join(labels)}"
        if len(one.built) > 1:
            yield f"the build also has it as {', '.join(one.built[1:])}, which is counted apart"
        if standing.influence and not one.built:
            yield NOT_IN_CORPUS

    def _headline(self) -> str:
        checked = [one for one, _ in self._entries]
        kinds = Counter(kind for one in checked for kind in {p.kind for p in one.problems})
        tally = ", ".join(f"{kinds[kind]:,} {kind}" for kind in _FAULTS if kind in kinds)
        troubled = sum(bool(one.problems) for one in checked)
        return f"Entries with a problem: {troubled:,} of {len(checked):,}" + (
            f" ({tally})." if tally else "."
        )

    def _summary(self) -> Iterator[str]:
        read = [one for one, _ in self._entries if one.work]
        if not read:
            return
        answers = Counter(one.registration for one in read)
        tally = ", ".join(f"{answers[one]:,} {one}" for one in Registration if one in answers)
        yield f"Registries, for the {len(read):,} that could be read: {tally}."
        if answers[Registration.ABSENT]:
            yield "Many real books, reports and web pages are in no registry."
        if unsettled := sum(bool(one.unsettled) for one in read):
            yield (
                f"For {unsettled:,}, the title or authors differ from our record, but may be those "
                "of a version that we do not hold."
            )
        works = {one.work.key: one.work for one in read if one.work}
        yield count_retractions(works.values()).sentence
        if self._corpus:
            yield from self._corpus_summary(self._corpus, len(read))

    def _corpus_summary(self, corpus: Corpus, read: int) -> Iterator[str]:
        known = [standing for one, standing in self._entries if one.built]
        assessed = sum(bool(spell_verdict(standing.soundness)) for standing in known)
        weak = sum(standing.is_weak for standing in known)
        yield (
            f"In this corpus of {counted(corpus.counts.papers, 'included paper')}: {len(known):,} "
            f"of {read:,}. Assessed: {assessed:,} of {len(known):,}."
        ) + (f" Weak on the checklist: {weak:,} of {assessed:,}." if assessed else "")
        if assessed:
            yield SOUNDNESS_NOTE
            yield from spread_notes(corpus)
        if any(standing.themes for standing in known):
            yield FLAG_CAVEAT
        if self.suggestions:
            yield "Often cited together with yours, and not among them:"
        for one in self.suggestions:
            together = f"{one.shared:,} of its {one.cited_by:,} citers also cite {one.cited_with}"
            yield f"- {one.title} ({one.work}): {together}" + (
                f". It is {one.verdict}." if one.verdict else "."
            )


def _with_stored_mark(one: CheckedEntry, corpus: Corpus | None) -> CheckedEntry:
    """The build's mark stands unless a registry was asked, and so does an override of it."""
    if not (corpus and one.built and one.work):
        return one
    work, stored = one.work, corpus.works[one.built[0]]
    if stored.cleared and stored.cleared.retraction is work.retraction:
        work = replace(work, retraction=None, cleared=stored.cleared)
    elif not (work.retraction or work.retraction_checked) and stored.status is not Status.AMBIGUOUS:
        work = replace(
            work, retraction=stored.retraction, notice=stored.notice, cleared=stored.cleared
        )
    return replace(one, work=work)


def _has_retracted_id(one: CheckedEntry) -> bool:
    return bool(one.work and one.work.retraction and one.work.retraction.is_whole)


def _needs_attention(one: CheckedEntry, standing: _Standing) -> bool:
    """A work that no registry has may be made up, unless the entry links to it."""
    is_missing = one.registration is Registration.ABSENT and not one.entry.cited.url
    is_marked = one.work is not None and one.work.retraction is not None
    return bool(one.problems) or is_marked or standing.is_weak or is_missing


def _standing(one: CheckedEntry, corpus: Corpus | None) -> _Standing:
    if one.work is None:
        return _Standing("")
    if corpus is None or not one.built:
        key = one.work.key if one.work.arxiv_id or one.work.doi else ""
        return _Standing(key, Influence(relied_on=0) if corpus else None)
    key = one.built[0]
    themes: Counter[str] = Counter()
    if paper := corpus.papers.get(key):
        main = set(paper.themes) - {"other"}
        flags = (corpus.flag_themes[scan.id][at] for scan, at in paper.counted_flags(corpus.scans))
        themes.update(flag.theme for flag in flags if flag.counts and flag.theme in main)
    commonest = [theme for theme, _ in themes.most_common(_MAIN_THEMES)]
    return _Standing(key, corpus.influence[key], corpus.soundness.get(key), commonest)


def _urgency(one: CheckedEntry, standing: _Standing) -> tuple[bool, bool, bool, int, bool]:
    gravest = min((_FAULTS.index(problem.kind) for problem in one.problems), default=len(_FAULTS))
    is_absent = one.registration is Registration.ABSENT
    return (
        not (one.work and one.work.retraction),
        not one.has_wrong_id,
        not standing.is_weak,
        gravest,
        not is_absent,
    )


def _closeness(shared: int, first: int, second: int, papers: int) -> float:
    """The squared cosine of two works' citers, less what chance would give and the first citer.

    A famous work is cited beside everything, so only the citers beyond chance count.
    """
    beyond_chance = max(shared - first * second / (papers + 1), 0)
    return beyond_chance**2 / (first * second) * (shared - 1) / shared


def _suggest(checked: Sequence[CheckedEntry], corpus: Corpus) -> list[Suggestion]:
    """Works are ranked by how closely their citers follow those of each entry, summed."""
    names = {key: one.entry for one in reversed(checked) for key in one.built}
    relation = co_citation(corpus.citations)
    cited_by = Counter(citation.cited for citation in corpus.citations)
    totals: dict[str, float] = defaultdict(float)
    closest: dict[str, tuple[float, int, str]] = {}
    for key, entry in sorted(names.items()):
        for other, shared in relation.of(key, _PARTNERS):
            if shared < _OFTEN or other in names:
                continue
            if closeness := _closeness(
                shared, cited_by[key], cited_by[other], corpus.counts.papers
            ):
                totals[other] += closeness
                link = closeness, shared, entry.key or entry.place
                closest[other] = max(link, closest.get(other, link))
    return [
        Suggestion(
            title=marked_title(corpus.works[key]),
            work=key,
            cited_by=corpus.influence[key].cited_by,
            cited_with=closest[key][2],
            shared=closest[key][1],
            verdict=spell_verdict(corpus.soundness.get(key)),
        )
        for key in sorted(totals, key=lambda key: (-totals[key], key))[:_SUGGESTED]
    ]
