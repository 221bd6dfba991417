import pytest
from playwright.sync_api import expect

from tests.browser.driver import scroll_to, type_into


@pytest.mark.slow
def test_two_edges_beside_minefield(lab):
    page = lab("ladder.ipynb")
    tool = page.locator(".mo-tool")
    type_into(tool, "House edge", "1%")
    type_into(tool, "Second edge", "5%")
    tool.get_by_label("Board", exact=True).select_option("Minefield Easy")
    expect(tool.get_by_label("Minefield alongside")).to_be_checked()
    rung = "5 49.57% 2.0175× 1.9974× 99.00% 15.0% 1.9167× 95.00% 1.91×"
    expect(tool.get_by_role("row", name=rung)).to_be_visible()
    with page.expect_download() as download:
        tool.get_by_role("button", name="Download CSV").click()
    assert "25,3,5,26334,53130" in download.value.path().read_text(encoding="utf-8-sig")
    chart = scroll_to(page, tool.locator(".mo-chart").first)
    expect(chart.locator(".js-plotly-plot")).to_contain_text("Minefield Easy")
    type_into(tool, "Mines", "25")
    expect(page.locator(".mo-popup")).to_contain_text("from 1 to 24")
