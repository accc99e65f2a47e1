"""Every setting, with its default and its description."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from citegraph.settings.explorer import ExplorerSettings
from citegraph.settings.matching import MatchingSettings
from citegraph.settings.measures import MeasureSettings
from citegraph.settings.rdf import RdfSettings
from citegraph.settings.resolve import ResolveSettings
from citegraph.settings.section import Section
from citegraph.settings.themes import ThemeSettings
from citegraph.settings.topics import TopicSettings

FORMAT_VERSION = 1


class Settings(Section, frozen=True):
    format_version: Annotated[
        int, Meta(ge=1, le=FORMAT_VERSION, description="The version of this file's format.")
    ] = FORMAT_VERSION
    scans: Annotated[
        tuple[Path, ...],
        Meta(description="Files, folders and archives to read when the command names none."),
    ] = ()
    out: Annotated[Path, Meta(description="The build's folder.")] = Path("out")
    strict: Annotated[
        bool, Meta(description="Fail, and keep the previous outputs, if an input has a problem.")
    ] = False
    offline: Annotated[
        bool, Meta(description="Use the cache and catalogues alone; open no connection.")
    ] = False
    catalog: Annotated[
        tuple[Path, ...],
        Meta(description="arXiv metadata snapshots to consult before the network."),
    ] = ()
    lock: Annotated[
        Path | None,
        Meta(description="A file that keeps the look-ups of a build, for others to reuse."),
    ] = None
    frozen: Annotated[
        bool, Meta(description="Use the lock file alone: no cache, catalogue or network.")
    ] = False
    overrides: Annotated[
        Path, Meta(description="Your corrections. `citegraph review` writes to this file.")
    ] = Path("overrides.yaml")
    prefer_scan: Annotated[
        Literal["newest", "oldest"] | Annotated[int, Meta(ge=1)],
        Meta(
            description="Which of a paper's scans gives its flags, claims and checklist: "
            "newest, oldest, or a scan version such as 4 (else the newest)."
        ),
    ] = "newest"
    matching: MatchingSettings = field(default_factory=MatchingSettings)
    resolve: ResolveSettings = field(default_factory=ResolveSettings)
    themes: ThemeSettings = field(default_factory=ThemeSettings)
    topics: TopicSettings = field(default_factory=TopicSettings)
    measures: MeasureSettings = field(default_factory=MeasureSettings)
    rdf: RdfSettings = field(default_factory=RdfSettings)
    explorer: ExplorerSettings = field(default_factory=ExplorerSettings)
