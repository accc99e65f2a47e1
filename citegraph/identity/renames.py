"""When two titles in other words are still one work.

Teams write many papers with like titles, so the less the titles share, the more must the authors.
"""

from itertools import product

from citegraph.identity.authors import Agreement, same_lead
from citegraph.identity.clusters import Cluster
from citegraph.identity.edits import Cost, are_look_alikes, find_edits
from citegraph.identity.lexicon import COMMON, CONTRAST, LARGE, PLACE, RESPONSE
from citegraph.identity.likeness import Kind, Likeness
from citegraph.identity.pairs import Pair
from citegraph.identity.title_parts import Words, count_words, weigh
from citegraph.model.identity import PAPER, Place

# The weight of words that two papers hardly ever share by chance: five rare ones, or so.
_UNMISTAKABLE = 15
_SPECIFIC_START = 12
_LONG_TITLE = 7
_OTHER_SUBJECT = 6
_QUESTIONS = frozenset({"how", "what", "when", "where", "whether", "which", "who", "why"})
# The least overlap of words with a registry's entry, tuned on the corpus of docs/matching.md.
_ENTRY_INSIDE = 0.86
_ENTRY_BY_SAME_LEAD = 0.58
_ENTRY_BY_SAME_LEAD_KEY_WORD_APART = 0.83
_ENTRY_BY_ANYONE = 0.87


def is_renamed(pair: Pair) -> bool:
    titles = pair.titles
    if titles.shorter.terms & CONTRAST != titles.longer.terms & CONTRAST and titles.overlap > 0.8:
        return False
    if _names_another_place(titles):
        return False
    if _is_republished(pair):
        return not _swaps_look_alike(titles)
    published = pair.publications()
    if published and (published[0].isdisjoint(published[1]) or titles.overlap < 0.8):
        return False  # a published title does not change
    if pair.authors >= Agreement.FIRST:
        renamed = pair.within(2) and _renamed_by_authors(pair)
    else:
        renamed = pair.within(1) and _renamed_by_words(pair)
    renamed = renamed or _is_nearest_entry(pair)
    return (
        renamed and not _is_another_paper(titles) and not are_known_as_two(pair.first, pair.second)
    )


def _is_another_paper(titles: Likeness) -> bool:
    """Whether the change is one that makes a new paper, however many words stay."""
    shorter, longer = titles.shorter, titles.longer
    if titles.kind is Kind.KEY_WORD:
        return (titles.same_head and shorter.size < _LONG_TITLE) or _swaps_look_alike(titles)
    if titles.kind is Kind.INSIDE:
        if longer.text.casefold().startswith(shorter.text.casefold() + "-") and not longer.breaks:
            return True  # "Guinea" and "Guinea-Bissau"
        added = longer.terms - shorter.terms
        # "Beyond ...", "Indirect ...", "A critical review of ...", but not a name without its colon
        in_front = longer.letters.endswith(shorter.letters) and not longer.breaks
        return (in_front and added.isdisjoint(longer.coined)) or not added.isdisjoint(RESPONSE)
    swapped = _swaps_direction(shorter.words, longer.words) or _swaps_look_alike(titles)
    return swapped or _changes_subject(titles)


def _names_another_place(titles: Likeness) -> bool:
    """Whether all that changed makes another place: "South Sudan", "New Mexico"."""
    if PLACE.isdisjoint(titles.shorter.terms ^ titles.longer.terms):
        return False
    words = titles.shorter.words
    edits = [edit for edit in find_edits(words, titles.longer.words) if edit.cost >= Cost.WORDS]
    return bool(edits) and all(
        PLACE.issuperset(edit.old + edit.new)
        and words[edit.start - 1 : edit.start] not in (("a",), ("an",))
        and not COMMON.issuperset(words[edit.start :][:1])
        for edit in edits
    )


def _swaps_look_alike(titles: Likeness) -> bool:
    """Whether all that was replaced is "Niger" by "Nigeria", or "legal" by "illegal"."""
    edits = find_edits(titles.shorter.words, titles.longer.words)
    replaced = [edit for edit in edits if edit.old and edit.new and edit.cost >= Cost.WORDS]
    sides = (sorted((edit.old, edit.new), key=len) for edit in replaced)
    return bool(replaced) and all(
        len(few) in (1, len(many))
        and all(map(are_look_alikes, few, many))
        and few[0] != "".join(many[:2])  # only a hyphen at a line's end
        for few, many in sides
    )


def _changes_subject(titles: Likeness) -> bool:
    """Whether one frame is filled in twice, as in a series: "… in adults", "… in children"."""
    ours, theirs = titles.shorter, titles.longer
    replaced = [edit for edit in find_edits(ours.words, theirs.words) if edit.old and edit.new]
    if any(_QUESTIONS.issuperset(edit.old + edit.new) for edit in replaced):
        return True
    if ours.breaks or theirs.breaks or ours.words[:2] != theirs.words[:2]:
        return False
    lost = weigh(w for edit in replaced for w in edit.old if w not in theirs.terms)
    gained = weigh(w for edit in replaced for w in edit.new if w not in ours.terms)
    return min(lost, gained) >= _OTHER_SUBJECT


def _swaps_direction(first: Words, second: Words) -> bool:
    """Whether the words around a "to" are swapped: "text to code" and "code to text"."""
    ours, theirs = (
        {(words[at - 1], words[at + 1]) for at in range(1, len(words) - 1) if words[at] == "to"}
        for words in (first, second)
    )
    return any((target, source) in theirs for source, target in ours - theirs)


def _is_republished(pair: Pair) -> bool:
    """Journals reword the titles of the preprints that they publish."""
    return (
        pair.authors is Agreement.TEAM
        and pair.titles.overlap >= 0.5
        and pair.titles.shorter.size >= (8 if pair.titles.kind is Kind.KEY_WORD else 5)
        and pair.within(3)
        and pair.is_preprint_and_article()
    )


def _renamed_by_authors(pair: Pair) -> bool:
    titles = pair.titles
    if titles.same_head:
        return True
    if titles.other_name:
        models = len(titles.shorter.name) == len(titles.longer.name) == 1
        return titles.overlap >= 0.5 and titles.shared_subtitle >= (6 if models else 4)
    if titles.kind is Kind.KEY_WORD:
        return False  # one team's papers often differ in just one word
    shared = set(filter(str.isalpha, titles.shorter.terms & titles.longer.terms)) - LARGE
    if titles.kind is Kind.INSIDE:
        least = 0.5 if titles.is_prefix else 0.7 if pair.within(0) else 0.8
        return count_words(shared) >= 5 and titles.overlap >= least
    if shared <= COMMON and len(shared) < 5:
        return False
    if pair.authors is Agreement.TEAM and _have_one_lead(pair):
        return titles.overlap >= 0.6
    if pair.authors is Agreement.TEAM and _is_led_by_a_colleague(pair):
        return False
    return titles.overlap >= (0.7 if pair.within(0) else 0.8)


def _renamed_by_words(pair: Pair) -> bool:
    titles = pair.titles
    if titles.same_head:
        return (
            titles.overlap >= (0.6 if titles.shorter.size >= 8 else 0.75)
            and titles.shorter.size >= 5
        )
    if titles.kind is Kind.INSIDE:
        least = _SPECIFIC_START if titles.is_prefix else _UNMISTAKABLE
        long = weigh(titles.shorter.terms) >= least or titles.shorter.size >= 9
        return titles.overlap >= 0.8 and long
    shared = weigh(titles.shorter.terms & titles.longer.terms)
    return titles.shared_subtitle >= 7 and shared >= _UNMISTAKABLE


def _is_nearest_entry(pair: Pair) -> bool:
    """A registry shows only a paper's newest title, so a near one from that very year will do.

    Had it known the title as cited, that entry would have been taken first.
    """
    titles = pair.titles
    if pair.gap != 0 or bool(pair.first.entries) == bool(pair.second.entries):
        return False
    if titles.kind is Kind.INSIDE:
        return titles.overlap >= _ENTRY_INSIDE and titles.shorter.size >= 6
    if titles.shorter.size < 8:
        return False
    if pair.authors >= Agreement.FIRST:
        key_word = titles.kind is Kind.KEY_WORD
        return titles.overlap >= (
            _ENTRY_BY_SAME_LEAD_KEY_WORD_APART if key_word else _ENTRY_BY_SAME_LEAD
        )
    return titles.kind is Kind.REWORDED and titles.overlap >= _ENTRY_BY_ANYONE


def _have_one_lead(pair: Pair) -> bool:
    """The same first author in one year, and over two years the same first three."""
    return any(
        same_lead(ours, theirs, 1 if pair.within(0) else min(3, max(len(ours), len(theirs))))
        for ours, theirs in product(pair.first.bylines, pair.second.bylines)
    )


def _is_led_by_a_colleague(pair: Pair) -> bool:
    """Another first author and another number of authors, which mere reordering does not give."""
    return not any(
        len(ours) == len(theirs) or same_lead(ours, theirs, 1)
        for ours, theirs in product(pair.first.bylines, pair.second.bylines)
    )


def are_known_as_two(first: Cluster, second: Cluster) -> bool:
    """Whether the scans treat them as two: both are scanned, or cited by or with each other."""
    if first.is_scanned == second.is_scanned:
        return first.is_scanned or _cited_together(first, second)
    paper, cited = (first, second) if first.is_scanned else (second, first)
    scans = {place.scan for place in _places(paper) if place.position == PAPER}
    return any(place.scan in scans for place in _places(cited))


def _cited_together(first: Cluster, second: Cluster) -> bool:
    """One paper may cite a work under both its titles, but most papers will not."""
    ours, theirs = ({place.scan for place in _places(cluster)} for cluster in (first, second))
    return len(ours & theirs) >= max(2, min(len(ours), len(theirs)) / 2)


def _places(cluster: Cluster) -> list[Place]:
    return [mention.place for record in cluster.records for mention in record.mentions]
