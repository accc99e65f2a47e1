"""A first build of PDFs with no scans, beside the time that pypdfium2 alone needs for their text.

The PDFs are copies of the real ones in ../shared, each with bytes of its own. Copies share their
works, so `--invented` makes papers that differ. Needs a system with `os.wait4`.
"""

import argparse
import sys
import tempfile
import textwrap
from itertools import cycle, islice
from pathlib import Path

from benchmarks.bibliography_speed import write_scans
from benchmarks.build_speed import CITEGRAPH, TOOLS, measure, report
from tests.bibliographies.papers import pdf_of

LINES_A_PAGE = 60
TEXT_ALONE = """
    import multiprocessing, os, pathlib, sys, pypdfium2

    def read(path):
        return sum(len(p.get_textpage().get_text_range()) for p in pypdfium2.PdfDocument(path))

    if __name__ == "__main__":
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
        with multiprocessing.Pool(min(cores, 2)) as pool:
            pool.map(read, list(pathlib.Path("papers").glob("*.pdf")), 1)
"""


def write_copies(folder: Path, count: int) -> None:
    real = sorted(TOOLS.with_name("data").rglob("*.pdf"))
    for number, file in enumerate(islice(cycle(real), count)):
        (folder / f"{number}.pdf").write_bytes(file.read_bytes() + b"\n%% %d\n" % number)


def write_invented(folder: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as unused:
        texts = write_scans(Path(unused), count, count * 20).values()
    for number, text in enumerate(texts):
        title, *rest = text.splitlines()
        lines = [title, "Abstract", *rest]
        pages = [lines[at : at + LINES_A_PAGE] for at in range(0, len(lines), LINES_A_PAGE)]
        (folder / f"{number}.pdf").write_bytes(pdf_of(pages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[200, 2000])
    parser.add_argument("--invented", action="store_true")
    options = parser.parse_args()
    build = [*CITEGRAPH, "build", "papers", "--offline"]
    for size in options.sizes:
        print(f"{size:,} PDFs")
        with tempfile.TemporaryDirectory() as name:
            home = Path(name)
            (home / "papers").mkdir()
            (write_invented if options.invented else write_copies)(home / "papers", size)
            (home / "alone.py").write_text(textwrap.dedent(TEXT_ALONE), encoding="utf-8")
            alone = report("  pypdfium2 alone", [measure([sys.executable, "alone.py"], home)])
            first = report("  first build", [measure(build, home)])
            report("  unchanged", [measure(build, home)])
            (home / "papers" / "0.pdf").unlink()
            report("  with one paper removed", [measure(build, home)])
            wall, cpu = first.seconds / alone.seconds, first.cpu_seconds / alone.cpu_seconds
            print(f"  The first build takes {wall:.2f} times as long, and {cpu:.2f} times the CPU.")


if __name__ == "__main__":
    main()
