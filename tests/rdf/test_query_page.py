"""The query page in a browser, and the notice of a newer build."""

from urllib.parse import unquote

import pytest
import requests
from msgspec.structs import replace

from citegraph.answers.sparql.named import named_queries
from tests.browser import launch_chromium
from tests.rdf.sample import GAMMA, A, B, C, sample_corpus
from tests.rdf.support import publish, serving

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

MINE = "# Titles\nSELECT ?t { ?w dcterms:title ?t }"
TWO_CITATIONS = replace(sample_corpus(), citations=sample_corpus().citations[:2])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return publish(sample_corpus(), tmp_path_factory.mktemp("pages") / "out")


@pytest.fixture(scope="module")
def url(folder):
    with serving(folder) as address:
        yield address


@pytest.fixture(scope="module")
def context():
    expect.set_options(timeout=30_000)
    with sync_api.sync_playwright() as playwright:
        yield launch_chromium(playwright).new_context()


@pytest.fixture
def page(context, url):
    """The page with its first result. `page.queries` are those that it has sent since."""
    page, fetched, errors = context.new_page(), [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: is_refusal(line.text) and errors.append(line.text))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{url}/sparql")
    expect(page.locator("#status")).to_have_text("3 rows")
    page.queries = []
    page.on("request", lambda sent: sent.method == "POST" and page.queries.append(sent.post_data))
    yield page
    page.evaluate("localStorage.clear()")
    page.close()
    assert not errors
    assert all(address.removeprefix("blob:").startswith(url) for address in fetched)


def is_refusal(message):
    """Chromium itself tries to set a style attribute when coloured text is typed over."""
    return "Policy" in message and "style attributes" not in message


def write(page, query):
    page.locator(".cm-content").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(query)
    expect_text(page, query)


def run(page, query):
    write(page, query)
    page.keyboard.press("Control+Enter")


def expect_text(page, query):
    expect(page.locator(".cm-line")).to_have_text(query.split("\n"))


def saved(page, button="Save the result"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes().decode("utf-8-sig")


def test_results_notes_and_errors(page, url):
    expect(page.locator("#queries a")).to_have_count(len(named_queries()))
    for query, place, text in [
        ("SELECT * { ?w cg:titel ?t }", "#notes code", "dcterms:title"),
        ("SELECT <b>", "#problem", "unexpected <b>"),
        ("CONSTRUCT WHERE { ?w dcterms:title ?t }", "#result pre", "dcterms:title"),
        ("ASK { ?w cg:year 1066 }", "#result pre", "false"),
    ]:
        run(page, query)
        expect(page.locator(place)).to_contain_text(text)

    # A work links to its panel, whether the result names it by its IRI or by its key.
    run(page, "SELECT ?w ?key { ?w cg:key ?key } ORDER BY ?key")
    expect(page.locator("th")).to_have_text(["w", "key"])
    links = page.locator("td a").evaluate_all("(links) => links.map((link) => link.href)")
    keys = page.locator("td:nth-child(2)").all_inner_texts()
    assert len(keys) > 3
    assert [unquote(link) for link in links] == [f"{url}/#work={k}" for k in keys for _ in "12"]

    run(page, "SELECT * { VALUES ?n { 12345.67891 0.00001234 -0.666666666666666666 1.5e20 } }")
    numbers = ["12345.67891", "0.00001234", "-0.666666…", "150000000000000000000"]
    expect(page.locator("td")).to_have_text(numbers)


def test_a_written_query_outlives_reloads_named_queries_and_other_edits(page, url):
    write(page, MINE)
    page.reload()
    expect_text(page, MINE)

    page.get_by_role("link", name="who-cites").click()
    expect(page.locator("#status")).to_have_text("6 rows")
    write(page, "ASK {}")
    expect(page.locator("#status")).to_have_text("6 rows, from before your last change")
    page.goto(f"{url}/query")
    expect(page.locator("#own a")).to_contain_text(["ASK {}", "Titles"])
    page.locator("#own a", has_text="Titles").click()
    expect_text(page, MINE)
    assert saved(page, "Save the query") == MINE
    assert MINE not in page.queries

    other = page.context.new_page()
    other.goto(page.url)
    expect_text(other, MINE)
    write(other, f"{MINE} LIMIT 1")
    expect_text(page, f"{MINE} LIMIT 1")
    other.close()

    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#own a")).to_contain_text(["ASK {}"])
    expect(page.locator("#own a")).to_have_count(1)


def test_a_browser_that_stores_nothing_says_so(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    write(page, MINE)
    expect(page.locator("#unstored")).to_be_visible()
    page.get_by_role("link", name="who-cites").click()
    page.locator("#own a").click()
    expect_text(page, MINE)


def test_back_and_reload_keep_the_parameters_and_the_rows(page):
    page.get_by_role("link", name="who-cites").click()
    expect(page.locator("#status")).to_have_text("6 rows")
    page.locator("input[name=work]").fill("ex")
    page.keyboard.press("Enter")
    expect(page.locator("td:nth-child(2)")).to_have_text([A, B, C])
    page.queries.clear()

    page.locator("td a").first.click()
    page.wait_for_selector("html[data-ready]")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("input[name=work]")).to_have_value("ex")
        expect(page.locator("td:nth-child(2)")).to_have_text([A, B, C])
    assert page.queries == []
    assert f"'{GAMMA}" in saved(page)

    page.get_by_role("link", name="most-cited").first.click()
    page.get_by_role("link", name="who-cites").click()
    expect(page.locator("input[name=work]")).to_have_value("ex")


def test_save_writes_the_rows_on_screen_as_the_endpoint_would(page, url):
    run(page, "SELECT (STRUUID() AS ?id) {}")
    expect(page.locator("th")).to_have_text(["id"])
    assert saved(page) == f"id\r\n{page.locator('td').inner_text()}\r\n"

    awkward = r'"a,\"b\"\nc" " =1" "\t2" "＠x" "-x" -1.5 "" UNDEF true <urn:x> "研究"'
    query = f"SELECT ?v {{ VALUES ?v {{ {awkward} }} }}"
    run(page, query)
    expect(page.locator("#status")).to_have_text("11 rows")
    served = requests.get(f"{url}/sparql", {"query": query}, headers={"Accept": "text/csv"})
    assert saved(page) == served.text
    assert len(page.queries) == 2


def test_a_result_too_large_to_keep_is_never_saved_in_part(page):
    run(page, "SELECT ?s { ?s ?p ?o . ?a ?b ?c } LIMIT 20001")
    expect(page.locator("#status")).to_have_text("The first 500 of 20,001 rows")
    assert saved(page).count("\n") == 20_002
    page.reload()
    expect(page.locator("#status")).to_contain_text("20,001 rows. Run the query again to save")
    expect(page.locator("#save")).to_be_disabled()


def test_the_editor_numbers_colours_and_completes_our_terms(page):
    write(page, "SELECT * {\n?paper ")
    expect(page.locator(".cm-lineNumbers .cm-gutterElement:visible")).to_have_text(["1", "2"])
    colour = "(word) => getComputedStyle(word).color"
    assert len({page.locator(c).first.evaluate(colour) for c in (".tok-keyword", ".cm-line")}) == 2

    page.keyboard.type("cg:hasThe")
    expect(page.get_by_role("option").first).to_contain_text("cg:hasTheme")
    page.wait_for_timeout(100)  # the editor ignores a key that follows its list too closely
    page.keyboard.press("Tab")
    page.get_by_label("Find a term").fill("theme:small")
    page.get_by_role("button", name="theme:small").click()
    page.keyboard.type("}")
    expect_text(page, "SELECT * {\n?paper cg:hasTheme theme:small }")

    page.get_by_label("Find a term").fill("cito:cites")
    expect(page.locator("#terms li")).to_contain_text(["a work that it cites"])


@pytest.mark.parametrize("size", [(1280, 800), (1366, 650), (390, 720)])
def test_the_page_fits_the_width_of_the_window(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    expect(page.get_by_role("button", name="Run")).to_be_in_viewport()


def test_both_pages_say_when_a_newer_build_exists(page, url, folder):
    run(page, "SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }")
    expect(page.locator("td")).to_have_text("6")
    explorer = page.context.new_page()
    explorer.goto(url)
    explorer.wait_for_selector("html[data-ready]")
    build = requests.get(f"{url}/build").json()
    publish(sample_corpus(), folder)
    assert requests.get(f"{url}/build").json() == build
    assert [each.locator("#newer-build").count() for each in (page, explorer)] == [0, 0]
    try:
        publish(TWO_CITATIONS, folder)
        for each in (page, explorer):
            each.evaluate("dispatchEvent(new Event('focus'))")
            expect(each.locator("#newer-build")).to_contain_text("A newer build exists")
        assert saved(page) == "n\r\n6\r\n"
        for each in (page, explorer):
            each.locator("#newer-build button").click()
            expect(each.locator("#newer-build")).to_have_count(0)
        expect(page.locator("td")).to_have_text("2")
    finally:
        explorer.close()
        publish(sample_corpus(), folder)
