import csv

import pytest
from click.testing import CliRunner

from citegraph.cli import cli
from citegraph.reading import read_scans


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(home):
    def write_file(name, content):
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def read(write):
    """Read a table with its TABLE.yaml, and give its rows in order with the problems' messages."""

    def read_table(content, columns="title: Title\nquestions: [Code, Data]", name="t.csv"):
        if columns:
            write(f"{name}.yaml", columns)
        reading = read_scans([write(name, content)])
        rows = sorted(reading.scans, key=lambda row: (len(row.place), row.place))
        return rows, [problem.message for problem in reading.problems]

    return read_table


@pytest.fixture
def run(home):
    def run_command(*arguments):
        return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False).output

    return run_command


@pytest.fixture
def works(home):
    """The rows of the build's works.csv, by title."""

    def read_works():
        with (home / "out" / "works.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["title"]: row for row in csv.DictReader(file)}

    return read_works
