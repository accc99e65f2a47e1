"""A citation whose parts are in doubt joins a work only by id, by its text, or by a known title."""

from tests.identity.helpers import Cited, entry, evidence, ref

OTTERS = "Counting Otters from the Air, with Drones and Kites"
TEXT = f"Lee, Ann, and Bo G. Ek. {OTTERS}. River Letters, 2020."


def doubtful(guess, text=TEXT, **fields):
    return ref(guess, "Lee, Ann", 2020, doubtful_text=text, **fields)


def test_the_same_wrong_title_joins_no_two_works():
    other = "Lee, Ann, and Bo G. Ek. Weighing Beavers. River Letters, 2020."
    assert Cited(doubtful("and Bo G"), doubtful("and Bo G", other)).groups == "ab"


def test_a_doubtful_title_is_not_matched_loosely():
    text = "Lee, Ann. Counting Otters from the Air. Pond Letters, 2020."
    sure = ref("Counting Otters from the Air: A Field Guide", "Ann Lee", 2020)
    assert Cited(sure, ref("Counting Otters from the Air", "Lee, Ann", 2020)).groups == "aa"
    assert Cited(sure, doubtful("Counting Otters from the Air", text)).groups == "ab"


def test_the_same_text_is_one_work():
    cited = Cited(doubtful("and Bo G"), doubtful("and Bo G", TEXT.upper(), doi="10.1234/otter"))
    assert cited.groups == "aa"


def test_an_id_joins_it_and_the_guess_neither_disputes_the_id_nor_names_the_work():
    text = "Lee, Ann, and Bo G. Ek. Otter counts. doi:10.1234/otter"
    guessed = doubtful("and Bo G", text, doi="10.1234/otter")
    cited = Cited(guessed, guessed, ref(OTTERS, "Ann Lee", doi="10.1234/otter"))
    assert (cited.groups, cited.rejected, cited.works[0].title) == ("aaa", [], OTTERS)


def test_a_known_title_that_stands_whole_in_it_settles_it():
    for guess in ("and Bo G", "Counting Otters from the Air", OTTERS):
        cited = Cited(doubtful(guess), ref(OTTERS, "Ann Lee"))
        assert (cited.groups, cited.works[0].title) == ("aa", OTTERS)


def test_a_registry_makes_a_title_known():
    found = evidence(titles={OTTERS: [entry(OTTERS, "Ann Lee", 2020, doi="10.1234/otter")]})
    assert Cited(doubtful(OTTERS), evidence=found).keys == ["doi:10.1234/otter"]


def test_neither_its_journal_nor_its_book_nor_its_main_title_settles_it():
    book = "Mammals of the Northern Rivers"
    text = f"Lee, Ann. Otters of the Lower Rhine Valley: A Count. In {book}. River Letters, 2020."
    known = ("River Letters", book, "Otters of the Lower Rhine Valley")
    assert Cited(doubtful("A Count", text), *known).groups == "abcd"
