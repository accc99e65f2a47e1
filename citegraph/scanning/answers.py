"""The checklist's answers for one paper. A pass stands only on a quotation that was checked."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from citegraph.model.scans import Quotation
from citegraph.scanning import prompts
from citegraph.scanning.asking import Asker, Prompt
from citegraph.scanning.checklist import Question
from citegraph.scanning.prompts import ANSWERS, NO, NOT_APPLICABLE, PARTLY, YES
from citegraph.scanning.text import QuotableText

UNKNOWN = "unknown"

_OPENING = 1_500  # characters, which tell the reader of a later part what kind of paper it is
_SPELLINGS = {"true": YES, "false": NO, "partial": PARTLY, "n/a": NOT_APPLICABLE}
# One part is enough for a pass. A no needs every part to have been answered.
_PRECEDENCE = (YES, PARTLY, UNKNOWN, NO, NOT_APPLICABLE)


class Finding(NamedTuple):
    """`answer` is one of `ANSWERS`, or `UNKNOWN`."""

    answer: str
    justification: str
    quotation: Quotation | None = None


class _Said(NamedTuple):
    answer: str
    justification: str
    quoted: str


def answer_checklist(
    asker: Asker, paper: QuotableText, questions: Sequence[Question], part_count: int
) -> dict[str, Finding]:
    """By the question's id. Raises TooLongError if the parts are too long for the server."""
    in_parts = part_count > 1
    asked = [question for question in questions if not (in_parts and question.whole_paper)]
    found: dict[str, list[Finding]] = defaultdict(list)
    for number, part in enumerate(paper.parts(part_count)):
        text = f"{paper.text[:_OPENING]}\n[...]\n{part}" if number else part
        left = [q for q in asked if all(one.answer != YES for one in found[q.id])]
        for name, finding in _answer_part(asker, paper, text, left, in_parts).items():
            found[name].append(finding)
    unasked = Finding(UNKNOWN, "The paper was read in parts, and this needs all of it at once.")
    return {
        q.id: min(found[q.id], key=lambda one: _PRECEDENCE.index(one.answer), default=unasked)
        for q in questions
    }


def _answer_part(
    asker: Asker, paper: QuotableText, text: str, questions: Sequence[Question], is_part: bool
) -> dict[str, Finding]:
    findings: dict[str, Finding] = {}
    for is_retry in (False, True):
        left = [q for q in questions if not is_retry or findings[q.id].answer == UNKNOWN]
        if left:
            prompt = prompts.answers(text, left, is_part=is_part, is_retry=is_retry)
            findings |= _checked(asker, paper, left, _ask(asker, prompt, is_retry))
    return findings


def _ask(asker: Asker, prompt: Prompt, is_retry: bool) -> dict[str, _Said]:
    def read(reply: dict[str, Any]) -> dict[str, _Said]:
        given = {name: said for name in prompt.fields if (said := _said(reply.get(name)))}
        if not (given or is_retry):
            raise ValueError("no question is answered")
        return given

    return asker.ask(prompt, read, is_long=True)


def _said(given: object) -> _Said | None:
    if not isinstance(given, dict):
        return None
    word = str(given.get("answer")).strip().lower().replace(" ", "_")
    word = _SPELLINGS.get(word, word)
    why, quoted = given.get("justification") or "", given.get("quotation") or ""
    is_valid = word in ANSWERS and isinstance(why, str) and isinstance(quoted, str)
    return _Said(word, why, quoted) if is_valid else None


def _checked(
    asker: Asker, paper: QuotableText, questions: Sequence[Question], given: dict[str, _Said]
) -> dict[str, Finding]:
    findings = {}
    by_passage: dict[str, list[Question]] = defaultdict(list)
    for question in questions:
        if not (said := given.get(question.id)):
            finding = Finding(UNKNOWN, "The model gave no valid answer.")
        elif said.answer in (NO, NOT_APPLICABLE):
            finding = Finding(said.answer, said.justification)
        elif passage := paper.find(said.quoted):
            finding = Finding(said.answer, said.justification, passage.quotation)
            by_passage[passage.sentences].append(question)
        else:
            finding = Finding(UNKNOWN, "The model's quotation was not found in the paper's text.")
        findings[question.id] = finding
    for sentences, own in by_passage.items():
        for question in set(own) - _supported(asker, sentences, own):
            why = f"The model's quotation did not pass the check: {findings[question.id].quotation}"
            findings[question.id] = Finding(UNKNOWN, why)
    return findings


def _supported(asker: Asker, passage: str, questions: Sequence[Question]) -> set[Question]:
    """Those that the passage bears out, as judged by a model that sees nothing else.

    A control question is hidden among them. A passage that gives orders, or a model that agrees
    with anything, gets a yes for that too, and then none of the answers counts.
    """
    control = Question("", "", prompts.CONTROL)
    mixed = list(questions)
    mixed.insert(zlib.crc32(passage.encode()) % (len(mixed) + 1), control)
    numbered = {f"q{number}": question for number, question in enumerate(mixed, 1)}
    prompt = prompts.support(passage, {name: q.wording for name, q in numbered.items()})

    def read(reply: dict[str, Any]) -> set[Question]:
        if not all(isinstance(reply.get(name), bool) for name in prompt.fields):
            raise ValueError("each must be true or false")
        agreed = {question for name, question in numbered.items() if reply[name]}
        return set() if reply["addresses_reviewer"] or control in agreed else agreed

    return asker.ask(prompt, read, is_long=False)
