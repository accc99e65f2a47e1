"""A checked bibliography as rows, with a summary and the works that it may lack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citegraph.answers.overview.retractions import count_retractions
from citegraph.answers.verdicts import SOUNDNESS_NOTE, spell_failed, spell_verdict, spread_notes
from citegraph.answers.wording import FLAG_CAVEAT, marked_title
from citegraph.graph import co_citation
from citegraph.model.corpus import Corpus
from citegraph.model.evidence import Retraction
from citegraph.model.libraries import CheckedEntry, EntryFault, Registration
from citegraph.model.measures import Influence, Soundness
from citegraph.model.table import Column, Layout, Table, spell_table
from citegraph.text.english import counted

NOT_IN_CORPUS = "not in this corpus"

_MAIN_THEMES = 3
_SUGGESTED = 5
_PARTNERS = 20  # of each work, the most often cited with it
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
    retraction: Retraction | None = None

    @property
    def is_weak(self) -> bool:
        return bool(self.soundness and self.soundness.weak)


class CheckReport:
    def __init__(self, checked: Sequence[CheckedEntry], corpus: Corpus | None) -> None:
        self._corpus = corpus
        self._entries = [(one, _standing(one, corpus)) for one in checked]
        self.retracted = sum(bool(standing.retraction) for _, standing in self._entries)
        self.wrong_ids = sum(one.has_wrong_id for one in checked)
        self.suggestions = _suggest(checked, corpus) if corpus else []

    def table(self) -> Table:
        """In the files' order. People are given what needs attention first."""
        notes = list(self._summary())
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
        order = sorted(range(len(rows)), key=lambda at: _urgency(*self._entries[at]))
        return Table(CheckRow._fields, rows, notes, spell_table(wording, order, notes))

    def _row(self, one: CheckedEntry, standing: _Standing) -> CheckRow:
        entry, influence, soundness = one.entry, standing.influence, standing.soundness
        scored = soundness if soundness and soundness.score is not None else None
        return CheckRow(
            entry=entry.name,
            title=entry.cited.title,
            work=standing.key,
            cited_by=influence.cited_by if influence else None,
            verdict=scored.verdict.value if scored and scored.verdict else "",
            retraction=standing.retraction.value if standing.retraction else "",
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
        )

    def _details(self, one: CheckedEntry, standing: _Standing) -> Iterator[str]:
        if standing.retraction:
            yield standing.retraction.upper()
        yield from map(str, one.problems)
        if verdict := spell_verdict(standing.soundness):
            yield verdict
        if self._corpus and standing.themes:
            labels = (self._corpus.themes[theme].label for theme in standing.themes)
            yield f"red flags: {'; '.join(labels)}"
        if len(one.built) > 1:
            yield f"the build also has it as {', '.join(one.built[1:])}, which is counted apart"
        if standing.influence and not one.built:
            yield NOT_IN_CORPUS

    def _summary(self) -> Iterator[str]:
        checked = [one for one, _ in self._entries]
        kinds = Counter(kind for one in checked for kind in {p.kind for p in one.problems})
        tally = ", ".join(f"{kinds[kind]:,} {kind}" for kind in _FAULTS if kind in kinds)
        troubled = sum(bool(one.problems) for one in checked)
        yield f"Entries with a problem: {troubled:,} of {len(checked):,}" + (
            f" ({tally})." if tally else "."
        )
        read = [one for one in checked if one.work]
        if not read:
            return
        answers = Counter(one.registration for one in read)
        tally = ", ".join(f"{answers[one]:,} {one}" for one in Registration if one in answers)
        yield f"Registries, for the {len(read):,} that could be read: {tally}."
        if answers[Registration.ABSENT]:
            yield "Many real books, reports and web pages are in no registry."
        works = {one.work.key: one.work for one in read if one.work}
        yield count_retractions(works.values()).sentence
        if self._corpus:
            yield from self._corpus_summary(self._corpus, len(read))

    def _corpus_summary(self, corpus: Corpus, read: int) -> Iterator[str]:
        known = [standing for one, standing in self._entries if one.built]
        assessed = sum(bool(spell_verdict(standing.soundness)) for standing in known)
        weak = sum(standing.is_weak for standing in known)
        yield (
            f"In this corpus of {counted(corpus.counts.papers, 'scanned paper')}: {len(known):,} "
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


def _standing(one: CheckedEntry, corpus: Corpus | None) -> _Standing:
    if one.work is None:
        return _Standing("")
    retraction = one.work.retraction
    if corpus is None or not one.built:
        key = one.work.key if one.work.arxiv_id or one.work.doi else ""
        return _Standing(key, Influence(relied_on=0) if corpus else None, retraction=retraction)
    key = one.built[0]
    if not one.work.retraction_checked:
        retraction = retraction or corpus.works[key].retraction
    themes: Counter[str] = Counter()
    if paper := corpus.papers.get(key):
        main = set(paper.themes) - {"other"}
        flags = corpus.flag_themes[paper.scan_for("flags")]
        themes.update(flag.theme for flag in flags if flag.counts and flag.theme in main)
    commonest = [theme for theme, _ in themes.most_common(_MAIN_THEMES)]
    return _Standing(key, corpus.influence[key], corpus.soundness.get(key), commonest, retraction)


def _urgency(one: CheckedEntry, standing: _Standing) -> tuple[bool, bool, bool, int, bool]:
    gravest = min((_FAULTS.index(problem.kind) for problem in one.problems), default=len(_FAULTS))
    is_absent = one.registration is Registration.ABSENT
    return (
        not standing.retraction,
        not one.has_wrong_id,
        not standing.is_weak,
        gravest,
        not is_absent,
    )


def _suggest(checked: Sequence[CheckedEntry], corpus: Corpus) -> list[Suggestion]:
    """Works are ranked by how often they are cited with each of the entries, summed."""
    names = {key: one.entry for one in reversed(checked) for key in one.built}
    relation = co_citation(corpus.citations)
    totals: Counter[str] = Counter()
    closest: dict[str, tuple[int, str]] = {}
    for key, entry in sorted(names.items()):
        for other, shared in relation.of(key, _PARTNERS + min(len(names), 10 * _PARTNERS)):
            if shared >= _OFTEN and other not in names:
                totals[other] += shared
                if shared > closest.get(other, (0, ""))[0]:
                    closest[other] = shared, entry.key or entry.place
    return [
        Suggestion(
            title=marked_title(corpus.works[key]),
            work=key,
            cited_by=corpus.influence[key].cited_by,
            cited_with=closest[key][1],
            shared=closest[key][0],
            verdict=spell_verdict(corpus.soundness.get(key)),
        )
        for key in sorted(totals, key=lambda key: (-totals[key], key))[:_SUGGESTED]
    ]
