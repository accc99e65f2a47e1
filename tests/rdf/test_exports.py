import io
import json
from xml.etree import ElementTree

import pybtex.database
import pyoxigraph
import pytest
import rdflib
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle
from citeproc import formatter as citeproc_formatter
from citeproc.source.json import CiteProcJSON
from hypothesis import given
from hypothesis import strategies as st
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pyld import jsonld
from pyoxigraph import RdfFormat

from citegraph.errors import CitegraphError, UsageError
from citegraph.model.identity import Work
from citegraph.outputs.exports.bibliography import citation_keys, to_bibtex, to_csl_json
from citegraph.outputs.exports.latex import escape_latex
from citegraph.text.names import Name, byline
from tests.rdf.sample import ALPHA, BETA, EX, GAMMA, WHY, A, B, C, X, Y, sample_corpus
from tests.rdf.support import publish

GRAPHML = {"": "http://graphml.graphdrawing.org/xmlns"}


@pytest.mark.parametrize(
    ("name", "syntax"),
    [("turtle", "turtle"), ("ntriples", "nt"), ("JSON-LD", "json-ld"), ("rdf-xml", "xml")],
)
def test_rdflib_reads_the_same_graph_back(command, graph, name, syntax):
    exported = rdflib.Graph().parse(data=command("export", name).stdout_bytes, format=syntax)
    assert set(exported) == set(graph)


def test_another_parser_reads_the_rdf_xml(command, graph):
    triples = pyoxigraph.parse(command("export", "rdf/xml").stdout_bytes, RdfFormat.RDF_XML)
    lines = pyoxigraph.serialize(triples, format=RdfFormat.N_TRIPLES)
    assert set(rdflib.Graph().parse(data=lines, format="nt")) == set(graph)


def test_another_processor_reads_the_json_ld_without_a_network(command, graph):
    def refuse(url, options):
        raise AssertionError(f"the document asked for {url}")

    document = json.loads(command("export", "json-ld").stdout)
    lines = jsonld.to_rdf(document, {"format": "application/n-quads", "documentLoader": refuse})
    assert set(rdflib.Graph().parse(data=lines, format="nt")) == set(graph)


@pytest.mark.parametrize(("name", "term"), [("vocabulary", "hasTheme"), ("shapes", "shape:Work")])
def test_the_vocabulary_and_shapes_need_no_build(command, name, term):
    exported = rdflib.Graph().parse(data=command("export", name, "--out", "nowhere").stdout)
    assert rdflib.URIRef(f"urn:citegraph:{term}") in set(exported.subjects())


def read_graphml(data):
    root = ElementTree.fromstring(data)
    names = {key.get("id"): key.get("attr.name") for key in root.iterfind("key", GRAPHML)}
    nodes = {
        node.get("id"): {names[data.get("key")]: data.text for data in node}
        for node in root.iterfind("graph/node", GRAPHML)
    }
    return nodes, {(e.get("source"), e.get("target")) for e in root.iterfind("graph/edge", GRAPHML)}


def test_graphml_has_works_themes_and_their_links(command):
    nodes, edges = read_graphml(command("export", "graphml").stdout_bytes)
    assert set(nodes) == {A, B, C, X, Y, "theme:small", "theme:hype"}
    assert (nodes[C]["label"], nodes[X]["cited_by"]) == (GAMMA, "3")
    assert nodes[X]["retraction"] == "withdrawn"
    assert len(edges) == 6 + 5


def test_graphml_takes_the_filters(command):
    nodes, edges = read_graphml(command("export", "graphml", "--year", 2023).stdout_bytes)
    assert set(nodes) == {B, X, "theme:small", "theme:hype"}
    assert edges == {(B, X), (B, "theme:small"), (B, "theme:hype")}


def test_the_citers_of_the_chosen_works_can_be_added(command):
    items = json.loads(command("export", "csl", "--list", "queue", "--with-citers").stdout)
    assert [item["title"] for item in items] == [EX, ALPHA, BETA, GAMMA]


def test_vosviewer_json_keeps_the_formats_rules(command):
    network = json.loads(command("export", "vosviewer").stdout)["network"]
    items = {item["id"]: item for item in network["items"]}
    assert list(items) == [1, 2, 3, 4, 5]
    links = {(items[k["source_id"]]["key"], items[k["target_id"]]["key"]) for k in network["links"]}
    assert links == {(A, X), (A, B), (A, Y), (B, X), (C, X), (C, B)}
    clusters = {cluster["cluster"]: cluster["label"] for cluster in network["clusters"]}
    assert clusters == {1: "Letters", 2: "Other works"}
    assert [item["cluster"] for item in items.values()] == [1, 1, 2, 1, 1]
    assert [item["weights"]["Citations"] for item in items.values()] == [3, 2, 1, 0, 0]
    assert items[1]["label"] == "[WITHDRAWN] Ex (2023)"
    assert items[2]["scores"] == {"Year": 2023, "Pass rate": 0, "Soundness": -0.75}
    assert "<img" not in json.dumps(network)


def test_a_failed_export_leaves_the_old_file(command, tmp_path):
    (tmp_path / "map.json").write_text("old")
    with pytest.raises(CitegraphError, match="needs 3 works"):
        command("export", "vosviewer", "-n", 2, "-o", "map.json")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"map.json": "old"}


def test_pybtex_reads_the_bibtex(command, tmp_path):
    assert "5 works" in command("export", "bibtex", "-o", "new/all.bib").stderr
    entries = pybtex.database.parse_file(tmp_path / "new/all.bib", encoding="utf-8").entries
    assert list(entries)[:4] == ["openai2023ex", "vanderberg2023beta", "why", "young2024alpha"]
    ex, beta, _, alpha, _ = entries.values()
    assert (ex.type, beta.type, alpha.type) == ("misc", "article", "inproceedings")
    assert (ex.fields["eprint"], ex.fields["note"]) == ("2301.00009", "Withdrawn")
    assert [str(person) for person in ex.persons["author"]] == ["{OpenAI}", "others"]
    berg, king = beta.persons["author"]
    assert (berg.last_names, king.last_names, king.lineage_names) == (["Berg"], ["King"], ["Jr."])
    assert beta.fields["journal"] == r"Journal of R\&D"
    assert beta.fields["doi"] == "10.1000/x<1>#y.z."


AWKWARD = [
    Work(
        "arxiv:cs/0112017",
        "τ-bench: ε & φ at 50% -- a_b #1",
        ("Jo Müller",),
        2001,
        "ICML",
        "cs/0112017",
    ),
    Work(
        "doi:10.1000/a_b",
        "Small > Large < Tiny | $5",
        ("Meta AI", "Łu Ży"),
        2020,
        doi="10.1000/a_b",
    ),
    Work("title:1", "What's ``new''?` 研究", ("Laurens van der Maaten", "Hal Daumé III"), 1999),
]
SURNAMES = [["Müller"], ["Meta AI", "Ży"], ["van der Maaten", "Daumé"]]


def test_every_title_author_year_and_id_survives_bibtex():
    text = to_bibtex(AWKWARD, citation_keys(AWKWARD))
    entries = pybtex.database.parse_file(io.StringIO(text), "bibtex").entries.values()
    signs = {"textless": "<", "textgreater": ">", "textbar": "|"}  # which pylatexenc lacks
    known = get_default_latex_context_db()
    known.add_context_category("signs", [MacroTextSpec(*sign) for sign in signs.items()])
    plain = LatexNodes2Text(known).latex_to_text
    for work, surnames, entry in zip(AWKWARD, SURNAMES, entries, strict=True):
        assert plain(entry.fields["title"]) == work.title
        people = entry.persons["author"]
        assert [plain(" ".join(p.prelast_names + p.last_names)) for p in people] == surnames
        assert int(entry.fields["year"]) == work.year
        assert entry.fields.get("doi", "") == work.doi
        assert entry.fields.get("eprint", "") == work.arxiv_id
        assert entry.fields.get("eprinttype") == ("arxiv" if work.arxiv_id else None)


def test_every_title_author_year_and_id_survives_csl_json():
    items = CiteProcJSON(json.loads(to_csl_json(AWKWARD, citation_keys(AWKWARD)))).values()
    for work, surnames, item in zip(AWKWARD, SURNAMES, items, strict=True):
        assert str(item["title"]) == work.title
        assert [name.get("family") or name["literal"] for name in item["author"]] == surnames
        assert item["issued"]["year"] == work.year
        assert str(item.get("DOI", "")) == work.doi
        assert work.arxiv_id in str(item.get("URL", ""))


def test_citeproc_formats_the_csl_json(command):
    items = json.loads(command("export", "csl-json").stdout)
    assert [item["title"] for item in items] == [EX, BETA, WHY, ALPHA, GAMMA]
    style = CitationStylesStyle("harvard-cite-them-right", validate=False)
    bibliography = CitationStylesBibliography(style, CiteProcJSON(items), citeproc_formatter.plain)
    for item in items:
        bibliography.register(Citation([CitationItem(item["id"])]))
    lines = [str(line) for line in bibliography.bibliography()]
    assert lines[3].startswith("Young, Z. and Bell, A. (2024)")
    assert "Journal of R&D" in lines[1]


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        (("--topic", "safety"), [EX, WHY]),
        (("--by", "soundness", "-n", 1), [ALPHA]),
        (("--list", "weak"), [BETA]),
        (("--list", "queue"), [EX]),
        (("--list", "cites-weak"), [ALPHA, BETA, GAMMA]),
        (("--year", 1999), []),
    ],
)
def test_any_ranked_list_can_be_exported(command, options, titles):
    items = json.loads(command("export", "csl", *options).stdout)
    assert [item["title"] for item in items] == titles


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("bibtx",), "Did you mean 'bibtex'"),
        (("turtle", "--topic", "safety"), "exported whole"),
        (("bibtex", "--list", "weak", "--by", "pagerank"), "its own order"),
        (("bibtex", "-o", "."), "is a folder"),
    ],
)
def test_wrong_usage_is_explained(command, arguments, message):
    with pytest.raises(UsageError, match=message):
        command("export", *arguments)


def test_no_file_of_any_build_is_overwritten(command, tmp_path):
    other = publish(sample_corpus(), tmp_path / "other")
    (tmp_path / "link.ttl").symlink_to(other / "graph.ttl")
    files = {path: path.read_bytes() for path in other.rglob("*") if path.is_file()}
    for target in (*files, "link.ttl", "other/../other/previous.sqlite", "other/Works.CSV"):
        with pytest.raises(UsageError, match="a build's own files"):
            command("export", "bibtex", "-o", target)
    assert all(path.read_bytes() == content for path, content in files.items())
    command("export", "nt", "-o", other / "graph.nt")
    assert (other / "graph.nt").stat().st_size


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Evan Hubinger", Name("Hubinger", "Evan")),
        ("Peng, S.", Name("Peng", "S.")),
        ("Hubinger EJ", Name("Hubinger", "EJ")),
        ("J. R. R. Tolkien", Name("Tolkien", "J. R. R.")),
        ("Laurens van der Maaten", Name("van der Maaten", "Laurens")),
        ("Hal Daumé III", Name("Daumé", "Hal", "III")),
        ("Yuntao Bai et al.", Name("Bai", "Yuntao")),
        ("Gemini Team", Name("Gemini Team")),
        ("Meta AI", Name("Meta AI")),
        ("Anthropic", Name("Anthropic")),
        ("张伟", Name("张伟")),
    ],
)
def test_names_are_split(written, name):
    assert byline([written]).names == (name,)


def test_works_that_look_alike_get_keys_of_their_own():
    works = [Work(key, "The Editorial", ("Jo Müller",), 2020) for key in ("title:1", "title:2")]
    assert citation_keys(works[:1]) == {"title:1": "muller2020editorial"}
    assert len(set(citation_keys(works).values())) == 2
    assert citation_keys(works) == citation_keys(works[::-1])


def test_a_citation_key_keeps_every_letter():
    work = Work("title:1", "Łódź—a case", ("Anders Søgaard",), 2020)
    assert citation_keys([work]) == {"title:1": "sogaard2020lodz"}


@pytest.mark.parametrize("venue", ["Under review", "Submitted to ICLR", "bioRxiv", "SSRN"])
def test_unpublished_work_is_no_article(venue):
    work = Work("title:1", "Owl Vision", venue=venue, doi="10.5555/owl")
    assert to_bibtex([work], {"title:1": "owl"}).startswith("@misc{owl,")


def test_latex_is_escaped():
    assert escape_latex("50% of $x_1$ & \\input{a}\n#α") == (
        r"50\% of \$x\_1\$ \& {\textbackslash}input{\textbraceleft}a{\textbraceright} \#$\alpha$"
    )


TEXT = st.lists(st.sampled_from([*'{}\\,@"%~ aB', " and ", "\n"]) | st.text(max_size=2)).map(
    "".join
)


@given(TEXT, TEXT, TEXT)
def test_any_text_stays_inside_its_bibtex_field(title, author, doi):
    works = [Work("title:1", title, (author, "Amy Bell"), doi=doi), Work("title:2", "Last")]
    text = to_bibtex(works, citation_keys(works))
    first, last = pybtex.database.parse_file(io.StringIO(text), "bibtex").entries.values()
    assert len(first.persons["author"]) <= 3
    assert "Bell, Amy" in map(str, first.persons["author"][:2])
    assert last.fields["title"] == "{Last}"


def test_an_entry_without_authors_is_labelled_in_words():
    text = to_bibtex([Work("title:1", "Owl Vision")], {"title:1": "owlvision"})
    entry = pybtex.database.parse_file(io.StringIO(text), "bibtex").entries["owlvision"]
    assert (entry.fields["key"], dict(entry.persons)) == ("Author unknown", {})
