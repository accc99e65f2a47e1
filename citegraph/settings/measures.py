"""Settings for soundness, influence and communities."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class MeasureSettings(Section, frozen=True):
    seed: Annotated[int, Meta(ge=0, description="Seeds communities, layout and resampling.")] = 1
