"""The page as a reader meets it."""

import base64
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
LAPTOP, SHORT, PHONE = (1280, 800), (1366, 650), (390, 720)

# Notes where the map's canvas writes text, and keeps hold of the network that draws it.
SPY = """() => {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = pen;
  pen.clearRect = function (...all) { window.written = []; clearRect.apply(this, all); };
  pen.fillText = function (text, x, y) {
    const size = this.measureText(text);
    const isRank = x === 0; // drawn on a mark, in the mark's own coordinates
    if (!isRank) window.written.push({
      text,
      left: x - size.actualBoundingBoxLeft, right: x + size.actualBoundingBoxRight,
      top: y - size.actualBoundingBoxAscent, bottom: y + size.actualBoundingBoxDescent,
    });
    fillText.call(this, text, x, y);
  };
  // Firefox reports no downloads, so the tests read what the page offers to save.
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => { window.offered = blob; return "blob:"; };
  const { getScale } = vis.Network.prototype;
  vis.Network.prototype.getScale = function () { return getScale.call(window.network = this); };
  dispatchEvent(new Event("schemechange"));
}"""


class Reader:
    def __init__(self, page):
        self.page = page
        self.search = page.locator("input[type=search]")
        self.titles = page.locator("#list .title")
        self.panel = page.get_by_role("region", name="Details")
        self.heading = self.panel.get_by_role("heading", level=2)

    def open(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("html[data-ready]")
        self.page.evaluate(SPY)
        return self

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()

    def choose(self, title):
        self.titles.filter(has_text=title).first.click()
        expect(self.heading).to_have_text(title)

    def section(self, name):
        heading = self.page.get_by_role("heading", name=re.compile(f"^{name}"), level=3)
        return self.panel.locator("section", has=heading)

    @property
    def view(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    def go(self, fragment):
        self.page.evaluate(
            """(fragment) => new Promise((done) => {
              if (location.hash.slice(1) === fragment) return done();
              addEventListener("hashchange", () => done(), { once: true });
              location.hash = fragment;
            })""",
            fragment,
        )
        self.settle()

    def back(self):
        self.page.evaluate(
            """new Promise((done) => {
              addEventListener("hashchange", () => done(), { once: true });
              history.back();
            })"""
        )

    def settle(self):
        """Wait for two frames, since the map follows a selection one frame after the panel."""
        self.page.evaluate(
            """async () => {
              for (const _ of [1, 2]) {
                await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
              }
            }"""
        )

    def labels(self):
        self.settle()
        return self.page.evaluate("written")

    def names(self):
        return [label["text"] for label in self.labels()]

    def named(self):
        """The map's labels, each whole, as a screen reader gets them."""
        self.settle()
        return self.page.locator("#map").get_attribute("aria-label").split("Named: ")[1].split("; ")

    def label_at(self, text):
        """The middle of a label, on the map's canvas."""
        [label] = [label for label in self.labels() if label["text"] == text]
        return {
            "x": (label["left"] + label["right"]) / 2,
            "y": (label["top"] + label["bottom"]) / 2,
        }

    def click_label(self, text):
        self.page.locator("#map canvas").click(position=self.label_at(text))

    def links(self):
        """How each link is drawn, by the ranks (from 0) of its ends. Themes follow the works."""
        self.settle()
        drawn = self.page.evaluate(
            """Object.values(network.body.edges).map((edge) => {
                 const { middleArrow, color, width, dashes } = edge.getFormattingValues();
                 return [edge.fromId, edge.toId, { arrow: middleArrow, color, width, dashes }];
               })"""
        )
        return {(start, end): look for start, end, look in drawn}

    def saved(self, name):
        self.page.evaluate("window.offered = undefined")
        self.press(name)
        address = self.page.evaluate(
            """async () => {
              while (!window.offered) await new Promise((done) => setTimeout(done, 20));
              const reader = new FileReader();
              reader.readAsDataURL(offered);
              return new Promise((done) => (reader.onload = () => done(reader.result)));
            }"""
        )
        return base64.b64decode(address.partition(",")[2])
