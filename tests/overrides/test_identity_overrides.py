import pytest

from tests.corpora import corpus_of, work_titled, write_scan

OTTERS = "Teaching otters to sort pebbles by colour"
STONES = "Stone classification in semi-aquatic mammals"
KELP = "Kelp forests as a planning benchmark"


@pytest.fixture
def home(tmp_path):
    write_scan(tmp_path, "a", "First invented study of rivers", [OTTERS, KELP])
    write_scan(tmp_path, "b", "Another look at harbour seals", [STONES, KELP])
    return tmp_path


def entries(*lines):
    return "overrides:\n" + "".join(f"  - {line}\n" for line in lines)


def test_same_merges_however_the_titles_are_retyped(home):
    corpus = corpus_of(home, entries(f"same: [{OTTERS.upper()}., {STONES}]"))
    assert work_titled(corpus, OTTERS) == work_titled(corpus, STONES)
    assert corpus.influence[work_titled(corpus, OTTERS).key].cited_by == 2
    assert not corpus.problems


def test_different_splits_equal_titles_by_a_narrower_target(home):
    corpus = corpus_of(home, entries(f"different: [{KELP}, {{title: {KELP}, scan: b}}]"))
    assert [work.title for work in corpus.works.values()].count(KELP) == 2
    assert not corpus.problems


def test_set_gives_an_id_and_a_title(home):
    corpus = corpus_of(home, entries(f"{{set: {OTTERS}, arxiv_id: 2401.05560, title: Otters}}"))
    assert corpus.works["arxiv:2401.05560"].title == "Otters"


def test_an_override_outlives_a_change_of_key(home):
    write_scan(home, "c", "A third paper, on walruses", [{"title": OTTERS, "doi": "10.5555/otter"}])
    corpus = corpus_of(home, entries(f"same: [{OTTERS}, {STONES}]"))
    assert corpus.influence["doi:10.5555/otter"].cited_by == 3


def test_one_that_matches_nothing_is_reported_with_the_nearest_title(home):
    [problem] = corpus_of(home, entries(f"same: [{OTTERS}s, {STONES}]")).problems
    assert (problem.file, problem.kind) == ("overrides.yaml", "override-unmatched")
    assert problem.message.startswith("line 2:")
    assert f'Did you mean "{OTTERS}"?' in problem.message


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            [f"same: [{OTTERS}, {STONES}]", f"different: [{OTTERS}, {STONES}]"],
            "line 2: contradicts line 3",
        ),
        (
            [
                f"different: [{OTTERS}, {STONES}]",
                f"same: [{OTTERS}, {KELP}]",
                f"same: [{KELP}, {STONES}]",
            ],
            "line 4: contradicts line 2",
        ),
        (
            [f"{{set: {OTTERS}, doi: 10.5555/a}}", f"{{set: {OTTERS}, doi: 10.5555/b}}"],
            "line 3: contradicts line 2",
        ),
        (
            [
                f"different: [{OTTERS}, {STONES}]",
                f"{{set: {OTTERS}, doi: 10.5555/a}}",
                f"{{set: {STONES}, doi: 10.5555/A}}",
            ],
            "line 4: contradicts line 2",
        ),
        ([f"different: [{KELP}, {KELP}]"], "line 2: names one reference on both sides"),
    ],
)
def test_a_contradiction_is_reported_and_merges_nothing(home, lines, message):
    corpus = corpus_of(home, entries(*lines))
    [problem] = corpus.problems
    assert problem.kind == "override-contradiction"
    assert problem.message.startswith(message)
    assert work_titled(corpus, OTTERS) != work_titled(corpus, STONES)
