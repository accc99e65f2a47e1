import json

import pytest

from citegraph.answers.findings.reliability import (
    measure_reliability,
    reliability_table,
    tally_agreement,
)
from tests.corpora import checklist, corpus_of, write_scan


def calibrate(folder, record):
    folder.mkdir(exist_ok=True)
    (folder / "calibration.json").write_text(json.dumps(record), encoding="utf-8")


@pytest.mark.parametrize(
    ("counts", "kappa"),
    [((20, 5, 10, 15), 0.4), ((45, 15, 25, 15), 0.1304), ((9, 0, 0, 0), None), ((0, 5, 5, 0), -1)],
)
def test_kappa_is_cohens(counts, kappa):
    cells = [(True, True), (True, False), (False, True), (False, False)]
    pairs = [cell for cell, times in zip(cells, counts, strict=True) for _ in range(times)]
    assert tally_agreement(pairs).kappa == kappa


@pytest.mark.parametrize("wrap", [lambda own: own, lambda own: {"calibration": own}])
@pytest.mark.parametrize("folder", ["a", "elsewhere"])
def test_a_calibration_is_set_against_its_scan(tmp_path, wrap, folder):
    write_scan(tmp_path, "a", "Alpha", checklist=checklist(code=True, data=True, seeds=False))
    write_scan(tmp_path, "b", "Beta", checklist=checklist(code=True))
    second = {"paper_slug": "a", "opus_checklist": checklist(code=True, data=False, seeds=None)}
    calibrate(tmp_path / "scans" / folder, wrap(second))
    corpus = corpus_of(tmp_path)
    found = measure_reliability(corpus)
    assert (found.papers, found.overall, found.applies.agreed) == (1, (2, 1, 1), 2)
    assert (corpus.counts.scans, corpus.problems) == (2, ())


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"agreement_rate": 0.9}, "no `opus_checklist`"),
        ({"opus_checklist": checklist(code=True)}, "no scan lies beside it"),
    ],
)
def test_a_rating_that_cannot_be_used_is_reported(tmp_path, record, cause):
    write_scan(tmp_path, "a", "Alpha", checklist=checklist(code=True))
    calibrate(tmp_path / "scans" / "b", record)
    [problem] = corpus_of(tmp_path, strict=True).problems
    assert (problem.file, problem.kind) == ("b/calibration.json", "unused-rating")
    assert cause in problem.message


def test_a_scan_saved_twice_says_nothing_of_reliability(tmp_path):
    for name in ("scan.json", "scan (1).json"):
        write_scan(tmp_path, "a", "Alpha Study", name=name, checklist=checklist(code=True))
    table = reliability_table(measure_reliability(corpus_of(tmp_path)))
    assert not table.rows
    assert "reliability is unknown" in table.notes[0]


def test_shaky_questions_are_marked_and_changed_verdicts_counted(tmp_path):
    questions = [f"q{n}" for n in range(30)]
    for number in range(12):
        first = dict.fromkeys(questions, number > 3) | {"shaky": number % 2 == 0}
        second = dict.fromkeys(questions, number > 2) | {"shaky": number % 4 < 2}
        for version, answers in ((2, first), (1, second)):
            title, name = f"Paper {number}", f"scan-v{version}.json"
            write_scan(
                tmp_path, str(number), title, name=name, rater=name, checklist=checklist(**answers)
            )
    found = measure_reliability(corpus_of(tmp_path))
    assert [q.question for q in found.questions if q.agreement.barely_agree] == ["shaky"]
    assert found.judged_twice == 12
    assert [(c.own.verdict, c.other.verdict) for c in found.changes] == [("inconclusive", "sound")]
    assert "1 of 12 verdicts would change" in found.notes[-1]
