"""What a workbook adds to a first build: python benchmarks/table_speed.py [ROWS...]

Each row is one paper, with 20 questions, a reviewer and a few reasons. The workbook is built
together with examples/papers, and the time of those scans alone is taken off.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from openpyxl import Workbook

SCANS = Path(__file__).resolve().parent.parent / "examples" / "papers"
QUESTIONS = [f"Question {number}" for number in range(1, 21)]
ANSWERS = (
    ["Yes"] * 9 + ["No"] * 6 + ["Partly", "N/A", "", "No, the link is broken", "[Yes] Table 2"]
)


def write_workbook(path: Path, rows: int) -> None:
    chance = random.Random(0)
    syllables = [first + vowel for first in "bdfgklmnprstv" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=3)) for _ in range(20_000)]
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["Title", "Authors", "Year", "Reviewer", *QUESTIONS])
    for _ in range(rows):
        title = " ".join(chance.sample(words, 8)).title()
        authors = "; ".join(" ".join(chance.sample(words, 2)).title() for _ in range(3))
        details = [title, authors, chance.randrange(2015, 2026), f"Reviewer {chance.randrange(12)}"]
        sheet.append(details + chance.choices(ANSWERS, k=len(QUESTIONS)))
    book.save(path)
    columns = "title: Title\nauthors: Authors\nyear: Year\nrater: Reviewer\n"
    Path(f"{path}.yaml").write_text(f"{columns}questions: [{', '.join(QUESTIONS)}]\n")


def first_build(*paths: Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and the MB of the largest process."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        command = [sys.executable, "-m", "citegraph", "build", *map(str, paths), "--offline"]
        environment = {**os.environ, "XDG_CACHE_HOME": home}
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("The build failed.")
        return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    seconds, cpu, _ = first_build(SCANS)
    with tempfile.TemporaryDirectory() as folder:
        for rows in map(int, sys.argv[1:] or (3_000, 30_000)):
            path = Path(folder, "review.xlsx")
            write_workbook(path, rows)
            own_seconds, own_cpu, memory = first_build(SCANS, path)
            added = f"{own_seconds - seconds:.1f} s, {own_cpu - cpu:.1f} CPU s"
            print(f"{rows:,} rows add {added}; {memory:,.0f} MB in all")


if __name__ == "__main__":
    main()
