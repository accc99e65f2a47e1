"""Plain lists of printed citations: every entry gets its row, and a doubt is shown."""

import textwrap

import pytest

import citegraph
from citegraph.reading.libraries.printed import read_bbl, read_list
from citegraph.reading.papers.lists import find_reference_list

NAMES = ["Abel", "Berg", "Cole", "Dunn", "Eber", "Frey", "Gold", "Hale", "Ito", "Jung", "Kerr"]
TITLES = [f"Counting otters from the air in {n} rivers of the north" for n in range(2, 13)]
APA = [
    f"{name}, A., & Lee, B. (2020). {title}. Journal of Zoology, 12(3), 45-67."
    for name, title in zip(NAMES, TITLES, strict=True)
]


def cited(lines, width=999):
    text = "\n".join(textwrap.fill(line, width, expand_tabs=False) for line in lines)
    return [entry.cited for entry in read_list(text, [])]


@pytest.mark.parametrize("width", [999, 60])
@pytest.mark.parametrize("first", [[], ["References"]])
@pytest.mark.parametrize("heading", ["Additional references", "Further reading", "Datasets used:"])
def test_a_second_heading_loses_and_adds_no_entry(first, heading, width):
    assert [one.title for one in cited([*first, *APA[:9], "", heading, *APA[9:]], width)] == TITLES


@pytest.mark.parametrize("width", [999, 60])
@pytest.mark.parametrize("number", ["{}. ", "[{}] ", "{}: ", "{}\t"])
def test_unnumbered_entries_may_follow_numbered_ones(number, width):
    numbered = [number.format(at + 1) + entry for at, entry in enumerate(APA[:8])]
    assert [one.title for one in cited([*numbered, *APA[8:]], width)] == TITLES


ODD = [
    "Marsh T, Okafor B. Dens of the northern otter in winter. Zool Lett. 2014;12(3): 45-67",
    "DUVAL, Anne Marie. La loutre et ses rivières en hiver. Paris: Seuil, 2003. *",
    "Quist, P. (2011). Weirs as barriers to otters. Technical report, Washington, D.C.",
    "Ruiz, L. and Sato, K. (2006). Counting spraints by the mile. Mammal Review, 36, 1-19",
    "Ueda JL: Imputing otters that nobody saw: a primer. Stat Methods Ecol 1999, 8: 3–15.",
]


@pytest.mark.parametrize("width", [50, 64, 78])
def test_a_wrapped_list_of_mixed_styles_is_cut_into_its_entries(width):
    entries = [*APA[:3], *ODD, *APA[3:5]]
    text = "\n".join(textwrap.fill(one, width, break_on_hyphens=False) for one in entries)
    assert [one.text for one in read_list(text, [])] == entries
    in_paper = find_reference_list(f"References\n{text}").entries
    assert {*entries[:5], *entries[-3:]} <= {one.text for one in in_paper}


def test_lines_that_may_be_two_citations_are_in_doubt():
    odd = "Tanaka (Yuki), Paysage et habitat de la loutre, Archéologie du Midi, 2003, p. 33-69."
    entries = cited([*APA[:3], ODD[3], odd, *APA[3:5]], 64)
    assert [odd in one.doubtful_text for one in entries] == [False] * 3 + [True] + [False] * 2


UNSIGNED = "Otters of the world, with a key to their tracks and dens. London: Wiley, 1998"


@pytest.mark.parametrize(
    "layout",
    [
        lambda entries: [textwrap.fill(one, 80, subsequent_indent="   ") for one in entries],
        lambda entries: [textwrap.fill(f"[AL{n}] {x}", 84) for n, x in enumerate(entries, 10)],
        lambda entries: [" ".join(f"[{n}] {x}" for n, x in enumerate(entries, 1))],
        lambda entries: textwrap.wrap(" ".join(f"[{n}] {x}" for n, x in enumerate(entries, 1))),
    ],
    ids=["hanging", "keys", "one line", "one paragraph"],
)
def test_a_layout_shows_where_each_entry_starts(layout):
    read = read_list("\n".join(layout([*APA[:3], UNSIGNED, *APA[3:6]])), [])
    unsigned = UNSIGNED.partition(".")[0]
    assert [one.cited.title for one in read] == [*TITLES[:3], unsigned, *TITLES[3:6]]


def test_citations_may_be_indented_under_headings():
    lines = ["Rivers", *(f"  {x}" for x in APA[:5]), "Lakes", *(f"  {x}" for x in APA[5:])]
    assert set(TITLES) <= {one.cited.title for one in read_list("\n".join(lines), [])}


def test_a_citation_that_could_not_be_taken_apart_is_in_doubt():
    (one,) = cited(["山田太郎・鈴木花子 (2020)「カワウソの生態」『動物学雑誌』12(3), 45-67."])
    assert one.doubtful_text


def test_a_slash_parts_inverted_names():
    (one,) = cited(["Müller, Hans/Schmidt, Eva (2018): Otter im Winter. In: Zoologie 12, S. 4–6."])
    assert one.authors == ("Müller, Hans", "Schmidt, Eva")


@pytest.mark.parametrize(("date", "year"), [("n.d.", None), ("2019", 2019)])
def test_the_day_of_access_is_not_the_works_year(date, year):
    link = "Retrieved May 3, 2024, from https://example.org/otters"
    assert cited([f"{TITLES[0]}. ({date}). In Wikipedia. {link}"])[0].year == year


def test_a_dash_repeats_the_authors_above():
    lines = ["Marsh, Tessa. Otter Dens. London: Wiley, 1998.", "———. Weirs. Paris: Sage, 2001."]
    assert [one.authors for one in cited(lines)] == [("Marsh, Tessa",)] * 2
    bbl = r"\bibitem{a} A.~Lee, ``Dens,'' 1998. \bibitem{b} \bysame, ``Weirs,'' 2001."
    assert [entry.cited.authors for entry in read_bbl(bbl)] == [("A. Lee",)] * 2


def test_a_doi_may_be_wrapped_before_a_full_stop():
    lines = [f"[1] {APA[0]} doi: 10.1109/ICCV", ".2017.99322.", f"[2] {APA[1]}"]
    assert [one.doi for one in cited(lines)] == ["10.1109/iccv.2017.99322", ""]


def test_line_numbers_in_the_right_margin_are_left_out():
    body = ["River mammals are hard to count, and surveys disagree about them."] * 20
    lines = [*body, "References", *(part for one in APA for part in textwrap.wrap(one, 60))]
    found = cited(f"{line} {number}" for number, line in enumerate(lines, 301))
    assert [one.title for one in found] == TITLES


@pytest.mark.parametrize(
    "title", ["Silent Otters. Experiments with Drones", "Me, Myself, and AI: A Dataset of Otters"]
)
def test_a_bare_title_stays_whole(title):
    assert [(one.title, one.authors, one.doubtful_text) for one in cited([title])] == [
        (title, (), "")
    ]


def test_check_says_which_reading_is_uncertain(tmp_path):
    muddled = "Lee A, Otter Dens, Holts, Couches, Slides, Spraint Studies, Wick, 1998"
    (tmp_path / "refs.txt").write_text(f"{APA[0]}\n{muddled}\n", encoding="utf-8")
    rows = citegraph.check(tmp_path / "refs.txt", out=tmp_path / "out", offline=True)
    assert [row["problems"].partition(":")[0] for row in rows] == ["", "uncertain reading"]


@pytest.mark.parametrize(
    "form",
    [
        "{}, Tessa M. {}. New York: Oxford University Press, 2008.",
        "{}, T., Lee, A., and Li, B. {}. Journal of Zoology 12, 45-67, 2008",
    ],
)
def test_a_wrapped_list_with_no_numbers_is_cut_at_each_entry(form):
    assert [one.title for one in cited(map(form.format, NAMES, TITLES), 60)] == TITLES
