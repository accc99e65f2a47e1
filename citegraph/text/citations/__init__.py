"""The one parser of references, from a title with a note to a whole citation in any usual style."""

from citegraph.text.citations.bylines import is_surname, read_byline
from citegraph.text.citations.notes import short_name_in
from citegraph.text.citations.parser import is_plain_title, parse_reference, possible_titles
from citegraph.text.citations.parts import ParsedReference, has_volume, starts_with_venue

__all__ = [
    "ParsedReference",
    "has_volume",
    "is_plain_title",
    "is_surname",
    "parse_reference",
    "possible_titles",
    "read_byline",
    "short_name_in",
    "starts_with_venue",
]
