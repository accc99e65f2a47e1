import json

import pytest

from citegraph.answers.changes import find_changes
from citegraph.pipeline import relink
from tests.corpora import corpus_of, write_scan

OTTERS = "Teaching otters to sort pebbles by colour"
STONES = "Stone classification in semi-aquatic mammals"
KELP = "Kelp forests as a planning benchmark"
WALRUS = "A third paper, on walruses"
SAME = f"overrides:\n- same: [{OTTERS}, {STONES}]\n"


@pytest.fixture
def home(tmp_path):
    """Kelp is cited twice; otters and stones once each."""
    write_scan(tmp_path, "a", "An invented study of rivers", [OTTERS, KELP])
    write_scan(tmp_path, "b", "Harbour seals again", [STONES, KELP], red_flags=["No error bars"])
    return tmp_path


def compare(old, new, top):
    return find_changes(old, new, top, relink)


def rows(old, new, kind):
    changes = compare(old, new, top=20)
    return [(c.title, c.before, c.after, c.cause) for c in changes if c.change == kind]


def test_equal_builds_have_no_change(home):
    assert compare(corpus_of(home), corpus_of(home), top=20) == []


def test_a_new_scan_moves_counts_ranks_and_themes(home):
    old = corpus_of(home)
    write_scan(home, "c", WALRUS, [OTTERS], red_flags=["No error bars"])
    new = corpus_of(home)
    assert rows(old, new, "scan-added") == [(WALRUS, None, None, "scans")]
    assert rows(old, new, "cited-by") == [(OTTERS, 1, 2, "scans")]
    assert rows(old, new, "rank") == [(OTTERS, 2, 1, "scans"), (STONES, 2, 3, "other works moved")]
    assert [row[1:] for row in rows(old, new, "theme")] == [(1, 2, "scans")]
    assert rows(new, old, "scan-removed") == [(WALRUS, None, None, "scans")]


def test_three_causes_at_once_are_told_apart(home):
    old = corpus_of(home)
    write_scan(home, "c", WALRUS, [KELP])
    catalogue = home / "catalogue.jsonl"
    catalogue.write_text(json.dumps({"id": "2401.00001", "title": KELP, "authors": "Ada Quill"}))
    strike = "- {strike: No error bars, paper: b, by: Ann, why: there are some}\n"
    new = corpus_of(home, SAME + strike, catalog=(catalogue,))

    assert [row[3] for row in rows(old, new, "merged")] == ["overrides"]
    assert [row[2:] for row in rows(old, new, "new-key")] == [("arxiv:2401.00001", "look-ups")]
    assert [row[1:] for row in rows(old, new, "cited-by")] == [(2, 3, "scans"), (1, 2, "overrides")]
    assert [row[1:] for row in rows(old, new, "theme")] == [(1, 0, "overrides")]
    assert [row[3] for row in rows(new, old, "split")] == ["overrides"]
    assert [row[3] for row in rows(new, old, "new-key")] == ["look-ups"]


def test_a_setting_is_a_cause_of_its_own(home):
    newer = {"name": "scan-v5.json", "scan_version": 5, "red_flags": []}
    write_scan(home, "b", "Harbour seals again", [KELP], **newer)
    old = corpus_of(home)
    write_scan(home, "c", WALRUS, [KELP])
    new = corpus_of(home, prefer_scan="oldest")
    assert [row[1:] for row in rows(old, new, "theme")] == [(0, 1, "settings")]


def test_an_exclusion_is_an_overrides_doing(home):
    old = corpus_of(home)
    new = corpus_of(home, "overrides:\n- {exclude: b, by: Ann, why: off topic}\n")
    assert rows(old, new, "scan-excluded") == [("Harbour seals again", None, None, "overrides")]
    assert (STONES, 2, None, "overrides") in rows(old, new, "rank")


def test_the_command_compares_with_the_build_before(home, citegraph):
    citegraph("build", "scans", "--offline")
    assert "built only once" in citegraph("diff").stderr
    write_scan(home, "c", WALRUS, [OTTERS])
    citegraph("build", "scans", "--offline")
    assert WALRUS in citegraph("diff").stdout
    assert json.loads(citegraph("diff", "--format", "json").stdout)[0]["change"] == "scan-added"
    assert "No change" in citegraph("diff", "out", "out").stdout


def test_a_moved_scan_has_not_changed(home):
    old = corpus_of(home)
    (home / "scans" / "a").rename(home / "scans" / "rivers")
    assert compare(old, corpus_of(home), top=20) == []
