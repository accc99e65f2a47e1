"""The help is grouped, and a command that ends with no result names the next thing to try."""

import shlex

import click
import pytest

import citegraph
from citegraph.cli import _run, cli

LONE = '{"paper": {"title": "A paper on otters"}, "cited_papers": [{"title": "River banks"}]}'
APART = '{"paper": {"title": "Counting the stars"}, "cited_papers": [{"title": "Lens grinding"}]}'
# These print a result whatever they are given, or have their dead ends tested with their servers.
ELSEWHERE = {"schema", "serve"}

DEAD_ENDS = {
    "build": "`citegraph build PATH`",
    "build nowhere": "Check the name",
    "build empty": "Name such a file or folder",
    "build scans --offline --catalog nowhere": "Check the name",
    "build scans --offline --config nowhere": "Check the name",
    "build scans --offline --overrides nowhere": "Check the name",
    "build scans broken.json --offline --strict": "add --no-strict",
    "top --out nowhere": "Run `citegraph build` first",
    "top --year 1900": "Next: Leave out a filter",
    "top --year 1900 --format csv": "Next: Leave out a filter",
    "top --by soundness": "Next: Appraise more works",
    "list weak": "Next: `citegraph top --by soundness`",
    "list cites-weak": "Next: `citegraph list queue`",
    "list overlooked": "Next: `citegraph top --by soundness`",
    "list queue": "Next: `citegraph top --unscanned`",
    "report --to broken.json": "Choose a folder",
    "check nowhere --offline": "Check the name",
    "check empty --offline": "Name the files in it",
    "check empty.bib --offline": "Name a BibTeX",
    "check broken.bib --offline": "Mend the lines above",
    "scan --model m": "`citegraph scan PATH`",
    "scan empty --model m": "Name .pdf or .txt files",
    "scan --model m --queue 3 --year 1900": "Next: Leave out a filter",
    "themes": "Next: Add red flags",
    "themes --pairs": "Next: `citegraph themes`",
    "themes --candidates": "Next: `citegraph review --flags`",
    "trend": "Next: `citegraph trend WORK`",
    "trend river banks": "Next: Give `citegraph build` more papers",
    "claims": "Next: Only scans hold claims",
    "claims otters": "Next: Give fewer words",
    "communities": "Next: Give `citegraph build` more papers",
    "path otters stars": "Next: `citegraph show WORK`",
    "review": "Next: `citegraph report`",
    "review --flags": "Next: `citegraph themes`",
    "review --answers": "Next: `citegraph review`",
    "review --rows": "Next: `citegraph review`",
    "reliability": "Next: Have some papers rated twice",
    "diff": "Build again, or name two folders",
    "diff out out": "Next: Follow more works",
    "export bibtex --year 1900": "Next: Leave out a filter",
    "export bibtex --year 1900 -o none.bib": "Next: Leave out a filter",
    "export sheet -o sheet.csv": "--checklist ai-research",
    "query nothing": "`citegraph query --list`",
    "query influential-but-weak": "Next: Loosen a condition",
    "init settled": "Edit it, or name another folder",
    "doctor --config settled/config.yaml": "Turn it off",
    "cache nothing": "The parts are:",
    "show zzzzqq": "Try fewer words",
    "columns nowhere": "Check the name",
    "compare --year 1900": "Try a wider filter",
    "path otters otters": "Name two works",
    "export vosviewer -n 2": "Choose more",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("dead-ends")
    for name in ("scans", "empty", "settled"):
        (home / name).mkdir()
    files = {
        "scans/a.json": LONE,
        "scans/b.json": APART,
        "broken.json": LONE[:-9],
        "broken.bib": "@article{a, title={",
        "empty.bib": "",
        "settled/config.yaml": "offline: true",
    }
    for name, text in files.items():
        (home / name).write_text(text, encoding="utf-8")
    citegraph.build(home / "scans", out=home / "out", offline=True)
    return home


@pytest.mark.parametrize(("command", "advice"), DEAD_ENDS.items())
def test_a_dead_end_names_the_next_step(command, advice, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    _run(shlex.split(command))
    assert advice in capsys.readouterr().err


def test_no_command_is_forgotten():
    tried = {command.split()[0] for command in DEAD_ENDS}
    assert tried | ELSEWHERE == set(cli.list_commands(click.Context(cli)))


def test_an_answer_comes_with_no_advice(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    assert _run(["top"]) == 0
    assert capsys.readouterr().err == ""


def test_the_help_starts_with_the_main_path_and_cuts_no_sentence(capsys):
    assert _run(["--help"]) == 0
    commands = capsys.readouterr().out.partition("Start here:\n")[2]
    assert commands.split()[0] == "build"
    assert "Check a bibliography:\n  check " in commands
    assert "..." not in commands
