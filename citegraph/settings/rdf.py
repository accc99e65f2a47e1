"""Settings for the knowledge graph and its queries."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class RdfSettings(Section, frozen=True):
    base_iri: Annotated[str, Meta(description="What the IRIs of your data start with.")] = (
        "urn:citegraph:data:"
    )
