"""The words in which outside services ask to be credited."""

from citegraph.model.corpus import Corpus

ARXIV_THANKS = "Thank you to arXiv for use of its open access interoperability."
"""arXiv's own wording: https://info.arxiv.org/help/api/index.html"""

SEMANTIC_SCHOLAR = "Semantic Scholar"
SEMANTIC_SCHOLAR_CREDIT = (
    f"Citation data from {SEMANTIC_SCHOLAR} (https://www.semanticscholar.org)."
)


def semantic_scholar_credit(corpus: Corpus) -> tuple[str, ...]:
    """The credit if the build holds data from Semantic Scholar, and otherwise nothing."""
    return (
        (SEMANTIC_SCHOLAR_CREDIT,)
        if corpus.evidence.world_counts or corpus.evidence.reference_lists
        else ()
    )


def credits_of(corpus: Corpus) -> tuple[str, ...]:
    """The sentences that go with any output of a build."""
    return ARXIV_THANKS, *semantic_scholar_credit(corpus)
