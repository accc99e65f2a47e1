"""Each paper's result in each domain of the checklist, as risk-of-bias reviews print it.

A domain is a question or, where there are too many of those, a category.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from citegraph.model.corpus import Corpus
from citegraph.model.scans import Answer, Scan

MOST_DOMAINS = 18
OVERALL = ("", "overall")

Domain = tuple[str, str]
"""A category and a question, of which one may be empty."""


class Result(StrEnum):
    PASS = "pass"
    PARTIAL = "partial"
    FAIL = "fail"
    NOT_APPLICABLE = "not_applicable"
    UNKNOWN = "unknown"


class DomainResults(NamedTuple):
    """`domains` has the most answered ones, of `total`. `results` has the most cited papers first.

    `of_bias` says that every answer is a risk, such as low or high.
    """

    domains: list[Domain]
    total: int
    results: dict[str, list[Result]]
    of_bias: bool

    @property
    def has_categories(self) -> bool:
        return any(not question for _, question in self.domains)


def domain_name(domain: Domain) -> str:
    name = (domain[1] or domain[0]).replace("_", " ")
    return name[:1].upper() + name[1:]


def domain_results(corpus: Corpus, papers: Iterable[str]) -> DomainResults:
    scans = {key: corpus.scans[corpus.papers[key].scan_for("checklist")] for key in papers}
    rated = [key for key, scan in scans.items() if scan.has_readable_checklist]
    rated.sort(key=lambda key: (-corpus.influence[key].cited_by, _order(scans[key])))
    given = {key: corpus.papers[key].counted_answers(corpus.scans) for key in rated}
    answers = [answer for own in given.values() for answer in own]
    by_question = len({(one.category, one.question) for one in answers}) <= MOST_DOMAINS
    grouped = {key: _by_domain(own, by_question) for key, own in given.items()}
    # The fullest checklists come first, so that the domains keep the order of the table.
    asked = Counter(d for own in sorted(grouped.values(), key=len, reverse=True) for d in own)
    kept = {domain for domain, _ in asked.most_common(MOST_DOMAINS)}
    domains = [domain for domain in asked if domain in kept]
    overall = {key: [answer] for key in rated if (answer := _overall(corpus, key, scans[key]))}
    results = {
        key: [_result(own.get(domain, ())) for domain in domains]
        + [_result(overall.get(key, ()))] * bool(overall)
        for key, own in grouped.items()
    }
    passes = [one.written.lower() for one in answers if one.passed is True and not one.correction]
    of_bias = bool(passes) and all(word.startswith("low") for word in passes)
    return DomainResults(domains + [OVERALL] * bool(overall), len(asked), results, of_bias)


def _overall(corpus: Corpus, work: str, counted: Scan) -> Answer | None:
    """The summary of the counted row, or else of a row that another table adds to it."""
    added = map(corpus.scans.__getitem__, corpus.papers[work].added.get("checklist", ()))
    rows = (counted, *(row for row in added if row.file != counted.file))
    return next((row.overall for row in rows if row.overall), None)


def _order(scan: Scan) -> tuple[str, int, str]:
    return scan.file, len(scan.place), scan.place


def _by_domain(answers: Iterable[Answer], by_question: bool) -> dict[Domain, list[Answer]]:
    grouped: dict[Domain, list[Answer]] = defaultdict(list)
    for answer in answers:
        is_own = by_question or not answer.category
        grouped[answer.category, answer.question if is_own else ""].append(answer)
    return grouped


def _result(answers: Sequence[Answer]) -> Result:
    credits = {answer.passed for answer in answers} - {None}
    if not credits:
        return Result.NOT_APPLICABLE if answers else Result.UNKNOWN
    if credits == {True}:
        return Result.PASS
    return Result.FAIL if credits == {False} else Result.PARTIAL
