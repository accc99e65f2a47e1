"""Looking works up in the index, and matching references that stand in no scan."""

from citegraph.identity import WorkIndex, identify, letters_of
from citegraph.model.evidence import Evidence
from citegraph.model.identity import Constraints, Place
from citegraph.settings.schema import MatchingSettings
from tests.identity.helpers import ref, scan

LANTERN = "Lantern: Reading Goals from Hidden States"
OTTERS = "Otter Dens of the Upper Tay"


def indexed():
    index = WorkIndex()
    index.add("lantern", [LANTERN, LANTERN.upper()], ["arxiv:2303.00001"])
    index.add("otters", [OTTERS, "Otter Dens of the Upper Tay Revisited"])
    return index


def test_a_work_is_found_by_key_and_by_any_typing_of_its_title():
    index = indexed()
    assert (index.with_key("arxiv:2303.00001"), index.with_key("doi:10.1/x")) == (["lantern"], ())
    typed = letters_of("lantern - reading goals from hid-den states.")
    assert index.with_title(typed) == [("lantern", LANTERN)]


def test_near_titles_share_a_main_title_an_end_or_a_rare_word():
    for title in ("Lantern", "On reading goals from hidden states", "Goals in a network"):
        assert indexed().titles_near(title) == [letters_of(LANTERN)]
    assert indexed().titles_near("Kelp forests") == []


def test_titles_inside_a_text_come_longest_first():
    text = letters_of("Lee. Otter dens of the upper Tay revisited. 2020")
    assert list(indexed().titles_at(text, 3)) == [text[3:-4], letters_of(OTTERS)]


def test_loose_references_join_the_works_of_scans_and_add_no_paper():
    own = scan("a", [ref(LANTERN)])
    loose = {
        Place("list", 4): ref(LANTERN.lower()),
        Place("list", 7): ref(OTTERS, arxiv_id="2399.00001"),
    }
    found = identify({"a": own}, Evidence(), Constraints(), MatchingSettings(), loose=loose)
    assert (list(found.matches), list(found.loose), len(found.works)) == (["a"], list(loose), 3)
    assert found.loose[Place("list", 4)].work == found.matches["a"].references[0].work
    assert [rejected.place for rejected in found.rejected_ids] == [Place("list", 7)]
