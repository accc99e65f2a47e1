"""A work as the API hands it out."""

from msgspec.structs import asdict

from citegraph.model import identity
from citegraph.model.corpus import Corpus


class Work(identity.Work, frozen=True):
    """One distinct work. `cited_by` counts the distinct papers that cite it, as in works.csv."""

    cited_by: int = 0


def count_citers(corpus: Corpus, work: identity.Work) -> int:
    return corpus.influence[work.key].cited_by if work.key in corpus.influence else 0


def with_count(corpus: Corpus, work: identity.Work) -> Work:
    return Work(**asdict(work), cited_by=count_citers(corpus, work))
