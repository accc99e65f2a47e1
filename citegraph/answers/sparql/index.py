"""The on-disk index of a Turtle file, kept in the cache folder under the file's hash.

An index is built under a lock and renamed into place, so one that exists is whole.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple

import pyoxigraph
from pyoxigraph import RdfFormat, Store

from citegraph.answers.sparql.tokens import Token, iri_of, namespaces_in, significant, tokenise
from citegraph.store.folder import invalid_turtle

# --------------------------------------------------------------------------------------------------
# The core of the graph, which most queries need alone and which takes far less time to index.
#
# The rest is the single checklist answers, references, authors and tallies. A query can leave them
# out if none of its patterns could match one of their triples.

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


# --------------------------------------------------------------------------------------------------
# The on-disk index of a Turtle file, kept in the cache folder under the file's hash.

KEPT = 4
"""How many indexes stay in the cache: those used last."""

_FORMAT = "v1-oxigraph-" + ".".join(pyoxigraph.__version__.split(".")[:2])
_CORE = "-core"
_UNFINISHED = "unfinished"
_STORE_ERRORS = (OSError, RuntimeError)  # Oxigraph reports damage as a RuntimeError


class Index(NamedTuple):
    """`folder` is None for a graph held in memory, and `note` then says why."""

    store: Store
    prefixes: dict[str, str]
    folder: Path | None = None
    note: str = ""

    @property
    def is_core(self) -> bool:
        return self.folder is not None and self.folder.name.endswith(_CORE)


def open_index(
    turtle: Path, sha256: str, cache: Path, on_indexing: Callable[[], None], query: str = ""
) -> Index:
    """Open the index of `turtle`, which is believed to have this hash, building it if need be.

    Given a `query` that needs no more, it may be an index of the graph's core alone.
    """
    with turtle.open("rb") as file:
        try:
            prefixes = _prefixes(file)
            with suppress(*_STORE_ERRORS):
                return _existing(_folder(cache, sha256), prefixes)
            if query and needs_only_core(query, prefixes):
                with suppress(*_STORE_ERRORS):
                    return _existing(_folder(cache, sha256, core=True), prefixes)
            else:
                sha256 = ""
            on_indexing()
            try:
                return _built(file, cache, prefixes, core_of=sha256)
            except _STORE_ERRORS as error:
                return _in_memory(file, prefixes, f"{cache} cannot be used ({error})")
        except SyntaxError as error:
            raise invalid_turtle(turtle, error.msg) from error


def mark_used(index: Index) -> None:
    if index.folder:
        with suppress(OSError):
            os.utime(index.folder)


def discard(folder: Path) -> None:
    """Remove an index. The rename comes first, so that a kill leaves no half of one in use."""
    unwanted = folder.with_name(f"{_UNFINISHED}-{os.getpid()}-{folder.name}")
    with suppress(OSError):
        folder.rename(unwanted)
    shutil.rmtree(unwanted, ignore_errors=True)


def _folder(cache: Path, sha256: str, *, core: bool = False) -> Path:
    return cache / f"{_FORMAT}-{sha256[:32]}{_CORE if core else ''}"


def _prefixes(file: BufferedReader) -> dict[str, str]:
    parser = pyoxigraph.parse(file, RdfFormat.TURTLE)
    next(parser, None)
    return dict(parser.prefixes)


def _existing(folder: Path, prefixes: dict[str, str]) -> Index:
    index = Index(Store.read_only(str(folder)), prefixes, folder)
    mark_used(index)
    return index


def _built(file: BufferedReader, cache: Path, prefixes: dict[str, str], core_of: str) -> Index:
    """Only the core is indexed if the file has the hash `core_of`."""
    from filelock import FileLock

    cache.mkdir(parents=True, exist_ok=True)
    # A rebuild may have replaced the file since it was hashed, so name what is really read.
    file.seek(0)
    sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    folder = _folder(cache, sha256, core=sha256 == core_of)
    with FileLock(cache / "lock"):
        with suppress(*_STORE_ERRORS):
            return _existing(folder, prefixes)
        discard(folder)
        _prune(cache)
        unfinished = cache / _UNFINISHED
        try:
            (_load_core if sha256 == core_of else _load)(file, Store(unfinished))
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        return _existing(folder, prefixes)


def _load(file: BufferedReader, store: Store) -> None:
    file.seek(0)
    store.bulk_load(file, RdfFormat.TURTLE)
    store.optimize()
    store.flush()


def _load_core(file: BufferedReader, store: Store) -> None:
    file.seek(0)
    # The file is our own, so its IRIs need no checking.
    store.bulk_load(b"".join(core_turtle(file)), RdfFormat.TURTLE, lenient=True)
    store.flush()


def _prune(cache: Path) -> None:
    """Make room for one more index. The caller holds the lock."""
    for abandoned in cache.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    newest_first = sorted(cache.glob("v*-oxigraph-*"), key=lambda old: -old.stat().st_mtime_ns)
    for old in newest_first[KEPT - 1 :]:
        discard(old)


def _in_memory(file: BufferedReader, prefixes: dict[str, str], why: str) -> Index:
    store = Store()
    _load(file, store)
    return Index(store, prefixes, note=f"{why}, so the graph was loaded into memory.")
