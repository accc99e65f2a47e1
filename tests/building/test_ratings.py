"""Which answers count for a paper, and how its ratings show in every output."""

import json

import pytest
import rdflib

from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.verdicts import spell_verdict, spread_notes
from citegraph.answers.works.profile import profile_work
from citegraph.answers.works.profile_text import appraisal_sections
from citegraph.model.measures import Tally
from citegraph.outputs.rdf import write_turtle
from tests.corpora import corpus_of, work_titled, write_scan

TITLE = "Counting Otters from the Air"


def answers(given, **more):
    return {"methods": {f"q{n}": {"answer": answer, **more} for n, answer in enumerate(given)}}


def passing(count, of=20):
    return [n < count for n in range(of)]


@pytest.fixture
def review(tmp_path):
    """Builds some scans of one paper among twelve others, and gives the corpus and its key."""
    for n in range(12):
        write_scan(tmp_path, f"p{n}", f"Paper {n}", checklist=answers(passing(6 + n)))

    def build(*scans, overrides=""):
        for n, fields in enumerate(scans):
            write_scan(tmp_path, "own", TITLE, name=f"scan-{n}.json", **fields)
        corpus = corpus_of(tmp_path, overrides)
        return corpus, work_titled(corpus, TITLE).key

    return build


def shown(corpus, key):
    return str(appraisal_sections(profile_work(corpus, key).appraisal, True))


@pytest.mark.parametrize(
    "word",
    ["Unclear", "partly", "Partially met", "SOME CONCERNS", "some_concerns", "Yes, in part", 0.5],
)
def test_a_partial_answer_is_half_a_pass(review, word):
    corpus, key = review({"checklist": answers(["Yes"] * 7 + [word] * 13)})
    own = corpus.soundness[key]
    assert (own.overall, own.pass_rate, own.failed) == (Tally(7, 20, 13), 0.675, ())
    assert (own.sound, corpus.problems) == (False, ())
    assert "7/20 applicable questions, and 13 in part (68%)" in shown(corpus, key)


@pytest.mark.parametrize(("unread", "judged"), [(5, True), (6, False)])
def test_many_unread_answers_leave_no_verdict(review, unread, judged):
    corpus, key = review({"checklist": answers([True] * (20 - unread) + ["see text"] * unread)})
    own = corpus.soundness[key]
    assert (own.verdict is not None, own.unread) == (judged, unread)
    assert judged or "6 answers could not be read" in shown(corpus, key)


def test_each_part_comes_from_the_best_scan_that_has_it(review, tmp_path):
    flags = [{"flag": "Very small sample size"}]
    old = {"checklist": answers(passing(3)), "red_flags": flags, "claims": ["Otters swim."]}
    corpus, key = review(old, {"scan_version": 5, "checklist": answers(["see text"] * 20)})
    assert corpus.scans[corpus.papers[key].scan].version == 5
    assert (corpus.soundness[key].overall, corpus.soundness[key].verdict) == (Tally(3, 20), "weak")
    assert corpus.papers[key].themes == ("small-sample",)
    assert "Otters swim." in shown(corpus, key)
    assert "Not counted: superseded scan, version 1', entries=[]" in shown(corpus, key)


def test_an_empty_list_of_flags_is_a_part(review):
    corpus, key = review(
        {"red_flags": ["Very small sample size"]}, {"scan_version": 2, "red_flags": []}
    )
    assert corpus.papers[key].themes == ()


def test_the_rater_is_the_source_or_else_the_named_one_or_else_the_version(review):
    corpus, key = review(
        {"rater": "Ann", "checklist": answers(passing(9), source="Haiku")},
        {"rater": "Bo", "checklist": answers(passing(10))},
        {"scan_version": 3, "checklist": answers(passing(11))},
    )
    own = corpus.soundness[key]
    assert own.raters == ("bo", "haiku", "scan version 3")
    assert spell_verdict(own).count("ratings disagree on 2 of 20") == 1
    table = reliability_table(measure_reliability(corpus))
    strictness = {row[9]: row[13] for row in table.rows if row[0] == "Rater"}
    assert strictness["haiku"] > strictness["bo"] > strictness["scan version 3"]
    assert any("assumed to be alike" in note for note in spread_notes(corpus))


@pytest.mark.parametrize(
    ("copy", "ratings"),
    [
        ({"checklist": answers(passing(5))}, 1),
        ({"scan_version": 3, "checklist": answers(passing(5))}, 1),
        ({"scan_version": 4, "checklist": answers(passing(5, 10), source="opus")}, 1),
        ({"scan_version": 3, "checklist": answers(passing(6))}, 2),
    ],
)
def test_a_copied_rating_counts_once(review, copy, ratings):
    original = {"checklist": answers(passing(5))}
    once, key = review(original)
    twice, _ = review(original, copy)
    assert twice.soundness[key].ratings == ratings
    assert (twice.soundness[key].error == once.soundness[key].error) == (ratings == 1)


@pytest.mark.parametrize(("place", "twice"), [("{n}", 1), ("", 20)])
def test_a_copied_justification_marks_a_copy_unless_it_is_a_stock_phrase(review, place, twice):
    scans = [{"rater": str(n), "checklist": answers(passing(n))} for n in (5, 6)]
    for scan in scans:
        for n, answer in enumerate(scan["checklist"]["methods"].values()):
            answer["justification"] = "The paper deals with this matter in section " + place.format(
                n=n
            )
    corpus, key = review(*scans)
    assert corpus.soundness[key].rated_twice == twice


def test_two_named_raters_may_simply_agree(review):
    corpus, key = review(*({"rater": name, "checklist": answers(passing(5))} for name in "AB"))
    assert (corpus.soundness[key].ratings, corpus.soundness[key].disputed) == (2, 0)


def test_a_calibration_is_a_rating(review, tmp_path):
    (tmp_path / "scans/own").mkdir()
    second = json.dumps({"opus_checklist": answers(passing(8))})
    (tmp_path / "scans/own/calibration.json").write_text(second)
    corpus, key = review({"checklist": answers(passing(5))})
    own = corpus.soundness[key]
    assert (own.raters, own.disputed) == (("opus", "scan version 1"), 3)


def test_a_consensus_settles_the_ratings_and_stays_out_of_their_agreement(review):
    corpus, key = review(
        {"rater": "Ann", "checklist": answers(passing(2))},
        {"rater": "Bo", "checklist": answers(passing(18))},
        {"consensus": True, "checklist": answers(passing(17))},
    )
    own = corpus.soundness[key]
    assert (own.overall, own.raters, own.disputed) == (Tally(17, 20), ("consensus",), None)
    assert measure_reliability(corpus).overall[:2] == (20, 4)


def test_a_correction_settles_its_question(review):
    scans = [{"rater": str(n), "checklist": answers(passing(n))} for n in (9, 10)]
    corrected = (
        f"overrides:\n- correct: q9\n  paper: {TITLE}\n  answer: partial\n  by: Cy\n  why: Half.\n"
    )
    corpus, key = review(*scans, overrides=corrected)
    own = corpus.soundness[key]
    assert (own.overall, own.rated_twice, own.disputed) == (Tally(9, 20, 1), 19, 0)


def test_the_graph_shows_partial_answers_disputes_and_borrowed_parts(review, tmp_path):
    corpus, _ = review(
        {"scan_version": 2, "checklist": answers(["partly", *passing(9, 19)])},
        {"checklist": answers(passing(10))},
        {"scan_version": 5},
    )
    write_turtle(corpus, tmp_path / "graph.ttl")
    query = """SELECT ?disputed ?partial (COUNT(?a) AS ?answers) (COUNT(?v) AS ?plain) {
      ?w cg:disputedAnswers ?disputed ; cg:passedInPart ?partial .
      ?a dqv:computedOn ?w . OPTIONAL { ?a dqv:value ?v } } GROUP BY ?disputed ?partial"""
    [row] = rdflib.Graph().parse(tmp_path / "graph.ttl").query(query)
    assert [int(cell) for cell in row] == [1, 1, 20, 19]
