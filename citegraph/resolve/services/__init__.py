"""One module for each registry, and the order in which the cascade asks them.

A registry's module declares its `Service` and its `Step`s. To be asked, it needs only a line here.
"""

from citegraph.resolve.services import arxiv, crossref, datacite, doi_org, semantic_scholar
from citegraph.resolve.services.common import Service
from citegraph.settings.schema import ResolveSettings

RESOLVER = doi_org.DOIS
"""It knows every DOI, so it alone can say that one does not exist."""

# Each of these is tried in order, until a step has the answer.
FOR_ARXIV_ID = (datacite.ARXIV_IDS, arxiv.IDS)
FOR_DOI = (crossref.DOIS, datacite.DOIS, RESOLVER)
FOR_TITLE = (datacite.TITLES, datacite.WORDS, arxiv.TITLES, crossref.SEARCH)
FOR_RETRACTION = (crossref.RETRACTIONS, datacite.DOIS, crossref.ONE_DOI, RESOLVER)

STEPS = tuple(
    dict.fromkeys(
        (
            *(*FOR_ARXIV_ID, arxiv.VERSIONS, *FOR_DOI, *FOR_TITLE, *FOR_RETRACTION),
            *(semantic_scholar.COUNTS, semantic_scholar.LISTS),
        )
    )
)
"""Every step once. An earlier one is served first, because it feeds the later ones."""

SOURCE_NAMES = {step.service.source: step.service.name for step in STEPS}
"""The name of the service behind each `source` of an entry."""


def services_in_use(settings: ResolveSettings) -> list[Service]:
    services = dict.fromkeys(step.service for step in STEPS)
    return [service for service in services if service.is_used(settings)]
