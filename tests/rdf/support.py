import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import pyoxigraph
import rdflib

from citegraph.model.vocabulary import prefixes
from citegraph.outputs.writing import write_outputs
from citegraph.progress import no_progress
from citegraph.store.folder import hold_folder

ROOT = Path(__file__).resolve().parents[2]
PREFIXES = prefixes("urn:citegraph:data:")
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def publish(corpus, out):
    with hold_folder(out):
        write_outputs(corpus, out, no_progress)
    return out


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "citegraph", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **options,
    )


@contextmanager
def serving(out, *options):
    with start("serve", "--port", 0, "--out", out, *options) as process:
        try:
            yield process.stdout.readline().split()[-1].rstrip("/")
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate()[1]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def as_rdflib(term):
    if isinstance(term, pyoxigraph.Literal):
        plain = term.datatype.value == str(rdflib.XSD.string)
        return rdflib.Literal(term.value, datatype=None if plain else term.datatype.value)
    return None if term is None else rdflib.URIRef(term.value)


def triples_by_oxigraph(data, syntax=pyoxigraph.RdfFormat.TURTLE):
    return {tuple(map(as_rdflib, quad.triple)) for quad in pyoxigraph.parse(data, syntax)}


def plain(term):
    value = None if term is None else term.toPython()
    return round(float(value), 4) if isinstance(value, Decimal) else value


def oxigraph_rows(store, query, **options):
    return [tuple(plain(as_rdflib(t)) for t in row) for row in store.query(query, **options)]


def rdflib_rows(graph, query):
    # An empty initNs would bring in the graph's own prefixes.
    return [tuple(map(plain, row)) for row in graph.query(query, initNs={"unused": "urn:x:"})]
