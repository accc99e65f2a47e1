"""The JSON Schema of a scan, held against an independent validator and the reader."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

import citegraph as package
from citegraph.reading import read_scans
from tests.conftest import ROOT

VALIDATOR = Draft202012Validator(package.schema())
PAPER = {"title": "A Study of River Otters"}


def test_the_command_prints_a_valid_schema(citegraph):
    printed = json.loads(citegraph("schema").stdout)
    Draft202012Validator.check_schema(printed)
    assert printed == package.schema()


def test_the_examples_are_valid():
    paths = sorted((ROOT / "examples").glob("papers/*/scan*.json"))
    assert len(paths) > 40
    for path in paths:
        VALIDATOR.validate(json.loads(path.read_text("utf-8")))


def test_the_documented_scan_is_valid_and_read_whole(tmp_path):
    text = re.findall(r"```json\n(.*?)```", (ROOT / "docs/input.md").read_text("utf-8"), re.S)[0]
    VALIDATOR.validate(json.loads(text))
    (tmp_path / "scan.json").write_text(text, encoding="utf-8")
    reading = read_scans([tmp_path])
    [scan] = reading.scans
    assert scan.references and scan.flags and scan.answers
    assert reading.problems == ()


@pytest.mark.parametrize(
    "scan",
    [
        {"paper": PAPER},
        {"paper": {"title": " "}, "red_flags": []},
        {"cited_papers": []},
        {"paper": PAPER, "cited_papers": [{"year": 2020}]},
        {"paper": PAPER, "checklist": {"artifacts": {"code_released": {"answer": "perhaps"}}}},
    ],
)
def test_what_the_reader_reports_is_invalid(scan, tmp_path):
    (tmp_path / "scan.json").write_text(json.dumps(scan), encoding="utf-8")
    assert read_scans([tmp_path]).problems
    assert not VALIDATOR.is_valid(scan)
