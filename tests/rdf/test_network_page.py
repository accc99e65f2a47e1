"""The stand-alone network page of `citegraph export html`."""

import json
import re
from itertools import combinations

import pytest
from msgspec.structs import replace

import citegraph
from citegraph.errors import UsageError
from citegraph.model.identity import Work
from citegraph.outputs.exports.formats import Choice
from citegraph.outputs.exports.network_page import to_network_page
from tests.browser import launch_chromium
from tests.rdf.sample import A, B, C, X, sample_corpus

SAFETY = citegraph.WorkFilter(topic="safety")
MARKUP = '</script><a href="x" id="planted">{{ 7 * 7 }}</a> 研究'
# Keeps each line of text of the last frame, with its place and size in the window.
WATCH_TEXT = """
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  clearRect(...given) {
    window.lines = [];
    clearRect.apply(this, given);
  },
  fillText(text, x, y) {
    const [scale, box] = [this.getTransform().a, this.canvas.getBoundingClientRect()];
    const start = this.getTransform().transformPoint({ x, y });
    const width = this.measureText(text).width * scale;
    const height = /([\\d.]+)px/.exec(this.font)[1] * scale;
    const left = start.x - (this.textAlign === "center" ? width / 2 : 0);
    const isOpaque = this.fillStyle.startsWith("#");
    if (isOpaque) lines.push({ text, left: left + box.x, top: start.y + box.y, width, height });
    fillText.call(this, text, x, y);
  },
});
"""


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def page_of(corpus, **options):
    choice = Choice(**options)
    return to_network_page(corpus, choice, choice.chosen(corpus))


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser):
    page, requests, errors = browser.new_page(), [], []
    page.add_init_script(WATCH_TEXT)
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors
    assert all(url.startswith(("file:", "data:", "blob:")) for url in requests)


def drawn_lines(page, path=None):
    if path:
        page.goto(path.as_uri())
        page.wait_for_selector("html[data-ready]")
    page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    return page.evaluate("lines")


def test_the_page_holds_the_chosen_works_their_links_and_themes(command):
    data = data_of(command("export", "html", "--year", 2023).stdout)
    assert {node["id"]: node["group"] for node in data["nodes"]} == {
        X: "work",
        B: "weak",
        "theme:small": "theme",
        "theme:hype": "theme",
    }
    links = {(edge["from"], edge["to"]) for edge in data["edges"]}
    assert links == {(B, X), (B, "theme:small"), (B, "theme:hype")}


def test_the_page_says_what_was_chosen_and_tells_it_from_its_citers(command):
    page = command("export", "html", "--year", 2023, "-n", 1, "--with-citers").stdout
    works = [node for node in data_of(page)["nodes"] if node["role"] != "theme"]
    assert {node["id"]: (node["role"], node["rank"]) for node in works} == {
        X: ("chosen", 1),
        **dict.fromkeys((A, B, C), ("citer", None)),
    }
    assert re.search(
        r"1 of 2 works \(.*2023\), with 3 other papers .* Ranked by distinct citing", page
    )


def test_too_many_works_are_refused_with_a_remedy():
    chosen = Choice().chosen(sample_corpus())._replace(ranks=dict.fromkeys(map(str, range(1001))))
    with pytest.raises(UsageError, match=r"at most 1,000 works, and 1,001 .* -n"):
        to_network_page(sample_corpus(), Choice(), chosen)


def test_the_first_view_names_and_ranks_each_chosen_work(page, example_build, tmp_path):
    path = tmp_path / "safety.html"
    citegraph.export("html", path, out=example_build, where=SAFETY, n=30, with_citers=True)
    top = citegraph.load(example_build).top(30, where=SAFETY)
    for width, height in ((1280, 800), (1366, 650), (390, 720)):
        page.set_viewport_size({"width": width, "height": height})
        lines, canvas = drawn_lines(page, path), page.locator("canvas").bounding_box()
        assert page.locator("#chosen span").all_text_contents() == [row["title"] for row in top]
        ranks = [re.match(r"(\d+)\. ", line["text"]) for line in lines]
        assert sorted(int(rank[1]) for rank in ranks if rank) == [row["rank"] for row in top]
        assert min(line["height"] for line in lines) >= 11
        left = min(line["left"] for line in lines)
        right = max(line["left"] + line["width"] for line in lines)
        assert 0 <= left < 0.1 * canvas["width"] and 0.9 < right / canvas["width"] <= 1
        assert all(0 <= line["top"] - canvas["y"] <= canvas["height"] for line in lines)
        for one, other in combinations(sorted(lines, key=lambda line: line["left"]), 2):
            is_beside = one["left"] + one["width"] <= other["left"]
            assert is_beside or abs(one["top"] - other["top"]) > one["height"] - 1


def test_zooming_in_names_the_citers_and_keeps_the_other_names(page, example_build, tmp_path):
    path = tmp_path / "safety.html"
    citegraph.export("html", path, out=example_build, where=SAFETY, n=30, with_citers=True)
    assert len({round(line["height"]) for line in drawn_lines(page, path)}) == 1
    for _ in range(3):
        page.click("#zoom-in")
    small, large = sorted({round(line["height"]) for line in drawn_lines(page)})
    assert 11 <= small < large


def test_a_node_can_be_read_moved_and_saved_offline(page, tmp_path):
    from playwright.sync_api import expect

    corpus = sample_corpus()
    corpus = replace(corpus, works={**corpus.works, X: Work(X, MARKUP)})
    path, saved = tmp_path / "two.html", tmp_path / "saved.html"
    path.write_text(page_of(corpus, limit=2), encoding="utf-8")

    def places():
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(saved)
        return {n["id"]: (n["x"], n["y"]) for n in data_of(saved.read_text("utf-8"))["nodes"]}

    def point_at(start):
        [line] = [line for line in drawn_lines(page) if line["text"].startswith(start)]
        page.mouse.move(x := line["left"] + line["width"] / 2, y := line["top"] + 3)
        return x, y

    drawn_lines(page, path)
    before = places()
    page.mouse.click(*point_at("1. "))
    expect(page.locator("#facts")).to_contain_text(MARKUP)
    assert page.locator("#planted").count() == 0

    x, y = point_at("2. Beta")
    page.mouse.down()
    page.mouse.move(x + 60, y, steps=6)
    page.mouse.up()
    expect(page.locator("#facts")).to_contain_text("Beta")
    expect(page.locator("#chosen [aria-current]")).to_contain_text("Beta")
    moved = places()
    assert moved[B][0] > before[B][0] + 30

    page.locator("#chosen button").first.click()
    expect(page.locator("#facts")).to_contain_text(MARKUP)
    drawn_lines(page, saved)
    assert places() == moved
    page.click("#arrange")
    assert places() == before
