"""Which works an export holds: any list that the terminal can show."""

from dataclasses import dataclass

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.answers.works import lists
from citegraph.answers.works.lists import ListName
from citegraph.answers.works.ranking import rank_works
from citegraph.answers.works.weak_citers import weak_citers
from citegraph.errors import UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Measure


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
        keys = dict.fromkeys(self._keys(corpus)[: self.limit])
        if self.with_citers:
            keys |= dict.fromkeys([c.citing for c in corpus.citations if c.cited in keys])
        return [corpus.works[key] for key in keys]

    def _keys(self, corpus: Corpus) -> list[str]:
        if self.list_name is None:
            ranking = rank_works(corpus, self.work_filter, self.measure)
            return [*(row.work for row in ranking.rows), *(key for key, _ in ranking.unranked)]
        if self.measure != Measure.CITED_BY:
            raise UsageError("--by does not go with --list, as each list has its own order.")
        if self.list_name == ListName.CITES_WEAK:
            return [citer.work for citer in weak_citers(corpus, self.work_filter)]
        return [
            row.work for row in lists.RANKED_LISTS[self.list_name](corpus, self.work_filter).rows
        ]


ALL_WORKS = Choice()
