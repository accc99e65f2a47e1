"""The verdict on two clusters, from their titles, ids, authors, years and venues."""

from itertools import product
from typing import NamedTuple

from citegraph.identity.authors import Agreement, compare_authors, same_first_author
from citegraph.identity.clusters import Cluster, Method, Outcome, Verdict
from citegraph.identity.ids import ARXIV
from citegraph.identity.lexicon import COMMON
from citegraph.identity.likeness import SHORTENED, Kind, Likeness, compare_titles
from citegraph.identity.venues import PUBLISHER, Outlet
from citegraph.identity.wording import weigh
from citegraph.model.identity import PAPER

_UNRELATED = Verdict(Outcome.UNRELATED)
_NEAR_MISS = 0.75

_REASONS = {
    Kind.EQUAL: "the same title",
    Kind.SPELLING: "another spelling",
    Kind.NO_SUBTITLE: "the title with and without its subtitle",
    Kind.NO_PREFIX: "the title with and without its opening name",
    Kind.CUT_OFF: "the title cut off and whole",
    Kind.SLIP: "one letter apart",
    Kind.INSIDE: "one title inside the other",
    Kind.KEY_WORD: "one key word apart",
    Kind.REWORDED: "a reworded title",
    Kind.SEQUEL: "another version, part or model, or a reply",
}
_AUTHORS = {
    Agreement.CONFLICT: "other authors",
    Agreement.UNKNOWN: "no authors to compare",
    Agreement.SOME: "some authors in common",
    Agreement.ORGANISATION: "the same organisation",
    Agreement.FIRST: "the same first author",
    Agreement.TEAM: "the same authors",
}
_METHODS = {
    Kind.EQUAL: Method.EXACT_TITLE,
    Kind.SPELLING: Method.SPELLING,
    Kind.SLIP: Method.SPELLING,
    **dict.fromkeys(SHORTENED, Method.SHORTENED),
}


class Pair(NamedTuple):
    """The facts about two clusters. `gap` is the least number of years between them, if known."""

    first: Cluster
    second: Cluster
    titles: Likeness
    authors: Agreement
    gap: int | None

    @property
    def authors_agree(self) -> bool:
        return self.authors >= Agreement.ORGANISATION

    def within(self, years: int) -> bool:
        return self.gap is None or self.gap <= years


def judge(first: Cluster, second: Cluster, *, fuzzy: bool = True) -> Verdict:
    """Whether two clusters are one work. Without `fuzzy`, only equal titles can be."""
    if first.fences and first.is_fenced_from(second):
        return Verdict(Outcome.DIFFERENT, method=Method.OVERRIDE)
    titles = _closest_titles(first, second)
    if titles is None:
        return _UNRELATED
    pair = Pair(first, second, titles, _agreement(first, second), _gap(first, second))
    outcome, score = _weigh(pair)
    reason = f"{_REASONS[titles.kind]}, {_AUTHORS[pair.authors]}"
    if obstacle := _id_obstacle(first, second) or _publication_obstacle(pair):
        otherwise_same = outcome is Outcome.SAME
        method = Method.ID if "id" in obstacle.split() or "DOIs" in obstacle else Method.UNMATCHED
        return Verdict(
            Outcome.DIFFERENT,
            f"{reason}, but {obstacle}",
            score * otherwise_same,
            method,
            0,
            titles,
        )
    if outcome is Outcome.SAME and not fuzzy and titles.kind is not Kind.EQUAL:
        outcome = Outcome.UNSURE
    method = _METHODS.get(titles.kind, Method.RENAMED)
    return Verdict(outcome, reason, score, method, _rank(pair), titles)


def _closest_titles(first: Cluster, second: Cluster) -> Likeness | None:
    """The closest pair, unless another pair shows two versions of something."""
    for form, title in first.titles.items():
        if form in second.titles:
            return Likeness(Kind.EQUAL, 1.0, title, second.titles[form])
    found = [
        likeness
        for ours, theirs in product(first.titles.values(), second.titles.values())
        if not _is_superseded(likeness := compare_titles(ours, theirs), first, second)
    ]
    closest = min(found, key=lambda one: (min(one.kind, Kind.INSIDE), -one.overlap), default=None)
    if closest and closest.kind > Kind.SPELLING:
        return next((one for one in found if one.kind is Kind.SEQUEL), closest)
    return closest


def _is_superseded(likeness: Likeness, first: Cluster, second: Cluster) -> bool:
    """A shortened title says nothing once its cluster holds the full one, so it bridges nothing."""
    if likeness.kind <= Kind.SPELLING:
        return False
    return any(
        len(title.words) > len(compared.words) and compare_titles(compared, title).kind in SHORTENED
        for compared in (likeness.shorter, likeness.longer)
        for cluster in (first, second)
        if len(cluster.titles) > 1 and cluster.holds(compared)
        for title in cluster.titles.values()
    )


def _agreement(first: Cluster, second: Cluster) -> Agreement:
    best = Agreement.CONFLICT if first.bylines and second.bylines else Agreement.UNKNOWN
    conflict = False
    for ours, theirs in product(first.bylines, second.bylines):
        found = compare_authors(ours, theirs)
        if found is Agreement.TEAM:
            return found
        best, conflict = max(best, found), conflict or found is Agreement.CONFLICT
    return Agreement.CONFLICT if conflict and best is Agreement.UNKNOWN else best


def _gap(first: Cluster, second: Cluster) -> int | None:
    return min((abs(a - b) for a, b in product(first.years, second.years)), default=None)


def _rank(pair: Pair) -> int:
    """Authors choose between rivals, then years. A year's difference is noise without authors."""
    if pair.authors_agree:
        return 3 if pair.gap == 0 else 2
    return 1 if pair.within(1) and pair.authors is not Agreement.CONFLICT else 0


def _id_obstacle(first: Cluster, second: Cluster) -> str:
    for issuer, keys in first.ids.items():
        if issuer in second.ids and keys.isdisjoint(second.ids[issuer]):
            return "another arXiv id" if issuer == ARXIV else "two DOIs"
    return ""


def _publication_obstacle(pair: Pair) -> str:
    """A talk and its later journal article are two works, as are two issues of a column."""
    ours, theirs = _published(pair.first), _published(pair.second)
    if not ours or not theirs or {year for year, _ in ours} & {year for year, _ in theirs}:
        return ""
    one_kind = {outlet for _, outlet in ours} & {outlet for _, outlet in theirs}
    if one_kind and pair.within(1) and not pair.titles.shorter.short:
        return ""
    return "published separately, in other years"


def _published(cluster: Cluster) -> list[tuple[int, Outlet]]:
    if ARXIV in cluster.ids:
        return []
    return [found for found in cluster.appearances if found[1] is not Outlet.PREPRINT]


def _weigh(pair: Pair) -> tuple[Outcome, float]:
    kind = pair.titles.kind
    if kind is Kind.SEQUEL:
        return (Outcome.SAME, 0.8) if _is_republished(pair) else (Outcome.DIFFERENT, 0.0)
    if pair.titles.shorter.generic:
        return _generic(pair)
    if pair.authors is Agreement.CONFLICT:
        return _other_authors(pair)
    if kind <= Kind.SPELLING:
        return _same_words(pair)
    if kind in SHORTENED:
        return _shortened(pair)
    if kind is Kind.SLIP and pair.authors_agree and pair.titles.shorter.size > 1:
        return Outcome.SAME, 0.9
    if _is_republished(pair) or _is_renamed(pair):
        return Outcome.SAME, round(0.6 + 0.25 * pair.titles.overlap, 2)
    near = kind is Kind.SLIP or pair.titles.same_name or pair.titles.overlap >= _NEAR_MISS
    return (
        (Outcome.UNSURE, round(0.3 + 0.25 * pair.titles.overlap, 2))
        if near
        else (Outcome.UNRELATED, 0.0)
    )


def _generic(pair: Pair) -> tuple[Outcome, float]:
    """ "Editorial" is one work only for one author in one year."""
    if pair.titles.kind > Kind.SPELLING:
        return Outcome.UNRELATED, 0.0
    if pair.authors is Agreement.CONFLICT or not pair.within(0):
        return Outcome.DIFFERENT, 0.0
    return (Outcome.SAME, 0.85) if pair.authors_agree else (Outcome.UNSURE, 0.3)


def _other_authors(pair: Pair) -> tuple[Outcome, float]:
    """Scans get authors wrong more often than two papers hit upon one long, unusual title."""
    title = pair.titles.shorter
    if pair.titles.kind > Kind.SPELLING:
        return Outcome.DIFFERENT, 0.0
    unusual = weigh(title.terms) >= (12 if title.name else 18)
    if pair.titles.kind is Kind.EQUAL and unusual and pair.within(1):
        return Outcome.SAME, 0.7
    return Outcome.DIFFERENT, 0.0 if title.short else 0.5


def _same_words(pair: Pair) -> tuple[Outcome, float]:
    title, equal = pair.titles.shorter, pair.titles.kind is Kind.EQUAL
    if pair.authors_agree:
        return Outcome.SAME, 1.0 if equal else 0.97
    everyday = title.terms <= COMMON
    if title.short and not pair.within(1 if everyday else 3):
        return Outcome.UNSURE, 0.5
    if equal:
        return Outcome.SAME, 0.9 if title.short else 1.0
    if title.size < 2 or not pair.within(3):
        return Outcome.UNSURE, 0.5
    return Outcome.SAME, 0.85 if title.short else 0.93


def _shortened(pair: Pair) -> tuple[Outcome, float]:
    title, kind = pair.titles.shorter, pair.titles.kind
    weight = weigh(title.terms)
    if pair.authors_agree and (pair.within(3) or _is_preprint_and_article(pair)):
        telling = weight >= 2 if kind is Kind.NO_SUBTITLE else title.size >= 3
        return (Outcome.SAME, 0.95) if telling else (Outcome.UNSURE, 0.5)
    telling = weight >= 7 or (kind is Kind.NO_SUBTITLE and not title.terms <= COMMON)
    if telling and pair.within(1):
        return Outcome.SAME, 0.8 if title.short else 0.88
    return Outcome.UNSURE, 0.5 if telling else 0.3


def _is_preprint_and_article(pair: Pair) -> bool:
    """One has only a preprint server's DOI, and the other only a publisher's."""
    issuers = [set(cluster.ids) for cluster in (pair.first, pair.second)]
    return all(issuers) and [PUBLISHER in found for found in issuers].count(True) == 1


def _is_republished(pair: Pair) -> bool:
    """Journals reword a preprint's title, and update its counts and dates."""
    return (
        pair.authors is Agreement.TEAM
        and pair.titles.overlap >= 0.5
        and pair.titles.shorter.size >= 5
        and pair.within(3)
        and _is_preprint_and_article(pair)
        and (pair.titles.kind is not Kind.SEQUEL)
    )


def _is_renamed(pair: Pair) -> bool:
    titles = pair.titles
    if not pair.within(2 if pair.authors_agree else 1):
        return False
    one_team = pair.authors is Agreement.TEAM and _led_by_one_author(pair)
    if titles.same_name:
        renamed = pair.authors >= Agreement.FIRST or titles.overlap >= 0.6
    elif titles.kind is Kind.KEY_WORD and not titles.other_name:
        renamed = False
    elif titles.kind is Kind.INSIDE:
        renamed = (
            titles.shorter.size >= 4 and pair.authors >= Agreement.FIRST and titles.overlap >= 0.7
        )
    else:
        renamed = titles.overlap >= (
            0.55 if one_team else 0.8 if pair.authors >= Agreement.FIRST else 2
        )
    return renamed and not _listed_side_by_side(pair)


def _led_by_one_author(pair: Pair) -> bool:
    return any(same_first_author(*two) for two in product(pair.first.bylines, pair.second.bylines))


def _listed_side_by_side(pair: Pair) -> bool:
    """A paper does not cite itself, and two scanned papers were each read under their title."""
    ours, theirs = (
        [mention.place for record in cluster.records for mention in record.mentions]
        for cluster in (pair.first, pair.second)
    )
    our_papers, their_papers = (
        {p.scan for p in side if p.position == PAPER} for side in (ours, theirs)
    )
    return bool(our_papers and their_papers) or any(
        place.scan in papers
        for side, papers in ((ours, their_papers), (theirs, our_papers))
        for place in side
    )
