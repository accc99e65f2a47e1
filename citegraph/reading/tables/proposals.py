"""What each column seems to mean, from its heading and its values. A person has the last word."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.reading.tables.cells import (
    NO_ANSWER,
    RISKS,
    Meaning,
    as_word,
    share_read,
    usual_words,
)
from citegraph.reading.tables.columns import DETAILS, NAMING, Columns, Scale
from citegraph.reading.tables.grids import Sheet
from citegraph.text.folding import fold_words

QUESTION, FLAG, REASON, IGNORE = "question", "flag", "reason", "ignore"
MEANINGS = (QUESTION, FLAG, REASON, *DETAILS, IGNORE)

_OF_PAPER = r"(?:(?:paper|article|study|publication|full|document) )?"
_HEADINGS = {
    key: re.compile(pattern)
    for key, pattern in {
        "title": rf"{_OF_PAPER}title|title of (?:the )?\w+|paper(?: name)?|article|publication"
        r"|titel|titre|titulo",
        "label": r"study(?: id| name| label)?|trial|label|reference|citation"
        r"|(?:bib|bibtex|cite|citation) ?key|(?:first )?authors? (?:and )?year",
        "doi": rf"{_OF_PAPER}doi",
        "arxiv_id": r"arxiv(?: id| number)?",
        "url": rf"{_OF_PAPER}(?:url|link)|link to (?:the )?paper",
        "authors": r"(?:first |lead )?authors?(?: s| names?)?",
        "year": rf"{_OF_PAPER}year(?: of publication| published)?",
        "venue": r"venue|journal|conference|publication title",
        "rater": r"(?:\w+ )?(?:reviewer|rater|coder|assessor|annotator|appraiser|extractor)"
        r"(?: name| id| initials)?|(?:reviewed|rated|coded|assessed) by",
        "type": r"(?:(?:paper|study|research|publication|article) )?type|type of (?:study|paper)",
        "method": r"(?:research |study )?(?:methods?|methodology|design)",
        "overall": r"(?:\w+ )?overall\b.*",
    }.items()
}
_TOTAL = re.compile(r"(?:\w+ )?(?:overall|total|sum|mean|average|weights?|score|percent)\b.*")
_FLAGS = re.compile(r"(?:red )?flags?\b.*|concerns|weaknesses|limitations")
_REASONS = re.compile(
    r"\b(?:reasons?|reasoning|justifications?|rationale|explanations?|notes?|comments?|evidence"
    r"|support(?:ing)?|quotes?|quotations?)\b"
)
_FILLER = frozenset({"for", "text", "domain", "judgement", "judgment", "of", "the"})
_PREFIX = re.compile(r"(?i)domain \(judge?ment\): *")
# "High" is good in a column of quality or certainty, so something must show that it is a risk.
_OF_BIAS = re.compile(
    r"^d ?[0-9]+\b|\b(?:bias|rob|risk|judge?ment|randomi[sz]ation|sequence generation|allocation"
    r"|blinding|confounding|attrition|selective|(?:incomplete|missing) outcome|deviations"
    r"|patient selection|index test|reference standard|flow and timing)\b"
)
_ONLY_A_RISK = re.compile(r"(?i)some concerns|risk")
_OF_MERIT = re.compile(r"\b(?:quality|certainty|confidence|grade|relevance|strength|priority)\b")
_MOSTLY, _SOMETIMES = 0.7, 0.3
_DISTINCT_SAMPLE = 300
RISK_SCALE = Scale(
    passing=tuple(word for word, own in RISKS.items() if own is Meaning.PASS),
    partial=tuple(word for word, own in RISKS.items() if own is Meaning.PARTIAL),
    fail=tuple(word for word, own in RISKS.items() if own is Meaning.FAIL),
)


class Column(NamedTuple):
    """`meaning` is one of `MEANINGS`. A `reason` is `of` the question with that heading."""

    heading: str
    values: Counter[str]
    meaning: str = IGNORE
    scale: Scale = Scale()
    of: str = ""
    is_risk: bool = False


def question_name(heading: str) -> str:
    """Without what RevMan puts before every domain."""
    return _PREFIX.sub("", heading) or heading


def propose(sheet: Sheet) -> list[Column]:
    columns = [Column(heading, sheet.values(at)) for at, heading in enumerate(sheet.headings)]
    risks = risk_headings({column.heading: column.values for column in columns})
    taken: set[str] = set()
    for at, column in enumerate(columns):
        columns[at] = _proposed(column, column.heading in risks, taken)
        taken.add(columns[at].meaning)
    if taken.isdisjoint(NAMING):
        _find_label(columns)
    return list(_with_reasons(columns))


def to_columns(columns: Sequence[Column], sheet: str = "") -> Columns:
    return replace(
        Columns(
            sheet=sheet,
            questions={one.heading: one.scale for one in columns if one.meaning == QUESTION},
            reasons={one.of: one.heading for one in columns if one.meaning == REASON},
            flags=tuple(one.heading for one in columns if one.meaning == FLAG),
        ),
        **{one.meaning: one.heading for one in columns if one.meaning in DETAILS},
    )


def risk_of_bias_columns(sheet: Sheet) -> Columns | None:
    """Such a table says by itself which answer is good, so nobody need confirm it."""
    columns = propose(sheet)
    risks = {one.heading for one in columns if one.is_risk}
    if not risks or not any(one.meaning in NAMING for one in columns):
        return None
    plain = set(DETAILS) - {"type", "method"}
    return to_columns([c for c in columns if c.is_risk or c.of in risks or c.meaning in plain])


def _plain(heading: str) -> str:
    return " ".join(fold_words(heading, spell_out=False))


def _sample(values: Counter[str]) -> Mapping[str, int]:
    return dict(values.most_common(_DISTINCT_SAMPLE))


def risk_headings(columns: Mapping[str, Counter[str]]) -> set[str]:
    """Of these columns, each with its values, those that hold risks of bias."""
    graded = [
        heading
        for heading, values in columns.items()
        if not (is_total(heading) or _OF_MERIT.search(_plain(heading)))
        and share_read(_sample(values), RISKS) >= _MOSTLY
    ]
    shown = [
        heading
        for heading in graded
        if _OF_BIAS.search(_plain(heading)) or any(map(_ONLY_A_RISK.search, columns[heading]))
    ]
    return set(graded) if 2 * len(shown) >= len(graded) > 1 else set()


def is_total(heading: str) -> bool:
    return bool(_TOTAL.fullmatch(_plain(heading)))


def _proposed(column: Column, is_risk: bool, taken: set[str]) -> Column:
    plain, values = _plain(column.heading), _sample(column.values)
    if is_risk:
        return column._replace(meaning=QUESTION, scale=RISK_SCALE, is_risk=True)
    # A heading that asks something may be answered in free text, as Elicit's are.
    least = _SOMETIMES if column.heading.endswith("?") else _MOSTLY
    is_answer = share_read(values, usual_words(values)) >= least
    key = next((key for key, heading in _HEADINGS.items() if heading.fullmatch(plain)), "")
    if not values or key in taken:
        return column
    if key and (key == "overall" or not is_answer):
        return column._replace(meaning=key)
    if _FLAGS.fullmatch(plain) and not (is_answer and plain == "limitations"):
        return column._replace(meaning=FLAG)
    if is_total(column.heading):
        return column
    if is_answer:
        return column._replace(meaning=QUESTION)
    if {"0", "2"} <= set(map(as_word, values)) - set(NO_ANSWER) <= {"0", "1", "2"}:
        return column._replace(meaning=QUESTION, scale=Scale(("2",), ("1",), ("0",)))
    return column


def _find_label(columns: list[Column]) -> None:
    """With no plain heading for it, the authors or the first column of words name the paper."""
    worded = (
        at
        for at, column in enumerate(columns)
        if column.meaning == IGNORE and any(re.search(r"[^\W\d]", cell) for cell in column.values)
    )
    authors = (at for at, column in enumerate(columns) if column.meaning == "authors")
    if (at := next(authors, next(worded, None))) is not None:
        columns[at] = columns[at]._replace(meaning="label")


def _with_reasons(columns: Sequence[Column]) -> Iterator[Column]:
    """A column of reasons repeats its question's heading, or else follows it between questions."""

    def subject(column: Column) -> tuple[str, ...]:
        heading = re.sub(r" \[[A-Z]+\]$", "", column.heading)
        return tuple(w for w in _REASONS.sub("", _plain(heading)).split() if w not in _FILLER)

    questions = {subject(one): one.heading for one in columns if one.meaning == QUESTION}
    explained = set()
    for at, column in enumerate(columns):
        of = ""
        if column.meaning == IGNORE and _REASONS.search(_plain(column.heading)):
            is_repeated = column.heading.endswith("]") and at and not subject(column)
            follows = is_repeated and columns[at - 1].meaning == QUESTION
            of = columns[at - 1].heading if follows else questions.get(subject(column), "")
        yield column._replace(meaning=REASON, of=of) if of and of not in explained else column
        explained.add(of)
