"""Settings for soundness, influence and communities."""

from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section


class MeasureSettings(Section, frozen=True):
    seed: Annotated[int, Meta(ge=0, description="Seeds communities, layout and resampling.")] = 1
    weak_below: Annotated[
        float,
        Meta(
            ge=-1,
            le=0,
            description="A paper is weak if its soundness is below this. -0.1 means passing 10 "
            "points fewer questions than the other papers do on the same questions.",
        ),
    ] = -0.1
    sound_above: Annotated[
        float, Meta(ge=0, le=1, description="A paper is sound if its soundness is above this.")
    ] = 0.1
    min_answers: Annotated[
        int,
        Meta(
            ge=1,
            description="A paper gets a soundness score if it has this many applicable answers "
            "to questions that another paper answers too.",
        ),
    ] = 5
    influential_rank: Annotated[
        int, Meta(ge=1, description="A work is influential if it ranks this high or higher...")
    ] = 50
    influential_citations: Annotated[
        int,
        Meta(
            ge=1,
            description="...and at least this many papers cite it. A sound paper with fewer is "
            "overlooked.",
        ),
    ] = 2
    recent_years: Annotated[
        int, Meta(ge=1, description="How many of the corpus's latest years count as recent.")
    ] = 2
    community_resolution: Annotated[
        float, Meta(gt=0, le=100, description="Higher values give more and smaller communities.")
    ] = 1.0
    resamples: Annotated[
        int, Meta(ge=40, le=100_000, description="How many resamples make a rank's interval.")
    ] = 1000
