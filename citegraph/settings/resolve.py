"""Settings for looking works up."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class ResolveSettings(Section, frozen=True):
    budget_seconds: Annotated[
        float, Meta(ge=0, description="How long one build may spend on look-ups.")
    ] = 120
