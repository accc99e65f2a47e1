"""Time the explorer in headless Chromium on generated corpora, beside a stock pyvis page.

Every load is a new browser context with no network. Needs ../shared and chromium on PATH.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

TOOLS = Path(__file__).resolve().parents[2] / "shared" / "tools"
QUERIES = ("language", "jailbreak attack", "benchmrak judge")
SELECTIONS = 10
PAUSE_MS = 150
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def run(work: Path, *arguments: str | Path) -> None:
    env = {**os.environ, "XDG_CACHE_HOME": str(work / "cache")}
    subprocess.run([sys.executable, *arguments], cwd=work, env=env, check=True, capture_output=True)


def corpus_of(size: int, work: Path) -> Path:
    corpus = work / f"corpus-{size}"
    if not corpus.exists():
        run(work, TOOLS / "make_corpus.py", str(size), corpus)
    return corpus / "papers"


def our_page(size: int, work: Path) -> Path:
    out = work / f"out-{size}"
    run(work, "-m", "citegraph", "build", corpus_of(size, work), "--offline", "--out", out)
    return out / "graph.html"


@contextmanager
def opened(browser: Browser, path: Path) -> Iterator[Page]:
    page = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True)
    # The stock page asks for Bootstrap. Refusing it at once only helps that page's time.
    page.route("https://**", lambda route: route.abort())
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    page.goto(path.as_uri(), timeout=0)
    yield page
    page.close()


def keystrokes(page: Page) -> Iterator[float]:
    box = page.locator("input[type=search]")
    for query in QUERIES:
        for letter in query:
            page.wait_for_timeout(PAUSE_MS)
            page.evaluate("timeNext('keydown', 'list-summary')")
            box.press(letter)
            yield page.evaluate("step")
        box.fill("")


def selections(page: Page) -> Iterator[float]:
    """The most-cited works, and the most-cited scanned papers, have the fullest panels."""
    for fragment in ("", "scanned=yes"):
        page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
        for row in range(SELECTIONS):
            page.wait_for_timeout(PAUSE_MS)
            page.evaluate("timeNext('click', 'panel-body')")
            page.locator(".row").nth(row).click()
            yield page.evaluate("step")


def report(label: str, times: Sequence[float]) -> float:
    median, high = statistics.median(times), sorted(times)[int(0.95 * len(times))]
    print(f"{label:32}median {median:7,.0f} ms   95% {high:7,.0f} ms   n={len(times)}", flush=True)
    return median


def time_loads(browser: Browser, path: Path, until: str, runs: int) -> list[float]:
    times = []
    for _ in range(runs):
        with opened(browser, path) as page:
            times.append(page.evaluate(until))
    return times


def measure(browser: Browser, size: int, work: Path, runs: int) -> None:
    path = our_page(size, work)
    print(f"{size:,} scans: {path.stat().st_size / 1e6:.2f} MB")
    report("  usable", time_loads(browser, path, "usable", runs))
    with opened(browser, path) as page:
        page.evaluate("usable")
        report("  a keystroke of search", list(keystrokes(page)))
        report("  selection", list(selections(page)))


def compare(browser: Browser, size: int, work: Path, runs: int) -> None:
    run(work, TOOLS / "baseline.py", corpus_of(size, work), work / "stock")
    print(f"{size:,} scans, beside stock pyvis:")
    ours = report("  ours", time_loads(browser, our_page(size, work), "usable", runs))
    stock = report("  stock", time_loads(browser, work / "stock" / "graph.html", "stabilised()", 1))
    print(f"  ours is usable {stock / ours:.0f} times sooner")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[1000, 10_000], help="in scans")
    parser.add_argument("--stock", type=int, default=100, help="scans for stock pyvis; 0 for none")
    parser.add_argument("--runs", type=int, default=5, help="loads of each of our pages")
    parser.add_argument("--work", type=Path, help="a folder that keeps the corpora between runs")
    options = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        work = (options.work or Path(temporary)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for size in options.sizes:
            measure(browser, size, work, options.runs)
        if options.stock:
            compare(browser, options.stock, work, options.runs)


if __name__ == "__main__":
    main()
