"""What a work's panel shows beyond the index. The page decodes it on demand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from citegraph.answers.findings.trends import LEAST_CITERS, CitingYears, describe_trend
from citegraph.model.appraisal import Citation, Paper
from citegraph.model.bibliographies import Origin
from citegraph.model.identity import Place, Work, match_at, written_at
from citegraph.model.measures import SecondRating
from citegraph.model.scans import Answer, Scan
from citegraph.outputs.explorer.index import WorkSelection


def details_of(selection: WorkSelection) -> Iterator[dict[str, Any]]:
    """One entry for each work that is held, in order."""
    corpus = selection.corpus
    citers: defaultdict[str, list[Citation]] = defaultdict(list)
    for citation in selection.citations:
        citers[citation.cited].append(citation)
    scanned = [key for key in selection.keys if key in corpus.papers]
    justified = set(scanned[: corpus.provenance.settings.explorer.justified_papers])
    years = CitingYears(corpus)
    for key in selection.keys:
        paper = corpus.papers.get(key)
        yield _filled(
            abstract=corpus.works[key].abstract,
            topics=corpus.work_topics[key],
            citers=[_citer(selection, citation) for citation in citers.get(key, ())],
            trend=_trend(years, corpus.works[key]) if len(citers.get(key, ())) > 1 else None,
            appraisal=paper and _appraisal(selection, paper, key in justified),
        )


def _filled(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value or value == 0}


def _trend(years: CitingYears, work: Work) -> dict[str, Any]:
    tested = work.key in years.citers and years.citers[work.key].total() >= LEAST_CITERS
    too_few = f"A trend is tested once {LEAST_CITERS} papers of known year cite the work."
    return {
        "years": [(year, share.count, share.of) for year, share in years.shares(work).items()],
        "notes": list(describe_trend(years, work)) if tested else [too_few],
    }


def _citer(selection: WorkSelection, citation: Citation) -> dict[str, Any]:
    return _filled(
        work=selection.number[citation.citing],
        note=citation.relevance,
        mentions=[_mention(selection, place, citation.cited) for place in citation.places],
        words=citation.role_words,
        decision=citation.role_decision,
        origins=() if citation.origins == (Origin.SCAN,) else citation.origins,
        entry=citation.entry,
    )


def _mention(selection: WorkSelection, place: Place, key: str) -> tuple[object, ...]:
    """Where a reference stands, its title if that differs, and how it was matched and checked."""
    corpus = selection.corpus
    written, match = written_at(corpus.scans, place).title, match_at(corpus.matches, place)
    spelling = "" if written == corpus.works[key].title else written
    file = corpus.scans[place.scan].file
    return file, place.position, spelling, match.reason or match.method, match.in_bibliography


def _appraisal(selection: WorkSelection, paper: Paper, justified: bool) -> dict[str, Any]:
    corpus = selection.corpus
    scan, title = corpus.scans[paper.scan], corpus.works[paper.work].title
    soundness = corpus.soundness[paper.work]
    return {
        "scan": _source(scan, title),
        "superseded": [_source(corpus.scans[other], title) for other in paper.superseded],
        "disagreements": paper.disagreements,
        "ratings": [
            _rating(rating)
            for rating in corpus.second_ratings.get(paper.work, ())
            if rating.soundness.verdict
        ],
        "borrowed": paper.borrowed,
        "added": {part: list(scans) for part, scans in paper.added.items()},
        "paper_type": scan.paper_type,
        "findings": scan.key_findings,
        "categories": soundness.categories,
        "support": soundness.claims,
        "flags": [
            (own.flags[at], replace(corpus.flag_themes[own.id][at], words=()))
            for own, at in paper.counted_flags(corpus.scans)
        ],
        "claims": corpus.scans[paper.scan_for("claims")].claims,
        "answers": _by_category(paper.counted_answers(corpus.scans), justified),
        "justified": justified,
        "threads": scan.threads,
    }


def _rating(rating: SecondRating) -> dict[str, Any]:
    """What the paper would get from this rating alone, under the names that a work has."""
    own = rating.soundness
    return {
        "file": rating.file,
        "raters": own.raters,
        "verdict": own.verdict,
        "soundness": own.score,
        "soundness_low": own.low,
        "soundness_high": own.high,
        "compared": own.compared,
    }


def _source(scan: Scan, title: str) -> dict[str, Any]:
    spelling = "" if scan.paper.title == title else scan.paper.title
    return {
        "id": scan.id,
        "file": scan.source,
        "version": scan.version,
        "spelling": spelling,
        **_filled(rater=scan.rater),
    }


def _by_category(
    answers: Sequence[Answer], justified: bool
) -> list[tuple[str, list[tuple[object, ...]]]]:
    grouped: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for answer in answers:
        row = answer.question, answer.passed, answer.justification if justified else ""
        more = [answer.correction, answer.written, answer.quotation if justified else None]
        while more and not more[-1]:
            more.pop()
        grouped[answer.category].append((*row, *more))
    return list(grouped.items())
