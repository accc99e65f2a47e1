"""How far two ratings of one paper agree, and how strict each rater is."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from citegraph.answers.shares import SMALL_SAMPLE
from citegraph.answers.verdicts import predates_verdicts, unlinked_notes
from citegraph.answers.wording import percent
from citegraph.model.corpus import Corpus
from citegraph.model.measures import AnswerPair, Rater, RatingKind, SecondRating, Soundness, Verdict
from citegraph.model.scans import Credit
from citegraph.model.table import Cell, Column, Table, spell_table
from citegraph.text.english import counted

# Kappa alone is low wherever nearly every paper gets one answer, however well raters agree.
LOW_KAPPA, LOW_AGREEMENT = 0.4, 0.8

KAPPA_NOTE = (
    "A pair is two answers to one question about one paper, where both raters say that it applies. "
    "Cohen's kappa is 1 for full agreement and 0 for that of chance, and unknown if every answer "
    "is the same. Two raters can agree and both be wrong."
)
BARELY_NOTE = (
    f"Raters barely agree where kappa is below {LOW_KAPPA} and agreement below "
    f"{LOW_AGREEMENT:.0%}, on {SMALL_SAMPLE} pairs or more."
)

STRICTNESS_NOTE = (
    "A rater of strictness +0.10 passes 10 percentage points fewer of a paper's questions than the "
    "average rater. Soundness allows for that."
)

_RATER_COLUMNS = (
    *("rater", "papers", "shared_papers", "linked_set"),
    *("strictness", "strictness_low", "strictness_high"),
)
_ERRORS_IN_95 = 1.96
_KIND_LABELS = {RatingKind.SCAN: "Repeat ratings", RatingKind.CALIBRATION: "Calibration ratings"}


class RaterAgreement(NamedTuple):
    """Of some `pairs` of answers, how many `agreed`, and how many would by chance."""

    pairs: int = 0
    agreed: int = 0
    by_chance: float = 0

    @property
    def rate(self) -> float | None:
        return round(self.agreed / self.pairs, 4) if self.pairs else None

    @property
    def kappa(self) -> float | None:
        """Cohen's (1960). It is undefined where both raters always give one and the same answer."""
        if self.by_chance == self.pairs:
            return None
        return round((self.agreed - self.by_chance) / (self.pairs - self.by_chance), 4) + 0.0

    @property
    def barely_agree(self) -> bool | None:
        """None where there are too few pairs to tell."""
        if self.pairs < SMALL_SAMPLE:
            return None
        kappa = math.inf if self.kappa is None else self.kappa
        return kappa < LOW_KAPPA and self.agreed / self.pairs < LOW_AGREEMENT


class QuestionAgreement(NamedTuple):
    """`applies_disputed` counts the further pairs in which only one rater says that it applies."""

    category: str
    question: str
    agreement: RaterAgreement
    applies_disputed: int


class VerdictChange(NamedTuple):
    """A paper whose verdict would be that of `other` by the rating in `file` alone."""

    work: str
    file: str
    own: Soundness
    other: Soundness


class Reliability(NamedTuple):
    """What the second ratings of some `papers` show.

    `overall` pools every question, and `applies` is the agreement on whether one applies.
    `questions` put the least agreed first. Of the papers, `judged_twice` have a verdict under both
    ratings. `raters` are the whole corpus's, the strictest first, if it has several. `notes` say
    the rest in words, or why nothing can be said.
    """

    papers: int
    overall: RaterAgreement
    by_kind: dict[RatingKind, RaterAgreement]
    applies: RaterAgreement
    questions: Sequence[QuestionAgreement]
    judged_twice: int
    changes: Sequence[VerdictChange]
    copied: int
    raters: Sequence[Rater] = ()
    notes: Sequence[str] = ()

    @property
    def changed(self) -> int:
        """How many papers would get another verdict under some other rating."""
        return len({change.work for change in self.changes})


def measure_reliability(corpus: Corpus, papers: Iterable[str] | None = None) -> Reliability:
    """Among these scanned papers, or all."""
    wanted = corpus.second_ratings.keys() if papers is None else set(papers)
    rated = [(w, r) for w, own in corpus.second_ratings.items() if w in wanted for r in own]
    pairs = [pair for _, rating in rated for pair in rating.pairs]
    by_kind = {
        kind: _on_answers(p for _, rating in rated if rating.kind is kind for p in rating.pairs)
        for kind in RatingKind
    }
    judged = [(w, r) for w, r in rated if corpus.soundness[w].verdict and r.soundness.verdict]
    raters = sorted(corpus.spread.raters, key=lambda rater: -rater.strictness)
    found = Reliability(
        papers=len({work for work, rating in rated if rating.pairs}),
        overall=_on_answers(pairs),
        by_kind={kind: agreement for kind, agreement in by_kind.items() if agreement.pairs},
        applies=tally_agreement(
            (pair.first is not None, pair.second is not None) for pair in pairs
        ),
        questions=_by_question(pairs),
        judged_twice=len({work for work, _ in judged}),
        changes=list(_changes(corpus, judged)),
        copied=sum(rating.copied for _, rating in rated),
        raters=raters if len(raters) > 1 else (),
    )
    notes = [*_notes(corpus, found, bool(rated)), *unlinked_notes(corpus.spread)]
    return found._replace(notes=notes)


def agreement_rows(found: Reliability) -> Iterator[tuple[str, RaterAgreement]]:
    """The pooled agreements, each with its label."""
    if found.applies.pairs:
        yield "All answers", found.overall
        if len(found.by_kind) > 1:
            yield from ((_KIND_LABELS[kind], own) for kind, own in found.by_kind.items())
        yield "Whether a question applies", found.applies


def reliability_table(found: Reliability) -> Table:
    """The pooled agreements, and then a row a question and a row a rater."""
    columns = (
        *("scope", "category", "question", "pairs", "agreed", "agreement", "kappa"),
        *("barely_agree", "applies_disputed"),
    )
    rows = [(label, None, None, *_cells(own), None) for label, own in agreement_rows(found)]
    questions = [
        ("Question", own.category, own.question, *_cells(own.agreement), own.applies_disputed)
        for own in found.questions
    ]
    notes = [*found.notes, *((KAPPA_NOTE, BARELY_NOTE) if rows else ())]
    agreements = [(*row, *[None] * len(_RATER_COLUMNS)) for row in (*rows, *questions)]
    blank = [None] * (len(columns) - 1)
    raters = [("Rater", *blank, *_rater_cells(rater)) for rater in found.raters]
    return Table((*columns, *_RATER_COLUMNS), [*agreements, *raters], notes, _worded(found, notes))


def _worded(found: Reliability, notes: Sequence[str]) -> Table:
    wording: list[Column[tuple[str, RaterAgreement]]] = [
        Column("answers", lambda row: row[0]),
        Column("pairs", lambda row: row[1].pairs),
        Column("agreement", lambda row: percent(row[1].agreed, row[1].pairs)),
        Column("kappa", lambda row: _spell_kappa(row[1])),
        Column("remark", lambda row: _remark(row[1])),
    ]
    named = [*agreement_rows(found), *((own.question, own.agreement) for own in found.questions)]
    if found.raters:
        notes = [*notes, STRICTNESS_NOTE, *map(_describe_rater, found.raters)]
    return spell_table(wording, [(name, own) for name, own in named if own.pairs], notes)


def _rater_cells(rater: Rater) -> tuple[Cell, ...]:
    return (
        rater.name,
        rater.papers,
        rater.shared,
        rater.linked_set,
        rater.strictness,
        *_interval(rater),
    )


def _interval(rater: Rater) -> tuple[float, float]:
    margin = _ERRORS_IN_95 * rater.error
    return round(rater.strictness - margin, 4), round(rater.strictness + margin, 4)


def _describe_rater(rater: Rater) -> str:
    low, high = _interval(rater)
    shared = (
        f", {rater.shared:,} of them with another rater"
        if rater.shared
        else " that no other rater read, so the difference may lie in the papers"
    )
    return (
        f"Strictness of {rater.name}: {rater.strictness:+z.2f} ({low:+z.2f} to {high:+z.2f}), from "
        f"{counted(rater.papers, 'paper')}{shared}."
    )


def _spell_kappa(own: RaterAgreement) -> str:
    return "unknown" if own.kappa is None else f"{own.kappa:z.2f}"


def _remark(own: RaterAgreement) -> str:
    return {True: "raters barely agree", None: "few pairs", False: ""}[own.barely_agree]


def _cells(own: RaterAgreement) -> tuple[Cell, ...]:
    return own.pairs, own.agreed, own.rate, own.kappa, own.barely_agree


def tally_agreement(answers: Iterable[tuple[Credit, Credit]]) -> RaterAgreement:
    """A partial answer agrees only with another partial one."""
    pairs = list(answers)
    if not pairs:
        return RaterAgreement()
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    by_chance = sum(times * seconds[answer] for answer, times in firsts.items()) / len(pairs)
    return RaterAgreement(len(pairs), sum(first == second for first, second in pairs), by_chance)


def _on_answers(pairs: Iterable[AnswerPair]) -> RaterAgreement:
    return tally_agreement(
        (pair.first, pair.second)
        for pair in pairs
        if pair.first is not None and pair.second is not None
    )


def _by_question(pairs: Iterable[AnswerPair]) -> list[QuestionAgreement]:
    grouped: dict[tuple[str, str], list[AnswerPair]] = {}
    for pair in pairs:
        if pair.first is not None or pair.second is not None:
            grouped.setdefault((pair.category, pair.question), []).append(pair)
    questions = [
        QuestionAgreement(*question, agreement, len(own) - agreement.pairs)
        for question, own in sorted(grouped.items())
        for agreement in [_on_answers(own)]
    ]
    return sorted(questions, key=lambda question: _least_agreed_first(question.agreement))


def _least_agreed_first(own: RaterAgreement) -> tuple[bool, bool, bool, float, int]:
    known = own.rate is not None
    return not own.barely_agree, own.barely_agree is None, not known, own.rate or 0, -own.pairs


def _changes(corpus: Corpus, judged: Iterable[tuple[str, SecondRating]]) -> Iterator[VerdictChange]:
    for work, rating in judged:
        if rating.soundness.verdict is not corpus.soundness[work].verdict:
            yield VerdictChange(work, rating.file, corpus.soundness[work], rating.soundness)


def _notes(corpus: Corpus, found: Reliability, any_rating: bool) -> Iterator[str]:
    if predates_verdicts(corpus):
        yield "This build did not compare ratings. Run `citegraph build` again to measure them."
        return
    if not any_rating:
        yield (
            "The ratings' reliability is unknown: no paper has a second checklist, from another "
            "scan, a second reviewer's row or a calibration.json."
        )
        return
    yield _describe_agreement(found)
    if found.copied:
        yield (
            f"Left out: {counted(found.copied, 'answer')} that one rating took over from another."
        )
    if found.judged_twice:
        yield _describe_changes(found)


def _describe_agreement(found: Reliability) -> str:
    overall = found.overall
    if not overall.pairs:
        return "Agreement is unknown: no question applies in two separate ratings of one paper."
    kappa = _spell_kappa(overall)
    small = " That is a small sample." if found.papers < SMALL_SAMPLE else ""
    return (
        f"Two ratings agree on {percent(overall.agreed, overall.pairs)} of "
        f"{counted(overall.pairs, 'pair')} of answers (kappa {kappa}), from "
        f"{counted(found.papers, 'paper')} rated more than once.{small}"
    )


def _describe_changes(found: Reliability) -> str:
    text = (
        f"By the other rating alone, {found.changed:,} of {counted(found.judged_twice, 'verdict')} "
        "would change"
    )
    cleared = {change.work for change in found.changes if change.own.verdict is Verdict.WEAK}
    charged = {change.work for change in found.changes if change.other.verdict is Verdict.WEAK}
    if not cleared and not charged:
        return f"{text}."
    return (
        f"{text}: {counted(len(cleared), 'paper')} would no longer be weak on the checklist, and "
        f"{len(charged):,} would become so."
    )
