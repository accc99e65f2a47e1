"""Reference lists are found and cut into entries, whatever the style and layout."""

from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citegraph.reading.papers import find_reference_list, read_reference_list
from citegraph.reading.papers.lists import read_entry
from tests.bibliographies.papers import BODY, STYLES, TITLES, WORKS, entry_lines, paper

TABLE = ["Table 3: Scores by size", *["mean", "0.31", "best", "0.47"] * 300]
CITES_ALL = [f"{BODY} See {w.authors[0].split()[1]} et al. ({w.year})." for w in WORKS]


def assert_whole(text, titles=TITLES):
    found = find_reference_list(text)
    assert [entry.cited.title for entry in found.entries] == titles
    assert found.fault == ""
    assert [entry.text for entry in found.entries if "ourselves" in entry.text] == []


@pytest.mark.parametrize("width", [44, 60, 200])
@pytest.mark.parametrize("style", STYLES)
def test_every_style_is_read_up_to_the_appendix(style, width):
    assert_whole(paper(entry_lines(style=style, width=width)))


@pytest.mark.parametrize("style", STYLES)
def test_running_heads_and_page_numbers_are_left_out(style):
    lines = paper(entry_lines(style=style), body=[BODY.lower()] * 20).splitlines()
    pages = [
        "\n".join([f"Invented Letters 12, page {at}", *lines[at : at + 5], str(at)])
        for at in range(0, len(lines), 5)
    ]
    assert_whole("\n\f".join(pages))


@pytest.mark.parametrize("in_right_column", [3, 10])
@pytest.mark.parametrize("style", ["plainnat", "ieee"])
def test_columns_side_by_side_are_read_in_turn(style, in_right_column):
    lines = paper(entry_lines(style=style), after=()).splitlines()
    rows = zip_longest(lines[:-in_right_column], lines[-in_right_column:], fillvalue="")
    assert_whole("\n".join(f"{left:66}{right}" for left, right in rows))


def test_a_manuscript_may_number_its_lines():
    lines = paper(entry_lines()).splitlines()
    assert_whole("\n".join(f"{number} {line}" for number, line in enumerate(lines, 1)))


def test_a_number_may_stand_on_a_line_of_its_own():
    assert_whole(paper(entry_lines(style="ieee")).replace("] ", "]\n"))


@pytest.mark.parametrize("style", ["plainnat", "ieee", "vancouver", "alpha"])
def test_a_list_goes_on_after_pages_of_tables(style):
    lines, before = entry_lines(style=style), len(entry_lines(WORKS[:3], style))
    assert_whole(paper([*lines[:before], *TABLE, *lines[before:]]))


@pytest.mark.parametrize("heading", ["References", "References for Appendix B", "Primary studies"])
@pytest.mark.parametrize("style", ["apa", "ieee", "vancouver"])
def test_a_second_list_is_read_under_any_heading(style, heading):
    second = ["Appendix", *[BODY] * 20, heading, *entry_lines(WORKS[2:], style)]
    assert_whole(paper(entry_lines(WORKS[:2], style), after=second))


def test_citations_in_an_appendix_are_no_second_list():
    rows = [f"Lee et al. ({year}) main, core Park et al. ({year})" for year in range(2015, 2023)]
    assert_whole(paper(entry_lines(), after=["Appendix", *[BODY] * 9, *rows, *[BODY] * 9]))


def test_broken_words_ligatures_and_accents_are_mended():
    entry = ["Franc¸ois M¨uller and Jos´e Ruiz. Efﬁcient few-", "shot classi-", "ﬁers, 2020."]
    [read] = find_reference_list(paper(entry, body=["We like few-shot prompts."])).entries
    assert read.text == "François Müller and José Ruiz. Efficient few-shot classifiers, 2020."


def test_a_short_title_between_commas_is_no_author():
    entry = "[8] Z. Zorn, Patient Reward Models, Cognition 12 (2020) 45–67."
    assert_whole(paper([*entry_lines(style="elsevier"), entry]), [*TITLES, "Patient Reward Models"])


def test_an_author_may_be_a_user_name():
    entry = "zorb. 2023. Prompt mill. https://example.org/mill."
    assert_whole(paper([*entry_lines(style="acl"), entry]), [*TITLES, "Prompt mill"])


@pytest.mark.parametrize("ending", [[], ["[Text truncated at 90,000 characters]", "From: arXiv"]])
@pytest.mark.parametrize("kept", [3, 6])
@pytest.mark.parametrize(
    ("style", "body"),
    [
        ("plainnat", CITES_ALL),
        ("ieee", ["As others have found [1, 2], [4] and [7]."]),
        ("alpha", ["As others have found [Abb21, Die19], [Fis23] and [Zel20]."]),
    ],
)
def test_a_text_that_is_cut_between_entries_has_a_fault(style, body, kept, ending):
    found = find_reference_list(paper(entry_lines(WORKS[:kept], style), body=body, after=ending))
    assert [entry.cited.title for entry in found.entries] == TITLES[:kept]
    assert found.fault
    assert_whole(paper(entry_lines(style=style), body=body, after=()))


def test_a_text_that_is_cut_inside_an_entry_has_a_fault():
    assert "cut short" in find_reference_list(paper(entry_lines(), after=())[:-60]).fault


@pytest.mark.parametrize("text", ["", BODY, "Contents\nReferences\nAppendix\n1 Introduction\n"])
def test_a_text_with_no_list_says_so(text):
    found = find_reference_list(text)
    assert (found.entries, found.fault) == ((), "no reference list was found in it")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_text_is_read_however_it_was_saved(encoding, line_end):
    text = paper(entry_lines(style="ieee"))
    saved = text.replace("\n", line_end).encode(encoding)
    assert read_reference_list(saved) == find_reference_list(text)


def test_garbled_letters_are_mended():
    text = paper(["José Müller and Bo Li. Patient critics. Cognition, 12(3):45–67, 2020."])
    garbled = text.encode().decode("cp1252").encode()
    assert read_reference_list(garbled).entries == find_reference_list(text).entries


PIECES = [line for style in STYLES for line in entry_lines(WORKS[:2], style)]
PIECES += ["References", "[1]", "1.", "1 A", "-", "A", "¸", "\xad", "\f", " " * 40, *CITES_ALL]
PIECES += ["a  ´"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=30))
def test_any_lines_give_entries_or_a_fault(lines):
    found = find_reference_list("\n".join(["References", *lines]))
    assert found.entries or found.fault


OTTERS = "Counting otters, seals and voles from the air"


@pytest.mark.parametrize(
    "entry",
    [
        "J. Doe, B. Ek, {}, Adv. Neural Inf. Process. Syst. 34 (2021) 45–67.",
        "J. Doe, et al., {}, in: Proc. of the Invented Meeting, 2021, pp. 1–9.",
        "J. Doe, MJ. van Ek, {} (Nov. 2021). arXiv:2111.01234.",
        "J. Doe, Y.-J. Ek, {}, arXiv preprint arXiv:2111.01234 (2021).",
        "J. Doe, B. Ek (2021), “{},” Invented Letters 12 (3).",
        "Doe, J., and Ek, B. {}, Sept. 2021.",
        "——, “{},” Invented Letters, vol. 12, pp. 45–67, 2021.",
        "———. 2021. {}. Invented Letters 12: 45–67.",
    ],
)
def test_a_title_ends_where_the_style_ends_it(entry):
    cited = read_entry(entry.format(OTTERS)).cited
    assert (cited.title, cited.year) == (OTTERS, 2021)
    assert ["Doe" in name for name in cited.authors[:1]] == ([True] if "Doe" in entry else [])


def test_a_path_after_a_doi_is_no_doi():
    link = "https://example.org/article-pdf/doi/10.1234/otter_7/1923658/otter_7.pdf"
    entry = f"J. Doe, {OTTERS}, Invented Lett. 8 (2020) 1–9. {link}, doi:10.1234/otter_7."
    assert read_entry(entry).cited.doi == "10.1234/otter_7"


def test_an_accent_that_a_pdf_sets_apart_from_its_letter_costs_no_title():
    entry = ["Ana Zoric, Bo Ek, Doug ´ Zorn, and Aur ` elie Zu. Patient ˆ reward models, 2020."]
    assert_whole(paper([*entry_lines(), *entry]), [*TITLES, "Patient reward models"])


@pytest.mark.parametrize(
    "names",
    [
        ["Ann Abbot, Matthias Gall ´ e, Franc¸ois 3Yvon, Bo Chen, Carl Dietz,"] * 40,
        ["Open Science Workshop, Ann Le Abbot, Bo Chen, Carl Dietz, Gil Haas,"],
    ],
    ids=["hundreds, some garbled", "led by a workshop"],
)
def test_an_odd_list_of_authors_costs_no_entry(names):
    odd = [*names, "and Ida Jung. Blooming in many languages at once, 2023."]
    found = find_reference_list(paper([*entry_lines(WORKS[:3]), *odd, *entry_lines(WORKS[3:])]))
    expected = [*TITLES[:3], "Blooming in many languages at once", *TITLES[3:]]
    assert [entry.cited.title for entry in found.entries] == expected


def test_prose_under_a_lettered_heading_is_no_entry():
    after = [
        "A. Our code",
        "Three packages are needed for the examples in this paper.",
        "Furthermore, the packages depend on others. All of them were used in their versions of",
        "2021, and are available from the archive at http://example.org/.",
    ]
    found = find_reference_list(paper(entry_lines(style="apa"), after=after))
    assert [entry.cited.title for entry in found.entries] == TITLES
