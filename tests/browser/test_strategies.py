import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, scroll_to, type_into


@pytest.mark.slow
def test_comparing_two_policies(lab):
    page = lab("strategies.ipynb")
    tool = page.locator(".mo-tool")
    expect(tool.get_by_role("row", name="Ends ahead 29.43%")).to_be_visible()
    expect(tool.get_by_role("row", name="Return 96.00% 96.00%")).to_be_visible()
    board = tool.locator(".mo-board").first
    cell(board, "D4").click()
    expect(tool.get_by_label("Policy A")).to_have_value("my own path")

    type_into(tool, "Cells A", "B2")
    expect(cell(board, "B2")).to_contain_text("✓1")
    cell(board, "B2").click()
    expect(board).to_contain_text("456 of 456")
    expect(board).not_to_contain_text("✓")
    cell(board, "C3").click()
    expect(tool.get_by_role("row", name="Policy path C3")).to_be_visible()

    tool.get_by_label("Policy B").select_option("best play")
    tool.get_by_label("Prices").select_option("from the classic ladder")
    expect(tool.get_by_role("row", name="The house keeps")).to_contain_text("-17.89%")
    last_chart = scroll_to(page, tool.locator(".mo-chart").last)
    expect(last_chart.locator(".js-plotly-plot")).to_contain_text("B: the balance")
    type_into(tool, "Rounds", "0")
    expect(page.locator(".mo-popup")).to_contain_text("number of rounds cannot be '0'")
