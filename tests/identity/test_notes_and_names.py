"""References as people and models write them: nicknames, half titles, notes and respelt names."""

import pytest

from citegraph.identity.title_parts import read_title
from tests.identity.helpers import Cited, entry, evidence, ref

PAPER = "Tracing Deception in Planning Agents"
LANTERN = "Lantern: Reading Goals from Hidden States"
PLAIN = "Language Models are Patient Learners"


@pytest.mark.parametrize(
    "references",
    [
        (PAPER, f"Lee, A., & Ek, B. (2023). {PAPER}. Mind, 12(3), 45-67."),
        (PAPER, f"[Lee et al., 2023] {PAPER}"),
        (PAPER, f"Lee, Ek & Lind (2023) {PAPER}"),
        (PAPER, f"[TD20K] {PAPER}"),
        (PLAIN, f"PLM-3: {PLAIN}", f"Tortoise: {PLAIN}", f"{PLAIN} - PLM-3"),
        (LANTERN, "Okafor et al. 2023 - Lantern", "Lantern, Okafor et al. (2023)"),
        (PLAIN, f"P5: {PLAIN}", f"{PLAIN} - P5"),
        (LANTERN, "the Lantern benchmark", "Lantern environment"),
        ("OtterLM: Reading Goals from Hidden States", "OtterLM model"),
        ("Otter Coder: Open Models for Code", "OtterCoder"),
        ("SpAT: Sparse Adapter Tuning of Language Models", "Sparse Adapter Tuning (SpAT)"),
        (
            "OtterGPT: Programming a Multi-Agent Collaborative Framework",
            "OtterGPT: Programming Multi-Agent Collaboration",
        ),
        ("The Lives of Otters, Vol. 3", "The Lives of Otters, Volume III"),
        ("Nova-4 System Card", "System card for Nova-4"),
        (ref(f"{PAPER} (TraceNet)", "Ann Lee", 2023), "TraceNet (Lee et al., 2023)"),
        (ref("Scaling Rules for Otter Models", "Ann Lee", 2020), "Scaling Rules (Lee 2020)"),
        ("Sparse 2x4 Kernels", "Sparse 2×4 Kernels"),
        ("Twenty-Five Years of Fuzzing", "25 Years of Fuzzing"),
        ("The Third Workshop on Otter Safety", "The 3rd Workshop on Otter Safety"),
        (PAPER, PAPER.replace("a", "а")),
        ("A Primer on NLP for Lawyers", "A Primer on Natural Language Processing for Lawyers"),
        ("Otter Index Report 2024", "The 2024 Otter Index Report"),
        ("Nova-4 System Card", "System Card: Nova-4", "OpenAI's Nova-4 System Card"),
        (ref("Otter Dens (2nd ed.)", "P. Huth", 2009), ref("Otter Dens", "Paul Huth", 2009)),
        (ref(PAPER, doi="10.18653/v1/2022.acl-long.7"), "https://aclanthology.org/2022.acl-long.7"),
        (ref(PAPER, url="https://example.org/dens/"), "example.org/dens"),
        (ref(PAPER, doi="10.21203/rs.3.rs-17/v1"), ref("", doi="10.21203/rs.3.rs-17/v2")),
    ],
)
def test_one_work(references):
    assert set(Cited(*references).groups) == {"a"}


@pytest.mark.parametrize(
    "references",
    [
        ("Otter Laws (Marsh 2020)", "Otter Laws (Lind 2022)"),
        ("Marsh et al. 2021", "Marsh et al. 2023"),
        ("Marsh (2020)", "Marsh (2022)"),
        (PAPER, f"Book Review: {PAPER}"),
        (PAPER, f"{PAPER} (Replication Package)"),
        (PAPER, f"Code and Data: {PAPER}"),
        (ref("Otter Risks Report", "Otter Forum", 2023), ref("Otter Risks Report", "", 2024)),
        (
            ref("Threat Assessment", "Interotter", 2021),
            ref("Threat Assessment", "Interotter", 2023),
        ),
        (ref("Otter Dens (3rd ed.)", "P. Huth"), ref("Otter Dens (4th ed.)", "P. Huth")),
        (ref("Lantern", "Acme Labs", 2023), ref(LANTERN, "Ann Lee; Bo Ek", 2023)),
        ("ChatGPT", "ChatGPT: A Tutor for Chemistry?"),
        ("Claude Code", "Claude Code: Help or Hazard for Novices?"),
        ("Lantern", "Lantern: An Empirical Study of Its Users"),
        (PAPER, f"{PAPER}: A Survey"),
        (PAPER, f"{PAPER}: A Reanalysis"),
        (PAPER, f"Technical Perspective: {PAPER}"),
        (PAPER, f"Part B: {PAPER}"),
        (f"P5: {PLAIN}", f"P6: {PLAIN}"),
        ("Scaling Is All You Need", "Is Scaling All You Need?"),
        (
            ref("Security for Tool Pipelines", "A. Lee"),
            ref("Security with Tool Pipelines", "A. Lee"),
        ),
        (f"{PAPER} (Lee et al., 2023)", f"{PAPER} for Speech Separation"),
        (ref(PAPER, "OpenAI", 2025), ref(PAPER, "Anthropic", 2025)),
        (ref(PAPER, "Wei Wang", 2025), ref(PAPER, "Li Wang", 2025)),
        (ref(PAPER, url="https://example.org/list"), ref(PLAIN, url="https://example.org/list")),
    ],
)
def test_two_works(references):
    assert Cited(*references).groups == "ab"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Jürgen Kühl", "Juergen Kuehl"),
        ("William Chen", "Bill Chen"),
        ("Frederick Lowe", "Fritz Lowe"),
        ("Ann van Dijk", "VANDIJK A"),
        ("Ann Lee 0003", "Lee et. al."),
        ("Ann Lee (MIT)", "A. Lee"),
        ('Yuchen "Eric" Zhao', "Eric Zhao"),
        ("Center for Otter Safety", "COS"),
        ("Ai2", "Allen Institute for AI"),
        ("Facebook AI Research", "Meta AI"),
    ],
)
def test_the_spelling_of_a_name_parts_no_equal_titles(one, other):
    assert Cited(ref(PAPER, one, 2024), ref(PAPER, other, 2024)).groups == "aa"


def test_a_survey_loses_its_subtitle_if_the_authors_agree():
    assert Cited(ref(PAPER, "Ann Lee"), ref(f"{PAPER}: A Survey", "A. Lee")).groups == "aa"


def test_a_name_joins_its_paper_beside_a_retold_subtitle():
    titles = ("Lantern: Models Teach Themselves to Use Tools", "Lantern: Teaching Calls of APIs")
    assert Cited(titles[0], "Lantern", titles[1]).groups == "aab"


def test_a_long_start_of_a_title_goes_to_review():
    start = "Improving Honesty and Reasoning in Language Models"
    cited = Cited(start, f"{start} through Multiagent Debate")
    assert (cited.groups, len(cited.identity.doubts)) == ("ab", 1)


LISTED = entry(LANTERN, "Ines Okafor; Bo Ek", 2023, arxiv_id="2303.00001")
NAMESAKE = entry("Lantern: Lighting Tunnels", "Ivo Lind", 2023, arxiv_id="2303.00002")


@pytest.mark.parametrize(
    ("written", "arxiv_id"),
    [
        (ref("Lantern"), ""),
        (ref("Lantern", year=2021), ""),
        (ref("Lantern", "Acme Labs", 2023), ""),
        (ref("Lantern (Marsh, 2023)"), ""),
        (ref("Lantern", year=2023), "2303.00001"),
        (ref("Lantern (Okafor)"), "2303.00001"),
    ],
)
def test_a_name_takes_an_id_only_when_something_else_agrees(written, arxiv_id):
    cited = Cited(written, evidence=evidence(titles={"Lantern": [LISTED]}))
    assert cited.works[0].arxiv_id == arxiv_id


@pytest.mark.parametrize("name", ["Lantern", "Lantern (2023)", "Lantern (Okafor et al., 2023)"])
def test_a_namesake_in_a_registry_takes_no_name_from_its_paper(name):
    bare = entry("Lantern", "", 2023, arxiv_id="2303.00003")
    found = evidence(titles={"Lantern": [NAMESAKE, bare], LANTERN: [LISTED]})
    assert Cited(LANTERN, name, evidence=found).keys == ["arxiv:2303.00001"] * 2


def test_a_byline_is_one_sources_whole_list():
    torn, whole = ref(LANTERN, "Okafor; Ines; Ek; Bo"), ref(LANTERN, "I. Okafor; B. Ek")
    assert Cited(torn, whole).works[0].authors == ("I. Okafor", "B. Ek")
    found = evidence(titles={LANTERN: [LISTED]})
    assert Cited(torn, whole, evidence=found).works[0].authors == ("Ines Okafor", "Bo Ek")


def test_a_catalogue_does_not_cost_a_name_its_capitals():
    title = "OtterGPT: Browsing with feedback"
    found = evidence(titles={title: [entry(title.title(), arxiv_id="2303.00004")]})
    work = Cited(title, evidence=found).works[0]
    assert (work.title, work.arxiv_id) == (title, "2303.00004")


def test_pages_of_text_are_one_work_only_if_equal():
    page = "otter dens " * 500
    assert read_title(page).is_too_long
    assert Cited(page, page.upper(), page + "x").groups == "aab"
