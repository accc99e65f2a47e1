"""Put the data, the scripts and the drawing library into one file."""

import base64
import zlib
from collections.abc import Iterable, Iterator
from importlib.resources import files

import msgspec
from pyvis.network import Network

from citegraph.model.corpus import Corpus
from citegraph.outputs.explorer.details import details_of
from citegraph.outputs.explorer.findings import comparison_data, describe_pairs, describe_themes
from citegraph.outputs.explorer.health import describe_health
from citegraph.outputs.explorer.index import WorkSelection, describe_filters, index_of
from citegraph.outputs.offline_page import bundle, render_offline

FORMAT_VERSION = 2
CHUNK_BYTES = 160_000
COMPRESSION_LEVEL = 4  # level 5 takes nearly twice as long, and saves 4%
STYLES = ("theme", "base", "frame", "list", "map", "panel", "pictures", "narrow")


def page_parts(corpus: Corpus) -> Iterator[bytes]:
    """The file, a piece at a time, so that the details are never all in memory.

    The index loads at once. Every other block of data is unpacked when it is first needed.
    """
    selection = WorkSelection(corpus)
    start, body_end, end = _frame(selection).rpartition(b"</body>")
    yield start
    yield _block("health", msgspec.json.encode(describe_health(selection)))
    yield _block("comparison", msgspec.json.encode(comparison_data(selection)))
    starts: list[int] = []
    for first, run in _runs(details_of(selection)):
        yield _block(f"details-{len(starts)}", b"[%b]" % b",".join(run))
        starts.append(first)
    yield _block("starts", msgspec.json.encode(starts))
    yield body_end + end


def _frame(selection: WorkSelection) -> bytes:
    corpus = selection.corpus
    index = {
        "format_version": FORMAT_VERSION,
        **index_of(selection),
        **describe_filters(selection),
        "themes": describe_themes(selection),
        "pairs": describe_pairs(corpus),
    }
    # The network starts empty: the page lays out its own nodes, since they follow the filters.
    return render_offline(
        Network(directed=True, heading=corpus.provenance.settings.explorer.title),
        _asset("page.html"),
        bundle("main.js", _asset),
        "".join(_asset(f"styles/{name}.css") for name in STYLES),
        index=_block("index", msgspec.json.encode(index)).decode(),
    ).encode()


def _runs(details: Iterable[object]) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of details that are quick to decode, each with the number of its first work."""
    start = size = 0
    run: list[bytes] = []
    for entry in map(msgspec.json.encode, details):
        if size + len(entry) > CHUNK_BYTES and run:
            yield start, run
            start, size, run = start + len(run), 0, []
        run.append(entry)
        size += len(entry)
    yield start, run


def _block(name: str, encoded: bytes) -> bytes:
    packed = base64.b64encode(zlib.compress(encoded, COMPRESSION_LEVEL))
    # A browser reads the text of a plain element faster than that of a script.
    return b'<div hidden id="data-%b">%b</div>\n' % (name.encode(), packed)


def _asset(path: str) -> str:
    return files("citegraph.outputs.explorer").joinpath("web", *path.split("/")).read_text("utf-8")
