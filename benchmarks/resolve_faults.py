"""Measure what a failing service costs, at the loopback registries of the tests.

Run it as `python -m benchmarks.resolve_faults slow` or `... return`. `slow` compares the works that
are settled in the default budget while one service hangs or refuses with those settled when it
forbids the first request, which switches it off. `return` compares a run with no time limit under
random faults or an outage with a clean one.
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec.structs import replace

from citegraph.model.evidence import Question
from citegraph.model.scans import Description
from citegraph.resolve import gather_evidence
from citegraph.resolve.network import pacing, scheduler
from citegraph.settings.schema import ResolveSettings, Settings
from tests.resolve.loopback.library import Library
from tests.resolve.loopback.replies import Request, Response
from tests.resolve.loopback.server import Registries
from tests.resolve.loopback.stock import WELL_KNOWN, invented

SERVICES = ("datacite", "arxiv", "crossref", "doi")
LASTING = {
    "off": Response(403),
    "hanging": Response(delivery="hang"),
    "429": Response(429),
    "500": Response(500),
}
OUTAGE_SECONDS = 300


def make_works(size: int, library: Library) -> list[Question]:
    """A third have an id, and a tenth of those ids are wrong. A third are not on arXiv."""
    chance, questions = random.Random(1), []
    for number in range(size):
        paper = invented(number, on_arxiv=chance.random() < 2 / 3)
        if paper.arxiv_id or chance.random() < 0.7:
            library.add(paper)
        key = f"arxiv:{paper.arxiv_id}" if paper.arxiv_id else f"doi:{paper.doi}"
        if chance.random() < 0.1:
            key = f"arxiv:2405.{number + 1:05}" if paper.arxiv_id else f"{key}.wrong"
        ids = (key,) if chance.random() < 1 / 3 else ()
        description = Description(paper.title, paper.authors)
        questions.append(Question(ids, (description,), chance.randrange(9)))
    return questions


def make_fault(service: str, name: str, second: float) -> Callable[[Request], Response | None]:
    chance, arrivals = random.Random(2), []

    def fault(request: Request) -> Response | None:
        if name == "random":
            return Response(chance.choice([500, 502, 503, 504])) if chance.random() < 0.05 else None
        if request.service != service:
            return None
        arrivals.append(request.arrived)
        if name in LASTING:
            return LASTING[name]
        is_out = len(arrivals) > 2 and time.monotonic() < arrivals[2] + OUTAGE_SECONDS * second
        return LASTING[name.removesuffix(" for 5 minutes")] if is_out else None

    return fault


def settle(
    size: int, second: float, budget: float | None, case: tuple[str, str]
) -> tuple[set[object], int]:
    """The settled answers with their sources, and the requests that broke a limit."""
    library = Library(WELL_KNOWN)
    questions = make_works(size, library)
    pacing.SECOND = second
    scheduler.PATIENCE_SECONDS = max(6 * second, 0.3)
    with tempfile.TemporaryDirectory() as cache, Registries(library, second) as server:
        os.environ.update(XDG_CACHE_HOME=cache, no_proxy="127.0.0.1")
        server.fault = make_fault(*case, second)
        limits = ResolveSettings(budget and budget * second, timeout_seconds=max(30 * second, 1))
        settings = Settings(resolve=replace(limits, **server.addresses))
        evidence = gather_evidence(questions, settings).evidence
    lookups = (evidence.by_id | evidence.by_title).items()
    return {(key, each.entries) for key, each in lookups if each.complete}, len(server.breaches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["slow", "return"])
    parser.add_argument("--works", type=int, help="1,000 for `slow` and 600 for `return`")
    parser.add_argument("--second", type=float, help="the length of a second in every pause")
    options = parser.parse_args()
    if options.measure == "slow":
        run = partial(settle, options.works or 1000, options.second or 1, 120)
        cases = [(service, name) for service in SERVICES for name in LASTING]
    else:
        run = partial(settle, options.works or 600, options.second or 0.05, None)
        outages = [f"{name} for 5 minutes" for name in LASTING if name != "off"]
        cases = [("none", "clean"), ("all", "random")]
        cases += [(service, name) for service in SERVICES for name in outages]
    with ProcessPoolExecutor(len(cases)) as pool:  # the runs mostly wait
        results = dict(zip(cases, pool.map(run, cases), strict=True))
    for (service, name), (settled, breaches) in results.items():
        usual, _ = results.get((service, "off")) or results["none", "clean"]
        share = f"{len(settled) / len(usual):6.1%}" if usual else "none to compare with"
        print(
            f"{service:9} {name:22} {len(settled):6,} settled, {share}; "
            f"{len(usual - settled)} missing or different; {breaches} requests broke a limit"
        )


if __name__ == "__main__":
    main()
