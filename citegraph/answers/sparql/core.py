"""The core of the graph, which most queries need alone and which takes far less time to index.

The rest is the single checklist answers, references, authors and tallies. A query can leave them
out if none of its patterns could match one of their triples.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import IO

from citegraph.answers.sparql.tokens import Token, iri_of, namespaces_in, significant, tokenise

# An answer's name starts with `its:`, which each scan declares anew.
DETAIL_KINDS = ("its", "author", "reference", "role", "tally")
DETAIL_TERMS = """
    biro:BibliographicReference biro:references cg:CategoryTally cg:UncountedMeasurement cg:about
    cg:applicableInCategory cg:applies cg:category cg:givenArXivId cg:givenAuthors cg:givenDoi
    cg:givenRelevance cg:givenTitle cg:givenUrl cg:givenVenue cg:givenYear cg:inBibliography
    cg:justification cg:matchMethod cg:matchScore cg:metric cg:module cg:passedInCategory
    cg:position cg:reason cg:verdict dqv:QualityMeasurement dqv:computedOn dqv:isMeasurementOf
    dqv:value foaf:Agent foaf:name pro:RoleInTime pro:isHeldBy pro:withRole prov:wasAttributedTo
    prov:wasDerivedFrom rdf:type cg:partial cg:partialInCategory cg:givenAnswer cg:quotation
    cg:page
""".split()  # noqa: SIM905 - a list of so many would fill a page
"""Every class and property of the things of those kinds."""

# We write each subject as a paragraph of its own.
_DETAIL = re.compile(rf"(?:{'|'.join(DETAIL_KINDS)}):".encode())
_CHUNK_BYTES = 1 << 22
_TERMS = ("variable", "name", "iri", "string", "number")
_OPENING, _CLOSING = ("{", "[", "("), ("}", "]", ")")


def core_turtle(file: IO[bytes]) -> Iterator[bytes]:
    """Only for a file that is just as we wrote it."""
    rest = b""
    while chunk := file.read(_CHUNK_BYTES):
        *paragraphs, rest = (rest + chunk).split(b"\n\n")
        yield b"\n".join([*(own for own in paragraphs if not _DETAIL.match(own)), b""])
    yield rest


def needs_only_core(query: str, prefixes: Mapping[str, str]) -> bool:
    """False wherever there is any doubt, which only costs time."""
    tokens = significant(tokenise(query))
    namespaces = namespaces_in(tokens, prefixes)
    detail = {iri_of(Token("name", term, 0), prefixes) for term in DETAIL_TERMS}
    for token in tokens:
        hides_a_term = "\\" in token.text and token.kind != "string"
        if token.is_word("DESCRIBE", "BASE") or hides_a_term or iri_of(token, namespaces) in detail:
            return False
    return not any(_matches_anything(*own) for own in _in_patterns(tokens))


def _in_patterns(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token that may be part of a triple pattern, between its neighbours."""
    in_pattern = [False]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.text in _OPENING:
            starts_expression = before.kind == "word" and before.text != "a"
            in_pattern.append(token.text != "(" or (in_pattern[-1] and not starts_expression))
        elif token.text in _CLOSING:
            in_pattern = in_pattern[:-1] or [False]
        elif token.is_word("SELECT"):
            in_pattern[-1] = False
        elif in_pattern[-1]:
            yield before, token, after


def _matches_anything(before: Token, token: Token, after: Token) -> bool:
    if token.kind == "variable":
        follows_subject = before.kind in _TERMS or before.text in (";", "[", "]")
        has_object = after.kind in _TERMS or after.text in ("[", "(")
        return follows_subject and (has_object or after.is_word("TRUE", "FALSE"))
    if token.text == "a":
        return before.text == "^" or after.kind not in ("name", "iri") or after.text[0] == "_"
    if token.text == ",":  # as in `?x a cg:Scan, ?other`
        is_constant = after.kind in ("name", "iri") and after.text[0] != "_"
        return before.kind in ("name", "iri") and not is_constant
    # A negated property, a path that may have no step, or something that we do not know.
    return token.kind == "symbol" and token.text not in (".", ";", "|", "/", "^", "+", "^^")
