"""The page as a reader meets it."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

# Notes where the map's canvas writes text, and keeps hold of the network that draws it.
SPY = """() => {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = pen;
  pen.clearRect = function (...all) { window.written = []; clearRect.apply(this, all); };
  pen.fillText = function (text, x, y) {
    const size = this.measureText(text);
    window.written.push({
      text,
      left: x - size.actualBoundingBoxLeft, right: x + size.actualBoundingBoxRight,
      top: y - size.actualBoundingBoxAscent, bottom: y + size.actualBoundingBoxDescent,
    });
    fillText.call(this, text, x, y);
  };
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
        return self.panel.locator("section", has=self.page.get_by_role("heading", name=name))

    @property
    def view(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    def settle(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def labels(self):
        self.settle()
        return self.page.evaluate("written")

    def names(self):
        return [label["text"] for label in self.labels()]

    def label_at(self, text):
        """The middle of a label, on the map's canvas."""
        [label] = [label for label in self.labels() if label["text"] == text]
        return {
            "x": (label["left"] + label["right"]) / 2,
            "y": (label["top"] + label["bottom"]) / 2,
        }

    def arrows(self):
        """The links drawn with an arrowhead, by the ranks (from 0) of their ends."""
        self.settle()
        drawn = self.page.evaluate(
            """Object.values(network.body.edges)
                 .filter((edge) => edge.getFormattingValues().middleArrow)
                 .map((edge) => [edge.fromId, edge.toId])"""
        )
        return set(map(tuple, drawn))

    def saved(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_bytes()
