import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegraph.appraisal.roles.sorting import RoleSorter
from citegraph.errors import SettingsError
from citegraph.model.appraisal import RELIANCE, ROLES
from tests.corpora import corpus_of, read_table, write_scan

CITING = "An invented study of rivers"
CITED = "A Watermark for Large Language Models"


@pytest.fixture(scope="module")
def sorter():
    return RoleSorter()


def assert_targets_met(sorter, path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    found = sorter.classify([row["relevance"] for row in rows])
    pairs = [(given.role, row["roles"]) for given, row in zip(found, rows, strict=True)]
    assert sum(role in right for role, right in pairs) >= 0.85 * len(pairs)
    said = [right for role, right in pairs if role in RELIANCE]
    assert sum(not set(right).isdisjoint(RELIANCE) for right in said) >= 0.9 * len(said)
    meant = [role for role, right in pairs if set(right) <= set(RELIANCE)]
    assert sum(role in RELIANCE for role in meant) >= 0.8 * len(meant)


def test_accuracy_on_notes_kept_apart(sorter):
    assert_targets_met(sorter, Path(__file__).with_name("held-out-notes.jsonl"))


def test_accuracy_on_real_notes(sorter, shared):
    assert_targets_met(sorter, shared / "data/roles/real-notes.jsonl")


@pytest.mark.parametrize(
    ("note", "role"),
    [
        ("Shows that RLHF fails to remove backdoors", "background"),
        ("Extends beam search to graphs", "background"),
        ("Beam search, extended here to graphs", "extends"),
        ("Uses a parser to check patches", "background"),
        ("Parser used to check patches", "uses"),
        ("PARSER  USED\nTO CHECK PATCHES", "uses"),
        ("Widely used parser", "background"),
        ("Unlike this work, we do not use retrieval", "background"),
        ("Unlike this study, the paper finds no effect of model size", "disputes"),
        ("A parser that the authors do not use", "background"),
        ("Refutes the lottery hypothesis", "background"),
        ("Proposes the lottery hypothesis, which this paper refutes", "disputes"),
        ("Fails to replicate its result on new triggers", "disputes"),
        ("The study of chain-of-thought monitoring adapts its tests of faithfulness", "extends"),
        ("Outperforms earlier parsers", "background"),
        ("Main model used here; directly relevant to AI safety evaluation methodology", "uses"),
        ("Parser used as a baseline", "compares"),
    ],
)
def test_a_role_is_an_act_of_the_citing_paper(sorter, note, role):
    assert sorter.classify([note])[0].role == role


@pytest.mark.parametrize(
    "note",
    [
        "Review of alignment with a focus on challenges of terminology",
        "Dataset of false claims",
        "Study of dispute resolution",
        "Survey of RLHF and its flaws",
        "Key challenges for this paper",
        "Earlier study that supports our claim",
        "Benchmark of flawed programs on which we evaluate",
    ],
)
def test_a_subject_that_sounds_like_a_quarrel_is_no_dispute(sorter, note):
    assert sorter.classify([note])[0].role != "disputes"


@pytest.mark.parametrize(
    "note", ["Reading that the paper directly challenges", "Criticised for its tiny sample"]
)
def test_a_stated_quarrel_is_a_dispute(sorter, note):
    assert sorter.classify([note])[0].role == "disputes"


def test_a_users_own_word_for_a_dispute_is_believed(tmp_path):
    (tmp_path / "roles.yaml").write_text("roles:\n  disputes:\n    cues: [Torpedoed]\n")
    found = RoleSorter(tmp_path / "roles.yaml").classify(["Torpedoed theory of otters"])
    assert found[0].role == "disputes"


@given(st.lists(st.text() | st.sampled_from(["Used here", "Main baseline"]), max_size=4))
def test_any_note_gets_the_same_role_alone_as_in_company(sorter, notes):
    found = sorter.classify(notes)
    assert found == [sorter.classify([note])[0] for note in notes]
    assert {given.role for given in found} <= set(ROLES)


def test_the_table_has_the_role_and_its_words_and_no_role_without_a_note(tmp_path, citegraph):
    notes = ["The walrus parser is the main baseline.", "", " - ", "N/A"]
    cited = [{"title": f"{CITED} {n}", "relevance": note} for n, note in enumerate(notes)]
    write_scan(tmp_path, "a", CITING, cited)
    citegraph("build", "scans", "--offline")
    rows = read_table(tmp_path / "out" / "references.csv")
    assert [row["role"] for row in rows] == ["compares", "", "", ""]
    assert rows[0]["role_words"] == "baseline"


def test_a_users_file_adds_cues_and_examples(tmp_path, sorter):
    notes = [
        "Yardstick for the parser",
        "Shipped with our prototype: its lexer",
        "A survey",
    ]
    assert {given.role for given in sorter.classify(notes)} == {"background"}
    path = tmp_path / "my-roles.yaml"
    path.write_text(
        "roles:\n  compares:\n    cues: yardstick, touchstone\n"
        "  uses:\n    examples:\n      - Shipped with our prototype: the tokenizer\n"
    )
    found = RoleSorter(path).classify(notes)
    assert [given.role for given in found] == ["compares", "uses", "background"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("roles:\n  use:\n    cues: [x]", "line 2.*Did you mean.*uses"),
        ("roles:\n  uses:\n    examples: ['?']", "line 3.*example 1 has no words"),
    ],
)
def test_a_mistake_in_the_file_names_its_line(tmp_path, text, message):
    (tmp_path / "my-roles.yaml").write_text(text)
    with pytest.raises(SettingsError, match=message):
        RoleSorter(tmp_path / "my-roles.yaml")


def override(cited=CITED, role="disputes"):
    return f"overrides:\n  - {{cite: {cited}, paper: {CITING}, role: {role}, by: Ann}}\n"


@pytest.mark.parametrize(("note", "original"), [("Main baseline", "compares"), ("", "")])
def test_an_override_sets_the_role_of_one_citation(tmp_path, note, original):
    write_scan(tmp_path, "a", CITING, [{"title": CITED, "relevance": note}])
    write_scan(tmp_path, "b", "Harbour seals", [{"title": CITED, "relevance": "Main baseline"}])
    corpus = corpus_of(tmp_path, override())
    roles = {corpus.works[c.citing].title: c.role for c in corpus.citations}
    assert roles == {CITING: "disputes", "Harbour seals": "compares"}
    [changed] = [role for [role] in corpus.reference_roles.values() if role.decision]
    assert (changed.original, changed.decision.by) == (original, "Ann")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (override(role="dispute"), "there is no role `dispute`"),
        (override(cited="Harbour seals"), 'no scan of that paper lists "Harbour seals"'),
    ],
)
def test_an_override_that_cannot_be_followed_is_reported(tmp_path, text, message):
    write_scan(tmp_path, "a", CITING, [CITED])
    write_scan(tmp_path, "b", "Harbour seals", [CITED])
    [problem] = corpus_of(tmp_path, text).problems
    assert message in problem.message
