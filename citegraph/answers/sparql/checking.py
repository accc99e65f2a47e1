"""Deciding whether a query may run, and explaining one that cannot be read.

Only Oxigraph's own parser decides, because a second parser would disagree with it somewhere. It
never reads an update as a query. To find SERVICE, we give it a copy in which that word is misspelt
everywhere. In a string, IRI, comment or name this does no harm, so the copy fails to parse only if
the word was the keyword.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from string import ascii_lowercase

from pyoxigraph import Store

from citegraph.answers.sparql.messages import READ_ONLY, BadQueryError, RefusedQueryError
from citegraph.answers.sparql.tokens import (
    Token,
    decode_escapes,
    for_oxigraph,
    iri_of,
    namespaces_in,
    significant,
    tokenise,
)
from citegraph.text.english import did_you_mean

_SERVICE = re.compile("(s)(ervi)(ce)", re.IGNORECASE | re.ASCII)
_ESCAPED_LETTER = re.compile(r"\\\\|\\(?:u00|U000000)([46][1-9A-Fa-f]|[57][0-9Aa])")
_UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "CREATE", "DROP", "COPY", "MOVE", "ADD", "WITH")
_PLACE = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
# Oxigraph reports a place up to a keyword's length past the fault. Wider gaps reveal the token.
_GAP = " " * 24
_SHOWN = 60
_HINTS = {
    "variable that is unbound": "with GROUP BY or an aggregate, every selected variable must be "
    "grouped or aggregated",
    "Duplicated variable": "a variable is selected twice",
    "overrides an existing variable": "AS names a variable that is already in use",
    "same number of values": "each row of VALUES needs one value for each variable",
    "SELECT * is not authorized": "SELECT * cannot be used with GROUP BY",
}


def checked(query: str, prefixes: Mapping[str, str], allow_service: bool) -> str:
    """The text to give Oxigraph. Raises if the query is invalid or not allowed."""
    query = decode_escapes(query)
    if re.search("[\ud800-\udfff]", query):
        raise BadQueryError("the query is not valid Unicode text.")
    tokens = tokenise(query)
    namespaces = namespaces_in(significant(tokens), prefixes)
    text = "".join(for_oxigraph(token, namespaces) for token in tokens)
    plain = _ESCAPED_LETTER.sub(
        lambda found: chr(int(found[1], 16)) if found[1] else found[0], text
    )
    if (
        not allow_service
        and _SERVICE.search(plain)
        and _parser_error(_with_service_misspelt(plain), prefixes)
    ):
        raise explain(query, prefixes, allow_service)
    return text


def explain(
    query: str, prefixes: Mapping[str, str], allow_service: bool
) -> BadQueryError | RefusedQueryError:
    """Why a query was not accepted."""
    query = decode_escapes(query)
    tokens = significant(tokenise(query))
    if not tokens:
        return BadQueryError("the query is empty.")
    if _is_update(tokens):
        return RefusedQueryError(READ_ONLY)
    namespaces = namespaces_in(tokens, prefixes)
    pieces = [_stand_in(token, namespaces, allow_service) + _GAP for token in tokens]
    spaced = _with_service_misspelt("".join(pieces))
    index, cause = _locate(_parser_error(spaced, prefixes), spaced, pieces)
    if not allow_service and _calls_service(tokens if index is None else tokens[: index + 1]):
        return RefusedQueryError(
            "SERVICE is refused, since it would send data to another server. "
            "Pass --allow-service if you want that."
        )
    if index is None:
        return BadQueryError(f"syntax error{': ' + cause if cause else '.'}")
    return _syntax_error(query, tokens, index, cause, namespaces)


def _with_service_misspelt(text: str) -> str:
    """Misspell "service" in a way that occurs nowhere else, so that no two names become one."""
    taken = set(re.findall("s(?=([a-z]{4})ce)", text.lower())) | {"ervi"}
    spellings = map("".join, product(ascii_lowercase, repeat=4))
    middle = next(spelling for spelling in spellings if spelling not in taken)

    def misspell(found: re.Match[str]) -> str:
        pairs = zip(middle, found[2], strict=True)
        return found[1] + "".join(n.upper() if old.isupper() else n for n, old in pairs) + found[3]

    return _SERVICE.sub(misspell, text)


def _parser_error(text: str, prefixes: Mapping[str, str]) -> str:
    """What the parser says against a query that holds no SERVICE; "" if it has no objection."""
    try:
        Store().query(text, prefixes=dict(prefixes))
    except SyntaxError as error:
        return str(error)
    # The syntax is right, and the real run will report any other fault.
    except RuntimeError:
        pass
    return ""


def _stand_in(token: Token, namespaces: Mapping[str, str], allow_service: bool) -> str:
    # GRAPH has the syntax of SERVICE, and calls nobody.
    if allow_service and token.is_word("SERVICE", "SILENT"):
        return "GRAPH" if token.is_word("SERVICE") else ""
    return for_oxigraph(token, namespaces)


def _is_update(tokens: Sequence[Token]) -> bool:
    words = (token for token in tokens if token.kind == "word")
    first = next((word for word in words if not word.is_word("PREFIX", "BASE")), None)
    return first is not None and first.text.upper().startswith(_UPDATES)


def _calls_service(tokens: Sequence[Token]) -> bool:
    """Whether the tokens up to a fault show the keyword, which may be glued to its neighbours."""
    words = [token.text for token in tokens if token.kind == "word"]
    prefixes = [token.text.partition(":")[0] for token in tokens[-2:] if token.kind == "name"]
    return any(map(_SERVICE.search, words + prefixes))


def _locate(complaint: str, spaced: str, pieces: Sequence[str]) -> tuple[int | None, str]:
    """The index of the token at fault, which is one past the last for the query's end."""
    found = _PLACE.search(complaint)
    if found is None:
        return None, complaint
    lines_before = spaced.split("\n")[: int(found[1]) - 1]
    offset = sum(len(line) + 1 for line in lines_before) + int(found[2]) - 1
    return bisect_right(list(accumulate(map(len, pieces))), offset), found[3]


def _syntax_error(
    query: str, tokens: Sequence[Token], index: int, cause: str, namespaces: Mapping[str, str]
) -> BadQueryError:
    for sign, hint in _HINTS.items():
        if sign in cause:
            return BadQueryError(f"the query is not valid: {hint}.")
    if "Prefix not found" in cause:
        index = next((i for i, t in enumerate(tokens) if _undeclared(t, namespaces)), index)
    index = next((i for i, t in enumerate(tokens[:index]) if t.kind == "unclosed"), index)
    if index >= len(tokens):
        end = tokens[-1].start + len(tokens[-1].text)
        return _at(query, end, "the query ends too early. Is a } or ) missing?")
    token = tokens[index]
    if token.kind == "unclosed":
        return _at(query, token.start, "this string is not closed.")
    if _undeclared(token, namespaces):
        prefix = token.text.partition(":")[0] + ":"
        suggestion = did_you_mean(prefix, (f"{known}:" for known in namespaces))
        return _at(query, token.start, f"the prefix {prefix} is not declared.{suggestion}")
    # Oxigraph notices a misused variable only where its group closes, and does not say so.
    scoped = token.text == "}" and any(earlier.is_word("AS") for earlier in tokens[:index])
    advice = " (or AS names a variable that is already in use, or GROUP BY lacks one)"
    return _at(query, token.start, f"unexpected {token.text[:_SHOWN]}{advice if scoped else ''}")


def _undeclared(token: Token, namespaces: Mapping[str, str]) -> bool:
    is_blank_node = token.text.startswith("_:")
    return token.kind == "name" and not is_blank_node and iri_of(token, namespaces) is None


def _at(query: str, offset: int, message: str) -> BadQueryError:
    line = query.count("\n", 0, offset) + 1
    before = query[:offset].rpartition("\n")[2].replace("\t", " ")
    after = query[offset : offset + _SHOWN].partition("\n")[0]
    shown = before[-_SHOWN:]
    return BadQueryError(
        f"syntax error at line {line}, column {len(before) + 1}: {message}\n"
        f"  {shown}{after}\n  {' ' * len(shown)}^"
    )
