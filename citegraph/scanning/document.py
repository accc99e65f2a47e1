"""The scan of one paper, as the JSON that a build reads."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from citegraph.model.bibliographies import ListEntry
from citegraph.model.scans import SUPPORT_LEVELS, Description, Quotation
from citegraph.scanning import prompts
from citegraph.scanning.answers import UNKNOWN, Finding, answer_checklist
from citegraph.scanning.asking import MORE_CONTEXT, Asker
from citegraph.scanning.chat import ChatServer, PaperError, TooLongError
from citegraph.scanning.checklist import Checklist
from citegraph.scanning.papers import Paper
from citegraph.scanning.prompts import NO, NOT_APPLICABLE, PARTLY, YES
from citegraph.scanning.text import QuotableText, addresses_the_reader

T = TypeVar("T")
Json = dict[str, Any]

FORMAT_VERSION = 1
"""That of the `scanning` record in each scan."""

_PART_COUNTS = (1, 2, 4, 8, 16)
_SHORTEST_PART = 1_500  # characters
_WRITTEN = {YES: True, PARTLY: "partial", NO: False, NOT_APPLICABLE: None, UNKNOWN: UNKNOWN}


class _Claim(msgspec.Struct):
    claim: str
    quotation: str = ""
    evidence: str = ""
    supported: str = ""


class _Flag(msgspec.Struct):
    flag: str
    detail: str = ""


class _Chosen(msgspec.Struct):
    number: int
    relevance: str = ""


class _Overview(msgspec.Struct):
    claims: list[_Claim]
    red_flags: list[_Flag]
    references: list[_Chosen]
    key_findings: str = ""
    methods: list[str] = []


def rater_name(model: str, checklist: Checklist) -> str:
    """A model may be stricter with one checklist than with another, so each pair is a rater."""
    return f"{model} ({checklist.name} {checklist.version})"


def scan_paper(server: ChatServer, checklist: Checklist, paper: Paper) -> Json:
    """Raises PaperError if the paper cannot be appraised."""
    asker, questions = Asker(server), checklist.questions
    text = QuotableText(paper.pages, is_paged=paper.is_paged)
    parts, findings = _in_fewest_parts(text, lambda n: answer_checklist(asker, text, questions, n))
    if not paper.is_complete:
        unseen = Finding(UNKNOWN, "The file does not hold the text of the whole paper.")
        findings = {name: unseen if one.answer == NO else one for name, one in findings.items()}
    failings = [q.wording for q in questions if findings[q.id].answer == NO]
    _, overview = _in_fewest_parts(text, lambda n: _overview(asker, paper, text, n, failings))
    if all(one.answer == UNKNOWN for one in findings.values()):
        overview["red_flags"] = None  # a model that could back no answer is not fit to accuse
    answers: dict[str, Json] = {}
    for question in questions:
        answers.setdefault(question.category, {})[question.id] = _answer(findings[question.id])
    return {
        "paper": _described(paper.details),
        "rater": rater_name(server.model, checklist),
        "checklist": answers,
        **overview,
        "scanning": {
            "format_version": FORMAT_VERSION,
            "model": server.model,
            "checklist_name": checklist.name,
            "checklist_version": checklist.version,
            "paper_sha256": paper.sha256,
            "parts": parts,
            "withheld": text.withheld,
        },
    }


def _in_fewest_parts(text: QuotableText, read: Callable[[int], T]) -> tuple[int, T]:
    cause = ""
    for count in _PART_COUNTS:
        if count == 1 or len(text.text) >= count * _SHORTEST_PART:
            try:
                return count, read(count)
            except TooLongError as error:
                cause = cause or str(error)
    raise PaperError(
        f"it does not fit the model's context, even in parts ({cause}). {MORE_CONTEXT}"
    )


def _overview(
    asker: Asker, paper: Paper, text: QuotableText, part_count: int, failings: list[str]
) -> Json:
    """The findings, claims, flags and references, from the paper or else from its first part."""
    seen, is_whole = text.parts(part_count)[0], part_count == 1 and paper.is_complete
    entries = dict(enumerate(paper.references, 1))
    labels = {str(n): _label(e) for n, e in entries.items() if not addresses_the_reader(e.text)}
    prompt = prompts.overview(seen, labels, None if is_whole else failings)
    said = asker.ask(
        prompt, lambda reply: msgspec.convert(reply, _Overview, strict=False), is_long=True
    )
    chosen = {one.number: one.relevance for one in said.references if str(one.number) in labels}
    claims = {f"c{number}": one for number, one in enumerate(said.claims, 1) if one.claim.strip()}
    flags = [msgspec.to_builtins(flag) for flag in said.red_flags if flag.flag.strip()]
    quotations = _quotations(asker, text, seen, claims)
    return {
        "key_findings": said.key_findings,
        "methodology_tags": [method for method in prompts.METHODS if method in said.methods],
        "claims": [_claim(claims[name], found, is_whole) for name, found in quotations.items()],
        "red_flags": flags if flags or is_whole else None,  # an empty list says that it has none
        "cited_papers": [
            _described(entries[number].cited) | {"relevance": why} for number, why in chosen.items()
        ],
    }


def _quotations(
    asker: Asker, text: QuotableText, seen: str, claims: Mapping[str, _Claim]
) -> dict[str, Quotation]:
    """A claim that has none after a second try may be invented, and is left out."""
    found = {name: text.find(one.quotation) for name, one in claims.items()}
    if lacking := {name: claims[name].claim for name in found if not found[name]}:
        again = asker.ask(prompts.quotations(seen, lacking), dict, is_long=False)
        found |= {name: text.find(str(again.get(name, ""))) for name in lacking}
    return {name: passage.quotation for name, passage in found.items() if passage}


def _label(entry: ListEntry) -> str:
    cited = entry.cited
    if not cited.title:
        return entry.text[:200]
    return " ".join(map(str, filter(None, (*cited.authors[:1], cited.year, cited.title))))


def _described(work: Description) -> Json:
    """A citation whose parts are in doubt goes as printed, so that a build knows of the doubt."""
    if work.doubtful_text:
        return {"title": work.doubtful_text}
    authors = [*work.authors, "et al."] if work.authors and work.more_authors else work.authors
    names = ("year", "venue", "arxiv_id", "doi", "url")
    given = {"title": work.title, "authors": authors} | {n: getattr(work, n) for n in names}
    return {name: value for name, value in given.items() if value}


def _answer(finding: Finding) -> Json:
    return {
        "applies": finding.answer != NOT_APPLICABLE,
        "answer": _WRITTEN[finding.answer],
        "justification": finding.justification,
        **_quoted(finding.quotation),
    }


def _claim(said: _Claim, quotation: Quotation, is_whole: bool) -> Json:
    """The evidence for a claim may lie anywhere, so only a reader of the whole can rate it."""
    support = said.supported.strip().lower()
    return {
        "claim": said.claim,
        "evidence": said.evidence,
        "supported": support if is_whole and support in SUPPORT_LEVELS else None,
        **_quoted(quotation),
    }


def _quoted(quotation: Quotation | None) -> Json:
    return {"quotation": quotation.text, "page": quotation.page} if quotation else {}
