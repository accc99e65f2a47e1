"""Settings for looking works up."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section

_Address = Annotated[str, Meta(pattern=r"^https?://[^\s/?#]+[^\s?#]*\Z")]
_Days = Annotated[float, Meta(ge=0, le=36_500)]
_BatchSize = Annotated[int, Meta(ge=1, le=200)]


class ResolveSettings(Section, frozen=True):
    budget_seconds: Annotated[
        Annotated[float, Meta(ge=0)] | None,  # JSON stores infinity as null
        Meta(description="How long one build may spend on look-ups; .inf for no limit."),
    ] = 120
    contact: Annotated[
        str,
        Meta(
            pattern=r"^([A-Za-z0-9._%+'=-]+@[A-Za-z0-9.-]+)?\Z",
            description="Your e-mail address. It is sent to the registries, which then allow "
            "two to three times as many requests.",
        ),
    ] = ""
    timeout_seconds: Annotated[
        float, Meta(gt=0, le=3600, description="How long one reply may take.")
    ] = 30
    refresh_days: Annotated[
        _Days,
        Meta(description="When a found work is asked for again, so that retractions arrive."),
    ] = 60
    not_found_days: Annotated[
        _Days, Meta(description="When a work that was not found is asked for again.")
    ] = 30
    datacite_url: Annotated[_Address, Meta(description="The DataCite REST API.")] = (
        "https://api.datacite.org"
    )
    arxiv_url: Annotated[_Address, Meta(description="The arXiv API.")] = (
        "https://export.arxiv.org/api/query"
    )
    crossref_url: Annotated[_Address, Meta(description="The Crossref REST API.")] = (
        "https://api.crossref.org"
    )
    doi_url: Annotated[_Address, Meta(description="The DOI resolver.")] = "https://doi.org"
    datacite_id_batch: Annotated[_BatchSize, Meta(description="Ids in a DataCite request.")] = 50
    datacite_title_batch: Annotated[
        _BatchSize, Meta(description="Titles in a DataCite request.")
    ] = 20
    arxiv_id_batch: Annotated[_BatchSize, Meta(description="Ids in an arXiv request.")] = 100
    arxiv_title_batch: Annotated[_BatchSize, Meta(description="Titles in an arXiv request.")] = 20
    crossref_id_batch: Annotated[_BatchSize, Meta(description="DOIs in a Crossref request.")] = 50
