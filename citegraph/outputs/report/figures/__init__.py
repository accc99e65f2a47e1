"""The figures of a report, each as SVG and PDF with its data."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import as_file, files
from typing import NamedTuple

import matplotlib.style

from citegraph.model.table import Table
from citegraph.outputs.report.figures.comparison import comparison_chart
from citegraph.outputs.report.figures.domains import summary_bars_chart, traffic_light_chart
from citegraph.outputs.report.figures.flow import flow_chart
from citegraph.outputs.report.figures.influence import influence_chart
from citegraph.outputs.report.figures.network import network_chart
from citegraph.outputs.report.figures.pairs import pairs_chart
from citegraph.outputs.report.figures.shares import checklist_chart, themes_chart
from citegraph.outputs.report.figures.sheet import Chart
from citegraph.outputs.report.figures.top_works import top_works_chart
from citegraph.outputs.report.figures.years import years_chart
from citegraph.outputs.report.glyphs import one_line
from citegraph.outputs.report.scope import Scope
from citegraph.outputs.report.wording import for_print

CHARTS = {
    "flow": flow_chart,
    "network": network_chart,
    "top-works": top_works_chart,
    "influence-soundness": influence_chart,
    "themes": themes_chart,
    "themes-by-year": years_chart,
    "theme-pairs": pairs_chart,
    "checklist": checklist_chart,
    "traffic-light": traffic_light_chart,
    "summary-bars": summary_bars_chart,
    "comparison": comparison_chart,
}


class Picture(NamedTuple):
    """`images` are by suffix. With nothing to show there are none, and the caption says why."""

    name: str
    title: str
    caption: str
    data: Table
    images: dict[str, bytes]

    @property
    def stem(self) -> str:
        return self.name if self.name == "network" else f"figure-{self.name}"


@contextmanager
def journal_style() -> Iterator[None]:
    """Our style alone: the user's matplotlibrc neither shapes a figure nor is changed."""
    style = files("citegraph.outputs.report.figures").joinpath("journal.mplstyle")
    with as_file(style) as path, matplotlib.style.context(path, after_reset=True):
        yield


def draw_figures(scope: Scope) -> list[Picture]:
    with journal_style():
        return [_picture(name, draw(scope), scope) for name, draw in CHARTS.items()]


def _picture(name: str, chart: Chart, scope: Scope) -> Picture:
    if not chart.sheet:
        return Picture(name, chart.title, " ".join(chart.explanation), chart.data, {})
    caption = " ".join([f"{chart.title}.", *for_print(chart.explanation), scope.filter_note])
    about = {"Title": one_line(f"{chart.title}. {scope.filter_note}"), "Creator": "citegraph"}
    svg, pdf = io.BytesIO(), io.BytesIO()
    chart.sheet.figure.savefig(svg, format="svg", metadata={**about, "Date": None})
    chart.sheet.figure.savefig(pdf, format="pdf", metadata={**about, "CreationDate": None})
    images = {"svg": svg.getvalue(), "pdf": pdf.getvalue()}
    return Picture(name, chart.title, caption, chart.data, images)
