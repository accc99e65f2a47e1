"""Which works an export holds: any list that the terminal can show."""

from dataclasses import dataclass
from typing import NamedTuple

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.answers.works import lists
from citegraph.answers.works.lists import ListName, weak_citers
from citegraph.answers.works.ranking import Ranked, Ranking, rank_works
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Measure


class Chosen(NamedTuple):
    """The chosen works in order, each with its rank if it has one, and the papers that follow."""

    ranks: dict[str, Ranked | None]
    citers: list[str]
    ranking: Ranking


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The rows of `citegraph top`, or with `list_name` of `citegraph list`. By default, all."""

    work_filter: WorkFilter = EVERYTHING
    measure: Measure = Measure.CITED_BY
    list_name: ListName | None = None
    limit: int | None = None
    with_citers: bool = False
    """Whether the papers that cite those rows follow them."""

    def works(self, corpus: Corpus) -> list[Work]:
        chosen = self.chosen(corpus)
        return [corpus.works[key] for key in (*chosen.ranks, *chosen.citers)]

    def chosen(self, corpus: Corpus) -> Chosen:
        if self.list_name and self.measure != Measure.CITED_BY:
            raise UsageError("--by does not go with --list, as each list has its own order.")
        if self.list_name == ListName.CITES_WEAK:
            rows = weak_citers(corpus, self.work_filter)
            ranks: dict[str, Ranked | None] = dict.fromkeys(row.work for row in rows[: self.limit])
            ranking = Ranking(self.measure, [], len(rows))
        else:
            if self.list_name is None:
                ranking = rank_works(corpus, self.work_filter, self.measure, limit=self.limit)
            else:
                ranked_list = lists.RANKED_LISTS[self.list_name]
                ranking = ranked_list(corpus, self.work_filter, limit=self.limit)
            ranks = {row.work: row for row in ranking.rows}
            ranks |= dict.fromkeys(key for key, _ in ranking.unranked)
        citations = corpus.citations if self.with_citers else ()
        citers = dict.fromkeys(c.citing for c in citations if c.cited in ranks)
        return Chosen(ranks, [key for key in citers if key not in ranks], ranking)


ALL_WORKS = Choice()
