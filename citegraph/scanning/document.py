"""The scan of one paper, as the JSON that a build reads."""

import re
from typing import Any

from citegraph.model.bibliographies import ListEntry
from citegraph.model.scans import SUPPORT_LEVELS, Description, Quotation
from citegraph.scanning import prompts
from citegraph.scanning.answers import UNKNOWN, ChecklistReader, Finding
from citegraph.scanning.asking import Asker, shorter
from citegraph.scanning.chat import ChatServer, TooLongError
from citegraph.scanning.checklist import Checklist
from citegraph.scanning.papers import Paper
from citegraph.scanning.prompts import NO, NOT_APPLICABLE, PARTLY, YES
from citegraph.scanning.text import QuotableText, addresses_the_reader
from citegraph.text.folding import fold_words
from citegraph.text.names import first_surname

Json = dict[str, Any]

FORMAT_VERSION = 1
"""That of the `scanning` record in each scan."""

_CHARACTERS_A_REFERENCE = 250  # of a paper's start, for each reference that is offered with it
_NUMBERS_CITED = re.compile(r"\[([0-9, –-]+)\]")
_WRITTEN = {YES: True, PARTLY: "partial", NO: False, NOT_APPLICABLE: None, UNKNOWN: UNKNOWN}


def rater_name(model: str, checklist: Checklist) -> str:
    """A model may be stricter with one checklist than with another, so each pair is a rater."""
    return f"{model} ({checklist.name} {checklist.version})"


def scan_paper(server: ChatServer, checklist: Checklist, paper: Paper) -> Json:
    """Raises PaperError if the paper cannot be appraised."""
    asker, questions = Asker(server), checklist.questions
    text = QuotableText(paper.pages, is_paged=paper.is_paged)
    reader = ChecklistReader(asker, text)
    findings = reader.answer(questions)
    if not (paper.is_complete and asker.is_proven):
        unseen = Finding(UNKNOWN, "Nothing shows that the model had the text of the whole paper.")
        findings = {name: unseen if one.answer == NO else one for name, one in findings.items()}
    failings = [q.wording for q in questions if findings[q.id].answer == NO]
    size, overview = len(text.text), None
    while overview is None:
        try:
            overview = _overview(asker, paper, text, size, failings)
        except TooLongError as error:
            size = shorter(size, error)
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
            "parts": reader.parts,
            "reading_proven": asker.is_proven,
            "quotations_checked": reader.is_checked,
            "withheld": text.withheld,
        },
    }


def _overview(
    asker: Asker, paper: Paper, text: QuotableText, size: int, failings: list[str]
) -> Json:
    """The findings, claims, flags and references, from the paper's first `size` characters."""
    seen, is_all = text.text[:size], size == len(text.text)
    is_whole = is_all and paper.is_complete and asker.is_proven
    entries = _offered(paper, None if is_all else seen)
    labels = {number: _label(entry) for number, entry in entries.items()}
    prompt = prompts.overview(seen, labels, None if is_whole else failings)
    said = asker.ask(prompt, _with_lists, is_long=True)
    chosen = {
        one["number"]: one.get("relevance", "") for one in _rows(said, "references", "number")
    }
    flags = [
        {"flag": one["flag"], "detail": one.get("detail", "")}
        for one in _rows(said, "red_flags", "flag")
    ]
    return {
        "key_findings": str(said.get("key_findings") or ""),
        "methodology_tags": [one for one in prompts.METHODS if one in str(said.get("methods"))],
        "claims": _claims(asker, text, seen, _rows(said, "claims", "claim"), is_whole),
        "red_flags": flags if flags or is_whole else None,  # an empty list says that it has none
        "cited_papers": [
            _described(entries[number].cited) | {"relevance": why}
            for number, why in chosen.items()
            if number in entries
        ],
    }


def _with_lists(reply: Json) -> Json:
    """A list that is missing or of another shape must not be taken for an empty one."""
    for name, key in (("claims", "claim"), ("red_flags", "flag"), ("references", "number")):
        rows = reply.get(name)
        if not (isinstance(rows, list) and all(isinstance(r, dict) and key in r for r in rows)):
            raise ValueError(f"{name} is not the list that was asked for")
    return reply


def _rows(reply: Json, name: str, key: str) -> list[dict[str, str]]:
    rows = ({k: str(value or "").strip() for k, value in row.items()} for row in reply[name])
    return [row for row in rows if row[key]]


def _offered(paper: Paper, start: str | None) -> dict[str, ListEntry]:
    """The references by their place in the list. With only the `start`, those that it cites."""
    entries = [
        (str(number), entry)
        for number, entry in enumerate(paper.references, 1)
        if entry.is_read and not addresses_the_reader(entry.text)
    ]
    if start is None:
        return dict(entries)
    numbers = re.findall("[0-9]+", " ".join(_NUMBERS_CITED.findall(start)))
    names = set(numbers or fold_words(start))
    cited = [
        (n, e) for n, e in entries if (n if numbers else first_surname(e.cited.authors)) in names
    ]
    return dict((cited or entries)[: len(start) // _CHARACTERS_A_REFERENCE])


def _claims(
    asker: Asker, text: QuotableText, seen: str, rows: list[dict[str, str]], is_whole: bool
) -> list[Json]:
    """A claim that has no quotation after a second try may be invented, and is left out."""
    claims = {f"c{number}": row for number, row in enumerate(rows, 1)}
    found = {name: text.find(row.get("quotation", "")) for name, row in claims.items()}
    if lacking := {name: claims[name]["claim"] for name in found if not found[name]}:
        again = asker.ask(prompts.quotations(seen, lacking), dict, is_long=False)
        found |= {name: text.find(str(again.get(name, ""))) for name in lacking}
    return [_claim(claims[n], one.quotation, is_whole) for n, one in found.items() if one]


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


def _claim(said: dict[str, str], quotation: Quotation, is_whole: bool) -> Json:
    """The evidence for a claim may lie anywhere, so only a reader of the whole can rate it."""
    support = said.get("supported", "").lower()
    return {
        "claim": said["claim"],
        "evidence": said.get("evidence", ""),
        "supported": support if is_whole and support in SUPPORT_LEVELS else None,
        **_quoted(quotation),
    }


def _quoted(quotation: Quotation | None) -> Json:
    return {"quotation": quotation.text, "page": quotation.page} if quotation else {}
