"""Settings for giving works their topics."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class TopicSettings(Section, frozen=True):
    taxonomy: Annotated[
        Path | None,
        Meta(description="A file of topics that extends or replaces the built-in ones."),
    ] = None
