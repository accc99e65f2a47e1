"""Settings for the HTML page."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class ExplorerSettings(Section, frozen=True):
    title: Annotated[str, Meta(description="The heading of the page.")] = "citegraph"
