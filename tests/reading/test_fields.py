"""What people and models write in place of what the schema asks for."""

import json

import pytest

from citegraph.model.base import Severity
from citegraph.model.scans import Answer, Description, Engagement
from citegraph.reading.scans.descriptions import read_authors
from tests.reading.samples import only_scan, pretty, read, scan


def cited(folder, source):
    """The work that one reference, given as JSON text, describes."""
    text = pretty(scan(cited_papers=["HERE"])).replace('"HERE"', source)
    return only_scan(folder, text).references[0].cited


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Ann Lee, Bo Ek, and Cy Poe", ["Ann Lee", "Bo Ek", "Cy Poe"]),
        ("Ann Lee, Bo Ek", ["Ann Lee", "Bo Ek"]),
        ("Bo H. B&#246;hl, Ren&eacute; Ek &amp; Cy Poe", ["Bo H. Böhl", "René Ek", "Cy Poe"]),
        ("Ann Lee & Bo Ek", ["Ann Lee", "Bo Ek"]),
        ("A. Lee, B. Ek", ["A. Lee", "B. Ek"]),
        ("Lee, A., Ek, B. C., & Poe, J.-P.", ["Lee, A.", "Ek, B. C.", "Poe, J.-P."]),
        ("Lee, Ann and Ek, Bo Carl", ["Lee, Ann", "Ek, Bo Carl"]),
        ("Lee, Ann; García Ruiz, Eva", ["Lee, Ann", "García Ruiz, Eva"]),
        ("Lee A, Ek BC, Poe J", ["Lee A", "Ek BC", "Poe J"]),
        ("Lee, Ann", ["Lee, Ann"]),
        ("Lee, Ann B.", ["Lee, Ann B."]),
        ("van der Berg, Jan", ["van der Berg, Jan"]),
        ("Lee, Ek, Poe", ["Lee", "Ek", "Poe"]),
        ("Lee, Ek and Poe", ["Lee", "Ek", "Poe"]),
        ("Lee, Ann, et al.", ["Lee, Ann"]),
        ("Lee, A., et al.", ["Lee, A."]),
        ("Lee et al. (2024)", ["Lee"]),
        *(
            ([body], [body])
            for body in (
                "Food and Drug Administration",
                "Centers for Disease Control and Prevention",
                "Department for Science, Innovation and Technology",
            )
        ),
        ("Lee and Redwood Research", ["Lee", "Redwood Research"]),
        ("Ann Lee and Mozilla Foundation", ["Ann Lee", "Mozilla Foundation"]),
        ("OpenAI and Mozilla Foundation", ["OpenAI", "Mozilla Foundation"]),
        ("Ann Lee and others", ["Ann Lee"]),
        ("Ann Lee, Jr., Bo Ek", ["Ann Lee, Jr.", "Bo Ek"]),
        ("Ann Lee\nBo Ek", ["Ann Lee", "Bo Ek"]),
        ("王小明、李华", ["王小明", "李华"]),
        ("Center for Security and Technology", ["Center for Security and Technology"]),
        ("['Ann Lee', 'Bo Ek']", ["Ann Lee", "Bo Ek"]),
        ("N/A", []),
        (["Ann Lee, Bo Ek"], ["Ann Lee", "Bo Ek"]),
        (["Lee, A.", "Na", "et al.", None, ""], ["Lee, A.", "Na"]),
        ([{"name": "Ann Lee"}, {"given": "Bo", "family": "Ek"}], ["Ann Lee", "Bo Ek"]),
        ([{"author": {"display_name": "Ann Lee", "id": "A1"}}], ["Ann Lee"]),
        ({"firstName": "Ann", "lastName": "Lee", "affiliation": "X"}, ["Ann Lee"]),
        ([{"affiliation": "A University"}], []),
    ],
    ids=str,
)
def test_authors(written, names):
    assert read_authors(written) == tuple(names)


@pytest.mark.parametrize(
    ("number", "arxiv_id"),
    [
        ("2401.05560", "2401.05560"),
        ("2401.0556", "2401.05560"),
        ("2310.1", "2310.10000"),
        ("1412.698", "1412.6980"),
        ("704.001", "0704.0010"),
        ("0704.0001", "0704.0001"),
        ("2401.0555999999997", "2401.05560"),
        ("2401.055661", "2401.055661"),
        ('"2401.0556"', "2401.0556"),
    ],
)
def test_arxiv_ids_as_numbers(tmp_path, number, arxiv_id):
    assert cited(tmp_path, f'{{"arxiv_id": {number}}}') == Description("", arxiv_id=arxiv_id)


@pytest.mark.parametrize(
    ("written", "year"),
    [("2024a", 2024), ("May 2023", 2023), ("2022-07-29", 2022), ([2021], 2021), ("２０２０", 2020)]
    + [(blank, None) for blank in (None, "", "N/A", "n.d.", "in press", 0)],
    ids=str,
)
def test_years(tmp_path, written, year):
    assert cited(tmp_path, json.dumps({"title": "T", "year": written})).year == year


def test_an_unreadable_year_is_noticed_and_not_guessed(tmp_path):
    reading = read(tmp_path, scan(cited_papers=[{"title": "T", "year": 24}]))
    assert reading.scans[0].references[0].cited == Description("T")
    assert [(p.kind, p.severity) for p in reading.problems] == [("bad-value", Severity.NOTICE)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('"Lee. A Title. arXiv:2001.00001"', {"title": "Lee. A Title. arXiv:2001.00001"}),
        ('{"title": ["A Title"], "doi": ["10.5555/1"]}', {"doi": "10.5555/1"}),
        ('{"title": "A Title", "doi": "N/A", "venue": "Unknown", "arxiv_id": null}', {}),
        ('{"title": "A Title", "id": "10.5555/1", "Journal": ""}', {"doi": "10.5555/1"}),
        ('{"title": "A Title", "id": "ref-12"}', {}),
        ('{"title": "A Title", "externalIds": {"DOI": "10.5555/1"}}', {"doi": "10.5555/1"}),
        ('{"paper": {"title": "A Title", "year": 2020}, "why": "x"}', {"year": 2020}),
        ('{"title": "A Title", "paper": {"year": 1999}, "name": "Other"}', {}),
        ('{"title": null, "url": "https://a.test"}', {"title": "", "url": "https://a.test"}),
        ('{"title": 1984}', {"title": "1984"}),
        (r'"\u001b[1mA\u0000\t\u202eTitle\n"', {}),
        (r'"A \ud800 \ud83d\ude00"', {"title": "A \ufffd 😀"}),
        (r'"$\alpha$ \& $\beta$ in \textbf{R}"', {"title": r"$\alpha$ \& $\beta$ in \textbf{R}"}),
    ],
)  # fmt: skip
def test_references(tmp_path, source, expected):
    assert cited(tmp_path, source) == Description(**{"title": "A Title"} | expected)


@pytest.mark.parametrize("nothing", [None, "", "N/A", [], {}, ["None"], "None identified.", False])
def test_empty_parts(tmp_path, nothing):
    lists = dict.fromkeys(["cited_papers", "red_flags", "claims"], nothing)
    found = only_scan(tmp_path, scan(**lists, checklist=None, hn_data=nothing, key_findings="N/A"))
    assert (found.references, found.flags, found.claims, found.answers) == ((), (), (), ())
    assert (found.threads, found.key_findings) == ((), "")


@pytest.mark.parametrize(
    ("written", "flags"),
    [
        (["A", "B"], [("A", ""), ("B", "")]),
        ("- A\n- B", [("A", ""), ("B", "")]),
        ('[{"flag": "A"}]', [("A", "")]),
        ({"flag": "A", "detail": ["b.", "c"]}, [("A", "b. c")]),
        ({"A": "b", "C": "d"}, [("A", "b"), ("C", "d")]),
        ({"small_sample": True, "no_code": False}, [("small_sample", "")]),
        ({"major": ["A"], "minor": ["B"]}, [("A", ""), ("B", "")]),
        ([{"Small sample": "n = 3"}, {"detail": "B"}], [("Small sample", "n = 3"), ("B", "")]),
    ],
    ids=str,
)
def test_flags(tmp_path, written, flags):
    found = only_scan(tmp_path, scan(red_flags=written))
    assert [(flag.label, flag.detail) for flag in found.flags] == flags


@pytest.mark.parametrize("bad", [None, 7, True, [], {}, {"relevance": "no title"}, "N/A"], ids=str)
def test_bad_entries_leave_a_gap(tmp_path, bad):
    entries = ["A", bad, "B"]
    reading = read(tmp_path, scan(cited_papers=entries, red_flags=entries, claims=entries))
    (found,) = reading.scans
    for kept in (found.references, found.flags, found.claims):
        assert [entry.position for entry in kept] == [0, 2]
    assert [problem.kind for problem in reading.problems] == ["bad-entry"] * 3


@pytest.mark.parametrize(
    ("written", "support"),
    [
        ("Strongly supported", "strong"),
        ("WEAK.", "weak"),
        ("moderate (one dataset)", "moderate"),
        ("not supported", "unsupported"),
        (False, "unsupported"),
        ("Mixed", "mixed"),
        (None, ""),
    ],
)
def test_support(tmp_path, written, support):
    found = only_scan(tmp_path, scan(claims=[{"claim": "C", "supported": written}]))
    assert found.claims[0].support == support


@pytest.mark.parametrize(
    ("written", "passed"),
    [
        (True, True),
        ("no", False),
        ("na", None),
        (None, None),
        ({"answer": "Yes, in section 2"}, True),
        ({"applies": "false", "answer": "true"}, None),
        ({"applies": False, "answer": "whatever"}, None),
        ({"applies": "N/A", "answer": False}, None),
        ({"Applicable": "yes", "Result": "fail"}, False),
    ],
    ids=str,
)
def test_answers(tmp_path, written, passed):
    found = only_scan(tmp_path, scan(checklist={"Artifacts": {"Code Released": written}}))
    assert found.answers == (Answer("artifacts", "code_released", passed),)


@pytest.mark.parametrize("unclear", ["perhaps", {"applies": True, "answer": 2}, "yes/no"], ids=str)
def test_an_unclear_answer_is_reported_and_not_guessed(tmp_path, unclear):
    reading = read(tmp_path, scan(checklist={"c": {"unclear": unclear, "clear": True}}))
    assert reading.scans[0].answers == (Answer("c", "clear", True),)
    assert "checklist.c.unclear" in reading.problems[0].message


def test_checklists_of_other_shapes(tmp_path):
    yes = {"applies": True, "answer": True}
    for checklist, category in [
        ({"q": yes}, ""),
        ([{"category": "c", "question": "q", **yes}], "c"),
        ({"c": [{"question": "q", **yes}], "d": None}, "c"),
        ({"c": {"q": yes, "notes": "A remark."}}, "c"),
    ]:
        found = only_scan(tmp_path, scan(checklist=checklist))
        assert found.answers == (Answer(category, "q", True),)


def test_a_later_version_with_a_type_checklist(tmp_path):
    questions = {"design": {"q": {"applies": True, "answer": False, "source": "Haiku"}}}
    for type_checklist in ({"benchmark-creation": questions}, questions):
        written = scan(
            scan_version="v9",
            paper_type="Benchmark Creation",
            checklist={},
            type_checklist=type_checklist,
            methodology_tags="RCT, case study; rct",
            engagement_factors={"fear_safety": {"score": "3", "justification": "J"}, "drama": 0},
        )
        found = only_scan(tmp_path, written)
        assert (found.version, found.methods) == (9, ("rct", "case-study"))
        assert found.answers == (Answer("design", "q", False, "", "haiku", "benchmark-creation"),)
        assert found.engagement == (Engagement("fear_safety", 3, "J"), Engagement("drama", 0))


@pytest.mark.parametrize(("name", "version"), [("scan.json", 1), ("scan-v4.json", 4)])
def test_a_scan_that_states_no_version(tmp_path, name, version):
    assert only_scan(tmp_path, scan(scan_version=None), name).version == version


@pytest.mark.parametrize(
    ("posted", "kept"),
    [
        ("Quiet agents 2: how large language models hide their plans", True),
        ("Quiet Agents 2: How LLMs Hide Their Plans (2024) [pdf]", True),
        ("Quiet Agents 2", True),
        ("How large language models hide their plans", True),
        ("Worrying stuff, see arxiv.org/abs/2401.05560", True),
        ("Quiet Agents 3: How Large Language Models Hide Their Plans", False),
        ("How Large Language Models Hide Their Plans in Robotics", False),
        ("Quiet Agents", False),
        ("World models for robots, arXiv 2401.055601", False),
    ],
)
def test_only_threads_about_this_paper_are_kept(tmp_path, posted, kept):
    threads = {"threads": [{"title": posted, "points": "1,204", "hn_id": 7}] * 2}
    written = scan("Quiet Agents 2: How Large Language Models Hide Their Plans", hn_data=threads)
    found = only_scan(tmp_path, written)
    assert [thread.points for thread in found.threads] == ([1204] if kept else [])
