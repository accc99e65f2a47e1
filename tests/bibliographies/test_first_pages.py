"""A paper's own details, from invented first pages in the layouts of several publishers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citegraph.model.bibliographies import word_checksums
from citegraph.model.scans import Description
from citegraph.reading.papers.details import read_details, with_file_name

TITLE = "Counting Otters From the Air: A Field Trial of Thermal Drones"
ABSTRACT = [
    "Otters are hard to count from the bank of a river, so we flew over them in a field trial",
    "with thermal drones, and compared what the cameras saw with what the wardens had noted.",
] * 4
WRAPPED = "{0}|Counting Otters From the Air: A Field Trial of\n{0}|Thermal Drones"
# Each line has the size of its type before it. The other lines are in 9 points.
LAYOUTS = {
    "Elsevier": (
        f"""7|Invented Results and Methods 12 (2021) 106974
        7|Contents lists available at ScienceDirect
        14|Invented Results and Methods
        8|journal homepage: www.example.org/locate/irm
        {WRAPPED.format(13.4)}✩
        10.5|Ann Abbot a,∗, Bo Chen b
        6|a University of Nowhere, Norway
        8|A R T I C L E I N F O
        ABSTRACT_HERE
        7|https://doi.org/10.1234/own.2021.1
        7|Received 3 May 2019; Accepted 4 June 2020
        7|0950-5849/© 2021 The Authors.""",
        2021,
    ),
    "Elsevier preprint": (
        f"""{WRAPPED.format(17)}⋆,⋆⋆
        12|Ann Abbota,∗, Bo Chenb
        8|aUniversity of Nowhere, Oslo, Norway
        10|Abstract
        ABSTRACT_HERE
        8|© 2021 The Authors. doi:10.1234/own.2021.1""",
        2021,
    ),
    "congress": (
        f"""10|Proceedings of the Invented Congress 2021
        22|IC2021-0003
        8|DOI: 10.1234/own.2021.1
        {WRAPPED.format(11)}
        10|Ann Abbot abbot@example.org
        10|Bo Chen chen@example.org
        12|Abstract
        ABSTRACT_HERE""",
        2021,
    ),
    "Springer": (
        f"""8|Empirical Otter Studies (2021) 26:12
        8|https://doi.org/10.1234/own.2021.1
        9|ORIGINAL PAPER
        {WRAPPED.format(16)}
        10|Ann Abbot1 · Bo Chen2
        8|Received: 3 May 2019 / Accepted: 4 June 2020
        10|Abstract
        ABSTRACT_HERE""",
        2021,
    ),
    "IEEE": (
        f"""7|412 IEEE TRANSACTIONS ON INVENTED RESULTS, VOL. 12, NO. 3, MARCH 2021
        {WRAPPED.format(24)}
        11|Ann Abbot , Senior Member, IEEE, and Bo Chen , Fellow, IEEE
        9|Abstract—Otters are shy.
        ABSTRACT_HERE
        8|Digital Object Identifier 10.1234/own.2021.1""",
        2021,
    ),
    "MDPI": (
        f"""7|Citation: Abbot, A.; Chen, B. Counting
        7|Otters From the Air. Rivers 2021, 12, 345.
        7|https://doi.org/10.1234/own.2021.1
        7|Academic Editor: Carl Dietz
        7|Copyright: © 2021 by the authors.
        22|rivers
        10|Article
        {WRAPPED.format(18)}
        10|Ann Abbot 1,* and Bo Chen 2
        9|Abstract: Otters are shy.
        ABSTRACT_HERE""",
        2021,
    ),
    "Nature": (
        f"""20|nature communications
        10|Article https://doi.org/10.1234/own.2021.1
        {WRAPPED.format(26)}
        9|Ann Abbot 1,2 & Bo Chen 3
        ABSTRACT_HERE""",
        None,
    ),
    "ACM": (
        f"""{WRAPPED.format(14)}
        11|ANN ABBOT, University of Nowhere, Norway
        11|BO CHEN, Institute of Rivers, China
        ABSTRACT_HERE
        8|ACM Reference Format:
        8|Ann Abbot and Bo Chen. 2021. Counting Otters. In Rivers. 12 pages.
        8|https://doi.org/10.1234/own.2021.1
        7|© 2021 Association for Computing Machinery.""",
        2021,
    ),
    "medicine": (
        f"""18|Otter Health Quarterly
        10|Original Investigation
        {WRAPPED.format(14)}
        8|Ann Abbot, MD, PhD; Bo Chen, MPH
        ABSTRACT_HERE
        7|Otter Health Quarterly. 2021;12(3):45-67. doi:10.1234/own.2021.1
        7|Published online March 3, 2021.""",
        2021,
    ),
}


def details_of(page, *, as_pdf, **metadata):
    page = page.replace("ABSTRACT_HERE", "\n".join(f"9|{line}" for line in ABSTRACT))
    pairs = [line.strip().split("|") for line in page.splitlines()]
    sized = [(line, float(size)) for size, line in pairs]
    return read_details("\n".join(line for line, _ in sized), sized if as_pdf else (), metadata)[0]


@pytest.mark.parametrize("as_pdf", [True, False], ids=["pdf", "text"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_journals_banner_is_not_taken_for_the_paper(layout, as_pdf):
    page, year = LAYOUTS[layout]
    expected = Description(TITLE, ("Ann Abbot", "Bo Chen"), year, doi="10.1234/own.2021.1")
    assert details_of(page, as_pdf=as_pdf) == expected


@pytest.mark.parametrize(
    "line",
    [
        "1 See Roe (2020), https://doi.org/10.1234/other.1",
        "https://doi.org/10.1234/other.1",
        "We follow arXiv:2301.01234v2 [cs.CL] closely.",
        "© 2021 ACM. https://doi.org/10.1145/nnnnnnn.nnnnnnn",
        "© 2021. The data are at https://doi.org/10.1234/other.1",
    ],
)
def test_a_cited_works_id_is_not_taken_for_the_papers(line):
    page = f"{WRAPPED.format(14)}\n10|Ann Abbot\n10|Abstract\nABSTRACT_HERE\n8|{line}"
    found = details_of(page, as_pdf=True)
    assert (found.title, found.arxiv_id, found.doi) == (TITLE, "", "")


def test_the_arxiv_stamp_gives_the_id_and_the_year():
    page = f"{WRAPPED.format(14)}\nABSTRACT_HERE\n0|arXiv:2301.01234v2 [cs.CL] 3 Feb 2024"
    assert details_of(page, as_pdf=True) == Description(TITLE, year=2023, arxiv_id="2301.01234")


@pytest.mark.parametrize(
    ("stated", "expected"), [(TITLE, TITLE), ("Microsoft Word - final2.docx", TITLE.upper())]
)
def test_metadata_counts_only_if_the_page_agrees(stated, expected):
    page = f"{WRAPPED.format(14).upper()}\n10|Ann Abbot\nABSTRACT_HERE"
    assert details_of(page, as_pdf=True, Title=stated).title == expected


@pytest.mark.parametrize(
    "start", ["", "9|Journal of Invented Results 12 (2021) 1-9\n9|Abstract\n", "9|1 Introduction\n"]
)
def test_a_page_without_a_title_gives_none(start):
    assert not details_of(f"{start}ABSTRACT_HERE", as_pdf=False).title


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2301.01234v2 (1).pdf", Description("", arxiv_id="2301.01234")),
        ("10.1234_own.2021.1.pdf", Description("", doi="10.1234/own.2021.1")),
        ("Abbot - 2021 - Counting Otters From the Air.pdf", Description(TITLE[:28], year=2021)),
        ("read this one before Friday.pdf", Description("")),
    ],
)
def test_a_files_name_fills_gaps(name, expected):
    assert with_file_name(Description(""), name, word_checksums(TITLE)) == expected


LINES = [
    line.strip().partition("|")[2] for page, _ in LAYOUTS.values() for line in page.split("\n")
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(LINES) | st.text(max_size=12), st.sampled_from([0, 9, 14, 20])),
        max_size=10,
    )
)
def test_any_first_page_is_read_without_an_error(sized):
    text = "\n".join(line for line, _ in sized)
    for details, _ in (read_details(text), read_details(text, sized)):
        assert details.doi in ("", "10.1234/own.2021.1")
        assert details.title or not details.authors


def test_a_long_name_above_a_volume_is_the_journals():
    sized = [
        ("Biology Letters of the Far North", 20),
        ("Volume 12, Issue 3, 2021", 8),
        ("Why aerial counts fail", 14),
        ("Ann Abbot", 10),
        *((line, 9) for line in ("Abstract", *ABSTRACT)),
    ]
    details, _ = read_details("\n".join(line for line, _ in sized), sized)
    assert (details.title, details.authors) == ("Why aerial counts fail", ("Ann Abbot",))
