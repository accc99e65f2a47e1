"""Whole offline builds of lopsided corpora, each at a size and at four times that size.

python -m benchmarks.skewed_builds [SCALE]

A SCALE of 0.1 takes a tenth of each size.
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.build_speed import CITEGRAPH, measure, report
from benchmarks.matching_scale import TITLE, one_word_apart, unrelated

Scans = Iterable[tuple[str, Sequence[object]]]  # each scan's title, and what it cites


def one_long_list(size: int) -> Scans:
    return [(TITLE, [unrelated(number) for number in range(size)])]


def one_work_cited_by_all(size: int) -> Scans:
    return ((unrelated(number), [TITLE, unrelated(size + number)]) for number in range(size))


def near_equal_titles(size: int) -> Scans:
    titles = [one_word_apart(number) for number in range(size)]
    return ((unrelated(start), titles[start : start + 10]) for start in range(0, size, 10))


def _words(size: int) -> str:
    return " ".join(unrelated(number).split()[0] for number in range(size))


def one_long_title(size: int) -> Scans:
    return [(TITLE, [_words(size), _words(size) + " again"])]


def one_long_note(size: int) -> Scans:
    return [(TITLE, [{"title": unrelated(0), "relevance": _words(size)}])]


def pairs_to_correct(size: int) -> Scans:
    titles = [unrelated(number) for number in range(2 * size)]
    return ((unrelated(-1 - at), titles[at : at + 10]) for at in range(0, len(titles), 10))


def write_overrides(size: int, path: Path) -> None:
    pairs = ([unrelated(2 * number), unrelated(2 * number + 1)] for number in range(size))
    entries = (f"- {json.dumps({'same': pair, 'by': 'Ann', 'why': 'checked'})}" for pair in pairs)
    path.write_text("\n".join(["overrides:", *entries]), encoding="utf-8")


CASES: dict[str, tuple[Callable[[int], Scans], int]] = {
    "references in one scan": (one_long_list, 10_000),
    "scans citing one work": (one_work_cited_by_all, 5_000),
    "near-equal titles": (near_equal_titles, 5_000),
    "words in one title": (one_long_title, 50_000),
    "words in one note": (one_long_note, 50_000),
    "overrides": (pairs_to_correct, 1_000),
}


def write_scans(scans: Scans, path: Path) -> None:
    with path.open("w", encoding="utf-8") as lines:
        for title, cited in scans:
            print(json.dumps({"paper": {"title": title}, "cited_papers": cited}), file=lines)


def main() -> None:
    scale = float(sys.argv[1]) if sys.argv[1:] else 1
    for label, (generate, usual) in CASES.items():
        small = max(1, round(usual * scale))
        for size in (small, 4 * small):
            with tempfile.TemporaryDirectory() as name:
                home = Path(name)
                write_scans(generate(size), home / "scans.jsonl")
                if generate is pairs_to_correct:
                    write_overrides(size, home / "overrides.yaml")
                cost = measure([*CITEGRAPH, "build", "scans.jsonl", "--offline"], home)
                report(f"{size:,} {label}", [cost])


if __name__ == "__main__":
    main()
