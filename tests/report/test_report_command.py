import csv
import io

from citegraph.output.publishing import hold_folder
from citegraph.output.writing import write_outputs
from citegraph.progress import no_progress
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


def test_a_filtered_report_agrees_with_top_and_names_its_filter(example_build, citegraph, tmp_path):
    choices = ("--out", example_build, "--topic", "safety", "--by", "pagerank", "-n", 7)
    done = citegraph("report", *choices, "--to", "paper/safety")
    assert done.returncode == 0, done.stderr
    folder = tmp_path / "paper" / "safety"
    top = csv.DictReader(io.StringIO(citegraph("top", *choices, "--format", "csv").stdout))
    expected = [{**row, "filter": "topic safety"} for row in top]
    assert len(expected) == 7
    assert read_table(folder / "figure-top-works.csv") == expected
    assert [name for name, data in snapshot(folder).items() if b"topic safety" not in data] == []


def test_mistakes_get_a_message_and_write_nothing(example_build, citegraph, tmp_path):
    no_build = citegraph("report")
    assert (no_build.returncode, "holds no build" in no_build.stderr) == (1, True)
    misspelt = citegraph("report", "--out", example_build, "--topic", "safty", "--to", "paper")
    assert (misspelt.returncode, "Did you mean 'safety'" in misspelt.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
