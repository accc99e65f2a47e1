"""Which authors and spellings a work is shown with, and what a bibliography says of them."""

import io
import json

import pytest

import citegraph
from citegraph.identity.works import title_as_written
from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import gaps_note, to_bibtex
from tests.corpora import corpus_of, write_scan

FOUR = ["Ada Quill", "Bo Reed", "Cy McTavish", "Di El-Masri"]
# A title, the catalogue's authors, and those of a citer.
CASES = {
    "continued": ("Otters sort pebbles by colour", "Ada Quill et al.", FOUR),
    "cut": ("Kelp forests as a planning benchmark", "Ada Quill et al.", FOUR[:1]),
    "long": ("Tides of the northern sea", "Ada Quill, et al. (9 additional authors not shown)", []),
    "whole": ("Harbour seals count fish", "Ada Quill, Bo Reed", FOUR),
    "recased": ("Walrus tusks as tools", "Cy Mctavish, Di El-masri", []),
    "unlisted": ("Herons wait longer than egrets", "", FOUR[:3]),
}


@pytest.fixture(scope="module")
def works(tmp_path_factory):
    home = tmp_path_factory.mktemp("bylines")
    rows = [
        {"id": f"2401.0000{n}", "title": title, "authors": authors}
        for n, (title, authors, _) in enumerate(CASES.values(), 1)
    ]
    for row in rows:
        names = row["authors"].partition("et al")[0].split(",")
        row["authors_parsed"] = [name.split()[::-1] for name in names if name.strip()]
    (home / "catalogue.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cited = [{"title": title, "authors": authors} for title, _, authors in CASES.values()]
    write_scan(home, "a", "An invented study of rivers", cited)
    found = corpus_of(home, catalog=(home / "catalogue.jsonl",)).works
    return {case: found[f"arxiv:2401.0000{n}"] for n, case in enumerate(CASES, 1)}


@pytest.mark.parametrize(
    ("case", "authors", "source", "is_cut"),
    [
        ("continued", FOUR, "citer", False),
        ("cut", FOUR[:1], "registry", True),
        ("long", FOUR[:1], "registry", True),
        ("whole", FOUR[:2], "registry", False),
        ("recased", FOUR[2:], "registry", False),
        ("unlisted", FOUR[:3], "citer", False),
    ],
)
def test_a_work_has_its_fullest_trustworthy_list(works, case, authors, source, is_cut):
    work = works[case]
    assert (list(work.authors), work.authors_from, work.more_authors) == (authors, source, is_cut)
    entry = to_bibtex([work], {work.key: "key"})
    assert ("and others" in entry, "citing paper" in entry) == (is_cut, source == "citer")


def test_a_bibliography_counts_what_to_check(works):
    assert gaps_note(list(works.values())) == (
        "Of 6 works, 2 have authors on a citer's word alone; 2 have authors known to be cut short."
    )
    assert gaps_note([works["whole"]]) == ""


def test_an_export_says_how_many_bylines_rest_on_a_citer(tmp_path):
    write_scan(tmp_path, "a", "Rivers", [{"title": "Otters sort pebbles", "authors": FOUR[:1]}])
    out, notes = citegraph.build(tmp_path / "scans", out=tmp_path / "out", offline=True).out, []
    citegraph.export("csl-json", io.BytesIO(), out=out, warn=notes.append)
    assert notes == ["Of 2 works, 1 has no authors; 1 has authors on a citer's word alone."]


@pytest.mark.parametrize(
    ("listed", "cited", "shown"),
    [
        (
            "Survey Of Otters In A River",
            ["Survey of otters in a river"],
            "Survey of Otters in a River",
        ),
        (
            "Otterqa: On Few-shot Diving",
            ["OtterQA: On Few-Shot Diving"],
            "OtterQA: On Few-Shot Diving",
        ),
        ("Training A Seal With Type A Fish", [], "Training a Seal with Type A Fish"),
        ("Llama 2: Open and Tuned", ["LLaMA 2: Open and Tuned"], "Llama 2: Open and Tuned"),
        ("Otters dive with gps", ["Otters dive with GPS"], "Otters dive with GPS"),
        ("Otters dive at night", ["Otters Dive at Night"], "Otters dive at night"),
        (
            "Otters Need Vitamin A And Fish",
            ["OTTERS NEED VITAMIN A AND FISH"],
            "Otters Need Vitamin A and Fish",
        ),
    ],
)
def test_a_title_is_spelt_as_its_authors_wrote_it(listed, cited, shown):
    assert title_as_written(listed, cited) == shown


@pytest.mark.parametrize(
    ("doi", "venue", "parts"),
    [
        ("10.18653/v1/2022.acl-long.1", "", ("@inproceedings", "of ACL 2022", "year = {2022}")),
        ("10.18653/v1/2021.findings-emnlp.1", "arXiv", ("Findings of EMNLP 2021",)),
        ("10.1145/3613904.3642777", "", ("@inproceedings", "year = {2021}")),
        ("10.1145/3571730", "N/A", ("@article",)),
        ("10.1007/978-3-031-00000-0_4", "", ("@incollection",)),
        ("", "NAACL2022", ("@inproceedings", "year = {2022}")),
        ("", "Otter Studies 12(3), 2022-2030", ("@article", "year = {2021}")),
        ("10.5281/zenodo.1", "", ("@misc",)),
        ("", "Otter blog", ("@misc", "howpublished = {Otter blog}")),
    ],
)
def test_a_published_work_is_no_bare_misc(doi, venue, parts):
    entry = to_bibtex([Work("k", "Otters", year=2021, doi=doi, venue=venue)], {"k": "key"})
    assert [part for part in parts if part not in entry] == []
