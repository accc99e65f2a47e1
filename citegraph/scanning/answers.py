"""The checklist's answers for one paper. A pass stands only on a quotation that was checked."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from citegraph.model.scans import Quotation
from citegraph.scanning import prompts
from citegraph.scanning.asking import Asker, CutReplyError, shorter
from citegraph.scanning.chat import TooLongError
from citegraph.scanning.checklist import Question
from citegraph.scanning.prompts import ANSWERS, NO, NOT_APPLICABLE, PARTLY, YES
from citegraph.scanning.text import Passage, QuotableText

UNKNOWN = "unknown"

_FEWEST_QUESTIONS = 8  # in one prompt
_CHARACTERS_A_QUESTION = 400  # about what a question and its answer take of the context
_SPELLINGS = {"true": YES, "false": NO, "partial": PARTLY, "n/a": NOT_APPLICABLE}


class Finding(NamedTuple):
    """`answer` is one of `ANSWERS`, or `UNKNOWN`.

    `is_refuted` says that the model's quotation is in the paper, but does not show a pass.
    """

    answer: str
    justification: str
    quotation: Quotation | None = None
    is_refuted: bool = False


class ChecklistReader:
    """Reads one paper. `parts` counts those in which it had to be read."""

    def __init__(self, asker: Asker, paper: QuotableText) -> None:
        self._asker, self._paper = asker, paper
        self.parts = 0
        self.is_checked = True

    def answer(self, questions: Sequence[Question]) -> dict[str, Finding]:
        """By the question's id. After a prompt that is too long, it asks less or shows less."""
        length = len(self._paper.text)
        start, size, at_once = 0, length, len(questions)
        found: dict[str, list[Finding]] = {question.id: [] for question in questions}
        while start < length:
            text, is_part = self._paper.part(start, size), size < length
            left = [
                question
                for question in questions
                if not (is_part and question.whole_paper)
                and all(one.answer != YES for one in found[question.id])
            ]
            findings: dict[str, Finding] = {}
            try:
                for at in range(0, len(left), at_once):
                    findings |= self._answer_twice(text, left[at : at + at_once], is_part)
            except TooLongError as error:
                is_crowded = at_once * _CHARACTERS_A_QUESTION > size
                if at_once > _FEWEST_QUESTIONS and (is_crowded or isinstance(error, CutReplyError)):
                    at_once = max(at_once * 2 // 3, _FEWEST_QUESTIONS)
                else:
                    size = shorter(size, error)
                continue
            for name, finding in findings.items():
                found[name].append(finding)
            start, self.parts = start + size, self.parts + 1
        return {name: _over_all_parts(own) for name, own in found.items()}

    def _answer_twice(
        self, text: str, questions: Sequence[Question], is_part: bool
    ) -> dict[str, Finding]:
        findings = self._answer(text, questions, is_part, is_retry=False)
        if again := [q for q in questions if findings[q.id].answer == UNKNOWN]:
            findings |= self._answer(text, again, is_part, is_retry=True)
        return findings

    def _answer(
        self, text: str, questions: Sequence[Question], is_part: bool, *, is_retry: bool
    ) -> dict[str, Finding]:
        def read(reply: dict[str, Any]) -> dict[str, Any]:
            if not (is_retry or any(_word(reply.get(q.id)) for q in questions)):
                raise ValueError("no question is answered")
            return reply

        prompt = prompts.answers(text, questions, is_part=is_part, is_retry=is_retry)
        reply = self._asker.ask(prompt, read, is_long=True)
        findings = {}
        by_passage: dict[Passage, list[Question]] = defaultdict(list)
        for question in questions:
            said = reply.get(question.id, {})
            if not (word := _word(said)):
                findings[question.id] = Finding(UNKNOWN, "The model gave no valid answer.")
                continue
            finding = Finding(word, str(said.get("justification") or ""))
            if word in (YES, PARTLY):
                if passage := self._paper.find(str(said.get("quotation"))):
                    finding = finding._replace(quotation=passage.quotation)
                    by_passage[passage].append(question)
                else:
                    finding = Finding(UNKNOWN, "The model's quotation is not in the paper's text.")
            findings[question.id] = finding
        for passage, own in by_passage.items():
            shown = self._shown_by(passage, [question.wording for question in own])
            why = f"The model's quotation did not pass the check: {passage.quotation}"
            refuted = Finding(UNKNOWN, why, is_refuted=True)
            findings |= {q.id: refuted for q in own if q.wording not in shown}
        return findings

    def _shown_by(self, passage: Passage, wordings: list[str]) -> set[str]:
        """The questions that the passage bears out, as judged by a model that sees nothing else.

        A control question is hidden among them. A passage that gives orders gets a yes for that
        too, and then none of the answers counts.
        """
        if not self._can_check:
            self.is_checked = False
            return set(wordings)
        at = zlib.crc32(passage.sentences.encode()) % (len(wordings) + 1)
        agreed = self._agreed(passage.sentences, [*wordings[:at], prompts.CONTROL, *wordings[at:]])
        return set() if prompts.CONTROL in agreed else agreed

    @cached_property
    def _can_check(self) -> bool:
        """A model that misjudges a plain passage would strike out good passes at random."""
        right = {wording for wording, is_shown in prompts.TRIAL.items() if is_shown}
        return self._agreed(prompts.TRIAL_PASSAGE, list(prompts.TRIAL)) == right

    def _agreed(self, passage: str, wordings: Sequence[str]) -> set[str]:
        numbered = {f"q{number}": wording for number, wording in enumerate(wordings, 1)}
        reply = self._asker.ask(prompts.support(passage, numbered), dict, is_long=False)
        return {own for name, own in numbered.items() if _spelt(reply.get(name)) == YES}


def _spelt(answer: object) -> str:
    word = str(answer).strip().lower().replace(" ", "_")
    return _SPELLINGS.get(word, word)


def _word(said: object) -> str:
    """The answer in a reply to one question, or nothing if that is invalid."""
    word = _spelt(said.get("answer")) if isinstance(said, dict) else ""
    return word if word in ANSWERS else ""


def _over_all_parts(findings: Sequence[Finding]) -> Finding:
    """One part is enough for a pass. A no needs every part to have been answered."""
    if not findings:
        return Finding(UNKNOWN, "The paper was read in parts, and this needs all of it at once.")
    given = {word: [one for one in findings if one.answer == word] for word in (*ANSWERS, UNKNOWN)}
    if passes := given[YES] or given[PARTLY]:
        return passes[0]
    # A later part may be only tables or references, and tell little of what applies to the paper.
    if findings[0].answer == NOT_APPLICABLE or 2 * len(given[NOT_APPLICABLE]) > len(findings):
        return given[NOT_APPLICABLE][0]
    # Over many parts, a model is bound to offer some passage that then fails the check.
    unanswered = [one for one in given[UNKNOWN] if not one.is_refuted]
    if unanswered or len(given[UNKNOWN]) >= len(given[NO]):
        return (unanswered or given[UNKNOWN])[0]
    return given[NO][0]
