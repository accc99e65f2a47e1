"""The reference parser, on one invented paper in each style and on titles that must stay whole."""

# ruff: noqa: E501  (a table is easier to read with one citation a line)
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegraph.text.citations import parse_reference

TITLE = "Sorting widgets with small agents"
STYLES = {
    "APA": ("Marsh, T. J., & van der Berg, A. (2021). {}. Journal of Widgets, 12(3), 45–67.", "Marsh, T. J.", "Journal of Widgets"),
    "Harvard": ("Marsh, T. and Lee, A., 2021. {}. Widget Letters, 12(3), pp.45-67.", "Marsh, T.", "Widget Letters"),
    "ACL": ("Tessa Marsh and Ann Lee. 2021b. {}. In Proceedings of ACL, pages 1–9, Online.", "Tessa Marsh", "Proceedings of ACL"),
    "ACM": ("Tessa Marsh and Ann Lee. 2021. {}. Widget Letters 60, 3 (2021), 1999–2010.", "Tessa Marsh", "Widget Letters"),
    "IEEE": ("[4] T. Marsh and A. Lee, “{},” in Proc. ICML, 2021, pp. 1999–2010.", "T. Marsh", "Proc. ICML"),
    "LNCS": ("7. Marsh, T., Lee, A.: {}. In: Ek, M. (ed.) Widgets. pp. 1–9. Springer (2021)", "Marsh, T.", "Widgets"),
    "plainnat": ("Tessa J. Marsh, Ann Lee, and Bo Li. {}. Widget Letters, 2:1–9, 2021.", "Tessa J. Marsh", "Widget Letters"),
    "ICML": ("Marsh, T., Lee, A.-M., and Li, B. {}, 2021.", "Marsh, T.", ""),
    "alpha": ("[MLL+21] Tessa Marsh, Ann Lee, et al. {}. In ICLR, May 2021.", "Tessa Marsh", "ICLR"),
    "Elsevier": ("T. Marsh, A. Lee, {}, Widget Letters 12 (2021) 45–67.", "T. Marsh", "Widget Letters"),
    "Chicago": ('Marsh, Tessa, and Ann Lee. "{}." Widget Letters 12, no. 3 (2021): 45-67.', "Marsh, Tessa", "Widget Letters"),
    "MLA": ('Marsh, Tessa, et al. "{}." Widget Letters, vol. 12, 2021, pp. 45-67.', "Marsh, Tessa", "Widget Letters"),
    "Vancouver": ("3. Marsh TJ, Lee A, et al. {}. Widget Lett. 2021 Mar;12(3):45-67.", "Marsh TJ", "Widget Lett"),
    "Nature": ("Marsh, T. & Lee, A. {}. Nature 521, 436–444 (2021).", "Marsh, T.", "Nature"),
    "Chicago with initials": ("Marsh, Tessa J., and Ann G. Lee. 2021. {}. Widget Letters 12 (3): 45–67.", "Marsh, Tessa J.", "Widget Letters"),
    "MDPI": ("Marsh, T.; Lee, A. {}. Widgets 2021, 21, 1995.", "Marsh, T.", "Widgets"),
    "PubMed": ("4: Marsh T, Lee A. {}. J Widg. 2021 Mar;12(3):45-67.", "Marsh T", "J Widg"),
    "GOST": ("1. Marsh T., Lee A. {} // Widget Letters. – 2021. – Vol. 12. – P. 45-67.", "Marsh T.", "Widget Letters"),
    "GB/T": ("Marsh T, Lee A, et al. {}[C]//Proceedings of ICML. 2021: 770-778.", "Marsh T", "Proceedings of ICML"),
    "a surname that ends like No.": ("Tessa Romano. 2021. {}. Widget Letters.", "Tessa Romano", "Widget Letters"),
    "BibTeX names": ("Marsh, Tessa and Lee, Ann. 2021. {}.", "Marsh, Tessa", ""),
    "organisation": ("WidgetAI. {}, 2021.", "WidgetAI", ""),
    "company and comma": ("OpenAI, {} (2021).", "OpenAI", ""),
    "joined initials": ("Marsh, TJ., Lee, AM., & Li, B. (2021). {}. Widget Letters 47, 138.", "Marsh, TJ.", "Widget Letters"),
    "Markdown": ("- [{}](https://example.org/a) (Marsh et al., 2021)", "Marsh", ""),
    "reading list": ("* **{}**. Tessa Marsh, Ann Lee, Bo Li. ICML 2021. [[pdf](https://example.org/a)]", "Tessa Marsh", "ICML"),
    "file name": ("Marsh and Lee - 2021 - {}", "Marsh", ""),
    "dash": ("Marsh et al. 2021 - {}", "Marsh", ""),
    "colon": ("Marsh & Lee (2021): {}", "Marsh", ""),
    "no mark": ("Marsh et al. 2021 {}", "Marsh", ""),
    "in brackets": ("Marsh et al. 2021 ({})", "Marsh", ""),
    "note": ("{} (Marsh 2021)", "Marsh", ""),
    "note with venue": ("{} (Marsh et al., NeurIPS 2021)", "Marsh", "NeurIPS"),
    "by": ('"{}" by Marsh (2021)', "Marsh", ""),
    "authors last": ("{} — Marsh et al., 2021", "Marsh", ""),
}  # fmt: skip


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("title", [TITLE, "Can agents sort? Humans vs. models, revisited"])
def test_each_style_gives_the_same_parts(style, title):
    form, first_author, venue = STYLES[style]
    parsed = parse_reference(form.format(title))
    assert (parsed.title, parsed.authors[:1], parsed.year, parsed.venue) == (
        title, (first_author,), 2021, venue
    )  # fmt: skip


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("GPT-3: Models are Learners", {"title": "GPT-3: Models are Learners", "short_name": "GPT-3"}),
        ("Models are Learners - GPT-3", {"title": "Models are Learners - GPT-3", "short_name": "GPT-3"}),
        ("Widget Sorting (WS)", {"title": "Widget Sorting", "label": "WS", "short_name": "WS"}),
        ("Sorting (Lee et al., 2020, WS-3)", {"title": "Sorting", "short_name": "WS-3", "authors": ("Lee",)}),
        ("Sorting (WS-3; Lee & Ek, 2020)", {"short_name": "WS-3", "authors": ("Lee", "Ek")}),
        ("Sorting, NeurIPS 2017", {"title": "Sorting", "venue": "NeurIPS", "year": 2017, "authors": ()}),
        ("Sorting (ICLR 2017)", {"title": "Sorting", "venue": "ICLR", "year": 2017, "authors": ()}),
        ("Deep Learning. Nature, 2015", {"title": "Deep Learning", "venue": "Nature", "authors": ()}),
        ("Widget Survey, 2023", {"title": "Widget Survey", "label": "2023", "year": 2023}),
        ("Sorting (introduces the WS benchmark)", {"title": "Sorting", "notes": ("introduces the WS benchmark",)}),
        ("Google, Widgets and the Law (2010)", {"title": "Google, Widgets and the Law", "authors": ()}),
        ("Apple, Pear, Plum: A Study (2020)", {"title": "Apple, Pear, Plum: A Study", "authors": ()}),
        ("RETRACTED: Sorting", {"title": "Sorting", "notes": ("RETRACTED",)}),
        ("Chen et al. 2021", {"title": "", "authors": ("Chen",), "year": 2021}),
        ("WidgetAI (2024)", {"title": "", "authors": ("WidgetAI",), "year": 2024}),
        ("https://example.org/a?id=1", {"title": "", "url": "https://example.org/a?id=1"}),
        ("Sorting. arXiv preprint arXiv:2401.05566, 2024", {"title": "Sorting", "ids": ("arxiv:2401.05566",), "year": 2024}),
        ("Ek, M. (2020). Sorted? Widget Letters, 1(2). doi:10.1145/1.2.", {"title": "Sorted?", "ids": ("doi:10.1145/1.2",)}),
        ("Ann Lee, Bo Li, and Mia Ek. Dr. widget: A study. 2023.", {"title": "Dr. widget: A study"}),
        ('A. Lee and B. Li. "Sort it now": Studying agents. In CCS, 2024.', {"title": '"Sort it now": Studying agents'}),
        ("A. Lee and B. Li, ““Why sort?”: Studying agents,” in Proc. KDD, 2016, pp. 1–9.", {"title": "“Why sort?”: Studying agents"}),
        ("Ann Lee and Bo Li. Do reviews catch flaky widgets? Empirical Widget Engineering, 2022.", {"title": "Do reviews catch flaky widgets?"}),
        ("Marsh, Tessa M. Widget Sorting and Machine Learning. New York: Springer, 2006.", {"title": "Widget Sorting and Machine Learning"}),
        ("Sorting, Ann Lee et al. 2020", {"title": "Sorting", "authors": ("Ann Lee",)}),
    ],
)  # fmt: skip
def test_notes_become_parts(written, parts):
    parsed = parse_reference(written)._asdict()
    assert {name: parsed[name] for name in parts} == parts


@pytest.mark.parametrize(
    "title",
    [
        "Thinking, Fast and Slow",
        "Dark Widgets, Bright Gadgets, and Sorting Sinks",
        "Many Agents, Few Widgets, Sparse Data, and More: A Survey",
        "SemEval 2023: Sorting Widgets",
        "Team Otter at SemEval-2024 Task 2: Sorting Widgets",
        "Widget Developer Survey 2023",
        "Vitamin D. A Review",
        "E. Coli: A History",
        "Response to Marsh et al.: Sorting Widgets",
        "Marsh et al. (2024) do not sort widgets",
        "Sorting Widgets (Part II)",
        "GPT-4V(ision) System Card",
        "GPT-4 Technical Report",
        "2024 Widget Survey",
        "1.58 Bits Are Enough",
        "[Re] Sorting Widgets",
        "Learning by Doing",
        "Sorting widgets with...",
    ],
)
def test_a_plain_title_stays_whole(title):
    parsed = parse_reference(title)
    assert (parsed.title, parsed.authors, parsed.year) == (title, (), None)
    assert not parsed.is_doubtful


def test_an_odd_name_in_a_long_list_is_no_title():
    names = ["Ann Lee", "Bo Li", "Mia Ek"] * 10
    listed = [*names, "Henrique Ponde de Oliveira", "Loubna Ben allal", *names]
    parsed = parse_reference(f"{', '.join(listed)}, and Jo Orr. {TITLE}, 2021.")
    assert (parsed.title, parsed.authors, parsed.is_doubtful) == (TITLE, (*listed, "Jo Orr"), False)


def test_an_entry_needs_no_year_to_have_an_author():
    assert parse_reference("WidgetAI. Sorting widgets.", is_entry=True).title == "Sorting widgets"


PIECES = [
    "Lee",
    "A.",
    ", ",
    ". ",
    " and ",
    " et al.",
    "(",
    ")",
    "[",
    "]",
    "2021",
    "“",
    "”",
    ": ",
    " ",
]
PIECES += ["arXiv:2401.05566", "https://a.org/b", "In Proc.", "?", " - ", " by ", "é", "\ue000"]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=16).map("".join), st.booleans()
)
def test_any_text_is_parsed_and_no_id_is_invented(text, is_entry):
    parsed = parse_reference(text, is_entry=is_entry)
    assert set(parsed.ids) <= ({"arxiv:2401.05566"} if "2401.05566" in text else set())
    assert 0 <= parsed.confidence <= 1.001
    assert "\ue000" not in parsed.title + parsed.venue + parsed.label + "".join(parsed.notes)


@pytest.mark.parametrize(
    ("printed", "ids"),
    [
        ("doi: 10.1162/tacl a 00276.", ()),
        ("doi: 10.1162/tacl˙a˙00276.", ()),
        ("URL https://doi.org/10.1162/coli a 00502.", ()),
        ("doi: 10.1162/tacl a 00276. arXiv:2401.05566.", ("arxiv:2401.05566",)),
        ("doi: 10.1162/tacl_a_00276.", ("doi:10.1162/tacl_a_00276",)),
        ("doi: 10.5555/otters.", ("doi:10.5555/otters",)),
    ],
)
def test_a_doi_that_lost_its_underscores_is_no_id(printed, ids):
    parsed = parse_reference(f"Ek, M. (2020). Sorting widgets. Widget Letters, 1(2). {printed}")
    assert (parsed.title, parsed.ids) == ("Sorting widgets", ids)
