"""Time the explorer in headless Chromium on generated corpora, beside the last release.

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

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT.parent / "shared" / "tools"
RELEASE = "0702cf9"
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


def run(work: Path, *arguments: str | Path, code: Path = ROOT) -> None:
    env = {**os.environ, "XDG_CACHE_HOME": str(work / "cache"), "PYTHONPATH": str(code)}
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


def released_page(size: int, work: Path) -> Path:
    code, out = work / "release", work / f"released-{size}"
    if not out.exists():
        archive = work / "release.zip"
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, code)
        scans = corpus_of(size, work)
        run(work, "-m", "citegraph", "build", scans, "--offline", "--out", out, code=code)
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


def selections(page: Page, until: str) -> Iterator[float]:
    """The most-cited works, and the most-cited scanned papers, have the fullest panels."""
    for fragment in ("", "scanned=yes"):
        page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
        for row in range(SELECTIONS):
            page.wait_for_timeout(PAUSE_MS)
            page.evaluate("(id) => timeNext('click', id)", until)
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
    pages = {"now": our_page(size, work), RELEASE: released_page(size, work)}
    # The two take turns, so that a busy moment of the machine slows both.
    loads = [[time_loads(browser, p, "usable", 1)[0] for p in pages.values()] for _ in range(runs)]
    for (name, path), times in zip(pages.items(), zip(*loads, strict=True), strict=True):
        print(f"{size:,} scans, {name}: {path.stat().st_size / 1e6:.2f} MB")
        report("  usable", times)
        with opened(browser, path) as page:
            page.evaluate("usable")
            report("  a keystroke of search", list(keystrokes(page)))
            report("  selection, until its panel", list(selections(page, "panel-body")))
            report("  selection, until the map", list(selections(page, "map-status")))
    ratio = statistics.median(now / released for now, released in loads)
    print(f"Time until usable, against {RELEASE}: {ratio:.2f}")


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
    parser.add_argument("--runs", type=int, default=9, help="loads of each of our pages")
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
