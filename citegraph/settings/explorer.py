"""Settings for the HTML page."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class ExplorerSettings(Section, frozen=True):
    title: Annotated[str, Meta(description="The heading of the page.")] = "citegraph"
    max_works: Annotated[
        int,
        Meta(ge=1, description="The page holds the most-cited works, up to this many..."),
    ] = 120_000
    max_papers: Annotated[
        int,
        Meta(ge=1, description="...and stops earlier if it holds this many scanned papers."),
    ] = 12_000
    justified_papers: Annotated[
        int,
        Meta(
            ge=0,
            description="How many scanned papers, the most cited first, keep the justification of "
            "each checklist answer on the page. Each adds about 4 kB.",
        ),
    ] = 100
