"""Scans that stray from the schema are read where their meaning is plain, and reported if not."""

import json

import pytest

from citegraph.model.base import Severity
from citegraph.reading.scans.descriptions import read_authors
from citegraph.text.markup import plain_text
from tests.reading.samples import place_of, pretty, read

PAPER = {"title": "Counting Herons from the Air"}
A, B = "Wading Birds of the Delta", "Drones for Field Surveys"
WORKS = [{"title": A}, {"title": B}]
YES, NO = ({"applies": True, "answer": answer} for answer in (True, False))
REPORTED = "reported"


def outcome(folder, part, scan):
    """What is read of one part, followed by REPORTED if there is a problem."""
    reading = read(folder, scan, "herons.json")
    found = {
        "references": [r.cited.title for s in reading.scans for r in s.references],
        "flags": [flag.label for s in reading.scans for flag in s.flags],
        "answers": [answer.passed for s in reading.scans for answer in s.answers],
    }[part]
    return found + [REPORTED] * bool(reading.problems)


@pytest.mark.parametrize(
    ("written", "flags"),
    [
        ({"leakage": "No", "tiny_n": "Yes, 3 runs", "hype": None, "bias": 0}, ["tiny_n"]),
        ({"leakage": "not detected", "bias": "N/A", "hype": "No concerns.", "x": "absent"}, []),
        ({"leakage": "No - the test set is new", "stats": "No error bars are given"}, ["stats"]),
        ({"tuning": "No evidence of tuning"}, [REPORTED]),
        ({"leakage": "unclear", "bias": "low", "hype": "pass", "tiny_n": 3}, [REPORTED]),
        ({"error_bars": "not provided"}, [REPORTED]),
        (["N/A - no concerns"], [REPORTED]),
        (["No sign of data leakage", "No plagiarism was detected"], []),
        (["No leakage analysis", "[ ] Hype", "[x] Tiny n"], ["No leakage analysis", "Tiny n"]),
        ({"statistical": {"tiny_n": True, "p_hacking": False}, "ethical": {}}, ["tiny_n"]),
        ({"tiny_n": {"present": "yes"}, "leakage": {"detected": False, "note": "x"}}, ["tiny_n"]),
        ({"count": 1, "overall_risk": "low", "items": ["Tiny sample"]}, ["Tiny sample"]),
        ({"has_red_flags": False, "summary": "The paper is sound."}, []),
        ({"total": 1, "notes": "See below.", "major": ["Tiny sample"]}, ["Tiny sample"]),
        ({"high": 2, "medium": 3}, [REPORTED]),
        ({"count": 3}, [REPORTED]),
        ({"count": 0}, []),
        ({"notes": "The sample is tiny."}, [REPORTED]),
        ({"summary": "No red flags were found."}, []),
        ([{"flag": "Small sample", "detail": "No"}], [REPORTED]),
        ({"flag_1": "Tiny sample"}, ["Tiny sample"]),
        ([{"category": "Stats", "flags": ["Tiny sample", "No CI"]}], ["Tiny sample", "No CI"]),
        ([{"name": "Major", "issues": [{"flag": "Tiny sample"}]}], ["Tiny sample"]),
        ([{"flag": "Leakage", "applies": False}, {"flag": "Hype", "status": "present"}], ["Hype"]),
        ([{"flag": "Leakage", "status": "not_found"}, {"flag": "Bias", "severity": "none"}], []),
        ([{"name": "Leakage", "flag": False}, {"name": "Hype", "flag": True}], ["Hype"]),
        ([{"flag": "Leakage", "isPresent": "No"}, {"flag": "Bias", "false_positive": True}], []),
        ([{"flag": "Leakage", "present": "maybe"}], [REPORTED]),
        ([{"flag": "Leakage", "present": None}], [REPORTED]),
        ([{"Small sample": "no"}, {"leakage": False}, {"hype": True}], ["hype"]),
        (["Data leakage: no", "Bias: N/A", "Sample size: three runs"], ["Sample size: three runs"]),
        ([{"flag": "Leakage", "detail": "No concerns."}], []),
        ([{"flag": "Leakage", "detail": "None detected."}], [REPORTED]),
        ([{"flag": "No error bars", "detail": "None found."}], ["No error bars"]),
        ([{"flag": "N/A", "detail": "The study is careful."}], [REPORTED]),
        ([{"flag": "No red flags", "detail": "Nothing of note."}], []),
        ("I did not find any major methodological concerns.", []),
        (["There are no obvious issues with this study"], []),
        (["The paper has no serious flaws."], []),
        (["None apparent"], []),
        (["No major red flags. The sample is small."], [REPORTED]),
        (["Tiny sample", "..."], ["Tiny sample", REPORTED]),
        (["Not assessed"], [REPORTED]),
        ("Major:\n- Tiny sample\nMinor:\n- No CI", ["Tiny sample", "No CI"]),
    ],
    ids=str,
)
def test_flags(tmp_path, written, flags):
    assert outcome(tmp_path, "flags", {"paper": PAPER, "red_flags": written}) == flags


@pytest.mark.parametrize(
    ("written", "is_known"),
    [
        *((none, True) for none in ([], {}, False, 0, "None.", ["N/A"], {"leakage": "no"})),
        ({"major": [], "minor": None}, True),
        (["Tiny sample", "..."], True),
        *((blank, False) for blank in (None, "", "unknown", ["TBD"], [{"flag": ""}])),
        *((lost, False) for lost in ("Not assessed", True, 3, {"leakage": "unclear"})),
    ],
    ids=str,
)
def test_no_flags_is_not_the_same_as_unknown_flags(tmp_path, written, is_known):
    (scan,) = read(tmp_path, {"paper": PAPER, "red_flags": written}).scans
    assert scan.lacks_flags is not is_known


@pytest.mark.parametrize(
    "label",
    [
        "No major baselines compared",
        "No limitations section",
        "No conflicts of interest disclosed",
        "No evidence of generalisation",
        "No ethical concerns discussed",
        "No references",
        "None of the baselines is tuned",
        "Nothing is released",
        "No major issues, but the sample is small",
    ],
)
def test_a_flag_may_begin_with_no(tmp_path, label):
    assert outcome(tmp_path, "flags", {"paper": PAPER, "red_flags": [label]}) == [label]


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        ({"q": {"applies": True, "answer": "Not available"}, "r": "not reported"}, [False, False]),
        ({"q": "Not provided in the paper", "r": "N/A (no people)"}, [False, None]),
        ({"q": "not available"}, [REPORTED]),
        ({"q": {"applies": True, "answer": "unknown"}}, [REPORTED]),
        ({"q": {"applies": True, "answer": None}}, [None, REPORTED]),
        ({"q": {"applies": None, "answer": False}}, [None, REPORTED]),
        ({"q": {"applies": "unknown", "answer": False}}, [None, REPORTED]),
        ({"q": "Yes, partially", "r": "No (not applicable)"}, [0.5, REPORTED]),
        ({"applicable": "no", "q": NO, "r": {"answer": False}, "s": False}, [None] * 3),
        ({"applies": True, "q": False, "r": "yes"}, [False, True]),
        ({"not_applicable": True, "reason": "No people.", "q": NO}, [None]),
        ({"q": {"na": True, "answer": False}, "r": {"skipped": False, "answer": 0}}, [None, False]),
        ({"q": {"status": "not_applicable"}, "r": {"status": "fail"}}, [None, False]),
        ({"q": {"answer": False, "status": "N/A"}}, [REPORTED]),
        ({"q": {"answer": True, "passed": False}}, [REPORTED]),
        ({"q": NO | {"not_applicable": True}}, [REPORTED]),
        ({"q": {"answer": "yes", "evidence": {"page": 1}, "confidence": 1}}, [True]),
        ({"q": False, "passed": 1, "total": 1, "pass_rate": 1.0, "overall": True}, [False]),
        ({"q": NO, "summary": {"passed": 0, "applicable": 1}, "score": "0/1"}, [False]),
        ({"q": NO, "all_passed": False, "complete": True}, [False]),
        ({"q": True, "q_justification": "No doubt.", "notes": ["None."]}, [True]),
        ({"q": {"justification": "The code is online."}, "r": NO}, [False, REPORTED]),
        ({"q": 1, "r": 0}, [True, False]),
        ({"q": 1, "r": 3, "s": 0}, [REPORTED]),
        ({"q": {"score": 1, "justification": "Some."}}, [REPORTED]),
        ({"questions": [{"id": "q", **YES}, {"id": "r", **NO}], "score": 1}, [True, False]),
        ([{"question": "q", **YES}, {"question": "q", **YES}], [True]),
        ([{"question": "q", **YES}, {"question": "q", **NO}], [REPORTED]),
        ({"passed": ["q"], "failed": ["r"]}, [REPORTED]),
    ],
    ids=str,
)
def test_answers(tmp_path, written, answers):
    scan = {"paper": PAPER, "checklist": {"artifacts": written}}
    assert outcome(tmp_path, "answers", scan) == answers


@pytest.mark.parametrize(
    ("written", "titles"),
    [
        ({"total": 2, "note": "A selection.", "papers": WORKS}, [A, B]),
        ({"style": "APA", "entries": [A, B]}, [A, B]),
        ({"count": 2, "methods": [WORKS[0]], "data": [WORKS[1]]}, [A, B]),
        ({"lee2020wading": A, "[2]": B}, [A, B]),
        ({"Lee et al. (2020)": A, "ref_2": WORKS[1]}, [A, B]),
        ({"2401.05560": A}, [A]),
        ({A: "Used as the baseline.", B: {"year": 2020}}, [A, B]),
        ({"lee2020": {"relevance": "A baseline."}}, [REPORTED]),
        ({"lee2020": "used as a baseline"}, [REPORTED]),
        ({"baseline": A, "HeronNet": "The model tested"}, [REPORTED]),
        ({"titles": [A, B], "authors": ["Lee", "Ek"], "years": [2020, 2021]}, [REPORTED]),
        ({"title": [A, B]}, [REPORTED]),
        ([{"title": "Background", "papers": WORKS}], [A, B]),
        ([{"topic": "Birds", "description": "Field work", "references": [A, B]}], [A, B]),
        ([{"name": "Background", "key_sources": WORKS}], [A, B]),
        ([{"Background": WORKS}], [A, B]),
        ([WORKS], [A, B]),
        ([json.dumps(WORKS[0])], [A]),
        ([{"title": A, "authors": [{"name": "Ann Lee"}], "references": [WORKS[1]]}], [A, REPORTED]),
        ([{"title": A, "authors": [{"name": "Ann Lee"}], "tags": ["x"], "pages": 3}], [A]),
        ([A, "... and 20 more"], [A, REPORTED]),
        ([A, "[12]", {"title": "Paper title"}, "<title>"], [A, REPORTED]),
        ("See the bibliography.", [REPORTED]),
        ("42 references", [REPORTED]),
        (["No references were provided in the text"], []),
        (f"{A}; {B}", [REPORTED]),
        (["No Free Lunch", "See What I Mean", "More Is Different"], None),
    ],
    ids=str,
)
def test_references(tmp_path, written, titles):
    found = outcome(tmp_path, "references", {"paper": PAPER, "cited_papers": written})
    assert found == (written if titles is None else titles)


@pytest.mark.parametrize(
    ("scan", "titles"),
    [
        ({"paper": PAPER, "bibliography": WORKS}, [A, B]),
        ({"paper": PAPER, "cited_paprs": WORKS, "red_flags": []}, [A, B]),
        ({"paper": PAPER, "cited_papers": None, "Works Cited": WORKS}, [A, B]),
        ({"paper": PAPER | {"references": WORKS}}, [A, B]),
        ({"paper": PAPER, "analysis": {"cited_papers": WORKS}}, [A, B]),
        ({"paper": PAPER["title"], "cited_papers": WORKS}, [A, B]),
        ({"paper": json.dumps(PAPER), "cited_papers": json.dumps(WORKS)}, [A, B]),
        ({"metadata": PAPER, "cited_papers": WORKS}, [A, B]),
        (PAPER | {"cited_papers": WORKS}, [A, B]),
        ({"result": {"data": {"paper": PAPER, "references": WORKS}}}, [A, B]),
        ({"content": [{"text": json.dumps({"paper": PAPER, "cited_papers": WORKS})}]}, [A, B]),
        ({"paper": PAPER, "cited_papers": WORKS, "references": WORKS}, [A, B]),
        ({"paper": PAPER, "cited_papers": [A], "references": [B]}, [A, REPORTED]),
        ({"paper": PAPER, "red_flags": [], "related_work": [A]}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "builds_on": WORKS}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "earlier_scan": {"cited_papers": [A]}}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "methodological_concerns": ["Tiny n"]}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "rigour": {"data": {"q": YES}}}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "rigour": {"code": "Yes", "data": "no"}}, [REPORTED]),
        ({"paper": PAPER, "red_flags": [], "access": {"open": True, "preprint": False}}, []),
        ({"paper": PAPER, "weaknesses": ["Tiny n"]}, [REPORTED]),
        ({"cited_papers": WORKS}, [REPORTED]),
        ({"paper": PAPER | {"citations": 12, "citation": "Lee 2020"}, "red_flags": []}, []),
        ({"paper": PAPER, "red_flags": [], "weaknesses": [], "keywords": ["birds"]}, []),
        ({"paper": PAPER, "red_flags": [], "sections": [{"title": "Method"}]}, []),
    ],
    ids=str,
)
def test_lists_under_other_keys(tmp_path, scan, titles):
    assert outcome(tmp_path, "references", scan) == titles


def test_an_unread_list_is_reported_with_its_place_and_remedy(tmp_path):
    text = pretty({"paper": PAPER, "cited_papers": [A], "weaknesses": ["Tiny sample"]})
    (problem,) = read(tmp_path, text).problems
    line = place_of(text, '"weaknesses"').partition(",")[0]
    assert (problem.kind, problem.severity) == ("unread", Severity.ERROR)
    assert problem.message.startswith(line)
    assert "weaknesses: this looks like red flags" in problem.message
    assert "`red_flags`" in problem.message


def test_a_registrys_metadata_is_no_scan(tmp_path):
    reading = read(tmp_path, {"paper": PAPER, "references": WORKS}, "metadata.json")
    assert (reading.scans, reading.problems) == ((), ())


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (r"$\tau$-Heron and $\rho$", "τ-Heron and ρ"),
        (r"$\nu$-Flocks with $\nabla \theta$", "ν-Flocks with nabla θ"),
        (r"\tau-Heron: 2\times Faster", "τ-Heron: 2× Faster"),
        (r"\textit{Ardea} and $\beta$", "Ardea and β"),
        (r"Herons\nunder\train for $5\nor $6", "Herons under rain for $5 or $6"),
        (r"Caf\\u00e9 Herons of B{\"o}hmen", "Café Herons of Böhmen"),
        ("Herons â€“ Î±-Flocks", "Herons – α-Flocks"),
    ],
)
def test_titles_survive_jsons_escapes(tmp_path, written, title):
    text = json.dumps({"paper": PAPER, "cited_papers": ["HERE"]}).replace("HERE", written)
    assert [plain_text(found) for found in outcome(tmp_path, "references", text)] == [title]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Ann Lee (Delta College, Peru), Bo Ek [KTH; Lund]", ["Ann Lee", "Bo Ek"]),
        ("Ann Lee1,2, Bo Ek2* and Cy Poe <cy@a.test>", ["Ann Lee", "Bo Ek", "Cy Poe"]),
        ([["Lee", "Ann", ""], ["van Ek", "Bo", "Jr"]], ["Lee, Ann", "van Ek, Jr, Bo"]),
        ("Zhiwen (Sam) Gao, Bo Ek (MIT)", ["Zhiwen (Sam) Gao", "Bo Ek"]),
        ("Ai2", ["Ai2"]),
        ([["Ann Lee", "MIT"], ["Bo Ek", "Lund University"]], ["Ann Lee", "Bo Ek"]),
        ({"1": "Ann Lee", "2": "Bo Ek"}, ["Ann Lee", "Bo Ek"]),
        ([{"given": "Bo", "non-dropping-particle": "van", "family": "Ek"}], ["Bo van Ek"]),
        ([["Ann Lee", "Bo Ek"]], ["Ann Lee", "Bo Ek"]),
        (["Lee", "A.", "Ek", "B. C."], ["Lee, A.", "Ek, B. C."]),
        (["Ann Lee and Bo Ek", "Cy Poe"], ["Ann Lee", "Bo Ek", "Cy Poe"]),
        (["Centre for Bird Law and Field Ethics", "Cy Poe"], None),
    ],
    ids=str,
)
def test_authors(written, names):
    assert read_authors(written) == tuple(names or written)


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ({"failed": True, "reason": "No link."}, [False]),
        ({"failed": True, "answer": True}, [REPORTED]),
        ({"answer": False, "excluded": True}, [None]),
        ({"answer": False, "applicability": "not applicable"}, [None]),
        ({"answer": False, "status": "skipped"}, [REPORTED]),
    ],
    ids=str,
)
def test_an_answer_that_another_key_qualifies(tmp_path, written, read_as):
    scan = {"paper": PAPER, "checklist": {"artifacts": {"code": written}}}
    assert outcome(tmp_path, "answers", scan) == read_as


def test_a_bodys_name_stays_whole(tmp_path):
    body = "Food and Drug Administration"
    cited = {"title": "Guidance on software as a medical device", "authors": [body]}
    scans = read(tmp_path, {"paper": PAPER, "cited_papers": [cited]}).scans
    assert scans[0].references[0].cited.authors == (body,)
