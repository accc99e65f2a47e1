"""`citegraph check` of 1,000 BibTeX entries against a build of 1,000 scans, offline.

python -m benchmarks.check_speed [SIZE]

SIZE takes the place of both numbers.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.build_speed import CITEGRAPH, measure, report

SIZE, REFERENCES, WORKS, QUESTIONS, RUNS = 1_000, 12, 9_000, 50, 3

Work = dict[str, Any]


def invent_works(chance: random.Random) -> list[Work]:
    """Titles draw on one vocabulary, in which a few words are very common."""

    def word() -> str:
        return "".join(chance.choice("bdfgklmnprtvz") + chance.choice("aeiou") for _ in range(3))

    words = [word() for _ in range(3_000)]
    weights = [1 / rank for rank in range(3, len(words) + 3)]
    return [
        {
            "title": " ".join(chance.choices(words, weights, k=chance.randint(5, 11))).title(),
            "authors": [f"{word()} {word()}".title() for _ in range(chance.randint(1, 6))],
            "year": 2024,
            "arxiv_id": f"2403.{10_000 + number}" if number % 2 else "",
        }
        for number in range(WORKS)
    ]


def scan_of(paper: Work, works: list[Work], chance: random.Random) -> Work:
    answers = {
        f"question_{number}": {"answer": chance.random() < 0.6, "justification": paper["title"]}
        for number in range(QUESTIONS)
    }
    cited = [works[int(WORKS * chance.random() ** 2)] for _ in range(REFERENCES)]
    flags = ["No error bars", "Small sample"]
    return {"paper": paper, "cited_papers": cited, "red_flags": flags, "checklist": {"a": answers}}


def entry_of(number: int, work: Work, chance: random.Random) -> str:
    """One title in five has lost a letter, and half of the ids are left out."""
    title, at = work["title"].capitalize(), chance.randrange(len(work["title"]))
    fields = {
        "title": title[:at] + title[at + 1 :] if number % 5 == 0 else title,
        "author": " and ".join(work["authors"]),
        "year": work["year"],
        "eprint": work["arxiv_id"] if number % 2 else "",
    }
    return f"@article{{key{number},\n" + "".join(f"{k}={{{v}}},\n" for k, v in fields.items()) + "}"


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else SIZE
    chance = random.Random(1)
    works = invent_works(chance)
    scans = (json.dumps(scan_of(paper, works, chance)) for paper in chance.sample(works, size))
    entries = (entry_of(*one, chance) for one in enumerate(chance.sample(works, size)))
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "scans.jsonl").write_text("\n".join(scans), encoding="utf-8")
        (home / "refs.bib").write_text("\n".join(entries), encoding="utf-8")
        measure([*CITEGRAPH, "build", "scans.jsonl", "--offline"], home)
        costs = [measure([*CITEGRAPH, "check", "refs.bib", "--offline"], home) for _ in range(RUNS)]
        report(f"{size:,} entries, {size:,} scans", costs)


if __name__ == "__main__":
    main()
