"""Record what a release stores and answers, for later releases to be tested against.

Run `python -m tests.release.record FOLDER` with the released code. FOLDER/project holds the
user's own files: scans, config.yaml, overrides and taxonomies. The rest is written here.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.conftest import ROOT, run_citegraph
from tests.release.surface import defined_terms, documented, interface, query_names, stored_names
from tests.resolve.loopback.library import Library, Paper
from tests.resolve.loopback.server import Registries

NIGHTJAR = "Nightjar: A Single Probe Detects Every Deceptive Backdoor [invented]"
QUESTIONS = [
    ["top", "-n", "0"],
    ["top", "-n", "5", "--topic", "oversight-tools", "--by", "pagerank"],
    ["list", "weak"],
    ["list", "cites-weak"],
    ["list", "queue", "-n", "5"],
    ["themes"],
    ["themes", "--by", "question"],
    ["show", NIGHTJAR],
    ["show", "Tenfold"],
    ["show", "10.5555/otters"],
    ["review", "--list"],
    ["diff"],
    ["query", "who-cites", "--param", "work=arxiv:2203.02155"],
]
HELD = [
    Paper("GPT-4 Technical Report", ("OpenAI",), "2303.08774", year=2023),
    Paper(
        "Training language models to follow instructions with human feedback",
        ("Long Ouyang", "Jeff Wu"),
        "2203.02155",
        year=2022,
    ),
    Paper(
        "Chain-of-Thought Prompting Elicits Reasoning in Large Language Models",
        ("Jason Wei", "Xuezhi Wang"),
        "2201.11903",
        year=2022,
    ),
    Paper("Twenty Ways to Count 16×16 Pebbles", ("Ida Müller",), "2401.99001", withdrawn=True),
    Paper("Tool Use in River Otters", ("Ann Quill",), doi="10.5555/otters", retracted=True),
]


def record(folder: Path, home: Path) -> None:
    shutil.copytree(folder / "project", home, dirs_exist_ok=True)

    def run(*arguments):
        done = run_citegraph(*arguments, cwd=home, env={"XDG_CACHE_HOME": str(home / "cache")})
        if done.returncode:
            raise subprocess.SubprocessError(done.stderr)
        return done.stdout

    with Registries(Library(HELD), 1) as registries:
        config = (home / "config.yaml").read_text(encoding="utf-8")
        addresses = "".join(f"  {name}: {url}\n" for name, url in registries.addresses.items())
        (home / "online.yaml").write_text(config + addresses, encoding="utf-8")
        run("build", "--config", "online.yaml", "--online", "--lock", "citegraph.lock")
    run("build", "scans/nightjar", "scans/notes")  # gives `diff` an earlier build
    run("build")
    answers = [[words, json.loads(run(*words, "--format", "json"))] for words in QUESTIONS]

    lines = ",\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers)
    (folder / "answers.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    offered = {
        "interface.txt": documented(interface(home / "out"), manual),
        "stored-names.txt": stored_names(),
        "vocabulary.txt": defined_terms(run("export", "vocabulary")),
        "queries.txt": query_names(run("query", "--list")),
    }
    for name, content in offered.items():
        (folder / name).write_text("\n".join(content) + "\n", encoding="utf-8")
    stored = [*home.glob("out/[!.]*"), *home.glob("cache/*/*.sqlite"), home / "citegraph.lock"]
    with zipfile.ZipFile(folder / "stored.zip", "w", zipfile.ZIP_LZMA) as archive:
        for file in sorted(stored):
            archive.write(file, file.relative_to(home))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(sys.argv[1]), Path(temporary))
