import csv
import io

import pytest
from click.testing import CliRunner

from citegraph.cli import cli
from citegraph.errors import CitegraphError, UsageError
from citegraph.outputs.writing import write_outputs
from citegraph.progress import no_progress
from citegraph.store.folder import hold_folder
from tests.corpora import read_table, snapshot


def test_the_same_build_gives_the_same_bytes_anywhere(small, report, citegraph, tmp_path):
    with hold_folder(tmp_path / "out"):
        write_outputs(small, tmp_path / "out", no_progress)
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\nsavefig.bbox: tight\nfont.size: 30")
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = citegraph("report", "--intervals", env=elsewhere)
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    assert "index.md" in done.stdout
    assert snapshot(tmp_path / "out" / "report") == snapshot(report)


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def test_a_filtered_report_agrees_with_top_and_names_its_filter(example_build, tmp_path):
    choices = ("--out", example_build, "--topic", "safety", "--by", "pagerank", "-n", 7)
    folder = tmp_path / "paper" / "safety"
    assert run("report", *choices, "--to", folder).exit_code == 0
    top = csv.DictReader(io.StringIO(run("top", *choices, "--format", "csv").stdout))
    expected = [{**row, "filter": "topic safety"} for row in top]
    assert len(expected) == 7
    assert read_table(folder / "figure-top-works.csv") == expected
    assert [name for name, data in snapshot(folder).items() if b"topic safety" not in data] == []


def test_mistakes_get_a_message_and_write_nothing(example_build, tmp_path):
    with pytest.raises(CitegraphError, match="holds no build"):
        run("report", "--out", tmp_path)
    with pytest.raises(UsageError, match="Did you mean 'safety'"):
        run("report", "--out", example_build, "--topic", "safty", "--to", tmp_path / "paper")
    assert not list(tmp_path.iterdir())
