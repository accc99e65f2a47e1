"""Which work each entry is. The entries are matched along with the scans of the build."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.identity import (
    compare_with_registry,
    identify,
    is_distinctive,
    letters_of,
    names_another_work,
)
from citegraph.model.corpus import Corpus
from citegraph.model.evidence import Evidence, Lookup, RegistryEntry
from citegraph.model.identity import (
    Constraints,
    Doubt,
    Place,
    RejectedId,
    ScanMatches,
    Work,
)
from citegraph.model.libraries import LibraryEntry
from citegraph.model.scans import Description
from citegraph.overrides import AppliedOverrides, constrain
from citegraph.progress import Progress
from citegraph.resolve import gather_evidence, with_checks_and_counts
from citegraph.settings.schema import Settings
from citegraph.text.ids import find_keys

_ENTRIES, _LISTED = "(bibliography)", "(reference lists)"  # no scan's id has brackets
_LIKELY = 0.5  # below this score, a near miss is mostly another work


class MatchedEntry(NamedTuple):
    """`work` draws on the entry, the scans and the registries, so it may know more than the build.

    `built` are the build's works that it is, the best known first. There are several if the entry
    shows that they are one. `perhaps` is a work that the matcher could not tell it from.
    """

    cited: Description
    work: Work
    built: Sequence[str]
    rejected: Sequence[RejectedId]
    perhaps: str


class MatchedEntries(NamedTuple):
    """`by_position` lacks the broken entries. `scanned_titles` are the corpus's, by id.

    `unanswered` counts the works that could not be looked up. `versions` holds all that arXiv has
    of some works.
    """

    by_position: Mapping[int, MatchedEntry]
    evidence: Evidence
    scanned_titles: Mapping[str, str]
    warnings: Sequence[str]
    unanswered: int = 0
    versions: Mapping[str, Lookup] = {}


def match_entries(
    entries: Sequence[LibraryEntry], corpus: Corpus | None, settings: Settings, progress: Progress
) -> MatchedEntries:
    """Only the entries are looked up. For its own works, the build's look-ups are used."""
    matching = corpus.provenance.settings.matching if corpus else settings.matching
    cited = {at: entry.cited for at, entry in enumerate(entries) if not entry.fault}
    alone = identify({}, Evidence(), Constraints(), matching, loose=_placed(_ENTRIES, cited))
    resolution = gather_evidence(alone.questions, settings, progress)
    evidence = _with_stored(resolution.evidence, corpus.evidence) if corpus else resolution.evidence

    rejected: dict[int, list[RejectedId]] = defaultdict(list)
    for at, description in cited.items():
        description = _with_printed_title(description, entries[at].text, evidence, corpus)
        cited[at] = _without_foreign_ids(description, Place(_ENTRIES, at), evidence, rejected[at])
    scans = dict(corpus.scans.items()) if corpus else {}
    built_at, listed = _places_of(corpus) if corpus else ({}, {})
    constraints = Constraints()
    if corpus and corpus.overrides:
        constraints = constrain(AppliedOverrides("", corpus.overrides, scans), scans)
    loose = _placed(_ENTRIES, cited) | listed
    identity = identify(scans, evidence, constraints, matching, progress, loose=loose)

    work_at = _works_by_place(identity.matches)
    work_at |= {place: match.work for place, match in identity.loose.items()}
    built: dict[str, set[str]] = defaultdict(set)
    for place, key in built_at.items():
        built[work_at[place]].add(key)
    for one in identity.rejected_ids:
        if one.place.scan == _ENTRIES:
            rejected[one.place.position].append(one)
    own = {at: work_at[Place(_ENTRIES, at)] for at in cited}
    works = with_checks_and_counts({key: identity.works[key] for key in own.values()}, evidence)
    perhaps = _near_misses(identity.doubts, work_at, built_at, identity.works)
    matched = {
        at: MatchedEntry(
            replace(entries[at].cited, title=cited[at].title),
            works[key],
            _best_known_first(built.get(key, ()), corpus) if corpus else (),
            rejected[at],
            perhaps.get(key, ""),
        )
        for at, key in own.items()
    }
    scanned = (identity.works[key] for key in built)
    titles = {key: work.title for work in scanned for key in (work.key, *work.aliases)}
    warnings = [f"{problem.file}: {problem.message}" for problem in resolution.problems]
    return MatchedEntries(
        matched, evidence, titles, (*warnings, *resolution.notes), resolution.unanswered
    )


def _placed(name: str, cited: Mapping[int, Description]) -> dict[Place, Description]:
    return {Place(name, at): description for at, description in cited.items()}


def _places_of(corpus: Corpus) -> tuple[dict[Place, str], dict[Place, Description]]:
    """The work that the build gave each place, and the works that only reference lists name."""
    built_at = _works_by_place(corpus.matches)
    listed = [corpus.works[key] for key in sorted(corpus.works.keys() - set(built_at.values()))]
    cited = (Description(w.title, w.authors, w.year, w.venue, w.arxiv_id, w.doi) for w in listed)
    built_at |= {Place(_LISTED, at): work.key for at, work in enumerate(listed)}
    return built_at, _placed(_LISTED, dict(enumerate(cited)))


def _works_by_place(matches: Mapping[str, ScanMatches]) -> dict[Place, str]:
    return {
        Place(scan, match.position): match.work
        for scan, own in matches.items()
        for match in (own.paper, *own.references)
    }


def _with_stored(fresh: Evidence, stored: Evidence) -> Evidence:
    """A build's answer stands wherever there is no whole or later one."""

    def better(old: Mapping[str, Lookup], new: Mapping[str, Lookup]) -> dict[str, Lookup]:
        whole = {key for key, lookup in old.items() if lookup.complete}
        return {key: one for key, one in new.items() if one.complete or key not in whole}

    checks = stored.retraction_checks
    later = {
        key: check
        for key, check in fresh.retraction_checks.items()
        if key not in checks or check.asked >= checks[key].asked
    }
    return stored | Evidence(
        better(stored.by_id, fresh.by_id),
        better(stored.by_title, fresh.by_title),
        later,
        library_entries=fresh.library_entries,
    )


def _with_printed_title(
    cited: Description, text: str, evidence: Evidence, corpus: Corpus | None
) -> Description:
    """If a citation holds the title of its id, the parser's slips must not count against it."""
    keys = find_keys(f"{cited.arxiv_id} {cited.doi}") if text else ()
    titles = [entry.title for key in keys for entry in evidence.by_id.get(key, Lookup()).entries]
    titles += [corpus.works[key].title for key in keys if corpus and key in corpus.works]
    for title in titles:
        letters = letters_of(title)
        is_telling = is_distinctive(letters) or letters not in letters_of(cited.title)
        if is_telling and letters in letters_of(text):
            return replace(cited, title=title)
    return cited


def _without_foreign_ids(
    cited: Description, place: Place, evidence: Evidence, rejected: list[RejectedId]
) -> Description:
    """A build keeps an id that has another title, as scans recall titles badly.

    Here that would lend the entry another paper's verdict, so the id is added to `rejected`.
    """
    for name in ("arxiv_id", "doi", "url", "venue"):
        for key in find_keys(getattr(cited, name)):
            entries = evidence.by_id.get(key, Lookup()).entries
            if entries and all(names_another_work(cited, entry) for entry in entries):
                cited = replace(cited, **{name: ""})
                if all(one.id != key for one in rejected):
                    rejected.append(RejectedId(place, key, "", entries[0].title))
    return cited


def _best_known_first(keys: Iterable[str], corpus: Corpus) -> list[str]:
    return sorted(keys, key=lambda k: (k not in corpus.papers, -corpus.influence[k].cited_by, k))


def _near_misses(
    doubts: Iterable[Doubt],
    work_at: Mapping[Place, str],
    built_at: Mapping[Place, str],
    works: Mapping[str, Work],
) -> dict[str, str]:
    """For a work, the title and key of the likeliest other one that it may be."""
    found: dict[str, str] = {}
    for doubt in sorted((d for d in doubts if d.score >= _LIKELY), key=lambda d: -d.score):
        for ours, theirs in ((doubt.first, doubt.second), (doubt.second, doubt.first)):
            if other := doubt.candidate:
                work = works[work_at[ours]]
                record = RegistryEntry("", other.title, other.authors)
                differs = compare_with_registry(Description(work.title, work.authors), [record])
                if not (differs.title and differs.first_author):
                    found.setdefault(work.key, f'"{other.title}" ({other.arxiv_id or other.doi})')
            elif theirs in built_at and work_at[ours] != work_at[theirs]:
                named = f'"{works[work_at[theirs]].title}" ({built_at[theirs]})'
                found.setdefault(work_at[ours], named)
    return found
