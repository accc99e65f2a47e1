"""What is known of each work: its ids, best title, first year and status."""

from collections import Counter
from collections.abc import Sequence

from citegraph.identity.authors import first_surname
from citegraph.identity.claims import Claims
from citegraph.identity.clusters import Cluster
from citegraph.identity.ids import ARXIV, DOI, arxiv_year
from citegraph.identity.lexicon import KNOWN
from citegraph.identity.markup import plain_text
from citegraph.identity.records import Mention, Record
from citegraph.identity.registry import Registry
from citegraph.identity.titles import fold_words
from citegraph.identity.venues import PUBLISHER, Outlet, issuer_of, outlet_of
from citegraph.identity.verify import Fit
from citegraph.identity.wording import Title
from citegraph.model.evidence import Question, RegistryEntry, Retraction
from citegraph.model.identity import PAPER, Status, Work
from citegraph.model.scans import Description

_UNTITLED = "(untitled)"
_STRAY_YEARS = 3


def own_ids(clusters: Sequence[Cluster], claims: Claims) -> dict[Cluster, list[str]]:
    """Each cluster's ids, the one for its key first. An id that two hold goes to the surer."""
    owned: dict[Cluster, list[str]] = {cluster: [] for cluster in clusters}
    bids = [
        (_strength(key, cluster, claims), key, cluster)
        for cluster in clusters
        for keys in cluster.ids.values()
        for key in keys
    ]
    owners: dict[str, Cluster] = {}
    for _, key, cluster in sorted(bids, key=lambda bid: (bid[0], bid[1], bid[2].number)):
        owner = owners.setdefault(key, cluster)
        if owner is cluster and key not in owned[cluster]:
            owned[cluster].append(key)
        for record in cluster.records if owner is not cluster else ():
            if record.mentions:
                claims.set_aside(record, key, "another work has it", owner.cited_record())
    return owned


def _strength(key: str, cluster: Cluster, claims: Claims) -> tuple[bool, bool, bool, bool, int]:
    """Lower is stronger."""
    holders = [record for record in cluster.records if key in record.ids]
    return (
        not key.startswith(ARXIV),
        not any(key in record.marks.ids for record in holders),
        issuer_of(key) != PUBLISHER,
        not any(claims.fits.get((record, key)) is Fit.CONFIRMED for record in holders),
        -sum(len(record.mentions) + record.is_scanned for record in holders),
    )


def status_of(cluster: Cluster, claims: Claims, registry: Registry, *, torn: bool) -> Status:
    """`torn` says that several registered works fit it."""
    cited = [record for record in cluster.records if record.mentions]
    if cluster.entries:
        fits = [claims.fits[r, key] for r in cited for key in r.ids if (r, key) in claims.fits]
        if not fits:
            return Status.FOUND_BY_TITLE
        return Status.VERIFIED if max(fits) >= Fit.RENAMED else Status.AMBIGUOUS
    if torn:
        return Status.AMBIGUOUS
    if cluster.ids:
        return Status.NOT_ASKED  # or it would have an entry, or have been set aside
    titles = [record.title for record in cited if record.title.letters]
    asked = all(map(registry.has_searched, titles)) and (titles or any(r.claimed for r in cited))
    return Status.NOT_FOUND if asked else Status.NOT_ASKED


class Summary:
    """The descriptions of one cluster, the best first."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._records = [record for record in cluster.records if record.mentions]
        self._mentions = _best_first([m for record in self._records for m in record.mentions])
        self._years = [year for record in self._records for year in _years_given(record)]
        self._authors = _best_authors(self._records)

    def work(self, ids: list[str], title_keys: list[str], status: Status) -> Work:
        entries = self._entries() if status is not Status.AMBIGUOUS else []
        arxiv_ids = [key for key in ids if key.startswith(ARXIV)]
        dois = [key.removeprefix(DOI) for key in ids if key.startswith(DOI)]
        key, *aliases = ids + title_keys
        retractions = {entry.retraction for entry in entries}
        return Work(
            key=key,
            title=self._title(entries) or (ids[0] if ids else self._stand_in_title()),
            authors=max((*(entry.authors for entry in entries), self._authors), key=len),
            year=self._first_year(entries, arxiv_year(key)),
            venue=self._venue(entries),
            arxiv_id=arxiv_ids[0].removeprefix(ARXIV) if arxiv_ids else "",
            doi=dois[0] if dois else "",
            other_dois=tuple(sorted(dois[1:])),
            aliases=tuple(sorted(aliases)),
            spellings=tuple(sorted({m.description.title for m in self._mentions} - {""})),
            abstract=next((entry.abstract for entry in entries if entry.abstract), ""),
            status=status,
            source=entries[0].source if entries else "scans",
            retraction=next((kind for kind in Retraction if kind in retractions), None)
            if entries
            else None,
        )

    def question(self, citers: int) -> Question:
        """All the ids claimed, since a registry may settle what the scans could not."""
        ids = [key for record in self._records for key in (*record.marks.ids, *record.claimed)]
        by_text = {r.title.text: r for r in self._records if r.marks.title}
        titles = [r.title for r in by_text.values()] + [mention.title for mention in self._mentions]
        distinct = {title.text: title for title in titles if title.text}
        texts = list(distinct)
        if len(texts) > 1:
            texts = list({" ".join(fold_words(text)): text for text in reversed(texts)}.values())
            texts.sort(key=list(distinct).index) if len(texts) < 100 else None
        year = min(self._years, default=None)
        descriptions = tuple(Description(text, self._authors, year) for text in texts)
        return Question(tuple(sorted(set(ids))), descriptions, citers)

    def _entries(self) -> list[RegistryEntry]:
        entries = [record.entry for record in self._cluster.entries if record.entry]
        return sorted(
            entries,
            key=lambda e: (not e.arxiv_id, issuer_of(DOI + e.doi) != PUBLISHER, e.source, e.title),
        )

    def _title(self, entries: list[RegistryEntry]) -> str:
        fixed = [record.marks.title for record in self._records if record.marks.title]
        if fixed:
            return min(fixed)
        if entries and entries[0].title:
            return plain_text(entries[0].title)
        title = self._mentions[0].title
        if title.label and all(m.title.label == title.label for m in self._mentions):
            return f"{title.text} ({title.label})"
        return title.text

    def _stand_in_title(self) -> str:
        written = self._mentions[0].description
        return written.title or written.arxiv_id or written.doi or written.url or _UNTITLED

    def _first_year(self, entries: list[RegistryEntry], posted: int | None) -> int | None:
        known = [year for year in (posted, *(entry.year for entry in entries)) if year]
        if known:
            # A paper may reach a registry long after it appeared, but then all references say so.
            if len(self._years) > 1 and max(self._years) < min(known) - 1:
                return min(self._years)
            preprints = [y for y, outlet in self._cluster.appearances if outlet is Outlet.PREPRINT]
            return min(known if posted else known + preprints)
        years = sorted(self._years)
        stray = len(years) > 3 and years[1] - years[0] > _STRAY_YEARS
        return years[stray] if years else None

    def _venue(self, entries: list[RegistryEntry]) -> str:
        venues = [entry.venue for entry in entries] + [m.description.venue for m in self._mentions]
        named = [venue for venue in venues if venue and outlet_of(venue)]
        return min(named, key=lambda venue: outlet_of(venue) is Outlet.PREPRINT, default="")


def _years_given(record: Record) -> list[int]:
    return [m.description.year for m in record.mentions if m.description.year] or [*record.years]


def _best_authors(records: list[Record]) -> tuple[str, ...]:
    """The fullest list that starts with the usual first author. A scanned paper's own comes first."""
    signed = [record for record in records if record.authors]
    if len(signed) < 2:
        return signed[0].authors if signed else ()
    votes: Counter[str] = Counter()
    for record in signed:
        votes[first_surname(record.authors)] += len(record.mentions)
    return max(
        (
            r.is_scanned,
            votes[first_surname(r.authors)],
            len(r.authors),
            sum(map(len, r.authors)),
            r.authors,
        )
        for r in signed
    )[-1]


def _best_first(mentions: list[Mention]) -> list[Mention]:
    """A scanned paper's own title, then the whole, the usual and the well typed."""
    if len(mentions) == 1:
        return mentions
    votes = Counter(mention.title.letters for mention in mentions)
    spellings = Counter(mention.title for mention in mentions)
    scanned = {mention.title for mention in mentions if mention.place.position == PAPER}
    parts = {title.letters: 0 for title in spellings}
    for title in spellings:
        parts[title.letters] = max(parts[title.letters], len(title.breaks))
    longest = max(spellings, key=lambda title: (len(title.letters), title.letters)).letters

    def merit(title: Title) -> tuple[object, ...]:
        clipped = len(title.letters) < len(longest) - 1 and title.letters in longest
        return (
            bool(title.text),
            not title.cut_off,
            title in scanned,
            not clipped,
            votes[title.letters],
            len(KNOWN.intersection(title.words)),
            not (title.text.isupper() or title.text.islower()),
            len(title.breaks),
            not title.text.isascii(),
            spellings[title],
            sum(map(str.isupper, title.text)),
            title.text,
            title.label,
        )

    order = {title: at for at, title in enumerate(sorted(spellings, key=merit, reverse=True))}
    return sorted(
        mentions, key=lambda m: (order[m.title], m.place.position != PAPER, m.description.venue)
    )
