"""Every setting, with its default and its description."""

import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field


class Section(msgspec.Struct, frozen=True):
    """Each field has a default and a `Meta(description=...)`, which becomes its comment."""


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
    ] = 12_000


class MatchingSettings(Section, frozen=True):
    fuzzy: Annotated[
        bool, Meta(description="Merge titles that differ. Turn off to see what rests on it.")
    ] = True


class MeasureSettings(Section, frozen=True):
    seed: Annotated[int, Meta(ge=0, description="Seeds the resampling of ranks.")] = 1
    weak_below: Annotated[
        float,
        Meta(
            ge=-1,
            le=0,
            description="A paper is weak on the checklist if its soundness is below this, with "
            "the confidence set below. -0.1 means passing 10 points fewer questions than the "
            "average paper.",
        ),
    ] = -0.1
    sound_above: Annotated[
        float,
        Meta(
            ge=0,
            le=1,
            description="A paper is sound on the checklist if its soundness is above this, with "
            "the same confidence.",
        ),
    ] = 0.1
    confidence: Annotated[
        float,
        Meta(
            gt=0.5,
            lt=1,
            description="How probable a verdict must be before it is given. Higher values call "
            "fewer papers weak or sound, and leave more inconclusive.",
        ),
    ] = 0.8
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


_CHARACTER = r"(?:[A-Za-z0-9\-._~!$&'()*+,;=:@/\u00a1-\ud7ff]|%[0-9A-Fa-f]{2})"
_HOST = r"(?://(?:[\w.~-]+@)?[\w.~-]*(?::[0-9]+)?/|(?!//))"
_BASE_IRI = re.compile(rf"[A-Za-z][A-Za-z0-9+.-]*:{_HOST}{_CHARACTER}*(?:(?<=[/:])|#)")


class RdfSettings(Section, frozen=True):
    base_iri: Annotated[
        str,
        Meta(
            description="What the IRIs of your data start with, such as "
            "https://example.org/review/. It ends with /, # or a colon."
        ),
    ] = "urn:citegraph:data:"
    query_seconds: Annotated[
        float, Meta(ge=0, description="A query is stopped after this long; 0 means never.")
    ] = 60
    query_memory_mb: Annotated[
        int, Meta(ge=0, description="A query is stopped if it needs more memory; 0 means never.")
    ] = 2000
    result_mb: Annotated[
        float, Meta(gt=0, description="The largest result that `citegraph serve` sends.")
    ] = 100

    def __post_init__(self) -> None:
        if not _BASE_IRI.fullmatch(self.base_iri):
            raise ValueError(
                f"base_iri {self.base_iri!r} must be an absolute IRI with no spaces that ends "
                "with /, # or a colon, such as https://example.org/review/"
            )


_Address = Annotated[str, Meta(pattern=r"^https?://[^\s/?#]+[^\s?#]*\Z")]
_Days = Annotated[float, Meta(ge=0, le=36_500)]
_BatchSize = Annotated[int, Meta(ge=1, le=200)]


class ResolveSettings(Section, frozen=True):
    budget_seconds: Annotated[
        Annotated[float, Meta(ge=0)] | None,  # JSON stores infinity as null
        Meta(description="How long one build may spend on look-ups; .inf for no limit."),
    ] = 120
    contact: Annotated[
        str,
        Meta(
            pattern=r"^([A-Za-z0-9._%+'=-]+@[A-Za-z0-9.-]+)?\Z",
            description="Your e-mail address. It is sent to the registries, which then allow "
            "two to three times as many requests.",
        ),
    ] = ""
    timeout_seconds: Annotated[
        float, Meta(gt=0, le=3600, description="How long one reply may take.")
    ] = 30
    refresh_days: Annotated[
        _Days,
        Meta(description="When a found work is asked for again, so that retractions arrive."),
    ] = 60
    not_found_days: Annotated[
        _Days, Meta(description="When a work that was not found is asked for again.")
    ] = 30
    datacite_url: Annotated[_Address, Meta(description="The DataCite REST API.")] = (
        "https://api.datacite.org"
    )
    arxiv_url: Annotated[_Address, Meta(description="The arXiv API.")] = (
        "https://export.arxiv.org/api/query"
    )
    arxiv_pdf_url: Annotated[_Address, Meta(description="Where `scan` fetches arXiv's PDFs.")] = (
        "https://export.arxiv.org/pdf"
    )
    crossref_url: Annotated[_Address, Meta(description="The Crossref REST API.")] = (
        "https://api.crossref.org"
    )
    doi_url: Annotated[_Address, Meta(description="The DOI resolver.")] = "https://doi.org"
    datacite_id_batch: Annotated[_BatchSize, Meta(description="Ids in a DataCite request.")] = 50
    datacite_title_batch: Annotated[
        _BatchSize, Meta(description="Titles in a DataCite request.")
    ] = 20
    arxiv_id_batch: Annotated[_BatchSize, Meta(description="Ids in an arXiv request.")] = 100
    arxiv_title_batch: Annotated[_BatchSize, Meta(description="Titles in an arXiv request.")] = 20
    crossref_id_batch: Annotated[_BatchSize, Meta(description="DOIs in a Crossref request.")] = 50
    semantic_scholar: Annotated[
        bool,
        Meta(
            description="Ask Semantic Scholar for each work's worldwide citation count and, with "
            "`bibliographies`, for each scanned paper's reference list. A key is read from the "
            "environment variable SEMANTIC_SCHOLAR_API_KEY."
        ),
    ] = False
    semantic_scholar_url: Annotated[_Address, Meta(description="Semantic Scholar's Graph API.")] = (
        "https://api.semanticscholar.org/graph/v1"
    )


class ThemeSettings(Section, frozen=True):
    taxonomy: Annotated[
        Path | None,
        Meta(description="A file of themes that extends or replaces the built-in ones."),
    ] = None


class RoleSettings(Section, frozen=True):
    taxonomy: Annotated[
        Path | None,
        Meta(description="A file of further example notes and cues for the roles of citations."),
    ] = None


class TopicSettings(Section, frozen=True):
    taxonomy: Annotated[
        Path | None,
        Meta(description="A file of topics that extends or replaces the built-in ones."),
    ] = None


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
        Meta(description="arXiv metadata snapshots, or your libraries in BibTeX, RIS or CSL-JSON."),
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
    bibliographies: Annotated[
        bool,
        Meta(
            description="Also count the citations in whole reference lists, read from the "
            "paper.txt or paper.pdf beside each scan."
        ),
    ] = False
    skip_absent_references: Annotated[
        bool,
        Meta(
            description="Do not count a reference that a scan lists but that the paper's own "
            "reference list is proved to lack."
        ),
    ] = True
    matching: MatchingSettings = field(default_factory=MatchingSettings)
    resolve: ResolveSettings = field(default_factory=ResolveSettings)
    themes: ThemeSettings = field(default_factory=ThemeSettings)
    roles: RoleSettings = field(default_factory=RoleSettings)
    topics: TopicSettings = field(default_factory=TopicSettings)
    measures: MeasureSettings = field(default_factory=MeasureSettings)
    rdf: RdfSettings = field(default_factory=RdfSettings)
    explorer: ExplorerSettings = field(default_factory=ExplorerSettings)
