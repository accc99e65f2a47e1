"""Settings for sorting red flags into themes."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class ThemeSettings(Section, frozen=True):
    taxonomy: Annotated[
        Path | None,
        Meta(description="A file of themes that extends or replaces the built-in ones."),
    ] = None
