"""Settings for deciding which references are one work."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class MatchingSettings(Section, frozen=True):
    fuzzy: Annotated[
        bool, Meta(description="Merge titles that differ. Turn off to see what rests on it.")
    ] = True
