"""Time whole offline builds of generated corpora, beside the plain script.

Every run starts with an empty cache and an empty folder, and goes on to a second build and some
questions. Needs ../shared and a system with `os.wait4`.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
TOOLS = CHECKOUT.parent / "shared" / "tools"
CITEGRAPH = (sys.executable, "-m", "citegraph")
BASELINE_UP_TO = 1000  # it compares all pairs, so more would take hours
SAMPLE_SECONDS = 0.5
READING_COMMANDS = (("--help",), ("top",), ("themes",), ("show", "{top}"))
FIRST_QUERY = ("query", "most-cited")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def shared_megabytes(pid: int) -> float:
    """The memory of a process and its children, with shared pages counted once; Linux only."""
    with suppress(OSError, IndexError):  # it has ended, or there is no /proc
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        kilobytes = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        return int(kilobytes) / 2**10 + sum(shared_megabytes(int(child)) for child in children)
    return 0


@contextmanager
def sampled_memory(pid: int) -> Iterator[list[float]]:
    samples: list[float] = []
    ended = threading.Event()

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            samples.append(shared_megabytes(pid))

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        ended.set()


def measure(command: Sequence[str | Path], home: Path, code: Path | None = None) -> Cost:
    """`code` is a folder with another version of citegraph to run."""
    env = {**os.environ, "XDG_CACHE_HOME": str(home / "cache")}
    env |= {"PYTHONPATH": str((code or CHECKOUT).resolve())}
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=home, env=env, stdout=log, stderr=log)
        with sampled_memory(process.pid) as samples:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    megabytes = max([usage.ru_maxrss / unit, *samples])  # the former leaves out a forked helper
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def report(label: str, costs: Sequence[Cost]) -> Cost:
    cost = Cost(*map(statistics.median, zip(*costs, strict=True)))
    figures = f"{cost.seconds:8.2f} s {cost.cpu_seconds:8.2f} CPU s {cost.megabytes:7.0f} MB"
    print(f"{label:32}{figures}", flush=True)
    return cost


def compare(size: int, runs: int, work: Path, with_baseline: bool, earlier: Path | None) -> Cost:
    corpus = work / f"corpus-{size}"
    if not corpus.exists():
        generate: list[str | Path] = [sys.executable, TOOLS / "make_corpus.py", str(size), corpus]
        subprocess.run(generate, check=True, stdout=subprocess.DEVNULL)
    ours, plain, theirs = [], [], []
    reading: dict[str, list[Cost]] = {}
    for _ in range(runs):
        with tempfile.TemporaryDirectory(dir=work) as name:
            home = Path(name)
            build: list[str | Path] = [*CITEGRAPH, "build", corpus / "papers", "--offline"]
            ours.append(measure(build, home))
            later = {"unchanged build": measure(build, home), **time_reading(home)}
            folder = sum(file.stat().st_size for file in (home / "out").iterdir()) / 1e6
            if earlier:
                (home / "earlier").mkdir()
                theirs.append(measure(build, home / "earlier", earlier))
            if size <= BASELINE_UP_TO:
                later["first query"] = measure([*CITEGRAPH, *FIRST_QUERY], home)
                if earlier:
                    query = [*CITEGRAPH, *FIRST_QUERY]
                    later["the same, earlier"] = measure(query, home / "earlier", earlier)
            for label, cost in later.items():
                reading.setdefault(label, []).append(cost)
            if with_baseline:
                script = TOOLS / "baseline.py"
                plain.append(measure([sys.executable, script, corpus / "papers", "plain"], home))
    cost = report(f"{size:,} scans: build", ours)
    for label, costs in reading.items():
        report(f"{size:,} scans: {label}", costs)
    print(f"  the folder holds {folder:,.0f} MB after two builds")
    if theirs:
        before = report(f"{size:,} scans: build, earlier", theirs)
        wall, cpu = cost.seconds / before.seconds, cost.cpu_seconds / before.cpu_seconds
        print(f"  the build takes {wall:.2f} times as long as earlier, and {cpu:.2f} times the CPU")
    if plain:
        ratio = report(f"{size:,} scans: plain script", plain).seconds / cost.seconds
        print(f"  the build is {ratio:.1f} times as fast as the plain script")
    return cost


def time_reading(home: Path) -> dict[str, Cost]:
    with (home / "out" / "works.csv").open(encoding="utf-8-sig") as works:
        works.readline()
        top = works.readline().partition(",")[0]
    return {
        command[0]: measure([*CITEGRAPH, *(word.format(top=top) for word in command)], home)
        for command in READING_COMMANDS
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 10000], help="scans")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the plain script")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the corpora between runs")
    parser.add_argument("--earlier", type=Path, help="another checkout, which is timed in turn")
    options = parser.parse_args()
    if not TOOLS.is_dir():
        sys.exit("This benchmark needs the corpus generator in ../shared/tools.")
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        first: Cost | None = None
        for size in options.sizes:
            with_baseline = size <= BASELINE_UP_TO and not options.no_baseline
            cost = compare(size, options.runs, work, with_baseline, options.earlier)
            if first:
                growth = cost.seconds / first.seconds
                print(f"  {growth:.1f} times the time for {options.sizes[0]:,} scans")
            first = first or cost


if __name__ == "__main__":
    main()
