"""Whole offline builds of lopsided corpora, each at a size and at a tenth of it.

python -m benchmarks.skewed_builds
"""

import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.build_speed import CITEGRAPH, measure, report
from benchmarks.matching_scale import TITLE, one_word_apart, unrelated

Scans = Iterable[tuple[str, list[str]]]  # each scan's title, and the titles that it cites


def one_long_list(size: int) -> Scans:
    return [(TITLE, [unrelated(number) for number in range(size)])]


def one_work_cited_by_all(size: int) -> Scans:
    return ((unrelated(number), [TITLE, unrelated(size + number)]) for number in range(size))


def near_equal_titles(size: int) -> Scans:
    titles = [one_word_apart(number) for number in range(size)]
    return ((unrelated(start), titles[start : start + 10]) for start in range(0, size, 10))


CASES: dict[str, tuple[Callable[[int], Scans], int]] = {
    "references in one scan": (one_long_list, 50_000),
    "scans citing one work": (one_work_cited_by_all, 20_000),
    "near-equal titles": (near_equal_titles, 20_000),
}


def write_scans(scans: Scans, path: Path) -> None:
    with path.open("w", encoding="utf-8") as lines:
        for title, cited in scans:
            print(json.dumps({"paper": {"title": title}, "cited_papers": cited}), file=lines)


def main() -> None:
    for label, (generate, full_size) in CASES.items():
        for size in (full_size // 10, full_size):
            with tempfile.TemporaryDirectory() as name:
                home = Path(name)
                write_scans(generate(size), home / "scans.jsonl")
                cost = measure([*CITEGRAPH, "build", "scans.jsonl", "--offline"], home)
                report(f"{size:,} {label}", [cost])


if __name__ == "__main__":
    main()
