"""Text from scans stays text, the page reaches nothing, and everyone can use it."""

import csv
import io

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from citegraph.model.measures import Community
from citegraph.model.scans import Thread
from citegraph.outputs.explorer import write_page
from citegraph.settings.schema import ExplorerSettings
from tests.corpora import corpus_of, work_titled, write_scan
from tests.explorer.sample import BEAVER, OTTER

AWKWARD = (
    "</script><script>alert(1)</script>",
    '<a href="javascript:alert(2)">href</a>',
    "<img src=x onerror=alert(3)> <!-- &amp;",
    "{{ 7 * 7 }} {% raw %} ${x} `y` \\",
    "محاذاة نماذج اللغة (2024)",
    "大規模言語モデルの安全性 🦦",
    '=HYPERLINK("x","y")',
    "@SUM(1,2)",
    "-2+3",
    "__proto__",
    "W" * 900,
)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    home = tmp_path_factory.mktemp("awkward")
    markup = " ".join(AWKWARD[:3])
    write_scan(
        home,
        "a&b",
        "Host",
        [{"title": f"Work {n}", "relevance": markup} for n in range(len(AWKWARD))],
        red_flags=[{"flag": markup, "detail": markup}],
        claims=[{"claim": markup, "evidence": markup, "supported": markup}],
        checklist={"__proto__": {markup: {"applies": True, "answer": True}}},
        methodology_tags=[markup],
        key_findings=markup,
    )
    corpus = corpus_of(home, explorer=ExplorerSettings(title=f"</title>{markup}"))
    # Set directly, since matching cleans some markup out of titles.
    works = dict(corpus.works)
    for number, title in enumerate(AWKWARD):
        work = work_titled(corpus, f"Work {number}")
        works[work.key] = replace(work, title=title, authors=(title,), venue=title)
    threads = (Thread("Bad", "javascript:alert(4)"), Thread("Good", "https://example.org/1"))
    scans = {name: replace(scan, threads=threads) for name, scan in corpus.scans.items()}
    communities = [Community(1, markup, len(works))]
    corpus = replace(
        corpus, influence={key: replace(own, community=1) for key, own in corpus.influence.items()}
    )
    corpus = replace(corpus, works=works, scans=scans, communities=communities)
    write_page(corpus, home / "graph.html")
    return home / "graph.html"


def test_awkward_text_is_shown_as_written(visit, awkward):
    reader = visit(awkward)
    page = reader.page
    assert page.title().startswith("</title></script>")
    assert set(reader.titles.all_text_contents()) == {"Host", *AWKWARD}
    page.locator("#map canvas").hover(position=reader.label_at("__proto__"))
    expect(page.locator("#tooltip")).to_contain_text("__proto__")
    for title in (*AWKWARD, "Host"):
        reader.search.fill(title[:100])
        reader.search.press("Enter")
        expect(reader.heading).to_have_text(title)
        direction = reader.heading.evaluate("(heading) => getComputedStyle(heading).direction")
        assert direction == ("rtl" if title == AWKWARD[4] else "ltr")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(reader.section("Red flags")).to_contain_text(AWKWARD[0])
    expect(page.locator("main :is(img, script)")).to_have_count(0)
    expect(page.locator("a")).to_have_attribute("href", "https://example.org/1")
    assert page.locator("#panel-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")


def test_no_saved_cell_runs_as_a_formula(visit, awkward):
    content = visit(awkward).saved("Save the list as CSV").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(content, newline="")))
    guarded = {f"'{title}" if title[0] in "=@-" else title for title in AWKWARD}
    assert {row["title"] for row in rows} == {"Host", *guarded}
    assert {row["authors"] for row in rows} == {"", *guarded}


def test_the_policy_stops_requests_and_foreign_scripts(window, sample):
    page, _ = window
    page.goto(sample.as_uri())
    page.evaluate(
        """() => {
          const seen = new Set();
          document.addEventListener("securitypolicyviolation", (event) => {
            document.body.dataset.stopped = [...seen.add(event.effectiveDirective)].sort();
          });
          fetch("data:,").catch(() => {});
          new Image().src = URL.createObjectURL(new Blob());
          document.body.append(Object.assign(document.createElement("script"), {text: "1"}));
        }"""
    )
    expect(page.locator("body")).to_have_attribute(
        "data-stopped", "connect-src,img-src,script-src-elem"
    )


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize(
    ("scheme", "size", "fragments"),
    [
        ("light", (1400, 850), ["min=1&work={otter}", "from=2024&compare=1", "tab=health"]),
        ("dark", (1400, 850), ["work={beaver}", "tab=pictures&flag=small-sample"]),
        ("light", (390, 844), ["pane=list", "work={otter}&folded=1"]),
    ],
)
def test_axe_finds_nothing(visit, sample, corpus, scheme, size, fragments):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    reader = visit(sample, "pane=list", size=size, color_scheme=scheme)
    reader.press("Filters")
    otter, beaver = (work_titled(corpus, title).key for title in (OTTER, BEAVER))
    for fragment in fragments:
        reader.go(fragment.format(otter=otter, beaver=beaver))
        for _ in range(2):  # the lower sections of a panel come a frame later
            reader.page.evaluate(
                "document.querySelectorAll('details').forEach((d) => d.open = true)"
            )
            reader.settle()
        found = axe.run(reader.page)
        assert not found.violations_count, f"{fragment}: {found.generate_report()}"
