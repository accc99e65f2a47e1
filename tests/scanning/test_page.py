import pytest

import citegraph
from tests.browser import launch_chromium
from tests.scanning.support import CLAIM, CODE


def test_the_panel_shows_each_quotation_with_its_page(scan):
    sync_api = pytest.importorskip("playwright.sync_api")
    scan()
    built = citegraph.build("scans", offline=True)
    with sync_api.sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.goto(f"{built.page.as_uri()}#work={built.find('Counting the Habits').key}")
        page.locator("summary", has_text="artifacts").click()
        for quoted in (f"“{CODE}” (page 2)", f"“{CLAIM}” (page 1)"):
            sync_api.expect(page.get_by_text(quoted)).to_be_visible()
