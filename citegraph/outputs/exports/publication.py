"""Where and as what a work appeared, as far as its venue or its DOI tells."""

import re
from enum import Enum, auto
from typing import NamedTuple

from citegraph.identity import Outlet, is_published, outlet_of
from citegraph.model.identity import Work

_NO_VENUE = re.compile(r"arxiv|^preprint$|^corr\b|unknown", re.IGNORECASE)
_JOURNAL = re.compile(
    r"\b(journal|transactions|letters|review|surveys|nature|science|communications|magazine"
    r"|tmlr|jmlr|tacl|pnas|plos|access)\b",
    re.IGNORECASE,
)
_MEETING = re.compile(
    r"\b(conference|workshop|symposium|meeting|proceedings(?! of the national academy)|advances in"
    r"|neurips|nips|icml|iclr|acl|emnlp|naacl|eacl|coling|colm|aaai|ijcai|cvpr|iccv|eccv|kdd|chi"
    r"|facct|aies|icse|fse|ase|issta|usenix|ccs|ndss|sigir|aistats|pmlr|findings|corl|satml|www"
    r"|msr|icsme|saner|sosp|osdi|uist|cscw|interspeech|icassp|icra|uai|aamas|s&p)(?![a-z.])",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![\d:.(–-])(?:19|20)\d\d(?![\d–-])|(?<=\()(?:19|20)\d\d(?=\))")
_YEARS_TO_PRINT = 4
_ANTHOLOGY = re.compile(r"10\.(?:18653|3115)/v1/(?:(\d{4})\.([a-z]+)-([a-z]*)|([pnde])(\d\d)-[12])")
_ANTHOLOGY_LETTERS = {"p": "acl", "n": "naacl", "d": "emnlp", "e": "eacl"}
_MEETING_DOI = re.compile(
    r"10\.(?:18653|3115|14722|24963|21437|1609/aaai)|10\.1145/\d{7}\.\d+$"
    r"|10\.1109/(?:[a-z-]+\d{5}|cvpr|iccv|icse|icassp|icra|sp)\."
)
_CHAPTER_DOI = re.compile(r"10\.\d+/97[89][\d-]+[_.]")
_BOOK_DOI = re.compile(r"10\.\d+/(?:[a-z]+/?)?97[89][\d-]{10}")
# These hold data, software and reports.
_REPOSITORY_DOI = re.compile(r"10\.(?:7910|5061|57967|6028|17185)/")


class PublicationKind(Enum):
    JOURNAL_ARTICLE = auto()
    CONFERENCE_PAPER = auto()
    CHAPTER = auto()
    BOOK = auto()
    PREPRINT = auto()
    OTHER = auto()


class Publication(NamedTuple):
    """`year` is that of the venue where it names one, and may be later than the preprint's."""

    kind: PublicationKind
    venue: str
    year: int | None

    @property
    def lacks_venue(self) -> bool:
        unbound = (PublicationKind.BOOK, PublicationKind.PREPRINT, PublicationKind.OTHER)
        return not self.venue and self.kind not in unbound


def publication_of(work: Work) -> Publication:
    """Neither scans nor the model record the kind, so it is read from the names."""
    venue = venue_of(work)
    # The DOI of a work under review or on a server other than arXiv may be that server's.
    is_printed = is_published(work.doi, "") and outlet_of(venue) is not Outlet.PREPRINT
    doi = work.doi if is_printed and not _REPOSITORY_DOI.match(work.doi) else ""
    if doi and (not venue or venue.startswith("http")):
        venue = _anthology_venue(doi)
    kind = _kind(work, doi, venue)
    if kind in (PublicationKind.PREPRINT, PublicationKind.OTHER) or not work.year:
        return Publication(kind, venue, work.year)
    named = (int(year) for year in _YEAR.findall(venue))
    year = next((n for n in named if 0 <= n - work.year <= _YEARS_TO_PRINT), work.year)
    return Publication(kind, venue, year)


def venue_of(work: Work) -> str:
    """The venue, unless it only says that there is none."""
    nowhere = outlet_of(work.venue) is Outlet.UNKNOWN or _NO_VENUE.search(work.venue)
    return "" if nowhere else work.venue


def _kind(work: Work, doi: str, venue: str) -> PublicationKind:
    """`doi` is a publisher's, or empty."""
    if not doi and (not venue or outlet_of(venue) is Outlet.PREPRINT):
        return PublicationKind.PREPRINT if work.arxiv_id else PublicationKind.OTHER
    if venue.startswith("http"):
        return PublicationKind.OTHER
    if _MEETING.search(venue):
        return PublicationKind.CONFERENCE_PAPER
    if _CHAPTER_DOI.match(doi):
        return PublicationKind.CHAPTER
    if _JOURNAL.search(venue) or outlet_of(venue) is Outlet.JOURNAL:
        return PublicationKind.JOURNAL_ARTICLE
    if _MEETING_DOI.match(doi):
        return PublicationKind.CONFERENCE_PAPER
    if _BOOK_DOI.match(doi):
        return PublicationKind.BOOK
    return PublicationKind.JOURNAL_ARTICLE if doi else PublicationKind.OTHER


def _anthology_venue(doi: str) -> str:
    """A DOI of the ACL Anthology spells out the meeting and its year."""
    found = _ANTHOLOGY.match(doi)
    if not found:
        return ""
    year, meeting, volume, letter, short_year = found.groups()
    if letter:
        return f"Proceedings of {_ANTHOLOGY_LETTERS[letter].upper()} 20{short_year}"
    if meeting == "findings":
        return f"Findings of {volume.upper()} {year}"
    return f"Proceedings of {meeting.upper()} {year}"
