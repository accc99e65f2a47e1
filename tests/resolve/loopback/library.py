"""What the registries hold, and a small search engine over it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

_WORD = re.compile(r"\w+(?:['.]\w+)*")
_TOKEN = re.compile(r'\s*(?:([A-Za-z.]+):|"([^"\\]*)"|(AND|OR|\(|\)))')


@dataclass(frozen=True)
class Paper:
    """`agency` registered the DOI: crossref, datacite, other, or page (one with no metadata).

    A DOI with a `notice` redirects there, and the notice `retracts` it. Semantic Scholar gives the
    `citations` and the `references`, but only the first `shown` of those. It ties a scrap
    to no paper. `update` is the type of the notice on a work that is not `retracted`.
    `first_authors` are those of the first version on arXiv, if they differ.
    """

    title: str
    authors: tuple[str, ...] = ()
    arxiv_id: str = ""
    doi: str = ""
    year: int = 2024
    agency: str = "crossref"
    earlier_titles: tuple[str, ...] = ()
    withdrawn: bool = False
    retracted: bool = False
    at_datacite: bool = True
    alias: str = ""
    notice: str = ""
    retracts: str = ""
    citations: int | None = None
    references: tuple["Paper", ...] = ()
    shown: int | None = None
    update: str = "correction"
    abstract: str = ""
    is_scrap: bool = False
    venue: str = ""
    first_authors: tuple[str, ...] = ()


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


class Library:
    def __init__(self, papers: Iterable[Paper] = ()) -> None:
        self.by_arxiv_id: dict[str, Paper] = {}
        self.by_doi: dict[str, Paper] = {}
        self.aliases: dict[str, str] = {}
        self._with_word: defaultdict[str, set[Paper]] = defaultdict(set)
        self._journal_with_word: defaultdict[str, set[Paper]] = defaultdict(set)
        self.add(*papers)

    def add(self, *papers: Paper) -> None:
        for paper in papers:
            if paper.arxiv_id:
                self.by_arxiv_id[paper.arxiv_id] = paper
            if paper.notice:
                self.aliases[paper.doi] = paper.notice
                continue
            if paper.doi:
                self.by_doi[paper.doi] = paper
            if paper.alias:
                self.aliases[paper.alias] = paper.doi
            for word in words(paper.title):
                if paper.arxiv_id:
                    self._with_word[word].add(paper)
                if paper.doi and paper.agency == "crossref":
                    self._journal_with_word[word].add(paper)

    def nearest_in_journals(self, text: str) -> list[Paper]:
        """Anything that shares a word, the most shared first."""
        rare_first = sorted((self._journal_with_word.get(w, set()) for w in words(text)), key=len)
        hits = set().union(*[papers for papers in rare_first if papers][:3])
        return sorted(hits, key=lambda p: (-sum(p in papers for papers in rare_first), p.doi))

    def search(self, query: str) -> list[Paper]:
        """Quoted phrases in fields, with AND, OR and brackets. All else is a ValueError."""
        if _TOKEN.sub("", query).strip():
            raise ValueError(query)
        tokens = _TOKEN.findall(query)[::-1]
        hits = self._any_of(tokens, "", None)
        if tokens:
            raise ValueError(query)
        return sorted(hits, key=lambda paper: (len(paper.title), paper.arxiv_id, paper.doi))

    def _any_of(
        self, tokens: list[tuple[str, str, str]], field: str, among: set[Paper] | None
    ) -> set[Paper]:
        hits = self._term(tokens, field, among)
        while tokens and tokens[-1][2] in ("AND", "OR"):
            if tokens.pop()[2] == "AND":
                hits = self._term(tokens, field, hits)
            else:
                hits = hits | self._term(tokens, field, among)
        return hits

    def _term(
        self, tokens: list[tuple[str, str, str]], field: str, among: set[Paper] | None
    ) -> set[Paper]:
        name, phrase, mark = tokens.pop() if tokens else ("", "", "")
        if name:
            return self._term(tokens, name, among)
        if mark == "(":
            hits = self._any_of(tokens, field, among)
            if tokens and tokens.pop()[2] == ")":
                return hits
        elif words(phrase):
            return self._phrase(field, phrase, among)
        raise ValueError("a term is missing")

    def _phrase(self, field: str, phrase: str, among: set[Paper] | None) -> set[Paper]:
        if field == "doi":
            paper = self.by_arxiv_id.get(phrase.removeprefix("10.48550/arxiv."))
            return set(filter(None, [paper or self.by_doi.get(phrase)]))
        wanted = f" {' '.join(words(phrase))} "
        if field in ("au", "creators.familyName", "creators.name") and among is not None:
            return {p for p in among if wanted in f" {' '.join(words(' '.join(p.authors)))} "}
        if field not in ("ti", "titles.title"):
            raise ValueError(field)
        pools = [self._with_word.get(word, set()) for word in words(phrase)]
        pool = set.intersection(*sorted(pools if among is None else [among, *pools], key=len))
        return {p for p in pool if " " not in phrase or wanted in f" {' '.join(words(p.title))} "}
