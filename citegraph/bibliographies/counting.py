"""The stage: each paper's reference lists are searched, its scans checked, and citations added."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.bibliographies.confirming import check_references
from citegraph.bibliographies.search import (
    BY_ID,
    KnownWorks,
    Sighting,
    keys_of,
)
from citegraph.identity import letters_of
from citegraph.model.appraisal import Citation
from citegraph.model.base import Problem, Severity
from citegraph.model.bibliographies import (
    NOT_IN_BIBLIOGRAPHY,
    Bibliography,
    CitingEntry,
    ListEntry,
    PaperText,
    ReferenceList,
    word_checksums,
)
from citegraph.model.identity import Identity, Loose, Place, ScanMatches, Work
from citegraph.model.scans import InputKind, Scan
from citegraph.settings.schema import Settings
from citegraph.text.ids import ids_of

# --------------------------------------------------------------------------------------------------
# Works that reference lists name and no scan does.
#
# They are matched among themselves, so that the works of the scans stay as they are without them.

SOURCE = "bibliographies"
# A work with no id is added only if this many papers name it.
FEWEST_PAPERS = 2

_Identify = Callable[[Loose], Identity]
"""Matches descriptions and looks them up, as a build does with its scans."""


class OpenEntry(NamedTuple):
    """An entry that names no known work, in the list of the scanned work `paper`."""

    paper: str
    entry: ListEntry


def _find_new_works(
    entries: Sequence[OpenEntry], identify: _Identify
) -> dict[int, tuple[Work, str]]:
    """The work and the matching method of each entry that has one, by its index."""
    letters = [letters_of(entry.cited.title) for _, entry in entries]
    papers_with: dict[str, set[str]] = defaultdict(set)
    for title, (paper, _) in zip(letters, entries, strict=True):
        papers_with[title].add(paper)
    listed = {
        Place(paper, index): entry.cited
        for index, (title, (paper, entry)) in enumerate(zip(letters, entries, strict=True))
        if ids_of(entry.cited) or (title and len(papers_with[title]) >= FEWEST_PAPERS)
    }
    if not listed:
        return {}
    identity = identify(listed)
    matches = identity.loose.values()
    citers: dict[str, set[str]] = defaultdict(set)
    for match in matches:
        citers[match.work].add(entries[match.position].paper)
    works = {
        key: replace(work, source=SOURCE) if work.source == "scans" else work
        for key, work in identity.works.items()
        if key in citers and (work.arxiv_id or work.doi or len(citers[key]) >= FEWEST_PAPERS)
    }
    return {m.position: (works[m.work], m.method) for m in matches if m.work in works}


# --------------------------------------------------------------------------------------------------
# Each paper's reference lists are searched, its scans checked, and citations added.

_OTHER_PAPER = "it seems to be another paper: it has neither the scan's title nor its references"
_FEWEST_TO_TELL = 5  # references, without which a text is taken to be the scan's paper


class BibliographyFindings(NamedTuple):
    """`identity` has the new works, and `in_bibliography` set in its matches."""

    identity: Identity
    citations: Sequence[Citation]
    bibliographies: dict[str, tuple[Bibliography, ...]]
    problems: tuple[Problem, ...] = ()


@dataclass(eq=False)
class _SearchedList:
    """A list of the scanned work `paper`, with the works that each of its entries names."""

    paper: str
    file: str
    references: ReferenceList
    named: list[list[Sighting]]

    def summary(self) -> Bibliography:
        found = self.references
        pairs = zip(found.entries, self.named, strict=True)
        unread = sum(not (entry.is_read or named) for entry, named in pairs)
        return Bibliography(found.origin, self.file, len(found.entries), unread, found.fault)


def counts_rest_on_texts(settings: Settings) -> bool:
    """If they do, a build keeps the reference lists, so that `diff` can count again."""
    return settings.bibliographies or settings.skip_absent_references


def read_bibliographies(
    scans: Mapping[str, Scan],
    identity: Identity,
    citations: Sequence[Citation],
    texts: Sequence[PaperText],
    fetched: Mapping[str, ReferenceList],
    settings: Settings,
    identify: _Identify,
) -> BibliographyFindings:
    """Check the scans' references against `texts`, and count whole lists if the settings say so.

    `fetched` holds a registry's lists by the id of their paper. They add citations but confirm
    nothing, because they were not read from the paper.
    """
    if not texts and not settings.bibliographies:
        return BibliographyFindings(identity, citations, {})
    fuzzy = settings.matching.fuzzy
    own_texts = [text for text in texts if _is_record_itself(text, scans)]
    texts = [text for text in texts if not _is_record_itself(text, scans)]
    is_searched = texts or settings.bibliographies
    known = KnownWorks(identity.works.values() if is_searched else (), fuzzy=fuzzy)
    matches = dict(identity.matches)
    lists: dict[tuple[str, str], _SearchedList] = {}
    problems: list[Problem] = []

    def check(scan: Scan, searched: _SearchedList) -> None:
        found = matches[scan.id]
        answers = check_references(
            scan, found, searched.references, searched.named, identity.works, fuzzy=fuzzy
        )
        checked = (replace(m, in_bibliography=answers.get(m.work)) for m in found.references)
        matches[scan.id] = replace(found, references=tuple(checked))
        problems.extend(_absent_references(scan, matches[scan.id], searched.file))

    for text, beside in _best_texts(texts, scans):
        named = [known.find(entry) for entry in text.references.entries]
        is_shared = len({matches[scan.id].paper.work for scan in beside}) > 1
        owners = [
            scan for scan in beside if _is_text_of(scan, matches[scan.id], text, named, is_shared)
        ]
        if not owners:
            text = replace(text, references=ReferenceList(fault=_OTHER_PAPER))
            named, owners = [], [] if is_shared else beside
        problems += _problems_of_text(text, is_counted=settings.bibliographies)
        for scan in owners:
            paper = matches[scan.id].paper.work
            new = _SearchedList(paper, text.file, text.references, named)
            check(scan, lists.setdefault((paper, text.file), new))
    # A paper that came by itself also checks its scans that have no text beside them.
    with_text = {scan for text in texts for scan in text.scans}
    unchecked: dict[str, list[Scan]] = defaultdict(list)
    for scan in scans.values() if own_texts else ():
        if scan.kind is not InputKind.PAPER and scan.id not in with_text:
            unchecked[matches[scan.id].paper.work].append(scan)
    for text in own_texts:
        record = scans[text.scans[0]]
        searched = _as_matched(text, matches[record.id])
        lists[searched.paper, text.file] = searched
        for scan in (record, *unchecked.pop(searched.paper, ())):
            check(scan, searched)
        problems += _problems_of_text(text, is_counted=False)
        problems += _lack_of_title(record, identity.works[searched.paper])
    works = identity.works
    if settings.bibliographies:
        for paper, listed in _fetched_lists(identity, fetched):
            named = [known.find(entry) for entry in listed.entries]
            lists[paper, ""] = _SearchedList(paper, "", listed, named)
    in_order = [lists[key] for key in sorted(lists, key=lambda key: (key[0], not key[1], key[1]))]
    if settings.bibliographies:
        works = dict(sorted((works | _add_new_works(in_order, known, identify, fuzzy)).items()))
    if settings.skip_absent_references:
        citations = _without_absent(citations, matches)
    summaries: dict[str, tuple[Bibliography, ...]] = {}
    for searched in in_order:
        summaries[searched.paper] = (*summaries.get(searched.paper, ()), searched.summary())
    return BibliographyFindings(
        replace(identity, works=works, matches=matches),
        _with_entries(citations, in_order, count=settings.bibliographies),
        summaries,
        tuple(problems),
    )


def _is_record_itself(text: PaperText, scans: Mapping[str, Scan]) -> bool:
    """Whether it is a paper with no scan, whose entries were matched as its references."""
    return any(name in scans and scans[name].kind is InputKind.PAPER for name in text.scans)


def _as_matched(text: PaperText, found: ScanMatches) -> _SearchedList:
    sightings = {match.position: [Sighting(match.work, match.method)] for match in found.references}
    named = [sightings.get(at, []) for at in range(len(text.references.entries))]
    return _SearchedList(found.paper.work, text.file, text.references, named)


def _best_texts(
    texts: Sequence[PaperText], scans: Mapping[str, Scan]
) -> Iterator[tuple[PaperText, list[Scan]]]:
    """Of a text and a PDF beside the same scans, the one with a whole list, or else the longer."""
    by_scans: dict[tuple[str, ...], list[PaperText]] = defaultdict(list)
    for text in texts:
        by_scans[text.scans].append(text)
    for names, rivals in by_scans.items():
        if beside := [scans[name] for name in names if name in scans]:
            best = max(rivals, key=lambda t: (not t.references.fault, len(t.references.entries)))
            yield best, beside


def _fetched_lists(
    identity: Identity, fetched: Mapping[str, ReferenceList]
) -> Iterator[tuple[str, ReferenceList]]:
    """An id that no registry confirmed may be another paper's, and so may its list."""
    for paper in {found.paper.work for found in identity.matches.values()}:
        work = identity.works[paper]
        own = [fetched[key] for key in keys_of(work) if key in fetched]
        if own and work.status.is_confirmed:
            yield paper, max(own, key=lambda listed: len(listed.entries))


def _is_text_of(
    scan: Scan, found: ScanMatches, text: PaperText, named: list[list[Sighting]], is_shared: bool
) -> bool:
    """A wrong download must not make all of a scan's references look invented.

    `is_shared` says that scans of several papers lie beside the text.
    """
    if not named or _opens_with_title(text.references, scan):
        return bool(named) or not is_shared
    cited = {sighting.work for own in named for sighting in own}
    confirmed = sum(match.work in cited for match in found.references)
    if is_shared:
        return confirmed >= _FEWEST_TO_TELL and confirmed >= 0.8 * len(found.references)
    return len(found.references) < _FEWEST_TO_TELL or confirmed * 4 > len(found.references)


def _opens_with_title(references: ReferenceList, scan: Scan) -> bool:
    title = word_checksums(scan.paper.title)
    return len(set(title).intersection(references.opening)) >= 0.8 * len(title)


def _add_new_works(
    lists: Sequence[_SearchedList], known: KnownWorks, identify: _Identify, fuzzy: bool
) -> dict[str, Work]:
    """Give the open entries their works, where there are grounds, and return the new ones."""
    pairs = [
        (OpenEntry(searched.paper, entry), own)
        for searched in lists
        for entry, own in zip(searched.references.entries, searched.named, strict=True)
        # A disputed id is already the key of a work, so it cannot make a new one.
        if not known.is_disputed(entry.cited)
    ]
    # One paper may give the id of a known work beside its title, and another only the id.
    named_by: dict[str, set[str]] = defaultdict(set)
    for (_, entry), own in pairs:
        for key in ids_of(entry.cited) if len(own) == 1 else ():
            named_by[key].add(own[0].work)
    for (_, entry), own in pairs:
        keys = {work for key in ids_of(entry.cited) for work in named_by.get(key, ())}
        if not own and len(keys) == 1:
            own.append(Sighting(keys.pop(), BY_ID))
    pairs = [pair for pair in pairs if not pair[1]]
    new: dict[str, Work] = {}
    for index, (work, method) in _find_new_works([entry for entry, _ in pairs], identify).items():
        twin = known.with_key(keys_of(work))
        pairs[index][1].append(Sighting((twin or new.setdefault(work.key, work)).key, method))
    added = KnownWorks(new.values(), fuzzy=fuzzy)
    for (_, entry), own in pairs:
        own += [] if own or not new else added.find(entry)
    return new


def _without_absent(
    citations: Sequence[Citation], matches: Mapping[str, ScanMatches]
) -> list[Citation]:
    absent = {
        (scan, match.position)
        for scan, found in matches.items()
        for match in found.references
        if match.in_bibliography is False
    }
    return [
        citation
        for citation in citations
        if not all((place.scan, place.position) in absent for place in citation.places)
    ]


def _with_entries(
    citations: Sequence[Citation], lists: Sequence[_SearchedList], *, count: bool
) -> tuple[Citation, ...]:
    """The citations with their entries as written. To `count` adds those that no scan lists."""
    by_pair = {(citation.citing, citation.cited): citation for citation in citations}
    for searched in lists:
        origin = searched.references.origin
        for entry, own in zip(searched.references.entries, searched.named, strict=True):
            for work, method in own:
                pair = (searched.paper, work)
                if work == searched.paper or not (count or pair in by_pair):
                    continue
                citation = by_pair.get(pair) or Citation(*pair, places=(), origins=())
                if count and origin not in citation.origins:
                    citation = replace(citation, origins=(*citation.origins, origin))
                if not citation.entry:
                    text = entry.text or entry.cited.title or work
                    written = CitingEntry(text, searched.file, method)
                    citation = replace(citation, entry=written)
                by_pair[pair] = citation
    return tuple(by_pair[pair] for pair in sorted(by_pair))


def _problems_of_text(text: PaperText, *, is_counted: bool) -> Iterator[Problem]:
    found = text.references
    if found.fault and found.entries:
        message = f"{found.fault}, so a reference that is not found there stays unchecked"
        yield Problem(text.file, "partial-bibliography", message, Severity.NOTICE)
    elif found.fault:
        # Input is lost only if the user asked for it to be counted.
        severity = Severity.ERROR if is_counted else Severity.NOTICE
        message = f"no bibliography was read: {found.fault}"
        yield Problem(text.file, "unread-bibliography", message, severity)


def _lack_of_title(record: Scan, work: Work) -> Iterator[Problem]:
    if work.title in (record.file, work.key):
        file = json.dumps(record.file, ensure_ascii=False)
        message = (
            f'its title was not found, so it goes by "{work.title}". To name it, add to the '
            f'overrides file: - {{set: {file}, title: "..."}}'
        )
        yield Problem(record.file, "unnamed-paper", message, Severity.NOTICE)


def _absent_references(scan: Scan, found: ScanMatches, file: str) -> Iterator[Problem]:
    for reference, match in zip(scan.references, found.references, strict=True):
        if match.in_bibliography is False:
            message = (
                f'cited_papers[{reference.position}], "{reference.cited.title}" ({match.work}), '
                f"is not in the reference list of {file}"
            )
            yield Problem(scan.file, NOT_IN_BIBLIOGRAPHY, message, Severity.NOTICE)
