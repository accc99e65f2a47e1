"""Settings for the knowledge graph and its queries."""

import re
from typing import Annotated

from msgspec import Meta

from citegraph.settings.section import Section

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
