"""The units of matching: descriptions that plainly say the same, and registry entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.identity.index import known_title_in, letters_of
from citegraph.identity.likeness import Kind, compare_titles
from citegraph.identity.title_parts import Title, read_reference, read_title
from citegraph.identity.venues import PUBLISHED, outlet_of
from citegraph.model.evidence import Evidence, Lookup, RegistryEntry
from citegraph.model.identity import PAPER, Constraints, Loose, Place, RejectedId
from citegraph.model.keys import citer_in_key, context_of
from citegraph.model.scans import Description, InputKind, Scan
from citegraph.text.citations import ParsedReference
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI, fault_of, find_keys, page_of
from citegraph.text.names import first_surname, parse_author
from citegraph.text.titles import title_key

_NOT_ASKED = Lookup()


class Mention(NamedTuple):
    place: Place
    description: Description
    title: Title


class RecordOverrides(NamedTuple):
    """The overrides that name a reference.

    `same` holds the numbers of such entries. `different` holds the number of each such entry with
    the side, 0 or 1, on which the reference stands.
    """

    same: tuple[int, ...] = ()
    different: tuple[tuple[int, int], ...] = ()
    ids: tuple[str, ...] = ()
    title: str = ""


NO_OVERRIDES = RecordOverrides()
_NO_TITLE = Title("")
_SAME_START = 8  # letters


@dataclass(eq=False, slots=True)
class WorkRecord:
    """Either `mentions` with one title, first author and set of ids, or a registry's `entry`.

    `ids` starts as `supplied_ids`, and loses those that are set aside. `context` tells apart
    records whose title and authors do not, such as two unsigned editorials. `page` is where its
    link leads. A citation whose reading `is_doubtful` has no title to be matched by, and its whole
    text is the `context`.
    """

    title: Title
    authors: tuple[str, ...] = ()
    years: tuple[int, ...] = ()
    venue: str = ""
    supplied_ids: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    other_titles: tuple[Title, ...] = ()
    mentions: list[Mention] = field(default_factory=list)
    entry: RegistryEntry | None = None
    overrides: RecordOverrides = NO_OVERRIDES
    context: str = ""
    page: str = ""
    is_scanned: bool = False
    listed: Mention | None = None
    """The entry of the review's library among the mentions."""
    is_doubtful: bool = False
    is_label: bool = False
    number: int = 0

    @property
    def titles(self) -> tuple[Title, ...]:
        return (self.title, *self.other_titles)


def collect_records(
    scans: Mapping[str, Scan], loose: Loose, evidence: Evidence, constraints: Constraints
) -> tuple[list[WorkRecord], list[RejectedId]]:
    """The records, in an order that follows from their content, and the ids that are no ids."""
    overrides = _overrides_by_place(constraints)
    page_at = cache(page_of)
    pools: dict[tuple[object, ...], WorkRecord] = {}
    malformed: list[RejectedId] = []
    in_library = {name for name, scan in scans.items() if scan.kind is InputKind.LIBRARY}
    labels = {name for name, scan in scans.items() if scan.is_label}
    described = chain(_descriptions(scans), sorted(loose.items()))
    for place, description, title, parsed, doubt in _readings(described, evidence):
        overridden = overrides.get(place, NO_OVERRIDES) if overrides else NO_OVERRIDES
        supplied, faults = _supplied_ids(description, parsed)
        if faults and not overridden.ids:
            malformed += (RejectedId(place, text, fault) for text, fault in faults.items())
        authors, year = _byline(description, parsed)
        link = description.url or parsed.url
        page = page_at(link) if link and not supplied else ""
        context = _context(scans, place, description, parsed, supplied) if title.generic else ""
        venue = description.venue
        if is_label := place.position == PAPER and place.scan in labels:
            # Another paper's "Smith 2020" may be another work, so only rows share a label.
            doubt = f"label {letters_of(description.title)}"
            doubt += f" {place.scan}" * scans[place.scan].is_ambiguous
        context = doubt or context
        dated = title.short or title.may_recur or (venue and outlet_of(venue) in PUBLISHED)
        appearance = (year or 0, venue) if dated else (0, "")
        key = (title.signature, authors[:1], supplied, appearance, context, page, overridden)
        record = pools.get(key)
        if record is None:
            record = pools[key] = WorkRecord(
                title, supplied_ids=supplied, ids=supplied, overrides=overridden, context=context
            )
            if doubt:
                record.title, record.is_doubtful = _NO_TITLE, True
                record.is_label = is_label
        if link:
            record.page = max(record.page, page_at(link))
        _add_mention(record, Mention(place, description, title), authors, year)
        if place.position == PAPER and place.scan in in_library and not record.listed:
            record.listed = record.mentions[-1]
    records = [pools[key] for key in sorted(pools)]
    for number, record in enumerate(records):
        record.number = number
        if record.overrides is not NO_OVERRIDES:
            _apply_fixes(record)
    return records, malformed


def record_of_description(description: Description) -> WorkRecord:
    title, parsed = read_reference(description.title)
    authors, year = _byline(description, parsed)
    return WorkRecord(title, authors, (year,) if year else (), description.venue)


def record_of_entry(entry: RegistryEntry) -> WorkRecord:
    ids = [ARXIV + entry.arxiv_id] if entry.arxiv_id else []
    ids += [DOI + doi for doi in (entry.doi, *entry.related_dois) if doi]
    return WorkRecord(
        read_title(entry.title),
        entry.authors,
        (entry.year,) if entry.year else (),
        "arXiv" if entry.arxiv_id else entry.venue,
        supplied_ids=tuple(ids),
        ids=tuple(ids),
        other_titles=tuple(map(read_title, entry.earlier_titles)),
        entry=entry,
    )


def _descriptions(scans: Mapping[str, Scan]) -> Iterator[tuple[Place, Description]]:
    for name in sorted(scans):
        scan = scans[name]
        yield Place(name, PAPER), scan.paper
        for reference in scan.references:
            yield Place(name, reference.position), reference.cited


def _readings(
    described: Iterable[tuple[Place, Description]], evidence: Evidence
) -> Iterator[tuple[Place, Description, Title, ParsedReference, str]]:
    """Each description with its title, its parts and, if those stay in doubt, its letters."""
    read, titles, doubtful = cache(read_reference), set[Title](), []
    for place, description in described:
        title, parsed = read(description.title)
        if description.doubtful_text or (parsed.is_doubtful and place.position != PAPER):
            doubtful.append((place, description))
        else:
            titles.add(title)
            yield place, description, title, parsed, ""
    if not doubtful:
        return
    lookups = chain(evidence.by_id.values(), evidence.by_title.values())
    known = {letters_of(entry.title) for lookup in lookups for entry in lookup.entries}
    known.update(letters_of(title.text) for title in titles)
    for place, description in doubtful:
        text = description.doubtful_text or description.title
        title, parsed = read(description.title)
        found = known_title_in(text, title, known)
        if found and not letters_of(found).startswith(letters_of(title.text)[:_SAME_START]):
            # The title starts elsewhere, so the names were misread too.
            parsed = parsed._replace(authors=())
            if description.doubtful_text:
                description = replace(description, authors=())
        title = read(found)[0] if found and found != title.text else title
        yield place, description, title, parsed, "" if found else letters_of(text)


def _add_mention(
    record: WorkRecord, mention: Mention, authors: tuple[str, ...], year: int | None
) -> None:
    record.mentions.append(mention)
    record.is_scanned |= mention.place.position == PAPER
    if authors and (len(authors), authors) > (len(record.authors), record.authors):
        record.authors = authors
    if year and year not in record.years:
        record.years += (year,)
    if mention.description.venue > record.venue:
        record.venue = mention.description.venue
    if record.is_doubtful:
        return
    if mention.title is not record.title and mention.title.typing > record.title.typing:
        record.title = mention.title


def _apply_fixes(record: WorkRecord) -> None:
    """The user's ids replace those of the same kind, and the user's title comes first."""
    replaced = {key.startswith(ARXIV) for key in record.overrides.ids}
    kept = [key for key in record.ids if key.startswith(ARXIV) not in replaced]
    record.ids = tuple(dict.fromkeys((*record.overrides.ids, *kept)))
    if record.overrides.title:
        if record.is_label:
            record.context, record.is_doubtful, record.is_label = "", False, False
        written, record.title = record.title, read_title(record.overrides.title)
        # The written title still finds its other spellings, unless it named a look-alike.
        if compare_titles(written, record.title).kind not in (Kind.SEQUEL, Kind.KEY_WORD):
            record.other_titles = (written,)


def _byline(
    description: Description, parsed: ParsedReference
) -> tuple[tuple[str, ...], int | None]:
    """The authors and year, from a note such as "(Bai et al., 2022)" where the fields lack them."""
    authors = description.authors
    if not authors or not parse_author(authors[0]):
        authors = parsed.authors if parsed.authors and parse_author(parsed.authors[0]) else ()
    return authors, description.year or parsed.year


def _supplied_ids(
    description: Description, parsed: ParsedReference
) -> tuple[tuple[str, ...], dict[str, str]]:
    """The keys, from whichever field holds them, and the fault of each id that is none."""
    keys: tuple[str, ...] = ()
    faults: dict[str, str] = {}
    may_have_id = description.arxiv_id or description.doi or description.url or description.venue
    if not may_have_id and not parsed.title and not parsed.ids:
        return keys, faults
    for text in (description.arxiv_id, description.doi):
        if text:
            keys += (found := find_keys(text))
            if not found and (fault := fault_of(text)):
                faults[text.strip()] = fault
    bare = parsed.title if "/" in parsed.title and " " not in parsed.title else ""  # math/0601001
    for text in (description.url, *parsed.ids, description.venue, bare):
        if "." in text or "/" in text:
            keys += find_keys(text)
    return tuple(dict.fromkeys(keys)) if len(keys) > 1 else keys, faults


def _context(
    scans: Mapping[str, Scan],
    place: Place,
    description: Description,
    parsed: ParsedReference,
    ids: tuple[str, ...],
) -> str:
    """What tells generic titles apart: the authors and link, or else the citing paper."""
    if ids and not description.title:
        return ""
    if parsed.authors and parsed.year and not parsed.title and not parsed.url:
        return " ".join(fold_words(description.title))  # "Chen et al. 2021a"
    if first_surname(description.authors):
        return context_of(description, None)
    scan = scans.get(place.scan)
    return context_of(description, citer_in_key(scan, place.position) if scan else place.scan)


def _overrides_by_place(constraints: Constraints) -> dict[Place, RecordOverrides]:
    overrides: dict[Place, RecordOverrides] = defaultdict(RecordOverrides)
    for number, group in enumerate(constraints.same):
        for place in group:
            overrides[place] = overrides[place]._replace(same=(*overrides[place].same, number))
    for number, sides in enumerate(constraints.different):
        for side, places in enumerate(sides):
            for place in places:
                different = (*overrides[place].different, (number, side))
                overrides[place] = overrides[place]._replace(different=different)
    for fix in constraints.fixes:
        ids = (*find_keys(fix.arxiv_id), *find_keys(fix.doi))
        for place in fix.places:
            old = overrides[place]
            overrides[place] = old._replace(ids=(*old.ids, *ids), title=fix.title or old.title)
    return overrides


class RegistryRecords:
    """Each distinct entry is one record, numbered after the scans' own."""

    def __init__(self, evidence: Evidence, first_number: int) -> None:
        self._evidence = evidence
        self.is_empty = not evidence.by_id and not evidence.by_title
        self._records: dict[RegistryEntry, WorkRecord] = {}
        self._by_id: dict[str, list[WorkRecord]] = defaultdict(list)
        for key, lookup in sorted(evidence.by_id.items()):
            for record in self._add(lookup):
                if key not in record.ids:
                    record.ids = (*record.ids, key)
        for _, lookup in sorted(evidence.by_title.items()):
            self._add(lookup)
        self.records = list(self._records.values())
        for number, record in enumerate(self.records, first_number):
            record.number = number
            for key in record.ids:
                self._by_id[key].append(record)

    def named_by(self, key: str) -> list[WorkRecord]:
        return self._by_id.get(key, [])

    def denies(self, key: str) -> bool:
        """Whether every registry that could know this id was asked, and none does."""
        return self._evidence.by_id.get(key, _NOT_ASKED).complete and key not in self._by_id

    def hits(self, record: WorkRecord) -> Iterator[WorkRecord]:
        """The candidates that searches for this record's titles found."""
        for title in record.titles if self._evidence.by_title else ():
            yield from (self._records[entry] for entry in self._search(title).entries)

    def has_searched(self, title: Title) -> bool:
        return bool(self._evidence.by_title) and self._search(title).complete

    def _search(self, title: Title) -> Lookup:
        return self._evidence.by_title.get(title_key(title.text), _NOT_ASKED)

    def _add(self, lookup: Lookup) -> list[WorkRecord]:
        for entry in lookup.entries:
            if entry not in self._records:
                self._records[entry] = record_of_entry(entry)
        return [self._records[entry] for entry in lookup.entries]
