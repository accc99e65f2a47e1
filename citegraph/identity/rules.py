"""The verdict on two clusters, from their titles, ids, authors, years and venues."""

from citegraph.identity.authors import Agreement, is_organisation, may_be_one_lead, names_people
from citegraph.identity.clusters import Cluster, Judgement, Method, Ruling
from citegraph.identity.edits import changes_relation
from citegraph.identity.lexicon import COMMON, LARGE, PRODUCT
from citegraph.identity.likeness import SHORTENED, Kind, adds_maker, are_two_papers
from citegraph.identity.pairs import Pair, compare_clusters
from citegraph.identity.renames import are_known_as_two, is_renamed
from citegraph.identity.title_parts import SURVEY_WORDS, weigh
from citegraph.identity.venues import are_versions
from citegraph.text.citations import is_surname
from citegraph.text.ids import ARXIV

Scored = tuple[Ruling, float]

LAST_RANK = -1
"""That of a registry's entry which only a year supports. The scans' own titles come first."""

_NEAR_MISS = 0.75
_LARGE_TEAM = 6
_SPECIFIC = 7
_LONG_TITLE = 7
_FAR_APART = 5
_MOST_SCANS = 8
_TITLES = {
    Kind.EQUAL: "the same title",
    Kind.SPELLING: "another spelling",
    Kind.NO_SUBTITLE: "the title with and without its subtitle",
    Kind.NO_PREFIX: "the title with and without its opening name",
    Kind.CUT_OFF: "the title cut off and whole",
    Kind.SLIP: "a letter apart",
    Kind.INSIDE: "one title inside the other",
    Kind.LABEL: "a name, and a title that is labelled with it",
    Kind.KEY_WORD: "a key word apart",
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


def judge(first: Cluster, second: Cluster, *, fuzzy: bool = True) -> Judgement:
    """Whether two clusters are one work. Without `fuzzy`, only equal titles can be."""
    if first.different and first.is_overridden_as_different(second):
        return Judgement(Ruling.DIFFERENT, method=Method.OVERRIDE)
    return judge_as_written(first, second, fuzzy=fuzzy)


def judge_as_written(first: Cluster, second: Cluster, *, fuzzy: bool = True) -> Judgement:
    """The verdict if no override held the two apart."""
    pair = compare_clusters(first, second)
    if pair is None:
        return Judgement(Ruling.UNRELATED)
    outcome, score = _weigh_titles_and_authors(pair)
    titles = pair.titles
    reason = f"{_TITLES[titles.kind]}, {_AUTHORS[pair.authors]}"
    if titles.may_end_in_whole_word:
        reason = f"a longer last word, with no sign of a cut, {_AUTHORS[pair.authors]}"
    method = _METHODS.get(titles.kind, Method.RENAMED)
    rank = _rank(pair)
    if titles.is_start and outcome is Ruling.SAME and not is_renamed(pair):
        method = Method.SHORTENED
    if (first.entries or second.entries) and outcome is Ruling.SAME and _needs_support(pair):
        rank = LAST_RANK
        if not _year_supports(pair):
            outcome, score = Ruling.UNSURE, 0.5
            reason += ", and nothing else agrees with the registry's entry"
    if obstacle := _other_ids(first, second):
        method = Method.ID
    if obstacle := obstacle or _other_publication(pair) or _other_issue(pair):
        score *= outcome is Ruling.SAME
        outcome, reason = Ruling.DIFFERENT, f"{reason}, but {obstacle}"
    elif outcome is Ruling.SAME and _are_unrelated_scans(first, second):
        outcome, reason = Ruling.UNSURE, f"{reason}, but they were scanned under unrelated titles"
    elif outcome is Ruling.SAME and not fuzzy and titles.kind is not Kind.EQUAL:
        outcome = Ruling.UNSURE
    return Judgement(outcome, reason, score, method, rank, titles)


def _are_unrelated_scans(first: Cluster, second: Cluster) -> bool:
    """A reference with one paper's title and another's id must not join the two."""
    if not first.is_scanned or not second.is_scanned:
        return False
    ours, theirs = (
        [record.title for record in side.records if record.is_scanned or record.entry][:_MOST_SCANS]
        + [title for entry in side.entries for title in entry.other_titles]
        for side in (first, second)
    )
    return all(are_two_papers(one, other) for one in ours for other in theirs)


def _rank(pair: Pair) -> int:
    """Which of several possible merges comes first: equal authors count most, then the year."""
    if pair.authors_agree:
        one_outlet = not pair.first.outlets.isdisjoint(pair.second.outlets)
        return 3 if pair.gap == 0 or (pair.gap is None and one_outlet) else 2
    return 1 if pair.within(1) and pair.authors is not Agreement.CONFLICT else 0


def _needs_support(pair: Pair) -> bool:
    """A registry holds something for almost any phrase, so a partial title proves nothing.

    Nor does a whole one if the years are far apart: reviews and namesakes bear a book's title.
    """
    titles = pair.titles
    if pair.authors >= Agreement.SOME:
        return False
    if not pair.within(_FAR_APART):
        return pair.rests_on_registry()
    if titles.kind <= Kind.SPELLING:
        is_partial = titles.shorter.size <= 2
    elif titles.adds_nickname:
        is_partial = not pair.sides[0].entries
    else:
        is_partial = titles.kind in SHORTENED or titles.is_start
    return is_partial and pair.rests_on_registry()


def _year_supports(pair: Pair) -> bool:
    title = pair.titles.shorter
    if pair.gap is None or title.terms <= PRODUCT:
        return False
    if title.size == 1 and title.text not in pair.titles.longer.text:
        return False  # most words name some paper of each year, but "Atlas" is not "ATLAS"
    if title.short:
        return pair.gap == 0 and not pair.sets_organisation_against_people()
    return pair.gap <= 1


def _other_issue(pair: Pair) -> str:
    """Two years of an annual report are two works, and so are two editions of a book."""
    shorter, longer = pair.titles.shorter, pair.titles.longer
    if pair.gap == 0:
        return ""
    if max(shorter.edition, 1) != max(longer.edition, 1):
        return "perhaps another edition"
    dated = shorter.label.isdigit() and longer.label.isdigit() and shorter.short and pair.gap
    if dated and (is_surname(shorter.text) or is_organisation((shorter.text,))):
        return "perhaps an author in two years"  # "Kaplan (2020)"
    return (
        "reports of other years"
        if pair.gap and shorter.may_recur and _is_yearly_report(pair)
        else ""
    )


def _is_yearly_report(pair: Pair) -> bool:
    """People's papers have such titles too, and are cited for a preprint's year and a later one."""
    title, bylines = pair.titles.shorter, pair.first.bylines + pair.second.bylines
    if pair.first.ids or pair.second.ids:
        return False
    if title.is_yearly:
        by_team = any(len(names) > 1 or "et al" in names[0] for names in bylines)
        return not by_team or (title.words[-1] == "report" and title.size <= 5)
    if SURVEY_WORDS.isdisjoint(title.words[-1:]) or title.breaks or "a" in title.words:
        return False
    return not any(map(names_people, bylines)) and (bool(bylines) or not title.is_plain)


def _other_ids(first: Cluster, second: Cluster) -> str:
    for issuer, keys in first.ids.items():
        if issuer in second.ids and not are_versions(keys, second.ids[issuer]):
            return "two arXiv ids" if issuer == ARXIV else "two DOIs"
    return ""


def _other_publication(pair: Pair) -> str:
    """A talk and its later journal article are two works, as are two issues of a column."""
    publications = pair.publications()
    if not publications:
        return ""
    (our_years, our_outlets), (their_years, their_outlets) = (
        zip(*p, strict=True) for p in publications
    )
    if not set(our_years).isdisjoint(their_years):
        return ""
    one_kind = not set(our_outlets).isdisjoint(their_outlets)
    if (
        one_kind
        and pair.within(1)
        and pair.titles.kind is Kind.EQUAL
        and not pair.titles.shorter.short
    ):
        return ""  # proceedings often come out in the year after the meeting
    return "published in other years"


def _weigh_titles_and_authors(pair: Pair) -> Scored:
    titles, kind = pair.titles, pair.titles.kind
    if kind is Kind.SEQUEL:
        return Ruling.DIFFERENT, 0.0
    if titles.shorter.generic:
        return _generic(pair)
    if pair.authors is Agreement.CONFLICT:
        return _other_authors(pair)
    if kind <= Kind.SPELLING:
        return _same_words(pair)
    if kind in SHORTENED:
        return _shortened(pair)
    if titles.is_start and _is_cited_by_its_start(pair):
        return Ruling.SAME, 0.85
    if kind is Kind.SLIP and titles.shorter.size < _LONG_TITLE and _changes_meaning(pair):
        return Ruling.UNSURE, 0.5
    if kind is Kind.SLIP and pair.authors_agree and not titles.shorter.short:
        return Ruling.SAME, 0.9
    if is_renamed(pair):
        return Ruling.SAME, round(0.6 + 0.25 * titles.overlap, 2)
    if kind is Kind.SLIP or titles.same_head or titles.overlap >= _NEAR_MISS or _may_be_start(pair):
        return Ruling.UNSURE, round(0.3 + 0.25 * titles.overlap, 2)
    return Ruling.UNRELATED, 0.0


def _changes_meaning(pair: Pair) -> bool:
    return changes_relation(pair.titles.shorter.words, pair.titles.longer.words)


def _is_cited_by_its_start(pair: Pair) -> bool:
    """Other papers also go on from a famous title, so the authors must agree or little be lost."""
    title = pair.titles.shorter
    if pair.titles.lacks_only_filler and title.size >= 5 and pair.within(1):
        return True
    if pair.authors < Agreement.FIRST or weigh(title.terms) < 3 or pair.publications():
        return False
    # A title from memory has a note, such as "(Lewis et al., 2020)", or is a phrase and one name.
    start = pair.sides[0]
    one_name = all(len(names) == 1 for names in start.bylines)
    is_phrase = title.short and one_name and pair.within(0) and not (start.ids or start.outlets)
    from_memory = not title.is_plain or is_phrase
    return pair.within(1) and from_memory and not are_known_as_two(pair.first, pair.second)


def _may_be_start(pair: Pair) -> bool:
    signed = pair.authors_agree or not pair.titles.shorter.is_plain
    telling = signed or pair.titles.shorter.size >= 5
    return pair.titles.is_start and telling and pair.within(1)


def _generic(pair: Pair) -> Scored:
    """An "Editorial" is one work only for one author in one year."""
    if pair.titles.kind > Kind.SPELLING:
        return Ruling.UNRELATED, 0.0
    if pair.authors is Agreement.CONFLICT or not pair.within(0):
        return Ruling.DIFFERENT, 0.0
    return (Ruling.SAME, 0.85) if pair.authors_agree else (Ruling.UNSURE, 0.3)


def _other_authors(pair: Pair) -> Scored:
    """Other authors make another work, unless a lone reference probably has them wrong."""
    title = pair.titles.shorter
    if pair.titles.kind > Kind.SPELLING or title.short:
        return Ruling.DIFFERENT, 0.0
    specific = weigh(title.terms) >= _SPECIFIC or bool(title.coined) or title.size >= 6
    if (
        specific
        and pair.within(1)
        and may_be_one_lead(pair.first.bylines[0], pair.second.bylines[0])
    ):
        return Ruling.SAME, 0.75
    lone, other = sorted((pair.first, pair.second), key=lambda c: (c.author_sources(), bool(c.ids)))
    if pair.titles.kind is Kind.EQUAL and lone.author_sources() == 1 and not lone.ids:
        outvoted = other.author_sources() >= 3 and pair.within(1)
        # A registry's entry alone does not overrule the authors of the only reference to a title.
        cited_twice = len(lone.records) > 1 or other.cited_record() is not None
        unmistakable = title.size >= 7 and pair.gap == 0 and bool(other.ids) and cited_twice
        if (outvoted or unmistakable) and not title.terms <= COMMON:
            return Ruling.SAME, 0.7
    return Ruling.DIFFERENT, 0.5


def _same_words(pair: Pair) -> Scored:
    title, equal = pair.titles.shorter, pair.titles.kind is Kind.EQUAL
    if pair.authors_agree:
        return Ruling.SAME, 1.0 if equal else 0.97
    if title.short and pair.authors is Agreement.SOME and (pair.publications() or pair.gap):
        return Ruling.UNSURE, 0.4
    if title.short and pair.gap and pair.sets_organisation_against_people():
        return Ruling.UNSURE, 0.4
    if title.short and not pair.within(1 if title.terms <= COMMON else 3):
        return Ruling.UNSURE, 0.5
    if equal:
        return Ruling.SAME, 0.9 if title.short else 1.0
    if title.size < 2 or not pair.within(3):
        return Ruling.UNSURE, 0.5
    return Ruling.SAME, 0.85 if title.short else 0.93


def _shortened(pair: Pair) -> Scored:
    """A shortened title joins a full one only if it is still specific to that work."""
    title, is_head = pair.titles.shorter, pair.titles.kind is Kind.NO_SUBTITLE
    weight = weigh(title.terms)
    if pair.titles.may_end_in_whole_word:
        return Ruling.UNSURE, 0.5
    if pair.titles.kind is Kind.LABEL:
        sure = pair.authors >= Agreement.FIRST and pair.within(1)
        return (Ruling.SAME, 0.85) if sure else (Ruling.UNSURE, 0.4)
    if pair.authors_agree and (pair.within(3) or pair.is_preprint_and_article()):
        specific = weight >= 2 if is_head else title.size >= 3
        return (Ruling.SAME, 0.95) if specific else (Ruling.UNSURE, 0.5)
    if _may_name_a_tool(pair) or pair.titles.adds_study:
        return Ruling.UNSURE, 0.4
    unusual = not title.terms <= COMMON
    if pair.titles.adds_nickname:
        specific = True
    elif adds_maker(title, pair.titles.longer):
        specific = unusual
    elif is_head:
        specific = unusual or len(title.terms - LARGE) >= 5
    else:
        named = pair.titles.longer.short_name if title.short else pair.titles.longer.name
        specific = weight >= 7 or (unusual and title.size >= 3 and bool(named))
        specific &= bool(named) or not title.short
    # A registry's year must not undo what the scans alone would join.
    close = pair.within(1) or (pair.within(3) and pair.sides[1].is_cited_bare())
    if specific and close:
        return Ruling.SAME, 0.8 if title.short else 0.88
    return Ruling.UNSURE, 0.5 if specific else 0.3


def _may_name_a_tool(pair: Pair) -> bool:
    """A company's tool is not the paper that others wrote about it.

    A company's own paper is cited under its name too, but that has a large team and the same year.
    """
    name, paper = pair.sides
    if (telling := pair.titles.shorter.terms - COMMON) and telling <= PRODUCT:
        return True
    if not pair.titles.shorter.short or not pair.sets_organisation_against_people():
        return False
    if paper.is_cited_bare() or not is_organisation(name.bylines[0]):
        return False
    return not pair.within(0) or 1 < len(paper.bylines[0]) < _LARGE_TEAM
