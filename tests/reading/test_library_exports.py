"""Each entry of an export gets one row, with its own details and no others."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citegraph.model.scans import Description
from citegraph.reading.libraries.amsrefs import read_amsrefs
from citegraph.reading.libraries.bibtex import read_bibtex
from citegraph.reading.libraries.csl import read_csl
from citegraph.reading.libraries.ris import read_ris

BOTH = [("Otters", "10.5555/otters"), ("Foxes", "10.5555/foxes")]
ITEMS = [{"type": "book", "title": title, "DOI": doi} for title, doi in BOTH]


def titles_and_dois(entries):
    return [(entry.fault or entry.cited.title, entry.cited.doi) for entry in entries]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    abstract=st.lists(st.sampled_from(["a", ",", " ", "%", "\n", "{b}", "=", ")"])).map("".join),
    comment=st.text('a,%{}"@= ', max_size=8),
    quotes=st.sampled_from(["{}", '""']),
    brackets=st.sampled_from(["{}", "()"]),
)
def test_a_per_cent_sign_starts_a_comment_only_outside_a_value(abstract, comment, quotes, brackets):
    text = "".join(
        f"%{comment}\n@book{brackets[0]}{title}, %{comment}\n title = {{{title}}},%{comment}\n"
        f" abstract = {quotes[0]}{abstract}{quotes[1]}, doi = {{{doi}}} %{comment}\n{brackets[1]}\n"
        for title, doi in BOTH
    )
    faults = []
    assert (titles_and_dois(read_bibtex(text, {}, faults)), faults) == (BOTH, [])


def test_a_title_keeps_its_per_cent_sign_and_an_author_can_be_commented_out():
    text = "@book{a, title={Weight, % fat and\n % water}, author={Ann Lee and\n% Bo Ek and\nCy Ng}}"
    [entry] = read_bibtex(text, {}, [])
    assert entry.cited == Description("Weight, % fat and % water", ("Ann Lee", "Cy Ng"))


@pytest.mark.parametrize("gap", ["", "\n", "\n2.\n"])
@pytest.mark.parametrize(
    "tags",
    [
        *("TY TI DO ER", "TY TI DO", "TI DO ER", "TY TI DO N1 ER NL", "TY TI DO ER UR"),
        *("DB TI TY DO ER", "DO TY TI ER", "DO TI TY ER NL", "DB TI TY DO"),
    ],
)
def test_ris_records_in_any_order_of_tags(tags, gap):
    def record(title, doi):
        values = {"TY": "JOUR", "TI": title, "DO": doi, "ER": "", "UR": "arxiv.org/abs/2401.05566"}
        values["N1"] = "References: Lee, A., (2020) Lancet;\nEk, B., (2017) arXiv:1706.03762;"
        return "".join(f"{tag}  - {values.get(tag, 'Ovid')}\n" for tag in tags.split())

    entries = list(read_ris(gap.join(record(*work) for work in BOTH)))
    assert titles_and_dois(entries) == BOTH
    assert not any(entry.cited.arxiv_id for entry in entries)


@pytest.mark.parametrize("tags", ["A1 AU AU", "AU A1 AU", "AU AU AU A1 A1 A1"])
def test_ris_authors_under_both_tags_keep_their_order(tags):
    names = ("Lee, Ann", "Ek, Bo", "Ng, Cy")
    lines = [f"{tag}  - {name}" for tag, name in zip(tags.split(), names * 2, strict=False)]
    [entry] = read_ris("\n".join(["TY  - JOUR", "TI  - Otters", *lines, "ER  -"]))
    assert entry.cited.authors == names


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "values",
    [
        [{"title": "My library", "items": ITEMS, "version": 2}],
        [{"collections": {"a": {"items": []}}, "items": ITEMS}],
        [{"status": "ok", "message": {"items": ITEMS}}],
        [{"title": "My library", "references": ITEMS}],
        [{"items": [item]} for item in ITEMS],
        [{"references": [{"title": "Cited"}], **item} for item in ITEMS],
    ],
)
def test_csl_items_inside_an_object(values, indent):
    text = "\n".join(json.dumps(value, indent=indent) for value in values)
    assert titles_and_dois(read_csl(text)) == BOTH


def test_a_broken_item_inside_an_object_costs_only_itself():
    text = '{"title": "Mine", "items": [\n {"title": oops oops},\n ' + json.dumps(ITEMS)[1:] + "}"
    first, *others = read_csl(text)
    assert (first.line, bool(first.fault), titles_and_dois(others)) == (2, True, BOTH)


def test_amsrefs():
    paper, cut, book = read_amsrefs(r"""\begin{biblist}
\bib*{vol}{book}{title={Rivers}, date={2019}, doi={10.5555/rivers}}
\bib{lee}{incollection}{
  author={Lee, Ana}*{inverted={yes}},
  author={B{\"o}hm, Jan},
  book={title={Deltas}, editor={Ng, Cy}, date={2020}, doi={10.5555/deltas}},
  title={Braid\ndash groups of {O}tters},
  eprint={arXiv:2401.05566},
}
% \bib{old}{book}{title={Old}}
\bib{cut}{book}{title={Cut off},
\bib{ek}{article}{title={Tides}, xref={vol}}
\end{biblist}""")
    authors = ("Lee, Ana", "Böhm, Jan")
    assert paper.cited == Description(
        "Braid–groups of Otters", authors, 2020, "Deltas", "2401.05566"
    )
    assert (cut.key, cut.line, bool(cut.fault)) == ("cut", 11, True)
    assert book.cited == Description("Tides", (), 2019, "Rivers")
