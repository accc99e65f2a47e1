import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from msgspec.structs import replace

from citegraph.answers.choosing.filters import WorkFilter
from citegraph.answers.works.communities import communities_table
from citegraph.model.evidence import Retraction
from citegraph.model.measures import Measure
from citegraph.model.scans import ScanOutline
from citegraph.outputs.report.figures import CHARTS, journal_style
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.tables import paper_tables
from citegraph.store.folder import open_build
from tests.corpora import corpus_of_subfields, work_titled

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as a missing glyph


def labels(name, scope):
    """Draw a figure, check that its labels are legible, inside it and apart, and give them."""
    with journal_style():
        figure = CHARTS[name](scope).sheet.figure
        figure.set_dpi(200)
        drawn = []
        with pytest.MonkeyPatch.context() as patch:
            draw = Text.draw
            patch.setattr(Text, "draw", lambda text, to: (drawn.append(text), draw(text, to)))
            FigureCanvasAgg(figure).draw()
        texts = [text for text in drawn if text.get_visible() and text.get_text()]
        boxes = [(text.get_text(), Text.get_window_extent(text).padded(-2)) for text in texts]
    assert min(text.get_fontsize() for text in texts) >= 6
    assert figure.get_figheight() * 25.4 < 215
    assert not [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    assert not [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
    return " ".join(text for text, _ in boxes)


@pytest.mark.parametrize("name", CHARTS)
def test_figures_of_the_examples_are_tidy(name, example_build):
    scope = Scope(open_build(example_build).corpus, limit=None, intervals=True)
    if name == "theme-pairs":
        assert "No pair of themes goes together" in CHARTS[name](scope).explanation[0]
    else:
        assert "Filter: none." in labels(name, scope)


@pytest.mark.parametrize("name", [name for name in CHARTS if name != "flow"])
def test_an_empty_figure_says_why(name, small):
    chart = CHARTS[name](Scope(small, WorkFilter(since=2090)))
    assert chart.sheet is None
    assert re.search("No (work|included paper) meets the filter", " ".join(chart.explanation))


def test_a_figure_of_too_few_papers_is_left_out(small):
    beta_and_gamma = Scope(small, WorkFilter(year=2024))
    assert CHARTS["influence-soundness"](beta_and_gamma).explanation == [
        "Only 2 of the 2 works could be assessed, and none of those is influential or weak."
    ]
    assert "2 papers with a theme" in CHARTS["themes-by-year"](Scope(small)).explanation[0]
    assert CHARTS["comparison"](Scope(small)).sheet is None


def test_the_checklist_figure_counts_only_papers_with_answers(small):
    assert "3 papers with answers." in labels("checklist", Scope(small))
    assert "4 included papers: 3 with checklist answers." in labels("themes", Scope(small))


def test_the_network_has_the_sub_fields_and_leaders_of_the_terminal(example_build):
    corpus, safety = open_build(example_build).corpus, WorkFilter(topic="safety")
    scope = Scope(corpus, safety)
    text = labels("network", scope)
    rows = list(communities_table(corpus, None, safety))
    assert len(rows) >= 3
    for row in rows:
        assert f"{row['name']}: {row['size']} work" in text
        assert row["leading_titles"][:12] in text
    [table] = [own.table for own in paper_tables(scope) if own.name == "communities"]
    assert [(own["Name"], int(own["Works"])) for own in table] == [
        (row["name"], row["size"]) for row in rows
    ]


def test_the_caption_gives_the_sub_fields_that_have_no_room(tmp_path):
    scope = Scope(corpus_of_subfields(tmp_path, 18))
    rows, text = list(communities_table(scope.corpus, None)), labels("network", scope)
    rest = [row for row in rows if f"{row['name']}: {row['size']} works" not in text]
    assert len(rest) == len(rows) - 15 > 0
    with journal_style():
        caption = " ".join(CHARTS["network"](scope).explanation)
    assert all(f"{row['name']} ({row['size']})" in caption for row in rest)


@pytest.mark.parametrize("name", ["network", "top-works", "influence-soundness", "traffic-light"])
def test_a_verdict_whose_ratings_disagree_is_marked(name, small):
    assert "ratings disagree" not in labels(name, Scope(small))
    alpha = work_titled(small, "Alpha on jailbreak attacks").key
    disputed = replace(small.soundness[alpha], disputed=2, rated_twice=5)
    corpus = replace(small, soundness={**small.soundness, alpha: disputed})
    assert "Its ratings disagree" in labels(name, Scope(corpus))


def test_awkward_titles_are_drawn_as_text_or_named_by_key(small):
    text = labels("top-works", Scope(small, intervals=True))
    assert r"$5 & 100% of_all #1 {odd} \input{x} ~^ $\frac$" in text
    assert "[CJK text] (title:" in text
    assert "[Arabic text] (title:" in text
    assert "Rockets [symbol] for Nguyễn" in text
    assert "[RETRACTED] A classic result" in text
    assert "−0.45 (−0.58 to −0.06), n=5" in text


@pytest.mark.parametrize("measure", [Measure.PAGERANK, Measure.SOUNDNESS, Measure.RECENT_SHARE])
def test_other_measures_are_drawn(small, measure):
    assert "Beta sorts numbers" in labels("top-works", Scope(small, measure=measure))


def test_the_weak_corner_is_named_and_the_unassessed_are_counted(small):
    text = labels("influence-soundness", Scope(small))
    assert "Not assessed: 7 works, including 1 of the top 2" in text
    assert "a Alpha on jailbreak attacks" in text


def test_letters_stay_apart_when_points_coincide(example_build):
    corpus = open_build(example_build).corpus
    same = {key: replace(own, score=-0.3, weak=True) for key, own in corpus.soundness.items()}
    assert " j " in labels("influence-soundness", Scope(replace(corpus, soundness=same)))


def test_a_retracted_paper_has_its_own_mark_and_is_named(small):
    beta = replace(work_titled(small, "Beta sorts numbers"), retraction=Retraction.WITHDRAWN)
    corpus = replace(small, works={**small.works, beta.key: beta})
    text = labels("influence-soundness", Scope(corpus))
    assert "Retracted or withdrawn" in text
    assert "[WITHDRAWN] Beta sorts numbers" in text


def test_a_pair_beyond_chance_is_in_the_figure_and_the_table(example_build):
    corpus = open_build(example_build).corpus
    others = combinations(("confounding", "contamination", "ethics", "overclaiming"), 2)
    themes = [("no-uncertainty", "small-sample")] * 10 + [*others] * 10
    papers = {key: replace(corpus.papers[key], themes=themes.pop(0)) for key in corpus.papers}
    works = {key: replace(work, year=2024) for key, work in corpus.works.items()}
    outlines = dict.fromkeys(papers, ScanOutline(1, "", {}))
    scope = Scope(replace(corpus, papers=papers, works=works, outlines=outlines))
    assert "Beyond chance: 1 of 7 observed pairs" in labels("theme-pairs", scope)
    [[row]] = [own.table.rows for own in paper_tables(scope) if own.name == "theme-pairs"]
    assert (row[2], row[5]) == ("10", "<0.001")
    assert float(row[3]) * float(row[4]) == pytest.approx(10, abs=0.5)


def test_years_that_do_not_fit_are_counted(example_build):
    corpus = open_build(example_build).corpus
    dated = {k: replace(corpus.works[k], year=1980 + n) for n, k in enumerate(corpus.papers)}
    text = labels("themes-by-year", Scope(replace(corpus, works={**corpus.works, **dated})))
    shown = len(re.findall(r"\b(?:19|20)\d\d\b", text))
    assert f"Not shown: {len(dated) - shown} papers" in text


@pytest.mark.parametrize("name", CHARTS)
def test_files_have_their_width_and_fonts_and_no_date(name, report):
    stem, millimetres = ("network", 165) if name == "network" else (f"figure-{name}", 84)
    if f"- {stem}: " in (report / "index.md").read_text(encoding="utf-8"):
        assert [path.suffix for path in report.glob(f"{stem}.*")] == [".csv"]
        assert stem not in (report / "report.tex").read_text(encoding="utf-8")
        return
    svg = ElementTree.parse(report / f"{stem}.svg").getroot()
    assert float(svg.get("width").removesuffix("pt")) == pytest.approx(millimetres / 25.4 * 72)
    assert not svg.findall(".//{*}text") + svg.findall(".//{*}date")
    pdf = (report / f"{stem}.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert not re.search(rb"/Type3|/CreationDate", pdf)
