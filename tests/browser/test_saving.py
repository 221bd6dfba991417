"""The save buttons give real files."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser import driver

TOOLS = """import calc, ipywidgets
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.saving import SaveButtons
from calc.views.parts.tool import Tool
tool, box = Tool(), ChartBox()
box.show(calc.charts.quotes(calc.Game.no_101().after("A1", "B1")))
tool.arrange(box)
refused = SaveButtons("nothing", lambda: calc.Game.no_101(16).svg())
ipywidgets.VBox([tool, refused, calc.play(calc.Table())])"""


def saved(page, name):
    with page.expect_download() as download:
        driver.scroll_to(page, page.get_by_role("button", name=name, exact=True)).press("Enter")
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.slow
def test_charts_and_boards_are_saved(lab, server):
    page = lab(server.notebook(TOOLS))
    name, svg = saved(page, "Save the chart as SVG")
    assert name.endswith(".svg")
    assert svg.startswith(b"<svg xmlns=")
    _, png = saved(page, "Save the chart as PNG")
    assert struct.unpack(">I", png[16:20]) == (3 * 680,)
    expect(page.locator(".mo-chart .js-plotly-plot")).to_be_visible()
    page.get_by_role("button", name="Save nothing as PNG").click()
    expect(page.locator(".mo-save", has_text="nothing")).to_contain_text("cannot be 16")
    name, png = saved(page, "Save the board as PNG")
    assert name == "board.png"
    assert png.startswith(b"\x89PNG")
