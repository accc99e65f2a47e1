import pytest

from citegraph.answers.works.profile import profile_work
from citegraph.answers.works.profile_text import appraisal_sections
from citegraph.model.base import Decision
from citegraph.model.scans import Correction
from tests.corpora import checklist, corpus_of, work_titled, write_scan

PAPER = "First invented study of rivers"
KELP = "Kelp forests as a planning benchmark"
ANN = Decision("Ann", "checked")
FLAGS = [
    {"flag": "No error bars", "detail": "One run, with no confidence intervals."},
    {"flag": "Code not released", "detail": "There is no repository."},
]


@pytest.fixture
def home(tmp_path):
    answers = checklist(code_released=False, data_released=True)
    write_scan(tmp_path, "a", PAPER, [KELP], red_flags=FLAGS, checklist=answers)
    write_scan(tmp_path, "b", "Another look at harbour seals", [KELP])
    return tmp_path


def signed(fields):
    return f"overrides:\n  - {{{fields}, by: Ann, why: checked}}\n"


def test_a_corrected_answer_counts_and_keeps_the_original(home):
    corpus = corpus_of(home, signed(f"correct: code_released, paper: {PAPER}, answer: yes"))
    key = work_titled(corpus, PAPER).key
    assert corpus.soundness[key].overall.rate == 1
    assert corpus.scans[corpus.papers[key].scan].answers[0].correction == Correction(False, ANN)


def test_a_struck_flag_stays_visible_and_gives_no_theme(home):
    corpus = corpus_of(home, signed("strike: code NOT released, paper: a/scan.json"))
    paper = corpus.papers[work_titled(corpus, PAPER).key]
    assert paper.themes == ("no-uncertainty",)
    assert [flag.struck for flag in corpus.scans[paper.scan].flags] == [None, ANN]


def test_one_flag_moves_to_another_theme(home):
    corpus = corpus_of(home, signed(f"sort: No error bars, paper: {PAPER}, theme: small-sample"))
    paper = corpus.papers[work_titled(corpus, PAPER).key]
    assert paper.themes == ("artifacts-unavailable", "small-sample")
    moved = corpus.flag_themes[paper.scan][0]
    assert (moved.original, moved.decision) == ("no-uncertainty", ANN)


def test_set_topics_brings_their_ancestors(home):
    topic = next(t.id for t in corpus_of(home).topics.values() if t.parent == "safety")
    corpus = corpus_of(home, signed(f"set: {KELP}, topics: [{topic}]"))
    topics = corpus.work_topics[work_titled(corpus, KELP).key]
    assert (topics.ids, topics.decision) == ((topic, "safety"), ANN)


@pytest.mark.parametrize("target", [PAPER, "a", "a/scan.json", "scans\\a\\scan.json"])
def test_an_excluded_scan_is_read_but_measured_nowhere(home, target):
    corpus = corpus_of(home, signed(f"exclude: {target}"))
    assert (corpus.counts.scans, corpus.counts.excluded_scans, corpus.counts.papers) == (2, 1, 1)
    assert corpus.influence[work_titled(corpus, KELP).key].cited_by == 1
    assert [(gone.scan.paper.title, gone.decision) for gone in corpus.exclusions] == [(PAPER, ANN)]


def test_a_correction_reaches_the_preferred_scan_through_any_scan_of_the_paper(home):
    newer = checklist(code_released=False)
    write_scan(home, "a", f"{PAPER}!", name="scan-v5.json", scan_version=5, checklist=newer)
    corpus = corpus_of(home, signed(f"correct: code_released, paper: {PAPER}, answer: n/a"))
    assert corpus.soundness[work_titled(corpus, PAPER).key].overall.applicable == 0


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        (f"strike: No error bar, paper: {PAPER}", "Did you mean `no error bars`?"),
        (f"correct: code_release, paper: {PAPER}, answer: no", "Did you mean `code_released`?"),
        (f"sort: No error bars, paper: {PAPER}, theme: small", "Did you mean `small-sample`?"),
        (f"set: {KELP}, topics: safty", "Did you mean `safety`?"),
        (f"strike: No error bars, paper: {KELP}", "is cited, but has no scan"),
        (f"exclude: {KELP}", "is cited, but no scan"),
    ],
)
def test_a_correction_that_cannot_apply_is_reported(home, fields, advice):
    [problem] = corpus_of(home, signed(fields)).problems
    assert problem.kind == "override-unmatched"
    assert advice in problem.message


def test_a_folder_may_be_named_from_above_the_scans(home):
    corpus = corpus_of(home, signed("exclude: scans/a/"))
    assert [exclusion.scan.file for exclusion in corpus.exclusions] == ["a/scan.json"]


def test_a_correction_to_an_excluded_paper_is_no_problem(home):
    write_scan(home, "c", "A third paper, on walruses", [PAPER])
    strike = signed(f"strike: No error bars, paper: {PAPER}")
    corpus = corpus_of(home, strike + signed(f"exclude: {PAPER}").removeprefix("overrides:\n"))
    assert (corpus.counts.excluded_scans, corpus.problems) == (1, ())


def test_show_keeps_what_a_superseded_scan_said(home):
    newer = {"scan_version": 5, "red_flags": [], "checklist": {"code_released": False}}
    write_scan(home, "a", PAPER, name="scan-v5.json", **newer)
    corpus = corpus_of(home, signed("correct: code_released, paper: a/scan.json, answer: yes"))
    section = appraisal_sections(profile_work(corpus, PAPER).appraisal, full=False)[-1]
    assert section.source == "a/scan.json"
    assert [entry.text.partition(" [")[0] for entry in section.entries] == [
        *("No error bars", "Code not released", "code_released")
    ]
    assert section.entries[-1].notes[0] == "Corrected by Ann: checked."
