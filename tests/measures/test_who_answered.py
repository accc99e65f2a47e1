"""What a scan's answers mean, and whose they are."""

import pytest

from citegraph import WorkFilter
from citegraph.answers.findings.comparison import compare_groups
from citegraph.model.scans import PARTIAL
from citegraph.reading.scans.checklist import read_checklist
from citegraph.reading.tables.cells import USUAL, Meaning, read_cell
from tests.corpora import checklist, corpus_of, write_scan

OTTERS = "Counting otters with thermal drones"


@pytest.mark.parametrize(
    "written",
    [
        "Can’t tell",
        "Uncertain",
        "Cannot determine",
        "0,5",
        "Yes (unclear)",
        "Yes, with some concerns",
    ],
)
def test_scans_and_tables_read_the_same_words_as_half_a_pass(written):
    [answer] = read_checklist({"design": {"blinded": written}}, [])
    assert (answer.passed, read_cell(written, USUAL).meaning) == (PARTIAL, Meaning.PARTIAL)


@pytest.mark.parametrize("key", ["rater", "annotator", "model"])
def test_a_scan_names_its_rater(tmp_path, key):
    write_scan(tmp_path, "a", OTTERS, checklist=checklist(code=True), **{key: "Ann"})
    assert [scan.rater for scan in corpus_of(tmp_path).scans.values()] == ["ann"]


def test_a_newer_checklist_in_which_nothing_applies_hides_no_older_one(tmp_path):
    write_scan(tmp_path, "a", OTTERS, scan_version=2, checklist=checklist(code=False, data=True))
    write_scan(tmp_path, "b", OTTERS, scan_version=5, checklist=checklist(code=None, data=None))
    [soundness] = corpus_of(tmp_path).soundness.values()
    assert soundness.failed == ("code",)


def test_a_strict_rater_of_a_few_questions_makes_no_finding(tmp_path):
    for number in range(40):
        cites = number % 2 == 0
        answers = checklist(code=True, data=True, seeds=not cites)
        answers["artifacts"]["seeds"]["source"] = "strict" if cites else ""
        title = f"Otter census number {number}"
        write_scan(tmp_path, str(number), title, [OTTERS] * cites + ["Elm"], checklist=answers)
    corpus, where = corpus_of(tmp_path), WorkFilter(cites=OTTERS)
    crude, fair = (compare_groups(corpus, where, within).rows for within in ((), None))
    assert min(row.q for row in crude if row.q is not None) < 0.001
    assert {row.q for row in fair} == {None}
