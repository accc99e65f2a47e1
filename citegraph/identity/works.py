"""What is known of each work: its ids, best title, authors, first year and status."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from citegraph.identity.clusters import Cluster
from citegraph.identity.lexicon import KNOWN
from citegraph.identity.records import Mention, RegistryRecords, WorkRecord
from citegraph.identity.supplied_ids import Fit, SuppliedIds
from citegraph.identity.title_parts import Title, Words, read_reference, read_title
from citegraph.identity.venues import PUBLISHER, Outlet, issuer_of, outlet_of
from citegraph.model.evidence import MOST_AUTHORS, Question, RegistryEntry, Retraction
from citegraph.model.identity import PAPER, AuthorsFrom, Status, Work
from citegraph.model.scans import Description
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI, arxiv_year
from citegraph.text.markup import plain_text
from citegraph.text.names import first_surname, parse_author

# --------------------------------------------------------------------------------------------------
# Which of a work's lists of authors to show, and which spelling of its title and names.
#
# Nothing here takes part in matching or in keys.

_SMALL_WORDS = "An|And|As|At|By|For|From|In|Into|Of|On|Or|The|To|Via|With"
# Between two words, so not after a colon.
_SMALL_WORD_RAISED = re.compile(rf"(?<=[\w,] )(?:{_SMALL_WORDS})(?= \w)")
_TAKES_A_LETTER = ("Appendix", "Class", "Group", "Hepatitis", "Part", "Plan", "Type", "Vitamin")
_ARTICLE_RAISED = re.compile(rf"\b(?!(?:{'|'.join(_TAKES_A_LETTER)}) )(\w+) A(?= [A-Z])")
_LOWER_START = re.compile(r"(?:^| )[a-z]")
_INNER_CAPITAL = re.compile(r"[A-Za-z][A-Z]")
_CAPITAL_IN_SURNAME = re.compile(r"(?:[a-z]-?|[A-Z]['’])[A-Z][a-z]\S*$")
_FLAT_MC = re.compile(r"(?<= Mc)[a-z](?=[a-z]{2,}$)")


class AuthorList(NamedTuple):
    """`is_cut` says that the work is known to have more authors than these."""

    names: tuple[str, ...]
    source: AuthorsFrom | None
    is_cut: bool = False


def _fullest_list(best: AuthorList, others: Iterable[AuthorList]) -> AuthorList:
    """The most trusted list, continued by the longest other that starts with the same people.

    A registry's list is continued only if it is cut, since a citer may invent a co-author.
    """
    if best.source is AuthorsFrom.REGISTRY and not best.is_cut:
        return best
    size = len(best.names)
    fuller = [own for own in others if (len(own.names), own.is_cut) > (size, best.is_cut)]
    if not fuller:
        return best
    surnames, trust = _surnames(best.names), [*AuthorsFrom, None]
    # "Lin", "Stephanie" is one name torn in two, and continues no list.
    agreeing = [
        own
        for own in fuller
        if _surnames(own.names[:size]) == surnames
        and (" " not in best.names[0] or all(" " in name for name in own.names[size:]))
    ]
    if not agreeing:
        return best
    longest = min(
        agreeing,
        key=lambda own: (-len(own.names), not own.is_cut, trust.index(own.source), own.names),
    )
    source = longest.source if len(longest.names) > size else best.source
    return AuthorList(best.names + longest.names[size:], source, longest.is_cut)


def _surnames(names: Sequence[str]) -> list[str]:
    return [author.surname if (author := parse_author(name)) else name for name in names]


def surname_spellings(names: Iterable[str]) -> dict[str, str]:
    """Surnames such as "McCandlish" and "El-Showk", by the whole name in lower case."""
    marked = sorted(filter(_CAPITAL_IN_SURNAME.search, set(names)))
    return {name.lower(): name.rpartition(" ")[2] for name in marked}


def _names_as_written(names: tuple[str, ...], spellings: Mapping[str, str]) -> tuple[str, ...]:
    """Some catalogues make "Mccandlish" of "McCandlish"."""
    mended = []
    for name in names:
        if surname := spellings.get(name.lower()):
            given, space, own = name.rpartition(" ")
            mended.append(given + space + surname if own == own.capitalize() else name)
        else:
            mended.append(_FLAT_MC.sub(lambda c: c[0].upper(), name) if " Mc" in name else name)
    return tuple(mended)


def title_as_written(title: str, spellings: Iterable[str]) -> str:
    """Some catalogues make "Webgpt: Answers With Sources" of "WebGPT: Answers with Sources".

    `spellings` are the citers' titles with the same letters, the best first.
    """
    if _LOWER_START.search(title):
        # In a title that is cased as a sentence, a bibliography's style may have flattened a name.
        is_sentence = not re.search(r"\w [A-Z]", title) and not _has_inner_capital(title)
        return next(filter(_has_inner_capital, spellings), title) if is_sentence else title
    lowered = _SMALL_WORD_RAISED.sub(lambda word: word[0].lower(), title)
    if lowered != title:
        lowered = _ARTICLE_RAISED.sub(r"\1 a", lowered)
    elif _has_inner_capital(title):
        return title
    gains_a_name = not _has_inner_capital(title)
    alike = (
        own
        for own in spellings
        if own.lower() == title.lower() or (gains_a_name and _has_inner_capital(own))
    )
    return max((lowered, *(own for own in alike if own != title)), key=_spelling_quality)


def _has_inner_capital(title: str) -> bool:
    return bool(_INNER_CAPITAL.search(title)) and not title.isupper()


def _spelling_quality(title: str) -> tuple[bool, bool, bool, int]:
    """Greater for the spelling that has lost less of what the authors typed."""
    plain = not (_SMALL_WORD_RAISED.search(title) or _ARTICLE_RAISED.search(title))
    return not title.isupper(), _has_inner_capital(title), plain, sum(map(str.isupper, title))


# --------------------------------------------------------------------------------------------------
# What is known of each work: its ids, best title, authors, first year and status.

_UNTITLED = "(untitled)"
_NOT_LISTED = Description("")
_STRAY_YEARS = 3


class CitedDetails:
    """`titles` are the distinct spellings and `years` those given, one for each reference.

    `fixed` are the records whose title the user has set. `listed` is what the review's library
    says of the work, which is cleaner than a typed row or the text of a PDF.
    """

    __slots__ = ("authors", "fixed", "listed", "mentions", "records", "titles", "years")

    def __init__(self, records: list[WorkRecord]) -> None:
        self.records = records
        self.mentions: list[Mention] = []
        self.fixed: list[WorkRecord] = []
        for record in records:
            self.mentions += record.mentions
            if record.overrides.title:
                self.fixed.append(record)
        titled = self.mentions
        if len(records) > 1 and any(record.is_doubtful for record in records):
            titled = [m for r in records if r.title.text for m in r.mentions] or titled
        self.titles = _best_titles(titled)
        self.authors = _best_authors(records)
        given = [year for mention in self.mentions if (year := mention.description.year)]
        self.years = sorted(given or [year for record in records for year in record.years])
        self.listed = _NOT_LISTED
        if listed := next(filter(None, (record.listed for record in records)), None):
            self.listed, letters = listed.description, listed.title.letters
            self.titles.sort(key=lambda title: bool(letters) and title.letters != letters)
            self.authors = self.listed.authors or self.authors
            self.years = [self.listed.year] if self.listed.year else self.years

    def author_lists(self) -> Iterator[AuthorList]:
        for place, written, _ in self.mentions:
            source = AuthorsFrom.PAPER if place.position == PAPER else AuthorsFrom.CITER
            if written.authors:
                yield AuthorList(written.authors, source, written.more_authors)
            elif "et al" in written.title and (named := read_reference(written.title)[1].authors):
                yield AuthorList(named, source, is_cut=True)

    def question(self, citers: int) -> Question:
        """It holds every supplied id, since a registry may settle what the scans could not."""
        ids: set[str] = set()
        scanned = False
        for record in self.records:
            ids.update(record.supplied_ids, record.overrides.ids)
            scanned |= record.is_scanned
        by_words: dict[object, Description] = {}
        titles = [*(r.title for r in self.fixed), *self.titles] if self.fixed else self.titles
        if all(record.is_label for record in self.records):
            # A label such as "Study 1" is no title to look up.
            titles = [record.title for record in self.fixed]
        year = self.years[0] if self.years else None
        for title in titles:
            # Only several spellings need folding.
            words = tuple(fold_words(title.text)) if len(titles) > 1 else ()
            if title.text and words not in by_words:
                by_words[words] = Description(title.text, self.authors, year)
        written = {(cited.title, cited.arxiv_id): cited for _, cited, _ in self.mentions}
        written.update(
            ((r.overrides.title, ""), Description(r.overrides.title)) for r in self.fixed
        )
        descriptions = tuple(by_words.values())
        return Question(
            tuple(sorted(ids)), descriptions, citers, scanned, written=tuple(written.values())
        )


def _best_authors(records: list[WorkRecord]) -> tuple[str, ...]:
    """A scanned paper's own, or else the fullest list that starts with the usual first author."""
    if len(records) == 1 and not records[0].is_scanned:
        return records[0].authors
    votes: dict[str, int] = defaultdict(int)
    lists: dict[tuple[str, ...], bool] = {}
    for record in records:
        if not record.authors:
            continue
        votes[first_surname(record.authors)] += len(record.mentions)
        lists.setdefault(record.authors, False)
        for place, written, _ in record.mentions if record.is_scanned else ():
            if place.position == PAPER and written.authors:
                lists[written.authors] = True
    if len(lists) < 2:
        return next(iter(lists), ())

    def merit(names: tuple[str, ...]) -> tuple[object, ...]:
        return (
            lists[names],
            votes[first_surname(names)],
            len(
                [name for name in names if " " in name]
            ),  # "Lin", "Stephanie" is one name torn in two
            len(names),
            all(name[:1].isalpha() for name in names),  # no stray quote or bracket
            sum(map(len, names)),
            names,
        )

    return max(lists, key=merit)


def _best_titles(mentions: list[Mention]) -> list[Title]:
    """A scanned paper's own title first, then the whole, the usual and the well typed."""
    uses: dict[Title, int] = defaultdict(int)
    for mention in mentions:
        uses[mention.title] += 1
    if len(uses) == 1:
        return list(uses)
    votes: dict[str, int] = defaultdict(int)
    spacings: dict[Words, int] = defaultdict(int)
    for title, count in uses.items():
        votes[title.letters] += count
        spacings[title.words] += count
    scanned = {mention.title for mention in mentions if mention.place.position == PAPER}
    longest = max(sorted(votes), key=len)

    def merit(title: Title) -> tuple[object, ...]:
        letters = title.letters
        whole = len(letters) >= len(longest) - 1 or letters not in longest
        wording = (bool(title.text), not title.cut_off, title in scanned, whole, votes[letters])
        mixed_case, capitals, text = title.typing
        keeps_acronyms = title.has_inner_capital  # BibTeX makes "Gpt-4" of "GPT-4"
        marks = (mixed_case, ":" in text, keeps_acronyms, not text.isascii())
        spacing = (spacings[title.words], len(KNOWN.intersection(title.words)))
        return *wording, *spacing, *marks, uses[title], capitals, text

    return sorted(uses, key=merit, reverse=True)


def own_ids(clusters: Sequence[Cluster], supplied: SuppliedIds) -> dict[Cluster, list[str]]:
    """Each cluster's ids, the one for its key first. An id that two hold goes to the surer."""
    owned = {
        cluster: [*set().union(*cluster.ids.values())] if cluster.ids else []
        for cluster in clusters
    }
    holders: dict[str, list[Cluster]] = defaultdict(list)
    for cluster, keys in owned.items():
        for key in keys:
            holders[key].append(cluster)
    for key in sorted(key for key, rivals in holders.items() if len(rivals) > 1):
        owner, *others = sorted(holders[key], key=partial(_strength, supplied, key))
        for cluster in others:
            owned[cluster].remove(key)
            for record in cluster.cited_records():
                supplied.set_aside(record, key, "another work has it", owner.cited_record())
    for cluster, keys in owned.items():
        if len(keys) > 1:
            keys.sort(key=partial(_strength, supplied, cluster=cluster))
    return owned


def _strength(supplied: SuppliedIds, key: str, cluster: Cluster) -> tuple[int | str, ...]:
    """Lower is stronger."""
    holders = [record for record in cluster.records if key in record.ids]
    return (
        not key.startswith(ARXIV),
        not any(key in record.overrides.ids for record in holders),
        issuer_of(key) != PUBLISHER,
        not any(key in record.ids for record in cluster.entries),
        not any(supplied.fits.get((record, key)) is Fit.CONFIRMED for record in holders),
        -sum(len(record.mentions) + record.is_scanned for record in holders),
        key,
    )


def status_of(
    cluster: Cluster, supplied: SuppliedIds, registry: RegistryRecords, rivals: list[Cluster]
) -> Status:
    """`rivals` are the works that it fits equally well."""
    cited = cluster.cited_records()
    if cluster.entries:
        fits = [supplied.fits[r, key] for r in cited for key in r.ids if (r, key) in supplied.fits]
        if not fits:
            return Status.FOUND_BY_TITLE
        return Status.VERIFIED if max(fits) >= Fit.RENAMED else Status.AMBIGUOUS
    if any(rival.entries for rival in rivals):
        return Status.AMBIGUOUS
    if cluster.ids:
        # An id that was looked up would have an entry, or have been set aside.
        return Status.NOT_ASKED
    if registry.is_empty:
        return Status.NOT_ASKED
    titles = [record.title for record in cited if record.title.letters]
    asked = all(map(registry.has_searched, titles)) and (
        titles or any(r.supplied_ids for r in cited)
    )
    return Status.NOT_FOUND if asked else Status.NOT_ASKED


def describe_work(
    cluster: Cluster,
    summary: CitedDetails,
    ids: list[str],
    title_keys: list[str],
    status: Status,
    surnames: Mapping[str, str],
) -> Work:
    """A registry's details replace the scans', unless its entry may be another work's.

    `surnames` come from `surname_spellings`.
    """
    entries = _entries(cluster) if cluster.entries and status is not Status.AMBIGUOUS else []
    dois = [key.removeprefix(DOI) for key in ids if key.startswith(DOI)] if ids else []
    key, *aliases = ids + title_keys
    authors = _byline(summary, entries)
    work = Work(
        key=key,
        title=_title(summary, entries) or (key if ids else _stand_in_title(summary)),
        authors=_names_as_written(authors.names, surnames),
        more_authors=authors.is_cut,
        authors_from=authors.source,
        year=_first_year(cluster, summary.years, entries, arxiv_year(key)),
        venue=_venue(summary, entries),
        arxiv_id=key.removeprefix(ARXIV) if key.startswith(ARXIV) else "",
        doi=dois[0] if dois else "",
        other_dois=tuple(sorted(dois[1:])) if dois else (),
        aliases=tuple(sorted(set(aliases))) if aliases else (),
        spellings=tuple(sorted({mention.description.title for mention in summary.mentions} - {""})),
        status=status,
    )
    if not entries:
        return work
    retractions = {entry.retraction for entry in entries}
    summarised = next((e for e in entries if e.abstract or e.abstract_topics is not None), None)
    return replace(
        work,
        abstract=summarised.abstract if summarised else "",
        abstract_topics=summarised.abstract_topics if summarised else None,
        source=entries[0].source,
        retraction=next((kind for kind in Retraction if kind in retractions), None),
    )


def _byline(summary: CitedDetails, entries: list[RegistryEntry]) -> AuthorList:
    registered = [
        AuthorList(
            e.authors, AuthorsFrom.REGISTRY, e.more_authors or len(e.authors) >= MOST_AUTHORS
        )
        for e in entries
        if e.authors
    ]
    if registered:
        return _fullest_list(registered[0], chain(registered[1:], summary.author_lists()))
    if not summary.authors:
        return AuthorList((), None)
    if summary.listed.authors and not summary.listed.more_authors:
        return AuthorList(summary.authors, AuthorsFrom.PAPER)
    lists = list(summary.author_lists())
    is_own = summary.listed.authors or any(
        own.source is AuthorsFrom.PAPER and own.names == summary.authors for own in lists
    )
    source = AuthorsFrom.PAPER if is_own else AuthorsFrom.CITER
    return _fullest_list(AuthorList(summary.authors, source, summary.listed.more_authors), lists)


def _entries(cluster: Cluster) -> list[RegistryEntry]:
    """arXiv's entry first, as it gives the key, then a publisher's."""
    return sorted(
        (record.entry for record in cluster.entries if record.entry),
        key=lambda e: (not e.arxiv_id, issuer_of(DOI + e.doi) != PUBLISHER, e.source, e.title),
    )


def _title(summary: CitedDetails, entries: list[RegistryEntry]) -> str:
    if summary.fixed:
        return min(record.overrides.title for record in summary.fixed)
    best = summary.titles[0]
    if entries and entries[0].title:
        listed = plain_text(entries[0].title)
        letters = read_title(entries[0].title).letters
        return title_as_written(listed, (t.text for t in summary.titles if t.letters == letters))
    if best.label and all(title.label == best.label for title in summary.titles):
        return f"{best.text} ({best.label})"
    return best.text


def _stand_in_title(summary: CitedDetails) -> str:
    written = summary.mentions[0].description
    return written.title or written.arxiv_id or written.doi or written.url or _UNTITLED


def _first_year(
    cluster: Cluster, cited: list[int], entries: list[RegistryEntry], posted: int | None
) -> int | None:
    """`posted` is the year in the arXiv id, and `cited` the references' years in rising order."""
    known = [posted] if posted else []
    if entries:
        known += [entry.year for entry in entries if entry.year]
    if not known:
        stray = len(cited) > 3 and cited[1] - cited[0] > _STRAY_YEARS
        return cited[stray] if cited else None
    # A paper may reach a registry long after it appeared, but then all the references say so.
    if len(cited) > 1 and cited[-1] < min(known) - 1:
        return cited[0]
    if not posted:
        known += [year for year, outlet in cluster.appearances if outlet is Outlet.PREPRINT]
    return min(known)


def _venue(summary: CitedDetails, entries: list[RegistryEntry]) -> str:
    """Where it was published, or else where it was posted."""
    given, parsed = set(), set()
    for _, written, title in summary.mentions:
        if written.venue:
            given.add(written.venue)
        elif not title.is_plain and (venue := read_reference(written.title)[1].venue):
            parsed.add(venue)
    cited = [summary.listed.venue] if summary.listed.venue else sorted(given or parsed)
    if not entries and len(cited) < 2:
        return cited[0] if cited and outlet_of(cited[0]) else ""
    named = [venue for venue in [entry.venue for entry in entries] + cited if outlet_of(venue)]
    return min(named, key=lambda venue: outlet_of(venue) is Outlet.PREPRINT) if named else ""
