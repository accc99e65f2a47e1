"""What the scans say of one work, the best of it first."""

from collections import defaultdict

from citegraph.identity.lexicon import KNOWN
from citegraph.identity.records import Mention, WorkRecord
from citegraph.identity.title_parts import Title, Words
from citegraph.model.evidence import Question
from citegraph.model.identity import PAPER
from citegraph.model.scans import Description
from citegraph.text.citations import parse_reference
from citegraph.text.folding import fold_words
from citegraph.text.names import first_surname


class CitedDetails:
    """`titles` are the distinct spellings and `years` those given, one for each reference.

    `fixed` are the records whose title the user has set.
    """

    __slots__ = ("authors", "fixed", "mentions", "records", "titles", "years")

    def __init__(self, records: list[WorkRecord]) -> None:
        self.records = records
        self.mentions: list[Mention] = []
        self.fixed: list[WorkRecord] = []
        for record in records:
            self.mentions += record.mentions
            if record.overrides.title:
                self.fixed.append(record)
        self.titles = _best_titles(self.mentions)
        self.authors = _best_authors(records)
        given = [year for mention in self.mentions if (year := mention.description.year)]
        self.years = sorted(given or [year for record in records for year in record.years])

    @property
    def more_authors(self) -> bool:
        """Whether a reference names as many authors as are known, and then says "et al."."""
        for _, written, _ in self.mentions if self.authors else ():
            if written.more_authors or (not written.authors and "et al" in written.title):
                named = written.authors or parse_reference(written.title).authors
                if len(named) >= len(self.authors):
                    return True
        return False

    def question(self, citers: int) -> Question:
        """It holds every supplied id, since a registry may settle what the scans could not."""
        ids: set[str] = set()
        scanned = False
        for record in self.records:
            ids.update(record.supplied_ids, record.overrides.ids)
            scanned |= record.is_scanned
        by_words: dict[object, Description] = {}
        titles = [*(r.title for r in self.fixed), *self.titles] if self.fixed else self.titles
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
        return Question(tuple(sorted(ids)), descriptions, citers, scanned, tuple(written.values()))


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
