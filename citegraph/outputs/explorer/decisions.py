"""What a person may still decide, as entries for the overrides file, and what has been decided."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from citegraph.model.appraisal import FlagTheme
from citegraph.model.base import Decision
from citegraph.model.corpus import Corpus
from citegraph.model.identity import PAPER, Doubt, Place
from citegraph.model.overrides import Override, Target
from citegraph.model.places import match_at, written_at
from citegraph.model.scans import Description, Flag, Scan
from citegraph.outputs.explorer.selection import WorkSelection
from citegraph.overrides import Review, as_yaml, empty_overrides
from citegraph.text.ids import parse_key

_MOST_AUTHORS = 3


def describe_overrides_file(corpus: Corpus) -> dict[str, Any]:
    """`start` is a file with the entries that the build used, to which the page adds its own."""
    entries = [f"{as_yaml(entry.override)}\n" for entry in corpus.overrides]
    return {
        "name": corpus.provenance.settings.overrides.name,
        "entries": len(entries),
        "start": empty_overrides() + "".join(entries),
    }


def describe_doubt(selection: WorkSelection, review: Review, doubt: Doubt) -> dict[str, Any]:
    places = dict.fromkeys((doubt.first, doubt.second))
    sides = [describe_written(selection, place) for place in places]
    if doubt.candidate:
        sides.append(_side(doubt.candidate, "a registry's entry", None))
    same, different = (as_yaml(review.verdict(doubt, own, Decision())) for own in (True, False))
    return {
        "kind": doubt.kind,
        "reason": doubt.reason,
        "merged": not doubt.candidate and len(set(map(review.work, places))) == 1,
        "sides": sides,
        "same": same,
        "different": different,
    }


def describe_unsorted(
    selection: WorkSelection, review: Review, scan: Scan, flag: Flag, found: FlagTheme
) -> dict[str, Any]:
    return {
        "label": flag.label,
        "detail": flag.detail,
        "theme": found.theme,
        "on": describe_written(selection, Place(scan.id, PAPER)),
        "lines": as_yaml(review.sorting(scan.id, flag.position, found.theme, Decision())),
    }


def describe_written(selection: WorkSelection, place: Place) -> dict[str, Any]:
    corpus = selection.corpus
    file = corpus.scans[place.scan].source
    if place.position != PAPER:
        file += f", cited_papers[{place.position}]"
    work = selection.number.get(match_at(corpus.matches, place).work)
    return _side(written_at(corpus.scans, place), file, work)


def _side(written: Description, file: str, work: int | None) -> dict[str, Any]:
    more = written.more_authors or len(written.authors) > _MOST_AUTHORS
    authors = "; ".join(written.authors[:_MOST_AUTHORS]) + " et al." * more
    facts = (authors or "no authors given", written.year or "no year given", written.venue)
    ids = (written.arxiv_id, written.doi, written.url)
    return {
        "title": written.title,
        "facts": [str(fact) for fact in (*facts, *ids) if fact],
        "file": file,
        "work": work,
    }


def corrected_works(review: Review) -> dict[str, list[str]]:
    """What the overrides changed, in words, by work. An entry that had no effect is left out."""
    changes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key, change in _changes(review):
        if key in review.corpus.works:
            changes[key][change] = None
    return {key: list(own) for key, own in changes.items()}


def _changes(review: Review) -> Iterator[tuple[str, str]]:
    corpus = review.corpus
    if not corpus.overrides:
        return
    for entry in corpus.overrides:
        yield from _changes_of_identity(review, entry.override)
    for paper in corpus.papers.values():
        for scan in (corpus.scans[name] for name in (paper.scan, *paper.superseded)):
            if any(flag.struck for flag in scan.flags):
                yield paper.work, "flag struck"
            if any(answer.correction for answer in scan.answers):
                yield paper.work, "answer corrected"
            if any(sorted_as.decision for sorted_as in corpus.flag_themes[scan.id]):
                yield paper.work, "theme of a flag set"
    yield from ((key, "topics set") for key, own in corpus.work_topics.items() if own.decision)
    yield from ((c.citing, "role of a citation set") for c in corpus.citations if c.role_decision)
    yield from ((key, "mark cleared") for key, work in corpus.works.items() if work.cleared)


def _changes_of_identity(review: Review, override: Override) -> Iterator[tuple[str, str]]:
    def works_of(target: Target) -> list[str]:
        return sorted(set(map(review.work, review.descriptions.select(target))))

    sides = [works_of(target) for target in override.same or override.different or ()]
    keys = list(dict.fromkeys(key for side in sides for key in side))
    if override.same and all(sides) and len(keys) == 1:
        yield keys[0], "merged"
    if override.different and all(sides) and len(keys) > 1:
        yield from ((key, "kept apart from another work") for key in keys)
    given = {parse_key(each) for each in (override.arxiv_id, override.doi) if each}
    for key in works_of(override.set) if override.set else ():
        if work := review.corpus.works.get(key):
            if given and given & {parse_key(own) for own in (work.arxiv_id, work.doi) if own}:
                yield key, "id set"
            if override.title == work.title:
                yield key, "title set"
