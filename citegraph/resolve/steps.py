"""What can be asked of a registry."""

from enum import StrEnum
from typing import NamedTuple

from citegraph.model.evidence import RegistryEntry

Entries = tuple[RegistryEntry, ...]
"""A registry's answer about one subject. Empty means absent; None stands for "could not ask"."""


class Step(StrEnum):
    """A kind of request. A work passes through these in order. The cache stores their values."""

    DATACITE_ARXIV_IDS = "datacite-arxiv-ids"
    ARXIV_IDS = "arxiv-ids"
    ARXIV_VERSIONS = "arxiv-versions"
    CROSSREF_DOIS = "crossref-dois"
    DATACITE_DOIS = "datacite-dois"
    DOI_ORG = "doi-org"
    DATACITE_TITLES = "datacite-titles"
    DATACITE_WORDS = "datacite-words"
    ARXIV_TITLES = "arxiv-titles"
    CROSSREF_SEARCH = "crossref-search"
    CROSSREF_RETRACTIONS = "crossref-retractions"


class Subject(NamedTuple):
    """A bare id, or a clean title in lower case with the hints that the step sends along."""

    text: str
    surname: str = ""
    year: int | None = None


class Ask(NamedTuple):
    step: Step
    subject: Subject
